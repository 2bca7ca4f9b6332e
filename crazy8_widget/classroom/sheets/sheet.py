"""The one `Sheet`, for bots, programs and logs."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...engine.notation import printable
from . import tables
from .saving import SheetUpdate, save_sheet
from .scheme import Scheme, SheetRow

MOST_FAILED_TITLE = "The checks that failed most often"
_MOST_FAILED_SHOWN = 5


@dataclass(frozen=True)
class ShownColumn:
    """One column of the table that a terminal or a notebook shows.

    Attributes:
        heading: The text above the column.
        text: Gives a row's cell. A column with none is left out of the terminal's table.
        html: Gives a row's `<td>` element, if that shows more than its text.
        is_words: Whether it holds words, which go to the left, and not figures.
    """

    heading: str
    text: Callable[[SheetRow], str] | None
    html: Callable[[SheetRow], str] | None = None
    is_words: bool = False

    def html_heading(self) -> str:
        """Return the cell above this column in an HTML table."""
        alignment = tables.LEFT if self.is_words else tables.RIGHT
        return tables.table_cell(tables.escaped(self.heading), alignment, "th")

    def text_cell(self, row: SheetRow) -> str:
        """Return a row's text in this column, or "" if the column is shown only in HTML."""
        return self.text(row) if self.text else ""

    def html_cell(self, row: SheetRow) -> str:
        """Return a row's cell in an HTML table.

        The column's own `html` function makes the cell if there is one. Otherwise the cell holds
        the column's text for the row.
        """
        if self.html is not None:
            return self.html(row)
        text = self.text_cell(row)
        if self.is_words:
            return tables.words_cell(text)
        return tables.table_cell(tables.escaped(text))


def name_column(heading: str) -> ShownColumn:
    """Return the column of names. In a terminal, long ones are shortened."""
    return ShownColumn(heading, _short_name, _name_cell, is_words=True)


def _short_name(row: SheetRow) -> str:
    return tables.shortened(row.name)


def _name_cell(row: SheetRow) -> str:
    return tables.words_cell(row.name)


@dataclass(frozen=True)
class Sheet:
    """A row for each student, which draws itself as text, as HTML and as a CSV.

    Attributes:
        scheme: The assignment, and the columns of the CSV.
        rows: The students, each under a different name.
        shown: The columns of the table on a screen.
        title: What was marked.
        notes: What concerns the whole download. They come first.
        footnotes: How to read the table.
        remarks: What concerns one student or another. They come under the table.
    """

    scheme: Scheme
    rows: Sequence[SheetRow]
    shown: Sequence[ShownColumn] = ()
    title: str = ""
    notes: Sequence[str] = ()
    footnotes: Sequence[str] = ()
    remarks: Sequence[str] = ()

    def save(self, path: object) -> SheetUpdate:
        """Write the rows into a CSV, keeping what else it holds, and return what changed."""
        return save_sheet(path, self.scheme, self.rows)

    def text(self) -> str:
        """Return the sheet as a terminal shows it."""
        sections = [
            _lines(self.notes),
            printable(self.title),
            f"{self._text_table()}\n{_lines(self.footnotes)}".rstrip("\n"),
            most_failed_text(self.rows),
            _lines(self.remarks),
        ]
        return "\n\n".join(section for section in sections if section)

    def _text_table(self) -> str:
        """Return the table of the shown columns that have text."""
        columns = [column for column in self.shown if column.text]
        lines = [[column.heading for column in columns]]
        for row in self.rows:
            lines.append([column.text_cell(row) for column in columns])
        alignments = ["left" if column.is_words else "right" for column in columns]
        return tables.text_table(lines, alignments)

    def html(self) -> str:
        """Return the sheet as a notebook shows it."""
        parts = [tables.note_paragraph(note) for note in self.notes]
        if self.title:
            parts.append(tables.paragraph(self.title, tables.BOLD))
        headings = [column.html_heading() for column in self.shown]
        lines = [[column.html_cell(row) for column in self.shown] for row in self.rows]
        parts.append(tables.html_table(headings, lines))
        if self.footnotes:
            parts.append(tables.paragraph(" ".join(self.footnotes), "font-size: 85%"))
        parts += most_failed_html(self.rows)
        parts += [tables.note_paragraph(remark) for remark in self.remarks]
        return tables.notebook_output(parts)


def _lines(sentences: Sequence[str]) -> str:
    """Return some sentences one to a line, made safe to print in a terminal."""
    return "\n".join(printable(sentence) for sentence in sentences)


def most_failed(rows: Sequence[SheetRow], limit: int | None) -> list[tuple[str, str]]:
    """Return the checks that students failed, commonest first, up to `limit` of them.

    Each entry is a count as text, such as "12 of 30", and the name of the check. With fewer than
    two students there is no class to sum up, and the list is empty.
    """
    if len(rows) < 2:
        return []
    failures: Counter[str] = Counter()
    for row in rows:
        for check in dict.fromkeys(row.failed):  # Each counts once, and ties keep their order.
            failures[check] += 1
    return [(f"{count} of {len(rows)}", check) for check, count in failures.most_common(limit)]


def most_failed_text(rows: Sequence[SheetRow]) -> str:
    """Return the few checks that failed most often, under a title, or "" if none failed.

    The text is "" too if there are fewer than two students.
    """
    failures = most_failed(rows, _MOST_FAILED_SHOWN)
    if not failures:
        return ""
    return f"{MOST_FAILED_TITLE}:\n{tables.text_table(failures, ['right', 'left'])}"


def most_failed_html(rows: Sequence[SheetRow], limit: int | None = _MOST_FAILED_SHOWN) -> list[str]:
    """Return a title and a table of the checks that failed most often, if any failed.

    Each is one piece of HTML in the list. The list is empty too if there are fewer than two
    students.
    """
    failures = most_failed(rows, limit)
    if not failures:
        return []
    headings = [
        tables.table_cell("Students", element="th"),
        tables.table_cell("Check", tables.LEFT, "th"),
    ]
    lines = []
    for share, check in failures:
        check_cell = tables.table_cell(tables.escaped(check), f"{tables.LEFT}; white-space: normal")
        lines.append([tables.table_cell(share), check_cell])
    return [tables.paragraph(MOST_FAILED_TITLE, tables.BOLD), tables.html_table(headings, lines)]
