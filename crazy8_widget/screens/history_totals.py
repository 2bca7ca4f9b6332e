"""The words and figures of My games: results by opponent, streaks, and the win rate."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from statistics import fmean
from typing import NamedTuple

from ..engine.game.players import BUILT_IN_BOTS
from ..engine.sentences.grammar import and_list, level_name, shown_name
from ..language import gettext, ngettext, pgettext
from ..session.history import is_daily_win
from ..session.history_format import GameResult, RecordedGame
from ..session.puzzle import number_of

GAMES_PER_CHART_POINT = 20
LEAST_GAMES_FOR_CHART = 25
_MOST_CHART_POINTS = 200


class ResultTotals(NamedTuple):
    """The results of one kind of game against the same opponents. The streaks are of wins."""

    title: str
    won: int
    lost: int
    tied: int
    streak: int
    best_streak: int


def result_totals(games: Sequence[RecordedGame]) -> list[ResultTotals]:
    """Return the totals for each title, such as `Classic against easy`, most played first.

    Puzzles are left out.
    """
    results_by_title: dict[str, list[GameResult]] = defaultdict(list)
    title_cache: dict[tuple[str, str], str] = {}  # Thousands of games share a few titles.
    for game in games:
        if game.puzzle:
            continue
        rules_and_opponents = game.game, game.against
        if rules_and_opponents not in title_cache:
            title_cache[rules_and_opponents] = game_title(game)
        results_by_title[title_cache[rules_and_opponents]].append(game.result)
    totals = [_totals(title, results) for title, results in results_by_title.items()]
    return sorted(totals, key=lambda each: each.won + each.lost + each.tied, reverse=True)


def _totals(title: str, results: list[GameResult]) -> ResultTotals:
    """Count some results, oldest first, and find their present and their longest run of wins."""
    streak = 0
    best_streak = 0
    for result in results:
        streak = streak + 1 if result == "won" else 0
        best_streak = max(best_streak, streak)
    return ResultTotals(
        title=title,
        won=results.count("won"),
        lost=results.count("lost"),
        tied=results.count("tied"),
        streak=streak,
        best_streak=best_streak,
    )


def game_title(game: RecordedGame) -> str:
    """Return what a game is called: `Classic against easy`, `Solitaire` or `Puzzle 7`."""
    if game.puzzle:
        return gettext("Puzzle {number}").format(number=game.puzzle)
    title = _rules_title(game.game)
    if not game.against:
        return title
    # Translators: {game} is a text such as "Classic" or "Family for 3".
    return gettext("{game} against {opponents}").format(
        game=title, opponents=_opponents(game.against)
    )


def _rules_title(stored: str) -> str:
    """Translate the stored name of a game's rules and seats, such as `Family for 3, Ann`."""
    rules_and_seats, _, person = stored.partition(", ")  # "Family for 3" and "Ann"
    preset, _, seat_count = rules_and_seats.partition(" for ")  # "Family" and "3"
    title = _preset_name(preset)
    if seat_count:
        # Translators: {game} is a game such as "Family", and {count} is how many played it.
        title = gettext("{game} for {count}").format(game=title, count=seat_count)
    if person:
        return f"{title}, {shown_name(person)}"
    return title


def _preset_name(stored: str) -> str:
    """Translate the stored name of a set of rules. An unknown name is returned unchanged."""
    names = {
        "Classic": pgettext("a game", "Classic"),
        "Family": pgettext("a game", "Family"),
        "Countdown": pgettext("a game", "Countdown"),
        "Solitaire": pgettext("a game", "Solitaire"),
        "Custom": pgettext("a game", "Custom"),
    }
    return names.get(stored, stored)


def _opponents(stored: str) -> str:
    """Translate a stored list of opponents, such as `easy, hard and Bob`."""
    all_but_last, _, last_name = stored.rpartition(" and ")
    has_several_names = bool(all_but_last)
    names = [*all_but_last.split(", "), last_name] if has_several_names else [stored]
    shown = [level_name(name) if name in BUILT_IN_BOTS else shown_name(name) for name in names]
    return and_list(shown)


def game_line(game: RecordedGame) -> str:
    """Return a game's line in the list: `2026-01-01 Classic against easy: won`.

    A won solitaire also says how far it was over par, the fewest draws that win the deal.
    """
    is_solitaire_won_with_par = game.over_par is not None
    if is_solitaire_won_with_par:
        # Translators: a line in a list of games. {count} is the draws beyond the fewest possible.
        line = gettext("{day} {game}: won, {count} over par")
    elif game.result == "won":
        line = gettext("{day} {game}: won")
    elif game.result == "lost":
        line = gettext("{day} {game}: lost")
    else:
        line = gettext("{day} {game}: tied")
    return line.format(day=game.day, game=game_title(game), count=game.over_par)


def solitaire_fact(games: Sequence[RecordedGame]) -> str:
    """Return a sentence on how near par the won solitaires came, or "" if none was won.

    Par is the fewest draws that win a deal.
    """
    draws_over_par = [game.over_par for game in games if game.over_par is not None]
    if not draws_over_par:
        return ""
    sentence = ngettext(
        "Solitaire: {average} draws over par in {count} win, with {at_par} at par.",
        "Solitaire: {average} draws over par in {count} wins, with {at_par} at par.",
        len(draws_over_par),
    )
    return sentence.format(
        average=f"{fmean(draws_over_par):.1f}",
        count=len(draws_over_par),
        at_par=draws_over_par.count(0),
    )


def puzzle_fact(games: Sequence[RecordedGame]) -> str:
    """Return sentences on the puzzles solved and the daily streak, or no text if none was tried."""
    tried = [game for game in games if game.puzzle]
    if not tried:
        return ""
    solved = [game for game in tried if game.result == "won"]
    first_tries = [game for game in solved if game.first_try]
    totals = gettext("Puzzles: {solved} of {tried} solved, {first_tries} at the first try.").format(
        solved=len(solved), tried=len(tried), first_tries=len(first_tries)
    )
    days = _daily_streak(solved)
    streak = ngettext("Daily streak: {count} day.", "Daily streak: {count} days.", days)
    return f"{totals} {streak.format(count=days)}"


def _daily_streak(games: Sequence[RecordedGame]) -> int:
    """Return for how many days in a row, up to today or yesterday, the day's puzzle was solved."""
    # Puzzles are numbered by day, so the day before has the number before.
    solved_numbers = {game.puzzle for game in games if is_daily_win(game)}
    latest_number = number_of(date.today())
    if latest_number not in solved_numbers:  # Today's puzzle may be solved later.
        latest_number -= 1
    days = 0
    while latest_number - days in solved_numbers:
        days += 1
    return days


def win_rates(games: Sequence[RecordedGame]) -> list[int]:
    """Return the percentage won in each stretch of 20 consecutive games, oldest stretch first.

    Solitaire and puzzles are left out. A long history is sampled, but the latest stretch is always
    there. Too few games give an empty list.
    """
    results = [game.result for game in games if game.against and not game.puzzle]
    if len(results) < LEAST_GAMES_FOR_CHART:
        return []
    # A long history skips some stretches, to keep the chart within its limit of points.
    games_between_points = len(results) // _MOST_CHART_POINTS + 1
    every_end = range(GAMES_PER_CHART_POINT, len(results) + 1)
    # Sample from the latest stretch backwards, so that the latest is never skipped.
    sampled_ends = every_end[::-games_between_points]
    rates = []
    for end in sorted(sampled_ends):
        stretch = results[end - GAMES_PER_CHART_POINT : end]
        rates.append(100 * stretch.count("won") // GAMES_PER_CHART_POINT)
    return rates
