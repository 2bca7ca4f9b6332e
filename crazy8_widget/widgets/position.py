"""`position`: a table that stays on one position, and may set a task."""

from collections.abc import Iterable, Mapping

from ..engine.cards.card import CardLike, CardsLike, Suit
from ..engine.moves import MoveLike
from ..engine.rules.rules import CLASSIC, Rules, read_rules
from ..session.kinds import LessonKind
from ..session.lesson_setup import Goal, check_feedback, check_replies, lesson_game, read_lesson
from ..session.save_format import Snapshot
from ..session.seats import Opponents
from ..session.session import Session
from ..session.settings import Settings
from .table import Table


def position(
    hand: CardsLike,
    top: CardLike,
    *,
    suit: Suit | str | None = None,
    stock: CardsLike | None = None,
    others: CardsLike | Iterable[CardsLike] | None = None,
    seed: int | None = None,
    rules: Rules = CLASSIC,
    face_up: bool = False,
    hints: bool = True,
    opponent: Opponents = "medium",
    prompt: str = "",
    goal: Goal | None = None,
    feedback: Mapping[MoveLike, str] | None = None,
    replies: MoveLike | Iterable[MoveLike] = (),
) -> Table:
    """Return a live table on one position, with a Reset button. It may set a task.

    The student holds `hand`, and `top` is on the pile. If that is wild, `suit` is its call.
    `others` is one other hand, or a list of them, and `stock` has its top card first. What you
    leave out is dealt at random, by `seed` if you give one. `opponent` plays the other hands, under
    `rules`. `face_up` shows every hand, and `hints=False` takes away Hint, Replay and Review.

    A task has a `prompt` and a `goal`. The goal is the right first move, a list of right first
    moves, "win", or a function that is given the game and returns True, False, or None to go on.
    `feedback` has what to say of each move, and `replies` are the other seats' first moves.

    >>> table = c8.position("8S 5D", top="5C", others="9D 2H", prompt="Keep the 8.", goal="5D")
    >>> table.apply("5D")
    >>> table.solved
    True
    """
    game = lesson_game(hand, top, suit, stock, others, seed, read_rules(rules))
    lesson = read_lesson(game, face_up, hints, prompt, goal, feedback, replies)
    # Cards that are neither named nor fixed by a seed differ at each run of the cell, so the
    # feedback and the replies must not rely on them.
    random_others = seed is None and others is None
    random_stock = seed is None and stock is None
    check_feedback(lesson, game, random_stock=random_stock)
    check_replies(lesson, game, random_others=random_others, random_stock=random_stock)
    snapshot = Snapshot.fresh(game, Settings.of_game(game, opponent))
    return Table.of_session(Session(snapshot, LessonKind(lesson)))
