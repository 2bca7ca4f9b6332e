"""The two bots that are short enough to be a lesson."""

from ..engine.cards import SUIT_BITS
from ..engine.moves import Move
from ..engine.view import View


def easy(view: View) -> Move:
    """Make any legal move."""
    moves = view.legal_moves
    return moves[int(view.random.random() * len(moves))] if len(moves) > 1 else only_move(view)


def medium(view: View) -> Move:
    """Keep wild cards until nothing else plays; play from the longest suit, and call it."""
    moves = view.legal_moves
    return max(moves, key=lambda move: _appeal(move, view)) if len(moves) > 1 else only_move(view)


def only_move(view: View) -> Move:
    """The move of a seat with no choice. Raises ValueError if it has none at all."""
    if not view.legal_moves:
        why = "the game is over" if view._outcome else "it is not this seat's turn"
        raise ValueError(f"A bot has no move to make: {why}. Check view.legal_moves first.")
    return view.legal_moves[0]


def _appeal(move: Move, view: View) -> tuple[int, int]:
    if move.card is None:
        return 0, 0
    suit = move.suit or move.card.suit
    length = (view._hand & ~view.rules._wild_bits & SUIT_BITS[suit._value_]).bit_count()
    return (1 if move.card.rank is view.rules.wild else 2), length
