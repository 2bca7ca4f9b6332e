"""The conditions that bots play in: no output, no input, no way out, and seeded chance."""

from __future__ import annotations

import builtins
import io
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NoReturn

from .seeding import borrowed_chance, chance_stand_ins

# What is changed here belongs to the whole process, so its threads take turns.
_turn = threading.Lock()
_this_thread = threading.local()
_OUTPUTS = ("stdout", "stderr", "__stdout__", "__stderr__")


class _Sink(io.BytesIO):
    def write(self, data: Any) -> int:
        return len(data)

    def close(self) -> None:
        """Stay open for the other bot."""


@contextmanager
def match_conditions() -> Iterator[None]:
    """Set the process up for bots, and put everything back afterwards."""
    with _turn, borrowed_chance(), ExitStack() as undo:
        undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        for owner, name, value in _stand_ins():
            if name in vars(owner):
                undo.callback(setattr, owner, name, getattr(owner, name))
            else:
                undo.callback(delattr, owner, name)
            setattr(owner, name, value)
        yield


def _stand_ins() -> list[tuple[object, str, object]]:
    return [
        (_this_thread, "playing", True),
        (sys, "stdin", io.StringIO()),
        *((sys, name, io.TextIOWrapper(_Sink(), "utf-8", "replace")) for name in _OUTPUTS),
        (builtins, "input", _no_input),
        (builtins, "display", lambda *_, **__: None),  # A notebook has it with no import.
        (os, "_exit", sys.exit),
        *chance_stand_ins(),
    ]


def _no_input(prompt: object = "") -> NoReturn:
    raise EOFError("nobody is there to answer input(). Take it out")


def refuse_nesting() -> None:
    """Stop a hand-in that tries itself out from starting a contest inside the contest."""
    if getattr(_this_thread, "playing", False):
        raise RuntimeError(
            'a bot cannot start a contest. Put this line under `if __name__ == "__main__":`'
        )
