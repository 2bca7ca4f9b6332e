"""Asking a computer for its move, whatever its bot does."""

from typing import NamedTuple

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

    def stops(self, name: str) -> bool:
        """Return whether a player's bot must not be asked again before a person's next move.

        A bot that ran out of time would take as long again at each draw. After an interrupt no
        bot is asked, since an endless loop would hang the next click too.
        """
        if isinstance(self.error, KeyboardInterrupt):
            return True
        return isinstance(self.error, OutOfTime) and self.name == name


def computer_move(game: Game) -> tuple[Move, BotFault | None]:
    """Return the move of the bot whose turn it is, and None.

    If the bot fails, return medium's move and the fault. An interrupt is let through.
    """
    player = game.players[game.turn]
    bot = player.bot or medium
    view = game.view()
    try:
        move = bot(view) if level_of(bot) else call_within(MOVE_SECONDS, bot, view)
    except (Exception, SystemExit, OutOfTime) as error:
        return medium(game.view()), BotFault(player.name, error)
    if level_of(bot) and isinstance(move, Move):
        return move, None
    try:
        # A fresh view, since a user's bot may have changed the one that it was given.
        return game.view().legal_move(move), None
    except IllegalMove as refusal:
        return medium(game.view()), BotFault(player.name, refusal, (move,))
