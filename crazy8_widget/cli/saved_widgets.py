"""How the JupyterLab that `crazy8` starts opens and saves the widgets in a notebook."""

import json
import re
from typing import Any

from .autosaves import OneSaveAtATime

STATE = "application/vnd.jupyter.widget-state+json"
VIEW = "application/vnd.jupyter.widget-view+json"
_MODEL_REFERENCE = re.compile(r'(?:"model_id": "|"IPY_MODEL_)(\w+)"')


class Contents(OneSaveAtATime):
    """Gives out the saved widgets of signed notebooks only, and saves the widgets that are shown.

    JupyterLab runs the JavaScript in any notebook's saved widgets. It saves every widget of the
    running kernel, and none of an earlier one's, which would then read "model not found".
    """

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        # The state of each widget that was read from a file, by its model's id.
        self._signed_widgets: dict[str, Any] = {}
        self._unsigned_widgets: dict[str, Any] = {}
        self.register_pre_save_hook(self._keep_shown_widgets)  # type: ignore[no-untyped-call]

    def mark_trusted_cells(self, nb: Any, path: str = "") -> None:
        """Remember a notebook's saved widgets as it is opened, so that a later save can keep them.

        Jupyter calls this for each notebook that it reads. Unless the notebook is signed as
        trusted, the widgets are also removed from `nb`, since the browser would run their
        JavaScript.
        """
        signed = self.notary.check_signature(nb)
        super().mark_trusted_cells(nb, path)  # type: ignore[no-untyped-call]
        if signed:
            self._signed_widgets.update(_widget_states(nb))
        else:
            self._unsigned_widgets.update(_widget_states(nb))
            nb["metadata"].pop("widgets", None)

    def _keep_shown_widgets(self, model: dict[str, Any], **_: Any) -> None:
        """Before a notebook is saved, leave in its metadata just the widgets that its outputs show.

        `model` is Jupyter's description of the file to save. A widget's state comes from the
        running kernel if the kernel has that widget. Otherwise the state is the one that was read
        from the file.
        """
        if model.get("type") != "notebook":
            return
        notebook = model["content"]
        live_states = _widget_states(notebook)
        kept_states: dict[str, Any] = {}
        for cell in notebook["cells"]:
            known_states = self._file_widgets_allowed_in(cell) | live_states
            kept_states.update(_needed_widgets(_widget_views(cell), known_states))
        notebook["metadata"].pop("widgets", None)
        if kept_states:
            saved = {"version_major": 2, "version_minor": 0, "state": kept_states}
            notebook["metadata"]["widgets"] = {STATE: saved}

    def _file_widgets_allowed_in(self, cell: dict[str, Any]) -> dict[str, Any]:
        """Return the states of the widgets, read from files, that a cell may keep when it is saved.

        Saving signs a notebook if all its cells are trusted, and the JavaScript of its widgets then
        runs when it is opened. So a trusted cell must not keep a widget from an unsigned file. An
        untrusted cell may, since it prevents the signing.
        """
        is_trusted = cell["metadata"].get("trusted")
        return self._signed_widgets if is_trusted else self._unsigned_widgets


def _widget_states(notebook: dict[str, Any]) -> Any:
    """Return the state of each widget in a notebook's metadata, by its model's id."""
    return notebook["metadata"].get("widgets", {}).get(STATE, {}).get("state", {})


def _widget_views(cell: dict[str, Any]) -> list[Any]:
    """Return the JSON by which each of a cell's outputs refers to the widget that it shows."""
    displays = [output.get("data", {}) for output in cell.get("outputs", [])]
    return [display[VIEW] for display in displays if VIEW in display]


def _needed_widgets(views: list[Any], known: dict[str, Any]) -> dict[str, Any]:
    """Return the states of the widgets that some outputs show, by their models' ids.

    `views` is the JSON by which the outputs refer to widgets, and `known` has the states to choose
    from. A state may refer to further widgets, such as its children, and those are included too.
    """
    needed: dict[str, Any] = {}
    to_search = list(views)
    while to_search:
        for model_id in _MODEL_REFERENCE.findall(json.dumps(to_search.pop())):
            if known.get(model_id) and model_id not in needed:
                needed[model_id] = known[model_id]
                to_search.append(known[model_id])
    return needed
