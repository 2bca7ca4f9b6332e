"""A hint as the table shows it: the advice, and a short list of choices with their figures."""

from collections.abc import Iterable, Mapping

from ..coach.hints import Hint
from ..engine.game.view import View
from ..engine.moves import Move
from ..engine.sentences import narration
from ..engine.sentences.grammar import capital, card_name, listed, rank_name, suit_name
from .protocol import HintBox, MoveChance

_SAFE_PERCENT = 95  # Below this, a solitaire choice shows its chance to win.


def hint_box(hint: Hint, view: View) -> HintBox:
    """The hint in words. Solitaire is scored by draws, so its choices are too."""
    solitaire = view.rules.players == 1
    figure = _draws if solitaire else _percent
    return {
        "move": str(hint.move),
        "advice": f"Hint: {narration.move_name(hint.move)}.",
        "reason": hint.reason,
        "title": "Draws to expect from here" if solitaire else capital(hint.against.title()),
        "chances": move_chances(view, {move: figure(hint, move) for move in hint.chances}),
    }


def move_chances(view: View, figures: Mapping[Move, str]) -> list[MoveChance]:
    """The moves worth listing, with their figures, in the order given."""
    return [
        {"move": _choice_name(move), "figure": figures[move], "play": str(move)}
        for move in _choices(figures, view)
    ]


def _choices(moves: Iterable[Move], view: View) -> list[Move]:
    """The moves worth listing, best first.

    A whole set is listed once for each card on top, and of its parts only the best of each size.
    """
    best: dict[object, Move] = {}
    for move in moves:
        if view.forgets(move):
            continue
        kind: object = move
        if move.card and len(move.cards) > 1:
            whole = len(move.cards) == len(view.hand.of_rank(move.card.rank))
            kind = move.card if whole else move.card.rank, len(move.cards)
        best.setdefault(kind, move)
    return list(best.values())


def _choice_name(move: Move) -> str:
    """`Draw`, `8 of spades, call hearts`, or `Kings of clubs and hearts` in the order played."""
    if move.card is None:
        return capital(move.kind)
    if len(move.cards) > 1:
        suits = listed([suit_name(card.suit) for card in move.cards])
        return capital(f"{rank_name(move.card.rank)}s of {suits}")
    return capital(card_name(move.card) + (f", call {suit_name(move.suit)}" if move.suit else ""))


def _percent(hint: Hint, move: Move) -> str:
    return f"{hint.chances[move]:.0%}"


def _draws(hint: Hint, move: Move) -> str:
    """`no draws`, `3.2 draws` or `3.2 draws, wins 80%`."""
    wins = f"wins {_percent(hint, move)}"
    if move not in hint.draws:
        return wins
    draws = f"{hint.draws[move]:.1f} draws" if hint.draws[move] else "no draws"
    return f"{draws}, {wins}" if round(100 * hint.chances[move]) < _SAFE_PERCENT else draws
