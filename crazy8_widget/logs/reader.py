"""Reads one game's lines, and says at which line it goes wrong."""

import re
from dataclasses import replace

from ..engine.game.log import Log
from ..engine.notation import LINE_LIMIT
from .errors import LogError
from .grammar import CARD_LINE, END, FIRST_LINE, MARKS
from .header import HEADER_KINDS, DefaultRules, Header
from .lines import LogLine, not_a_line, parse_line
from .moves import MoveReader

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b\x7f]")


_CALL_LINE = re.compile(
    rf"^(?P<play>{MARKS}(?P<name>[^\n]{{1,200}}?) play(?:s|ed)? [^\n:]{{2,30}}?)[ .]*+"
    rf"(?P<gap>\n\s*+){MARKS}(?P=name) call(?:s|ed)? (?!last)(?P<suit>\S{{1,9}}?){END}",
    re.I | re.M,
)


def read_game(text: str, first_line: int, file: str | None, default_rules: DefaultRules) -> Log:
    """Read a game that starts at line number `first_line` of a file, or raise LogError."""
    lines, number = text.split("\n"), first_line
    reader = _GameReader(Header(first_line, default_rules))
    try:
        _refuse_long_lines(lines, first_line)
        _check_version(lines[0])
        for number, written in enumerate(_with_calls_joined(text).split("\n")[1:], first_line + 1):
            if line := parse_line(written):
                reader.add(number, line)
        return reader.finish()
    except LogError as error:
        reason, number = error.reason, error.line
    except ValueError as error:
        reason = _reason(lines[number - first_line], error)
    fault = LogError(reason, number, file, lines[number - first_line])
    fault.log = reader.so_far()
    raise fault


def _with_calls_joined(text: str) -> str:
    """Move `Kim calls H` up to the play that it follows, and leave its line blank."""
    return (
        _CALL_LINE.sub(r"\g<play> calls \g<suit>\g<gap>", text) if "call" in text.lower() else text
    )


def _reason(line: str, error: ValueError) -> str:
    """A character that no editor shows is a likelier cause than whatever it made unreadable."""
    if control := _CONTROL.search(line):
        return f"This line holds the control character U+{ord(control[0]):04X}. Type it again."
    if "\ufffd" in line:
        return f"{error} A character here was lost in saving: save the file as UTF-8."
    return str(error)


def _refuse_long_lines(lines: list[str], first_line: int) -> None:
    if max(map(len, lines)) > LINE_LIMIT:
        at = next(at for at, line in enumerate(lines) if len(line) > LINE_LIMIT)
        reason = f"A line holds at most {LINE_LIMIT:,} characters, and this is longer. Shorten it."
        raise LogError(reason, first_line + at)


def _check_version(line: str) -> None:
    match = FIRST_LINE.match(line)
    version = match[1].lstrip("0") if match else ""
    if not version:
        raise ValueError("A game must start with the line 'crazy8 log 1'. Add it, or correct it.")
    if version != "1":
        raise ValueError(
            f"This log has format {version[:20]}, which is newer than this release reads. "
            "Upgrade crazy8-widget. If the number counts games, start each with 'crazy8 log 1'."
        )


class _GameReader:
    """Hands each line to the header, the move reader or the comments."""

    def __init__(self, header: Header) -> None:
        self._header = header
        self._moves: MoveReader | None = None
        self._comments: dict[int, list[str]] = {}

    def add(self, number: int, line: LogLine) -> None:
        if line.kind == "comment":
            step = self._moves.step if self._moves else 0
            self._comments.setdefault(step, []).append(line.rest)
        elif line.kind not in HEADER_KINDS:
            (self._moves or self._start_moves(line)).add(number, line)
        elif self._moves is None:
            self._header.add(number, line)
        elif line.kind == "hand" and not CARD_LINE.match(line.text):  # As in "Hand in: Friday".
            self._moves.add(number, LogLine("other", "", "", line.text))
        else:
            raise ValueError(
                f"A '{line.kind}' line belongs above the moves. Move it up, or start another game "
                "with the line 'crazy8 log 1'."
            )

    def _start_moves(self, line: LogLine) -> MoveReader:
        is_sentence = line.text.endswith(".") and self._header.is_complete
        if line.kind == "other" and not is_sentence:
            raise not_a_line(line)
        return self._end_header()

    def _end_header(self) -> MoveReader:
        self._moves = MoveReader(self._header.finish(), self._header.names)
        return self._moves

    def finish(self) -> Log:
        (moves := self._moves or self._end_header()).finish()
        return self._with_comments(moves.log())

    def so_far(self) -> Log | None:
        return self._with_comments(self._moves.log()) if self._moves else None

    def _with_comments(self, log: Log) -> Log:
        return replace(log, comments={at: "\n".join(each) for at, each in self._comments.items()})
