"""The two bots that are short enough to be a lesson. They use only the documented interface."""

from ..engine.checks import quoted
from ..engine.game.view import View
from ..engine.moves import Move
from .usage import levels_called


def easy(view: View) -> Move:
    """Make any legal move, at random.

    `view` is the view of the seat to move. The same view always gets the same move.

    >>> game = c8.Game(seed=3)
    >>> easy(game.view()) in game.legal_moves()
    True
    """
    levels_called.add("easy")
    moves = choices(view)
    if len(moves) == 1:
        return moves[0]
    # Not `choice`: only `random()` is promised to give the same results in every Python.
    return moves[int(view.random.random() * len(moves))]


def medium(view: View) -> Move:
    """Keep wild cards for last, shed as many cards as possible, and stay in the longest suit.

    `view` is the view of the seat to move. It always says "last card", and never draws by choice.

    >>> game = c8.Game.from_position(["5D 5H 8S KH", "2C 3C"], top="5C")
    >>> medium(game.view())
    Move('5H')
    """
    levels_called.add("medium")  # So the marker can tell if a student's bot called this one.
    moves = choices(view)
    if len(moves) == 1:
        return moves[0]
    suits = [card.suit for card in view.hand if not view.is_wild(card)]

    def appeal(move: Move) -> tuple[int, ...]:
        """Return a key that is highest for the move to make, and lowest for a draw or a pass."""
        if move.card is None:
            return ()
        keeps_wilds = not view.is_wild(move.card)
        called_suit = move.suit  # None, unless a wild card names the next suit
        suit_length = suits.count(called_suit or move.card.suit)
        return keeps_wilds, len(move.cards), suit_length, move.last_card

    return max(moves, key=appeal)


def choices(view: View) -> list[Move]:
    """Return a view's legal moves. Raise ValueError if there are none, or if it is no view."""
    if not isinstance(view, View):
        raise ValueError(f"A bot takes a View, not {quoted(view)}. Get one from game.view().")
    if not view.legal_moves:
        why = "it is not this seat's turn" if view.turn != view.seat else "the game is over"
        raise ValueError(f"A bot has no move to make: {why}. Check view.legal_moves first.")
    return view.legal_moves
