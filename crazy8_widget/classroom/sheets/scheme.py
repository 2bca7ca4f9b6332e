"""What a sheet is made of: its columns, its rows, and the assignment that they are for."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from ...engine.notation import write_rules
from ...engine.rules.rules import Rules

Cell = str | int | float | None  # None and NaN are written as an empty cell.


class Role(Enum):
    """What a column means, which decides how it is updated."""

    FACT = auto()  # Something that the marker found, such as the file that it ran.
    MARK = auto()  # A mark that stands by itself, such as a win rate.
    POINTS = auto()  # The marker's points for one line of a rubric.
    BY_HAND = auto()  # The teacher's points for one line of a rubric.
    TEACHER = auto()  # The teacher's adjustment or comment.
    TOTAL = auto()  # The sum of the lines' points and the adjustment.
    RANK = auto()


@dataclass(frozen=True)
class Column:
    """One column of the CSV. Its name is the text in the header.

    The column of a rubric line has a `worth`, which is the most points that it can hold.
    """

    name: str
    role: Role = Role.FACT
    worth: float | None = None

    @property
    def key(self) -> str:
        """The name in lower case, by which the column is found in a saved sheet."""
        return self.name.casefold()


NAME = Column("name")
ID = Column("id")
FILE = Column("file")
NOTES = Column("notes")
TOTAL = Column("total", Role.TOTAL)
RANK = Column("rank", Role.RANK)
ADJUSTMENT = Column("adjustment", Role.TEACHER)
COMMENT = Column("comment", Role.TEACHER)


@dataclass(frozen=True)
class SheetRow:
    """One student's cells, by the name of their column, and the checks that the work failed.

    A row that comes from a saved sheet has a `checksum` of the marker's own results for the work.
    """

    name: str
    id: str
    cells: Mapping[str, Cell]
    failed: Sequence[str] = ()
    checksum: str = ""

    def value(self, column: Column) -> Cell:
        """Return this row's cell in a column, or None if it has none."""
        if column == NAME:
            return self.name
        if column == ID:
            return self.id
        return self.cells.get(column.name)


@dataclass(frozen=True)
class Scheme:
    """How one assignment's sheet is laid out.

    Attributes:
        assignment: What was marked. A sheet holds the marks of only one assignment.
        columns: The columns of the CSV, in order.
        rubric: What the rubric's lines are worth, as a text such as "comments=9 deal=9". Every
            row of a sheet must agree on it.
        ranked_by: The column from which ranks follow, if rows that were marked on different
            days can be ranked together.
        usual_names: Names that any student's file may have, and so tell nobody apart.
    """

    assignment: str
    columns: Sequence[Column]
    rubric: str = ""
    ranked_by: Column | None = None
    usual_names: Collection[str] = ()

    def columns_in(self, *roles: Role) -> list[Column]:
        """Return the columns that have one of these roles, in order."""
        return [column for column in self.columns if column.role in roles]


def assignment_name(work: str, rules: Rules | None) -> str:
    """Return the name by which a sheet knows its assignment, such as "programs (classic wild=7)".

    Sheets store this name, so its wording must not change from one release to the next.
    """
    if rules is None:
        return f"{work} (any rules)"
    if rules.players > 2:
        return f"{work} ({write_rules(rules)} players={rules.players})"
    return f"{work} ({write_rules(rules)})"
