"""Plays a contest's trials and games, and keeps what came of them."""

import dataclasses
import pickle
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..bots.simple import easy
from ..coach.par import ParUnknown, par
from ..engine.checks import quoted, whole_number
from ..engine.game.log import Log
from ..english.grammar import listed
from .entrants import Entrant, enter
from .referee import NOT_LOADED, REFEREEING, Played, forfeited
from .runners import Runner, open_runner
from .schedule import Block, Pairing, Terms
from .scores import LOSS, WIN, Forfeit, Tally

_TRIAL_GAMES = (0, 3, 4)  # three deals, and both seats


class League:
    """A contest's results. It holds no bot. `out` says who failed the trial, and why."""

    def __init__(self, names: Sequence[str], terms: Terms) -> None:
        self.names, self.terms = tuple(names), terms
        self.out: dict[str, str] = {}
        self.warnings: dict[str, str] = {}
        has_opponent = terms.grading and terms.rules.players == 2
        self.ranked_names = self.names[:-1] if has_opponent else self.names
        # By name and then by opponent, which is "" at solitaire.
        self.tallies: dict[str, dict[str, Tally]] = {name: {} for name in names}
        # Games are kept, not played again on demand: a bot may be slow, or late only once.
        self._kept: dict[tuple[Pairing, range], bytes] = {}
        self._pars: dict[int, int | None] = {}
        self._over_par: dict[str, Counter[int]] = {name: Counter() for name in names}

    def add(self, block: Block, games: Sequence[Played]) -> None:
        """Count a block. The order of blocks makes no difference."""
        self._kept[block.pairing, block.numbers] = zlib.compress(pickle.dumps(games), level=1)
        for side, name, opponent in self._sides(block.pairing):
            self.note_warning(name, side, games[-1])
            numbered = zip(block.numbers, games, strict=True)
            lost = [
                Forfeit(n + 1, opponent, g.faults[side]) for n, g in numbered if side in g.faults
            ]
            tally = Tally(forfeits=len(lost), first_forfeit=min(lost, default=None))
            results, step = [game.results[side] for game in games], len(block.pairing)
            for first in range(0, len(results), step):
                tally.count_deal(*results[first : first + step])
            self.tallies[name][opponent] = self.tallies[name].get(opponent, Tally()) + tally
            if not opponent:
                self._count_draws(name, block, games)

    def note_warning(self, name: str, side: int, game: Played) -> None:
        """Keep one warning for an entrant: the same one, in whatever order the blocks come."""
        if game.warnings and (warning := game.warnings[side]):
            self.warnings[name] = min(warning, self.warnings.get(name, warning))

    def add_walkovers(self, pairing: Pairing) -> None:
        """Count the games of a bot that is out. They are wins only for a bot with no others."""
        for _, name, opponent in self._sides(pairing):
            if name in self.out or len(self.out) == len(self.names) - 1:
                tally = Tally(forfeits=self.terms.games if name in self.out else 0)
                results = [LOSS if name in self.out else WIN] * len(pairing)
                tally.count_deal(*results, times=self.terms.games // len(pairing))
                self.tallies[name][opponent] = tally

    def absentees(self, pairing: Pairing) -> dict[int, str]:
        """The sides that are out, and why."""
        return {side: self.out[name] for side, name, _ in self._sides(pairing) if name in self.out}

    def _sides(self, pairing: Pairing) -> Iterator[tuple[int, str, str]]:
        names = [*(self.names[place] for place in pairing), ""]
        return ((side, names[side], names[1 - side]) for side in range(len(pairing)))

    def _count_draws(self, name: str, block: Block, games: Sequence[Played]) -> None:
        for number, game in zip(block.numbers, games, strict=True):
            if game.results[0] == WIN and (fewest := self._par(number)) is not None:
                self._over_par[name][game.moves.splitlines().count("draw") - fewest] += 1

    def _par(self, number: int) -> int | None:
        if number not in self._pars:
            self._pars[number] = None
            with suppress(ParUnknown):
                self._pars[number] = par(self.terms.deal((0,), number))
        return self._pars[number]

    def draws_over_par(self, name: str) -> float | None:
        """The mean over the games of solitaire that were won and whose par is known."""
        games = self._over_par[name]
        return sum(games.elements()) / games.total() if games else None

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
        comments = {len(game.log.moves): " ".join(note.split())} if note else {}
        return dataclasses.replace(game.log, comments=comments)


def play_league(entrants: Sequence[Entrant], terms: Terms, jobs: int | None) -> League:
    """Try each entrant out, then play every pairing's games behind a progress bar."""
    from .progress import progress_bar  # Not at the top: workers start sooner without tqdm.

    if REFEREEING.get():
        raise RuntimeError(
            'a bot cannot start a contest. Put this line under `if __name__ == "__main__":`'
        )
    total = terms.games * sum(1 for _ in terms.pairings(len(entrants)))
    with open_runner(entrants, jobs) as run, progress_bar(total) as advance:
        league = League([e.name for e in entrants], terms)
        _hold_trials(league, entrants, run)
        _require_opponent(league)
        for pairing in filter(league.absentees, terms.pairings(len(entrants))):
            league.add_walkovers(pairing)
            advance(terms.games)
        for block, games in run(_blocks(league, entrants)):
            league.add(block, games)
            advance(len(games))
    return league


def _hold_trials(league: League, entrants: Sequence[Entrant], run: Runner) -> None:
    """Put out whoever does not load, or finishes none of its trial games against `easy`."""
    terms, out = league.terms, league.out
    opponents = [enter("easy", easy)] * (terms.rules.players - 1)
    for number in _TRIAL_GAMES:
        games = range(number, number + 1)
        trials = [Block(terms, (0, 0), games, [entrant, *opponents]) for entrant in entrants]
        for block, [played] in run(trials):
            name, fault = block.entrants[0].name, played.faults.get(0)
            league.note_warning(name, 0, played)
            if fault is None:
                out.pop(name, None)
            else:
                unfinished = "" if fault.startswith(NOT_LOADED) else "finished no trial game: "
                out.setdefault(name, unfinished + fault)
        entrants = [e for e in entrants if not out.get(e.name, NOT_LOADED).startswith(NOT_LOADED)]


def _require_opponent(league: League) -> None:
    name = league.names[-1]
    if name in league.out and name not in league.ranked_names:
        raise ValueError(f"Mend or change the opponent: {name} {league.out[name]}")


def _blocks(league: League, entrants: Sequence[Entrant]) -> Iterator[Block]:
    runs = league.terms.runs(len(entrants))
    for pairing in league.terms.pairings(len(entrants)):
        if not league.absentees(pairing):
            playing = [entrants[place] for place in pairing]
            yield from (Block(league.terms, pairing, numbers, playing) for numbers in runs)


class Row(NamedTuple):
    """One entrant's results. `low` and `high` bound the 95% interval of its win rate.

    A tie counts as half a win. `losses` includes `forfeits`, and `reason` tells of the first.
    At solitaire, `draws_over_par` is the mean over the games won, if par is known.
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
    draws_over_par: float | None


def ranked(league: League) -> list[Row]:
    """A row for each entrant, best first. Equal win rates share a rank."""
    totals = {name: sum(league.tallies[name].values(), Tally()) for name in league.ranked_names}
    rows = []
    for name, tally in totals.items():
        rank = 1 + sum(other.win_rate > tally.win_rate for other in totals.values())
        losses, ties, wins = tally.games
        counts = sum(tally.games), wins, ties, losses, tally.forfeits
        reason = league.out.get(name) or _first_forfeit(tally)
        over_par = league.draws_over_par(name)
        rows.append(Row(rank, name, tally.win_rate, *tally.interval, *counts, reason, over_par))
    return sorted(rows, key=lambda row: (row.rank, row.name.casefold()))


def _first_forfeit(tally: Tally) -> str:
    if not (first := tally.first_forfeit):
        return ""
    against = f" against {first.opponent}" if first.opponent else ""
    return f"game {first.game}{against}: {first.reason}"
