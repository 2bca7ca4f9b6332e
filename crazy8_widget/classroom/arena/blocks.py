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

    `bot_number` says which of the game's bots failed. Without `is_own_fault`, the bot's author gets
    no mark at all, instead of a mark of zero.
    """

    def __init__(self, bot_number: int, reason: str, is_own_fault: bool = True) -> None:
        self.bot_number = bot_number
        self.reason = one_line(reason)
        self.is_own_fault = is_own_fault


def play_block(block: Block, sandboxes: BotSandboxes) -> BlockResult:
    """Play a block, which is a run of games between two entrants, and return the result.

    The quick way is tried first, in which a sandbox is asked for several moves at once. If a bot
    then fails, it may not be plain at which move. In that case the block is played again from the
    start, one move at a time. Both ways give the same games.
    """
    try:
        return _play(block, sandboxes, quickly=True)
    except MustPlayAgain as failure:
        sandboxes.failed_in_batch.add(failure.name)  # From now on it gets one move at a time.
    except (TimeoutError, EOFError):
        pass  # One of the user's own bots hung, or crashed Python.
    return _play(block, sandboxes, quickly=False)


def _play(block: Block, sandboxes: BotSandboxes, quickly: bool) -> BlockResult:
    """Load the bots for a block (a run of games), play the games, and return the result.

    Without `quickly`, a sandbox is asked for one move at a time. Afterwards the sandboxes are reset
    for the next block or, after any failure, closed.
    """
    are_sandboxes_reusable = False
    try:
        loaded = [_load(block, number, sandboxes) for number in range(block.terms.rules.players)]
        if quickly:
            result = _play_quickly(block, loaded, sandboxes)
        else:
            result = _referee_here(block, loaded, batched_names=set())
        are_sandboxes_reusable = not result.was_cut_short
    except _NotLoaded as failure:
        result = _forfeit_block(block, failure)
    finally:
        sandboxes.end_block(are_sandboxes_reusable)
    return result


def _play_quickly(
    block: Block, loaded: list[AnySandbox | None], sandboxes: BotSandboxes
) -> BlockResult:
    """Play a block's games with as few messages to sandboxes as is safe, and return the result.

    `loaded` has each bot's sandbox, or None for a built-in level. If a student's bot plays, the
    deals stay in this process, where that bot cannot read them. It is sent several positions in one
    batch, unless it has failed in a batch before. Other bots are trusted, so their games are played
    wholly inside their sandbox.
    """
    hand_in_names = {side.name for side in block.sides if isinstance(side.source, Script)}
    if hand_in_names:
        return _referee_here(block, loaded, batched_names=hand_in_names - sandboxes.failed_in_batch)
    return _referee_in_sandbox(block, sandboxes.for_own_bots(_pickles(block)))


def _load(block: Block, bot_number: int, sandboxes: BotSandboxes) -> AnySandbox | None:
    """Make one bot ready for a block (a run of games), and return the sandbox that holds it.

    A built-in level needs no sandbox, so the result for a level is None. Raises _NotLoaded.
    """
    source = block.entrant(bot_number).source
    if isinstance(source, str):  # It is a level's name.
        return None
    try:
        if isinstance(source, Script):
            return _load_hand_in(block, bot_number, source, sandboxes)
        return _load_own_bot(block, bot_number, sandboxes)
    except LoadError as error:
        is_own_fault = not isinstance(error, CannotMark)
        raise _NotLoaded(bot_number, _with_advice(error), is_own_fault) from None
    except TimeoutError:
        sentence = gettext("it took more than {seconds} s.")
        reason = sentence.format(seconds=f"{block.terms.load_seconds:g}")
        raise _NotLoaded(bot_number, reason) from None
    except EOFError:
        raise _NotLoaded(bot_number, crash_message()) from None


def _with_advice(error: LoadError) -> str:
    """Return why a hand-in did not load and, if it ran out of time, how to give it more."""
    if not error.ran_out_of_time:
        return str(error)
    advice = gettext("If it only needs more time, give load_seconds or --load-seconds.")
    return f"{error} {advice}"


def _load_hand_in(
    block: Block, bot_number: int, script: Script, sandboxes: BotSandboxes
) -> AnySandbox:
    """Return a sandbox in which a hand-in's bot is ready to play. Raises LoadError."""
    terms = block.terms
    name = block.entrant(bot_number).name
    sandbox = sandboxes.for_hand_in(name, _copy_number(bot_number), script, terms)
    no_pickle = None  # The bot is not sent, since the hand-in's own code has defined it.
    why_cannot_play = sandbox.call(
        terms.load_seconds, BotWorker.add_bot, bot_number, terms.rules, no_pickle
    )
    if why_cannot_play:
        # The last note on loading, if there is one, names skipped code that is the likely cause.
        notes = script.loader.notes
        raise LoadError(f"{why_cannot_play} {notes[-1]}" if notes else str(why_cannot_play))
    return sandbox


def _copy_number(bot_number: int) -> int:
    """Return which copy of its entrant's bot a game's bot is, counted from 0.

    Bot 0 is the first entrant's only copy. Bots 1, 2, 3... are copies 0, 1, 2... of the second's.
    """
    return 0 if bot_number == 0 else bot_number - 1


def _load_own_bot(block: Block, bot_number: int, sandboxes: BotSandboxes) -> AnySandbox:
    """Return a sandbox in which one of the user's bots is ready to play. Raises LoadError.

    `bot_number` says which of the bots in this run of games is meant. The random generators are
    seeded first, since unpickling a bot may use them.
    """
    terms = block.terms
    sandbox = sandboxes.for_own_bots(_pickles(block))
    sandbox.call(START_SECONDS, BotWorker.seed, terms.seed_for("load", block.pairing, bot_number))
    source = block.entrant(bot_number).source
    why_cannot_play = sandbox.call(
        terms.load_seconds, BotWorker.add_bot, bot_number, terms.rules, source
    )
    if why_cannot_play:
        raise LoadError(why_cannot_play)
    return sandbox


def _pickles(block: Block) -> list[bytes]:
    """Return the pickles of those of the user's own bots that play in a block of games."""
    return [side.source for side in block.sides if isinstance(side.source, bytes)]


def _forfeit_block(block: Block, failure: _NotLoaded) -> BlockResult:
    """Return the result of a block of games in which a bot did not load, and so lost them all.

    If the bot's author is not at fault, that is recorded as a remark, which leaves the mark to the
    teacher.
    """
    side = side_of(failure.bot_number)
    reason = one_line(gettext("did not load: {reason}").format(reason=failure.reason))
    games = [forfeited_game(block.terms, {side: reason})] * len(block.numbers)
    remarks = _remarks_on_loading(block)
    if not failure.is_own_fault:
        remarks[side] = Remarks(load_problem=failure.reason)
    return BlockResult(
        block.pairing, block.numbers, games, remarks, was_cut_short=True, did_not_load=True
    )


def _remarks_on_loading(block: Block) -> list[Remarks]:
    """Return the Remarks for each entrant in a block of games, before any game is played.

    They are empty, unless some of a hand-in's code was cut off or blocked while it was loading.
    """
    remarks = []
    for entrant in block.sides:
        if isinstance(entrant.source, Script):
            remarks.append(Remarks(load_problem=_load_problem(entrant.source.loader)))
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


def _referee_in_sandbox(block: Block, sandbox: AnySandbox) -> BlockResult:
    """Have one sandbox play all of a block's games, and return the result.

    This is only for trusted bots: built-in levels and the user's own. Raises as `Sandbox.call`
    does.
    """
    sources = [block.entrant(number).source for number in range(block.terms.rules.players)]
    # Each bot's level by name, or "" for a bot of the user's, which the sandbox holds already.
    levels = [source if isinstance(source, str) else "" for source in sources]
    has_only_levels = all(levels)
    if has_only_levels:
        seconds = math.inf  # Built-in levels have no time limit.
    else:
        # The sandbox sends heartbeats between moves. A longer silence means that a bot has hung.
        seconds = block.terms.move_seconds + HEARTBEAT_SECONDS
    answer = sandbox.call_with_heartbeats(
        seconds, BotWorker.play_block, block.terms, block.pairing, block.numbers, levels
    )
    games = [PlayedGame(moves, share, dict(faults)) for moves, share, faults in answer["games"]]
    remarks = _remarks_on_loading(block)
    for number, warning in answer["warnings"]:
        side = side_of(number)
        remarks[side] = remarks[side].merged(Remarks(warning=one_line(warning)))
    return BlockResult(block.pairing, block.numbers, games, remarks, answer["was_cut_short"])


def _referee_here(
    block: Block, sandboxes: list[AnySandbox | None], batched_names: set[str]
) -> BlockResult:
    """Play a block's games in this process, asking sandboxes for moves, and return the result.

    `sandboxes` has each bot's sandbox, or None for a built-in level. A move is forced if it is the
    only legal one. The entrants in `batched_names` are sent their forced moves in batches, and not
    one by one. Raises MustPlayAgain if a bot fails somewhere in a batch.
    """
    contestants = _contestants(block, sandboxes, batched_names)
    games, was_cut_short = play_games(block.terms, block.pairing, block.numbers, contestants)
    remarks_by_side = _remarks_on_loading(block)
    for bot_number, contestant in enumerate(contestants):
        if isinstance(contestant, RemoteContestant):
            contestant.finish()  # The bot may still have forced moves to answer.
            side = side_of(bot_number)
            remarks_by_side[side] = remarks_by_side[side].merged(contestant.remarks)
    return BlockResult(block.pairing, block.numbers, games, remarks_by_side, was_cut_short)


def _contestants(
    block: Block, sandboxes: list[AnySandbox | None], batched_names: set[str]
) -> list[Contestant]:
    """Return, for each of a block's bots, the object that is asked for that bot's moves.

    `sandboxes` has each bot's sandbox, or None for a built-in level. The entrants in
    `batched_names` may be sent several positions in one message.
    """
    contestants: list[Contestant] = []
    for bot_number, sandbox in enumerate(sandboxes):
        entrant = block.entrant(bot_number)
        if sandbox is None:
            level = str(entrant.source)
            contestants.append(LevelContestant(level))
        else:
            label = _seed_label(sandbox, sandboxes)
            uses_batches = entrant.name in batched_names
            contestants.append(RemoteContestant(block, bot_number, sandbox, label, uses_batches))
    return contestants


def _seed_label(sandbox: AnySandbox, all_sandboxes: list[AnySandbox | None]) -> str:
    """Return the label from which a sandbox's random seeds are made: "chance", "chance1"...

    Each different sandbox in `all_sandboxes` gets its own label, so that no bot can foretell
    another's random numbers.
    """
    distinct = list(dict.fromkeys(each for each in all_sandboxes if each is not None))
    place = distinct.index(sandbox)
    return "chance" if place == 0 else f"chance{place}"
