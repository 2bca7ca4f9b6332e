"""The rubric, and the terms on which a teacher sets the assignment."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

from ....engine.checks import quoted
from ....engine.rules.rules import CLASSIC, SOLITAIRE, Rules, changes_from, read_rules
from ....engine.sentences.grammar import listed
from ..points import RubricLine, points_scheme

USUAL_POINTS = {
    "setup": 9,
    "deal": 9,
    "turns": 9,
    "playing": 9,
    "drawing": 9,
    "winning": 9,
    "classes": 7,
    "comments": 9,
    "short_functions": 5,
    "no_crash": 3,
    "playable": 5,
}
EXTRA_CREDIT = "playable"
_SHEET_COLUMNS = [column.name for column in points_scheme("", []).columns]
Points = Mapping[str, float]


@dataclass(frozen=True)
class ProgramTerms:
    """The game's rules, the lines whose points a teacher has changed, and those marked by hand."""

    rules: Rules
    points: Points
    by_hand: Points

    def lines(self) -> list[RubricLine]:
        """Return the lines of the rubric, with what each is worth."""
        worth = _usual_points(self.rules) | dict(self.points)
        lines = [RubricLine(name, worth[name], extra=name == EXTRA_CREDIT) for name in worth]
        for name, points in self.by_hand.items():
            lines.append(RubricLine(name, points, by_hand=True))
        return lines


def read_program_terms(
    rules: Rules = CLASSIC, points: Points | None = None, by_hand: Points | None = None
) -> ProgramTerms:
    """Check a teacher's choices for the assignment, and return them. Raises ValueError.

    `points` gives other points to lines of the usual rubric. `by_hand` adds lines that the teacher
    will mark, with what each is worth.
    """
    rules = read_assignment_rules(rules)
    usual = _usual_points(rules)
    changed = _read_points(points, "points")
    for line in changed:
        if line not in usual:
            raise ValueError(f"This rubric has no line {quoted(line)}. It has {listed([*usual])}.")
    own_lines = _read_points(by_hand, "by_hand")
    for line in own_lines:
        _check_name_of_own_line(line)
    changes = {line: worth for line, worth in changed.items() if worth != usual[line]}
    return ProgramTerms(rules, changes, own_lines)


def read_assignment_rules(rules: Rules) -> Rules:
    """Return some rules, if the assignment can be set under them. Raises ValueError."""
    if read_rules(rules).players == 1:
        others = changes_from(SOLITAIRE, rules).keys() - {"wild", "hand_size", "hand_limit"}
    else:
        others = changes_from(CLASSIC, rules).keys() - {"wild", "hand_size"}
    if others:
        raise ValueError(
            f"The assignment cannot vary {listed(sorted(others))}. Start from CLASSIC or "
            "SOLITAIRE, and change only wild, hand_size and, in solitaire, hand_limit."
        )
    return rules


def _usual_points(rules: Rules) -> dict[str, float]:
    """Return what each line is usually worth. Solitaire has no turns."""
    usual: dict[str, float] = dict(USUAL_POINTS)
    if rules.players == 1:
        del usual["turns"]
    return usual


def _read_points(points: Points | None, argument: str) -> dict[str, float]:
    """Check a mapping of rubric lines to points, and return it as a dict, empty for None.

    `argument` is the parameter's name, for the message of the ValueError.
    """
    if points is None:
        return {}
    if not isinstance(points, Mapping):
        raise ValueError(f"{argument} must be like {{'comments': 4}}, not {quoted(points)}.")
    for line, worth in points.items():
        if type(worth) not in (int, float) or not 0 <= worth < math.inf:
            raise ValueError(f"The points for {line} must be 0 or more, not {quoted(worth)}.")
    return dict(points)


def _check_name_of_own_line(line: object) -> None:
    """Raise ValueError unless a line that is marked by hand can have this name."""
    if not isinstance(line, str) or not re.fullmatch(r"\w[\w-]*", line):
        raise ValueError(f"Name a line with one word, such as console, and not {quoted(line)}.")
    if line.lower() in (*USUAL_POINTS, *_SHEET_COLUMNS):
        raise ValueError(f"The sheet has a column {quoted(line)} already. Choose another name.")
