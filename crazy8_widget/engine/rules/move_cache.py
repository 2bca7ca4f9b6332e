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

# A key to a MoveCache is KEYS_PER_MASK times the mask of the playable cards, plus a code below.
KEYS_PER_MASK = 4
ONLY_PLAYS, OR_DRAW, OR_PASS = range(3)
_DRAW_OR_PASS_BY_CODE = {ONLY_PLAYS: (), OR_DRAW: (DRAW,), OR_PASS: (PASS,)}
_MOST_KEYS = 65_536
_MOST_CARDS_IN_A_PLAY = 4
# The suit that a play leaves in force, and the cards that then fit.
AfterPlay = tuple[Suit | None, CardSet]


class MoveCache(dict[int, tuple[Move, ...]]):
    """The legal moves for each key: the cards, lowest first, and then any draw or pass."""

    def __init__(self, calling: CardSet) -> None:
        self._suit_naming_mask = calling.mask

    def __missing__(self, key: int) -> tuple[Move, ...]:
        """Work out, store and return the legal moves for a key that is not yet in the cache.

        A key packs the bit mask of the playable cards with a code for whether a draw or a pass is
        allowed too. The moves are the lowest card's plays, and then the moves for the key without
        that card, which are looked up in this same cache.
        """
        playable_mask, draw_or_pass = divmod(key, KEYS_PER_MASK)
        moves: tuple[Move, ...]
        if playable_mask:
            lowest_bit = playable_mask & -playable_mask  # This keeps only the lowest set bit.
            card_index = lowest_bit.bit_length() - 1
            names_a_suit = lowest_bit & self._suit_naming_mask  # Then it has a play for each suit.
            plays = CALLS[card_index] if names_a_suit else (PLAYS[card_index],)
            other_cards_mask = playable_mask - lowest_bit
            moves = plays + self[KEYS_PER_MASK * other_cards_mask + draw_or_pass]
        else:
            moves = _DRAW_OR_PASS_BY_CODE[draw_or_pass]
        if len(self) >= _MOST_KEYS:  # This bounds the memory used.
            self.clear()
        self[key] = moves
        return moves

    def __reduce__(self) -> tuple[object, tuple[CardSet]]:
        return move_cache, (CardSet(self._suit_naming_mask),)


@lru_cache(maxsize=16)
def move_cache(calling: CardSet) -> MoveCache:
    """Return the shared table of legal moves for rules where the `calling` cards name a suit."""
    return MoveCache(calling)


def family_moves(
    rules: Rules, key: int, hand_mask: int, wild: Rank, can_win: bool
) -> tuple[Move, ...]:
    """Return the legal moves under house rules that look at the whole hand, such as "last card".

    `key` is a MoveCache's key, which says what cards fit and whether a draw or a pass is allowed.
    `wild` is the player's wild rank. `can_win` says that emptying the hand would win the game.

    The one-card moves are looked up first. Plays of several cards of one rank, and plays that say
    "last card", are then added where the rules have them.
    """
    hand_size = hand_mask.bit_count()
    wilds = CardSet.of_rank(wild)
    is_winning_card = hand_size == 1 and can_win
    wilds_name_a_suit = rules.after_wild == "call" and not is_winning_card
    suit_naming_cards = wilds if wilds_name_a_suit else NO_CARDS
    moves_by_key = move_cache(suit_naming_cards)
    moves = moves_by_key[key]
    if rules.same_rank:
        non_wilds_mask = hand_mask & ~wilds.mask
        moves = tuple([play for move in moves for play in _with_same_rank(move, non_wilds_mask)])
    may_go_down_to_one_card = hand_size <= _MOST_CARDS_IN_A_PLAY + 1
    if rules.last_card and may_go_down_to_one_card:
        moves = tuple([form for move in moves for form in _with_last_card(move, hand_size)])
    return moves


def _with_same_rank(move: Move, non_wilds_mask: int) -> tuple[Move, ...]:
    """Return a move, together with each longer play that adds other cards of the same rank.

    The added cards come from `non_wilds_mask`, the hand's cards that are not wild.
    """
    if move.card is None:
        return (move,)
    addable_mask = non_wilds_mask & RANK_BITS[move.card.rank.index] & ~move.mask
    return _extended_plays(move, addable_mask) if addable_mask else (move,)


@cache
def _extended_plays(move: Move, addable_mask: int) -> tuple[Move, ...]:
    """Return, sorted, every play that starts with a move's card and adds any of `addable_mask`.

    Adding no card counts too. Each order of the added cards is a play of its own.
    """
    plays = []
    for count in range(_MOST_CARDS_IN_A_PLAY):
        for following in permutations(from_bits(addable_mask), count):
            plays.append(play_of(move.cards + following))
    return tuple(sorted(plays))


def _with_last_card(move: Move, hand_size: int) -> tuple[Move, ...]:
    """Return the ways to make a move: with "last card" said, and then without.

    A move that does not leave exactly one card in the hand has only the second way.
    """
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
            moves += CALLS[card.index]  # the four plays that name a suit
        for move in moves:
            suit = rules.suit_after(card, called_suit=move.suit)
            after[move.index] = suit, rules.fitting(card, suit)
    return after
