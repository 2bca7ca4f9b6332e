"""The rules as one immutable value, and the presets."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import Any, Never

from ...english import rulebook
from ..cards.card import Card, Rank
from ..checks import quoted
from .fields import FIELDS, AfterWild, Blocked, EmptyStock, RuleFields, Scoring, StarterWild
from .move_cache import MoveCache, Sequel, move_cache, sequels
from .validation import check_rules, read_field


class Rules(RuleFields):
    """The rules of a game. `Rules()` is classic; name any field to change it.

    A rank may be given as text. Rules that cannot be played raise ValueError.

    >>> Rules(skip="queen").replace(players=4)
    Rules(players=4, skip='Q')
    """

    def __init__(
        self,
        /,
        *,
        players: int = 2,
        hand_size: int | None = None,
        wild: Rank | str = Rank.EIGHT,
        after_wild: AfterWild = "call",
        wild_must_match: bool = False,
        starter_wild: StarterWild = "suit",
        draw_limit: int | None = None,
        free_draw: bool = False,
        hand_limit: int | None = None,
        empty_stock: EmptyStock = "pass",
        draw_two: Rank | str | None = None,
        skip: Rank | str | None = None,
        reverse: Rank | str | None = None,
        draw_cards: Mapping[str, int] | Mapping[Rank | Card | str, int] | None = None,
        stacking: bool = True,
        same_rank: bool = False,
        draw_ends_turn: bool = False,
        last_card: int | None = None,
        countdown: bool = False,
        blocked: Blocked = "cards",
        scoring: Scoring = "winner",
        **unknown: Never,
    ) -> None:
        given = locals()
        for name in unknown:
            raise ValueError(f"{quoted(name)} is not a rule. Choose from: {', '.join(FIELDS)}.")
        super().__init__(**{name: read_field(name, given[name]) for name in FIELDS})
        check_rules(self)

    def replace(self, /, **changes: Any) -> Rules:
        """These rules with some fields changed."""
        return Rules(**{name: getattr(self, name) for name in FIELDS} | changes)

    def describe(self) -> str:
        """The rules in plain words, one to a line."""
        return rulebook.describe(self)

    @cached_property
    def lookups(self) -> tuple[MoveCache, dict[int, Sequel]]:
        """The tables in which `State` finds the legal moves, and what follows each play."""
        return move_cache(self.calling_cards), sequels(self)

    def __reduce__(self) -> tuple[Callable[[], Rules], tuple[()]]:
        return partial(Rules, **changes_from(CLASSIC, self)), ()

    def __repr__(self) -> str:
        preset, changes = nearest_preset(self)
        if preset == "classic":
            return f"Rules({write_arguments(changes)})"
        name = preset.upper()
        return f"{name}.replace({write_arguments(changes)})" if changes else name


CLASSIC = Rules()
SOLITAIRE = Rules(
    players=1, hand_size=6, after_wild="any", starter_wild="any", free_draw=True, hand_limit=12
)
FAMILY = Rules(
    draw_two="2",
    skip="Q",
    reverse="A",
    same_rank=True,
    last_card=2,
    draw_limit=3,
    empty_stock="reshuffle",
)
COUNTDOWN = Rules(
    countdown=True,
    draw_cards={"2": 2, "QS": 5},
    skip="J",
    same_rank=True,
    draw_limit=1,
    empty_stock="reshuffle",
)
PRESETS = {"classic": CLASSIC, "solitaire": SOLITAIRE, "family": FAMILY, "countdown": COUNTDOWN}


def read_rules(rules: object) -> Rules:
    """Check that an argument is a Rules value."""
    if not isinstance(rules, Rules):
        raise ValueError(
            f"rules must be CLASSIC, FAMILY, COUNTDOWN, SOLITAIRE or a value such as "
            f"Rules(skip='Q'), not {quoted(rules)}."
        )
    return rules


def changes_from(preset: Rules, rules: Rules) -> dict[str, Any]:
    """The fields in which rules differ from a preset, as values that JSON and `Rules` take."""
    values = {name: getattr(rules, name) for name in FIELDS}
    return {name: _plain(value) for name, value in values.items() if value != getattr(preset, name)}


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    return str(value) if isinstance(value, Rank) else value


def nearest_preset(rules: Rules) -> tuple[str, dict[str, object]]:
    """The name of the preset that tells these rules most simply, and the changes that it needs."""

    def length(preset: str) -> float:
        # To take one of a preset's rules away is harder to follow than to add one.
        changed = changes_from(PRESETS[preset], rules)
        return sum(1 if rules.is_changed(name) else 1.5 for name in changed)

    preset = min(
        (name for name in PRESETS if name != "solitaire" or rules.players == 1), key=length
    )
    return preset, changes_from(PRESETS[preset], rules)


def write_arguments(arguments: dict[str, object]) -> str:
    """Write keyword arguments as Python."""
    return ", ".join(f"{name}={value!r}" for name, value in arguments.items())
