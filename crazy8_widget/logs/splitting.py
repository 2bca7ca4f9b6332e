"""Finds where each game of a text starts, also one whose first line is mistyped or missing."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ..engine.notation import LINE_LIMIT
from .grammar import (
    CARD_LINE,
    END,
    FIRST_LINE,
    GAME_START,
    KEYWORD,
    MARKS,
    SPACE,
    TITLE,
    has_game_lines,
)

# Looser than FIRST_LINE, so that a mistyped first line spoils its own game and not the one above.
_START = rf"{SPACE}*+crazy{SPACE}*+8s?{SPACE}*+log|{MARKS}{TITLE}{SPACE}*+[0-9]*+{END}"
# A first line or a result line, with the newline before it.
# The lookahead is for speed: it passes over a line that starts with any other letter.
_BOUNDARY = re.compile(
    rf"\n(?![abd-qs-z])(?:{_START}|{MARKS}(?P<result>result){SPACE}*+:.*)", re.I | re.M
)
_TOP_OF_GAME = re.compile(rf"^(?:.*\blog\b|.*crazy|{MARKS}(?:{KEYWORD} *+:|hand ))", re.I | re.M)
# A first line on the end of another, as when the first of two joined files had no final newline.
# Not after a misread byte-order mark, which shows that the two files have different encodings.
_JOINED = re.compile(
    rf"(?<!ï»¿)crazy(?:{SPACE}|-)*+(?:8|eight)s?{SPACE}*+log{SPACE}*+1{END}"
    rf"(?=(?:\s*+#.*+)*+\s*+(?:{KEYWORD} *+:|hand ))",
    re.I | re.M,
)
_LONG_LINE = re.compile(rf"^.{{{LINE_LIMIT + 1}}}", re.MULTILINE)


class _Boundary(NamedTuple):
    """Where a line lies that may open a game or, if it `is_result`, closes one."""

    start: int
    end: int
    is_result: bool


def game_starts(text: str) -> list[int]:
    """Return the offset of each game in a text with plain newlines."""
    starts = []
    for file_start, file_end in pairwise([0, *_mid_line_starts(text), len(text)]):
        starts += [file_start + offset for offset in _line_starts(text[file_start:file_end])]
    return starts


def _mid_line_starts(text: str) -> Iterator[int]:
    """Yield the offset of each `crazy8 log 1` that stands on the end of another game's last line.

    That happens when two files are joined, and the first has no final newline.
    """
    previous = 0
    for found in _JOINED.finditer(text):
        line_start = text.rfind("\n", previous, found.start()) + 1
        is_mid_line = not FIRST_LINE.match(text, line_start)
        if is_mid_line and has_game_lines(text[previous : found.start()]):
            yield found.start()
        previous = found.start()


def _line_starts(text: str) -> list[int]:
    """Return the offset of each game that starts at the beginning of a line.

    A game starts at a line like `crazy8 log 1`, unless that line is only a title. A game that lacks
    the line is found by its cards, below another game's result or at the top of the text. A
    boundary is a line that looks like a game's first line or like its result.
    """
    starts: list[int] = []
    end_of_text = _Boundary(len(text), len(text), is_result=True)  # It closes the last game.
    for boundary, next_boundary in pairwise([*_boundaries(text), end_of_text]):
        if not boundary.is_result:
            section = text[boundary.start : next_boundary.start]
            if not _is_title(section, is_first=not starts, is_closed=next_boundary.is_result):
                starts.append(boundary.start)
        elif starts:
            offset = _start_without_first_line(text[boundary.end : next_boundary.start])
            if offset is not None:
                starts.append(boundary.end + offset)
    above_first_game = text[: starts[0]] if starts else text
    # A line that is too long is not searched. It is handed on as a game, to be refused there.
    if _LONG_LINE.search(above_first_game) or has_game_lines(above_first_game):
        starts.insert(0, 0)
    return starts


def _boundaries(text: str) -> Iterator[_Boundary]:
    """Yield each line of a text that looks like a game's first line or its result."""
    # With the newline put in front, a match starts at the offset of its line in the text itself.
    for match in _BOUNDARY.finditer(f"\n{text}"):
        yield _Boundary(match.start(), match.end(), is_result=bool(match["result"]))


def _is_title(section: str, is_first: bool, is_closed: bool) -> bool:
    """Return whether a section's top line, such as `Crazy 8 log`, is a title and starts no game.

    `is_first` says that no game stands above the section. `is_closed` says that the section ends at
    a result or at the end of the text. Otherwise it ends at another line like `crazy8 log 1`.
    """
    if GAME_START.match(section):  # It is exactly `crazy8 log 1`.
        return False
    if is_first and not FIRST_LINE.match(section):  # It heads the file, and has no format number.
        return True
    if is_closed:
        return False
    # Another such line follows, so the top line starts a game only if cards stand between the two.
    if is_first:
        return not has_game_lines(section)
    return not CARD_LINE.search(section)


def _start_without_first_line(below_result: str) -> int | None:
    """Return the offset of a game that lacks its line `crazy8 log 1`, or None if there is none.

    `below_result` is the text between one game's result and the start of the next known game.
    """
    if not below_result.strip() or not has_game_lines(below_result):
        return None
    top = _TOP_OF_GAME.search(below_result)
    return top.start() if top else None
