"""Which games are played, on which deals, in which blocks."""

import hashlib
import math
import os
import secrets
from collections.abc import Iterator, Sequence
from itertools import combinations
from numbers import Real
from pathlib import Path
from typing import NamedTuple

from ...engine.cards.seeds import read_seed
from ...engine.checks import quoted, whole_number
from ...engine.game.game import Game
from ...engine.rules.rules import Rules, read_rules
from ...files.reading import data_folder
from ..names import unique_names
from .entrants import Entrant

GAMES_LIMIT = 1_000_000
LOAD_SECONDS = 10.0
# Blocks are cut by these alone, never by the number of jobs, because a bot that remembers things
# starts afresh in each block and must do so at the same games every time.
_BLOCKS_WANTED = 16
_FEWEST_DEALS, _MOST_DEALS = 5, 500
_GRADING_BLOCK = 100

# Who meets, by their places among the entrants: two, or one at solitaire. Each is a "side".
# A game has a "chair" for each seat: chair 0 is the first side's, and the rest are the second's.
Pairing = tuple[int, ...]


class Terms(NamedTuple):
    """What every game of a contest is played under. In `grading`, all get the same deals."""

    rules: Rules
    games: int
    seed: int
    move_seconds: float
    load_seconds: float
    grading: bool

    def seed_for(self, purpose: str, pairing: Pairing, number: int) -> int:
        """A seed for one purpose, which tells nothing about the seeds for others."""
        key = self.seed, purpose, (0, 1) if self.grading else pairing, number
        return int.from_bytes(hashlib.sha256(repr(key).encode()).digest()[:6])

    def seating(self, number: int) -> tuple[int, ...]:
        """The chair in each seat of a game. The first side sits one seat on in each."""
        return tuple((seat - number) % self.rules.players for seat in range(self.rules.players))

    def deal(self, pairing: Pairing, number: int, names: Sequence[str] = ()) -> Game:
        """A game, counted from 0. Each deal is played once from every seat."""
        chairs = unique_names([*names[:1], *[*names[1:]] * (self.rules.players - 1)])
        seated = [chairs[chair] for chair in self.seating(number)] if names else None
        seed = self.seed_for("deal", pairing, number // self.rules.players)
        return Game(self.rules, players=seated, seed=seed)

    def pairings(self, entrants: int) -> Iterator[Pairing]:
        """Who meets. In grading, the last entrant is everyone's opponent."""
        if self.grading and self.rules.players > 1:
            return ((student, entrants - 1) for student in range(entrants - 1))
        return combinations(range(entrants), min(self.rules.players, 2))

    def runs(self, entrants: int) -> list[range]:
        """The numbers of the games in each of a pairing's blocks."""
        seats = self.rules.players
        size = _GRADING_BLOCK - _GRADING_BLOCK % seats
        if not self.grading:
            parts = math.ceil(_BLOCKS_WANTED / math.comb(entrants, 2))
            deals = math.ceil(self.games / seats / parts)
            size = seats * min(max(deals, _FEWEST_DEALS), _MOST_DEALS)
        return [range(self.games)[first : first + size] for first in range(0, self.games, size)]


class Block(NamedTuple):
    """A run of one pairing's games, played in order by bots that are loaded afresh."""

    terms: Terms
    pairing: Pairing
    numbers: range
    entrants: Sequence[Entrant]

    def entrant(self, chair: int) -> Entrant:
        """Who sits in a chair."""
        return self.entrants[min(chair, 1)]


def read_terms(
    rules: Rules,
    games: int,
    seed: int | None,
    move_seconds: float,
    load_seconds: float | None = None,
    *,
    grading: bool = False,
) -> Terms:
    """Check a contest's arguments."""
    players = read_rules(rules).players
    if players == 1 and not grading:
        raise ValueError(
            "Bots cannot meet under rules with players=1. "
            "Use two-player rules, such as CLASSIC. For solitaire, use grade."
        )
    games = whole_number(games, "games", players, GAMES_LIMIT)
    if players == 2 and games % 2:
        raise ValueError(
            f"games must be even, because each deal is played from both seats. Try {games + 1}."
        )
    games += -games % players
    seconds = _read_seconds(move_seconds)
    return Terms(rules, games, read_seed(seed), seconds, max(seconds, LOAD_SECONDS), grading)


def _read_seconds(seconds: object) -> float:
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not float(seconds) > 0:
        raise ValueError(
            f"move_seconds must be a number above 0, such as 0.5, not {quoted(seconds)}."
        )
    return float(seconds)


def _private_seed_file() -> Path:
    return data_folder() / "marking-seed.txt"


def is_private_seed(seed: int) -> bool:
    """Return whether a seed is this user's private one, which students must not see."""
    try:
        return int(_private_seed_file().read_text()) == seed
    except (OSError, ValueError):
        return False


def marking_seed(seed: int | None) -> int:
    """The seed that was given, or else this user's private one, so that marks repeat."""
    if seed is not None or os.environ.get("CRAZY8_SEED"):
        return read_seed(seed)
    file = _private_seed_file()
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        if not file.exists():
            file.touch(0o600)
            file.write_text(f"{secrets.randbits(62)}\n")
        return read_seed(int(file.read_text()))
    except (OSError, ValueError) as error:
        raise ValueError(
            f"{file} cannot keep your seed ({error}). Delete it, or give a seed."
        ) from None
