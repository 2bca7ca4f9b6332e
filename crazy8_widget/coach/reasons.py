"""Why a move is advised: because it is the only one, because its result is certain, or by habit."""

from ..bots.search.hard import Search
from ..engine.game.view import View
from ..engine.moves import Move
from ..engine.sentences.narration import takeable_debt
from . import sentences
from .explanations import Explanation
from .habits import MoveComparison, find_habit

_WIN, _TIE, _LOSS = 1, 0.5, 0  # a seat's share of a game for two


def explain(search: Search, move: Move, other_move: Move) -> Explanation:
    """Return why `move` is better than `other_move`, or else say that there is no simple reason."""
    return find_reason(search, move, other_move) or Explanation(sentences.no_habit)


def find_reason(search: Search, move: Move, other_move: Move) -> Explanation | None:
    """Return why `move` is better than `other_move`, or None if no simple reason is found.

    A proved result is tried first. Next comes a *habit*: a rule of thumb such as "save an eight".
    """
    if move is search.sure_win:
        return explain_sure_win(search.view, move)
    return explain_endgame(search, move, other_move) or find_habit(
        MoveComparison(search, move, other_move)
    )


def explain_sure_win(view: View, move: Move) -> Explanation:
    """Return the explanation of a move that is proved to win.

    The move may empty the hand at once, start a run of plays that empties a solitaire hand, or win
    an endgame against any defence.
    """
    if len(move.cards) == len(view.held):
        return Explanation(sentences.last_cards_win, move.cards)
    if view.rules.players == 1 and move.card is not None:
        return Explanation(sentences.run_wins, move.card)
    return Explanation(sentences.wins_against_any_defence)


def explain_only_move(view: View, move: Move) -> Explanation:
    """Return why a position has one legal move."""
    if move.card is not None:
        return Explanation(sentences.only_card, move.card)
    if view.owed:
        return Explanation(sentences.must_take, takeable_debt(view))
    return Explanation(sentences.nothing_fits, move)


def explain_endgame(search: Search, move: Move, other_move: Move) -> Explanation | None:
    """Return the exact result of `move` in a two-player endgame as a reason to make it, or None.

    A move's share is 1 for a win, 0.5 for a tie and 0 for a loss. The "easy" opponent plays at
    random, so a share against it is a mean. Such a mean is a reason only if it is above the share
    of `other_move`.
    """
    shares = search.exact_shares
    if move not in shares:
        return None
    (level,) = search.opponents.levels
    if shares[move] == _WIN:
        if level == "medium":
            return Explanation(sentences.wins_against_medium)
        # "hard" stands for the best defence, and a win against "easy" beats every possible reply.
        return Explanation(sentences.wins_against_any_defence)
    if level == "easy":
        beats_other = other_move in shares and shares[move] > shares[other_move]
        return Explanation(sentences.better_against_easy) if beats_other else None
    if shares[move] == _TIE:
        return Explanation(sentences.ties_against, level)
    if all(shares.get(legal_move) == _LOSS for legal_move in search.view.legal_moves):
        return Explanation(sentences.loses_against, level)
    return None
