"""A class's marks by a rubric: their sheet, and a feedback page for each student."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

from ...engine.notation import printable
from ...files.reading import PathLike
from ...language import ENGLISH, gettext, use_language
from ..sheets import tables
from ..sheets.records import RECORD
from ..sheets.result import SheetResult
from ..sheets.scheme import (
    ADJUSTMENT,
    COMMENT,
    FILE,
    ID,
    NAME,
    NOTES,
    TOTAL,
    Cell,
    Column,
    Role,
    Scheme,
    SheetRow,
)
from ..sheets.sheet import Sheet, ShownColumn, name_column
from .pages import save_pages

_USUAL_NAMES = ("crazy_eights", "solitaire", "main", "game")
_LOST_LINES_NAMED = 3


@dataclass(frozen=True)
class RubricLine:
    """One line of a rubric. The teacher marks one that is `by_hand`. `extra` is extra credit."""

    name: str
    worth: float
    by_hand: bool = False
    extra: bool = False


class MarkedWork(Protocol):
    """What the sheet needs to know of one student's work."""

    @property
    def name(self) -> str:
        """The student's name, which no other row has."""

    @property
    def id(self) -> str:
        """The student's id on the course site, if the download has one."""

    @property
    def file(self) -> str:
        """The file that was run."""

    @property
    def remarks(self) -> Sequence[str]:
        """The notes for the teacher, in English."""

    @property
    def points(self) -> Mapping[str, float | None]:
        """The points for each line. A line that is missing or None is left open."""

    @property
    def failed(self) -> Sequence[str]:
        """The English names of the checks that failed."""


@dataclass(frozen=True)
class FinalMarks:
    """A student's marks with the teacher's cells counted in. A line that is open has None."""

    points: Mapping[str, float | None]
    adjustment: float
    total: float | None
    comment: str


def mark_text(marks: FinalMarks, lines: Sequence[RubricLine]) -> str:
    """Return a mark as a person reads it, such as "69 of 78, and 5 extra".

    `lines` are the parts of the rubric. While any of them is still to be marked, there is no total.
    The text then gives the points so far, out of what the marked parts are worth.
    """
    marked_lines = [line for line in lines if marks.points[line.name] is not None]
    if not marked_lines:
        return gettext("no mark")
    extra_points = sum(marks.points[line.name] or 0 for line in marked_lines if line.extra)
    ordinary_points = _points_so_far(marks, marked_lines) - extra_points
    full_mark = sum(line.worth for line in marked_lines if not line.extra)
    text = _mark_message(is_final=marks.total is not None, has_extra=extra_points > 0)
    return text.format(
        points=f"{ordinary_points:g}", full=f"{full_mark:g}", extra=f"{extra_points:g}"
    )


def _points_so_far(marks: FinalMarks, marked_lines: Sequence[RubricLine]) -> float:
    """Return a student's total or, if there is none yet, their marked points and adjustment."""
    if marks.total is not None:
        return marks.total
    return sum(marks.points[line.name] or 0 for line in marked_lines) + marks.adjustment


def _mark_message(is_final: bool, has_extra: bool) -> str:
    """Return the translated template for a mark, to be filled in with `str.format`."""
    if is_final and has_extra:
        return gettext("{points} of {full}, and {extra} extra")
    if is_final:
        return gettext("{points} of {full}")
    if has_extra:
        return gettext("{points} of {full} so far, and {extra} extra")
    return gettext("{points} of {full} so far")


def points_scheme(assignment: str, lines: Sequence[RubricLine]) -> Scheme:
    """Return the layout of a sheet with a column for each line of a rubric."""
    line_columns = []
    for line in lines:
        role = Role.BY_HAND if line.by_hand else Role.POINTS
        line_columns.append(Column(line.name, role, line.worth))
    columns = [NAME, ID, TOTAL, *line_columns, ADJUSTMENT, COMMENT, FILE, NOTES]
    _refuse_shared_columns(columns)
    rubric = " ".join(sorted(f"{line.name}={line.worth:g}" for line in lines))
    return Scheme(assignment, columns, rubric, usual_names=_USUAL_NAMES)


def _refuse_shared_columns(columns: Sequence[Column]) -> None:
    """Raise ValueError if a line of the rubric has the name of another column of the sheet."""
    taken = {RECORD}
    for column in columns:
        if column.key in taken:
            raise ValueError(
                f"The sheet has a column called {column.key!r} already. Give the line another name."
            )
        taken.add(column.key)


class PointsResult(SheetResult, ABC):
    """A class's points. A subclass says how one student's feedback reads."""

    def __init__(
        self,
        assignment: str,
        lines: Sequence[RubricLine],
        rows: Sequence[MarkedWork],
        notes: Sequence[str] = (),
    ) -> None:
        super().__init__(_points_sheet(assignment, lines, rows, notes))
        self._rubric_lines = lines

    @abstractmethod
    def _feedback_html(self, index: int, marks: FinalMarks) -> str:
        """Return the feedback for the row at an index, as the body of a page."""

    @abstractmethod
    def _feedback_text(self, index: int, marks: FinalMarks) -> str:
        """Return the feedback for the row at an index, for a terminal."""

    @abstractmethod
    def _sheet_sections(self, row: SheetRow, marks: FinalMarks) -> Mapping[str, str]:
        """Return the HTML of the sections of a page that show a row of the sheet, by name."""

    @abstractmethod
    def _remarks(self, index: int, marks: FinalMarks) -> Sequence[str]:
        """Return the notes for the teacher that still hold for the row at an index."""

    def save_feedback(self, folder: PathLike) -> None:
        """Write a page for each student, and for a class an index.html. They need no network.

        Call `to_csv` first, to have the points and comments from your sheet on the pages. Any
        page in the folder that cannot be brought up to date is named in a printed line.

        Args:
            folder: Where the pages go. It is made if need be.
        """
        report = self.write_pages(folder)
        if report:
            print(report)

    def write_pages(self, folder: PathLike) -> str:
        """Write the feedback pages, and return a report of any that may be out of date."""
        bodies = []
        for index, row in enumerate(self._final_rows):
            bodies.append(self._feedback_html(index, _final_marks(row, self._rubric_lines)))
        return save_pages(folder, self._final_rows, bodies, self._kept_rows, self._kept_sections)

    def _kept_sections(self, row: SheetRow) -> Mapping[str, str]:
        """Return the new sections for the page of a student who was not marked this time."""
        return self._sheet_sections(row, _final_marks(row, self._rubric_lines))

    def _shown_sheet(self) -> Sheet:
        """Return the sheet to show on screen, with any cells that the teacher typed in the CSV.

        Each row has the name under which it was just marked, since the CSV may have an older one.
        """
        pairs = zip(self._final_rows, self._sheet.rows, strict=True)
        rows = [replace(final, name=marked.name) for final, marked in pairs]
        remarks = []
        for index, row in enumerate(rows):
            marks = _final_marks(row, self._rubric_lines)
            remarks += [f"{row.name}: {remark}" for remark in self._remarks(index, marks)]
        return replace(self._sheet, rows=rows, remarks=remarks)

    def __repr__(self) -> str:
        """Return the class's table or, if there is just one student, their feedback."""
        if len(self._final_rows) != 1:
            return self._shown_sheet().text()
        feedback = self._feedback_text(0, _final_marks(self._final_rows[0], self._rubric_lines))
        return "\n".join([*map(printable, self._sheet.notes), feedback])

    def _repr_html_(self) -> str:
        """Return the class's table as HTML or, if there is just one student, their feedback."""
        if len(self._final_rows) != 1:
            return self._shown_sheet().html()
        feedback = self._feedback_html(0, _final_marks(self._final_rows[0], self._rubric_lines))
        return "\n".join([*map(tables.note_paragraph, self._sheet.notes), feedback])


def _final_marks(row: SheetRow, lines: Sequence[RubricLine]) -> FinalMarks:
    """Return a student's points, adjustment, total and comment, from their row of the sheet."""
    points = {line.name: _figure(row.cells.get(line.name)) for line in lines}
    adjustment = _figure(row.value(ADJUSTMENT)) or 0
    comment_on_one_line = " ".join(str(row.value(COMMENT) or "").split())
    return FinalMarks(points, adjustment, _figure(row.value(TOTAL)), comment_on_one_line)


def _figure(cell: Cell) -> float | None:
    """Return the number in a cell, or None if it is empty or holds words."""
    return cell if isinstance(cell, int | float) else None


def _points_sheet(
    assignment: str, lines: Sequence[RubricLine], works: Sequence[MarkedWork], notes: Sequence[str]
) -> Sheet:
    """Return the sheet of a class's points, as the marker gave them."""
    rows = [_sheet_row(work, lines) for work in works]
    scheme = points_scheme(assignment, lines)
    return Sheet(scheme, rows, _shown_columns(lines), notes=notes)


def _sheet_row(work: MarkedWork, lines: Sequence[RubricLine]) -> SheetRow:
    """Return a student's row. It has no total while any line of the rubric is unmarked."""
    points = {line.name: work.points.get(line.name) for line in lines}
    given = [each for each in points.values() if each is not None]
    total = round(sum(given), 2) if len(given) == len(lines) else None
    cells: dict[str, Cell] = {
        **points,
        TOTAL.name: total,
        FILE.name: work.file,
        NOTES.name: " ".join(work.remarks),
    }
    return SheetRow(work.name, work.id, cells, work.failed)


def _shown_columns(lines: Sequence[RubricLine]) -> list[ShownColumn]:
    """Return the columns of a class's table on a screen."""
    return [
        name_column("Student"),
        ShownColumn("Mark", partial(_total_text, lines=lines), is_words=True),
        ShownColumn("Lines with points lost", partial(_lines_lost, lines=lines), is_words=True),
        ShownColumn("File", _file_name, is_words=True),
    ]


def _file_name(row: SheetRow) -> str:
    return str(row.value(FILE) or "")


def _total_text(row: SheetRow, lines: Sequence[RubricLine]) -> str:
    """Return a row's mark in English."""
    with use_language(ENGLISH):
        return mark_text(_final_marks(row, lines), lines)


def _lines_lost(row: SheetRow, lines: Sequence[RubricLine]) -> str:
    """Return the names of the rubric's lines on which a student lost points, as one text.

    Extra credit does not count. A long list is cut short, as in "setup, deal, turns and 4 more".
    """
    lost = []
    for line in lines:
        points = _figure(row.cells.get(line.name))
        if points is not None and points < line.worth and not line.extra:
            lost.append(line.name)
    if len(lost) > _LOST_LINES_NAMED + 1:  # "and 1 more" would be no shorter than the name.
        return f"{', '.join(lost[:_LOST_LINES_NAMED])} and {len(lost) - _LOST_LINES_NAMED} more"
    return ", ".join(lost)
