"""What happened in a game: each move, what it did, and the outcome. All of it is public."""

from typing import Literal, NamedTuple

from .cards.card import Card, Suit
from .cards.sets import NO_CARDS, CardSet
from .moves import Move

# Why cards are taken: for a debt, for forgetting to say "last card", or for a new level.
Reason = Literal["debt", "penalty", "level"]


class Outcome(NamedTuple):
    """How a game ended: the seats that won (none in a lost solitaire), and why.

    The `reason` is "out" for an empty hand, "blocked", or "stuck" for a lost solitaire.

    >>> game = c8.Game.from_position(["5D", "2C"], top="5C")
    >>> game.apply("5D")
    >>> game.outcome
    Outcome(winners=(0,), reason='out')
    """

    winners: tuple[int, ...]
    reason: Literal["out", "blocked", "stuck"]


class Event(NamedTuple):
    """A move as everyone saw it, with the top card, the suit and the debt that its player faced.

    `drawn` is the number of cards that the move drew.

    >>> game = c8.Game.from_position(["5D KH", "2C"], top="5C")
    >>> game.apply("5D")
    >>> game.view().history[0]
    Event(seat=0, move=Move('5D'), drawn=0, top=Card('5C'), suit=Suit.CLUBS, owed=0)
    """

    seat: int
    move: Move
    drawn: int
    top: Card
    suit: Suit | None
    owed: int


class Effects(NamedTuple):
    """What a move did besides moving cards."""

    skipped: tuple[int, ...] = ()  # the seats that lose their turn
    reversed: bool = False  # play now goes the other way; two reverses cancel
    owed: int = 0  # the debt that the next player faces, once this turn is over
    nothing_to_take: bool = False  # a draw card made no debt, for want of a stock
    reshuffled: CardSet = NO_CARDS  # the cards of the pile that became stock
    forgot: bool = False  # a play left one card, and did not say so
    level: int | None = None  # the level to which a play took its player down
    to_take: int = 0  # the cards that its own player must now take, for either of those
    took: Reason | None = None  # why a draw took cards that were due
    lapsed: int = 0  # the debt that a draw cancelled by leaving nothing to draw


NO_EFFECTS = Effects()


class CardsDue(NamedTuple):
    """Cards to take after a player's own play: why, and how play goes on once they are taken."""

    reason: Reason
    next_turn: int
    next_owed: int


class Record(NamedTuple):
    """An Event, with all that the rules made of it, so that no reader works them out again."""

    seat: int
    move: Move
    drawn: int
    top: Card
    suit: Suit | None
    owed: int
    fitting: CardSet  # which of the 52 cards could have been played
    forced: bool  # a draw or a pass that the rules allow only when no card in the hand fits
    ends_turn: bool
    effects: Effects


# How State keeps a Record. A plain tuple is far quicker to make, and most are never read.
PlainRecord = tuple[int, Move, int, Card, Suit | None, int, CardSet, bool, bool, Effects]
