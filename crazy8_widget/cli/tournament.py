"""`crazy8 tournament`: the standings of a class's bots."""

import argparse

from ..language import ENGLISH, use_language
from . import contest

HELP = "play a class's bots against each other"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    contest.add_arguments(parser, games_help="games for each pair of bots")


def run(arguments: argparse.Namespace) -> int:
    """Hold the tournament, print it and return the exit status. Forfeits are no failure."""
    from ..classroom.arena.contests import tournament
    from ..classroom.arena.reports.sheet import tournament_scheme

    with use_language(ENGLISH):
        contest.run_and_report(
            tournament, arguments, tournament_scheme(contest.given_rules(arguments))
        )
    return 0
