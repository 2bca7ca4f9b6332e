"""Solitaire: find a run, which plays the whole hand with no draw, and draw until there is one."""

from ..engine.moves import DRAW, PLAYS, Move
from ..engine.rules.rules import Rules
from .masks import SUIT_OF, OutOfEffort, plays, whole_ranks

Run = tuple[Move, ...]
_RUN_EFFORT = 400  # positions that the player searches for one run, before it gives up


class RunSolver:
    """Finds runs under one set of rules. Raises OutOfEffort once `visited` passes `limit`."""

    def __init__(self, rules: Rules, limit: int = 0) -> None:
        self.visited, self.limit = 0, limit
        self._plays = plays(rules)
        # A wild card that must match, and leaves its own suit, plays as any other does.
        ordinary = rules.wild_must_match and rules.after_wild == "suit"
        self._wilds = 0 if ordinary else rules.wild_cards.mask
        self._known: dict[tuple[int, int], Run | None] = {}

    def visit(self) -> None:
        """Count a position against the limit."""
        self.visited += 1
        if self.visited > self.limit:
            raise OutOfEffort

    def solve(self, hand: int, fitting: int) -> Run | None:
        """A run that starts with one of the `fitting` cards, or None if there is none."""
        playable = hand & fitting
        if not playable:
            return None
        if hand.bit_count() == 1:
            return (PLAYS[hand.bit_length() - 1],)  # A last card calls no suit.
        if (hand, playable) not in self._known:
            self.visit()
            self._known[hand, playable] = self._search(hand, playable)
        return self._known[hand, playable]

    def _search(self, hand: int, playable: int) -> Run | None:
        if self.wilds_short(hand, playable) <= 0:
            for card in self._worth_trying(hand, playable):
                for move, fitting in self._plays[card].items():
                    if rest := self.solve(hand ^ card, fitting):
                        return move, *rest
        return None

    def _worth_trying(self, hand: int, playable: int) -> list[int]:
        """Cards that share their rank with no other, then those that do, then wild cards."""
        lone: dict[int, int] = {}
        links = []
        while playable:
            card = playable & -playable
            playable ^= card
            if card & self._wilds or hand & whole_ranks(card) != card:
                links.append(card)
            else:
                lone[SUIT_OF[card]] = card  # Such cards of a suit are alike: one stands for all.
        return [*lone.values(), *sorted(links, key=self._wilds.__and__)]

    def wilds_short(self, hand: int, fitting: int) -> int:
        """How many more wild cards a run needs at least.

        Suits that share a rank form a group, and only a wild card leads to another group.
        """
        plain = hand & ~self._wilds
        short = -(hand & self._wilds).bit_count() - bool(plain & fitting)
        while plain:
            short += 1
            linked = plain & -plain
            while linked:
                suit = plain & SUIT_OF[linked & -linked]
                plain ^= suit
                linked = (linked | whole_ranks(suit)) & plain
        return short


class SolitairePlayer:
    """Picks moves as `hard` does, without seeing the stock."""

    def __init__(self, rules: Rules) -> None:
        self.solver = RunSolver(rules)
        self._plays, self._wilds = plays(rules), rules.wild_cards.mask

    def choose(self, hand: int, moves: tuple[Move, ...]) -> Move:
        """Start a run if there is one; else draw, which only adds choices; else shed a card."""
        if len(moves) == 1:
            return moves[0]
        if move := self.run_start(hand, moves):
            return move
        return DRAW if DRAW in moves else min(moves, key=lambda move: self._harm(hand, move))

    def run_start(self, hand: int, moves: tuple[Move, ...]) -> Move | None:
        """The one of these moves that starts a run, if a short search finds it."""
        self.solver.limit = self.solver.visited + _RUN_EFFORT
        try:
            run = self.solver.solve(hand, sum({move.card.bit for move in moves if move.card}))
        except OutOfEffort:
            return None
        return run[0] if run else None

    def _harm(self, hand: int, move: Move) -> tuple[int, ...]:
        """Lowest for a card that is not wild, can be followed, and leaves the suits linked."""
        card = move.card.bit if move.card else 0
        rest, fitting = hand ^ card, self._plays[card][move]
        self.solver.visited += 1
        wild, followed = card & self._wilds, rest & fitting & ~self._wilds
        short = self.solver.wilds_short(rest, fitting)
        return bool(wild), not followed, short, -(rest & fitting).bit_count()
