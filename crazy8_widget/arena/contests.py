"""The three contests."""

import os

from ..engine.game.players import Bot
from ..engine.rules.rules import CLASSIC, Rules
from .entrants import Field, read_entrants, read_opponent
from .league import play_league
from .results import Comparison, Grades, Standings
from .schedule import read_terms

GAMES_A_PAIR = 200
MOVE_SECONDS = 2.0


def compare(
    bot: Bot | str,
    other: Bot | str = "medium",
    *,
    games: int = 2000,
    seed: int | None = None,
    jobs: int | None = None,
    move_seconds: float = MOVE_SECONDS,
    rules: Rules = CLASSIC,
) -> Comparison:
    """Find out whether one bot is better than another. Each is a function or a level's name.

    Every deal is played twice, with the seats swapped. A `seed` gives the same result with any
    number of `jobs`: processes, by default one for each core.
    """
    terms = read_terms(rules, games, seed, move_seconds)
    return Comparison(play_league(read_entrants([bot, other]), terms, jobs))


def tournament(
    bots_or_folder: Field,
    *,
    games: int = GAMES_A_PAIR,
    seed: int | None = None,
    jobs: int | None = None,
    move_seconds: float = MOVE_SECONDS,
    rules: Rules = CLASSIC,
) -> Standings:
    """Play `games` games between each pair of bots, as `compare` does, and rank them.

    Give a dict of bots by name, a list of bots, or a folder or a zip of hand-ins that define `bot`.
    A bot that crashes, moves illegally or takes over `move_seconds` forfeits, and the rest go on.
    Hand-ins run as ordinary code, with all your rights: this is not a sandbox.
    """
    terms = read_terms(rules, games, seed, move_seconds)
    entrants = read_entrants(bots_or_folder)
    if len(entrants) < 2:
        raise ValueError(
            f"A tournament needs two bots or more, not {len(entrants)}. Add another, "
            "or use grade to try one against 'medium'."
        )
    return Standings(play_league(entrants, terms, jobs))


def grade(
    handins: Field | Bot,
    against: Bot | str | os.PathLike[str] = "medium",
    *,
    games: int = 400,
    seed: int | None = None,
    jobs: int | None = None,
    move_seconds: float = MOVE_SECONDS,
    rules: Rules = CLASSIC,
) -> Grades:
    """Play each hand-in against one opponent on the same deals, or alone under solitaire rules.

    Give a folder, a zip or one file, or bots as for `tournament`. `against` is a level's name, a
    bot or a file. Hand-ins run as ordinary code, with all your rights: this is not a sandbox.
    """
    terms = read_terms(rules, games, seed, move_seconds, grading=True)
    students = read_entrants([handins] if callable(handins) else handins)
    if not students:
        raise ValueError("There is nothing to grade. Give the folder that holds the hand-ins.")
    opponents = [read_opponent(against, students)] if rules.players == 2 else []
    return Grades(play_league(students + opponents, terms, jobs))
