"""Does a league's jobs: it tries out each entrant, and plays blocks of games."""

from dataclasses import replace

from ...language import gettext
from .blocks import play_block
from .bot_sandboxes import BotSandboxes
from .entrants import Entrant, Script
from .games import one_line
from .jobs import Block, BlockResult, Job, JobResult
from .remarks import Remarks
from .terms import Terms

_TRIAL_GAMES = (0, 3, 4)  # With two players, these are three deals and both seats.
_GAMES_PLAYED_TWICE = 10  # to find out whether a bot repeats
_TRIAL_OPPONENT = Entrant("", "easy")
_TRIAL_PAIRING = (0, 0)  # No real pairing is this, so a trial has deals of its own.
_ENTRANT_SIDE = 0  # In a trial, `easy` is the other side.


class Referee:
    """Does jobs one at a time, and keeps bots loaded between them.

    The user's own bots import from `path`. With `in_process`, whatever need not be confined runs
    in this very process.
    """

    def __init__(self, path: list[str], in_process: bool = False) -> None:
        self._sandboxes = BotSandboxes(path, in_process)

    def close(self) -> None:
        """Close every sandbox."""
        self._sandboxes.close()

    def do(self, job: Job) -> JobResult:
        """Do one job: try out its new entrant, if it has one, and then play its blocks of games.

        A newcomer that fails its trial is out of the contest, and the blocks are not played. A
        newcomer that takes its moves from the built-in `hard` is put out too, unless it is the
        unranked opponent that all students meet in grading.
        """
        if job.newcomer is None:
            return JobResult(newcomer=None, remarks=Remarks(), blocks=self._play_blocks(job))
        newcomer, remarks = self._try_out(job.newcomer, job.terms)
        if job.newcomer_is_ranked and remarks.calls_hard_bot:
            # Keeping it in would be unfair to the others, who would really be playing `hard`.
            newcomer.why_out = remarks.reason_for_no_mark()
        if newcomer.is_out:
            self._sandboxes.unload(newcomer.name)
            return JobResult(newcomer, remarks, blocks=[])
        if not job.blocks:  # Its games come in later jobs, so its sandbox stays loaded.
            return JobResult(newcomer, remarks, blocks=[])
        results = self._play_blocks(job)  # These are all of its games.
        self._sandboxes.unload(newcomer.name)
        return JobResult(newcomer, remarks, results)

    def _play_blocks(self, job: Job) -> list[BlockResult]:
        return [play_block(block, self._sandboxes) for block in job.blocks]

    def _try_out(self, entrant: Entrant, terms: Terms) -> tuple[Entrant, Remarks]:
        """Play a few trial games between an entrant and `easy`, to see whether it works.

        Return a copy of the entrant, and what was noticed about its bot. The copy has the notes
        from loading. If the entrant may not take part in the contest, the copy's `why_out` has the
        reason.
        """
        why_out, results = self._play_trial_games(entrant, terms)
        remarks = Remarks()
        for result in results:
            remarks = remarks.merged(result.remarks[_ENTRANT_SIDE])
        has_passed = why_out == ""
        was_cut_short = any(result.was_cut_short for result in results)  # as by a bot that hangs
        if has_passed and not was_cut_short:
            remarks = remarks.merged(self._play_twice(entrant, terms))
        notes = list(entrant.notes)
        if isinstance(entrant.source, Script):
            notes += map(one_line, entrant.source.loader.notes)
        return replace(entrant, notes=notes, why_out=why_out), remarks

    def _play_trial_games(self, entrant: Entrant, terms: Terms) -> tuple[str, list[BlockResult]]:
        """Play single games against `easy`, until the entrant finishes one with no forfeit.

        Return a reason and the result of each game. The reason is "" if the entrant may take part
        in the contest. An entrant may not take part if it does not load, or if it forfeits every
        trial game.
        """
        results = []
        for number in _TRIAL_GAMES:
            result = self._play_against_easy(entrant, terms, range(number, number + 1))
            results.append(result)
            fault = result.games[0].faults.get(_ENTRANT_SIDE, "")
            if result.did_not_load:  # Another game would fail in the same way.
                return fault, results
            if not fault:
                return "", results
        first_fault = results[0].games[0].faults[_ENTRANT_SIDE]
        return gettext("finished no trial game: {fault}").format(fault=first_fault), results

    def _play_twice(self, entrant: Entrant, terms: Terms) -> Remarks:
        """Play a few games twice over, and return remarks that say whether the moves differed.

        Only a hand-in or a pickled bot is tested. For any other entrant the remarks are empty.
        """
        is_hand_in = isinstance(entrant.source, Script)
        is_pickled_function = isinstance(entrant.source, bytes)
        if not (is_hand_in or is_pickled_function):
            # Our own levels always repeat. A function that will not pickle cannot be loaded again.
            return Remarks()
        numbers = range(min(terms.games, _GAMES_PLAYED_TWICE))
        first = self._play_against_easy(entrant, terms, numbers)
        if first.was_cut_short:  # A foul cut the games short, so there is nothing to compare.
            return first.remarks[_ENTRANT_SIDE]
        # Each block of games is played by a fork of the loaded bot. Two forks would share the state
        # of any `random.Random()` made while loading, and seem to repeat. So load the bot afresh.
        self._sandboxes.unload(entrant.name)
        second = self._play_against_easy(entrant, terms, numbers)
        moves_differ = [game.moves for game in first.games] != [game.moves for game in second.games]
        varies = moves_differ and not second.was_cut_short  # Games cut short prove nothing.
        return replace(first.remarks[_ENTRANT_SIDE], varies=varies)

    def _play_against_easy(self, entrant: Entrant, terms: Terms, numbers: range) -> BlockResult:
        block = Block(terms, _TRIAL_PAIRING, numbers, [entrant, _TRIAL_OPPONENT])
        return play_block(block, self._sandboxes)
