"""The record of finished games: a log file in which a comment after each game sums it up.

Only those comments are read to count results, so a long record opens quickly.
"""

import json
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Literal, NamedTuple

from ..engine.game.log import Log
from ..files.reading import data_folder
from ..files.writing import replace_file
from ..logs.appending import lock
from ..logs.files import parse_log
from .puzzle import number_of
from .storage import saving_is_on

_FIRST_LINE = b"crazy8 log "
_RECORD = re.compile(rb"^# record ([0-9a-f]{8}) (\{.*\})\r?\n?", re.MULTILINE)


Result = Literal["won", "lost", "tied"]


class Played(NamedTuple):
    """A finished game, as it went for the person in `seat`."""

    id: str
    day: str
    game: str
    against: str
    result: Result
    seat: int = 0
    over_par: int | None = None
    puzzle: int | None = None
    first_try: bool = False
    levels: Sequence[str] = ()  # of each seat's bot, where it was one of ours
    text: str = ""

    @property
    def is_daily(self) -> bool:
        """Whether this is a puzzle that was solved on its own day."""
        return self.result == "won" and self.puzzle == number_of(date.fromisoformat(self.day))

    @property
    def log(self) -> Log:
        """The game itself."""
        return parse_log(self.text)


def history_file() -> Path:
    """Where the record is."""
    return data_folder() / "games.c8"


def _entries(data: bytes) -> Iterator[tuple[Played, slice]]:
    """Each game that is whole, and where it lies."""
    end = 0
    for found in _RECORD.finditer(data):
        start, end = data.rfind(b"\n" + _FIRST_LINE, end, found.start()), found.end()
        text = data[start + 1 : found.start()].replace(b"\r\n", b"\n")
        if start >= 0 and zlib.crc32(text + found[2]) == int(found[1], 16):
            facts = json.loads(found[2])
            known = {name: facts[name] for name in Played._fields if name in facts}
            yield Played(**known, text=text.decode()), slice(start, end)


def read_history() -> tuple[list[Played], int]:
    """The games, oldest first, and how many more are damaged."""
    data = b""
    with suppress(FileNotFoundError):
        data = history_file().read_bytes() if saving_is_on() else b""
    games = [played for played, _ in _entries(data)]
    return games, max(data.count(b"\n" + _FIRST_LINE), data.count(b"\n# record ")) - len(games)


@contextmanager
def _locked() -> Iterator[Path]:
    """The record, for this process alone. Another file is locked, as the record may be replaced."""
    history_file().parent.mkdir(parents=True, exist_ok=True)
    with history_file().with_suffix(".lock").open("ab") as file:
        lock(file)
        history_file().touch()
        yield history_file()


def record(game_id: str, played: Played | None) -> None:
    """Put a game in the record in place of any earlier ending of it or, with None, take it out."""
    with _locked() as path:
        data = path.read_bytes()
        for earlier, place in _entries(data) if f'"{game_id}"'.encode() in data else ():
            if earlier.id == game_id:
                entry = _encoded(_merged(earlier, played)) if played else b""
                return replace_file(path, data[: place.start] + data[place.stop :] + entry)
        with path.open("ab") as file:
            file.write(_encoded(played) if played else b"")


def save_comments(game_id: str, log: Log) -> None:
    """Give a recorded game the comments of this log, if the record holds the same moves."""
    games, _ = read_history()
    for played in games:
        if played.id == game_id and played.log.moves == log.moves:
            record(game_id, played._replace(text=str(log)))


def _merged(earlier: Played, later: Played) -> Played:
    """A solved puzzle stays solved, and only its first try was the first."""
    if later.puzzle and earlier.result == "won" and not later.is_daily:
        return earlier
    return later._replace(first_try=earlier.first_try)


def _encoded(played: Played) -> bytes:
    facts = played._asdict()
    text, summary = facts.pop("text").encode("utf-8", "replace"), json.dumps(facts).encode()
    return b"\n%b# record %08x %b\n" % (text, zlib.crc32(text + summary), summary)


def clear_history() -> None:
    """Forget every game."""
    with _locked() as path:
        path.write_bytes(b"")
