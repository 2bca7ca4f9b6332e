"""The quiz's scene, and its marking."""

from collections.abc import Callable
from html import escape
from random import Random

from ...drawing.pictures import Picture, digest
from ...engine.cards.card import Card, read_cards
from ...engine.cards.seeds import read_seed, shuffled
from ...engine.checks import whole_number
from ...language import ENGLISH, use_language
from ..frames import frame, seating
from ..markup import to_html, to_inline_html, to_lines, with_lead
from ..protocol import AnswerRequest, PlainRequest, QuizScene, QuizVerdict
from ..screen import Action, Screen
from .questions import MakeProblem, Problem

# The index of one of a Problem's options, or the cards that were picked.
GivenAnswer = int | list[Card]


class QuizScreen(Screen):
    """Asks the questions that `choose_questions` gives. It sends no answer in advance."""

    def __init__(
        self, choose_questions: Callable[[Random], list[MakeProblem]], seed: int | None
    ) -> None:
        super().__init__()
        self._choose_questions = choose_questions
        self._random = Random(read_seed(seed))
        self._epoch = 0  # It goes up with each question, so that the page lays out new cards.
        self._start()

    def _start(self) -> None:
        """Begin a quiz with new questions and no score."""
        self._question_writers = self._choose_questions(self._random)
        self.marks: list[bool] = []
        self._open_question(0)

    def _open_question(self, index: int) -> None:
        """Open the question at `index`. The options are shuffled, unless a teacher wrote them."""
        self.index = index
        self._given_answer: GivenAnswer | None = None
        self._epoch += 1
        question = self.question
        # For each place on the page, this has the index of the option that is shown there.
        self._option_order = list(range(len(question.options or ())))
        if not question.is_by_teacher:
            self._option_order = shuffled(self._option_order, self._random)

    @property
    def total(self) -> int:
        """The number of questions."""
        return len(self._question_writers)

    @property
    def question(self) -> Problem:
        """The question that is open, in the current language."""
        return self._question_writers[self.index]()

    @property
    def questions(self) -> list[Problem]:
        """All the questions, in the current language."""
        return [write() for write in self._question_writers]

    def actions(self) -> dict[str, Action]:
        """Return what the page may ask for: to answer the question or, after that, to go on."""
        if self._given_answer is None:
            return {"answer": self._answer}
        return {"next": self._next}

    def _next(self, _: PlainRequest) -> None:
        """Go on to the next question or, after the last, to another quiz."""
        if self.index + 1 < self.total:
            self._open_question(self.index + 1)
        else:
            self._start()
        self.changed()

    def _answer(self, request: AnswerRequest) -> None:
        """Mark an answer, which is an option's place on the page, or else some cards.

        The answer is kept in `_given_answer`, and whether it was right is added to `marks`.
        """
        answer = request["answer"]
        is_multiple_choice = bool(self._option_order)
        if is_multiple_choice:
            # The page shows the options shuffled, so turn the place back into the option's index.
            place = whole_number(answer, "answer", 0, len(self._option_order) - 1)
            self._given_answer = self._option_order[place]
        elif isinstance(answer, list):
            self._given_answer = sorted(set(read_cards(answer)))
        else:
            raise ValueError("This question has no options. Answer with a list of cards.")
        is_right = not _why_wrong(self.question, self._given_answer)
        self.marks.append(is_right)
        self.changed()

    def scene(self) -> QuizScene:
        """Return this question, with the verdict once it has been answered."""
        question = self.question
        view = question.view
        shown = frame(view, {view.seat: view.held})
        render = to_html if question.is_by_teacher else _as_html  # A teacher writes Markdown.
        return {
            "kind": "quiz",
            "epoch": self._epoch,
            # Hide what would give the answer away: a frame with no turn shows that a solitaire is
            # lost, and a star on a card shows that the card is wild.
            "frame": {**shown, "turn": view.seat, "wild": [], "banner": ""},
            "seating": seating(view.names, view.rules, view.seat),
            "question": render(question.text),
            "own": question.is_by_teacher,
            "options": self._options(question),
            "verdict": None
            if self._given_answer is None
            else self._verdict(question, self._given_answer),
            "index": self.index,
            "total": self.total,
            "score": sum(self.marks),
            "rules": view.rules.describe().splitlines(),
        }

    def _options(self, question: Problem) -> list[str] | None:
        """Return a question's options as HTML, in the order shown, or None if it has none."""
        if not question.options:
            return None
        render = to_inline_html if question.is_by_teacher else _as_html
        options = list(question.options)
        return [render(options[index]) for index in self._option_order]

    def _verdict(self, question: Problem, given: GivenAnswer) -> QuizVerdict:
        """Return whether the `given` answer is right and why, with the right answer, for the page.

        `given` is an option's index or some cards. The options are shown shuffled, so the verdict
        names each option by its place on the page.
        """
        why_wrong = _why_wrong(question, given)
        given_cards = given if isinstance(given, list) else []
        given_option = given if isinstance(given, int) else None
        return {
            "right": not why_wrong,
            "why": _explanation_html(question, why_wrong),
            "given_cards": [str(card) for card in given_cards],
            "right_cards": [str(card) for card in question.cards],
            "given_option": self._place_on_page(given_option),
            "right_option": self._place_on_page(question.right_option),
        }

    def _place_on_page(self, option: int | None) -> int | None:
        """Return where an option is shown among the shuffled options, or None for no option."""
        return None if option is None else self._option_order.index(option)

    def picture(self) -> Picture:
        """Draw the open question, with lines about every question for nbval to compare."""
        question = self.question
        lines = to_lines(question.text) if question.is_by_teacher else [question.text]
        picture = question.view.picture(question="\n".join(lines))
        # The lines are in English, so that nbval finds the same text in any reader's language.
        with use_language(ENGLISH):
            questions = self.questions
            for number, each in enumerate(questions, 1):
                picture = _with_question(picture, f"Question {number}", each)
            # Notebooks saved by an older release hold this checksum, and need it to pass nbval.
            return picture._replace(old_digest=_old_digest(questions))

    def summary(self) -> str:
        """Return where the quiz stands, for a repr."""
        place = f"question {self.index + 1} of {self.total}"
        return f"{place}; score {sum(self.marks)} of {len(self.marks)}"


def _as_html(sentence: str) -> str:
    """Return our own words as HTML. They are not read as Markdown, since they may hold a name."""
    return escape(sentence, quote=False)


def _why_wrong(question: Problem, given: GivenAnswer) -> str:
    """Return why an answer is wrong, or "" if it is right."""
    if isinstance(given, list):
        return question.why_cards_are_wrong(given)
    reasons_against = list((question.options or {}).values())  # one for each option
    return reasons_against[given]


def _explanation_html(question: Problem, why_wrong: str) -> str:
    """Return HTML that says why an answer is wrong, if it is, and gives the question's rule."""
    if question.is_by_teacher:  # A teacher writes Markdown.
        markdown = with_lead(why_wrong, question.rule) if why_wrong else question.rule
        return to_html(markdown)
    return _as_html(f"{why_wrong} {question.rule}".strip())


def _with_question(picture: Picture, label: str, question: Problem) -> Picture:
    """Return a picture with lines of text that describe a question, for nbval to compare.

    Each line starts with `label`. The answer and its explanation are there only as checksums. A
    teacher's own question also has its text and options listed.
    """
    view = question.view
    picture = picture.with_facts(f"{label}, position: {view!r}", f"{label}, rules: {view.rules!r}")
    if question.is_by_teacher:
        picture = picture.with_facts(f"{label}, text: {' '.join(question.asked.split())}")
        picture = picture.with_facts(f"{label}, options: {list(question.options or ())}")
        picture = picture.with_secret(f"{label}, why", question.rule)
    return picture.with_secret(f"{label}, answer", (question.cards, question.right_option))


def _old_digest(questions: list[Problem]) -> str:
    """Return the checksum that release 1.2 saved for a quiz, so that old notebooks pass nbval."""
    contents = [(each.view, each.text, each.cards, each.options, each.rule) for each in questions]
    return digest((contents,))  # That release wrapped the list in a tuple.
