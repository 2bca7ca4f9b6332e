"""Runs a student's file in a sandbox, cell by cell, as Jupyter's Restart and Run All would."""

from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic
from typing import Literal, NamedTuple

from ...language import gettext
from ..sandbox.sandboxes import START_SECONDS, AnySandbox
from ..sandbox.worker import Status, Worker

_MOST_LATE_CELLS = 3
_TOTAL_TIME_FACTOR = 6  # A whole notebook may take this many times the limit for one cell.


class LoadError(Exception):
    """Why a hand-in cannot be run, in words for its author."""

    def __init__(self, reason: str, *, ran_out_of_time: bool = False) -> None:
        super().__init__(reason)
        self.ran_out_of_time = ran_out_of_time


class CannotMark(LoadError):
    """A hand-in cannot be run, and that may not be the student's fault. Its mark is left open."""


class AmbiguousHandIn(CannotMark):
    """A hand-in can be read in two ways, and neither is safe to mark."""


class _LateCell(Exception):
    """A notebook's cell hung or crashed Python, so loading must start again without it."""


class SkippedCell(NamedTuple):
    """A notebook's cell that was not run to its end.

    Attributes:
        cell: Its label, such as "cell 3".
        cause: "failed" for an error of the student's, "blocked" for one that the sandbox caused,
            and "late" for a cell that ran out of time or crashed Python.
        reason: What happened, in words for the student.
        defines: The classes and functions in the part that was not run.
    """

    cell: str
    cause: Literal["failed", "blocked", "late"]
    reason: str
    defines: list[str]


@dataclass
class Loader:
    """Loads the file `main`. A notebook's cells that fail or run late are passed over.

    With `as_main`, a notebook's `__name__` is "__main__". After `load`, `notes` tell the student
    what was not run, and `skipped` has the cells that were not run to their end.
    """

    main: str
    as_main: bool = True
    worker: type[Worker] = Worker  # the class of the sandbox's worker, if it overrides `run`
    notes: list[str] = field(default_factory=list)
    skipped: list[SkippedCell] = field(default_factory=list)
    # The statement at which each late cell stuck, so that a later load does not wait for it again.
    _stuck_at: dict[str, int] = field(default_factory=dict)

    def load(self, start: Callable[[], AnySandbox], seconds: float) -> AnySandbox:
        """Run the student's file in a sandbox that `start` makes, and return that sandbox.

        A script, or each cell of a notebook, may take `seconds`. A cell that hangs or crashes
        Python is called late. The file is then run again in a new sandbox, without the rest of that
        cell. Raises LoadError if the file cannot be run, or too many cells are late.
        """
        while len(self._stuck_at) <= _MOST_LATE_CELLS:  # `_stuck_at` has one entry per late cell.
            sandbox = start()
            try:
                self._run_file(sandbox, seconds)
            except _LateCell:  # The cell is now in `_stuck_at`, so the next try gets past it.
                sandbox.close()
            except BaseException:
                sandbox.close()
                raise
            else:
                return sandbox
        sentence = gettext("{cells} each crashed or took over {seconds} s.")
        reason = sentence.format(cells=", ".join(self._stuck_at), seconds=f"{seconds:g}")
        raise CannotMark(reason, ran_out_of_time=True)

    def _run_file(self, sandbox: AnySandbox, seconds: float) -> None:
        """Run the main file in a new sandbox, and fill `notes` and `skipped` afresh.

        A script, or each cell of a notebook, may take `seconds`. A whole notebook may take a few
        times that, and raises CannotMark if it takes longer.
        """
        self.notes = []
        self.skipped = []
        total_seconds = _TOTAL_TIME_FACTOR * seconds
        deadline = monotonic() + total_seconds
        # For each cell, this has one list per statement: the names that the statement defines.
        definitions_by_cell = sandbox.call(START_SECONDS, Worker.read, self.main, self.as_main)
        is_script = self.main in definitions_by_cell  # A script's one cell has the file's name.
        if is_script:
            statement_count = len(definitions_by_cell[self.main])
            self._run_script(sandbox, statement_count, seconds)
            return
        for cell, definitions in definitions_by_cell.items():
            self._run_cell(sandbox, cell, definitions, seconds)
            if monotonic() > deadline:
                sentence = gettext("its cells took more than {seconds} s in all.")
                reason = sentence.format(seconds=f"{total_seconds:g}")
                raise CannotMark(reason, ran_out_of_time=True)

    def _run_script(self, sandbox: AnySandbox, statement_count: int, seconds: float) -> None:
        """Run a script's statements within `seconds`. Raises LoadError at the first that fails.

        If the sandbox blocked that statement, the error is CannotMark, which leaves the mark to the
        teacher.
        """
        deadline = monotonic() + seconds
        for number in range(statement_count):
            try:
                status, reason = self._run_statement(sandbox, self.main, number, deadline)
            except TimeoutError:
                sentence = gettext(
                    "it took more than {seconds} s. Look for an endless loop outside any function."
                )
                reason = sentence.format(seconds=f"{seconds:g}")
                raise LoadError(reason, ran_out_of_time=True) from None
            except EOFError:
                raise LoadError(gettext("it crashed Python itself.")) from None
            if status == Status.BLOCKED:
                raise CannotMark(describe_blocked(reason))
            if status == Status.FAILED:
                raise LoadError(reason)

    def _run_cell(
        self, sandbox: AnySandbox, cell: str, definitions: list[list[str]], seconds: float
    ) -> None:
        """Run the statements of a notebook's cell within `seconds`, until a statement fails.

        `definitions` has, for each statement, the names that the statement defines. If a statement
        hangs or crashes Python, its number goes in `_stuck_at` and _LateCell is raised. The caller
        then loads the file again, and the cell stops short of that statement.
        """
        deadline = monotonic() + seconds
        for number in range(len(definitions)):
            if number == self._stuck_at.get(cell):
                self._skip_late_cell(cell, definitions[number:], seconds)
                return
            try:
                status, reason = self._run_statement(sandbox, cell, number, deadline)
            except (TimeoutError, EOFError):
                self._stuck_at[cell] = number
                raise _LateCell from None
            if status in (Status.FAILED, Status.BLOCKED):
                self._skip_failed_cell(cell, definitions[number:], status, reason)
                return

    def _run_statement(
        self, sandbox: AnySandbox, cell: str, number: int, deadline: float
    ) -> tuple[Status, str]:
        """Run statement `number` of a cell, and return its status and any reason for failing.

        A call that the sandbox refused to make gets a note for the student. Raises TimeoutError
        after the `deadline`, and EOFError if the process dies.
        """
        answer = sandbox.call(deadline - monotonic(), self.worker.run, cell, number)
        try:
            status_text, reason = answer
            status = Status(status_text)
        except (TypeError, ValueError):
            # The student's code has written to the sandbox's pipe. No later answer could be
            # trusted, so the process is treated as dead.
            raise EOFError from None
        if status == Status.NOT_RUN:
            # Translators: {call} is a piece of code, such as c8.compare or %%bash.
            note = gettext("Did not run {call}.").format(call=reason)
            if note not in self.notes:
                self.notes.append(note)
        return status, str(reason)

    def _skip_late_cell(self, cell: str, definitions: list[list[str]], seconds: float) -> None:
        """Record that the rest of a cell was not run, because it crashed or took over `seconds`.

        `definitions` has, for each statement that was not run, the names that it would have
        defined.
        """
        sentence = gettext(
            "Passed over the rest of {cell}, which crashed or took over {seconds} s."
        )
        note = sentence.format(cell=cell, seconds=f"{seconds:g}")
        self.notes.append(note)
        self.skipped.append(SkippedCell(cell, "late", note, _all_names(definitions)))

    def _skip_failed_cell(
        self, cell: str, definitions: list[list[str]], status: Status, error: str
    ) -> None:
        """Record that the rest of a cell was not run after an error.

        `definitions` has, for each statement that was not run, the names that it would have
        defined. `status` says whether the sandbox blocked the failing statement, or the code itself
        was at fault.
        """
        if status == Status.BLOCKED:
            skipped = SkippedCell(cell, "blocked", describe_blocked(error), _all_names(definitions))
        else:
            skipped = SkippedCell(cell, "failed", error, _all_names(definitions))
        self.skipped.append(skipped)
        note = gettext("Passed over {cell}: {reason}")
        self.notes.append(note.format(cell=cell, reason=skipped.reason))


def describe_blocked(error: str) -> str:
    """Return a sentence that says that an error came from the sandbox, and not from a mistake."""
    sentence = gettext("it needs something that is out of reach while it is marked: {error}")
    return sentence.format(error=error)


def _all_names(definitions: list[list[str]]) -> list[str]:
    """Return one list of the names that some statements define, given a list for each."""
    return [name for names in definitions for name in names]
