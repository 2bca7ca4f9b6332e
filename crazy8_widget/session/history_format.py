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
    """Return the bytes that the history file holds for one game, or for other text.

    A game is its log, followed by a line `# record CHECKSUM {its other fields, as JSON}`.
    """
    text = part.text.encode("utf-8", "replace")
    if isinstance(part, OtherText):  # Text that is no readable game is kept, with no record line.
        return b"\n%b\n" % text.strip(b"\n")
    facts = part._asdict()
    del facts["text"]
    summary = json.dumps(facts).encode()
    checksum = zlib.crc32(text + summary)
    return b"\n%b# record %08x %b\n" % (text, checksum, summary)


def read_parts(data: bytes) -> list[HistoryPart]:
    """Return the games in the history file's bytes, and any other text between them, in order.

    A game whose checksum matches is taken on trust, which is quick. Any other part is parsed.
    """
    parts: list[HistoryPart] = []
    for section in _BETWEEN_GAMES.split(data):
        if game := _unedited_game(section):
            parts.append(game)
        elif section.strip():
            parts += _parts_as_edited(with_plain_newlines(decode(section)))
    return parts


def _unedited_game(section: bytes) -> RecordedGame | None:
    """Return the game in one section of the history file, or None if the section was edited.

    A section is a log and a last line `# record CHECKSUM {summary}`. If the checksum matches both,
    the log is trusted without being parsed.
    """
    log_lines, newline, last_line = section.replace(b"\r\n", b"\n").strip().rpartition(b"\n")
    found = _SUMMARY_AS_WRITTEN.fullmatch(last_line)
    if not found:
        return None
    checksum, summary = found.groups()
    text = log_lines + newline
    if zlib.crc32(text + summary) != int(checksum, 16):
        return None
    return _recorded_game(json.loads(summary), text.decode())


def _recorded_game(facts: dict[str, Any], text: str) -> RecordedGame:
    """Return a game of the history, from the `facts` of its JSON summary and its log's `text`.

    A fact that this release does not know is ignored.
    """
    known = {name: facts[name] for name in RecordedGame._fields if name in facts}
    return RecordedGame(**known, text=text)


def _parts_as_edited(text: str) -> Iterator[HistoryPart]:
    """Yield the games and the other text in a part of the file that an editor has changed."""
    for section in _sections(text):
        game = _unedited_game(section.encode(errors="replace")) or _edited_game(section)
        if game:
            yield game
        elif section.strip():
            is_game = holds_a_game(section) or _SUMMARY_AS_EDITED.search(section) is not None
            yield OtherText(section, is_game)


def _sections(text: str) -> list[str]:
    """Split text of the history file before each game, and after each `# record` line."""
    summary_ends = [found.end() for found in _SUMMARY_AS_EDITED.finditer(text)]
    cuts = sorted({0, *game_starts(text), *summary_ends, len(text)})
    return [text[start:end] for start, end in pairwise(cuts)]


def _edited_game(section: str) -> RecordedGame | None:
    """Return the game in a section of the history file that somebody has edited, or None.

    A section is a log and a `# record` line with a JSON summary. The log must parse, and the
    summary must be well formed and give the result that the log has.
    """
    summary = _SUMMARY_AS_EDITED.search(section)
    if not summary:
        return None
    try:
        log = parse_log(section[: summary.start()])
        # An editor may have put in spaces that JSON refuses, so make every space a plain one.
        summary_json = " ".join(summary[1].split())
        facts = json.loads(summary_json)
        game = _recorded_game(facts, str(log))
        date.fromisoformat(game.day)  # This only checks that the day is a date.
    except (ValueError, TypeError):  # It is no log, or a fact is missing or is not JSON.
        return None
    return game if _has_right_types(game) and _agrees_with_log(game, log) else None


def _agrees_with_log(game: RecordedGame, log: Log) -> bool:
    """Return whether `log` has the seat that a game's summary names, and the same result for it."""
    if game.seat not in range(len(log.names)):
        return False
    outcome = log.outcome
    return outcome is not None and game.result == result_for(game.seat, outcome)


def _has_right_types(game: RecordedGame) -> bool:
    """Return whether the facts of a summary that was edited are still texts and numbers."""
    if not isinstance(game.levels, list | tuple):
        return False
    texts = [game.id, game.game, game.against, *game.levels]
    numbers = [game.seat, game.first_try]  # A bool is an int too.
    numbers += [number for number in (game.over_par, game.puzzle) if number]  # These may be unset.
    texts_are_right = all(isinstance(text, str) for text in texts)
    return texts_are_right and all(isinstance(number, int) for number in numbers)
