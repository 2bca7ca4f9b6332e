"""Reading where the cards lie in a student's game, and putting them where a check wants them."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from .cards import CardCatalogue, card_key, short_text
from .classes import StudentClasses

_DOCUMENTED_MEMBERS = {"deck", "players", "hand", "pile", "suit", "turn"}
_MOST_PLAYERS = 8


def hands_of(game: Any, is_solitaire: bool) -> list[Any]:
    """Return a game's `Hand` objects in seat order."""
    if is_solitaire:
        return [game.hand]
    return [player.hand for player in list(game.players)[:_MOST_PLAYERS]]


def read_game(game: Any, catalogue: CardCatalogue, is_solitaire: bool) -> dict[str, Any]:
    """Return the stock, pile, hands, suit and turn of a student's game as plain data.

    Cards are given as their numbers in `catalogue`. A part that cannot be read is left out.
    """
    readers: dict[str, Callable[[], object]] = {
        "stock": lambda: catalogue.numbers(game.deck.cards),
        "pile": lambda: catalogue.numbers(game.pile),
        "hands": lambda: [catalogue.numbers(hand.cards) for hand in hands_of(game, is_solitaire)],
    }
    if not is_solitaire:
        readers["suit"] = lambda: catalogue.suit_number(game.suit)
        readers["turn"] = lambda: _seat_number(game.turn)
    members = {}
    for name, read in readers.items():
        with suppress(AttributeError, TypeError, LookupError):
            members[name] = read()
    return members


def _seat_number(turn: object) -> int | str:
    """Return a game's `turn` as 0 or 1 or, if it is anything else, as text."""
    return int(turn) if isinstance(turn, int) and turn in (0, 1) else short_text(turn)


def has_other_members(game: object) -> bool:
    """Return whether a game keeps more than the members that the assignment names."""
    return bool(getattr(game, "__dict__", {}).keys() - _DOCUMENTED_MEMBERS)


def add_missing_members(game: Any, classes: StudentClasses, is_solitaire: bool) -> None:
    """Give a half-made game the deck, hands and pile that it lacks, so that cards can go in.

    Solitaire has a `hand` of its own. The classic game gets two `players`, who hold the hands.
    """
    if not hasattr(game, "deck"):
        game.deck = classes.example("Deck")
    if not hasattr(game, "pile"):
        game.pile = []
    if is_solitaire and not hasattr(game, "hand"):
        game.hand = classes.example("Hand")
    if not is_solitaire and not hasattr(game, "players"):
        game.players = [classes.example("Player"), classes.example("Player")]


def set_game(
    game: Any, members: dict[str, Any], catalogue: CardCatalogue, is_solitaire: bool
) -> None:
    """Put a position into a student's game, as far as the game allows.

    `members` has the stock, pile and hands as cards' numbers, and the suit and the turn. Nothing is
    raised for a part that cannot be set, so the caller reads the game back to see.
    """
    new_cards = catalogue.new_cards()
    card_lists = [(game.deck, "cards", members["stock"]), (game, "pile", members["pile"])]
    for hand, numbers in zip(hands_of(game, is_solitaire), members["hands"], strict=False):
        card_lists.append((hand, "cards", numbers))
    # Three ways are tried in turn, each on the lists that are still wrong. Filling in place comes
    # first, since the game may know a list by a second name.
    for fill in (_fill_in_place, setattr, _fill_card_by_card):
        for holder, name, numbers in card_lists:
            wanted = [new_cards[number] for number in numbers]
            with suppress(AttributeError, TypeError):
                if not _holds(holder, name, wanted):
                    fill(holder, name, wanted)
    if not is_solitaire:
        with suppress(AttributeError):
            game.suit = catalogue.suit_value(members["suit"])
        with suppress(AttributeError):
            game.turn = members["turn"]


def _holds(holder: object, name: str, cards: list[Any]) -> bool:
    """Return whether the list `holder.<name>` has these cards, in this order unless in a hand."""
    held = getattr(holder, name, None)
    if held is None or len(held) != len(cards):
        return False
    is_hand = hasattr(holder, "add")
    if is_hand:  # A hand may sort its cards.
        return set(map(card_key, held)) == set(map(card_key, cards))
    return list(map(card_key, held)) == list(map(card_key, cards))


def _fill_in_place(holder: object, name: str, cards: list[Any]) -> None:
    """Make an object's named list hold these cards, without replacing the list itself."""
    getattr(holder, name).clear()
    getattr(holder, name).extend(cards)


def _fill_card_by_card(hand: Any, _name: str, cards: list[Any]) -> None:
    """Make a hand hold these cards, through its own `remove` and `add`.

    `_name` is there only so that this can be called like `setattr`.
    """
    for card in list(hand.cards):
        hand.remove(card)
    for card in cards:
        hand.add(card)


def shared_member(first: object, second: object, paths: list[str]) -> str | None:
    """Return the first of `paths` that leads to the very same object in `first` and `second`.

    A path is such as "deck.cards". Values that cannot change are harmless to share, and do not
    count. Return None if no path leads to a shared object.
    """
    for path in paths:
        with suppress(AttributeError, TypeError, LookupError):
            member = _follow(first, path)
            can_change = not isinstance(member, tuple | str | int | None)
            if can_change and member is _follow(second, path):
                return path
    return None


def _follow(start: Any, path: str) -> object:
    """Return the member that a path such as "players[0].hand" leads to."""
    member = start
    for step in path.split("."):
        member = getattr(member, step.removesuffix("[0]"))
        if step.endswith("[0]"):
            member = member[0]
    return member
