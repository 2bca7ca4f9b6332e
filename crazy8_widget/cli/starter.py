"""`crazy8 starter`: the file and the handout for the assignment."""

import argparse
from pathlib import Path

HELP = "write the starter file and the handout for the assignment"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("folder", metavar="FOLDER", nargs="?", default=".", type=Path)
    add_terms(parser)


def add_terms(parser: argparse.ArgumentParser) -> None:
    """Declare what a teacher may vary, which the marker must be told too."""
    parser.add_argument("--rules", default="classic", help="such as 'solitaire wild=7'")
    parser.add_argument(
        "--points",
        metavar="LINE=N",
        type=points,
        action="append",
        default=[],
        help="reweigh a line",
    )


def points(text: str) -> tuple[str, float]:
    """Read `comments=4`."""
    line, _, worth = text.partition("=")
    return line, float(worth)


def run(arguments: argparse.Namespace) -> int:
    """Write the files and return the exit status."""
    from ..classroom.marking.programs.starter import write_starter
    from ..logs.header import parse_rules

    rules = parse_rules(arguments.rules)
    for path in write_starter(arguments.folder, rules, dict(arguments.points)):
        print(f"Wrote {path}.")
    return 0
