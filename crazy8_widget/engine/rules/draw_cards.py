"""The value of the `draw_cards` rule: which cards make a debt, and how large."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from ..cards.card import Card, Rank, read_rank
from ..cards.sets import CardSet
from ..checks import quoted, whole_number


class DrawCards(Mapping[str, int]):
    """A read-only mapping from a rank or a card, as text, to what it makes the next player owe."""

    __slots__ = ("_amounts",)

    def __init__(self, amounts: Mapping[str, int]) -> None:
        self._amounts = {key: amounts[key] for key in sorted(amounts, key=_lowest)}

    def __getitem__(self, key: str) -> int:
        return self._amounts[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._amounts)

    def __len__(self) -> int:
        return len(self._amounts)

    def __hash__(self) -> int:
        return hash(tuple(self._amounts.items()))

    def __reduce__(self) -> tuple[object, tuple[dict[str, int]]]:
        return DrawCards, (self._amounts,)

    def __repr__(self) -> str:
        return repr(self._amounts)


def read_draw_cards(value: object, most: int) -> DrawCards | None:
    """Check the rule's value, in which no debt may pass `most`. An empty one is None."""
    if not isinstance(value, Mapping):
        raise ValueError(
            f"draw_cards must be a dict such as {{'2': 2, 'QS': 5}}, not {quoted(value)}."
        )
    amounts, named = {}, CardSet()
    for key, amount in value.items():
        text = str(_read_key(key))
        for card in named & cards_named(text):
            raise ValueError(f"draw_cards names {card} twice. Give each card one amount.")
        named |= cards_named(text)
        amounts[text] = whole_number(amount, f"draw_cards[{text!r}]", 1, most)
    return DrawCards(amounts) if amounts else None


def cards_named(key: str) -> CardSet:
    """The cards that a key stands for."""
    named = _read_key(key)
    return CardSet.of_rank(named) if isinstance(named, Rank) else CardSet(named.bit)


def _lowest(key: str) -> Card:
    return min(cards_named(key))


def _read_key(key: object) -> Rank | Card:
    with suppress(ValueError):
        return read_rank(key)
    if isinstance(key, Card | str):
        with suppress(ValueError):
            return Card(key)
    raise ValueError(
        f"draw_cards: {quoted(key)} is not a rank or a card. Give one as text, such as '2' or 'QS'."
    )
