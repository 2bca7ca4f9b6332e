"""A student's own game on the table."""

from functools import partial
from types import ModuleType

from ....engine.rules.rules import Rules
from ....files.reading import PathLike
from ....widgets.table import Table
from ...handins.exports import open_hand_ins
from ...sandbox.sandboxes import must_confine
from ...sandbox.worker import refuse_in_hand_in
from .grading import wanted
from .program import Own, Program
from .rubric import read_assignment
from .session import ProgramSession


class ProgramTable(Table):
    """A table whose game is run by a student's program."""

    _session: ProgramSession

    def close(self) -> None:
        """End the program's process too."""
        self._session.close()
        super().close()


def play_program(program: PathLike | Own, *, rules: Rules | None = None) -> Table:
    """Play your own game, given its path, its module or its class `Game`.

    Where it leaves the rules, the table stops and says how. Give `rules` if your teacher has
    changed them.
    """
    refuse_in_hand_in("c8.play_program")
    load = Program.of_own if isinstance(program, ModuleType | type) else _from_file
    session = ProgramSession(partial(load, program), rules and read_assignment(rules))  # type: ignore[arg-type]
    return ProgramTable.of_session(session)


def _from_file(path: PathLike) -> Program:
    work = wanted("crazy_eights", "solitaire")
    with open_hand_ins(path, work.is_written_in, work.usual) as (found, _):
        if len(found) != 1:
            raise ValueError(f"{path} holds {len(found)} students' work. Give one program.")
        return Program.of_hand_in(
            found[0], work.main_file(found[0]).name, must_confine(True, True), None
        )
