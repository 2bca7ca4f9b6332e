"""What `crazy8 check` found, as lines for a terminal and as a `Sheet`."""

from collections.abc import Iterator, Sequence

from ....engine.notation import printable
from ....engine.sentences.grammar import counted
from ....files.reading import read_path
from ...names import unique_names
from ...sheets.scheme import (
    ADJUSTMENT,
    COMMENT,
    FILE,
    ID,
    NAME,
    NOTES,
    Cell,
    Column,
    Role,
    Scheme,
    SheetRow,
    assignment_name,
)
from ...sheets.sheet import Sheet, most_failed_text
from .checking import CheckedFile, LogReport, PathReport, SkippedFile
from .requirements import LogRequirements

_COLUMNS = (
    NAME,
    Column("passed", Role.MARK),
    Column("files"),
    Column("good_games", Role.MARK),
    Column("faults"),
    Column("reason"),
    ID,
    FILE,
    NOTES,
    ADJUSTMENT,
    COMMENT,
)
_USUAL_NAMES = ("games", "game", "log", "logs", "out", "output")


def lines_of(found: PathReport) -> Iterator[str]:
    """Yield the lines to print for one path: its notes, its faults and the files it skipped."""
    for note in found.notes:
        yield printable(note)
    for report in found.reports:
        submission = report.submission
        if submission is not None and submission.notes:
            yield printable(f"Notes on {submission.name}: {' '.join(submission.notes)}")
        for finding in report.findings:
            if not isinstance(finding, CheckedFile):  # Those are only counted, in the summary.
                yield str(finding)


def conclude(paths: Sequence[PathReport], scheme: Scheme, csv: str | None) -> str:
    """Return the closing lines of `crazy8 check`, after saving the sheet if `csv` names a file.

    The lines give the checks that failed most often, what changed in the sheet, and the totals.
    `paths` has the report on each path that the user gave, and `scheme` is the sheet's layout.
    """
    student_paths = [path for path in paths if path.has_students]
    sections = [most_failed_text(_sheet(student_paths, scheme).rows)]
    if csv is not None:
        # A path with no students, such as a mistyped one, gets a row of its own in a new sheet. It
        # is left out of an existing sheet, where that row might replace a student's.
        paths_to_write = student_paths if read_path(csv).exists() else paths
        sections.append(_sheet(paths_to_write, scheme).save(csv).report)
    sections.append(_summary([report for path in paths for report in path.reports]))
    return "\n".join(section for section in sections if section)


def _summary(reports: Sequence[LogReport]) -> str:
    """Return the numbers of files, good games and faults, in one line."""
    files_text = counted(sum(len(report.checked) for report in reports), "file")
    good_games_text = counted(sum(report.good_games for report in reports), "good game")
    faults_text = counted(sum(len(report.faults) for report in reports), "fault")
    line = f"Checked {files_text}: {good_games_text}, {faults_text}."
    findings = [finding for report in reports for finding in report.findings]
    skipped = [finding for finding in findings if isinstance(finding, SkippedFile)]
    if skipped:
        line += f" Skipped {counted(len(skipped), 'other file')}."
    return line


def logs_scheme(requirements: LogRequirements) -> Scheme:
    """Return the layout of the sheet for logs. Rules that cannot be read raise ValueError."""
    assignment = assignment_name("logs", requirements.rules())
    return Scheme(assignment, _COLUMNS, usual_names=_USUAL_NAMES)


def _sheet(paths: Sequence[PathReport], scheme: Scheme) -> Sheet:
    """Return a sheet with a row for each student, and for each path that could not be opened."""
    names = []
    reports = []
    for path in paths:
        for report in path.reports:
            names.append(report.submission.hand_in.name if report.submission else path.given)
            reports.append(report)
    named_reports = zip(unique_names(names), reports, strict=True)
    return Sheet(scheme, [_sheet_row(printable(name), report) for name, report in named_reports])


def _sheet_row(name: str, report: LogReport) -> SheetRow:
    """Return the row for one student's logs. Its `reason` is the first fault."""
    submission = report.submission
    faults = report.faults
    cells: dict[str, Cell] = {
        "passed": _verdict(report),
        "files": len(report.checked),
        "good_games": report.good_games,
        "faults": len(faults),
        "reason": str(faults[0]) if faults else "",
    }
    failed_checks = list(dict.fromkeys(fault.check for fault in faults))
    if submission is None:
        return SheetRow(name, "", cells, failed_checks)
    cells[FILE.name] = printable(submission.file)
    cells[NOTES.name] = printable(" ".join(submission.notes))
    return SheetRow(name, printable(submission.id), cells, failed_checks)


def _verdict(report: LogReport) -> str:
    """Return the `passed` cell: "yes", "no", or "" if it is unclear which files to mark."""
    if report.submission is not None and report.submission.hand_in.undecided:
        return ""
    return "no" if report.faults else "yes"
