"""How the JupyterLab that `crazy8` starts opens and saves the widgets in a notebook."""

import json
import re
from collections.abc import Iterator
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

STATE = "application/vnd.jupyter.widget-state+json"
VIEW = "application/vnd.jupyter.widget-view+json"


class Contents(AsyncLargeFileManager):
    """Gives out the saved widgets of signed notebooks only, and saves the widgets that are shown.

    JupyterLab runs the JavaScript in any notebook's saved widgets. It saves every widget of the
    running kernel, and none of an earlier one's, which would then read "model not found".
    """

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        # The state of each widget that was read, by whether it was signed and by its model's id.
        self._read: dict[bool, dict[str, Any]] = {True: {}, False: {}}
        self.register_pre_save_hook(self._keep_shown_widgets)  # type: ignore[no-untyped-call]

    def mark_trusted_cells(self, nb: Any, path: str = "") -> None:
        """Note a notebook's widgets as it is opened, and take them out unless it is signed."""
        signed = self.notary.check_signature(nb)
        super().mark_trusted_cells(nb, path)  # type: ignore[no-untyped-call]
        self._read[signed] |= _states(nb)
        if not signed:
            nb["metadata"].pop("widgets", None)

    def _keep_shown_widgets(self, model: dict[str, Any], **_: Any) -> None:
        if model.get("type") != "notebook":
            return
        notebook = model["content"]
        kept: dict[str, Any] = {}
        live = _states(notebook)
        for cell in notebook["cells"]:
            # A notebook with an untrusted output is not signed, so it may keep what it came with.
            known = self._read[bool(cell["metadata"].get("trusted"))] | live
            views = [
                out["data"][VIEW] for out in cell.get("outputs", []) if VIEW in out.get("data", {})
            ]
            kept |= dict(_needed(views, known))
        notebook["metadata"].pop("widgets", None)
        if kept:
            saved = {"version_major": 2, "version_minor": 0, "state": kept}
            notebook["metadata"]["widgets"] = {STATE: saved}


def _states(notebook: dict[str, Any]) -> Any:
    return notebook["metadata"].get("widgets", {}).get(STATE, {}).get("state", {})


def _needed(holder: object, known: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Take from `known` each widget that some JSON refers to, and those that they refer to."""
    for name in re.findall(r'(?:"model_id": "|"IPY_MODEL_)(\w+)"', json.dumps(holder)):
        if state := known.pop(name, None):
            yield name, state
            yield from _needed(state, known)
