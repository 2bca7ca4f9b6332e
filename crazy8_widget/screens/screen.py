"""What a table, a viewer and a quiz have in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from threading import RLock
from typing import Any

from ..drawing.pictures import Picture
from .protocol import Scene

# It takes its own type of request from protocol.py, and checks the values in it.
# It may return a screen to open.
Action = Callable[[Any], "Screen | None"]


class Screen(ABC):
    """One thing that a widget can show. Whoever touches it holds its `lock`."""

    def __init__(self, lock: RLock | None = None) -> None:
        self.lock = lock or RLock()
        self.on_change: list[Callable[[], None]] = []
        self.on_progress: list[Callable[[float], None]] = []

    def changed(self) -> None:
        """Tell the listeners that there is a new scene."""
        for listener in self.on_change:
            listener()

    def progress(self, done: int, total: int) -> None:
        """Tell the listeners how far slow work has got."""
        for listener in self.on_progress:
            listener(done / max(total, 1))

    def refresh(self) -> None:  # noqa: B027 (only a table has anything to do)
        """Catch up with anything that happened behind this screen's back."""

    def answered(self) -> None:  # noqa: B027
        """Do what a click's answer need not wait for."""

    def scene_to_keep(self) -> Scene | None:
        """What a saved notebook may hold in place of the scene, if that is private."""
        return None

    def still(self) -> dict[str, str]:
        """The still picture, for readers with no kernel and for paper."""
        note = "A still picture. It is live when its cell is run in Jupyter."
        picture = self.picture().noted(note)
        return {"text/html": picture.html(), "image/svg+xml": picture.svg()}

    @abstractmethod
    def scene(self) -> Scene:
        """All that the browser needs to draw this screen."""

    @abstractmethod
    def actions(self) -> dict[str, Action]:
        """What the browser may ask for now, by name."""

    @abstractmethod
    def picture(self) -> Picture:
        """A drawing of the screen as it stands."""

    @abstractmethod
    def summary(self) -> str:
        """Where the screen stands, in a line for a repr."""
