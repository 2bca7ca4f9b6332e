"""The one error that a bad log raises."""

from ..engine.game.log import Log
from ..engine.notation import printable

_SHOWN = 120


class LogError(ValueError):
    """A fault in a log: its `reason`, its `line` number, and its `file` (None for plain text)."""

    __module__ = "crazy8_widget"
    log: Log | None = None  # the game up to the fault, if its deal could be read

    def __init__(self, reason: str, line: int = 1, file: str | None = None, text: str = "") -> None:
        text = text if len(text) <= _SHOWN else f"{text[: _SHOWN - 3]}..."
        super().__init__(reason, line, file, text)
        self.reason, self.line, self.file, self._text = printable(reason), line, file, text

    def __str__(self) -> str:
        place = f"{printable(self.file)}, line" if self.file else "Line"
        shown = f"\n    {printable(' '.join(self._text.split()))}" if self._text else ""
        return f"{place} {self.line}: {self.reason}{shown}"
