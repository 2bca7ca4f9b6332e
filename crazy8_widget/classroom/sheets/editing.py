"""Writing the marker's cells into one row, around the cells that the teacher typed.

A cell is the teacher's if it is not empty, and does not match the row's record. It stays unless
the marker now has a result for that cell which differs from the one that the teacher overruled.
A student's total is the exception: it is always worked out.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from .cells import (
    escape_formula,
    fingerprint,
    matches_despite_excel,
    read_number,
    read_points,
    write_cell,
)
from .records import RECORD, MarkerRecord
from .saved import SavedRow
from .scheme import ADJUSTMENT, ID, NAME, RANK, TOTAL, Column, Role, Scheme, SheetRow


class CellChange(NamedTuple):
    """A cell in which the sheet had one text, and the marker now has another."""

    column: Column
    saved: str
    marked: str


@dataclass(frozen=True)
class UpdatedRow:
    """A row of the new sheet, and what happened to its cells.

    Attributes:
        row: The row as it will be written.
        saved: The row as it was, or None if it is new.
        student: The student's new marks, if they were marked this time.
        changed: The marks that changed.
        overruled: The cells in which the teacher's text stays, though the marker has another.
        replaced: The cells in which the teacher's text was replaced.
        unreadable: The columns that should count in the total, but hold words, or points that
            their rubric line cannot earn.
    """

    row: SavedRow
    saved: SavedRow | None
    student: SheetRow | None
    changed: Sequence[CellChange]
    overruled: Sequence[CellChange]
    replaced: Sequence[CellChange]
    unreadable: Sequence[Column]

    @property
    def had_record(self) -> bool:
        """Whether the saved row had a `record` cell, which shows what the teacher typed in it."""
        return self.saved is not None and self.saved.record is not None


class RowEditor:
    """Updates a copy of one saved row, or fills a new one, for a student or for nobody.

    Call `write_marks`, then `write_rank` if the sheet has ranks, and then `finish`.
    """

    def __init__(
        self, saved: SavedRow | None, student: SheetRow | None, scheme: Scheme, decimal_mark: str
    ) -> None:
        self.student = student
        self.row = SavedRow(0, {}) if saved is None else replace(saved, cells=dict(saved.cells))
        self._saved = saved
        self._scheme = scheme
        self._decimal_mark = decimal_mark
        # The fingerprints of the marker's cells by column, from last time and from this time.
        self._old_fingerprints = _recorded_fingerprints(self.row, scheme)
        self._new_fingerprints = dict(self._old_fingerprints)
        self._changed: list[CellChange] = []
        self._overruled: list[CellChange] = []
        self._replaced: list[CellChange] = []

    @property
    def is_student_row(self) -> bool:
        """Whether this is a student's row, and not one that the teacher added, such as an average.

        A row is a student's if that student has just been marked. It is also if it has a `record`
        cell, which an earlier marking wrote.
        """
        return self.student is not None or self.row.record is not None

    def write_marks(self) -> None:
        """Write the student's new cells, if there are any, and bring the total up to date.

        The row of a student who was not marked this time is only repaired, where a spreadsheet or a
        slip has spoiled it. A sheet with no `total` column gets no total.
        """
        if self.student is not None:
            self._write_new_cells(self.student)
        elif self.is_student_row:  # It is kept from an earlier marking.
            self._restore_emptied_marks()
            self._escape_formulas_again()
        if TOTAL in self._scheme.columns:
            self._write_total()

    def _write_new_cells(self, student: SheetRow) -> None:
        """Write a student's new results into the row, except for the name, id, total and rank."""
        for column in self._scheme.columns_in(Role.FACT, Role.MARK, Role.POINTS):
            if column not in (NAME, ID):
                self._write(column, write_cell(student.value(column), column, self._decimal_mark))

    def _restore_emptied_marks(self) -> None:
        """Put back each mark in the row that has been emptied since the marking program wrote it.

        The row's `record` cell has a fingerprint, or short stand-in, for each cell that the program
        wrote. A number's fingerprint is the number itself.
        """
        for column in self._scheme.columns_in(Role.MARK, Role.POINTS):
            recorded = self._old_fingerprints.get(column.key, "")
            is_empty = not self.row.cell(column).strip()
            if is_empty and read_number(recorded) is not None:
                self.row.cells[column.key] = recorded.replace(".", self._decimal_mark)

    def _escape_formulas_again(self) -> None:
        """Put back the apostrophe before any text of the marker's that would run as a formula.

        A spreadsheet may drop that apostrophe in saving. What the teacher typed is left alone.
        """
        for column in self._scheme.columns_in(Role.FACT):
            cell = self.row.cell(column)
            is_unedited = fingerprint(cell) == self._old_fingerprints.get(column.key)
            is_text = read_number(cell) is None  # A number such as -1 needs no apostrophe.
            if is_unedited and is_text:
                self.row.cells[column.key] = escape_formula(cell)

    def _write_total(self) -> None:
        """Write the sum of the row's points and its adjustment in the `total` column.

        A cell that is no number, or is out of range, leaves the row with no sum. A student's total
        is then emptied. A row that the teacher added, such as an average, then keeps the total that
        it has.
        """
        total = _sum_of(self.row, self._counted_columns())
        if total is not None:
            self._write(TOTAL, write_cell(float(total), TOTAL, self._decimal_mark))
        elif self.is_student_row:
            self._write(TOTAL, "")

    def _counted_columns(self) -> list[Column]:
        """Return the columns that make up this row's total. An empty adjustment is left out."""
        columns = self._scheme.columns_in(Role.POINTS, Role.BY_HAND)
        if self.row.cell(ADJUSTMENT).strip():
            columns.append(ADJUSTMENT)
        return columns

    def write_rank(self, rank: int | None) -> None:
        """Write the row's rank, or empty the cell for None.

        A row that the teacher added, and that is no student's, is not emptied.
        """
        if rank is not None or self.is_student_row:
            self._write(RANK, write_cell(rank, RANK))

    def _write(self, column: Column, new_text: str) -> None:
        """Put a new result in one cell of the row, unless the teacher's own text there can stay.

        Cells are compared by fingerprint, which ignores how a spreadsheet has respelled them. Any
        difference from `new_text` is noted for the report.
        """
        saved_text = self.row.cell(column)
        change = CellChange(column, saved_text, new_text)
        self._new_fingerprints[column.key] = fingerprint(new_text)
        is_different = fingerprint(saved_text) != fingerprint(new_text)
        if is_different and self._is_typed_by_teacher(column):
            if self._keeps_teachers_text(column, new_text):
                self._overruled.append(change)
                return
            self._replaced.append(change)
        if is_different and column.role in (Role.MARK, Role.POINTS, Role.TOTAL):
            self._changed.append(change)
        self.row.cells[column.key] = new_text

    def _is_typed_by_teacher(self, column: Column) -> bool:
        """Return whether a cell is filled, and is not what the marking program last wrote there."""
        cell_fingerprint = fingerprint(self.row.cell(column))
        is_filled = cell_fingerprint != ""
        return is_filled and cell_fingerprint != self._old_fingerprints.get(column.key)

    def _keeps_teachers_text(self, column: Column, new_text: str) -> bool:
        """Return whether a cell keeps what the teacher typed, now that marking gives `new_text`."""
        if column == TOTAL and self.is_student_row:
            return False  # A student's total is always worked out.
        if new_text:
            # The teacher has already overruled an unchanged result, but has not seen a new one.
            is_result_unchanged = fingerprint(new_text) == self._old_fingerprints.get(column.key)
            return is_result_unchanged
        # Marking gives nothing for this cell, so points that are there can stay.
        if column.role is Role.POINTS:
            return True
        # Only the `record` cell shows who wrote the text. Without one, it may be an old result.
        return self.row.record is not None

    def finish(self) -> UpdatedRow:
        """Write the row's name, id and `record` cells, and return it with a list of its changes.

        The `record` cell notes what the marking program wrote, for the next marking to compare
        with. A row that is no student's gets none of these cells.
        """
        record = self._new_record()
        unreadable = []
        if record is not None:  # It is a student's row.
            self._write_identity(NAME, record.name)
            self._write_identity(ID, record.id)
            self.row.record = record
            self.row.cells[RECORD] = str(record)
            unreadable = self._unreadable_columns()
        return UpdatedRow(
            self.row,
            self._saved,
            self.student,
            self._changed,
            self._overruled,
            self._replaced,
            unreadable,
        )

    def _new_record(self) -> MarkerRecord | None:
        """Return a note of what the marking program wrote in this row, for its `record` cell.

        Return None if the row is no student's. The note keeps the name that it was first given,
        since the "(2)" that tells two students of one name apart may differ from one marking to the
        next.
        """
        old_record = self.row.record
        student = self.student
        if student is None:  # Nobody was marked for this row this time.
            if old_record is None:
                return None
            return replace(old_record, fingerprints=self._new_fingerprints)
        return MarkerRecord(
            assignment=self._scheme.assignment,
            rubric=self._scheme.rubric,
            name=old_record.name if old_record else student.name,
            id=old_record.id if old_record and old_record.id else student.id,
            failed=student.failed,
            fingerprints=self._new_fingerprints,
        )

    def _write_identity(self, column: Column, text: str) -> None:
        """Write a student's name or id in its column, unless the teacher typed another there.

        Writing the same text again mends what Excel has spoiled, such as the zeros of 007.
        """
        cell = self.row.cell(column)
        if not cell.strip() or matches_despite_excel(cell, text):
            self.row.cells[column.key] = escape_formula(text)

    def _unreadable_columns(self) -> list[Column]:
        """Return the columns that should count in this row's total, but hold no valid points."""
        if TOTAL not in self._scheme.columns:
            return []
        filled = [column for column in self._counted_columns() if self.row.cell(column).strip()]
        return [column for column in filled if read_points(self.row.cell(column), column) is None]


def _recorded_fingerprints(row: SavedRow, scheme: Scheme) -> dict[str, str]:
    """Return what the marking program last wrote in a row, as a fingerprint for each column.

    A fingerprint is a short text that stands for a cell's contents. The row's `record` cell holds
    them. If the row has no such cell, the program is taken to have written the sum of the row's
    points as its total. That keeps such a total from being mistaken for the teacher's own.
    """
    if row.record is not None:
        return dict(row.record.fingerprints)
    total = _sum_of(row, scheme.columns_in(Role.POINTS))
    if TOTAL not in scheme.columns or total is None:
        return {}
    return {TOTAL.key: fingerprint(str(total))}


def _sum_of(row: SavedRow, columns: Sequence[Column]) -> Decimal | None:
    """Return the sum of a row's cells in some columns, or None if one has no valid points."""
    total = Decimal(0)
    for column in columns:
        number = read_points(row.cell(column), column)
        if number is None:
            return None
        total += number
    return total
