"""Saving marks to a CSV file that may already hold some, and telling what that changed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from ...engine.notation import printable
from ...files.reading import decode
from ...files.writing import read_output_path, write_output
from .cells import read_points, read_text
from .editing import UpdatedRow
from .records import MarkerRecord
from .report import report_lines
from .saved import SavedRow, SavedSheet, UnusableSheet, check_kind_of_work, read_sheet
from .scheme import COMMENT, Cell, Role, Scheme, SheetRow
from .updating import update_sheet


@dataclass(frozen=True)
class SheetUpdate:
    """What saving did.

    Attributes:
        report: What to tell the teacher. It is empty if the file was new.
        marked: The rows of the students who were marked, in the order in which they were given,
            with the teacher's cells in them.
        kept: The rows of the other students.
    """

    report: str
    marked: Sequence[SheetRow]
    kept: Sequence[SheetRow]


def check_sheet_path(path: object, expected: Scheme | str) -> None:
    """Raise now, before any work is done, if marks could not be saved to this file.

    `expected` is the layout that the sheet should have. If that is not known yet, `expected` is the
    kind of work instead, such as "programs".
    """
    file = read_output_path(path)
    text = decode(_contents(file))
    with _errors_naming(file):
        if isinstance(expected, Scheme):
            read_sheet(text, expected)
        else:
            check_kind_of_work(text, expected)


def check_update(path: object, scheme: Scheme, students: Sequence[SheetRow]) -> None:
    """Raise now if these students' marks, once they are known, could not go into this file."""
    file = read_output_path(path)
    with _errors_naming(file):
        saved = read_sheet(decode(_contents(file)), scheme)
        update_sheet(saved, scheme, students)  # This is a dry run: it writes nothing to the file.


def save_sheet(path: object, scheme: Scheme, students: Sequence[SheetRow]) -> SheetUpdate:
    """Write the students' rows into a CSV, keep all else that it holds, and return what changed.

    If anything of the teacher's might be lost, the old file is first saved under another name.
    """
    file = read_output_path(path)
    old_bytes = _contents(file)
    with _errors_naming(file):
        saved = read_sheet(decode(old_bytes), scheme)
        sheet, rows = update_sheet(saved, scheme, students)
    is_new_sheet = not saved.header
    report = [] if is_new_sheet else list(report_lines(str(file), saved, rows, scheme))
    reason = _reason_for_a_backup(old_bytes, saved, rows)
    if reason:
        copy = write_output(_backup_path(file), old_bytes)
        report.append(f"The old sheet is kept as {copy}, {reason}")
    write_output(file, sheet.to_bytes())
    marked, kept = _final_rows(rows, students, scheme)
    return SheetUpdate("\n".join(printable(line) for line in report), marked, kept)


def _reason_for_a_backup(data: bytes, saved: SavedSheet, rows: Sequence[UpdatedRow]) -> str:
    """Return why the old file should be backed up, as "because ...", or "" if it need not be.

    `data` is the old file's bytes, `saved` is what was read from them, and `rows` are the rows
    after the update.
    """
    if _is_encoding_guessed(data, saved):
        return (
            "because it was not saved as CSV UTF-8. Its letters were read as Western European. "
            "If they look wrong, save the old sheet as CSV UTF-8, and mark into that."
        )
    overwritten_rows = [row for row in rows if row.saved and row.replaced]
    if any(row.had_record for row in overwritten_rows):
        return "because it has what you typed."
    if overwritten_rows:
        return "because with no `record` your cells cannot be told from the marker's."
    return ""


def _final_rows(
    rows: Sequence[UpdatedRow], students: Sequence[SheetRow], scheme: Scheme
) -> tuple[list[SheetRow], list[SheetRow]]:
    """Return the students' rows of the updated sheet, as two lists.

    The first list has the `students` who were just marked, in the same order. The second has the
    students who were kept from an earlier marking.
    """
    marked = {}
    kept = []
    for each in rows:
        if each.row.record is None:  # It is no student's row.
            continue
        final = _final_row(each.row, each.row.record, scheme)
        if each.student is None:
            kept.append(final)
        else:
            marked[each.student.name] = final
    return [marked[student.name] for student in students], kept


def _contents(file: Path) -> bytes:
    """Return a file's bytes. A missing file has none, and nor has a device like /dev/stdout."""
    return file.read_bytes() if file.is_file() else b""


@contextmanager
def _errors_naming(file: Path) -> Iterator[None]:
    """Turn an UnusableSheet into an error that names the file, and says that it is unharmed."""
    try:
        yield
    except UnusableSheet as error:
        message = f"{file} {error} It was left as it is. For a new sheet, name another file."
        raise ValueError(printable(message)) from None


def _is_encoding_guessed(data: bytes, saved: SavedSheet) -> bool:
    """Return whether a CSV's letters may have been misread, since it is not UTF-8 or UTF-16.

    `data` is the file's bytes, and `saved` is what was read from them.
    """
    is_utf_8 = "\N{REPLACEMENT CHARACTER}" not in data.decode(errors="replace")
    is_utf_16 = b"\0" in data  # In UTF-16, each ASCII character has a zero byte.
    is_encoding_known = is_utf_8 or is_utf_16 or any(map(_confirms_encoding, saved.rows))
    return not is_encoding_known


def _confirms_encoding(row: SavedRow) -> bool:
    """Return whether a row's name shows that the file was read in the right encoding.

    The row's `record` cell has a copy of the name, in a form that no encoding changes. A name with
    letters outside ASCII matches that copy only if it was read rightly.
    """
    if row.record is None or row.name.isascii():
        return False
    return row.name == row.record.name


def _backup_path(file: Path) -> Path:
    """Return the first of marks.old-1.csv, marks.old-2.csv and so on that does not exist."""
    names = (file.with_name(f"{file.stem}.old-{number}{file.suffix}") for number in count(1))
    return next(name for name in names if not name.exists())


def _final_row(row: SavedRow, record: MarkerRecord, scheme: Scheme) -> SheetRow:
    """Return a student's row as the sheet now has it, with the teacher's points and comment.

    `record` is the row's note of what the marking program wrote. The name, the id and the failed
    checks come from that note. Valid points become floats, other cells stay text, and an empty cell
    becomes None.
    """
    cells: dict[str, Cell] = {}
    for column in scheme.columns:
        cell = row.cell(column)
        number = read_points(cell, column)
        is_text_column = column.role is Role.FACT or column == COMMENT  # even if it holds "7"
        if is_text_column or number is None:
            cells[column.name] = read_text(cell) or None
        else:
            cells[column.name] = float(number)
    return SheetRow(record.name, record.id, cells, record.failed, record.checksum())
