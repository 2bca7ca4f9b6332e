"""The numbers by which the network knows a position, just after the seat has played a card.

training/train.cpp computes the same numbers, and a test holds them equal. Train after a change.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import fsum, prod

from ...engine.cards.card import Card, Suit
from ...engine.cards.sets import RANK_BITS, SUIT_BITS, from_bits
from ..masks import whole_ranks
from .network import ramp


class Features:
    """Describes positions in which the next player holds `size` cards, by the chances `held`."""

    def __init__(self, held: dict[int, float], size: int, stock: int, wilds: int) -> None:
        self._held, self._size, self._stock, self._wilds = held, size, stock, wilds
        self._unseen = sum(held)
        self._suits = [suit & ~wilds for suit in SUIT_BITS]
        self._ranks = [rank & ~wilds for rank in RANK_BITS]
        self._groups: dict[int, tuple[float, float]] = {}

    def of(self, hand: int, top: Card, suit: Suit) -> Iterator[float]:
        """The features of holding `hand` while the next player faces `top` and `suit`."""
        rank, led = self._ranks[top.index >> 2], self._suits[suit.value]
        yield from self._sizes(hand)
        yield from self._reply(hand, rank, led)
        # Suits have no order of their own, so the network meets them by importance.
        order = sorted(self._suits, key=lambda cards: (cards != led, -self._weight(hand, cards)))
        ranks_held = [(hand & cards) >> self._suits.index(cards) for cards in order]
        for place, cards in enumerate(order):
            yield from self._lengths(hand, cards)
            yield from self._crossings(hand, rank, cards)
            for earlier in ranks_held[:place]:
                yield from ramp((ranks_held[place] & earlier).bit_count(), 1, 3)

    def _weight(self, hand: int, suit: int) -> float:
        return (hand & suit).bit_count() + self._expected(suit) / 16

    def _sizes(self, hand: int) -> Iterator[float]:
        yield from ramp(hand.bit_count(), 1, 2, 3, 4, 6, 9, 14, 24)
        yield from ramp(self._size, 1, 2, 3, 4, 6, 9, 14, 24)
        yield from ramp(self._stock, 1, 3, 6, 10, 16, 24, 37)
        yield from ramp((hand & self._wilds).bit_count(), 1, 2, 4)
        yield from ramp((self._unseen & self._wilds).bit_count(), 1, 2, 4)
        yield from ramp(self._expected(self._wilds), 0.5, 1, 3)
        yield self._lacks(self._wilds)

    def _reply(self, hand: int, rank: int, suit: int) -> Iterator[float]:
        """Whether the next player can follow, and how long it would have to draw."""
        fits = rank | suit | self._wilds
        outs = (self._unseen & fits).bit_count()
        draws = min(self._stock, (self._stock + 1) / (outs + 1))
        yield from (self._lacks(fits), self._lacks(rank | suit), self._lacks(rank), draws / 8)
        yield from ramp(self._lacks(fits) * draws, 1, 3, 10)
        yield max(0, outs - self._expected(fits)) / (self._stock + 1)
        yield from (not rank, bool(hand & (rank | suit)), (hand & rank).bit_count() / 2)
        yield from ramp((self._unseen & (rank | suit)).bit_count(), 1, 2, 4)

    def _lengths(self, hand: int, suit: int) -> Iterator[float]:
        yield from ramp((hand & suit).bit_count(), 1, 2, 3, 5, 10)
        yield from ramp((self._unseen & suit).bit_count(), 1, 3, 6, 12)
        yield from ramp(self._expected(suit), 0.5, 1, 2, 4, 9)
        yield self._lacks(suit)

    def _crossings(self, hand: int, rank: int, suit: int) -> Iterator[float]:
        """How easily either side leaves or enters a suit by matching a rank."""
        ranks = [self._ranks[card.index >> 2] for card in from_bits(hand & suit)]
        yield max([self._lacks(suit | own) for own in ranks], default=0)
        yield fsum(map(self._expected, ranks)) / max(1, len(ranks))
        yield min(3, sum(not self._unseen & own for own in ranks)) / 2
        theirs = self._unseen & suit
        answered = theirs & whole_ranks(hand)
        yield self._expected(answered) / (self._expected(suit) + 0.01)
        yield answered.bit_count() / (theirs.bit_count() + 0.01)
        yield from (self._expected(theirs & rank), bool(theirs & rank))

    def _expected(self, cards: int) -> float:
        return self._group(cards)[0]

    def _lacks(self, cards: int) -> float:
        """Roughly, the chance that the next player holds none of these cards."""
        return self._group(cards)[1]

    def _group(self, cards: int) -> tuple[float, float]:
        if cards not in self._groups:
            chances = [chance for bit, chance in self._held.items() if bit & cards]
            expected = fsum(chances)
            # The first estimate is the closer one for a small hand, and the second for a large.
            by_draws = prod([max(0.0, 1 - expected / self._size)] * self._size)
            self._groups[cards] = expected, min(by_draws, prod([1 - each for each in chances]))
        return self._groups[cards]
