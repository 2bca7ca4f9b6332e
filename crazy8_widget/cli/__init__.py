"""The `crazy8` command.

Each command is a module with `HELP`, `add_arguments(parser)` and `run(arguments)`, which returns
the exit status. It imports what is slow to load inside `run`, so that the others start quickly.
"""

import argparse
import glob
import io
import os
import sys
from collections.abc import Sequence

from .. import __version__
from . import check, grade, grade_programs, html, lab, notebooks, refresh, site, starter, tournament

COMMANDS = {
    "notebooks": notebooks,
    "check": check,
    "grade": grade,
    "grade-programs": grade_programs,
    "html": html,
    "refresh": refresh,
    "site": site,
    "starter": starter,
    "tournament": tournament,
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, or JupyterLab if none is named, and return the exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):  # A pipe on Windows cannot encode every name.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if words and (not words[0].startswith("-") or words[0] in ("-h", "--help", "--version")):
            arguments = _parser().parse_args([name for word in words for name in _expanded(word)])
            return int(arguments.run(arguments))
        return lab.run(lab.parse_arguments(words))
    except (OSError, ValueError) as error:
        print(f"crazy8: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    usage = f"{lab.USAGE}\n       crazy8 {{{','.join(COMMANDS)}}} ..."
    parser = argparse.ArgumentParser("crazy8", usage, f"With no command: {lab.HELP}.")
    parser.add_argument("--version", action="version", version=f"crazy8 {__version__}")
    lab.add_arguments(parser)
    subparsers = parser.add_subparsers(title="commands", prog="crazy8", required=True)
    for name, command in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=command.HELP)
        command.add_arguments(subparser)
        subparser.set_defaults(run=command.run)
    return parser


def _expanded(word: str) -> list[str]:
    """The files that `*.ipynb` stands for. On Windows the shell leaves that to the program."""
    is_pattern = "*" in word and not os.path.lexists(word)
    return (sorted(glob.glob(word)) if is_pattern else []) or [word]  # noqa: PTH207
