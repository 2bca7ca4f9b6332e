"""The quiz's scene, and its marking."""

from collections.abc import Callable
from html import escape
from random import Random

from ...drawing.pictures import Picture
from ...engine.cards.card import read_cards
from ...engine.cards.seeds import read_seed, shuffled
from ...engine.checks import quoted
from ...engine.sentences.grammar import listed
from ..frames import frame, seating
from ..markup import to_html, to_plain
from ..protocol import AnswerRequest, PlainRequest, QuizScene, Verdict
from ..screen import Action, Screen
from .questions import Problem


class QuizScreen(Screen):
    """The questions that `setter` gives. The browser gets an answer only after it has given one."""

    def __init__(self, setter: Callable[[Random], list[Problem]], seed: int | None) -> None:
        super().__init__()
        self._setter, self._source = setter, Random(read_seed(seed))
        self._epoch = 0
        self._start()

    def _start(self) -> None:
        self.questions = self._setter(self._source)
        self.marks: list[bool] = []
        self._turn_to(0)

    def _turn_to(self, index: int) -> None:
        self.index, self.question = index, self.questions[index]
        options = [*(self.question.options or ())]
        self._options = options if self.question.own else shuffled(options, self._source)
        self._verdict: Verdict | None = None
        self._epoch += 1

    def actions(self) -> dict[str, Action]:
        """An open question can be answered, once; a marked one can be left."""
        return {"next": self._next} if self._verdict else {"answer": self._answer}

    def _next(self, _: PlainRequest) -> None:
        if self.index + 1 < len(self.questions):
            self._turn_to(self.index + 1)
        else:
            self._start()
        self.changed()

    def _answer(self, request: AnswerRequest) -> None:
        answer, question, options = request["answer"], self.question, self.question.options or {}
        if not options:
            picked = sorted(set(read_cards(answer)))
            fault, given = question.card_fault(picked), list(map(str, picked))
        elif isinstance(answer, str) and answer in options:
            fault, given = options[answer], [answer]
        else:
            raise ValueError(
                f"{quoted(answer)} is no answer. Choose {listed(self._options, 'or')}."
            )
        self.marks.append(not fault)
        self._verdict = {
            "right": not fault,
            "why": self._html(f"{fault} {question.rule}".strip()),
            "given": given,
            "option": next((option for option, why in options.items() if not why), None),
            "cards": [str(card) for card in question.cards],
        }
        self.changed()

    def _html(self, text: str) -> str:
        """Only a teacher's words are Markdown: the others may hold a player's name."""
        return to_html(text) if self.question.own else escape(text, quote=False)

    def scene(self) -> QuizScene:
        """This question, with the verdict once it has been answered."""
        view = self.question.view
        shown = frame(view, {view.seat: view.held})
        return {
            "kind": "quiz",
            "epoch": self._epoch,
            # A lost solitaire's missing turn, or a starred wild card, would give the answer away.
            "frame": {**shown, "turn": view.seat, "wild": [], "banner": ""},
            "seating": seating(view.names, view.rules, view.seat),
            "question": self._html(self.question.text),
            "own": self.question.own,
            "options": self._options or None,
            "verdict": self._verdict,
            "index": self.index,
            "total": len(self.questions),
            "score": sum(self.marks),
            "rules": view.rules.describe().splitlines(),
        }

    def picture(self) -> Picture:
        """This question, with no card raised. It stands for all the others too."""
        asked = [(q.view, q.text, q.cards, q.options, q.rule) for q in self.questions]
        text = to_plain(self.question.text) if self.question.own else self.question.text
        return self.question.view.picture(question=text).standing_for(asked)

    def summary(self) -> str:
        """Where the quiz stands."""
        place = f"question {self.index + 1} of {len(self.questions)}"
        return f"{place}; score {sum(self.marks)} of {len(self.marks)}"
