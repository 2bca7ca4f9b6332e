"""Plays a contest's games. The deals, the scores and the levels stay here, and bots in guests."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from ..engine.game.game import Game
from ..engine.game.players import BUILT_IN_BOTS
from ..engine.moves import Move
from ..english.refusals import describe_illegal
from ..handins.guests import START_SECONDS, Guest, LocalGuest
from ..handins.loading import AnyGuest, Unfit
from .bot_room import BotRoom, pack_view
from .entrants import Entrant, Script
from .schedule import Block, Terms
from .scores import WIN

NOT_LOADED = "did not load: "
_REASON_LIMIT = 500
_TRIAL_GAMES = (0, 3, 4)  # three deals, and both seats
_GUESTS_KEPT = 64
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
    """Does jobs. It keeps each hand-in loaded, and plays a block in a fork of it where it can.

    With `here`, whatever need not be confined runs in this process. `path` is for the user's bots.
    """

    def __init__(self, path: list[str], here: bool = False) -> None:
        self._path, self._here = path, here
        self._guests: dict[object, AnyGuest] = {}
        self._in_use: dict[object, bool] = {}  # in this block, and whether each is a fork
        self._warnings: dict[str, str] = {}

    def do(self, job: Job) -> Job:
        """Fill in a job's results."""
        self._warnings = job.warnings
        if job.trial:
            self._try_out(job.trial, job.terms)
        if job.trial and job.trial.out:
            job.blocks = ()
        job.games = [self._play(block) for block in job.blocks]
        if job.trial and (job.blocks or job.trial.out):
            self._drop((job.trial.name, 1))
        return job

    def _try_out(self, entrant: Entrant, terms: Terms) -> None:
        """Put out whoever does not load, or finishes none of its trial games against `easy`."""
        faults = []
        for number in _TRIAL_GAMES:
            [game] = self._play(
                Block(terms, (0, 0), range(number, number + 1), [entrant, Entrant("", "easy")])
            )
            faults.append(game.faults.get(0, ""))
            if not faults[-1] or faults[0].startswith(NOT_LOADED):
                break
        if isinstance(entrant.source, Script):
            entrant.notes = [*entrant.notes, *map(tidied, entrant.source.loader.notes)]
        if all(faults):
            entrant.out = (
                "finished no trial game: " * (not faults[0].startswith(NOT_LOADED)) + faults[0]
            )

    def _play(self, block: Block) -> list[Played]:
        games: list[Played] = []
        spoiled = True
        try:
            chairs = [self._seat(block, chair) for chair in range(block.terms.rules.players)]
            for played, foul in (
                self._play_game(block, number, chairs) for number in block.numbers
            ):
                games.append(played)
                if foul and foul.final:
                    raise Foul(
                        foul.side, f"in game {block.numbers[len(games) - 1] + 1}, it {foul.reason}"
                    )
            spoiled = False
        except Foul as foul:
            games += [forfeited(block.terms, {foul.side: foul.reason})] * (
                len(block.numbers) - len(games)
            )
        finally:
            self._release(spoiled)
        return games

    def _seat(self, block: Block, chair: int) -> AnyGuest | None:
        """Get a bot ready, or raise Foul. A level needs no guest."""
        terms, entrant = block.terms, block.entrants[min(chair, 1)]
        source, seconds = entrant.source, terms.load_seconds
        try:
            if isinstance(source, str):
                return None
            guest = self._guest(
                (entrant.name, max(chair, 1)) if isinstance(source, Script) else "own",
                source,
                terms,
            )
            if not isinstance(source, Script):
                guest.call(
                    START_SECONDS, BotRoom.seed, terms.seed_for("load", block.pairing, chair)
                )
            bot = None if isinstance(source, Script) else source
            if why := guest.call(seconds, BotRoom.seat, chair, terms.rules, bot):
                raise Unfit(
                    " ".join(
                        [
                            str(why),
                            *(source.loader.notes[-1:] if isinstance(source, Script) else []),
                        ]
                    )
                )
            return guest
        except (Unfit, TimeoutError, EOFError) as error:
            late = f"it took more than {seconds:g} s." if isinstance(error, TimeoutError) else _DIED
            raise Foul(chair, NOT_LOADED + (str(error) or late)) from None

    def _guest(self, key: object, source: object, terms: Terms) -> AnyGuest:
        """The guest of this key, with no memory of other blocks."""
        if key not in self._in_use:
            guest = self._guests.pop(key, None) or self._load(source, terms)
            self._guests[key], self._in_use[key] = guest, False
            self._in_use[key] = guest.fork()
        return self._guests[key]

    def _load(self, source: object, terms: Terms) -> AnyGuest:
        if not isinstance(source, Script):
            return self._start(None, False, terms)
        contents = source.contents or source.hand_in.contents()
        return source.loader.load(
            partial(self._start, contents, source.confined, terms), terms.load_seconds
        )

    def _start(self, files: dict[str, bytes] | None, confined: bool, terms: Terms) -> AnyGuest:
        path = self._path if files is None else None
        here = self._here and not confined
        guest = (
            LocalGuest(BotRoom, files)
            if here
            else Guest(BotRoom, files, confined=confined, path=path)
        )
        with_numpy = files is None or any(b"numpy" in data for data in files.values())
        guest.call(
            START_SECONDS, BotRoom.seed, terms.seed_for("load", (0, 1), 0), with_numpy and not here
        )
        return guest

    def _release(self, spoiled: bool) -> None:
        """End a block. A guest that had no fork to play in remembers it, and so must go."""
        for key, is_fork in self._in_use.items():
            with suppress(TimeoutError, EOFError):
                if is_fork and not spoiled:
                    self._guests[key].leave_fork()
                    continue
            self._drop(key)
        self._in_use.clear()
        for key in list(self._guests)[:-_GUESTS_KEPT]:
            self._drop(key)

    def _drop(self, key: object) -> None:
        if guest := self._guests.pop(key, None):
            guest.close()

    def close(self) -> None:
        """End every guest."""
        for key in list(self._guests):
            self._drop(key)

    def _play_game(
        self, block: Block, number: int, guests: list[AnyGuest | None]
    ) -> tuple[Played, Foul | None]:
        terms, game = block.terms, block.terms.deal(block.pairing, number)
        seating, known = terms.seating(number), [0] * len(guests)
        # Each guest has chance of its own, so that none can tell what another will draw.
        hosts = [*dict.fromkeys(filter(None, guests))]
        seeds = {
            g: terms.seed_for(f"chance{at or ''}", block.pairing, number)
            for at, g in enumerate(hosts)
        }
        try:
            while (outcome := game.outcome) is None:
                if guest := guests[chair := seating[game.turn]]:
                    packed, known[chair] = (
                        pack_view(game.state, known[chair]),
                        len(game.state.records),
                    )
                    _apply(game, chair, self._ask(block, guest, chair, seeds[guest], packed))
                else:
                    game.apply(
                        BUILT_IN_BOTS[str(block.entrants[min(chair, 1)].source)](game.view())
                    )
        except Foul as foul:
            return forfeited(terms, {foul.side: foul.reason}, _moves(game)), foul
        share = WIN // len(outcome.winners) if seating.index(0) in outcome.winners else 0
        return Played(_moves(game), share, {}), None

    def _ask(self, block: Block, guest: AnyGuest, chair: int, *question: object) -> str:
        seconds = block.terms.move_seconds
        try:
            move, fault, final, warning = guest.call(seconds, BotRoom.move, chair, *question)
        except TimeoutError:
            raise Foul(chair, f"took more than {seconds:g} s for a move.", final=True) from None
        except (EOFError, TypeError, ValueError):
            raise Foul(chair, _DIED, final=True) from None
        if warning:
            self._warnings.setdefault(block.entrants[min(chair, 1)].name, tidied(warning))
        if fault:
            raise Foul(chair, fault, bool(final))
        return str(move)[:_REASON_LIMIT]


def _apply(game: Game, chair: int, move: str | Move) -> None:
    try:
        game.apply(move := Move(move))
    except ValueError as refusal:
        raise Foul(chair, describe_illegal(move, refusal)) from None


def _moves(game: Game) -> str:
    return "\n".join(map(str, game.state.moves()))
