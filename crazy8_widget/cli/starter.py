"""`crazy8 starter`: the file and the handout for the assignment."""

import argparse
from pathlib import Path

from ..language import current_language, use_language
from . import contest

HELP = "write the starter file and the handout for the assignment"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("folder", metavar="FOLDER", nargs="?", default=".", type=Path)
    add_assignment_options(parser)


def add_assignment_options(parser: argparse.ArgumentParser) -> None:
    """Declare the options by which a teacher varies the assignment: rules, points and language."""
    parser.add_argument("--rules", help="such as 'solitaire wild=7'")
    parser.add_argument(
        "--points",
        metavar="LINE=N",
        type=line_and_points,
        action="append",
        help="give a line of the rubric other points",
    )
    parser.add_argument(
        "--by-hand",
        metavar="LINE=N",
        type=line_and_points,
        action="append",
        help="add a line that you mark yourself, such as console=10",
    )
    parser.add_argument("--language", metavar="CODE", help="the language that students read")


def line_and_points(text: str) -> tuple[str, float]:
    """Return the name of a rubric's line and its points, from an option such as `comments=4`."""
    line, _, worth = text.partition("=")
    try:
        return line, float(worth)
    except ValueError:
        message = f"give a line and its points, such as comments=4, and not {text!r}"
        raise argparse.ArgumentTypeError(message) from None


def given_points(pairs: list[tuple[str, float]] | None) -> dict[str, float] | None:
    """Return an option's points by the name of the rubric's line, or None if it was not used."""
    return None if pairs is None else dict(pairs)


def run(arguments: argparse.Namespace) -> int:
    """Write the files and return the exit status."""
    from ..classroom.marking.programs.rubric import read_program_terms
    from ..classroom.marking.programs.starter import write_starter

    rules = contest.given_rules(arguments)
    rules_and_points = read_program_terms(
        rules, given_points(arguments.points), given_points(arguments.by_hand)
    )
    with use_language(arguments.language or current_language()):
        paths = write_starter(arguments.folder, rules_and_points)
    for path in paths:
        print(f"Wrote {path}.")
    return 0
