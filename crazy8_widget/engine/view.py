"""All that one seat may know."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from ..drawing import pictures
from . import narration
from .cards import ALL_BITS, Card, Suit, from_bits, to_bits
from .moves import IllegalMove, Move, MoveLike, Moves
from .piles import Hand, Pile
from .state import State
from .words import does, suit_name


class Event(NamedTuple):
    """A move as everyone saw it, with the top card, the suit and the debt that its player faced."""

    seat: int
    move: Move
    drawn: int
    top: Card
    suit: Suit | None
    owed: int


_event = tuple.__new__  # Twice as quick as Event._make, for bots that read the history each move.


class View(pictures.Drawn):
    """A snapshot of a game from one seat. It holds no card that the seat has not seen."""

    def __init__(self, state: State, seat: int, names: Sequence[str]) -> None:
        self.seat, self.turn, self.rules = seat, state.turn, state.rules
        self.top, self.suit = state.pile[-1], state.suit
        self.owed, self.direction = state.owed, state.direction
        self.hand_sizes = tuple(map(int.bit_count, state.hands))
        self.stock_size = len(state.stock)
        self.legal_moves: list[Move] = Moves(state.legal if seat == state.turn else ())
        self._hand, self._pile = state.hands[seat], tuple(state.pile)
        self._history, self._reshuffled = tuple(state.history), state.reshuffled
        self._drawn, self._passes, self._outcome = state.drawn, state.passes, state.outcome
        self._names = names
        self._cards: list[Card] | None = None
        self._random: Random | None = None

    @property
    def hand(self) -> Hand:
        """This seat's cards."""
        if self._cards is None:
            self._cards = from_bits(self._hand)
        return Hand._of(self._cards.copy())

    @property
    def pile(self) -> Pile:
        """The discard pile, top card last."""
        return Pile._of(list(self._pile))

    @property
    def unseen(self) -> Hand:
        """The cards that are in the stock or in other hands."""
        return Hand._of(from_bits(self._unseen))

    @property
    def _unseen(self) -> int:
        return ALL_BITS & ~self._hand & ~to_bits(self._pile)

    @property
    def history(self) -> tuple[Event, ...]:
        """Every move so far."""
        return tuple([_event(Event, record) for record in self._history])

    @property
    def random(self) -> Random:
        """Chance for a bot. It is seeded from this view alone, so a game can be repeated."""
        if self._random is None:
            seed = self._hand
            for part in (self.top._index, self.stock_size, self.seat, len(self._history)):
                seed = seed << 10 | part
            self._random = Random(seed)
        return self._random

    def why_not(self, card: MoveLike) -> str | None:
        """Why this card or move cannot be played now, or None if it can."""
        move = Move(card)
        if any(move is legal or move is _plain(legal) for legal in self.legal_moves):
            return None
        return self._refusal(move)

    def _refusal(self, move: Move) -> str:
        if self._outcome:
            return f"The game is over: {narration.verdict(self._ending())}. Start a new game."
        if self.seat != self.turn:
            return f"It is not your turn. Wait for {self._names[self.turn]} to move."
        return narration.refusal(self._choice(), move)

    def _checked(self, move: MoveLike) -> Move:
        """Read a move, and raise IllegalMove unless this seat may make it now."""
        try:
            read = Move(move)
        except ValueError as error:
            advice = narration.advice(self._choice()) if self.legal_moves else ""
            raise IllegalMove(f"{error} {advice}".strip()) from None
        if read not in self.legal_moves:
            raise IllegalMove(self._refusal(read))
        return read

    def _choice(self) -> narration.Choice:
        return narration.Choice(
            self.rules, self.hand, self.legal_moves, self.top, self.suit, self.owed, self._drawn
        )

    def _ending(self) -> narration.Ending:
        winners = self._outcome.winners if self._outcome else ()
        return narration.Ending(
            self.rules, self._names, self.hand_sizes, winners, len(self._history)
        )

    def _headline(self) -> str:
        if self._outcome:
            return f"{narration.verdict(self._ending())} ({self._outcome.reason}) on {self.top}"
        called = f", {suit_name(self.suit)} called" if self._called() and self.suit else ""
        owing = f", owing {self.owed}" if self.owed else ""
        return f"{self._names[self.turn]} to play on {self.top}{called}{owing}"

    def _called(self) -> bool:
        """Whether the suit in force comes from a call, or is at least not the top card's own."""
        if self.top.rank is not self.rules.wild or self.suit is None:
            return False
        plays = (move for _, move, *_ in reversed(self._history) if move.card)
        last = next(plays, None)
        return last.suit is not None if last else self.suit is not self.top.suit

    def _summary(self) -> str:
        others = [
            f"{does(name, 'hold')} {size}"
            for seat, (name, size) in enumerate(zip(self._names, self.hand_sizes, strict=True))
            if seat != self.seat
        ]
        parts = [self._headline(), f"hand {self.hand or 'empty'}", *others]
        return "; ".join([*parts, f"stock {self.stock_size}"])

    def _picture(self, hands: Sequence[int] | None = None, question: str = "") -> pictures.Picture:
        """Draw this seat's table. `hands` turns all face up; a `question` raises no card."""
        known = dict(enumerate(hands)) if hands else {self.seat: self._hand}
        seats = [
            pictures.Seat(name, size, [str(card) for card in from_bits(known.get(seat, 0))])
            for seat, (name, size) in enumerate(zip(self._names, self.hand_sizes, strict=True))
        ]
        return pictures.table(
            seats[self.seat :] + seats[: self.seat],
            top=str(self.top),
            called=str(self.suit) if self._called() else None,
            stock=self.stock_size,
            playable=() if question else {str(move.card) for move in self.legal_moves},
            caption=question or self._caption(),
        )

    def _caption(self) -> str:
        if self._outcome:
            return f"{narration.verdict(self._ending())}. {narration.cause(self._ending())}"
        advice = f" {narration.advice(self._choice())}" if self.legal_moves else ""
        return f"{self._names[self.turn]} to play.{advice}"

    def __repr__(self) -> str:
        return f"<View: {self._summary()}>"


def _plain(move: Move) -> Move:
    return Move(move.card) if move.card else move
