"""Marking a class's programs against the rubric."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from types import ModuleType

from ....engine.checks import whole_number
from ....engine.rules.rules import CLASSIC, Rules
from ....faults import monitored
from ....files.reading import PathLike
from ...arena.schedule import marking_seed
from ...handins.entry_point import EntryPoint
from ...handins.exports import open_hand_ins
from ...handins.hand_in import HandIn
from ...handins.loading import LoadError
from ...names import unique_names
from ...sandbox.sandboxes import has_processes, must_confine
from ...sandbox.worker import refuse_in_hand_in
from .judge import Fault
from .opening import Opening
from .program import Own, Program
from .rubric import Points, file_stem, read_assignment, read_points
from .sheet import Marks, ProgramGrades
from .style import Style, has_blank_game
from .trials import LINES, Trials

_STYLE_LINES = ("comments", "short_functions")


def wanted(*stems: str) -> EntryPoint:
    """How a program's main file is known."""
    return EntryPoint("Game", r"^\s*class Game\b", stems, has_blank_game)


def grade_programs(
    handins: PathLike | Own,
    *,
    rules: Rules = CLASSIC,
    points: Points | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    confine: bool = True,
) -> ProgramGrades:
    """Mark the game as students have written it: a folder, an archive, a file or a notebook.

    On one program it gives the feedback. So it does on a module or a class of your own, but for
    the lines that need the file. `points` gives other points to lines of the rubric.
    """
    refuse_in_hand_in("c8.grade_programs")
    rules, seed = read_assignment(rules), marking_seed(seed)
    worth, work = read_points(points, rules), wanted(file_stem(rules))
    jobs = (os.cpu_count() or 1) if jobs is None else whole_number(jobs, "jobs", 1)
    if isinstance(handins, ModuleType | type):
        worth = {line: each for line, each in worth.items() if line not in _STYLE_LINES}
        row = Marks(handins.__name__, worth=worth)
        return ProgramGrades([_marked(row, partial(Program.of_own, handins), rules, seed)], seed)
    with open_hand_ins(handins, work.is_written_in, work.usual) as (found, _):
        if not found:
            raise ValueError("There is nothing to grade. Give the folder that holds the hand-ins.")
        confined = must_confine(confine, alone=all(each.alone for each in found))
        names = unique_names(each.name for each in found)
        rows = [Marks(n, each.id, worth=worth) for n, each in zip(names, found, strict=True)]
        mark = partial(_mark_hand_in, rules=rules, seed=seed, confined=confined)
        if not has_processes():
            return ProgramGrades([*map(mark, rows, found)], seed)
        with ThreadPoolExecutor(jobs) as pool:  # Each thread waits on a process of its own.
            return ProgramGrades([*pool.map(mark, rows, found)], seed)


def _mark_hand_in(row: Marks, hand_in: HandIn, rules: Rules, seed: int, confined: bool) -> Marks:
    row.remarks = hand_in.notes
    try:
        row.file, notes = wanted(file_stem(rules)).main_file(hand_in)
        row.remarks += notes
    except LoadError as fault:
        return row.unmarked(str(fault))
    _marked(row, partial(Program.of_hand_in, hand_in, row.file, confined, seed), rules, seed)
    if row.total is not None:
        _add_style(row, Style(hand_in.contents(), row.file))
    return row


def _marked(row: Marks, start: Callable[[], Program], rules: Rules, seed: int) -> Marks:
    try:
        with monitored(), closing(start()) as program:
            opening = Opening(program, rules)
            if opening.gap:
                played = [Fault(line, opening.gap) for line in (*opening.unplayed, *LINES)]
            else:
                played = [*Trials(program, rules, seed).faults.values()]
    except LoadError as fault:
        return row.unmarked(str(fault))
    except (LookupError, TypeError, AttributeError, ValueError):
        # An answer comes from the student's process, and so may have any shape.
        return row.unmarked("it broke off its answers to the marker. Let each Game() be alike.")
    row.points = dict(row.worth)
    for lost in (*opening.faults, *played):
        row.lose(lost)
    return row


def _add_style(row: Marks, style: Style) -> None:
    if style.is_untouched:
        row.remarks.append("No function has been written yet.")
        for line in row.worth:
            row.lose(Fault(line, "No function has been written yet."))
        return
    share, comments = style.comments()
    if comments:
        row.lose(comments, share)
    if long := style.long_functions():
        row.lose(long)
