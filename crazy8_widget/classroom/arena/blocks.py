"""Plays one block: it loads the bots in their sandboxes, and collects their games and remarks."""

import math

from ...language import gettext
from ..handins.loading import CannotMark, Loader, LoadError
from ..sandbox.sandboxes import START_SECONDS, AnySandbox
from .bot_sandboxes import BotSandboxes
from .bot_worker import HEARTBEAT_SECONDS, BotWorker
from .entrants import Script
from .games import (
    Contestant,
    LevelContestant,
    PlayedGame,
    forfeited_game,
    one_line,
    play_games,
)
from .jobs import Block, BlockResult
from .remarks import Remarks
from .remote import MustPlayAgain, RemoteContestant, crash_message
from .terms import side_of


class _NotLoaded(Exception):
    """The bot with this number could not be made ready. Unless `is_own_fault`, it gets no mark."""

    def __init__(self, bot: int, reason: str, is_own_fault: bool = True) -> None:
        self.bot = bot
        self.reason = one_line(reason)
        self.is_own_fault = is_own_fault


def play_block(block: Block, sandboxes: BotSandboxes) -> BlockResult:
    """Play a block's games, and return the result.

    The quick way is tried first. If a bot fails in it, and it is not plain at which move, the block
    is played again from the start, one move at a time. Otherwise both ways give the same games.
    """
    try:
        return _play(block, sandboxes, quickly=True)
    except MustPlayAgain as failure:
        sandboxes.unreliable.add(failure.name)
    except (TimeoutError, EOFError):
        pass  # One of the user's own bots hung, or crashed Python.
    return _play(block, sandboxes, quickly=False)


def _play(block: Block, sandboxes: BotSandboxes, quickly: bool) -> BlockResult:
    """Load a block's bots, play it, and clear their sandboxes.

    To play `quickly`, hand-ins get their forced moves in batches. With no hand-in, the user's own
    bots are trusted with the whole game, and play the block by themselves in their sandbox.
    """
    hand_ins = {side.name for side in block.sides if isinstance(side.source, Script)}
    reusable = False
    try:
        loaded = [_load(block, bot, sandboxes) for bot in range(block.terms.rules.players)]
        if not quickly:
            result = _play_here(block, loaded, batched=set())
        elif hand_ins:
            result = _play_here(block, loaded, batched=hand_ins - sandboxes.unreliable)
        else:
            result = _play_in_sandbox(block, sandboxes.for_own_bots(_pickles(block)))
        reusable = not result.was_ended
    except _NotLoaded as failure:
        result = _forfeit_block(block, failure)
    finally:
        sandboxes.end_block(reusable)
    return result


def _load(block: Block, bot: int, sandboxes: BotSandboxes) -> AnySandbox | None:
    """Make a bot ready, and return its sandbox, or None for a level. Raises _NotLoaded."""
    source = block.entrant(bot).source
    if isinstance(source, str):
        return None
    try:
        if isinstance(source, Script):
            return _load_hand_in(block, bot, source, sandboxes)
        return _load_own_bot(block, bot, sandboxes)
    except LoadError as error:
        is_own_fault = not isinstance(error, CannotMark)
        raise _NotLoaded(bot, _with_advice(error), is_own_fault) from None
    except TimeoutError:
        sentence = gettext("it took more than {seconds} s.")
        raise _NotLoaded(bot, sentence.format(seconds=f"{block.terms.load_seconds:g}")) from None
    except EOFError:
        raise _NotLoaded(bot, crash_message()) from None


def _with_advice(error: LoadError) -> str:
    """Return why a hand-in did not load and, if it ran out of time, how to give it more."""
    if not error.ran_out_of_time:
        return str(error)
    advice = gettext("If it only needs more time, give load_seconds or --load-seconds.")
    return f"{error} {advice}"


def _load_hand_in(block: Block, bot: int, script: Script, sandboxes: BotSandboxes) -> AnySandbox:
    """Return a sandbox in which a hand-in's bot is ready to play. Raises LoadError."""
    terms = block.terms
    copy = max(bot - 1, 0)  # Bots 1, 2, 3... are copies 0, 1, 2... of the second side.
    sandbox = sandboxes.for_hand_in(block.entrant(bot).name, copy, script, terms)
    fault = sandbox.call(terms.load_seconds, BotWorker.add_bot, bot, terms.rules, None)
    if fault:
        likely_cause = script.loader.notes[-1:]
        raise LoadError(" ".join([str(fault), *likely_cause]))
    return sandbox


def _load_own_bot(block: Block, bot: int, sandboxes: BotSandboxes) -> AnySandbox:
    """Return a sandbox in which one of the user's bots is ready to play. Raises LoadError."""
    terms = block.terms
    sandbox = sandboxes.for_own_bots(_pickles(block))
    sandbox.call(START_SECONDS, BotWorker.seed, terms.seed_for("load", block.pairing, bot))
    source = block.entrant(bot).source
    fault = sandbox.call(terms.load_seconds, BotWorker.add_bot, bot, terms.rules, source)
    if fault:
        raise LoadError(fault)
    return sandbox


def _pickles(block: Block) -> list[bytes]:
    """Return the pickles of the user's own bots in a block."""
    return [side.source for side in block.sides if isinstance(side.source, bytes)]


def _forfeit_block(block: Block, failure: _NotLoaded) -> BlockResult:
    """Return the result of a block in which a bot did not load, and so loses every game."""
    side = side_of(failure.bot)
    reason = one_line(gettext("did not load: {reason}").format(reason=failure.reason))
    games = [forfeited_game(block.terms, {side: reason})] * len(block.numbers)
    remarks = _remarks_on_loading(block)
    if not failure.is_own_fault:
        remarks[side] = Remarks(load_problem=failure.reason)
    return BlockResult(
        block.pairing, block.numbers, games, remarks, was_ended=True, load_fault=True
    )


def _remarks_on_loading(block: Block) -> list[Remarks]:
    """Return remarks for each side, which say if some of its code was cut off in loading."""
    remarks = []
    for side in block.sides:
        if isinstance(side.source, Script):
            remarks.append(Remarks(load_problem=_load_problem(side.source.loader)))
        else:
            remarks.append(Remarks())
    return remarks


def _load_problem(loader: Loader) -> str:
    """Return why a notebook's bot may be unfinished through no error of its author's, or ""."""
    for skipped in loader.skipped:
        if skipped.cause == "late":
            return gettext(
                "{cell} was cut off, so its bot may be untrained. Hand in the trained weights, or "
                "ask for more time with load_seconds or --load-seconds."
            ).format(cell=skipped.cell)
        if skipped.cause == "blocked":
            return one_line(skipped.reason)
    return ""


def _play_in_sandbox(block: Block, sandbox: AnySandbox) -> BlockResult:
    """Have a sandbox play a whole block of levels and own bots. Raises as `Sandbox.call` does."""
    sources = [block.entrant(bot).source for bot in range(block.terms.rules.players)]
    levels = [source if isinstance(source, str) else "" for source in sources]
    seconds = math.inf if all(levels) else block.terms.move_seconds + HEARTBEAT_SECONDS
    answer = sandbox.call_with_heartbeats(
        seconds, BotWorker.play_block, block.terms, block.pairing, block.numbers, levels
    )
    games = [PlayedGame(moves, share, dict(faults)) for moves, share, faults in answer["games"]]
    remarks = _remarks_on_loading(block)
    for bot, warning in answer["warnings"]:
        side = side_of(bot)
        remarks[side] = remarks[side].merged(Remarks(warning=one_line(warning)))
    return BlockResult(block.pairing, block.numbers, games, remarks, answer["was_ended"])


def _play_here(block: Block, loaded: list[AnySandbox | None], batched: set[str]) -> BlockResult:
    """Play a block in this process, asking the sandboxes in `loaded` for their bots' moves.

    The entrants named in `batched` get their forced moves in batches. Raises MustPlayAgain.
    """
    contestants: list[Contestant] = []
    remote: dict[int, RemoteContestant] = {}
    for bot, sandbox in enumerate(loaded):
        entrant = block.entrant(bot)
        if sandbox is None:
            contestants.append(LevelContestant(str(entrant.source)))
        else:
            purpose = _seed_purpose(sandbox, loaded)
            remote[bot] = RemoteContestant(block, bot, sandbox, purpose, entrant.name in batched)
            contestants.append(remote[bot])
    games, was_ended = play_games(block.terms, block.pairing, block.numbers, contestants)
    remarks = _remarks_on_loading(block)
    for bot, contestant in remote.items():
        contestant.finish()
        remarks[side_of(bot)] = remarks[side_of(bot)].merged(contestant.remarks)
    return BlockResult(block.pairing, block.numbers, games, remarks, was_ended)


def _seed_purpose(sandbox: AnySandbox, loaded: list[AnySandbox | None]) -> str:
    """Return the name of a sandbox's seeds. Each has its own, so none can foretell another's."""
    distinct = list(dict.fromkeys(each for each in loaded if each is not None))
    place = distinct.index(sandbox)
    return "chance" if place == 0 else f"chance{place}"
