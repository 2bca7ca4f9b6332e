"""Packs a bot, with what it refers to, so that another process can unpack fresh copies."""

import functools
import io
import linecache
import marshal
import os
import pickle
import random
import site
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import cloudpickle  # type: ignore[import-untyped]

from ...engine.game.players import Bot

_SHARED_RANDOM: random.Random = random.choice.__self__  # type: ignore[attr-defined]
_CACHED = type(functools.cache(len))
_LIBRARIES = tuple(
    f"{folder}{os.sep}"
    for folder in (Path(__file__).parents[2], Path(os.__file__).parent, *site.getsitepackages())
)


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


def import_path() -> list[str]:
    """Where another process finds what this one imports, or imported before it changed folder."""
    files = [_own_file(module) for name, module in sys.modules.copy().items() if "." not in name]
    folders = [file.parents[file.name == "__init__.py"] for file in files if file]
    return [
        *dict.fromkeys(str(Path(folder).absolute()) for folder in [*sys.path, *map(str, folders)])
    ]


def _home(bot: Bot) -> ModuleType | None:
    """The module that defines a bot, if that is the user's own file and not a library."""
    inner = bot.func if isinstance(bot, functools.partial) else bot
    module = sys.modules.get(getattr(inner, "__module__", ""))
    return module if _own_file(module) else None


def _own_file(module: object) -> Path | None:
    file = vars(module).get("__file__") if type(module) is ModuleType else None
    return Path(file) if file and not file.startswith(_LIBRARIES) else None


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
        if value is _SHARED_RANDOM:  # After `from random import choice`; a copy is not seeded.
            return _shared_random, ()
        if type(value) is _CACHED:
            return _cached, (value.__wrapped__, value.cache_parameters())
        if type(value).__name__.endswith("ExitAutocall"):  # IPython's `exit` holds the kernel.
            return functools.partial, (sys.exit,)
        return super().reducer_override(value)


def _shared_random() -> random.Random:
    return _SHARED_RANDOM


def _cached(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    return functools.lru_cache(**parameters)(function)
