"""The games that a viewer can pick from. A file's games are read only when they are needed."""

from collections.abc import Iterable, Iterator, Sized
from os import PathLike
from typing import Any

from ...engine.checks import quoted, whole_number
from ...engine.game.game import Game
from ...engine.game.log import Log
from ...engine.sentences import narration
from ...engine.sentences.grammar import and_list, shown_name
from ...language import gettext, ngettext
from ...logs import LogError
from ...logs.files import GameText, open_games
from ...session.handover import Handover
from ..protocol import GameRow
from .viewed_game import LogCopy, ViewedGame, game_of_log

PAGE_SIZE = 20
_CHECKED_AT_ONCE = 100
_HOW_TO_UPLOAD = "To pick a file from your own computer, run c8.replay() with no name"

# A game that is ready to show, one still to be read, or the fault of a file that holds none.
ListedGame = ViewedGame | GameText | LogError


class GameList:
    """Games, good and bad, numbered from 0."""

    def __init__(self, games: Iterable[ListedGame]) -> None:
        self._games = list(games)
        self._opened_by_index: dict[int, ViewedGame] = {}
        self._bad_indexes: set[int] = set()

    def __len__(self) -> int:
        return len(self._games)

    def open(self, index: int) -> ViewedGame:
        """Return as much of a game as can be read. Raises LogError if not even its deal can be.

        The same object is returned each time, so that comments survive a switch to another game.
        """
        if index not in self._opened_by_index:
            self._opened_by_index[index] = _ready_to_view(self._games[index])
        return self._opened_by_index[index]

    def first_good(self) -> int:
        """Return the index of the first game that can be read whole, or else 0."""
        for index in range(len(self)):
            if isinstance(self._read_and_note_if_bad(index), Log):
                return index
        return 0

    def check_first_games(self) -> None:
        """Read the first hundred games, so that `bad` can name those with a fault."""
        for index in range(min(len(self), _CHECKED_AT_ONCE)):
            self._read_and_note_if_bad(index)

    def bad(self) -> list[int]:
        """Return the indexes of the games that have so far been found to have a fault."""
        return sorted(self._bad_indexes)

    def page(self, index: int) -> list[GameRow]:
        """Return a row for each game on the page that has the game at `index`."""
        return [self._row(each) for each in page_of(index, self)]

    def text(self) -> str:
        """Return every game as one log file, with the comments that the reader has written."""
        texts = []
        for index, game in enumerate(self._games):
            opened = self._opened_by_index.get(index)
            if opened and opened.is_edited:
                texts.append(opened.text)
            elif not isinstance(game, LogError):  # An error in the list has no text to write.
                texts.append(game.text)
        return "\n".join(text.rstrip("\n") + "\n" for text in texts)

    @property
    def has_unsaved_comments(self) -> bool:
        """Whether any game has a reader's comment that no file holds."""
        return any(game.has_unsaved_comments for game in self._opened_by_index.values())

    def mark_downloaded(self) -> None:
        """Note that the reader has taken a copy of every game."""
        for game in self._opened_by_index.values():
            game.is_downloaded = True

    def _row(self, index: int) -> GameRow:
        """Return a game's line in the list: its players and result, or why it cannot be read."""
        log = self._read_and_note_if_bad(index)
        if isinstance(log, LogError):
            return {"index": index, "good": False, "text": str(log)}
        return {"index": index, "good": True, "text": _summary(log)}

    def _read_and_note_if_bad(self, index: int) -> Log | LogError:
        """Return the log of the game at `index`, or else the error that says why it is unreadable.

        The index of a game that cannot be read is added to `_bad_indexes`, so that the page can
        list the bad games.
        """
        log = _log_or_fault(self._games[index])
        if isinstance(log, LogError):
            self._bad_indexes.add(index)
        return log


def _log_or_fault(game: ListedGame) -> Log | LogError:
    """Return a game's log, or else the error that says why it cannot be read whole."""
    if isinstance(game, LogError):
        return game
    if isinstance(game, ViewedGame):
        return game.log
    try:
        return game.read()
    except LogError as error:
        return error


def _ready_to_view(game: ListedGame) -> ViewedGame:
    """Return a listed game in the form that a viewer shows, reading its text if need be.

    A game with a bad line is returned as far as that line, with the error and the unread lines. If
    not even the deal can be read, the LogError is raised.
    """
    if isinstance(game, LogError):
        raise game
    if isinstance(game, ViewedGame):
        return game
    try:
        return game_of_log(game.read())
    except LogError as error:
        if error.log is None:  # `error.log` is the game up to the bad line, if it has a deal.
            raise
        viewed = game_of_log(error.log)
        viewed.fault = str(error)
        # `error.line` is the bad line's number in the file, and `game.line` the first line's.
        good_line_count = error.line - game.line
        unread_lines = game.text.split("\n")[good_line_count:]
        viewed.unread_text = "\n".join(unread_lines)
        return viewed


def games_in(source: Any) -> Iterator[ListedGame]:
    """Yield each game of a log, a game, a table, a file's path, or a list of any of those."""
    if isinstance(source, ViewedGame | GameText):
        yield source
    elif isinstance(source, Log):
        yield game_of_log(source)
    elif isinstance(source, Game):
        bots = [player.bot for player in source.players]
        # If no seat has a bot, a script may have made the moves, so who played is unknown.
        yield ViewedGame(LogCopy(source.log), bots if any(bots) else ())
    elif isinstance(source, Handover):
        yield game_of_table(source)
    elif hasattr(source, "handover"):
        # This is a Table. It is known by its method, since screens may not import the widgets.
        yield game_of_table(source.handover())
    elif isinstance(source, str | PathLike):
        yield from _games_in_file(source)
    elif isinstance(source, Iterable) and not isinstance(source, bytes | dict):
        for item in source:
            yield from games_in(item)
    else:
        raise ValueError(
            f"{quoted(source)} cannot be replayed. Give a Log, a Game, a Table, the path of a "
            "log file, or a list of them."
        )


def game_of_table(handover: Handover) -> ViewedGame:
    """Return a table's game as a game to view. The table keeps its comments."""
    return ViewedGame(handover, handover.bots, handover.face_up_seats)


def _games_in_file(path: str | PathLike[str]) -> list[ListedGame]:
    """Return a file's games, still unread. Raises OSError if the file cannot be opened.

    If the file is no log at all, the list holds only the LogError that says why.
    """
    try:
        return list(open_games(path))
    except LogError as error:
        return [error]
    except FileNotFoundError as error:
        raise OSError(error.errno, f"{error.strerror}. {_HOW_TO_UPLOAD}", error.filename) from None


def _summary(log: Log) -> str:
    """Return a game in one line: `Ann and Bob: Ann wins, 7 moves`."""
    view = Game.from_log(log).view()
    count = len(log.moves)
    # Translators: a game in a list. {result} is a text such as "Ann wins" or "unfinished".
    line = ngettext("{names}: {result}, {count} move", "{names}: {result}, {count} moves", count)
    return line.format(
        names=and_list([shown_name(name) for name in log.names]),
        # Translators: said of a game.
        result=narration.verdict(view) if view.outcome else gettext("unfinished"),
        count=count,
    )


def page_of(index: int, games: Sized) -> range:
    """Return the indexes of the games on the page that has the game at `index`."""
    start = index - index % PAGE_SIZE
    return range(start, min(start + PAGE_SIZE, len(games)))


def index_of_number(number: object, games: Sized) -> int:
    """Return the index of the game with this number, counted from 1, or raise ValueError."""
    try:
        return whole_number(number, "number", 1, len(games)) - 1
    except ValueError:
        refusal = gettext("The game's number must be a whole number from 1 to {count}.")
        raise ValueError(refusal.format(count=len(games))) from None
