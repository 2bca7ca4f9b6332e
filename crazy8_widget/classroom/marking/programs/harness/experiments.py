"""Small experiments on a student's classes. Each returns what it saw, and judges nothing."""

from typing import Any

from .cards import CardCatalogue, card_key, card_text, numbered_cards, short_text
from .classes import is_unwritten
from .games import shared_member

_GAME_LISTS = ["players", "deck", "deck.cards", "pile", "hand", "hand.cards"]
_GAME_LISTS += ["players[0]", "players[0].hand", "players[0].hand.cards"]
_LISTS = {"Deck": ["cards"], "Hand": ["cards"], "Player": ["hand"], "Game": _GAME_LISTS}
_CARDS_DEALT = 5


def unwritten_methods(catalogue: CardCatalogue, name: str, methods: list[str]) -> list[str] | None:
    """Return those of `methods` that are missing or empty in the student's class `name`.

    Return None if the student has no such class.
    """
    if name not in catalogue.classes:
        return None
    owner = catalogue.classes[name]
    return [method for method in methods if is_unwritten(getattr(owner, method, None))]


def missing_members(catalogue: CardCatalogue, name: str, members: list[str]) -> list[str]:
    """Return those of some members that a new object of the named class lacks."""
    example = catalogue.classes.example(name)
    return [member for member in members if not hasattr(example, member)]


def shared_list(catalogue: CardCatalogue, name: str) -> str | None:
    """Return the name of a list or deck that two new objects of the class `name` share, or None."""
    first = catalogue.classes.example(name)
    second = catalogue.classes.example(name)
    return shared_member(first, second, _LISTS[name])


def card_labels(catalogue: CardCatalogue) -> list[list[str]]:
    """Return two texts for each of the 52 cards: its `str()`, and its rank and suit values.

    The list is empty if the program cannot make 52 different cards.
    """
    if not catalogue.is_complete:
        return []
    return [[card_text(card), " ".join(map(str, card_key(card)))] for card in catalogue.new_cards()]


def count_different_cards(catalogue: CardCatalogue) -> int:
    """Return how many different cards the program makes from its 13 ranks and 4 suits."""
    return len({card_key(card) for card in catalogue.new_cards()})


def card_names(catalogue: CardCatalogue) -> list[str]:
    """Return the name of each card. An error in `__str__` is let through."""
    made = catalogue.new_cards()
    for card in made:
        str(card)  # `card_text` would hide an error.
    return [card_text(card) for card in made]


def new_deck(catalogue: CardCatalogue) -> list[int | str]:
    """Return the number of each card in a new `Deck`, or text for anything that is no card."""
    return catalogue.numbers(catalogue.classes.example("Deck").cards)


def inspect_deck_values(catalogue: CardCatalogue) -> dict[str, Any]:
    """Look in a new deck for a card made from words, as by `Card("K", "Hearts")`, not from ints.

    The result has the deck's "size". Under "odd_card" it has the first such card's rank and suit,
    as two texts, or None if there is no such card.
    """
    in_deck = list(catalogue.classes.example("Deck").cards)
    if not in_deck:
        return {"size": 0, "odd_card": None}
    made_from_ints = numbered_cards(catalogue.classes)
    keys = {card_key(card) for card in made_from_ints}
    names = {card_text(card) for card in made_from_ints} - {""}  # A failing `__str__` gives "".
    for card in in_deck:
        is_made_from_ints = card_key(card) in keys or card_text(card) in names
        if not is_made_from_ints:
            values = [short_text(getattr(card, member, None)) for member in ("rank", "suit")]
            return {"size": len(in_deck), "odd_card": values}
    return {"size": len(in_deck), "odd_card": None}


def shuffle_deck(catalogue: CardCatalogue) -> dict[str, Any]:
    """Return a new deck's cards before and after `shuffle`."""
    deck = catalogue.classes.example("Deck")
    before = catalogue.numbers(deck.cards)
    deck.shuffle()
    return {"before": before, "after": catalogue.numbers(deck.cards or [])}


def deal_from_deck(catalogue: CardCatalogue) -> dict[str, Any]:
    """Return a new deck's cards, the first few that `deal` returns, and the cards that are left."""
    deck = catalogue.classes.example("Deck")
    before = catalogue.numbers(deck.cards)
    dealt = [catalogue.number(deck.deal()) for _ in range(_CARDS_DEALT)]
    return {"before": before, "dealt": dealt, "after": catalogue.numbers(deck.cards)}


def new_hand(catalogue: CardCatalogue) -> int:
    """Return the number of cards in a new hand."""
    return len(catalogue.classes.example("Hand").cards)


def add_to_hand(catalogue: CardCatalogue) -> list[int | str]:
    """Return what a new hand holds once cards 0 and 5 have been added to it."""
    hand, _ = _hand_of_two(catalogue)
    return catalogue.numbers(hand.cards)


def remove_from_hand(catalogue: CardCatalogue) -> list[int | str]:
    """Return what a new hand holds once cards 0 and 5 have been added, and card 0 removed."""
    hand, first_card = _hand_of_two(catalogue)
    hand.remove(first_card)
    return catalogue.numbers(hand.cards)


def _hand_of_two(catalogue: CardCatalogue) -> tuple[Any, Any]:
    """Return a new hand to which cards 0 and 5 have been added, and card 0 itself."""
    hand = catalogue.classes.example("Hand")
    made = catalogue.new_cards()
    hand.add(made[0])
    hand.add(made[5])
    return hand, made[0]


def new_player(catalogue: CardCatalogue) -> dict[str, Any]:
    """Make `Player("Ann")`, and return her "name" and the number of "cards" in her hand.

    The number is None if her hand has no `cards` attribute.
    """
    player = catalogue.classes.example("Player")
    held = getattr(player.hand, "cards", None)
    return {"name": short_text(player.name), "cards": None if held is None else len(held)}
