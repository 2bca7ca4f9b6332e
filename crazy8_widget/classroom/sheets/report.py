"""What the teacher is told after marks have gone into a sheet that existed."""

from collections.abc import Iterator, Sequence

from ...engine.sentences.grammar import counted, listed
from .cells import read_number, read_text
from .editing import CellChange, UpdatedRow
from .saved import SavedSheet
from .scheme import TOTAL, Column, Role, Scheme


def report_lines(
    file_name: str, saved: SavedSheet, rows: Sequence[UpdatedRow], scheme: Scheme
) -> Iterator[str]:
    """Yield the lines that tell a teacher what marking changed in an existing sheet.

    The first line counts the rows that were updated, added and kept. The rest say what happened in
    each row.
    """
    added_rows = [each for each in rows if each.saved is None]
    old_rows = [each for each in rows if each.saved is not None]
    updated_rows = [each for each in old_rows if each.student is not None]
    kept_rows = [each for each in old_rows if each.student is None and each.row.name]
    updated = counted(len(updated_rows), "row")
    yield f"{file_name}: updated {updated}, added {len(added_rows)} and kept {len(kept_rows)}."
    if not any(each.changed for each in old_rows):
        yield "No mark changed."
    for each in old_rows:
        for sentence in _sentences_about(each):
            yield f"{each.row.name}: {sentence}"
    for each in added_rows:
        yield f"{each.row.name}: {_added_row_sentence(each, kept_rows)}"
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
    """Yield a sentence for each thing that the teacher should know about a row that existed.

    In order, the sentences tell of marks that changed, typed cells that were kept although the
    marker disagrees, typed cells that were replaced, and cells that cannot be added up.
    """
    if updated.changed:
        # False sorts before True, so the total comes first and the rest keep their order.
        total_first = sorted(updated.changed, key=lambda change: change.column != TOTAL)
        yield f"{', '.join(_change_text(change) for change in total_first)}."
    yield from _overruling_sentences(updated)
    yield from _replacement_sentences(updated)
    for column in updated.unreadable:
        yield _unreadable_cell_sentence(column, updated.row.cell(column))


def _overruling_sentences(updated: UpdatedRow) -> Iterator[str]:
    """Yield a sentence for each mark that stays as the teacher typed it, against the marker's."""
    for column, teachers_text, markers_text in updated.overruled:
        is_mark = column.role is not Role.FACT
        # If the marker has nothing for the cell, the teacher only filled it in.
        if is_mark and markers_text:
            kept = f"kept your {column.name}, {_cell_text(teachers_text)}."
            yield f"{kept} The marker has {_cell_text(markers_text)}."


def _replacement_sentences(updated: UpdatedRow) -> Iterator[str]:
    """Yield sentences that say why the marker replaced what the teacher typed in a row."""
    names = [change.column.name for change in updated.replaced if change.column != TOTAL]
    # Without a `record` cell, it is not known that the teacher typed the old values.
    if names and updated.had_record:
        yield f"the marker's result is new, so it replaced what you typed for {listed(names)}."
    for change in updated.replaced:
        if change.column == TOTAL:
            yield (
                f"the total is always worked out from the row, so {_cell_text(change.saved)} was "
                "replaced. To change a total, type the points to add or take away under adjustment."
            )


def _unreadable_cell_sentence(column: Column, cell: str) -> str:
    """Return why a cell keeps its row from having a total, and what to type there instead."""
    cause = f"the total cannot be added up, since {column.name} is {_cell_text(cell)!r}."
    if column.worth is None:
        return f"{cause} Type a number there."
    advice = f"Type a number from 0 to {column.worth:g} there."
    if read_number(cell) is None:
        return f"{cause} {advice}"
    return f"{cause} {advice} A bonus or a penalty goes under adjustment."


def _change_text(change: CellChange) -> str:
    """Return a changed mark as "total 61 -> 70"."""
    return f"{change.column.name} {_cell_text(change.saved)} -> {_cell_text(change.marked)}"


def _cell_text(cell: str) -> str:
    """Return a cell's text for the report, or the word "empty"."""
    return read_text(cell) or "empty"
