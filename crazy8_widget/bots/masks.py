"""What the searches share. To be quick, they hold a card as a bit, and a set as a mask."""

from functools import lru_cache

from ..engine.cards.card import CARDS, Card
from ..engine.cards.sets import SUIT_BITS
from ..engine.moves import Move
from ..engine.rules.move_cache import KEYS_PER_MASK, ONLY_PLAYS
from ..engine.rules.rules import Rules

# For each card, the thirteen cards of its suit.
SUIT_MASK_BY_CARD = {card.bit: SUIT_BITS[card.suit.value] for card in CARDS}


class OutOfEffort(Exception):
    """A search has visited as many positions as it may."""


@lru_cache(maxsize=32)
def plays_by_card(rules: Rules) -> dict[int, dict[Move, int]]:
    """Return a table of the one-card moves: `table[card's bit][move]` is what fits after the move.

    What fits is a bit mask of the cards that may be played next. Most cards have one move. A wild
    card that names the next suit has four.
    """
    table: dict[int, dict[Move, int]] = {card.bit: {} for card in CARDS}
    for card in CARDS:
        for move in _plays_of(card, rules):
            _, fitting = rules.suit_and_fitting_by_play[move.index]
            table[card.bit][move] = fitting.mask
    return table


def _plays_of(card: Card, rules: Rules) -> tuple[Move, ...]:
    """Return the moves that play just this card: one, or one for each suit that it may name."""
    # The engine looks moves up by one number, which packs the mask of the playable cards with a
    # code for whether a draw or a pass is allowed.
    cache_key = KEYS_PER_MASK * card.bit + ONLY_PLAYS
    return rules.legal_moves_by_key[cache_key]


@lru_cache(maxsize=32)
def followers(rules: Rules) -> dict[int, tuple[int, ...]]:
    """Return, by each card's bit, the bit masks of the cards that may be played on that card.

    Most cards have one mask. A wild card that names the next suit has four, in suit order.
    """
    return {card: tuple(fits.values()) for card, fits in plays_by_card(rules).items()}


def whole_ranks(cards_mask: int) -> int:
    """Return a mask with all four cards of each rank that is in the mask `cards_mask`."""
    # A rank's cards are four bits side by side, with its club lowest.
    shifted_down = cards_mask | (cards_mask >> 1) | (cards_mask >> 2) | (cards_mask >> 3)
    clubs_of_those_ranks = shifted_down & SUIT_BITS[0]
    return clubs_of_those_ranks * 0b1111  # This copies each club's bit to the other three suits.


def whole_suits(cards_mask: int) -> int:
    """Return a bit mask with all thirteen cards of each suit that has a card in `cards_mask`."""
    return sum([suit_mask for suit_mask in SUIT_BITS if cards_mask & suit_mask])
