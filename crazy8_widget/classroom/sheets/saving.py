"""Saving marks to a CSV file that may already hold some, and telling what that changed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from ...engine.notation import printable
from ...engine.sentences.grammar import counted, listed
from ...files.reading import decode
from ...files.writing import read_output_path, write_output
from .cells import read_text
from .saved import SavedSheet, UnusableSheet, read_sheet
from .scheme import TOTAL, Scheme, SheetRow
from .updating import UpdatedRow, final_row, update_sheet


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


def check_sheet_path(path: object, scheme: Scheme) -> None:
    """Raise now, before any work is done, if this assignment's marks could not be saved here."""
    file = read_output_path(path)
    with _naming(file):
        read_sheet(decode(_contents(file)), scheme)


def save_sheet(path: object, scheme: Scheme, students: Sequence[SheetRow]) -> SheetUpdate:
    """Write the students' rows into a CSV, and keep all else that it holds."""
    file = read_output_path(path)
    old_bytes = _contents(file)
    with _naming(file):
        saved = read_sheet(decode(old_bytes), scheme)
        sheet, rows = update_sheet(saved, scheme, students)
    report = _report(file, saved, rows, scheme) if saved.header else []
    is_guessed = _is_encoding_guessed(old_bytes, saved)
    if is_guessed:
        report.append(
            "The sheet was not saved as CSV UTF-8, so its letters were read as Western European. "
            "If they look wrong, save the old sheet as CSV UTF-8 and mark into that."
        )
    if is_guessed or any(each.replaced for each in rows):
        report.append(f"The old sheet is kept as {write_output(_spare_name(file), old_bytes)}.")
    write_output(file, sheet.to_bytes())
    marked = {each.student.name: final_row(each, scheme) for each in rows if each.student}
    return SheetUpdate(
        report="\n".join(map(printable, report)),
        marked=[marked[student.name] for student in students],
        kept=[final_row(each, scheme) for each in rows if each.row.record and not each.student],
    )


def _contents(file: Path) -> bytes:
    """Return a file's bytes. A missing file has none, and nor has a device like /dev/stdout."""
    return file.read_bytes() if file.is_file() else b""


@contextmanager
def _naming(file: Path) -> Iterator[None]:
    """Turn an UnusableSheet into an error that names the file, and says that it is unharmed."""
    try:
        yield
    except UnusableSheet as error:
        message = f"{file} {error} It was left as it is. For a new sheet, name another file."
        raise ValueError(printable(message)) from None


def _is_encoding_guessed(data: bytes, saved: SavedSheet) -> bool:
    """Return whether a sheet is in a regional encoding that no student's name confirms."""
    is_utf_8 = "\N{REPLACEMENT CHARACTER}" not in data.decode(errors="replace")
    is_utf_16 = b"\0" in data
    if is_utf_8 or is_utf_16:
        return False
    for row in saved.rows:
        if row.record and not row.name.isascii() and row.name == row.record.name:
            return False
    return True


def _spare_name(file: Path) -> Path:
    """Return the first of marks.old-1.csv, marks.old-2.csv and so on that does not exist."""
    names = (file.with_name(f"{file.stem}.old-{number}{file.suffix}") for number in count(1))
    return next(name for name in names if not name.exists())


def _report(file: Path, saved: SavedSheet, rows: Sequence[UpdatedRow], scheme: Scheme) -> list[str]:
    """Return the lines that tell the teacher what happened to a sheet that existed."""
    added = [each.row.name for each in rows if each.is_new]
    updated = [each for each in rows if each.student and not each.is_new]
    kept = [each for each in rows if each.row.name and not each.student]
    lines = [
        f"{file}: updated {counted(len(updated), 'row')}, added {len(added)} and kept {len(kept)}."
    ]
    if added:
        lines.append(f"Added {listed(added)}.")
    if not any(each.changed for each in rows):
        lines.append("No mark changed.")
    for each in rows:
        lines += [f"{each.row.name}: {sentence}" for sentence in _news_of(each)]
    if TOTAL in scheme.columns and saved.teachers_headings():
        headings = ", ".join(saved.teachers_headings())
        lines.append(f"Your own columns are kept, and do not count in the total: {headings}.")
    return lines


def _news_of(updated: UpdatedRow) -> Iterator[str]:
    """Yield a sentence for each thing that the teacher should know about one row."""
    changes = [
        f"{column.name} {_shown(saved)} -> {_shown(marked)}"
        for column, saved, marked in updated.changed
    ]
    if changes:
        yield f"{', '.join(changes)}."
    for column, saved, marked in updated.overruled:
        yield f"kept your {column.name}, {_shown(saved)}, where the marker has {_shown(marked)}."
    if updated.replaced and updated.had_record:
        names = [change.column.name for change in updated.replaced]
        yield f"the marker's result changed, so it replaced what you typed for {listed(names)}."
    for column in updated.unreadable:
        cell = _shown(updated.row.cell(column.name))
        yield f"the total cannot be added up, since {column.name} is {cell}. Type a number there."


def _shown(cell: str) -> str:
    return read_text(cell) or "empty"
