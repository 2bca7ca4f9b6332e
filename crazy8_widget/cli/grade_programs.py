"""`crazy8 grade-programs`: the game as students have written it, against the rubric."""

import argparse
from functools import partial
from pathlib import Path

from ..language import current_language, use_language
from . import contest, starter

HELP = "mark a class's programs of the game, or check your own"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    contest.add_hand_ins(parser)
    starter.add_assignment_options(parser)
    parser.add_argument("--feedback", metavar="FOLDER", type=Path, help="a page for each student")


def run(arguments: argparse.Namespace) -> int:
    """Print the marks and return the exit status. Lost points are no failure."""
    from ..classroom.marking.programs.grading import grade_programs
    from ..classroom.marking.programs.sheet_check import check_sheet

    points = starter.given_points(arguments.points)
    by_hand = starter.given_points(arguments.by_hand)
    if arguments.csv is not None:
        # With no --rules, None has the check use the rules that most hand-ins record.
        rules = None if arguments.rules is None else contest.given_rules(arguments)
        check_sheet(arguments.csv, arguments.handins, rules, points, by_hand)
    # Look now, since after the marking the sheet exists in either case.
    is_updating_sheet = arguments.csv is not None and Path(arguments.csv).is_file()
    grade = partial(grade_programs, points=points, by_hand=by_hand)
    with use_language(arguments.language or current_language()):
        contest.run_and_report(grade, arguments, "programs", arguments.feedback)
    if is_updating_sheet and arguments.feedback is None:
        print("No page was updated. If you have feedback pages, run this again with --feedback.")
    return 0
