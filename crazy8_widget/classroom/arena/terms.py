"""The terms of a contest, and the deals, seats and seeds that follow from them."""

import hashlib
import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from ...engine.game.game import Game
from ...engine.rules.rules import Rules
from ..names import unique_names

# Blocks are cut by these alone, never by the number of jobs, because a bot that remembers things
# starts afresh in each block and must do so at the same games every time.
_BLOCKS_IN_CONTEST = 16  # at least, if there are games enough
_FEWEST_DEALS_IN_BLOCK = 5
_MOST_DEALS_IN_BLOCK = 500
_GAMES_IN_GRADING_BLOCK = 100
_SEED_BYTES = 6

# Who meets, by their places among the entrants: two, or one at solitaire. Each is a "side".
# A game has a bot for each seat. Bot 0 is the first side's, and the rest are the second side's.
Pairing = tuple[int, ...]


def side_of(bot_number: int) -> int:
    """Return which entrant a bot plays for: 0 for the first, and 1 for the second.

    Bot 0 is the first entrant's. Every other seat has a copy of the second entrant's bot.
    """
    return 0 if bot_number == 0 else 1


class Terms(NamedTuple):
    """What every game of a contest is played under. In `grading`, all get the same deals."""

    rules: Rules
    games: int  # for each pairing
    seed: int
    move_seconds: float
    load_seconds: float
    grading: bool

    def seed_for(self, purpose: str, pairing: Pairing, number: int) -> int:
        """Return a seed for one `purpose`, such as "deal", in the game or deal with this `number`.

        `pairing` says which entrants meet. The seed is a hash of the arguments and of the contest's
        own seed, so it tells nothing about any other seed.
        """
        if self.grading:
            pairing = (0, 1)  # Every student gets the seeds that the first one gets.
        key = repr((self.seed, purpose, pairing, number))
        return int.from_bytes(hashlib.sha256(key.encode()).digest()[:_SEED_BYTES])

    def seating(self, game_number: int) -> list[int]:
        """Return the number of the bot in each seat. Every bot moves on one seat each game."""
        seats = self.rules.players
        return [(seat - game_number) % seats for seat in range(seats)]

    def deal(self, pairing: Pairing, number: int, names: Sequence[str] = ()) -> Game:
        """Return a pairing's game with this `number`, counted from 0, newly dealt.

        Each deal is played once from every seat, so with two seats games 0 and 1 have the same
        cards. If the `names` of the entrants that meet are given, the players are named after them.
        """
        seats = self.rules.players
        deal_number = number // seats
        seed = self.seed_for("deal", pairing, deal_number)
        if not names:
            return Game(self.rules, seed=seed)
        # The second entrant's bot may fill several seats, and each copy needs a name of its own.
        bot_names = unique_names(names[side_of(bot_number)] for bot_number in range(seats))
        names_by_seat = [bot_names[bot_number] for bot_number in self.seating(number)]
        return Game(self.rules, players=names_by_seat, seed=seed)

    def pairings(self, entrant_count: int) -> list[Pairing]:
        """Return who meets whom, as tuples of indexes into the list of entrants.

        At solitaire each entrant plays alone. In grading, each student meets the last entrant. In a
        tournament, each entrant meets every other.
        """
        if self.rules.players == 1:
            return [(index,) for index in range(entrant_count)]
        if self.grading:
            opponent = entrant_count - 1
            return [(student, opponent) for student in range(opponent)]
        return list(combinations(range(entrant_count), 2))

    def block_numbers(self, entrant_count: int) -> list[range]:
        """Return the numbers of two entrants' games, cut into blocks that a worker takes whole."""
        games_per_deal = self.rules.players  # Each deal is played once from every seat.
        games_per_block = self._deals_in_block(entrant_count) * games_per_deal
        game_numbers = range(self.games)
        block_starts = range(0, self.games, games_per_block)
        return [game_numbers[start : start + games_per_block] for start in block_starts]

    def _deals_in_block(self, entrant_count: int) -> int:
        """Return how many deals go in one block, which is the work that a worker takes at once.

        With few entrants there are few pairs, so each pair's games are cut into more blocks to keep
        all the workers busy.
        """
        if self.grading:
            return _GAMES_IN_GRADING_BLOCK // self.rules.players
        blocks_per_pairing = math.ceil(_BLOCKS_IN_CONTEST / math.comb(entrant_count, 2))
        deals = math.ceil(self.games / self.rules.players / blocks_per_pairing)
        return min(max(deals, _FEWEST_DEALS_IN_BLOCK), _MOST_DEALS_IN_BLOCK)
