"""Packs a bot, with what it refers to, so that another process can unpack fresh copies."""

from __future__ import annotations

import functools
import io
import linecache
import marshal
import os
import pickle
import site
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import cloudpickle  # type: ignore[import-untyped]

from ..engine.players import Bot
from .seeding import shared_random

_CACHED = type(functools.cache(len))
_LIBRARIES = [Path(__file__).parents[1], Path(os.__file__).parent]
_LIBRARIES += map(Path, site.getsitepackages())


def pack(bot: Bot) -> bytes:
    """Pickle a bot, and its source lines for error messages."""
    module = _home(bot)
    if module and module.__name__ not in cloudpickle.list_registry_pickle_by_value():
        # An import would share the module's variables between copies, and may fail on a cluster.
        with ExitStack() as undo:
            cloudpickle.register_pickle_by_value(module)
            undo.callback(cloudpickle.unregister_pickle_by_value, module)
            try:
                return _dump(bot)
            except (TypeError, pickle.PicklingError):
                pass  # The module holds something like a lock, so it has to be imported after all.
    return _dump(bot)


def unpack(packed: bytes) -> Bot:
    """A copy of the bot, as it was when it was packed."""
    stream = io.BytesIO(packed)
    bot: Bot = pickle.load(stream)
    for file, lines in pickle.load(stream).items():
        remember_source(file, lines)
    return bot


def remember_source(file: str, lines: list[str]) -> None:
    """Let tracebacks quote code that is in no file on this machine."""
    linecache.cache[file] = (sum(map(len, lines)), None, lines, file)


def _home(bot: Bot) -> ModuleType | None:
    """The module that defines a bot, if that is the user's own file and not a library."""
    inner = bot.func if isinstance(bot, functools.partial) else bot
    module = sys.modules.get(getattr(inner, "__module__", ""))
    file = getattr(module, "__file__", None)
    return module if file and not any(map(Path(file).is_relative_to, _LIBRARIES)) else None


def _dump(bot: Bot) -> bytes:
    stream = io.BytesIO()
    packer = _Packer(stream)
    packer.dump(bot)
    pickle.dump({file: linecache.getlines(file) for file in packer.files}, stream)
    return stream.getvalue()


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    """cloudpickle, taught some things that bots in notebooks refer to."""

    def __init__(self, stream: io.BytesIO) -> None:
        super().__init__(stream)
        self.files: set[str] = set()

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):  # cloudpickle would drop the file's name.
            self.files.add(value.co_filename)
            return marshal.loads, (marshal.dumps(value),)
        if value is shared_random():  # After `from random import choice`; a copy is not seeded.
            return shared_random, ()
        if type(value) is _CACHED:
            return _cached, (value.__wrapped__, value.cache_parameters())
        if type(value).__name__.endswith("ExitAutocall"):  # IPython's `exit` holds the kernel.
            return functools.partial, (sys.exit,)
        return super().reducer_override(value)


def _cached(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    return functools.lru_cache(**parameters)(function)
