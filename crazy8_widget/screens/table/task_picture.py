"""A lesson's still picture, with the facts by which nbval notices that the lesson has changed."""

import inspect
import os
from collections.abc import Iterator
from functools import partial
from itertools import islice
from random import Random

from ...drawing.pictures import Picture, digest, headed
from ...engine.cards.seeds import shuffled
from ...engine.game.game import Game
from ...engine.game.start import Start
from ...engine.game.state import State
from ...engine.moves import Move
from ...session.lesson import Lesson, wins
from ...session.tries import Try, tries_from
from ..markup import to_lines

# A goal is known by its verdicts on the shortest tries, and on some that go on to their end.
# To change these numbers fails saved notebooks.
_SHORT_GAME_COUNT = 2000
_RANDOM_GAME_COUNT = 30


def with_task(picture: Picture, lesson: Lesson, start: Start) -> Picture:
    """Return a table's picture under the lesson's prompt, with lines for nbval to compare.

    Those lines, the picture's "facts", describe the lesson that begins at `start`. Whatever would
    give the answer away is there only as a checksum.
    """
    picture = headed(picture, to_lines(lesson.shown_prompt()))
    for line in lesson.prompt.splitlines():
        if line.strip():
            picture = picture.with_facts(f"Prompt: {line.strip()}")
    picture = picture.with_facts(f"Hints: {lesson.hints}")
    picture = picture.with_secret("Hidden cards", (start.hands, start.stock))
    if lesson.goal:
        picture = _with_goal(picture, lesson, start)
    if lesson.feedback:
        picture = picture.with_secret("Feedback", sorted(lesson.feedback.items()))
    if lesson.replies:
        picture = picture.with_secret("Replies", lesson.replies)
    # Notebooks saved by release 1.2 hold this checksum, and need it to pass nbval.
    return picture._replace(old_digest=_old_digest(lesson, start))


def _with_goal(picture: Picture, lesson: Lesson, start: Start) -> Picture:
    """Return a picture with one more line for nbval to compare, which stands for the goal.

    The goal "win" is simply named. Any other goal is tried on a fixed sample of games from `start`,
    and the line holds a checksum of its verdicts. A goal that is a function is tried only under
    nbval or `crazy8 refresh`.
    """
    if lesson.goal is wins:
        return picture.with_facts("Goal: win")
    is_under_nbval_or_refresh = bool(os.environ.get("CRAZY8_SEED"))  # It is set for both.
    if callable(lesson.goal) and not is_under_nbval_or_refresh:
        # Trying a teacher's function may be slow, and a student should not wait for that.
        return picture.with_facts("Goal: not tried, since `crazy8 refresh` did not run this cell")
    game = Game.from_state(start, State(start), None)
    verdicts = [reached.right for reached in _sample_tries(lesson, game)]
    return picture.with_secret("Goal's verdicts", verdicts)


def _sample_tries(lesson: Lesson, game: Game) -> Iterator[Try]:
    """Yield games that a student could reach from `game`, each with the goal's verdict.

    The shortest games come first, and then some random games that are played to the end. The sample
    is the same at each run.
    """
    judge = lesson.meets_goal_silently
    every_move = partial(_moves_to_try, lesson)
    shortest_first = tries_from(game, judge, every_move)
    yield from islice(shortest_first, _SHORT_GAME_COUNT)
    for seed in range(_RANDOM_GAME_COUNT):
        one_random_move = partial(_random_moves_to_try, lesson, Random(seed))
        yield from tries_from(game, judge, one_random_move)


def _moves_to_try(lesson: Lesson, game: Game) -> list[Move]:
    """Return the moves to follow from a position, when sampling the games that a task allows.

    If the teacher scripted the opponent's next move, only that move is followed. Otherwise every
    legal move is. No bot is asked, so that a change to a bot cannot change which games are sampled.
    """
    reply = lesson.scripted_move(game)
    return [reply] if reply else game.legal_moves()


def _random_moves_to_try(lesson: Lesson, source: Random, game: Game) -> list[Move]:
    """Return the moves to follow from a position, when playing a single random game.

    The search expects a list, so the one chosen move comes in a list. That move is the teacher's
    scripted move if there is one, and otherwise a random legal move.
    """
    return shuffled(_moves_to_try(lesson, game), source)[:1]


def _old_digest(lesson: Lesson, start: Start) -> str:
    """Return the checksum that release 1.2 saved for a task, so that old notebooks pass nbval.

    A lesson that sets no task gives "".
    """
    sets_task = bool(lesson.prompt or lesson.goal or lesson.feedback or lesson.replies)
    if not sets_task:
        return ""
    task = (lesson.prompt, _goal_for_digest(lesson.goal), lesson.feedback, lesson.replies)
    return digest((task, start.hands, start.stock))


def _goal_for_digest(goal: object) -> object:
    """Return what stands for a goal in release 1.2's checksum. For a function it is the source."""
    if goal is wins:
        return "win"
    if not callable(goal):
        return goal
    try:
        return inspect.getsource(goal)
    except (OSError, TypeError):  # Python cannot find the source.
        return type(goal).__name__
