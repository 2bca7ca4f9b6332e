"""My games: the record of the games that were finished on this computer."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Protocol
from weakref import WeakSet

from ..engine.game.log import Log
from ..files.reading import data_folder
from ..files.writing import replace_file
from ..logs.appending import lock
from .history_format import HistoryPart, OtherText, RecordedGame, read_parts, write_part
from .puzzle import number_of
from .storage import saving_is_on


class HistoryWatcher(Protocol):
    """Something that shows the record, and wants to hear when this process changes it."""

    def history_changed(self) -> None:
        """Show the history of games afresh, because it has changed."""


class CommentKeeper(Protocol):
    """Something that has its own copies of recorded games, and wants their new comments."""

    def comments_changed(self, game: RecordedGame) -> None:
        """Copy the new comments of a game in the stored history to one's own log of that game."""


watchers: WeakSet[HistoryWatcher] = WeakSet()
comment_keepers: WeakSet[CommentKeeper] = WeakSet()


def history_file() -> Path:
    """Return the path of the file that holds the history of finished games."""
    return data_folder() / "games.c8"


def history_version() -> tuple[int, int] | None:
    """Return the history file's time and size, which change when it does; or None with no file."""
    try:
        status = history_file().stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def read_history() -> tuple[list[RecordedGame], int]:
    """Return the games in the history file, oldest first, and the number of damaged games.

    The history counts as empty if there is no file, or while saving is off, as under nbval.
    """
    if not saving_is_on() or not history_file().exists():
        return [], 0
    parts = read_parts(history_file().read_bytes())
    games = [part for part in parts if isinstance(part, RecordedGame)]
    damaged = [part for part in parts if isinstance(part, OtherText) and part.is_damaged_game]
    return games, len(damaged)


def recorded_game(game_id: str) -> RecordedGame | None:
    """Return the game that has this id, or None if the history lacks it or cannot be read."""
    try:
        games, _ = read_history()
    except OSError:
        return None
    return _find(game_id, games)


def is_daily_win(game: RecordedGame) -> bool:
    """Return whether a game is a solved puzzle that was opened on its own day."""
    return game.result == "won" and game.puzzle == number_of(date.fromisoformat(game.day))


def record(game_id: str, game: RecordedGame) -> None:
    """Store a game in the history file, in place of any earlier game with this id.

    A puzzle that was already solved usually keeps its earlier entry instead.
    """
    with _editing() as path:
        data = path.read_bytes()
        if _surely_lacks_game(data, game_id):  # Usually the game can be appended, with no parsing.
            with path.open("ab") as file:
                file.write(write_part(game))
            return
        parts = read_parts(data)
        earlier_game = _find(game_id, parts)
        if earlier_game:
            parts.remove(earlier_game)
            game = _result_to_keep(earlier_game, game)
        _rewrite(path, [*parts, game])


def remove_game(game_id: str) -> None:
    """Remove the game that has this id from the history file, if the file holds that game."""
    with _editing() as path:
        data = path.read_bytes()
        if _surely_lacks_game(data, game_id):
            return
        parts = read_parts(data)
        game = _find(game_id, parts)
        if game:
            parts.remove(game)
        _rewrite(path, parts)


def _surely_lacks_game(data: bytes, game_id: str) -> bool:
    """Return whether the history file's bytes are UTF-8, and do not mention this game's id.

    If an editor has saved the file in another encoding, a search of the bytes proves nothing.
    """
    return f'"{game_id}"'.encode() not in data and _is_utf8(data)


def save_comment(game_id: str, log: Log, step: int) -> bool:
    """Copy the comment at one `step` of `log` to the stored game with this id, and return True.

    That game's other comments stay, and tables that hold a copy of it are told. Returns False, and
    changes nothing, if the history does not hold the game with the same moves.
    """
    with _editing() as path:
        parts = read_parts(path.read_bytes())
        game = _find(game_id, parts)
        if game is None or game.log.moves != log.moves:
            return False
        commented_log = game.log.annotate(step, log.comments.get(step, ""))
        commented = game._replace(text=str(commented_log))
        parts[parts.index(game)] = commented
        _rewrite(path, parts)
    for keeper in list(comment_keepers):
        keeper.comments_changed(commented)
    return True


def clear_history() -> None:
    """Empty the history file, which forgets every finished game."""
    with _editing() as path:
        path.write_bytes(b"")


@contextmanager
def _editing() -> Iterator[Path]:
    """Lock the history file against other processes, and yield the file's path.

    The file is made if need be. After the `with` block, the widgets that show the history are told.
    """
    path = history_file()
    path.parent.mkdir(parents=True, exist_ok=True)
    # The lock is on a separate file. A rewrite replaces the history file with a new file, which a
    # lock on the old one would not protect.
    with path.with_suffix(".lock").open("ab") as file:
        lock(file)
        path.touch()
        yield path
    for watcher in list(watchers):
        watcher.history_changed()


def _is_utf8(data: bytes) -> bool:
    """Return whether a file is still in UTF-8, so that more can be added to its end."""
    is_valid = data.decode(errors="replace").encode() == data
    return is_valid and b"\0" not in data


def _find(game_id: str, parts: Sequence[HistoryPart]) -> RecordedGame | None:
    """Return the game that has this id among the parts of the file, or None."""
    for part in parts:
        if isinstance(part, RecordedGame) and part.id == game_id:
            return part
    return None


def _rewrite(path: Path, parts: list[HistoryPart]) -> None:
    """Replace the history file with these games and other texts, in UTF-8."""
    replace_file(path, b"".join(write_part(part) for part in parts))


def _result_to_keep(earlier: RecordedGame, later: RecordedGame) -> RecordedGame:
    """Return the entry to store for a game that has ended twice, as after an undo or a retry.

    Usually the later entry is stored, with the earlier entry's `first_try`. A solved puzzle keeps
    the earlier entry, unless the later one adds to a streak of daily puzzles.
    """
    is_solved_puzzle = later.puzzle and earlier.result == "won"
    if is_solved_puzzle and not _adds_to_daily_streak(earlier, later):
        return earlier
    return later._replace(first_try=earlier.first_try)


def _adds_to_daily_streak(earlier: RecordedGame, later: RecordedGame) -> bool:
    """Return whether only the `later` of two tries at a puzzle solved it on its own day."""
    return is_daily_win(later) and not is_daily_win(earlier)
