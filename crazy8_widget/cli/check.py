"""`crazy8 check`: every fault in some logs, or in a class's hand-ins."""

import argparse
import os
from pathlib import Path, PurePath

from ..english.grammar import listed
from ..files.reading import read_path
from ..files.writing import read_output_path, write_csv, write_output
from ..logs.assignment import Assignment
from ..logs.errors import LogError
from ..logs.files import holds_a_game, read_text
from ..logs.submissions import Submission, open_submissions
from ..logs.unpacking import is_zip
from .findings import Findings

HELP = "print each fault in log files, folders or zips"

# A program may quote a log without being one.
_PROGRAMS = (
    *(".py", ".ipynb", ".html", ".java", ".kt", ".c", ".h", ".cc", ".cpp", ".cs", ".js", ".ts"),
    *(".go", ".rs", ".rb", ".rkt", ".hs", ".swift", ".class", ".jar", ".exe", ".o"),
)
# A game handed in as one of these cannot be checked, and must not pass unnoticed.
_DOCUMENTS = (".doc", ".docx", ".odt", ".pages", ".rtf")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("paths", nargs="+", metavar="FILE_OR_FOLDER")
    parser.add_argument("--strict", action="store_true", help="demand whole games, fairly dealt")
    parser.add_argument("--rules", help="the rules that were set, as in 'classic draw_limit=1'")
    parser.add_argument("--csv", metavar="FILE", help="also write a row for each student here")


def run(arguments: argparse.Namespace) -> int:
    """Print each fault as `file:line: reason`, then a summary. Returns 1 for any fault, else 0."""
    findings = Findings(Assignment(arguments.rules, strict=arguments.strict))
    sheet = None if arguments.csv is None else read_output_path(arguments.csv)
    checker = _ByStudent(findings) if arguments.strict or sheet else _ByFile(findings)
    for given in dict.fromkeys(arguments.paths):
        try:
            checker.check(read_path(given))
        except ValueError as error:
            findings.start_student(given)
            findings.fault(given or "''", 1, str(error))
    if sheet:
        write_output(sheet, write_csv(findings.rows()))
    print(findings.summary())
    return 1 if findings.faults else 0


class _ByFile:
    """Checks every log that it finds, whoever's it is."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        findings.start_student("")

    def check(self, path: Path) -> None:
        if not os.path.isdir(path) and not is_zip(path.name):  # noqa: PTH112 (Path's own can raise)
            self._findings.check_file(path, str(path))
            return
        with open_submissions(path) as students:
            if not sum(_check_work(self._findings, path, student) for student in students):
                self._findings.fault(path, 1, "This holds no log. Logs are .c8 or .txt files.")


class _ByStudent:
    """Checks each student's logs together. A student with none has a fault."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._seen: set[str] = set()

    def check(self, path: Path) -> None:
        if (real := os.path.realpath(path)) in self._seen:
            return
        self._seen.add(real)
        with open_submissions(path) as students:
            if not students:
                raise ValueError("Nothing was handed in here. Name the class's folder or zip.")
            for student in students:
                self._findings.start_student(student.name)
                if path in student.files.values():
                    self._findings.check_file(path, str(path))
                elif not _check_work(self._findings, path, student, reports_allowed=True):
                    self._findings.fault(path / student.name, 1, _no_log(student))


def _check_work(
    findings: Findings, source: Path, student: Submission, *, reports_allowed: bool = False
) -> int:
    """Check one student's files. Returns how many were hand-ins, good or bad."""
    logs = {name for name, file in student.files.items() if _is_hand_in(file, name)}
    if reports_allowed:  # A document beside a log is a write-up, not a game.
        logs = {name for name in logs if not name.lower().endswith(_DOCUMENTS)} or logs
    if student.fault:
        findings.fault(source / student.name, 1, student.fault)
    for name, file in student.files.items():
        shown = str(file if file.is_relative_to(source) else source / student.name / name)
        if name in logs:
            findings.check_file(file, shown)
        else:
            findings.skip(shown)
    return len(logs) + bool(student.fault)


def _no_log(student: Submission) -> str:
    names = [*student.files]
    found = listed(names if len(names) < 5 else [*names[:3], f"{len(names) - 3} other files"])
    handed_in = f"No log was handed in, only {found}" if names else "Nothing was handed in"
    return f"{handed_in}. Save the games as plain text, in a .c8 or .txt file."


def _is_hand_in(path: Path, name: str) -> bool:
    suffixes = [suffix.lower() for suffix in PurePath(name).suffixes] or [""]
    try:
        if path.exists() and not path.is_file():  # Opening a pipe would wait for ever.
            return False
        if ".c8" in suffixes or suffixes[-1] in _DOCUMENTS:
            return True
        return suffixes[-1] not in _PROGRAMS and holds_a_game(read_text(path))
    except LogError:  # It is huge, or is not text.
        return suffixes[-1] == ".txt"
    except OSError:
        return True  # Checking it reports the cause.
