"""A lesson's task, as the page shows it."""

from ...engine.game.game import Game
from ...engine.game.view import View
from ...engine.moves import Move
from ...engine.sentences import refusals
from ...language import gettext
from ...session.lesson import Lesson, student_moves
from ...session.session import Refusal, Session
from ..markup import to_html, with_lead
from ..protocol import TaskBox


def task_box(session: Session) -> TaskBox | None:
    """Return the prompt and the marking of the latest try, or None if the table sets no task."""
    lesson = session.lesson
    if lesson is None:
        return None
    sets_task = bool(lesson.shown_prompt() or lesson.goal or lesson.feedback)
    if not sets_task:
        return None
    right, why = _mark_latest_try(lesson, session)
    if right is not None:
        mark = gettext("Solved.") if right else gettext("Not quite.")
        why = with_lead(f"**{mark}**", why)
    return {"prompt": to_html(lesson.shown_prompt()), "right": right, "why": to_html(why)}


def _mark_latest_try(lesson: Lesson, session: Session) -> tuple[bool | None, str]:
    """Return whether the student's latest try is right, and why.

    While there is nothing to mark, return None and any feedback on the latest move.
    """
    if session.refusal and answers_refusals(session):  # An illegal move counts as a wrong try.
        return False, _answer_to_refusal(lesson, session.refusal, session.view())
    if lesson.verdict:
        return lesson.verdict.right, lesson.verdict.why
    return None, _latest_feedback(lesson, session.game)


def answers_refusals(session: Session) -> bool:
    """Return whether an illegal move counts as a wrong try, and is explained in the task's box.

    That is so in a lesson that has a goal or feedback, until the lesson has marked a try.
    """
    lesson = session.lesson
    if lesson is None or lesson.verdict:
        return False
    return bool(lesson.goal or lesson.feedback)


def _answer_to_refusal(lesson: Lesson, refusal: Refusal, view: View) -> str:
    """Return the teacher's feedback on an illegal move, or else the rules' reason against it."""
    try:
        move = Move(refusal.move)
    except ValueError:  # The text names no move at all.
        return refusal.reason
    return lesson.feedback_on(move) or refusals.refusal(view, move)


def _latest_feedback(lesson: Lesson, game: Game) -> str:
    """Return the teacher's feedback on the student's latest move, or "" if there is none."""
    moves = list(student_moves(game).values())
    return lesson.feedback_on(moves[-1]) if moves else ""
