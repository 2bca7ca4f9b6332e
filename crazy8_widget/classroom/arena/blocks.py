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
    """A bot could not be made ready to play.

    `bot` is its number in the block. Without `is_own_fault`, its author gets no mark at all,
    instead of a mark of zero.
    """

    def __init__(self, bot: int, reason: str, is_own_fault: bool = True) -> None:
        self.bot = bot
        self.reason = one_line(reason)
        self.is_own_fault = is_own_fault


def play_block(block: Block, sandboxes: BotSandboxes) -> BlockResult:
    """Play a block, which is a run of games between two entrants, and return the result.

    The quick way is tried first, in which a sandbox is asked for several moves at once. If a bot
    fails then, and it is not plain at which move, the block is played again from the start, one
    move at a time. Otherwise both ways give the same games.
    """
    try:
        return _play(block, sandboxes, quickly=True)
    except MustPlayAgain as failure:
        sandboxes.unreliable.add(failure.name)
    except (TimeoutError, EOFError):
        pass  # One of the user's own bots hung, or crashed Python.
    return _play(block, sandboxes, quickly=False)


def _play(block: Block, sandboxes: BotSandboxes, quickly: bool) -> BlockResult:
    """Load a block's bots, play its games, reset their sandboxes, and return the result.

    Without `quickly`, a sandbox is asked for one move at a time. With it, a student's bot is sent
    its forced moves in batches, unless it has failed in a batch before. A block with no student's
    bot is trusted, and is then played wholly inside one sandbox.
    """
    hand_ins = {side.name for side in block.sides if isinstance(side.source, Script)}
    reusable = False  # After any failure the sandboxes are closed, and not kept for the next block.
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
    """Make ready the bot whose number in the block is `bot`, and return its sandbox.

    A built-in level, whose source is its name, needs none and gets None. Raises _NotLoaded.
    """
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
    # Bot 0 is the first entrant's only copy. Bots 1, 2, 3... are copies 0, 1, 2... of the second.
    copy_number = max(bot - 1, 0)
    sandbox = sandboxes.for_hand_in(block.entrant(bot).name, copy_number, script, terms)
    fault = sandbox.call(terms.load_seconds, BotWorker.add_bot, bot, terms.rules, None)
    if fault:
        # The last note on loading, if there is one, names skipped code that is the likely cause.
        last_note = script.loader.notes[-1:]
        raise LoadError(" ".join([str(fault), *last_note]))
    return sandbox


def _load_own_bot(block: Block, bot: int, sandboxes: BotSandboxes) -> AnySandbox:
    """Return a sandbox in which one of the user's bots is ready to play. Raises LoadError.

    `bot` is its number in the block. The generators are seeded first, since unpickling a bot may
    use them.
    """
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
    """Return the result of a block in which a bot did not load, and so loses every game.

    If the failure is not its author's fault, a remark says so, which withholds the mark.
    """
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
    """Return why a notebook's bot may be unfinished through no error of its author's, or "".

    That is so if a cell ran out of time in loading, or needed something that the sandbox blocks.
    """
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
    """Have one sandbox play all of a block's games, and return the result.

    This is only for trusted bots: built-in levels and the user's own. Raises as `Sandbox.call`
    does.
    """
    sources = [block.entrant(bot).source for bot in range(block.terms.rules.players)]
    # Each bot's level by name, or "" for a bot of the user's, which the sandbox holds already.
    levels = [source if isinstance(source, str) else "" for source in sources]
    if all(levels):
        seconds = math.inf  # Built-in levels have no time limit.
    else:
        seconds = block.terms.move_seconds + HEARTBEAT_SECONDS  # allowed between two heartbeats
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
    """Play a block's games in this process, asking sandboxes for moves, and return the result.

    `loaded` has each bot's sandbox, or None for a built-in level. The entrants named in `batched`
    are sent their forced moves in batches, and not one by one. Raises MustPlayAgain.
    """
    contestants: list[Contestant] = []
    remote: dict[int, RemoteContestant] = {}
    for bot, sandbox in enumerate(loaded):
        entrant = block.entrant(bot)
        if sandbox is None:
            contestants.append(LevelContestant(str(entrant.source)))
        else:
            label = _seed_label(sandbox, loaded)
            remote[bot] = RemoteContestant(block, bot, sandbox, label, entrant.name in batched)
            contestants.append(remote[bot])
    games, was_ended = play_games(block.terms, block.pairing, block.numbers, contestants)
    remarks = _remarks_on_loading(block)
    for bot, contestant in remote.items():
        contestant.finish()
        remarks[side_of(bot)] = remarks[side_of(bot)].merged(contestant.remarks)
    return BlockResult(block.pairing, block.numbers, games, remarks, was_ended)


def _seed_label(sandbox: AnySandbox, loaded: list[AnySandbox | None]) -> str:
    """Return the label from which a sandbox's random seeds are made: "chance", "chance1"...

    Each different sandbox in `loaded` gets its own label, so that no bot can foretell another's
    random numbers.
    """
    distinct = list(dict.fromkeys(each for each in loaded if each is not None))
    place = distinct.index(sandbox)
    return "chance" if place == 0 else f"chance{place}"
