"""A contest's results in words."""

import math
from collections.abc import Iterator, Sequence

from ....engine.notation import printable
from ....engine.sentences.grammar import counted
from ...sheets.tables import shortened, text_table
from ..league import League, Row
from ..schedule import is_private_seed

GRID_TITLE = "Head to head: the row's win rate against the column, in %"


def even_share(league: League) -> float:
    """Return the win rate of a bot that is as good as its opponents. At solitaire it is a half."""
    return 1 / max(league.terms.rules.players, 2)


def comparison(league: League, row: Row, opponent_row: Row) -> str:
    """Return a comparison's figures, verdict and notes, with a sentence on each line."""
    lines = [headline(league, row, opponent_row), verdict(league, row, opponent_row)]
    lines += notes(league, [row, opponent_row])
    return "\n".join(printable(line) for line in lines)


def headline(league: League, row: Row, opponent_row: Row) -> str:
    """Return the sentence that gives a comparison's win rate and its interval."""
    aside = f"95% interval {interval(row)}"
    if league.terms.rules.players > 2:
        aside += f"; an even share is {even_share(league):.1%}"
    against = _opponents(league)
    return f"{row.name} won {rate(row)} of {row.games:,} games against {against} ({aside})."


def _opponents(league: League) -> str:
    """Return who sits in the other seats, as "medium" or "3 copies of medium"."""
    opponent = league.names[-1]  # In grading and in a comparison, the opponent is entered last.
    copies = league.terms.rules.players - 1
    return f"{copies} copies of {opponent}" if copies > 1 else opponent


def verdict(league: League, row: Row, opponent_row: Row) -> str:
    """Return the sentence that says whether a comparison's difference is real.

    If either bot forfeited a game, the sentence asks for that to be mended first.
    """
    if row.forfeits or opponent_row.forfeits:
        return "Forfeits count as losses, so mend them before you judge the play."
    if row.low > even_share(league):
        return f"The difference is real: {row.name} is stronger than {opponent_row.name}."
    if row.high < even_share(league):
        return f"The difference is real: {opponent_row.name} is stronger than {row.name}."
    return "Too close to call: the difference could be luck. More games narrow the interval."


def notes(league: League, rows: Sequence[Row]) -> Iterator[str]:
    """Yield, for each entrant, why it forfeited or has no mark, its notes, and any warning."""
    for row in rows:
        has_no_mark = math.isnan(row.win_rate)
        if has_no_mark:
            yield f"{row.name} {row.reason}"
        elif row.forfeits:
            yield f"{row.name} forfeited {row.forfeits:,} of {row.games:,} games; {row.reason}"
        entrant = league.entrants[row.name]
        if entrant.notes:
            yield f"Notes on {row.name}: {' '.join(entrant.notes)}"
        if row.name in league.warnings:
            yield f"Warning for {row.name}: {league.warnings[row.name]}"


def footnotes(league: League, rows: Sequence[Row]) -> list[str]:
    """Return the sentences that say how to read the table.

    An entrant that is "out" could not be loaded or failed its trial, and played no games.
    """
    if league.terms.rules.players == 1:
        return ["Some deals cannot be won. Draws over par are a mean over the games won."]
    if league.terms.grading:
        return _grading_footnotes(league)
    sentences = ["A tie is half a win. Where two intervals overlap much, the order may be luck."]
    still_in = len(rows) - len(league.reasons_out)
    if league.reasons_out and still_in > 1:
        sentences.append("Games against a bot that is out count for nobody.")
    return sentences


def _grading_footnotes(league: League) -> list[str]:
    """Return how ties count in grades, and a warning if the opponent gave games away."""
    if league.terms.rules.players == 2:
        sentences = ["A tie is half a win."]
    else:
        sentences = [f"A tie splits the win. An even share is {even_share(league):.1%}."]
    opponent = league.names[-1]  # The opponent that all students meet is the last entrant.
    forfeits = sum(tally.forfeits for tally in league.tallies[opponent].values())
    if forfeits:
        sentences.append(f"{opponent} forfeited {counted(forfeits, 'game')}, which raises marks.")
    return sentences


def title(league: League) -> str:
    """Return what was played. The private seed is left out, since a class may see the title."""
    parts = [counted(len(league.ranked_names), "bot"), workload(league)]
    if not is_private_seed(league.terms.seed):
        parts.append(f"seed {league.terms.seed}")
    return ", ".join(parts)


def workload(league: League) -> str:
    """Return how many games each bot had, as "200 games a pair" or "400 games against medium"."""
    terms = league.terms
    if not terms.grading:
        return f"{terms.games:,} games a pair"
    if terms.rules.players == 1:
        return f"{counted(terms.games, 'game')} of solitaire"
    return f"{counted(terms.games, 'game')} against {_opponents(league)}"


def rate(row: Row) -> str:
    """Return a row's win rate as "50.4%", or "no mark"."""
    return "no mark" if math.isnan(row.win_rate) else f"{row.win_rate:.1%}"


def interval(row: Row) -> str:
    """Return a row's interval as "48.2% to 52.6%", or "" if it has no mark."""
    return "" if math.isnan(row.win_rate) else f"{row.low:.1%} to {row.high:.1%}"


def grid(league: League, rows: Sequence[Row]) -> str:
    """Return a tournament's head-to-head grid, under its title."""
    # The table would strip spaces from a heading, so the headings are padded with underscores,
    # which are turned into spaces at the end.
    rate_width = len("100")
    headings = [str(place).rjust(rate_width, "_") for place in range(1, len(rows) + 1)]
    lines = [["", "", *headings]]  # The first two columns, for place and name, have no heading.
    for place, row in enumerate(rows, 1):
        line = [str(place), shortened(row.name)]
        for other in rows:
            tally = league.tallies[row.name].get(other.name)
            line.append("-" if tally is None else f"{100 * tally.win_rate:.0f}")
        lines.append(line)
    alignments = ["right", "left"] + ["right"] * len(rows)
    heading_line, body = text_table(lines, alignments, separator=" ").split("\n", 1)
    return "\n".join([GRID_TITLE, heading_line.replace("_", " "), body])
