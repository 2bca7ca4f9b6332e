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
_LEAD_OFFSET = 4  # To the network, all seats that are this many cards behind or more look alike.
_LEAD_BOUNDS = (2, 3, 4, 5, 6, 8)  # for the lead in cards, plus the offset
_INPUTS_PER_BRIEF_PLAYER = 13


class Features:
    """Computes the features of positions against one opponent.

    `held_chance_by_card` maps each unseen card's bit to the chance that the opponent holds it.
    """

    def __init__(
        self,
        held_chance_by_card: dict[int, float],
        opponent_hand_size: int,
        stock_size: int,
        wilds_mask: int,
    ) -> None:
        self._held_chance_by_card = held_chance_by_card
        self._opponent_hand_size = opponent_hand_size
        self._stock_size = stock_size
        self._wilds_mask = wilds_mask
        # The keys are the unseen cards' bits, so their sum is a mask.
        self._unseen_mask = sum(held_chance_by_card)
        # Here a suit or a rank is the set of its cards that are not wild.
        self._suit_masks = [suit & ~wilds_mask for suit in SUIT_BITS]
        self._rank_masks = [rank & ~wilds_mask for rank in RANK_BITS]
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
        ranks_in_earlier_suits: list[int] = []
        for suit_mask in suit_masks:
            yield from self._suit_length_features(hand_mask, suit_mask)
            yield from self._suit_change_features(hand_mask, top_rank_mask, suit_mask)
            # Count the ranks that the hand has both in this suit and in each earlier one. A rank's
            # four cards are neighbouring bits, so the shift moves any suit's cards onto the clubs.
            suit_index = self._suit_masks.index(suit_mask)
            ranks_in_suit = (hand_mask & suit_mask) >> suit_index
            for ranks_in_earlier_suit in ranks_in_earlier_suits:
                shared_ranks = ranks_in_suit & ranks_in_earlier_suit
                yield from ramp(shared_ranks.bit_count(), 1, 3)
            ranks_in_earlier_suits.append(ranks_in_suit)

    def suit_order(self, hand_mask: int, suit_to_follow: Suit) -> list[int]:
        """Return the four suits' bit masks, in the order of the network's inputs.

        The suit to follow is first. The rest are sorted by their length in this seat's hand,
        longest first. A tie goes to the suit of which the opponent probably has more.
        """
        first_mask = self._suit_masks[suit_to_follow.value]

        def sort_key(suit_mask: int) -> tuple[bool, float]:
            my_length = (hand_mask & suit_mask).bit_count()
            # A suit has 13 cards, so this is below 1, and never outweighs a card in the hand.
            tie_break = self._expected_count(suit_mask) / 16
            return suit_mask != first_mask, -(my_length + tie_break)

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
        matching_mask = rank_mask | suit_mask
        fitting_mask = matching_mask | self._wilds_mask
        # Whether the opponent can play.
        chance_must_draw = self._chance_of_none(fitting_mask)
        yield chance_must_draw
        yield self._chance_of_none(matching_mask)
        yield self._chance_of_none(rank_mask)
        # How long it may draw. If k of n shuffled cards fit, it takes (n + 1) / (k + 1) on average.
        unseen_fit_count = (self._unseen_mask & fitting_mask).bit_count()
        draws_to_find_fit = min(self._stock_size, (self._stock_size + 1) / (unseen_fit_count + 1))
        yield draws_to_find_fit / 8
        yield from ramp(chance_must_draw * draws_to_find_fit, 1, 3, 10)
        fit_count_in_stock = max(0, unseen_fit_count - self._expected_count(fitting_mask))
        yield fit_count_in_stock / (self._stock_size + 1)
        # What is on top, and where the cards that match it are.
        top_is_wild = rank_mask == 0  # The masks leave wild cards out, so that rank's is empty.
        yield top_is_wild
        yield bool(hand_mask & matching_mask)
        yield (hand_mask & rank_mask).bit_count() / 2
        yield from ramp((self._unseen_mask & matching_mask).bit_count(), 1, 2, 4)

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
        # For each of my cards in the suit, the mask of its rank.
        my_ranks = [self._rank_masks[card.rank.index] for card in from_bits(hand_mask & suit_mask)]
        # If I play one of those cards: can the opponent follow it, or leave the suit by its rank?
        chances_stuck = [self._chance_of_none(suit_mask | rank) for rank in my_ranks]
        yield max(chances_stuck, default=0)
        mean_rank_matches = fsum(map(self._expected_count, my_ranks)) / max(1, len(my_ranks))
        yield mean_rank_matches
        unmatchable_ranks = [rank for rank in my_ranks if not self._unseen_mask & rank]
        yield min(3, len(unmatchable_ranks)) / 2  # scaled to stay near 1
        # If the opponent plays a card of the suit: how often can I match its rank?
        unseen_in_suit = self._unseen_mask & suit_mask
        i_can_match = unseen_in_suit & whole_ranks(hand_mask)
        never_zero = 0.01  # added to each divisor, which is 0 if no card of the suit is unseen
        yield self._expected_count(i_can_match) / (self._expected_count(suit_mask) + never_zero)
        yield i_can_match.bit_count() / (unseen_in_suit.bit_count() + never_zero)
        # Can the opponent change to the suit now, by matching the top card's rank?
        card_that_changes_suit = unseen_in_suit & top_rank_mask
        yield self._expected_count(card_that_changes_suit)
        yield bool(card_that_changes_suit)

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
        if cards_mask in self._estimate_by_mask:
            return self._estimate_by_mask[cards_mask]
        chances = [chance for bit, chance in self._held_chance_by_card.items() if bit & cards_mask]
        expected_count = fsum(chances)
        hand_size = self._opponent_hand_size
        # For a small hand, ask whether each card in the hand is outside `cards_mask`. The power is
        # taken with `prod`, since `**` may round differently on another platform.
        chance_one_is_outside = max(0.0, 1 - expected_count / hand_size)
        small_hand_estimate = prod([chance_one_is_outside] * hand_size)
        # For a large hand, ask whether each card of `cards_mask` is outside the hand.
        large_hand_estimate = prod([1 - chance for chance in chances])
        chance_of_none = min(small_hand_estimate, large_hand_estimate)
        self._estimate_by_mask[cards_mask] = expected_count, chance_of_none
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
        beliefs_after_draws = copy(self._beliefs)
        beliefs_after_draws.rule_out(hand_mask)  # The opponent cannot hold the cards just drawn.
        features = self._features_for(beliefs_after_draws, len(stock))
        (fitting_card,) = from_bits(hand_mask & fitting_mask)  # The draws stopped at the first fit.
        possible_suits = Suit if view.is_wild(fitting_card) else [fitting_card.suit]
        return max(_rate_play(features, hand_mask, fitting_card, suit) for suit in possible_suits)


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
        features = {
            seat: Features(beliefs[seat].held, beliefs[seat].size, view.stock_size, wilds)
            for seat in opponents
        }
        # The network sees the next seat in full. It sees a few others in brief, starting with the
        # seat that plays just before this one and going backwards.
        next_seat, *later_seats = opponents
        previous_seats = list(reversed(later_seats))[:_PLAYERS_SEEN_IN_BRIEF]
        self._next_player_features = features[next_seat]
        self._previous_players_features = [features[seat] for seat in previous_seats]

    def features(self, card: Card, suit: Suit) -> Iterator[float]:
        """Yield the network's inputs after playing `card`, which leaves `suit` to be followed.

        The inputs describe the next player in full, some others in brief, and how many fewer cards
        this seat has than the smallest other hand.

        `ramp(value, *bounds)` gives an input from 0 to 1 for each bound: how far `value` has got
        towards that bound, from the bound before it or from 0.
        """
        rest_mask = self._hand_mask ^ card.bit
        yield from self._next_player_features.of(rest_mask, card, suit)
        suit_masks = self._next_player_features.suit_order(rest_mask, suit)
        for opponent in self._previous_players_features:
            yield from opponent.brief_features(card, suit_masks)
        # The network takes a fixed number of inputs, so a small table is padded with zeros.
        empty_seat_count = _PLAYERS_SEEN_IN_BRIEF - len(self._previous_players_features)
        yield from [0] * (_INPUTS_PER_BRIEF_PLAYER * empty_seat_count)
        yield from ramp(self._smallest_hand_size, *_SMALLEST_HAND_BOUNDS)
        lead_in_cards = self._smallest_hand_size - rest_mask.bit_count()
        # A seat that is behind has a lead below 0, but `ramp` starts at 0. So an offset is added.
        yield from ramp(lead_in_cards + _LEAD_OFFSET, *_LEAD_BOUNDS)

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
