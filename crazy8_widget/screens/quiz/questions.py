"""What the quiz can ask of a position. The engine gives every answer."""

from collections.abc import Mapping
from typing import NamedTuple

from ...engine.cards.card import Card
from ...engine.game.view import View
from ...engine.moves import DRAW, PASS
from ...english import narration
from ...english.grammar import card_name, counted
from .. import commentary

_LOST = "Nothing: I have lost"


class Question(NamedTuple):
    """A question, and the `rule` that is told once it is marked.

    `options` has why each answer is wrong, and "" for the right one. With no options, the answer
    is `cards`; otherwise those are the cards that the rule is about.
    """

    view: View
    asked: str
    rule: str
    cards: tuple[Card, ...]
    options: Mapping[str, str] | None = None

    @property
    def text(self) -> str:
        """The question, after what the cards alone do not show."""
        view = self.view
        facts = [commentary.tell_move(view)] if view.step else []
        if view.drawn:
            facts = [f"You have drawn {view.drawn} this turn."]
        if view.levels:
            facts.append(f"You are at level {view.levels[view.seat]}.")
        if not view.stock_size:
            facts.append("The stock is empty.")
        return " ".join([*facts, self.asked])


def which_cards(view: View) -> Question:
    """Ask which cards can be played."""
    first = ", alone or as the first of several" if view.rules.same_rank else ""
    return Question(view, f"Which of these can you play{first}?", _rule(view), (*view.playable,))


def card_faults(view: View, picked: list[Card]) -> list[str]:
    """Why each card was wrongly picked, or wrongly left."""
    wrong = [reason(view, str(card)) for card in picked if card not in view.playable]
    return wrong + [why_it_fits(view, card) for card in view.playable if card not in picked]


def what_now(view: View) -> Question:
    """Ask whether to play, draw or pass."""
    alone, free = view.rules.players == 1, view.rules.free_draw
    options = ["Play a card", "Draw", _LOST if alone else "Pass"]
    options += ["Play or draw"] if free or view.owed else []
    options += ["Play or pass"] if free and not alone else []
    faults = {option: _duty_fault(view, option) for option in options}
    return Question(view, "What must you do now?", _rule(view), (*view.playable,), faults)


def _duty_fault(view: View, option: str) -> str:
    legal = {move.kind for move in view.legal_moves}
    named = {kind for kind in ("play", "draw", "pass") if kind in option.lower()}
    if named == legal:
        return ""
    if not legal or not named:
        return "You have not lost: you still have a move." if legal else "You have no move left."
    if refused := sorted(named - legal):
        return " ".join(_no_play(view) if k == "play" else reason(view, k) for k in refused)
    if "play" not in named:
        return why_it_fits(view, view.playable[0])
    return f"You need not play: you may {'pass' if PASS in view.legal_moves else 'draw'} instead."


def _no_play(view: View) -> str:
    if view.cards_due or (view.owed and not view.rules.stacking):
        return reason(view, str(view.hand[0])) if view.hand else "You have no card to play."
    if view.owed:
        return f"None of your cards answers the debt of {counted(view.owed)}."
    return f"You would need {narration.what_fits(view)}."


def reason(view: View, move: str) -> str:
    """The table's refusal, less the advice that ends every explanation anyway."""
    return (view.why_not(move) or "").removesuffix(f" {narration.advice(view)}")


def why_it_fits(view: View, card: Card) -> str:
    """Say that a card can be played, and why."""
    if view.suit is None:
        why = "any card goes on this one"
    elif card.rank is view.top.rank:
        why = "its rank matches"
    elif card.suit is view.suit:
        why = "its suit is the one to follow"
    else:
        why = f"it is wild at level {view.levels[view.seat]}" if view.levels else "it is wild"
    answers = "it is a draw card, and " if view.owed else ""
    return f"You can play the {card_name(card)}: {answers}{why}."


def _rule(view: View) -> str:
    if not view.legal_moves:
        return narration.cause(view)
    reshuffle = not view.stock_size and DRAW in view.legal_moves
    return narration.advice(view) + (" The pile is reshuffled." if reshuffle else "")
