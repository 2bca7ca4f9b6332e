"""Drawing anybody's cards, just as they are."""

from collections.abc import Iterable
from itertools import islice

from ..drawing import pictures
from ..english.grammar import counted
from .cards.card import Card, read_cards, write_cards
from .checks import quoted

_MOST = 520


class Shown(pictures.Drawn):
    """Cards in any order, with any repeats."""

    def __init__(self, cards: list[Card]) -> None:
        self._cards = cards

    def picture(self) -> pictures.Picture:
        """The cards in rows."""
        return pictures.rows([str(card) for card in self._cards])

    def __repr__(self) -> str:
        names = f": {write_cards(self._cards)}" if self._cards else ""
        return f"<{counted(len(self._cards))}{names}>"


def show(cards: Iterable[object] | Card) -> Shown:
    """Draw anything whose items' `str()` names a card, in the order given and with any repeats.

    >>> show(["Queen of Hearts", "5♦", Card("5D")])
    <3 cards: QH 5D 5D>
    """
    if isinstance(cards, str | Card):
        cards = read_cards(str(cards))
    try:
        items = iter(cards)
    except TypeError:
        raise ValueError(
            f"{quoted(cards)} cannot be looped over. Give a list of cards, as in "
            "show(deck.cards) or show([card]), or give its class an __iter__ method."
        ) from None
    read = [_read_item(item, at) for at, item in enumerate(islice(items, _MOST + 1))]
    if len(read) > _MOST:
        raise ValueError(f"There are over {_MOST} cards, which is ten decks. Show fewer at a time.")
    return Shown(read)


def _read_item(item: object, index: int) -> Card:
    text = str(item)
    try:
        return Card(text)
    except ValueError as error:
        why = str(error)
    if text == object.__repr__(item):
        why = f"Give {type(item).__name__} a __str__ method that returns a name such as '5D'."
    raise ValueError(f"The item at index {index} names no card. {why}")
