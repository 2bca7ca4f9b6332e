"""Holds a contest's trials and games, and keeps what came of them."""

import math
import pickle
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ...coach.par import ParUnknown, par
from ...engine.checks import quoted, whole_number
from ...engine.game.log import Log
from ...engine.sentences.grammar import listed
from .entrants import Entrant, Script
from .referee import Job, Played, forfeited
from .runners import open_runner
from .schedule import Block, Pairing, Terms
from .scores import WIN, Forfeit, Tally


class Row(NamedTuple):
    """One entrant's results. `low` and `high` bound the 95% interval of its win rate.

    A tie splits a win. `losses` includes `forfeits`, and `reason` tells of the first. A hand-in
    that could not safely be marked has NaN for its rate. `file` is what was run, and `notes` tell
    what was passed over. At solitaire, `draws_over_par` is the mean over the games won.
    """

    rank: int
    name: str
    win_rate: float
    low: float
    high: float
    games: int
    wins: int
    ties: int
    losses: int
    forfeits: int
    reason: str
    id: str
    file: str
    notes: str
    draws_over_par: float | None


class League:
    """A contest's results. In grading, the last entrant is everyone's opponent."""

    def __init__(self, entrants: Sequence[Entrant], terms: Terms) -> None:
        self.entrants, self.terms = {each.name: each for each in entrants}, terms
        self.names = tuple(self.entrants)
        self.warnings: dict[str, str] = {}
        has_opponent = terms.grading and terms.rules.players > 1
        self.ranked_names = self.names[:-1] if has_opponent else self.names
        # By name and then by opponent, which is "" at solitaire.
        self.tallies: dict[str, dict[str, Tally]] = {name: {} for name in self.names}
        # Games are kept, not played again on demand: a bot may be slow, or late only once.
        self._kept: dict[tuple[Pairing, range], bytes] = {}
        self._pars: dict[int, int | None] = {}
        self._over_par: dict[str, Counter[int]] = {name: Counter() for name in self.names}

    @property
    def out(self) -> dict[str, str]:
        """Who plays no games, and why."""
        return {name: entrant.out for name, entrant in self.entrants.items() if entrant.out}

    def add(self, job: Job) -> int:
        """Count a job, and return its number of games. The order of jobs makes no difference."""
        if job.trial:
            self.entrants[job.trial.name] = job.trial
        for name, warning in job.warnings.items():
            self.warnings[name] = min(warning, self.warnings.get(name, warning))
        for block, games in zip(job.blocks, job.games, strict=True):
            self._kept[block.pairing, block.numbers] = zlib.compress(pickle.dumps(games), level=1)
            for side, name, opponent in self._sides(block.pairing):
                self._count(name, opponent, side, dict(zip(block.numbers, games, strict=True)))
        return sum(map(len, job.games))

    def _count(self, name: str, opponent: str, side: int, games: dict[int, Played]) -> None:
        lost = [
            Forfeit(n + 1, opponent, g.faults[side]) for n, g in games.items() if side in g.faults
        ]
        tally = Tally(forfeits=len(lost), first_forfeit=min(lost, default=None))
        shares = [WIN - game.share if side else game.share for game in games.values()]
        for first in range(0, len(shares), seats := self.terms.rules.players):
            tally.count_deal(shares[first : first + seats])
        self.tallies[name][opponent] = self.tallies[name].get(opponent, Tally()) + tally
        for number, game in games.items() if seats == 1 else ():
            if game.share and (fewest := self._par(number)) is not None:
                self._over_par[name][game.moves.splitlines().count("draw") - fewest] += 1

    def _par(self, number: int) -> int | None:
        if number not in self._pars:
            self._pars[number] = None
            with suppress(ParUnknown):
                self._pars[number] = par(self.terms.deal((0,), number))
        return self._pars[number]

    def add_walkovers(self, pairing: Pairing) -> None:
        """Count the games of a bot that is out. They are wins only for a bot with no others."""
        out, games, seats = self.out, self.terms.games, self.terms.rules.players
        for _, name, opponent in self._sides(pairing):
            if name in out or len(out) == len(self.names) - 1:
                tally = self.tallies[name][opponent] = Tally(forfeits=games * (name in out))
                tally.count_deal([0 if name in out else WIN] * seats, times=games // seats)

    def absentees(self, pairing: Pairing) -> dict[int, str]:
        """The sides that are out, and why."""
        sides = ((side, self.entrants[name].out) for side, name, _ in self._sides(pairing))
        return {side: why for side, why in sides if why}

    def _sides(self, pairing: Pairing) -> Iterator[tuple[int, str, str]]:
        names = [*(self.names[place] for place in pairing), ""]
        return ((side, names[side], names[1 - side]) for side in range(len(pairing)))

    def blocks(self, pairing: Pairing) -> list[Block]:
        """A pairing's games, cut into blocks."""
        playing = [self.entrants[self.names[place]] for place in pairing]
        return [
            Block(self.terms, pairing, run, playing) for run in self.terms.runs(len(self.names))
        ]

    def rows(self) -> list[Row]:
        """A row for each entrant, best first. Equal win rates share a rank."""
        totals = {name: sum(self.tallies[name].values(), Tally()) for name in self.ranked_names}
        rates = [tally.win_rate for tally in totals.values()]
        rows = [
            self._row(name, tally, 1 + sum(r > tally.win_rate for r in rates))
            for name, tally in totals.items()
        ]
        return sorted(rows, key=lambda row: (row.rank, row.name.casefold()))

    def _row(self, name: str, tally: Tally, rank: int) -> Row:
        entrant, over_par, reason = self.entrants[name], self._over_par[name], ""
        if first := tally.first_forfeit:
            against = first.opponent and f" against {first.opponent}"
            reason = f"game {first.game}{against}: {first.reason}"
        rate, low, high = [math.nan] * 3 if entrant.undecided else (tally.win_rate, *tally.interval)
        games, wins, losses = tally.games.total(), tally.games[WIN], tally.games[0]
        counts = games, wins, games - wins - losses, losses, tally.forfeits
        notes = entrant.notes + [f"Warning: {self.warnings.get(name)}"] * (name in self.warnings)
        mean = sum(over_par.elements()) / over_par.total() if over_par else None
        told = entrant.out or reason, entrant.id, entrant.file, " ".join(notes)
        return Row(rank, name, rate, low, high, *counts, *told, mean)

    def place(self, name: str) -> int:
        """An entrant's place among the names."""
        if name not in self.ranked_names:
            choices = listed([repr(name) for name in self.ranked_names], "or")
            raise ValueError(f"{quoted(name)} did not take part. Choose {choices}.")
        return self.names.index(name)

    def _played(self, pairing: Pairing, number: int) -> Played:
        block = next(run for who, run in self._kept if who == pairing and number in run)
        games: list[Played] = pickle.loads(zlib.decompress(self._kept[pairing, block]))
        return games[block.index(number)]

    def log(self, pairing: Pairing, number: int) -> Log:
        """One game, counted from 1, with any forfeit as a comment."""
        number = whole_number(number, "number", 1, self.terms.games) - 1
        names, absent = [self.names[place] for place in pairing], self.absentees(pairing)
        played = forfeited(self.terms, absent) if absent else self._played(pairing, number)
        game = self.terms.deal(pairing, number, names)
        for move in played.moves.splitlines():
            game.apply(move)
        note = " ".join(f"{names[side]} forfeits: {why}" for side, why in played.faults.items())
        return game.log.annotate(len(game.log.moves), " ".join(note.split()))


def play_league(entrants: Sequence[Entrant], terms: Terms, jobs: int | None) -> League:
    """Try each entrant out, then play every pairing's games behind a progress bar."""
    from ..progress import progress_bar

    league, pairings = League(entrants, terms), list(terms.pairings(len(entrants)))
    with open_runner(entrants, jobs) as run, progress_bar(terms.games * len(pairings)) as advance:
        for stage in (_opponents_trial, _trials, _games):
            for job in run(stage(league, pairings)):
                advance(league.add(job))
    for pairing in filter(league.absentees, pairings):
        league.add_walkovers(pairing)
    league.entrants = {name: replace(each, source=None) for name, each in league.entrants.items()}
    return league


def _opponents_trial(league: League, _: list[Pairing]) -> list[Job]:
    opponents = [league.entrants[name] for name in league.names[len(league.ranked_names) :]]
    return [Job(league.terms, each) for each in opponents if not each.out]


def _trials(league: League, pairings: list[Pairing]) -> list[Job]:
    """In grading, a hand-in's games go with its trial, so that it is loaded only once."""
    if league.names[-1] in league.out and league.names[-1] not in league.ranked_names:
        name = league.names[-1]
        raise ValueError(f"Mend or change the opponent: {name} {league.out[name]}")
    jobs = [Job(league.terms, league.entrants[name]) for name in league.ranked_names]
    for job, pairing in zip(jobs, pairings, strict=False):
        if league.terms.grading and job.trial and isinstance(job.trial.source, Script):
            job.blocks = league.blocks(pairing)
    return [job for job in jobs if job.trial and not job.trial.out]


def _games(league: League, pairings: list[Pairing]) -> Iterator[Job]:
    unplayed = [
        p for p in pairings if not league.absentees(p) and not league.tallies[league.names[p[0]]]
    ]
    return (Job(league.terms, None, [block]) for p in unplayed for block in league.blocks(p))
