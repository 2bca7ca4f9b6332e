"""Solitaire: find a run, which plays the whole hand with no draw, and draw until there is one.

Sets of cards are masks here, and a card is a mask of one bit. `cards & -cards` is the lowest card.
"""

from ..engine.cards.sets import to_bits
from ..engine.moves import DRAW, PLAYS, Move
from ..engine.rules.rules import Rules
from .masks import SUIT_OF, OutOfEffort, plays_by_card, whole_ranks

Run = tuple[Move, ...]
_RUN_EFFORT = 400  # positions that the player searches for one run, before it gives up


class RunSolver:
    """Finds runs under one set of rules. Raises OutOfEffort once `visited` passes `limit`."""

    def __init__(self, rules: Rules, limit: int = 0) -> None:
        self.visited = 0
        self.limit = limit
        self._plays = plays_by_card(rules)
        # A wild card that must match, and leaves its own suit, plays as any other does.
        ordinary = rules.wild_must_match and rules.after_wild == "suit"
        self._wilds = 0 if ordinary else rules.wild_cards.mask
        self._runs_found: dict[tuple[int, int], Run | None] = {}

    def count_position(self) -> None:
        """Count one more position searched, and raise OutOfEffort if that passes the limit."""
        self.visited += 1
        if self.visited > self.limit:
            raise OutOfEffort

    def solve(self, hand: int, fitting: int) -> Run | None:
        """Return moves that play out the whole `hand` with no draw, or None if there are none.

        The first card must be among `fitting`. Both are masks. Each answer is remembered.
        """
        playable = hand & fitting
        if not playable:
            return None
        if hand.bit_count() == 1:
            card_index = hand.bit_length() - 1
            return (PLAYS[card_index],)  # A last card calls no suit.
        if (hand, playable) not in self._runs_found:
            self.count_position()
            self._runs_found[hand, playable] = self._search(hand, playable)
        return self._runs_found[hand, playable]

    def _search(self, hand: int, playable: int) -> Run | None:
        """Return moves that play out the whole `hand`, starting with a `playable` card, or None."""
        if self.count_missing_wilds(hand, playable) > 0:
            return None
        for card in self._worth_trying(hand, playable):
            for move, fitting in self._plays[card].items():
                rest = self.solve(hand ^ card, fitting)
                if rest:
                    return move, *rest
        return None

    def _worth_trying(self, hand: int, playable: int) -> list[int]:
        """Return the bits of the `playable` cards that a search must try first, likeliest first.

        Cards that are the hand's only one of their rank come first, then cards that share a rank,
        and wild cards last.
        """
        alone_by_suit: dict[int, int] = {}
        sharing, wilds = [], []
        while playable:
            card = playable & -playable  # the lowest
            playable ^= card
            if card & self._wilds:
                wilds.append(card)
            elif hand & whole_ranks(card) != card:  # The hand has another card of its rank.
                sharing.append(card)
            else:  # Such cards of one suit are interchangeable, so only the last is kept.
                alone_by_suit[SUIT_OF[card]] = card
        return [*alone_by_suit.values(), *sharing, *wilds]

    def count_missing_wilds(self, hand: int, fitting: int) -> int:
        """Return how many more wild cards `hand` needs, at least, to be played out with no draw.

        The result is 0 or less if it may have enough. Suits that share a rank form a group. It
        takes a wild card to enter each group, except the first if one of its cards is `fitting`.
        """
        plain = hand & ~self._wilds
        wilds_needed = _count_groups(plain)
        if plain & fitting:
            wilds_needed -= 1
        return wilds_needed - (hand & self._wilds).bit_count()


def _count_groups(cards: int) -> int:
    """Return how many groups a mask's cards form, when a shared suit or rank joins two cards."""
    groups = 0
    while cards:  # The cards that are in no group yet.
        groups += 1
        reached = cards & -cards  # Start a group from the lowest of them.
        while reached:  # Take a suit out, and go on to the cards that share a rank with it.
            lowest_reached = reached & -reached
            same_suit = cards & SUIT_OF[lowest_reached]
            cards ^= same_suit
            reached = (reached | whole_ranks(same_suit)) & cards
    return groups


class SolitairePlayer:
    """Picks moves as `hard` does, without seeing the stock."""

    def __init__(self, rules: Rules) -> None:
        self.solver = RunSolver(rules)
        self._plays = plays_by_card(rules)
        self._wilds = rules.wild_cards.mask

    def choose(self, hand: int, moves: tuple[Move, ...]) -> Move:
        """Return a move that starts to play the whole hand out, or a draw, or the safest play."""
        if len(moves) == 1:
            return moves[0]
        run_start = self.run_start(hand, moves)
        if run_start:
            return run_start
        if DRAW in moves:  # A draw only adds choices.
            return DRAW
        return min(moves, key=lambda move: self._harm(hand, move))

    def run_start(self, hand: int, moves: tuple[Move, ...]) -> Move | None:
        """Return the one of `moves` that starts to play the whole `hand` out with no draw.

        Return None if a short search finds no such move.
        """
        # The solver's count runs on from call to call, so each search gets a new limit.
        self.solver.limit = self.solver.visited + _RUN_EFFORT
        playable = to_bits(move.card for move in moves if move.card)
        try:
            run = self.solver.solve(hand, playable)
        except OutOfEffort:
            return None
        return run[0] if run else None

    def _harm(self, hand: int, move: Move) -> tuple[int, ...]:
        """Return a sort key for a play from `hand`, which is lowest for the safest play.

        In order of importance, that play keeps wild cards, can be followed by a card that is not
        wild, leaves a hand that needs few wild cards, and leaves many cards that fit.
        """
        self.solver.visited += 1  # Playouts measure their effort by this count.
        rest = hand ^ move.mask
        fitting = self._plays[move.mask][move]
        spends_a_wild = bool(move.mask & self._wilds)
        nothing_plain_follows = not rest & fitting & ~self._wilds
        missing_wilds = self.solver.count_missing_wilds(rest, fitting)
        next_choices = (rest & fitting).bit_count()
        return spends_a_wild, nothing_plain_follows, missing_wilds, -next_choices
