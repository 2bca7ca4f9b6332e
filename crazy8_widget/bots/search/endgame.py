"""Exact play for two once the stock is gone, when the unseen cards are the other hand.

A test holds the search equal to one made with the engine. Cards here are bits.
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

# The cards played (0 for a pass), and the cards that then go on the pile.
_Option = tuple[int, int]


class Endgame:
    """Finds the seat's share of the win against a level. Hard stands for the best defence.

    It is for views where `endgame_applies`. A share is None past `effort` positions.
    """

    def __init__(self, view: View, effort: int, *, against: str) -> None:
        rules = view.rules
        self._view, self._against = view, against
        self._effort, self._reserve = effort, 0
        self._follows, self._fits = followers(rules), view.fitting.mask
        self._wilds, self._calling = rules.wild_cards.mask, rules.calling_cards.mask
        self._skip = CardSet.of_rank(rules.skip).mask
        self._known: dict[tuple[int, int, int, bool, bool], float] = {}

    def moves(self) -> Iterator[tuple[Move, float | None]]:
        """Each legal move and its share, the likeliest winners first."""
        view = self._view
        options = {move: self._option(move, self._fits) for move in view.legal_moves}
        mine, theirs, passed = view.held.mask, view.hidden.mask, view.passes > 0
        for move in sorted(options, key=lambda move: self._order(mine, theirs, *options[move])):
            self._reserve = self._effort // 3  # Keep something for the other moves.
            try:
                yield move, self._after(mine, theirs, passed, True, *options[move])
            except OutOfEffort:
                yield move, None

    def position(self, mine: int, theirs: int) -> float | None:
        """The share if the two hands were these, and the view's turn and top card stood."""
        self._reserve, passed = 0, self._view.passes > 0
        try:
            if self._view.turn == self._view.seat:
                return self._value(mine, theirs, self._fits, passed, True)
            return 1 - self._value(theirs, mine, self._fits, passed, False)
        except OutOfEffort:
            return None

    def _option(self, move: Move, fits: int) -> _Option:
        if move.card is None:
            return 0, fits
        return move.mask, self._follows[move.card.bit][move.suit.value if move.suit else 0]

    def _value(self, mine: int, theirs: int, fits: int, passed: bool, ours: bool) -> float:
        """The share of the player to move, who holds `mine`. `ours`: that is the view's seat."""
        key = mine, theirs, fits & (mine | theirs), passed, ours
        best = self._known.get(key)
        if best is None:
            if self._effort <= self._reserve:
                raise OutOfEffort
            self._effort -= 1
            best = self._known[key] = self._search(mine, theirs, fits, passed, ours)
        return best

    def _search(self, mine: int, theirs: int, fits: int, passed: bool, ours: bool) -> float:
        if self._against == "easy" and not ours:
            options = [self._option(move, fits) for move in self._legal(mine, fits)]
            return fmean([self._after(mine, theirs, passed, ours, *each) for each in options])
        best = 0.0
        for cards, follows in self._options(mine, theirs, fits, ours):
            best = max(best, self._after(mine, theirs, passed, ours, cards, follows))
            if best == 1:
                break
        return best

    def _legal(self, hand: int, fits: int) -> tuple[Move, ...]:
        rules = self._view.rules
        other = OR_PASS if rules.free_draw or not hand & fits else ONLY_PLAYS
        return family_moves(rules, 4 * (hand & fits) + other, hand, rules.wild, can_win=True)

    def _after(
        self, mine: int, theirs: int, passed: bool, ours: bool, card: int, fits: int
    ) -> float:
        """The share of the player to move, once it plays `card` and so makes `fits` fit."""
        if card == mine:
            return 1.0
        if not card and (passed or self._view.rules.empty_stock == "end"):
            return share_of_win(blocked_outcome(self._view.rules, [mine, theirs], None), 0)
        if card & self._skip:
            return self._value(mine ^ card, theirs, fits, False, ours)
        return 1 - self._value(theirs, mine ^ card, fits, not card, not ours)

    def _options(self, mine: int, theirs: int, fits: int, ours: bool) -> list[_Option]:
        """The moves worth trying, the likeliest winners first."""
        cards, plain, rules = mine & fits, mine & ~self._wilds, self._view.rules
        as_medium = bool(cards) and self._against == "medium" and not ours
        if rules.same_rank:
            return self._sets(mine, theirs, fits, as_medium)
        if as_medium:
            card = medium_card(cards, plain, self._calling)
            return [(card, self._follows[card][medium_call(plain) if card & self._calling else 0])]
        options = [(0, fits)] if rules.free_draw or not cards else []
        if (wilds := cards & self._calling) and not rules.wild_must_match:
            cards ^= wilds & wilds - 1  # Such wild cards are alike, so one stands for all.
        while cards:
            card = cards & -cards
            cards ^= card
            options += [(card, follows) for follows in self._follows[card]]
        if len(options) > 1:
            options.sort(key=lambda option: self._order(mine, theirs, *option))
        return options

    def _sets(self, mine: int, theirs: int, fits: int, as_medium: bool) -> list[_Option]:
        """The options where several cards of a rank may be played, or else medium's alone."""
        moves, plain = self._legal(mine, fits), mine & ~self._wilds
        if as_medium:
            return [self._option(max(moves, key=lambda move: _appeal(move, plain)), fits)]
        options = dict.fromkeys(self._option(move, fits) for move in moves)
        return sorted(options, key=lambda option: self._order(mine, theirs, *option))

    def _order(self, mine: int, theirs: int, card: int, fits: int) -> int:
        """Low for a move that keeps wild cards, leaves few answers, and stays in a long suit."""
        if not card:
            return 100
        answers = (theirs & fits & ~self._wilds).bit_count()
        length = (mine & (fits if card & self._wilds else SUIT_OF[card & -card])).bit_count()
        return 8 * bool(card & self._wilds) + 4 * (answers - card.bit_count()) - length


def _appeal(move: Move, plain: int) -> tuple[int, ...]:
    """How medium ranks a move. `plain` is its hand without the wild cards."""
    if move.card is None:
        return ()
    suit = SUIT_BITS[(move.suit or move.card.suit).value]
    return bool(move.mask & plain), len(move.cards), (plain & suit).bit_count()
