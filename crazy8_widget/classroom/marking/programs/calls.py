"""The plain facts of one call of a student's game: where the cards lay, and what came of it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ....engine.cards.card import Card, Suit

QUESTIONS = ("is_over", "winner", "is_won", "is_lost", "playable")


@dataclass(frozen=True)
class OtherValue:
    """Something that a program keeps in place of a card, a suit or a seat, such as None."""

    text: str

    def __str__(self) -> str:
        return self.text


Cards = tuple[Card | OtherValue, ...]


class CardLayout(NamedTuple):
    """Where the cards lie in a student's game, with the suit to follow and the turn.

    Solitaire has no `suit`.
    """

    hands: tuple[Cards, ...]
    pile: Cards  # top last
    stock: Cards  # top first
    suit: Suit | OtherValue | None
    turn: int | OtherValue = 0

    @property
    def seat(self) -> int:
        """The seat of the player to move. It is 0 if the program's `turn` is not a seat at all."""
        return 1 if self.turn == 1 else 0

    @property
    def hand(self) -> Cards:
        """The cards of the player to move."""
        return self.hands[self.seat]

    def all_cards(self) -> list[Card | OtherValue]:
        """Return everything that lies in the hands, the pile and the stock."""
        held = [card for hand in self.hands for card in hand]
        return [*held, *self.pile, *self.stock]

    def with_sorted_hands(self) -> "CardLayout":
        """Return this layout with each hand in one fixed order, so that two can be compared."""
        return self._replace(hands=tuple(in_order(hand) for hand in self.hands))


def in_order(cards: Cards) -> Cards:
    """Return some cards in one fixed order."""
    return tuple(sorted(cards, key=str))


class MethodCall(NamedTuple):
    """A method of a student's game, with the card and the suit that it is given, if any."""

    method: str
    card: Card | None = None
    suit: Suit | None = None


class ErrorCause(StrEnum):
    """Why a call did not return."""

    UNWRITTEN = "unwritten"  # The method is missing or empty.
    SLIP = "slip"  # It raised an error that only a mistake raises, such as NameError.
    EXCEPTION = "exception"  # It raised any other, which is a fair way to refuse a move.
    ENDLESS = "endless"  # It ran too many lines.
    TIMEOUT = "timeout"
    EXITED = "exited"  # It ended its process.
    # A check that meets one of the rest cannot be judged.
    BLOCKED = "blocked"  # The marker withheld something that it needs.
    GIVEN_UP = "given up"  # The method has taken too long already, and was not called.
    NOT_SET = "not set"  # The position could not be put into the game.
    NO_TOP_CARD = "no top card"  # The deck deals from the middle, so no draw can be foreseen.


_NOT_THE_STUDENTS = (
    ErrorCause.BLOCKED,
    ErrorCause.GIVEN_UP,
    ErrorCause.NOT_SET,
    ErrorCause.NO_TOP_CARD,
)


class CallError(NamedTuple):
    """Why a call did not return, with Python's message and the student's line, if there is one."""

    cause: ErrorCause
    text: str = ""

    @property
    def can_be_judged(self) -> bool:
        """Whether the program caused it, and not the way in which the marker ran the program."""
        return self.cause not in _NOT_THE_STUDENTS

    @property
    def is_crash(self) -> bool:
        """Whether it is an exception or an endless loop of the student's own."""
        return self.can_be_judged and self.cause is not ErrorCause.UNWRITTEN


class Returned(NamedTuple):
    """A method's return value, as text, as true or false, and as a number or cards if it is one."""

    text: str = "None"
    truth: bool = False
    number: int | None = None
    cards: Cards | None = None


class CallReport(NamedTuple):
    """What one call of a student's game did."""

    after: CardLayout
    returned: Returned = Returned()
    error: CallError | None = None
