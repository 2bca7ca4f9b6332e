"""The object inside a sandbox that runs a student's script or notebook, a statement at a time."""

import builtins
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from enum import StrEnum
from functools import cache, cached_property
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from ...faults import OutOfTime, describe_crash
from ...language import gettext
from .cells import (
    Statement,
    assigned_names,
    changed_objects,
    code_cells,
    compile_cell,
    globals_read,
)
from .errors import (
    IN_WORKER,
    MagicNotRun,
    NotRun,
    caused_by_sandbox,
    describe_syntax_error,
    no_input,
    raised_by_input,
    refuse_in_hand_in,
)
from .magics import MagicShell

__all__ = ["Status", "Worker", "library_path", "refuse_in_hand_in"]

_TERMINAL_SIZE = os.terminal_size((80, 24))


class Status(StrEnum):
    """What came of running one statement."""

    DONE = "done"  # It ran, or it was not run and nothing depends on it.
    NOT_RUN = "not run"  # It called something that is not done here, and may be missed.
    FAILED = "failed"
    BLOCKED = "blocked"  # It failed for lack of something that the sandbox withholds.


class Worker:
    """Runs a hand-in's code in `folder`. A subclass adds the calls that mark the code.

    With `shares_process` it is in the user's own process, and must leave that as it found it.
    """

    # The variables that a subclass will look for once the file has run.
    needed_names: tuple[str, ...] = ()

    def __init__(self, folder: str | None, shares_process: bool = False) -> None:
        self._folder = folder
        self._main_folder = folder  # the one that holds the main file
        self._shares_process = shares_process
        self._cells: dict[str, list[Statement]] = {}
        self._modules: dict[str, ModuleType] = {}  # the student's own
        self._unset_names: dict[str, str] = {}  # each with the call that kept it from being set
        self.send_heartbeat: Callable[[], None] = lambda: None  # The server replaces it.
        # The global variables of the student's code. These stand in for a terminal's or Jupyter's.
        self.names: dict[str, Any] = {
            "input": no_input,
            "exit": sys.exit,
            "quit": sys.exit,
            "display": lambda *_, **__: None,
            "get_ipython": lambda: MagicShell(self.names),
        }
        if not shares_process:
            self._take_over_process()

    @property
    def _runs_hand_in(self) -> bool:
        """Whether the code is a student's hand-in. The user's own code has no folder."""
        return self._folder is not None

    def _take_over_process(self) -> None:
        """Replace `input`, `exit` and the like for this whole process, which is a sandbox's own.

        Every module of the hand-in then finds what it would expect of a terminal or a notebook.
        """
        for name in ("input", "exit", "quit", "display"):
            setattr(builtins, name, self.names[name])
        os.get_terminal_size = lambda *_: _TERMINAL_SIZE  # The real one fails with no terminal.
        IN_WORKER.set(True)  # From now on, calls such as c8.compare are refused.

    def read(self, main: str, as_main: bool) -> dict[str, list[list[str]]]:
        """Compile the hand-in's file `main`, and make the module in which its code will be run.

        Returns, by each cell's label, the classes and functions that each statement defines. A cell
        with an import and then `def bot` gives `{"cell 1": [[], ["bot"]]}`. With `as_main`, the
        module of a file with cells is named `__main__`, as in Jupyter. A plain script's never is.
        """
        file = Path(self._folder or "", main).resolve()
        cells = code_cells(main, file.read_text("utf-8"))
        has_cells = main not in cells  # A plain script is one cell, labelled with the file's name.
        module_name = "__main__" if as_main and has_cells else "hand_in"
        self._start_module(module_name, file)
        self._main_folder = str(file.parent)
        if not self._shares_process:  # In a shared process, `in_hand_in` switches for each call.
            self._switch_to_hand_in(sys.path.copy())
        definitions = {}
        for label, code in cells.items():
            self._cells[label] = compile_cell(code, label)
            definitions[label] = [statement.defines for statement in self._cells[label]]
        return definitions

    def _start_module(self, name: str, file: Path) -> None:
        """Make the module that a student's file runs in, with a copy of `self.names` as globals.

        `self.names` then becomes the module's own dict, so code that is run in it fills the module.
        """
        module = ModuleType(name)
        vars(module).update(self.names, __file__=str(file))
        self.names = vars(module)
        self._modules[name] = module

    def run(self, cell: str, number: int) -> tuple[Status, str]:
        """Run statement `number` of a cell. Return its status, and the reason if it did not run.

        A statement is skipped if it calls something that is refused in a hand-in, such as
        c8.compare. A later statement is skipped too if it needs a variable that a skipped statement
        would have set.
        """
        statement = self._cells[cell][number]
        if isinstance(statement.code, Exception):  # It could not be compiled.
            return Status.FAILED, describe_syntax_error(statement.code, cell)
        names_before = set(self.names)
        try:
            exec(statement.code, self.names)
        except MagicNotRun as refusal:  # A whole cell is lost, so the student is always told.
            return Status.NOT_RUN, str(refusal)
        except NotRun as refusal:
            return self._pass_over(statement, str(refusal), names_before)
        except BaseException as error:
            # `_unset_names` has each variable that a skipped statement left unset, with the cause.
            if isinstance(error, NameError) and error.name in self._unset_names:
                return self._pass_over(statement, self._unset_names[error.name], names_before)
            status = Status.BLOCKED if self.is_blocked(error) else Status.FAILED
            return status, self._describe_load_error(error)
        return Status.DONE, ""

    def _pass_over(
        self, statement: Statement, call: str, names_before: set[str]
    ) -> tuple[Status, str]:
        """Record that a statement was skipped because it needs `call`, such as c8.compare.

        Returns NOT_RUN and the call if the statement may be missed. Otherwise returns DONE, so that
        the student gets no note about a statement that would only have shown a result.
        `names_before` are the global variables that existed before the statement.
        """
        for name in assigned_names(statement):
            self._unset_names[name] = call  # A later statement that needs it is skipped too.
        if self._may_be_missed(statement, names_before):
            return Status.NOT_RUN, call
        return Status.DONE, ""

    def _may_be_missed(self, statement: Statement, names_before: set[str]) -> bool:
        """Return whether a statement would set a variable in use, or change the student's data.

        A variable is in use if it existed already (`names_before`), if a function reads it, or if
        the marking looks for it (`needed_names`).
        """
        in_use = names_before | self._read_by_functions | set(self.needed_names)
        sets_variable_in_use = bool(assigned_names(statement) & in_use)
        changes_data = any(self._is_students_own(name) for name in changed_objects(statement))
        return sets_variable_in_use or changes_data

    def _is_students_own(self, name: str) -> bool:
        """Return whether a global variable exists, and is not a module or an imported function."""
        if name not in self.names:
            return False
        value = self.names[name]
        if isinstance(value, FunctionType):
            return value.__globals__ is self.names
        return not isinstance(value, ModuleType)

    @cached_property
    def _read_by_functions(self) -> set[str]:
        """The global variables that any function in the main file reads."""
        names = set()
        for statements in self._cells.values():
            for statement in statements:
                if isinstance(statement.code, CodeType):
                    names |= globals_read(statement.code)
        return names

    def is_blocked(self, error: BaseException) -> bool:
        """Return whether the sandbox caused an error, which is then not the student's fault."""
        return self._runs_hand_in and caused_by_sandbox(error)

    def describe(self, error: BaseException) -> str:
        """Return an error's message with the student's line that raised it, and any advice.

        In the user's own process, an interrupt or a time limit is raised again instead.
        """
        if self._shares_process and isinstance(error, KeyboardInterrupt | OutOfTime):
            raise error
        if isinstance(error, NotRun):
            sentence = gettext("called {function}, which cannot be done here.")
            return sentence.format(function=error)
        if isinstance(error, SyntaxError) and self._runs_hand_in and error.filename:
            return describe_syntax_error(error, Path(error.filename).name)
        crash = describe_crash(error, self._folder)
        if self._runs_hand_in:  # The temporary folder's name would mean nothing to the student.
            crash = crash.replace(f"{self._main_folder}{os.sep}", "")
        if isinstance(error, SystemExit):
            return gettext("called exit(): {error}").format(error=crash)
        if self._runs_hand_in and isinstance(error, ModuleNotFoundError | FileNotFoundError):
            return gettext(
                "{error}. If it is your own file, hand that in too, and to check it, give the "
                "folder of both."
            ).format(error=crash)
        return crash

    def _describe_load_error(self, error: BaseException) -> str:
        """Describe an error in a top-level statement, with advice if it asked for input."""
        description = self.describe(error)
        if not raised_by_input(error):
            return description
        # A notebook is run as `__main__`, so the guard that is advised below would not help there.
        if self.names["__name__"] == "__main__":
            return gettext("{error}. Take it out.").format(error=description)
        return gettext(
            '{error}. Put the lines that start your game under `if __name__ == "__main__":`.'
        ).format(error=description)

    @contextmanager
    def in_hand_in(self) -> Iterator[None]:
        """Run the `with` block in the hand-in's folder, with its modules and import path.

        This is for a worker that shares the user's own process. Afterwards the working folder,
        `sys.path` and `sys.modules` are as they were. The user's own code, unlike a hand-in, keeps
        the user's folder, modules and import path.
        """
        path_before = sys.path.copy()
        modules_before = sys.modules.copy()
        token = IN_WORKER.set(True)
        try:
            with chdir("."):  # This moves nowhere now, but undoes any later move when it ends.
                if self._runs_hand_in:
                    self._switch_to_hand_in(self._libraries)
                yield
        finally:
            IN_WORKER.reset(token)
            if self._runs_hand_in:
                sys.path[:] = path_before
                self._keep_imported_modules(modules_before)
                self._unload_modules(modules_before)

    def _switch_to_hand_in(self, libraries: list[str]) -> None:
        """Move to the hand-in's folder, make its modules importable, and set `sys.path`.

        `sys.path` becomes the folders in `libraries` and the hand-in's folder. The hand-in's folder
        comes after Python's own modules, so that a student's random.py does no harm. It comes
        before installed packages.
        """
        standard = [folder for folder in libraries if not _has_packages(folder)]
        installed = [folder for folder in libraries if _has_packages(folder)]
        sys.path[:] = [*standard, str(self._main_folder), *installed]
        sys.modules.update(self._modules)
        os.chdir(str(self._main_folder))

    @cached_property
    def _libraries(self) -> list[str]:
        """The folders that a hand-in may import from. In a browser, Python's own is a zip."""
        return [folder for folder in sys.path if folder.endswith(".zip")] + library_path()

    def _keep_imported_modules(self, modules_before: dict[str, ModuleType]) -> None:
        """Add to `_modules` each module that was newly imported from the hand-in's folder.

        `modules_before` is a copy of `sys.modules` from before the student's code ran.
        """
        for name in sys.modules.keys() - modules_before.keys():
            # A spec's repr holds the module's file or, for a package, its folders.
            origin = repr(getattr(sys.modules[name], "__spec__", ""))
            if str(self._main_folder) in origin:
                self._modules[name] = sys.modules[name]

    def _unload_modules(self, modules_before: dict[str, ModuleType]) -> None:
        """Take the student's modules, which `_modules` lists, out of `sys.modules`.

        `modules_before` is a copy of `sys.modules` from before the student's code ran. Where a
        student's module took the place of another, the original is put back from that copy.
        """
        for name in self._modules:
            if name in modules_before:
                sys.modules[name] = modules_before[name]
            else:
                sys.modules.pop(name, None)


def library_path() -> list[str]:
    """Return the folders of Python's own modules and of installed packages, but not the user's."""
    standard_library = Path(os.__file__).parent
    standard, installed = [], []
    for entry in sys.path:
        folder = Path(entry).absolute()
        # pip leaves a .dist-info folder beside each package that it installs.
        if folder != Path.cwd() and any(folder.glob("*.dist-info")):
            installed.append(str(folder))
        elif folder.is_relative_to(standard_library):
            standard.append(str(folder))
    return standard + installed


@cache  # It is asked at every call in the user's process, and a browser is slow to list a folder.
def _has_packages(folder: str) -> bool:
    """Return whether pip has installed any package in a folder."""
    return any(Path(folder).glob("*.dist-info"))
