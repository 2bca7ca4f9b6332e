"""A hint as the table shows it: the advice, and a short list of choices with their figures."""

from collections.abc import Hashable, Iterable, Mapping

from ..coach.hints import Hint
from ..engine.game.view import View
from ..engine.moves import DRAW, Move
from ..engine.sentences import narration
from ..engine.sentences.grammar import and_list, capital, card_name, rank_plural, suit_name
from ..language import gettext, pgettext
from .protocol import HintBox, MoveChance

_NEARLY_CERTAIN_PERCENT = 95  # Below this, a solitaire choice shows its chance to win.


def hint_box(hint: Hint, view: View) -> HintBox:
    """Return a hint in words, with a figure for each choice of move.

    The figure is the chance to win or, in solitaire, the number of draws to expect.
    """
    if view.rules.players == 1:
        title = gettext("Draws to expect from here")
        figures = {move: _solitaire_figure(hint, move) for move in hint.chances}
    else:
        title = capital(hint.against.title())
        figures = {move: f"{chance:.0%}" for move, chance in hint.chances.items()}
    # Translators: {move} is a move's name, such as "play the 5 of clubs" or "draw".
    advice = gettext("Hint: {move}.").format(move=narration.move_name(hint.move))
    return {
        "move": str(hint.move),
        "advice": advice,
        "reason": hint.reason,
        "title": title,
        "chances": move_chances(view, figures),
    }


def move_chances(view: View, figures: Mapping[Move, str]) -> list[MoveChance]:
    """Return the moves that are worth listing, with their figures, in the order given."""
    return [
        {"move": _choice_name(move), "figure": figures[move], "play": str(move)}
        for move in _worth_listing(figures, view)
    ]


def _worth_listing(moves: Iterable[Move], view: View) -> list[Move]:
    """Return the moves to list in a hint, in the order given.

    There may be several nearly equal ways to play cards of one rank together, and only the first
    way is kept. A play that forgets to say "last card" is left out.
    """
    first_of_group: dict[Hashable, Move] = {}
    for move in moves:
        if not view.forgets(move):
            first_of_group.setdefault(_group_of(move, view), move)
    return list(first_of_group.values())


def _group_of(move: Move, view: View) -> Hashable:
    """Return a key that is equal for moves so alike that a hint lists only one of them.

    Only plays of several cards are grouped. Plays of all the hand's cards of a rank are alike if
    they leave the same card on top. Plays of only some of those cards are alike if they have as
    many cards.
    """
    if move.card is None or len(move.cards) == 1:
        return move
    new_top_card = move.card
    card_count = len(move.cards)
    plays_all_of_rank = card_count == len(view.hand.of_rank(new_top_card.rank))
    if plays_all_of_rank:
        return new_top_card, card_count
    return new_top_card.rank, card_count


def _choice_name(move: Move) -> str:
    """Return a move's label: `Draw`, `8 of spades, call hearts` or `Kings of clubs and hearts`."""
    if move is DRAW:
        return pgettext("a move in a list", "Draw")
    if move.card is None:  # Apart from a draw, only a pass has no card.
        return pgettext("a move in a list", "Pass")
    if len(move.cards) > 1:
        suits = and_list([suit_name(card.suit) for card in move.cards])
        # Translators: several cards of one rank, as in "kings of clubs and hearts".
        label = gettext("{ranks} of {suits}").format(ranks=rank_plural(move.card.rank), suits=suits)
    elif move.suit:
        label = gettext("{card}, call {suit}").format(
            card=card_name(move.card), suit=suit_name(move.suit)
        )
    else:
        label = card_name(move.card)
    return capital(label)


def _solitaire_figure(hint: Hint, move: Move) -> str:
    """Return the text that a solitaire hint shows beside a move, such as `3.2 draws, wins 80%`.

    The text gives the draws to expect after the move, if they are known. The chance to win is left
    out when a win is nearly certain.
    """
    chance = hint.chances[move]
    draws = hint.draws.get(move)
    if draws is None:
        return gettext("wins {percent}").format(percent=f"{chance:.0%}")
    if draws == 0:  # A move that needs no draw is certain to win, so no chance is given.
        return gettext("no draws")
    if round(100 * chance) < _NEARLY_CERTAIN_PERCENT:
        # Translators: {draws} is a mean with one decimal, such as 3.2.
        text = gettext("{draws} draws, wins {percent}")
    else:
        # Translators: {draws} is a mean with one decimal, such as 3.2.
        text = gettext("{draws} draws")
    return text.format(draws=f"{draws:.1f}", percent=f"{chance:.0%}")
