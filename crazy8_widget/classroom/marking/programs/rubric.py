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
        """Return the lines of the rubric, with what each is worth.

        The usual lines come first, with any `points` that the teacher changed. The lines that the
        teacher added, to be marked `by_hand`, follow.
        """
        worth = _usual_points(self.rules) | dict(self.points)
        lines = [RubricLine(name, worth[name], extra=name == EXTRA_CREDIT) for name in worth]
        for name, points in self.by_hand.items():
            lines.append(RubricLine(name, points, by_hand=True))
        return lines


def read_program_terms(
    rules: Rules = CLASSIC, points: Points | None = None, by_hand: Points | None = None
) -> ProgramTerms:
    """Check a teacher's choices for the assignment, and return them. Raises ValueError.

    A rubric line is one part of the marks, such as "comments". `points` changes what some of the
    usual lines are worth. `by_hand` adds lines that the teacher will mark, with what each is worth.
    """
    rules = read_assignment_rules(rules)
    usual = _usual_points(rules)
    given_points = _read_points(points, "points")
    for line in given_points:
        if line not in usual:
            raise ValueError(f"This rubric has no line {quoted(line)}. It has {listed([*usual])}.")
    hand_marked_points = _read_points(by_hand, "by_hand")
    for line in hand_marked_points:
        _check_name_of_own_line(line)
    changed_points = {line: worth for line, worth in given_points.items() if worth != usual[line]}
    return ProgramTerms(rules, changed_points, hand_marked_points)


def read_assignment_rules(rules: Rules) -> Rules:
    """Return `rules` unchanged if the assignment supports them, or else raise ValueError."""
    if read_rules(rules).players == 1:
        unsupported = changes_from(SOLITAIRE, rules).keys() - {
            "wild",
            "hand_size",
            "hand_limit",
        }
    else:
        unsupported = changes_from(CLASSIC, rules).keys() - {"wild", "hand_size"}
    if unsupported:
        raise ValueError(
            f"The assignment cannot vary {listed(sorted(unsupported))}. Start from CLASSIC or "
            "SOLITAIRE, and change only wild, hand_size and, in solitaire, hand_limit."
        )
    return rules


def _usual_points(rules: Rules) -> dict[str, float]:
    """Return the usual points for each line of the rubric. Solitaire has no line for "turns"."""
    usual: dict[str, float] = dict(USUAL_POINTS)
    if rules.players == 1:
        del usual["turns"]
    return usual


def _read_points(points: Points | None, argument: str) -> dict[str, float]:
    """Check a mapping of rubric lines to points, and return it as a dict.

    None gives an empty dict. `argument` is the parameter's name, for the message of the ValueError.
    """
    if points is None:
        return {}
    if not isinstance(points, Mapping):
        raise ValueError(f"{argument} must be like {{'comments': 4}}, not {quoted(points)}.")
    for line, worth in points.items():
        is_number = type(worth) in (int, float)  # `isinstance` would let True and False through.
        if not is_number or not 0 <= worth < math.inf:
            raise ValueError(f"The points for {line} must be 0 or more, not {quoted(worth)}.")
    return dict(points)


def _check_name_of_own_line(name: object) -> None:
    """Raise ValueError unless a teacher may add a line with this name to the rubric."""
    if not isinstance(name, str) or not re.fullmatch(r"\w[\w-]*", name):
        raise ValueError(f"Name a line with one word, such as console, and not {quoted(name)}.")
    if name.lower() in (*USUAL_POINTS, *_SHEET_COLUMNS):
        raise ValueError(f"The sheet has a column {quoted(name)} already. Choose another name.")
