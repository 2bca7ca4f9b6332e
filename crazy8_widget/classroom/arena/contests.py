"""Two bots against each other, or each against all."""

import os

from ...engine.game.players import Bot
from ...engine.rules.rules import CLASSIC, Rules
from ...language import ENGLISH, use_language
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
    load_seconds: float | None = None,
    rules: Rules = CLASSIC,
) -> Comparison:
    """Find out whether one bot is better than another, and return a `Comparison`.

    Every deal is played from every seat, with copies of `other` in the remaining seats.

    Args:
        bot: A function from a View to a move, or a level's name, such as "easy".
        other: Its opponent, given in the same way.
        games: How many games to play.
        seed: Names the deals. One seed gives the same result with any number of jobs.
        jobs: How many games are played at once. The default is one for each core.
        move_seconds: The time limit for one move. A bot that takes longer forfeits.
        load_seconds: The time limit for copying a bot to its process. The default is 10.
        rules: The rules to play by, for two to eight players.

    >>> result = c8.compare("medium", "medium", games=20, seed=1)
    >>> result.win_rate
    0.5
    """
    refuse_in_hand_in("c8.compare")
    terms = read_terms(rules, games, seed, move_seconds, load_seconds)
    return Comparison(play_league(own_entrants([bot, other]), terms, jobs))


def tournament(
    bots_or_folder: Field,
    *,
    games: int = GAMES_A_PAIR,
    seed: int | None = None,
    jobs: int | None = None,
    move_seconds: float = MOVE_SECONDS,
    load_seconds: float | None = None,
    rules: Rules = CLASSIC,
    confine: bool = True,
) -> Standings:
    """Play games between each pair of bots, as `compare` does, and return their `Standings`.

    A bot that crashes, moves illegally or takes too long forfeits, and the rest go on.

    Args:
        bots_or_folder: A dict of bots by name, a list of bots, or a folder or a zip of hand-ins
            that each define `bot`.
        games: How many games each pair plays.
        seed: Names the deals. For hand-ins the default is your private seed, as in `grade`.
        jobs: How many games are played at once. The default is one for each core.
        move_seconds: The time limit for one move.
        load_seconds: The time limit for loading a script, or a notebook's cell. The default is 10.
        rules: The rules to play by, for two players.
        confine: Whether hand-ins are kept from your files and from the network.

    >>> standings = c8.tournament({"Ann": "medium", "Bob": "easy"}, games=200, seed=1)
    >>> [row.name for row in standings.rows]
    ['Ann', 'Bob']
    """
    refuse_in_hand_in("c8.tournament")
    is_path_of_hand_ins = isinstance(bots_or_folder, str | os.PathLike)
    if is_path_of_hand_ins:
        seed = marking_seed(seed)
    terms = read_terms(rules, games, seed, move_seconds, load_seconds)
    if rules.players > 2:
        raise ValueError(
            f"In a tournament bots meet two at a time, not with players={rules.players}. "
            "Use two-player rules, such as CLASSIC, or compare or grade."
        )
    # Reasons and notes may go into a sheet, which is always in English.
    with use_language(ENGLISH), open_entrants(bots_or_folder, confine) as (entrants, notes):
        if len(entrants) < 2:
            raise ValueError(
                f"A tournament needs two bots or more, not {len(entrants)}. Add another, "
                "or use grade to try one against 'medium'."
            )
        return Standings(play_league(entrants, terms, jobs), notes)
