"""Programs' marks, and each student's feedback, as text and as a page."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import escape

from tabulate import tabulate

from ....drawing import pictures
from ....engine.notation import printable
from ....files.reading import PathLike, read_path
from ....files.writing import write_csv, write_output
from ...names import unique_names
from .judge import Fault, Position
from .rubric import out_of

_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>Crazy Eights: feedback</title>
<style>body{max-width:44em;margin:auto;padding:1em;font-family:system-ui,sans-serif;
overflow-wrap:anywhere}img{max-width:100%}td,th{padding:0 .6em;text-align:left}</style>
"""


@dataclass(repr=False)
class Marks:
    """One student's `points` by line of the rubric. With none, `notes` says why."""

    name: str
    id: str = ""
    file: str = ""
    remarks: list[str] = field(default_factory=list)
    points: dict[str, float] = field(default_factory=dict)
    worth: dict[str, float] = field(default_factory=dict)
    faults: dict[str, Fault] = field(default_factory=dict)

    @property
    def notes(self) -> str:
        """What was passed over, and why there is no mark, if there is none."""
        return " ".join(self.remarks)

    @property
    def total(self) -> float | None:
        """The sum of the points, or None for a program that could not be judged."""
        return round(sum(self.points.values()), 2) if self.points else None

    def lose(self, fault: Fault, kept: float = 0) -> None:
        """Take away a line's points, but for a share. Its first fault is the one that is told."""
        if fault.line in self.worth and fault.line not in self.faults:
            self.faults[fault.line] = fault
            self.points[fault.line] = round(self.worth[fault.line] * kept, 2) or 0

    def unmarked(self, reason: str) -> Marks:
        """This row, with the reason that it has no mark."""
        self.remarks.append(f"Not marked: {reason}")
        return self

    def _headline(self) -> str:
        mark = "no mark" if self.total is None else f"{self.total:g} of {out_of(self.worth)}"
        if extra := self.points.get("playable"):
            mark += f", with {extra:g} of extra credit"
        return f"{self.name}{f' ({self.file})' * bool(self.file)}: {mark}"

    def _lost(self) -> Iterator[tuple[str, Fault]]:
        """Each fault once, after the lines that it cost."""
        lines: dict[Fault, list[str]] = {}
        for line in (line for line in self.worth if line in self.faults):
            lines.setdefault(self.faults[line]._replace(line=""), []).append(line)
        for fault, names in lines.items():
            lost = sum(self.worth[name] - self.points[name] for name in names)
            yield f"{', '.join(names)}: {lost:g} lost", fault

    def __repr__(self) -> str:
        lines = [self._headline(), *self.remarks]
        for heading, fault in self._lost():
            lines += ["", heading, *([f"  With {fault.position}:"] if fault.position else [])]
            lines.append(f"  {fault}")
        return "\n".join(map(printable, lines))

    def _repr_html_(self) -> str:
        parts = [_tag("h3", self._headline()), *(_tag("p", note) for note in self.remarks)]
        rows = [(line, f"{got:g} of {self.worth[line]:g}") for line, got in self.points.items()]
        parts += [_table([("Line", "Points"), *rows])] if rows else []
        for heading, fault in self._lost():
            parts += [_tag("h4", heading), _drawn(fault.position), _tag("p", str(fault))]
        return "\n".join(parts)


def _tag(name: str, text: str) -> str:
    return f'<{name} class="tex2jax_ignore mathjax_ignore">{escape(printable(text))}</{name}>'


def _table(rows: Sequence[Sequence[str]]) -> str:
    lines = ("".join(_tag("td" if at else "th", c) for c in row) for at, row in enumerate(rows))
    return f"<table><tr>{'</tr><tr>'.join(lines)}</tr></table>"


def _drawn(position: Position | None) -> str:
    if position is None:
        return ""
    hands, (*_, top), stock, suit, turn = position
    names = ["Hand"] if len(hands) == 1 else ["players[0]", "players[1]"]
    seats = [pictures.DrawnSeat(n, len(hand), hand) for n, hand in zip(names, hands, strict=True)]
    picture = pictures.table(
        seats[:: -1 if turn else 1],
        top=top,
        called=None if suit == top[-1] else suit,
        stock=len(stock),
        playable=(),
        caption=f"{names[turn == 1]} to play.",
    )
    return picture.html() + _tag("p", f"With {position}:")


class ProgramGrades:
    """A row of `Marks` for each student. One student's shows as their feedback."""

    def __init__(self, rows: list[Marks], seed: int) -> None:
        self.rows, self.seed = rows, seed

    def _cells(self) -> list[list[str]]:
        lines = [*self.rows[0].worth]
        cells = [["name", "id", "total", *lines, "file", "notes"]]
        for row in self.rows:
            marks = [row.total, *map(row.points.get, lines)]
            figures = ["" if mark is None else f"{mark:g}" for mark in marks]
            cells.append([row.name, row.id, *figures, row.file, row.notes])
        return cells

    def _summary(self) -> list[list[str]]:
        rows = [["Student", f"Total of {out_of(self.rows[0].worth)}", "Lines lost", "File"]]
        for row in self.rows:
            total = "no mark" if row.total is None else f"{row.total:g}"
            rows.append([row.name, total, ", ".join(row.faults), row.file])
        return [[*map(printable, row)] for row in rows]

    def _notes(self) -> list[str]:
        return [printable(f"{row.name}: {note}") for row in self.rows for note in row.remarks]

    def to_csv(self, path: PathLike) -> None:
        """Write a row for each student, with a column for each line of the rubric."""
        write_output(path, write_csv(self._cells()))

    def save_sheet(self, path: PathLike) -> str:
        """Write the CSV, for the command line."""
        self.to_csv(path)
        return ""

    def save_feedback(self, folder: PathLike) -> None:
        """Write one page for each student, which needs no network."""
        (place := read_path(folder)).mkdir(parents=True, exist_ok=True)
        stems = (re.sub(r"\W+", "-", f"{row.name} {row.id}").strip("-")[:60] for row in self.rows)
        for stem, row in zip(unique_names(stems), self.rows, strict=True):
            write_output(place / f"{stem}.html", (_PAGE + row._repr_html_()).encode())

    def __repr__(self) -> str:
        if len(self.rows) == 1:
            return repr(self.rows[0])
        table = tabulate(self._summary(), "firstrow", "plain", disable_numparse=True)
        return "\n".join([table, *self._notes()])

    def _repr_html_(self) -> str:
        if len(self.rows) == 1:
            return self.rows[0]._repr_html_()
        return _table(self._summary()) + "".join(_tag("p", note) for note in self._notes())
