"""Refusing a sheet with other rules or points before any program is run."""

from pathlib import Path

from ....engine.rules.rules import Rules
from ....files.reading import PathLike
from ...sheets.saving import check_update
from ...sheets.scheme import FILE, SheetRow, assignment_name
from ...submissions import open_download
from ..points import points_scheme
from .opening import entry_point
from .record import choose_terms, recorded_terms
from .rubric import Points


def check_sheet(
    sheet: PathLike,
    handins: PathLike,
    rules: Rules | None,
    points: Points | None,
    by_hand: Points | None,
) -> None:
    """Raise ValueError if the marks for these hand-ins could not go into a sheet that exists.

    `rules`, `points` and `by_hand` are the teacher's options for marking. Where one is None, what
    most hand-ins record is used.
    """
    if not Path(sheet).is_file():
        return
    with open_download(handins, entry_point(rules), confine=False) as download:  # Nothing is run.
        submissions = download.submissions
        terms = choose_terms([*map(recorded_terms, submissions)], rules, points, by_hand)
    students = [SheetRow(each.name, each.id, {FILE.name: each.file}) for each in submissions]
    scheme = points_scheme(assignment_name("programs", terms.rules), terms.lines())
    check_update(sheet, scheme, students)
