"""`crazy8 grade`: each student's bot against one opponent."""

import argparse
from functools import partial

from . import contest

HELP = "mark a class's bots, or check your own, against one opponent"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "--against", metavar="BOT", default="medium", help="easy, medium, hard or a .py file"
    )
    contest.add_arguments(parser, games="games for each student")


def run(arguments: argparse.Namespace) -> int:
    """Print the grades and return the exit status. Forfeits are no failure."""
    from ..classroom.marking.bots import grade

    contest.hold(partial(grade, against=arguments.against), arguments)
    return 0
