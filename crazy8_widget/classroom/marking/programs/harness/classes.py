"""Finding a student's classes, and telling which of their methods are written."""

import inspect
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

_OUR_PACKAGE = __name__.partition(".")[0]
_EXAMPLE_ARGUMENTS = {"Card": (0, 0), "Player": ("Ann",)}
CLASS_NAMES = ("Card", "Deck", "Hand", "Player", "Game")


class StudentClasses:
    """The assignment's classes, as far as a program defines or imports them."""

    def __init__(self, classes: dict[str, Any]) -> None:
        self._classes = classes

    def __contains__(self, name: str) -> bool:
        return name in self._classes

    def __getitem__(self, name: str) -> Any:
        if name not in self._classes:
            raise NameError(f"name {name!r} is not defined")
        return self._classes[name]

    def example(self, name: str) -> Any:
        """Return a new object of the named class, made with the arguments that it should take."""
        return self[name](*_EXAMPLE_ARGUMENTS.get(name, ()))


def find_classes(names: dict[str, Any]) -> StudentClasses:
    """Return the assignment's classes among a main file's names, or in its helper modules."""
    found: dict[str, type] = {}
    for namespace in _namespaces(names):
        for name in CLASS_NAMES:
            value = namespace.get(name)
            if isinstance(value, type) and not _is_ours(value):
                found.setdefault(name, value)
    return StudentClasses(found)


def _is_ours(candidate: type) -> bool:
    """Return whether a class is this package's own, such as the `Card` that a notebook imported."""
    module = sys.modules.get(candidate.__module__)
    # `__module__` is not proof enough: a class in one of our doctests names our module too.
    is_defined_there = getattr(module, candidate.__name__, None) is candidate
    return candidate.__module__.partition(".")[0] == _OUR_PACKAGE and is_defined_there


def _namespaces(names: dict[str, Any]) -> list[dict[str, Any]]:
    """Return the main file's variables, `names`, and then those of each helper module.

    A helper is one of the student's modules, in the main file's folder. It is found if the main
    file or another helper imports it, or imports a class from it.
    """
    folder = Path(names.get("__file__", "main.py")).resolve().parent
    found = [names]
    for namespace in found:  # The list grows as helper modules are found.
        for value in list(namespace.values()):
            # A class leads to the module that defined it. Any other value may itself be a module.
            module = sys.modules.get(value.__module__) if isinstance(value, type) else value
            if is_module_in(module, folder) and not any(vars(module) is seen for seen in found):
                found.append(vars(module))
    return found


def is_module_in(module: object, folder: Path) -> bool:
    """Return whether an object is a module whose file is in a folder, and not a library's."""
    if not isinstance(module, ModuleType):
        return False
    file = vars(module).get("__file__")
    if not isinstance(file, str) or "site-packages" in file:
        return False
    # The test of the text is quick, but alone it would take /work2/a.py to be in /work.
    return file.startswith(str(folder)) and Path(file).is_relative_to(folder)


def is_unwritten(method: object) -> bool:
    """Return whether a method is missing, or holds only `pass` or `raise NotImplementedError`."""
    if method is None:
        return True
    if not inspect.isfunction(method):
        return False
    code = method.__code__
    only_raises_not_implemented = code.co_names == ("NotImplementedError",)
    if only_raises_not_implemented:
        return True
    # An empty body compiles to code with no names, and no constants but None and its docstring.
    uses_a_name = bool(code.co_names or code.co_freevars)
    uses_a_value = any(value not in (None, method.__doc__) for value in code.co_consts)
    does_something = uses_a_name or uses_a_value
    return not does_something
