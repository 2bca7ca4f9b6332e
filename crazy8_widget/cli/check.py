"""`crazy8 check`: every fault in some logs, or in a class's hand-ins."""

import argparse

from ..language import ENGLISH, use_language

HELP = "print each fault in log files, folders or archives"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("paths", nargs="+", metavar="FILE_OR_FOLDER")
    parser.add_argument("--strict", action="store_true", help="demand whole games, fairly dealt")
    parser.add_argument("--rules", help="the rules that were set, as in 'classic draw_limit=1'")
    parser.add_argument("--csv", metavar="FILE", help="write a row for each student; is strict")


def run(arguments: argparse.Namespace) -> int:
    """Print each fault as `file:line: reason`, then a summary. Returns 1 for any fault, else 0."""
    from ..classroom.marking.logs.checking import check_paths
    from ..classroom.marking.logs.requirements import LogRequirements
    from ..classroom.marking.logs.results import conclude, lines_of, logs_scheme
    from ..classroom.sheets.saving import check_sheet_path

    has_sheet = arguments.csv is not None
    requirements = LogRequirements(arguments.rules, strict=arguments.strict or has_sheet)
    scheme = logs_scheme(requirements)
    # Refuse a sheet that could not be written now, before the slow work of checking the logs.
    if has_sheet:
        check_sheet_path(arguments.csv, scheme)
    checked_paths = []
    with use_language(ENGLISH):
        for checked in check_paths(arguments.paths, requirements):
            checked_paths.append(checked)
            for line in lines_of(checked):
                print(line)
    print(conclude(checked_paths, scheme, arguments.csv))
    return 1 if any(checked.has_faults for checked in checked_paths) else 0
