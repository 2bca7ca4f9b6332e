"""One `scene` trait down, requests up."""

import json
import re
from typing import Any

import anywidget
import traitlets

from ..screens.bundle import SCRIPT, STYLE
from ..screens.screen import Json, Screen
from ..screens.stage import Stage

_SURROGATE = re.compile("[\ud800-\udfff]")


class CardWidget(anywidget.AnyWidget):
    """A widget that shows a Screen."""

    # Strings, not paths: anywidget watches a path, which keeps every closed widget alive.
    _esm = SCRIPT
    _css = STYLE

    scene = traitlets.Dict(read_only=True).tag(sync=True)

    def __init__(self, home: Screen) -> None:
        self._home = home
        self._stage = Stage(home, self._publish, self._answer)
        super().__init__()
        self.on_msg(lambda _widget, request, _buffers: self._stage.receive(request))

    def _publish(self, scene: Json) -> None:
        self.set_trait("scene", _sendable(scene))
        # A kernel sends from a thread that a thinking bot would starve. A flush waits for it.
        print(end="", flush=True)

    def _answer(self, answer: Json) -> None:
        self.send(_sendable(answer))

    def set_state(self, sync_data: Json) -> None:
        """Refuse traits from the browser, which can overwrite even a read-only one."""
        with self._stage.lock:
            self.send_state([name for name in self.keys if name in sync_data])

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[Json, Json] | None:
        with self._stage.lock:
            self._home.refresh()
            data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
            picture = self._home.picture().noted("A still picture. Run the cell to make it live.")
            return data | {"text/html": picture.html()}, metadata

    def close(self) -> None:
        """Remove the widget from the page, and let it be freed."""
        if self.comm is not None:
            self.layout.close()
        super().close()


def _sendable(message: Json) -> Json:
    """A name may hold a lone surrogate, which Jupyter cannot send as UTF-8."""
    text, faults = _SURROGATE.subn("\ufffd", json.dumps(message, ensure_ascii=False))
    return json.loads(text) if faults else message
