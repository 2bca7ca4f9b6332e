"""What `crazy8 check` finds in each file, printed as it goes and counted for each student."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..engine.notation import printable
from ..english.grammar import counted
from ..logs.assignment import Assignment, Deals
from ..logs.errors import LogError
from ..logs.files import read_text, split_games


@dataclass
class Counts:
    """The counts for one student, and the first fault as their `reason`."""

    name: str = ""
    files: int = 0
    good_games: int = 0
    faults: int = 0
    reason: str = ""
    deals: Deals = field(default_factory=dict)


class Findings:
    """Checks files, and puts what it finds down to the student last started."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment, self._skipped = assignment, 0
        self._tallies: list[Counts] = []

    @property
    def faults(self) -> int:
        """How many faults there are in all."""
        return sum(tally.faults for tally in self._tallies)

    def start_student(self, name: str) -> None:
        """Open a new row."""
        if self._tallies:
            self._tallies[-1].deals.clear()
        self._tallies.append(Counts(name))

    def fault(self, file: object, line: int, reason: str) -> None:
        """Print a fault, and count it."""
        tally, text = self._tallies[-1], printable(f"{file}:{line}: {reason}")
        tally.faults += 1
        tally.reason = tally.reason or text
        print(text)

    def unreadable(self, error: OSError, file: object = None) -> None:
        """Report a file or a folder that cannot be opened."""
        fix = "" if isinstance(error, FileNotFoundError) else " Check its permissions."
        self.fault(file or error.filename, 1, f"This cannot be read: {error.strerror}.{fix}")

    def skip(self, file: object) -> None:
        """Say that a file was not checked."""
        self._skipped += 1
        print(printable(f"Skipped {file}, which is not a log."))

    def check_file(self, path: Path, shown: str) -> None:
        """Check each game of a file, which messages call `shown`."""
        tally = self._tallies[-1]
        try:
            entries = split_games(read_text(path), shown)
        except OSError as error:
            self.unreadable(error, shown)
            return
        except LogError as error:
            self.fault(shown, error.line, error.reason)
            entries = []
        tally.files += 1
        for entry in entries:
            try:
                self._assignment.check(entry, tally.deals)
                tally.good_games += 1
            except LogError as error:
                self.fault(shown, error.line, error.reason)

    def summary(self) -> str:
        """The totals, in one line."""
        files = counted(sum(tally.files for tally in self._tallies), "file")
        good = counted(sum(tally.good_games for tally in self._tallies), "good game")
        skipped = f" Skipped {counted(self._skipped, 'other file')}." if self._skipped else ""
        return f"Checked {files}: {good}, {counted(self.faults, 'fault')}.{skipped}"

    def rows(self) -> Iterator[tuple[object, ...]]:
        """A header, and a row for each student."""
        yield "name", "passed", "files", "good_games", "faults", "reason"
        for each in self._tallies:
            passed = "no" if each.faults else "yes"
            yield (
                printable(each.name),
                passed,
                each.files,
                each.good_games,
                each.faults,
                each.reason,
            )
