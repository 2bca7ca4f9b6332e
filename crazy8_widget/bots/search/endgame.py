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
from ...engine.rules.move_cache import ONLY_PLAYS, OR_PASS, family_moves
from ...engine.rules.rules import blocked_outcome
from ..masks import SUIT_OF, OutOfEffort, followers
from .playouts import medium_call, medium_card, share_of_win

# A move in the search: the cards played (0 for a pass), and the cards that then go on the pile.
_Option = tuple[int, int]
_TRIED_LAST = 100


class Endgame:
    """Finds the seat's share of the win against a level. "hard" stands for the best defence.

    It is for views where `endgame_applies`. A share is None past `effort` positions.
    """

    def __init__(self, view: View, effort: int, *, against: str) -> None:
        self._view = view
        self._against = against
        self._effort_left = effort
        self._effort_reserved = 0
        self._followers = followers(view.rules)
        self._wilds = view.rules.wild_cards.mask
        self._calling = view.rules.calling_cards.mask
        self._skips = CardSet.of_rank(view.rules.skip).mask
        self._solved: dict[tuple[int, int, int, bool, bool], float] = {}

    def moves(self) -> Iterator[tuple[Move, float | None]]:
        """Yield each legal move with its share of the win, the likeliest winners first."""
        view = self._view
        hand, other = view.held.mask, view.hidden.mask
        passed = view.passes > 0
        options = {move: self._option(move, view.fitting.mask) for move in view.legal_moves}
        for move in sorted(options, key=lambda move: self._try_order(hand, other, options[move])):
            self._effort_reserved = self._effort_left // 3  # for the moves that are still to come
            try:
                yield move, self._share_after(options[move], hand, other, passed, our_turn=True)
            except OutOfEffort:
                yield move, None

    def position(self, ours: int, theirs: int) -> float | None:
        """Return the seat's share if it held `ours` against `theirs`, on the view's pile."""
        view = self._view
        passed = view.passes > 0
        self._effort_reserved = 0
        try:
            if view.turn == view.seat:
                return self._share(ours, theirs, view.fitting.mask, passed, our_turn=True)
            return 1 - self._share(theirs, ours, view.fitting.mask, passed, our_turn=False)
        except OutOfEffort:
            return None

    def _option(self, move: Move, fits: int) -> _Option:
        """Return a move as the search holds it. `fits` are the cards that fit before the move."""
        if move.card is None:
            return 0, fits
        suit_called = move.suit.value if move.suit else 0
        return move.mask, self._followers[move.card.bit][suit_called]

    def _share(self, hand: int, other: int, fits: int, passed: bool, our_turn: bool) -> float:
        """Return the share of the player to move, who holds `hand`. Each position is solved once.

        Raises OutOfEffort if the position is new and the effort is used up.
        """
        key = hand, other, fits & (hand | other), passed, our_turn
        share = self._solved.get(key)
        if share is None:
            if self._effort_left <= self._effort_reserved:
                raise OutOfEffort
            self._effort_left -= 1
            share = self._search(hand, other, fits, passed, our_turn)
            self._solved[key] = share
        return share

    def _search(self, hand: int, other: int, fits: int, passed: bool, our_turn: bool) -> float:
        """Return the share of the player to move: the best of its moves, or for easy their mean."""
        if self._against == "easy" and not our_turn:
            options = [self._option(move, fits) for move in self._legal_moves(hand, fits)]
            shares = [self._share_after(each, hand, other, passed, our_turn) for each in options]
            return fmean(shares)
        best = 0.0
        for option in self._options(hand, other, fits, our_turn):
            best = max(best, self._share_after(option, hand, other, passed, our_turn))
            if best == 1:
                break
        return best

    def _legal_moves(self, hand: int, fits: int) -> tuple[Move, ...]:
        """Return a hand's legal moves, when there is nothing to draw and `fits` go on the pile."""
        rules = self._view.rules
        playable = hand & fits
        also = OR_PASS if rules.free_draw or not playable else ONLY_PLAYS
        return family_moves(rules, 4 * playable + also, hand, rules.wild, can_win=True)

    def _share_after(
        self, option: _Option, hand: int, other: int, passed: bool, our_turn: bool
    ) -> float:
        """Return the share of the player to move, who holds `hand`, if it makes this move."""
        cards, fits = option
        if cards == hand:
            return 1.0
        is_pass = cards == 0
        if is_pass and (passed or self._view.rules.empty_stock == "end"):
            return share_of_win(blocked_outcome(self._view.rules, [hand, other], None), seat=0)
        if cards & self._skips:  # The same player moves again.
            return self._share(hand ^ cards, other, fits, False, our_turn)
        return 1 - self._share(other, hand ^ cards, fits, is_pass, not our_turn)

    def _options(self, hand: int, other: int, fits: int, our_turn: bool) -> list[_Option]:
        """Return the moves worth trying, the likeliest winners first. Medium has only its own."""
        if hand & fits and not our_turn and self._against == "medium":
            return [self._mediums_option(hand, fits)]
        if self._view.rules.same_rank:
            every_move = [self._option(move, fits) for move in self._legal_moves(hand, fits)]
            options = list(dict.fromkeys(every_move))
        else:
            options = self._single_card_options(hand, fits)
        if len(options) > 1:
            options.sort(key=lambda option: self._try_order(hand, other, option))
        return options

    def _single_card_options(self, hand: int, fits: int) -> list[_Option]:
        """Return a hand's distinct moves, under rules that allow one card at a time."""
        rules = self._view.rules
        playable = hand & fits
        options = [(0, fits)] if rules.free_draw or not playable else []
        wilds = playable & self._calling
        if wilds and not rules.wild_must_match:  # They are alike, so the lowest stands for all.
            playable = (playable ^ wilds) | (wilds & -wilds)
        while playable:
            card = playable & -playable  # the lowest
            playable ^= card
            options += [(card, then_fits) for then_fits in self._followers[card]]
        return options

    def _mediums_option(self, hand: int, fits: int) -> _Option:
        """Return the move that medium makes with a hand that has a card which fits."""
        plain = hand & ~self._wilds
        if self._view.rules.same_rank:
            move = max(self._legal_moves(hand, fits), key=lambda move: _appeal(move, plain))
            return self._option(move, fits)
        card = medium_card(hand & fits, plain, self._calling)
        suit_called = medium_call(plain) if card & self._calling else 0
        return card, self._followers[card][suit_called]

    def _try_order(self, hand: int, other: int, option: _Option) -> int:
        """Return a move's sort key, which is low if the move is likely to win.

        Such a move keeps wild cards, leaves few answers, sheds many cards and stays in a long suit.
        """
        cards, fits = option
        if not cards:
            return _TRIED_LAST
        answers = (other & fits & ~self._wilds).bit_count()
        order = 4 * (answers - cards.bit_count())
        if cards & self._wilds:
            return order + 8 - (hand & fits).bit_count()
        lowest_card = cards & -cards
        return order - (hand & SUIT_OF[lowest_card]).bit_count()


def _appeal(move: Move, plain: int) -> tuple[int, ...]:
    """Return the key by which medium ranks a move. `plain` is its hand without the wild cards."""
    if move.card is None:
        return ()
    keeps_wilds = bool(move.mask & plain)
    suit = move.suit or move.card.suit
    suit_length = (plain & SUIT_BITS[suit.value]).bit_count()
    return keeps_wilds, len(move.cards), suit_length
