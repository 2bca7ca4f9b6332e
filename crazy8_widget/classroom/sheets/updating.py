"""Putting new marks into a saved sheet: its rows, its columns and its ranks."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from .cells import escape_formula, read_figure
from .editing import RowEditor, UpdatedRow
from .matching import match_rows
from .records import RECORD
from .saved import SavedRow, SavedSheet, UnusableSheet
from .scheme import RANK, Column, Scheme, SheetRow


def update_sheet(
    saved: SavedSheet, scheme: Scheme, students: Sequence[SheetRow]
) -> tuple[SavedSheet, list[UpdatedRow]]:
    """Return the sheet with the students' new marks in it, and what happened to each row."""
    _refuse_dropped_lines(saved, scheme)
    editors = []
    for row, student in _pair_up(saved.rows, students, scheme):
        editors.append(RowEditor(row, student, scheme, saved.decimal_mark))
    for editor in editors:
        editor.write_marks()
    if RANK in scheme.columns:
        _write_ranks(editors, scheme)
    rows = [editor.finish() for editor in editors]
    header = _with_every_column(saved.header, scheme)
    return replace(saved, header=header, rows=[each.row for each in rows]), rows


def _refuse_dropped_lines(saved: SavedSheet, scheme: Scheme) -> None:
    """Raise UnusableSheet if the saved sheet's rubric had a line that the new rubric lacks.

    A line is one part of the marks, with a column of its own. A dropped line's column would pass
    for a column that the teacher added, and would silently leave the totals.
    """
    saved_rubrics = {row.record.rubric for row in saved.rows if row.record}
    for heading in saved.teachers_headings():
        if any(_has_line(rubric, heading) for rubric in saved_rubrics):
            raise UnusableSheet(
                f"counts the line `{heading}` in its totals, and these marks have no such line. "
                "Give the options that you gave before, or rename that column."
            )


def _has_line(rubric: str, name: str) -> bool:
    """Return whether a rubric's text, such as "comments=9 deal=9", has a line with this name."""
    # The spaces in front keep the name "deal" from matching the end of "redeal=9".
    return f" {name.casefold()}=" in f" {rubric.casefold()}"


def _pair_up(
    rows: Sequence[SavedRow], students: Sequence[SheetRow], scheme: Scheme
) -> list[tuple[SavedRow | None, SheetRow | None]]:
    """Return the new sheet's lines in order, each as a pair of a saved row and a marked student.

    A new student has None for a row. A row that was not marked this time has None for a student.
    """
    matched = match_rows(students, rows, scheme)
    _refuse_mixed_rubrics([row for row in rows if row.number not in matched], scheme)
    matched_names = {student.name for student in matched.values()}
    old_lines = [(row, matched.get(row.number)) for row in rows]
    new_lines = [(None, student) for student in students if student.name not in matched_names]
    insert_at = _end_of_students(rows)
    return [*old_lines[:insert_at], *new_lines, *old_lines[insert_at:]]


def _refuse_mixed_rubrics(kept: Sequence[SavedRow], scheme: Scheme) -> None:
    """Raise UnusableSheet if a row that is not marked again was marked by another rubric.

    `kept` are the rows that stay as they were. Each records its rubric as a text such as
    "comments=9 deal=9", which must equal the text in `scheme`.
    """
    for row in kept:
        if row.record is None or row.record.rubric == scheme.rubric:
            continue
        old_lines = row.record.rubric.split()
        new_lines = scheme.rubric.split()
        only_old = " ".join(line for line in old_lines if line not in new_lines) or "fewer lines"
        only_new = " ".join(line for line in new_lines if line not in old_lines) or "fewer lines"
        raise UnusableSheet(
            f"has {row.name} marked with {only_old}, and these marks have {only_new}. "
            "Give the options that you gave before, or mark every student in the sheet again."
        )


def _end_of_students(rows: Sequence[SavedRow]) -> int:
    """Return the index for new rows: after the students, and before such rows as an average.

    A student's row is known by its `record` cell, which the marking program writes. If no row has
    that cell, any row with a name is taken for a student's.
    """
    ends = [index + 1 for index, row in enumerate(rows) if row.record]
    if not ends:
        ends = [index + 1 for index, row in enumerate(rows) if row.name]
    return max(ends, default=0)


def _with_every_column(header: dict[str, str], scheme: Scheme) -> dict[str, str]:
    """Return a copy of `header` that also has every column of `scheme`, and the record column.

    `header` has each heading under its column's key. A missing column goes just after the column
    that comes before it in the scheme. The existing columns stay in the teacher's order.
    """
    keys = list(header)
    headings = dict(header)
    insert_at = 0
    for column in [*scheme.columns, Column(RECORD)]:
        if column.key not in keys:
            keys.insert(insert_at, column.key)
            headings[column.key] = escape_formula(column.name)
        insert_at = keys.index(column.key) + 1
    return {key: headings[key] for key in keys}


def _write_ranks(editors: Sequence[RowEditor], scheme: Scheme) -> None:
    """Write the rank of each student's row.

    Usually the students who were just marked get the ranks from that marking, and other rows get
    none. But the sheet may also keep rows from an earlier marking. If it does, and
    `scheme.ranked_by` names a column to compare, all rows are ranked anew by that column.
    """
    # A row that the teacher added is ranked too, if its `rank` cell has anything in it.
    ranked_editors = [
        editor for editor in editors if editor.is_student_row or editor.row.cell(RANK)
    ]
    has_kept_rows = any(editor.student is None for editor in ranked_editors)
    if has_kept_rows and scheme.ranked_by is not None:
        _write_ranks_by(scheme.ranked_by, ranked_editors)
        return
    for editor in ranked_editors:
        rank = editor.student.value(RANK) if editor.student else None
        editor.write_rank(rank if isinstance(rank, int) else None)


def _write_ranks_by(column: Column, editors: Sequence[RowEditor]) -> None:
    """Rank rows by their figures in one column, highest first.

    A row with no figure is ranked as if it had 0. Rows with equal figures share a rank.
    """
    figures = [read_figure(editor.row.cell(column)) or Decimal(0) for editor in editors]
    best_first = sorted(figures, reverse=True)
    for editor, figure in zip(editors, figures, strict=True):
        editor.write_rank(best_first.index(figure) + 1)
