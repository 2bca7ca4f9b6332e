"""The shared cases: one right program, and the marks that each of its edits deserves."""

import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[3] / "cases" / "programs"
CASES = json.loads((FOLDER / "cases.json").read_text("utf-8"))
LISTS = ("zero", "some", "loses", "loses_one_of", "may_lose", "open", "may_be_open")


@pytest.mark.parametrize("case", CASES, ids=[case["about"] for case in CASES])
def test_a_program_gets_the_marks_that_it_deserves(mark_file, case):
    code = (FOLDER / "right.py").read_text("utf-8")
    for old, new in case["edits"]:
        assert old in code
        code = code.replace(old, new)
    row = mark_file(code)
    named = {key: case.get(key, []) for key in LISTS}
    points, worth = row.points, row.worth
    assert all(points[line] == 0 for line in named["zero"]), row
    assert all(0 < points[line] < worth[line] for line in named["some"]), row
    assert all(points[line] < worth[line] for line in named["loses"]), row
    assert all(points[line] is None for line in named["open"]), row
    assert all(points[line] is not None for line in named["may_lose"]), row
    assert all(points[line] in (None, worth[line]) for line in named["may_be_open"]), row
    if named["loses_one_of"]:
        assert any(points[line] < worth[line] for line in named["loses_one_of"]), row
    others = worth.keys() - {line for lines in named.values() for line in lines}
    assert all(points[line] == worth[line] for line in others), row
    assert (row.total or 0) >= case.get("at_least", 0), row
    failures = [line for line in repr(row).splitlines() if "✓" not in line]
    assert case.get("says", "") in "\n".join(failures)
