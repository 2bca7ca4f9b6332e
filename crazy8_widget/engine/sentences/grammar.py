"""Cards, counts and names in plain English."""

from collections.abc import Iterable, Sequence

from ..cards.card import Card, Rank, Suit
from ..cards.sets import CardSet


def rank_name(rank: Rank) -> str:
    """`5` or `king`."""
    return str(rank) if str(rank).isdigit() else rank.name.lower()


def suit_name(suit: Suit) -> str:
    """`hearts`."""
    return suit.name.lower()


def card_name(card: Card) -> str:
    """`king of hearts`."""
    return f"{rank_name(card.rank)} of {suit_name(card.suit)}"


def the_cards(cards: Iterable[Card]) -> str:
    """`the 5 of clubs and the 5 of hearts`."""
    return listed([f"the {card_name(card)}" for card in cards])


def kinds(cards: CardSet) -> list[str]:
    """`a 2` for each whole rank among some cards, and `the queen of spades` for each other card."""
    names = (
        the_cards([card]) if CardSet.of_rank(card.rank) - cards else a_rank(card.rank)
        for card in cards
    )
    return list(dict.fromkeys(names))


def a_rank(rank: Rank) -> str:
    """`a 5` or `an 8`."""
    return f"{'an' if rank in (Rank.EIGHT, Rank.ACE) else 'a'} {rank_name(rank)}"


def a_suit(suit: Suit) -> str:
    """`a heart`."""
    return f"a {suit_name(suit)[:-1]}"


def counted(number: int, noun: str = "card") -> str:
    """`1 card` or `3 cards`."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str], last: str = "and") -> str:
    """`a, b and c`."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def capital(text: str) -> str:
    """Start with a capital, and leave the rest alone."""
    return text[:1].upper() + text[1:]


def does(name: str, verb: str) -> str:
    """`Ann wins`, but `You win`."""
    if name.lower() == "you":
        return f"{name} {verb}"
    return f"{name} " + {"have": "has", "are": "is"}.get(verb, f"{verb}s")


def inside(name: str) -> str:
    """A name within a sentence: `Ann`, but `you`."""
    return "you" if name.lower() == "you" else name


def possessive(name: str) -> str:
    """`Ann's`, but `your`."""
    return "your" if name.lower() == "you" else f"{name}'s"


class Paragraphs(str):
    """Text that a notebook shows as lines, not as one quoted string."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)
