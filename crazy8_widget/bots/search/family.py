"""Rates positions with the networks for the family rules, from features: numbers that describe one.

training/family_features.h computes the same features in the same order, and a test holds them
equal. Train after a change. Sets of cards are masks here.
"""

from collections import Counter
from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from ...engine.cards.card import Card, Rank, Suit
from ...engine.cards.sets import RANK_BITS, SUIT_BITS, CardSet, from_bits
from ...engine.game.inference import Knowledge
from ...engine.game.view import View
from ...engine.moves import DRAW, Move
from ...engine.rules.rules import actions
from ..masks import whole_ranks, whole_suits
from .network import evaluate, ramp
from .opponents import OpponentLevels

_NO_PLAY_COST = 0.01  # The networks never drew or passed by choice, so that is never rated best.
_UNLIMITED_DRAWS = 99
_SUIT_COUNT = len(SUIT_BITS)


class FamilyPosition(NamedTuple):
    """A seat's hand, and what all can see. A size counts cards that are about to be taken."""

    hand: int
    sizes: list[int]
    levels: list[int]  # all 1, except under countdown
    turn: int
    direction: int
    top: Card
    suit: Suit
    owed: int
    drawn: int


class FamilyFeatures:
    """Computes the features of the positions that one move, or none, leads to from a view."""

    def __init__(self, view: View, opponents: OpponentLevels) -> None:
        self._rules = view.rules
        self._seat = view.seat
        self._unseen_mask = view.hidden.mask
        # A hidden card's *slot* is the bit mask of the cards that it could be. Many cards in a hand
        # have the same slot, so each hand is kept as a count of cards for each slot.
        self._slot_counts_by_seat = [Counter(slots) for slots in Knowledge.of(view).hand_slots]
        # A seat's later play replaces its earlier one.
        self._last_play_by_seat = {each.seat: each.move for each in view.records if each.move.card}
        self._skips_mask = CardSet.of_rank(view.rules.skip).mask
        self._debt_cards_mask = view.rules.debt_cards.mask
        self._inputs_same_for_every_move = [
            *self._rule_features(),
            opponents.share("easy"),
            opponents.share("hard"),
            *ramp(view.stock_size, 1, 4, 12, 30),
        ]

    def of(self, position: FamilyPosition) -> Iterator[float]:
        """Yield all the network's inputs for a position, in the order in which it was trained."""
        non_wilds_mask = position.hand & ~self._wilds_mask(position, self._seat)
        opponent = position.turn  # the first other seat to move
        if opponent == self._seat:
            opponent = self._seat_after(self._seat, position.direction)
        yield from self._inputs_same_for_every_move
        yield from self._turn_features(position)
        yield from self._hand_features(position, non_wilds_mask)
        yield from self._suit_features(non_wilds_mask)
        yield from self._play_features(position, non_wilds_mask)
        yield from self._opponent_features(position, non_wilds_mask, opponent)
        yield from self._last_play_features(position, non_wilds_mask, opponent)
        yield from self._neighbour_features(position, opponent)
        yield from self._race_features(position, opponent)

    def _rule_features(self) -> Iterator[float]:
        """Yield the network's inputs that say which rules are in force.

        `ramp(value, *bounds)` gives an input from 0 to 1 for each bound: how far `value` has got
        towards that bound, from the bound before it or from 0. A divisor keeps an input near 1.
        """
        rules = self._rules
        draws_in_a_turn = 1 if rules.draw_ends_turn else (rules.draw_limit or _UNLIMITED_DRAWS)
        players_beyond_two = rules.players - 2
        debt_in_deck = sum(rules.debts)  # how many cards all the draw cards make players take
        has_skip_cards = bool(self._skips_mask)
        yield from ramp(players_beyond_two, 1, 2, 3)
        yield from (rules.same_rank, rules.draw_ends_turn, rules.stacking)
        yield rules.empty_stock == "reshuffle"
        yield 1 / draws_in_a_turn
        yield bool(rules.last_card)
        yield min(2, debt_in_deck / 8)
        yield has_skip_cards

    def _turn_features(self, position: FamilyPosition) -> Iterator[float]:
        """Yield the network's inputs for how soon the seat moves, and the cards drawn and owed.

        Cards are owed after a card such as a draw two. `ramp` spreads one number over several
        inputs, one for each range between its bounds.
        """
        turns_to_wait = (self._seat - position.turn) * position.direction % self._rules.players
        is_my_turn = position.turn == self._seat
        yield from ramp(turns_to_wait, 1, 2, 4)
        yield from (position.drawn > 0, position.drawn == self._rules.draw_limit)
        yield from ramp(position.owed if is_my_turn else 0, 2, 4, 10)
        yield from ramp(0 if is_my_turn else position.owed, 2, 4, 10)

    def _hand_features(self, position: FamilyPosition, non_wilds_mask: int) -> Iterator[float]:
        """Yield the network's inputs for the hand's size, its wild cards and its action cards.

        `non_wilds_mask` is the hand without its wild cards. A card's debt is how many cards it
        makes the next player take.

        `ramp(value, *bounds)` gives an input from 0 to 1 for each bound: how far `value` has got
        towards that bound, from the bound before it or from 0.
        """
        rules, hand = self._rules, position.hand
        size = position.sizes[self._seat]
        cards_about_to_be_taken = size - hand.bit_count()
        # `whole_ranks` gives the card of every suit for each rank that is held.
        ranks_held = whole_ranks(non_wilds_mask).bit_count() // _SUIT_COUNT
        plays_needed = ranks_held if rules.same_rank else non_wilds_mask.bit_count()
        debt_in_hand = sum(
            [rules.debts[card.index] for card in from_bits(hand & self._debt_cards_mask)]
        )
        yield from ramp(size, 1, 2, 3, 4, 6, 9, 14, 24)
        yield from ramp(cards_about_to_be_taken, 1, 3, 9)
        yield from ramp(plays_needed, 1, 2, 3, 4, 6, 10)
        yield from ramp((hand & ~non_wilds_mask).bit_count(), 1, 2, 4)  # the wild cards
        yield from ramp(debt_in_hand, 2, 4, 7, 13)
        yield from ramp((hand & self._skips_mask).bit_count(), 1, 2, 4)
        yield (hand & CardSet.of_rank(rules.reverse).mask).bit_count() / 2

    def _suit_features(self, non_wilds_mask: int) -> Iterator[float]:
        """Yield the network's inputs for how well the cards of a hand lead to each other.

        `non_wilds_mask` is the hand without its wild cards. A *lone* card is the hand's only card
        of its suit. A *link* is a card whose rank the hand also holds in another suit.

        `ramp(value, *bounds)` gives an input from 0 to 1 for each bound: how far `value` has got
        towards that bound, from the bound before it or from 0.
        """
        # The hand's cards in each suit that it has. These share no card, so `sum` joins them.
        holdings = [non_wilds_mask & suit for suit in SUIT_BITS if non_wilds_mask & suit]
        yield from ramp(len(holdings), 1, 2, 3, 4)
        longest_length = max([holding.bit_count() for holding in holdings], default=0)
        yield from ramp(longest_length, 2, 4, 8)
        lone_mask = sum([holding for holding in holdings if holding.bit_count() == 1])
        # `whole_ranks` gives every card of the ranks that the rest of the hand has.
        links_by_suit = [holding & whole_ranks(non_wilds_mask & ~holding) for holding in holdings]
        lone_with_no_link = lone_mask & ~sum(links_by_suit)
        yield from ramp(lone_with_no_link.bit_count(), 1, 3)
        suits_with_a_link = [links for links in links_by_suit if links]
        yield len(suits_with_a_link) / _SUIT_COUNT
        # The part of the unseen cards that the hand could follow by rank, and by suit.
        yield _fraction(whole_ranks(non_wilds_mask), self._unseen_mask)
        yield _fraction(whole_suits(non_wilds_mask), self._unseen_mask)
        # Whether a skip card, and a draw card, has another card of its suit to follow it.
        yield bool(non_wilds_mask & ~lone_mask & self._skips_mask)
        yield bool(non_wilds_mask & ~lone_mask & self._debt_cards_mask)

    def _play_features(self, position: FamilyPosition, non_wilds_mask: int) -> Iterator[float]:
        """Yield the network's inputs for what the seat could play on the position's pile.

        `non_wilds_mask` is the seat's hand without its wild cards. Debt cards are those that make
        the next player draw.

        `ramp(value, *bounds)` gives an input from 0 to 1 for each bound: how far `value` has got
        towards that bound, from the bound before it or from 0.
        """
        playable_mask = position.hand & self._fitting_mask(position, self._seat)
        can_play = bool(playable_mask)
        matching_suit_mask = non_wilds_mask & SUIT_BITS[position.suit.value]
        matching_rank_mask = non_wilds_mask & RANK_BITS[position.top.rank.index]
        yield from ramp(matching_suit_mask.bit_count(), 1, 2, 4)
        yield bool(matching_rank_mask)
        yield can_play
        for kind_mask in (non_wilds_mask, self._skips_mask, self._debt_cards_mask):
            yield bool(playable_mask & kind_mask)  # whether it can play a card of this kind
        # `whole_ranks` gives the card of every suit for each rank in a mask.
        unplayable_mask = non_wilds_mask & ~playable_mask
        unplayable_shares_a_playable_rank = bool(unplayable_mask & whole_ranks(playable_mask))
        is_all_one_rank = whole_ranks(position.hand).bit_count() == _SUIT_COUNT
        yield unplayable_shares_a_playable_rank
        yield can_play and is_all_one_rank
        yield can_play and position.turn == self._seat

    def _opponent_features(
        self, position: FamilyPosition, non_wilds_mask: int, opponent: int
    ) -> Iterator[float]:
        """Yield the network's inputs for what `opponent`, the first other seat to move, may hold.

        The inputs give the opponent's hand size and its chance of lacking each kind of card. They
        also count the unseen cards that fit, and those that this seat could follow.

        Sets of cards are bit masks. `non_wilds_mask` is this seat's cards that are not wild, and
        debt cards are those that make the next player draw.
        """
        fits, wilds = self._fitting_mask(position, opponent), self._wilds_mask(position, opponent)
        suit, rank = SUIT_BITS[position.suit.value], RANK_BITS[position.top.rank.index]
        yield from ramp(position.sizes[opponent], 1, 2, 3, 4, 6, 9, 14)
        chance_stuck = self._chance_of_none(opponent, fits)
        yield chance_stuck
        my_suits = whole_suits(non_wilds_mask)  # every card of the suits that this seat holds
        for cards in (suit, rank, wilds, self._debt_cards_mask, my_suits):
            yield self._chance_of_none(opponent, cards)
        # The same chance again, but only when the opponent must play on this very pile.
        yield chance_stuck if position.turn != self._seat else 0
        yield _fraction(fits, self._unseen_mask)
        # Each count of unseen cards is divided by its usual size, to keep the input near 1.
        for cards, usual_count in ((rank, 3), (suit, 8), (wilds, 4)):
            yield (self._unseen_mask & cards).bit_count() / usual_count
        possible_plays = self._unseen_mask & fits & ~wilds
        i_can_follow = whole_ranks(non_wilds_mask) | my_suits
        yield _fraction(i_can_follow, among=possible_plays)

    def _last_play_features(
        self, position: FamilyPosition, non_wilds_mask: int, opponent: int
    ) -> list[float]:
        """Return the network's four inputs for the suit that `opponent` last played or called.

        `non_wilds_mask` is the mask of this seat's cards that are not wild. All four inputs are
        False if that opponent has played no card yet.
        """
        move = self._last_play_by_seat.get(opponent)
        if move is None or move.card is None:
            return [False, False, False, False]
        called_suit = move.suit  # None, unless a wild card named the next suit
        their_suit = called_suit or move.card.suit
        is_in_force = their_suit is position.suit
        was_called = called_suit is not None
        i_hold_it = bool(non_wilds_mask & SUIT_BITS[their_suit.value])
        return [is_in_force, was_called and is_in_force, was_called, i_hold_it]

    def _neighbour_features(self, position: FamilyPosition, opponent: int) -> Iterator[float]:
        """Yield the network's inputs for the seat before this one, and the seat after `opponent`.

        `ramp` spreads a hand's size over several inputs, one for each range between its bounds.
        """
        before_me = self._seat_after(self._seat, -position.direction)
        after_opponent = self._seat_after(opponent, position.direction)
        yield from ramp(position.sizes[before_me], 1, 2, 5)
        yield self._chance_of_none(before_me, SUIT_BITS[position.suit.value])
        yield from ramp(position.sizes[after_opponent], 1, 2, 5)

    def _race_features(self, position: FamilyPosition, opponent: int) -> Iterator[float]:
        """Yield the network's inputs that compare this seat's level and cards with the others'.

        The leader is the opponent with the lowest level, and then the fewest cards.

        `ramp(value, *bounds)` gives an input from 0 to 1 for each bound: how far `value` has got
        towards that bound, from the bound before it or from 0. A `value` below 0 counts as 0.
        """
        my_level, my_size = position.levels[self._seat], position.sizes[self._seat]
        opponents = list(zip(position.levels, position.sizes, strict=True))
        del opponents[self._seat]
        leader_level, leader_size = min(opponents)
        yield from ramp(leader_size, 1, 2, 3, 5, 8, 14)
        # The opponents' mean hand size and mean level, divided by 8 to keep them near 1.
        yield (sum(position.sizes) - my_size) / 8 / len(opponents)
        yield (sum(position.levels) - my_level) / 8 / len(opponents)
        # Level 1 is the last, so a level less 1 is the number of levels still to go down.
        yield from ramp(my_level - 1, 1, 2, 3, 5, 9)
        yield from ramp(leader_level - 1, 1, 2, 3, 5, 9)
        yield from ramp(position.levels[opponent] - leader_level, 1, 3)
        yield from ramp(leader_level - my_level, 1, 2, 5)
        yield from ramp(my_level - leader_level, 1, 2, 5)

    def _seat_after(self, seat: int, direction: int) -> int:
        return (seat + direction) % self._rules.players

    def _wild_rank(self, position: FamilyPosition, seat: int) -> Rank:
        """Return the rank that is wild for a seat in a position."""
        levels = tuple(position.levels) if self._rules.countdown else None
        return self._rules.wild_rank(levels, seat)

    def _wilds_mask(self, position: FamilyPosition, seat: int) -> int:
        """Return the bit mask of the cards that are wild for a seat in a position."""
        return RANK_BITS[self._wild_rank(position, seat).index]

    def _fitting_mask(self, position: FamilyPosition, seat: int) -> int:
        """Return the bit mask of the cards that a seat could put on the pile.

        Cards owed after a draw card limit what fits, but only for the seat to move.
        """
        owed = position.owed if seat == position.turn else 0
        wild = self._wild_rank(position, seat)
        return self._rules.fitting(position.top, position.suit, owed, wild).mask

    def _chance_of_none(self, seat: int, cards: int) -> float:
        """Return roughly the chance that a seat holds no card of the bit mask `cards`."""
        # A slot is the mask of the cards that a hidden card could be, and `count` of the seat's
        # cards have that slot. Each is one of `cards` with the chance `_fraction(cards, slot)`.
        slot_counts = self._slot_counts_by_seat[seat].items()
        return prod([(1 - _fraction(cards, slot)) ** count for slot, count in slot_counts])


def _fraction(cards: int, among: int) -> float:
    """Return the fraction of the cards in the bit mask `among` that are also in the mask `cards`.

    Return 0 if `among` has no cards.
    """
    return (cards & among).bit_count() / among.bit_count() if among else 0.0


class FamilyEvaluation:
    """Rates a view, and the position after each of its moves."""

    def __init__(self, view: View, opponents: OpponentLevels) -> None:
        self._view = view
        self._features = FamilyFeatures(view, opponents)
        self._network_name = "countdown" if view.rules.countdown else "family"

    def rate_waiting(self) -> float:
        """Return the chance to win while another seat is to move, or this one cannot play."""
        return self._rate(current_position(self._view))

    def rate_moves(self, moves: list[Move]) -> dict[Move, float]:
        """Return the chance to win after each move.

        A draw or a pass is rated below the best play. The exception is a draw that takes the cards
        owed after a card such as a draw two.
        """
        ratings = {move: self._rate(position_after(self._view, move)) for move in moves}
        play_ratings = [rating for move, rating in ratings.items() if move.card]
        if play_ratings and not self._view.owed:
            ceiling = max(play_ratings) - _NO_PLAY_COST
            for move in moves:
                if move.card is None:
                    ratings[move] = min(ratings[move], ceiling)
        return ratings

    def _rate(self, position: FamilyPosition) -> float:
        """Return the seat's chance to win from a position.

        An empty hand has won. Any other position is rated by the network.
        """
        if position.sizes[self._view.seat] == 0:
            return 1.0
        return evaluate(self._features.of(position), self._network_name)


def current_position(view: View) -> FamilyPosition:
    """Return a view's position in the form that the networks for house rules rate.

    A player may have to take cards for their own play, as a penalty or for a new Countdown level.
    The position returned is then the position after those cards are taken.
    """
    sizes = list(view.hand_sizes)
    turn, owed = view.turn, view.owed
    # `cards_due` is set while the player to move owes cards for their own play.
    if view.cards_due:
        sizes[turn] += owed
        turn, owed = view.cards_due.next_turn, view.cards_due.next_owed
    return FamilyPosition(
        hand=view.held.mask,
        sizes=sizes,
        levels=list(view.levels) if view.levels else [1] * len(sizes),
        turn=turn,
        direction=view.direction,
        top=view.top,
        suit=view.suit or view.top.suit,
        owed=owed,
        drawn=view.drawn,
    )


def position_after(view: View, move: Move) -> FamilyPosition:
    """Return the position after a move of the view's seat, in the form that the networks rate.

    This uses only the view, without the engine's State. A test checks it against the engine.
    """
    if view.cards_due:  # The only move is to take those cards, which `current_position` counts.
        return current_position(view)
    if move.card is None:
        return _after_draw_or_pass(view, move)
    return _after_play(view, move, move.card)


def _after_play(view: View, move: Move, top: Card) -> FamilyPosition:
    """Return the position after the view's seat plays cards, of which `top` is the last.

    Any cards that the seat must then take count in its hand's size.
    """
    rules, seat = view.rules, view.seat
    position = current_position(view)  # Its lists are new, so they may be changed.
    can_draw = view.stock_size > 0 or rules.empty_stock == "reshuffle"
    effects = actions(rules, move.cards, seat, position.direction, position.owed, can_draw)
    position.sizes[seat] -= len(move.cards)
    if position.sizes[seat] == 0:
        # Go down a level, and take that many cards. Level 0 takes none, and has won. Outside
        # Countdown every seat is at level 1, so an empty hand always wins.
        position.levels[seat] -= 1
        position.sizes[seat] = position.levels[seat]
    if rules.last_card and view.forgets(move) and can_draw:
        position.sizes[seat] += rules.last_card  # the penalty for not saying "last card"
    direction = -position.direction if effects.reversed else position.direction
    called_suit = move.suit  # None, unless a wild card names the next suit
    seats_to_advance = 1 + len(effects.skipped)
    return position._replace(
        hand=position.hand ^ move.mask,
        turn=(seat + direction * seats_to_advance) % rules.players,
        direction=direction,
        top=top,
        suit=called_suit or top.suit,
        owed=effects.owed,
        drawn=0,
    )


def _after_draw_or_pass(view: View, move: Move) -> FamilyPosition:
    """Return the position after the view's seat draws one card, takes the cards owed, or passes."""
    position = current_position(view)
    if move is DRAW and position.owed:  # Taking the cards owed always ends the turn.
        position.sizes[view.seat] += position.owed
    elif move is DRAW:
        position.sizes[view.seat] += 1
        keeps_the_turn = not view.rules.draw_ends_turn
        if keeps_the_turn:
            return position._replace(drawn=position.drawn + 1)
    next_seat = (position.turn + position.direction) % view.rules.players
    return position._replace(turn=next_seat, owed=0, drawn=0)
