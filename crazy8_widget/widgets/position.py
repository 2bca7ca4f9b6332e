"""`position`: a table that stays on one position, and may set a task."""

from collections.abc import Iterable, Mapping

from ..engine.cards.card import CardLike, CardsLike, Suit
from ..engine.moves import MoveLike
from ..engine.rules.rules import CLASSIC, Rules, read_rules
from ..session.kinds import LessonKind
from ..session.lesson import Goal, lesson_game, read_lesson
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
    others: Iterable[CardsLike] | None = None,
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
    """A live table on one position, with a Reset. Hands and a stock not given are dealt.

    `face_up` shows every hand. Without `hints` there is no Hint, Replay or Review.
    A `goal` is a move, a list of right moves, "win", or a function of the game that gives True,
    False, or None to go on. `feedback` answers moves, and `replies` are the other seats' first.
    """
    game = lesson_game(hand, top, suit, stock, others, seed, read_rules(rules))
    lesson = read_lesson(game, face_up, hints, prompt, goal, feedback, replies)
    snapshot = Snapshot.fresh(game, Settings.of_game(game, opponent))
    return Table.of_session(Session(snapshot, LessonKind(lesson)))
