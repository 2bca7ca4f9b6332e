"""Running a notebook for outputs that read well with no kernel, and that nbval will meet again."""

import asyncio
import os
import re
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import NoSuchKernel
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError
from nbformat.v4 import new_code_cell, new_notebook
from nbval.plugin import find_comment_markers, find_metadata_tags

from pytest_crazy8 import FIRST_SHOWN, WARNING_PLACE, holds_picture

_VIEW = "application/vnd.jupyter.widget-view+json"
_MEND = "Mend it, or mark it with a line `# NBVAL_SKIP` or `# NBVAL_RAISES_EXCEPTION`."


def renew_outputs(notebook: Any, folder: Path, seconds: int) -> list[str]:
    """Run a notebook in `folder`, and give new outputs to the cells that nbval runs.

    Each cell may take `seconds`. Copies of the cells are run, so that all metadata stays. Live
    widgets are then taken out. Returns a notice for each cell that showed a widget with no still
    picture. Raises ValueError if a cell fails.
    """
    cells_by_number = {}
    for number, cell in enumerate(notebook.cells, 1):
        if cell.cell_type == "code" and not _nbval_options(cell).get("skip"):
            cells_by_number[number] = cell
    copies = [_copy_to_run(cell) for cell in cells_by_number.values()]
    kernel = notebook.metadata.get("kernelspec", {}).get("name", "python3")
    client = _Client(new_notebook(cells=copies), kernel_name=kernel, timeout=seconds)
    client.run(folder)
    notices = []
    for (number, cell), executed_copy in zip(cells_by_number.items(), copies, strict=True):
        cell.update(
            outputs=_tidied(executed_copy.outputs), execution_count=executed_copy.execution_count
        )
        kinds = _widgets_with_no_picture(_shown_models(cell), client.widget_state)
        if kinds:
            lost = ", ".join(dict.fromkeys(kinds))
            notices.append(f"Cell {number}: left out {lost}, which only a running kernel can show.")
    _remove_live_widgets(notebook)
    return notices


def _nbval_options(cell: Any) -> dict[str, bool]:
    """Return what a cell's tags and comments ask of nbval, such as {"skip": True}."""
    return dict(find_metadata_tags(cell.metadata)) | dict(find_comment_markers(cell.source))


def _copy_to_run(cell: Any) -> Any:
    """Return a new cell with the same code, and with its nbval options in its metadata."""
    return new_code_cell(cell.source, metadata={"nbval": _nbval_options(cell)})


def _is_checked(cell: Any) -> bool:
    """Return whether nbval compares the outputs of a cell that `_copy_to_run` made."""
    return cell.metadata.nbval.get("check") is not False


def _shown_models(cell: Any) -> list[str]:
    """Return the model's id of each widget that a cell displays."""
    displays = [output.get("data", {}) for output in cell.outputs]
    return [display[_VIEW]["model_id"] for display in displays if _VIEW in display]


def _widgets_with_no_picture(model_ids: list[str], states: dict[str, Any]) -> list[str]:
    """Return the kind, such as "Button", of each widget that shows nothing without a kernel.

    `model_ids` are widgets' ids, and `states` has each widget's state by its id. A container is
    searched through its children. This package's widgets leave a still picture, and an Output
    leaves its contents, so neither is listed.
    """
    kinds = []
    for model_id in model_ids:
        # A container lists its children's ids with this prefix.
        state = states.get(model_id.removeprefix("IPY_MODEL_"), {})
        kind = state.get("_anywidget_id") or state.get("_model_name", "a widget")
        is_still_cards = "crazy8-picture" in state.get("_dom_classes", ())
        is_ours = is_still_cards or kind.startswith("crazy8_widget.")
        if "children" in state:
            kinds += _widgets_with_no_picture(state["children"], states)
        elif not is_ours and kind != "OutputModel":
            kinds.append(kind.removesuffix("Model"))
    return kinds


def _remove_live_widgets(notebook: Any) -> None:
    """Take the widgets out of a notebook, since a reader with no kernel sees "model not found"."""
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(_VIEW, None)


def _tidied(outputs: list[Any]) -> list[Any]:
    """Return a cell's outputs in a form that is the same on every run and every machine.

    Neighbouring prints to one stream are joined, and file paths are cut from warnings. An empty
    display is dropped, unless it records what it first showed, which nbval will compare.
    """
    kept: list[Any] = []
    for output in outputs:
        is_print = "text" in output
        is_empty = output.get("data") == {} and FIRST_SHOWN not in output.metadata
        # A print's `name` is that of its stream, "stdout" or "stderr".
        if is_print and kept and kept[-1].get("name") == output.name:
            kept[-1].text += output.text
        elif not is_empty:
            kept.append(output)
    for output in kept:
        if "text" in output:
            output.text = re.sub(WARNING_PLACE, "", output.text)
    return kept


def _failure(what: str, cell: Any, advice: str = _MEND) -> ValueError:
    """Return an error that says `what` a cell did, quotes its code, and ends with `advice`."""
    lines = "".join(f"    {line}\n" for line in cell.source.splitlines())
    return ValueError(f"This cell {what}\n{lines}{advice}")


def _check_for_errors(cell: Any) -> None:
    """Raise ValueError if a cell shows an unexpected error, even inside `Output` or `interact`."""
    for output in cell.outputs:
        if "ename" in output and not cell.metadata.nbval.get("check_exception"):
            raise _failure(f"raised {output.ename}: {output.evalue}", cell)


class _Client(NotebookClient):
    """Runs cells as nbval does. Each has nbval's options in its metadata."""

    _running_cell: Any = None  # the last cell that was started

    def run(self, folder: Path) -> None:
        """Run every cell in `folder`, or raise ValueError that quotes the cell at fault."""
        # Otherwise nbclient would move what an Output widget captures out of the cell's outputs,
        # where nbval expects to find it.
        self.widget_registry.clear()
        self.allow_errors = True
        self.shutdown_kernel = "immediate"
        try:
            asyncio.run(self._run_cells(folder))
        except NoSuchKernel:
            raise ValueError(
                f"Its kernel, {self.kernel_name!r}, is not installed. Choose another in Jupyter "
                f"and save, or add it with `python -m ipykernel install --sys-prefix --name "
                f"{self.kernel_name}`."
            ) from None
        except CellTimeoutError:
            advice = "Look for an endless loop, or allow longer with --timeout SECONDS."
            raise _failure(f"ran for over {self.timeout} s.", self._running_cell, advice) from None
        except RuntimeError as error:
            if self._running_cell:
                raise _failure("ended the kernel.", self._running_cell) from None
            raise ValueError(f"Its kernel, {self.kernel_name!r}, did not start: {error}.") from None

    async def _run_cells(self, folder: Path) -> None:
        """Start a kernel in `folder`, run each cell in it, and shut it down.

        nbclient's own `execute` is not used, because it reports Ctrl+C as a kernel that died.
        """
        # The seed also keeps tables from being saved.
        environment = os.environ | {"CRAZY8_SEED": os.environ.get("CRAZY8_SEED") or "1"}
        manager = self.create_kernel_manager()
        try:
            await self.async_start_new_kernel(cwd=folder, env=environment)
            await self.async_start_new_kernel_client()
            for index, cell in enumerate(self.nb.cells):
                self._running_cell = cell
                await self.async_execute_cell(cell, index, self.code_cells_executed + 1)
                _check_for_errors(cell)
        except RuntimeError:
            # Ctrl+C cancels this task, and nbclient then raises as if the kernel had died.
            task = asyncio.current_task()
            if task and task.cancelling():
                raise asyncio.CancelledError from None
            raise
        finally:
            if self.kc:
                self.kc.stop_channels()
            if manager.has_kernel:
                await manager.shutdown_kernel(now=True)  # type: ignore[misc]

    def process_message(self, msg: dict[str, Any], cell: Any, cell_index: int) -> Any:
        """Handle a kernel's message as nbclient does, and return any new output.

        The message may update an earlier display. nbval does not follow updates, and compares what
        the display first showed, so that first form is kept in the display's metadata. An update of
        a picture, in a cell that nbval checks, raises ValueError.
        """
        displays = [output for each in self.nb.cells for output in each.outputs if "data" in output]
        data_before = [display.data for display in displays]
        first_forms = [display.metadata.get(FIRST_SHOWN, display.data) for display in displays]
        new_output = super().process_message(msg, cell, cell_index)
        for display, before, first in zip(displays, data_before, first_forms, strict=True):
            if display.data is before:  # An update would have replaced this object.
                continue
            if holds_picture(display.data) and _is_checked(cell):
                advice = "Display each picture anew, or mark it `# NBVAL_IGNORE_OUTPUT`."
                raise _failure("updates a picture, which nbval cannot check.", cell, advice)
            display.metadata = {**display.metadata, FIRST_SHOWN: first}
        return new_output

    def clear_output(self, outs: list[Any], msg: dict[str, Any], cell_index: int) -> None:
        """Obey `clear_output` only in a cell that nbval does not check, since nbval ignores it."""
        if not _is_checked(self.nb.cells[cell_index]):
            super().clear_output(outs, msg, cell_index)
