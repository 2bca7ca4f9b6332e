"""The History widget."""

from ..engine.game.log import Log
from ..screens.history import HistoryScreen
from ..screens.table.screen import play_from, practise
from ..session.history import read_history, watchers
from .base import CardWidget


class History(CardWidget):
    """The games that were finished by clicks on this computer. `history` makes one.

    >>> c8.history()
    <History: 0 games>
    """

    def __init__(self) -> None:
        self._screen = HistoryScreen(play_from, practise)
        super().__init__(self._screen)
        watchers.add(self)

    def history_changed(self) -> None:
        """Show the record as it is now, unless the reader has opened one of its games."""
        # Waiting for the lock could deadlock two tables. Whoever holds it catches up by themselves.
        if not self._screen.lock.acquire(blocking=False):
            return
        try:
            if self._top is self._screen:
                self._screen.refresh()
        finally:
            self._screen.lock.release()

    @property
    def logs(self) -> list[Log]:
        """The games, oldest first, with their comments. Puzzles are among them."""
        games, _ = read_history()
        return [game.log for game in games]


def history() -> History:
    """Return a widget that shows your results, streaks and past games.

    It follows the games that you finish in this notebook.

    >>> c8.history().logs
    []
    """
    return History()
