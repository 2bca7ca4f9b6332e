"""The Viewer widget: step through a game, or review it."""

from collections.abc import Iterable
from os import PathLike
from typing import Any

import traitlets

from ..coach.reviews import Mistake
from ..engine.checks import whole_number
from ..engine.game.game import Game
from ..engine.game.log import Log
from ..screens.page import save_page
from ..screens.table.screen import play_from
from ..screens.viewer.screen import ViewerScreen
from .base import CardWidget
from .bridge import Json, describe_error, sendable
from .table import Table

_One = Log | Game | Table | str | PathLike[str]
Source = _One | Iterable[_One]


class _Step(traitlets.Int):  # type: ignore[type-arg]
    """An Int that refuses with ValueError, where traitlets would raise TraitError."""

    def validate(self, obj: object, value: object) -> int:
        return whole_number(value, "step", 0)


class Viewer(CardWidget):
    """A game to step through. `step`, the number of moves shown, can be set, linked or observed."""

    step = _Step(0).tag(sync=True)

    def __init__(
        self,
        source: Source | None = None,
        *,
        step: int = 0,
        seat: int | None = None,
        hide_future: bool = False,
    ) -> None:
        self._show(ViewerScreen(source, play_from, step=step, seat=seat, hide_future=hide_future))

    def _show(self, screen: ViewerScreen) -> None:
        self._screen = screen
        super().__init__(screen)

    def mirror(self) -> None:
        """Follow the screen's step, which opening another game resets."""
        self.step = self._screen.step

    @traitlets.validate("step")
    def _check_step(self, proposal: Any) -> int:
        with self._screen.lock:
            return self._screen.go_to(proposal.value)

    def accepts(self, name: str, value: object) -> bool:
        """The browser may set `step`."""
        if name == "step":
            return type(value) is int and 0 <= value <= len(self._screen.log.moves)
        return super().accepts(name, value)

    def set_state(self, sync_data: Json) -> None:
        """Show an observer's error in the viewer, as Jupyter puts it only in a log."""
        try:
            super().set_state(sync_data)
        except Exception as error:
            self.send(sendable({"fault": describe_error(error)}))
            raise

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> Json:
        """An export asks to `drop_defaults`. It has no kernel, so it needs its review now."""
        if not drop_defaults:
            return super().get_state(key)
        scene = {**self._screen.lone_scene(), "revision": 0, "actions": []}
        return super().get_state(key) | {"scene": sendable(scene)}

    @property
    def log(self) -> Log | None:
        """The log of the game that is showing, with any comments that a reader has written."""
        return None if self._screen.empty else self._screen.log

    def save_html(self, path: str | PathLike[str]) -> None:
        """Write this game, with any review, as one page that needs no kernel and no network."""
        with self._screen.lock:
            save_page(self._screen, path)


class Review(Viewer):
    """A viewer that opens with the coach's judgement of one seat's play."""

    def __init__(self, source: Source, seat: int = 0) -> None:
        self._show(ViewerScreen(source, play_from, reviewed=seat))

    @property
    def chances(self) -> tuple[float, ...]:
        """The seat's chance to win at the deal and after each move."""
        with self._screen.lock:
            return self._screen.review().chances

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        """The moves that cost most, each with `step`, `played`, `better`, `cost` and `reason`."""
        with self._screen.lock:
            return self._screen.review().mistakes


def replay(
    source: Source | None = None,
    *,
    step: int = 0,
    seat: int | None = None,
    hide_future: bool = False,
) -> Viewer:
    """Step through a Log, a Game, a Table's game, a log file, or a list of them.

    With no source, it asks for a file. It opens as `seat` saw the game, if one is given, and with
    `hide_future` it lists no move beyond the one shown.
    """
    return Viewer(source, step=step, seat=seat, hide_future=hide_future)


def review(log: Source, seat: int = 0) -> Review:
    """Chart a seat's chance to win over a game, and list the moves that cost most."""
    return Review(log, seat)
