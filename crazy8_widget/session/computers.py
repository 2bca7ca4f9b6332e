"""Asking a computer for its move, whatever its bot does."""

from typing import NamedTuple

from ..bots import medium
from ..engine.game.game import Game
from ..engine.game.players import level_of
from ..engine.moves import IllegalMove, Move
from ..faults import OutOfTime, call_within


class BotFault(NamedTuple):
    """A bot raised `error`, or it `returned` a move that was refused with it."""

    name: str
    error: BaseException
    returned: tuple[object] | None = None


class LogFault(NamedTuple):
    """Why the table's log file does not hold just the games that were finished."""

    why: str


class CodeFault(NamedTuple):
    """A function of the user's, which is `what`, raised an error."""

    what: str
    error: Exception


Fault = BotFault | LogFault | CodeFault


# For a user's bot under Pyodide. Elsewhere Interrupt stops it, so it may take as long as it likes.
MOVE_SECONDS = 5.0


def computer_move(game: Game) -> tuple[Move, BotFault | None]:
    """The bot's move or, if it fails, medium's and the fault. An interrupt is let through."""
    player = game.players[game.turn]
    bot, view = player.bot or medium, game.view()
    try:
        move = bot(view) if level_of(bot) else call_within(MOVE_SECONDS, bot, view)
    except (Exception, SystemExit, OutOfTime) as error:
        return medium(game.view()), BotFault(player.name, error)
    try:
        return game.view().legal_move(move), None
    except IllegalMove as refusal:
        return medium(game.view()), BotFault(player.name, refusal, (move,))
