"""Ranks, suits and the 52 cards, and reading them from text."""

from __future__ import annotations

import re
import unicodedata
import warnings
from collections.abc import Iterable
from enum import Enum
from functools import total_ordering
from numbers import Integral
from typing import NoReturn, Self, TypeVar

from ...drawing import pictures
from ..checks import quoted

_INSTEAD_OF_TEXT = {
    "Rank": "card.rank == c8.Rank.QUEEN, card.rank == 8, or str(card.rank) == 'Q'",
    "Suit": "card.suit == c8.Suit.HEARTS, or str(card.suit) == 'H'",
    "Card": "card == c8.Card('5D'), or str(card) == '5D'",
    "Move": "move == c8.Move('draw'), or str(move) == 'draw'",
}


def _equals(self: object, other: object) -> bool:
    """Identity, or a rank's number. What could never be equal gets a warning, once for a line."""
    if type(other) is type(self):
        return self is other
    is_number = isinstance(self, Enum) and isinstance(other, Integral)
    if is_number and isinstance(self, Rank) and other in range(2, 15):
        return bool(self.value == other)
    if is_number or isinstance(other, str):
        kind, what = type(self).__name__, other if is_number else "text"
        advice = f"A {kind} never equals {what}. Compare like this: {_INSTEAD_OF_TEXT[kind]}."
        warnings.warn(advice, stacklevel=2)
    return NotImplemented  # type: ignore[no-any-return]


@total_ordering
class _Ordered(Enum):
    """An enum that sorts, and whose sets iterate in the same order in every process."""

    _value_: int
    __eq__ = _equals

    def __lt__(self, other: Self) -> bool:
        return self._value_ < other._value_ if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return self._value_

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


class Rank(_Ordered):
    """A card's rank, from 2 up to the ace, which is 14. `Rank("Q")` and `Rank("queen")` read text.

    >>> Rank(8), Rank("queen"), Rank.EIGHT == 8
    (Rank.EIGHT, Rank.QUEEN, True)
    """

    TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING, ACE = range(2, 15)

    def __init__(self, value: int) -> None:
        self.index = value - 2  # its place among the ranks

    def __str__(self) -> str:
        return self.name[0] if self._value_ > 10 else str(self._value_)

    @classmethod
    def _missing_(cls, value: object) -> Rank:
        return read_rank(value)


class Suit(_Ordered):
    """A card's suit. `Suit("H")` and `Suit("hearts")` read text."""

    CLUBS, DIAMONDS, HEARTS, SPADES = range(4)

    def __str__(self) -> str:
        return self.name[0]

    @classmethod
    def _missing_(cls, value: object) -> Suit:
        return read_suit(value)


@total_ordering
class Interned:
    """One of a fixed set of immutable values, so that `is` can stand for the slower `==`."""

    __slots__ = ("_text", "index")
    index: int  # a number that no other of its kind has
    _text: str
    __eq__ = _equals

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"A {type(self).__name__} cannot be changed. Make another one.")

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self._text,)

    def __hash__(self) -> int:
        return self.index

    def __lt__(self, other: Self) -> bool:
        return self.index < other.index if type(other) is type(self) else NotImplemented

    def __str__(self) -> str:
        return self._text

    def __format__(self, spec: str) -> str:
        return format(self._text, spec)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._text!r})"


T = TypeVar("T", bound=Interned)


def intern(cls: type[T], text: str, index: int, **fields: object) -> T:
    """Make one of the values of an Interned class."""
    made = object.__new__(cls)
    for name, value in {"_text": text, "index": index, **fields}.items():
        object.__setattr__(made, name, value)
    return made


class Card(Interned, pictures.Drawn):
    """A playing card: `Card("5D")`, `Card("five of diamonds")` or `Card(rank, suit)`.

    >>> card = Card("queen of spades")
    >>> card, card.rank, card.suit
    (Card('QS'), Rank.QUEEN, Suit.SPADES)
    """

    __slots__ = ("bit", "rank", "suit")
    rank: Rank
    suit: Suit
    bit: int  # its bit in the mask of a set of cards

    def __new__(cls, card: Card | Rank | str, suit: Suit | str | None = None) -> Card:
        """Find the one card that has this text, or this rank and suit."""
        if suit is not None:
            return CARDS[read_rank(card).index * 4 + read_suit(suit).value]
        if isinstance(card, Card):
            return card
        found = _find_card(card) if isinstance(card, str) else None
        if found is None:
            raise ValueError(
                f"{quoted(card)} is not a card. Give a rank (2-10, J, Q, K or A) and a suit "
                "(C, D, H or S), as in 5D, 10H or 'queen of spades'."
            )
        return found

    def picture(self) -> pictures.Picture:
        """The card's face."""
        return pictures.row([self._text])


CardLike = Card | str
CardsLike = str | Iterable[CardLike]

CARDS = tuple(
    intern(Card, f"{rank}{suit}", index, rank=rank, suit=suit, bit=1 << index)
    for index, (rank, suit) in enumerate((rank, suit) for rank in Rank for suit in Suit)
)

_SIGNS = ("♣♧", "♦♢", "♥♡", "♠♤")
_RANKS = {"t": Rank.TEN} | {word.lower(): rank for rank in Rank for word in (str(rank), rank.name)}
_SUITS = {
    word.lower(): suit
    for suit in Suit
    for word in (str(suit), suit.name, suit.name[:-1], *_SIGNS[suit.value])
}
_SPELLINGS = {
    spelling: CARDS[rank.index * 4 + suit.value]
    for r, rank in _RANKS.items()
    for s, suit in _SUITS.items()
    for spelling in (r + s, s + r, f"{r} of {s}", f"{r} {s}")
} | {str(card): card for card in CARDS}
# Phones put a variation selector after a suit sign; web pages add zero-width spaces.
_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b-\u200f\u2060\ufeff]")


def _tidy(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).lower().split())


def _find_card(text: str) -> Card | None:
    return _SPELLINGS.get(text) or _SPELLINGS.get(_tidy(text).removeprefix("the "))


def read_rank(value: object) -> Rank:
    """Read a rank or its text. A number is refused, since many programs count ranks from 0."""
    rank = _RANKS.get(_tidy(value)) if isinstance(value, str) else value
    if not isinstance(rank, Rank):
        raise ValueError(
            f"{quoted(value)} is not a rank. Give one as text: '2' to '10', 'J', 'Q', 'K' or 'A'."
        )
    return rank


def read_suit(value: object) -> Suit:
    """Read a suit or its text."""
    suit = _SUITS.get(_tidy(value)) if isinstance(value, str) else value
    if not isinstance(suit, Suit):
        raise ValueError(
            f"{quoted(value)} is not a suit. Give C, D, H or S: clubs, diamonds, hearts or spades."
        )
    return suit


def read_cards(cards: CardsLike) -> list[Card]:
    """Read cards from a list, or from text that is split by spaces or commas."""
    if isinstance(cards, Card):
        return [cards]
    if isinstance(cards, str):
        return _split_cards(cards)
    if not isinstance(cards, Iterable):
        raise ValueError(f"{quoted(cards)} is not a list of cards. Write one like '5D KH 8S'.")
    return [card if type(card) is Card else Card(card) for card in cards]


def _split_cards(text: str) -> list[Card]:
    try:
        return [_SPELLINGS[word] for word in text.split()]
    except KeyError:
        words = _INVISIBLE.sub("", text).replace(",", " ").split()
    cards, at = [], 0
    while at < len(words):
        spans = (n for n in (1, 2, 3, 4) if _find_card(" ".join(words[at : at + n])))
        length = next(spans, 3 if words[at + 1 : at + 2] == ["of"] else 1)
        cards.append(Card(" ".join(words[at : at + length])))
        at += length
    return cards


def write_cards(cards: Iterable[Card]) -> str:
    """Write cards as the text that `read_cards` reads."""
    return " ".join(map(str, cards))
