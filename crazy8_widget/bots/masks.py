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
def plays(rules: Rules) -> dict[int, dict[Move, int]]:
    """Return, for each card, the moves that play it alone, each with the cards that then fit."""
    legal_moves, after_plays = rules.lookups
    table: dict[int, dict[Move, int]] = {card.bit: {} for card in CARDS}
    for card in CARDS:
        for move in legal_moves[4 * card.bit + ONLY_PLAYS]:
            _, fitting = after_plays[move.index]
            table[card.bit][move] = fitting.mask
    return table


@lru_cache(maxsize=32)
def followers(rules: Rules) -> dict[int, tuple[int, ...]]:
    """Return, for each card, the set that goes on it, or one set for each suit that it can call."""
    return {card: tuple(ways.values()) for card, ways in plays(rules).items()}


def whole_ranks(cards: int) -> int:
    """Return all four cards of each rank that is among these cards."""
    # A rank's cards are four bits side by side, with its club lowest.
    clubs_of_those_ranks = (cards | cards >> 1 | cards >> 2 | cards >> 3) & SUIT_BITS[0]
    return clubs_of_those_ranks * 0b1111


def whole_suits(cards: int) -> int:
    """Return all thirteen cards of each suit that is among these cards."""
    return sum([suit for suit in SUIT_BITS if cards & suit])
