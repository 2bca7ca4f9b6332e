"""My games: results by opponent, a chart, and the games themselves."""

from datetime import datetime

from ..bots import hard
from ..coach.puzzles import perfect
from ..drawing.pictures import Picture, words
from ..engine.game.players import BUILT_IN_BOTS, Bot
from ..engine.sentences.grammar import counted
from ..language import gettext, ngettext, pgettext
from ..session import history
from ..session.handover import Handover
from ..session.history_format import RecordedGame
from ..session.practice import can_be_practised, recent_games
from ..session.storage import saving_is_on
from . import history_totals as totals
from .protocol import GameRequest, GameRow, HistoryScene, PlainRequest
from .screen import Action, Screen
from .viewer.game_list import game_of_table, index_of_number, page_of
from .viewer.screen import OpenPractice, PlayFrom, ViewerScreen
from .viewer.viewed_game import ViewedGame


class HistoryScreen(Screen):
    """The games finished on this computer. The browser numbers them from the latest.

    If a table opened this screen, `table_game` is the game on it, whose comments that table keeps.
    """

    def __init__(
        self, play_from: PlayFrom, practise: OpenPractice, table_game: Handover | None = None
    ) -> None:
        super().__init__()
        self._play_from = play_from
        self._open_practice = practise
        self._table_game = table_game
        self._read_history()

    def _read_history(self) -> None:
        """Read the file of finished games, and turn the list to its first page."""
        self._version = history.history_version()
        self._read_at = datetime.now()
        self.games, self._damaged_count = history.read_history()
        self._listed_index = 0  # The list shows the page that has this game.

    def read_if_changed(self) -> bool:
        """Read the file of finished games again if it has changed. Return whether it was read."""
        if self._version == history.history_version():
            return False
        self._read_history()
        return True

    def refresh(self) -> None:
        """Show any games that have been stored since the file of finished games was last read."""
        if self.read_if_changed():
            self.changed()

    def reopened(self) -> None:
        """Read the finished games again, and stay on this page of the list if the page remains."""
        listed_index = self._listed_index
        self._read_history()
        if listed_index < len(self.games):
            self._listed_index = listed_index

    def actions(self) -> dict[str, Action]:
        """Return what the browser may ask for, by name."""
        actions: dict[str, Action] = {}
        if saving_is_on():
            actions["refresh"] = self._refresh
        if self.games:
            actions |= {"open": self._replay, "review_game": self._review, "list": self._turn_page}
        if any(map(can_be_practised, self.games)):
            actions["practise"] = self._practise
        if self.games or self._damaged_count > 0:
            actions["clear"] = self._clear
        return actions

    def _practise(self, _: PlainRequest) -> Screen | dict[str, str]:
        """Return a table that sets recent mistakes as tasks, or a note that none were found."""
        return self._open_practice(recent_games(self.games), self.progress)

    def _replay(self, request: GameRequest) -> Screen:
        """Return a viewer of the game that has the request's number."""
        game = self._game_with_number(request["number"])
        return ViewerScreen(
            self._game_for_viewer(game), self._play_from, practise=self._open_practice
        )

    def _review(self, request: GameRequest) -> Screen:
        """Return a review of the person's play in the game that has the request's number."""
        game = self._game_with_number(request["number"])
        return ViewerScreen(
            self._game_for_viewer(game),
            self._play_from,
            practise=self._open_practice,
            reviewed_seat=game.seat,
        )

    def _game_with_number(self, number: object) -> RecordedGame:
        """Return the game that has a number, where 1 is the latest."""
        latest_first = self.games[::-1]
        return latest_first[index_of_number(number, latest_first)]

    def _game_for_viewer(self, game: RecordedGame) -> ViewedGame:
        """Return a game of the history in the form that a viewer shows.

        If the game was played at the table that opened this screen, new comments go to that
        table. Otherwise they go straight to the history's file.
        """
        game_on_table = self._table_game
        # A table also keeps its earlier games. This is None if `game` was played elsewhere.
        kept_by_table = game_on_table.recorded_game(game.id, game.log) if game_on_table else None
        if game_on_table and kept_by_table and game_on_table.log is kept_by_table.log:
            # The game is still on the table, which has the actual bots, and not just their levels.
            return game_of_table(game_on_table)
        seats = range(len(game.log.names))
        bots = [_bot_at(game, seat) for seat in seats]
        # The owner is the object that holds the log, and stores any new comment.
        owner = kept_by_table or _RecordedLog(game)
        face_up_seats = seats if game.puzzle else ()  # A puzzle is played with every hand showing.
        return ViewedGame(owner, bots, face_up_seats=face_up_seats)

    def _turn_page(self, request: GameRequest) -> None:
        """Turn the list to the page that has the game with the request's number."""
        self._listed_index = index_of_number(request["number"], self.games)
        self.changed()

    def _refresh(self, _: PlainRequest) -> None:
        """Read the file of finished games again, to find those of other notebooks."""
        self._read_history()
        self.changed()

    def _clear(self, request: PlainRequest) -> None:
        """Forget every game."""
        history.clear_history()
        self._refresh(request)

    def scene(self) -> HistoryScene:
        """Return the totals, and one page of games, latest first."""
        rates = totals.win_rates(self.games)
        return {
            "kind": "history",
            "results": self._results(),
            "facts": self._facts(),
            "rates": rates,
            "caption": _chart_caption(rates),
            "notice": self._notice(),
            "as_of": self._time_of_reading(),
            "games": self._rows(),
            "count": len(self.games),
        }

    def _results(self) -> list[list[str]]:
        """Return the table of results under its headings, or no rows if there are no results."""
        rows = [[str(cell) for cell in row] for row in totals.result_totals(self.games)]
        if not rows:
            return []
        headings = [
            pgettext("a column of My games", "Game"),
            # Translators: five of these share a line on a phone, so abbreviate to five letters.
            pgettext("a column of My games", "Won"),
            pgettext("a column of My games", "Lost"),
            pgettext("a column of My games", "Tied"),
            # Translators: the present run of wins. "Best" is the longest run.
            pgettext("a column of My games", "Streak"),
            pgettext("a column of My games", "Best"),
        ]
        return [headings, *rows]

    def _facts(self) -> list[str]:
        """Return sentences on solitaire and puzzles or, with no games, a sentence that says so."""
        if not self.games:
            return [gettext("No games yet. Finish one by clicks, and it shows here.")]
        facts = [totals.solitaire_fact(self.games), totals.puzzle_fact(self.games)]
        return [fact for fact in facts if fact]

    def _notice(self) -> str:
        """Return a sentence that counts the history file's unreadable games, or "" if none."""
        if self._damaged_count == 0:
            return ""
        notice = ngettext(
            "{count} damaged game in {file} cannot be counted.",
            "{count} damaged games in {file} cannot be counted.",
            self._damaged_count,
        )
        return notice.format(count=self._damaged_count, file=history.history_file())

    def _time_of_reading(self) -> str:
        """Return a sentence that says when the finished games were read from their file.

        Returns "" while saving is off, as under nbval, where the output must be the same at each
        run.
        """
        if not saving_is_on():
            return ""
        sentence = gettext("As of {day}, {time}.")
        return sentence.format(day=self._read_at.date(), time=f"{self._read_at:%H:%M}")

    def _rows(self) -> list[GameRow]:
        """Return a row for each game on the page that is listed.

        The page's list marks a game that cannot be read by `good` being False. Every game here has
        been read.
        """
        latest_first = self.games[::-1]
        return [
            {"index": index, "good": True, "text": totals.game_line(latest_first[index])}
            for index in page_of(self._listed_index, latest_first)
        ]

    def picture(self) -> Picture:
        """Return the totals in words."""
        line = gettext("{game}: won {won}, lost {lost}, tied {tied}.")
        results = [
            line.format(game=row.title, won=row.won, lost=row.lost, tied=row.tied)
            for row in totals.result_totals(self.games)
        ]
        return words([gettext("My games."), *results, *self._facts()])

    def summary(self) -> str:
        """Return how many games there are, for a repr."""
        return counted(len(self.games), "game")


class _RecordedLog:
    """The log of a game in My games. Each new comment is written to the history's file."""

    def __init__(self, game: RecordedGame) -> None:
        self.log = game.log
        self.is_saved = True
        self._game_id = game.id

    def annotate(self, step: int, text: str) -> None:
        """Set the comment that follows so many moves. An empty text removes it.

        The comment is also written to the stored history of games. If that fails, `is_saved`
        becomes False.
        """
        self.log = self.log.annotate(step, text)
        try:
            is_written = history.save_comment(self._game_id, self.log, step)
        except OSError:
            is_written = False
        if not is_written:
            self.is_saved = False  # The viewer then says that the comments are saved nowhere.


def _bot_at(game: RecordedGame, seat: int) -> Bot | None:
    """Return the bot whose strength a review assumes for one seat of a stored game.

    Returns None for the seat of the person whose game it was.
    """
    if seat == game.seat:
        return None
    if game.puzzle:
        return perfect
    level = game.levels[seat] if seat < len(game.levels) else ""
    return BUILT_IN_BOTS.get(level, hard)  # Another person, or a user's own bot, counts as hard.


def _chart_caption(rates: list[int]) -> str:
    """Return the caption of the chart of win rates, or else why there is no chart."""
    if not rates:
        caption = gettext("There are too few games to tell a trend. The chart needs {count}.")
        return caption.format(count=totals.LEAST_GAMES_FOR_CHART)
    caption = gettext("Win rate over each {count} games in a row, oldest first. Now: {percent}%")
    return caption.format(count=totals.GAMES_PER_CHART_POINT, percent=rates[-1])
