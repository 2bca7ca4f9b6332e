"""Quiz questions on what a move would do. Each makes the move on a copy of the game, and looks.

Each gives None for a game in which seat 0 has no such move.
"""

from collections.abc import Container
from copy import copy
from itertools import permutations

from ...engine.cards.card import Card
from ...engine.game.game import Game
from ...engine.game.view import View
from ...engine.moves import DRAW, Move, play_of
from ...engine.sentences import narration
from ...engine.sentences.grammar import a_rank, capital, card_name, counted, does, inside, rank_name
from .questions import Problem, reason


def _single(game: Game, cards: Container[Card]) -> Move | None:
    """A legal play of one of these cards, with no "last card" said."""
    plays = (move for move in game.legal_moves() if len(move.cards) == 1 and not move.last_card)
    return next((move for move in plays if move.cards[0] in cards), None)


def _after(game: Game, move: Move) -> View:
    trial = copy(game)
    trial.apply(move)
    return trial.view(0)


def _who_is_next(view: View, did: str, after: View, rule: str, why_not: dict[int, str]) -> Problem:
    """Ask whose turn follows. `why_not` is for the seats that tempt; the rest have to wait."""
    mover = inside(view.names[after.turn])
    options = {
        name: why_not.get(seat, f"{does(name, 'have')} to wait for {mover}.")
        for seat, name in enumerate(view.names)
    } | {view.names[after.turn]: ""}
    order = f"Play goes {', '.join(view.names)}. " if view.rules.players > 2 else ""
    return Problem(view, f"{order}{did} Who plays next?", rule, options)


def after_skip(game: Game) -> Problem | None:
    """Ask who plays after a skip."""
    view, rank = game.view(0), game.rules.skip
    if not (rank and (move := _single(game, view.hand.of_rank(rank)))):
        return None
    after, did = _after(game, move), f"You {narration.move_name(move)}."
    skipped = {
        seat: f"{view.names[seat]} is skipped." for seat in after.records[-1].effects.skipped
    }
    then = f"{does(inside(view.names[after.turn]), 'play')} {'next' if after.turn else 'again'}"
    rule = f"{capital(a_rank(rank))} skips one player, so {then}."
    return _who_is_next(view, did, after, rule, skipped)


def after_reverse(game: Game) -> Problem | None:
    """Ask who plays after a reverse."""
    view, rank = game.view(0), game.rules.reverse
    if not (rank and (move := _single(game, view.hand.of_rank(rank)))):
        return None
    after, did = _after(game, move), f"You {narration.move_name(move)}."
    how = "so" if game.rules.players > 2 else "but with two players it is still"
    who = view.names[after.turn] + (" plays next" if game.rules.players > 2 else " who is next")
    why_not = {
        0: "A reverse gives you no second turn.",
        1: f"{view.names[1]} would be next only if play went on the same way.",
    }
    rule = f"{capital(a_rank(rank))} turns play round, {how} {who}."
    return _who_is_next(view, did, after, rule, why_not)


def after_draw(game: Game) -> Problem | None:
    """Ask who plays after a draw that brings a card which fits, when a draw ends the turn."""
    view = game.view(0)
    if DRAW not in view.legal_moves or (card := game.stock[0]) not in view.fitting:
        return None
    after, did = _after(game, DRAW), f"You draw, and get the {card_name(card)}."
    why_not = {0: f"The {card_name(card)} fits, but you cannot play it in this turn."}
    rule = f"A draw ends the turn, so {view.names[after.turn]} plays next."
    return _who_is_next(view, did, after, rule, why_not)


def _how_many(
    view: View, move: Move, asked: str, right: int, rule: str, why_not: dict[int, str]
) -> Problem:
    """Ask for a number of cards. `why_not` has the numbers that tempt."""
    faults = {right + 1: "That is one too many.", right - 1: "That is one too few."} | why_not
    options = {counted(n) if n else "None": why for n, why in (faults | {right: ""}).items()}
    return Problem(view, f"You {narration.move_name(move)}{asked}", rule, options)


def debt_made(game: Game) -> Problem | None:
    """Ask what the next player owes for a draw card, which may answer a debt."""
    view = game.view(0)
    if not (move := _single(game, game.rules.debt_cards)):
        return None
    after, name = _after(game, move), card_name(move.cards[0])
    own = after.owed - view.owed
    rule = f"The {name} makes the next player owe {counted(own)}."
    why_not = {0: f"The {name} is a draw card."}
    if view.owed:
        rule = f"Debts add up: the {view.owed} that you owed, and {own} for the {name}."
        why_not = {
            0: "An answer hands a debt on, and does not cancel it.",
            view.owed: f"That leaves out the {name}.",
            own: "That leaves out the debt that you hand on.",
        }
    asked = f". How many cards does {view.names[after.turn]} owe?"
    return _how_many(view, move, asked, after.owed, rule, why_not)


def forgotten_call(game: Game) -> Problem | None:
    """Ask what it costs to go down to one card in silence."""
    view = game.view(0)
    if not (move := _single(game, view.held - game.rules.action_cards)) or move.suit:
        return None
    after = _after(game, move)
    rule = f"Going down to one card without saying “last card” costs {counted(after.owed)}."
    why_not = {0: "You would owe nothing only if you had said “last card”."}
    asked = ", and say nothing. How many cards do you owe?"
    return _how_many(view, move, asked, after.owed, rule, why_not)


def level_down(game: Game) -> Problem | None:
    """Ask what follows a last card in Countdown."""
    view = game.view(0)
    move = _single(game, view.held - game.rules.action_cards)
    if not (move and view.levels and view.levels[0] > 1):
        return None
    level, due = view.levels[0], _after(game, move).owed
    rule = f"You go down to level {due}, and take as many cards as your new level."
    why_not = {0: "Only going out at level 1 wins.", level: f"You are leaving level {level}."}
    return _how_many(view, move, ". How many cards do you take?", due, rule, why_not)


def order_of_a_pair(game: Game) -> Problem | None:
    """Ask how two cards of a rank can be played together, when only one of them fits."""
    view = game.view(0)
    pairs = ((a, b) for a, b in permutations(view.hand, 2) if a.rank is b.rank)
    legal = view.legal_moves
    pair = next(
        ((a, b) for a, b in pairs if play_of([a, b]) in legal and b not in view.fitting), None
    )
    if not pair or len(view.hand.of_rank(pair[0].rank)) > 2:
        return None
    first, second = (card_name(card) for card in pair)
    refusal = reason(view, str(pair[1]))
    options = {
        f"The {first} first": "",
        f"The {second} first": refusal,
        "In either order": refusal,
        "I cannot": "Cards of one rank may be played as one move.",
    }
    rule = f"The first card must fit, so play the {first} and then the {second}."
    asked = f"How can you play two {rank_name(pair[0].rank)}s in one move?"
    return Problem(view, asked, rule, options)
