"""What the searches share. To be quick, they hold a card as a bit, and a set as a mask."""

from functools import lru_cache

from ..engine.cards.card import CARDS
from ..engine.cards.sets import SUIT_BITS
from ..engine.moves import Move
from ..engine.rules.move_cache import ONLY_PLAYS
from ..engine.rules.rules import Rules

SUIT_OF = {card.bit: SUIT_BITS[card.suit.value] for card in CARDS}


class OutOfEffort(Exception):
    """A search has visited as many positions as it may."""


@lru_cache(maxsize=32)
def plays(rules: Rules) -> dict[int, dict[Move, int]]:
    """For each card, the ways to play it, each with the cards that then fit."""
    moves, after_plays = rules.lookups
    return {
        card.bit: {
            move: after_plays[move.index][1].mask for move in moves[4 * card.bit + ONLY_PLAYS]
        }
        for card in CARDS
    }


@lru_cache(maxsize=32)
def followers(rules: Rules) -> dict[int, tuple[int, ...]]:
    """For each card, the cards that go on it: one set, or one for each suit that it can call."""
    return {card: tuple(ways.values()) for card, ways in plays(rules).items()}


def whole_ranks(cards: int) -> int:
    """All four cards of each rank that is among these cards."""
    return ((cards | cards >> 1 | cards >> 2 | cards >> 3) & SUIT_BITS[0]) * 0b1111


def whole_suits(cards: int) -> int:
    """All thirteen cards of each suit that is among these cards."""
    return sum([suit for suit in SUIT_BITS if cards & suit])
