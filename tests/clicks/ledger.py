"""An account of which games should count, kept apart from the tables' own."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache

import crazy8_widget as c8
from crazy8_widget.logs import parse_log
from crazy8_widget.session.history import read_history
from crazy8_widget.session.scores import game_points


@lru_cache(maxsize=500)
def bare(log):
    """Return a log's text without its comments. `log` may be a text too."""
    if isinstance(log, str):
        log = parse_log(log)
    return str(replace(log, comments={}))


@lru_cache(maxsize=500)
def ended(log):
    """Return a log's game at its end."""
    return c8.Game.from_log(log)


class TableLedger:
    """The games that one table has counted. The last one is `on_table` until the next begins."""

    def __init__(self, session):
        self.session = session
        self.sit_down()

    def sit_down(self):
        """Start from what a table holds when it is made, or when it resumes a game."""
        self.finished_games = self.session.finished_games
        self.logs = [bare(log) for log in self.finished_games.logs]
        self.on_table = self.finished_games.counted_game is not None
        self.game = self.session.game
        self.game_id = self.finished_games.game_id
        self.was_over = self.game.is_over

    def check(self):
        """Assert that the table's logs, its tally and its match agree with this account."""
        scores = self.finished_games.scores
        logs = self.finished_games.logs
        assert [bare(log) for log in logs] == self.logs
        played = scores.games_by_winners.total()
        assert played <= len(logs)
        tallied = logs[len(logs) - played :]
        assert +scores.games_by_winners == Counter(ended(log).outcome.winners for log in tallied)
        if scores.points_by_game:
            points = iter(game_points(ended(log)) for log in logs)
            assert all(row in points for row in scores.points_by_game), (
                "a row is of no game, or out of order"
            )


class Ledger:
    """What each table, the shared log `file` and My games should hold."""

    def __init__(self, file):
        self.file = file
        self.tables = {}
        self.in_file = {}
        self.in_my_games = {}
        self._games_by_data = {b"": []}

    def follow(self, session, action):
        """Take note of what an action has done at a table."""
        if session not in self.tables:
            self.tables[session] = TableLedger(session)
            if session.game.is_over and session.trail.jump != "resume":  # a side line's one move
                self._count(self.tables[session])
        table = self.tables[session]
        if table.finished_games is not session.finished_games:
            table.sit_down()
        is_next_game = session.game is not table.game
        if is_next_game or (action == "retry" and session.game.rules.players == 1):
            table.on_table = False
            table.was_over = False
        table.game = session.game
        table.game_id = session.finished_games.game_id
        if table.was_over and action == "undo":
            self._take_back(table)
        if session.game.is_over and (not table.was_over or action in ("undo", "reset")):
            self._count(table)
        table.was_over = session.game.is_over

    def _count(self, table):
        """Count the game that has just ended, in place of any earlier ending."""
        session = table.session
        text = bare(session.game.log)
        if table.on_table:
            table.logs.pop()
        table.logs.append(text)
        table.on_table = True
        if table.finished_games.file:
            self.in_file[table.game_id or (table, len(table.logs))] = text
        if table.game_id and session.autosave.was_clicked and not session.kind.is_set_up:
            self.in_my_games[table.game_id] = text

    def _take_back(self, table):
        """Forget the ending that Undo has taken back."""
        if table.finished_games.file:  # Only a table that has the file can take a game out of it.
            self.in_file.pop(table.game_id or (table, len(table.logs)), None)
        self.in_my_games.pop(table.game_id, None)
        table.logs.pop()
        table.on_table = False

    def check(self):
        """Assert that every table, the log file and My games agree with this account."""
        for table in self.tables.values():
            table.check()
        saved = self._games_in_file()
        assert sorted(map(bare, saved)) == sorted(self.in_file.values())
        recorded, damaged = read_history()
        assert not damaged
        assert len({game.id for game in recorded}) == len(recorded)
        games = {game.id: bare(game.text) for game in recorded if not game.puzzle}
        assert games == self.in_my_games
        self._check_comments(recorded, saved)

    def _games_in_file(self):
        """Return the text of each game in the log file, which is read again only if it changed."""
        data = self.file.read_bytes() if self.file.exists() else b""
        if data not in self._games_by_data:
            self._games_by_data[data] = [str(log) for log in c8.read_logs(self.file)]
        return self._games_by_data[data]

    def _check_comments(self, recorded, saved):
        """Assert that a table's game has the same comments there, in its file and in My games."""
        texts = {game.id: game.text for game in recorded if not game.puzzle}
        for table in self.tables.values():
            if table.on_table and self.in_my_games.get(table.game_id) == table.logs[-1]:
                assert str(table.finished_games.logs[-1]) == texts[table.game_id]
                assert table.game_id not in self.in_file or texts[table.game_id] in saved
