"""The two kinds of work that a worker is sent: an entrant's trial, and a block of games."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..bots.simple import easy
from .archive import pack_games
from .entrants import Entrant
from .referee import Foul, Played, Referee, forfeited
from .schedule import Pair, Terms
from .scores import Forfeit, Tally

_TRIAL_GAMES = 3
_DIED = "crashed Python itself, or ran out of memory."


@dataclass(frozen=True)
class Trial:
    """Finds an entrant that cannot play at all, so that no opponent has to wait for it."""

    terms: Terms
    entrant: Entrant

    def run(self, witness: Path | None = None) -> tuple[str, str | None]:
        """The entrant's name, and why it is out: it does not load, or is late in every game."""
        referee, reason = Referee(self.terms, (0, 0), witness), None
        with referee.presiding():
            try:
                referee.seat(self.entrant)
                referee.seat(Entrant("easy", easy))
            except Foul as failure:
                return self.entrant.name, failure.reason
            for number in range(_TRIAL_GAMES):
                _, foul = referee.play(2 * number)
                reason = foul.reason if foul and foul.final and foul.side == 0 else None
                if reason is None:
                    break
        return self.entrant.name, reason

    def died(self, side: int) -> tuple[str, str | None]:
        """The result when the trial kills its process."""
        return self.entrant.name, _DIED


class Report(NamedTuple):
    """What came of a block: each side's tally, and the games, packed."""

    pair: Pair
    numbers: range
    tallies: list[Tally]
    games: bytes


@dataclass(frozen=True)
class Block:
    """A run of one pair's games, played in order by bots that are loaded afresh."""

    terms: Terms
    pair: Pair
    numbers: range
    entrants: tuple[Entrant, Entrant]

    def run(self, witness: Path | None = None) -> Report:
        """Play the games."""
        referee = Referee(self.terms, self.pair, witness)
        with referee.presiding():
            try:
                for entrant in self.entrants:
                    referee.seat(entrant)
            except Foul as foul:
                return self.walkover({foul.side: foul.reason})
            return self._report(self._play(referee))

    def _play(self, referee: Referee) -> list[Played]:
        games = []
        for number in self.numbers:
            played, foul = referee.play(number)
            games.append(played)
            if foul and foul.final:
                unplayed = forfeited({foul.side: f"in game {number + 1}, it {foul.reason}"})
                return games + [unplayed] * (len(self.numbers) - len(games))
        return games

    def walkover(self, faults: dict[int, str]) -> Report:
        """The result when the sides in `faults` forfeit every game unplayed."""
        return self._report([forfeited(faults)] * len(self.numbers))

    def died(self, side: int) -> Report:
        """The result when one side's code kills the process."""
        return self.walkover({side: _DIED})

    def _report(self, games: list[Played]) -> Report:
        tallies = [self._tally(games, side) for side in (0, 1)]
        record = pack_games([(game.moves, game.faults) for game in games])
        return Report(self.pair, self.numbers, tallies, record)

    def _tally(self, games: list[Played], side: int) -> Tally:
        opponent = self.entrants[1 - side].name
        forfeits = [
            Forfeit(number + 1, opponent, reason)
            for number, game in zip(self.numbers, games, strict=True)
            if (reason := game.faults[side])
        ]
        tally = Tally(forfeits=len(forfeits), first_forfeit=min(forfeits, default=None))
        for first, second in zip(games[::2], games[1::2], strict=True):
            tally.count_deal(first.results[side], second.results[side])
        return tally
