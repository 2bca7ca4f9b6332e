"""The noun phrases that fill the places of sentences: cards, ranks, suits, lists and names.

Each phrase is in the current language, with its own article and gender, so the sentence around it
needs to agree with nothing. Only `counted` and `listed` are always English.
"""

import re
from collections.abc import Iterable, Sequence

from ...language import gettext, gettext_noop, ngettext, pgettext
from ..cards.card import Card, Rank, Suit
from ..cards.sets import CardSet

# Every rank has messages of its own, because its article depends on its gender and first sound.
_RANK = {
    # Translators: a rank by itself. The other ranks are shown as numbers.
    Rank.JACK: gettext_noop("jack"),
    Rank.QUEEN: gettext_noop("queen"),
    Rank.KING: gettext_noop("king"),
    Rank.ACE: gettext_noop("ace"),
}
_A_RANK = {
    # Translators: any one card of a rank, as in "Play a 2 or a king."
    Rank.TWO: gettext_noop("a 2"),
    Rank.THREE: gettext_noop("a 3"),
    Rank.FOUR: gettext_noop("a 4"),
    Rank.FIVE: gettext_noop("a 5"),
    Rank.SIX: gettext_noop("a 6"),
    Rank.SEVEN: gettext_noop("a 7"),
    Rank.EIGHT: gettext_noop("an 8"),
    Rank.NINE: gettext_noop("a 9"),
    Rank.TEN: gettext_noop("a 10"),
    Rank.JACK: gettext_noop("a jack"),
    Rank.QUEEN: gettext_noop("a queen"),
    Rank.KING: gettext_noop("a king"),
    Rank.ACE: gettext_noop("an ace"),
}
_ANOTHER_RANK = {
    # Translators: one more card of a rank, as in "Play another 2."
    Rank.TWO: gettext_noop("another 2"),
    Rank.THREE: gettext_noop("another 3"),
    Rank.FOUR: gettext_noop("another 4"),
    Rank.FIVE: gettext_noop("another 5"),
    Rank.SIX: gettext_noop("another 6"),
    Rank.SEVEN: gettext_noop("another 7"),
    Rank.EIGHT: gettext_noop("another 8"),
    Rank.NINE: gettext_noop("another 9"),
    Rank.TEN: gettext_noop("another 10"),
    Rank.JACK: gettext_noop("another jack"),
    Rank.QUEEN: gettext_noop("another queen"),
    Rank.KING: gettext_noop("another king"),
    Rank.ACE: gettext_noop("another ace"),
}
_RANK_PLURAL = {
    # Translators: the cards of a rank, with no article, as in "2s are wild."
    Rank.TWO: gettext_noop("2s"),
    Rank.THREE: gettext_noop("3s"),
    Rank.FOUR: gettext_noop("4s"),
    Rank.FIVE: gettext_noop("5s"),
    Rank.SIX: gettext_noop("6s"),
    Rank.SEVEN: gettext_noop("7s"),
    Rank.EIGHT: gettext_noop("8s"),
    Rank.NINE: gettext_noop("9s"),
    Rank.TEN: gettext_noop("10s"),
    Rank.JACK: gettext_noop("jacks"),
    Rank.QUEEN: gettext_noop("queens"),
    Rank.KING: gettext_noop("kings"),
    Rank.ACE: gettext_noop("aces"),
}
_CARD = {
    # Translators: a card with no article. {of_suit} is a message such as "of clubs".
    Rank.TWO: gettext_noop("2 {of_suit}"),
    Rank.THREE: gettext_noop("3 {of_suit}"),
    Rank.FOUR: gettext_noop("4 {of_suit}"),
    Rank.FIVE: gettext_noop("5 {of_suit}"),
    Rank.SIX: gettext_noop("6 {of_suit}"),
    Rank.SEVEN: gettext_noop("7 {of_suit}"),
    Rank.EIGHT: gettext_noop("8 {of_suit}"),
    Rank.NINE: gettext_noop("9 {of_suit}"),
    Rank.TEN: gettext_noop("10 {of_suit}"),
    Rank.JACK: gettext_noop("jack {of_suit}"),
    Rank.QUEEN: gettext_noop("queen {of_suit}"),
    Rank.KING: gettext_noop("king {of_suit}"),
    Rank.ACE: gettext_noop("ace {of_suit}"),
}
_THE_CARD = {
    # Translators: a card within a sentence. {of_suit} is a message such as "of clubs".
    Rank.TWO: gettext_noop("the 2 {of_suit}"),
    Rank.THREE: gettext_noop("the 3 {of_suit}"),
    Rank.FOUR: gettext_noop("the 4 {of_suit}"),
    Rank.FIVE: gettext_noop("the 5 {of_suit}"),
    Rank.SIX: gettext_noop("the 6 {of_suit}"),
    Rank.SEVEN: gettext_noop("the 7 {of_suit}"),
    Rank.EIGHT: gettext_noop("the 8 {of_suit}"),
    Rank.NINE: gettext_noop("the 9 {of_suit}"),
    Rank.TEN: gettext_noop("the 10 {of_suit}"),
    Rank.JACK: gettext_noop("the jack {of_suit}"),
    Rank.QUEEN: gettext_noop("the queen {of_suit}"),
    Rank.KING: gettext_noop("the king {of_suit}"),
    Rank.ACE: gettext_noop("the ace {of_suit}"),
}
_SUIT = {
    # Translators: a suit by itself, or as in "Ann called clubs."
    Suit.CLUBS: gettext_noop("clubs"),
    Suit.DIAMONDS: gettext_noop("diamonds"),
    Suit.HEARTS: gettext_noop("hearts"),
    Suit.SPADES: gettext_noop("spades"),
}
_OF_SUIT = {
    # Translators: the end of a card's name, as in "the king of clubs".
    Suit.CLUBS: gettext_noop("of clubs"),
    Suit.DIAMONDS: gettext_noop("of diamonds"),
    Suit.HEARTS: gettext_noop("of hearts"),
    Suit.SPADES: gettext_noop("of spades"),
}
_A_SUIT = {
    # Translators: any one card of a suit, as in "Play a club."
    Suit.CLUBS: gettext_noop("a club"),
    Suit.DIAMONDS: gettext_noop("a diamond"),
    Suit.HEARTS: gettext_noop("a heart"),
    Suit.SPADES: gettext_noop("a spade"),
}


def rank_name(rank: Rank) -> str:
    """Return a rank's name: `5` or `king`."""
    return gettext(_RANK[rank]) if rank in _RANK else str(rank)


def a_rank(rank: Rank) -> str:
    """Return the phrase for any one card of a rank: `a 5` or `an 8`."""
    return gettext(_A_RANK[rank])


def another_rank(rank: Rank) -> str:
    """Return the phrase for one more card of a rank: `another 5`."""
    return gettext(_ANOTHER_RANK[rank])


def rank_plural(rank: Rank) -> str:
    """Return the word for the cards of a rank, with no article: `5s` or `kings`."""
    return gettext(_RANK_PLURAL[rank])


def suit_name(suit: Suit) -> str:
    """Return a suit's name: `hearts`."""
    return gettext(_SUIT[suit])


def a_suit(suit: Suit) -> str:
    """Return the phrase for any one card of a suit: `a heart`."""
    return gettext(_A_SUIT[suit])


def card_name(card: Card) -> str:
    """Return a card's name with no article, as for a label: `king of hearts`."""
    return gettext(_CARD[card.rank]).format(of_suit=gettext(_OF_SUIT[card.suit]))


def the_card(card: Card) -> str:
    """Return a card's name as it stands in a sentence: `the king of hearts`."""
    return gettext(_THE_CARD[card.rank]).format(of_suit=gettext(_OF_SUIT[card.suit]))


def the_cards(cards: Iterable[Card]) -> str:
    """Return the names of some cards as a list: `the 5 of clubs and the 5 of hearts`."""
    return and_list([the_card(card) for card in cards])


def kinds(cards: CardSet) -> list[str]:
    """Return brief phrases that together name a set of cards.

    A rank with all four cards in the set gets one phrase, such as `a 2`. Any other card is named in
    full, as in `the queen of spades`.
    """
    phrases = []
    for card in cards:
        missing_from_rank = CardSet.of_rank(card.rank) - cards
        phrase = the_card(card) if missing_from_rank else a_rank(card.rank)
        if phrase not in phrases:
            phrases.append(phrase)
    return phrases


def card_count(count: int) -> str:
    """Return a number of cards: `1 card` or `3 cards`."""
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def suit_count(count: int, suit: Suit) -> str:
    """Return a number of cards of one suit: `1 heart` or `3 hearts`."""
    match suit:
        case Suit.CLUBS:
            phrase = ngettext("{count} club", "{count} clubs", count)
        case Suit.DIAMONDS:
            phrase = ngettext("{count} diamond", "{count} diamonds", count)
        case Suit.HEARTS:
            phrase = ngettext("{count} heart", "{count} hearts", count)
        case Suit.SPADES:
            phrase = ngettext("{count} spade", "{count} spades", count)
    return phrase.format(count=count)


def long_number(number: int) -> str:
    """Return a number with its thousands marked off: `1,000`."""
    return f"{number:,}".replace(",", pgettext("between the thousands of a number", ","))


def and_list(items: Sequence[str]) -> str:
    """Join phrases as `a, b and c`."""
    # Translators: the end of a list. {others} is one item, or several with commas between them.
    return _join(items, gettext("{others} and {last}"))


def or_list(items: Sequence[str]) -> str:
    """Join phrases as `a, b or c`."""
    # Translators: the end of a list. {others} is one item, or several with commas between them.
    return _join(items, gettext("{others} or {last}"))


def _join(items: Sequence[str], pattern: str) -> str:
    """Join items with commas, and add the last item by a pattern such as `{others} and {last}`."""
    if len(items) < 2:
        return "".join(items)
    return pattern.format(others=", ".join(items[:-1]), last=items[-1])


def is_you(name: str) -> bool:
    """Return whether a stored name is "You", which needs a sentence in the second person."""
    return name.lower() == "you"


def shown_name(name: str) -> str:
    """Return a stored name as a player reads it.

    The default names "You", "Computer" and "Player 2" are stored in English, and are translated
    here. Any other name is returned unchanged.
    """
    if name == "You":
        # Translators: the label of the reader's own seat. It also stands in lists of names.
        return pgettext("a player's name", "You")
    if name == "Computer":
        # Translators: it is used as a proper name, with no article: "Computer is skipped."
        return pgettext("a player's name", "Computer")
    if re.fullmatch("Player [1-9][0-9]?", name):
        number = name.removeprefix("Player ")
        return pgettext("a player's name", "Player {number}").format(number=number)
    return name


def level_name(level: str) -> str:
    """Return the name of a computer's level, "easy", "medium" or "hard", as a player reads it."""
    names = {
        "easy": pgettext("a computer's level", "easy"),
        "medium": pgettext("a computer's level", "medium"),
        "hard": pgettext("a computer's level", "hard"),
    }
    return names[level]


def capital(text: str) -> str:
    """Return text with a capital as its first letter, and the rest unchanged."""
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str = "card") -> str:
    """Return `1 game` or `3 games`, for text that is English in every language."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    """Join items as `a, b and c`, for text that is English in every language."""
    return _join(items, "{others} " + conjunction + " {last}")
