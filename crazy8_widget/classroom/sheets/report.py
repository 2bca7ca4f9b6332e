"""What the teacher is told after marks have gone into a sheet that existed."""

from collections.abc import Iterator, Sequence

from ...engine.sentences.grammar import counted, listed
from .cells import read_text
from .editing import CellChange, UpdatedRow
from .saved import SavedSheet
from .scheme import TOTAL, Role, Scheme


def report_lines(
    file_name: str, saved: SavedSheet, rows: Sequence[UpdatedRow], scheme: Scheme
) -> Iterator[str]:
    """Yield how many rows were updated, added and kept, and then what happened in each."""
    added = [each for each in rows if each.saved is None]
    old = [each for each in rows if each.saved is not None]
    updated = [each for each in old if each.student is not None]
    kept = [each for each in old if each.student is None and each.row.name]
    counts = f"updated {counted(len(updated), 'row')}, added {len(added)} and kept {len(kept)}"
    yield f"{file_name}: {counts}."
    if not any(each.changed for each in old):
        yield "No mark changed."
    for each in old:
        for sentence in _sentences_about(each):
            yield f"{each.row.name}: {sentence}"
    for each in added:
        yield f"{each.row.name}: {_added_row_sentence(each, kept)}"
    if TOTAL in scheme.columns and saved.teachers_headings():
        headings = ", ".join(saved.teachers_headings())
        yield f"Your own columns are kept, and do not count in the total: {headings}."


def _added_row_sentence(added: UpdatedRow, kept: Sequence[UpdatedRow]) -> str:
    """Return what to say of a new row. It warns if one of the `kept` old rows has the same id."""
    same_id = [each.row.name for each in kept if each.row.id and each.row.id == added.row.id]
    if not same_id:
        return "added."
    return f"added, with the same id as {listed(same_id)}. If they are one, delete the old row."


def _sentences_about(updated: UpdatedRow) -> Iterator[str]:
    """Yield a sentence for each thing that the teacher should know about a row that existed."""
    if updated.changed:
        total_first = sorted(updated.changed, key=lambda change: change.column != TOTAL)
        yield f"{', '.join(_change_text(change) for change in total_first)}."
    for column, typed, marked in updated.overruled:
        # With nothing from the marker, the teacher filled a cell in, and overruled nobody.
        if marked and column.role is not Role.FACT:
            kept = f"kept your {column.name}, {_cell_text(typed)}."
            yield f"{kept} The marker has {_cell_text(marked)}."
    if updated.replaced and updated.saved and updated.saved.record:
        names = listed([change.column.name for change in updated.replaced])
        yield f"the marker's result is new, so it replaced what you typed for {names}."
    for column in updated.unreadable:
        cell = _cell_text(updated.row.cell(column))
        yield f"the total cannot be added up, since {column.name} is {cell!r}. Type a number there."


def _change_text(change: CellChange) -> str:
    """Return a changed mark as "total 61 -> 70"."""
    return f"{change.column.name} {_cell_text(change.saved)} -> {_cell_text(change.marked)}"


def _cell_text(cell: str) -> str:
    """Return a cell's text for the report, or the word "empty"."""
    return read_text(cell) or "empty"
