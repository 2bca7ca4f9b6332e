"""What the classic network makes of a position, from numbers that describe it after a play.

training/train.cpp computes the same numbers, and a test holds them equal. Train after a change.
"""

from collections.abc import Iterator
from copy import copy
from math import fsum, prod
from statistics import fmean

from ...engine.cards.card import Card, Suit
from ...engine.cards.sets import RANK_BITS, SUIT_BITS, from_bits
from ...engine.game.inference import Sample
from ...engine.game.view import View
from ...engine.moves import Move
from ..masks import whole_ranks
from .beliefs import Beliefs
from .endgame import Endgame
from .network import evaluate, ramp


class Features:
    """Describes positions in which the next player holds `size` cards, by the chances `held`."""

    def __init__(self, held: dict[int, float], size: int, stock: int, wilds: int) -> None:
        self._held, self._size, self._stock, self._wilds = held, size, stock, wilds
        self._unseen = sum(held)
        self._suits = [suit & ~wilds for suit in SUIT_BITS]
        self._ranks = [rank & ~wilds for rank in RANK_BITS]
        self._groups: dict[int, tuple[float, float]] = {}

    def of(self, hand: int, top: Card, suit: Suit) -> Iterator[float]:
        """The features of holding `hand` while the next player faces `top` and `suit`."""
        rank, led = self._ranks[top.index >> 2], self._suits[suit.value]
        yield from self._sizes(hand)
        yield from self._reply(hand, rank, led)
        order = self.suit_order(hand, suit)
        ranks_held = [(hand & cards) >> self._suits.index(cards) for cards in order]
        for place, cards in enumerate(order):
            yield from self._lengths(hand, cards)
            yield from self._crossings(hand, rank, cards)
            for earlier in ranks_held[:place]:
                yield from ramp((ranks_held[place] & earlier).bit_count(), 1, 3)

    def suit_order(self, hand: int, led: Suit) -> list[int]:
        """Suits have no order of their own, so the network meets them by importance."""
        first = self._suits[led.value]
        return sorted(self._suits, key=lambda cards: (cards != first, -self._weight(hand, cards)))

    def in_brief(self, top: Card, order: list[int]) -> list[float]:
        """The features of a player who is not next. The first of `order` is the suit to follow."""
        fits = self._ranks[top.index >> 2] | order[0] | self._wilds
        return [
            1,
            *ramp(self._size, 1, 2, 3, 4, 6, 9),
            *map(self._lacks, [fits, self._wilds, *order]),
        ]

    def _weight(self, hand: int, suit: int) -> float:
        return (hand & suit).bit_count() + self._expected(suit) / 16

    def _sizes(self, hand: int) -> Iterator[float]:
        yield from ramp(hand.bit_count(), 1, 2, 3, 4, 6, 9, 14, 24)
        yield from ramp(self._size, 1, 2, 3, 4, 6, 9, 14, 24)
        yield from ramp(self._stock, 1, 3, 6, 10, 16, 24, 37)
        yield from ramp((hand & self._wilds).bit_count(), 1, 2, 4)
        yield from ramp((self._unseen & self._wilds).bit_count(), 1, 2, 4)
        yield from ramp(self._expected(self._wilds), 0.5, 1, 3)
        yield self._lacks(self._wilds)

    def _reply(self, hand: int, rank: int, suit: int) -> Iterator[float]:
        """Whether the next player can follow, and how long it would have to draw."""
        fits = rank | suit | self._wilds
        outs = (self._unseen & fits).bit_count()
        draws = min(self._stock, (self._stock + 1) / (outs + 1))
        yield from (self._lacks(fits), self._lacks(rank | suit), self._lacks(rank), draws / 8)
        yield from ramp(self._lacks(fits) * draws, 1, 3, 10)
        yield max(0, outs - self._expected(fits)) / (self._stock + 1)
        yield from (not rank, bool(hand & (rank | suit)), (hand & rank).bit_count() / 2)
        yield from ramp((self._unseen & (rank | suit)).bit_count(), 1, 2, 4)

    def _lengths(self, hand: int, suit: int) -> Iterator[float]:
        yield from ramp((hand & suit).bit_count(), 1, 2, 3, 5, 10)
        yield from ramp((self._unseen & suit).bit_count(), 1, 3, 6, 12)
        yield from ramp(self._expected(suit), 0.5, 1, 2, 4, 9)
        yield self._lacks(suit)

    def _crossings(self, hand: int, rank: int, suit: int) -> Iterator[float]:
        """How easily either side leaves or enters a suit by matching a rank."""
        ranks = [self._ranks[card.index >> 2] for card in from_bits(hand & suit)]
        yield max([self._lacks(suit | own) for own in ranks], default=0)
        yield fsum(map(self._expected, ranks)) / max(1, len(ranks))
        yield min(3, sum(not self._unseen & own for own in ranks)) / 2
        theirs = self._unseen & suit
        answered = theirs & whole_ranks(hand)
        yield self._expected(answered) / (self._expected(suit) + 0.01)
        yield answered.bit_count() / (theirs.bit_count() + 0.01)
        yield from (self._expected(theirs & rank), bool(theirs & rank))

    def _expected(self, cards: int) -> float:
        return self._group(cards)[0]

    def _lacks(self, cards: int) -> float:
        """Roughly, the chance that the next player holds none of these cards."""
        return self._group(cards)[1]

    def _group(self, cards: int) -> tuple[float, float]:
        if cards not in self._groups:
            chances = [chance for bit, chance in self._held.items() if bit & cards]
            expected = fsum(chances)
            # The first estimate is the closer one for a small hand, and the second for a large.
            by_draws = prod([max(0.0, 1 - expected / self._size)] * self._size)
            self._groups[cards] = expected, min(by_draws, prod([1 - each for each in chances]))
        return self._groups[cards]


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


class CompanyEvaluation:
    """Rates plays at a classic table of three to five, by a network that learned such tables."""

    def __init__(self, view: View) -> None:
        self._hand, seats = view.held.mask, view.rules.players
        others = [(view.seat + step) % seats for step in range(1, seats)]
        beliefs, wilds = {seat: Beliefs(view, seat) for seat in others}, view.rules.wild_cards.mask
        self.likelihoods = {seat: each.held for seat, each in beliefs.items()}
        self._fewest = min(each.size for each in beliefs.values())
        self._next, *self._others = (
            Features(each.held, each.size, view.stock_size, wilds) for each in beliefs.values()
        )

    def features(self, card: Card, suit: Suit) -> Iterator[float]:
        """The network's inputs after a play. The seat before this one comes first of the others."""
        hand = self._hand ^ card.bit
        yield from self._next.of(hand, card, suit)
        order = self._next.suit_order(hand, suit)
        for other in reversed(self._others):
            yield from other.in_brief(card, order)
        yield from [0] * 13 * (3 - len(self._others))
        yield from ramp(self._fewest, 1, 2, 3, 4, 6)
        yield from ramp(self._fewest - hand.bit_count() + 4, 2, 3, 4, 5, 6, 8)

    def of_moves(self, moves: list[Move]) -> dict[Move, float]:
        """The chance to win after each of the seat's moves. Only plays are ever a choice."""
        return {
            move: evaluate(self.features(move.card, move.suit or move.card.suit), "company")
            if move.card
            else 0
            for move in moves
        }


def _after_playing(features: Features, hand: int, card: Card, suit: Suit) -> float:
    return evaluate(features.of(hand ^ card.bit, card, suit)) if hand != card.bit else 1.0
