"""What a table, a viewer and a quiz have in common."""

from collections.abc import Callable
from typing import Any

from ..drawing.pictures import Picture

Json = dict[str, Any]
Action = Callable[[Any], object]


class Screen:
    """One thing that a widget can show. js/scene.ts has the shape of each scene."""

    def changed(self) -> None:
        """Ask for the scene to be sent. The stage that shows this screen takes this over."""

    def progress(self, done: int, total: int) -> None:
        """Tell how far slow work has got. The stage takes this over too."""

    def refresh(self) -> None:
        """Catch up with anything that happened behind this screen's back."""

    def scene(self) -> Json:
        """All that the browser needs to draw this screen."""
        raise NotImplementedError

    def actions(self) -> dict[str, Action]:
        """What the browser may ask for now, by name. Each checks its own value."""
        raise NotImplementedError

    def picture(self) -> Picture:
        """The still picture, for readers with no kernel."""
        raise NotImplementedError
