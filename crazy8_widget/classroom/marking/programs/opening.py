"""What is checked before a card is played: the classes, the deck and the deal."""

from collections.abc import Iterator
from itertools import chain

from ....engine.cards.card import CARDS
from ....engine.rules.rules import Rules
from ....engine.sentences.grammar import counted, listed
from .judge import Fault, Position
from .program import Program, Unjudgeable

WHOLE_DECK = sorted(map(str, CARDS))
_DEALS = 20
_SHARED = {"Card": "rank suit", "Deck": "cards shuffle deal", "Hand": "cards add remove"}
_CLASSIC = {
    "Player": "name hand",
    "Game": "deck players pile suit turn play draw take_turn is_over winner",
}
_SOLITAIRE = {"Game": "deck hand pile play draw is_won is_lost"}
_PLACES = {"deck", "players", "hand", "pile", "suit", "turn"}


class Opening:
    """The `faults` found, and what keeps the game from being played, if there is such a `gap`.

    Raises Unjudgeable for a game that is written, but not so that a position can be put into it.
    """

    def __init__(self, program: Program, rules: Rules) -> None:
        self._program, self._rules, self._alone = program, rules, rules.players == 1
        wanted = _SHARED | (_SOLITAIRE if self._alone else _CLASSIC)
        self._found = {name: program.ask("members", name, m.split()) for name, m in wanted.items()}
        self._lacks = {name: lack for name in wanted if (lack := self._lack(name))}
        self.faults = [Fault("classes", " ".join(self._lacks.values()))] if self._lacks else []
        game = self._found["Game"]
        unread = program.study_cards() if self._found["Card"].get("exists") else self._lacks["Card"]
        self.unplayed = ["setup", "deal"]  # the lines that a gap costs, beside those of play
        if "error" in game and not unread and [*self._lacks] == ["Game"]:
            self.faults, self.gap = [*self._deck_faults()], self._lacks["Game"]
            self.unplayed = ["deal"]
        elif game.get("empty") is False:
            self._refuse_unreadable(unread)
            self.gap = self._check_game()
        else:
            self.gap = self._next_step(unread)
            self.faults = [fault._replace(happened=self.gap) for fault in self.faults]
        self.faults = [*map(self._at_its_cause, self.faults)]

    def _at_its_cause(self, fault: Fault) -> Fault:
        """A list that objects share grows with each check, so its counts would tell nothing."""
        shared = [name for name, found in self._found.items() if found.get("shared")]
        if not shared or fault.line == "classes":
            return fault
        why = f"Every {shared[0]}() has the very same `cards` list. Make a new one in __init__."
        return fault._replace(happened=why)

    def _lack(self, name: str) -> str:
        found = self._found[name]
        if "error" in found:
            return f"Making a {name} {found['error']}."
        if not found.get("exists"):
            return f"There is no class {name} yet."
        return f"{name} has no {listed(found['missing'], 'or')} yet." if found["missing"] else ""

    def _next_step(self, unread: str) -> str:
        """For a program that is being built: which classes work, and what ails the next."""
        working: list[str] = []
        for name in self._found:
            if gap := self._lacks.get(name) or unread or self._first_slip(name):
                return (f"Working so far: {', '.join(working)}. " if working else "") + gap
            working.append(name)
        return "Game() has no members yet."

    def _first_slip(self, name: str) -> str:
        if name == "Hand" and not (hand := self._program.ask("hand")).get("works"):
            did = hand.get("error", "did not leave just the second in `cards`")
            return f"Adding two cards to a Hand and removing the first {did}."
        return next((fault.happened for fault in self._deck_faults()), "") if name == "Deck" else ""

    def _refuse_unreadable(self, unread: str) -> None:
        if unread:
            raise Unjudgeable(f"its cards cannot be read. {unread}")
        other = self._program.ask("members", "Game", ["is_over" if self._alone else "is_won"])
        if missing := [name for name in self._found["Game"]["missing"] if name in _PLACES]:
            game = "classic" if self._alone else "solitaire"
            hint = "" if other.get("missing") else f" If it is the {game} game, give those rules."
            raise Unjudgeable(f"its Game has no {listed(missing, 'or')}. Use those names.{hint}")

    def _check_game(self) -> str:
        self.faults += self._deck_faults()
        deals = []
        for _ in range(_DEALS):
            answer = self._program.ask("deal")
            if "after" not in answer:
                return self._unread_game(answer["error"])
            if (
                str in {type(answer["after"][name]) for name in ("suit", "turn")}
                and not self._alone
            ):
                raise Unjudgeable("its Game's suit or turn is no number. Keep each as a number.")
            deals.append(self._program.position(answer["after"], self._alone))
        if len(deals[0].hands) != self._rules.players:
            return f"Game() has {counted(len(deals[0].hands), 'player')}, and should have two."
        self.faults += [Fault("deal", why) for why in self._deal_faults(deals)]
        return ""

    def _unread_game(self, error: str) -> str:
        if "AttributeError" in error and "(in " not in error:
            raise Unjudgeable(
                f"reading its Game {error}. Let `deck` be a Deck, each player a Player, and each "
                "`hand` a Hand, with the members that the starter names."
            )
        return f"Game() {error}."

    def _deck_faults(self) -> Iterator[Fault]:
        """It also learns which end of the deck is dealt from."""
        answer = self._program.ask("deck")
        cards, dealt, left = (
            self._program.ours(answer.get(name, [])) for name in ("cards", "dealt", "left")
        )
        self._deck = sorted(cards)
        if self._deck != WHOLE_DECK:
            has = f"has {counted(len(cards))}, {len(set(cards))} of them different"
            has = has if cards else answer.get("error", has)
            yield Fault("setup", f"Deck() {has}. It should have each of the 52 cards once.")
        ends = {True: (cards[:-3:-1], cards[:-2]), False: (cards[:2], cards[2:])}
        self._program.deals_last = not (dealt[:1] == cards[:1] or left == cards[2:])
        if (dealt, left) != ends[self._program.deals_last]:
            if sorted(dealt + left) == self._deck:
                raise Unjudgeable("its deal() takes cards from the middle. Deal from one end.")
            did = answer.get("error") or f"gave {listed(dealt)}, and left {counted(len(left))}"
            yield Fault("deal", f"deal(), twice, {did}. It should remove a card and return it.")
        elif sorted(shuffled := self._program.ours(answer.get("shuffled", []))) != self._deck:
            did = answer.get("error") or f"left {counted(len(shuffled))} in `cards`"
            yield Fault("deal", f"shuffle() {did}. It should only change their order.")

    def _deal_faults(self, deals: list[Position]) -> Iterator[str]:
        if len({deal.hands for deal in deals}) < 3:
            yield "Every Game() deals the same cards. Shuffle the deck before dealing."
        for deal in deals:
            if why := deal_fault(deal, self._rules, self._deck):
                yield why


def deal_fault(deal: Position, rules: Rules, deck: list[str]) -> str:
    """What is wrong with a game that has just been dealt from a deck, if anything."""
    sizes = [len(hand) for hand in deal.hands]
    if sizes != [rules.cards_dealt] * rules.players:
        return f"Game() deals {listed([*map(str, sizes)])} cards. A hand has {rules.cards_dealt}."
    if len(deal.pile) != 1:
        return f"Game() starts the pile with {counted(len(deal.pile))}. It should turn up one."
    if sorted(chain(*deal.hands, deal.pile, deal.stock)) != deck:
        return "After Game(), the hands, the pile and the deck should hold each card just once."
    if deal.suit not in (None, deal.pile[0][-1]):
        suit = deal.facts()["suit"]
        return f"Game() turned up {deal.pile[0]}, but its suit is {suit}. It should be that card's."
    return "" if deal.turn in (0, 1) else f"Game() has turn {deal.turn}. It should be 0 or 1."
