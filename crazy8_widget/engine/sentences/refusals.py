"""Why a move is refused, and what would be legal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..cards.card import Card, Suit
from ..checks import quoted
from ..moves import DRAW, Move, play_of
from .grammar import card_name, counted, does, inside, listed, possessive, suit_name
from .narration import advice, verdict, why_no_draw

if TYPE_CHECKING:  # A View uses these sentences.
    from ..game.view import View


def refusal(view: View, move: Move, who: str = "you") -> str:
    """Why an illegal move is illegal, and what would be legal."""
    if view.outcome:
        return f"The game is over: {verdict(view)}. Start a new game."
    if view.seat != view.turn:
        mover = inside(view.names[view.turn])
        return f"It is not {possessive(who)} turn. Wait for {mover} to move."
    missing = [card for card in move.cards if card not in view.hand]
    if view.cards_due:
        reason = f"{_subject(who)} must take cards before play goes on."
    elif not move.cards:
        reason = _refuse_draw(view, who) if move is DRAW else _refuse_pass(view, who)
    elif missing:
        reason = f"The {card_name(missing[0])} is not in {possessive(who)} hand."
    elif any(legal.cards == move.cards for legal in view.legal_moves):
        return _refuse_form(view, move, who)
    elif len(move.cards) > 1:
        reason = _refuse_several(view, move.cards, who)
    else:
        reason = _refuse_card(view, move.cards[0], who)
    return f"{reason} {advice(view, who)}"


def _refuse_several(view: View, cards: tuple[Card, ...], who: str) -> str:
    if not view.rules.same_rank:
        return "Under these rules, cards are played one at a time."
    if cards[0].rank is view.wild:
        return "A wild card is played alone."
    reason = _refuse_card(view, cards[0], who)
    if fitting := next((card for card in cards if card in view.fitting), None):
        return f"{reason} The first card must fit, so start with the {card_name(fitting)}."
    return reason


def _refuse_card(view: View, card: Card, who: str) -> str:
    name, top = card_name(card), card_name(view.top)
    if view.owed and not view.rules.stacking:
        return f"Here a debt cannot be handed on: {does(who, 'owe')} {counted(view.owed)}."
    if view.owed:
        return f"The {name} does not answer the {top}: {does(who, 'owe')} {counted(view.owed)}."
    if view.suit and view.suit is not view.top.suit:
        return f"The {name} does not go on the {top}, which called {suit_name(view.suit)}."
    if card.rank is view.wild:
        return f"The {name} does not go on the {top}: here a wild card must match too."
    if view.levels and card.rank is view.rules.wild:
        level = view.levels[view.seat]
        return f"The {name} does not go on the {top}, and is not wild at level {level}."
    return f"The {name} does not go on the {top}."


def _refuse_form(view: View, move: Move, who: str) -> str:
    """The cards can be played, but not with this call or this "last card"."""
    plain = play_of(move.cards, move.suit)
    if plain not in view.legal_moves:
        return _refuse_call(view, move, who)
    if not view.rules.last_card:
        return f"These rules have no “last card” to say. Play it as {plain}."
    left = len(view.hand) - len(move.cards)
    leaves = counted(left) if left else "no cards"
    return f"Say “last card” only when one is left: this leaves {leaves}. Play it as {plain}."


def _refuse_call(view: View, move: Move, who: str) -> str:
    card, said = (
        move.cards[0],
        "!" * (move.last_card and any(m.last_card for m in view.legal_moves)),
    )
    name = card_name(card)
    if move.suit is None:
        calls = listed([f"{card}:{suit}{said}" for suit in Suit], "or")
        return f"The {name} must call a suit. Play {calls}."
    if card.rank is not view.wild:
        why = f"is not wild at level {view.levels[view.seat]}" if view.levels else "is not wild"
    elif view.rules.after_wild != "call":
        why = "is played under rules without calls"
    else:
        why = f"is {possessive(who)} last card"
    return f"The {name} {why}, so it calls no suit. Play it as {card}{said}."


def _cannot(who: str, verb: str) -> str:
    return f"{_subject(who)} cannot {verb}"


def _subject(who: str) -> str:
    return "You" if who == "you" else who


def _refuse_draw(view: View, who: str) -> str:
    if view.legal_moves[0].kind == "play" and not view.rules.free_draw:
        return f"{_cannot(who, 'draw')} while {does(who, 'hold')} a card that fits."
    return f"{_cannot(who, 'draw')}: {why_no_draw(view, who)}."


def _refuse_pass(view: View, who: str) -> str:
    if view.rules.players == 1:
        return f"There is no passing when {does(who, 'play')} alone."
    if view.owed:
        return f"{_cannot(who, 'pass')} while {does(who, 'owe')} {counted(view.owed)}."
    if DRAW in view.legal_moves:
        return f"{_cannot(who, 'pass')} while {who} can draw."
    return f"{_cannot(who, 'pass')} while {does(who, 'hold')} a card that fits."


def describe_illegal(move: object, refusal: ValueError) -> str:
    """Name what a bot returned, and why the rules refuse it."""
    shown = quoted(move)
    if str(refusal).startswith(f"{shown} is not a move"):
        return f"returned {shown}, which{str(refusal).removeprefix(shown)}"
    return f"returned {shown}. {refusal}"
