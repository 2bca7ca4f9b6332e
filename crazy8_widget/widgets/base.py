"""The bridge, joined to this package's front end."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from typing import Any

import ipywidgets  # type: ignore[import-untyped]
import traitlets
from IPython.core.getipython import get_ipython

from ..drawing.pictures import Drawn, Picture, stacked
from ..language import gettext, use_language
from ..language.choice import process_language, read_language
from ..language.front_end import page_catalogue
from ..screens.history import HistoryScreen
from ..screens.page import SCRIPT, STYLE
from ..screens.protocol import LanguageRequest
from ..screens.screen import Screen
from ..session.chosen_language import opening_language, remember_language
from ..session.history import watchers
from .bridge import Bridge, Json


class CardWidget(Bridge):
    """A widget that draws cards. What it shows in the page has a language of its own."""

    # Strings, not paths: anywidget watches a path, which keeps every closed widget alive.
    _esm = SCRIPT
    _css = STYLE

    # The choice in each viewer's Show menu. Any widget may open a viewer, and as a trait the
    # choice outlasts a reload or another screen, and never waits for the kernel.
    _perspectives = traitlets.Dict().tag(sync=True)

    def __init__(self, home: Screen) -> None:
        self._home_screen = home
        self._set_language(opening_language())
        super().__init__(home)
        watchers.add(self)

    def history_changed(self) -> None:
        """Bring My games up to date, if that is the screen that this widget is showing.

        My games is the screen that lists the stored finished games. Nothing happens while the
        widget is busy.
        """
        # Two tables that each waited for the other's lock would hang. So a busy widget skips the
        # refresh, and its next click brings My games up to date.
        if not self._home_screen.lock.acquire(blocking=False):
            return
        try:
            if isinstance(self._top, HistoryScreen):  # `_top` is the screen that is showing.
                self._top.refresh()
        finally:
            self._home_screen.lock.release()

    def _set_language(self, language: str) -> None:
        """Use a language for later scenes, and send the page the translations that it needs."""
        self._language = language
        self.set_trait("words", page_catalogue(language))

    def _choose_language(self, request: LanguageRequest) -> None:
        """Change to the language that a player chose in Settings, and remember it."""
        self._set_language(read_language(request["code"]))
        self.publish_again()
        remember_language(self._language)

    def wording(self) -> AbstractContextManager[None]:
        """Return a context manager, inside which sentences are in this widget's language."""
        return use_language(self._language)

    def own_actions(self) -> Mapping[str, Callable[[Any], None]]:
        """Return the requests that work on every screen. The only one changes the language."""
        return {"language": self._choose_language}

    def notify_change(self, change: traitlets.Bunch) -> None:
        """Call a trait's observers in the language of the process, and not in the widget's.

        So what a user's handler prints never depends on the language that was chosen in Settings.
        """
        with use_language(process_language()):
            super().notify_change(change)

    def mirror(self) -> None:
        """Update `recovery`, the advice that the page shows if it loses the kernel."""
        with self.wording():
            self.recovery = self._recovery_advice()

    def _recovery_advice(self) -> str:
        """Return the sentence that says how to go on after the kernel has gone."""
        return gettext("To go on, run this cell again.")

    def accepts(self, name: str, value: object) -> bool:
        """Return whether the browser may set the trait `name` to `value`.

        The browser may set only `_perspectives`, which maps each viewer to the seat whose hand is
        shown.
        """
        if name != "_perspectives" or not isinstance(value, dict):
            return False
        return all(type(seat) is int for seat in value.values())

    def picture(self) -> Picture:
        """Return the still picture of the screen that the widget first opened with."""
        with self._home_screen.lock:
            return self._home_screen.picture()

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> Json:
        """Return the traits to send or to store, ignoring `drop_defaults`.

        The script and the style are default values, and an exported page cannot do without them.
        """
        state: Json = super().get_state(key)
        return state


def _pictures_in(widget: object) -> Iterator[Picture]:
    """Yield a card widget's picture or, for a box of widgets, those of all inside the box."""
    if isinstance(widget, CardWidget | Drawn):
        yield widget.picture()
    for child in getattr(widget, "children", ()):
        yield from _pictures_in(child)


def _box_html(box: object) -> str | None:
    """Return the pictures in a box of widgets as HTML, or None if it has none."""
    return "\n".join(picture.html() for picture in _pictures_in(box)) or None


def _box_svg(box: object) -> str | None:
    """Return the pictures in a box of widgets as one SVG, or None if it has none."""
    pictures = list(_pictures_in(box))
    return stacked(pictures).svg() if pictures else None


# A box of widgets is displayed by itself, so it must be given the pictures of those inside it.
_display = getattr(get_ipython(), "display_formatter", None)
if _display is not None:
    _display.formatters["text/html"].for_type(ipywidgets.Box, _box_html)
    _display.formatters["image/svg+xml"].for_type(ipywidgets.Box, _box_svg)
