"""Reads the arguments that say how many games a contest has, on which deals, in what time."""

import os
import secrets
from numbers import Real
from pathlib import Path

from ...engine.cards.seeds import read_seed
from ...engine.checks import quoted, whole_number
from ...engine.rules.rules import Rules, read_rules
from ...files.reading import data_folder
from .terms import Terms

GAMES_LIMIT = 1_000_000
LOAD_SECONDS = 10.0
_PRIVATE_SEED_BITS = 62
_ONLY_OWNER_MAY_READ = 0o600


def read_terms(
    rules: Rules,
    games: int,
    seed: int | None,
    move_seconds: float,
    load_seconds: float | None = None,
    *,
    grading: bool = False,
) -> Terms:
    """Check a contest's arguments, and return them as Terms. Raises ValueError for a bad one.

    The arguments are those of `compare`. In `grading`, each entrant meets one common opponent, or
    plays solitaire. If `load_seconds` is None, a bot may take the usual time to load, or
    `move_seconds` if that is longer.
    """
    seats = read_rules(rules).players
    if seats == 1 and not grading:
        raise ValueError(
            "Bots cannot meet under rules with players=1. "
            "Use two-player rules, such as CLASSIC. For solitaire, use grade."
        )
    games = _read_games(games, seats)
    move_seconds = _read_seconds(move_seconds, "move_seconds", example=0.5)
    if load_seconds is None:
        load_seconds = max(move_seconds, LOAD_SECONDS)
    load_seconds = _read_seconds(load_seconds, "load_seconds", example=60)
    return Terms(rules, games, read_seed(seed), move_seconds, load_seconds, grading)


def _read_games(games: int, seats: int) -> int:
    """Check a number of games, and return it as a multiple of `seats`.

    Each deal is played once from every seat. With two seats an odd number raises ValueError, and
    with more seats the number is rounded up.
    """
    games = whole_number(games, "games", seats, GAMES_LIMIT)
    left_over = games % seats
    if left_over == 0:
        return games
    if seats == 2:
        raise ValueError(
            f"games must be even, because each deal is played from both seats. Try {games + 1}."
        )
    return games + seats - left_over


def _read_seconds(seconds: object, name: str, example: float) -> float:
    """Check the time limit that was given as the argument `name`, and return it as a float."""
    if isinstance(seconds, Real) and not isinstance(seconds, bool) and float(seconds) > 0:
        return float(seconds)
    raise ValueError(f"{name} must be a number above 0, such as {example}, not {quoted(seconds)}.")


def _private_seed_file() -> Path:
    return data_folder() / "marking-seed.txt"


def is_private_seed(seed: int) -> bool:
    """Return whether a seed is this user's private one, which students must not see."""
    try:
        return int(_private_seed_file().read_text()) == seed
    except (OSError, ValueError):
        return False


def marking_seed(seed: int | None) -> int:
    """Return the seed that was given, or else this user's private one, so that marks repeat.

    The private seed is made at random on first use, and kept in a file. A seed in the environment
    variable CRAZY8_SEED counts as given.
    """
    if seed is not None or os.environ.get("CRAZY8_SEED"):
        return read_seed(seed)
    file = _private_seed_file()
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        if not file.exists():
            file.touch(_ONLY_OWNER_MAY_READ)
            file.write_text(f"{secrets.randbits(_PRIVATE_SEED_BITS)}\n")
        return read_seed(int(file.read_text()))
    except (OSError, ValueError) as error:
        raise ValueError(
            f"{file} cannot keep your seed ({error}). Delete it, or give a seed."
        ) from None
