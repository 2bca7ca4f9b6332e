"""A widget that shows screens: one `scene` trait goes down, and requests come up.

This file and js/src/bridge/ know nothing of cards. Copy both to start a widget of your own.
"""

from __future__ import annotations

import json
import logging
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from threading import RLock
from typing import Any, NamedTuple, NoReturn, Protocol

import anywidget
import traitlets

Json = dict[str, Any]
_SURROGATE = re.compile("[\ud800-\udfff]")
# JavaScript's null. In Pyodide that is not None, which would reach the page as undefined.
_NULL = getattr(sys.modules.get("pyodide.ffi"), "jsnull", None)


class Showable(Protocol):
    """A screen, as the bridge needs it. It calls its `on_change` when it has a new scene."""

    lock: RLock
    on_change: list[Callable[[], None]]
    on_progress: list[Callable[[float], None]]

    def refresh(self) -> None:
        """Catch up with any change that was made without the screen's knowledge."""

    def answered(self) -> None:
        """Do what a request's answer need not wait for, such as saving."""

    def reopened(self) -> None:
        """Prepare to be shown again, because the screen over this one is closing."""

    def conceal(self) -> None:
        """Stop showing anything private, because a reloaded page has only the public scene."""

    def has_slow_work(self) -> bool:
        """Return whether slow work will follow the scene that has just been published."""

    def scene(self) -> Mapping[str, object]:
        """Return all that the browser needs to draw the screen, as JSON."""

    def actions(self) -> Mapping[str, Callable[[Any], Showable | Json | None]]:
        """Return what may be asked now.

        Each takes the request, and may return a screen to open or fields for the answer.
        """

    def scene_to_keep(self) -> Mapping[str, object] | None:
        """Return what a saved notebook may hold in place of the scene, if that is private."""

    def actions_to_keep(self) -> list[str]:
        """Return the names of the actions that go with `scene_to_keep`."""

    def still(self) -> Mapping[str, str]:
        """Return what a reader with no kernel sees, by MIME type."""

    def summary(self) -> str:
        """Return a line for the widget's repr."""


class _OpenScreen(NamedTuple):
    """A screen, and the widget's revision at the moment when the screen was opened.

    Opening a screen raises the revision, so no two screens of a widget share `opened_at_revision`.
    """

    screen: Showable
    opened_at_revision: int


class _Request(Json):
    """A request's fields. One that is missing refuses the request, as any ValueError does."""

    def __missing__(self, field: str) -> NoReturn:
        raise ValueError(f"The request to {self['action']} is malformed: it has no {field!r}.")


class Bridge(anywidget.AnyWidget):
    """Shows a home screen, and any screens that are opened over it.

    Hosts save a widget's traits in the notebook. So a private scene goes to the page as a message,
    and the trait holds a public `stand_in`, whose revision is the negative of the scene's. A page
    that has been reloaded has only the stand-in, and its requests show that by their revision.

    JupyterLab may run a click on a thread beside a cell, so both hold the home screen's lock.
    """

    scene = traitlets.Dict(read_only=True).tag(
        sync=True, to_json=lambda scene, bridge: sendable(bridge.stand_in or scene)
    )
    # A sentence that says what to do once the kernel has gone.
    recovery = traitlets.Unicode("To go on, run this cell again.").tag(sync=True)
    # Translations of the front end's words, as js/src/bridge/words.ts describes them.
    words = traitlets.Dict(read_only=True).tag(sync=True)
    # The ticket of the last request that was carried out with nothing more to say.
    done = traitlets.Unicode(read_only=True).tag(sync=True)

    def __init__(self, home: Showable) -> None:
        self._home = home
        self._revision = 0  # the number of scenes that have been published
        self._open_screens: list[_OpenScreen] = []
        self._open(home)
        super().__init__()
        # `close` must close only this layout. The user may swap in one that other widgets share.
        self._own_layout = self.layout
        self.on_msg(lambda _widget, message, _buffers: self._receive(message))

    def mirror(self) -> None:
        """Bring a subclass's own traits up to date. It is called after each scene."""

    def accepts(self, name: str, value: object) -> bool:
        """Return whether the browser may set a trait to this value."""
        return False

    def wording(self) -> AbstractContextManager[None]:
        """Return the context in which scenes and answers are made, such as their language."""
        return nullcontext()

    def own_actions(self) -> Mapping[str, Callable[[Any], None]]:
        """Return what may be asked of the widget itself, whichever screen is showing."""
        return {}

    def publish_again(self) -> None:
        """Make and send the scene of the screen that is showing."""
        self._publish(self._open_screens[-1])

    @property
    def _top(self) -> Showable:
        """The screen that is showing."""
        return self._open_screens[-1].screen

    @property
    def _can_go_back(self) -> bool:
        """Whether the screen that is showing was opened over another."""
        return len(self._open_screens) > 1

    def _open(self, screen: Showable) -> None:
        """Show a screen over those that are open, and pass on its later scenes and progress."""
        opened = _OpenScreen(screen, opened_at_revision=self._revision)
        screen.on_change.append(lambda: self._publish(opened))
        screen.on_progress.append(lambda fraction: self.send({"progress": fraction}))
        self._open_screens.append(opened)
        self._publish(opened)

    def _go_back(self, _request: Json) -> None:
        """Close the screen that is showing, and show the one beneath it."""
        beneath = self._open_screens[-2]
        beneath.screen.reopened()
        self._publish(beneath)

    def _publish(self, opened: _OpenScreen) -> None:
        """Send a screen's scene to the page, closing any screens that were opened over it."""
        if opened not in self._open_screens:  # It has been closed.
            return
        self._send_held_traits()  # The page must get every scene, not only a request's last.
        del self._open_screens[self._open_screens.index(opened) + 1 :]
        self._revision += 1
        self._send_scene(opened.screen)
        if opened.screen.has_slow_work():  # Let the page draw this scene before that work starts.
            self._send_held_traits()
            _wait_until_sent()
        self.mirror()

    def _send_scene(self, screen: Showable) -> None:
        """Put a screen's scene in the `scene` trait, which is synced with the page.

        Traits are saved in the notebook. So a private scene goes to the page as a message, and the
        trait is synced as `stand_in`, a public version that is marked by a negative revision.
        """
        with self.wording():
            scene = self._with_envelope(screen.scene(), self._revision, screen.actions())
            public_version = screen.scene_to_keep()  # None unless the scene is private
        self.stand_in: Json | None = None
        if public_version:
            actions = screen.actions_to_keep()
            self.stand_in = self._with_envelope(public_version, -self._revision, actions)
            self.send(sendable({"scene": scene}))
        self.set_trait("scene", scene)  # The trait's `to_json` sends any `stand_in` instead.

    def _send_held_traits(self) -> None:
        """Send now any changes of traits that `hold_sync` is keeping for a request's answer."""
        self.send_state(self._states_to_send)
        self._states_to_send.clear()

    def _with_envelope(
        self, scene: Mapping[str, object], revision: int, actions: Iterable[str]
    ) -> Json:
        """Return the top screen's scene with that screen's id, a revision and the action names."""
        names = list(actions)
        if self._can_go_back:
            names.append("back")
        screen_id = self._open_screens[-1].opened_at_revision  # No other screen has this number.
        return {**scene, "screen": screen_id, "revision": revision, "actions": names}

    def _receive(self, message: object) -> None:
        """Carry out a request from the page, trusting none of it, and always send an answer.

        The answer repeats the request's ticket, by which the page pairs the two. Once it has left,
        each open screen may do slower work, such as saving.
        """
        fields = message if isinstance(message, dict) else {}
        request = _Request(_replaced(fields, _NULL, None))  # Pyodide's null is not yet None.
        # The field is not called "id", since ipykernel 7.4 waits for a reply to every id it sends.
        ticket = request.pop("ticket", None)
        with self._home.lock:
            with self.hold_sync():
                with self.wording():
                    answer = self._answer(request)
                self._send_answer(answer, ticket if isinstance(ticket, str) else None)
            _wait_until_sent()
            for opened in self._open_screens:
                opened.screen.answered()

    def _send_answer(self, answer: Json, ticket: str | None) -> None:
        """Send a request's answer, with or after the scene that `hold_sync` is keeping.

        Each message is slow. So for an empty answer the ticket goes in the trait `done`, which
        travels with the scene. Any other answer may be private, and so goes as its own message.
        """
        is_new_ticket = ticket and ticket != self.done  # An unchanged trait would not be sent.
        if is_new_ticket and not answer:
            self.set_trait("done", ticket)
        else:
            self._send_held_traits()
            self.send(sendable({**answer, "ticket": ticket}))

    def _answer(self, request: Json) -> Json:
        """Carry out a request if it can be, and return the answer to send. This never raises.

        The answer is "stale" if the request was made on an out-of-date scene, and "refused" if it
        raised an error.
        """
        try:
            self._top.refresh()
            if not self._sync_page(request.get("revision")):
                return {"stale": True}
            return self._act(request)
        except ValueError as refusal:
            return {"refused": str(refusal)}
        except KeyboardInterrupt:  # The user has stopped a slow action. Show what it has done.
            self._top.refresh()
            return {}
        except Exception as error:
            # Jupyter would show this only in a log that nobody has open.
            logging.getLogger(__name__).debug("A request failed.", exc_info=True)
            return {"refused": describe_error(error)}

    def _sync_page(self, revision: object) -> bool:
        """Bring the page and the screen into agreement, and return whether the page was current.

        `revision` is that of the scene on which the person clicked. A negative one means that the
        page was reloaded, and has only the public stand-in for a private scene.
        """
        if type(revision) is not int:  # A malformed request is sent only what is public.
            self.send_state("scene")
            return False
        if revision == self._revision:
            return True
        if self.stand_in and revision < 0:
            has_latest_stand_in = revision == -self._revision
            self._top.conceal()  # The screen hides what is private, as the page has.
            return has_latest_stand_in
        # The page is behind, perhaps after a lost connection, so send the scene again.
        if self.stand_in:
            self.send(sendable({"scene": self.scene}))  # A private scene goes only as a message.
        self.send_state("scene")
        return False

    def _act(self, request: Json) -> Json:
        """Call the action that a request names, and return the fields for the answer.

        The action may return those fields, a screen to open, or None. One that is not on offer now
        raises ValueError.
        """
        screen_actions = dict(self._top.actions())
        if self._can_go_back:
            screen_actions["back"] = self._go_back
        all_actions = {**self.own_actions(), **screen_actions}
        name = request.get("action")
        if not isinstance(name, str) or name not in all_actions:
            raise ValueError(f"That cannot be done now. Choose from: {', '.join(screen_actions)}.")
        result = all_actions[name](request)
        if isinstance(result, dict):
            return result
        if result is not None:
            self._open(result)
        return {}

    def set_state(self, sync_data: Json) -> None:
        """Take the traits that the browser may set, and send the true value of any other."""
        with self._home.lock:
            taken = {name: value for name, value in sync_data.items() if self.accepts(name, value)}
            super().set_state(taken)
            # The browser has already changed its own copy of a refused trait, so correct that copy.
            refused = [name for name in self.keys if name in sync_data and name not in taken]
            self.send_state(refused)

    # ipywidgets 7 displays by this method, which IPython prefers, and so would omit the picture.
    _ipython_display_ = None

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[Json, Json] | None:
        """Return the widget's output: its live view, its repr and its still picture."""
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


def _wait_until_sent() -> None:
    """Wait for the messages to leave. A kernel sends from a thread that slow work would starve."""
    sys.stdout.flush()  # In a kernel, this returns only when that thread has caught up.


def describe_error(error: Exception) -> str:
    """Return an exception and the line that raised it, for the page to show."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    what = traceback.format_exception_only(error)[-1].strip()
    return f"Python raised {what} (in {place.name}, line {place.lineno}: {place.line})"


def sendable(message: Json) -> Json:
    """Return a message in a form that every host can carry.

    Half of a surrogate pair, which UTF-8 cannot hold, becomes the replacement character. Under
    Pyodide, None becomes JavaScript's null.
    """
    text = json.dumps(message, ensure_ascii=False)
    if _SURROGATE.search(text):
        message = json.loads(_SURROGATE.sub("\ufffd", text))
    carried: Json = _replaced(message, None, _NULL)
    return carried


def _replaced(value: Any, old: object, new: object) -> Any:
    """Return JSON data with `new` wherever it held the very object `old`, at any depth."""
    if old is new:  # There is nothing to change, so save the copying.
        return value
    if isinstance(value, dict):
        return {key: _replaced(item, old, new) for key, item in value.items()}
    if isinstance(value, list):
        return [_replaced(item, old, new) for item in value]
    return new if value is old else value
