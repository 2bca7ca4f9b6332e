"""The two bots that are short enough to be a lesson. They use only the documented interface."""

from ..engine.checks import quoted
from ..engine.game.view import View
from ..engine.moves import Move


def easy(view: View) -> Move:
    """Make any legal move."""
    moves = choices(view)
    return moves[int(view.random.random() * len(moves))] if len(moves) > 1 else moves[0]


def medium(view: View) -> Move:
    """Keep wild cards for last; shed all it can, into its longest suit; say "last card"."""
    moves = choices(view)
    if len(moves) == 1:
        return moves[0]
    suits = [card.suit for card in view.hand if not view.is_wild(card)]

    def appeal(move: Move) -> tuple[int, ...]:
        if move.card is None:
            return ()
        length = suits.count(move.suit or move.card.suit)
        return not view.is_wild(move.card), len(move.cards), length, move.last_card

    return max(moves, key=appeal)


def choices(view: View) -> list[Move]:
    """A view's legal moves. Raises ValueError if there are none, or if it is no view."""
    if not isinstance(view, View):
        raise ValueError(f"A bot takes a View, not {quoted(view)}. Get one from game.view().")
    if not view.legal_moves:
        why = "it is not this seat's turn" if view.turn != view.seat else "the game is over"
        raise ValueError(f"A bot has no move to make: {why}. Check view.legal_moves first.")
    return view.legal_moves
