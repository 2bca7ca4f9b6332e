"""`crazy8 check`: every fault in some logs, or in a class's hand-ins."""

import argparse

HELP = "print each fault in log files, folders or archives"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("paths", nargs="+", metavar="FILE_OR_FOLDER")
    parser.add_argument("--strict", action="store_true", help="demand whole games, fairly dealt")
    parser.add_argument("--rules", help="the rules that were set, as in 'classic draw_limit=1'")
    parser.add_argument("--csv", metavar="FILE", help="write a row for each student; is strict")


def run(arguments: argparse.Namespace) -> int:
    """Print each fault as `file:line: reason`, then a summary. Returns 1 for any fault, else 0."""
    from ..classroom.marking.assignment import Assignment
    from ..classroom.marking.logs import LogMarker
    from ..files.writing import read_output_path, write_csv, write_output

    strict = arguments.strict or arguments.csv is not None
    marker = LogMarker(Assignment(arguments.rules, strict=strict), print)
    sheet = None if arguments.csv is None else read_output_path(arguments.csv)
    for path in arguments.paths:
        marker.mark(path, by_student=strict)
    if sheet:
        write_output(sheet, write_csv(marker.rows()))
    print(marker.summary())
    return 1 if marker.faults else 0
