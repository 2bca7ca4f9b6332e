"""Still cards that can also sit in a box of widgets."""

from collections.abc import Iterable

import ipywidgets  # type: ignore[import-untyped]

from ..drawing import pictures
from ..engine.cards.card import Card, write_cards
from ..engine.sentences.grammar import counted
from ..engine.showing import read_any_cards


class Shown(pictures.Drawn, ipywidgets.HTML):  # type: ignore[misc]
    """A still picture of cards in any order, with any repeats."""

    # On its own it is displayed as a plain picture, which outlasts the kernel.
    _repr_mimebundle_ = _ipython_display_ = None

    def __init__(self, cards: list[Card]) -> None:
        self._cards = cards
        super().__init__(self.picture().html(), _dom_classes=["crazy8-picture"])

    def picture(self) -> pictures.Picture:
        """Draw the cards in rows."""
        return pictures.rows([str(card) for card in self._cards])

    def __repr__(self) -> str:
        names = f": {write_cards(self._cards)}" if self._cards else ""
        return f"<{counted(len(self._cards))}{names}>"


def show(cards: Iterable[object] | Card) -> Shown:
    """Return a picture of `cards`, in the order given and with any repeats.

    `cards` is a card, a text such as "5D KH", or anything whose items' `str()` names a card, such
    as a student's own deck. The picture can stand by itself, or in a box of widgets.

    >>> show(["Queen of Hearts", "5♦", Card("5D")])
    <3 cards: QH 5D 5D>
    """
    return Shown(read_any_cards(cards))
