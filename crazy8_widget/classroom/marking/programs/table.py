"""Putting a student's own game on the table."""

import importlib
import sys
from functools import partial
from types import ModuleType

from ....engine.rules.rules import CLASSIC, SOLITAIRE, Rules
from ....faults import describe_crash
from ....files.reading import PathLike
from ....widgets.table import Table
from ...handins.loading import LoadError
from ...sandbox.errors import refuse_in_hand_in
from ...submissions import open_download
from .opening import OwnCode, entry_point, load_own, load_submission, namespace_of, new_loader
from .program import StudentProgram
from .record import recorded_terms
from .rubric import read_assignment_rules
from .session import ProgramSession


class ProgramTable(Table):
    """A table whose game is run by a student's program."""

    _session: ProgramSession

    def close(self) -> None:
        """Close the table, and end the program's process."""
        self._session.close()
        super().close()


def play_program(program: PathLike | OwnCode, *, rules: Rules | None = None) -> Table:
    """Return a table on which each click calls your own game.

    Where your game leaves the rules, the table stops and says how. Mend your code, and press Try
    again to play the new version. Raises ValueError if it cannot deal a game yet.

    Args:
        program: Your file's path, your module, or your class `Game`.
        rules: The assignment's rules. The default is those that your file records, or else classic
            or solitaire, whichever your `Game` is.

    >>> class Game:
    ...     pass
    >>> c8.play_program(Game)
    Traceback (most recent call last):
    ValueError: This program cannot be played yet: There is no class `Card` yet.
    """
    refuse_in_hand_in("c8.play_program")
    if rules is not None:
        read_assignment_rules(rules)
    if isinstance(program, ModuleType | type):  # It is a module or a class, and not a path.
        load = _OwnCodeLoader(program, rules).load
    else:
        load = partial(_load_file, program, rules)
    return ProgramTable.of_session(ProgramSession(load))


class _OwnCodeLoader:
    """Loads a module or a class as it was given and, from then on, as it has been mended."""

    def __init__(self, own: OwnCode, rules: Rules | None) -> None:
        self._own, self._rules = own, rules
        self._was_loaded = False

    def load(self) -> StudentProgram:
        """Return the student's program, ready to deal. Raises LoadError.

        Each call but the first picks up the latest version of the module or the class.
        """
        if self._was_loaded:
            self._own = _latest_version(self._own)
        self._was_loaded = True
        return _study(load_own(self._own, self._rules or CLASSIC), self._rules is None)


def _latest_version(own: OwnCode) -> OwnCode:
    """Return the student's module or class as it now stands, after any edits.

    A module is read again from its file, which may raise LoadError. A class is looked up again by
    its name, since its cell may have been run again. If neither can be done, `own` is returned.
    """
    if isinstance(own, type):
        latest = namespace_of(own).get(own.__name__)
        return latest if isinstance(latest, type) else own
    was_imported = own.__spec__ is not None and sys.modules.get(own.__spec__.name) is own
    if not was_imported:
        return own
    try:
        return importlib.reload(own)
    except Exception as error:
        raise LoadError(describe_crash(error)) from None


def _load_file(path: PathLike, rules: Rules | None) -> StudentProgram:
    """Load the student's program at `path`, and return it ready to deal. Raises LoadError.

    If `rules` is None, the rules named in the file's `# crazy8:` comment are used. Without that
    comment, the program's `Game` shows whether it is classic or solitaire.
    """
    with open_download(path, entry_point(None)) as download:
        if len(download.submissions) > 1:
            count = len(download.submissions)
            raise ValueError(f"{path} holds {count} students' work. Give one program.")
        (submission,) = download.submissions
        if submission.error:
            raise submission.error
        recorded = recorded_terms(submission)
        if rules is None and recorded:
            rules = recorded.rules
        loader = new_loader(submission)
        program = load_submission(submission, loader, rules or CLASSIC, download.confined, None)
    return _study(program, may_be_solitaire=rules is None)


def _study(program: StudentProgram, may_be_solitaire: bool) -> StudentProgram:
    """Have a loaded program's classes and cards examined, and return the program.

    With `may_be_solitaire`, the user named no rules. If `Game` turns out to be solitaire, the
    program is switched to those rules and examined again.
    """
    program.study()
    if may_be_solitaire and program.is_the_other_game():
        program.rules = SOLITAIRE
        program.study()
    return program
