"""Runs a student's files as modules that import each other, and never a classmate's `helper`."""

import builtins
import io
import posixpath
import sys
from types import CodeType, ModuleType
from typing import Any, NoReturn

from .packing import remember_source


class Unfit(Exception):
    """Why a hand-in holds no bot, in words for its author."""


def run_files(files: dict[str, str | Unfit], main: str, prefix: str) -> ModuleType:
    """Run the file `main` as a new module. Its name, and its helpers', start with `prefix`."""
    return _Importer(files, main, prefix).run(_module_name(posixpath.basename(main)), main)


def _module_name(file: str) -> str:
    return posixpath.splitext(file)[0].replace("/", ".").removesuffix(".__init__")


def _no_input(prompt: object = "") -> NoReturn:
    raise EOFError("nobody is there to answer input(). Take it out")


class _Importer:
    """The `import` statement of one student's files, which looks beside `main` first."""

    def __init__(self, files: dict[str, str | Unfit], main: str, prefix: str) -> None:
        self._files, self._prefix = files, prefix
        folder = posixpath.join(posixpath.dirname(main), "")
        beside = (name for name in self._files if name.startswith(folder) and name.endswith(".py"))
        self._importable = {_module_name(name.removeprefix(folder)): name for name in beside}
        self._tops = {name.partition(".")[0] for name in self._importable}
        self._tops -= {*sys.stdlib_module_names, "crazy8_widget"}
        if len(self._files) == 1:  # A lone numpy.py does not mean itself by `import numpy`.
            self._tops.clear()
        self._modules: dict[str, ModuleType] = {}
        own = {"input": _no_input, "exit": sys.exit, "quit": sys.exit, "display": print}
        self._builtins = vars(builtins) | own | {"__import__": self._import}

    def run(self, name: str, file: str | None) -> ModuleType:
        """Make a module from a file, or an empty one for a folder."""
        # Never the file's own name, which could be random.py. Dataclasses look the module up.
        module = self._modules[name] = ModuleType(f"{self._prefix}_{name.replace('.', '_')}")
        sys.modules[module.__name__] = module
        if file is not None:
            package = name if file.endswith("/__init__.py") else name.rpartition(".")[0]
            vars(module).update(__builtins__=self._builtins, __file__=file, __package__=package)
            exec(_compiled(file, self._files[file]), vars(module))
        return module

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        if level:  # The student's folder is the package "".
            package = globals["__package__"].split(".")
            name = ".".join([*package[: len(package) + 1 - level], name]).strip(".")
        elif name.partition(".")[0] not in self._tops:
            return builtins.__import__(name, globals, locals, fromlist)
        module = self._module(name)
        for member in fromlist or ():
            if (inner := f"{name}.{member}".lstrip(".")) in self._importable:
                self._module(inner)
        return module if fromlist else self._module(name.partition(".")[0])

    def _module(self, name: str) -> ModuleType:
        outer, _, own = name.rpartition(".")
        parent = self._module(outer) if name else None
        if name not in self._modules:
            if name and not any(f"{known}.".startswith(f"{name}.") for known in self._importable):
                raise ModuleNotFoundError(f"No module named {name!r}")
            module = self.run(name, self._importable.get(name))
            if parent:
                setattr(parent, own, module)
        return self._modules[name]


def _compiled(file: str, code: str | Unfit) -> CodeType:
    if isinstance(code, Unfit):
        raise code
    # Angle brackets tell Python not to quote some other file of this name in the working folder.
    label = f"<{file.encode(errors='replace').decode()}>"
    remember_source(label, io.StringIO(code).readlines())
    try:
        return compile(code, label, "exec", dont_inherit=True)
    except SyntaxError as error:
        place = f" (line {error.lineno}: {(error.text or '').strip()})" if error.lineno else ""
        raise Unfit(f"{type(error).__name__} in {file}: {error.msg}{place}") from None
