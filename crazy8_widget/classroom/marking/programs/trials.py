"""Trying a student's game in small positions and in whole games, and shrinking what fails."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, product
from random import Random

from ....engine.cards.card import CARDS
from ....engine.cards.seeds import shuffled
from ....engine.rules.rules import Rules
from .judge import (
    QUESTIONS,
    Call,
    Cards,
    Fault,
    Position,
    Result,
    endings,
    faults,
    playable,
    winners,
)
from .opening import WHOLE_DECK, deal_fault
from .program import Program, Unjudgeable

LINES = ("turns", "playing", "drawing", "winning", "no_crash", "playable")
_GAMES, _PAUSES_LIMIT = 4, 20
_KINDS = ("none", "suit", "rank", "wild", "any")


@lru_cache(maxsize=4)
def positions(rules: Rules, seed: int) -> list[Position]:
    """Each kind of hand, stock and top card with each other, on random cards; and each ending."""
    source, found = Random(seed), []
    stocks = ("", "none", "none suit any", "none none wild any", "rank any")
    for kind, stock, wild_top in product(_KINDS, stocks, (False, True)):
        size = source.choice([0, 1, 2])
        hands = [f"{kind}{' none' * size}", "none none" if size else source.choice(_KINDS)]
        found.append(_position(rules, source, hands, stock, wild_top))
    corners = [("", "any any"), ("any", ""), ("wild", "any"), ("none", "suit"), ("none", "wild")]
    corners += [("none", "rank"), ("suit", "none")]
    corners += [("none " * ours, "none " * theirs) for ours in (1, 2, 3) for theirs in (1, 2, 3)]
    if limit := rules.hand_limit:
        corners += [("none " * (limit - n) + last, "") for n, last in enumerate(["", "suit"])]
        corners += [("none " * (limit - 1), "")]
    for pair, stock, wild_top in product(corners, ("", "any"), (False, True)):
        found.append(_position(rules, source, [*pair], stock, wild_top))
    return found


def _position(rules: Rules, source: Random, hands: list[str], stock: str, wild: bool) -> Position:
    """Cards of the kinds that are named, by how they match the top. A wild top has a call."""
    cards = shuffled(CARDS, source)
    cards.remove(top := next(card for card in cards if (card.rank is rules.wild) == wild))
    two, suit = rules.players > 1, top.suit
    if wild and two:
        suit = next(card.suit for card in cards if card.suit is not suit)

    def take(kind: str) -> str:
        tests = ((c, c.rank is rules.wild, c.suit is suit, c.rank is top.rank) for c in cards)
        kinds = (
            (c, "wild" if w else "suit" if s else "rank" if r else "none") for c, w, s, r in tests
        )
        cards.remove(card := next((c for c, its in kinds if its == kind), cards[0]))
        return str(card)

    held = [tuple(sorted(map(take, hand.split()))) for hand in hands[: rules.players]]
    rest, turn = tuple(map(take, stock.split())), int(two and source.random() < 0.5)
    called = str(suit) if two else None
    return Position((*held[:: -1 if turn else 1],), (take("any"), str(top)), rest, called, turn)


def questions(position: Position, rules: Rules) -> list[Call]:
    """What is asked of a game to learn whether it has ended, and how."""
    if rules.players == 1:
        return [Call("is_won"), Call("is_lost")]
    return [Call("is_over")] + [Call("winner")] * (winners(position, rules) is not None)


class Trials:
    """The first fault found for each line of play, in its smallest position."""

    def __init__(self, program: Program, rules: Rules, seed: int) -> None:
        self._program, self._rules, self._source = program, rules, Random(seed)
        self.faults: dict[str, Fault] = {}
        self._judged: set[str] = set()
        self._agreed: dict[tuple[Cards, str | None, str], bool] = {}
        self._right_in_play: list[tuple[Position, Call, tuple[Cards, ...]]] = []
        self._errors_of_play: set[str] = set()
        for _ in range(_GAMES):
            self._play_game()
        for position in positions(rules, seed):
            for call in self._calls(position):
                self._note(self._try(position, call))
        if self.faults and any(self._try(*each) for each in self._right_in_play):
            raise Unjudgeable(
                "it plays a position rightly in a game, but not when it is put there. Work out "
                "the top card and the player from `pile` and `turn` each time; keep no copy."
            )
        for line in {*LINES} - self._judged - {"no_crash"}:
            why = "This cannot be tried until play() knows which cards fit. Mend `playing` first."
            self.faults.setdefault(line, Fault(line, why))

    def _calls(self, position: Position) -> list[Call]:
        calls = questions(position, self._rules)
        if winners(position, self._rules) is None:
            calls += [Call("playable"), *(self._play(card, position) for card in position.hand)]
            calls += [Call("draw")] + [Call("take_turn")] * (self._rules.players > 1)
        return calls

    def _play(self, card: str, position: Position) -> Call:
        calls = position.suit and card[:-1] == str(self._rules.wild)
        return Call("play", card, "CDHS"[sum(map(ord, position.pile[-1])) % 4] if calls else "")

    def _call(
        self, position: Position, call: Call, live: bool = False, held: tuple[Cards, ...] = ()
    ) -> Result:
        if self._program.paused > _PAUSES_LIMIT:
            raise Unjudgeable(f"it paused for over {_PAUSES_LIMIT} s in all. Take out any sleep().")
        result = self._program.call(position, call, live, held)
        if call.method == "play" and result.error:
            self._errors_of_play.add(result.error)
        return result

    def _try(self, position: Position, call: Call, held: tuple[Cards, ...] = ()) -> list[Fault]:
        return self._judge(position, call, self._call(position, call, held=held))

    def _judge(self, position: Position, call: Call, result: Result) -> list[Fault]:
        """The lines that a call loses. It loses none where a method that it builds on is wrong."""
        if call.method != "play" and (
            not self._agrees(position, call) or result.error in self._errors_of_play
        ):
            return []
        self._judged.add(_line_tried(position, call, result))
        found = faults(position, call, result, self._rules)
        built_on = [Call("draw")] * (call.method == "take_turn")
        built_on += questions(position, self._rules) * (call.method not in QUESTIONS)
        return [] if found and any(self._try(position, each) for each in built_on) else found

    def _agrees(self, position: Position, call: Call) -> bool:
        """Whether their `play` takes and refuses, as the engine does, each card that matters."""
        drawn = position.stock * (call.method in ("draw", "take_turn") and bool(position.suit))
        cards = chain(*position.hands, drawn[:8]) if all(position.hands) else ()
        return all(self._agrees_on(card, position) for card in cards)

    def _agrees_on(self, card: str, position: Position) -> bool:
        pile = (*position.pile[:-1][:1], position.pile[-1])
        key = pile, position.suit, card
        if key not in self._agreed:
            spare, *others = (each for each in WHOLE_DECK if each not in (*pile, card))
            hands = (tuple(sorted([card, spare])), (others[0],))[: len(position.hands)]
            small = Position(hands, pile, (others[1],), position.suit)
            after = self._call(small, self._play(card, small)).after
            taken = card in after.pile or card not in after.hands[0]
            self._agreed[key] = taken == (card in playable(small, self._rules))
        return self._agreed[key]

    def _note(self, found: list[Fault]) -> None:
        for fault in found:
            if fault.line not in self.faults:
                self.faults[fault.line] = self._shrunk(fault)

    def _shrunk(self, fault: Fault) -> Fault:
        """Take cards away for as long as the same line is lost."""
        assert fault.position and fault.call
        call = fault.call
        for smaller in _one_card_fewer(fault.position):
            if call._replace(suit="") in [c._replace(suit="") for c in self._calls(smaller)]:
                for again in self._try(smaller, call):
                    if again.line == fault.line:
                        return self._shrunk(again)
        return fault

    def _play_game(self) -> None:
        """Play from their own deal, to the end or to the first fault."""
        answer, rules = self._program.ask("deal"), self._rules
        position = self._program.position(answer["after"], rules.players == 1)
        if deal_fault(position, rules, WHOLE_DECK):
            return
        while reached := self._play_on(position):
            position = reached

    def _play_on(self, position: Position) -> Position | None:
        """Ask if the game is over, and try any move and then one that is legal."""
        rules = self._rules
        moves = [call for call in self._calls(position) if call.method not in QUESTIONS]
        legal = [call for call in moves if position not in endings(position, call, rules)]
        chosen = [self._source.choice(each) for each in (moves, legal) if each]
        for call in [*questions(position, rules), *chosen]:
            result = self._call(position, call, live=True)
            if faults(position, call, result, rules):
                self._note_live(self._judge(position, call, result))
                return None
            if call.method != "take_turn":  # It may choose at random.
                self._right_in_play.append((position, call, result.held))
            if result.after != position:
                return result.after
        return None

    def _note_live(self, found: list[Fault]) -> None:
        for fault in found:
            assert fault.position and fault.call
            late = fault._replace(happened=f"{fault.happened}, in the course of a whole game")
            self._note(self._try(fault.position, fault.call) or [late])


def _line_tried(position: Position, call: Call, result: Result) -> str:
    """The line that a call puts to the test. A card that is taken shows whether the turn passes."""
    if call.method == "play":
        return "playing" if result.after.hands == position.hands else "turns"
    lines = {"draw": "drawing", "playable": "playable", "take_turn": "turns"}
    return lines.get(call.method, "winning")


def _one_card_fewer(position: Position) -> Iterator[Position]:
    hands, pile, stock = position[:3]
    if len(pile) > 1:
        yield position._replace(pile=pile[-2:] if len(pile) > 2 else pile[-1:])
    for at in reversed(range(len(stock))):
        yield position._replace(stock=stock[:at] + stock[at + 1 :])
    for card in chain(*(hand for hand in hands if len(hand) > 1)):
        yield position._replace(hands=tuple(tuple(c for c in h if c != card) for h in hands))
