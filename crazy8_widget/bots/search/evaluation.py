"""Rates positions with the classic networks, from features: numbers that describe a position.

training/train.cpp computes the same features in the same order, and a test holds them equal.
Train after a change. Sets of cards are masks here, and a card is a mask of one bit.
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

_NO_PLAY_COST = 0.1  # The network rates only plays. To draw or pass by choice is seldom right.
_ENDGAME_EFFORT = 300
# The multiplayer network sees the next player in full, and this many others in brief.
_BRIEF_PLAYERS = 3
_BRIEF_FEATURES = 13


class Features:
    """Computes the features of positions against one opponent.

    The opponent has `size` cards, and `held` gives the chance that it holds each unseen card.
    `stock` is the stock's size, and `wilds` the wild cards.
    """

    def __init__(self, held: dict[int, float], size: int, stock: int, wilds: int) -> None:
        self._held = held
        self._size = size
        self._stock = stock
        self._wilds = wilds
        self._unseen = sum(held)
        # Here a suit or a rank is the set of its cards that are not wild.
        self._suits = [suit & ~wilds for suit in SUIT_BITS]
        self._ranks = [rank & ~wilds for rank in RANK_BITS]
        self._estimates: dict[int, tuple[float, float]] = {}

    def of(self, hand: int, top: Card, suit: Suit) -> Iterator[float]:
        """Yield the features of holding `hand` while the opponent must follow `top` and `suit`."""
        top_rank = self._ranks[top.rank.index]
        yield from self._of_sizes(hand)
        yield from self._of_reply(hand, top_rank, self._suits[suit.value])
        suits = self.suit_order(hand, suit)
        # Each suit's cards are shifted onto the clubs' bits, so that `&` finds shared ranks.
        ranks_held = [(hand & cards) >> self._suits.index(cards) for cards in suits]
        for place, cards in enumerate(suits):
            yield from self._of_suit_lengths(hand, cards)
            yield from self._of_suit_changes(hand, top_rank, cards)
            for earlier in ranks_held[:place]:
                shared_ranks = ranks_held[place] & earlier
                yield from ramp(shared_ranks.bit_count(), 1, 3)

    def suit_order(self, hand: int, led: Suit) -> list[int]:
        """Return the suits as the network meets them: `led` first, then the longest in `hand`."""
        first = self._suits[led.value]

        def place(suit: int) -> tuple[bool, float]:
            tie_break = self._expected(suit) / 16  # less than one card
            return suit != first, -((hand & suit).bit_count() + tie_break)

        return sorted(self._suits, key=place)

    def in_brief(self, top: Card, suits: list[int]) -> list[float]:
        """Return the few features of an opponent who is not next. `suits[0]` is to be followed."""
        fits = self._ranks[top.rank.index] | suits[0] | self._wilds
        seat_is_taken = 1
        lacks = [self._lacks(cards) for cards in (fits, self._wilds, *suits)]
        return [seat_is_taken, *ramp(self._size, 1, 2, 3, 4, 6, 9), *lacks]

    def _of_sizes(self, hand: int) -> Iterator[float]:
        """Yield the features for the sizes of both hands and the stock, and for the wild cards."""
        yield from ramp(hand.bit_count(), 1, 2, 3, 4, 6, 9, 14, 24)
        yield from ramp(self._size, 1, 2, 3, 4, 6, 9, 14, 24)
        yield from ramp(self._stock, 1, 3, 6, 10, 16, 24, 37)
        yield from ramp((hand & self._wilds).bit_count(), 1, 2, 4)
        yield from ramp((self._unseen & self._wilds).bit_count(), 1, 2, 4)
        yield from ramp(self._expected(self._wilds), 0.5, 1, 3)
        yield self._lacks(self._wilds)

    def _of_reply(self, hand: int, rank: int, suit: int) -> Iterator[float]:
        """Yield the features for whether the opponent can follow a rank or suit, or must draw."""
        matching = rank | suit
        fits = matching | self._wilds
        unseen_fits = (self._unseen & fits).bit_count()
        draws_to_find_one = min(self._stock, (self._stock + 1) / (unseen_fits + 1))
        fits_in_stock = max(0, unseen_fits - self._expected(fits))
        top_is_wild = not rank
        yield from (self._lacks(fits), self._lacks(matching), self._lacks(rank))
        yield draws_to_find_one / 8
        yield from ramp(self._lacks(fits) * draws_to_find_one, 1, 3, 10)
        yield fits_in_stock / (self._stock + 1)
        yield from (top_is_wild, bool(hand & matching), (hand & rank).bit_count() / 2)
        yield from ramp((self._unseen & matching).bit_count(), 1, 2, 4)

    def _of_suit_lengths(self, hand: int, suit: int) -> Iterator[float]:
        """Yield the features for how much of a suit is in `hand`, unseen, and with the opponent."""
        yield from ramp((hand & suit).bit_count(), 1, 2, 3, 5, 10)
        yield from ramp((self._unseen & suit).bit_count(), 1, 3, 6, 12)
        yield from ramp(self._expected(suit), 0.5, 1, 2, 4, 9)
        yield self._lacks(suit)

    def _of_suit_changes(self, hand: int, top_rank: int, suit: int) -> Iterator[float]:
        """Yield the features for how easily either side leaves or enters a suit, by rank."""
        my_ranks = [self._ranks[card.rank.index] for card in from_bits(hand & suit)]
        # The best chance that the opponent cannot follow one of my cards of the suit.
        yield max([self._lacks(suit | rank) for rank in my_ranks], default=0)
        # How many cards it has for leaving the suit, and how many of my cards allow none.
        yield fsum(map(self._expected, my_ranks)) / max(1, len(my_ranks))
        safe_ranks = [rank for rank in my_ranks if not self._unseen & rank]
        yield min(3, len(safe_ranks)) / 2
        # How much of what it may hold in the suit I could answer by rank.
        unseen = self._unseen & suit
        answered = unseen & whole_ranks(hand)
        yield self._expected(answered) / (self._expected(suit) + 0.01)
        yield answered.bit_count() / (unseen.bit_count() + 0.01)
        # Whether it can change to the suit now.
        yield from (self._expected(unseen & top_rank), bool(unseen & top_rank))

    def _expected(self, cards: int) -> float:
        """Return how many of these cards the opponent holds, on average."""
        return self._estimate(cards)[0]

    def _lacks(self, cards: int) -> float:
        """Return roughly the chance that the opponent holds none of these cards."""
        return self._estimate(cards)[1]

    def _estimate(self, cards: int) -> tuple[float, float]:
        """Return how many of these cards the opponent holds on average, and the chance of none."""
        if cards not in self._estimates:
            chances = [chance for bit, chance in self._held.items() if bit & cards]
            expected = fsum(chances)
            # The first estimate is the closer one for a small hand, and the second for a large.
            # It is a product, because `**` may differ in its last bit between platforms.
            each_held_card_misses = prod([max(0.0, 1 - expected / self._size)] * self._size)
            each_card_is_elsewhere = prod([1 - chance for chance in chances])
            self._estimates[cards] = expected, min(each_held_card_misses, each_card_is_elsewhere)
        return self._estimates[cards]


class Evaluation:
    """Rates positions as if the next seat were the only opponent, under classic rules."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._hand = view.held.mask
        self._opponent = (view.seat + view.direction) % view.rules.players
        self._beliefs = Beliefs(view, self._opponent)
        self.likelihoods = {self._opponent: self._beliefs.held}
        self._features = self._features_for(self._beliefs, view.stock_size)

    def _features_for(self, beliefs: Beliefs, stock: int) -> Features:
        """Return the Features for these beliefs about the opponent, and a stock of this size."""
        # The network never learned an empty stock, where the exact search usually takes over.
        return Features(beliefs.held, beliefs.size, max(1, stock), self._view.rules.wild_cards.mask)

    def of_moves(self, moves: list[Move]) -> dict[Move, float]:
        """Return the chance to win after each move. A draw or a pass is put below the best play."""
        plays = {}
        for move in moves:
            if move.card:
                suit = move.suit or move.card.suit
                plays[move] = _after_playing(self._features, self._hand, move.card, suit)
        no_play = max(plays.values(), default=0.5) - _NO_PLAY_COST
        return {move: plays.get(move, no_play) for move in moves}

    def of_waiting(self) -> float:
        """Return the chance to win while the opponent is to move."""
        view = self._view
        return evaluate(self._features.of(self._hand, view.top, view.suit or view.top.suit))

    def of_drawing(self, samples: list[Sample]) -> float:
        """Return the chance to win when the seat must draw, as the mean over some sampled deals."""
        return fmean(map(self._after_drawing, samples))

    def _after_drawing(self, sample: Sample) -> float:
        """Return the chance to win in one sampled deal, after drawing until a card fits."""
        view, hand = self._view, self._hand
        stock = sample.stock.copy()
        fits = view.fitting.mask
        while stock and not hand & fits:
            hand |= stock.pop()
        if not stock:
            endgame = Endgame(view, _ENDGAME_EFFORT, against="medium")
            share = endgame.position(hand, sample.hands[self._opponent])
            return 0.5 if share is None else share
        beliefs = copy(self._beliefs)
        beliefs.rule_out(hand)
        features = self._features_for(beliefs, len(stock))
        (card,) = from_bits(hand & fits)
        suits = Suit if view.is_wild(card) else [card.suit]
        return max(_after_playing(features, hand, card, suit) for suit in suits)


class MultiplayerEvaluation:
    """Rates plays at a classic table of three or more.

    Its network learned tables of three to five. At a larger one, it is shown the next player and
    the three who play just before this seat.
    """

    def __init__(self, view: View) -> None:
        self._hand = view.held.mask
        seats = view.rules.players
        opponents = [(view.seat + step) % seats for step in range(1, seats)]
        beliefs = {seat: Beliefs(view, seat) for seat in opponents}
        self.likelihoods = {seat: beliefs[seat].held for seat in opponents}
        self._smallest_hand = min(beliefs[seat].size for seat in opponents)
        wilds = view.rules.wild_cards.mask
        self._next, *later = (
            Features(each.held, each.size, view.stock_size, wilds) for each in beliefs.values()
        )
        self._previous = later[::-1][:_BRIEF_PLAYERS]  # going backwards from this seat

    def features(self, card: Card, suit: Suit) -> Iterator[float]:
        """Yield the network's inputs after playing `card`, which leaves `suit` to be followed."""
        hand = self._hand ^ card.bit
        yield from self._next.of(hand, card, suit)
        suits = self._next.suit_order(hand, suit)
        for opponent in self._previous:
            yield from opponent.in_brief(card, suits)
        empty_seats = _BRIEF_PLAYERS - len(self._previous)
        yield from [0] * (_BRIEF_FEATURES * empty_seats)
        yield from ramp(self._smallest_hand, 1, 2, 3, 4, 6)
        lead = self._smallest_hand - hand.bit_count()
        yield from ramp(lead + 4, 2, 3, 4, 5, 6, 8)  # A ramp starts at 0, and a lead may be below.

    def of_moves(self, moves: list[Move]) -> dict[Move, float]:
        """Return the chance to win after each play. A draw or a pass is never a choice here."""
        ratings = dict.fromkeys(moves, 0.0)
        for move in moves:
            if move.card:
                features = self.features(move.card, move.suit or move.card.suit)
                ratings[move] = evaluate(features, "multiplayer")
        return ratings


def _after_playing(features: Features, hand: int, card: Card, suit: Suit) -> float:
    """Return the chance to win after playing `card` from `hand`, leaving `suit` to be followed."""
    rest = hand ^ card.bit
    return evaluate(features.of(rest, card, suit)) if rest else 1.0
