"""Finish an imagined game, with every seat playing as `medium` does.

`StatePlayout` does it with the engine, under any rules. `FastPlayout` is a copy of the usual rules,
kept because it is many times faster. A property test holds the two equal.
"""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from ...engine.cards.sets import ALL_BITS, SUIT_BITS, CardSet, from_bits
from ...engine.events import Outcome
from ...engine.game.inference import Likelihoods, Sample, Sampler
from ...engine.game.state import State
from ...engine.game.view import View
from ...engine.moves import Move
from ...engine.rules.validation import MOVE_LIMIT
from ..masks import SUIT_OF, followers
from ..simple import medium
from ..solitaire import SolitairePlayer
from .support import fast_playout_applies

_SLOW_STEP = 8  # how many fast moves take as long as a move of State, or a position of a solver


class StatePlayout:
    """Plays on from one view with the engine. A solitaire is played as `hard` plays it."""

    def __init__(self, view: View, sampler: Sampler) -> None:
        self._view, self._sampler, self._steps = view, sampler, 0
        self._solitaire = SolitairePlayer(view.rules) if view.rules.players == 1 else None

    @property
    def effort(self) -> int:
        """The work done, counted in the moves of a FastPlayout."""
        searched = self._solitaire.solver.visited if self._solitaire else 0
        return _SLOW_STEP * (self._steps + searched)

    def result(self, sample: Sample, move: Move | None) -> float:
        """The seat's share of the win, if `move` (or else the usual choice) is made now."""
        outcome = self.finish(sample, move).outcome
        return share_of_win(outcome, self._view.seat) if outcome else 0.0

    def finish(self, sample: Sample, move: Move | None) -> State:
        """The end of the game, if `move` (or else the usual choice) is made now."""
        state = self._sampler.state(sample, salt=self._steps)
        self._steps += 4
        while state.outcome is None:
            state.apply(move or self._choose(state))
            move = None
            self._steps += 1
        return state

    def _choose(self, state: State) -> Move:
        if len(state.legal) == 1:
            return state.legal[0]
        if self._solitaire:
            return self._solitaire.choose(state.hands[0], state.legal)
        self._steps += 3
        return medium(View(state, state.turn, self._view.names))


def share_of_win(outcome: Outcome, seat: int) -> float:
    """1 for a win and 0 for a loss. A tie splits the win."""
    return 1 / len(outcome.winners) if seat in outcome.winners else 0.0


def medium_card(cards: int, plain: int, calling: int) -> int:
    """Medium's pick from playable `cards`. `plain` is its hand without the wild cards."""
    cards = cards & plain or cards
    best, most = cards & -cards, -1
    if cards & SUIT_OF[best] != cards and not best & calling:
        while cards:
            card = cards & -cards
            cards ^= card
            if (length := (plain & SUIT_OF[card]).bit_count()) > most:
                best, most = card, length
    return best


def medium_call(plain: int) -> int:
    """The number of the suit that medium calls."""
    lengths = [(plain & suit).bit_count() for suit in SUIT_BITS]
    return lengths.index(max(lengths))


class FastPlayout:
    """Plays on from one view, where `fast_playout_applies`. `effort` counts the moves made."""

    def __init__(self, view: View, sampler: Sampler) -> None:
        rules = view.rules
        self._view, self._sampler, self.effort = view, sampler, 0
        self._reshuffles = rules.empty_stock == "reshuffle"
        self._follows, self._calling = followers(rules), rules.calling_cards.mask
        ranks = rules.draw_two, rules.skip, rules.reverse
        self._actions = [CardSet.of_rank(rank).mask for rank in ranks]

    def result(self, sample: Sample, move: Move | None) -> float:
        """The seat's share of the win, if `move` (or else medium's choice) is made now."""
        # One long loop over local names: a call for each move would double the time.
        view, rules, follows, calling = self._view, self._view.rules, self._follows, self._calling
        hands, stock, top = sample.hands.copy(), sample.stock.copy(), view.top.bit
        turn, direction, owed, fits = view.turn, view.direction, view.owed, view.fitting.mask
        drawn, passes, seats, limit = view.drawn, view.passes, rules.players, rules.draw_limit
        (draw_two, skip, reverse), plain = self._actions, ~rules.wild_cards.mask
        special = calling | draw_two | skip | reverse
        cards = hands[turn] & fits if move is None else move.card.bit if move.card else 0
        call = move.suit.value if move and move.suit else None
        for step in range(view.step, MOVE_LIMIT):  # noqa: B007
            if cards:
                hand = hands[turn]
                top = medium_card(cards, hand & plain, calling) if cards & cards - 1 else cards
                hands[turn] = hand = hand ^ top
                if not hand:
                    break
                fits, drawn, passes = follows[top][0], 0, 0
                if top & special:
                    if top & calling:
                        fits = follows[top][medium_call(hand & plain) if call is None else call]
                        call = None
                    elif top & skip:
                        turn += direction
                    elif top & reverse:
                        direction = -direction
                    elif stock or self._reshuffles:
                        fits, owed = draw_two, owed + 2
                turn = (turn + direction) % seats
            elif owed:
                if len(stock) < owed:
                    self._refill(hands, stock, top)
                hands[turn] |= sum(stock[-owed:])
                del stock[-owed:]
                fits, drawn, owed, turn = follows[top][0], 0, 0, (turn + direction) % seats
            elif drawn != limit and (stock or self._refill(hands, stock, top)):
                hands[turn] |= stock.pop()
                drawn += 1
            else:
                if not stock and not self._spare(hands, stock, top):
                    passes += 1
                    if passes == seats or rules.empty_stock == "end":
                        break
                drawn, turn = 0, (turn + direction) % seats
            cards = hands[turn] & fits
        self.effort += step - view.step + 8
        return share_by_size(hands, view.seat)

    def _spare(self, hands: list[int], stock: list[int], top: int) -> int:
        """The cards that a reshuffle would take from the pile."""
        return ALL_BITS - sum(hands) - sum(stock) - top if self._reshuffles else 0

    def _refill(self, hands: list[int], stock: list[int], top: int) -> bool:
        if self._reshuffles and (spare := self._spare(hands, stock, top)):
            stock[:0] = self._sampler.shuffled([card.bit for card in from_bits(spare)])
            self.effort += spare.bit_count()
        return bool(stock)


def share_by_size(hands: list[int], seat: int) -> float:
    """A seat's share of a game that has ended: the fewest cards win, and a tie splits the win."""
    if 0 in hands:
        return 0.0 if hands[seat] else 1.0
    sizes = [hand.bit_count() for hand in hands]
    return (sizes[seat] == min(sizes)) / sizes.count(min(sizes))


M = TypeVar("M", bound=Move | None)
_MOST_SAMPLES = 4000


class Rollouts:
    """Playouts from one view. Each `run` takes fresh samples, so runs are independent."""

    def __init__(self, view: View, likelihoods: Likelihoods) -> None:
        # Not `view.random`, so that asking twice about one view gives one answer.
        source = Random(f"{view.held.mask} {view.hidden.mask} {view.step}")
        self.sampler = Sampler(view, source, likelihoods)
        playout = FastPlayout if fast_playout_applies(view.rules) else StatePlayout
        self._playout = playout(view, self.sampler)

    def run(self, moves: Sequence[M], effort: int) -> dict[M, list[float]]:
        """Each move's share of the win in each sample. A unit of effort is one fast move."""
        results: dict[M, list[float]] = {move: [] for move in moves}
        stop = self._spent() + effort
        for _ in range(_MOST_SAMPLES):
            sample = self.sampler.sample()
            for move, shares in results.items():
                shares.append(self._playout.result(sample, move))
            if self._spent() >= stop:
                break
        return results

    def _spent(self) -> int:
        return self.sampler.effort + self._playout.effort
