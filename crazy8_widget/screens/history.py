"""The record of games: results by opponent, a chart, and the games themselves."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import count, groupby
from statistics import fmean

from ..bots import hard
from ..coach.puzzles import perfect
from ..drawing.pictures import Picture, words
from ..engine.game.game import Game
from ..engine.game.players import BUILT_IN_BOTS
from ..engine.sentences.grammar import counted
from ..session.history import Played, clear_history, history_file, read_history
from ..session.puzzle import number_of
from .protocol import GameRequest, HistoryScene, PlainRequest
from .screen import Action, Screen
from .viewer.game_list import PAGE, read_place
from .viewer.screen import Annotated, PlayFrom, ViewerScreen

_WINDOW = 20  # the games in each point of the chart
_MOST_POINTS = 200
_COLUMNS = ["Game", "Won", "Lost", "Tied", "Streak", "Best"]


class HistoryScreen(Screen):
    """The games finished on this computer, as they stood when it was opened."""

    def __init__(self, play_from: PlayFrom, annotated: Annotated) -> None:
        super().__init__()
        self.games, self._damaged = read_history()
        self._play_from, self._annotated, self._start = play_from, annotated, 0

    def actions(self) -> dict[str, Action]:
        """What the browser may ask for."""
        games: dict[str, Action] = {
            "open": self._open,
            "review_game": self._open,
            "list": self._list,
        }
        return {**games, "clear": self._clear} if self.games or self._damaged else {}

    def _open(self, request: GameRequest) -> Screen:
        played = self.games[-1 - read_place(request["number"], self.games)]
        seat = played.seat if request["action"] == "review_game" else None
        game = Game.from_log(played.log)
        stand_in = perfect if played.puzzle else hard  # for a player who was none of our levels
        for at, (player, level) in enumerate(zip(game.players, played.levels, strict=False)):
            player.bot = None if at == played.seat else BUILT_IN_BOTS.get(level, stand_in)
        return ViewerScreen(game, self._play_from, self._annotated, reviewed=seat)

    def _list(self, request: GameRequest) -> None:
        self._start = read_place(request["number"], self.games) // PAGE * PAGE
        self.changed()

    def _clear(self, _: PlainRequest) -> None:
        clear_history()
        self.games, self._damaged, self._start = [], 0, 0
        self.changed()

    def scene(self) -> HistoryScene:
        """The totals, and one page of games, latest first."""
        page = enumerate(self.games[::-1][self._start : self._start + PAGE], self._start)
        rates, damaged = _rates(self.games), counted(self._damaged, "damaged game")
        chart = f"Win rate over each {_WINDOW} games in a row, oldest first. Now:"
        few = f"There are too few games to tell a trend. The chart needs {_WINDOW + 5}."
        return {
            "kind": "history",
            "results": [_COLUMNS, *rows] if (rows := _results(self.games)) else [],
            "facts": self._facts(),
            "rates": rates,
            "caption": f"{chart} {rates[-1]}%" if rates else few,
            "notice": f"{damaged} in {history_file()} cannot be counted." * bool(self._damaged),
            "games": [{"index": at, "good": True, "text": _line(each)} for at, each in page],
            "count": len(self.games),
        }

    def _facts(self) -> list[str]:
        facts = [*_solitaire(self.games), *_puzzles(self.games)]
        return facts if self.games else ["No games yet. Finish one by clicks, and it shows here."]

    def picture(self) -> Picture:
        """The totals in words."""
        rows = ["{}: won {}, lost {}, tied {}.".format(*row) for row in _results(self.games)]
        return words(["My games.", *rows, *self._facts()])

    def summary(self) -> str:
        """How many games there are."""
        return counted(len(self.games), "game")


def _name(played: Played) -> str:
    if played.puzzle:
        return f"Puzzle {played.puzzle}"
    return f"{played.game} against {played.against}" if played.against else played.game


def _line(played: Played) -> str:
    over = "" if played.over_par is None else f", {played.over_par} over par"
    return f"{played.day} {_name(played)}: {played.result}{over}"


def _results(games: Sequence[Played]) -> list[list[str]]:
    """A row for each game and opponent, most played first. A streak is of wins."""
    groups: dict[str, list[str]] = defaultdict(list)
    for played in games:
        if not played.puzzle:
            groups[_name(played)].append(played.result)
    rows = []
    for name, results in sorted(groups.items(), key=lambda group: -len(group[1])):
        runs = [len([*run]) * (result == "won") for result, run in groupby(results)]
        totals = map(results.count, ("won", "lost", "tied"))
        rows.append([name, *map(str, (*totals, runs[-1], max(runs)))])
    return rows


def _solitaire(games: Sequence[Played]) -> list[str]:
    if not (overs := [played.over_par for played in games if played.over_par is not None]):
        return []
    wins = counted(len(overs), "win")
    return [
        f"Solitaire: {fmean(overs):.1f} draws over par in {wins}, with {overs.count(0)} at par."
    ]


def _puzzles(games: Sequence[Played]) -> list[str]:
    if not (tried := [played for played in games if played.puzzle]):
        return []
    solved = [played for played in tried if played.result == "won"]
    daily, today = {played.puzzle for played in solved if played.is_daily}, number_of(date.today())
    latest = today if today in daily else today - 1  # Today's may still be to come.
    streak = next(days for days in count() if latest - days not in daily)
    first = sum(played.first_try for played in solved)
    return [
        f"Puzzles: {len(solved)} of {len(tried)} solved, {first} at the first try. "
        f"Daily streak: {counted(streak, 'day')}."
    ]


def _rates(games: Sequence[Played]) -> list[int]:
    """The percent won in each run of games against others, ending with the latest run."""
    won = [played.result == "won" for played in games if played.against and not played.puzzle]
    if len(won) < _WINDOW + 5:
        return []
    ends = range(len(won), _WINDOW - 1, -(len(won) // _MOST_POINTS + 1))
    return [100 * sum(won[end - _WINDOW : end]) // _WINDOW for end in reversed(ends)]
