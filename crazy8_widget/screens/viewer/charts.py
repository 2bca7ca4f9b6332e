"""A review as the viewer shows it: by chance to win or, in solitaire, by draws over par."""

from collections.abc import Mapping
from itertools import pairwise
from math import inf

from ...coach.reviews import Analysis
from ...engine.game.log import Log
from ...engine.game.view import View
from ...engine.moves import Move
from ...engine.sentences import narration
from ...engine.sentences.grammar import shown_name
from ...language import gettext, pgettext
from ..hint_box import move_chances
from ..protocol import MistakeRow, MoveChance, ReviewChart

# At each step of a solitaire, the draws that the whole game takes after each move, best move
# first. A move that loses takes infinitely many.
DrawsByStep = list[dict[Move, float]]

# On a solitaire's chart, the height of par, and how far below that the winning lines spread.
_PAR_HEIGHT = 100
_WINNING_SPREAD = 90


def chance_chart(analysis: Analysis, log: Log) -> ReviewChart:
    """Return the chart of one seat's chance to win at each step, with that seat's mistakes."""
    percents = [round(chance * 100) for chance in analysis.chances]
    figures = {}
    for step, chances in analysis.choices.items():
        figures[step] = {move: f"{chance:.0%}" for move, chance in chances.items()}
    name = log.names[analysis.seat]
    mistakes: list[MistakeRow] = []
    for mistake in analysis.mistakes:
        text = f"{_better_move(name, mistake.played, mistake.better)} {mistake.reason}"
        cost = f"\N{MINUS SIGN}{round(mistake.cost * 100)}"
        mistakes.append({"step": mistake.step, "cost": cost, "text": text.strip()})
    # Translators: a chart's title. {measure} is a text such as "chance to win against medium".
    title = gettext("{name}: {measure}")
    return {
        "seat": analysis.seat,
        "title": title.format(name=shown_name(name), measure=analysis.against.title()),
        "unit": "percentage points",
        "heights": percents,
        "figures": [f"{percent}%" for percent in percents],
        "mistakes": mistakes,
        "choices": _choices(log, figures),
    }


def par_chart(draws_by_step: DrawsByStep, log: Log) -> ReviewChart:
    """Return the review chart of a solitaire: how many draws each move cost.

    Par is the fewest draws that win the deal. At each step, `draws_by_step` maps each legal move to
    the fewest draws that the whole game can then take. A losing move maps to infinity.
    """
    par = min(draws_by_step[0].values(), default=inf)
    best_totals = [par]  # the fewest draws still possible, at the deal and after each move played
    for draws_by_move, played in zip(draws_by_step, log.moves, strict=False):
        best_totals.append(draws_by_move[played])
    move_tags = {}  # by step, a text such as "+2" for each legal move
    for step, draws_by_move in enumerate(draws_by_step):
        move_tags[step] = {move: _extra_draws(total, par) for move, total in draws_by_move.items()}
    title = gettext("{name}: draws over par, for one who knows the stock")
    return {
        "seat": 0,
        "title": title.format(name=shown_name(log.names[0])),
        "unit": "draws",
        "heights": _par_heights(best_totals, par),
        "figures": [_extra_draws(total, par) for total in best_totals],
        "mistakes": _par_mistakes(draws_by_step, best_totals, log),
        "choices": _choices(log, move_tags),
    }


def _par_heights(totals: list[float], par: float) -> list[int]:
    """Return the height on a chart, from 0 to 100, of each of a solitaire's totals of draws.

    `par`, the fewest draws that win, is at 100. An infinite total means a loss, and is at 0.
    """
    winning_totals = [total for total in totals if total < inf]
    most_extra_draws = max((total - par for total in winning_totals), default=0)
    # The chart has a level for par, and a lower one for each extra draw.
    level_count = 1 + most_extra_draws
    drop_per_draw = _WINNING_SPREAD / level_count
    heights = []
    for total in totals:
        if total == inf:
            heights.append(0)
        else:
            heights.append(round(_PAR_HEIGHT - drop_per_draw * (total - par)))
    return heights


def _par_mistakes(draws_by_step: DrawsByStep, totals: list[float], log: Log) -> list[MistakeRow]:
    """Return a row for each move of a solitaire that cost extra draws, costliest first.

    `totals` has the fewest draws in which the game could still be won, at the deal and after each
    move. `draws_by_step` has the legal moves at each step, best first.
    """
    extra_draws_by_step = {}
    for step, (before, after) in enumerate(pairwise(totals)):
        if after > before:
            extra_draws_by_step[step] = after - before
    costliest_first = sorted(extra_draws_by_step, key=lambda step: -extra_draws_by_step[step])
    rows: list[MistakeRow] = []
    for step in costliest_first:
        best_move = next(iter(draws_by_step[step]))
        text = _better_move(log.names[0], log.moves[step], best_move)
        # A move is judged against the best that was still possible, and not against the deal's par.
        cost = _extra_draws(totals[step + 1], par=totals[step])
        rows.append({"step": step, "cost": cost, "text": text})
    return rows


def _extra_draws(total: float, par: float) -> str:
    """Return how a solitaire's `total` of draws compares with `par`, the fewest that win.

    The text is `par` or, for two more draws, `+2`. An infinite total gives `loses`.
    """
    if total == inf:
        # Translators: a very short tag on a card, for a move after which solitaire cannot be won.
        return pgettext("a move's tag", "loses")
    if total > par:
        return f"+{total - par}"
    # Translators: as in golf. The move still wins with the fewest draws possible.
    return pgettext("a move's tag", "par")


def _better_move(name: str, played: Move, better: Move) -> str:
    """Return two sentences: what a player did, and which move was better."""
    # Translators: {move} is a move's name, such as "play the 7 of hearts".
    advice = gettext("Better: {move}.").format(move=narration.move_name(better))
    return f"{narration.move_made(name, played)} {advice}"


def _choices(log: Log, figures: Mapping[int, Mapping[Move, str]]) -> list[list[MoveChance]]:
    """Return the moves to list at each step of a game, each with a text such as `62%` or `+2`.

    `figures` has those texts, by step and then by move.
    """
    choices = []
    for step, state in enumerate(log.states()):
        view = View(state, state.turn, log.names)
        choices.append(move_chances(view, figures.get(step, {})))
    return choices
