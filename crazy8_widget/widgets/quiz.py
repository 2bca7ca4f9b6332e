"""The Quiz widget, and a teacher's own questions for it."""

from collections.abc import Iterable
from functools import partial

import traitlets

from ..engine.cards.card import Card, CardsLike, read_cards
from ..engine.checks import quoted
from ..engine.game.game import Game
from ..engine.game.view import View
from ..engine.rules.rules import CLASSIC, Rules, read_rules
from ..language import gettext
from ..screens.quiz.questions import MakeProblem, Problem, what_now, which_cards
from ..screens.quiz.screen import QuizScreen
from ..screens.quiz.topics import questions
from ..session.lesson_setup import read_words
from .base import CardWidget
from .table import Table

PositionLike = Table | Game | View
_EXAMPLE = "c8.position('5D KH', top='5C')"


class Question:
    """A teacher's own question, to go among the `positions` of a quiz.

    `position` is a table, a Game or a View, and `text` is what is asked about it. The `answer` is
    the cards of the hand to click or, with `options`, one of those texts. `why` is shown once the
    question is marked. The text, the options and `why` take Markdown.

    >>> table = c8.position("8S 5D", top="5C")
    >>> c8.Question(table, "Which card is worth keeping?", "8S", why="It goes on anything.")
    <Question: Which card is worth keeping?>
    >>> c8.Question(table, "How many cards fit?", "Two", options=["One", "Two"])
    <Question: How many cards fit?>
    """

    def __init__(
        self,
        position: PositionLike,
        text: str,
        answer: CardsLike | Card,
        *,
        options: Iterable[str] | None = None,
        why: str = "",
    ) -> None:
        self._view = _read_position(position, "position")
        self._text = read_words(text, "text")
        self._why = read_words(why, "why")
        self._answer = str(answer)
        self._cards: tuple[Card, ...] = ()
        self._options: list[str] = []
        if options is None:  # The question is answered by clicking cards.
            self._cards = _read_held(answer, self._view)
        else:
            self._options = _read_options(options, answer)

    def problem(self) -> Problem:
        """Return the question as the quiz asks and marks it, in the current language."""
        correction = gettext("The answer is “{answer}”.").format(answer=self._answer)
        why_wrong = {}  # by option, with "" for the right one
        for option in self._options:
            why_wrong[option] = "" if option == self._answer else correction
        return Problem(
            self._view,
            self._text,
            self._why,
            why_wrong or None,  # A question with no options is answered with cards.
            is_by_teacher=True,
            answer_cards=self._cards,
        )

    def __repr__(self) -> str:
        return f"<Question: {self._text}>"


def _read_held(answer: CardsLike | Card, view: View) -> tuple[Card, ...]:
    """Return an answer's cards in order. A card that is not in the hand raises ValueError."""
    cards = read_cards([answer] if isinstance(answer, Card) else answer)
    for card in cards:
        if card not in view.hand:
            raise ValueError(f"The answer has {card}, which is not in the hand {view.hand}.")
    return tuple(sorted(set(cards)))


def _read_options(options: Iterable[str], answer: object) -> list[str]:
    """Return a question's options as texts.

    Raises ValueError unless there are two or more, all different, and `answer` is among them.
    """
    texts = [str(option) for option in options] if _is_list(options) else []
    if len(texts) < 2 or len(set(texts)) < len(texts):
        raise ValueError(f"options must be two or more different texts, not {quoted(options)}.")
    if str(answer) not in texts:
        raise ValueError(f"The answer {quoted(answer)} is not among the options {texts}.")
    return texts


def _is_list(value: object) -> bool:
    """Return whether a value can be looped over, and is not text."""
    return isinstance(value, Iterable) and not isinstance(value, str)


class Quiz(CardWidget):
    """A widget that asks questions on the rules. It takes the same arguments as `quiz`.

    Its traits say that `score` of the `answered` questions were right, and there are `total`.

    >>> test = c8.Quiz(seed=1)
    >>> test.score, test.answered, test.total
    (0, 0, 8)
    """

    score = traitlets.Int(0, read_only=True)
    answered = traitlets.Int(0, read_only=True)
    total = traitlets.Int(0, read_only=True)

    def __init__(
        self,
        *,
        seed: int | None = None,
        rules: Rules = CLASSIC,
        positions: Iterable[PositionLike | Question] | None = None,
    ) -> None:
        if positions is None:
            self._screen = QuizScreen(partial(questions, read_rules(rules)), seed)
        else:
            own = _own_questions(positions, read_rules(rules))
            self._screen = QuizScreen(lambda _random: own, seed)  # the same questions each time
        super().__init__(self._screen)

    def mirror(self) -> None:
        """Bring the traits `total`, `answered` and `score` up to date with the quiz.

        The screen's `marks` has True or False for each question that has been answered, so their
        sum is the score.
        """
        super().mirror()
        with self.hold_trait_notifications():
            self.set_trait("total", self._screen.total)
            self.set_trait("answered", len(self._screen.marks))
            self.set_trait("score", sum(self._screen.marks))


def _own_questions(positions: Iterable[PositionLike | Question], rules: Rules) -> list[MakeProblem]:
    """Return, for each of a teacher's positions, a function that makes its question.

    If `rules` is not the default, every position must have those rules, or ValueError is raised.
    """
    given = list(positions) if _is_list(positions) else []
    if not given:
        raise ValueError(f"positions must be a list such as [{_EXAMPLE}], not {quoted(positions)}.")
    makers = [_question_on(each, f"positions[{index}]") for index, each in enumerate(given)]
    if rules == CLASSIC:
        return makers
    for index, make_problem in enumerate(makers):
        if make_problem().view.rules != rules:
            raise ValueError(
                f"positions[{index}] has different rules from the quiz. A position is asked under "
                "its own rules. Give rules to each position, and leave them out of the quiz."
            )
    return makers


def _question_on(position: PositionLike | Question, name: str) -> MakeProblem:
    """Return a function that makes the question on one of a teacher's positions.

    A Question has its own text. For a bare position, the question is which cards fit or, if no card
    fits, what to do. `name` is what an error calls the argument.
    """
    if isinstance(position, Question):
        return position.problem
    view = _read_position(position, name)
    return partial(which_cards if view.playable else what_now, view)


def _read_position(position: object, name: str) -> View:
    """Return the view of the seat to move in a teacher's table, Game or View.

    A lesson's table is taken at its starting position. A position with no move to ask about raises
    ValueError, naming the argument `name`.
    """
    if isinstance(position, Table):
        game = position.game
        position = Game.from_log(game.log, 0) if position.is_lesson else game
    view = position.view() if isinstance(position, Game) else position
    if not isinstance(view, View):
        raise ValueError(
            f"{name} is {quoted(view)}, which is no position. "
            f"Give a Game, a View, or a table such as {_EXAMPLE}."
        )
    # "stuck" is a lost solitaire. It is let through, since "I have lost" is one of the answers.
    if view.outcome and view.outcome.reason != "stuck":
        raise ValueError(f"The game at {name} is over. Give a position with a move to make.")
    if view.seat != view.turn:
        raise ValueError(f"{name} is the view of a seat that is not to move. Give game.view().")
    return view


def quiz(
    *,
    seed: int | None = None,
    rules: Rules = CLASSIC,
    positions: Iterable[PositionLike | Question] | None = None,
) -> Quiz:
    """Return a quiz with a question on each of the `rules`, set on random positions.

    The same `seed` gives the same quiz. To ask about your own positions, in their order, give
    `positions`: a list of tables, Games, Views or Questions. Each keeps its own rules.

    >>> c8.quiz(seed=1, rules=c8.FAMILY)
    <Quiz: question 1 of 15; score 0 of 0>
    >>> c8.quiz(positions=[c8.position("5D KH", top="5C"), c8.Game(seed=1)])
    <Quiz: question 1 of 2; score 0 of 0>
    """
    return Quiz(seed=seed, rules=rules, positions=positions)
