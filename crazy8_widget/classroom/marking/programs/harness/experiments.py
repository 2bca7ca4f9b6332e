"""Small experiments on a student's classes. Each returns what it saw, and judges nothing."""

from typing import Any

from .cards import CardCatalogue, card_key, card_text, numbered_cards, short_text
from .classes import is_unwritten
from .games import shared_member

_GAME_LISTS = ["players", "deck", "deck.cards", "pile", "hand", "hand.cards"]
_GAME_LISTS += ["players[0]", "players[0].hand", "players[0].hand.cards"]
_LISTS = {"Deck": ["cards"], "Hand": ["cards"], "Player": ["hand"], "Game": _GAME_LISTS}
_CARDS_DEALT = 5


def unwritten_methods(cards: CardCatalogue, name: str, methods: list[str]) -> list[str] | None:
    """Return those of a class's methods that are missing or empty, or None with no such class."""
    if name not in cards.classes:
        return None
    owner = cards.classes[name]
    return [method for method in methods if is_unwritten(getattr(owner, method, None))]


def missing_members(cards: CardCatalogue, name: str, members: list[str]) -> list[str]:
    """Return those of some members that a new object of the named class lacks."""
    example = cards.classes.example(name)
    return [member for member in members if not hasattr(example, member)]


def shared_list(cards: CardCatalogue, name: str) -> str | None:
    """Return the member that two new objects of the named class have in common, if any."""
    first = cards.classes.example(name)
    second = cards.classes.example(name)
    return shared_member(first, second, _LISTS[name])


def card_labels(cards: CardCatalogue) -> list[list[str]]:
    """Return two texts for each of the 52 cards: its `str()`, and its rank and suit values.

    The list is empty if the program cannot make 52 different cards.
    """
    if not cards.is_complete:
        return []
    return [[card_text(card), " ".join(map(str, card_key(card)))] for card in cards.new_cards()]


def count_different_cards(cards: CardCatalogue) -> int:
    """Return how many different cards the program makes from its 13 ranks and 4 suits."""
    return len({card_key(card) for card in cards.new_cards()})


def card_names(cards: CardCatalogue) -> list[str]:
    """Return the name of each card. An error in `__str__` is let through."""
    made = cards.new_cards()
    for card in made:
        str(card)  # `card_text` would hide an error.
    return [card_text(card) for card in made]


def new_deck(cards: CardCatalogue) -> list[int | str]:
    """Return the cards of a new deck."""
    return cards.numbers(cards.classes.example("Deck").cards)


def unnumbered_cards(cards: CardCatalogue) -> list[str] | None:
    """Look in a new deck for a card that is none of those that `Card` makes from numbers.

    Return the first such card's rank and suit as text, or [] if there is none, or None if the deck
    is empty.
    """
    in_deck = list(cards.classes.example("Deck").cards)
    if not in_deck:
        return None
    numbered = numbered_cards(cards.classes)
    keys = {card_key(card) for card in numbered}
    names = {card_text(card) for card in numbered} - {""}
    for card in in_deck:
        if card_key(card) not in keys and card_text(card) not in names:
            return [short_text(getattr(card, member, None)) for member in ("rank", "suit")]
    return []


def shuffle_deck(cards: CardCatalogue) -> dict[str, Any]:
    """Return a new deck's cards before and after `shuffle`."""
    deck = cards.classes.example("Deck")
    before = cards.numbers(deck.cards)
    deck.shuffle()
    return {"before": before, "after": cards.numbers(deck.cards or [])}


def deal_from_deck(cards: CardCatalogue) -> dict[str, Any]:
    """Return a new deck's cards, the first few that `deal` returns, and the cards that are left."""
    deck = cards.classes.example("Deck")
    before = cards.numbers(deck.cards)
    dealt = [cards.number(deck.deal()) for _ in range(_CARDS_DEALT)]
    return {"before": before, "dealt": dealt, "after": cards.numbers(deck.cards)}


def new_hand(cards: CardCatalogue) -> int:
    """Return the number of cards in a new hand."""
    return len(cards.classes.example("Hand").cards)


def add_to_hand(cards: CardCatalogue) -> list[int | str]:
    """Return what a new hand holds once cards 0 and 5 have been added to it."""
    hand, _ = _hand_of_two(cards)
    return cards.numbers(hand.cards)


def remove_from_hand(cards: CardCatalogue) -> list[int | str]:
    """Return what a new hand holds once cards 0 and 5 have been added, and card 0 removed."""
    hand, first_card = _hand_of_two(cards)
    hand.remove(first_card)
    return cards.numbers(hand.cards)


def _hand_of_two(cards: CardCatalogue) -> tuple[Any, Any]:
    """Return a new hand to which cards 0 and 5 have been added, and card 0 itself."""
    hand = cards.classes.example("Hand")
    made = cards.new_cards()
    hand.add(made[0])
    hand.add(made[5])
    return hand, made[0]


def new_player(cards: CardCatalogue) -> dict[str, Any]:
    """Return the name of `Player("Ann")`, and the size of her hand, or None if it is no Hand."""
    player = cards.classes.example("Player")
    held = getattr(player.hand, "cards", None)
    return {"name": short_text(player.name), "cards": None if held is None else len(held)}
