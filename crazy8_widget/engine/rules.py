"""The rules as one immutable value, and the two presets."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import partial
from typing import Any, Literal

from .cards import ALL_BITS, RANK_BITS, SUIT_BITS, Card, CardLike, Rank, Suit, quoted, read_rank
from .chance import whole_number
from .menus import Menu, menu
from .rulebook import describe

ACTIONS = ("draw_two", "skip", "reverse")
MOVE_LIMIT = 1000
_CHOICES: dict[str, tuple[object, ...]] = {
    "after_wild": ("call", "any", "suit"),
    "starter_wild": ("suit", "any", "bury"),
    "empty_stock": ("pass", "reshuffle", "end"),
    "wild_must_match": (False, True),
    "free_draw": (False, True),
}


class _Derived:
    """What the engine asks of the rules at every move, worked out once."""

    __slots__ = (
        "_always_fits",
        "_dealt",
        "_menu",
        "_most_drawn",
        "_most_held",
        "_special",
        "_wild_bits",
    )
    _dealt: int
    _wild_bits: int
    _always_fits: int
    _most_drawn: int
    _most_held: int
    _special: int  # the cards that do more than set the suit
    _menu: Menu


@dataclass(frozen=True, init=False, repr=False)
class Rules(_Derived):
    """The rules of a game. `Rules()` is classic; name any field to change it.

    A rank may be given as text. Rules that cannot be played raise ValueError.
    """

    players: int = 2
    hand_size: int | None = None
    wild: Rank = Rank.EIGHT
    after_wild: Literal["call", "any", "suit"] = "call"
    wild_must_match: bool = False
    starter_wild: Literal["suit", "any", "bury"] = "suit"
    draw_limit: int | None = None
    free_draw: bool = False
    hand_limit: int | None = None
    empty_stock: Literal["pass", "reshuffle", "end"] = "pass"
    draw_two: Rank | None = None
    skip: Rank | None = None
    reverse: Rank | None = None

    def __init__(self, /, **changes: Any) -> None:
        for name in changes:
            if name not in FIELDS:
                raise ValueError(f"{quoted(name)} is not a rule. Choose from: {', '.join(FIELDS)}.")
        for name in FIELDS:
            value = _read_field(name, changes[name]) if name in changes else getattr(Rules, name)
            object.__setattr__(self, name, value)
        self._derive()
        _check_jobs(self)
        _check_sizes(self)

    def replace(self, /, **changes: Any) -> Rules:
        """These rules with some fields changed."""
        return Rules(**{name: getattr(self, name) for name in FIELDS} | changes)

    def is_wild(self, card: CardLike | None) -> bool:
        """Whether a card has the wild rank. None, the card of a draw or a pass, does not."""
        return card is not None and Card(card).rank is self.wild

    def describe(self) -> str:
        """The rules in plain words, one to a line."""
        return describe(self, self._dealt, MOVE_LIMIT)

    def _derive(self) -> None:
        jobs = (self.draw_two, self.skip, self.reverse, self.after_wild == "any" and self.wild)
        wild = RANK_BITS[self.wild.value]
        derived = {
            "_dealt": self.hand_size or (7 if self.players == 2 else 5),
            "_wild_bits": wild,
            "_most_drawn": self.draw_limit or 52,
            "_most_held": self.hand_limit or 52,
            "_always_fits": 0 if self.wild_must_match else wild,
            "_menu": menu(wild if self.after_wild == "call" else 0),
            "_special": sum(RANK_BITS[rank.value] for rank in jobs if rank),
        }
        for name, value in derived.items():
            object.__setattr__(self, name, value)

    def __reduce__(self) -> tuple[Callable[[], Rules], tuple[()]]:
        return partial(Rules, **changes_from(CLASSIC, self)), ()

    def _fits(self, top: Card, suit: Suit | None, owed: int = 0) -> int:
        """The set of cards that go on `top` when `suit` is in force."""
        if owed:
            return top._rank_bits
        if suit is None:
            return ALL_BITS
        return SUIT_BITS[suit._value_] | top._rank_bits | self._always_fits

    def __repr__(self) -> str:
        preset, changes = nearest_preset(self)
        if preset == "classic":
            return f"Rules({write_arguments(changes)})"
        return f"SOLITAIRE.replace({write_arguments(changes)})" if changes else "SOLITAIRE"


FIELDS = tuple(field.name for field in fields(Rules))


def _read_field(name: str, value: object) -> object:
    if name in _CHOICES:
        choices = _CHOICES[name]
        if type(value) is not type(choices[0]) or value not in choices:
            listed = " or ".join(map(repr, choices))
            raise ValueError(f"{name} must be {listed}, not {quoted(value)}.")
        return value
    if value is None and getattr(Rules, name) is None:
        return None
    if name == "wild" or name in ACTIONS:
        try:
            return read_rank(value)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
    return whole_number(value, name, 1, 5 if name == "players" else MOVE_LIMIT)


def _check_jobs(rules: Rules) -> None:
    jobs: dict[Rank, str] = {}
    for name in ("wild", *ACTIONS):
        rank = getattr(rules, name)
        if rank is not None and jobs.setdefault(rank, name) != name:
            raise ValueError(
                f"{jobs[rank]} and {name} are both {str(rank)!r}, and a rank can have one job. "
                "Give one of them another rank."
            )
    for name in ("draw_limit", *ACTIONS):
        if rules.players == 1 and getattr(rules, name) is not None:
            raise ValueError(f"{name} needs two or more players. Add players or leave it out.")


def _check_sizes(rules: Rules) -> None:
    if rules.players * rules._dealt > 47:
        raise ValueError(
            f"hand_size={rules._dealt} with players={rules.players} leaves fewer than 5 cards. "
            f"Deal at most {47 // rules.players}."
        )
    if rules.hand_limit is not None and rules.players > 1:
        raise ValueError("hand_limit is for one player. Leave it out, or set players to 1.")
    if rules.hand_limit is not None and rules.hand_limit < rules._dealt:
        raise ValueError(
            f"hand_limit={rules.hand_limit} is below the {rules._dealt} cards dealt. "
            "Raise it, or lower hand_size."
        )


CLASSIC = Rules()
SOLITAIRE = Rules(
    players=1, hand_size=6, after_wild="any", starter_wild="any", free_draw=True, hand_limit=12
)
PRESETS = {"classic": CLASSIC, "solitaire": SOLITAIRE}


def read_rules(rules: object) -> Rules:
    """Check that an argument is a Rules value."""
    if not isinstance(rules, Rules):
        raise ValueError(
            f"rules must be CLASSIC, SOLITAIRE or a value such as Rules(skip='Q'), "
            f"not {quoted(rules)}."
        )
    return rules


def changes_from(preset: Rules, rules: Rules) -> dict[str, object]:
    """The fields in which rules differ from a preset, with ranks as text."""
    values = {name: getattr(rules, name) for name in FIELDS}
    return {
        name: str(value) if isinstance(value, Rank) else value
        for name, value in values.items()
        if value != getattr(preset, name)
    }


def nearest_preset(rules: Rules) -> tuple[str, dict[str, object]]:
    """The name of the preset that needs the fewest changes to give these rules, and the changes."""
    names = PRESETS if rules.players == 1 else ["classic"]
    options = [(name, changes_from(PRESETS[name], rules)) for name in names]
    return min(options, key=lambda option: len(option[1]))


def write_arguments(arguments: dict[str, object]) -> str:
    """Write keyword arguments as Python."""
    return ", ".join(f"{name}={value!r}" for name, value in arguments.items())
