"""`crazy8 tournament`: the standings of a class's bots."""

import argparse

from . import contest

HELP = "play a class's bots against each other"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    contest.add_arguments(parser, games="games for each pair of bots")


def run(arguments: argparse.Namespace) -> int:
    """Hold the tournament, print it and return the exit status. Forfeits are no failure."""
    from ..classroom.arena.contests import tournament

    contest.hold(tournament, arguments)
    return 0
