"""What a student's feedback says, in the current language. `feedback_forms` lays it out."""

from typing import NamedTuple

from ....language import gettext, ngettext
from ..points import FinalMarks, RubricLine, mark_text
from .calls import CardLayout
from .checks.findings import CheckResult, Finding
from .marks import ProgramReport


class PassedGroup(NamedTuple):
    """The names of some checks that passed, under their line's heading if they have one."""

    heading: str
    checks: list[str]


class FeedbackItem(NamedTuple):
    """One thing that happened, with each check that it cost and the position that shows it."""

    checks: list[str]
    layout: CardLayout | None
    happened: str


class Feedback(NamedTuple):
    """A student's feedback, in the order in which it is read."""

    headline: str
    comment: str  # the teacher's
    notes: list[str]
    passed: list[PassedGroup]
    failed: list[FeedbackItem]
    not_judged: list[FeedbackItem]
    points: list[tuple[str, str]]  # each line's name, and what it earned


def write_feedback(report: ProgramReport, marks: FinalMarks) -> Feedback:
    """Return the feedback for a program. `marks` may hold what a teacher has typed in the sheet."""
    report = report.translated or report
    has_points = not report.subject and any(each is not None for each in marks.points.values())
    lines = [line for line in report.lines if line.worth] if has_points else []
    name = f"{report.name} ({report.file})" if report.file else report.name
    return Feedback(
        # Translators: {name} is a student or a class, and {mark} is such as "69 of 78".
        headline=gettext("{name}: {mark}").format(name=name, mark=_mark_text(report, marks)),
        comment=marks.comment,
        notes=[*_teachers_notes(marks, lines), *(note() for note in report.notes)],
        passed=_passed_groups(report),
        failed=_problems(report, CheckResult.FAILED),
        not_judged=_problems(report, CheckResult.NOT_JUDGED),
        points=[(line.name, _points_text(line, marks.points[line.name])) for line in lines],
    )


def _mark_text(report: ProgramReport, marks: FinalMarks) -> str:
    """Return the mark for the headline or, for one class, how many of its checks passed."""
    if report.subject:
        return _checks_passed_text(report)
    return mark_text(marks, report.lines)


def _checks_passed_text(report: ProgramReport) -> str:
    count = sum(len(report.with_result(result)) for result in CheckResult)
    text = ngettext("{passed} of {count} check passed", "{passed} of {count} checks passed", count)
    return text.format(passed=len(report.with_result(CheckResult.PASSED)), count=count)


def _points_text(line: RubricLine, points: float | None) -> str:
    if points is None:
        text = gettext("your teacher will mark this, out of {full}")
    elif line.extra:
        text = gettext("{points} of {full} extra")
    else:
        text = gettext("{points} of {full}")
    return text.format(points=f"{points or 0:g}", full=f"{line.worth:g}")


def _teachers_notes(marks: FinalMarks, lines: list[RubricLine]) -> list[str]:
    """Return the teacher's adjustment, and which lines the teacher has yet to mark."""
    notes = []
    if marks.adjustment:
        sentence = gettext("The mark includes your teacher's adjustment of {points}.")
        notes.append(sentence.format(points=f"{marks.adjustment:+g}"))
    still_open = [f"`{line.name}`" for line in lines if marks.points[line.name] is None]
    if still_open and marks.total is None:
        sentence = gettext("Left for your teacher to mark: {lines}.")
        notes.append(sentence.format(lines=", ".join(still_open)))
    return notes


def _shown(report: ProgramReport, result: CheckResult) -> list[Finding]:
    """Return the findings with a result, without those of a line that is worth nothing."""
    worthless = {line.name for line in report.lines if line.worth == 0}
    return [each for each in report.with_result(result) if each.check.line not in worthless]


def _passed_groups(report: ProgramReport) -> list[PassedGroup]:
    """Return the checks that passed, by line. Those of one small class need no headings."""
    passed = _shown(report, CheckResult.PASSED)
    if report.subject not in ("", "Game"):
        groups = [PassedGroup("", [each.check.name(report.rules) for each in passed])]
    else:
        groups = []
        for line in report.lines:
            own = [each.check for each in passed if each.check.line == line.name]
            groups.append(PassedGroup(line.name, [check.name(report.rules) for check in own]))
    return [group for group in groups if group.checks]


def _problems(report: ProgramReport, result: CheckResult) -> list[FeedbackItem]:
    """Return what happened in the checks with a result. One cause is told once, for all of them."""
    checks_by_cause: dict[tuple[CardLayout | None, str], list[str]] = {}
    for finding in _shown(report, result):
        name = finding.check.name(report.rules)
        if finding.check.line and report.subject in ("", "Game"):
            name = f"{name} ({finding.check.line})"
        cause = (finding.layout, finding.explain() or "")
        checks_by_cause.setdefault(cause, []).append(name)
    return [FeedbackItem(checks, *cause) for cause, checks in checks_by_cause.items()]
