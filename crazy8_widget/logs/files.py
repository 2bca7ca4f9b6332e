"""Splits a file into its games, which can then be read one at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ..engine.checks import quoted
from ..engine.game.log import Log
from ..engine.game.start import usual_rules
from ..engine.marks import FIRST_LINE
from ..engine.notation import FILE_LIMIT, GAME_START
from ..engine.saving import PathLike, read_path
from .errors import LogError
from .header import DefaultRules
from .reader import read_game
from .splitting import game_starts
from .text import TOO_BIG, read_text
from .typed import has_game_lines, with_plain_newlines

_NO_GAME = "There is no game here. A game starts with the line 'crazy8 log 1'."


@dataclass(frozen=True, slots=True)
class Entry:
    """One game of a file, not yet read. `line` is the number of its first line."""

    line: int
    file: str | None
    text: str = field(repr=False)

    def read(self, default_rules: DefaultRules = usual_rules) -> Log:
        """Play the game through, or raise LogError."""
        return read_game(self.text, self.line, self.file, default_rules)


def open_games(path: PathLike) -> Sequence[Entry]:
    """A file's games, unread. Raises OSError, or LogError for a file with no game to read."""
    if isinstance(path, str) and "\n" in path and GAME_START.search(path):
        raise ValueError(
            "This is a log's text, not a file's name. To read it, use parse_log(text)."
        )
    file = read_path(path)
    return split_games(read_text(file), str(file))


def split_games(text: str, file: str | None = None) -> list[Entry]:
    """The games in a text, unread. Raises LogError if there is none."""
    text = with_plain_newlines(text)
    starts = game_starts(text)
    if not starts:
        raise LogError(_NO_GAME, file=file)
    entries, line = [], 1 + text.count("\n", 0, starts[0])
    for start, end in pairwise([*starts, len(text)]):
        entries.append(Entry(line, file, text[start:end]))
        line += text.count("\n", start, end)
    return entries


def holds_a_game(text: str) -> bool:
    """Whether a text has a game in it, good or bad."""
    text = with_plain_newlines(text)
    return bool(FIRST_LINE.search(text)) or has_game_lines(text)


def parse_log(text: str) -> Log:
    """Read the text of one game, or raise LogError."""
    if not isinstance(text, str):
        raise LogError(f"{quoted(text)} is not text. To read a file, use read_logs(path).")
    if len(text) > FILE_LIMIT:
        raise LogError(TOO_BIG)
    if text.lower().endswith((".c8", ".txt")) and len(text.splitlines()) == 1:
        raise LogError(f"{_NO_GAME} To read a file, use read_logs(path).", text=text)
    first, *others = split_games(text)
    log = first.read()
    if others:
        reason = "A second game starts here, and parse_log reads one. Use read_logs for a file."
        raise LogError(reason, others[0].line, text=others[0].text.partition("\n")[0])
    return log


def read_logs(path: PathLike, on_error: Callable[[LogError], object] | None = None) -> list[Log]:
    """Read every game in a file. The first LogError is raised, unless `on_error` takes each one."""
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
    """Each game of a file, or what is wrong with it."""
    try:
        entries = open_games(path)
    except LogError as error:
        yield error
        return
    for entry in entries:
        try:
            yield entry.read()
        except LogError as error:
            yield error
