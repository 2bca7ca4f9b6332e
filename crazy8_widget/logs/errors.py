"""The one error that a bad log raises."""

from ..engine.game.log import Log
from ..engine.notation import printable

_LONGEST_QUOTE = 120


class LogError(ValueError):
    """A fault in a log: its `reason`, its `line` number, and its `file` (None for plain text).

    `text` is the line at fault, which the message quotes. Like logs, the message is in English.

    >>> try:
    ...     c8.parse_log("crazy8 log 1\\nhand Ann: 5D 1X")
    ... except c8.LogError as error:
    ...     print(error.line, error.file)
    2 None
    """

    __module__ = "crazy8_widget"
    log: Log | None = None  # the game up to the fault, if its deal could be read

    def __init__(self, reason: str, line: int = 1, file: str | None = None, text: str = "") -> None:
        if len(text) > _LONGEST_QUOTE:
            text = text[: _LONGEST_QUOTE - len("...")] + "..."
        super().__init__(reason, line, file, text)
        self.reason = printable(reason)
        self.line = line
        self.file = file
        self._text = text

    def __str__(self) -> str:
        if self.file:
            message = f"{printable(self.file)}, line {self.line}: {self.reason}"
        else:
            message = f"Line {self.line}: {self.reason}"
        if not self._text:
            return message
        quote = printable(" ".join(self._text.split()))
        return f"{message}\n    {quote}"


# doctest passes over a class whose `__module__` is another, so the example is named here.
__test__ = {"LogError": LogError.__doc__}
