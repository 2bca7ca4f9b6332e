"""Reads the cards for `show`, from a student's own classes, lists, pairs or dicts."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice

from .cards.card import Card, read_cards
from .checks import quoted

_MOST_CARDS = 520


def read_any_cards(cards: Iterable[object] | Card) -> list[Card]:
    """Return the cards that some objects name, in their order and with any repeats."""
    if isinstance(cards, str | Card):
        cards = read_cards(str(cards))
    try:
        items = _dict_items(cards) if isinstance(cards, Mapping) else iter(cards)
    except TypeError:
        raise ValueError(
            f"{quoted(cards)} cannot be looped over. Give a list of cards, as in "
            "show(deck.cards) or show([card]), or give its class an __iter__ method."
        ) from None
    # A student's iterator may never end, so stop one item past the limit: that shows it is too
    # long.
    first_items = islice(items, _MOST_CARDS + 1)
    named_cards = [_read_item(item, index) for index, item in enumerate(first_items)]
    if len(named_cards) > _MOST_CARDS:
        raise ValueError(
            f"There are over {_MOST_CARDS} cards, which is ten decks. Show fewer at a time."
        )
    return named_cards


def _dict_items(hand: Mapping[object, object]) -> Iterator[object]:
    """Yield an item for each card in a hand that is kept as a dict.

    The dict may give each suit its ranks or cards, as in `{"Hearts": [8, "King"]}`, or give each
    card a count, as in `{"5D": 2}`. A bare rank is yielded as a pair with its suit.
    """
    for key, held in hand.items():
        if isinstance(held, Iterable) and not isinstance(held, str):  # The key is a suit.
            for item in held:
                yield item if card_named(item) else (item, key)
        elif card_named(key):
            copies = held if isinstance(held, int) else 1
            # One past the limit is enough for the caller to refuse a huge count.
            yield from [key] * min(copies, _MOST_CARDS + 1)
        else:
            raise ValueError(
                f"Under {quoted(key)} the dict has {quoted(held)}. Give each suit a list of its "
                "ranks or cards, as in {'Hearts': [8, 'King']}."
            )


def card_named(item: object) -> Card | None:
    """Return the card that an object's text names, or None. A leading 1 is read as an ace.

    A pair of a rank and a suit, in either order, names a card too.
    """
    with suppress(ValueError):
        return Card(re.sub(r"^\s*1(?!\d)", "A", str(item)))
    if isinstance(item, tuple | list) and len(item) == 2:
        first, second = item
        return card_named(f"{first} of {second}") or card_named(f"{second} of {first}")
    return None


def _read_item(item: object, index: int) -> Card:
    """Return the card that the item at `index` names, or raise ValueError and say why not."""
    card = card_named(item)
    if card is None:
        raise ValueError(f"The item at index {index} names no card. {_why_no_card(item)}")
    return card


def _why_no_card(item: object) -> str:
    """Return what is wrong with an object whose text names no card, and how to mend it."""
    text = str(item)
    if text == object.__repr__(item):  # Its class has no text of its own.
        return f"Give {type(item).__name__} a __str__ method that returns a name such as '5D'."
    # Programs number the suits, and the face cards (0, or 11 to 14), in different ways.
    has_two_numbers = len(re.findall(r"\d+", text)) == 2
    has_number_for_a_face = re.search(r"\b(0|1[1-4])\b", text)
    if has_two_numbers or has_number_for_a_face:
        return (
            f"The numbers in {quoted(text)} could stand for several cards. Name J, Q, K and suits."
        )
    try:
        Card(text)
    except ValueError as error:
        return str(error)
    return ""
