"""Plays a contest's games. The deals, the scores and the levels stay here, and bots in guests."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from ...engine.game.game import Game
from ...engine.game.players import BUILT_IN_BOTS
from ...engine.moves import Move
from ...engine.sentences.refusals import describe_illegal
from ..handins.loading import AnySandbox, LoadError
from .bot_worker import BotWorker, pack_view
from .entrants import Entrant, Script
from .schedule import Block, Terms
from .scores import WIN
from .seating import Seating

NOT_LOADED = "did not load: "
_REASON_LIMIT = 500
_TRIAL_GAMES = (0, 3, 4)  # three deals, and both seats
_DIED = "crashed Python itself, or ran out of memory."


class Foul(Exception):
    """One side forfeits. After a `final` foul it plays no more games of the block."""

    def __init__(self, chair: int, reason: object, final: bool = False) -> None:
        self.side, self.reason, self.final = min(chair, 1), tidied(reason), final


def tidied(reason: object) -> str:
    """A guest's words, on one short line. An address would make results differ from run to run."""
    words = re.sub(r" at 0x[0-9a-fA-F]+", "", " ".join(str(reason).split()))
    return words.encode(errors="replace").decode()[:_REASON_LIMIT]


class Played(NamedTuple):
    """One game: its moves, a line each; the first side's share of `WIN`; who forfeits, and why."""

    moves: str
    share: int
    faults: dict[int, str]


def forfeited(terms: Terms, faults: dict[int, str], moves: str = "") -> Played:
    """A game that is lost by the sides in `faults`. The other seats share the win."""
    return Played(moves, 0 if 0 in faults else WIN // (terms.rules.players - 1), faults)


@dataclass
class Job:
    """A worker's task: any entrant to try out, and then, unless it is out, some blocks.

    It comes back with the `games` of each block, and a warning for each entrant that caused one.
    """

    terms: Terms
    trial: Entrant | None
    blocks: Sequence[Block] = ()
    games: list[list[Played]] = field(default_factory=list)
    warnings: dict[str, str] = field(default_factory=dict)


class Referee:
    """Does jobs. Its arguments are those of `Seating`."""

    def __init__(self, path: list[str], here: bool = False) -> None:
        self._seating = Seating(path, here)
        self._warnings: dict[str, str] = {}

    def close(self) -> None:
        """End every guest."""
        self._seating.close()

    def do(self, job: Job) -> Job:
        """Fill in a job's results."""
        self._warnings = job.warnings
        if job.trial:
            self._try_out(job.trial, job.terms)
        if job.trial and job.trial.out:
            job.blocks = ()
        job.games = [self._play(block) for block in job.blocks]
        if job.trial and (job.blocks or job.trial.out):
            self._seating.dismiss(job.trial.name)
        return job

    def _try_out(self, entrant: Entrant, terms: Terms) -> None:
        """Put out whoever does not load, or finishes none of its trial games against `easy`."""
        faults, pair = [], [entrant, Entrant("", "easy")]
        for number in _TRIAL_GAMES:
            [game] = self._play(Block(terms, (0, 0), range(number, number + 1), pair))
            faults.append(game.faults.get(0, ""))
            if not faults[-1] or faults[0].startswith(NOT_LOADED):
                break
        if isinstance(entrant.source, Script):
            entrant.notes = [*entrant.notes, *map(tidied, entrant.source.loader.notes)]
        if all(faults):
            loaded = not faults[0].startswith(NOT_LOADED)
            entrant.out = f"finished no trial game: {faults[0]}" if loaded else faults[0]

    def _play(self, block: Block) -> list[Played]:
        games: list[Played] = []
        spoiled = True
        try:
            guests = [self._seat(block, chair) for chair in range(block.terms.rules.players)]
            for number in block.numbers:
                played, foul = self._play_game(block, number, guests)
                games.append(played)
                if foul and foul.final:
                    raise Foul(foul.side, f"in game {number + 1}, it {foul.reason}")
            spoiled = False
        except Foul as foul:
            unplayed = len(block.numbers) - len(games)
            games += [forfeited(block.terms, {foul.side: foul.reason})] * unplayed
        finally:
            self._seating.release(spoiled)
        return games

    def _seat(self, block: Block, chair: int) -> AnySandbox | None:
        try:
            return self._seating.seat(block, chair)
        except TimeoutError:
            why = f"it took more than {block.terms.load_seconds:g} s."
        except (LoadError, EOFError) as error:
            why = str(error) or _DIED
        raise Foul(chair, NOT_LOADED + why)

    def _play_game(
        self, block: Block, number: int, guests: list[AnySandbox | None]
    ) -> tuple[Played, Foul | None]:
        game, chairs = block.terms.deal(block.pairing, number), block.terms.seating(number)
        seeds, known = _chance_seeds(block, number, guests), [0] * len(guests)
        try:
            while (outcome := game.outcome) is None:
                if guest := guests[chair := chairs[game.turn]]:
                    view = pack_view(game.state, known[chair])
                    known[chair] = len(game.state.records)
                    _apply(game, chair, self._ask(block, guest, chair, seeds[guest], view))
                else:
                    game.apply(BUILT_IN_BOTS[str(block.entrant(chair).source)](game.view()))
        except Foul as foul:
            return forfeited(block.terms, {foul.side: foul.reason}, _moves(game)), foul
        share = WIN // len(outcome.winners) if chairs.index(0) in outcome.winners else 0
        return Played(_moves(game), share, {}), None

    def _ask(self, block: Block, guest: AnySandbox, chair: int, *question: object) -> str:
        seconds = block.terms.move_seconds
        try:
            move, fault, final, warning = guest.call(seconds, BotWorker.move, chair, *question)
        except TimeoutError:
            raise Foul(chair, f"took more than {seconds:g} s for a move.", final=True) from None
        except (EOFError, TypeError, ValueError):
            raise Foul(chair, _DIED, final=True) from None
        if warning:
            self._warnings.setdefault(block.entrant(chair).name, tidied(warning))
        if fault:
            raise Foul(chair, fault, bool(final))
        return str(move)[:_REASON_LIMIT]


def _chance_seeds(
    block: Block, number: int, guests: list[AnySandbox | None]
) -> dict[AnySandbox, int]:
    """Each guest has chance of its own, so that none can tell what another will draw."""
    seed = partial(block.terms.seed_for, pairing=block.pairing, number=number)
    distinct = dict.fromkeys(filter(None, guests))
    return {guest: seed(f"chance{at or ''}") for at, guest in enumerate(distinct)}


def _apply(game: Game, chair: int, move: str | Move) -> None:
    try:
        game.apply(move := Move(move))
    except ValueError as refusal:
        raise Foul(chair, describe_illegal(move, refusal)) from None


def _moves(game: Game) -> str:
    return "\n".join(map(str, game.state.moves()))
