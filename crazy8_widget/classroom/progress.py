"""The progress bar of a contest, or of marking a class."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm


class _Bar(tqdm):  # type: ignore[type-arg]
    monitor_interval = 0  # The monitor is a thread, and Pyodide has none.


class _NotebookLine(io.StringIO):
    """One output that is rewritten in place. A widget would be saved as "model not found"."""

    encoding = "utf-8"
    _handle: Any = None

    def write(self, text: str) -> int:
        """Show some text in place of what was shown before, and return its length.

        Text that is only white space is not shown.
        """
        from IPython.display import display

        if not text.strip():  # tqdm also writes bare line ends, which would blank the output.
            return len(text)
        output = {"text/plain": text.strip()}
        if self._handle is None:
            self._handle = display(output, raw=True, display_id=True)
        else:
            self._handle.update(output, raw=True)
        return len(text)


@contextmanager
def progress_bar(total: int, unit: str = "games") -> Iterator[Callable[[int], object]]:
    """Show a bar, and yield a function to call with the number of units just finished."""
    # To tqdm, `disable=None` means that only a terminal gets a bar.
    options: dict[str, Any] = {"leave": False, "disable": None}
    if _has_kernel():
        # A bar in a notebook cannot be taken away again, so it appears only after `delay` seconds.
        # CRAZY8_SEED is set while nbval checks a notebook. The bar is then hidden, since its
        # timings would make the output differ on every run.
        hidden = bool(os.environ.get("CRAZY8_SEED"))
        options = {"file": _NotebookLine(), "ncols": 80, "delay": 3, "disable": hidden}
    with _Bar(total=total, unit=f" {unit}", miniters=1, **options) as bar:
        yield bar.update


def _has_kernel() -> bool:
    """Return whether this code is running in a notebook's kernel."""
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")
