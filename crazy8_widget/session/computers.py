"""Asking a computer for its move, whatever its bot does."""

from typing import Any, NamedTuple

from ..bots import medium
from ..engine.game.game import Game
from ..engine.game.players import level_of
from ..engine.moves import IllegalMove, Move
from ..faults import OutOfTime, call_within

# For a user's bot under Pyodide. Elsewhere Interrupt stops it, so it may take as long as it likes.
MOVE_SECONDS = 5.0


class BotFault(NamedTuple):
    """The bot of the player with this `name` raised an error, or returned an illegal move.

    For an illegal move, `error` is the refusal, and `returned` is a tuple of the one value.
    """

    name: str
    error: BaseException
    returned: tuple[object] | None = None

    def bars_bot_of(self, name: str) -> bool:
        """Return whether this fault means that the bot of the player `name` is not to be asked.

        A bot that ran out of time would take as long again at each draw. After an interrupt no bot
        is asked, since an endless loop would hang the next click too.
        """
        if isinstance(self.error, KeyboardInterrupt):
            return True
        return isinstance(self.error, OutOfTime) and self.name == name


def computer_move(game: Game) -> tuple[Move, BotFault | None]:
    """Ask the bot whose turn it is for a move, and return that move and None.

    If the bot raises an error, runs out of time or gives an illegal move, return the medium bot's
    move and the fault instead. KeyboardInterrupt is not caught. The fault is a BotFault, which
    holds the player's name and the error.
    """
    player = game.players[game.turn]
    bot = player.bot or medium
    # Only a built-in bot has a level. It is trusted to answer in time, and with a legal Move.
    is_built_in = bool(level_of(bot))
    view = game.view()
    try:
        move = bot(view) if is_built_in else call_within(MOVE_SECONDS, bot, view)
    except (Exception, SystemExit, OutOfTime) as error:
        return medium(game.view()), BotFault(player.name, error)
    if is_built_in and isinstance(move, Move):
        return move, None
    return _checked_move(game, player.name, move)


def _checked_move(game: Game, name: str, returned: Any) -> tuple[Move, BotFault | None]:
    """Return the legal move that a user's bot `returned`, or the medium bot's move and a fault.

    `name` is that of the bot's player.
    """
    try:
        # A fresh view, since a user's bot may have changed the one that it was given.
        return game.view().legal_move(returned), None
    except IllegalMove as refusal:
        # The value goes in a tuple, so that "returned None" differs from "never returned".
        return medium(game.view()), BotFault(name, refusal, returned=(returned,))
