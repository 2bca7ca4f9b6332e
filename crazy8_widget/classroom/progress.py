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
        from IPython.display import display

        line = {"text/plain": text.strip()}
        if text.strip() and self._handle:
            self._handle.update(line, raw=True)
        elif text.strip():
            self._handle = display(line, raw=True, display_id=True)
        return len(text)


@contextmanager
def progress_bar(total: int, unit: str = "games") -> Iterator[Callable[[int], object]]:
    """Yield a function to call with the number of units just finished."""
    options: dict[str, Any] = {"leave": False, "disable": None}  # Only a terminal gets a bar.
    if _has_kernel():
        # An output cannot be taken away again, so only a slow contest has one, and it stays.
        # A notebook that is being checked must give the same outputs on every run.
        hidden = bool(os.environ.get("CRAZY8_SEED"))
        options = {"file": _NotebookLine(), "ncols": 80, "delay": 3, "disable": hidden}
    with _Bar(total=total, unit=f" {unit}", miniters=1, **options) as bar:
        yield bar.update


def _has_kernel() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")
