"""Finds where each game of a text starts, also one whose first line is mistyped or missing."""

import re
from collections.abc import Iterator
from itertools import pairwise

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
# The lookahead is for speed: it passes over a line that starts with any other letter.
_LANDMARK = re.compile(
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


def game_starts(text: str) -> list[int]:
    """The offset of each game in a text with plain newlines."""
    pieces = pairwise([0, *_joints(text), len(text)])
    return [start + offset for start, end in pieces for offset in _starts(text[start:end])]


def _starts(text: str) -> list[int]:
    # With the newline put in front, a match starts at the offset of its line in the text itself.
    marks = [(m.start(), m.end(), m["result"]) for m in _LANDMARK.finditer(f"\n{text}")]
    starts: list[int] = []
    for (start, after, result), (end, _, closed) in pairwise([*marks, (len(text), 0, None)]):
        if result:
            starts += _headless_game(text, after, end) if starts else []
        elif not _is_title(text[start:end], not starts, bool(closed) or end == len(text)):
            starts.append(start)
    title = text[: starts[0]] if starts else text
    if _LONG_LINE.search(title) or has_game_lines(title):
        starts.insert(0, 0)
    return starts


def _joints(text: str) -> Iterator[int]:
    """The start of each game that begins in mid-line, below another game's deal."""
    last = 0
    for found in _JOINED.finditer(text):
        line = text.rfind("\n", last, found.start()) + 1
        if not FIRST_LINE.match(text, line) and has_game_lines(text[last : found.start()]):
            yield found.start()
        last = found.start()


def _is_title(text: str, at_top: bool, no_game_follows: bool) -> bool:
    """Whether a line such as `Crazy 8 log` only heads the games below it."""
    if GAME_START.match(text):
        return False
    if at_top:
        return not (FIRST_LINE.match(text) and (no_game_follows or has_game_lines(text)))
    return not no_game_follows and not CARD_LINE.search(text)


def _headless_game(text: str, start: int, end: int) -> Iterator[int]:
    """The start of any game that lies between a result and the next first line."""
    gap = text[start:end]
    if gap.strip() and has_game_lines(gap) and (top := _TOP_OF_GAME.search(gap)):
        yield start + top.start()
