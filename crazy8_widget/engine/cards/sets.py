"""Sets of cards, and the 52-bit masks in which `State` and the searches keep them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .card import CARDS, Card, Rank, Suit, write_cards

ALL_BITS = (1 << 52) - 1
RANK_BITS = tuple(0b1111 << 4 * rank for rank in range(13))
SUIT_BITS = tuple(sum(1 << 4 * rank + suit for rank in range(13)) for suit in range(4))


def to_bits(cards: Iterable[Card]) -> int:
    """Pack cards into a mask."""
    bits = 0
    for card in cards:
        bits |= card.bit
    return bits


def _subsets(cards: tuple[Card, ...]) -> list[list[Card]]:
    """Each subset of some cards, at the index that its bits make."""
    subsets: list[list[Card]] = [[]]
    for card in cards:
        subsets += [[*subset, card] for subset in subsets]
    return subsets


_A, _B, _C, _D, _E = (_subsets(CARDS[start : start + 11]) for start in range(0, 52, 11))


def from_bits(bits: int) -> list[Card]:
    """Unpack a mask, lowest card first. Looking up eleven bits at a time is three times as fast."""
    return [
        *_A[bits & 2047],
        *_B[bits >> 11 & 2047],
        *_C[bits >> 22 & 2047],
        *_D[bits >> 33 & 2047],
        *_E[bits >> 44],
    ]


@dataclass(slots=True, repr=False, unsafe_hash=True)  # A frozen one takes twice as long to make.
class CardSet:
    """A set of cards, which iterates lowest first. Like a number, it is never changed.

    >>> CardSet.of_rank(Rank.EIGHT) - CardSet.of_suit(Suit.HEARTS)
    <CardSet: 8C 8D 8S>
    """

    mask: int = 0

    @classmethod
    def of(cls, cards: Iterable[Card]) -> CardSet:
        """These cards."""
        return cls(to_bits(cards))

    @classmethod
    def of_rank(cls, rank: Rank | None) -> CardSet:
        """The four cards of a rank, or for None no cards."""
        return cls(RANK_BITS[rank.index] if rank else 0)

    @classmethod
    def of_suit(cls, suit: Suit) -> CardSet:
        """The thirteen cards of a suit."""
        return cls(SUIT_BITS[suit.value])

    @classmethod
    def named(cls, text: str) -> CardSet:
        """Return the four cards of a rank such as "2", or the one card that "QS" names."""
        try:
            return cls.of_rank(Rank(text))
        except ValueError:
            return cls(Card(text).bit)

    def __iter__(self) -> Iterator[Card]:
        return iter(from_bits(self.mask))

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __contains__(self, card: object) -> bool:
        return isinstance(card, Card) and bool(self.mask & card.bit)

    def __and__(self, other: CardSet) -> CardSet:
        return CardSet(self.mask & other.mask)

    def __or__(self, other: CardSet) -> CardSet:
        return CardSet(self.mask | other.mask)

    def __sub__(self, other: CardSet) -> CardSet:
        return CardSet(self.mask & ~other.mask)

    def __repr__(self) -> str:
        return f"<CardSet: {write_cards(self)}>"


ALL_CARDS, NO_CARDS = CardSet(ALL_BITS), CardSet()
