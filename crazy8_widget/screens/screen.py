"""What every screen has in common: a table, a viewer, a quiz and My games."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from threading import RLock
from typing import Any

from ..drawing.pictures import Picture
from ..language import gettext
from .protocol import Scene

# An action takes its own type of request from protocol.py, and checks the values in it.
# It may return a screen to open, or fields for the request's answer.
Action = Callable[[Any], "Screen | dict[str, str] | None"]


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

    # Most screens have nothing to do at these four moments.

    def refresh(self) -> None:  # noqa: B027
        """Catch up with any change that was made without this screen's knowledge."""

    def answered(self) -> None:  # noqa: B027
        """Do the work that can wait until a click has been answered, such as saving."""

    def reopened(self) -> None:  # noqa: B027
        """Prepare to be shown again, because Back has closed the screen that was opened on top."""

    def conceal(self) -> None:  # noqa: B027
        """Stop showing anything private, such as one person's hand at a shared table.

        This is called when a page has been reloaded, and has only the public `scene_to_keep`.
        """

    def has_slow_work(self) -> bool:
        """Return whether slow work will follow the scene that has just been published."""
        return False

    def scene_to_keep(self) -> Scene | None:
        """Return a scene that is safe to store in a notebook, or None if `scene()` is safe."""
        return None

    def actions_to_keep(self) -> list[str]:
        """Return the names of the actions on offer in the scene that `scene_to_keep` gives."""
        return []

    def still(self) -> dict[str, str]:
        """Return the still picture by MIME type, for readers with no kernel and for paper."""
        note = gettext("A still picture. It is live when its cell is run in Jupyter.")
        picture = self.picture().with_note(note)
        return {"text/html": picture.html(), "image/svg+xml": picture.svg()}

    @abstractmethod
    def scene(self) -> Scene:
        """Return all that the browser needs to draw this screen."""

    @abstractmethod
    def actions(self) -> dict[str, Action]:
        """Return what the browser may ask for now, by name."""

    @abstractmethod
    def picture(self) -> Picture:
        """Return a drawing of the screen as it stands."""

    @abstractmethod
    def summary(self) -> str:
        """Return where the screen stands, in a line for a repr."""
