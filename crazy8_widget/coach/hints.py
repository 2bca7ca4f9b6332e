"""The best move, each choice's chance to win or, in solitaire, its cost in draws, and why."""

from dataclasses import dataclass, field

from ..bots.search.hard import Search
from ..bots.search.opponents import Against, OpponentLevels
from ..engine.game.view import View
from ..engine.moves import Move
from ..language import ENGLISH, use_language
from . import sentences
from .explanations import Explanation
from .forecasts import forecast_moves
from .leads import measure_lead
from .reasons import explain, explain_endgame, explain_only_move, explain_sure_win, find_reason

_EFFORT = 400_000  # a count of imagined moves
_LEAST_LEAD = 0.01  # in chance to win; the networks' ratings are no finer than this
_STANDARD_ERRORS = 2  # the size of the noise that a lead must exceed
_LEAST_SOLITAIRE_LEAD = 0.05  # in chance to win; a solitaire's playouts are few
_LEAST_DRAWS_SAVED = 0.1  # in solitaire, the smallest difference that the table shows


@dataclass(frozen=True, repr=False)
class Hint:
    """The coach's advice for one position. `table.hint()` returns it.

    `move` is the best move, and `reason` says why. `chances` has every legal move's chance to win,
    best first. In solitaire, `draws` has the draws to expect for each move that may still win.

    >>> hint = c8.position("8S 9C KH", top="5C", seed=1).hint()
    >>> hint.move, hint.chances[hint.move] > 0.9
    (Move('9C'), True)
    >>> hint.reason.startswith("Save an eight for when you are stuck.")
    True
    """

    move: Move
    chances: dict[Move, float] = field(hash=False)
    explanation: Explanation
    against: OpponentLevels
    draws: dict[Move, float] = field(hash=False)

    @property
    def reason(self) -> str:
        """Why the move is advised, in the current language."""
        return str(self.explanation)

    def __repr__(self) -> str:
        chances = ", ".join(f"{move} {chance:.0%}" for move, chance in self.chances.items())
        with use_language(ENGLISH):
            return f"<Hint: {self.move}. {self.reason} Chances to win: {chances}>"


def hint(view: View, against: Against = "medium") -> Hint:
    """Advise the seat to move, from only what it may see. Raises ValueError if it has no move.

    `against` is one level for every opponent, or a level for each seat.
    """
    _check_has_move(view)
    search = Search(view, against)
    draws = {}
    if view.rules.players == 1:
        forecasts = forecast_moves(search, _EFFORT)
        chances = {move: forecast.chance for move, forecast in forecasts.items()}
        draws = {move: each.draws for move, each in forecasts.items() if each.draws is not None}
    else:
        chances = search.chances(_EFFORT)
    best = next(iter(chances))  # `chances` is in order, best move first.
    return Hint(best, chances, _explain_best(search, chances, draws), search.opponents, draws)


def _check_has_move(view: View) -> None:
    """Raise ValueError if the view's seat has no move to make."""
    if view.outcome:
        raise ValueError("The game is over, so there is no move to hint at. Start a new game.")
    if not view.legal_moves:
        raise ValueError(
            f"It is the turn of {view.names[view.turn]!r}, so this seat has no move to hint at. "
            "Ask again on its turn."
        )


def _explain_best(
    search: Search, chances: dict[Move, float], draws: dict[Move, float]
) -> Explanation:
    """Return why the best move is best, or an "either is fine" if the next best is about as good.

    `chances` has each move's chance to win, best first. `draws` has the draws that each move is
    expected to cost, and is empty except in solitaire.
    """
    best, *other_moves = chances
    if best is search.sure_win:
        return explain_sure_win(search.view, best)
    if not other_moves:
        return explain_only_move(search.view, best)
    runner_up, *worse_moves = _alternatives(search, best, other_moves)
    endgame_reason = explain_endgame(search, best, runner_up)
    if endgame_reason is not None:
        return endgame_reason
    if _saves_draws(draws, best, runner_up) or _leads_clearly(search, chances, best, runner_up):
        return explain(search, best, runner_up)
    why_both = _find_shared_reason(search, chances, (best, runner_up), worse_moves)
    return Explanation(sentences.either_is_fine, best, runner_up, why_both)


def _alternatives(search: Search, best: Move, other_moves: list[Move]) -> list[Move]:
    """Return the real alternatives to `best` among `other_moves`, in the same order.

    A move with the same effect as `best` is left out, and so is a move that forgets to say "last
    card". Such moves are kept only if the list would otherwise be empty.
    """
    different = [
        move
        for move in other_moves
        if search.representative(move) is not search.representative(best)
    ]
    sensible = [move for move in different if not search.is_penalised(move)]
    return sensible or different or other_moves


def _saves_draws(draws: dict[Move, float], move: Move, other_move: Move) -> bool:
    """Return whether a solitaire's `move` is expected to need fewer draws than the other move.

    `draws` has the draws expected after each move. The saving must be large enough to mention, and
    a move that has no figure gives False.
    """
    return (
        move in draws
        and other_move in draws
        and draws[other_move] - draws[move] >= _LEAST_DRAWS_SAVED
    )


def _leads_clearly(
    search: Search, chances: dict[Move, float], move: Move, other_move: Move
) -> bool:
    """Return whether `move` beats the other move's chance to win by more than sampling noise.

    `chances` has each move's chance to win. A lead that is too small to mention does not count. Any
    move beats one that is penalised for forgetting "last card".
    """
    if search.is_penalised(other_move):
        return True
    lead = chances[move] - chances[other_move]
    if search.view.rules.players == 1:
        return lead >= _LEAST_SOLITAIRE_LEAD
    if lead < _LEAST_LEAD:
        return False
    if search.network_decides_alone or other_move in search.exact_shares:
        return True  # The chances were not sampled, so they have no noise.
    # The lead may be the luck of the deals that were sampled, so it must hold in new deals too.
    measured_again = measure_lead(search, move, other_move, _EFFORT // 2, _STANDARD_ERRORS)
    return measured_again.lower_bound >= _LEAST_LEAD


def _find_shared_reason(
    search: Search, chances: dict[Move, float], best_two: tuple[Move, Move], worse_moves: list[Move]
) -> Explanation | None:
    """Return one reason why both of two equally good moves beat the third best, or None.

    `worse_moves` has the remaining moves, best first. Return None unless the third best is clearly
    worse than the `best_two`, and both of those beat it for the same kind of reason.
    """
    best, runner_up = best_two
    if not worse_moves or not _leads_clearly(search, chances, runner_up, worse_moves[0]):
        return None
    for_best = find_reason(search, best, worse_moves[0])
    for_runner_up = find_reason(search, runner_up, worse_moves[0])
    if for_best is None or for_runner_up is None:
        return None
    is_same_kind = for_best.write is for_runner_up.write  # One function writes each kind.
    return for_best if is_same_kind else None
