"""Quiz questions on what a move would do. Each makes the move on a copy of the game, and looks.

The student has seat 0. Each question is None for a game in which that seat has no such move.
"""

from collections.abc import Container
from itertools import permutations

from ...engine.cards.card import Card
from ...engine.game.game import Game
from ...engine.game.view import View
from ...engine.moves import DRAW, Move, play_of
from ...engine.sentences.grammar import (
    a_rank,
    capital,
    card_count,
    rank_plural,
    shown_name,
    suit_name,
    the_card,
)
from ...language import gettext, pgettext
from ...session.lesson import STUDENT_SEAT
from ...session.tries import after_move
from .questions import Problem, why_refused


def _single_play(game: Game, cards: Container[Card]) -> Move | None:
    """Return a legal move that plays a single card from `cards`, or None if there is none.

    A move that says "last card" is passed over.
    """
    for move in game.legal_moves():
        if len(move.cards) == 1 and move.cards[0] in cards and not move.last_card:
            return move
    return None


def _view_after(game: Game, move: Move) -> View:
    """Return what the student would see after a move. The game itself is not changed."""
    return after_move(game, move).view(STUDENT_SEAT)


def _tell_play(move: Move) -> str:
    """Return the sentence in which the student plays one card, and calls any suit."""
    card = the_card(move.cards[0])
    if move.suit:
        sentence = gettext("You play {card} and call {suit}.")
        return sentence.format(card=card, suit=suit_name(move.suit))
    return gettext("You play {card}.").format(card=card)


def _name(view: View, seat: int) -> str:
    """Return the name of a seat's player, as the reader sees it."""
    return shown_name(view.names[seat])


def _has_to_wait(after: View, seat: int) -> str:
    """Return the sentence that a seat has to wait for the seat whose turn it is."""
    if seat == STUDENT_SEAT:
        return gettext("You have to wait for {name}.").format(name=_name(after, after.turn))
    if after.turn == STUDENT_SEAT:
        return gettext("{name} has to wait for you.").format(name=_name(after, seat))
    sentence = gettext("{name} has to wait for {other}.")
    return sentence.format(name=_name(after, seat), other=_name(after, after.turn))


def _who_is_next(
    view: View, action: str, after: View, rule: str, why_not: dict[int, str]
) -> Problem:
    """Return the multiple-choice question of who plays next, with an option for each player.

    `action` is a sentence that tells the student's move, which leads from `view` to `after`. `rule`
    is shown once the question is marked. `why_not` has, by seat, why a tempting wrong answer is
    wrong.
    """
    options = {}  # each player's name, with why that answer is wrong, or "" for the right answer
    for seat in range(view.rules.players):
        if seat == after.turn:
            options[_name(view, seat)] = ""
        else:
            options[_name(view, seat)] = why_not.get(seat) or _has_to_wait(after, seat)
    sentences = [action, gettext("Who plays next?")]
    if view.rules.players > 2:
        # Translators: {names} are the players in their order, as in "You, Fox, Owl".
        sentences.insert(0, gettext("Play goes {names}.").format(names=", ".join(options)))
    return Problem(view, " ".join(sentences), rule, options)


def after_skip(game: Game) -> Problem | None:
    """Return the question of who plays after a skip.

    Returns None if the rules have no skip, or if the student cannot play a skip card.
    """
    view = game.view(STUDENT_SEAT)
    rank = game.rules.skip
    move = _single_play(game, view.hand.of_rank(rank)) if rank else None
    if rank is None or move is None:
        return None
    after = _view_after(game, move)
    why_not = {}
    for seat in after.records[-1].effects.skipped:
        why_not[seat] = gettext("{name} is skipped.").format(name=_name(view, seat))
    if after.turn == STUDENT_SEAT:
        rule = gettext("{rank} skips one player, so you play again.")
    else:
        rule = gettext("{rank} skips one player, so {name} plays next.")
    rule = capital(rule.format(rank=a_rank(rank), name=_name(view, after.turn)))
    return _who_is_next(view, _tell_play(move), after, rule, why_not)


def after_reverse(game: Game) -> Problem | None:
    """Return the question of who plays after a reverse.

    Returns None if the rules have no reverse, or if the student cannot play a reverse card.
    """
    view = game.view(STUDENT_SEAT)
    rank = game.rules.reverse
    move = _single_play(game, view.hand.of_rank(rank)) if rank else None
    if rank is None or move is None:
        return None
    after = _view_after(game, move)
    same_way = gettext("{name} would be next only if play went on the same way.")
    usual_next_seat = STUDENT_SEAT + 1
    why_not = {
        STUDENT_SEAT: gettext("A reverse gives you no second turn."),
        usual_next_seat: same_way.format(name=_name(view, usual_next_seat)),
    }
    if game.rules.players > 2:
        rule = gettext("{rank} turns play round, so {name} plays next.")
    else:
        rule = gettext(
            "{rank} turns play round, but with two players it is still {name} who is next."
        )
    rule = capital(rule.format(rank=a_rank(rank), name=_name(view, after.turn)))
    return _who_is_next(view, _tell_play(move), after, rule, why_not)


def after_draw(game: Game) -> Problem | None:
    """Return the question of who plays after a card that fits is drawn, if a draw ends the turn.

    Returns None unless the student may draw, and the stock's top card fits on the pile.
    """
    view = game.view(STUDENT_SEAT)
    if DRAW not in view.legal_moves or game.stock[0] not in view.fitting:
        return None
    card = the_card(game.stock[0])
    after = _view_after(game, DRAW)
    action = gettext("You draw, and get {card}.").format(card=card)
    too_late = gettext("{card} fits, but you cannot play it in this turn.").format(card=card)
    rule = gettext("A draw ends the turn, so {name} plays next.").format(
        name=_name(view, after.turn)
    )
    return _who_is_next(view, action, after, rule, {STUDENT_SEAT: capital(too_late)})


def _how_many(
    view: View, asked: str, right_count: int, rule: str, why_not: dict[int, str]
) -> Problem:
    """Return the multiple-choice question `asked`, whose answer is a number of cards.

    The options are `right_count`, one more, one fewer, and each number in `why_not`. `why_not`
    gives the reason against each of its numbers. `rule` is shown once the question is marked.
    """
    why_wrong_by_count = {
        right_count + 1: gettext("That is one too many."),
        right_count - 1: gettext("That is one too few."),
    }
    why_wrong_by_count.update(why_not)
    # An empty reason marks the right answer. It is set last, in case `why_not` has that number too.
    why_wrong_by_count[right_count] = ""
    options = {}
    for count, why_wrong in why_wrong_by_count.items():
        option = card_count(count) if count else pgettext("number of cards", "None")
        options[option] = why_wrong
    return Problem(view, asked, rule, options)


def debt_made(game: Game) -> Problem | None:
    """Return the question of how many cards the next player owes after a draw card is played.

    A draw card is one such as a draw-two. Any cards that the student owed are added on. Returns
    None if the student can play no draw card.
    """
    view = game.view(STUDENT_SEAT)
    move = _single_play(game, game.rules.debt_cards)
    if move is None:
        return None
    after = _view_after(game, move)
    added_by_card = after.owed - view.owed
    rule, why_not = _explain_debt(move.cards[0], view.owed, added_by_card)
    question = gettext("How many cards does {name} owe?").format(name=_name(view, after.turn))
    return _how_many(view, f"{_tell_play(move)} {question}", after.owed, rule, why_not)


def _explain_debt(played: Card, owed: int, added: int) -> tuple[str, dict[int, str]]:
    """Return the rule for how many cards the next player owes, and reasons against wrong totals.

    The student `owed` some cards already, perhaps none, and the card `played` has `added` more. The
    reasons are keyed by the wrong total.
    """
    card = the_card(played)
    if owed == 0:
        rule = gettext("{card} makes the next player owe {cards}.")
        why_not = {0: capital(gettext("{card} is a draw card.").format(card=card))}
        return capital(rule.format(card=card, cards=card_count(added))), why_not
    # Translators: {owed} and {added} are numbers of cards.
    rule = gettext("Debts add up: the {owed} that you owed, and {added} for {card}.")
    why_not = {
        0: gettext("An answer hands a debt on, and does not cancel it."),
        owed: gettext("That leaves out {card}.").format(card=card),
        added: gettext("That leaves out the debt that you hand on."),
    }
    return rule.format(owed=owed, added=added, card=card), why_not


def forgotten_call(game: Game) -> Problem | None:
    """Return the question of how many cards it costs not to say "last card".

    The student holds two cards. Returns None unless one of them is an ordinary card that fits.
    """
    view = game.view(STUDENT_SEAT)
    move = _single_play(game, view.held - game.rules.action_cards)
    if move is None or move.suit:  # A called suit means a wild card, which is not ordinary.
        return None
    owed = _view_after(game, move).owed
    asked = gettext("You play {card}, and say nothing. How many cards do you owe?")
    asked = asked.format(card=the_card(move.cards[0]))
    rule = gettext("Going down to one card without saying “last card” costs {cards}.")
    why_not = {0: gettext("You would owe nothing only if you had said “last card”.")}
    return _how_many(view, asked, owed, rule.format(cards=card_count(owed)), why_not)


def level_down(game: Game) -> Problem | None:
    """Return the question of how many cards a player takes on emptying their hand in Countdown.

    The player goes down a level, and takes a new hand. Returns None if the student cannot play an
    ordinary card, or is already at level 1.
    """
    view = game.view(STUDENT_SEAT)
    move = _single_play(game, view.held - game.rules.action_cards)
    if move is None or not view.levels or view.levels[STUDENT_SEAT] == 1:
        return None
    level = view.levels[STUDENT_SEAT]
    cards_to_take = _view_after(game, move).owed
    new_level = cards_to_take  # A new hand has as many cards as the new level's number.
    question = gettext("How many cards do you take?")
    rule = gettext("You go down to level {level}, and take as many cards as your new level.")
    why_not = {
        0: gettext("Only going out at level 1 wins."),
        level: gettext("You are leaving level {level}.").format(level=level),
    }
    asked = f"{_tell_play(move)} {question}"
    return _how_many(view, asked, cards_to_take, rule.format(level=new_level), why_not)


def order_of_a_pair(game: Game) -> Problem | None:
    """Return the question of how to play two cards of a rank together, when only one fits.

    Returns None if the student holds no such pair.
    """
    view = game.view(STUDENT_SEAT)
    pair = _pair_with_one_order(view)
    if pair is None:
        return None
    first, second = pair  # Only `first` fits on the pile.
    refusal = why_refused(view, str(second))
    # Translators: an answer to "How can you play two kings in one move?"
    card_first = gettext("{card} first")
    # Each option maps to the reason why it is wrong. The right option has "".
    options = {
        capital(card_first.format(card=the_card(first))): "",
        capital(card_first.format(card=the_card(second))): refusal,
        gettext("In either order"): refusal,
        gettext("I cannot"): gettext("Cards of one rank may be played as one move."),
    }
    rule = gettext("The first card must fit, so play {first} and then {second}.")
    rule = rule.format(first=the_card(first), second=the_card(second))
    asked = gettext("How can you play two {ranks} in one move?")
    return Problem(view, asked.format(ranks=rank_plural(first.rank)), rule, options)


def _pair_with_one_order(view: View) -> tuple[Card, Card] | None:
    """Return two cards of one rank that can be played together, where only the first fits.

    Returns None if the hand has no such pair. It also does if the hand has a third card of that
    rank, since a question on how to play two of them could then have another right answer.
    """
    for first, second in permutations(view.hand, 2):
        is_pair = first.rank is second.rank
        second_cannot_go_first = second not in view.fitting
        if is_pair and second_cannot_go_first and play_of([first, second]) in view.legal_moves:
            holds_third_card = len(view.hand.of_rank(first.rank)) > 2
            return None if holds_third_card else (first, second)
    return None
