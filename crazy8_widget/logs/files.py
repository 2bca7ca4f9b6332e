"""Reads a log file's text and splits it into games, which can then be read one at a time."""

import errno
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from ..engine.checks import quoted
from ..engine.game.log import Log
from ..engine.game.start import usual_rules
from ..engine.notation import FILE_LIMIT
from ..files.reading import PathLike, decode, read_path
from .errors import LogError
from .grammar import FIRST_LINE, GAME_START, has_game_lines, with_plain_newlines
from .header import DefaultRules
from .reader import read_game
from .splitting import game_starts

TOO_BIG = "A log holds at most 50 MB, and this is more. Split it into smaller files."
_NO_GAME = "There is no game here. A game starts with the line 'crazy8 log 1'."
# The bytes that start each kind of file that people mistake for plain text.
_NOT_TEXT = {
    b"PK\x03\x04": "a word processor's document or a zip archive",
    b"\xd0\xcf\x11\xe0": "a Word document",
    b"{\\rtf": "rich text (RTF)",
    b"%PDF-": "a PDF",
    b"\x1f\x8b": "a compressed file",
}


def read_text(path: Path) -> str:
    """Return a file's text. Raises LogError if it is too big or is not text, and OSError."""
    if not path.exists():
        raise FileNotFoundError(errno.ENOENT, "No such file. Check the name", str(path))
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "This is a folder. Name a file in it", str(path))
    with path.open("rb") as file:
        data = file.read(FILE_LIMIT + 1)  # A pipe has no size to ask for.
    return text_of(data, str(path))


def text_of(data: bytes, file: str) -> str:
    """Return the text of a file's contents. Raises LogError if it is too big or is not text."""
    if len(data) > FILE_LIMIT:
        raise LogError(TOO_BIG, file=file)
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            reason = f"This is {kind}, not a log. Save the game as plain text (.c8 or .txt)."
            raise LogError(reason, file=file)
    return decode(data)


@dataclass(frozen=True, slots=True)
class GameText:
    """One game of a file, not yet read. `line` is the number of its first line."""

    line: int
    file: str | None
    text: str = field(repr=False)

    def read(self, default_rules: DefaultRules = usual_rules) -> Log:
        """Play the game through and return its log, or raise LogError."""
        return read_game(self.text, self.line, self.file, default_rules)


def open_games(path: PathLike) -> Sequence[GameText]:
    """Return the text of each game in a file, not yet parsed.

    Raises OSError, or LogError if the file holds no game.
    """
    if isinstance(path, str) and "\n" in path and GAME_START.search(path):
        raise ValueError(
            "This is a log's text, not a file's name. To read it, use parse_log(text)."
        )
    file = read_path(path)
    return split_games(read_text(file), str(file))


def split_games(text: str, file: str | None = None) -> list[GameText]:
    """Return the text of each game in a text, not yet parsed. Raises LogError if there is none."""
    text = with_plain_newlines(text)
    starts = game_starts(text)
    if not starts:
        raise LogError(_NO_GAME, file=file)
    games = []
    line_number = 1 + text.count("\n", 0, starts[0])  # of the first game, counted from 1
    for start, end in pairwise([*starts, len(text)]):
        games.append(GameText(line_number, file, text[start:end]))
        line_number += text.count("\n", start, end)
    return games


def holds_a_game(text: str) -> bool:
    """Return whether a text has a game in it, good or bad."""
    text = with_plain_newlines(text)
    return bool(FIRST_LINE.search(text)) or has_game_lines(text)


def parse_log(text: str) -> Log:
    """Read the text of one game and return its Log, or raise LogError.

    >>> c8.parse_log('''crazy8 log 1
    ... hand Ann: 5D
    ... hand Bob: 2C
    ... pile: 5C
    ... stock:
    ... Ann plays 5D''')
    <Log: Ann and Bob; classic; 1 move; Ann wins>
    """
    if not isinstance(text, str):
        raise LogError(f"{quoted(text)} is not text. To read a file, use read_logs(path).")
    if len(text) > FILE_LIMIT:
        raise LogError(TOO_BIG)
    is_file_name = text.lower().endswith((".c8", ".txt")) and len(text.splitlines()) == 1
    if is_file_name:
        raise LogError(f"{_NO_GAME} To read a file, use read_logs(path).", text=text)
    first, *others = split_games(text)
    log = first.read()
    if others:
        reason = "A second game starts here, and parse_log reads one. Use read_logs for a file."
        raise LogError(reason, others[0].line, text=others[0].text.partition("\n")[0])
    return log


def read_logs(path: PathLike, on_error: Callable[[LogError], object] | None = None) -> list[Log]:
    """Return the Log of every game in the file at `path`.

    A bad game raises LogError. If `on_error` is given, it is called with each LogError instead,
    and the good games are returned.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "games.c8")
    ...     c8.Game(seed=1, players=["Ann", "Bob"]).log.save(path)
    ...     c8.read_logs(path, on_error=print)
    [<Log: Ann and Bob; classic; 0 moves; unfinished>]
    """
    if on_error is not None and not callable(on_error):
        raise ValueError(f"on_error must be a function, such as print, not {quoted(on_error)}.")
    logs = []
    for result in read_each(path):
        if isinstance(result, Log):
            logs.append(result)
        elif on_error is None:
            raise result
        else:
            on_error(result)
    return logs


def read_each(path: PathLike) -> Iterator[Log | LogError]:
    """Yield the Log of each game in a file, or the LogError that says what is wrong with a game."""
    try:
        games = open_games(path)
    except LogError as error:
        yield error
        return
    for game in games:
        try:
            yield game.read()
        except LogError as error:
            yield error
