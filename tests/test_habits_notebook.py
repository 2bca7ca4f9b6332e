"""The tasks of the notebook "play better" agree with the coach and with the measured figures."""

import ast
import re
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest

from crazy8_widget.coach.hints import hint

ROOT = Path(__file__).parents[1]
CELLS = nbformat.read(ROOT / "notebooks/9-play-better.ipynb", 4).cells
TASKS = {
    re.match(r"## \d\. (.+)", text.source)[1]: (text.source, code.source)
    for text, code in pairwise(CELLS)
    if "goal=" in code.source
}


def table_at_its_choice(habit):
    """The task's table, after any moves that are forced."""
    *setup, last = ast.parse(TASKS[habit][1]).body
    scope = {}
    exec(ast.unparse(setup), scope)
    table = eval(ast.unparse(last), scope)
    while len(table.game.legal_moves()) == 1:
        table.apply(table.game.legal_moves()[0])
    return table


@pytest.mark.parametrize("habit", TASKS)
def test_only_the_coachs_move_solves_a_task_and_every_move_gets_a_reason(habit):
    view = table_at_its_choice(habit).game.view()
    advice = hint(view)
    assert habit.replace("Stay in", "Switch to") in advice.reason
    for move in view.legal_moves:
        table = table_at_its_choice(habit)
        table.apply(move)
        assert table.scene["task"]["right"] is (move is advice.move)
        assert "not what the task asks for" not in table.scene["task"]["why"]


@pytest.mark.parametrize("habit", TASKS)
def test_a_habit_is_said_to_be_worth_what_was_measured(habit):
    figures = (ROOT / "docs/figures.md").read_text(encoding="utf-8")
    measured = re.search(rf"\| {habit} \|.* \+([\d.]+) ±", figures, re.IGNORECASE)[1]
    assert f"**{float(measured):.0f} more games in 100**" in TASKS[habit][0]
