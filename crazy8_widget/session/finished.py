"""The games that have ended at a table: their results and their comments."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from ..engine.game.game import Game
from ..engine.game.log import Log
from ..logs.appending import append, rewrite, withdraw
from . import history
from .history_format import RecordedGame
from .scores import Scores

NO_GAME_ID = ""  # the id of a game that is kept out of My games

FileEdit = Literal["append", "withdraw", "rewrite"]
_FILE_EDITS: dict[FileEdit, Callable[..., None]] = {
    "append": append,
    "withdraw": withdraw,
    "rewrite": rewrite,
}


class LogFault(NamedTuple):
    """An `edit` of the table's log file failed with this error."""

    file: Path
    edit: FileEdit
    error: OSError | ValueError


@dataclass
class FinishedGame:
    """One counted game, whose `log` holds its comments. `index` is its place in a table's logs."""

    game_id: str
    log: Log
    index: int
    in_my_games: bool
    is_taken_back: bool = False


@dataclass
class FinishedGames:
    """The one owner of a table's results and comments.

    It keeps the scores, the logs, the log `file` and My games in step. Each game counts once, with
    the ending that stood. `game_id`, `in_match` and `ended_game` describe the game on the table.
    """

    scores: Scores
    game_id: str  # its key in My games, or NO_GAME_ID if it was taken up from a replay
    logs: list[Log] = field(default_factory=list)
    file: Path | None = None
    in_match: bool = True  # False for a deal that is played again, whose points do not count
    ended_game: FinishedGame | None = None  # as it last ended, even if that was taken back
    _earlier_games_by_id: dict[str, FinishedGame] = field(default_factory=dict)
    _pending_history_edits: list[Callable[[], object]] = field(default_factory=list)

    def start_game(self, game_id: str, scores: Scores, in_match: bool = True) -> None:
        """Begin to track a new game, which has this id and starts from these scores.

        The last game's result can then no longer be taken back. With `in_match` False, the new
        game's points do not count towards a match.
        """
        # Keep the last game by its id, so that comments written on it in My games can reach it.
        if self.counted_game and self.counted_game.in_my_games:
            self._earlier_games_by_id[self.game_id] = self.counted_game
        self.game_id = game_id
        self.scores = scores
        self.in_match = in_match
        self.ended_game = None

    @property
    def counted_game(self) -> FinishedGame | None:
        """The current game as the scores count it, or None if it has not ended or was undone."""
        if self.ended_game is None or self.ended_game.is_taken_back:
            return None
        return self.ended_game

    def counted_game_matching(self, game: Game) -> FinishedGame | None:
        """Return the finished game that the scores count, if `game` ended with the same moves.

        Returns None while `game` goes on. Also returns None if, after an undo, `game` has reached a
        new ending that is not counted yet.
        """
        counted_game = self.counted_game
        if counted_game and game.is_over and counted_game.log.moves == game.state.moves():
            return counted_game
        return None

    def log_of(self, game: Game) -> Log:
        """Return the log of the game on the table, with any comments that were written on it."""
        counted_game = self.counted_game_matching(game)
        return counted_game.log if counted_game else game.log

    def find(self, game_id: str, log: Log) -> FinishedGame | None:
        """Return this table's own copy of a game from the stored history, or None if it has none.

        The current game must match in both id and log. Earlier games are matched by their logs
        alone, latest first, since a resumed table does not know their ids.
        """
        current_game = self.counted_game  # None unless it has ended, and is the last of `logs`
        if current_game and current_game.game_id == game_id:
            return current_game if current_game.log == log else None
        earlier_logs = self.logs[: current_game.index] if current_game else self.logs
        for index in reversed(range(len(earlier_logs))):
            if earlier_logs[index] == log:
                return FinishedGame(game_id, log, index, in_my_games=True)
        return None

    def current_log(self, game: FinishedGame) -> Log:
        """Return a finished game's log with every comment so far, whichever viewer wrote them.

        The table's `logs` hold the up-to-date log. A game whose ending was undone is no longer in
        `logs`, so that game's own log is returned.
        """
        return game.log if game.is_taken_back else self.logs[game.index]

    def count(self, game: Game, entry: RecordedGame | None) -> LogFault | None:
        """Add a game that has just ended to the scores, the logs and any log file.

        If the game ended before, and was undone or retried, this ending replaces the earlier
        ending. `entry` is what to store in the history of games, if anything. Returns the failure
        to write the log file, or None.
        """
        log = game.log
        if self.ended_game:  # Keep the comments on the moves that the two endings share.
            log = _with_shared_comments(log, self.ended_game.log)
        # Remove any earlier ending. The history of games is left alone, since storing `entry` there
        # replaces the earlier entry anyway.
        withdrawal_fault = self.take_back(from_my_games=False)
        append_fault = self._add_ending(game, log, entry)
        return append_fault or withdrawal_fault

    def _add_ending(self, game: Game, log: Log, entry: RecordedGame | None) -> LogFault | None:
        """Add a finished game to the scores, and its `log` to the logs and any log file.

        Any `entry` is queued for the stored history of games. Returns the failure to write the log
        file, or None.
        """
        self.ended_game = FinishedGame(
            self.game_id, log, len(self.logs), in_my_games=entry is not None
        )
        self.scores.record(game, self.in_match)
        self.logs.append(log)
        if entry:
            entry = entry._replace(text=str(log))
            self._pending_history_edits.append(partial(history.record, self.game_id, entry))
        return self._edit_file("append", str(log))

    def take_back(self, from_my_games: bool) -> LogFault | None:
        """Take the current game out of the scores, the logs and the log file, if it is in them.

        With `from_my_games`, the game is also queued for removal from My games, the stored history.
        Returns the failure to write the log file, or None.
        """
        log_file_fault = self._withdraw_from_file()
        counted_game = self.counted_game
        if counted_game is not None:
            counted_game.is_taken_back = True
            self.scores.take_back(Game.from_log(counted_game.log), self.in_match)
            self.logs.pop()  # The current game's log is the last.
            if from_my_games and counted_game.in_my_games:
                self._pending_history_edits.append(partial(history.remove_game, self.game_id))
        return log_file_fault

    def annotate(self, game: FinishedGame, step: int, text: str) -> LogFault | None:
        """Set the comment that follows `step` moves of a finished game.

        The comment goes in the table's logs and log file, and is queued for the stored history of
        games. If the game's ending was undone, only `game.log` changes. Returns the failure to
        write the log file, or None.
        """
        log = self.current_log(game).annotate(step, text)
        if game.is_taken_back:
            game.log = log
            return None
        if game.in_my_games:
            self._pending_history_edits.append(
                partial(history.save_comment, game.game_id, log, step)
            )
        return self._replace_log(game, log)

    def has_other_comments_than(self, recorded: RecordedGame) -> bool:
        """Return whether this table's copy of a game from the history has different comments.

        Returns False if the table has no copy of that game with the same moves.
        """
        game = self._counted_game_with_id(recorded.id)
        if game is None:
            return False
        log = self.current_log(game)
        has_same_moves = log.moves == recorded.log.moves
        # With the same moves, the two texts can differ only in their comments.
        return has_same_moves and str(log) != recorded.text

    def take_comments(self, recorded: RecordedGame) -> LogFault | None:
        """Copy a game's comments from the stored history to this table's own log of that game.

        The table must hold the game. Returns the failure to write the log file, or None.
        """
        game = self._counted_game_with_id(recorded.id)
        assert game is not None
        return self._replace_log(game, replace(game.log, comments=recorded.log.comments))

    def _counted_game_with_id(self, game_id: str) -> FinishedGame | None:
        """Return the current or earlier game that has this id and counts in the scores, or None."""
        if game_id == self.game_id:
            return self.counted_game
        return self._earlier_games_by_id.get(game_id)

    def _replace_log(self, game: FinishedGame, log: Log) -> LogFault | None:
        """Replace a finished game's log with `log`, which has the same moves and other comments.

        The log file is changed too. Returns the failure to write that file, or None.
        """
        old_log = self.logs[game.index]
        game.log = log
        self.logs[game.index] = log
        return self._edit_file("rewrite", str(old_log), str(log))

    def write_my_games(self) -> None:
        """Make the queued changes to My games, the stored history of games, oldest first.

        They are queued so that a click can be answered without waiting for the disk.
        """
        while self._pending_history_edits:
            edit = self._pending_history_edits.pop(0)
            with suppress(OSError):  # The table already tells of a folder that cannot be written.
                edit()

    def _withdraw_from_file(self) -> LogFault | None:
        """Remove the current game from any log file. Returns the failure to write it, or None."""
        if self.file is None:
            return None
        log_texts = {str(self.counted_game.log)} if self.counted_game else set()
        # Two tables can resume the same save, and share its log file. If the other table finished
        # this game, the file holds that ending, whose text is in the stored history of games.
        recorded = history.recorded_game(self.game_id)
        if recorded:
            log_texts.add(recorded.text)
        log_file_fault = None
        for text in log_texts:
            log_file_fault = self._edit_file("withdraw", text) or log_file_fault
        return log_file_fault

    def _edit_file(self, edit: FileEdit, *texts: str) -> LogFault | None:
        """Append, withdraw or rewrite a game in the table's log file, if it has one.

        `texts` is the game's text or, for "rewrite", its old and its new text. A failure is not
        raised, but returned.
        """
        if self.file is None:
            return None
        try:
            _FILE_EDITS[edit](self.file, *texts)
        except (OSError, ValueError) as error:
            return LogFault(self.file, edit, error)
        return None


def _with_shared_comments(log: Log, earlier: Log) -> Log:
    """Return `log` with the comments of `earlier`, as far as the two games have the same moves."""
    comments = {
        step: text
        for step, text in earlier.comments.items()
        if earlier.moves[:step] == log.moves[:step]
    }
    return replace(log, comments=comments)
