"""Why a move is refused, and what would be legal.

Throughout, `who` is the name of the player who tried the move, or "you".
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...language import gettext, ngettext
from ..cards.card import Card, Suit
from ..checks import quoted
from ..moves import DRAW, PASS, Move, play_of
from .grammar import capital, is_you, or_list, shown_name, suit_name, the_card
from .narration import advice, verdict

if TYPE_CHECKING:
    from ..game.view import View


def refusal(view: View, move: Move, who: str = "you") -> str:
    """Return the sentences that say why an illegal move is illegal, and what would be legal.

    `who` is the name of the player who tried the move, or "you".
    """
    if view.outcome:
        # Translators: {verdict} is a title such as "You win" or "Ann and Bob tie".
        game_over = gettext("The game is over: {verdict}. Start a new game.")
        return game_over.format(verdict=verdict(view))
    if view.seat != view.turn:
        return _refuse_out_of_turn(view.names[view.turn])
    if move.cards and any(legal.cards == move.cards for legal in view.legal_moves):
        # The cards may be played, so the fault is in the suit called or in "last card".
        return _refuse_announcement(view, move, who)
    return f"{_broken_rule(view, move, who)} {advice(view, who)}"


def _refuse_out_of_turn(name_to_move: str) -> str:
    """Return the refusal of a move by a seat whose turn it is not."""
    if is_you(name_to_move):  # "Wait for you to move" would make no sense.
        return gettext("It is not your turn. Wait for the other seat to move.")
    sentence = gettext("It is not your turn. Wait for {name} to move.")
    return sentence.format(name=shown_name(name_to_move))


def _broken_rule(view: View, move: Move, who: str) -> str:
    """Return why the player to move may not make this draw, pass or play.

    `who` is that player's name, or "you".
    """
    if view.cards_due:
        if is_you(who):
            return gettext("You must take cards before play goes on.")
        return gettext("{name} must take cards before play goes on.").format(name=shown_name(who))
    if move is DRAW:
        return _refuse_your_draw(view) if is_you(who) else _refuse_named_draw(view, who)
    if move is PASS:
        return _refuse_your_pass(view) if is_you(who) else _refuse_named_pass(view, who)
    for card in move.cards:
        if card not in view.hand:
            return _refuse_missing_card(card, who)
    if len(move.cards) > 1:
        return _refuse_several(view, move.cards, who)
    return _refuse_card(view, move.cards[0], who)


def _refuse_missing_card(card: Card, who: str) -> str:
    """Return the refusal of a card that its player does not hold."""
    if is_you(who):
        sentence = gettext("{card} is not in your hand.")
    else:
        sentence = gettext("{card} is not in {name}'s hand.")
    return capital(sentence.format(card=the_card(card), name=shown_name(who)))


def _refuse_several(view: View, cards: tuple[Card, ...], who: str) -> str:
    """Return why some cards of one rank, all in the hand, cannot be played together.

    Either the rules forbid such a play, or the rank is wild, or the first card does not fit. In the
    last case, another of the cards is suggested to start with, if one fits.
    """
    if not view.rules.same_rank:
        return gettext("Under these rules, cards are played one at a time.")
    if cards[0].rank is view.wild:
        return gettext("A wild card is played alone.")
    reason = _refuse_card(view, cards[0], who)
    fitting = [card for card in cards if card in view.fitting]
    if not fitting:
        return reason
    way_out = gettext("The first card must fit, so start with {card}.")
    return f"{reason} {way_out.format(card=the_card(fitting[0]))}"


def _refuse_card(view: View, card: Card, who: str) -> str:
    """Return why a card in the hand does not go on the pile."""
    if view.owed:  # Only with `stacking` can a card pass the cards owed on to the next player.
        return _refuse_answer(view, card, who) if view.rules.stacking else _refuse_debt(view, who)
    fields: dict[str, object] = {"card": the_card(card), "top": the_card(view.top)}
    if view.suit and view.suit is not view.top.suit:  # The top card called another suit.
        # Translators: {card} and {top} are cards, such as "the 5 of clubs". {top} is on the pile.
        sentence = gettext("{card} does not go on {top}, which called {suit}.")
        fields["suit"] = suit_name(view.suit)
    elif card.rank is view.wild:
        sentence = gettext("{card} does not go on {top}: here a wild card must match too.")
    elif view.levels and card.rank is view.rules.wild:  # It was wild at the starting level.
        sentence = gettext("{card} does not go on {top}, and is not wild at level {level}.")
        fields["level"] = view.levels[view.seat]
    else:
        sentence = gettext("{card} does not go on {top}.")
    return capital(sentence.format(**fields))


def _refuse_debt(view: View, who: str) -> str:
    """Return the refusal of any play by a player who owes cards and may not pass them on."""
    if is_you(who):
        sentence = ngettext(
            "Here a debt cannot be handed on: you owe {count} card.",
            "Here a debt cannot be handed on: you owe {count} cards.",
            view.owed,
        )
    else:
        sentence = ngettext(
            "Here a debt cannot be handed on: {name} owes {count} card.",
            "Here a debt cannot be handed on: {name} owes {count} cards.",
            view.owed,
        )
    return sentence.format(name=shown_name(who), count=view.owed)


def _refuse_answer(view: View, card: Card, who: str) -> str:
    """Return the refusal of a card that cannot pass the cards owed on to the next player."""
    if is_you(who):
        # Translators: {card} and {top} are cards. To answer {top} is to hand its debt on.
        sentence = ngettext(
            "{card} does not answer {top}: you owe {count} card.",
            "{card} does not answer {top}: you owe {count} cards.",
            view.owed,
        )
    else:
        sentence = ngettext(
            "{card} does not answer {top}: {name} owes {count} card.",
            "{card} does not answer {top}: {name} owes {count} cards.",
            view.owed,
        )
    played, top = the_card(card), the_card(view.top)
    return capital(sentence.format(card=played, top=top, name=shown_name(who), count=view.owed))


def _refuse_announcement(view: View, move: Move, who: str) -> str:
    """Return why a move is illegal although its cards are playable.

    The fault is in the suit that the move names, or in saying "last card". `who` is the player's
    name, or "you".
    """
    without_last_card = play_of(move.cards, move.suit)
    if without_last_card not in view.legal_moves:
        return _refuse_call(view, move, who)
    cards_left = len(view.hand) - len(move.cards)
    if not view.rules.last_card:
        reason = gettext("These rules have no “last card” to say.")
    elif cards_left > 0:
        reason = ngettext(
            "Say “last card” only when one is left: this leaves {count} card.",
            "Say “last card” only when one is left: this leaves {count} cards.",
            cards_left,
        ).format(count=cards_left)
    else:
        reason = gettext("Say “last card” only when one is left: this leaves no cards.")
    return f"{reason} {_play_it_as(without_last_card)}"


def _refuse_call(view: View, move: Move, who: str) -> str:
    """Return why a playable card's move is illegal, and how to type it rightly.

    To call a suit is to name the suit to follow, as a wild card does. Either the move lacks a call
    that it needs, or it makes a call that is not allowed.
    """
    card = move.cards[0]
    # The moves that are suggested keep the player's "last card" only where it is legal.
    says_last_card = move.last_card and any(legal.last_card for legal in view.legal_moves)
    called_suit = move.suit
    if called_suit is None:
        calls = [str(play_of([card], suit, says_last_card)) for suit in Suit]
        # Translators: {moves} is a list of moves as they are typed, such as "8S:C or 8S:D".
        sentence = gettext("{card} must call a suit. Play {moves}.")
        return capital(sentence.format(card=the_card(card), moves=or_list(calls)))
    corrected = play_of([card], None, says_last_card)
    return f"{_why_no_call(view, card, who)} {_play_it_as(corrected)}"


def _why_no_call(view: View, card: Card, who: str) -> str:
    """Return why a playable card does not let its player call, that is name, the next suit."""
    if card.rank is not view.wild and view.levels:
        sentence = gettext("{card} is not wild at level {level}, so it calls no suit.")
    elif card.rank is not view.wild:
        sentence = gettext("{card} is not wild, so it calls no suit.")
    elif view.rules.after_wild != "call":
        sentence = gettext("{card} is played under rules without calls, so it calls no suit.")
    elif is_you(who):
        sentence = gettext("{card} is your last card, so it calls no suit.")
    else:
        sentence = gettext("{card} is {name}'s last card, so it calls no suit.")
    level = view.levels[view.seat] if view.levels else None
    return capital(sentence.format(card=the_card(card), level=level, name=shown_name(who)))


def _play_it_as(move: Move) -> str:
    """Return the sentence that gives the right way to type a move."""
    # Translators: {move} is a move as it is typed, such as "5D".
    return gettext("Play it as {move}.").format(move=move)


def _must_play(view: View) -> bool:
    """Return whether the player to move holds a card that fits, and so may not draw."""
    return view.legal_moves[0].kind == "play" and not view.rules.free_draw


def _refuse_your_draw(view: View) -> str:
    """Return why the player may not draw, in a sentence that says "you"."""
    hand_size = len(view.hand)
    if _must_play(view):
        return gettext("You cannot draw while you hold a card that fits.")
    if hand_size == view.rules.hand_limit:
        return ngettext(
            "You cannot draw: your hand is full at {count} card.",
            "You cannot draw: your hand is full at {count} cards.",
            hand_size,
        ).format(count=hand_size)
    if view.drawn == view.rules.draw_limit:
        return ngettext(
            "You cannot draw: you have drawn the one card that a turn allows.",
            "You cannot draw: you have drawn the {count} cards that a turn allows.",
            view.drawn,
        ).format(count=view.drawn)
    return gettext("You cannot draw: the stock is empty.")


def _refuse_named_draw(view: View, who: str) -> str:
    """Return why the player named `who` may not draw."""
    name, hand_size = shown_name(who), len(view.hand)
    if _must_play(view):
        return gettext("{name} cannot draw while {name} holds a card that fits.").format(name=name)
    if hand_size == view.rules.hand_limit:
        return ngettext(
            "{name} cannot draw: {name}'s hand is full at {count} card.",
            "{name} cannot draw: {name}'s hand is full at {count} cards.",
            hand_size,
        ).format(name=name, count=hand_size)
    if view.drawn == view.rules.draw_limit:
        return ngettext(
            "{name} cannot draw: {name} has drawn the one card that a turn allows.",
            "{name} cannot draw: {name} has drawn the {count} cards that a turn allows.",
            view.drawn,
        ).format(name=name, count=view.drawn)
    return gettext("{name} cannot draw: the stock is empty.").format(name=name)


def _refuse_your_pass(view: View) -> str:
    """Return why the player may not pass, in a sentence that says "you"."""
    if view.rules.players == 1:
        return gettext("There is no passing when you play alone.")
    if view.owed:
        return ngettext(
            "You cannot pass while you owe {count} card.",
            "You cannot pass while you owe {count} cards.",
            view.owed,
        ).format(count=view.owed)
    if DRAW in view.legal_moves:
        return gettext("You cannot pass while you can draw.")
    return gettext("You cannot pass while you hold a card that fits.")


def _refuse_named_pass(view: View, who: str) -> str:
    """Return why the player named `who` may not pass."""
    if view.rules.players == 1:
        sentence = gettext("There is no passing when {name} plays alone.")
    elif view.owed:
        sentence = ngettext(
            "{name} cannot pass while {name} owes {count} card.",
            "{name} cannot pass while {name} owes {count} cards.",
            view.owed,
        )
    elif DRAW in view.legal_moves:
        sentence = gettext("{name} cannot pass while {name} can draw.")
    else:
        sentence = gettext("{name} cannot pass while {name} holds a card that fits.")
    return sentence.format(name=shown_name(who), count=view.owed)


def describe_illegal(move: object, refusal: ValueError) -> str:
    """Return what a bot returned and why it was refused, as English that follows the bot's name.

    A refusal such as `'x' is not a move` becomes `returned 'x', which is not a move`.
    """
    shown = quoted(move)
    if str(refusal).startswith(f"{shown} is not a move"):
        after_quotation = str(refusal).removeprefix(f"{shown} ")
        return f"returned {shown}, which {after_quotation}"
    return f"returned {shown}. {refusal}"
