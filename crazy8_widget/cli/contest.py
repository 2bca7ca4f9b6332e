"""What `crazy8 tournament` and `crazy8 grade` share."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..arena.results import Standings
    from ..marking.bots import Grades

_OPTIONS = ("games", "seed", "jobs", "move_seconds", "confine")


def add_arguments(parser: argparse.ArgumentParser, games: str) -> None:
    """Declare a contest's arguments. `games` is the help for --games."""
    parser.add_argument("handins", metavar="HANDINS", help="a folder, an archive or a file")
    parser.add_argument("--games", type=int, help=games)
    parser.add_argument("--seed", type=int, help="makes the results repeatable")
    parser.add_argument("--jobs", type=int, help="processes to use")
    parser.add_argument("--move-seconds", type=float, help="time limit for one move")
    parser.add_argument("--rules", help="as in a log, such as 'classic skip=Q'")
    parser.add_argument(
        "--no-confine", dest="confine", action="store_false", help="give hand-ins all your rights"
    )
    parser.add_argument("--csv", metavar="FILE", help="also write the rows here")


def hold(contest: Callable[..., Grades | Standings], arguments: argparse.Namespace) -> None:
    """Play a contest, print its results, and write any CSV."""
    from ..files.writing import read_output_path
    from ..logs.header import parse_rules

    options = {name: value for name in _OPTIONS if (value := getattr(arguments, name)) is not None}
    if arguments.rules is not None:
        options["rules"] = parse_rules(arguments.rules)
    if arguments.csv is not None:
        read_output_path(arguments.csv)  # A bad place is refused before the games, not after.
    result = contest(arguments.handins, **options)
    try:
        print(str(result))
    finally:  # A pipe that closes early must not cost the file.
        if arguments.csv is not None:
            result.to_csv(arguments.csv)
