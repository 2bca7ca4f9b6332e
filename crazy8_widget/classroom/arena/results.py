"""What `compare`, `tournament` and `grade` return."""

import os
from operator import attrgetter

from ...engine.game.log import Log
from ...engine.notation import printable
from ...engine.sentences.grammar import counted
from ...files.writing import write_csv, write_output
from .league import League, Row
from .reports import html as html_report
from .reports import text as text_report

_SHOWN_IN_REPR = 5


class Comparison:
    """How one bot did against another."""

    def __init__(self, league: League) -> None:
        self._league = league
        rows = {row.name: row for row in league.rows()}
        self._row, self._other = (rows[name] for name in league.names)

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
        """One of the games, counted from 1. Games 1 and 2 are one deal, with the seats swapped."""
        return self._league.log((0, 1), number)

    def __str__(self) -> str:
        return text_report.comparison(self._league, self._row, self._other)

    def __repr__(self) -> str:
        return f"<Comparison: {' '.join(str(self).splitlines())}>"

    def _repr_html_(self) -> str:
        return html_report.comparison(self._league, self._row, self._other)


class Ranking:
    """A row for each entrant, for a notebook, a terminal or a spreadsheet."""

    def __init__(self, league: League) -> None:
        self._league, self._rows = league, league.rows()

    @property
    def rows(self) -> list[Row]:
        """A row for each entrant, best first."""
        return self._rows.copy()

    @property
    def seed(self) -> int:
        """The seed that plays these games again."""
        return self._league.terms.seed

    def to_csv(self, path: str | os.PathLike[str]) -> None:
        """Write the rows under a header. This replaces a CSV, but no other kind of file."""
        *columns, over_par = Row._fields
        if self._league.terms.rules.players == 1:
            columns.insert(columns.index("reason"), over_par)
        write_output(path, write_csv([columns, *map(attrgetter(*columns), self._rows)]))

    def __str__(self) -> str:
        return text_report.standings(self._league, self._rows)

    def __repr__(self) -> str:
        parts = [f"{row.name} {text_report.rate(row)}" for row in self._rows[:_SHOWN_IN_REPR]]
        if more := self._rows[_SHOWN_IN_REPR:]:
            parts.append(f"and {len(more)} more")
        forfeiting = sum(row.forfeits > 0 for row in self._rows)
        forfeits = f"; forfeits by {counted(forfeiting, 'bot')}" if forfeiting else ""
        summary = f"{', '.join(parts)}; {text_report.workload(self._league)}{forfeits}"
        return f"<{type(self).__name__}: {printable(summary)}>"

    def _repr_html_(self) -> str:
        return html_report.standings(self._league, self._rows)


class Standings(Ranking):
    """A tournament's results."""

    def log(self, name_a: str, name_b: str, number: int) -> Log:
        """One of the games between two entrants, counted from 1."""
        pairing = sorted(map(self._league.place, (name_a, name_b)))
        if name_a == name_b:
            raise ValueError(f"{name_a!r} did not play itself. Give two different names.")
        return self._league.log(tuple(pairing), number)
