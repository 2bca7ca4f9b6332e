"""What kind of line a line is, and the names in it."""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from ..engine.checks import quoted
from ..engine.game.players import read_name
from ..engine.notation import write_name
from ..engine.sentences.grammar import listed
from .grammar import CLOSING, KEYWORD, MARKS, VERB

MOVE_KINDS = {
    verb: verbs[0]
    for verbs in (
        ("play", "plays", "played"),
        ("draw", "draws", "drew", "take", "takes", "took"),
        ("pass", "passes", "passed"),
    )
    for verb in verbs
}
TWO_MOVES = "This line reads as two moves. Give each move a line of its own."

_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_CURLY = r'[“„«][^“”»"]++[”“»"]'
_NUMBER = r"(?:[0-9]++\s*+[.):]\s*+)?"
_KEYED = re.compile(rf"{MARKS}({KEYWORD})\s*+:(.*)", re.IGNORECASE)
_HAND = re.compile(rf"{MARKS}hand\s++({_QUOTED}|{_CURLY}|[^:]++)\s*+:(.*)", re.IGNORECASE)
_MOVE = re.compile(rf"({_NUMBER}{_QUOTED}|.+)\s({VERB})(?:[\s{CLOSING}](.*))?", re.IGNORECASE)
_NUMBERED, _MARKED, _IN_CURLY_QUOTES = map(re.compile, (_NUMBER, MARKS, _CURLY))
_CALL = re.compile(r'\splays?\s++[^\s"]++$', re.IGNORECASE)
_ONLY_LAST_CARD = re.compile(r"(?:^|says|said|calls|:)\W{0,9}last card", re.IGNORECASE)
_STOPS = frozenset(f"{CLOSING}:")
_SPACES = re.compile(r"[^\S ]")
_INVISIBLE = " \ufeff\u200b\u200c\u200d\u200e\u200f\u2060\x1a"
_FENCE_OR_DIVIDER = re.compile(r"(?:`{3,}+|~{3,}+) *+[\w.+-]*+|[-=_*~+ \u2013\u2014─━═]*+")
_PLAIN_APOSTROPHES = str.maketrans("\u2018\u2019", "''")
# What people call each header line.
_HEADINGS = {
    word: words[0]
    for words in (
        ("pile", "top", "top card", "starter", "discard", "discard pile", "upcard"),
        ("stock", "deck", "draw pile"),
        ("result", "winner", "outcome"),
        ("first", "starts"),
        *(("rules",), ("suit",), ("seed",), ("levels",), ("shuffle",)),
    )
    for word in words
}


class LogLine(NamedTuple):
    """A parsed line. `kind` is its keyword, or play, draw, pass, comment or other."""

    kind: str
    name: str
    rest: str
    text: str


@lru_cache(maxsize=1024)  # The same few hundred moves make up most of a file.
def parse_line(text: str) -> LogLine | None:
    """Split a line into its parts. A blank line, a divider or a code fence gives None."""
    line = text if text.isprintable() else _SPACES.sub(" ", text)
    line = line.strip(_INVISIBLE)
    if not line[:1].isalpha():
        bare = _MARKED.sub("", line, count=1)
        if _FENCE_OR_DIVIDER.fullmatch(bare):
            return None
        # A name may start like a bullet, and "-#1 plays 5D" is a move.
        if line[0] == "#" or bare[:2] == "# " or (bare[0] == "#" and not _MOVE.fullmatch(line)):
            return LogLine("comment", "", text.partition("#")[2].removeprefix(" ").rstrip(), line)
    if ":" in line and (keyed := _parse_keyed(line)):
        return keyed
    if match := _MOVE.fullmatch(line):
        return LogLine(
            MOVE_KINDS[match[2].lower()], match[1].strip(), (match[3] or "").strip(), line
        )
    return LogLine("other", "", "", line)


def _parse_keyed(line: str) -> LogLine | None:
    if match := _KEYED.fullmatch(line):
        kind, rest = match[1].lower(), match[2].strip()
        return LogLine(kind, "", rest if kind == "first" else rest.rstrip(CLOSING), line)
    match = _HAND.fullmatch(line)
    if not match or _CALL.search(match[1]):  # "Hand Solo plays 8S:H" is a move.
        return None
    name = match[1].strip()
    if ":" in name and _IN_CURLY_QUOTES.fullmatch(name):
        name = json.dumps(name[1:-1])
    return LogLine("hand", name, match[2].strip().rstrip(CLOSING), line)


def meant_keyword(line: LogLine) -> str | None:
    """The keyword that a line's opening words are another word for, or a mistyping of."""
    opening = _MARKED.sub("", line.text, count=1).partition(":")[0].strip().lower()
    close = get_close_matches(opening[:20], _HEADINGS, n=1, cutoff=0.75)
    return _HEADINGS[close[0]] if close else None


def not_a_line(line: LogLine) -> ValueError:
    """The error for a line that is neither a header line nor a move."""
    if _ONLY_LAST_CARD.search(line.text):
        return ValueError("'Last card' belongs on its play's line: 'Ann plays 5D last card'.")
    if keyword := meant_keyword(line):
        return ValueError(f"This is not a line of a log. Start it with '{keyword}:'.")
    return ValueError(
        "This is not a line of a log. Write a move like 'Ann plays 5D', 'Ann draws' or "
        "'Ann passes', a header like 'hand Ann: 5D KH' or 'pile: 5C', or start a comment with #."
    )


def unquote(written: str) -> str:
    """The name that a piece of a line stands for."""
    if not written.startswith('"'):
        return read_name(" ".join(written.split()))
    try:
        name = json.loads(written)
    except ValueError:
        raise ValueError(
            f'{quoted(written)} is not a name in JSON quotes. Write one like "Dr: No".'
        ) from None
    return read_name(name)


def folded(text: str) -> str:
    """Text without the differences that keyboards make."""
    return unicodedata.normalize("NFKC", text).casefold().translate(_PLAIN_APOSTROPHES)


def _without_quotes(name: str) -> str:
    return folded(name[1:-1] if _IN_CURLY_QUOTES.fullmatch(name) else name)


class Seats(dict[str, int]):
    """The seat of each name as lines spell it. An unknown name raises ValueError."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = tuple(names)

    def __missing__(self, written: str) -> int:
        seat = self.find(written)
        if seat is None:
            bare = _MARKED.sub("", written, count=1) or written
            players = listed([write_name(name) for name in self.names], "or")
            raise ValueError(f"No hand belongs to {quoted(unquote(bare))}. Name {players}.")
        self[written] = seat
        return seat

    def find(self, written: str) -> int | None:
        """The seat of a name, with or without the marks round it, or None."""
        for name in _readings(written):
            if (seat := self._match(name)) is not None:
                return seat
        return None

    def _match(self, written: str) -> int | None:
        try:
            name = unquote(written)
        except ValueError:
            return None
        for fold in (str.casefold, folded, _without_quotes):
            for seat, known in enumerate(self.names):
                if fold(known) == fold(name):
                    return seat
        return None


def _readings(written: str) -> Iterator[str]:
    """A name may itself start like a bullet or end in a full stop, so the least is cut first."""
    yield _NUMBERED.sub("", written, count=1)
    marks = len(written) - len(_MARKED.sub("", written, count=1))
    for cut in (*range(min(marks, 20)), marks):
        if cut in (0, marks) or written[cut - 1] == " ":
            yield from (written[cut:], written[cut:-1].rstrip() if written[-1:] in _STOPS else "")
    yield written[marks:].rstrip(CLOSING)
