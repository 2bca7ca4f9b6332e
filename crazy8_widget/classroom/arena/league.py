"""Holds a contest's trials and games, and keeps what came of them."""

import math
import pickle
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...coach.par import ParUnknown, par
from ...engine.checks import quoted, whole_number
from ...engine.game.log import Log
from ...engine.sentences.grammar import listed
from ...language import gettext
from .entrants import Entrant, Script
from .games import PlayedGame, forfeited_game
from .jobs import Block, BlockResult, Job, JobResult
from .remarks import Remarks
from .runners import open_runner
from .scores import WIN, Forfeit, Tally
from .terms import Pairing, Terms


class Row(NamedTuple):
    """One entrant's results in a tournament or in grading.

    Attributes:
        rank: Its place, counted from 1. Equal win rates share a place.
        name: The entrant's name.
        win_rate: Its share of the games, in which a tie splits the win. It is NaN for a hand-in
            that could not safely be marked.
        low, high: The ends of the win rate's 95% interval.
        games, wins, ties, losses: Counts of its games. The losses include the forfeits.
        forfeits: The games that it lost by a crash, an illegal move or a late one.
        reason: Why it has no mark or is out, or else why it first forfeited.
        id: The student's id on the course site.
        file: The file that was run.
        notes: What was passed over in loading, and what else a teacher should know.
        draws_over_par: At solitaire, the mean over the games that it won.

    >>> row = c8.tournament(["easy", "medium"], games=20, seed=1).rows[0]
    >>> row.rank, row.games, row.forfeits
    (1, 20, 0)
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
        self.terms = terms
        self.entrants = {entrant.name: entrant for entrant in entrants}
        self.names = tuple(self.entrants)
        # In grading, the last entrant is the opponent that all students meet, and gets no rank.
        self.has_common_opponent = terms.grading and terms.rules.players > 1
        self.ranked_names = self.names[:-1] if self.has_common_opponent else self.names
        # `tallies[name][opponent]` counts one entrant's games. At solitaire the opponent is "".
        self.tallies: dict[str, dict[str, Tally]] = {name: {} for name in self.names}
        self.remarks = {name: Remarks() for name in self.names}
        # Each block's games, by pairing and then by game numbers. They are kept for making logs,
        # since playing them again could be slow, or differ if a bot once ran out of time.
        self._compressed_games: dict[Pairing, dict[range, bytes]] = {}
        self._pars: dict[int, int | None] = {}  # by the number of the game
        self._draws_over_par: dict[str, Counter[int]] = {name: Counter() for name in self.names}

    @property
    def reasons_out(self) -> dict[str, str]:
        """For each entrant that is out of the contest, and so plays no games, the reason."""
        names_out = [name for name, entrant in self.entrants.items() if entrant.is_out]
        return {name: self._why_unmarked_or_out(name) for name in names_out}

    @property
    def warnings(self) -> dict[str, str]:
        """The warning for each entrant that has one."""
        texts = {name: remarks.full_warning() for name, remarks in self.remarks.items()}
        return {name: text for name, text in texts.items() if text}

    def add(self, result: JobResult) -> None:
        """Record what one job did.

        A job may have given a new entrant its trial games. The league then keeps the updated
        entrant from the job. A job may also have played blocks, which are runs of games. Results
        may be added in any order.
        """
        if result.newcomer is not None:
            self.entrants[result.newcomer.name] = result.newcomer
            self._add_remarks(result.newcomer.name, result.remarks)
        for block in result.blocks:
            self._add_block(block)

    def _add_remarks(self, name: str, remarks: Remarks) -> None:
        self.remarks[name] = self.remarks[name].merged(remarks)

    def _add_block(self, block: BlockResult) -> None:
        """Record a block, which is a run of games between the same entrants.

        The games are stored, so that their logs can be made later. Each entrant's tally of wins,
        and the remarks on its behaviour, are brought up to date.
        """
        games_by_numbers = self._compressed_games.setdefault(block.pairing, {})
        games_by_numbers[block.numbers] = zlib.compress(pickle.dumps(block.games), level=1)
        for side, name, opponent in self._sides(block.pairing):
            self._add_remarks(name, block.remarks[side])
            so_far = self.tallies[name].get(opponent, Tally())
            self.tallies[name][opponent] = so_far + self._tally(block, side, opponent)
            if self.terms.rules.players == 1:
                self._count_draws_over_par(name, block)

    def _tally(self, block: BlockResult, side: int, opponent: str) -> Tally:
        """Return the wins and forfeits of one side in a block of games.

        `side` is 0 for the first of the two entrants and 1 for the second. A game records only the
        first side's share of WIN, and the rest is the second side's. Each deal is played once from
        every seat, and those games are counted together.
        """
        forfeits = []
        shares = []
        for number, game in zip(block.numbers, block.games, strict=True):
            shares.append(game.share if side == 0 else WIN - game.share)
            if side in game.faults:
                shown_number = number + 1  # Users count games from 1.
                forfeits.append(Forfeit(shown_number, opponent, game.faults[side]))
        tally = Tally(forfeits=len(forfeits), first_forfeit=min(forfeits, default=None))
        games_per_deal = self.terms.rules.players
        for first in range(0, len(shares), games_per_deal):
            tally.count_deal(shares[first : first + games_per_deal])
        return tally

    def _count_draws_over_par(self, name: str, block: BlockResult) -> None:
        """Record, for each game of solitaire that `name` won, how many needless draws it took.

        Par is the fewest draws that can win the deal. A game whose par is not known is left out.
        """
        for number, game in zip(block.numbers, block.games, strict=True):
            if game.share == 0:  # It was lost.
                continue
            fewest_draws = self._par(number)
            if fewest_draws is not None:
                draws = game.moves.splitlines().count("draw")
                self._draws_over_par[name][draws - fewest_draws] += 1

    def _par(self, number: int) -> int | None:
        """Return the fewest draws that win solitaire game `number`, or None if that is unknown."""
        if number not in self._pars:
            try:
                any_pairing = (0,)  # At solitaire, every entrant gets the same deals.
                self._pars[number] = par(self.terms.deal(any_pairing, number))
            except ParUnknown:
                self._pars[number] = None
        return self._pars[number]

    def add_walkovers(self, pairing: Pairing) -> None:
        """Tally the games that were not played because an entrant is out of the contest.

        `pairing` says which entrants were to meet. An entrant that is out forfeits every game. Its
        opponent is given the wins only if all the other entrants are out, since the opponent would
        otherwise have no games at all.
        """
        names_still_in = [name for name in self.names if not self.entrants[name].is_out]
        for _, name, opponent in self._sides(pairing):
            if self.entrants[name].is_out:
                self.tallies[name][opponent] = self._walkover_tally(0, forfeits=self.terms.games)
            elif names_still_in == [name]:
                self.tallies[name][opponent] = self._walkover_tally(WIN, forfeits=0)

    def _walkover_tally(self, share: int, forfeits: int) -> Tally:
        """Return a tally of a pairing's games in which each brought the same `share`: WIN or 0."""
        games_per_deal = self.terms.rules.players  # Each deal is played once from every seat.
        deal_count = self.terms.games // games_per_deal
        tally = Tally(forfeits=forfeits)
        tally.count_deal([share] * games_per_deal, times=deal_count)
        return tally

    def reasons_out_by_side(self, pairing: Pairing) -> dict[int, str]:
        """Return why each entrant of a pairing is out of the contest, for those that are out.

        The keys are sides: 0 is the pairing's first entrant, and 1 is its second.
        """
        reasons = {}
        for side, name, _ in self._sides(pairing):
            if self.entrants[name].is_out:
                reasons[side] = self._why_unmarked_or_out(name)
        return reasons

    def _sides(self, pairing: Pairing) -> list[tuple[int, str, str]]:
        """Return (side, name, opponent's name) for each entrant in `pairing`.

        The first entrant is side 0, and the second is side 1. At solitaire there is only one side,
        and the opponent's name is "".
        """
        names = [self.names[place] for place in pairing]
        if len(names) == 1:
            return [(0, names[0], "")]
        first, second = names
        return [(0, first, second), (1, second, first)]

    def blocks(self, pairing: Pairing) -> list[Block]:
        """Return the games between a pairing's entrants, cut into runs for workers to play."""
        sides = [self.entrants[self.names[place]] for place in pairing]
        all_numbers = self.terms.block_numbers(len(self.names))
        return [Block(self.terms, pairing, numbers, sides) for numbers in all_numbers]

    def has_played(self, pairing: Pairing) -> bool:
        """Return whether any of a pairing's games have been counted."""
        return pairing in self._compressed_games

    def rows(self) -> list[Row]:
        """Return a row for each ranked entrant, best first. Equal win rates share a rank."""
        totals = {name: sum(self.tallies[name].values(), Tally()) for name in self.ranked_names}
        rates = {}  # For ranking, an entrant with no mark counts as having won nothing.
        for name, tally in totals.items():
            rates[name] = 0.0 if self._is_left_to_teacher(name) else tally.win_rate
        rows = []
        for name, tally in totals.items():
            better = [rate for rate in rates.values() if rate > rates[name]]
            rows.append(self._row(name, tally, rank=len(better) + 1))
        return sorted(rows, key=lambda row: (row.rank, row.name.casefold()))

    def _row(self, name: str, tally: Tally, rank: int) -> Row:
        """Return the row of an entrant, from the tally of all its games.

        An entrant whose mark is left to the teacher gets NaN for its win rate and its interval.
        """
        entrant = self.entrants[name]
        if self._is_left_to_teacher(name):
            win_rate = low = high = math.nan
        else:
            win_rate = tally.win_rate
            low, high = tally.interval
        games = tally.games.total()
        # `tally.games` counts the games by the entrant's share of each win, from 0 up to WIN.
        wins = tally.games[WIN]
        losses = tally.games[0]
        return Row(
            rank=rank,
            name=name,
            win_rate=win_rate,
            low=low,
            high=high,
            games=games,
            wins=wins,
            ties=games - wins - losses,
            losses=losses,
            forfeits=tally.forfeits,
            reason=self._why_unmarked_or_out(name) or _describe_forfeit(tally.first_forfeit),
            id=entrant.id,
            file=entrant.file,
            notes=" ".join(self._notes(name, tally)),
            draws_over_par=_mean(self._draws_over_par[name]),
        )

    def _is_left_to_teacher(self, name: str) -> bool:
        """Return whether the teacher must give an entrant's mark, as its win rate cannot stand."""
        return bool(self._why_unmarked(name))

    def _why_unmarked(self, name: str) -> str:
        """Return why an entrant's mark is left to the teacher, or "" if its win rate can stand.

        There are two kinds of reason. The entrant's files could not be run, through no fault of its
        author's. Or something was noticed in play that makes its results unsafe. The second kind
        does not apply to the opponent that all students meet in grading, which gets no mark.
        """
        entrant = self.entrants[name]
        if entrant.undecided:
            return entrant.why_out
        reason = self.remarks[name].reason_for_no_mark()
        if reason and name in self.ranked_names:
            return gettext("was not marked: {reason}").format(reason=reason)
        return ""

    def _why_unmarked_or_out(self, name: str) -> str:
        """Return why an entrant has no mark or plays no games, or "" if neither is so."""
        return self._why_unmarked(name) or self.entrants[name].why_out

    def _notes(self, name: str, tally: Tally) -> list[str]:
        """Return the sentences for the notes in an entrant's row. `tally` counts all its games."""
        entrant = self.entrants[name]
        remarks = self.remarks[name]
        notes = [*entrant.notes, *remarks.notes()]
        # A teacher who must give the mark is told the win rate, if the bot earned it by itself.
        played_its_own_games = not entrant.is_out and not remarks.calls_hard_bot
        if self._is_left_to_teacher(name) and played_its_own_games:
            sentence = gettext("As it stood, it won {rate} of its games.")
            notes.append(sentence.format(rate=f"{tally.win_rate:.1%}"))
        if remarks.full_warning():
            notes.append(gettext("Warning: {warning}").format(warning=remarks.full_warning()))
        return notes

    def place(self, name: str) -> int:
        """Return a ranked entrant's index in `names`. Raises ValueError for any other name."""
        if name not in self.ranked_names:
            choices = listed([repr(name) for name in self.ranked_names], "or")
            raise ValueError(f"{quoted(name)} did not take part. Choose {choices}.")
        return self.names.index(name)

    def log(self, pairing: Pairing, number: int) -> Log:
        """Return one of a pairing's games, counted from 1, with any forfeit as a comment."""
        index = whole_number(number, "number", 1, self.terms.games) - 1
        names = [self.names[place] for place in pairing]
        played = self._played_game(pairing, index)
        game = self.terms.deal(pairing, index, names)
        for move in played.moves.splitlines():
            game.apply(move)
        forfeits = [f"{names[side]} forfeits: {why}" for side, why in played.faults.items()]
        words = " ".join(forfeits).split()
        comment = " ".join(words)  # It is on one line, even if a name holds a line break.
        return game.log.annotate(len(game.log.moves), comment)

    def _played_game(self, pairing: Pairing, number: int) -> PlayedGame:
        """Return the result of one of a pairing's games, counted from 0."""
        reasons_out = self.reasons_out_by_side(pairing)
        if reasons_out:  # An entrant was out of the contest, so the game was never played.
            return forfeited_game(self.terms, reasons_out)
        blocks = self._compressed_games[pairing]  # by the range of each block's game numbers
        block_numbers = next(numbers for numbers in blocks if number in numbers)
        games: list[PlayedGame] = pickle.loads(zlib.decompress(blocks[block_numbers]))
        return games[block_numbers.index(number)]


def _describe_forfeit(forfeit: Forfeit | None) -> str:
    """Return which game was forfeited and why, or "" for None."""
    if forfeit is None:
        return ""
    if forfeit.opponent:
        sentence = gettext("game {number} against {opponent}: {reason}")
    else:
        sentence = gettext("game {number}: {reason}")
    return sentence.format(number=forfeit.game, opponent=forfeit.opponent, reason=forfeit.reason)


def _mean(counts: Counter[int]) -> float | None:
    """Return the mean of some counted numbers, or None if there are none."""
    if not counts:
        return None
    return sum(counts.elements()) / counts.total()


def play_league(entrants: Sequence[Entrant], terms: Terms, jobs: int | None) -> League:
    """Play a whole contest behind a progress bar, and return its results.

    `terms` are the contest's settings. Each entrant first plays a few trial games, and is out of
    the contest if it cannot finish any. Then the real games are played, in `jobs` workers at once.
    In grading, all students meet one common opponent. That opponent is tried first, and ValueError
    is raised if it cannot play.
    """
    from ..progress import progress_bar  # It imports tqdm, which is slow.

    league = League(entrants, terms)
    pairings = terms.pairings(len(entrants))
    with open_runner(entrants, jobs) as run, progress_bar(terms.games * len(pairings)) as advance:

        def do_jobs(stage: Iterable[Job]) -> None:
            for result in run(stage):
                league.add(result)
                advance(result.game_count)

        opponent = _common_opponent(league)
        if opponent is not None and not opponent.is_out:
            do_jobs([Job(terms, newcomer=opponent, newcomer_is_ranked=False)])  # its trial games
        _check_opponent(league)
        do_jobs(_entrant_trials(league, pairings))
        do_jobs(_remaining_blocks(league, pairings))
    for pairing in pairings:
        if league.reasons_out_by_side(pairing):
            league.add_walkovers(pairing)
    # Drop the bots, since the results may be kept or pickled long after the bots' files are gone.
    league.entrants = {name: replace(each, source=None) for name, each in league.entrants.items()}
    return league


def _common_opponent(league: League) -> Entrant | None:
    """Return the opponent that every student meets in grading, or None if there is none.

    That opponent is entered after all the students.
    """
    if league.has_common_opponent:
        return league.entrants[league.names[-1]]
    return None


def _check_opponent(league: League) -> None:
    """Raise ValueError if the opponent that all students meet is broken or only partly loaded.

    Do nothing in a contest that has no such opponent.
    """
    opponent = _common_opponent(league)
    if opponent is None:
        return
    if opponent.is_out:
        raise ValueError(f"Mend or change the opponent: {opponent.name} {opponent.why_out}")
    problem = league.remarks[opponent.name].load_problem
    if problem:
        raise ValueError(f"Mend or change the opponent, {opponent.name}: {problem}")


def _entrant_trials(league: League, pairings: list[Pairing]) -> Iterator[Job]:
    """Yield a job for each ranked entrant, in which trial games show whether the entrant works.

    In grading, `pairings` has one pairing for each student, in the order of the league's names. A
    hand-in's real games then go in the same job as its trial, so that only one process need load
    the hand-in. An entrant that is already out of the contest gets no job.
    """
    for index, name in enumerate(league.ranked_names):
        entrant = league.entrants[name]
        if entrant.is_out:
            continue
        is_hand_in = isinstance(entrant.source, Script)
        if league.terms.grading and is_hand_in:
            real_games = league.blocks(pairings[index])
            yield Job(league.terms, newcomer=entrant, blocks=real_games)
        else:
            yield Job(league.terms, newcomer=entrant)


def _remaining_blocks(league: League, pairings: list[Pairing]) -> Iterator[Job]:
    """Yield a job for each block (a run of games) that is still to be played.

    A pairing is passed over if its games were played with a trial, or if one of its entrants is out
    of the contest.
    """
    for pairing in pairings:
        has_entrant_out = bool(league.reasons_out_by_side(pairing))
        if has_entrant_out or league.has_played(pairing):
            continue
        for block in league.blocks(pairing):
            yield Job(league.terms, blocks=[block])
