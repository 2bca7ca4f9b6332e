"""The best move, each choice's chance to win, and why."""

from dataclasses import dataclass

from ..bots.search import chances
from ..engine.moves import Move
from ..engine.view import View

OPPONENT = "medium"


@dataclass(frozen=True, repr=False)
class Hint:
    """The best move, every legal move's chance to win (best first), and a reason."""

    move: Move
    chances: dict[Move, float]
    reason: str

    def __repr__(self) -> str:
        return f"<Hint: {self.move} wins {self.chances[self.move]:.0%}. {self.reason}>"


def hint(view: View) -> Hint:
    """Advise the seat to move, from only what it may see."""
    if not view.legal_moves:
        raise ValueError("There is no move to hint at: the game is over, or it is not your turn.")
    rated = chances(view, 30_000)
    return Hint(next(iter(rated)), rated, "No other move won more of the games played out.")
