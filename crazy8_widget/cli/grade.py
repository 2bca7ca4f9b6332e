"""`crazy8 grade`: each student's bot against one opponent."""

import argparse
from functools import partial

from ..language import ENGLISH, use_language
from . import contest

HELP = "mark a class's bots, or check your own, against one opponent"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "--against",
        metavar="BOT",
        action="append",  # So that a second one can be refused.
        help="easy, medium (the default), hard or a .py file",
    )
    contest.add_arguments(parser, games_help="games for each student")


def run(arguments: argparse.Namespace) -> int:
    """Print the grades and return the exit status. Forfeits are no failure."""
    from ..classroom.marking.bots import bots_scheme, grade

    opponent, *extra_opponents = arguments.against or ["medium"]
    if extra_opponents:
        raise ValueError(
            f"--against takes one opponent, not {' and '.join(arguments.against)}. "
            "Run the command once for each, with a sheet for each."
        )
    with use_language(ENGLISH):
        scheme = bots_scheme(opponent, contest.given_rules(arguments))
        contest.run_and_report(partial(grade, against=opponent), arguments, scheme)
    return 0
