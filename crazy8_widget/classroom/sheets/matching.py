"""Which row of a saved sheet belongs to each student who was marked."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from .cells import is_copy_of
from .saved import SavedRow, UnusableSheet
from .scheme import Scheme, SheetRow

_NAMESAKES_NUMBER = re.compile(r" \(\d+\)$")


def match_rows(
    students: Sequence[SheetRow], saved: Sequence[SavedRow], scheme: Scheme
) -> dict[int, SheetRow]:
    """Return the student for each saved row that has one, by the row's number.

    The name must agree, and so must the id where both sides have one. An id is not enough by
    itself, since a team's number may also be a stranger's. Raises UnusableSheet rather than guess.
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
    """Refuse to put a lone hand-in such as bot.py, which could be anyone's, in a class's sheet."""
    if len(students) != 1 or _plain_name(students[0].name) not in scheme.usual_names:
        return
    name = students[0].name
    if any(row.name not in ("", name) for row in saved):
        raise UnusableSheet(
            f"is a class's sheet, and `{name}` does not say whose work this is. "
            "Put the work in a folder that has the student's name, and mark that folder."
        )


def _match_namesakes(students: Sequence[SheetRow], rows: Sequence[SavedRow]) -> dict[int, SheetRow]:
    """Pair students with saved rows, all of one name: by their ids, and then those that remain."""
    matched = {}
    remaining = []
    for student in students:
        same_id = [row for row in rows if _has_id(row, student.id) and row.number not in matched]
        if len(same_id) > 1:
            raise _ambiguous(student, same_id)
        if same_id:
            matched[same_id[0].number] = student
        else:
            remaining.append(student)
    free_rows = [row for row in rows if row.number not in matched]
    return matched | _match_without_ids(remaining, free_rows)


def _match_without_ids(
    students: Sequence[SheetRow], rows: Sequence[SavedRow]
) -> dict[int, SheetRow]:
    """Pair namesakes with rows where one side has no id. Only one pairing may be possible."""
    by_name = {student.name: student for student in students}
    row_names = [_recorded_name(row) for row in rows]
    has_ids = any(student.id for student in students) or any(row.id for row in rows)
    if not has_ids and len(set(row_names)) == len(rows) and set(row_names) <= set(by_name):
        # All of them were marked together again, so each has the same number as before.
        return {row.number: by_name[_recorded_name(row)] for row in rows}
    matched: dict[int, SheetRow] = {}
    for student in students:
        possible = [row for row in rows if not (row.id and student.id)]
        if len(possible) > 1 or any(row.number in matched for row in possible):
            raise _ambiguous(student, possible)
        if possible:
            matched[possible[0].number] = student
    return matched


def _recorded_name(row: SavedRow) -> str:
    """Return the name that the marker wrote in a row, whatever the row shows now."""
    return row.record.name if row.record else row.name


def _has_id(row: SavedRow, student_id: str) -> bool:
    """Return whether a row has this id. No row has an empty one."""
    if not student_id:
        return False
    if row.record and row.record.id:
        return row.record.id == student_id
    return is_copy_of(row.id, student_id)


def _names_of(row: SavedRow) -> set[str]:
    """Return the plain names that a row answers to: the one it shows, and the one it was given."""
    names = {_plain_name(row.name)}
    if row.record:
        names.add(_plain_name(row.record.name))
    return names


def _plain_name(name: str) -> str:
    """Return a name in lower case, with single spaces and without a namesake's number."""
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    return _NAMESAKES_NUMBER.sub("", spaced).casefold()


def _ambiguous(student: SheetRow, rows: Sequence[SavedRow]) -> UnusableSheet:
    """Return the error for a student whose row cannot be told from a namesake's."""
    numbers = " or ".join(str(row.number) for row in rows)
    return UnusableSheet(
        f"cannot tell whether row {numbers} is for {student.name} or for a namesake. Mark the "
        "work under the name that the course site gave it, which has the id, or delete the row "
        "that is out of date."
    )
