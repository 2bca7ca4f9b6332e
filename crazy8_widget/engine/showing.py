"""Reading anybody's cards, just as they are."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice

from .cards.card import Card, read_cards
from .checks import quoted

_MOST = 520


def read_any_cards(cards: Iterable[object] | Card) -> list[Card]:
    """The cards that some objects name, in their order and with any repeats."""
    if isinstance(cards, str | Card):
        cards = read_cards(str(cards))
    try:
        items = _by_suit(cards) if isinstance(cards, Mapping) else iter(cards)
    except TypeError:
        raise ValueError(
            f"{quoted(cards)} cannot be looped over. Give a list of cards, as in "
            "show(deck.cards) or show([card]), or give its class an __iter__ method."
        ) from None
    read = [_read_item(item, at) for at, item in enumerate(islice(items, _MOST + 1))]
    if len(read) > _MOST:
        raise ValueError(f"There are over {_MOST} cards, which is ten decks. Show fewer at a time.")
    return read


def _by_suit(hand: Mapping[object, object]) -> Iterator[object]:
    """The items of a dict that has ranks or cards under each suit, or else its keys."""
    for key, held in hand.items():
        if isinstance(held, Iterable) and not isinstance(held, str):
            yield from (item if card_named(item) else (item, key) for item in held)
        elif card_named(key):
            yield from [key] * (min(held, _MOST + 1) if isinstance(held, int) else 1)
        else:
            raise ValueError(
                f"Under {quoted(key)} the dict has {quoted(held)}. Give each suit a list of its "
                "ranks or cards, as in {'Hearts': [8, 'King']}."
            )


def card_named(item: object) -> Card | None:
    """The card that an object names, or that a pair of a rank and a suit's name does."""
    if isinstance(item, tuple | list) and len(item) == 2 and not card_named(str(item)):
        return card_named("{} of {}".format(*item)) or card_named("{1} of {0}".format(*item))
    with suppress(ValueError):
        return Card(re.sub(r"^\s*1(?!\d)", "A", str(item)))
    return None


def _read_item(item: object, index: int) -> Card:
    if card := card_named(item):
        return card
    text, why = str(item), ""
    try:
        Card(text)
    except ValueError as error:
        why = str(error)
    if text == object.__repr__(item):
        why = f"Give {type(item).__name__} a __str__ method that returns a name such as '5D'."
    elif len(re.findall(r"\d+", text)) == 2 or re.search(r"\b(0|1[1-4])\b", text):
        why = (
            f"The numbers in {quoted(text)} could stand for several cards. Name J, Q, K and suits."
        )
    raise ValueError(f"The item at index {index} names no card. {why}")
