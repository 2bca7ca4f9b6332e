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


def side_of(bot: int) -> int:
    """Return the side, 0 or 1, for which the bot with this number plays."""
    return 0 if bot == 0 else 1


class Terms(NamedTuple):
    """What every game of a contest is played under. In `grading`, all get the same deals."""

    rules: Rules
    games: int  # for each pairing
    seed: int
    move_seconds: float
    load_seconds: float
    grading: bool

    def seed_for(self, purpose: str, pairing: Pairing, number: int) -> int:
        """Return a seed for one `purpose`, such as "deal", in a pairing's game or deal `number`.

        It is a hash of these and of the contest's seed, so it tells nothing about any other seed.
        """
        if self.grading:
            pairing = (0, 1)  # Every student gets the seeds that the first one gets.
        key = repr((self.seed, purpose, pairing, number))
        return int.from_bytes(hashlib.sha256(key.encode()).digest()[:_SEED_BYTES])

    def seating(self, number: int) -> list[int]:
        """Return the number of the bot in each seat of a game. Bot 0 moves on a seat each game."""
        seats = self.rules.players
        return [(seat - number) % seats for seat in range(seats)]

    def deal(self, pairing: Pairing, number: int, names: Sequence[str] = ()) -> Game:
        """Return a pairing's game with this `number`, counted from 0, newly dealt.

        Each deal is played once from every seat, so that many games in a row have the same cards.
        With the `names` of the pairing's entrants, the game's players are named after them.
        """
        seats = self.rules.players
        seed = self.seed_for("deal", pairing, number // seats)
        if not names:
            return Game(self.rules, seed=seed)
        bot_names = unique_names(names[side_of(bot)] for bot in range(seats))
        return Game(self.rules, players=[bot_names[bot] for bot in self.seating(number)], seed=seed)

    def pairings(self, entrants: int) -> list[Pairing]:
        """Return who meets whom, as places in a list of so many `entrants`.

        At solitaire each plays alone. In grading, the last entrant is everyone's opponent. In a
        tournament, each meets every other.
        """
        if self.rules.players == 1:
            return [(place,) for place in range(entrants)]
        if self.grading:
            opponent = entrants - 1
            return [(student, opponent) for student in range(opponent)]
        return list(combinations(range(entrants), 2))

    def block_numbers(self, entrants: int) -> list[range]:
        """Return the numbers of the games in each block of a pairing, among so many entrants."""
        size = self._deals_in_block(entrants) * self.rules.players
        numbers = range(self.games)
        return [numbers[first : first + size] for first in range(0, self.games, size)]

    def _deals_in_block(self, entrants: int) -> int:
        """Return how many deals go in one block, which is the work that a worker takes at once.

        With few `entrants` there are few pairings, so each is cut into more blocks to keep all the
        workers busy.
        """
        if self.grading:
            return _GAMES_IN_GRADING_BLOCK // self.rules.players
        blocks_per_pairing = math.ceil(_BLOCKS_IN_CONTEST / math.comb(entrants, 2))
        deals = math.ceil(self.games / self.rules.players / blocks_per_pairing)
        return min(max(deals, _FEWEST_DEALS_IN_BLOCK), _MOST_DEALS_IN_BLOCK)
