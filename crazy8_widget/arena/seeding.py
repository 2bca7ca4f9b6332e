"""Makes the chance that bots take from `random` and numpy follow from the contest's seed."""

import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

_SHARED: random.Random = random.choice.__self__  # type: ignore[attr-defined]
_SPARE = random.Random()
_real_seed = random.Random.seed
# Threads that were running before the bots. Dask's own calls `random.sample` in mid-game.
_bystanders: set[int | None] = set()


def shared_random() -> random.Random:
    """The generator behind the functions of the `random` module."""
    return _SHARED


def seed_chance(seed: int) -> None:
    """Seed the generators that a bot may use without seeding them."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed % 2**32)


@contextmanager
def borrowed_chance() -> Iterator[None]:
    """Take the process's generators for this thread's bots, and give them back as they were."""
    with ExitStack() as undo:
        undo.callback(random.setstate, random.getstate())
        if numpy := sys.modules.get("numpy"):
            undo.callback(numpy.random.set_state, numpy.random.get_state())
        undo.callback(_bystanders.clear)
        _bystanders.update({t.ident for t in threading.enumerate()} - {threading.get_ident()})
        yield


def chance_stand_ins() -> list[tuple[object, str, object]]:
    """What to replace in `random` while bots play, each as an owner, a name and a value."""
    # Every other function of the module draws through these two.
    sources = [(name, _kept_from_bystanders(name)) for name in ("random", "getrandbits")]
    return [
        *((owner, name, draw) for name, draw in sources for owner in (random, _SHARED)),
        (random.Random, "seed", _seed),
        (random, "seed", _seed.__get__(_SHARED)),
    ]


def _kept_from_bystanders(method: str) -> Callable[..., Any]:
    real = getattr(random.Random, method)
    return lambda *bits: real(_SPARE if threading.get_ident() in _bystanders else _SHARED, *bits)


def _seed(self: random.Random, a: Any = None, version: int = 2) -> None:
    """`random.Random()` and `random.seed()` would take their seed from the system."""
    _real_seed(self, random.getrandbits(64) if a is None else a, version)
