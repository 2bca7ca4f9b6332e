"""The pictures in a contest's results, as HTML for a notebook.

An untrusted notebook drops SVG, so a bar is made of spans.
"""

import math
from collections.abc import Sequence

from ...sheets.tables import (
    BOLD,
    LEFT,
    ORANGE,
    RIGHT,
    escaped,
    html_table,
    note_paragraph,
    notebook_output,
    paragraph,
    table_cell,
    tag,
    words_cell,
)
from ..league import League, Row
from ..scores import Tally
from . import text as text_report

_AHEAD = "46, 134, 222"
_BEHIND = ORANGE
_EVEN = "128, 128, 128"
_FAINT = f"background-color: rgba({_EVEN}, 0.18)"
_STRONGEST_TINT = 0.55
_COMPARISON_PIXELS = 300
_NARROWEST_INTERVAL_PIXELS = 3


def comparison(league: League, row: Row, opponent_row: Row) -> str:
    """Return a comparison's figures, its interval drawn on a scale, and its verdict."""
    bar = tag("div", interval_bar(league, row, _COMPARISON_PIXELS))
    parts = [
        paragraph(text_report.headline(league, row, opponent_row)),
        bar + _scale(),
        paragraph(text_report.verdict(league, row, opponent_row), BOLD),
    ]
    parts += [note_paragraph(note) for note in text_report.notes(league, [row, opponent_row])]
    return notebook_output(parts)


def _scale() -> str:
    """Return the labels 0%, 50% and 100%, to go under a comparison's bar."""
    box = f"display: inline-block; width: {_COMPARISON_PIXELS // 3}px; font-size: 85%"
    labels = ""
    for text, alignment in (("0%", "left"), ("50%", "center"), ("100%", "right")):
        labels += tag("span", text, f"{box}; text-align: {alignment}")
    return tag("div", labels, "white-space: nowrap")


def grid(league: League, rows: Sequence[Row]) -> str:
    """Return a tournament's head-to-head grid, under its title."""
    headings = [table_cell("", element="th"), table_cell("Bot", LEFT, "th")]
    table_rows = []
    for place, row in enumerate(rows, 1):
        headings.append(table_cell(str(place), element="th"))
        tallies = league.tallies[row.name]
        rate_cells = [_grid_cell(tallies.get(other.name), other.name) for other in rows]
        table_rows.append([table_cell(str(place)), words_cell(row.name), *rate_cells])
    return notebook_output(
        [paragraph(text_report.GRID_TITLE, BOLD), html_table(headings, table_rows)]
    )


def _grid_cell(tally: Tally | None, opponent: str) -> str:
    """Return the cell for one bot's win rate against another, tinted by its distance from 50%.

    `tally` is None where the two did not meet, as for a bot and itself. That cell is empty.
    """
    if tally is None:
        return table_cell("", _FAINT)
    lead = tally.win_rate - 0.5
    colour = _AHEAD if lead > 0 else _BEHIND
    one_sidedness = 2 * abs(lead)  # from 0 at a win rate of 50%, to 1 at 0% or 100%
    opacity = min(one_sidedness, _STRONGEST_TINT)
    rate = f'<span title="against {escaped(opponent)}">{100 * tally.win_rate:.0f}</span>'
    return table_cell(rate, f"{RIGHT}; background-color: rgba({colour}, {opacity:.2f})")


def interval_bar(league: League, row: Row, width: int) -> str:
    """Return HTML that draws a row's 95% interval on a bar of `width` pixels, from 0% to 100%.

    The bar has a gap of one pixel at the win rate of evenly matched bots. A row with no mark has no
    bar.
    """
    if math.isnan(row.win_rate):
        return ""
    even_rate = text_report.even_share(league)
    colour = _interval_colour(row, even_rate)
    interval = _interval_pixels(row, width)
    gap_pixel = round(even_rate * width)
    left_part = _track(0, gap_pixel, interval, colour)
    right_part = _track(gap_pixel, width, interval, colour)
    return tag("span", left_part + _box(1, "") + right_part, "white-space: nowrap")


def _interval_pixels(row: Row, width: int) -> tuple[int, int]:
    """Return the pixels at which a row's interval starts and ends, on a bar of `width` pixels.

    A very narrow interval is widened so that it can be seen, and still lies within the bar.
    """
    latest_start = width - _NARROWEST_INTERVAL_PIXELS
    start = min(round(row.low * width), latest_start)
    earliest_end = start + _NARROWEST_INTERVAL_PIXELS
    end = max(round(row.high * width), earliest_end)
    return start, end


def _interval_colour(row: Row, even_rate: float) -> str:
    """Return the colour that says whether a row's interval is above, below or around `even_rate`.

    `even_rate` is the win rate that a bot would have against its equals.
    """
    if row.low > even_rate:
        return _AHEAD
    if row.high < even_rate:
        return _BEHIND
    return _EVEN


def _track(start: int, end: int, interval: tuple[int, int], colour: str) -> str:
    """Return HTML for the stretch of a bar from pixel `start` to pixel `end`.

    It is faint, except that any part between the two pixels of `interval` has the `colour`.
    """
    low, high = interval
    # Each end of the interval is moved to the nearest pixel that lies within this stretch.
    colour_from = min(max(low, start), end)
    colour_to = min(max(high, start), end)
    before = _box(colour_from - start, _FAINT)
    coloured = _box(colour_to - colour_from, f"background-color: rgb({colour})")
    after = _box(end - colour_to, _FAINT)
    return before + coloured + after


def _box(width: int, style: str) -> str:
    """Return a box of the bar's height and of some width in pixels, or nothing if that is 0."""
    if width == 0:
        return ""
    box = f"display: inline-block; width: {width}px; height: 10px"
    return tag("span", "", f"{box}; {style}".removesuffix("; "))
