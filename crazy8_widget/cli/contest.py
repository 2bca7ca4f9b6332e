"""What the commands that run hand-ins share."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from typing import Any

_OPTIONS = ("games", "seed", "jobs", "move_seconds", "confine")


def add_arguments(parser: argparse.ArgumentParser, games: str) -> None:
    """Declare a contest's arguments. `games` is the help for --games."""
    add_hand_ins(parser)
    parser.add_argument("--games", type=int, help=games)
    parser.add_argument("--move-seconds", type=float, help="time limit for one move")
    parser.add_argument("--rules", help="as in a log, such as 'classic skip=Q'")


def add_hand_ins(parser: argparse.ArgumentParser) -> None:
    """Declare the hand-ins, and how they are run."""
    parser.add_argument("handins", metavar="HANDINS", help="a folder, an archive or a file")
    parser.add_argument("--seed", type=int, help="makes the results repeatable")
    parser.add_argument("--jobs", type=int, help="processes to use")
    parser.add_argument(
        "--no-confine", dest="confine", action="store_false", help="give hand-ins all your rights"
    )
    parser.add_argument("--csv", metavar="FILE", help="also write the rows here")


def hold(
    contest: Callable[..., Any],
    arguments: argparse.Namespace,
    keep: Callable[[Any], object] = lambda _: None,
) -> None:
    """Run the hand-ins, print the results, write any CSV, and let `keep` write more."""
    from ..files.writing import read_output_path
    from ..logs.header import parse_rules

    options = {k: v for k, v in vars(arguments).items() if k in _OPTIONS and v is not None}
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
        keep(result)
