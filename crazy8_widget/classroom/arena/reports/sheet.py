"""A contest's rows as a `Sheet`."""

from collections.abc import Callable, Sequence
from functools import partial

from ....engine.rules.rules import Rules
from ...sheets import tables
from ...sheets.scheme import (
    ADJUSTMENT,
    COMMENT,
    FILE,
    ID,
    NAME,
    NOTES,
    RANK,
    Column,
    Role,
    Scheme,
    SheetRow,
    assignment_name,
)
from ...sheets.sheet import Sheet, ShownColumn, name_column
from ..entrants import BOT
from ..league import League, Row
from . import html as html_report
from . import text as text_report

_WIN_RATE = Column("win_rate", Role.MARK)
_FIGURES = ("low", "high", "games", "wins", "ties", "losses", "forfeits")
_BAR_PIXELS = 100


def tournament_scheme(rules: Rules) -> Scheme:
    """Return the layout of a tournament's sheet. Only bots that met are ranked together."""
    return Scheme(assignment_name("a tournament", rules), _columns(rules))


def grading_scheme(rules: Rules, opponent: str) -> Scheme:
    """Return the layout of the sheet for bots that each played one opponent, or solitaire."""
    work = "bots" if rules.players == 1 else f"bots against {opponent}"
    return Scheme(
        assignment_name(work, rules), _columns(rules), ranked_by=_WIN_RATE, usual_names=BOT.usual
    )


def _columns(rules: Rules) -> list[Column]:
    """Return the columns of the CSV. All but the teacher's are named after the fields of `Row`."""
    figures = [Column(name) for name in _FIGURES]
    if rules.players == 1:
        figures.append(Column("draws_over_par"))
    return [RANK, NAME, _WIN_RATE, *figures, Column("reason"), ID, FILE, NOTES, ADJUSTMENT, COMMENT]


def ranking_sheet(
    league: League, rows: Sequence[Row], scheme: Scheme, notes: Sequence[str]
) -> Sheet:
    """Return the sheet of a contest's rows. `notes` concern the whole download."""
    return Sheet(
        scheme,
        [SheetRow(row.name, row.id, row._asdict()) for row in rows],
        _shown_columns(league),
        text_report.title(league),
        notes,
        text_report.footnotes(league, rows),
        list(text_report.notes(league, rows)),
    )


def _shown_columns(league: League) -> list[ShownColumn]:
    """Return the columns of the table on a screen.

    Solitaire has no ties. It has a column for draws over par, which is the fewest draws that win.
    """
    is_solitaire = league.terms.rules.players == 1
    bar = partial(_bar_cell, league)
    columns = [
        _count_column("#", "rank"),
        name_column("Bot"),
        ShownColumn("Win rate", _for_sheet_row(text_report.rate), _for_sheet_row(_rate_cell)),
        ShownColumn("95% interval", _for_sheet_row(text_report.interval)),
        ShownColumn("", text=None, html=_for_sheet_row(bar)),
        _count_column("Won", "wins"),
    ]
    if not is_solitaire:
        columns.append(_count_column("Tied", "ties"))
    columns += [_count_column("Lost", "losses"), _count_column("Forfeits", "forfeits")]
    if is_solitaire:
        columns.append(ShownColumn("Over par", _for_sheet_row(_over_par)))
    return columns


def _for_sheet_row(describe: Callable[[Row], str]) -> Callable[[SheetRow], str]:
    """Turn a function of a contest's `Row` into a function of its row on the sheet."""
    return partial(_describe_sheet_row, describe)  # Unlike a closure, this can be pickled.


def _describe_sheet_row(describe: Callable[[Row], str], row: SheetRow) -> str:
    """Rebuild a contest's `Row` from its cells on the sheet, and return `describe` of it."""
    return describe(Row._make(row.cells.values()))


def _count_column(heading: str, field: str) -> ShownColumn:
    """Return the column that shows one whole-number field of `Row`."""
    return ShownColumn(heading, partial(_count_text, field))


def _count_text(field: str, row: SheetRow) -> str:
    return f"{row.cells[field]:,}"


def _rate_cell(row: Row) -> str:
    return tables.table_cell(tables.tag("b", text_report.rate(row)))


def _bar_cell(league: League, row: Row) -> str:
    return tables.table_cell(html_report.interval_bar(league, row, _BAR_PIXELS))


def _over_par(row: Row) -> str:
    """Return the mean draws beyond the fewest that win a deal of solitaire, or "-" if unknown."""
    return "-" if row.draws_over_par is None else f"{row.draws_over_par:.2f}"
