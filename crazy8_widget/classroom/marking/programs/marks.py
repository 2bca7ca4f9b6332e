"""One student's marks: the points that the findings of the checks earn."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ....engine.rules.rules import Rules
from ....language import ENGLISH, use_language
from ..points import FinalMarks, RubricLine
from .card_names import CardNames
from .checks.findings import CheckResult, Finding
from .notes import Note


@dataclass(frozen=True)
class ProgramReport:
    """All that is known of one program. With no `findings` it has no mark, and a note says why.

    `subject` is the class that a student has asked about, if they asked about only one.
    """

    name: str
    rules: Rules
    lines: Sequence[RubricLine]
    id: str = ""
    file: str = ""
    notes: Sequence[Note] = ()
    findings: Sequence[Finding] = ()
    card_names: CardNames = field(default_factory=CardNames)
    subject: str = ""
    translated: "ProgramReport | None" = None  # The feedback is written from this, if there is one.

    @property
    def is_on_one_class(self) -> bool:
        """Whether the report is on the one class that `subject` names, and not a whole program."""
        return bool(self.subject)

    @property
    def includes_game(self) -> bool:
        """Whether the report is on a whole program, or on its class `Game`."""
        return not self.is_on_one_class or self.subject == "Game"

    def with_result(self, result: CheckResult) -> list[Finding]:
        """Return the outcomes of the checks that had this `result`, such as FAILED.

        If the report is on one class, which `subject` names, only the checks of that class count.
        """
        findings = [finding for finding in self.findings if finding.result is result]
        if self.is_on_one_class:
            return [finding for finding in findings if finding.check.subject == self.subject]
        return findings

    def marks(self) -> FinalMarks:
        """Return the points for each line of the rubric, and their total.

        A line that is left for the teacher to mark has None for its points. The total is then None
        too.
        """
        points = {line.name: points_for(line, self.findings) for line in self.lines}
        given = [each for each in points.values() if each is not None]
        total = round(sum(given), 2) if len(given) == len(points) else None
        return FinalMarks(points, adjustment=0, total=total, comment="")

    def remarks(self, marks: FinalMarks) -> list[str]:
        """Return the notes for the teacher in English, and why any rubric line is left unmarked.

        A line that has points in `marks`, which the teacher may have typed, is no longer mentioned.
        """
        unmarked = [line for line in self.lines if marks.points[line.name] is None]
        with use_language(ENGLISH):
            remarks = [note() for note in self.notes]
            for reason, names in self._names_by_reason(unmarked).items():
                remarks.append(f"Left open ({', '.join(names)}): {reason}")
        return remarks + self._points_ranges(unmarked)

    def _points_ranges(self, unmarked: Sequence[RubricLine]) -> list[str]:
        """Return a sentence with the least and most points that each unmarked rubric line can earn.

        Such a line has checks that could not be judged. The least points suppose that those checks
        all fail, and the most that they all pass. A line that could still earn anything from 0 to
        full points gets no sentence.
        """
        sentences = []
        for line in unmarked:
            least = points_for(line, _assuming(self.findings, CheckResult.FAILED))
            most = points_for(line, _assuming(self.findings, CheckResult.PASSED))
            if most is None:  # The line has no checks, as when it is marked by hand.
                continue
            could_earn_anything = least == 0 and most == line.worth
            if least == most or could_earn_anything:
                continue
            sentences.append(
                f"Of the {line.worth:g} points for {line.name}, passed checks earned {least:g} and "
                f"failed checks lost {line.worth - most:g}, so give {least:g} to {most:g}."
            )
        return sentences

    def _names_by_reason(self, unmarked: Sequence[RubricLine]) -> dict[str | None, list[str]]:
        """Return the names of some unmarked rubric lines, grouped by why they could not be marked.

        A line's reason is the explanation of its first check that was not judged.
        """
        unmarked_names = {line.name for line in unmarked}
        reason_by_name: dict[str, str | None] = {}
        for finding in self.with_result(CheckResult.NOT_JUDGED):
            if finding.check.line in unmarked_names:
                reason_by_name.setdefault(finding.check.line, finding.explain())
        names_by_reason: dict[str | None, list[str]] = {}
        for name, reason in reason_by_name.items():
            names_by_reason.setdefault(reason, []).append(name)
        return names_by_reason


def _assuming(findings: Sequence[Finding], result: CheckResult) -> list[Finding]:
    """Return a copy of the checks' outcomes, with `result` in place of each NOT_JUDGED."""
    return [
        replace(finding, result=result) if finding.result is CheckResult.NOT_JUDGED else finding
        for finding in findings
    ]


def points_for(line: RubricLine, findings: Sequence[Finding]) -> float | None:
    """Return the points that a line of the rubric earns, or None if the teacher must mark it.

    `findings` are the outcomes of all the checks. The line earns the weighted share of its own
    checks that passed, rounded down. The teacher must mark a line that has no checks, or that has a
    check which could not be judged.
    """
    line_findings = [finding for finding in findings if finding.check.line == line.name]
    if not line_findings:
        return None
    if line.worth == 0:  # There is nothing for the teacher to decide.
        return 0
    if any(finding.result is CheckResult.NOT_JUDGED for finding in line_findings):
        return None
    earned = sum(finding.weight_earned for finding in line_findings)
    possible = sum(finding.check.weight for finding in line_findings)
    if earned == possible:  # Rounding down would cut a full mark such as 1.5.
        return line.worth
    return math.floor(line.worth * earned / possible)
