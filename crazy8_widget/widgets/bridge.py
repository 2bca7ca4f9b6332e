"""A widget that shows screens: one `scene` trait goes down, and requests come up.

This file and js/src/bridge/ know nothing of cards. Copy both to start a widget of your own.
"""

from __future__ import annotations

import json
import logging
import re
import sys
import traceback
from collections.abc import Callable, Mapping
from threading import RLock
from typing import Any, NoReturn, Protocol

import anywidget
import traitlets

Json = dict[str, Any]
_SURROGATE = re.compile("[\ud800-\udfff]")
# JavaScript's null. In Pyodide that is not None, which would reach the page as undefined.
_NULL = getattr(sys.modules.get("pyodide.ffi"), "jsnull", None)


class Screen(Protocol):
    """Something to show, in plain Python. It calls its `on_change` when it has a new scene."""

    lock: RLock
    on_change: list[Callable[[], None]]
    on_progress: list[Callable[[float], None]]

    def refresh(self) -> None:
        """Catch up with anything that changed without the screen's knowing."""

    def answered(self) -> None:
        """Do what a request's answer need not wait for, such as saving."""

    def scene(self) -> Mapping[str, object]:
        """All that the browser needs to draw it, as JSON."""

    def actions(self) -> Mapping[str, Callable[[Any], Screen | None]]:
        """What may be asked now. Each takes the request, and may return a screen to open."""

    def scene_to_keep(self) -> Mapping[str, object] | None:
        """What a saved notebook may hold in place of the scene, if that is private."""

    def still(self) -> Mapping[str, str]:
        """What a reader with no kernel sees, by MIME type."""

    def summary(self) -> str:
        """A line for the widget's repr."""


class _Request(Json):
    """A request's fields. One that is missing refuses the request, as any ValueError does."""

    def __missing__(self, field: str) -> NoReturn:
        raise ValueError(f"The request to {self['action']} is malformed: it has no {field!r}.")


class Bridge(anywidget.AnyWidget):
    """Shows a home screen, and any screens that are opened over it."""

    # Hosts save a widget's traits, so a private scene goes as a message, and the trait a stand-in.
    scene = traitlets.Dict(read_only=True).tag(
        sync=True, to_json=lambda scene, bridge: sendable(bridge.stand_in or scene)
    )
    # What to do once the kernel has gone. The browser puts it after "To go on,".
    recovery = traitlets.Unicode("run this cell again").tag(sync=True)

    def __init__(self, home: Screen) -> None:
        # JupyterLab may run a click on a thread beside a cell, so both hold the home screen's lock.
        self._home, self._revision = home, 0
        self._screens: list[Screen] = []
        self._open_screen(home)
        super().__init__()
        # The user may put another in its place, and share that one with other widgets.
        self._own_layout = self.layout
        self.on_msg(lambda _widget, message, _buffers: self._receive(message))

    def mirror(self) -> None:
        """Called after each scene, so that a subclass can bring its own traits up to date."""

    def accepts(self, name: str, value: object) -> bool:
        """Whether the browser may set a trait to this value."""
        return False

    def _open_screen(self, screen: Screen) -> None:
        screen.on_change.append(lambda: self._publish(screen))
        screen.on_progress.append(lambda fraction: self.send({"progress": fraction}))
        self._screens.append(screen)
        self._publish(screen)

    def _publish(self, screen: Screen) -> None:
        """Send a screen's scene, closing any screens that were opened over it."""
        del self._screens[self._screens.index(screen) + 1 :]
        self._revision += 1
        envelope = {"revision": self._revision, "actions": list(self._actions())}
        scene, kept = {**screen.scene(), **envelope}, screen.scene_to_keep()
        self.stand_in = kept and {**kept, **envelope}
        if kept:
            self.send(sendable({"scene": scene}))
        self.set_trait("scene", scene)
        # A kernel sends from a thread that slow work would starve. A flush waits for it.
        sys.stdout.flush()
        self.mirror()

    def _actions(self) -> dict[str, Callable[[Any], Screen | None]]:
        *below, top = self._screens
        return {**top.actions(), **({"back": lambda _: self._publish(below[-1])} if below else {})}

    def _receive(self, message: object) -> None:
        """Act on a request, trusting none of it, and always answer it."""
        fields = _Request(_swapped(message, _NULL, None) if isinstance(message, dict) else {})
        # Not "id": ipykernel 7.4 remembers every id that it sends, and waits for a reply to it.
        ticket = fields.pop("ticket", None)
        with self._home.lock:
            try:
                answer = self._act(fields)
            except ValueError as refusal:
                answer = {"refused": str(refusal)}
            except KeyboardInterrupt:
                self._screens[-1].refresh()
                answer = {}
            except Exception as error:
                # Jupyter would show this only in a log that nobody has open.
                logging.getLogger(__name__).debug("A request failed.", exc_info=True)
                answer = {"refused": describe_error(error)}
            self.send(sendable(answer | {"ticket": ticket if isinstance(ticket, str) else None}))
            sys.stdout.flush()
            for screen in self._screens:
                screen.answered()

    def _act(self, fields: Json) -> Json:
        self._screens[-1].refresh()
        revision, name = fields.get("revision"), fields.get("action")
        if type(revision) is not int or revision != self._revision:
            # The scene that made it stale may have been lost with the connection.
            if self.stand_in:
                self.send(sendable({"scene": self.scene}))
            self.send_state("scene")
            return {"stale": True}
        actions = self._actions()
        if not isinstance(name, str) or name not in actions:
            raise ValueError(f"That cannot be done now. Choose from: {', '.join(actions)}.")
        if opened := actions[name](fields):
            self._open_screen(opened)
        return {}

    def set_state(self, sync_data: Json) -> None:
        """Send back each trait that is not accepted: the browser can set even a read-only one."""
        with self._home.lock:
            taken = {name: value for name, value in sync_data.items() if self.accepts(name, value)}
            super().set_state(taken)
            self.send_state([name for name in self.keys if name in sync_data.keys() - taken])

    # ipywidgets 7 displays by this method, which IPython prefers, and so would omit the picture.
    _ipython_display_ = None

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[Json, Json] | None:
        with self._home.lock:
            self._home.refresh()
            data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
            # Older releases of anywidget cut the repr short.
            return data | {"text/plain": repr(self), **self._home.still()}, metadata

    def __repr__(self) -> str:
        with self._home.lock:
            return f"<{type(self).__name__}: {self._home.summary()}>"

    def close(self) -> None:
        """Remove the widget from the page, and let it be freed."""
        if self.comm is not None:
            self._own_layout.close()
        super().close()


def describe_error(error: Exception) -> str:
    """An exception and the line that raised it, for the page to show."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    what = traceback.format_exception_only(error)[-1].strip()
    return f"Python raised {what} (in {place.name}, line {place.lineno}: {place.line})"


def sendable(message: Json) -> Json:
    """A message as every host can carry it. UTF-8 has no room for text's lone surrogates."""
    text, faults = _SURROGATE.subn("\ufffd", json.dumps(message, ensure_ascii=False))
    carried: Json = _swapped(json.loads(text) if faults else message, None, _NULL)
    return carried


def _swapped(value: Any, old: object, new: object) -> Any:
    """JSON with `new` wherever it held `old`."""
    if old is not new and isinstance(value, dict):
        return {key: _swapped(item, old, new) for key, item in value.items()}
    if old is not new and isinstance(value, list):
        return [_swapped(item, old, new) for item in value]
    return new if value is old else value
