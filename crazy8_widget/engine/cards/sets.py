"""Sets of cards, and the 52-bit masks in which `State` and the searches keep them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .card import CARDS, Card, Rank, Suit, read_rank, write_cards

# Bit `4 * rank + suit` of a mask stands for a card: bit 0 is the 2 of clubs.
ALL_BITS = (1 << 52) - 1
RANK_BITS = tuple(0b1111 << (4 * rank) for rank in range(13))
SUIT_BITS = tuple(sum(1 << (4 * rank + suit) for rank in range(13)) for suit in range(4))


def to_bits(cards: Iterable[Card]) -> int:
    """Return the mask that has each of these cards' bits set."""
    bits = 0
    for card in cards:
        bits |= card.bit
    return bits


def _subsets(cards: tuple[Card, ...]) -> list[list[Card]]:
    """Return every subset of some cards. Subset `n` has `cards[i]` if bit `i` of `n` is set."""
    subsets: list[list[Card]] = [[]]
    for card in cards:
        subsets += [[*subset, card] for subset in subsets]
    return subsets


# One table for each run of eleven cards, named for the run's first bit.
_FROM_0, _FROM_11, _FROM_22, _FROM_33, _FROM_44 = (
    _subsets(CARDS[start : start + 11]) for start in range(0, 52, 11)
)


def from_bits(bits: int) -> list[Card]:
    """Return the cards of a 52-bit mask, which has one bit for each card, lowest first."""
    # The mask is cut into pieces of eleven bits (0x7FF), each with a table from value to cards.
    # Looking the cards up is three times as fast as testing each bit.
    return [
        *_FROM_0[bits & 0x7FF],
        *_FROM_11[(bits >> 11) & 0x7FF],
        *_FROM_22[(bits >> 22) & 0x7FF],
        *_FROM_33[(bits >> 33) & 0x7FF],
        *_FROM_44[bits >> 44],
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
        """Return the set of these cards."""
        return cls(to_bits(cards))

    @classmethod
    def of_rank(cls, rank: Rank | None) -> CardSet:
        """Return the four cards of a rank, or for None no cards."""
        return cls(RANK_BITS[rank.index] if rank else 0)

    @classmethod
    def of_suit(cls, suit: Suit) -> CardSet:
        """Return the thirteen cards of a suit."""
        return cls(SUIT_BITS[suit.value])

    @classmethod
    def named(cls, text: str) -> CardSet:
        """Return the four cards of a rank such as "2", or the one card that "QS" names."""
        try:
            return cls.of_rank(read_rank(text))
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


ALL_CARDS = CardSet(ALL_BITS)
NO_CARDS = CardSet()
