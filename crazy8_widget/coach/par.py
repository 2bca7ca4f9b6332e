"""Solitaire's par: the fewest draws that win when the stock is known."""

from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from math import inf
from operator import or_

from ..bots.masks import OutOfEffort, plays_by_card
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
_LEAST_DRAWS_TO_WIN = 2
# When a deal is chosen, these rank below every par: an unknown result, and below that a sure loss.
_UNSOLVED_RATING = -1
_LOST_RATING = -2

# The moves that led to a node, as its last move and the path before that. Paths share their starts.
_MovePath = tuple[Move, "_MovePath"] | None
# A node of the search: the hand and the cards that would go on the pile, as masks, and its path.
_ParNode = tuple[int, int, _MovePath]


class ParUnknown(ValueError):
    """Par cannot be worked out: the search is too large, or the rules reshuffle."""


def par(game: Game) -> int | None:
    """Return the fewest draws that win a solitaire `game` from here, or None if it cannot be won.

    Raises ParUnknown (a ValueError) under reshuffling, and past 250,000 positions searched.

    >>> c8.par(c8.Game.from_position(["2C"], top="5H", stock="2H KS", rules=c8.SOLITAIRE))
    1
    """
    winning_moves = par_line(game)
    return None if winning_moves is None else winning_moves.count(DRAW)


def par_line(game: Game) -> list[Move] | None:
    """Return moves that win a solitaire with the fewest draws, or None if it cannot be won.

    Raises ParUnknown if the search is too large, or if the rules reshuffle.
    """
    _check_has_par(game)
    if game.outcome:
        return [] if game.outcome.winners else None
    return _ParSearch(game.state, SEARCH_LIMIT).winning_moves()


def _check_has_par(game: Game) -> None:
    """Raise ValueError unless par, the fewest draws that win, can be worked out for `game`.

    That needs a solitaire whose stock has a known order.
    """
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


def par_review(log: Log, progress: Callable[[int, int], object]) -> list[dict[Move, float]]:
    """Return, for each step of a solitaire, each legal move with the fewest draws that then win.

    The draws are counted from the start of the game. The moves come best first, and a move that
    loses counts as infinity. `progress(done, total)` is called at each step. Raises ParUnknown if
    the search is too large, or if the rules reshuffle.
    """
    review = []
    is_lost = False  # Once a losing move has been played, no later move needs a search.
    for step, state in enumerate(log.states()):
        progress(step, len(log.moves))
        if is_lost:
            draws_by_move = dict.fromkeys(state.legal, inf)
        else:
            draws_by_move = {move: _fewest_draws(log, state, move) for move in state.legal}
        best_first = sorted(draws_by_move, key=lambda move: draws_by_move[move])
        review.append({move: draws_by_move[move] for move in best_first})
        if step < len(log.moves):  # The last state has no move after it.
            played = log.moves[step]
            is_lost = draws_by_move[played] == inf
    return review


def _fewest_draws(log: Log, state: State, move: Move) -> float:
    """Return the draws made so far plus the fewest that win after `move`, or infinity.

    Infinity means that the solitaire cannot be won after `move`. `state` is a position in the game
    of `log`.
    """
    game = Game.from_state(None, state.copy(), log.names)
    game.apply(move)
    draws_to_come = par(game)
    if draws_to_come is None:
        return inf
    return game.state.moves().count(DRAW) + draws_to_come


def winnable_seed(rules: Rules) -> int:
    """Return the seed of a random solitaire deal that can be won, and needs at least 2 draws.

    If the search finds none within its limits, return the seed of the best deal that it tried.
    """
    # A deal that can be won without a reshuffle can be won where one is allowed.
    rules = rules.replace(empty_stock="pass")
    positions_left = SEARCH_LIMIT
    # A deal's rating is the fewest draws that win it, and is negative if no win was found.
    rating_by_seed: dict[int, int] = {}
    for _ in range(_DEALS_TRIED):
        seed = read_seed(None)  # None asks for a random seed.
        # A deal gets half of the positions left, so that one hard deal cannot use them all.
        search = _ParSearch(Game(rules, seed=seed).state, limit=positions_left // 2)
        rating_by_seed[seed] = _rate_deal(search)
        if rating_by_seed[seed] >= _LEAST_DRAWS_TO_WIN:
            return seed
        positions_left -= search.solver.positions_visited
    return max(rating_by_seed, key=lambda seed: rating_by_seed[seed])


def _rate_deal(search: "_ParSearch") -> int:
    """Return the fewest draws that win a solitaire deal.

    Return a negative rating instead if the deal is not solved, and a lower one if it is lost.
    """
    try:
        winning_moves = search.winning_moves()
    except ParUnknown:
        return _UNSOLVED_RATING
    return _LOST_RATING if winning_moves is None else winning_moves.count(DRAW)


class _ParSearch:
    """Searches the positions after no draw, one draw, two draws… until a hand plays right out."""

    def __init__(self, state: State, limit: int) -> None:
        self._rules = state.rules
        self._fitting_by_card_and_move = plays_by_card(state.rules)
        self._hand_mask = state.hands[0]
        self._fitting_mask = state.fitting.mask
        self._stock_bits_top_first = [card.bit for card in reversed(state.stock)]
        self.solver = RunSolver(state.rules, limit)

    def winning_moves(self) -> list[Move] | None:
        """Return moves that win with the fewest draws, or None. Raises ParUnknown at the limit."""
        try:
            return self._first_win()
        except OutOfEffort:
            limit = self.solver.position_limit
            raise ParUnknown(
                f"Par is not known: the search stopped at its limit of {limit:,} "
                "positions. Try a smaller hand_size or hand_limit."
            ) from None

    def _first_win(self) -> list[Move] | None:
        """Return the moves that win the solitaire with the fewest draws, or None if none do.

        The search tries more and more draws. `nodes` are the positions that can be reached with
        `draws_made` draws. Each has the hand, the cards that fit, and the path of moves made.
        `solver.solve` finds plays that empty a hand with no further draw.
        """
        nodes: list[_ParNode] = [(self._hand_mask, self._fitting_mask, None)]
        draws_made = 0
        for draw_count in self._draw_counts_that_may_win():
            bits_to_draw = self._stock_bits_top_first[draws_made:draw_count]
            nodes_reached = []
            for hand_mask, fitting_mask, path in self._nodes_after_draws(nodes, bits_to_draw):
                final_plays = self.solver.solve(hand_mask, fitting_mask)
                if final_plays:
                    return [*_moves_along(path), *final_plays]
                nodes_reached.append((hand_mask, fitting_mask, path))
            if not nodes_reached:  # No position can make this many draws.
                return None
            nodes, draws_made = nodes_reached, draw_count
        return None

    def _draw_counts_that_may_win(self) -> Iterator[int]:
        """Yield each number of draws with which the solitaire might be won, lowest first.

        A win is possible only if the hand and the cards drawn would play out when held all at once.
        """
        # The mask of the hand, then of the hand and the first card drawn, and so on.
        growing_hands = accumulate(self._stock_bits_top_first, or_, initial=self._hand_mask)
        for draw_count, cards_mask in enumerate(growing_hands):
            if self.solver.solve(cards_mask, self._fitting_mask):
                yield draw_count

    def _nodes_after_draws(
        self, nodes: Iterable[_ParNode], card_bits: list[int]
    ) -> Iterable[_ParNode]:
        """Return the positions that `nodes` lead to by drawing each of `card_bits` in turn.

        The positions are worked out lazily, so a search that wins early does not pay for the rest.
        """
        for card_bit in card_bits:
            nodes = self._nodes_after_draw(nodes, card_bit)
        return nodes

    def _nodes_after_draw(self, nodes: Iterable[_ParNode], card_bit: int) -> Iterator[_ParNode]:
        """Yield each position that `nodes` lead to by drawing `card_bit` as soon as they may.

        A node is a position: the hand, the cards that fit, and the path of moves made. A position
        that may not draw yet plays cards, in every possible way, until it may. Waiting longer gains
        nothing, since a card that will be drawn anyway only adds choices.
        """
        seen = set()
        for start in nodes:
            to_visit = [start]
            while to_visit:
                self.solver.count_position()
                hand_mask, fitting_mask, path = to_visit.pop()
                if (hand_mask, fitting_mask) in seen:
                    continue
                seen.add((hand_mask, fitting_mask))
                if self._may_draw(hand_mask, fitting_mask):
                    yield hand_mask | card_bit, fitting_mask, (DRAW, path)
                else:
                    to_visit += self._nodes_after_play(hand_mask, fitting_mask, path)

    def _nodes_after_play(
        self, hand_mask: int, fitting_mask: int, path: _MovePath
    ) -> Iterator[_ParNode]:
        """Yield the position after each legal play: the hand, the cards that fit, and the path."""
        for card in from_bits(hand_mask & fitting_mask):
            rest_mask = hand_mask ^ card.bit
            for move, next_fitting_mask in self._fitting_by_card_and_move[card.bit].items():
                yield rest_mask, next_fitting_mask, (move, path)

    def _may_draw(self, hand_mask: int, fitting_mask: int) -> bool:
        """Return whether a solitaire hand may draw, when `fitting_mask` is what fits the pile."""
        if hand_mask.bit_count() == self._rules.hand_limit:
            return False
        nothing_fits = (hand_mask & fitting_mask) == 0
        return self._rules.free_draw or nothing_fits


def _moves_along(path: _MovePath) -> list[Move]:
    """Return the moves of a path, first move first. A path is a pair: (last move, earlier path)."""
    moves = []
    while path is not None:
        move, path = path
        moves.append(move)
    return moves[::-1]
