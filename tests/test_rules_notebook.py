"""Every task of the notebook that teaches the rules, played in every way that a student could."""

import ast
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest

CELLS = nbformat.read(Path(__file__).parents[1] / "notebooks/3-learn-the-rules.ipynb", 4).cells
TASKS = {
    text.source.split("# ")[-1].splitlines()[0]: code.source
    for text, code in pairwise(CELLS)
    if "goal=" in code.source
}
MOST_MOVES = 4
# For each task: the lines that solve it, and the rule that each wrong line must be told.
EXPECTED = {
    "1. Match the suit or the rank": (["5D"], "rank is its number"),
    "2. An eight is wild": (["8S:H"], "An eight calls the suit"),
    "3. Follow the call": (["JH"], None),
    "4. If you can play, you must": (["8D:C", "8D:D", "8D:H", "8D:S"], None),
    "5. If you cannot play, draw": (["draw, draw, draw, JC"], None),
    "6. With no stock, pass": (["pass"], None),
    "7. The first empty hand wins": (["9C, 8H"], "An eight goes on any card"),
    "8. If nobody can play, the fewest cards win": (["pass"], None),
    "Draw cards": (["QS"], "A two makes the next player take"),
    "Debts add up": (["2C, 2D"], "Debts add up"),
    "Or they do not": (["2C"], None),
    "Skips and reverses": (["QC", "AC"], "A queen skips"),
    "Several cards of a rank": (["9C 9D 9H"], "of one rank can go in one move|last card sets"),
    "A draw ends the turn": (["draw"], None),
    "Say “last card”": (["9C!"], "one card in silence costs two"),
    "Blocked on points": (["KC"], "The fewest points win"),
    "A limit on draws, and a reshuffle": (["draw, draw, draw, pass"], None),
    "Countdown": (["9C, draw"], None),
}


def table_of(heading):
    *setup, last = ast.parse(TASKS[heading]).body
    scope = {}
    exec(ast.unparse(setup), scope)
    return eval(ast.unparse(last), scope)


def marked_lines(table, moves=()):
    """Yield each way to go on from some moves until the task is marked, with its task box."""
    assert len(moves) <= MOST_MOVES, f"{moves} has still got no mark"
    table.reset()
    for move in moves:
        table.apply(move)
    if table.scene["task"]["right"] is not None:
        yield ", ".join(moves), table.scene["task"]
        return
    for move in table.game.legal_moves():
        yield from marked_lines(table, (*moves, str(move)))


@pytest.mark.parametrize("heading", TASKS)
def test_every_line_is_marked_soon_and_a_wrong_one_is_told_the_rule(heading):
    solutions, rule = EXPECTED[heading]
    lines = dict(marked_lines(table_of(heading)))
    assert sorted(line for line, box in lines.items() if box["right"]) == sorted(solutions)
    reasons = [box["why"] for box in lines.values() if not box["right"]]
    assert bool(reasons) == bool(rule)
    assert [why for why in reasons if not any(words in why for words in rule.split("|"))] == []


@pytest.mark.parametrize("heading", ["7. The first empty hand wins", "Debts add up"])
def test_following_the_hints_solves_a_task_of_several_moves(heading):
    table = table_of(heading)
    for _ in range(2):
        table.apply(table.hint().move)
    assert table.solved
