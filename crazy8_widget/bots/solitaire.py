"""Solitaire: find a run, which plays the whole hand with no draw, and draw until there is one.

Sets of cards are masks here, and a card is a mask of one bit. `cards & -cards` is the lowest card.
"""

from ..engine.cards.sets import to_bits
from ..engine.moves import DRAW, PLAYS, Move
from ..engine.rules.rules import Rules
from .masks import SUIT_MASK_BY_CARD, OutOfEffort, plays_by_card, whole_ranks

Run = tuple[Move, ...]
_MOST_POSITIONS_PER_SEARCH = 400  # After this many, the player gives up looking for a run.


class RunSolver:
    """Finds runs under one set of rules. Raises OutOfEffort after `limit` positions."""

    def __init__(self, rules: Rules, limit: int = 0) -> None:
        self.positions_visited = 0
        self.position_limit = limit
        self._fitting_by_card_and_move = plays_by_card(rules)
        # A wild card that must match, and leaves its own suit, plays as any other does.
        ordinary = rules.wild_must_match and rules.after_wild == "suit"
        self._wilds_mask = 0 if ordinary else rules.wild_cards.mask
        self._runs_found: dict[tuple[int, int], Run | None] = {}

    def count_position(self) -> None:
        """Count one more position searched, and raise OutOfEffort if that passes the limit."""
        self.positions_visited += 1
        if self.positions_visited > self.position_limit:
            raise OutOfEffort

    def solve(self, hand_mask: int, fitting_mask: int) -> Run | None:
        """Return moves that play out the whole hand with no draw, or None if there are none.

        The first card must be in `fitting_mask`. Each answer is remembered.
        """
        playable_mask = hand_mask & fitting_mask
        if not playable_mask:
            return None
        if hand_mask.bit_count() == 1:
            card_index = hand_mask.bit_length() - 1
            return (PLAYS[card_index],)  # A last card names no suit, even if wild.
        if (hand_mask, playable_mask) not in self._runs_found:
            self.count_position()
            self._runs_found[hand_mask, playable_mask] = self._search(hand_mask, playable_mask)
        return self._runs_found[hand_mask, playable_mask]

    def _search(self, hand_mask: int, playable_mask: int) -> Run | None:
        """Return moves that play out the whole hand, starting with a playable card, or None."""
        if self.count_missing_wilds(hand_mask, playable_mask) > 0:
            return None
        for card_bit in self._worth_trying(hand_mask, playable_mask):
            for move, fitting_mask in self._fitting_by_card_and_move[card_bit].items():
                later_moves = self.solve(hand_mask ^ card_bit, fitting_mask)
                if later_moves:
                    return move, *later_moves
        return None

    def _worth_trying(self, hand_mask: int, playable_mask: int) -> list[int]:
        """Return the bits of the playable cards that a search must try, likeliest to win first.

        Cards that are the hand's only card of their rank come first. Cards that share a rank come
        next, and wild cards last.
        """
        alone_by_suit: dict[int, int] = {}
        sharing, wilds = [], []
        while playable_mask:
            card_bit = playable_mask & -playable_mask  # the lowest
            playable_mask ^= card_bit
            if card_bit & self._wilds_mask:
                wilds.append(card_bit)
            elif (hand_mask & whole_ranks(card_bit)) != card_bit:  # The hand has more of this rank.
                sharing.append(card_bit)
            else:  # Such cards of one suit are interchangeable, so only the last is kept.
                alone_by_suit[SUIT_MASK_BY_CARD[card_bit]] = card_bit
        return [*alone_by_suit.values(), *sharing, *wilds]

    def count_missing_wilds(self, hand_mask: int, fitting_mask: int) -> int:
        """Return how many more wild cards a hand needs, at least, to be played out with no draw.

        The count is 0 or less if the hand may have enough. Cards linked by suit or by rank form a
        group, and entering a group takes a wild card. The first group is free if a card that is not
        wild fits the pile now.
        """
        non_wilds_mask = hand_mask & ~self._wilds_mask
        wilds_needed = _count_groups(non_wilds_mask)
        if non_wilds_mask & fitting_mask:
            wilds_needed -= 1
        return wilds_needed - (hand_mask & self._wilds_mask).bit_count()


def _count_groups(cards_mask: int) -> int:
    """Return how many groups a mask's cards form, when a shared suit or rank joins two cards."""
    group_count = 0
    ungrouped_mask = cards_mask
    while ungrouped_mask:
        # Start a group from the lowest card left, and flood-fill it, a suit at a time.
        group_count += 1
        to_visit_mask = ungrouped_mask & -ungrouped_mask  # the lowest
        while to_visit_mask:
            card_bit = to_visit_mask & -to_visit_mask  # the lowest
            same_suit_mask = ungrouped_mask & SUIT_MASK_BY_CARD[card_bit]
            ungrouped_mask &= ~same_suit_mask  # The card's whole suit joins the group.
            to_visit_mask |= whole_ranks(same_suit_mask)  # Cards of those ranks will join it too.
            to_visit_mask &= ungrouped_mask  # Drop the cards now grouped, this one among them.
    return group_count


class SolitairePlayer:
    """Picks moves as `hard` does, without seeing the stock."""

    def __init__(self, rules: Rules) -> None:
        self.solver = RunSolver(rules)
        self._fitting_by_card_and_move = plays_by_card(rules)
        self._wilds_mask = rules.wild_cards.mask

    def choose(self, hand_mask: int, moves: tuple[Move, ...]) -> Move:
        """Return the best of the legal `moves` in solitaire.

        First choice is a move that starts to play the whole hand out. Next is a draw, and last the
        safest play.
        """
        if len(moves) == 1:
            return moves[0]
        run_start = self.run_start(hand_mask, moves)
        if run_start:
            return run_start
        if DRAW in moves:  # A draw only adds choices.
            return DRAW
        return min(moves, key=lambda move: self._harm(hand_mask, move))

    def run_start(self, hand_mask: int, moves: tuple[Move, ...]) -> Move | None:
        """Return the move, among `moves`, that starts to play the whole hand out with no draw.

        Return None if a short search finds no such move.
        """
        # The solver's count runs on from call to call, so each search gets a new limit.
        self.solver.position_limit = self.solver.positions_visited + _MOST_POSITIONS_PER_SEARCH
        playable_mask = to_bits(move.card for move in moves if move.card)
        try:
            run = self.solver.solve(hand_mask, playable_mask)
        except OutOfEffort:
            return None
        return run[0] if run else None

    def _harm(self, hand_mask: int, move: Move) -> tuple[int, ...]:
        """Return a sort key for a one-card play in solitaire, which is lowest for the safest play.

        In order of importance, the safest play keeps wild cards, can be followed by a card that is
        not wild, leaves a hand that needs few wild cards, and leaves many cards that fit.
        """
        self.solver.positions_visited += 1  # Playouts measure their effort by this count.
        rest_mask = hand_mask ^ move.mask
        card_bit = move.mask  # The move plays one card.
        fitting_by_move = self._fitting_by_card_and_move[card_bit]
        fitting_mask = fitting_by_move[move]
        playable_next_mask = rest_mask & fitting_mask
        spends_a_wild = bool(move.mask & self._wilds_mask)
        only_wilds_follow = (playable_next_mask & ~self._wilds_mask) == 0
        missing_wilds = self.solver.count_missing_wilds(rest_mask, fitting_mask)
        next_choices = playable_next_mask.bit_count()
        return spends_a_wild, only_wilds_follow, missing_wilds, -next_choices
