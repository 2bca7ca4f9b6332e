"""The sentences that the table, the quiz, errors and the log reader share."""

from collections.abc import Sequence
from typing import NamedTuple

from .cards import Card, Suit
from .moves import DRAW, PASS, Move
from .rules import MOVE_LIMIT, Rules
from .words import a_rank, a_suit, capital, card_name, counted, does, listed, suit_name


class Choice(NamedTuple):
    """What the player to move is faced with."""

    rules: Rules
    hand: Sequence[Card]
    legal: Sequence[Move]
    top: Card
    suit: Suit | None
    owed: int
    drawn: int


def what_fits(choice: Choice) -> str:
    """`a club, a 5 or an 8`."""
    rules, top = choice.rules, choice.top
    if choice.suit is None:
        return "any card"
    kinds = [a_suit(choice.suit), a_rank(top.rank)]
    if top.rank is not rules.wild and not rules.wild_must_match:
        kinds.append(a_rank(rules.wild))
    return listed(kinds, "or")


def advice(choice: Choice) -> str:
    """What would be legal now."""
    can_play = choice.legal[0].kind == "play"
    if choice.owed:
        answer = a_rank(choice.top.rank)
        return f"Play {answer} or take {choice.owed}." if can_play else f"Take {choice.owed} cards."
    if can_play:
        other = {DRAW: ", or draw", PASS: ", or pass"}.get(choice.legal[-1], "")
        return f"Play {what_fits(choice)}{other}."
    if choice.legal[0] is DRAW:
        return "No card fits, so draw from the stock."
    return f"No card fits and {_why_no_draw(choice)}, so pass."


def refusal(choice: Choice, move: Move) -> str:
    """Why an illegal move is illegal, and what would be legal."""
    card = move.card
    if card is None:
        reason = _refuse_draw(choice) if move is DRAW else _refuse_pass(choice)
    elif card not in choice.hand:
        reason = f"The {card_name(card)} is not in your hand."
    elif any(legal.card is card for legal in choice.legal):
        return _refuse_call(choice, card, move.suit)
    else:
        reason = _refuse_card(choice, card)
    return f"{reason} {advice(choice)}"


def _refuse_card(choice: Choice, card: Card) -> str:
    name, top = card_name(card), card_name(choice.top)
    if choice.owed:
        return f"The {name} does not answer the {top}: you owe {counted(choice.owed)}."
    if choice.suit and choice.suit is not choice.top.suit:
        return f"The {name} does not go on the {top}, which called {suit_name(choice.suit)}."
    if card.rank is choice.rules.wild:
        return f"The {name} does not go on the {top}: here a wild card must match too."
    return f"The {name} does not go on the {top}."


def _refuse_call(choice: Choice, card: Card, called: Suit | None) -> str:
    name = card_name(card)
    if called is None:
        return f"The {name} must call a suit. Play {card}:C, {card}:D, {card}:H or {card}:S."
    if card.rank is not choice.rules.wild:
        why = "is not wild"
    elif choice.rules.after_wild != "call":
        why = "is played under rules without calls"
    else:
        why = "is your last card"
    return f"The {name} {why}, so it calls no suit. Play it as {card}."


def _refuse_draw(choice: Choice) -> str:
    if choice.legal[0].kind == "play" and not choice.rules.free_draw:
        return "You cannot draw while you hold a card that fits."
    return f"You cannot draw: {_why_no_draw(choice)}."


def _why_no_draw(choice: Choice) -> str:
    if len(choice.hand) == choice.rules.hand_limit:
        return f"your hand is full at {counted(len(choice.hand))}"
    if choice.drawn == choice.rules.draw_limit:
        return f"you have drawn the {counted(choice.drawn)} that a turn allows"
    return "the stock is empty"


def _refuse_pass(choice: Choice) -> str:
    if choice.rules.players == 1:
        return "There is no passing when you play alone."
    if choice.owed:
        return f"You cannot pass while you owe {counted(choice.owed)}."
    if DRAW in choice.legal:
        return "You cannot pass while you can draw."
    return "You cannot pass while you hold a card that fits."


def played(move: Move) -> str:
    """`played the 8 of spades and called hearts`, or `passed`."""
    if move.card is None:
        return "passed" if move is PASS else "drew a card"
    called = f" and called {suit_name(move.suit)}" if move.suit else ""
    return f"played the {card_name(move.card)}{called}"


def move_name(move: Move) -> str:
    """`play the 8 of spades and call hearts`, `draw` or `pass`."""
    if move.card is None:
        return move.kind
    called = f" and call {suit_name(move.suit)}" if move.suit else ""
    return f"play the {card_name(move.card)}{called}"


class Ending(NamedTuple):
    """The facts that say who won and why."""

    rules: Rules
    names: Sequence[str]
    hand_sizes: Sequence[int]
    winners: Sequence[int]
    moves: int


def verdict(ending: Ending) -> str:
    """`You win`, `Ann and Bob tie` or `You lose`."""
    names = [ending.names[seat] for seat in ending.winners]
    if len(names) > 1:
        return f"{listed(names)} tie"
    return does(names[0], "win") if names else does(ending.names[0], "lose")


def cause(ending: Ending) -> str:
    """What ended the game."""
    fewest, rules = min(ending.hand_sizes), ending.rules
    if fewest == 0:
        return f"{ending.names[ending.winners[0]]} played every card."
    if ending.moves >= MOVE_LIMIT:
        why = f"the game reached {MOVE_LIMIT:,} moves"
    elif ending.winners and rules.empty_stock == "end":
        why = "a player passed with nothing to draw"
    elif ending.winners:
        why = "everyone passed with nothing to draw"
    elif fewest == rules.hand_limit:
        why = f"no card fits, and the hand is full at {counted(fewest)}"
    else:
        why = "no card fits, and the stock is empty"
    if ending.winners:
        return f"Blocked: {why}, so the fewest cards ({fewest}) win."
    return f"{capital(why)}."
