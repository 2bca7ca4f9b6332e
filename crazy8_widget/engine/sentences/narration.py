"""A position in words: what may be played, and how the game stands or ended.

All of it is in the current language, except `headline` and `summary`, which are for reprs.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...language import ENGLISH, gettext, ngettext, pgettext, use_language
from ..events import Effects, Record
from ..moves import DRAW, PASS, Move
from .grammar import (
    a_rank,
    a_suit,
    and_list,
    is_you,
    kinds,
    long_number,
    or_list,
    rank_plural,
    shown_name,
    suit_name,
    the_card,
    the_cards,
)

if TYPE_CHECKING:
    from ..game.view import View


# What may be played


def what_fits(view: View) -> str:
    """Return the kinds of card that go on the pile, as a list: `a club, a 5 or an 8`.

    If there is no suit to follow, the text is `any card`.
    """
    if view.suit is None:
        # Translators: it stands where a list of cards would, as in "Play any card."
        return gettext("any card")
    ways = [a_suit(view.suit), a_rank(view.top.rank)]
    if view.top.rank is not view.wild and not view.rules.wild_must_match:
        ways.append(a_rank(view.wild))
    return or_list(ways)


def _cards_that_answer_debt(view: View) -> list[str]:
    """Return a phrase, such as `a 2`, for each kind of card that passes the cards owed on.

    Playing such a card makes the next player owe them instead. The pile's top card is left out,
    since nobody can hold it.
    """
    on_top = the_card(view.top)
    return [kind for kind in kinds(view.fitting) if kind != on_top]


def takeable_debt(view: View) -> int:
    """Return how many of the cards owed can be taken, which is fewer if the stock is short.

    Where the rules reshuffle, the pile's cards under the top one count as part of the stock.
    """
    available = view.stock_size
    if view.rules.empty_stock == "reshuffle":
        available += len(view.pile) - 1
    return min(view.owed, available)


def advice(view: View, who: str = "you") -> str:
    """Return a sentence that says what would be legal now, for a view that has legal moves.

    `who` is the name of the player to move, or "you".
    """
    can_play = view.legal_moves[0].kind == "play"  # Plays come before any draw or pass.
    if view.owed:
        return _answer_or_take_advice(view) if can_play else _take_advice(view)
    if can_play:
        return _play_advice(view)
    if view.legal_moves[0] is DRAW:
        return gettext("No card fits, so draw from the stock.")
    return _pass_advice(view, who)


def _play_advice(view: View) -> str:
    """Return the advice to a player who has a card that fits, and owes nothing."""
    last_choice = view.legal_moves[-1]  # Any draw or pass comes after the plays.
    if last_choice is DRAW:
        # Translators: {cards} is a list such as "a club, a 5 or an 8".
        sentence = gettext("Play {cards}, or draw.")
    elif last_choice is PASS:
        sentence = gettext("Play {cards}, or pass.")
    else:
        sentence = gettext("Play {cards}.")
    return sentence.format(cards=what_fits(view))


def _answer_or_take_advice(view: View) -> str:
    """Return the advice to a player who must take cards, or play a card that passes them on."""
    answers, takeable_count = _cards_that_answer_debt(view), takeable_debt(view)
    if takeable_count < view.owed:
        # Translators: {count} and {owed} are numbers of cards.
        sentence = gettext("Play {cards}, or take {count}: the stock cannot pay all {owed}.")
    elif len(answers) > 1:
        # Translators: {cards} is a list such as "a 2 or the queen of spades". {count} is of cards.
        sentence = gettext("Play {cards}, or take {count}.")
    else:
        # Translators: {card} is a phrase such as "a 2". {count} is a number of cards.
        sentence = gettext("Play {card} or take {count}.")
    cards = or_list(answers)  # This fills the placeholder {card} or {cards}, whichever is there.
    return sentence.format(card=cards, cards=cards, count=takeable_count, owed=view.owed)


def _take_advice(view: View) -> str:
    """Return the advice to a player whose only move is to take cards.

    Usually another player's card, such as a draw two, is the cause. If `view.cards_due` is set, the
    cause is the player's own new Countdown level or forgotten "last card".
    """
    takeable_count = takeable_debt(view)
    if takeable_count < view.owed:
        return ngettext(
            "Take {count} card: the stock cannot pay all {owed}.",
            "Take {count} cards: the stock cannot pay all {owed}.",
            takeable_count,
        ).format(count=takeable_count, owed=view.owed)
    if view.cards_due is None:
        return ngettext("Take {count} card.", "Take {count} cards.", takeable_count).format(
            count=takeable_count
        )
    if view.cards_due.reason == "level" and view.levels:
        return ngettext(
            "Take {count} card for level {level}.",
            "Take {count} cards for level {level}.",
            takeable_count,
        ).format(count=takeable_count, level=view.levels[view.turn])
    return ngettext(
        "Take {count} card for not saying “last card”.",
        "Take {count} cards for not saying “last card”.",
        takeable_count,
    ).format(count=takeable_count)


def _pass_advice(view: View, who: str) -> str:
    """Return the advice to a player who can neither play nor draw, with what stops the draw.

    `who` is that player's name, or "you".
    """
    reached_draw_limit = view.drawn == view.rules.draw_limit
    if not reached_draw_limit:
        return gettext("No card fits and the stock is empty, so pass.")
    if is_you(who):
        sentence = ngettext(
            "No card fits and you have drawn the one card that a turn allows, so pass.",
            "No card fits and you have drawn the {count} cards that a turn allows, so pass.",
            view.drawn,
        )
    else:
        sentence = ngettext(
            "No card fits and {name} has drawn the one card that a turn allows, so pass.",
            "No card fits and {name} has drawn the {count} cards that a turn allows, so pass.",
            view.drawn,
        )
    return sentence.format(name=shown_name(who), count=view.drawn)


# Moves, and what they did


def move_name(move: Move) -> str:
    """Return a move's name: `play the 8 of spades and call hearts`, `draw` or `pass`.

    In translation it is an infinitive, so it can follow a colon: "Hint: {move}."
    """
    if move.card is None:
        return pgettext("a move", "draw") if move is DRAW else pgettext("a move", "pass")
    calls_a_suit = move.suit is not None
    if calls_a_suit and move.last_card:
        # Translators: name a move with infinitives. It fills places such as "Hint: {move}."
        name = pgettext("a move", "play {cards}, call {suit} and say “last card”")
    elif calls_a_suit:
        name = pgettext("a move", "play {cards} and call {suit}")
    elif move.last_card and len(move.cards) > 1:
        name = pgettext("a move", "play {cards}, and say “last card”")
    elif move.last_card:
        name = pgettext("a move", "play {cards} and say “last card”")
    else:
        name = pgettext("a move", "play {cards}")
    return _fill_in_move(name, move)


def move_made(name: str, move: Move) -> str:
    """Return the sentence for a move that was made: `Ann played the 5 of clubs.`"""
    sentence = _your_move(move) if is_you(name) else _another_players_move(move)
    return _fill_in_move(sentence, move, name)


def _your_move(move: Move) -> str:
    """Return the message for a move by "you", with `{cards}` and `{suit}` still to be filled in."""
    if move.card is None:
        return gettext("You drew a card.") if move is DRAW else gettext("You passed.")
    calls_a_suit = move.suit is not None
    if calls_a_suit and move.last_card:
        return gettext("You played {cards}, called {suit} and said “last card”.")
    if calls_a_suit:
        return gettext("You played {cards} and called {suit}.")
    if move.last_card and len(move.cards) > 1:
        return gettext("You played {cards}, and said “last card”.")
    if move.last_card:
        return gettext("You played {cards} and said “last card”.")
    return gettext("You played {cards}.")


def _another_players_move(move: Move) -> str:
    """Return the message for a named player's move, with its `{...}` fields not yet filled in."""
    if move.card is None:
        return gettext("{name} drew a card.") if move is DRAW else gettext("{name} passed.")
    calls_a_suit = move.suit is not None
    if calls_a_suit and move.last_card:
        return gettext("{name} played {cards}, called {suit} and said “last card”.")
    if calls_a_suit:
        return gettext("{name} played {cards} and called {suit}.")
    if move.last_card and len(move.cards) > 1:
        return gettext("{name} played {cards}, and said “last card”.")
    if move.last_card:
        return gettext("{name} played {cards} and said “last card”.")
    return gettext("{name} played {cards}.")


def _fill_in_move(message: str, move: Move, name: str = "") -> str:
    """Return a message about a move with its `{name}`, `{cards}` and `{suit}` filled in."""
    called_suit = move.suit
    suit = suit_name(called_suit) if called_suit else ""
    return message.format(name=shown_name(name), cards=the_cards(move.cards), suit=suit)


def consequences(view: View, turn: Sequence[Record]) -> list[str]:
    """Return a sentence for each effect of a turn's moves, such as a skip or a reshuffle.

    `view` is from just after the turn. A debt is the cards that a draw card makes a player take.
    """
    last = turn[-1]
    sentences = []
    if any(record.effects.reshuffled for record in turn):
        sentences.append(gettext("The pile was shuffled into a new stock."))
    if last.effects.skipped:
        sentences.append(_skipped([view.names[seat] for seat in last.effects.skipped]))
    if last.effects.reversed and view.rules.players > 2:  # For two, a reverse changes nothing.
        sentences.append(gettext("Play changes direction."))
    if last.effects.nothing_to_take:
        sentences.append(gettext("There is nothing to draw, so it makes no debt."))
    if last.effects.lapsed:
        # Translators: {count} is a number of cards that were owed.
        lapsed = gettext("Nothing is left to draw, so the debt of {count} lapses.")
        sentences.append(lapsed.format(count=last.effects.lapsed))
    ended_with_play = last.move.card is not None
    low_hand = _low_hand_sentence(view, last) if ended_with_play else None
    if low_hand:
        sentences.append(low_hand)
    return sentences


def _skipped(names: Sequence[str]) -> str:
    """Return the sentence that says that these players lose their turn."""
    shown = and_list([shown_name(name) for name in names])
    includes_you = any(is_you(name) for name in names)
    if len(names) == 1 and includes_you:
        return gettext("You are skipped.")
    if len(names) == 1:
        return gettext("{name} is skipped.").format(name=shown)
    if includes_you:
        return pgettext("the names include You", "{names} are skipped.").format(names=shown)
    return gettext("{names} are skipped.").format(names=shown)


def _low_hand_sentence(view: View, play: Record) -> str | None:
    """Return the sentence for a play that left one card or none, or None if there is no news.

    The sentence tells of a new Countdown level, of a forgotten "last card", or that one card is
    left. The last is not said in solitaire, or if the player has just announced it.
    """
    name = view.names[play.seat]
    if play.effects.level:
        return _new_level(view, play)
    if play.effects.forgot:
        return _forgot_last_card(name, play.effects)
    has_one_card = view.hand_sizes[play.seat] == 1
    has_opponents = view.rules.players > 1
    is_news = has_one_card and has_opponents and not play.move.last_card
    if not is_news:
        return None
    if is_you(name):
        return gettext("You have one card left.")
    return gettext("{name} has one card left.").format(name=shown_name(name))


def _new_level(view: View, play: Record) -> str:
    """Return the sentence for a play that emptied a hand in Countdown, and so won a new level."""
    name = view.names[play.seat]
    if is_you(name):
        # Translators: {ranks} is a plural with no article, such as "7s" or "aces".
        sentence = gettext("You went down to level {level}, where {ranks} are wild.")
    else:
        # Translators: {ranks} is a plural with no article, such as "7s" or "aces".
        sentence = gettext("{name} went down to level {level}, where {ranks} are wild.")
    wild = view.rules.wild_rank(view.levels, play.seat)
    return sentence.format(name=shown_name(name), level=play.effects.level, ranks=rank_plural(wild))


def _forgot_last_card(name: str, effects: Effects) -> str:
    """Return the sentence for a player who did not say "last card", with what it costs."""
    if is_you(name) and effects.to_take:
        sentence = ngettext(
            "You went down to one card without saying “last card”, which costs {count} card.",
            "You went down to one card without saying “last card”, which costs {count} cards.",
            effects.to_take,
        )
    elif effects.to_take:
        sentence = ngettext(
            "{name} went down to one card without saying “last card”, which costs {count} card.",
            "{name} went down to one card without saying “last card”, which costs {count} cards.",
            effects.to_take,
        )
    elif is_you(name):
        sentence = gettext(
            "You went down to one card without saying “last card”, but there is nothing to take."
        )
    else:
        sentence = gettext(
            "{name} went down to one card without saying “last card”, but there is nothing to take."
        )
    return sentence.format(name=shown_name(name), count=effects.to_take)


# How the game ended


def _winners(view: View) -> list[str]:
    """Return the winners' names, untranslated. There are none until the game is over."""
    return [view.names[seat] for seat in view.outcome.winners] if view.outcome else []


def verdict(view: View) -> str:
    """Return a finished game's title, with no full stop: `You win` or `Ann and Bob tie`."""
    winners = _winners(view)
    if len(winners) > 1:
        names = and_list([shown_name(name) for name in winners])
        if any(is_you(name) for name in winners):
            return pgettext("the names include You", "{names} tie").format(names=names)
        return gettext("{names} tie").format(names=names)
    if winners:
        name = winners[0]
        title = gettext("You win") if is_you(name) else gettext("{name} wins")
    else:  # Only a solitaire has no winner.
        name = view.names[0]
        title = gettext("You lose") if is_you(name) else gettext("{name} loses")
    return title.format(name=shown_name(name))


def cause(view: View) -> str:
    """Return the sentences that say what ended a finished game."""
    if view.outcome and view.outcome.reason == "out":  # A player emptied their hand.
        return _went_out(_winners(view)[0], countdown=view.rules.countdown)
    if view.rules.players == 1:
        return _why_stuck(view)
    return f"{_why_blocked(view)} {_what_wins(view)}"


def _went_out(name: str, *, countdown: bool) -> str:
    """Return the sentence for a player who won by playing their whole hand."""
    if countdown and is_you(name):
        sentence = gettext("You played every card at level 1.")
    elif countdown:
        sentence = gettext("{name} played every card at level 1.")
    elif is_you(name):
        sentence = gettext("You played every card.")
    else:
        sentence = gettext("{name} played every card.")
    return sentence.format(name=shown_name(name))


def _why_stuck(view: View) -> str:
    """Return the sentence that says why a solitaire was lost."""
    hand_size = view.hand_sizes[0]
    if view.step >= view.rules.move_limit:
        return gettext("The game reached {number} moves.").format(
            number=long_number(view.rules.move_limit)
        )
    if hand_size == view.rules.hand_limit:
        return ngettext(
            "No card fits, and the hand is full at {count} card.",
            "No card fits, and the hand is full at {count} cards.",
            hand_size,
        ).format(count=hand_size)
    return gettext("No card fits, and the stock is empty.")


def _why_blocked(view: View) -> str:
    """Return the sentence that says why a game of several players could not go on."""
    if view.step >= view.rules.move_limit:
        return gettext("Blocked: the game reached {number} moves.").format(
            number=long_number(view.rules.move_limit)
        )
    if view.rules.empty_stock == "end":
        return gettext("Blocked: a player passed with nothing to draw.")
    return gettext("Blocked: everyone passed with nothing to draw.")


def _what_wins(view: View) -> str:
    """Return the sentence that says what decided a blocked game."""
    if view.levels:
        return _what_wins_countdown(view.levels, view.hand_sizes)
    if view.rules.blocked == "points":
        return gettext("The hand with the fewest points wins.")
    fewest = min(view.hand_sizes)
    return ngettext(
        "The smallest hand wins, with {count} card.",
        "The smallest hand wins, with {count} cards.",
        fewest,
    ).format(count=fewest)


def _what_wins_countdown(levels: Sequence[int], hand_sizes: Sequence[int]) -> str:
    """Return the sentence that says what decided a blocked Countdown: level, then hand size."""
    level, fewest = min(zip(levels, hand_sizes, strict=True))
    if levels.count(level) == 1:
        return gettext("Level {level} is the lowest, and wins.").format(level=level)
    return ngettext(
        "Level {level} is the lowest, and the smallest hand there wins, with {count} card.",
        "Level {level} is the lowest, and the smallest hand there wins, with {count} cards.",
        fewest,
    ).format(level=level, count=fewest)


def ending(view: View) -> str:
    """Return the sentences that say who won a finished game, and why."""
    return f"{verdict(view)}. {cause(view)}"


# The whole position


def to_play(name: str) -> str:
    """Return the sentence that says whose turn it is: `Ann to play.`"""
    if is_you(name):
        return gettext("You to play.")
    return gettext("{name} to play.").format(name=shown_name(name))


def caption(view: View) -> str:
    """Return the line under a picture of a position: its ending, or whose turn it is.

    If the view's own seat is to move, a sentence on what would be legal follows.
    """
    if view.outcome:
        return ending(view)
    whose_turn = to_play(view.names[view.turn])
    return f"{whose_turn} {advice(view)}" if view.legal_moves else whose_turn


def headline(view: View) -> str:
    """Return the start of a position's repr, in English: `Ann to play on 8S, hearts called`."""
    with use_language(ENGLISH):
        if view.outcome:
            return f"{verdict(view)} ({view.outcome.reason}) on {view.top}"
        called = f", {suit_name(view.called)} called" if view.called else ""
    owing = f", owing {view.owed}" if view.owed else ""
    return f"{view.names[view.turn]} to play on {view.top}{called}{owing}"


def summary(view: View) -> str:
    """Return a whole position as one line of English, for a repr."""
    parts = [headline(view), f"hand {view.hand or 'empty'}"]
    for seat, name in enumerate(view.names):
        if seat != view.seat:
            verb = "hold" if is_you(name) else "holds"
            parts.append(f"{name} {verb} {view.hand_sizes[seat]}")
    parts.append(f"stock {view.stock_size}")
    if view.levels:
        parts.append("levels " + " ".join(str(level) for level in view.levels))
    return "; ".join(parts)
