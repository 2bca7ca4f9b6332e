"""What the quiz can ask of a position. The engine gives every answer."""

from collections.abc import Mapping
from typing import NamedTuple

from ...engine.cards.card import Card
from ...engine.game.view import View
from ...engine.moves import DRAW, PASS
from ...engine.sentences import narration
from ...engine.sentences.grammar import card_name, counted, the_cards
from .. import commentary

_LOST = "Nothing: I have lost"


class Problem(NamedTuple):
    """A question, and the `rule` that is told once it is marked.

    `options` has why each answer is wrong, and "" for the right one. With no options, the answer
    is the playable cards or, if the question is a teacher's `own`, the cards `named`.
    """

    view: View
    asked: str
    rule: str
    options: Mapping[str, str] | None = None
    own: bool = False
    named: tuple[Card, ...] = ()

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards to raise once it is marked."""
        return self.named if self.own else (*self.view.playable,)

    def card_fault(self, picked: list[Card]) -> str:
        """Why each card was wrongly picked, or wrongly left."""
        view, cards = self.view, self.cards
        if self.own:
            right = set(picked) == set(cards)
            return "" if right else f"The answer is {the_cards(cards) or 'no card'}."
        wrong = [reason(view, str(card)) for card in picked if card not in cards]
        return " ".join(wrong + [why_it_fits(view, card) for card in cards if card not in picked])

    @property
    def text(self) -> str:
        """The question, after what the cards alone do not show."""
        if self.own:
            return self.asked
        view, rules = self.view, self.view.rules
        facts = [commentary.tell_move(view)] if view.step else []
        if view.drawn:
            limit = f", and a turn allows {rules.draw_limit}" if rules.draw_limit else ""
            facts = [f"You have drawn {view.drawn} this turn{limit}."]
        if view.hand_sizes[view.seat] == rules.hand_limit:
            facts.append(f"A hand may hold {counted(rules.hand_limit)}.")
        if view.levels:
            facts.append(f"You are at level {view.levels[view.seat]}.")
        if not view.stock_size:
            again = ", and these rules reshuffle the pile" * (rules.empty_stock == "reshuffle")
            facts.append(f"The stock is empty{again}.")
        return " ".join([*facts, self.asked])


def which_cards(view: View) -> Problem:
    """Ask which cards can be played."""
    first = ", alone or as the first of several" if view.rules.same_rank else ""
    return Problem(view, f"Which of these can you play{first}?", _rule(view))


def what_now(view: View) -> Problem:
    """Ask whether to play, draw or pass."""
    alone, free = view.rules.players == 1, view.rules.free_draw
    options = ["Play a card", "Draw", _LOST if alone else "Pass"]
    options += ["Play or draw"] if free or view.owed else []
    options += ["Play or pass"] if free and not alone else []
    faults = {option: _duty_fault(view, option) for option in options}
    return Problem(view, "What must you do now?", _rule(view), faults)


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
