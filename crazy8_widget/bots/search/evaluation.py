"""What the network makes of a position, with nothing played out."""

from __future__ import annotations

from copy import copy
from statistics import fmean

from ...engine.cards.card import Card, Suit
from ...engine.cards.sets import from_bits
from ...engine.game.inference import Sample
from ...engine.game.view import View
from ...engine.moves import Move
from .beliefs import Beliefs
from .endgame import Endgame
from .features import Features
from .network import evaluate

_IDLE_COST = 0.1  # The network rates only plays. Any other move is seldom right.
_ENDGAME_EFFORT = 300


class Evaluation:
    """Rates positions as if the next seat were the only opponent, under classic rules."""

    def __init__(self, view: View) -> None:
        self._view, self._hand = view, view.held.mask
        self._opponent = (view.seat + view.direction) % view.rules.players
        self._beliefs = Beliefs(view, self._opponent)
        self.likelihoods = {self._opponent: self._beliefs.held}
        self._features = self._describe(self._beliefs, view.stock_size)

    def _describe(self, beliefs: Beliefs, stock: int) -> Features:
        # The network never learned an empty stock, where the exact search usually takes over.
        return Features(beliefs.held, beliefs.size, max(1, stock), self._view.rules.wild_cards.mask)

    def of_moves(self, moves: list[Move]) -> dict[Move, float]:
        """The chance to win after each of the seat's moves."""
        plays = {
            move: _after_playing(self._features, self._hand, move.card, move.suit or move.card.suit)
            for move in moves
            if move.card
        }
        idle = max(plays.values(), default=0.5) - _IDLE_COST
        return {move: plays.get(move, idle) for move in moves}

    def of_waiting(self) -> float:
        """The chance to win while the opponent is to move."""
        view = self._view
        return evaluate(self._features.of(self._hand, view.top, view.suit or view.top.suit))

    def of_drawing(self, samples: list[Sample]) -> float:
        """The chance to win when the seat must draw, as the mean over some samples."""
        return fmean(map(self._after_drawing, samples))

    def _after_drawing(self, sample: Sample) -> float:
        view, stock = self._view, sample.stock.copy()
        hand, fits = self._hand, view.fitting.mask
        while stock and not hand & fits:
            hand |= stock.pop()
        if not stock:
            search = Endgame(view, _ENDGAME_EFFORT, against="medium")
            found = search.position(hand, sample.hands[self._opponent])
            return 0.5 if found is None else found
        beliefs = copy(self._beliefs)
        beliefs.rule_out(hand)
        features, (card,) = self._describe(beliefs, len(stock)), from_bits(hand & fits)
        suits = Suit if view.is_wild(card) else [card.suit]
        return max(_after_playing(features, hand, card, suit) for suit in suits)


def _after_playing(features: Features, hand: int, card: Card, suit: Suit) -> float:
    return evaluate(features.of(hand ^ card.bit, card, suit)) if hand != card.bit else 1.0
