"""The rubric, and the rules that the assignment can be set under."""

import math
from collections.abc import Mapping

from ....engine.checks import quoted
from ....engine.rules.rules import CLASSIC, SOLITAIRE, Rules, changes_from, read_rules
from ....engine.sentences.grammar import listed

RUBRIC = {
    "setup": (9, "there are 52 different cards, and the right number of players"),
    "deal": (9, "games differ, the hands have their size, and one card is turned up to follow"),
    "turns": (9, "the turn passes when it should, and only then"),
    "playing": (9, "a card that fits moves from hand to pile, and no other; each move is legal"),
    "drawing": (9, "the right cards move from stock to hand"),
    "winning": (9, "the end and the winner are right"),
    "classes": (7, "the classes and their members exist"),
    "comments": (9, "the header names the author, and each function has a docstring"),
    "short_functions": (5, "no function's body has over 20 lines of code"),
    "no_crash": (3, "nothing crashes or loops for ever"),
    "playable": (5, "extra credit: playable() is right"),
}
Points = Mapping[str, float]


def read_assignment(rules: Rules) -> Rules:
    """Check that the assignment can be set under some rules."""
    alone = read_rules(rules).players == 1
    free = {"wild", "hand_size"} | ({"hand_limit"} if alone else set())
    if others := sorted(changes_from(SOLITAIRE if alone else CLASSIC, rules).keys() - free):
        raise ValueError(
            f"The assignment cannot vary {listed(others)}. Start from CLASSIC or SOLITAIRE, and "
            "change only wild, hand_size and, in solitaire, hand_limit."
        )
    return rules


def read_points(points: Points | None, rules: Rules) -> dict[str, float]:
    """What each line of this game's rubric is worth, with a teacher's changes."""
    usual: dict[str, float] = {line: worth for line, (worth, _) in RUBRIC.items()}
    if rules.players == 1:
        del usual["turns"]
    if not isinstance(points := {} if points is None else points, Mapping):
        raise ValueError(f"points must be like {{'comments': 4}}, not {quoted(points)}.")
    for line, worth in points.items():
        if line not in usual:
            raise ValueError(f"This rubric has no line {quoted(line)}. It has {listed([*usual])}.")
        if type(worth) not in (int, float) or not 0 <= worth < math.inf:
            raise ValueError(f"The points for {line} must be 0 or more, not {quoted(worth)}.")
    return usual | dict(points)


def file_stem(rules: Rules) -> str:
    """What a student's file is called."""
    return "solitaire" if rules.players == 1 else "crazy_eights"


def out_of(points: Points) -> str:
    """The full mark, which leaves out the extra credit."""
    return f"{sum(points.values()) - points.get('playable', 0):g}"
