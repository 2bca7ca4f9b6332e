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
    notes_on_mark: list[str]
    notes: list[str]  # on the program
    passed: list[PassedGroup]
    failed: list[FeedbackItem]
    not_judged: list[FeedbackItem]
    points: list[tuple[str, str]]  # each line's name, and what it earned


def write_feedback(report: ProgramReport, marks: FinalMarks) -> Feedback:
    """Return the feedback for a program. `marks` may hold what a teacher has typed in the sheet."""
    report = report.translated or report
    lines = _lines_to_show(report, marks)
    name = f"{report.name} ({report.file})" if report.file else report.name
    return Feedback(
        # Translators: {name} is a student or a class, and {mark} is such as "69 of 78".
        headline=gettext("{name}: {mark}").format(name=name, mark=_mark_text(report, marks)),
        comment=marks.comment,
        notes_on_mark=_teachers_notes(marks, lines),
        notes=[note() for note in report.notes],
        passed=_passed_groups(report),
        failed=_problems(report, CheckResult.FAILED),
        not_judged=_problems(report, CheckResult.NOT_JUDGED),
        points=[(line.name, _points_text(line, marks.points[line.name])) for line in lines],
    )


def _lines_to_show(report: ProgramReport, marks: FinalMarks) -> list[RubricLine]:
    """Return the rubric lines for the table of points, which are those that are worth any.

    There is no table for a report on one class, or for a program with no points on any line.
    """
    is_unmarked = all(points is None for points in marks.points.values())
    if report.is_on_one_class or is_unmarked:
        return []
    return [line for line in report.lines if line.worth]


def _mark_text(report: ProgramReport, marks: FinalMarks) -> str:
    """Return the mark for the top of the feedback.

    If only one class was checked, there is no mark, and the text says how many checks passed.
    """
    if report.is_on_one_class:
        return _checks_passed_text(report)
    return mark_text(marks, report.lines)


def _checks_passed_text(report: ProgramReport) -> str:
    count = sum(len(report.with_result(result)) for result in CheckResult)
    text = ngettext("{passed} of {count} check passed", "{passed} of {count} checks passed", count)
    return text.format(passed=len(report.with_result(CheckResult.PASSED)), count=count)


def _points_text(line: RubricLine, points: float | None) -> str:
    """Return what a line of the rubric earned, such as "7 of 9". None means not yet marked."""
    if points is None:
        text = gettext("your teacher will mark this, out of {full}")
    elif line.extra:
        text = gettext("{points} of {full} extra")
    else:
        text = gettext("{points} of {full}")
    return text.format(points=f"{points or 0:g}", full=f"{line.worth:g}")


def _teachers_notes(marks: FinalMarks, lines: list[RubricLine]) -> list[str]:
    """Return sentences on the teacher's adjustment, and on rubric lines still to be marked."""
    notes = []
    if marks.adjustment:
        sentence = gettext("The mark includes your teacher's adjustment of {points}.")
        notes.append(sentence.format(points=f"{marks.adjustment:+g}"))
    unmarked_lines = [f"`{line.name}`" for line in lines if marks.points[line.name] is None]
    is_mark_final = marks.total is not None
    if unmarked_lines and not is_mark_final:
        sentence = gettext("Left for your teacher to mark: {lines}.")
        notes.append(sentence.format(lines=", ".join(unmarked_lines)))
    return notes


def _findings_to_show(report: ProgramReport, result: CheckResult) -> list[Finding]:
    """Return the outcomes of the checks that had this `result`, such as PASSED.

    Checks are left out if the teacher has made their line of the rubric worth 0 points.
    """
    worthless = {line.name for line in report.lines if line.worth == 0}
    return [each for each in report.with_result(result) if each.check.line not in worthless]


def _passed_groups(report: ProgramReport) -> list[PassedGroup]:
    """Return the names of the checks that passed, grouped under their lines of the rubric.

    A report on one class other than `Game` has few checks, so they form one group with no heading.
    """
    passed = _findings_to_show(report, CheckResult.PASSED)
    if report.includes_game:
        groups = []
        for line in report.lines:
            checks = [each.check for each in passed if each.check.line == line.name]
            groups.append(PassedGroup(line.name, [check.name(report.rules) for check in checks]))
    else:
        groups = [PassedGroup("", [each.check.name(report.rules) for each in passed])]
    return [group for group in groups if group.checks]


def _problems(report: ProgramReport, result: CheckResult) -> list[FeedbackItem]:
    """Return what happened in the checks that have this result.

    Checks with the same position and the same explanation share one item. In a report on a whole
    program or its `Game`, each check's name is followed by its line of the rubric.
    """
    checks_by_cause: dict[tuple[CardLayout | None, str], list[str]] = {}
    for finding in _findings_to_show(report, result):
        name = finding.check.name(report.rules)
        if finding.check.line and report.includes_game:
            name = f"{name} ({finding.check.line})"
        cause = (finding.layout, finding.explain() or "")
        checks_by_cause.setdefault(cause, []).append(name)
    return [
        FeedbackItem(checks, layout, happened)
        for (layout, happened), checks in checks_by_cause.items()
    ]
