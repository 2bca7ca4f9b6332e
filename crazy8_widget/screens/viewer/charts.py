"""A review as the viewer shows it: by chance to win or, in solitaire, by draws over par."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from math import inf

from ...coach.reviews import Analysis
from ...engine.game.log import Log
from ...engine.game.view import View
from ...engine.moves import Move
from ...engine.sentences import narration
from ..hint_box import move_chances
from ..protocol import MistakeRow, MoveChance, ReviewChart


def chance_chart(found: Analysis, log: Log) -> ReviewChart:
    """One seat's chance to win at each step."""
    percents = [round(chance * 100) for chance in found.chances]
    figures = {
        step: {move: f"{chance:.0%}" for move, chance in moves.items()}
        for step, moves in found.choices.items()
    }
    rows = [
        _row(log, found.seat, each.step, each.better, _lost(each.cost), each.reason)
        for each in found.mistakes
    ]
    return {
        "seat": found.seat,
        "title": f"{log.names[found.seat]}: {found.against.title()}",
        "unit": "percentage points",
        "heights": percents,
        "figures": [f"{percent}%" for percent in percents],
        "mistakes": rows,
        "choices": list(_choices(log, figures)),
    }


def par_chart(steps: list[dict[Move, float]], log: Log) -> ReviewChart:
    """How far over par a solitaire must end, at each step."""
    par = min(steps[0].values(), default=inf)
    totals = [par, *(step[move] for step, move in zip(steps, log.moves, strict=False))]
    worst = max((total - par for total in totals if total < inf), default=0) + 1
    figures = {
        at: {move: _over(total, par) for move, total in step.items()}
        for at, step in enumerate(steps)
    }
    costly = [
        (at, before, now) for at, (before, now) in enumerate(pairwise(totals)) if now > before
    ]
    return {
        "seat": 0,
        "title": f"{log.names[0]}: draws over par, for one who knows the stock",
        "unit": "draws",
        "heights": [round(100 - 90 * (each - par) / worst) if each < inf else 0 for each in totals],
        "figures": [_over(total, par) for total in totals],
        "mistakes": [
            _row(log, 0, at, next(iter(steps[at])), _over(now, before))
            for at, before, now in sorted(costly, key=lambda each: each[1] - each[2])
        ],
        "choices": list(_choices(log, figures)),
    }


def _lost(chance: float) -> str:
    return f"\N{MINUS SIGN}{round(chance * 100)}"


def _over(total: float, par: float) -> str:
    return "loses" if total == inf else f"+{total - par}" if total > par else "par"


def _row(log: Log, seat: int, step: int, better: Move, cost: str, why: str = "") -> MistakeRow:
    did = f"{log.names[seat]} {narration.played(log.moves[step])}."
    text = f"{did} Better: {narration.move_name(better)}. {why}".strip()
    return {"step": step, "cost": cost, "text": text}


def _choices(log: Log, figures: Mapping[int, Mapping[Move, str]]) -> Iterator[list[MoveChance]]:
    for step, state in enumerate(log.states()):
        yield move_chances(View(state, state.turn, log.names), figures.get(step, {}))
