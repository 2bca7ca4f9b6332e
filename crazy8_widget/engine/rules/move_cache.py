"""Tables of the legal moves and of what follows each play, so that no move works them out anew.

Sets of cards are masks here.
"""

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
_BESIDE_PLAYS = {ONLY_PLAYS: (), OR_DRAW: (DRAW,), OR_PASS: (PASS,)}
_MOST_KEYS = 65_536
_MOST_IN_A_PLAY = 4  # cards
# The suit that a play leaves in force, and the cards that then fit.
AfterPlay = tuple[Suit | None, CardSet]


class MoveCache(dict[int, tuple[Move, ...]]):
    """The legal moves for each key: the cards, lowest first, and then any draw or pass."""

    def __init__(self, calling: CardSet) -> None:
        self._calling = calling.mask

    def __missing__(self, key: int) -> tuple[Move, ...]:
        """Work out, store and return the legal moves for a key that is not yet in the cache.

        A key is 4 times the mask of the playable cards, plus a code for whether a draw or a pass
        is allowed too. Its moves are those of its lowest card, and then those of the rest.
        """
        playable, beside_plays = divmod(key, 4)
        moves: tuple[Move, ...]
        if playable:
            lowest = playable & -playable
            index = lowest.bit_length() - 1
            calls_a_suit = lowest & self._calling
            plays = CALLS[index] if calls_a_suit else (PLAYS[index],)
            key_without_lowest = key - 4 * lowest
            moves = plays + self[key_without_lowest]
        else:
            moves = _BESIDE_PLAYS[beside_plays]
        if len(self) >= _MOST_KEYS:  # This bounds the memory used.
            self.clear()
        self[key] = moves
        return moves

    def __reduce__(self) -> tuple[object, tuple[CardSet]]:
        return move_cache, (CardSet(self._calling),)


@lru_cache(maxsize=16)
def move_cache(calling: CardSet) -> MoveCache:
    """Return the MoveCache that is shared by all rules under which these cards call a suit."""
    return MoveCache(calling)


def family_moves(rules: Rules, key: int, hand: int, wild: Rank, can_win: bool) -> tuple[Move, ...]:
    """Return the legal moves under rules that look at the whole `hand`, as "last card" does.

    `key` gives the playable cards and any draw or pass, in the form that a MoveCache takes. Its
    moves of one card are extended with plays of several cards and with "last card" forms, where the
    rules have them. `wild` is the player's wild rank, and `can_win` says that emptying the hand
    would win the game.
    """
    size = hand.bit_count()
    wilds = CardSet.of_rank(wild)
    is_winning_card = size == 1 and can_win
    calls_suit = rules.after_wild == "call" and not is_winning_card
    calling_cards = wilds if calls_suit else NO_CARDS
    moves = move_cache(calling_cards)[key]
    if rules.same_rank:
        plain = hand & ~wilds.mask
        moves = tuple([play for move in moves for play in _with_same_rank(move, plain)])
    if rules.last_card and size <= _MOST_IN_A_PLAY + 1:  # A larger hand cannot go down to one card.
        moves = tuple([form for move in moves for form in _with_last_card(move, size)])
    return moves


def _with_same_rank(move: Move, plain: int) -> tuple[Move, ...]:
    """Return a move, together with each longer play that adds other cards of the same rank.

    `plain` is the mask of the hand's cards that are not wild, from which those are taken.
    """
    if move.card is None:
        return (move,)
    others = plain & RANK_BITS[move.card.rank.index] & ~move.mask
    return _extended_plays(move, others) if others else (move,)


@cache
def _extended_plays(move: Move, others: int) -> tuple[Move, ...]:
    """Return, sorted, every play that starts with a move's card and may add some of `others`.

    `others` is a mask. Each order of the added cards is a play of its own.
    """
    plays = []
    for count in range(_MOST_IN_A_PLAY):
        for following in permutations(from_bits(others), count):
            plays.append(play_of(move.cards + following))
    return tuple(sorted(plays))


def _with_last_card(move: Move, hand_size: int) -> tuple[Move, ...]:
    """Return a move. If it leaves one card in the hand, put its "last card" form before it."""
    if move.cards and len(move.cards) == hand_size - 1:
        return play_of(move.cards, move.suit, last_card=True), move
    return (move,)


@lru_cache(maxsize=64)
def after_plays(rules: Rules) -> dict[int, AfterPlay]:
    """Return a table of what follows each play of one card, keyed by the move's `index`.

    Each entry has the suit that is then in force, and the cards that then fit.
    """
    after = {}
    for card in CARDS:
        moves = [PLAYS[card.index]]
        if card in rules.wild_cards:
            moves += CALLS[card.index]
        for move in moves:
            suit = rules.suit_after(card, move.suit)
            after[move.index] = suit, rules.fitting(card, suit)
    return after
