"""The host's side: which of a student's files to run, and running it cell by cell in a guest."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from time import monotonic

from ...files.reading import decode
from ..sandbox.sandboxes import START_SECONDS, LocalSandbox, Sandbox
from ..sandbox.worker import Worker, code_cells
from .hand_in import HandIn

SIZE_LIMITS = {".py": 1_000_000, ".ipynb": 20_000_000}
_MOST_LATE_CELLS, _CELLS_WORTH_OF_TIME = 3, 6
AnySandbox = Sandbox | LocalSandbox


class LoadError(Exception):
    """Why a hand-in cannot be run, in words for its author."""


class AmbiguousHandIn(LoadError):
    """A hand-in can be read in two ways, and neither is safe to mark."""


def read_code(name: str, path: Path) -> str:
    """The Python of a script or a notebook, or nothing for any other file. Raises LoadError."""
    if not (limit := SIZE_LIMITS.get(PurePosixPath(name).suffix.lower())):
        return ""
    try:
        if path.stat().st_size > limit:
            raise LoadError(f"{name} is over {limit:,} bytes. Hand in a smaller file.")
        code = "\n".join(code_cells(name, text := decode(path.read_bytes())).values())
    except OSError as error:
        raise LoadError(f"{name} cannot be read ({error.strerror}).") from None
    except ValueError:
        raise LoadError(
            f"{name} is not a notebook that can be read. Save it again from Jupyter."
        ) from None
    if "\0" in text or text.startswith("{\\rtf"):
        raise LoadError(f"{name} is not plain text. Save it from a code editor.")
    if name.lower().endswith(".py") and text.lstrip().startswith("{") and '"nbformat"' in text:
        raise LoadError(f"{name} is a notebook, renamed. Let its name end in .ipynb.")
    return code


@dataclass(frozen=True)
class EntryPoint:
    """What a hand-in must define, the pattern of its definition, and its file's usual stems.

    `is_blank` knows the code of a starter that has not been filled in.
    """

    name: str
    pattern: str
    usual: Collection[str]
    is_blank: Callable[[str], bool] = lambda _: False

    def is_in(self, name: str, path: Path) -> bool:
        """Whether a file defines it, or is named as the one that does. So may one that is unfit."""
        try:
            code = read_code(name, path)
        except LoadError:
            return True
        is_named = bool(code) and PurePosixPath(name).stem.lower() in self.usual
        return is_named or bool(re.search(self.pattern, code, re.MULTILINE))

    def is_written_in(self, name: str, path: Path) -> bool:
        """Return whether a file holds the work, and is not a starter that nobody has filled in."""
        try:
            return self.is_in(name, path) and not self.is_blank(read_code(name, path))
        except LoadError:
            return True

    def main_file(self, hand_in: HandIn) -> str:
        """Return the file to run, and note any that was passed over. Raises LoadError."""
        code = [name for name in hand_in.files if name.lower().endswith(tuple(SIZE_LIMITS))]
        if not code:
            raise (AmbiguousHandIn if hand_in.undecided else LoadError)(
                hand_in.fault or self._no_code(hand_in)
            )
        found = [name for name in code if self.is_in(name, hand_in.files[name])]
        places = {name: self._preference(name, hand_in) for name in found or code[:1]}
        main, *others = sorted(places, key=places.__getitem__)
        if tied := [name for name in others if places[name] == places[main]]:
            raise AmbiguousHandIn(
                f"{', '.join([main, *tied[:-1]])} and {tied[-1]} each define `{self.name}`. "
                f"Keep one, or name it {next(iter(self.usual))}.py."
            )
        hand_in.notes += [f"Ran {main}, and passed over {', '.join(others)}."] * bool(others)
        hand_in.notes += [hand_in.fault] * bool(hand_in.fault)
        read_code(main, hand_in.files[main])
        return main

    def _preference(self, name: str, hand_in: HandIn) -> tuple[bool, int, bool, bool]:
        path, is_blank = PurePosixPath(name.lower()), False
        with suppress(LoadError):
            is_blank = self.is_blank(read_code(name, hand_in.files[name]))
        return is_blank, len(path.parts), path.stem not in self.usual, path.suffix != ".py"

    def _no_code(self, hand_in: HandIn) -> str:
        for name in hand_in.files:
            if renamed := re.fullmatch(r"(.*\.(?:py|ipynb))\.\w+", name, re.IGNORECASE):
                return f"{name} is not named as Python. Rename it {renamed[1]}."
        held = f"only {', '.join([*hand_in.files][:5])}" if hand_in.files else "no file"
        return f"it holds {held}. Hand in a .py file or a notebook that defines `{self.name}`."


@dataclass
class Loader:
    """Runs a file as Restart and Run All would, passing over the cells that fail or run late.

    `late` has the statement at which each such cell stuck, so that it is waited for only once.
    """

    main: str
    as_main: bool = True
    late: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def load(self, start: Callable[[], AnySandbox], seconds: float) -> AnySandbox:
        """A guest from `start` in which the file has been run. Raises LoadError."""
        while True:
            guest, late = start(), len(self.late)
            try:
                self._run_cells(guest, seconds)
                return guest
            except BaseException:
                guest.close()
                if not late < len(self.late) <= _MOST_LATE_CELLS:
                    raise

    def _run_cells(self, guest: AnySandbox, seconds: float) -> None:
        self.notes, began, limit = [], monotonic(), _CELLS_WORTH_OF_TIME * seconds
        cells = guest.call(START_SECONDS, Worker.read, self.main, self.as_main)
        for cell, statements in cells.items():
            deadline = monotonic() + seconds
            for number in range(self.late.get(cell, statements)):
                if not self._run(guest, cell, number, deadline, seconds):
                    break
            if cell in self.late:
                self.notes.append(
                    f"Passed over the rest of {cell}, which crashed or took over {seconds:g} s."
                )
            if monotonic() > began + limit:
                raise LoadError(f"its cells took more than {limit:g} s in all.")

    def _run(
        self, guest: AnySandbox, cell: str, number: int, deadline: float, seconds: float
    ) -> bool:
        """Run one statement, and say whether its cell goes on."""
        try:
            kind, why = guest.call(deadline - monotonic(), Worker.run, cell, number) or ("", "")
        except (TimeoutError, EOFError, TypeError, ValueError) as error:
            if cell != self.main:
                self.late[cell] = number
            if not isinstance(error, TimeoutError):
                raise LoadError("it crashed Python itself.") from None
            advice = "Look for an endless loop outside any function."
            raise LoadError(f"it took more than {seconds:g} s. {advice}") from None
        # A name may be missing only because the statement that sets it was not run.
        excused = self.notes and str(why).startswith("NameError")
        if kind == "failed" and cell == self.main and not excused:
            raise LoadError(str(why))
        if kind == "failed":
            self.notes.append(f"Passed over {cell if cell != self.main else 'a statement'}: {why}")
        elif kind and (note := f"Did not run {why}.") not in self.notes:
            self.notes.append(note)
        return kind != "failed" or cell == self.main
