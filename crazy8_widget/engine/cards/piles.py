"""Piles of cards: a deck, a hand and the discard pile."""

from bisect import insort
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Self, overload

from ...drawing import pictures
from .card import (
    Card,
    CardLike,
    CardsLike,
    Rank,
    Suit,
    read_cards,
    read_rank,
    read_suit,
    write_cards,
)
from .seeds import read_seed, shuffled
from .sets import ALL_CARDS, CardSet, from_bits


def refuse_repeats(cards: Iterable[Card]) -> None:
    """Raise ValueError if a card is named twice."""
    seen_mask = 0
    for card in cards:
        if seen_mask & card.bit:
            raise ValueError(f"{card} is named twice. A deck has one of each card: remove one.")
        seen_mask |= card.bit


class Pile(Sequence[Card], pictures.Drawn):
    """Cards in an order, each at most once. A discard pile has its top card last.

    `cards` is a list of cards, or text such as "5D KH".
    """

    __slots__ = ("_cards",)

    def __init__(self, cards: CardsLike = ()) -> None:
        if isinstance(cards, CardSet):  # A set has no repeats, so it needs no checking.
            self._cards = list(cards)
        else:
            self._cards = read_cards(cards)
            refuse_repeats(self._cards)

    def add(self, card: CardLike) -> None:
        """Put `card` at the end. Raise ValueError if it is here already.

        >>> deck = Deck("KH 5D")
        >>> deck.add("2C")
        >>> deck
        Deck('KH 5D 2C')
        """
        self._cards.append(self._read_new(card))

    def _read_new(self, card: CardLike) -> Card:
        """Return the card that is named. Raise ValueError if this pile already has that card."""
        refuse_repeats([*self._cards, Card(card)])
        return Card(card)

    def remove(self, card: CardLike) -> None:
        """Take `card` out. Raise ValueError if it is not here.

        >>> hand = Hand("5D KH")
        >>> hand.remove("KH")
        >>> hand
        Hand('5D')
        """
        if card not in self:
            raise ValueError(f"{Card(card)} is not here. The cards are: {self or 'none'}.")
        self._cards.remove(Card(card))

    def index(self, value: CardLike, start: int = 0, stop: int = 52) -> int:
        """Return a card's place, counting from 0. Raise ValueError if it is not here."""
        return self._cards.index(Card(value), start, stop)

    def count(self, value: CardLike) -> int:
        """Return 1 if a card is here, and 0 if it is not."""
        return self._cards.count(Card(value))

    def of_suit(self, suit: Suit | str) -> Self:
        """Return the cards of one `suit`, which is a Suit or its text.

        >>> Hand("2H 5D KH").of_suit("hearts")
        Hand('2H KH')
        """
        wanted = read_suit(suit)
        return type(self)([card for card in self._cards if card.suit is wanted])

    def of_rank(self, rank: Rank | str) -> Self:
        """Return the cards of one `rank`, which is a Rank or its text.

        >>> Hand("5D 5H KH").of_rank("5")
        Hand('5D 5H')
        """
        wanted = read_rank(rank)
        return type(self)([card for card in self._cards if card.rank is wanted])

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> list[Card]: ...
    def __getitem__(self, index: int | slice) -> Card | list[Card]:
        return self._cards[index]

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __contains__(self, card: object) -> bool:
        return (Card(card) if isinstance(card, str) else card) in self._cards

    def __eq__(self, other: object) -> bool:
        return self._cards == list(other) if isinstance(other, Pile) else NotImplemented

    def __copy__(self) -> Self:
        return type(self)(self._cards)

    def __str__(self) -> str:
        return write_cards(self._cards)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"

    def picture(self) -> pictures.Picture:
        """Draw the cards in a row."""
        return pictures.row([str(card) for card in self._cards])


class Hand(Pile):
    """The cards that a player holds, sorted by rank and then by suit.

    `cards` is a list of cards, or text such as "5D KH". With none, the hand is empty.

    >>> hand = Hand("KH 5D 2H")
    >>> hand, len(hand), "5D" in hand
    (Hand('2H 5D KH'), 3, True)
    """

    __slots__ = ()

    def __init__(self, cards: CardsLike = ()) -> None:
        super().__init__(cards)
        if not isinstance(cards, CardSet):  # A CardSet is in order already.
            self._cards.sort()

    @classmethod
    def of_bits(cls, bits: int) -> Self:
        """Return the hand that holds a mask's cards, which need no checking or sorting."""
        hand = object.__new__(cls)  # For speed, `__init__` is skipped.
        hand._cards = from_bits(bits)
        return hand

    def add(self, card: CardLike) -> None:
        """Put `card` in its sorted place. Raise ValueError if it is here already.

        >>> hand = Hand("2H KH")
        >>> hand.add("5D")
        >>> hand
        Hand('2H 5D KH')
        """
        insort(self._cards, self._read_new(card))


class Deck(Pile):
    """Cards to deal from, top card first: all 52 in order, unless `cards` gives others.

    >>> deck = Deck()
    >>> deck[0], len(deck)
    (Card('2C'), 52)
    """

    __slots__ = ()

    def __init__(self, cards: CardsLike | None = None) -> None:
        super().__init__(ALL_CARDS if cards is None else cards)

    def shuffle(self, seed: int | None = None) -> None:
        """Shuffle in place. A new deck shuffled with a `seed` is the deal of that number.

        >>> deck = Deck()
        >>> deck.shuffle(seed=7)
        >>> deck[0] in c8.Game(seed=7).players[0].hand
        True
        """
        self._cards = shuffled(self._cards, Random(read_seed(seed)))

    def deal(self) -> Card:
        """Remove the top card and return it. Raise ValueError if the deck is empty.

        >>> deck = Deck()
        >>> deck.deal(), len(deck)
        (Card('2C'), 51)
        """
        if not self._cards:
            raise ValueError("The deck is empty. Check len(deck) first, or make a new Deck().")
        return self._cards.pop(0)
