"""The Viewer widget: step through a game, or review it."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

import traitlets

from ..coach.reviews import Mistake
from ..engine.game import Game
from ..engine.log import Log
from ..screens.bundle import save_page
from ..screens.screen import Json
from ..screens.viewer import ViewerScreen
from .base import CardWidget
from .table import Table

_One = Log | Game | Table | str | PathLike[str]
Source = _One | Iterable[_One]


class Viewer(CardWidget):
    """A game to step through. `step`, the number of moves shown, can be set, linked or observed."""

    step = traitlets.Int(0).tag(sync=True)

    def __init__(self, source: Source, *, step: int = 0) -> None:
        self._screen = ViewerScreen(source, step)
        super().__init__(self._screen)

    def _publish(self, scene: Json) -> None:
        super()._publish(scene)
        self.step = self._screen.step

    @traitlets.validate("step")
    def _check_step(self, proposal: Any) -> int:
        self._screen.step = self._screen.read_step(proposal.value)
        return self._screen.step

    def set_state(self, sync_data: Json) -> None:
        """Take a valid `step` from the browser, and refuse the rest."""
        with self._stage.lock:
            step = sync_data.get("step")
            if type(step) is int and 0 <= step <= len(self.log.moves):
                super(CardWidget, self).set_state({"step": step})
                sync_data = {name: value for name, value in sync_data.items() if name != "step"}
            super().set_state(sync_data)

    @property
    def log(self) -> Log:
        """The log of the game that is showing."""
        return self._screen.log

    def save_html(self, path: str | PathLike[str]) -> None:
        """Write this game as one page that steps with no kernel and no network."""
        with self._stage.lock:
            save_page(self._screen.scene(), Path(path))

    def __repr__(self) -> str:
        with self._stage.lock:
            return f"<{type(self).__name__}: {self._screen.summary()}>"


class Review(Viewer):
    """A viewer that opens with the coach's judgement of one seat's play."""

    def __init__(self, source: Source, seat: int = 0) -> None:
        super().__init__(source)
        self._screen.reviewed = self._screen.read_seat(seat)
        self._screen.changed()

    @property
    def chances(self) -> tuple[float, ...]:
        """The seat's chance to win at the deal and after each move."""
        with self._stage.lock:
            return self._screen.review(self._screen.reviewed or 0).chances

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        """The moves that cost most, each with `step`, `played`, `better`, `cost` and `reason`."""
        with self._stage.lock:
            return self._screen.review(self._screen.reviewed or 0).mistakes


def replay(source: Source, *, step: int = 0) -> Viewer:
    """Step through a Log, a Game, a Table's game, a log file, or a list of them."""
    return Viewer(source, step=step)


def review(log: Source, seat: int = 0) -> Review:
    """Chart a seat's chance to win over a game, and list the moves that cost most."""
    return Review(log, seat)
