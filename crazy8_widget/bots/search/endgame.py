"""Exact play for two once the stock is gone, when the unseen cards are the other hand.

A test holds the search equal to one made with the engine. Sets of cards are masks here, and a card
is a mask of one bit. For speed, a position is passed as five plain values:

- `hand`: the cards of the player to move;
- `other`: the cards of the other player;
- `fits`: the cards that go on the pile;
- `passed`: whether the last move was a pass, so that another one blocks the game;
- `our_turn`: whether the player to move is the view's seat.
"""

from collections.abc import Iterator
from statistics import fmean

from ...engine.cards.sets import SUIT_BITS, CardSet
from ...engine.game.view import View
from ...engine.moves import Move
from ...engine.rules.move_cache import KEYS_PER_MASK, ONLY_PLAYS, OR_PASS, family_moves
from ...engine.rules.rules import blocked_outcome
from ..masks import SUIT_MASK_BY_CARD, OutOfEffort, followers
from .playouts import medium_call, medium_card, share_of_win

# A move in the search: the cards played (0 for a pass), and the cards that then go on the pile.
_Option = tuple[int, int]
# Weights in the order of search, where one more card held in the suit counts as 1.
_ANSWER_WEIGHT = 4
_WILD_WEIGHT = 8
_TRIED_LAST = 100


class Endgame:
    """Finds the seat's share of the win: 1 for a win, 0.5 for a tie and 0 for a loss.

    It is for views where `endgame_applies`. `against` is the opponent's level, and "hard" stands
    for the best defence. A share is None once `effort` positions have been searched.
    """

    def __init__(self, view: View, effort: int, *, against: str) -> None:
        self._view = view
        self._opponent_level = against
        self._effort_left = effort
        self._effort_reserved = 0
        self._fitting_by_card_and_suit = followers(view.rules)
        self._wilds_mask = view.rules.wild_cards.mask
        self._suit_naming_mask = view.rules.calling_cards.mask
        self._skips_mask = CardSet.of_rank(view.rules.skip).mask
        self._share_by_position: dict[tuple[int, int, int, bool, bool], float] = {}

    def moves(self) -> Iterator[tuple[Move, float | None]]:
        """Yield each legal move with its exact result, the likeliest winners first.

        The result is the seat's share of the win, from 0 to 1, or None if the effort ran out.
        """
        view = self._view
        our_mask, their_mask = view.held.mask, view.hidden.mask
        passed = view.passes > 0
        options = {move: self._as_option(move, view.fitting.mask) for move in view.legal_moves}
        in_order = sorted(
            options, key=lambda move: self._search_order(our_mask, their_mask, options[move])
        )
        share: float | None
        for move in in_order:
            # This move's search must leave a third of the effort. Otherwise one hard move could use
            # it all, and the later moves would get no result.
            self._effort_reserved = self._effort_left // 3
            try:
                share = self._share_after(
                    options[move], our_mask, their_mask, passed, our_turn=True
                )
            except OutOfEffort:
                share = None
            yield move, share

    def position(self, ours: int, theirs: int) -> float | None:
        """Return the seat's share of the win, from 0 to 1, or None if the effort runs out.

        The seat holds the mask `ours` and its opponent `theirs`. The pile and turn are the view's.
        """
        view = self._view
        passed = view.passes > 0
        self._effort_reserved = 0  # This one search may use all the effort that is left.
        try:
            if view.turn == view.seat:
                return self._share(ours, theirs, view.fitting.mask, passed, our_turn=True)
            # `_share` gives the result of the player to move, and the seat gets the rest.
            return 1 - self._share(theirs, ours, view.fitting.mask, passed, our_turn=False)
        except OutOfEffort:
            return None

    def _as_option(self, move: Move, fits: int) -> _Option:
        """Return a move as two bit masks: the cards played, and the cards that fit after the move.

        `fits` is the mask of the cards that fit before the move. A pass plays 0, and keeps `fits`.
        """
        if move.card is None:
            return 0, fits
        # A card has a mask for each suit that it may name, or just one mask if it names none.
        masks_by_suit = self._fitting_by_card_and_suit[move.card.bit]
        called_suit = move.suit
        suit_index = called_suit.value if called_suit else 0
        return move.mask, masks_by_suit[suit_index]

    def _share(
        self, hand_mask: int, opponent_mask: int, fits: int, passed: bool, our_turn: bool
    ) -> float:
        """Return the mover's result with exact play: 1 for a win, 0.5 for a tie, 0 for a loss.

        The two hands are bit masks of cards, and so is `fits`, the cards that go on the pile.
        `passed` says that the last move was a pass, and `our_turn` that the mover is the view's
        seat. Results are remembered. A new position raises OutOfEffort if the effort is used up.
        """
        # The key leaves out fitting cards that nobody holds. They cannot change the result, so
        # positions that differ only in those cards are searched once.
        key = hand_mask, opponent_mask, fits & (hand_mask | opponent_mask), passed, our_turn
        share = self._share_by_position.get(key)
        if share is None:
            if self._effort_left <= self._effort_reserved:
                raise OutOfEffort
            self._effort_left -= 1
            share = self._search(hand_mask, opponent_mask, fits, passed, our_turn)
            self._share_by_position[key] = share
        return share

    def _search(self, hand: int, other: int, fits: int, passed: bool, our_turn: bool) -> float:
        """Return the mover's result, from 0 for a loss to 1 for a win, by trying the moves.

        An easy opponent plays at random, so its result is the mean over its moves. Anyone else
        makes the best move.

        `hand` is the mover's cards, `other` the other player's, and `fits` the cards that go on the
        pile, all as bit masks. `passed` says that the last move was a pass, and `our_turn` that the
        mover is the view's seat.
        """
        if self._opponent_level == "easy" and not our_turn:
            options = [self._as_option(move, fits) for move in self._legal_moves(hand, fits)]
            shares = [self._share_after(each, hand, other, passed, our_turn) for each in options]
            return fmean(shares)
        best = 0.0
        for option in self._options_to_try(hand, other, fits, our_turn):
            best = max(best, self._share_after(option, hand, other, passed, our_turn))
            if best == 1:  # No other move can do better than a win.
                break
        return best

    def _legal_moves(self, hand_mask: int, fitting_mask: int) -> tuple[Move, ...]:
        """Return a hand's legal moves, when there is nothing to draw.

        `fitting_mask` has the cards that go on the pile. The moves include those that the "family"
        house rules add, such as playing several cards of one rank.
        """
        rules = self._view.rules
        playable_mask = hand_mask & fitting_mask
        may_pass = rules.free_draw or not playable_mask
        # The engine looks moves up by one number, which packs the playable cards with a code for
        # whether a pass is allowed.
        cache_key = KEYS_PER_MASK * playable_mask + (OR_PASS if may_pass else ONLY_PLAYS)
        return family_moves(rules, cache_key, hand_mask, rules.wild, can_win=True)

    def _share_after(
        self, option: _Option, hand: int, other: int, passed: bool, our_turn: bool
    ) -> float:
        """Return the mover's result after one move, from 0 for a loss to 1 for a win.

        `option` is the move as two bit masks: the cards played (0 for a pass), and the cards that
        then fit. `hand` is the mask of the mover's cards, and `other` of the other player's.
        `passed` says that the last move was a pass, and `our_turn` that the mover is the view's
        seat.
        """
        cards, fits = option
        if cards == hand:  # The move empties the hand, and so wins.
            return 1.0
        is_pass = cards == 0
        if is_pass and (passed or self._view.rules.empty_stock == "end"):  # The game is blocked.
            outcome = blocked_outcome(self._view.rules, [hand, other], levels=None)
            return share_of_win(outcome, seat=0)  # The mover's hand was given first.
        if cards & self._skips_mask:  # The same player moves again.
            return self._share(hand ^ cards, other, fits, False, our_turn)
        # The other player moves next, and the mover gets what is left of that player's result.
        return 1 - self._share(other, hand ^ cards, fits, is_pass, not our_turn)

    def _options_to_try(
        self, hand_mask: int, opponent_mask: int, fitting_mask: int, our_turn: bool
    ) -> list[_Option]:
        """Return the distinct moves of the player to move, the likeliest winners first.

        Each move is two bit masks: the cards played, and the cards that then fit. `our_turn` is
        False when the opponent moves. A medium opponent is predictable, so only the move that it
        would make is returned.
        """
        if (hand_mask & fitting_mask) and not our_turn and self._opponent_level == "medium":
            return [self._medium_bot_option(hand_mask, fitting_mask)]
        if self._view.rules.same_rank:
            every_move = [
                self._as_option(move, fitting_mask)
                for move in self._legal_moves(hand_mask, fitting_mask)
            ]
            options = list(dict.fromkeys(every_move))  # without repeats
        else:
            options = self._single_card_options(hand_mask, fitting_mask)
        if len(options) > 1:
            options.sort(key=lambda option: self._search_order(hand_mask, opponent_mask, option))
        return options

    def _single_card_options(self, hand_mask: int, fitting_mask: int) -> list[_Option]:
        """Return a hand's distinct moves, under rules that allow one card at a time.

        Each is a pair of masks: the card played, or 0 for a pass, and the cards that then fit.
        """
        rules = self._view.rules
        playable_mask = hand_mask & fitting_mask
        may_pass = rules.free_draw or not playable_mask
        options = [(0, fitting_mask)] if may_pass else []
        wilds_mask = playable_mask & self._suit_naming_mask  # the playable cards that name a suit
        if wilds_mask and not rules.wild_must_match:
            # The wild cards are interchangeable, so only one is tried.
            lowest_wild = wilds_mask & -wilds_mask
            playable_mask = (playable_mask & ~wilds_mask) | lowest_wild
        while playable_mask:
            card_bit = playable_mask & -playable_mask  # the lowest
            playable_mask ^= card_bit
            options += [
                (card_bit, then_fits) for then_fits in self._fitting_by_card_and_suit[card_bit]
            ]
        return options

    def _medium_bot_option(self, hand_mask: int, fitting_mask: int) -> _Option:
        """Return the medium bot's move as two bit masks: the cards played, and those that then fit.

        The hand must hold a card of `fitting_mask`, the cards that go on the pile now.
        """
        non_wilds = hand_mask & ~self._wilds_mask
        if self._view.rules.same_rank:
            move = max(
                self._legal_moves(hand_mask, fitting_mask),
                key=lambda move: _medium_bot_sort_key(move, non_wilds),
            )
            return self._as_option(move, fitting_mask)
        card_bit = medium_card(hand_mask & fitting_mask, non_wilds, self._suit_naming_mask)
        # A card has a mask for each suit that it may name, or just one mask if it names none.
        suit_index = medium_call(non_wilds) if card_bit & self._suit_naming_mask else 0
        return card_bit, self._fitting_by_card_and_suit[card_bit][suit_index]

    def _search_order(self, hand_mask: int, opponent_mask: int, option: _Option) -> int:
        """Return a sort key for the move `option`, which is low if the move is likely to win.

        Such a move leaves the opponent few cards to answer with, sheds many cards, keeps wild cards
        and stays in a long suit. The weights are rough: they only decide what is tried first.
        """
        played_mask, next_fitting_mask = option
        if not played_mask:  # a pass
            return _TRIED_LAST
        answer_count = (opponent_mask & next_fitting_mask & ~self._wilds_mask).bit_count()
        shed_count = played_mask.bit_count()
        if played_mask & self._wilds_mask:
            wild_cost = _WILD_WEIGHT
            next_suit_mask = next_fitting_mask  # What fits on a wild card stands for its suit.
        else:
            wild_cost = 0
            lowest_card = played_mask & -played_mask
            next_suit_mask = SUIT_MASK_BY_CARD[lowest_card]
        suit_length = (hand_mask & next_suit_mask).bit_count()
        return _ANSWER_WEIGHT * (answer_count - shed_count) + wild_cost - suit_length


def _medium_bot_sort_key(move: Move, non_wilds_mask: int) -> tuple[int, ...]:
    """Return a key that is highest for the move that the medium bot makes, and lowest for a pass.

    The bot prefers a card that is not wild, then more cards at once, and then its longest suit.
    `non_wilds_mask` is the bit mask of the bot's hand without the wild cards.
    """
    if move.card is None:
        return ()
    plays_a_non_wild = bool(move.mask & non_wilds_mask)
    called_suit = move.suit  # None, unless a wild card names the next suit
    next_suit = called_suit or move.card.suit
    next_suit_length = (non_wilds_mask & SUIT_BITS[next_suit.value]).bit_count()
    return plays_a_non_wild, len(move.cards), next_suit_length
