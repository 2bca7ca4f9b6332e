"""Reads one game's lines, and says at which line it goes wrong."""

from __future__ import annotations

import re
from dataclasses import replace

from ..engine.game.log import Log
from ..engine.notation import LINE_LIMIT
from ..language import ENGLISH, use_language
from .errors import LogError
from .grammar import CARD_LINE, END, FIRST_LINE, MARKS
from .header import HEADER_KINDS, DefaultRules, Header
from .lines import LogLine, parse_line, unknown_line_error
from .moves import MoveReader

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b\x7f]")
_LONGEST_VERSION_SHOWN = 20
# A play, and below it a line on which the same player calls a suit.
_CALL_LINE = re.compile(
    rf"^(?P<play>{MARKS}(?P<name>[^\n]{{1,200}}?) play(?:s|ed)? [^\n:]{{2,30}}?)[ .]*+"
    rf"(?P<newlines>\n\s*+){MARKS}(?P=name) call(?:s|ed)? (?!last)(?P<suit>\S{{1,9}}?){END}",
    re.I | re.M,
)


def read_game(text: str, first_line: int, file: str | None, default_rules: DefaultRules) -> Log:
    """Return the log of a game that starts at line number `first_line` of a file.

    Raises LogError, which quotes the line at fault and holds the game up to that line.
    """
    reader = _GameReader(Header(first_line, default_rules))
    try:
        with use_language(ENGLISH):  # The errors quote the engine's sentences.
            return _read_lines(text, first_line, reader)
    except LogError as error:
        index_in_game = error.line - first_line  # `error.line` counts from the top of the file.
        line = text.split("\n")[index_in_game]
        fault = LogError(error.reason, error.line, file, line)
        fault.log = reader.log_so_far()
        raise fault from None


def _read_lines(text: str, first_line: int, reader: _GameReader) -> Log:
    """Hand each line of a game to the reader, and return its log. Raises LogError."""
    lines = text.split("\n")
    _refuse_long_lines(lines, first_line)
    line_number = first_line  # the line being read, which any ValueError is about
    try:
        _check_version(lines[0])
        # A line such as `Kim calls H` is joined to its play. No line changes its number.
        joined_lines = _with_calls_joined(text).split("\n")
        for line_number, line_text in enumerate(joined_lines[1:], start=first_line + 1):
            if line := parse_line(line_text):
                reader.add(line_number, line)
        return reader.finish()
    except LogError:  # This kind of ValueError already has its line number.
        raise
    except ValueError as error:
        line_at_fault = lines[line_number - first_line]
        raise LogError(_reason(line_at_fault, error), line_number) from None


def _with_calls_joined(text: str) -> str:
    """Return a game's text with each line such as `Kim calls H` joined to the play above it.

    Such a line names the suit for a wild card. A blank line is left where it stood, so that errors
    still give the right line numbers.
    """
    if "call" not in text.lower():  # This is for speed: the pattern is slow to fail.
        return text
    return _CALL_LINE.sub(r"\g<play> calls \g<suit>\g<newlines>", text)


def _reason(line: str, error: ValueError) -> str:
    """Return why a line was refused: the error's message, unless the line has a likelier fault.

    An invisible control character replaces the message. A character lost in saving adds to it.
    """
    if control := _CONTROL.search(line):
        return f"This line holds the control character U+{ord(control[0]):04X}. Type it again."
    if "\ufffd" in line:
        return f"{error} A character here was lost in saving: save the file as UTF-8."
    return str(error)


def _refuse_long_lines(lines: list[str], first_line: int) -> None:
    """Raise LogError at the first line that is longer than the limit."""
    for number, line in enumerate(lines, first_line):
        if len(line) > LINE_LIMIT:
            raise LogError(
                f"A line holds at most {LINE_LIMIT:,} characters, and this is longer. Shorten it.",
                number,
            )


def _check_version(line: str) -> None:
    """Raise ValueError unless a line is the first line of a game in format 1."""
    match = FIRST_LINE.match(line)
    version = match[1].lstrip("0") if match else ""
    if not version:
        raise ValueError("A game must start with the line 'crazy8 log 1'. Add it, or correct it.")
    if version != "1":
        # A writer may also have numbered the games, as in `crazy8 log 2` for the second.
        raise ValueError(
            f"This log has format {version[:_LONGEST_VERSION_SHOWN]}, which is newer than this "
            "release reads. Upgrade crazy8-widget. "
            "If the number counts games, start each with 'crazy8 log 1'."
        )


class _GameReader:
    """Hands each line to the header, the move reader or the comments."""

    def __init__(self, header: Header) -> None:
        self._header = header
        self._move_reader: MoveReader | None = None
        self._comments: dict[int, list[str]] = {}

    def add(self, number: int, line: LogLine) -> None:
        """Pass the line at `number` to the comments, the header or the moves. Raises ValueError."""
        if line.kind == "comment":
            step = self._move_reader.step if self._move_reader else 0
            self._comments.setdefault(step, []).append(line.rest)
        elif line.kind in HEADER_KINDS:
            self._add_header_line(number, line)
        else:
            move_reader = self._move_reader or self._start_moves(line)
            move_reader.add(number, line)

    def _add_header_line(self, number: int, line: LogLine) -> None:
        """Pass a line such as `pile: 5C` to the header. Below the header it raises ValueError."""
        if self._move_reader is None:  # The moves have not begun.
            self._header.add(number, line)
        elif line.kind == "hand" and not CARD_LINE.match(line.text):
            # With no cards it only looks like a hand, as "Hand in: Friday" does, and is free text.
            self._move_reader.add(number, LogLine("other", "", "", line.text))
        else:
            raise ValueError(
                f"A '{line.kind}' line belongs above the moves. Move it up, or start another game "
                "with the line 'crazy8 log 1'."
            )

    def _start_moves(self, line: LogLine) -> MoveReader:
        """End the header at `line`, the first line below it, and return the reader of the moves.

        A line of the kind "other" is probably a mistyped header line, and raises ValueError. But a
        sentence below a complete header may be a remark, such as `Ann to play.`, and is allowed.
        """
        may_be_remark = line.text.endswith(".") and self._header.is_complete
        if line.kind == "other" and not may_be_remark:
            raise unknown_line_error(line)
        return self._end_header()

    def _end_header(self) -> MoveReader:
        """Deal the header's cards, and return the reader of the moves that follow."""
        self._move_reader = MoveReader(self._header.finish(), self._header.names)
        return self._move_reader

    def finish(self) -> Log:
        """Return the game's log, once every line has been added. Raises LogError.

        A game with no moves has not yet ended its header, so that is done here.
        """
        move_reader = self._move_reader or self._end_header()
        move_reader.finish()
        return self._with_comments(move_reader.log())

    def log_so_far(self) -> Log | None:
        """Return the log of the moves that have been read, or None if there is no deal yet."""
        return self._with_comments(self._move_reader.log()) if self._move_reader else None

    def _with_comments(self, log: Log) -> Log:
        """Return a log with the comments that have been read."""
        comments = {step: "\n".join(lines) for step, lines in self._comments.items()}
        return replace(log, comments=comments)
