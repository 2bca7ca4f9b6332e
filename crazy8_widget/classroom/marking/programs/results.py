"""What `grade_programs` returns: the marks of a class, and of each student in it."""

from collections.abc import Sequence

from ....language import ENGLISH, use_language
from ...sheets.scheme import FILE, SheetRow, assignment_name
from ..points import FinalMarks, PointsResult
from .checks.findings import CheckResult
from .feedback import write_feedback
from .feedback_forms import feedback_html, feedback_text, sheet_sections
from .marks import ProgramReport


class ProgramMarks:
    """One student's marks. It shows as their feedback.

    Attributes:
        name: The student's name.
        id: Their id on the course site, if the download has one.
        file: The file that was run.
        points: The points for each line of the rubric. A line that is left open has None.
        worth: The full points of each line.
        total: The sum of the points, or None while any line is open.
        checks: "passed", "failed" or "not judged" for each check, by a key such as "winning.tie".
        notes: What was passed over, and why any line is open.
    """

    def __init__(self, report: ProgramReport) -> None:
        self.report = report
        self.name, self.id, self.file = report.name, report.id, report.file
        self._marks = report.marks()
        self.points = dict(self._marks.points)
        self.total = self._marks.total
        self.worth = {line.name: line.worth for line in report.lines}
        self.checks = {finding.check.key: str(finding.result) for finding in report.findings}
        self.remarks = report.remarks(self._marks)
        self.notes = " ".join(self.remarks)

    @property
    def failed(self) -> list[str]:
        """The English names of the checks that failed."""
        failures = self.report.with_result(CheckResult.FAILED)
        with use_language(ENGLISH):
            return [finding.check.name(self.report.rules) for finding in failures]

    def __repr__(self) -> str:
        return feedback_text(write_feedback(self.report, self._marks), self.report.card_names)

    def _repr_html_(self) -> str:
        return feedback_html(write_feedback(self.report, self._marks), self.report.card_names)


class ProgramGrades(PointsResult):
    """A class's marks. With one student, it shows as their feedback.

    Attributes:
        rows: Each student's `ProgramMarks`.
        seed: The seed of the programs' shuffles.
    """

    def __init__(self, reports: Sequence[ProgramReport], seed: int, notes: Sequence[str]) -> None:
        self.rows = [ProgramMarks(report) for report in reports]
        self.seed = seed
        assignment = assignment_name("programs", reports[0].rules)
        super().__init__(assignment, reports[0].lines, self.rows, notes)

    def _feedback_html(self, index: int, marks: FinalMarks) -> str:
        report = self.rows[index].report
        return feedback_html(write_feedback(report, marks), report.card_names)

    def _feedback_text(self, index: int, marks: FinalMarks) -> str:
        report = self.rows[index].report
        return feedback_text(write_feedback(report, marks), report.card_names)

    def _sheet_sections(self, row: SheetRow, marks: FinalMarks) -> dict[str, str]:
        """Return the HTML for a student's mark and points, by the name of the page's section.

        It is made from the student's row of the sheet alone, without running the program again.
        """
        any_report = self.rows[0].report  # Every row of a sheet has the same rules and rubric.
        file = str(row.value(FILE) or "")
        # The mark and the points come from `marks`, so this report needs no findings.
        report = ProgramReport(row.name, any_report.rules, any_report.lines, file=file)
        return sheet_sections(write_feedback(report, marks))

    def _remarks(self, index: int, marks: FinalMarks) -> list[str]:
        return self.rows[index].report.remarks(marks)
