"""What the commands that run hand-ins share: their options, and writing out their results."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .interrupts import ignore_repeated_presses

if TYPE_CHECKING:
    from ..classroom.sheets.scheme import Scheme
    from ..engine.rules.rules import Rules

_OPTIONS = ("games", "seed", "jobs", "move_seconds", "load_seconds", "confine")


def add_arguments(parser: argparse.ArgumentParser, games_help: str) -> None:
    """Declare the arguments of a contest between bots. `games_help` is the help for --games."""
    add_hand_ins(parser)
    parser.add_argument("--games", type=int, help=games_help)
    parser.add_argument("--move-seconds", type=float, help="time limit for one move")
    parser.add_argument(
        "--load-seconds", type=float, help="time limit for loading a script, or one cell"
    )
    parser.add_argument("--rules", help="as in a log, such as 'classic skip=Q'")


def add_hand_ins(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments that name the students' work, how it is run, and the CSV of marks."""
    parser.add_argument("handins", metavar="HANDINS", help="a folder, an archive or a file")
    parser.add_argument("--seed", type=int, help="makes the results repeatable")
    parser.add_argument("--jobs", type=int, help="processes to use")
    parser.add_argument(
        "--no-confine", dest="confine", action="store_false", help="give hand-ins all your rights"
    )
    parser.add_argument("--csv", metavar="FILE", help="write the rows here, or update them")


def given_rules(arguments: argparse.Namespace) -> Rules:
    """Return the rules that --rules names, or else the classic ones."""
    from ..engine.rules.rules import CLASSIC
    from ..logs.header import parse_rules

    return CLASSIC if arguments.rules is None else parse_rules(arguments.rules)


def run_and_report(
    contest: Callable[..., Any],
    arguments: argparse.Namespace,
    sheet: Scheme | str,
    feedback: Path | None = None,
) -> None:
    """Call `contest` on the hand-ins with the command's options, then save and print its result.

    `contest` is a function such as `tournament` or `grade`. An option that was not given is left to
    that function's default. `feedback` is a folder for a page for each student.

    `sheet` is used to check the --csv file beforehand. It is the layout of the sheet to come or, if
    the hand-ins decide the layout, the name of the kind of work.
    """
    ignore_repeated_presses()  # A second Ctrl+C must not leave students' processes running.
    _check_before_running(arguments, sheet, feedback)
    if feedback is not None:
        feedback.mkdir(parents=True, exist_ok=True)  # If this fails, no marking is wasted.
    result = contest(arguments.handins, **_given_options(arguments))
    _save_and_print(result, arguments, feedback)


def _given_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """Return the options that the user gave, as keyword arguments for a contest's function."""
    # Not every command has all of the options.
    options = {name: getattr(arguments, name, None) for name in _OPTIONS}
    if arguments.rules is not None:
        options["rules"] = given_rules(arguments)
    return {name: value for name, value in options.items() if value is not None}


def _save_and_print(result: Any, arguments: argparse.Namespace, feedback: Path | None) -> None:
    """Write any --csv file and `feedback` pages. Then print the result, and what was written."""
    reports = []
    # Write the files before printing, since printing into a closed pipe raises and would lose them.
    # The `finally` prints the result even if a file cannot be written.
    try:
        if arguments.csv is not None:
            reports.append(result.save_sheet(arguments.csv))
        if feedback is not None:
            reports.append(result.write_pages(feedback))
    finally:
        print(result)
        for report in reports:
            if report:
                print(f"\n{report}")


def _check_before_running(
    arguments: argparse.Namespace, sheet: Scheme | str, feedback: Path | None
) -> None:
    """Raise now, before any slow marking, if the marks could not be saved or marking is unsafe.

    The --csv file must suit `sheet`, which is a sheet's layout or the name of a kind of work. If
    marks are to be kept, in that file or in `feedback` pages, this system must be able to confine
    the hand-ins to a sandbox, unless the user gave --no-confine.
    """
    from ..classroom.sandbox.sandboxes import must_confine
    from ..classroom.sheets.saving import check_sheet_path

    if arguments.csv is not None:
        check_sheet_path(arguments.csv, sheet)
    keeps_marks = arguments.csv is not None or feedback is not None
    if keeps_marks:
        # Keeping marks means that the code is a student's, and not the user's own. So `alone=False`
        # demands a sandbox even if there is only one hand-in.
        must_confine(arguments.confine, alone=False)  # It raises if they cannot be confined.
