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
    """Return the offset of each game in a text with plain newlines.

    The text is first cut into parts, wherever a game starts in the middle of a line. Within a part,
    every game then starts at the beginning of a line.
    """
    starts = []
    for part_start, part_end in pairwise([0, *_mid_line_starts(text), len(text)]):
        part = text[part_start:part_end]
        starts += [part_start + offset for offset in _line_starts(part)]
    return starts


def _mid_line_starts(text: str) -> Iterator[int]:
    """Yield the offset of each `crazy8 log 1` that stands on the end of another game's last line.

    That happens when two files are joined, and the first has no final newline.
    """
    previous_offset = 0
    for match in _JOINED.finditer(text):
        offset = match.start()
        line_start = text.rfind("\n", previous_offset, offset) + 1
        has_own_line = FIRST_LINE.match(text, line_start)
        if not has_own_line and has_game_lines(text[previous_offset:offset]):
            yield offset
        previous_offset = offset


def _line_starts(text: str) -> list[int]:
    """Return the offset of each game that starts at the beginning of a line.

    If the text above the first such game has lines of cards, it is a game too: one that lacks its
    line `crazy8 log 1`.
    """
    starts = _starts_from_boundaries(text)
    above_first_game = text[: starts[0]] if starts else text
    # A line that is too long is not searched. It is handed on as a game, to be refused there.
    if _LONG_LINE.search(above_first_game) or has_game_lines(above_first_game):
        return [0, *starts]
    return starts


def _starts_from_boundaries(text: str) -> list[int]:
    """Return the offset of each game that starts at a boundary, or follows another game's result.

    A boundary is a line that looks like `crazy8 log 1`, or like a game's result.
    """
    starts: list[int] = []
    end_of_text = _Boundary(len(text), len(text), is_result=True)  # It closes the last game.
    for boundary, next_boundary in pairwise([*_boundaries(text), end_of_text]):
        is_below_a_game = len(starts) > 0
        if not boundary.is_result:
            section = text[boundary.start : next_boundary.start]
            if _starts_game(section, is_below_a_game, ends_at_result=next_boundary.is_result):
                starts.append(boundary.start)
        elif is_below_a_game:  # The next game may follow this result with no `crazy8 log 1`.
            offset = _start_without_first_line(text[boundary.end : next_boundary.start])
            if offset is not None:
                starts.append(boundary.end + offset)
    return starts


def _boundaries(text: str) -> Iterator[_Boundary]:
    """Yield each line of a text that looks like a game's first line or its result."""
    # With the newline put in front, a match starts at the offset of its line in the text itself.
    for match in _BOUNDARY.finditer(f"\n{text}"):
        yield _Boundary(match.start(), match.end(), is_result=bool(match["result"]))


def _starts_game(section: str, is_below_a_game: bool, ends_at_result: bool) -> bool:
    """Return whether a section's top line, such as `Crazy 8 log`, starts a game. A title does not.

    `ends_at_result` says that the section runs to a result, or to the end of the text. Otherwise it
    runs to another line like `crazy8 log 1`.
    """
    if GAME_START.match(section):  # It is exactly `crazy8 log 1`.
        return True
    has_format_number = FIRST_LINE.match(section)
    could_start_game = is_below_a_game or has_format_number  # If not, it is the file's title.
    if not could_start_game:
        return False
    if ends_at_result:
        return True
    # Another such line follows, so the top line starts a game only if cards stand between the two.
    # Below a game one line of cards is enough. The top of a file, where titles are, needs more.
    return bool(CARD_LINE.search(section)) if is_below_a_game else has_game_lines(section)


def _start_without_first_line(below_result: str) -> int | None:
    """Return the offset of a game that lacks its line `crazy8 log 1`, or None if there is none.

    `below_result` is the text between one game's result and the start of the next known game.
    """
    if below_result.strip() and has_game_lines(below_result):
        top_line = _TOP_OF_GAME.search(below_result)
        return top_line.start() if top_line else None
    return None
