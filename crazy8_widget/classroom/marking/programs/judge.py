"""What one call of a student's game should do, by the engine, and how theirs differs."""

from __future__ import annotations

from copy import copy
from functools import lru_cache
from typing import NamedTuple

from ....engine.cards.card import Suit
from ....engine.game.game import Game
from ....engine.moves import DRAW, PASS, Move
from ....engine.rules.rules import Rules
from ....engine.sentences.grammar import listed, suit_name

Cards = tuple[str, ...]
QUESTIONS = {"is_over", "winner", "is_won", "is_lost", "playable"}
_SUITS = {str(suit): suit_name(suit) for suit in Suit}


class Position(NamedTuple):
    """The members of a student's game, by our names for cards. Solitaire has no `suit`."""

    hands: tuple[Cards, ...]
    pile: Cards  # top last
    stock: Cards  # top first
    suit: str | None
    turn: object = 0

    @property
    def hand(self) -> Cards:
        """The cards of the player to move."""
        return self.hands[self.turn == 1]

    def __str__(self) -> str:
        return "; ".join(f"{name} {value}" for name, value in self.facts().items())

    def facts(self) -> dict[str, str]:
        """Each member in words."""
        two = len(self.hands) > 1
        hands = {f"players[{at}]." * two + "hand": hand for at, hand in enumerate(self.hands)}
        piles = {**hands, "pile": self.pile[-3:], "stock": self.stock}
        facts = {name: " ".join(cards) or "empty" for name, cards in piles.items()}
        rest = {"suit": _SUITS.get(str(self.suit), str(self.suit)), "turn": str(self.turn)}
        return facts | (rest if two else {})


class Call(NamedTuple):
    """A method of a student's game, with any card and suit."""

    method: str
    card: str = ""
    suit: str = ""

    def __str__(self) -> str:
        return f"{self.method}({', '.join(filter(None, [self.card, _SUITS.get(self.suit)]))})"


class Result(NamedTuple):
    """What a call did. An `error` that `may_refuse` is a fair way to turn a move down."""

    after: Position
    value: object = None
    error: str = ""
    may_refuse: bool = False
    held: tuple[Cards, ...] = ()  # the hands before the call, in the student's own order


class Fault(NamedTuple):
    """Why a line of the rubric is lost."""

    line: str
    happened: str
    expected: str = ""
    call: Call | None = None
    position: Position | None = None

    def __str__(self) -> str:
        if self.call is None:
            return self.happened
        return f"{self.call} {self.happened}. It should {self.expected}."


def game_at(position: Position, rules: Rules) -> Game:
    """The engine's game in a position in which everyone has cards."""
    hands, pile, stock, suit, turn = position
    return Game.from_position(
        hands, pile[-1], stock=stock, suit=suit, rules=rules, first=int(turn == 1), seed=0
    )


def _position_of(game: Game, before: Position) -> Position:
    hands = tuple(tuple(sorted(map(str, hand))) for hand in game.hands)
    played = [str(card) for move in game.state.moves() for card in move.cards]
    suit = str(game.suit) if len(hands) > 1 else None
    stock = tuple(map(str, reversed(game.state.stock)))
    return Position(hands, (*before.pile, *played), stock, suit, game.turn)


@lru_cache(maxsize=20_000)
def winners(position: Position, rules: Rules) -> tuple[int, ...] | None:
    """Who has won, or None if the game goes on. Passes are not waited for."""
    if out := tuple(seat for seat, hand in enumerate(position.hands) if not hand):
        return out
    game = game_at(position, rules)
    while game.state.legal == (PASS,):
        game.apply(PASS)
    return game.outcome.winners if game.outcome else None


@lru_cache(maxsize=20_000)
def playable(position: Position, rules: Rules) -> Cards:
    """The cards that the player to move can play."""
    return tuple(sorted(map(str, game_at(position, rules).view().playable)))


@lru_cache(maxsize=20_000)
def endings(position: Position, call: Call, rules: Rules) -> dict[Position, tuple[Move, ...]]:
    """Each position in which a call may leave the game, with the moves that lead there."""
    game = game_at(position, rules)
    if call.method != "play":
        while DRAW in game.state.legal and not (rules.players == 1 and game.state.records):
            game.apply(DRAW)
    found, legal = {}, game.state.legal
    if call.method == "play":
        legal = tuple(m for m in legal if str(m) in (call.card, f"{call.card}:{call.suit}"))
    elif call.method == "draw" and legal != (PASS,):
        legal = ()
    for move in legal:
        (trial := copy(game)).apply(move)
        found[_position_of(trial, position)] = trial.state.moves()
    return found or {_position_of(game, position): game.state.moves()}


def moves_made(position: Position, call: Call, after: Position, rules: Rules) -> tuple[Move, ...]:
    """The moves of a call that was judged to be right."""
    return endings(position, call, rules)[_nearest(position, call, after, rules)[0]]


def _nearest(
    position: Position, call: Call, after: Position, rules: Rules
) -> tuple[Position, list[str]]:
    """The right ending that is most like the student's, and the members in which they differ."""

    def differences(right: Position) -> list[str]:
        names = Position._fields[: 5 if winners(right, rules) is None else 3]
        return [name for name in names if getattr(right, name) != getattr(after, name)]

    right = min(endings(position, call, rules), key=lambda each: len(differences(each)))
    return right, differences(right)


def faults(position: Position, call: Call, result: Result, rules: Rules) -> list[Fault]:
    """The lines that a call loses: its own, and `no_crash`."""
    judge = _wrong_answer if call.method in QUESTIONS else _wrong_move
    line, happened, expected = judge(position, call, result, rules)
    refused = call.method in ("play", "draw") and position in endings(position, call, rules)
    crashed = result.error and not (refused and result.may_refuse)
    left_out = call.method == "playable" and "NotImplementedError" in result.error  # It is extra.
    lines = [line] * bool(line) + ["no_crash"] * bool(crashed and not left_out)
    happened = result.error if crashed else happened
    return [Fault(each, happened, expected, call, position) for each in lines]


def _wrong_answer(
    position: Position, call: Call, result: Result, rules: Rules
) -> tuple[str, str, str]:
    won, given, line = winners(position, rules), result.value, "winning"
    right: object
    if call.method == "playable":
        line, right = "playable", [*playable(position, rules)]
    elif call.method == "winner":
        right = won[0] if won and len(won) == 1 else None
    else:
        right = {"is_over": won is not None, "is_won": bool(won), "is_lost": won == ()}[call.method]
        given = bool(given)
    if result.after[:3] != position[:3] or (won is None and result.after != position):
        return line, f"changed the game to: {result.after}", "change nothing"
    wrong = result.error or given != right
    return line * bool(wrong), f"gave {result.value}", f"give {right}"


def _wrong_move(
    position: Position, call: Call, result: Result, rules: Rules
) -> tuple[str, str, str]:
    right, differing = _nearest(position, call, result.after, rules)
    drew = call.method == "draw" or "stock" in differing
    only_turn = differing == ["turn"] and (right == position or not result.error)
    line = "turns" if only_turn else "drawing" if drew else "playing"
    theirs, ours = result.after.facts(), right.facts()
    named = [name for name in ours if ours[name] != theirs.get(name)] or ["pile"]
    named = [name for name in named if name not in ("suit", "turn") or name in differing]
    left = [listed([f"{n} {each.get(n)}" for n in named] or [""]) for each in (theirs, ours)]
    expected = f"leave {left[1]}" if differing else "make the move, and return"
    if len(endings(position, call, rules)) > 1:
        expected += ", or make another legal move"
    expected = "change nothing, and return" if right == position else expected
    lost = differing or result.error.startswith("never ended")
    return line * bool(lost), f"left {left[0]}", expected
