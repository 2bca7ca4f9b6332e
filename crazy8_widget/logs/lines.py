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
from .grammar import END_PUNCTUATION, KEYWORD, MARKS, VERB

# The kind of move that each verb stands for.
MOVE_KINDS = {
    **dict.fromkeys(["play", "plays", "played"], "play"),
    **dict.fromkeys(["draw", "draws", "drew", "take", "takes", "took"], "draw"),
    **dict.fromkeys(["pass", "passes", "passed"], "pass"),
}
TWO_MOVES_ERROR = "This line reads as two moves. Give each move a line of its own."

_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_CURLY = r'[“„«][^“”»"]++[”“»"]'
_NUMBER = r"(?:[0-9]++\s*+[.):]\s*+)?"
_KEYED = re.compile(rf"{MARKS}({KEYWORD})\s*+:(.*)", re.IGNORECASE)
_HAND = re.compile(rf"{MARKS}hand\s++({_QUOTED}|{_CURLY}|[^:]++)\s*+:(.*)", re.IGNORECASE)
_MOVE = re.compile(
    rf"({_NUMBER}{_QUOTED}|.+)\s({VERB})(?:[\s{END_PUNCTUATION}](.*))?", re.IGNORECASE
)
_NUMBERED = re.compile(_NUMBER)
_MARKED = re.compile(MARKS)
_IN_CURLY_QUOTES = re.compile(_CURLY)
_ENDS_IN_PLAY = re.compile(r'\splays?\s++[^\s"]++$', re.IGNORECASE)
_ONLY_LAST_CARD = re.compile(r"(?:^|says|said|calls|:)\W{0,9}last card", re.IGNORECASE)
_PUNCTUATION = frozenset(f"{END_PUNCTUATION}:")
_ODD_SPACE = re.compile(r"[^\S ]")
_INVISIBLE = " \ufeff\u200b\u200c\u200d\u200e\u200f\u2060\x1a"
_FENCE_OR_DIVIDER = re.compile(r"(?:`{3,}+|~{3,}+) *+[\w.+-]*+|[-=_*~+ \u2013\u2014─━═]*+")
_PLAIN_APOSTROPHES = str.maketrans("\u2018\u2019", "''")
# The keyword that is meant by each word that people use for a header line.
_HEADINGS = {
    **dict.fromkeys(["pile", "top", "top card", "starter", "upcard"], "pile"),
    **dict.fromkeys(["discard", "discard pile"], "pile"),
    **dict.fromkeys(["stock", "deck", "draw pile"], "stock"),
    **dict.fromkeys(["result", "winner", "outcome"], "result"),
    **dict.fromkeys(["first", "starts"], "first"),
    **{keyword: keyword for keyword in ["rules", "suit", "seed", "levels", "shuffle"]},
}
_LONGEST_HEADING = 20
_MOST_MARKS_IN_NAME = 20


class LogLine(NamedTuple):
    """One line of a log, split into its parts."""

    kind: str  # its keyword, or else "play", "draw", "pass", "comment" or "other"
    name: str  # the player of a hand or a move, as written
    rest: str  # what follows the colon, the verb or the "#"
    text: str  # the whole line, trimmed


@lru_cache(maxsize=1024)  # The same few hundred moves make up most of a file.
def parse_line(text: str) -> LogLine | None:
    """Split a line into its parts. A blank line, a divider or a code fence gives None.

    A line of no known form has the kind "other".
    """
    line = _ODD_SPACE.sub(" ", text).strip(_INVISIBLE)
    # No divider, fence or comment starts with a letter, so most lines skip these tests.
    if not line[:1].isalpha():
        if _FENCE_OR_DIVIDER.fullmatch(without_marks(line)):
            return None
        if _is_comment(line):
            _, _, comment = text.partition("#")
            return LogLine("comment", "", comment.removeprefix(" ").rstrip(), line)
    parsed = _parse_keyword_line(line) or _parse_hand_line(line) or _parse_move_line(line)
    return parsed or LogLine("other", "", "", line)


def without_marks(text: str) -> str:
    """Return a text without the bullets, list numbers and `>` signs that stand before it."""
    return _MARKED.sub("", text, count=1)


def _is_comment(line: str) -> bool:
    """Return whether a line is a comment, perhaps after a bullet or a number."""
    without_bullet = without_marks(line)
    if line.startswith("#") or without_bullet.startswith("# "):
        return True
    # After a bullet, a "#" with no space is in doubt. "-#note" is a comment, but "-#1 plays 5D" is
    # a move by a player called "-#1".
    return without_bullet.startswith("#") and not _MOVE.fullmatch(line)


def _parse_keyword_line(line: str) -> LogLine | None:
    """Split a line such as `pile: 5C` into its parts. Any other line gives None."""
    match = _KEYED.fullmatch(line)
    if not match:
        return None
    keyword = match[1].lower()
    value = match[2].strip()
    if keyword != "first":  # Its value is a name, which may end in punctuation.
        value = value.rstrip(END_PUNCTUATION)
    return LogLine(keyword, "", value, line)


def _parse_hand_line(line: str) -> LogLine | None:
    """Split a line such as `hand Ann: 5D KH` into its parts. Any other line gives None."""
    match = _HAND.fullmatch(line)
    if not match or _ENDS_IN_PLAY.search(match[1]):  # "Hand Solo plays 8S:H" is a move.
        return None
    name = match[1].strip()
    if ":" in name and _IN_CURLY_QUOTES.fullmatch(name):
        name = json.dumps(name[1:-1])  # A word processor has curled the name's JSON quotes.
    return LogLine("hand", name, match[2].strip().rstrip(END_PUNCTUATION), line)


def _parse_move_line(line: str) -> LogLine | None:
    """Split a line such as `Ann plays 5D` into its parts. Any other line gives None."""
    match = _MOVE.fullmatch(line)
    if not match:
        return None
    name, verb, rest = match.groups(default="")
    return LogLine(MOVE_KINDS[verb.lower()], name.strip(), rest.strip(), line)


def meant_keyword(line: LogLine) -> str | None:
    """Return the keyword that a line was probably meant to start with: `stock` for `Deck: 4S`.

    Return None if the text before the line's colon resembles no known heading.
    """
    heading, _, _ = without_marks(line.text).partition(":")
    heading = heading.strip().lower()[:_LONGEST_HEADING]
    close_headings = get_close_matches(heading, _HEADINGS, n=1, cutoff=0.75)
    return _HEADINGS[close_headings[0]] if close_headings else None


def unknown_line_error(line: LogLine) -> ValueError:
    """Return the error for a line that is neither a header line nor a move."""
    if _ONLY_LAST_CARD.search(line.text):
        return ValueError("'Last card' belongs on its play's line: 'Ann plays 5D last card'.")
    if keyword := meant_keyword(line):
        return ValueError(f"This is not a line of a log. Start it with '{keyword}:'.")
    return ValueError(
        "This is not a line of a log. Write a move like 'Ann plays 5D', 'Ann draws' or "
        "'Ann passes', a header like 'hand Ann: 5D KH' or 'pile: 5C', or start a comment with #."
    )


def unquote(written: str) -> str:
    """Return the player's name that a log writes plainly or in JSON quotes. Raises ValueError."""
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
    """Return a text in lower case, with one form for each accented letter and apostrophe."""
    return unicodedata.normalize("NFKC", text).casefold().translate(_PLAIN_APOSTROPHES)


def _folded_without_quotes(name: str) -> str:
    """Return a name in the form used to compare names, without any curly quotes round it."""
    if _IN_CURLY_QUOTES.fullmatch(name):
        name = name[1:-1]
    return folded(name)


class SeatsByName:
    """Finds a player's seat from their name, however a line spells it."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = tuple(names)
        self._seat_by_spelling: dict[str, int] = {}  # those that have been looked up already

    def seat_of(self, written: str) -> int:
        """Return the seat of a name as it is written. An unknown name raises ValueError."""
        if written not in self._seat_by_spelling:
            seat = self.find(written)
            if seat is None:
                # The error leaves out any bullet, unless the name is nothing but bullets.
                name = unquote(without_marks(written) or written)
                players = listed([write_name(known) for known in self.names], "or")
                raise ValueError(f"No hand belongs to {quoted(name)}. Name {players}.")
            self._seat_by_spelling[written] = seat
        return self._seat_by_spelling[written]

    def find(self, written: str) -> int | None:
        """Return the seat of a name that may have bullets or punctuation round it, or None."""
        for name in _possible_names(written):
            seat = self._match(name)
            if seat is not None:
                return seat
        return None

    def _match(self, written: str) -> int | None:
        """Return the seat that has this name, or None. The strictest match is tried first."""
        try:
            name = unquote(written)
        except ValueError:
            return None
        for simplify in (str.casefold, folded, _folded_without_quotes):
            for seat, known_name in enumerate(self.names):
                if simplify(known_name) == simplify(name):
                    return seat
        return None


def _possible_names(written: str) -> Iterator[str]:
    """Yield the names that a text such as `> - Ann:` could stand for.

    A name may itself start like a bullet or end in a full stop. So the readings that cut off the
    least come first.
    """
    yield _NUMBERED.sub("", written, count=1)  # without only a list number, such as "3."
    for start in _possible_name_starts(written):  # without more and more of the bullets
        name = written[start:]
        yield name
        if name and name[-1] in _PUNCTUATION:
            yield name[:-1].rstrip()
    yield without_marks(written).rstrip(END_PUNCTUATION)  # without all bullets and punctuation


def _possible_name_starts(written: str) -> list[int]:
    """Return the offsets in a text such as `> - Ann` at which a player's name could start.

    The leading "marks" are bullets, list numbers and `>` signs. A name may itself begin like a
    mark. So the name could start at 0, after any space among the marks, or after all the marks.
    """
    marks_end = len(written) - len(without_marks(written))
    among_marks = range(1, min(marks_end, _MOST_MARKS_IN_NAME))
    after_spaces = [offset for offset in among_marks if written[offset - 1] == " "]
    return [0, *after_spaces, marks_end]
