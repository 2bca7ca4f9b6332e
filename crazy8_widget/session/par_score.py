"""Solitaire's score: the draws made, against par."""

from ..coach.par import ParUnknown, par_line
from ..engine.game.game import Game
from ..engine.moves import DRAW, Move


class ParScore:
    """The best that could be done from the position in which a lone player sat down."""

    def __init__(self, game: Game, since: int) -> None:
        self._since = since
        self.line: list[Move] | None = None
        self.unknown: ParUnknown | None = None
        try:
            self.line = par_line(Game.from_log(game.log, since))
        except ParUnknown as error:
            self.unknown = error.with_traceback(None)
        self.par = None if self.line is None else self.line.count(DRAW)

    def draws(self, game: Game) -> int:
        """The draws made so far."""
        return game.state.moves()[self._since :].count(DRAW)
