"""Endings with one way to win. A number names the same one in every release."""

from __future__ import annotations

from random import Random

from ..bots import medium
from ..bots.search.endgame import Endgame
from ..engine.cards.card import CARDS
from ..engine.cards.seeds import shuffled
from ..engine.game.game import Game
from ..engine.game.state import State
from ..engine.game.view import View
from ..engine.moves import PASS, Move
from ..engine.rules.rules import CLASSIC
from ..engine.sentences.grammar import capital, card_name, counted, suit_name
from ..engine.sentences.narration import move_name

GRADES = ("easy", "medium", "hard")
_WIN = 1000
_EFFORT = 10**9  # An ending of this size is always searched to its end.


class Solver:
    """Perfect play for two: the quickest win, or else a tie, or else the slowest loss."""

    def __init__(self) -> None:
        self._known: dict[tuple[int, ...], int] = {}

    def value(self, state: State) -> int:
        """Above 0 if seat 0 wins, and 0 for a tie. Each move to go takes it one nearer to 0."""
        if state.outcome:
            return _WIN * ((0 in state.outcome.winners) - (1 in state.outcome.winners))
        held = state.hands[0] | state.hands[1]
        key = (*state.hands, state.fitting.mask & held, state.turn, state.passes)
        if key not in self._known:
            values = [self.value(after(state, move)) for move in state.legal]
            best = min(values) if state.turn else max(values)
            self._known[key] = best - (best > 0) + (best < 0)
        return self._known[key]

    def best(self, state: State) -> Move:
        """The best move of the seat to play; among equals, the first."""
        sign = -1 if state.turn else 1
        return max(state.legal, key=lambda move: sign * self.value(after(state, move)))

    def line(self, state: State) -> list[Move]:
        """Both seats' best moves from here to the end."""
        if state.outcome:
            return []
        move = self.best(state)
        return [move, *self.line(after(state, move))]


def after(state: State, move: Move) -> State:
    """The position that a move leads to."""
    state = state.copy()
    state.apply(move)
    return state


def perfect(view: View) -> Move:
    """The bot that defends. With no stock, the cards that it has not seen are the other hand."""
    return Solver().best(Game.from_view(view, seed=0).state)


def grade_of(number: int) -> int:
    """0, 1 or 2. Numbers take the grades in turn."""
    return (number - 1) % len(GRADES)


def puzzle_game(number: int) -> Game:
    """A puzzle's position. Its win takes four, five, or six or more moves, by its grade."""
    source, size = Random(number), 4 + grade_of(number)
    while True:
        top, *cards = shuffled(CARDS, source)
        fitting = CLASSIC.fitting(top, top.suit)
        if CLASSIC.is_wild(top) or sum(card in fitting for card in cards[:size]) < 3:
            continue
        game = Game.from_position([cards[:size], cards[size : 2 * size]], top, stock=[], seed=0)
        if _has_one_hidden_win(game.view()):
            depth = len(Solver().line(game.state)[::2])
            if min(depth, 6) == size:
                return game


def _has_one_hidden_win(view: View) -> bool:
    shares = Endgame(view, _EFFORT, against="hard").moves()
    winners = [move for move, share in shares if share == 1]
    return len(winners) == 1 and medium(view) is not winners[0]


def idea(state: State, move: Move) -> str:
    """What a winning move is about, without its card."""
    answers = after(state, move).legal
    if move.card is None or not answers:
        return "There is nothing to weigh here."
    if move.suit:
        return "Spend an eight now, and think about which suit to call."
    if answers == (PASS,):
        return "Leave the computer nothing to play."
    if len({answer.card for answer in answers}) == 1:
        return "Leave the computer only one card to play."
    if move.card.suit is not state.suit:
        return "Change the suit."
    return f"Stay in {suit_name(move.card.suit)}, and mind which rank you leave on top."


def why_it_works(game: Game, solver: Solver) -> str:
    """What a puzzle's first move does, and what is wrong with the usual one."""
    state = game.state
    key, usual = solver.best(state), medium(game.view())
    first, *others = dict.fromkeys(move.card for move in after(state, key).legal)
    if first is None:
        then = "the computer must pass"
    elif others:
        then = f"none of the {counted(len(others) + 1)} that the computer can play saves it"
    else:
        then = f"the computer must play the {card_name(first)}"
    slip = after(state, usual)
    result = "lose" if solver.value(slip) else "only tie"
    return (
        f"When you {move_name(key)}, {then}. {capital(move_name(usual))}, as medium would, and you "
        f"{result}: the computer's answer is to {move_name(solver.best(slip))}."
    )
