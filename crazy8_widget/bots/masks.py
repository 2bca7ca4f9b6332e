"""What the searches share. To be quick, they hold a card as a bit, and a set as a mask."""

from functools import lru_cache

from ..engine.cards.card import CARDS
from ..engine.cards.sets import SUIT_BITS
from ..engine.moves import Move
from ..engine.rules.move_cache import ONLY_PLAYS
from ..engine.rules.rules import Rules

# For each card, the thirteen cards of its suit.
SUIT_OF = {card.bit: SUIT_BITS[card.suit.value] for card in CARDS}


class OutOfEffort(Exception):
    """A search has visited as many positions as it may."""


@lru_cache(maxsize=32)
def plays_by_card(rules: Rules) -> dict[int, dict[Move, int]]:
    """Return, by each card's bit, the moves that play it alone, each with the cards that then fit.

    Most cards have one such move. A card that calls a suit has four. The cards that fit are a mask.
    """
    legal_moves, after_plays = rules.lookups
    table: dict[int, dict[Move, int]] = {card.bit: {} for card in CARDS}
    for card in CARDS:
        only_this_card = 4 * card.bit + ONLY_PLAYS  # a MoveCache key, with no draw or pass
        for move in legal_moves[only_this_card]:
            _, fitting = after_plays[move.index]
            table[card.bit][move] = fitting.mask
    return table


@lru_cache(maxsize=32)
def followers(rules: Rules) -> dict[int, tuple[int, ...]]:
    """Return, by each card's bit, the masks of the cards that may be played on it.

    Most cards have one mask. A card that calls a suit has four, in the order of the suits.
    """
    return {card: tuple(fits.values()) for card, fits in plays_by_card(rules).items()}


def whole_ranks(cards: int) -> int:
    """Return a mask with all four cards of each rank that is in the mask `cards`."""
    # A rank's cards are four bits side by side, with its club lowest.
    clubs_of_those_ranks = (cards | cards >> 1 | cards >> 2 | cards >> 3) & SUIT_BITS[0]
    return clubs_of_those_ranks * 0b1111  # This copies each club's bit to the other three suits.


def whole_suits(cards: int) -> int:
    """Return all thirteen cards of each suit that is among these cards."""
    return sum([suit for suit in SUIT_BITS if cards & suit])
