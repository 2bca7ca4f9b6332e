"""Reading each field of the rules, and refusing rules that cannot be played."""

from typing import Any, get_args

from ..cards.card import Rank, read_rank
from ..checks import quoted, whole_number
from .draw_cards import cards_named, read_draw_cards
from .fields import (
    ACTIONS,
    FIELDS,
    MOVE_LIMIT,
    AfterWild,
    Blocked,
    EmptyStock,
    RuleFields,
    Scoring,
    StarterWild,
)

_SWITCHES = ("wild_must_match", "free_draw", "stacking", "same_rank", "draw_ends_turn", "countdown")
_CHOICES: dict[str, tuple[object, ...]] = {
    "after_wild": get_args(AfterWild),
    "starter_wild": get_args(StarterWild),
    "empty_stock": get_args(EmptyStock),
    "blocked": get_args(Blocked),
    "scoring": get_args(Scoring),
    **dict.fromkeys(_SWITCHES, (False, True)),
}
_MOST_DEALT = 47
_SET_BY_COUNTDOWN = {
    "hand_size": "deals as many cards as the level",
    "after_wild": "has every wild card call a suit",
    "blocked": "gives a blocked game to the lowest level",
    "scoring": "is one long game, with no match to score",
}


def read_field(name: str, value: object) -> Any:
    """Check one field's value, and give it in the form that is kept."""
    if name in _CHOICES:
        choices = _CHOICES[name]
        if type(value) is not type(choices[0]) or value not in choices:
            listed = " or ".join(map(repr, choices))
            raise ValueError(f"{name} must be {listed}, not {quoted(value)}.")
        return value
    if value is None and getattr(RuleFields, name) is None:
        return None
    if name == "draw_cards":
        return read_draw_cards(value, MOVE_LIMIT)
    if name == "wild" or name in ACTIONS:
        try:
            return read_rank(value)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
    return whole_number(value, name, 1, 5 if name == "players" else MOVE_LIMIT)


def check_rules(rules: RuleFields) -> None:
    """Raise ValueError, naming the fields, if they do not go together."""
    for name in ("draw_limit", *FIELDS[FIELDS.index("draw_two") :]):
        if rules.players == 1 and rules.is_changed(name):
            raise ValueError(f"{name} needs two or more players. Add players or leave it out.")
    if rules.draw_ends_turn and rules.draw_limit:
        raise ValueError(
            f"draw_ends_turn allows one draw, so it cannot go with draw_limit={rules.draw_limit}. "
            "Set draw_limit=None, or leave draw_ends_turn out."
        )
    if rules.countdown:
        _check_countdown(rules)
    _check_jobs(rules)
    _check_sizes(rules)


def _check_jobs(rules: RuleFields) -> None:
    jobs: dict[Rank, str] = {}
    for name in ("wild", *ACTIONS):
        rank = getattr(rules, name)
        if rank is not None and jobs.setdefault(rank, name) != name:
            raise ValueError(
                f"{jobs[rank]} and {name} are both {str(rank)!r}, and a rank can have one job. "
                "Give one of them another rank."
            )
    for key in rules.draw_cards or ():
        if (rank := min(cards_named(key)).rank) in jobs:
            raise ValueError(
                f"draw_cards has {key!r} and {jobs[rank]} is {str(rank)!r}, but a card can have "
                "one job. Change one of them."
            )


def _check_countdown(rules: RuleFields) -> None:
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
    if rules.players * rules.cards_dealt > _MOST_DEALT:
        raise ValueError(
            f"countdown with wild={str(rules.wild)!r} and players={rules.players} deals more than "
            f"{_MOST_DEALT} cards. Set wild to '{_MOST_DEALT // rules.players}' or lower."
        )


def _check_sizes(rules: RuleFields) -> None:
    if rules.players * rules.cards_dealt > _MOST_DEALT:
        raise ValueError(
            f"hand_size={rules.cards_dealt} with players={rules.players} leaves fewer than "
            f"5 cards. Deal at most {_MOST_DEALT // rules.players}."
        )
    if rules.hand_limit is not None and rules.players > 1:
        raise ValueError("hand_limit is for one player. Leave it out, or set players to 1.")
    if rules.hand_limit is not None and rules.hand_limit < rules.cards_dealt:
        raise ValueError(
            f"hand_limit={rules.hand_limit} is below the {rules.cards_dealt} cards dealt. "
            "Raise it, or lower hand_size."
        )
