"""What every result that has a sheet can do."""

from collections.abc import Sequence

from ...files.reading import PathLike
from .scheme import SheetRow
from .sheet import Sheet


class SheetResult:
    """The base of `Grades`, `Standings` and the marks for programs."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        # Until a CSV is written, nothing is known of the teacher's cells or of other students.
        self._final_rows: Sequence[SheetRow] = sheet.rows
        self._kept_rows: Sequence[SheetRow] = ()

    def to_csv(self, path: PathLike) -> None:
        """Write a row for each student to a CSV file.

        If the file exists, the rows of these students are updated. Its other rows, and all that
        you typed in it, are kept, and what changed is printed.

        Args:
            path: The file. A sheet of another assignment, or any other file, is refused.

        >>> import contextlib, tempfile
        >>> with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        ...     c8.grade(["easy", "medium"], games=20, seed=1, jobs=1).to_csv("marks.csv")
        ...     c8.grade(["easy"], games=20, seed=1, jobs=1).to_csv("marks.csv")
        marks.csv: updated 1 row, added 0 and kept 1.
        No mark changed.
        """
        report = self.save_sheet(path)
        if report:
            print(report)

    def save_sheet(self, path: PathLike) -> str:
        """Write the marks to a CSV file, and return a report of what changed in it.

        The rows are remembered as the file now has them, so that feedback which is written later
        has the teacher's points and comments.
        """
        update = self._sheet.save(path)
        self._final_rows = update.marked
        self._kept_rows = update.kept
        return update.report
