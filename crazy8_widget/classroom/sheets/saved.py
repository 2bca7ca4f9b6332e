"""A sheet's CSV file as the teacher left it: reading it, and writing it back in the same form."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from .cells import matches_despite_excel, read_text
from .records import RECORD, MarkerRecord, read_record
from .scheme import ID, NAME, Column, Role, Scheme

_DELIMITERS = ",;\t|"
_DECIMAL_FIGURE = re.compile(r"-?\d+(?P<decimal_mark>[.,])\d+")


class UnusableSheet(ValueError):
    """Why marks cannot go into a file, as a sentence that follows the file's name."""


@dataclass
class SavedRow:
    """One line under the header: a student's, a blank one, or one that the teacher added.

    `cells` has each cell under its column's key (see `SavedSheet`). `number` counts from 1 at the
    top of the file, as a spreadsheet does.
    """

    number: int
    cells: dict[str, str]
    record: MarkerRecord | None = None

    def cell(self, column: Column) -> str:
        """Return the text in one of the marker's columns."""
        return self.cells.get(column.key, "")

    @property
    def name(self) -> str:
        """The name that the row shows."""
        return read_text(self.cell(NAME))

    @property
    def id(self) -> str:
        """The student's id from the row's `record` cell, or else from its `id` cell.

        The `record` cell keeps the id as it was first written, and Excel does not spoil it.
        """
        if self.record and self.record.id:
            return self.record.id
        return read_text(self.cell(ID))


@dataclass
class SavedSheet:
    """The contents of a CSV, and the way that they were written.

    `header` leads from each column's key to its heading, in order. The key of one of the marker's
    columns is its name in lower case. The teacher's headings may repeat or be blank, so each of
    their columns has a key such as "#7".
    """

    header: dict[str, str] = field(default_factory=dict)
    rows: list[SavedRow] = field(default_factory=list)
    title_lines: list[list[str]] = field(default_factory=list)
    delimiter: str = ","
    decimal_mark: str = "."

    def teachers_headings(self) -> list[str]:
        """Return the headings of the columns that the teacher added."""
        added = [heading for key, heading in self.header.items() if key.startswith("#")]
        return [heading.strip() for heading in added if heading.strip()]

    def to_bytes(self) -> bytes:
        """Return the CSV. It starts with a byte-order mark, without which Excel misreads it."""
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self.delimiter)
        writer.writerows(self.title_lines)
        writer.writerow(self.header.values())
        for row in self.rows:
            writer.writerow(row.cells.get(key, "") for key in self.header)
        return text.getvalue().encode("utf-8-sig", errors="replace")


def read_sheet(text: str, scheme: Scheme) -> SavedSheet:
    """Return the sheet in a CSV's text. Raises UnusableSheet unless it is this assignment's.

    Blank text gives an empty sheet. `scheme` names the assignment, and lists its columns.
    """
    if not text.strip():
        return SavedSheet()
    delimiter, header_index = _find_header(text)
    lines = _read_lines(text, delimiter)
    width = max(len(line) for line in lines[header_index:])
    header = _read_header(lines[header_index], width, scheme)
    rows = []
    for index in range(header_index + 1, len(lines)):
        row_number = index + 1  # A spreadsheet counts its rows from 1.
        rows.append(_read_row(row_number, lines[index], header))
    _check_assignment(header, rows, scheme)
    _refuse_shuffled_records(rows)
    _drop_copied_records(rows)
    return SavedSheet(header, rows, lines[:header_index], delimiter, _decimal_mark(rows, delimiter))


def check_kind_of_work(text: str, work: str) -> None:
    """Raise UnusableSheet unless a CSV's text could be a sheet for such work as "programs".

    Each student's row has a `record` cell, which names its assignment. That name must start with
    `work`. Blank text passes, since it will become a new sheet.
    """
    if not text.strip():
        return
    delimiter, _ = _find_header(text)
    for line in _read_lines(text, delimiter):
        for cell in line:
            record = read_record(cell)
            if record is not None and not record.assignment.startswith(work):
                raise UnusableSheet(f"holds the marks for {record.assignment}, not for {work}.")


def _find_header(text: str) -> tuple[str, int]:
    """Return the delimiter of a CSV, and the index of the line that names its columns.

    That is the first line with at least two of the headings `name`, `id` and `record`. Raises
    UnusableSheet if there is no such line.
    """
    for delimiter in _DELIMITERS:
        lines = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        try:
            for index, line in enumerate(lines):
                headings = {cell.strip().casefold() for cell in line}
                if len(headings & {NAME.key, ID.key, RECORD}) >= 2:
                    return delimiter, index
        except csv.Error:
            continue
    raise UnusableSheet("has no `name` and `id` columns, so it is no sheet of marks.")


def _read_lines(text: str, delimiter: str) -> list[list[str]]:
    """Return the cells on each line of a CSV.

    A stray quote raises UnusableSheet, since it would otherwise swallow the rows after it.
    """
    lines: list[list[str]] = []
    try:
        for line in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True):
            lines.append(line)
    except csv.Error as error:
        raise UnusableSheet(
            f"cannot be read from row {len(lines) + 1} on ({error}). Look for a stray quote there."
        ) from None
    return lines


def _read_header(headings: Sequence[str], width: int, scheme: Scheme) -> dict[str, str]:
    """Return the heading of each of `width` columns, by the column's key.

    `scheme` lists the columns that the marking program writes. The key of such a column is its name
    in lower case. A column that the teacher added gets a key from its index, such as "#7", since
    its heading may repeat or be blank.
    """
    known_keys = {RECORD, *(column.key for column in scheme.columns)}
    header = {}
    for index in range(width):
        heading = headings[index] if index < len(headings) else ""
        key = read_text(heading).casefold()
        if key in header and key in known_keys:
            raise UnusableSheet(f"has two columns called `{key}`. Rename the one that you added.")
        if key not in known_keys:
            key = f"#{index}"
        header[key] = heading
    return header


def _read_row(number: int, line: Sequence[str], header: dict[str, str]) -> SavedRow:
    """Return a line of the CSV as the row with this `number`.

    The row's `record` cell is a note of what the marking program wrote in the row. Raises
    UnusableSheet if that note is in another column, or if the `record` cell holds other text.
    """
    cells = dict(zip(header, line, strict=False))
    record = read_record(cells.get(RECORD, ""))
    if record is not None:
        return SavedRow(number, cells, record)
    if any(read_record(cell) for cell in line):
        raise UnusableSheet(
            f"has cells out of place in row {number}. Move them back, so that the cell that "
            f"starts with `For=` is under the heading `{RECORD}`."
        )
    if cells.get(RECORD, "").strip():
        raise UnusableSheet(
            f"has other text in the `{RECORD}` column, in row {number}. Move it to another column."
        )
    return SavedRow(number, cells)


def _check_assignment(header: dict[str, str], rows: Sequence[SavedRow], scheme: Scheme) -> None:
    """Raise UnusableSheet if a sheet is for another assignment than the scheme's.

    Each student's row names its assignment in its `record` cell. A sheet with no such cells is
    accepted if it has every column of marks that `scheme` lists.
    """
    records = [row.record for row in rows if row.record]
    for record in records:
        if record.assignment != scheme.assignment:
            raise UnusableSheet(
                f"holds the marks for {record.assignment}, not for {scheme.assignment}. "
                "To add to it, mark with the options that you used before."
            )
    if records:
        return
    for column in scheme.columns_in(Role.MARK, Role.POINTS, Role.TOTAL):
        if column.key not in header:
            raise UnusableSheet(
                f"has no `{column.name}` column, so it is no sheet for {scheme.assignment}."
            )


def _refuse_shuffled_records(rows: Sequence[SavedRow]) -> None:
    """Raise UnusableSheet if a student's name stands beside another student's `record` cell.

    The `record` cell says whose row it was when the marks were written. A name and a record come
    apart if the teacher sorts only some of the columns.
    """
    recorded_names = {row.record.name for row in rows if row.record}
    for row in rows:
        if row.record is None or matches_despite_excel(row.name, row.record.name):
            continue
        # A teacher may shorten "Ann (2)" to "Ann", which is no sign of shuffling.
        if row.record.name.startswith(f"{row.name} ("):
            continue
        shows_another_students_name = row.name in recorded_names
        if shows_another_students_name:
            raise UnusableSheet(
                f"has the name of {row.name} but the record of {row.record.name} in row "
                f"{row.number}, as if only some columns were sorted. Undo that. If every mark "
                f"is beside the right name, delete the `{RECORD}` column instead."
            )


def _drop_copied_records(rows: Sequence[SavedRow]) -> None:
    """Empty the `record` cell of each row that the teacher copied and gave to another student.

    The `record` cell says whose row it was when the marks were written. If several rows have the
    same student's record, only the rows that still show that student's name keep the record.
    """
    rows_per_student = Counter((row.record.name, row.record.id) for row in rows if row.record)
    for row in rows:
        if row.record is None or rows_per_student[row.record.name, row.record.id] == 1:
            continue
        if not matches_despite_excel(row.name, row.record.name):
            row.record = None
            row.cells[RECORD] = ""


def _decimal_mark(rows: Sequence[SavedRow], delimiter: str) -> str:
    """Return the decimal mark, "." or ",", that most of the sheet's figures use.

    If neither is commoner, a sheet whose cells are separated by semicolons gets a comma, and any
    other gets a point.
    """
    counts: Counter[str] = Counter()
    for row in rows:
        for cell in row.cells.values():
            figure = _DECIMAL_FIGURE.fullmatch(cell.strip())
            if figure:
                counts[figure["decimal_mark"]] += 1
    if counts["."] == counts[","]:
        return "," if delimiter == ";" else "."
    return "," if counts[","] > counts["."] else "."
