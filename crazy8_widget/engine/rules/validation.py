"""Reading each field of the rules, and refusing rules that cannot be played."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from numbers import Integral
from typing import TYPE_CHECKING, get_args

from ..cards.card import Card, Rank, read_rank
from ..cards.sets import CardSet
from ..checks import ReadOnlyDict, quoted, whole_number

if TYPE_CHECKING:
    from .rules import Rules

MOVE_LIMIT = 1000
MAX_PLAYERS = 8
_ACTIONS = ("draw_two", "skip", "reverse")
_NOT_FOR_ONE_PLAYER = (
    *("draw_cards", "stacking", "same_rank", "draw_ends_turn", "last_card", "countdown"),
    *("blocked", "scoring", "draw_limit", *_ACTIONS),
)
# The fields that Countdown decides for itself, each with the reason that an error gives.
_SET_BY_COUNTDOWN = {
    "hand_size": "deals as many cards as the level",
    "after_wild": "has every wild card call a suit",
    "blocked": "gives a blocked game to the lowest level",
    "scoring": "is one long game, with no match to score",
}


class _Amounts(ReadOnlyDict[str, int]):
    advice = "Rules cannot be changed. Make others: rules.replace(draw_cards=...)."


def one_of(literal: object) -> Callable[[object, str], object]:
    """Return a function that checks that a field has one of a Literal type's values."""
    choices = get_args(literal)

    def read(value: object, name: str) -> object:
        """Return the value of the field called `name`, or raise ValueError if it is no choice."""
        # The type is checked too. Otherwise 1 would pass for the choice True, since 1 == True.
        if type(value) is not type(choices[0]) or value not in choices:
            raise ValueError(
                f"{name} must be {' or '.join(map(repr, choices))}, not {quoted(value)}."
            )
        return value

    return read


def number_field(value: object, name: str) -> int:
    """Return the size or limit in the field called `name`, or raise ValueError."""
    return whole_number(value, name, 1, MOVE_LIMIT)


def players_field(value: object, name: str) -> int:
    """Return a number of players, or raise ValueError. For too many, the error says why."""
    if isinstance(value, Integral) and int(value) > MAX_PLAYERS:
        raise ValueError(
            f"{name} must be a whole number from 1 to {MAX_PLAYERS}, not {quoted(value)}. "
            "The game is played with one deck of 52 cards, with no second deck or jokers, and "
            f"more than {MAX_PLAYERS} hands would leave too few to draw. Split into two tables."
        )
    return whole_number(value, name, 1, MAX_PLAYERS)


def rank_field(value: object, name: str) -> Rank:
    """Return the rank in the field called `name`, or raise ValueError."""
    try:
        return read_rank(value)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def debt_amounts(value: object, name: str) -> Mapping[str, int] | None:
    """Check the `draw_cards` field: how many cards each rank or card makes the next player take.

    Return the amounts as a read-only dict with text for keys, lowest card first. Return None if the
    field is empty.
    """
    if not isinstance(value, Mapping):
        raise ValueError(
            f"draw_cards must be a dict such as {{'2': 2, 'QS': 5}}, not {quoted(value)}."
        )
    amounts = {}
    named_so_far = CardSet()
    for key, amount in value.items():
        rank_or_card = str(_read_key(key))  # such as "2" or "QS"
        cards = CardSet.named(rank_or_card)
        if repeated := named_so_far & cards:
            raise ValueError(f"draw_cards names {min(repeated)} twice. Give each card one amount.")
        named_so_far |= cards
        amounts[rank_or_card] = number_field(amount, f"{name}[{rank_or_card!r}]")
    if not amounts:
        return None
    ordered = sorted(amounts, key=lambda key: min(CardSet.named(key)))
    return _Amounts({key: amounts[key] for key in ordered})


def _read_key(key: object) -> Rank | Card:
    """Return the rank or card that a key of `draw_cards` names, or raise ValueError."""
    with suppress(ValueError):
        return read_rank(key)
    if isinstance(key, Card | str):
        with suppress(ValueError):
            return Card(key)
    raise ValueError(
        f"draw_cards: {quoted(key)} is not a rank or a card. Give one as text, such as '2' or 'QS'."
    )


def check_rules(rules: Rules) -> None:
    """Raise ValueError, naming the fields, if they do not go together."""
    for name in _NOT_FOR_ONE_PLAYER:
        if rules.players == 1 and rules.is_changed(name):
            raise ValueError(f"{name} needs two or more players. Add players or leave it out.")
    if rules.draw_ends_turn and rules.draw_limit:
        raise ValueError(
            f"draw_ends_turn allows one draw, so it cannot go with draw_limit={rules.draw_limit}. "
            "Set draw_limit=None, or leave draw_ends_turn out."
        )
    if rules.countdown:
        _check_countdown(rules)
    _check_one_role_each(rules)
    _check_sizes(rules)


def _check_one_role_each(rules: Rules) -> None:
    """Raise ValueError if a card has two of these roles: wild, draw card, skip and reverse."""
    roles: dict[Rank, str] = {}  # for each rank, the name of the field that gives it a role
    for name in ("wild", *_ACTIONS):
        rank = getattr(rules, name)
        if rank in roles:
            raise ValueError(
                f"{roles[rank]} and {name} are both {str(rank)!r}, and a rank can have one job. "
                "Give one of them another rank."
            )
        if rank is not None:
            roles[rank] = name
    for key in rules.draw_cards or ():
        rank = min(CardSet.named(key)).rank  # A key names one card, or the four of a rank.
        if rank in roles:
            raise ValueError(
                f"draw_cards has {key!r} and {roles[rank]} is {str(rank)!r}, but a card can have "
                "one job. Change one of them."
            )


def _check_countdown(rules: Rules) -> None:
    """Raise ValueError if another field does not go with `countdown`."""
    if rules.empty_stock != "reshuffle":
        raise ValueError("countdown outlasts one stock. Set empty_stock='reshuffle'.")
    for name, why in _SET_BY_COUNTDOWN.items():
        if rules.is_changed(name):
            raise ValueError(f"countdown {why}, so it takes no {name}. Leave {name} out.")
    if rules.wild > Rank.TEN:
        raise ValueError(
            f"countdown starts at the level of the wild rank, so wild must be '2' to '10', "
            f"not {str(rules.wild)!r}."
        )
    largest_hand = _largest_hand(rules)
    if rules.cards_dealt > largest_hand:
        raise ValueError(
            f"countdown with wild={str(rules.wild)!r} and players={rules.players} deals too many "
            f"cards to leave a stock. Set wild to '{largest_hand}' or lower."
        )


def _largest_hand(rules: Rules) -> int:
    """Return the most cards that each player can be dealt, if a top card and a stock are left."""
    # Two cards are kept back: the top card and a stock of one. If a wild top card is buried, all
    # four wild cards may turn up before another does, so five are kept back.
    undealt_count = 5 if rules.starter_wild == "bury" else 2
    return (52 - undealt_count) // rules.players


def _check_sizes(rules: Rules) -> None:
    """Raise ValueError if the deal leaves no stock, or `hand_limit` does not suit it."""
    largest_hand = _largest_hand(rules)
    if rules.cards_dealt > largest_hand:
        raise ValueError(
            f"hand_size={rules.cards_dealt} with players={rules.players} leaves too few cards "
            f"for a stock. Deal at most {largest_hand}."
        )
    if rules.hand_limit is not None and rules.players > 1:
        raise ValueError("hand_limit is for one player. Leave it out, or set players to 1.")
    if rules.hand_limit is not None and rules.hand_limit < rules.cards_dealt:
        raise ValueError(
            f"hand_limit={rules.hand_limit} is below the {rules.cards_dealt} cards dealt. "
            "Raise it, or lower hand_size."
        )
