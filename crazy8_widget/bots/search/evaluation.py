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
_PLAYERS_SEEN_IN_BRIEF = 3
_SMALLEST_HAND_BOUNDS = (1, 2, 3, 4, 6)
_LOWEST_LEAD = -4  # The network does not tell a seat that is further behind from this.
_LEAD_BOUNDS = (2, 3, 4, 5, 6, 8)  # in cards above the lowest lead
_INPUTS_PER_BRIEF_PLAYER = 13


class Features:
    """Computes the features of positions against one opponent.

    The opponent has `size` cards, and `held` gives the chance that it holds each unseen card.
    `stock` is the stock's size, and `wilds` the wild cards.
    """

    def __init__(self, held: dict[int, float], size: int, stock: int, wilds: int) -> None:
        self._held_chance_by_card = held
        self._opponent_hand_size = size
        self._stock_size = stock
        self._wilds_mask = wilds
        self._unseen_mask = sum(held)  # The keys are cards' bits, so their sum is a mask.
        # Here a suit or a rank is the set of its cards that are not wild.
        self._suit_masks = [suit & ~wilds for suit in SUIT_BITS]
        self._rank_masks = [rank & ~wilds for rank in RANK_BITS]
        self._estimate_by_mask: dict[int, tuple[float, float]] = {}

    def of(self, hand_mask: int, top: Card, suit: Suit) -> Iterator[float]:
        """Yield the network's inputs for holding `hand_mask` while the opponent is to move.

        The opponent must follow `top` and `suit`.

        `ramp(value, *bounds)` gives an input from 0 to 1 for each bound: how far `value` has got
        towards that bound, from the bound before it or from 0.
        """
        top_rank_mask = self._rank_masks[top.rank.index]
        yield from self._size_features(hand_mask)
        yield from self._reply_features(hand_mask, top_rank_mask, self._suit_masks[suit.value])
        suit_masks = self.suit_order(hand_mask, suit)
        # A rank's four cards are neighbouring bits, in the order of the suits. So a shift by the
        # suit's index puts any suit's cards on the clubs' bits, where `&` finds shared ranks.
        ranks_held = [
            (hand_mask & suit_mask) >> self._suit_masks.index(suit_mask) for suit_mask in suit_masks
        ]
        for place, suit_mask in enumerate(suit_masks):
            yield from self._suit_length_features(hand_mask, suit_mask)
            yield from self._suit_change_features(hand_mask, top_rank_mask, suit_mask)
            for earlier in ranks_held[:place]:  # Each pair of suits is compared once.
                shared_ranks = ranks_held[place] & earlier
                yield from ramp(shared_ranks.bit_count(), 1, 3)

    def suit_order(self, hand_mask: int, led: Suit) -> list[int]:
        """Return the four suits' bit masks, in the order of the network's inputs.

        The suit to follow, `led`, is first. The rest come longest in this seat's hand first. A tie
        goes to the suit of which the opponent probably has more.
        """
        led_mask = self._suit_masks[led.value]

        def sort_key(suit: int) -> tuple[bool, float]:
            tie_break = self._expected_count(suit) / 16  # always less than one card
            length = (hand_mask & suit).bit_count() + tie_break
            return suit != led_mask, -length

        return sorted(self._suit_masks, key=sort_key)

    def brief_features(self, top: Card, suit_masks: list[int]) -> list[float]:
        """Return the few network inputs that describe an opponent who is not next to move.

        The inputs give that opponent's hand size, and its chances of having no card that fits on
        `top`, no wild card, and none of each suit. `suit_masks` starts with the suit to follow.
        """
        fitting_mask = self._rank_masks[top.rank.index] | suit_masks[0] | self._wilds_mask
        seat_is_taken = 1  # At a smaller table, all these inputs are 0 for the missing seats.
        chances_of_none = [
            self._chance_of_none(cards) for cards in (fitting_mask, self._wilds_mask, *suit_masks)
        ]
        return [seat_is_taken, *ramp(self._opponent_hand_size, 1, 2, 3, 4, 6, 9), *chances_of_none]

    def _size_features(self, hand_mask: int) -> Iterator[float]:
        """Yield the network's inputs for the size of each hand and the stock, and the wild cards.

        `ramp` spreads one number over several inputs, one for each range between its bounds.
        """
        yield from ramp(hand_mask.bit_count(), 1, 2, 3, 4, 6, 9, 14, 24)
        yield from ramp(self._opponent_hand_size, 1, 2, 3, 4, 6, 9, 14, 24)
        yield from ramp(self._stock_size, 1, 3, 6, 10, 16, 24, 37)
        yield from ramp((hand_mask & self._wilds_mask).bit_count(), 1, 2, 4)
        yield from ramp((self._unseen_mask & self._wilds_mask).bit_count(), 1, 2, 4)
        yield from ramp(self._expected_count(self._wilds_mask), 0.5, 1, 3)
        yield self._chance_of_none(self._wilds_mask)

    def _reply_features(self, hand_mask: int, rank_mask: int, suit_mask: int) -> Iterator[float]:
        """Yield the network's inputs for whether the opponent can play on the pile, or must draw.

        `hand_mask` is this seat's cards. `rank_mask` and `suit_mask` are the cards, wild ones
        aside, that match the pile by rank and by suit.

        `ramp(value, *bounds)` gives an input from 0 to 1 for each bound: how far `value` has got
        towards that bound, from the bound before it or from 0. A divisor keeps an input near 1.
        """
        matching = rank_mask | suit_mask
        fitting_mask = matching | self._wilds_mask
        unseen_fits = (self._unseen_mask & fitting_mask).bit_count()
        # Among n shuffled cards of which k fit, finding one that fits takes
        # (n + 1) / (k + 1) draws on average.
        draws_to_find_one = min(self._stock_size, (self._stock_size + 1) / (unseen_fits + 1))
        fits_in_stock = max(0, unseen_fits - self._expected_count(fitting_mask))
        top_is_wild = rank_mask == 0  # The masks leave wild cards out, so that rank's is empty.
        yield from (
            self._chance_of_none(fitting_mask),
            self._chance_of_none(matching),
            self._chance_of_none(rank_mask),
        )
        yield draws_to_find_one / 8
        yield from ramp(self._chance_of_none(fitting_mask) * draws_to_find_one, 1, 3, 10)
        yield fits_in_stock / (self._stock_size + 1)
        yield from (
            top_is_wild,
            bool(hand_mask & matching),
            (hand_mask & rank_mask).bit_count() / 2,
        )
        yield from ramp((self._unseen_mask & matching).bit_count(), 1, 2, 4)

    def _suit_length_features(self, hand_mask: int, suit_mask: int) -> Iterator[float]:
        """Yield the network's inputs for how many cards of one suit are in each place.

        The places are this seat's hand, the unseen cards, and the opponent's hand.

        `ramp(value, *bounds)` gives an input from 0 to 1 for each bound: how far `value` has got
        towards that bound, from the bound before it or from 0.
        """
        yield from ramp((hand_mask & suit_mask).bit_count(), 1, 2, 3, 5, 10)
        yield from ramp((self._unseen_mask & suit_mask).bit_count(), 1, 3, 6, 12)
        yield from ramp(self._expected_count(suit_mask), 0.5, 1, 2, 4, 9)
        yield self._chance_of_none(suit_mask)

    def _suit_change_features(
        self, hand_mask: int, top_rank_mask: int, suit_mask: int
    ) -> Iterator[float]:
        """Yield the network's inputs for how easily each side leaves or enters a suit, by rank.

        All three arguments are masks: this seat's cards, the top card's rank, and the suit.
        """
        my_ranks = [self._rank_masks[card.rank.index] for card in from_bits(hand_mask & suit_mask)]
        # The best chance that the opponent cannot follow one of my cards of the suit.
        yield max([self._chance_of_none(suit_mask | rank) for rank in my_ranks], default=0)
        # How many cards the opponent has, on average, that match one of mine by rank.
        yield fsum(map(self._expected_count, my_ranks)) / max(1, len(my_ranks))
        # How many of my cards no unseen card matches by rank.
        safe_ranks = [rank for rank in my_ranks if not self._unseen_mask & rank]
        yield min(3, len(safe_ranks)) / 2
        # How much of what the opponent may hold in the suit I could answer by rank.
        unseen = self._unseen_mask & suit_mask
        answered = unseen & whole_ranks(hand_mask)
        never_zero = 0.01  # added to each divisor, which is 0 if no card of the suit is unseen
        yield self._expected_count(answered) / (self._expected_count(suit_mask) + never_zero)
        yield answered.bit_count() / (unseen.bit_count() + never_zero)
        # Whether the opponent can change to the suit now, by matching the top card's rank.
        yield from (self._expected_count(unseen & top_rank_mask), bool(unseen & top_rank_mask))

    def _expected_count(self, cards: int) -> float:
        """Return how many cards of the bit mask `cards` the opponent holds, on average."""
        return self._estimate(cards)[0]

    def _chance_of_none(self, cards: int) -> float:
        """Return roughly the chance that the opponent holds no card of the bit mask `cards`."""
        return self._estimate(cards)[1]

    def _estimate(self, cards_mask: int) -> tuple[float, float]:
        """Return how many of these cards the opponent holds on average, and the chance of none.

        The chance is estimated in two ways, and the lower is taken. Each answer is remembered.
        """
        if cards_mask not in self._estimate_by_mask:
            chances = [
                chance for bit, chance in self._held_chance_by_card.items() if bit & cards_mask
            ]
            expected = fsum(chances)
            # The first estimate suits a small hand: each card that the opponent holds is some other
            # card. `prod` is used for the power, because `**` may round differently on another
            # platform, where the same seed could then give another move.
            one_held_card_misses = max(0.0, 1 - expected / self._opponent_hand_size)
            each_held_card_misses = prod([one_held_card_misses] * self._opponent_hand_size)
            # The second estimate suits a large hand: each of these cards is somewhere else.
            each_card_is_elsewhere = prod([1 - chance for chance in chances])
            self._estimate_by_mask[cards_mask] = (
                expected,
                min(each_held_card_misses, each_card_is_elsewhere),
            )
        return self._estimate_by_mask[cards_mask]


class Evaluation:
    """Rates positions as if the next seat were the only opponent, under classic rules."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._hand_mask = view.held.mask
        self._opponent_seat = (view.seat + view.direction) % view.rules.players
        self._beliefs = Beliefs.of(view, self._opponent_seat)
        self.likelihoods = {self._opponent_seat: self._beliefs.held}
        self._features = self._features_for(self._beliefs, view.stock_size)

    def _features_for(self, beliefs: Beliefs, stock: int) -> Features:
        """Return the Features for these beliefs about the opponent, and a stock of this size."""
        # The network never learned an empty stock, where the exact search usually takes over.
        return Features(beliefs.held, beliefs.size, max(1, stock), self._view.rules.wild_cards.mask)

    def rate_moves(self, moves: list[Move]) -> dict[Move, float]:
        """Return the chance to win after each move. A draw or a pass is put below the best play."""
        play_ratings = {}
        for move in moves:
            if move.card:
                called_suit = move.suit  # None, unless a wild card names the next suit
                suit = called_suit or move.card.suit
                play_ratings[move] = _rate_play(self._features, self._hand_mask, move.card, suit)
        draw_or_pass_rating = max(play_ratings.values(), default=0.5) - _NO_PLAY_COST
        return {move: play_ratings.get(move, draw_or_pass_rating) for move in moves}

    def rate_waiting(self) -> float:
        """Return the chance to win while the opponent is to move."""
        view = self._view
        return evaluate(self._features.of(self._hand_mask, view.top, view.suit or view.top.suit))

    def rate_drawing(self, samples: list[Sample]) -> float:
        """Return the chance to win when the seat must draw, as the mean over some sampled deals."""
        return fmean(map(self._rate_drawing_in, samples))

    def _rate_drawing_in(self, sample: Sample) -> float:
        """Return the chance to win in one sampled deal, if the seat draws until a card fits.

        If the draws empty the stock, the endgame search gives the chance, or 0.5 if the search
        takes too long. Otherwise the network rates playing the card that fits. For a wild card, the
        best suit to name is taken.
        """
        view, hand_mask = self._view, self._hand_mask
        stock = sample.stock.copy()
        fitting_mask = view.fitting.mask
        while stock and not hand_mask & fitting_mask:
            hand_mask |= stock.pop()
        if not stock:
            endgame = Endgame(view, _ENDGAME_EFFORT, against="medium")
            exact_chance = endgame.position(hand_mask, sample.hands[self._opponent_seat])
            return 0.5 if exact_chance is None else exact_chance
        beliefs = copy(self._beliefs)
        beliefs.rule_out(hand_mask)  # The opponent cannot hold the cards that were just drawn.
        features = self._features_for(beliefs, len(stock))
        (card,) = from_bits(hand_mask & fitting_mask)  # The draws stopped at the first fit.
        suits = Suit if view.is_wild(card) else [card.suit]
        return max(_rate_play(features, hand_mask, card, suit) for suit in suits)


class MultiplayerEvaluation:
    """Rates plays at a classic table of three or more.

    Its network learned tables of three to five. At a larger one, it is shown the next player and
    the three who play just before this seat.
    """

    def __init__(self, view: View) -> None:
        self._hand_mask = view.held.mask
        seats = view.rules.players
        opponents = [(view.seat + step) % seats for step in range(1, seats)]
        beliefs = {seat: Beliefs.of(view, seat) for seat in opponents}
        self.likelihoods = {seat: beliefs[seat].held for seat in opponents}
        self._smallest_hand_size = min(beliefs[seat].size for seat in opponents)
        wilds = view.rules.wild_cards.mask
        in_turn_order = [
            Features(each.held, each.size, view.stock_size, wilds) for each in beliefs.values()
        ]
        self._next_player_features, *later_players = in_turn_order
        backwards_from_this_seat = later_players[::-1]
        self._previous_players_features = backwards_from_this_seat[:_PLAYERS_SEEN_IN_BRIEF]

    def features(self, card: Card, suit: Suit) -> Iterator[float]:
        """Yield the network's inputs after playing `card`, which leaves `suit` to be followed.

        The inputs describe the next player in full, some others in brief, and how many fewer cards
        this seat has than the smallest other hand.

        `ramp(value, *bounds)` gives an input from 0 to 1 for each bound: how far `value` has got
        towards that bound, from the bound before it or from 0.
        """
        hand = self._hand_mask ^ card.bit  # the mask of the cards left
        yield from self._next_player_features.of(hand, card, suit)
        suits = self._next_player_features.suit_order(hand, suit)
        for opponent in self._previous_players_features:
            yield from opponent.brief_features(card, suits)
        empty_seats = _PLAYERS_SEEN_IN_BRIEF - len(self._previous_players_features)
        yield from [0] * (_INPUTS_PER_BRIEF_PLAYER * empty_seats)
        yield from ramp(self._smallest_hand_size, *_SMALLEST_HAND_BOUNDS)
        lead = self._smallest_hand_size - hand.bit_count()
        # `ramp` treats all values below 0 alike, so the lead is counted up from its lowest value.
        yield from ramp(lead - _LOWEST_LEAD, *_LEAD_BOUNDS)

    def rate_moves(self, moves: list[Move]) -> dict[Move, float]:
        """Return the chance to win after each play. A draw or a pass is never a choice here."""
        ratings = dict.fromkeys(moves, 0.0)
        for move in moves:
            if move.card:
                called_suit = move.suit  # None, unless a wild card names the next suit
                features = self.features(move.card, called_suit or move.card.suit)
                ratings[move] = evaluate(features, "multiplayer")
        return ratings


def _rate_play(features: Features, hand_mask: int, card: Card, suit: Suit) -> float:
    """Return the chance to win after playing `card`, which leaves `suit` to be followed."""
    rest_mask = hand_mask ^ card.bit
    if rest_mask == 0:  # That was the last card.
        return 1.0
    return evaluate(features.of(rest_mask, card, suit))
