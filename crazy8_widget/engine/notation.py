"""The lines of a format-1 log, as they are written."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence

from .cards.card import write_cards
from .events import Outcome
from .moves import DRAW, Move
from .rules.rules import Rules, nearest_preset

FILE_LIMIT = 50_000_000
LINE_LIMIT = 10_000
_NO_BREAK_SPACE = "\xa0"
_PLAIN_NAME = re.compile(r"[^\W\d_][\w.'-]*(?: [\w.'-]+)*")
_KEYWORD = re.compile(
    r"\b(?:crazy ?8\w*|hand|plays?|draws?|pass|passes|wins?|tie|lost)\b", re.IGNORECASE
)


def printable(text: str) -> str:
    """Return text with JSON escapes for whatever a terminal would obey or could not show.

    A no-break space stays as it is, since French sentences are full of them.
    """
    return _NO_BREAK_SPACE.join(map(_escaped, text.split(_NO_BREAK_SPACE)))


def _escaped(text: str) -> str:
    """Return text with a JSON escape for each character that Python does not call printable."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in text)


def write_name(name: str) -> str:
    """Return a name as a log gives it: as it is, or in JSON quotes if it could be misread."""
    if _PLAIN_NAME.fullmatch(name) and not _KEYWORD.search(name):
        return name
    return _escaped(json.dumps(name, ensure_ascii=False))


def write_rules(rules: Rules) -> str:
    """Return rules as a log gives them: `classic draw_limit=1 skip=Q`."""
    preset, changes = nearest_preset(rules)
    changes.pop("players", None)  # A log's number of hands gives it.
    settings = [f"{name}={_write_value(value)}" for name, value in changes.items()]
    return " ".join([preset, *settings])


def _write_value(value: object) -> str:
    """Return a rule's value as a log gives it: `Q`, `3`, `true`, `none` or `2:2,QS:5`."""
    if isinstance(value, Mapping):
        return ",".join(f"{key}:{amount}" for key, amount in value.items())
    return value if isinstance(value, str) else str(value).lower()


def write_move(name: str, move: Move, drawn: str) -> str:
    """Return a move's line: `Ann plays 8S calls H`, `Bob draws 4S` or `Bob passes`.

    `drawn` is the text of the cards that a draw took.
    """
    if move.card is None:
        return f"{name} draws {drawn}" if move is DRAW else f"{name} passes"
    line = f"{name} plays {write_cards(move.cards)}"
    if move.suit:
        line += f" calls {move.suit}"
    if move.last_card:
        line += " last card"
    return line


def write_result(outcome: Outcome, names: Sequence[str]) -> str:
    """Return an outcome as a log gives it: `Ann wins`, `tie` or `lost`."""
    if len(outcome.winners) == 1:
        return f"{names[outcome.winners[0]]} wins"
    return "tie" if outcome.winners else "lost"


def write_comment(comment: str | None) -> Iterator[str]:
    """Yield a `#` line for each line of a comment. A line past the log's limit is split."""
    if comment is None:
        return
    width = LINE_LIMIT - len("# ")
    for line in re.split(r"\r\n?|\n", comment):
        if not line:
            yield "#"
        for start in range(0, len(line), width):
            yield f"# {line[start : start + width]}".rstrip()
