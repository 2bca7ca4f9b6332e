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
_PLAIN_NAME = re.compile(r"[^\W\d_][\w.'-]*(?: [\w.'-]+)*")
_KEYWORD = re.compile(
    r"\b(?:crazy ?8\w*|hand|plays?|draws?|pass|passes|wins?|tie|lost)\b", re.IGNORECASE
)


def printable(text: str) -> str:
    """Escape whatever a terminal would obey or a reader could not see."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in text)


def write_name(name: str) -> str:
    """A name as it is, or in JSON quotes if it could be misread."""
    if _PLAIN_NAME.fullmatch(name) and not _KEYWORD.search(name):
        return name
    return printable(json.dumps(name, ensure_ascii=False))


def write_rules(rules: Rules) -> str:
    """`classic draw_limit=1 skip=Q`. The number of hands gives `players`."""
    preset, changes = nearest_preset(rules)
    changes.pop("players", None)
    return " ".join([preset, *(f"{name}={_write_value(value)}" for name, value in changes.items())])


def _write_value(value: object) -> str:
    if isinstance(value, Mapping):
        return ",".join(f"{key}:{amount}" for key, amount in value.items())
    return value if isinstance(value, str) else str(value).lower()


def write_move(name: str, move: Move, drawn: str) -> str:
    """`Ann plays 8S calls H`, `Ann plays 5D 5H last card`, `Bob draws 4S` or `Bob passes`."""
    if move.card is None:
        return f"{name} draws {drawn}" if move is DRAW else f"{name} passes"
    call = f" calls {move.suit}" if move.suit else ""
    return f"{name} plays {write_cards(move.cards)}{call}{' last card' * move.last_card}"


def write_result(outcome: Outcome, names: Sequence[str]) -> str:
    """`Ann wins`, `tie` or `lost`."""
    if len(outcome.winners) == 1:
        return f"{names[outcome.winners[0]]} wins"
    return "tie" if outcome.winners else "lost"


def write_comment(comment: str | None) -> Iterator[str]:
    """A `#` line for each line of a comment. One too long to be read back is folded."""
    width = LINE_LIMIT - 2
    for line in [] if comment is None else re.split(r"\r\n?|\n", comment):
        for at in range(0, len(line) or 1, width):
            yield f"# {line[at : at + width]}".rstrip()
