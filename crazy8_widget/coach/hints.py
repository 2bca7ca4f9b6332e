"""The best move, each choice's chance to win, and why."""

from dataclasses import dataclass, field

from ..bots.search.hard import Search
from ..bots.search.opponents import Against, Opponents
from ..engine.checks import quoted
from ..engine.game.view import View
from ..engine.moves import Move
from .draws import forecasts
from .reasons import explain

_EFFORT = 400_000


@dataclass(frozen=True, repr=False)
class Hint:
    """The best move, every legal move's chance to win (best first), and a reason.

    In solitaire, `draws` has the draws to expect from here on, for each move that may still win.
    """

    move: Move
    chances: dict[Move, float] = field(hash=False)
    reason: str
    against: Opponents
    draws: dict[Move, float] = field(hash=False)

    def __repr__(self) -> str:
        chances = ", ".join(f"{move} {chance:.0%}" for move, chance in self.chances.items())
        return f"<Hint: {self.move}. {self.reason} Chances to win: {chances}>"


def hint(view: View, against: Against = "medium") -> Hint:
    """Advise the seat to move, from only what it may see. Raises ValueError if it has no move.

    `against` is one level for every opponent, or a level for each seat.
    """
    _check(view)
    search = Search(view, against)
    if view.rules.players == 1:
        found = forecasts(search, _EFFORT)
        chances = {move: each.chance for move, each in found.items()}
        draws = {move: each.draws for move, each in found.items() if each.draws is not None}
    else:
        chances, draws = search.chances(_EFFORT), {}
    best, *others = chances
    reason = explain(search, best, _runner_up(search, best, others))
    return Hint(best, chances, reason, search.opponents, draws)


def _runner_up(search: Search, best: Move, others: list[Move]) -> Move | None:
    """The next best move that is a real alternative, or failing that any other."""
    unlike = [m for m in others if search.representative(m) is not search.representative(best)]
    sensible = [move for move in unlike if not search.is_fined(move)]
    return next(iter(sensible or unlike or others), None)


def _check(view: View) -> None:
    if not isinstance(view, View):
        raise ValueError(f"{quoted(view)} is not a View. Get one from game.view().")
    if view.outcome:
        raise ValueError("The game is over, so there is no move to hint at. Start a new game.")
    if not view.legal_moves:
        raise ValueError(
            f"It is the turn of {view.names[view.turn]!r}, so this seat has no move to hint at. "
            "Ask again on its turn."
        )
