"""Running a notebook for outputs that read well with no kernel, and that nbval will meet again."""

import asyncio
import os
import re
from pathlib import Path
from typing import Any, NamedTuple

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

    Each cell may take `seconds`. Running a cell changes its metadata, so copies are run, and only
    their outputs are kept. Live widgets are then taken out. Returns a notice for each cell that
    showed a widget with no still picture. Raises ValueError if a cell fails.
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
    searched through its children.
    """
    kinds = []
    for model_id in model_ids:
        # A container lists its children's ids with this prefix.
        state = states.get(model_id.removeprefix("IPY_MODEL_"), {})
        if "children" in state:
            kinds += _widgets_with_no_picture(state["children"], states)
        elif not _shows_without_kernel(state):
            kinds.append(_class_name(state).removesuffix("Model"))
    return kinds


def _shows_without_kernel(state: dict[str, Any]) -> bool:
    """Return whether the widget with this state leaves something to see in a saved notebook.

    This package's widgets and pictures leave a still picture, and an Output leaves its contents.
    """
    class_name = _class_name(state)
    is_our_widget = class_name.startswith("crazy8_widget.")
    is_our_picture = "crazy8-picture" in state.get("_dom_classes", ())
    return is_our_widget or is_our_picture or class_name == "OutputModel"


def _class_name(state: dict[str, Any]) -> str:
    """Return an anywidget's full Python class name, or any other widget's, as in "ButtonModel"."""
    name: str = state.get("_anywidget_id") or state.get("_model_name", "a widget")
    return name


def _remove_live_widgets(notebook: Any) -> None:
    """Take the widgets out of a notebook, since a reader with no kernel sees "model not found"."""
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(_VIEW, None)


def _tidied(outputs: list[Any]) -> list[Any]:
    """Return a cell's outputs in a form that is the same on every run and every machine.

    Neighbouring prints to one stream are joined, empty displays are dropped, and file paths are cut
    from warnings.
    """
    kept: list[Any] = []
    for output in outputs:
        if _is_empty_display(output):
            continue
        if kept and _are_prints_to_one_stream(kept[-1], output):
            kept[-1].text += output.text
        else:
            kept.append(output)
    for output in kept:
        if "text" in output:
            output.text = re.sub(WARNING_PLACE, "", output.text)
    return kept


def _is_empty_display(output: Any) -> bool:
    """Return whether an output is a display that shows nothing, and has nothing for nbval to check.

    A display that an update emptied still has what it first showed, which nbval will compare.
    """
    return output.get("data") == {} and FIRST_SHOWN not in output.metadata


def _are_prints_to_one_stream(first: Any, second: Any) -> bool:
    """Return whether two outputs were both printed to stdout, or both to stderr."""
    # Only a print has a `text`, and a `name`, which is that of its stream.
    return "text" in second and first.get("name") == second.name


def _failure(what: str, cell: Any, advice: str = _MEND) -> ValueError:
    """Return an error that says `what` a cell did, quotes its code, and ends with `advice`."""
    lines = "".join(f"    {line}\n" for line in cell.source.splitlines())
    return ValueError(f"This cell {what}\n{lines}{advice}")


def _check_for_errors(cell: Any) -> None:
    """Raise ValueError if a cell shows an unexpected error, even inside `Output` or `interact`."""
    for output in cell.outputs:
        if "ename" in output and not cell.metadata.nbval.get("check_exception"):
            raise _failure(f"raised {output.ename}: {output.evalue}", cell)


class _DisplaySnapshot(NamedTuple):
    """A display among a notebook's outputs, with what it showed at one moment and at first."""

    display: Any
    data: Any
    first_data: Any


def _snapshot_displays(notebook: Any) -> list[_DisplaySnapshot]:
    """Return a snapshot of each display in a notebook, as it is now."""
    displays = [output for cell in notebook.cells for output in cell.outputs if "data" in output]
    snapshots = []
    for display in displays:
        # Only a display that has been updated has FIRST_SHOWN in its metadata.
        first_data = display.metadata.get(FIRST_SHOWN, display.data)
        snapshots.append(_DisplaySnapshot(display, display.data, first_data))
    return snapshots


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
        # With CRAZY8_SEED set, deals repeat on every run, and no game is saved to the disk.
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
        snapshots = _snapshot_displays(self.nb)
        new_output = super().process_message(msg, cell, cell_index)
        for display, data_before, first_data in snapshots:
            is_unchanged = display.data is data_before  # An update replaces the whole object.
            if is_unchanged:
                continue
            if holds_picture(display.data) and _is_checked(cell):
                advice = "Display each picture anew, or mark it `# NBVAL_IGNORE_OUTPUT`."
                raise _failure("updates a picture, which nbval cannot check.", cell, advice)
            display.metadata = {**display.metadata, FIRST_SHOWN: first_data}
        return new_output

    def clear_output(self, outs: list[Any], msg: dict[str, Any], cell_index: int) -> None:
        """Obey `clear_output` only in a cell that nbval does not check, since nbval ignores it."""
        if not _is_checked(self.nb.cells[cell_index]):
            super().clear_output(outs, msg, cell_index)
