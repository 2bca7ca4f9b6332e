"""Which row of a saved sheet belongs to each student who was marked."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from .cells import matches_despite_excel
from .saved import SavedRow, UnusableSheet
from .scheme import Scheme, SheetRow

_NAMESAKES_NUMBER = re.compile(r" \(\d+\)$")


def match_rows(
    students: Sequence[SheetRow], saved: Sequence[SavedRow], scheme: Scheme
) -> dict[int, SheetRow]:
    """Return the student for each saved row that has one, by the row's number.

    The names must agree. If the student and the row both have an id, the ids must agree too. An id
    is not enough by itself, since a team's number may also be a stranger's id. Raises UnusableSheet
    where a match would be a guess.
    """
    _refuse_unnamed(students, saved, scheme)
    students_by_name = defaultdict(list)
    for student in students:
        students_by_name[_plain_name(student.name)].append(student)
    rows_by_name = defaultdict(list)
    for row in saved:
        for name in _names_of(row):
            rows_by_name[name].append(row)
    matched: dict[int, SheetRow] = {}
    for name, namesakes in students_by_name.items():
        free_rows = [row for row in rows_by_name[name] if row.number not in matched]
        matched |= _match_namesakes(namesakes, free_rows)
    return matched


def _refuse_unnamed(
    students: Sequence[SheetRow], saved: Sequence[SavedRow], scheme: Scheme
) -> None:
    """Raise UnusableSheet if a lone hand-in with a name such as `bot` would join a class's sheet.

    Such a name comes from a file that any student might have handed in, so the student's row cannot
    be found.
    """
    if len(students) != 1:
        return
    name = students[0].name
    could_be_anyones = _plain_name(name) in scheme.usual_names
    has_other_students = any(row.name and row.name != name for row in saved)
    if could_be_anyones and has_other_students:
        raise UnusableSheet(
            f"is a class's sheet, and `{name}` does not say whose work this is. "
            "Put the work in a folder that has the student's name, and mark that folder."
        )


def _match_namesakes(students: Sequence[SheetRow], rows: Sequence[SavedRow]) -> dict[int, SheetRow]:
    """Pair students with saved rows, all of one name, and return the students by row number.

    A student is first paired with a row that has the same id. The students and rows that remain are
    then paired without ids. Raises UnusableSheet where a pairing would be a guess.
    """
    matched = {}
    remaining = []
    for student in students:
        rows_with_same_id = [
            row for row in rows if _has_id(row, student.id) and row.number not in matched
        ]
        if len(rows_with_same_id) > 1:
            raise _ambiguous_row_error(student, rows_with_same_id)
        if rows_with_same_id:
            matched[rows_with_same_id[0].number] = student
        else:
            remaining.append(student)
    free_rows = [row for row in rows if row.number not in matched]
    return matched | _match_without_ids(remaining, free_rows)


def _match_without_ids(
    students: Sequence[SheetRow], rows: Sequence[SavedRow]
) -> dict[int, SheetRow]:
    """Pair students with saved rows of the same name, and return the students by row number.

    A student and a row can be paired only if at least one of them lacks an id. Raises UnusableSheet
    if more than one pairing is possible.
    """
    if _is_same_group_again(students, rows):
        # Namesakes who are marked together again are numbered as before: "Ann" and "Ann (2)".
        by_name = {student.name: student for student in students}
        return {row.number: by_name[_recorded_name(row)] for row in rows}
    matched: dict[int, SheetRow] = {}
    for student in students:
        # A student with an id cannot have a row with an id, since equal ids were paired already.
        possible_rows = [row for row in rows if not row.id] if student.id else rows
        is_row_taken = any(row.number in matched for row in possible_rows)
        if len(possible_rows) > 1 or is_row_taken:
            raise _ambiguous_row_error(student, possible_rows)
        if possible_rows:
            matched[possible_rows[0].number] = student
    return matched


def _is_same_group_again(students: Sequence[SheetRow], rows: Sequence[SavedRow]) -> bool:
    """Return whether nobody has an id, and each row has the exact name of a different student."""
    if any(student.id for student in students) or any(row.id for row in rows):
        return False
    row_names = {_recorded_name(row) for row in rows}
    student_names = {student.name for student in students}
    are_rows_distinct = len(row_names) == len(rows)
    return are_rows_distinct and row_names <= student_names


def _recorded_name(row: SavedRow) -> str:
    """Return the name that was first written in a row, even if the teacher has changed it.

    That name is kept in the row's `record` cell. A row with no such cell gives the name that it
    shows.
    """
    return row.record.name if row.record else row.name


def _has_id(row: SavedRow, student_id: str) -> bool:
    """Return whether a saved row has this student's id. An empty id matches no row.

    The row's `record` cell keeps a copy of the id as it was first written. That copy is trusted
    first, since Excel may spoil the `id` cell.
    """
    if not student_id:
        return False
    if row.record and row.record.id:
        return row.record.id == student_id
    return matches_despite_excel(row.id, student_id)


def _names_of(row: SavedRow) -> set[str]:
    """Return the names under which a saved row can be found, in a form for comparing.

    One is the name that the row shows. The other is the name as it was first written, which the
    row's `record` cell keeps.
    """
    names = {_plain_name(row.name)}
    if row.record:
        names.add(_plain_name(row.record.name))
    return names


def _plain_name(name: str) -> str:
    """Return a name in lower case, with single spaces and without an ending such as " (2)"."""
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    return _NAMESAKES_NUMBER.sub("", spaced).casefold()


def _ambiguous_row_error(student: SheetRow, rows: Sequence[SavedRow]) -> UnusableSheet:
    """Return the error for a student whose row cannot be told from a namesake's."""
    numbers = " or ".join(str(row.number) for row in rows)
    return UnusableSheet(
        f"cannot tell whether row {numbers} is for {student.name} or for a namesake. Mark the "
        "work under the name that the course site gave it, which has the id, or delete the row "
        "that is out of date."
    )
