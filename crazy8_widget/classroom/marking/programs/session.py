"""A student's own game at the table. Each click calls it, and the engine follows and checks."""

import re
import weakref
from collections.abc import Callable
from functools import partial

from ....engine.game.game import Game
from ....engine.game.players import Player
from ....engine.moves import PASS, Move, MoveLike
from ....language import gettext
from ....session.kinds import ProgramKind
from ....session.lesson import Lesson, Verdict
from ....session.save_format import Snapshot
from ....session.session import Session
from ....session.settings import Settings
from ...handins.loading import LoadError
from .calls import CardLayout, MethodCall
from .card_names import CardNames
from .checks.deals import first_problem
from .explanations import explain_trial
from .program import StudentProgram
from .referee import PositionReferee
from .trials import Effect, Trial

_COMPUTER = 1  # its seat


class ProgramLesson(Lesson):
    """Holds the verdict on a program that has left the rules."""

    def shown_prompt(self) -> str:
        """Return the words above the table."""
        return gettext("This is **your own program**: each click calls one of its methods.")


class ProgramSession(Session):
    """A table that stops where the program leaves the rules.

    `load` returns the program as it now stands, and is called again for each new game.
    """

    def __init__(self, load: Callable[[], StudentProgram]) -> None:
        self._load = load
        self.close: Callable[[], object] = lambda: None
        super().__init__(self._deal(), _new_kind())

    def retry(self) -> None:
        """Load the program again, and deal another game."""
        self.load(self._deal(), "deal", _new_kind())

    def _deal(self) -> Snapshot:
        """Put a freshly loaded program in place of the last, and return the table that it deals."""
        try:
            program, layout = _start_game(self._load)
        except LoadError as error:
            sentence = gettext("This program cannot be played yet: {reason}")
            raise ValueError(sentence.format(reason=error)) from None
        self.close()
        self.close = weakref.finalize(self, program.close)
        self._program = program
        self._referee = PositionReferee(layout, program.rules)
        players = (Player("You"), Player("Computer", your_program))[: program.rules.players]
        dealt = self._referee.new_game()
        game = Game.from_state(dealt.start, dealt.state, players)
        return Snapshot.fresh(game, Settings(program.rules, players))

    def apply(self, move: MoveLike, draw_on: bool = False) -> None:
        """Call `play` or `draw`, even for a move that the program should refuse."""
        moves_made = self._try_move(self._call_for(move))
        if not moves_made and not self._is_stopped():
            self._legal(move)  # The program was right to refuse it, and this says why.
        self._play_computers()

    def _call_for(self, move: MoveLike) -> MethodCall:
        """Return the call that makes the person's move. One that no call could make is refused."""
        read, view = Move(move), self.view()
        if self._is_stopped() or len(read.cards) > 1:
            self._legal(move)
        if read.card is None:
            return MethodCall("draw")
        if read.card not in view.hand:
            self._legal(move)
        if self.game.rules.players == 1 or not view.is_wild(read.card):
            return MethodCall("play", read.card)
        if read.suit is None:
            self._legal(move)  # Only a last card may call nothing.
        return MethodCall("play", read.card, read.suit or read.card.suit)

    def _is_stopped(self) -> bool:
        return self.game.is_over or self.kind.miss is not None

    def _play_computers(self) -> None:
        """Let the program take the computer's turns."""
        while self.game.turn == _COMPUTER and not self._is_stopped():
            self._try_move(MethodCall("take_turn"))

    def _try_move(self, call: MethodCall) -> tuple[Move, ...]:
        """Make a call and, if it went rightly, the same moves in the engine. Return those moves."""
        trial = self._try(call)
        if not trial.is_right():
            return ()
        moves = trial.nearest_right_result.moves
        if moves and self.game.turn != _COMPUTER:
            self.trail.restart()
        for move in moves:
            self._move(move)
        self._referee = PositionReferee(trial.nearest_right_result.layout, self.game.rules)
        self._ask_whether_over()
        return moves

    def _ask_whether_over(self) -> None:
        """Check what the program says of the end. In a block, the engine still needs its passes."""
        for question in self._referee.ending_questions():
            if not self._try(question).is_right():
                return
        while self._referee.winners is not None and not self.game.is_over:
            self._move(PASS)

    def _try(self, call: MethodCall) -> Trial:
        """Make a call, and return its trial. A wrong one stops the table, with the reason."""
        trial = Trial(self._referee, call, self._program.call_live(self._referee.layout, call))
        if not trial.is_right() and self.kind.lesson:
            explain = partial(_explain_in_markdown, trial, self._program.names)
            self.kind.lesson.verdict = Verdict(False, explain, -1)
            self._announce("notice")
        return trial


def _new_kind() -> ProgramKind:
    return ProgramKind(ProgramLesson(hints=False))


def _start_game(load: Callable[[], StudentProgram]) -> tuple[StudentProgram, CardLayout]:
    """Return a loaded program and the game that it has dealt. Raises LoadError if that is wrong."""
    program = load()
    new_game = program.deal()
    problem = first_problem(program, new_game)
    if problem:
        program.close()
        raise LoadError(problem)
    return program, new_game.layout


def _explain_in_markdown(trial: Trial, names: CardNames) -> str:
    """Return what went wrong in a trial, with nothing of the student's text read as Markdown."""
    sentence = explain_trial(trial, Effect.ALL, names).replace("`", "")
    return re.sub(r"[\\*_]", r"\\\g<0>", sentence)


def your_program(_view: object) -> Move:
    """Stand for the computer's bot, to give its seat a name. Its moves come from `take_turn`."""
    raise ValueError("Only the table can ask your program for a move. Use table.apply.")
