"""Putting new marks into a saved sheet, around the cells that the teacher typed."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import NamedTuple

from .cells import as_text, fingerprint, is_copy_of, read_number, read_text, write_cell
from .matching import match_rows
from .records import RECORD, MarkerRecord
from .saved import SavedRow, SavedSheet, UnusableSheet
from .scheme import ADJUSTMENT, ID, NAME, RANK, TOTAL, Column, Role, Scheme, SheetRow

_MARKS = (Role.MARK, Role.POINTS, Role.TOTAL)
_LINES = (Role.POINTS, Role.BY_HAND)


class CellChange(NamedTuple):
    """A cell of a saved row in which the sheet had one text and the marker now has another."""

    column: Column
    saved: str
    marked: str


@dataclass
class UpdatedRow:
    """A row of the new sheet, and what happened to its cells.

    Attributes:
        row: The row as it will be written.
        student: The student's new marks, if they were marked this time.
        is_new: Whether the saved sheet lacked the row.
        had_record: Whether the saved row had a record, by which to know the teacher's cells.
        changed: The marks that changed.
        overruled: The cells in which the teacher's text was kept, though the marker has another.
        replaced: The cells in which the teacher's text had to make way.
        unreadable: The columns that should count in the total, but hold no number.
    """

    row: SavedRow
    student: SheetRow | None
    is_new: bool = False
    had_record: bool = False
    changed: list[CellChange] = field(default_factory=list)
    overruled: list[CellChange] = field(default_factory=list)
    replaced: list[CellChange] = field(default_factory=list)
    unreadable: list[Column] = field(default_factory=list)


def update_sheet(
    saved: SavedSheet, scheme: Scheme, students: Sequence[SheetRow]
) -> tuple[SavedSheet, list[UpdatedRow]]:
    """Return the sheet with the students' new marks in it, and what happened to each row."""
    matched = match_rows(students, saved.rows, scheme)
    _refuse_mixed_points([row for row in saved.rows if row.number not in matched], scheme)
    rows = [_saved_row(row, matched.get(row.number)) for row in saved.rows]
    after_students = _end_of_students(rows)
    rows[after_students:after_students] = _new_rows(students, matched)
    editors = [_RowEditor(row, scheme, saved.decimal_mark) for row in rows]
    for editor in editors:
        editor.write_marks()
        if TOTAL in scheme.columns:
            editor.write_total()
    if RANK in scheme.columns:
        for editor, rank in zip(editors, _ranks(rows, scheme), strict=True):
            editor.write_rank(rank)
    for editor in editors:
        editor.write_record()
    header = _with_every_column(saved.header, scheme)
    return replace(saved, header=header, rows=[each.row for each in rows]), rows


def _saved_row(row: SavedRow, student: SheetRow | None) -> UpdatedRow:
    """Return a copy of a saved row, ready to be written into."""
    copy = replace(row, cells=dict(row.cells))
    return UpdatedRow(copy, student, had_record=row.record is not None)


def _refuse_mixed_points(kept: Sequence[SavedRow], scheme: Scheme) -> None:
    """Refuse to keep a row whose lines were worth other points than they are now."""
    for row in kept:
        if row.record and row.record.points != scheme.points:
            before = row.record.points.split()
            now = scheme.points.split()
            only_before = " ".join(line for line in before if line not in now)
            only_now = " ".join(line for line in now if line not in before)
            raise UnusableSheet(
                f"has {row.name} marked with other points ({only_before or 'fewer lines'}) than "
                f"these ({only_now or 'fewer lines'}). Give the options that you gave before, "
                "or mark every student in the sheet again."
            )


def _end_of_students(rows: Sequence[UpdatedRow]) -> int:
    """Return the place for new rows: after the students, and before such rows as an average."""
    places = [place for place, each in enumerate(rows) if each.row.record]
    if not places:
        places = [place for place, each in enumerate(rows) if each.row.name]
    return max(places, default=-1) + 1


def _new_rows(students: Sequence[SheetRow], matched: dict[int, SheetRow]) -> list[UpdatedRow]:
    """Return an empty row for each student whom the saved sheet lacks."""
    placed = {student.name for student in matched.values()}
    missing = [student for student in students if student.name not in placed]
    return [UpdatedRow(SavedRow(0, {}), student, is_new=True) for student in missing]


def _with_every_column(header: dict[str, str], scheme: Scheme) -> dict[str, str]:
    """Return the header with each column that it lacks put in after its usual neighbour."""
    keys = list(header)
    headings = dict(header)
    place = 0
    for name in [*(column.name for column in scheme.columns), RECORD]:
        key = name.casefold()
        if key not in keys:
            keys.insert(place, key)
            headings[key] = as_text(name)
        place = keys.index(key) + 1
    return {key: headings[key] for key in keys}


def _ranks(rows: Sequence[UpdatedRow], scheme: Scheme) -> list[int | None]:
    """Return each row's rank in the whole sheet, or None for a row that cannot be ranked."""
    has_kept_marks = any(each.student is None and each.row.cell(RANK.name) for each in rows)
    if scheme.ranked_by is not None and has_kept_marks:
        return _ranks_by(scheme.ranked_by, rows)
    ranks: list[int | None] = []
    for each in rows:
        rank = each.student.value(RANK) if each.student else None
        ranks.append(rank if isinstance(rank, int) else None)
    return ranks


def _ranks_by(column: Column, rows: Sequence[UpdatedRow]) -> list[int | None]:
    """Return each row's rank by the figure in one column. An empty figure counts as nothing."""
    figures: dict[int, Decimal] = {}
    for place, each in enumerate(rows):
        if each.student or each.row.record or each.row.cell(RANK.name):
            figures[place] = read_number(each.row.cell(column.name)) or Decimal(0)
    ranks: list[int | None] = [None] * len(rows)
    for place, figure in figures.items():
        better = [other for other in figures.values() if other > figure]
        ranks[place] = len(better) + 1
    return ranks


class _RowEditor:
    """Writes the marker's cells into one row, and notes in it what happened to each."""

    def __init__(self, updated: UpdatedRow, scheme: Scheme, decimal_mark: str) -> None:
        self._updated = updated
        self._row = updated.row
        self._scheme = scheme
        self._decimal_mark = decimal_mark
        record = updated.row.record
        # The fingerprints of the marker's cells, as they were last time and as they are now.
        self._before = dict(record.fingerprints) if record else {}
        self._now = dict(self._before)

    def write_marks(self) -> None:
        """Write every cell but the total and the rank, which follow from the others."""
        student = self._updated.student
        if student is not None:
            for column in self._scheme.columns_in(Role.FACT, Role.MARK, Role.POINTS):
                if column not in (NAME, ID):
                    marked = write_cell(student.value(column), column, self._decimal_mark)
                    self._write(column, marked)
        elif self._row.record:
            self._restore_marks()
        identity = self._identity()
        if identity is not None:
            name, student_id = identity
            self._write_identity(NAME, name)
            self._write_identity(ID, student_id)

    def _restore_marks(self) -> None:
        """In a row that is kept, fill emptied marks from the record, and keep text from running."""
        for column in self._scheme.columns_in(Role.MARK, Role.POINTS):
            recorded = self._before.get(column.name.casefold(), "")
            if not self._row.cell(column.name).strip() and read_number(recorded) is not None:
                self._set(column, recorded.replace(".", self._decimal_mark))
        for column in self._scheme.columns_in(Role.FACT):
            saved = self._row.cell(column.name)
            is_markers = fingerprint(saved) == self._before.get(column.name.casefold())
            if is_markers and read_number(saved) is None:
                self._set(column, as_text(saved))

    def _identity(self) -> tuple[str, str] | None:
        """Return the name and id under which the row is recorded, or None for a teacher's row."""
        student = self._updated.student
        record = self._row.record
        if record is not None:
            new_id = student.id if student else ""
            return record.name, record.id or new_id
        if student is not None:
            return student.name, student.id
        return None

    def _write_identity(self, column: Column, text: str) -> None:
        """Write a name or an id again, since Excel spoils some, unless the teacher changed it."""
        saved = self._row.cell(column.name)
        if not saved.strip() or is_copy_of(saved, text):
            self._set(column, as_text(text))

    def write_total(self) -> None:
        """Add up the row's lines and its adjustment, and write that as its total."""
        if not self._row.name:
            return
        if self._row.record is None:
            # The marker would have written the sum of its own lines.
            markers_sum = self._sum(self._scheme.columns_in(Role.POINTS))
            self._before[TOTAL.name] = fingerprint(self._figure(markers_sum))
        counted = self._scheme.columns_in(*_LINES)
        if self._row.cell(ADJUSTMENT.name).strip():
            counted.append(ADJUSTMENT)
        total = self._sum(counted)
        if total is None and self._identity() is None:
            return
        for column in counted:
            cell = self._row.cell(column.name)
            if cell.strip() and read_number(cell) is None:
                self._updated.unreadable.append(column)
        self._write(TOTAL, self._figure(total))

    def _sum(self, columns: Sequence[Column]) -> Decimal | None:
        """Return the sum of the row's cells in some columns, or None if one holds no number."""
        total = Decimal(0)
        for column in columns:
            number = read_number(self._row.cell(column.name))
            if number is None:
                return None
            total += number
        return total

    def _figure(self, total: Decimal | None) -> str:
        return "" if total is None else write_cell(float(total), TOTAL, self._decimal_mark)

    def write_rank(self, rank: int | None) -> None:
        """Write the row's rank. A row of the teacher's own, which has none, is left alone."""
        if rank is not None or self._row.record:
            self._write(RANK, write_cell(rank, RANK))

    def _write(self, column: Column, marked: str) -> None:
        """Put the marker's text in a cell, unless what the teacher typed there can stay."""
        key = column.name.casefold()
        change = CellChange(column, self._row.cell(key), marked)
        self._now[key] = fingerprint(marked)
        if fingerprint(change.saved) == fingerprint(marked):
            self._set(column, marked)
            return
        is_typed = fingerprint(change.saved) not in ("", self._before.get(key))
        if is_typed and self._can_stay(column, marked):
            if marked:
                self._updated.overruled.append(change)
            return
        if is_typed:
            self._updated.replaced.append(change)
        if column.role in _MARKS and not self._updated.is_new:
            self._updated.changed.append(change)
        self._set(column, marked)

    def _can_stay(self, column: Column, marked: str) -> bool:
        """Return whether a typed cell still stands: the marker has no mark, or the same as before.

        A row with no record does not tell the teacher's text from the marker's old text, which
        must not outlive the work that it was about. Only points stay there.
        """
        if marked:
            return fingerprint(marked) == self._before.get(column.name.casefold())
        return self._row.record is not None or column.role is Role.POINTS

    def _set(self, column: Column, text: str) -> None:
        self._row.cells[column.name.casefold()] = text

    def write_record(self) -> None:
        """Write down what the marker has put in the row, for the next time."""
        identity = self._identity()
        if identity is None:
            return
        marked = self._updated.student or self._row.record
        failed = marked.failed if marked else ()
        name, student_id = identity
        scheme = self._scheme
        record = MarkerRecord(scheme.assignment, scheme.points, name, student_id, failed, self._now)
        self._row.record = record
        self._row.cells[RECORD] = str(record)


def final_row(updated: UpdatedRow, scheme: Scheme) -> SheetRow:
    """Return a student's row as the sheet now has it, with the teacher's points and comment."""
    row = updated.row
    cells: dict[str, str | float | None] = {}
    for column in scheme.columns:
        cell = row.cell(column.name)
        number = read_number(cell)
        is_figure = column.role in (*_MARKS, *_LINES) or column == ADJUSTMENT
        if is_figure and number is not None:
            cells[column.name] = float(number)
        else:
            cells[column.name] = read_text(cell) or None
    if row.record is None:
        return SheetRow(row.name, row.id, cells)
    return SheetRow(row.record.name, row.record.id, cells, row.record.failed)
