"""Results in words, and laid out for a terminal."""

import math
from collections.abc import Iterator, Sequence

from ....engine.notation import printable
from ....engine.sentences.grammar import counted
from ..league import League, Row

NAME_WIDTH = 20
GRID_TITLE = "Head to head: the row's win rate against the column, in %"
_OVERLAP_NOTE = "A tie is half a win. Where two intervals overlap much, the order may be luck."


def even_share(league: League) -> float:
    """The win rate of a bot that is as good as its opponents."""
    return 1 / max(league.terms.rules.players, 2)


def headline(league: League, row: Row, other: Row) -> str:
    """A comparison's figures."""
    even = f"; an even share is {even_share(league):.1%}" * (league.terms.rules.players > 2)
    return (
        f"{row.name} won {rate(row)} of {row.games:,} games against {_opponents(league)} "
        f"(95% interval {interval(row)}{even})."
    )


def _opponents(league: League) -> str:
    copies = league.terms.rules.players - 1
    return f"{copies} copies of " * (copies > 1) + league.names[-1]


def verdict(league: League, row: Row, other: Row) -> str:
    """Whether a comparison's difference is real."""
    if row.forfeits or other.forfeits:
        return "Forfeits count as losses, so mend them before you judge the play."
    if row.low <= even_share(league) <= row.high:
        return "Too close to call: the difference could be luck. More games narrow the interval."
    better, worse = (row, other) if row.low > even_share(league) else (other, row)
    return f"The difference is real: {better.name} is stronger than {worse.name}."


def notes(league: League, rows: Sequence[Row]) -> Iterator[str]:
    """How many games each entrant forfeited and why, what was passed over, and any warning."""
    for row in rows:
        if math.isnan(row.win_rate):
            yield f"{row.name} {row.reason}"
        elif row.forfeits:
            yield f"{row.name} forfeited {row.forfeits:,} of {row.games:,} games; {row.reason}"
        if passed_over := league.entrants[row.name].notes:
            yield f"Notes on {row.name}: {' '.join(passed_over)}"
        if row.name in league.warnings:
            yield f"Warning for {row.name}: {league.warnings[row.name]}"


def footnotes(league: League, rows: Sequence[Row]) -> list[str]:
    """How to read the table."""
    if league.terms.rules.players == 1:
        return ["Some deals cannot be won. Draws over par are a mean over the games won."]
    if league.terms.grading:
        given = sum(tally.forfeits for tally in league.tallies[league.names[-1]].values())
        warning = f"{league.names[-1]} forfeited {counted(given, 'game')}, which raises marks."
        even = f"A tie splits the win. An even share is {even_share(league):.1%}."
        return [
            "A tie is half a win." if league.terms.rules.players == 2 else even,
            *[warning] * bool(given),
        ]
    void = "Games against a bot that is out count for nobody."
    return [_OVERLAP_NOTE, *[void] * (0 < len(league.out) < len(rows) - 1)]


def title(league: League) -> str:
    """What was played."""
    terms = league.terms
    return f"{counted(len(league.ranked_names), 'bot')}, {workload(league)}, seed {terms.seed}"


def workload(league: League) -> str:
    """`200 games a pair`."""
    if not league.terms.grading:
        return f"{league.terms.games:,} games a pair"
    solitaire = league.terms.rules.players == 1
    against = "of solitaire" if solitaire else f"against {_opponents(league)}"
    return f"{counted(league.terms.games, 'game')} {against}"


def rate(row: Row) -> str:
    """`50.4%`."""
    return "no mark" if math.isnan(row.win_rate) else f"{row.win_rate:.1%}"


def interval(row: Row) -> str:
    """`48.2% to 52.6%`."""
    return "" if math.isnan(row.win_rate) else f"{row.low:.1%} to {row.high:.1%}"


def cells(league: League, row: Row) -> dict[str, str]:
    """A row's text, by the heading of its column."""
    text = {"#": str(row.rank), "Bot": row.name, "Win rate": rate(row)}
    text["95% interval"] = interval(row)
    counts = {"Won": row.wins, "Tied": row.ties, "Lost": row.losses, "Forfeits": row.forfeits}
    text |= {heading: f"{count:,}" for heading, count in counts.items()}
    if league.terms.rules.players == 1:
        del text["Tied"]
        text["Over par"] = "-" if row.draws_over_par is None else f"{row.draws_over_par:.2f}"
    return text


def comparison(league: League, row: Row, other: Row) -> str:
    """A comparison, a sentence to a line."""
    lines = [
        headline(league, row, other),
        verdict(league, row, other),
        *notes(league, [row, other]),
    ]
    return "\n".join(map(printable, lines))


def standings(league: League, rows: Sequence[Row]) -> str:
    """The standings, the forfeits and a tournament's grid."""
    table = _table([[*cells(league, rows[0])], *([*cells(league, row).values()] for row in rows)])
    parts = [
        [printable(title(league))],
        [table, *map(printable, footnotes(league, rows))],
        [*map(printable, notes(league, rows))],
        [] if league.terms.grading else [GRID_TITLE, _table(_grid(league, rows), gap=" ")],
    ]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def _grid(league: League, rows: Sequence[Row]) -> list[list[str]]:
    grid = [["", "", *(f"{place:_>3}" for place in range(1, len(rows) + 1))]]
    for place, row in enumerate(rows, 1):
        tallies = [league.tallies[row.name].get(other.name) for other in rows]
        rates = [f"{100 * tally.win_rate:.0f}" if tally else "-" for tally in tallies]
        grid.append([str(place), row.name, *rates])
    return grid


def _shortened(text: str) -> str:
    """Cut from the middle, because a course site's names may differ only at either end."""
    return text if len(text) <= NAME_WIDTH else f"{text[: NAME_WIDTH - 8]}...{text[-5:]}"


def _table(rows: Sequence[Sequence[str]], gap: str = "  ") -> str:
    """Columns of text: the second, which holds the names, to the left, and the rest right."""
    from tabulate import simple_separated_format, tabulate  # Workers start sooner without it.

    table = tabulate(
        [[place, _shortened(printable(name)), *rest] for place, name, *rest in rows],
        tablefmt=simple_separated_format(gap),
        colalign=["left" if column == 1 else "right" for column in range(len(rows[0]))],
        disable_numparse=True,  # A bot may be called 007.
    )
    heading, rest = table.split("\n", 1)
    return f"{heading.replace('_', ' ')}\n{rest}"  # tabulate would strip a heading's own spaces.
