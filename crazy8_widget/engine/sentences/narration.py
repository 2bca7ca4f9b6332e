"""A position in words: what may be played, what a move was and did, and how the game ended."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ..events import Reason, Record
from ..moves import DRAW, PASS, Move
from .grammar import (
    a_rank,
    a_suit,
    capital,
    counted,
    does,
    kinds,
    listed,
    possessive,
    rank_name,
    suit_name,
    the_cards,
)

if TYPE_CHECKING:  # A View uses these sentences.
    from ..game.view import View

ENDS_TURN = "which ends the turn"


def what_fits(view: View) -> str:
    """`a club, a 5 or an 8`."""
    rules, top = view.rules, view.top
    if view.suit is None:
        return "any card"
    ways = [a_suit(view.suit), a_rank(top.rank)]
    if top.rank is not view.wild and not rules.wild_must_match:
        ways.append(a_rank(view.wild))
    return listed(ways, "or")


def what_answers(view: View) -> str:
    """`a 2 or the queen of spades`, or nothing if no card could answer the debt."""
    on_top = the_cards([view.top])
    return listed([kind for kind in kinds(view.fitting) if kind != on_top], "or")


def what_for(view: View, reason: Reason | None, seat: int) -> str:
    """` for level 7`: why a seat takes cards after its own play. Nothing for any other draw."""
    if reason == "level" and view.levels:
        return f" for level {view.levels[seat]}"
    return " for not saying “last card”" if reason == "penalty" else ""


def debt_due(view: View) -> int:
    """How many cards a draw would take for the debt: fewer than are owed, if the stock is short."""
    reshuffled = len(view.pile) - 1 if view.rules.empty_stock == "reshuffle" else 0
    return min(view.owed, view.stock_size + reshuffled)


def advice(view: View, who: str = "you") -> str:
    """What would be legal now. `who` is the player to move, or "you"."""
    can_play = view.legal_moves[0].kind == "play"
    if view.owed:
        due = debt_due(view)
        short = f": the stock cannot pay all {view.owed}" if due < view.owed else ""
        if can_play:
            answers = what_answers(view)
            return f"Play {answers}{',' * (' or ' in answers)} or take {due}{short}."
        why = what_for(view, view.cards_due.reason, view.turn) if view.cards_due else ""
        return f"Take {counted(due)}{why}{short}."
    if can_play:
        other = {DRAW: ", or draw", PASS: ", or pass"}.get(view.legal_moves[-1], "")
        return f"Play {what_fits(view)}{other}."
    if view.legal_moves[0] is DRAW:
        return "No card fits, so draw from the stock."
    return f"No card fits and {why_no_draw(view, who)}, so pass."


def why_no_draw(view: View, who: str) -> str:
    """What stops the player to move from drawing."""
    if len(view.hand) == view.rules.hand_limit:
        return f"{possessive(who)} hand is full at {counted(len(view.hand))}"
    if view.drawn == view.rules.draw_limit:
        return f"{does(who, 'have')} drawn the {counted(view.drawn)} that a turn allows"
    return "the stock is empty"


def played(move: Move) -> str:
    """`played the 8 of spades and called hearts`, or `passed`."""
    if move.card is None:
        return "passed" if move is PASS else "drew a card"
    return _play(move, "played", "called", "said")


def move_name(move: Move) -> str:
    """`play the 8 of spades and call hearts`, `draw` or `pass`."""
    return _play(move, "play", "call", "say") if move.card else move.kind


def _play(move: Move, play: str, call: str, say: str) -> str:
    parts = [f"{play} {the_cards(move.cards)}"]
    parts += [f"{call} {suit_name(move.suit)}"] if move.suit else []
    parts += [f"{say} “last card”"] if move.last_card else []
    return ", and ".join(parts) if len(move.cards) > 1 else listed(parts)


def _winners(view: View) -> list[str]:
    return [view.names[seat] for seat in view.outcome.winners] if view.outcome else []


def verdict(view: View) -> str:
    """`You win`, `Ann and Bob tie` or `You lose`."""
    names = _winners(view)
    if len(names) > 1:
        return f"{listed(names)} tie"
    return does(names[0], "win") if names else does(view.names[0], "lose")


def cause(view: View) -> str:
    """What ended the game."""
    fewest, rules, winners = min(view.hand_sizes), view.rules, _winners(view)
    if view.outcome and view.outcome.reason == "out":
        return f"{winners[0]} played every card{' at level 1' * rules.countdown}."
    if view.step >= rules.move_limit:
        why = f"the game reached {rules.move_limit:,} moves"
    elif winners and rules.empty_stock == "end":
        why = "a player passed with nothing to draw"
    elif winners:
        why = "everyone passed with nothing to draw"
    elif fewest == rules.hand_limit:
        why = f"no card fits, and the hand is full at {counted(fewest)}"
    else:
        why = "no card fits, and the stock is empty"
    if winners:
        return f"Blocked: {why}, so {_what_wins(view)}."
    return f"{capital(why)}."


def _what_wins(view: View) -> str:
    if not view.levels:
        by_points = view.rules.blocked == "points"
        return f"the fewest {'points' if by_points else f'cards ({min(view.hand_sizes)})'} win"
    level, fewest = min(zip(view.levels, view.hand_sizes, strict=True))
    if view.levels.count(level) == 1:
        return f"the lowest level ({level}) wins"
    return f"the fewest cards ({fewest}) at the lowest level ({level}) win"


def ending(view: View) -> str:
    """Who won and why."""
    return f"{verdict(view)}. {cause(view)}"


def caption(view: View) -> str:
    """The line under a picture of the position."""
    if view.outcome:
        return ending(view)
    return f"{view.names[view.turn]} to play." + (f" {advice(view)}" if view.legal_moves else "")


def headline(view: View) -> str:
    """`Ann to play on 8S, hearts called`."""
    if view.outcome:
        return f"{verdict(view)} ({view.outcome.reason}) on {view.top}"
    called = f", {suit_name(view.called)} called" if view.called else ""
    owing = f", owing {view.owed}" if view.owed else ""
    return f"{view.names[view.turn]} to play on {view.top}{called}{owing}"


def summary(view: View) -> str:
    """The whole position in one line, for a repr."""
    others = [
        f"{does(name, 'hold')} {size}"
        for seat, (name, size) in enumerate(zip(view.names, view.hand_sizes, strict=True))
        if seat != view.seat
    ]
    parts = [headline(view), f"hand {view.hand or 'empty'}", *others, f"stock {view.stock_size}"]
    parts += [f"levels {' '.join(map(str, view.levels))}"] if view.levels else []
    return "; ".join(parts)


def consequences(view: View, turn: Sequence[Record]) -> Iterator[str]:
    """A sentence for each thing that a turn's moves did. `view` is from just after them."""
    effects = turn[-1].effects
    if any(record.effects.reshuffled for record in turn):
        yield "The pile was shuffled into a new stock."
    if skipped := [view.names[seat] for seat in effects.skipped]:
        yield (
            f"{listed(skipped)} are skipped."
            if skipped[1:]
            else f"{does(skipped[0], 'are')} skipped."
        )
    if effects.reversed and view.rules.players > 2:
        yield "Play changes direction."
    if effects.nothing_to_take:
        yield "There is nothing to draw, so it makes no debt."
    if effects.lapsed:
        yield f"Nothing is left to draw, so the debt of {effects.lapsed} lapses."
    if turn[-1].move.card and (left := _cards_left(view, turn[-1])):
        yield left


def _cards_left(view: View, play: Record) -> str:
    """What comes of a play that leaves one card or none."""
    name, effects = view.names[play.seat], play.effects
    if effects.level:
        wild = rank_name(view.rules.wild_rank(view.levels, play.seat))
        return f"{name} went down to level {effects.level}, where {wild}s are wild."
    if effects.forgot:
        cost = f"which costs {counted(effects.to_take)}"
        then = cost if effects.to_take else "but there is nothing to take"
        return f"{name} went down to one card without saying “last card”, {then}."
    one_left = view.hand_sizes[play.seat] == 1 and view.rules.players > 1
    return f"{does(name, 'have')} one card left." if one_left and not play.move.last_card else ""
