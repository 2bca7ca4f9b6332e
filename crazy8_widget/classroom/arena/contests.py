"""Two bots against each other, or each against all."""

import os

from ...engine.game.players import Bot
from ...engine.rules.rules import CLASSIC, Rules
from ..sandbox.worker import refuse_in_hand_in
from .entrants import Field, open_entrants, own_entrants
from .league import play_league
from .results import Comparison, Standings
from .schedule import marking_seed, read_terms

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

    Every deal is played from every seat, with copies of `other` in the rest. A `seed` gives the
    same result with any number of `jobs`: processes, by default one for each core.
    """
    refuse_in_hand_in("c8.compare")
    terms = read_terms(rules, games, seed, move_seconds)
    return Comparison(play_league(own_entrants([bot, other]), terms, jobs))


def tournament(
    bots_or_folder: Field,
    *,
    games: int = GAMES_A_PAIR,
    seed: int | None = None,
    jobs: int | None = None,
    move_seconds: float = MOVE_SECONDS,
    rules: Rules = CLASSIC,
    confine: bool = True,
) -> Standings:
    """Play `games` games between each pair of bots, as `compare` does, and rank them.

    Give a dict of bots by name, a list of bots, or a folder or a zip of hand-ins that define `bot`.
    A bot that crashes, moves illegally or takes over `move_seconds` forfeits, and the rest go on.
    Hand-ins are confined, and have your private seed, as in `grade`.
    """
    refuse_in_hand_in("c8.tournament")
    is_class = isinstance(bots_or_folder, str | os.PathLike)
    terms = read_terms(rules, games, marking_seed(seed) if is_class else seed, move_seconds)
    if rules.players > 2:
        raise ValueError(
            f"In a tournament bots meet two at a time, not with players={rules.players}. "
            "Use two-player rules, such as CLASSIC, or compare or grade."
        )
    with open_entrants(bots_or_folder, confine) as (entrants, notes):
        if len(entrants) < 2:
            raise ValueError(
                f"A tournament needs two bots or more, not {len(entrants)}. Add another, "
                "or use grade to try one against 'medium'."
            )
        return Standings(play_league(entrants, terms, jobs), notes)
