"""Solitaire: find a run, which plays the whole hand with no draw, and draw until there is one.

Sets of cards are masks here, and a card is a mask of one bit. `cards & -cards` is the lowest card.
"""

from ..engine.cards.sets import to_bits
from ..engine.moves import DRAW, PLAYS, Move
from ..engine.rules.rules import Rules
from .masks import SUIT_OF, OutOfEffort, plays, whole_ranks

Run = tuple[Move, ...]
_RUN_EFFORT = 400  # positions that the player searches for one run, before it gives up


class RunSolver:
    """Finds runs under one set of rules. Raises OutOfEffort once `visited` passes `limit`."""

    def __init__(self, rules: Rules, limit: int = 0) -> None:
        self.visited = 0
        self.limit = limit
        self._plays = plays(rules)
        # A wild card that must match, and leaves its own suit, plays as any other does.
        ordinary = rules.wild_must_match and rules.after_wild == "suit"
        self._wilds = 0 if ordinary else rules.wild_cards.mask
        self._known: dict[tuple[int, int], Run | None] = {}

    def count_position(self) -> None:
        """Count one more position searched, and raise OutOfEffort if that passes the limit."""
        self.visited += 1
        if self.visited > self.limit:
            raise OutOfEffort

    def solve(self, hand: int, fitting: int) -> Run | None:
        """Return a run that empties `hand`, starting with a `fitting` card, or else None."""
        playable = hand & fitting
        if not playable:
            return None
        if hand.bit_count() == 1:
            return (PLAYS[hand.bit_length() - 1],)  # A last card calls no suit.
        if (hand, playable) not in self._known:
            self.count_position()
            self._known[hand, playable] = self._search(hand, playable)
        return self._known[hand, playable]

    def _search(self, hand: int, playable: int) -> Run | None:
        """Try each `playable` card first, and return a run for the whole hand, or None."""
        if self.wilds_short(hand, playable) > 0:
            return None
        for card in self._worth_trying(hand, playable):
            for move, fitting in self._plays[card].items():
                rest = self.solve(hand ^ card, fitting)
                if rest:
                    return move, *rest
        return None

    def _worth_trying(self, hand: int, playable: int) -> list[int]:
        """Return the playable cards that could start different runs, in the order to try them.

        Cards alone in their rank come first, then cards that share a rank, and wild cards last.
        """
        alone_by_suit: dict[int, int] = {}
        sharing, wilds = [], []
        while playable:
            card = playable & -playable  # the lowest
            playable ^= card
            if card & self._wilds:
                wilds.append(card)
            elif hand & whole_ranks(card) != card:
                sharing.append(card)
            else:  # Such cards of a suit are alike, so one stands for all.
                alone_by_suit[SUIT_OF[card]] = card
        return [*alone_by_suit.values(), *sharing, *wilds]

    def wilds_short(self, hand: int, fitting: int) -> int:
        """Return how many more wild cards a run needs at least. It may be 0 or less.

        Suits that share a rank form a group. A run needs a wild card to enter each group, except
        the first if one of its cards is among `fitting`.
        """
        plain = hand & ~self._wilds
        wilds_needed = _count_groups(plain)
        if plain & fitting:
            wilds_needed -= 1
        return wilds_needed - (hand & self._wilds).bit_count()


def _count_groups(cards: int) -> int:
    """Return how many groups the cards form, when a shared suit or rank joins two cards."""
    groups = 0
    while cards:
        groups += 1
        reached = cards & -cards  # Start a group from the lowest card that is left.
        while reached:  # Take a suit out, and go on to the cards that share a rank with it.
            suit = cards & SUIT_OF[reached & -reached]
            cards ^= suit
            reached = (reached | whole_ranks(suit)) & cards
    return groups


class SolitairePlayer:
    """Picks moves as `hard` does, without seeing the stock."""

    def __init__(self, rules: Rules) -> None:
        self.solver = RunSolver(rules)
        self._plays = plays(rules)
        self._wilds = rules.wild_cards.mask

    def choose(self, hand: int, moves: tuple[Move, ...]) -> Move:
        """Return the start of a run if there is one, or else a draw, or else the safest play."""
        if len(moves) == 1:
            return moves[0]
        run_start = self.run_start(hand, moves)
        if run_start:
            return run_start
        if DRAW in moves:  # A draw only adds choices.
            return DRAW
        return min(moves, key=lambda move: self._harm(hand, move))

    def run_start(self, hand: int, moves: tuple[Move, ...]) -> Move | None:
        """Return the one of these moves that starts a run, or None if a short search finds none."""
        self.solver.limit = self.solver.visited + _RUN_EFFORT
        playable = to_bits(move.card for move in moves if move.card)
        try:
            run = self.solver.solve(hand, playable)
        except OutOfEffort:
            return None
        return run[0] if run else None

    def _harm(self, hand: int, move: Move) -> tuple[int, ...]:
        """Return a sort key for a play, which is lowest for the play that does the least harm.

        That play keeps wild cards, can be followed by a plain card, and leaves the suits linked.
        """
        self.solver.visited += 1
        rest = hand ^ move.mask
        fitting = self._plays[move.mask][move]
        spends_a_wild = bool(move.mask & self._wilds)
        nothing_plain_follows = not rest & fitting & ~self._wilds
        wilds_short = self.solver.wilds_short(rest, fitting)
        next_choices = (rest & fitting).bit_count()
        return spends_a_wild, nothing_plain_follows, wilds_short, -next_choices
