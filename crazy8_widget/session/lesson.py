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

STUDENT_SEAT = 0

# Hint looks this far ahead after each move. The time matters only with a slow goal or opponent.
_MOST_HINT_POSITIONS = 1000
_HINT_SECONDS = 2.0
_SOLVES_REASON = gettext_noop("That is what the task asks for.")
_LEADS_ON_REASON = gettext_noop("After that move, you can still solve the task.")
_NOT_RULED_OUT_REASON = gettext_noop("The task does not rule that move out.")
_TOO_LATE_REASON = gettext_noop(
    "No move solves the task from here. Press Reset, and try another way."
)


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

    def is_taken_back_in(self, game: Game) -> bool:
        """Return whether `game` has gone back to before the move that decided this verdict."""
        moves_made = game.view().step
        return moves_made <= self.step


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
    def failing_verdict(self) -> Verdict | None:
        """The verdict if the student has failed the task, and otherwise None."""
        if self.verdict and not self.verdict.right:
            return self.verdict
        return None

    @property
    def stopped(self) -> bool:
        """Whether play has stopped because the student has failed the task."""
        return self.failing_verdict is not None

    def shown_prompt(self) -> str:
        """Return the prompt for the page. A lesson of our own overrides this to translate it."""
        return self.prompt

    def follow(self, game: Game) -> None:
        """Bring `verdict` up to date, now that the game's position has changed.

        A verdict stands until the student's move that decided it is taken back.
        """
        self.hint_hides_move = False  # A new position starts its hints afresh.
        if self.verdict and self.verdict.is_taken_back_in(game):
            self.verdict = None
        moves_by_step = student_moves(game)
        if self.goal and moves_by_step and not self.verdict:
            first_step, latest_step = min(moves_by_step), max(moves_by_step)
            # A function judges the game after each move. A list of right moves judges the first.
            step = latest_step if callable(self.goal) else first_step
            self.verdict = self._judge(game, step, moves_by_step[step])

    def _judge(self, game: Game, step: int, move: Move) -> Verdict | None:
        """Return the verdict on the student's `move`, or None if the task is not decided yet.

        `step` is the number of moves that were made before `move`.
        """
        right = self.meets_goal(game)
        if right is None:
            return None
        return Verdict(right, partial(self._explain, right, move, game.view(STUDENT_SEAT)), step)

    def _explain(self, right: bool, move: Move, view: View) -> str:
        """Return the reason to show with the verdict on `move`. `right` is that verdict.

        The reason is the teacher's feedback, if there is any. Without feedback, a right move gets
        no text. A wrong move gets a general sentence or, if the goal was to win, how the game in
        `view` ended.
        """
        feedback = self.feedback_on(move)
        if feedback:
            return feedback
        if right:
            return ""
        if self.goal is wins:
            return narration.ending(view)
        return gettext("The rules allow that, but it is not what the task asks for.")

    def meets_goal(self, game: Game) -> bool | None:
        """Return whether a game solves the task, or None if that is not yet decided.

        The goal is either the right first moves, or a function that is given a copy of the game. If
        the function is still undecided when the game ends, the task is failed. With no goal, or
        before the student's first move, nothing is decided.
        """
        moves = list(student_moves(game).values())
        if not (self.goal and moves):
            return None
        if not callable(self.goal):  # The goal lists the right first moves.
            return any(matches_move(right_move, moves[0]) for right_move in self.goal)
        right = self.goal(copy(game))
        if right is None and not game.is_over:
            return None
        return bool(right)

    def meets_goal_silently(self, game: Game) -> bool | None:
        """Return what `meets_goal` does, but hide what the goal prints, and give None for an error.

        This is for looking ahead, through games that the student has not really played.
        """
        try:
            with redirect_stdout(io.StringIO()):
                return self.meets_goal(game)
        except Exception:  # At the table too, play goes on after an error in a goal.
            return None

    def feedback_on(self, move: Move) -> str:
        """Return the teacher's feedback on a move, or "" if there is none.

        Feedback on the exact move, such as `8S:H`, comes before that on a looser one, such as `8S`.
        """
        if self.feedback.get(move):
            return self.feedback[move]
        for named, text in self.feedback.items():
            if matches_move(named, move):
                return text
        return ""

    def next_reply(self, game: Game) -> Move | None:
        """Return the next of the `replies`, the moves that the teacher scripted for the opponents.

        Returns None once every reply has been made, or once an opponent has made a move that is not
        in the script.
        """
        made = [record.move for record in game.view().records if record.seat != STUDENT_SEAT]
        if len(made) >= len(self.replies):
            return None
        for reply, move in zip(self.replies, made, strict=False):
            if not matches_move(reply, move):
                return None
        return self.replies[len(made)]

    def scripted_move(self, game: Game) -> Move | None:
        """Return the legal move that the teacher has scripted for the opponent who is to move.

        It is None on the student's turn, and when no scripted reply is left or legal.
        """
        reply = self.next_reply(game)
        if game.turn == STUDENT_SEAT or reply is None:
            return None
        return next((move for move in game.legal_moves() if matches_move(reply, move)), None)

    def hint(self, game: Game, coach_hint: Hint) -> Hint:
        """Return the coach's hint, changed if need be to a move that leads to the task's goal.

        The moves are searched in the coach's order, best first. The first move that can solve the
        task is advised. Failing that, a move whose search was cut short is advised. If every move
        fails, the hint says that it is too late. With no goal, or once the task has been marked,
        the coach's hint is unchanged.
        """
        if not self.goal or self.verdict:
            return coach_hint
        deadline = time.monotonic() + _HINT_SECONDS
        undecided = []
        for move in coach_hint.chances:  # Its keys are the moves, best first.
            game_after = after_move(game, move)
            solvable = self._can_be_solved(game_after, deadline)
            was_cut_short = solvable is None
            coach_chose_it_to_win = self.goal is wins and move is coach_hint.move
            if coach_chose_it_to_win and (solvable or was_cut_short):
                return coach_hint  # The coach has the task's own aim, so its reason holds.
            if solvable:
                solves_at_once = self.meets_goal_silently(game_after)
                reason = _SOLVES_REASON if solves_at_once else _LEADS_ON_REASON
                return _advise(coach_hint, move, reason)
            if was_cut_short:
                undecided.append(move)
        if undecided:
            return _advise(coach_hint, undecided[0], _NOT_RULED_OUT_REASON)
        return _advise(coach_hint, coach_hint.move, _TOO_LATE_REASON)

    def _can_be_solved(self, game: Game, deadline: float) -> bool | None:
        """Return whether the student can reach the goal, or None if the search was cut short.

        The search is cut short after too many positions, or at `deadline`, a time of
        `time.monotonic`.
        """
        tries = tries_from(game, self.meets_goal_silently, self._moves_to_search)
        for positions_seen, reached in enumerate(tries):
            if reached.right:
                return True
            out_of_effort = positions_seen > _MOST_HINT_POSITIONS or time.monotonic() > deadline
            # Give up only at an undecided position. If all that are left have failed, the search
            # can still end with a definite False.
            if out_of_effort and reached.is_undecided:
                return None
        return False

    def _moves_to_search(self, game: Game) -> list[Move]:
        """Return the moves that a search for a hint follows from this position.

        On the student's turn, they are all the legal moves. On an opponent's turn, the list has
        only the move that the opponent would make.
        """
        if game.turn == STUDENT_SEAT:
            return game.legal_moves()
        scripted = self.scripted_move(game)
        if scripted:
            return [scripted]
        move, _fault = computer_move(game)
        return [move]


def _advise(coach_hint: Hint, move: Move, message: str) -> Hint:
    """Return the coach's hint with another move, and with `message` translated as its reason."""
    return replace(coach_hint, move=move, explanation=Explanation(gettext, message))


def student_moves(game: Game) -> dict[int, Move]:
    """Return the student's moves so far, each under the number of moves made before it."""
    records = game.view().records
    return {step: record.move for step, record in enumerate(records) if record.seat == STUDENT_SEAT}


def matches_move(named: Move, move: Move) -> bool:
    """Return whether `move` is one that a teacher meant by the move that they `named`.

    A named move that calls no suit matches any call. One that does not say "last card" matches
    whether or not that is said.
    """
    if named.kind != move.kind or named.cards != move.cards:
        return False
    called_suit = named.suit
    if called_suit is not None and called_suit is not move.suit:
        return False
    if named.last_card:
        return move.last_card
    return True


def wins(game: Game) -> bool | None:
    """Judge the goal "win": None until the game ends, and then whether the student alone won."""
    if game.outcome is None:
        return None
    return game.outcome.winners == (STUDENT_SEAT,)
