"""The History widget."""

from ..engine.game.log import Log
from ..screens.history import HistoryScreen
from ..screens.table.screen import play_from, practise
from ..session.history import read_history
from .base import CardWidget


class History(CardWidget):
    """The games that were finished by clicks on this computer. `history` makes one.

    >>> c8.history()
    <History: 0 games>
    """

    def __init__(self) -> None:
        super().__init__(HistoryScreen(play_from, practise))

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
