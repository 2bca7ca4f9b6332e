"""What `compare`, `tournament` and `grade` return."""

from collections.abc import Sequence

from ...engine.game.log import Log
from ...engine.notation import printable
from ...engine.sentences.grammar import counted
from ..sheets.result import SheetResult
from ..sheets.scheme import Scheme
from .league import League, Row
from .reports import html as html_report
from .reports import text as text_report
from .reports.sheet import ranking_sheet, tournament_scheme

_SHOWN_IN_REPR = 5


class Comparison:
    """How one bot did against another. `compare` returns one, and printing it gives the verdict.

    >>> result = c8.compare("medium", "easy", games=20, seed=1, jobs=1)
    >>> low, high = result.interval
    >>> low < result.win_rate < high
    True
    >>> result.log(1).names
    ('medium', 'easy')
    """

    def __init__(self, league: League) -> None:
        self._league = league
        rows = {row.name: row for row in league.rows()}
        name, other_name = league.names
        self._row = rows[name]
        self._opponent_row = rows[other_name]

    @property
    def win_rate(self) -> float:
        """The first bot's share of the games, from 0 to 1, in which a tie splits the win."""
        return self._row.win_rate

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of the win rate, computed over deals."""
        return self._row.low, self._row.high

    @property
    def seed(self) -> int:
        """The seed that plays these games again."""
        return self._league.terms.seed

    def log(self, number: int) -> Log:
        """Return the log of one game.

        Args:
            number: The game, counted from 1. Games 1 and 2 are one deal, with the seats swapped.

        >>> c8.compare("medium", "easy", games=2, seed=1, jobs=1).log(2).names
        ('easy', 'medium')
        """
        return self._league.log((0, 1), number)

    def __str__(self) -> str:
        return text_report.comparison(self._league, self._row, self._opponent_row)

    def __repr__(self) -> str:
        return f"<Comparison: {' '.join(str(self).splitlines())}>"

    def _repr_html_(self) -> str:
        return html_report.comparison(self._league, self._row, self._opponent_row)


class Ranking(SheetResult):
    """A row for each entrant, for a notebook, a terminal or a spreadsheet."""

    def __init__(self, league: League, scheme: Scheme, notes: Sequence[str]) -> None:
        self._league = league
        self._rows = league.rows()
        super().__init__(ranking_sheet(league, self._rows, scheme, notes))

    @property
    def rows(self) -> list[Row]:
        """A row for each entrant, best first."""
        return self._rows.copy()

    @property
    def seed(self) -> int:
        """The seed that plays these games again. Keep it from students, if it marks their work."""
        return self._league.terms.seed

    def __str__(self) -> str:
        return self._sheet.text()

    def __repr__(self) -> str:
        rates = [f"{row.name} {text_report.rate(row)}" for row in self._rows[:_SHOWN_IN_REPR]]
        if len(self._rows) > _SHOWN_IN_REPR:
            rates.append(f"and {len(self._rows) - _SHOWN_IN_REPR} more")
        parts = [", ".join(rates), text_report.workload(self._league)]
        forfeiting = [row for row in self._rows if row.forfeits]
        if forfeiting:
            parts.append(f"forfeits by {counted(len(forfeiting), 'bot')}")
        return f"<{type(self).__name__}: {printable('; '.join(parts))}>"

    def _repr_html_(self) -> str:
        return self._sheet.html()


class Standings(Ranking):
    """A tournament's results. Printing them gives the table, the forfeits and a head-to-head grid.

    >>> standings = c8.tournament(["easy", "medium"], games=100, seed=1, jobs=1)
    >>> [(row.rank, row.name) for row in standings.rows]
    [(1, 'medium'), (2, 'easy')]
    """

    def __init__(self, league: League, notes: Sequence[str] = ()) -> None:
        super().__init__(league, tournament_scheme(league.terms.rules), notes)

    def log(self, name_a: str, name_b: str, number: int) -> Log:
        """Return the log of one game between two entrants.

        Args:
            name_a: One entrant, by the name in its row.
            name_b: The other entrant.
            number: The game, counted from 1.

        >>> standings = c8.tournament(["easy", "medium"], games=2, seed=1, jobs=1)
        >>> standings.log("medium", "easy", 1).names
        ('easy', 'medium')
        """
        places = [self._league.place(name_a), self._league.place(name_b)]
        if name_a == name_b:
            raise ValueError(f"{name_a!r} did not play itself. Give two different names.")
        return self._league.log(tuple(sorted(places)), number)

    def __str__(self) -> str:
        return f"{self._sheet.text()}\n\n{text_report.grid(self._league, self._rows)}"

    def _repr_html_(self) -> str:
        return f"{self._sheet.html()}\n{html_report.grid(self._league, self._rows)}"
