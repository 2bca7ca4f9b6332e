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
_OWN_OPTIONS = ("-h", "--help", "--version")  # Any other option is for JupyterLab.
_BAD_INPUT_STATUS = 2
_INTERRUPTED_STATUS = 130  # As a shell reports Ctrl+C.


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, or JupyterLab if none is named, and return the exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    # A pipe on Windows cannot encode every letter of a name, so print an escape and do not fail. A
    # stand-in for stdout, such as a StringIO, has no `reconfigure`.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if _is_for_jupyterlab(words):
            return lab.run(lab.parse_arguments(words))
        return _run_command(words)
    except (OSError, ValueError) as error:
        print(f"crazy8: {error}", file=sys.stderr)
        return _BAD_INPUT_STATUS
    except KeyboardInterrupt:
        print("crazy8: stopped.", file=sys.stderr)
        return _INTERRUPTED_STATUS


def _is_for_jupyterlab(words: Sequence[str]) -> bool:
    """Return whether the words name no command, and ask for neither help nor the version."""
    if not words:
        return True
    return words[0].startswith("-") and words[0] not in _OWN_OPTIONS


def _run_command(words: Sequence[str]) -> int:
    """Run the command that the first word names, and return its exit status."""
    expanded_words = []
    for word in words:
        expanded_words += _expand_pattern(word)
    arguments = _parser().parse_args(expanded_words)
    return int(arguments.run(arguments))


def _parser() -> argparse.ArgumentParser:
    """Return the parser of every command and its arguments."""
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


def _expand_pattern(word: str) -> list[str]:
    """Return the files that a pattern such as `*.ipynb` matches, or else the word itself.

    On Windows the shell leaves patterns to the program.
    """
    if "*" not in word or os.path.lexists(word):
        return [word]
    matches = sorted(glob.glob(word))  # noqa: PTH207 (Path.glob refuses an absolute pattern)
    return matches or [word]
