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
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import cloudpickle  # type: ignore[import-untyped]

from ...engine.game.players import Bot
from ..sandbox.processes import PACKAGE_FOLDER

# The generator behind the functions of the `random` module.
_SHARED_RANDOM: random.Random = random.choice.__self__  # type: ignore[attr-defined]
_CACHED_FUNCTION = type(functools.cache(len))
_LIBRARY_FOLDERS = tuple(
    f"{folder}{os.sep}"
    for folder in (PACKAGE_FOLDER, Path(os.__file__).parent, *site.getsitepackages())
)


def pack(bot: Bot) -> bytes:
    """Return two pickles, joined: the bot, and then its source lines for error messages.

    If the bot is from one of the user's own modules, that module's code goes into the pickle too,
    where it can.
    """
    module = _users_module(bot)
    if module is not None and not _is_pickled_by_value(module):
        # This fails if the module holds something like a lock. It is then pickled by name, below.
        with _pickling_by_value(module), suppress(TypeError, pickle.PicklingError):
            return _pickle_with_source(bot)
    return _pickle_with_source(bot)


def _is_pickled_by_value(module: ModuleType) -> bool:
    """Return whether cloudpickle has been told to put a module's code into its pickles."""
    return module.__name__ in cloudpickle.list_registry_pickle_by_value()


@contextmanager
def _pickling_by_value(module: ModuleType) -> Iterator[None]:
    """Have cloudpickle put a module's code into its pickles, until the `with` block ends.

    Otherwise a pickle would only name the module, for the other process to import. All copies of
    a bot would then share the module's variables, and a cluster might not have the file.
    """
    cloudpickle.register_pickle_by_value(module)
    try:
        yield
    finally:
        cloudpickle.unregister_pickle_by_value(module)


def unpack(packed: bytes) -> Bot:
    """Return a new copy of a bot from `pack`, and let tracebacks quote its source lines."""
    stream = io.BytesIO(packed)
    bot: Bot = pickle.load(stream)
    for file, lines in pickle.load(stream).items():
        size = sum(map(len, lines))
        modified = None  # With no time, linecache never looks for the file on the disk.
        linecache.cache[file] = size, modified, lines, file
    return bot


def import_path() -> list[str]:
    """Return the folders from which another process can import the modules that this one has.

    They include the folders of modules that were imported before this process changed folder.
    """
    folders = [Path(folder) for folder in sys.path]
    for name, module in sys.modules.copy().items():
        if "." in name:  # A submodule is found through its package.
            continue
        file = _users_file(module)
        if file is not None:
            is_package = file.name == "__init__.py"
            folders.append(file.parent.parent if is_package else file.parent)
    return list(dict.fromkeys(str(folder.absolute()) for folder in folders))


def _users_module(bot: Bot) -> ModuleType | None:
    """Return the module that defines a bot, if that is the user's own file and not a library."""
    function = bot.func if isinstance(bot, functools.partial) else bot
    module = sys.modules.get(getattr(function, "__module__", ""))
    return module if _users_file(module) else None


def _users_file(module: object) -> Path | None:
    """Return the file of a module that the user wrote, or None for any other."""
    if type(module) is not ModuleType:
        return None
    file = vars(module).get("__file__")
    if not file or file.startswith(_LIBRARY_FOLDERS):
        return None
    return Path(file)


def _pickle_with_source(bot: Bot) -> bytes:
    """Return two pickles, joined: the bot, and then the lines of each of its source files."""
    stream = io.BytesIO()
    pickler = _BotPickler(stream)
    pickler.dump(bot)
    pickle.dump({file: linecache.getlines(file) for file in pickler.files}, stream)
    return stream.getvalue()


class _BotPickler(cloudpickle.Pickler):  # type: ignore[misc]
    """cloudpickle, taught some things that bots in notebooks refer to."""

    def __init__(self, stream: io.BytesIO) -> None:
        super().__init__(stream)
        self.files: set[str] = set()  # those that the pickled code came from

    def reducer_override(self, value: Any) -> Any:
        """Return the function and the arguments that rebuild a value when it is unpickled.

        Pickle calls this for each value. It handles four kinds that cloudpickle gets wrong for a
        bot: code, the `Random` object behind `random`, a cached function, and IPython's `exit`.
        """
        if isinstance(value, CodeType):  # cloudpickle would drop the file's name.
            self.files.add(value.co_filename)
            return marshal.loads, (marshal.dumps(value),)
        # `from random import choice` gives a method of this object. If the object were copied, the
        # contest's seed would not reach the copy, and the bot's games would not repeat.
        if value is _SHARED_RANDOM:
            return _shared_random, ()
        if type(value) is _CACHED_FUNCTION:
            return _with_empty_cache, (value.__wrapped__, value.cache_parameters())
        # IPython's `exit` refers to the kernel, which cannot be pickled. `sys.exit` stands in.
        if type(value).__name__.endswith("ExitAutocall"):
            return functools.partial, (sys.exit,)
        return super().reducer_override(value)


def _shared_random() -> random.Random:
    """Return this process's generator behind the functions of the `random` module."""
    return _SHARED_RANDOM


def _with_empty_cache(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    """Return a function wrapped anew by `functools.lru_cache`, with these parameters."""
    return functools.lru_cache(**parameters)(function)
