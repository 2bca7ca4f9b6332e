"""The line by which a starter records its assignment's terms, and choosing the terms to mark by.

    # crazy8: classic wild=7; points comments=4; by-hand console=10

Hand-ins keep this line, so its form must not change from one release to the next.
"""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from ....engine.notation import write_rules
from ....engine.rules.rules import CLASSIC, Rules
from ....logs.header import parse_rules
from ...handins.entry_point import read_code
from ...submissions import Submission
from .rubric import Points, ProgramTerms, read_program_terms

_RECORD = re.compile(r"^# ?crazy8:(.*)$", re.MULTILINE)


def terms_text(terms: ProgramTerms) -> str:
    """Return an assignment's rules and points as text, such as "classic; points comments=4"."""
    parts = [write_rules(terms.rules)]
    for label, points in (("points", terms.points), ("by-hand", terms.by_hand)):
        if points:
            settings = [f"{line}={worth:g}" for line, worth in points.items()]
            parts.append(" ".join([label, *settings]))
    return "; ".join(parts)


def record_line(terms: ProgramTerms) -> str:
    """Return the comment by which a starter file records its assignment's rules and points."""
    return f"# crazy8: {terms_text(terms)}"


def recorded_terms(submission: Submission) -> ProgramTerms | None:
    """Return the rules and points in the `# crazy8:` comment of a hand-in's main file.

    Return None if there is no such comment, or it cannot be read. The result is None too if no main
    file could be chosen.
    """
    if submission.error:
        return None
    code = read_code(submission.file, submission.hand_in.files[submission.file])
    comment = _RECORD.search(code)
    if comment:
        with suppress(ValueError):
            return _parse(comment[1])
    return None


def _parse(text: str) -> ProgramTerms:
    """Return the rules and points in a text such as "classic; points comments=4".

    Raises ValueError if the text is not in that form.
    """
    rules, *parts = text.split(";")
    points_by_label: dict[str, dict[str, float]] = {}
    for part in parts:
        label, *settings = part.split()
        pairs = [setting.split("=") for setting in settings]
        points_by_label[label] = {rubric_line: float(worth) for rubric_line, worth in pairs}
    return read_program_terms(
        parse_rules(rules.strip()), points_by_label.get("points"), points_by_label.get("by-hand")
    )


def choose_terms(
    records: Sequence[ProgramTerms | None],
    rules: Rules | None,
    points: Points | None,
    by_hand: Points | None,
) -> ProgramTerms:
    """Return the rules and points to mark by: those given, or else what most hand-ins record.

    `records` has the rules and points from each hand-in's `# crazy8:` comment, or None for a
    hand-in without that comment. Raises ValueError if the given `rules` differ from those that most
    hand-ins record.
    """
    recorded = _recorded_by_most(records)
    if recorded is None:
        return read_program_terms(rules or CLASSIC, points, by_hand)
    if rules is not None and not is_same_game(rules, recorded.rules):
        which = "The hand-in records" if len(records) == 1 else "Most of the hand-ins record"
        raise ValueError(
            f"{which} the rules '{write_rules(recorded.rules)}', but you gave "
            f"'{write_rules(rules)}', so nothing was marked. Leave the rules out. If the record "
            "is wrong, mend the line that starts with '# crazy8:'."
        )
    return read_program_terms(
        rules or recorded.rules,
        recorded.points if points is None else points,
        recorded.by_hand if by_hand is None else by_hand,
    )


def _recorded_by_most(records: Sequence[ProgramTerms | None]) -> ProgramTerms | None:
    """Return the rules and points that over half of the hand-ins name in their comments.

    If over half agree on the rules alone, those rules are returned with the usual points. Without
    even that majority, the result is None. A majority is needed so that one student who edits their
    file can change nobody's mark.
    """
    present = [record for record in records if record is not None]
    count_by_terms = Counter(terms_text(record) for record in present)
    count_by_rules = Counter(record.rules for record in present)
    half = len(records) / 2
    for record in present:
        if count_by_terms[terms_text(record)] > half:
            return record
    for record in present:
        if count_by_rules[record.rules] > half:
            return read_program_terms(record.rules)
    return None


def is_same_game(first: Rules, second: Rules) -> bool:
    """Return whether two sets of rules ask for the same program, however they were written."""
    return all(
        getattr(first, name) == getattr(second, name)
        for name in ("players", "wild", "cards_dealt", "hand_limit")
    )
