"""The Quiz widget."""

from collections.abc import Iterable
from functools import partial

import traitlets

from ..engine.cards.card import Card, CardsLike, read_cards
from ..engine.checks import quoted
from ..engine.game.game import Game
from ..engine.game.view import View
from ..engine.rules.rules import CLASSIC, Rules, read_rules
from ..screens.quiz.questions import Problem, what_now, which_cards
from ..screens.quiz.screen import QuizScreen
from ..screens.quiz.topics import questions
from ..session.lesson import read_words
from .base import CardWidget
from .table import Table

Position = Table | Game | View
_EXAMPLE = "c8.position('5D KH', top='5C')"


class Question:
    """A teacher's question on a position, for a quiz. `why` is told once it is marked.

    The answer is the cards of the hand to click or, with `options`, one of those texts.
    """

    def __init__(
        self,
        position: Position,
        text: str,
        answer: CardsLike | Card,
        *,
        options: Iterable[str] | None = None,
        why: str = "",
    ) -> None:
        view = _read_position(position, "position")
        problem = Problem(view, read_words(text, "text"), read_words(why, "why"), own=True)
        if options is None:
            self.problem = problem._replace(named=_read_held(answer, view))
        else:
            self.problem = problem._replace(options=_read_options(options, answer))

    def __repr__(self) -> str:
        return f"<Question: {self.problem.text}>"


def _read_held(answer: CardsLike | Card, view: View) -> tuple[Card, ...]:
    cards = read_cards([answer] if isinstance(answer, Card) else answer)
    if missing := [card for card in cards if card not in view.hand]:
        raise ValueError(f"The answer has {missing[0]}, which is not in the hand {view.hand}.")
    return tuple(sorted(set(cards)))


def _read_options(options: Iterable[str], answer: object) -> dict[str, str]:
    many = isinstance(options, Iterable) and not isinstance(options, str)
    texts = [*map(str, options)] if many else []
    if len(set(texts)) < max(len(texts), 2):
        raise ValueError(f"options must be two or more different texts, not {quoted(options)}.")
    if str(answer) not in texts:
        raise ValueError(f"The answer {quoted(answer)} is not among the options {texts}.")
    return {text: f"The answer is “{answer}”." * (text != str(answer)) for text in texts}


Asked = Position | Question


class Quiz(CardWidget):
    """Questions on the rules. `score` of `answered` were right; there are `total` in all."""

    score = traitlets.Int(0, read_only=True)
    answered = traitlets.Int(0, read_only=True)
    total = traitlets.Int(0, read_only=True)

    def __init__(
        self,
        *,
        seed: int | None = None,
        rules: Rules = CLASSIC,
        positions: Iterable[Asked] | None = None,
    ) -> None:
        if positions is None:
            self._screen = QuizScreen(partial(questions, read_rules(rules)), seed)
        else:
            own = _own_questions(positions, read_rules(rules))
            self._screen = QuizScreen(lambda _: own, seed)
        super().__init__(self._screen)

    def mirror(self) -> None:
        """Keep the three counts up to date."""
        with self.hold_trait_notifications():
            self.set_trait("total", len(self._screen.questions))
            self.set_trait("answered", len(self._screen.marks))
            self.set_trait("score", sum(self._screen.marks))


def _own_questions(positions: Iterable[Asked], rules: Rules) -> list[Problem]:
    many = isinstance(positions, Iterable) and not isinstance(positions, str)
    if not (many and (given := list(positions))):
        raise ValueError(f"positions must be a list such as [{_EXAMPLE}], not {quoted(positions)}.")
    problems = [_problem(each, f"positions[{at}]") for at, each in enumerate(given)]
    if rules != CLASSIC and any(problem.view.rules != rules for problem in problems):
        raise ValueError(
            "A position is asked under its own rules, and one has others than those given. "
            "Give rules to each position, and leave them out of the quiz."
        )
    return problems


def _problem(asked: Asked, name: str) -> Problem:
    if isinstance(asked, Question):
        return asked.problem
    view = _read_position(asked, name)
    return which_cards(view) if view.playable else what_now(view)


def _read_position(position: object, name: str) -> View:
    if isinstance(position, Table):
        game = position.game
        position = Game.from_log(game.log, 0) if position.is_lesson else game
    view = position.view() if isinstance(position, Game) else position
    if not isinstance(view, View):
        raise ValueError(
            f"{name} is {quoted(view)}, which is no position. "
            f"Give a Game, a View, or a table such as {_EXAMPLE}."
        )
    if view.outcome and view.outcome.reason != "stuck":
        raise ValueError(f"The game at {name} is over. Give a position with a move to make.")
    if view.seat != view.turn:
        raise ValueError(f"{name} is the view of a seat that is not to move. Give game.view().")
    return view


def quiz(
    *, seed: int | None = None, rules: Rules = CLASSIC, positions: Iterable[Asked] | None = None
) -> Quiz:
    """Ask about the rules: on random positions, or on your own `positions` in their order.

    >>> quiz(positions=[c8.position("5D KH", top="5C"), c8.Game(seed=1)])
    <Quiz: question 1 of 2; score 0 of 0>
    """
    return Quiz(seed=seed, rules=rules, positions=positions)
