"""A student's 52 cards, and the number by which the marker knows each one."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice, product
from typing import Any

from .classes import StudentClasses

RANKS, SUITS = 13, 4
_MOST_CARDS = 200  # An endless loop may have filled a list.
_LONGEST_TEXT = 60
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
CardKey = tuple[int | str, ...]


class CardCatalogue:
    """Numbers a program's cards by their `rank` and `suit`, whatever values those hold.

    `from_deck` is true if `Deck()` holds other cards than `Card` makes from the usual numbers.
    """

    def __init__(self, classes: StudentClasses, keys: list[CardKey], from_deck: bool) -> None:
        self.classes, self.from_deck = classes, from_deck
        self._keys = keys
        self._numbers = {key: number for number, key in enumerate(keys)}

    @property
    def is_complete(self) -> bool:
        """Whether the program can make 52 different cards."""
        return len(self._numbers) == RANKS * SUITS

    def new_cards(self) -> list[Any]:
        """Return 52 new cards of the student's class, in the order of their numbers.

        They are usually made by `Card(rank, suit)` from numbers. If the program's deck holds cards
        of another form, `from_deck` is true, and they are taken from a new `Deck`.
        """
        if self.from_deck:
            by_key = {card_key(card): card for card in self.classes["Deck"]().cards}
            return [by_key[key] for key in self._keys]
        return numbered_cards(self.classes)

    def number(self, card: object) -> int | str:
        """Return a card's number. Anything that is not one of the 52 cards is returned as text."""
        number = self._numbers.get(card_key(card))
        return short_text(card) if number is None else number

    def numbers(self, cards: Iterable[object]) -> list[int | str]:
        """Return the number of each card in a list."""
        return [self.number(card) for card in islice(cards, _MOST_CARDS)]

    def suit_value(self, suit_number: int) -> object:
        """Return the value that the student's cards use for the suit with this number, 0 to 3."""
        card_of_suit = self.new_cards()[suit_number]  # The first four cards are one of each suit.
        return getattr(card_of_suit, "suit", suit_number)

    def suit_number(self, value: object) -> int | str:
        """Return the number, 0 to 3, of the suit for which the student's cards use this `value`.

        A value that stands for no suit is returned as text. Where the cards are made from numbers,
        and not taken `from_deck`, a plain number from 0 to 3 is accepted too.
        """
        for number, key in enumerate(self._keys[:SUITS]):  # These cards are one of each suit.
            has_rank_and_suit = len(key) == 2  # Otherwise the key is only the card's name.
            if has_rank_and_suit and key[1] == _comparable(value):
                return number
        if isinstance(value, int) and not self.from_deck and 0 <= value < SUITS:
            return int(value)
        return short_text(value)


def catalogue_cards(classes: StudentClasses) -> CardCatalogue:
    """Return the catalogue that numbers a program's cards. It is incomplete if `Card` fails.

    Usually the cards are those that `Card(rank, suit)` makes from numbers. But a new `Deck` may
    hold a full set of different cards, such as cards with words for suits, and then those are used.
    Errors in the student's code are ignored here, because the checks report them.
    """
    numbered: list[CardKey] = []
    with suppress(Exception):
        numbered = [card_key(card) for card in numbered_cards(classes)]
    in_deck: list[CardKey] = []
    with suppress(Exception):
        in_deck = _keys_of_whole_deck(classes["Deck"]().cards)
    if in_deck and set(in_deck) != set(numbered):
        return CardCatalogue(classes, in_deck, from_deck=True)
    return CardCatalogue(classes, numbered, from_deck=False)


def _keys_of_whole_deck(cards: Iterable[object]) -> list[CardKey]:
    """Return the (rank, suit) of each card in a full deck, sorted.

    The list is empty unless the cards are exactly 13 ranks in each of 4 suits.
    """
    keys = {card_key(card) for card in islice(cards, _MOST_CARDS)}
    ranks = sorted({rank for rank, _ in keys}, key=_numbers_first)
    suits = sorted({suit for _, suit in keys}, key=_numbers_first)
    if (len(ranks), len(suits), len(keys)) != (RANKS, SUITS, RANKS * SUITS):
        return []
    return list(product(ranks, suits))


def _numbers_first(value: int | str) -> tuple[bool, int | str]:
    """Return a sort key that puts numbers before text, and never compares one with the other."""
    return isinstance(value, str), value


def numbered_cards(classes: StudentClasses) -> list[Any]:
    """Return a new `Card(rank, suit)` for each rank from 0 to 12 and each suit from 0 to 3."""
    card_class = classes["Card"]
    return [card_class(rank, suit) for rank in range(RANKS) for suit in range(SUITS)]


def card_key(card: Any) -> CardKey:
    """Return what tells a card from the others: its rank and suit or, without those, its name."""
    try:
        return _comparable(card.rank), _comparable(card.suit)
    except AttributeError:
        return (card_text(card),)


def _comparable(value: object) -> int | str:
    """Return a rank or a suit as a plain number or text, which outlasts a reload of its enum."""
    return int(value) if isinstance(value, int) else str(value)


def card_text(card: object) -> str:
    """Return `str(card)` without colour codes, or "" if the card has no working `__str__`."""
    try:
        text = str(card)
    except Exception:
        return ""
    if " at 0x" in text:  # This is Python's default, such as <Card object at 0x7f3a>.
        return ""
    return " ".join(_COLOUR_CODE.sub("", text).split())[:_LONGEST_TEXT]


def short_text(value: object) -> str:
    """Return a value as feedback shows it, with no memory address, since that differs each run."""
    if value is None or isinstance(value, int | float | str):
        return repr(value)[:_LONGEST_TEXT]
    return card_text(value) or f"<{type(value).__name__}>"
