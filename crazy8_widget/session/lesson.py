"""A table that stays on one position: its task, how a try is judged, and what Hint advises."""

import io
import time
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from ..coach.explanations import Explanation
from ..coach.hints import Hint
from ..engine.game.game import Game
from ..engine.game.view import View
from ..engine.moves import Move
from ..engine.sentences import narration
from ..language import gettext, gettext_noop
from .computers import computer_move
from .tries import Judge, after_move, tries_from

STUDENT = 0  # the student's seat

# Hint looks this far ahead after each move. The time matters only with a slow goal or opponent.
_HINT_POSITIONS = 1000
_HINT_SECONDS = 2.0
_SOLVES = gettext_noop("That is what the task asks for.")
_LEADS_ON = gettext_noop("After that move, you can still solve the task.")
_NOT_RULED_OUT = gettext_noop("The task does not rule that move out.")
_TOO_LATE = gettext_noop("No move solves the task from here. Press Reset, and try another way.")


class Verdict(NamedTuple):
    """The marking of a try. `step` moves were made before the one that decided it.

    `explain` writes the reason each time that it is needed, since the language may have changed.
    """

    right: bool
    explain: Callable[[], str]
    step: int

    @property
    def why(self) -> str:
        """The reason, in Markdown."""
        return self.explain()


@dataclass
class Lesson:
    """A teacher's choices for a table, and how the student has done."""

    face_up: bool = False
    hints: bool = True
    prompt: str = ""
    goal: tuple[Move, ...] | Judge = ()  # the right first moves, or a function of the game
    feedback: Mapping[Move, str] = field(default_factory=dict)
    replies: tuple[Move, ...] = ()
    verdict: Verdict | None = None
    hint_hides_move: bool = False  # whether Hint gives only its reason for now

    @property
    def miss(self) -> Verdict | None:
        """The verdict, if it is that the try has failed."""
        if self.verdict and not self.verdict.right:
            return self.verdict
        return None

    @property
    def stopped(self) -> bool:
        """Whether play waits for another try."""
        return self.miss is not None

    def shown_prompt(self) -> str:
        """Return the prompt for the page. A lesson of our own overrides this to translate it."""
        return self.prompt

    def follow(self, game: Game) -> None:
        """Judge the game after a move or a jump. A verdict stands until its move is taken back."""
        self.hint_hides_move = False
        if self.verdict and self.verdict.step >= game.view().step:
            self.verdict = None
        moves = student_moves(game)
        if self.goal and moves and not self.verdict:
            step = max(moves) if callable(self.goal) else min(moves)
            self.verdict = self._judge(game, step, moves[step])

    def _judge(self, game: Game, step: int, move: Move) -> Verdict | None:
        """Return the verdict on the student's `move`, or None if the try goes on."""
        right = self.meets_goal(game)
        if right is None:
            return None
        return Verdict(right, partial(self._explain, right, move, game.view(STUDENT)), step)

    def _explain(self, right: bool, move: Move, view: View) -> str:
        """Return the teacher's feedback on a move. A wrong move with none gets a general reason."""
        feedback = self.feedback_on(move)
        if feedback or right:
            return feedback
        if self.goal is wins:
            return narration.ending(view)
        return gettext("The rules allow that, but it is not what the task asks for.")

    def meets_goal(self, game: Game) -> bool | None:
        """Return whether a game solves the task, or None if that is not yet decided."""
        moves = list(student_moves(game).values())
        if not (self.goal and moves):
            return None
        if not callable(self.goal):
            return any(stands_for(goal, moves[0]) for goal in self.goal)
        right = self.goal(copy(game))
        if right is None and not game.is_over:
            return None
        return bool(right)

    def would_meet_goal(self, game: Game) -> bool | None:
        """Do as `meets_goal` for a game that nobody has played, so hide its prints and errors."""
        try:
            with redirect_stdout(io.StringIO()):
                return self.meets_goal(game)
        except Exception:  # At the table too, play goes on after an error in a goal.
            return None

    def feedback_on(self, move: Move) -> str:
        """Return what the teacher says of a move, or else of its card, or else ""."""
        if self.feedback.get(move):
            return self.feedback[move]
        for named, text in self.feedback.items():
            if stands_for(named, move):
                return text
        return ""

    def next_reply(self, game: Game) -> Move | None:
        """Return the first reply not yet made, or None if all are made or one was passed over."""
        made = [record.move for record in game.view().records if record.seat != STUDENT]
        if len(made) >= len(self.replies):
            return None
        if not all(map(stands_for, self.replies, made)):
            return None
        return self.replies[len(made)]

    def scripted_move(self, game: Game) -> Move | None:
        """Return the move that the replies give the seat to move, or None if its bot chooses."""
        reply = self.next_reply(game)
        if game.turn == STUDENT or reply is None:
            return None
        return next((move for move in game.legal_moves() if stands_for(reply, move)), None)

    def hint(self, game: Game, coach: Hint) -> Hint:
        """Return the coach's hint, changed if need be to a move that leads to the goal."""
        if not self.goal or self.verdict:
            return coach
        deadline = time.monotonic() + _HINT_SECONDS
        undecided = []
        for move in coach.chances:  # best first
            later = after_move(game, move)
            solvable = self._can_be_solved(later, deadline)
            if self.goal is wins and move is coach.move and solvable is not False:
                return coach
            if solvable:
                return _advise(coach, move, _SOLVES if self.would_meet_goal(later) else _LEADS_ON)
            if solvable is None:
                undecided.append(move)
        if undecided:
            return _advise(coach, undecided[0], _NOT_RULED_OUT)
        return _advise(coach, coach.move, _TOO_LATE)

    def _can_be_solved(self, game: Game, deadline: float) -> bool | None:
        """Return whether the student can reach the goal, or None if the search was cut short."""
        tries = tries_from(game, self.would_meet_goal, self._moves_at_the_table)
        for count, reached in enumerate(tries):
            if reached.right:
                return True
            out_of_effort = count > _HINT_POSITIONS or time.monotonic() > deadline
            if out_of_effort and reached.right is None:
                return None
        return False

    def _moves_at_the_table(self, game: Game) -> list[Move]:
        """Return every move of the student's, or the one move that another seat would make."""
        if game.turn == STUDENT:
            return game.legal_moves()
        scripted = self.scripted_move(game)
        if scripted:
            return [scripted]
        move, _fault = computer_move(game)
        return [move]


def _advise(coach: Hint, move: Move, message: str) -> Hint:
    """Return the coach's hint with another move, and with `message` translated as its reason."""
    return replace(coach, move=move, explanation=Explanation(gettext, message))


def student_moves(game: Game) -> dict[int, Move]:
    """Return the student's moves so far, each under the number of moves made before it."""
    records = game.view().records
    return {step: record.move for step, record in enumerate(records) if record.seat == STUDENT}


def stands_for(named: Move, move: Move) -> bool:
    """Return whether a move that a teacher `named` means `move`.

    A named move with no call means any call, and one with no "last card" means either.
    """
    if named.kind != move.kind or named.cards != move.cards:
        return False
    if named.suit is not None and named.suit is not move.suit:
        return False
    return move.last_card or not named.last_card


def wins(game: Game) -> bool | None:
    """Judge the goal "win": None until the game ends, and then whether the student alone won."""
    if game.outcome is None:
        return None
    return game.outcome.winners == (STUDENT,)
