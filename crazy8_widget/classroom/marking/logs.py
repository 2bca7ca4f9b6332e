"""Marking logs: each fault is told as it is found, and counted for its student."""

import os
import tempfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from ...engine.notation import printable
from ...engine.sentences.grammar import counted, listed
from ...files.reading import read_path
from ...logs.errors import LogError
from ...logs.files import holds_a_game, read_text, split_games
from ..handins.exports import open_hand_ins
from ..handins.hand_in import HandIn
from ..handins.unpacking import ARCHIVE, NoFile, Unpacker, Unreadable
from .assignment import Assignment, Deals

# A program may quote a log without being one.
_PROGRAMS = (
    *(".py", ".ipynb", ".html", ".java", ".kt", ".c", ".h", ".cc", ".cpp", ".cs", ".js", ".ts"),
    *(".go", ".rs", ".rb", ".rkt", ".hs", ".swift", ".class", ".jar", ".exe", ".o"),
)
# A game handed in as one of these cannot be checked, and must not pass unnoticed.
_DOCUMENTS = (".doc", ".docx", ".odt", ".pages", ".rtf")


@dataclass
class _Marks:
    """What was found in one student's files."""

    work: HandIn
    files: list[str] = field(default_factory=list)
    good_games: int = 0
    faults: list[str] = field(default_factory=list)
    deals: Deals = field(default_factory=dict)

    def row(self) -> tuple[object, ...]:
        work, passed = self.work, "" if self.work.undecided else "no" if self.faults else "yes"
        counts = len(self.files), self.good_games, len(self.faults)
        told = "".join(self.faults[:1]), work.id, ", ".join(self.files), " ".join(work.notes)
        return printable(work.name), passed, *counts, *map(printable, told)


class LogMarker:
    """Checks files, folders and archives. `tell` is given each line to print."""

    def __init__(self, assignment: Assignment, tell: Callable[[str], object]) -> None:
        self._assignment, self._tell, self._skipped = assignment, tell, 0
        self._marks: list[_Marks] = []
        self._seen: set[str] = set()

    @property
    def faults(self) -> int:
        """How many faults there are in all."""
        return sum(len(marks.faults) for marks in self._marks)

    def mark(self, given: str, by_student: bool) -> None:
        """Check all the logs at a path: sorted by student, or else whoever's they are."""
        try:
            if os.path.realpath(path := read_path(given)) not in self._seen:
                self._seen.add(os.path.realpath(path))
                (self._mark_students if by_student else self._mark_files)(path)
        except ValueError as error:
            self._marks.append(_Marks(HandIn(given)))
            self._fault(given or "''", 1, str(error))

    def _mark_files(self, path: Path) -> None:
        self._marks.append(_Marks(HandIn("")))
        if not os.path.isdir(path) and not ARCHIVE.search(path.name):  # noqa: PTH112 (it can raise)
            return self._check_file(path, str(path))
        with tempfile.TemporaryDirectory(prefix="crazy8-") as scratch:
            tree = Unpacker(Path(scratch)).tree(path)
            for parts in sorted(tree, key=lambda parts: [part.casefold() for part in parts]):
                file, shown = tree[parts], str(Path(path, *parts))
                if isinstance(file, Unreadable):
                    self._fault(shown, 1, file.reason)
                elif isinstance(file, Path) and _is_log(parts[-1], file):
                    self._seen.add(os.path.realpath(file))
                    self._check_file(file, shown)
                elif isinstance(file, Path) or file is NoFile.LINK:
                    self._skip(shown, "not a log" if isinstance(file, Path) else file.value)
        if not (self._marks[-1].files or self._marks[-1].faults):
            kind = "folder" if path.is_dir() else "archive"
            self._fault(path, 1, f"This {kind} holds no log. Logs are .c8 or .txt files.")
        return None

    def _mark_students(self, path: Path) -> None:
        with open_hand_ins(path, _is_log) as (hand_ins, _):
            if not hand_ins:
                raise ValueError("Nothing was handed in here. Name the class's folder or zip.")
            for work in hand_ins:
                self._marks.append(_Marks(work))
                if work.notes:
                    self._tell(printable(f"Notes on {work.name}: {' '.join(work.notes)}"))
                self._mark_work(work, path)

    def _mark_work(self, work: HandIn, source: Path) -> None:
        logs = [name for name, file in work.files.items() if file == source or _is_log(name, file)]
        # A document beside a log is a write-up, not a game.
        logs = [name for name in logs if not name.lower().endswith(_DOCUMENTS)] or logs
        if work.fault or not logs:
            self._fault(source / work.name, 1, work.fault or _no_log(work.files))
        for name, file in work.files.items():
            shown = str(file if file.is_relative_to(source) else source / work.name / name)
            if name in logs:
                self._check_file(file, shown, name)
            else:
                self._skip(shown, "not a log")

    def _check_file(self, path: Path, shown: str, name: str = "") -> None:
        """Check each game of a file, which messages call `shown`, and its student `name`."""
        marks, entries = self._marks[-1], []
        try:
            entries = split_games(read_text(path), shown)
        except OSError as error:
            fix = "" if isinstance(error, FileNotFoundError) else " Check its permissions."
            return self._fault(shown, 1, f"This cannot be read: {error.strerror}.{fix}")
        except LogError as error:
            self._fault(shown, error.line, error.reason)
        marks.files.append(name)
        for entry in entries:
            try:
                self._assignment.check(entry, marks.deals)
                marks.good_games += 1
            except LogError as error:
                self._fault(shown, error.line, error.reason)
        return None

    def _fault(self, file: object, line: int, reason: str) -> None:
        self._marks[-1].faults.append(text := printable(f"{file}:{line}: {reason}"))
        self._tell(text)

    def _skip(self, file: str, what: str) -> None:
        self._skipped += 1
        self._tell(printable(f"Skipped {file}, which is {what}."))

    def summary(self) -> str:
        """The totals, in one line."""
        files = counted(sum(len(marks.files) for marks in self._marks), "file")
        good = counted(sum(marks.good_games for marks in self._marks), "good game")
        skipped = f" Skipped {counted(self._skipped, 'other file')}." if self._skipped else ""
        return f"Checked {files}: {good}, {counted(self.faults, 'fault')}.{skipped}"

    def rows(self) -> Iterator[tuple[object, ...]]:
        """A header, and a row for each student."""
        yield "name", "passed", "files", "good_games", "faults", "reason", "id", "file", "notes"
        yield from (marks.row() for marks in self._marks)


def _no_log(files: Mapping[str, Path]) -> str:
    names = [*files]
    found = listed(names if len(names) < 5 else [*names[:3], f"{len(names) - 3} other files"])
    handed_in = f"No log was handed in, only {found}" if names else "Nothing was handed in"
    return f"{handed_in}. Save the games as plain text, in a .c8 or .txt file."


def _is_log(name: str, path: Path) -> bool:
    suffixes = [suffix.lower() for suffix in PurePath(name).suffixes] or [""]
    try:
        if ".c8" in suffixes or suffixes[-1] in _DOCUMENTS:
            return True
        return suffixes[-1] not in _PROGRAMS and holds_a_game(read_text(path))
    except LogError:  # It is huge, or is not text.
        return suffixes[-1] == ".txt"
    except OSError:
        return True  # Checking it reports the cause.
