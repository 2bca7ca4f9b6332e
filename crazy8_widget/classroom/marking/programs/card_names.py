"""Which of our cards each of a student's cards is, in whatever words the program names them."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import TypeVar

from ....engine.cards.card import CARDS, Card, Rank, Suit, read_rank, read_suit
from ....engine.sentences.grammar import card_name, rank_name, suit_name
from ....engine.showing import card_named
from ....language import gettext, languages, use_language
from .calls import Cards, OtherValue

_WORD = re.compile(r"\d+|[^\W\d_]+|[♠-♧]")
_RANKS_BY_NUMBER = {"1": Rank.ACE, "11": Rank.JACK, "12": Rank.QUEEN, "13": Rank.KING}
_RANKS_BY_NUMBER["14"] = Rank.ACE
RankOrSuit = TypeVar("RankOrSuit", Rank, Suit)


class CardNames:
    """Translates between the numbers of a program's cards, our cards, and the student's own text.

    `ranks_recognised` are the ranks that the names showed. The others follow the starter's
    numbering, and so do the suits unless `suits_recognised`.
    """

    def __init__(
        self,
        cards: Sequence[Card] = CARDS,
        texts: Sequence[str] = (),
        ranks_recognised: Iterable[Rank] = (),
        suits_recognised: bool = True,
    ) -> None:
        self._cards = cards
        self._numbers = {card: number for number, card in enumerate(cards)}
        self._texts = dict(zip(cards, texts, strict=False))
        self.ranks_recognised = frozenset(ranks_recognised)
        self.suits_recognised = suits_recognised

    def card(self, number: int | str) -> Card | OtherValue:
        """Return the engine's card for the number, from 0 to 51, of one of a student's cards.

        Where the program held something that is no card, `number` is that value as text, and an
        OtherValue is returned.
        """
        return self._cards[number] if isinstance(number, int) else OtherValue(str(number))

    def cards(self, numbers: Iterable[int | str]) -> Cards:
        """Return our card for each of some numbers."""
        return tuple(map(self.card, numbers))

    def suit(self, number: int | str) -> Suit | OtherValue:
        """Return the engine's suit for the number, from 0 to 3, of one of a student's suits.

        Cards are numbered rank by rank, so cards 0 to 3 have the suits 0 to 3. Where the program
        held something that is no suit, `number` is that value as text, and an OtherValue is
        returned.
        """
        if isinstance(number, int):
            card_of_suit = self._cards[number]
            return card_of_suit.suit
        return OtherValue(str(number))

    def rank_number(self, rank: Rank) -> int:
        """Return the number, from 0 to 12, by which the program knows a rank."""
        any_card_of_rank = Card(rank, Suit.CLUBS)
        return self.number(any_card_of_rank) // len(Suit)  # Cards are numbered rank by rank.

    def number(self, card: Card | OtherValue) -> int:
        """Return the number of the student's card that is this card of ours."""
        assert isinstance(card, Card)
        return self._numbers[card]

    def suit_number(self, suit: Suit) -> int:
        """Return the number, from 0 to 3, of the student's suit that is this suit of ours."""
        any_card_of_suit = Card(Rank.TWO, suit)
        return self._numbers[any_card_of_suit] % len(Suit)  # A number is 4 * rank + suit.

    def text(self, card: Card | OtherValue) -> str:
        """Return a card as feedback names it: in the student's own words, if there are any."""
        if isinstance(card, OtherValue):
            return card.text
        return self._texts.get(card) or card_name(card)

    def list_text(self, cards: Cards) -> str:
        """Return some cards as a Python list shows them, such as `[5 of Clubs, 8 of Hearts]`."""
        return f"[{', '.join(map(self.text, cards))}]"

    def suit_text(self, suit: Suit | OtherValue | None) -> str:
        """Return a suit as feedback names it.

        If the student's cards did not show which suit is which, `suits_recognised` is false, and
        the suit is given by its number. A value that is no suit is shown as it is.
        """
        if not isinstance(suit, Suit):
            return str(suit)
        if self.suits_recognised:
            return suit_name(suit)
        return gettext("suit {number}").format(number=self.suit_number(suit))


def read_card_names(labels: Sequence[Sequence[str]]) -> CardNames:
    """Work out which real card each of a student's 52 cards is, and return the translation.

    A label is two texts for one card: its `str()`, and its rank and suit values. The labels come
    rank by rank, four to a rank. Where they do not show a rank or a suit, the order in the starter
    file is assumed.
    """
    if not labels:
        return CardNames()
    names = [name for name, _ in labels]
    has_working_str = len(set(names)) >= len(CARDS)  # Each card has a name of its own.
    texts = names if has_working_str else [values for _, values in labels]
    ranks = _ranks_named(texts)
    suits = _suits_named(texts)
    all_ranks = _fill_unknown(ranks, list(Rank))
    cards = [Card(rank, suit) for rank in all_ranks for suit in suits or list(Suit)]
    ranks_recognised = [rank for rank in ranks if rank is not None]
    if has_working_str:
        return CardNames(cards, names, ranks_recognised, suits_recognised=suits is not None)
    # Feedback will use the engine's names for the cards, so its names for the suits match them.
    return CardNames(cards, (), ranks_recognised, suits_recognised=True)


def _suits_named(texts: Sequence[str]) -> list[Suit] | None:
    """Return the four suits in the order of the cards' names, or None unless all are shown."""
    # Every fourth text is of the same suit.
    groups = [texts[first :: len(Suit)] for first in range(len(Suit))]
    suits = _without_repeats([_suit_named(group) for group in groups])
    known_suits = [suit for suit in suits if suit is not None]
    return known_suits if len(known_suits) == len(Suit) else None


def _ranks_named(texts: Sequence[str]) -> list[Rank | None]:
    """Return the rank that each group of four cards' names shows, or None where it shows none."""
    groups = [texts[first : first + len(Suit)] for first in range(0, len(texts), len(Suit))]
    counts_from_zero = "0" in _shared_words(groups[0])
    if counts_from_zero:  # The numbers are indexes and not ranks, so "8" would not be an eight.
        return [None] * len(groups)
    return _without_repeats([_rank_named(group) for group in groups])


def _rank_named(texts: Sequence[str]) -> Rank | None:
    """Return the rank that is shown in the names of one rank's four cards, or else None.

    The first name is read as a whole card. If that fails, each word that is in all of the names is
    tried.
    """
    card = card_named(texts[0])
    if card:
        return card.rank
    for word in _shared_words(texts):
        known = _RANKS_BY_NUMBER.get(word) or _translated_ranks().get(word)
        with suppress(ValueError):  # If this word is no rank, the next is tried.
            return known or read_rank(word)
    return None


def _suit_named(texts: Sequence[str]) -> Suit | None:
    """Return the suit that is shown in the names of one suit's cards, or else None.

    The first name is read as a whole card. If that fails, each word that is in all of the names is
    tried.
    """
    card = card_named(texts[0])
    if card:
        return card.suit
    for word in _shared_words(texts):
        singular = word.removesuffix("s")
        with suppress(ValueError):  # If this word is no suit, the next is tried.
            return _translated_suits().get(singular) or read_suit(word)
    return None


def _shared_words(texts: Sequence[str]) -> list[str]:
    """Return the words, numbers and suit signs that are in all of some texts, longest first."""
    words = [set(_WORD.findall(text.lower())) for text in texts]
    return sorted(set.intersection(*words), key=lambda word: (-len(word), word))


def _without_repeats(values: list[RankOrSuit | None]) -> list[RankOrSuit | None]:
    """Return a list with None in place of each value that is in it more than once."""
    return [value if values.count(value) == 1 else None for value in values]


def _fill_unknown(read: list[RankOrSuit | None], usual: list[RankOrSuit]) -> list[RankOrSuit]:
    """Return a copy of `read`, a list of ranks or suits, with each None filled in.

    A None takes the value that `usual` has at the same place, unless that value is in the list
    already. Any Nones that remain take the unused values in order.
    """
    filled = list(read)
    for place, value in enumerate(usual):
        if filled[place] is None and value not in filled:
            filled[place] = value
    unused = [value for value in usual if value not in filled]
    return [unused.pop(0) if value is None else value for value in filled]


@cache
def _translated_ranks() -> dict[str, Rank]:
    """Return each rank by its name in each language that we ship."""
    ranks: dict[str, Rank] = {}
    for language in languages():
        with use_language(language):
            ranks |= {rank_name(rank).lower(): rank for rank in Rank}
    return ranks


@cache
def _translated_suits() -> dict[str, Suit]:
    """Return each suit by its name, less any plural s, in each language that we ship."""
    suits: dict[str, Suit] = {}
    for language in languages():
        with use_language(language):
            suits |= {suit_name(suit).lower().removesuffix("s"): suit for suit in Suit}
    return suits
