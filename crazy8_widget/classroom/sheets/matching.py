"""Which row of a saved sheet belongs to each student who was marked."""

import re
import unicodedata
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
    matched: dict[int, SheetRow] = {}
    for name in dict.fromkeys(_plain_name(student.name) for student in students):
        namesakes = [student for student in students if _plain_name(student.name) == name]
        rows = [row for row in saved if name in _names_of(row) and row.number not in matched]
        matched |= _match_namesakes(namesakes, rows)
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
    """Pair namesakes with rows where one side has no id. Only one reading may be possible."""
    matched: dict[int, SheetRow] = {}
    for student in students:
        possible = [row for row in rows if not (row.id and student.id)]
        if not student.id and len(students) >= len(rows):
            # All the namesakes were marked together again, so each has the same number as before.
            possible = _with_exact_name(student, possible) or _unclaimed(possible, students)
        if len(possible) > 1 or (possible and possible[0].number in matched):
            raise _ambiguous(student, possible)
        if possible:
            matched[possible[0].number] = student
    return matched


def _with_exact_name(student: SheetRow, rows: Sequence[SavedRow]) -> list[SavedRow]:
    """Return the rows with no id that were written for this very name, a namesake's number too."""
    found = []
    for row in rows:
        written_for = row.record.name if row.record else row.name
        if written_for == student.name and not row.id:
            found.append(row)
    return found


def _unclaimed(rows: Sequence[SavedRow], students: Sequence[SheetRow]) -> list[SavedRow]:
    """Return the rows that were not written for the very name of one of these students."""
    claimed = [row for student in students for row in _with_exact_name(student, rows)]
    return [row for row in rows if row not in claimed]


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
        "course site's download, whose names have ids, or delete the row that is out of date."
    )
