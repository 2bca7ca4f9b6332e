"""Results as HTML for a notebook.

An untrusted notebook drops style sheets and SVG, so styles are inline and bars are spans. Text
keeps the page's colour and tints are see-through, so that any theme reads.
"""

import math
from collections.abc import Iterable, Sequence
from html import escape
from itertools import pairwise

from ....engine.notation import printable
from ..league import League, Row
from ..scores import Tally
from . import text as text_report

_AHEAD, _BEHIND, _LEVEL = "46, 134, 222", "230, 126, 34", "128, 128, 128"
_LEFT = "text-align: left"
_FAINT = f"background-color: rgba({_LEVEL}, 0.18)"


def comparison(league: League, row: Row, other: Row) -> str:
    """The figures, the interval drawn against 50%, and the verdict."""
    marks = zip(("left", "center", "right"), ("0%", "50%", "100%"), strict=True)
    mark = "display: inline-block; width: 100px; font-size: 85%; text-align:"
    scale = "".join(_tag("span", text, f"{mark} {align}") for align, text in marks)
    return _page(
        _paragraph(text_report.headline(league, row, other)),
        _tag("div", _bar(league, row, 300)) + _tag("div", scale, "white-space: nowrap"),
        _paragraph(text_report.verdict(league, row, other), "font-weight: bold"),
        *_notes(league, [row, other]),
    )


def standings(league: League, rows: Sequence[Row]) -> str:
    """The standings, the forfeits and a tournament's head-to-head grid."""
    header = list(text_report.cells(league, rows[0]))
    kind = "Grades" if league.terms.grading else "Standings"
    return _page(
        _paragraph(f"{kind}: {text_report.title(league)}", "font-weight: bold"),
        _table([*header[:4], "", *header[4:]], (_standings_line(league, row) for row in rows)),
        _paragraph(" ".join(text_report.footnotes(league, rows)), "font-size: 85%"),
        *_notes(league, rows),
        *([] if league.terms.grading else _grid(league, rows)),
    )


def _standings_line(league: League, row: Row) -> list[str]:
    rank, _, rate, interval, *counts = map(_text, text_report.cells(league, row).values())
    figures = [_tag("b", rate), interval, _bar(league, row, 100), *counts]
    return [_cell(rank), _name_cell(row.name), *map(_cell, figures)]


def _name_cell(name: str) -> str:
    """A long name wraps, so that the figures stay on the page."""
    wrap = "; white-space: normal; word-break: break-all; min-width: 10em; max-width: 14em"
    return _cell(_text(name), _LEFT + wrap * (len(name) > text_report.NAME_WIDTH))


def _grid(league: League, rows: Sequence[Row]) -> list[str]:
    places = [str(place) for place in range(1, len(rows) + 1)]
    lines = (_grid_line(league, rows, place) for place in range(len(rows)))
    title = _paragraph(text_report.GRID_TITLE, "font-weight: bold")
    return [title, _table(["", "Bot", *places], lines)]


def _grid_line(league: League, rows: Sequence[Row], place: int) -> list[str]:
    name = rows[place].name
    rates = [_grid_cell(league.tallies[name].get(other.name), other.name) for other in rows]
    return [_cell(str(place + 1)), _name_cell(name), *rates]


def _grid_cell(tally: Tally | None, opponent: str) -> str:
    if tally is None:
        return _cell("", _FAINT)
    lead = tally.win_rate - 0.5
    tint = f"rgba({_AHEAD if lead > 0 else _BEHIND}, {min(2 * abs(lead), 0.55):.2f})"
    rate = f'<span title="against {_text(opponent)}">{100 * tally.win_rate:.0f}</span>'
    return _cell(rate, f"text-align: right; background-color: {tint}")


def _bar(league: League, row: Row, width: int) -> str:
    """The interval on a track from 0% to 100%, which has a gap at the even share."""
    if math.isnan(row.win_rate):
        return ""
    even = text_report.even_share(league)
    colour = _AHEAD if row.low > even else _BEHIND if row.high < even else _LEVEL
    low = min(round(row.low * width), width - 3)
    high = max(round(row.high * width), low + 3)
    halves = []
    for start, end in pairwise((0, round(even * width), width)):
        left, right = (min(max(edge, start), end) for edge in (low, high))
        mark = _span(right - left, f"background-color: rgb({colour})")
        halves.append(_span(left - start, _FAINT) + mark + _span(end - right, _FAINT))
    return _tag("span", _span(1, "").join(halves), "white-space: nowrap")


def _span(width: int, style: str) -> str:
    box = f"display: inline-block; width: {width}px; height: 10px"
    return _tag("span", "", f"{box}; {style}") if width else ""


def _notes(league: League, rows: Sequence[Row]) -> list[str]:
    style = f"padding: 4px 8px; overflow-wrap: anywhere; background-color: rgba({_BEHIND}, 0.16)"
    return [_paragraph(note, style) for note in text_report.notes(league, rows)]


def _table(header: Sequence[str], lines: Iterable[list[str]]) -> str:
    titles = [
        _cell(text, _LEFT, "th") if text == "Bot" else _cell(text, tag="th") for text in header
    ]
    head = _tag("thead", _tag("tr", "".join(titles)))
    body = _tag("tbody", "\n".join(_tag("tr", "".join(cells)) for cells in lines))
    table = _tag("table", head + body, "border-collapse: collapse; table-layout: auto; margin: 0")
    return _tag("div", table, "overflow: auto")


def _cell(inner: str, style: str = "text-align: right", tag: str = "td") -> str:
    return _tag(tag, inner, f"padding: 4px 8px; white-space: nowrap; {style}")


def _paragraph(text: str, style: str = "") -> str:
    return _tag("p", _text(text), f"margin: 8px 0; {style}")


def _page(*parts: str) -> str:
    # The classes stop MathJax from reading a name with dollar signs as a formula.
    return "\n".join(['<div class="tex2jax_ignore mathjax_ignore">', *parts, "</div>"])


def _tag(name: str, inner: str, style: str = "") -> str:
    styled = f' style="{style.rstrip("; ")}"' if style else ""
    return f"<{name}{styled}>{inner}</{name}>"


def _text(text: str) -> str:
    return escape(printable(text))
