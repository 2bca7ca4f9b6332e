"""The two contests."""

from __future__ import annotations

from ..engine.players import Bot
from ..engine.rules import CLASSIC, Rules
from .conditions import refuse_nesting
from .entrants import Field, read_entrants
from .league import play_league
from .results import Comparison, Standings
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
    refuse_nesting()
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

    Give a dict of bots by name, a list of bots, or a folder of .py files that each define `bot`.
    A bot that crashes, moves illegally or takes over `move_seconds` forfeits, and the rest go on.
    Hand-ins run as ordinary code, with all your rights: this is not a sandbox.
    """
    refuse_nesting()
    terms = read_terms(rules, games, seed, move_seconds)
    return Standings(play_league(read_entrants(bots_or_folder), terms, jobs))
