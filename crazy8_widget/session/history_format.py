"""How My games is stored: a log file in which a comment after each game sums it up.

    # record 1f0c77ab {"id": "...", "day": "2026-01-01", "result": "won", ...}

The number is a checksum of the game and its summary. While it matches, the game need not be read,
so a long record opens quickly. A game that an editor has changed is read and checked as a log.
"""

import json
import re
import zlib
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from ..engine.events import Outcome
from ..engine.game.log import Log
from ..files.reading import decode
from ..logs.files import holds_a_game, parse_log
from ..logs.grammar import SPACE, with_plain_newlines
from ..logs.splitting import game_starts

GameResult = Literal["won", "lost", "tied"]

_BETWEEN_GAMES = re.compile(rb"\n(?=crazy8 log )")
_SUMMARY_AS_WRITTEN = re.compile(rb"# record ([0-9a-f]{8}) (\{.*\})")
_SUMMARY_AS_EDITED = re.compile(
    rf"^{SPACE}*+#{SPACE}*+record{SPACE}++[0-9a-f]{{8}}{SPACE}++(.*)", re.MULTILINE
)


class RecordedGame(NamedTuple):
    """A finished game, as it went for the person in `seat`. Its words are always English."""

    id: str
    day: str
    game: str  # its rules, such as "Classic" or "Family for 3, Ann"
    against: str  # a list of the opponents, such as "easy and hard"
    result: GameResult
    seat: int = 0
    over_par: int | None = None
    puzzle: int | None = None
    first_try: bool = False
    levels: Sequence[str] = ()  # of each seat's bot, where it was one of ours
    text: str = ""  # its log

    @property
    def log(self) -> Log:
        """The game itself."""
        return parse_log(self.text)


class OtherText(NamedTuple):
    """A part of the file that is no recorded game: a damaged one, or somebody's notes."""

    text: str
    is_damaged_game: bool


HistoryPart = RecordedGame | OtherText


def result_for(seat: int, outcome: Outcome) -> GameResult:
    """Return how a game ended for one seat."""
    if seat not in outcome.winners:
        return "lost"
    return "tied" if len(outcome.winners) > 1 else "won"


def write_part(part: HistoryPart) -> bytes:
    """Return the bytes that the file holds for a game, with its summary, or for other text."""
    text = part.text.encode("utf-8", "replace")
    if isinstance(part, OtherText):
        return b"\n%b\n" % text.strip(b"\n")
    facts = part._asdict()
    del facts["text"]
    summary = json.dumps(facts).encode()
    return b"\n%b# record %08x %b\n" % (text, zlib.crc32(text + summary), summary)


def read_parts(data: bytes) -> list[HistoryPart]:
    """Return the games in a file's bytes, and any other text between them, in order."""
    parts: list[HistoryPart] = []
    for section in _BETWEEN_GAMES.split(data):
        if game := _game_as_written(section):
            parts.append(game)
        elif section.strip():
            parts += _parts_as_edited(with_plain_newlines(decode(section)))
    return parts


def _game_as_written(section: bytes) -> RecordedGame | None:
    """Return the game in the bytes of one log and its summary, if their checksum matches."""
    above, newline, last_line = section.replace(b"\r\n", b"\n").strip().rpartition(b"\n")
    found = _SUMMARY_AS_WRITTEN.fullmatch(last_line)
    if not found:
        return None
    checksum, summary = found.groups()
    text = above + newline
    if zlib.crc32(text + summary) != int(checksum, 16):
        return None
    return _recorded_game(json.loads(summary), text.decode())


def _recorded_game(facts: dict[str, Any], text: str) -> RecordedGame:
    """Return the game that has these facts and this log. Facts that are unknown are passed over."""
    known = {name: facts[name] for name in RecordedGame._fields if name in facts}
    return RecordedGame(**known, text=text)


def _parts_as_edited(text: str) -> Iterator[HistoryPart]:
    """Yield the games and the other text in a part of the file that an editor has changed."""
    for section in _sections(text):
        game = _game_as_written(section.encode(errors="replace")) or _game_as_edited(section)
        if game:
            yield game
        elif section.strip():
            is_game = holds_a_game(section) or _SUMMARY_AS_EDITED.search(section) is not None
            yield OtherText(section, is_game)


def _sections(text: str) -> list[str]:
    """Cut a text before each game and after each summary."""
    summary_ends = [found.end() for found in _SUMMARY_AS_EDITED.finditer(text)]
    cuts = sorted({0, *game_starts(text), *summary_ends, len(text)})
    return [text[start:end] for start, end in pairwise(cuts)]


def _game_as_edited(section: str) -> RecordedGame | None:
    """Return the game in a log and its summary, if the log reads and has the summary's result."""
    summary = _SUMMARY_AS_EDITED.search(section)
    if not summary:
        return None
    try:
        log = parse_log(section[: summary.start()])
        facts = json.loads(" ".join(summary[1].split()))
        game = _recorded_game(facts, str(log))
        date.fromisoformat(game.day)
    except (ValueError, TypeError):  # It is no log, or a fact is missing or is not JSON.
        return None
    if not _has_right_types(game) or game.seat not in range(len(log.names)):
        return None
    outcome = log.outcome
    return game if outcome and game.result == result_for(game.seat, outcome) else None


def _has_right_types(game: RecordedGame) -> bool:
    """Return whether the facts of a summary that was edited are still texts and numbers."""
    if not isinstance(game.levels, list | tuple):
        return False
    texts = [game.id, game.game, game.against, *game.levels]
    numbers = [game.seat, game.first_try, game.over_par or 0, game.puzzle or 0]
    texts_are_right = all(isinstance(text, str) for text in texts)
    return texts_are_right and all(isinstance(number, int) for number in numbers)
