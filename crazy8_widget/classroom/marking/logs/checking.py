"""Checking the logs in files, folders and archives."""

import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ....engine.notation import printable
from ....files.reading import read_path
from ....logs.errors import LogError
from ....logs.files import read_text, split_games
from ...handins.unpacking import ARCHIVE, NoFile, Unpacker, Unreadable
from ...submissions import Submission, open_submissions
from .choosing import choose_logs, is_log, why_no_log
from .requirements import HAS_A_LOG, FaultInLogs, LogRequirements, SeenDeals


class SkippedFile(NamedTuple):
    """A file that was not checked, and what it is instead of a log."""

    file: str
    kind: str = "not a log"

    def __str__(self) -> str:
        return printable(f"Skipped {self.file}, which is {self.kind}.")


class CheckedFile(NamedTuple):
    """A file that could be opened, and how many of its games are good."""

    path: Path
    good_games: int


LogFinding = FaultInLogs | SkippedFile | CheckedFile


@dataclass(frozen=True)
class LogReport:
    """What was found, in order, in one student's files or else in files that are nobody's."""

    findings: Sequence[LogFinding]
    submission: Submission | None = None

    @property
    def faults(self) -> list[FaultInLogs]:
        """The faults among the findings."""
        return [each for each in self.findings if isinstance(each, FaultInLogs)]

    @property
    def checked(self) -> list[CheckedFile]:
        """The files that were checked."""
        return [each for each in self.findings if isinstance(each, CheckedFile)]

    @property
    def good_games(self) -> int:
        """How many games have no fault."""
        return sum(file.good_games for file in self.checked)


@dataclass(frozen=True)
class PathReport:
    """What was found at one path that the user gave, and any notes on it as a download."""

    given: str
    reports: Sequence[LogReport]
    notes: Sequence[str] = ()

    @property
    def has_faults(self) -> bool:
        """Whether anything at the path has a fault."""
        return any(report.faults for report in self.reports)

    @property
    def has_students(self) -> bool:
        """Whether the path was opened and sorted by student."""
        return any(report.submission for report in self.reports)


def check_paths(paths: Iterable[str], requirements: LogRequirements) -> Iterator[PathReport]:
    """Check the game logs at each path in turn, and yield a report for each path.

    A path that has been checked already is passed over. If `requirements.strict` is set, each path
    is taken for a class's work, and its report has a part for each student. A path that cannot be
    read gets a report with that fault.
    """
    seen_paths: set[str] = set()
    for given in paths:
        try:
            path = read_path(given)
            if os.path.realpath(path) in seen_paths:
                continue
            seen_paths.add(os.path.realpath(path))
            if requirements.strict:
                yield _check_download(given, path, requirements)
            else:
                report = LogReport(_check_ungrouped_logs(path, requirements))
                # A file in this folder may also be named by itself later, and must count once.
                seen_paths.update(os.path.realpath(file.path) for file in report.checked)
                yield PathReport(given, [report])
        except ValueError as error:
            shown = given or "''"  # An empty path would not show in the message.
            yield PathReport(given, [LogReport([_no_log_fault(shown, str(error))])])


def _no_log_fault(place: object, reason: str) -> FaultInLogs:
    """Return the fault for a place from which no log can be read."""
    return FaultInLogs(file=str(place), line=1, reason=reason, check=HAS_A_LOG)


def _check_download(given: str, source: Path, requirements: LogRequirements) -> PathReport:
    """Return a report for each student whose work is in a folder, an archive or one file."""
    with open_submissions(source, partial(choose_logs, source), is_log) as download:
        reports = []
        for submission in download.submissions:
            findings = list(_check_submission(submission, source, requirements))
            reports.append(LogReport(findings, submission))
    return PathReport(given, reports, download.notes)


def _check_submission(
    submission: Submission, source: Path, requirements: LogRequirements
) -> Iterator[LogFinding]:
    """Yield the faults, the checked files and the skipped files in one student's work.

    `source` is the path that the user gave, from which the files' names in messages are made.
    Handing in no log at all is a fault.
    """
    hand_in = submission.hand_in
    folder = source / hand_in.name
    log_names = submission.files  # those of the hand-in's files that were chosen as logs
    if hand_in.fault:
        yield _no_log_fault(folder, hand_in.fault)
    elif not log_names:
        yield _no_log_fault(folder, why_no_log(hand_in.files))
    deals: SeenDeals = {}
    for name, path in hand_in.files.items():
        # A file out of an archive lies in a scratch folder, whose name would mean nothing.
        shown = path if path.is_relative_to(source) else folder / name
        if name in log_names:
            yield from _check_file(path, str(shown), requirements, deals)
        else:
            yield SkippedFile(str(shown))


def _check_ungrouped_logs(source: Path, requirements: LogRequirements) -> list[LogFinding]:
    """Check the logs in a file, a folder or an archive, without sorting them by student.

    Return the faults, the files that were checked and the files that were skipped.
    """
    is_folder = os.path.isdir(source)  # noqa: PTH112 (Path.is_dir raises for an overlong name)
    if not is_folder and not ARCHIVE.search(source.name):
        return list(_check_file(source, str(source), requirements, deals={}))
    with tempfile.TemporaryDirectory(prefix="crazy8-") as scratch:
        findings = list(_check_tree(source, Unpacker(Path(scratch)), requirements))
    if all(isinstance(each, SkippedFile) for each in findings):
        kind = "folder" if is_folder else "archive"
        findings.append(
            _no_log_fault(source, f"This {kind} holds no log. Logs are .c8 or .txt files.")
        )
    return findings


def _check_tree(
    source: Path, unpacker: Unpacker, requirements: LogRequirements
) -> Iterator[LogFinding]:
    """Check each file in a folder or an archive, in order of name, and yield what is found.

    A file that is not a log is reported as skipped, and so is a link. A file that cannot be read is
    reported as a fault.
    """
    tree = unpacker.tree(source)
    for parts in sorted(tree, key=lambda parts: [part.casefold() for part in parts]):
        file = tree[parts]
        shown = str(Path(source, *parts))
        if isinstance(file, Unreadable):
            yield _no_log_fault(shown, file.reason)
        elif file is NoFile.LINK:
            yield SkippedFile(shown, file.value)
        elif isinstance(file, Path) and is_log(parts[-1], file):
            yield from _check_file(file, shown, requirements, deals={})
        elif isinstance(file, Path):
            yield SkippedFile(shown)


def _check_file(
    path: Path, shown: str, requirements: LogRequirements, deals: SeenDeals
) -> Iterator[LogFinding]:
    """Yield the first fault of each game in a file, and then a count of its good games.

    `shown` is the file's name in messages. `deals` holds the deals of the student's earlier games,
    so that a repeated deal is caught. The deals in this file are added to `deals`.
    """
    try:
        games = split_games(read_text(path), shown)
    except OSError as error:
        advice = "" if isinstance(error, FileNotFoundError) else " Check its permissions."
        yield _no_log_fault(shown, f"This cannot be read: {error.strerror}.{advice}")
        return
    except LogError as error:
        yield FaultInLogs(shown, error.line, error.reason, HAS_A_LOG)
        yield CheckedFile(path, good_games=0)  # It could be opened, so it counts as checked.
        return
    good_game_count = 0
    for game in games:
        fault = requirements.first_fault(game, shown, deals)
        if fault is None:
            good_game_count += 1
        else:
            yield fault
    yield CheckedFile(path, good_game_count)
