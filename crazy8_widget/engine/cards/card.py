"""Ranks, suits and the 52 cards, and reading them from text."""

from __future__ import annotations

import re
import unicodedata
import warnings
from collections.abc import Iterable
from contextlib import suppress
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
_RANK_NUMBERS = range(2, 15)  # from the two to the ace, which is 14


def _equals(self: object, other: object) -> bool:
    """Compare a rank, suit, card or move with any value. This is `__eq__` for all four.

    Each equals itself, and a rank also equals its number. Comparing with text, or with any other
    number, is a beginner's slip that is never true. That gives a warning which says what to write.
    """
    if type(other) is type(self):
        return self is other
    if isinstance(other, str):
        _warn_never_equal(self, "text")
    elif isinstance(self, Enum) and isinstance(other, Integral):  # a rank or suit, and a number
        if isinstance(self, Rank) and other in _RANK_NUMBERS:
            return bool(self.value == other)
        _warn_never_equal(self, other)
    return NotImplemented  # type: ignore[no-any-return]


def _warn_never_equal(value: object, other: object) -> None:
    """Warn, at the user's own line, that a comparison can never be true."""
    kind = type(value).__name__
    advice = f"A {kind} never equals {other}. Compare like this: {_INSTEAD_OF_TEXT[kind]}."
    warnings.warn(advice, stacklevel=3)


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
        is_number_card = self._value_ <= 10
        return str(self._value_) if is_number_card else self.name[0]

    @classmethod
    def _missing_(cls, value: object) -> Rank:
        """Read text such as "queen". Enum calls this when `Rank(value)` matches no member."""
        return read_rank(value)


class Suit(_Ordered):
    """A card's suit. `Suit("H")` and `Suit("hearts")` read text.

    >>> Suit("hearts"), Card("5H").suit == Suit.HEARTS
    (Suit.HEARTS, True)
    """

    CLUBS, DIAMONDS, HEARTS, SPADES = range(4)

    def __str__(self) -> str:
        return self.name[0]

    @classmethod
    def _missing_(cls, value: object) -> Suit:
        """Read text such as "hearts". Enum calls this when `Suit(value)` matches no member."""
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
    """Make one of the fixed values of an immutable class, such as a Card or a Move.

    The class refuses to set attributes, so its text, index and `fields` are set through `object`.
    """
    made = object.__new__(cls)
    for name, value in {"_text": text, "index": index, **fields}.items():
        object.__setattr__(made, name, value)
    return made


class Card(Interned, pictures.Drawn):
    """A playing card, which has a `rank` and a `suit`. Cards sort by rank, and then by suit.

    Give its text, as in `Card("5D")` or `Card("five of diamonds")`, or give `Card(rank, suit)`.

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
            return CARDS[_card_index(read_rank(card), read_suit(suit))]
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
        """Draw the card's face."""
        return pictures.row([self._text])


CardLike = Card | str
CardsLike = str | Iterable[CardLike]


def _card_index(rank: Rank, suit: Suit) -> int:
    """Return a card's place among the 52, which are in order of rank and then of suit."""
    return rank.index * 4 + suit.value


def _make_card(rank: Rank, suit: Suit) -> Card:
    """Make the one Card object of this rank and suit."""
    index = _card_index(rank, suit)
    return intern(Card, f"{rank}{suit}", index, rank=rank, suit=suit, bit=1 << index)


CARDS = tuple(_make_card(rank, suit) for rank in Rank for suit in Suit)

# The lower-case spellings of each rank and each suit.
_RANKS = {"t": Rank.TEN} | {word.lower(): rank for rank in Rank for word in (str(rank), rank.name)}
_SUIT_SIGNS = ("♣♧", "♦♢", "♥♡", "♠♤")
_SUITS = {
    word.lower(): suit
    for suit in Suit
    for word in (str(suit), suit.name, suit.name.removesuffix("S"), *_SUIT_SIGNS[suit.value])
}


def _card_spellings() -> dict[str, Card]:
    """Return the card for each spelling: `5D`, and in lower case `d5` or `five of diamonds`."""
    spellings = {str(card): card for card in CARDS}
    for rank_word, rank in _RANKS.items():
        for suit_word, suit in _SUITS.items():
            card = CARDS[_card_index(rank, suit)]
            spellings[rank_word + suit_word] = card
            spellings[suit_word + rank_word] = card
            spellings[f"{rank_word} of {suit_word}"] = card
            spellings[f"{rank_word} {suit_word}"] = card
    return spellings


_SPELLINGS = _card_spellings()
_LONGEST_NAME = 4  # words, as in "the queen of spades"
# Phones put a variation selector after a suit sign; web pages add zero-width spaces.
_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b-\u200f\u2060\ufeff]")


def _tidy(text: str) -> str:
    """Return text in lower case, with plain letters, single spaces and nothing invisible."""
    visible = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))
    return " ".join(visible.lower().split())


def _find_card(text: str) -> Card | None:
    """Return the card that a text names, in any spelling, or None."""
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
    """Read the cards in a text such as `5D, queen of spades`. Raise ValueError for other words."""
    with suppress(KeyError):  # The usual text is like "5D QS", and needs no more than this.
        return [_SPELLINGS[word] for word in text.split()]
    words = _INVISIBLE.sub("", text).replace(",", " ").split()
    cards = []
    start = 0
    while start < len(words):
        # A card's name may be several words, so count how many of the next words belong to it.
        end = start + _name_length(words[start : start + _LONGEST_NAME])
        cards.append(Card(" ".join(words[start:end])))
        start = end
    return cards


def _name_length(words: list[str]) -> int:
    """Return how many of the first words name a card.

    If none do, return how many look like one name, so that the error can quote "5 of clobs" whole.
    """
    for length in range(1, len(words) + 1):
        if _find_card(" ".join(words[:length])):
            return length
    looks_like_rank_of_suit = len(words) > 1 and words[1] == "of"
    return 3 if looks_like_rank_of_suit else 1


def write_cards(cards: Iterable[Card]) -> str:
    """Write cards as the text that `read_cards` reads."""
    return " ".join(map(str, cards))
