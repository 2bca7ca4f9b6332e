"""The History widget."""

from ..engine.game.log import Log
from ..screens.history import HistoryScreen
from ..screens.table.screen import play_from
from .base import CardWidget


class History(CardWidget):
    """The games that were finished by clicks on this computer."""

    def __init__(self) -> None:
        self._screen = HistoryScreen(play_from, annotated={})
        super().__init__(self._screen)

    @property
    def logs(self) -> list[Log]:
        """The games, oldest first. Puzzles are among them."""
        return [played.log for played in self._screen.games]


def history() -> History:
    """Show your results, streaks and past games."""
    return History()
