"""What every move asks of the rules, worked out once for each question."""

from __future__ import annotations

from functools import cache, lru_cache
from itertools import permutations
from typing import TYPE_CHECKING

from ..cards.card import CARDS, Rank, Suit
from ..cards.sets import NO_CARDS, RANK_BITS, CardSet, from_bits
from ..moves import CALLS, DRAW, PASS, PLAYS, Move, play_of

if TYPE_CHECKING:
    from .rules import Rules

# A key to a MoveCache is `4 * mask` of the playable cards, plus one of these.
ONLY_PLAYS, OR_DRAW, OR_PASS = range(3)
_OTHERS = (), (DRAW,), (PASS,)
_KEPT = 1 << 16
# The suit that a play leaves in force, and the cards that then fit.
AfterPlay = tuple[Suit | None, CardSet]


class MoveCache(dict[int, tuple[Move, ...]]):
    """The legal moves for each key: the cards, lowest first, and then any draw or pass."""

    def __init__(self, calling: CardSet) -> None:
        self._calling = calling.mask

    def __missing__(self, key: int) -> tuple[Move, ...]:
        cards, other = divmod(key, 4)
        moves: tuple[Move, ...] = _OTHERS[other]
        if lowest := cards & -cards:
            index = lowest.bit_length() - 1
            plays = CALLS[index] if lowest & self._calling else (PLAYS[index],)
            moves = plays + self[key - 4 * lowest]
        if len(self) >= _KEPT:
            self.clear()
        self[key] = moves
        return moves

    def __reduce__(self) -> tuple[object, tuple[CardSet]]:
        return move_cache, (CardSet(self._calling),)


@lru_cache(maxsize=16)
def move_cache(calling: CardSet) -> MoveCache:
    """The cache that is shared by rules under which these cards call a suit."""
    return MoveCache(calling)


def family_moves(rules: Rules, key: int, hand: int, wild: Rank, can_win: bool) -> tuple[Move, ...]:
    """The legal moves for a key, where they also depend on the rest of the hand or on a level.

    `can_win`: emptying the hand would win the game.
    """
    size, wilds = hand.bit_count(), CardSet.of_rank(wild)
    calls = rules.after_wild == "call" and not (size == 1 and can_win)
    moves = move_cache(wilds if calls else NO_CARDS)[key]
    if rules.same_rank:
        plain = hand & ~wilds.mask
        moves = tuple([each for move in moves for each in _sets(move, plain)])
    if rules.last_card and size <= 5:
        moves = tuple([each for move in moves for each in _forms(move, size)])
    return moves


def _sets(move: Move, plain: int) -> tuple[Move, ...]:
    """A move, and every play that starts with its card and goes on with twins from `plain`."""
    twins = plain & RANK_BITS[move.card.index // 4] & ~move.mask if move.card else 0
    return _orders(move, twins) if twins else (move,)


@cache
def _orders(move: Move, twins: int) -> tuple[Move, ...]:
    rests = (rest for count in range(4) for rest in permutations(from_bits(twins), count))
    return tuple(sorted(play_of(move.cards + rest) for rest in rests))


def _forms(move: Move, size: int) -> tuple[Move, ...]:
    """A move, after its "last card" form if it leaves one card of `size`."""
    if move.cards and len(move.cards) == size - 1:
        return play_of(move.cards, move.suit, last_card=True), move
    return (move,)


@lru_cache(maxsize=64)
def after_plays(rules: Rules) -> dict[int, AfterPlay]:
    """What follows each play, by the move's `index`."""
    after = {}
    for card in CARDS:
        for move in (PLAYS[card.index], *(CALLS[card.index] if card in rules.wild_cards else ())):
            suit = rules.suit_after(card, move.suit)
            after[move.index] = suit, rules.fitting(card, suit)
    return after
