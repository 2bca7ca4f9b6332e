"""Getting a student's program running: from a hand-in, or from classes that this process has."""

import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from ....engine.rules.rules import Rules
from ...handins.entry_point import EntryPoint
from ...handins.loading import Loader
from ...sandbox.errors import no_input
from ...sandbox.sandboxes import AnySandbox, LocalSandbox, Sandbox, has_processes
from ...submissions import Submission
from .harness.classes import CLASS_NAMES
from .harness.pauses import skip_pauses
from .harness.worker import ProgramWorker
from .interface import file_stem
from .program import StudentProgram
from .source import has_blank_game

_LOAD_SECONDS = 10.0
OwnCode = ModuleType | type


def entry_point(rules: Rules | None) -> EntryPoint:
    """Return the signs by which a program's main file is picked out from a student's files.

    If `rules` is None, the usual file name of either the classic game or solitaire will do.
    """
    stems = ("crazy_eights", "solitaire") if rules is None else (file_stem(rules),)
    return EntryPoint("Game", r"^\s*class Game\b", stems, has_blank_game)


def new_loader(submission: Submission) -> Loader:
    """Return the loader for a hand-in's main file, which does not run its `__main__` part."""
    return Loader(submission.file, as_main=False, worker=ProgramWorker)


def load_submission(
    submission: Submission, loader: Loader, rules: Rules, confined: bool, seed: int | None
) -> StudentProgram:
    """Run a hand-in's main file in a sandbox, and return the program. Raises LoadError.

    `confined` limits what the sandbox's process may do, and `seed` makes its shuffles repeat.
    """
    files = submission.hand_in.contents()

    def load() -> AnySandbox:
        """Return a new sandbox in which the main file has run."""
        return loader.load(lambda: _new_sandbox(files, confined, seed), _LOAD_SECONDS)

    return StudentProgram(load(), load, rules, has_files=True)


def _new_sandbox(files: dict[str, bytes], confined: bool, seed: int | None) -> AnySandbox:
    """Return a sandbox that holds a hand-in's files, with its `random` module seeded.

    Where no process can be started, as in a browser, the sandbox runs in the current process and is
    not seeded.
    """
    if not has_processes():
        return LocalSandbox(ProgramWorker, files)
    sandbox = Sandbox(ProgramWorker, files, confined=confined)
    sandbox.call(_LOAD_SECONDS, ProgramWorker.seed, seed)
    return sandbox


def load_own(own: OwnCode, rules: Rules) -> StudentProgram:
    """Return a program made of a module or a class that is already loaded in this process.

    A class comes with the other classes of the module or notebook that defined it.
    """
    names = dict(namespace_of(own))
    if isinstance(own, type):
        names[class_name_of(own)] = own
    sandbox = LocalSandbox(ProgramWorker)
    sandbox.call(_LOAD_SECONDS, ProgramWorker.adopt, names)
    return StudentProgram(sandbox, lambda: sandbox, rules, has_files=False)


@contextmanager
def without_waiting(own: OwnCode) -> Iterator[None]:
    """Make `input` raise and `sleep` return at once in a module or a notebook, for a `with` block.

    The checks call each method hundreds of times, and would wait each time.
    """
    namespace = namespace_of(own)
    namespace.setdefault("input", no_input)  # A variable of the student's by that name is kept.
    replaced = skip_pauses(namespace)
    try:
        yield
    finally:
        namespace.update(replaced)
        if namespace["input"] is no_input:
            del namespace["input"]


def class_name_of(own: type) -> str:
    """Return which of the assignment's classes a class is. One with `play` is taken for `Game`."""
    if own.__name__ not in CLASS_NAMES and hasattr(own, "play"):
        return "Game"
    return own.__name__


def namespace_of(own: OwnCode) -> dict[str, Any]:
    """Return the live variables of a module, or of the module or notebook that defined a class."""
    if isinstance(own, ModuleType):
        return vars(own)
    # A notebook's variables may be in no module, but a method defined there has them as globals.
    for member in vars(own).values():
        if inspect.isfunction(member) and own.__name__ in member.__globals__:
            return member.__globals__
    module = sys.modules.get(own.__module__)
    return vars(module) if module else {}
