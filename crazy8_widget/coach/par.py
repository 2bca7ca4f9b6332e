"""Solitaire's par: the fewest draws that win when the stock is known."""

from collections.abc import Callable, Iterable
from math import inf

from ..bots.masks import OutOfEffort, plays
from ..bots.solitaire import RunSolver
from ..engine.cards.seeds import read_seed
from ..engine.cards.sets import from_bits
from ..engine.checks import quoted
from ..engine.game.game import Game
from ..engine.game.log import Log
from ..engine.game.state import State
from ..engine.moves import DRAW, Move
from ..engine.rules.rules import Rules

# Counts, not clocks, so that a deal gets the same answer on every machine.
SEARCH_LIMIT = 250_000
_DEALS_TRIED = 50
_LEAST_PAR = 2

# The hand, and the cards that would go on the pile, as sets of bits.
_Position = tuple[int, int]
# The moves that led to a position, last first, sharing their start with other lines.
_Trail = tuple[Move, "_Trail"] | None
_Layer = Iterable[tuple[_Position, _Trail]]


class ParUnknown(ValueError):
    """Par cannot be worked out: the search is too large, or the rules reshuffle."""


def par(game: Game) -> int | None:
    """The fewest draws that win a solitaire game from here, or None if it cannot be won.

    Raises ParUnknown (a ValueError) under reshuffling, and past 250,000 positions searched.
    """
    line = par_line(game)
    return None if line is None else line.count(DRAW)


def par_line(game: Game) -> list[Move] | None:
    """Moves that win from here with the fewest draws, or None if none do. Raises as `par` does."""
    if not isinstance(game, Game):
        raise ValueError(f"{quoted(game)} is not a Game. Give one, such as table.game.")
    if game.rules.players > 1:
        raise ValueError(
            f"Par is for solitaire, and these rules have players={game.rules.players}. "
            "Use one-player rules, such as SOLITAIRE."
        )
    if game.rules.empty_stock == "reshuffle":
        raise ParUnknown(
            "There is no par with reshuffling, because the stock's order is not known. "
            "Use rules.replace(empty_stock='pass')."
        )
    if game.outcome:
        return [] if game.outcome.winners else None
    return _ParSearch(game.state, SEARCH_LIMIT).best_line()


def par_review(log: Log, progress: Callable[[int, int], object]) -> list[dict[Move, float]]:
    """At each step of a solitaire, the fewest draws in all with which each move still wins.

    They come best first, with infinity for a move that loses. Raises as `par` does.
    """
    steps: list[dict[Move, float]] = []
    for step, state in enumerate(log.states()):
        progress(step, len(log.moves))
        lost, totals = bool(steps) and steps[-1][log.moves[step - 1]] == inf, {}
        for move in state.legal:
            game = Game.from_state(None, state.copy(), log.names)
            game.apply(move)
            rest = None if lost else par(game)
            totals[move] = inf if rest is None else game.state.moves().count(DRAW) + rest
        steps.append(dict(sorted(totals.items(), key=lambda item: item[1])))
    return steps


def winnable_seed(rules: Rules) -> int:
    """A fresh seed whose deal can be won, with a par of 2 or more; failing that, the best tried."""
    # A deal that can be won without a reshuffle can be won where one is allowed.
    rules, budget = rules.replace(empty_stock="pass"), SEARCH_LIMIT
    merits: dict[int, float] = {}
    for _ in range(_DEALS_TRIED):
        seed = read_seed(None)
        search = _ParSearch(Game(rules, seed=seed).state, budget // 2)
        try:
            line = search.best_line()
            merits[seed] = -1 if line is None else line.count(DRAW)
        except ParUnknown:
            merits[seed] = -0.5  # Better than a sure loss, and worse than a sure win.
        if merits[seed] >= _LEAST_PAR:
            break
        budget -= search.solver.visited
    return max(merits, key=merits.__getitem__)


class _ParSearch:
    """Takes the positions after no draw, one draw, two draws… until a hand plays right out."""

    def __init__(self, state: State, limit: int) -> None:
        self._rules, self._plays = state.rules, plays(state.rules)
        self._start, self._stock = (state.hands[0], state.fitting.mask), state.stock[::-1]
        self.solver = RunSolver(state.rules, limit)

    def best_line(self) -> list[Move] | None:
        try:
            return self._first_win()
        except OutOfEffort:
            raise ParUnknown(
                f"Par is not known: the search stopped at its limit of {self.solver.limit:,} "
                "positions. Try a smaller hand_size or hand_limit."
            ) from None

    def _first_win(self) -> list[Move] | None:
        layer: _Layer = [(self._start, None)]
        cards, fits = self._start
        for bit in (0, *(card.bit for card in self._stock)):
            cards |= bit
            layer = self._draw(layer, bit) if bit else layer
            # If these cards would not play out even when held all at once, the layer stays lazy.
            if not self.solver.solve(cards, fits):
                continue
            reached = []
            for position, trail in layer:
                if run := self.solver.solve(*position):
                    return [*_unwind(trail), *run]
                reached.append((position, trail))
            if not reached:
                break
            layer = reached
        return None

    def _draw(self, layer: _Layer, bit: int) -> _Layer:
        """Every way to draw the next card as soon as the rules allow.

        Waiting gains nothing: a card that will be drawn anyway only adds choices.
        """
        rules, seen = self._rules, set()
        for start in layer:
            waiting = [start]
            while waiting:
                self.solver.visit()
                (hand, fits), trail = waiting.pop()
                if (hand, fits) in seen:
                    continue
                seen.add((hand, fits))
                if hand.bit_count() != rules.hand_limit and (rules.free_draw or not hand & fits):
                    yield (hand | bit, fits), (DRAW, trail)
                    continue
                for card in from_bits(hand & fits):
                    for move, follows in self._plays[card.bit].items():
                        waiting.append(((hand ^ card.bit, follows), (move, trail)))


def _unwind(trail: _Trail) -> list[Move]:
    moves = []
    while trail:
        move, trail = trail
        moves.append(move)
    return moves[::-1]
