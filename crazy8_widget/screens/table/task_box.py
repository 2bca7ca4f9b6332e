"""A lesson's task, as the page and the still picture show it."""

import inspect
from contextlib import suppress

from ...drawing.pictures import Picture, headed
from ...engine.game.start import Start
from ...engine.moves import IllegalMove, Move
from ...session.lesson import Lesson, wins
from ...session.session import Refusal, Session
from ..markup import to_html, to_plain
from ..protocol import TaskBox


def task_box(session: Session) -> TaskBox | None:
    """The prompt, and the marking of the latest try."""
    lesson = session.lesson
    if not (lesson and (lesson.prompt or lesson.goal or lesson.feedback)):
        return None
    right, why = lesson.verdict[:2] if lesson.verdict else (None, "")
    if session.refusal and answers_refusals(session):
        right, why = False, _on_refusal(lesson, session.refusal)
    elif not lesson.verdict and (own := [r for r in session.view().records if r.seat == 0]):
        why = lesson.feedback_on(own[-1].move)
    mark = {True: "**Solved.** ", False: "**Not quite.** ", None: ""}[right]
    return {"prompt": to_html(lesson.prompt), "right": right, "why": to_html(mark + why)}


def answers_refusals(session: Session) -> bool:
    """Whether a refused card is a try at a task, and so is answered in the task's own box."""
    lesson = session.lesson
    return bool(lesson and (lesson.goal or lesson.feedback) and not lesson.verdict)


def _on_refusal(lesson: Lesson, refusal: Refusal) -> str:
    with suppress(IllegalMove):
        return lesson.feedback_on(Move(refusal.move)) or refusal.reason
    return refusal.reason


def with_task(picture: Picture, lesson: Lesson, start: Start) -> Picture:
    """A table's picture under its prompt. It stands for the task and its hidden cards too."""
    if not (lesson.prompt or lesson.goal or lesson.feedback or lesson.replies):
        return picture
    task = lesson.prompt, _fingerprint(lesson.goal), lesson.feedback, lesson.replies
    return headed(picture, to_plain(lesson.prompt)).standing_for(task, start.hands, start.stock)


def _fingerprint(goal: object) -> object:
    """What tells one goal from another, in any run and under any Python."""
    if not callable(goal):
        return goal
    with suppress(OSError, TypeError):
        return "win" if goal is wins else inspect.getsource(goal)
    return type(goal).__name__
