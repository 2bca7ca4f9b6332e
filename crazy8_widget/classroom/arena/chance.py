"""Seeds the random generators that a bot may use without seeding them itself."""

import importlib
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from random import Random
from random import seed as seed_random  # A hand-in may write `random.seed = 42`.

from ...engine.cards.seeds import CONTEST_CHANCE

_NUMPY_SEED_LIMIT = 2**32
# For each library that has a generator, the words that show that some code will load it.
_SIGNS_OF_USE = {
    "numpy.random": re.compile(rb"numpy"),
    "torch": re.compile(rb"\btorch\b|stable_baselines3|sb3_contrib"),
}


def libraries_named_in(sources: Iterable[bytes]) -> list[str]:
    """Return the libraries with a generator that some source files or pickles mention."""
    text = b"\n".join(sources)
    return [library for library, sign in _SIGNS_OF_USE.items() if sign.search(text)]


def import_libraries(libraries: Iterable[str]) -> None:
    """Import those of some libraries that are installed. Only a loaded one can be seeded."""
    for library in libraries:
        with suppress(Exception):  # A bot that needs it will meet the same error, with its line.
            importlib.import_module(library)


def seed_generators(seed: int) -> None:
    """Seed `random`, games that are given no seed, and NumPy and PyTorch if they are loaded."""
    seed_random(seed)
    # A game that a bot makes with no seed is shuffled from CONTEST_CHANCE. With the bare `seed`,
    # that would give the same numbers as `random` does, so a word is added to the seed.
    CONTEST_CHANCE.set(Random(f"worlds {seed}"))
    numpy_random = sys.modules.get("numpy.random.mtrand")
    if numpy_random is not None:
        numpy_random.seed(seed % _NUMPY_SEED_LIMIT)
    # Only the CPU's random generator is seeded. `torch.manual_seed` would also look for GPUs,
    # which is slow.
    torch_generator = getattr(sys.modules.get("torch"), "default_generator", None)
    if torch_generator is not None:
        torch_generator.manual_seed(seed)
