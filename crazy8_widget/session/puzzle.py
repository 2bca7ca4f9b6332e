"""A lesson whose goal is to win an ending, and which knows at once when the win has gone."""

from dataclasses import replace
from datetime import date

from ..coach.explanations import Explanation
from ..coach.hints import Hint
from ..coach.puzzles import GRADES, Solver, after, grade_of, idea, puzzle_game, why_it_works
from ..engine.checks import whole_number
from ..engine.game.game import Game
from ..engine.moves import Move
from ..engine.sentences.narration import played
from .lesson import Lesson, Verdict, wins
from .storage import saving_is_on

_FIRST_DAY = date(2026, 1, 1)


def number_of(day: date) -> int:
    """The puzzle of a day."""
    return max((day - _FIRST_DAY).days + 1, 1)


class PuzzleLesson(Lesson):
    """One puzzle. With no number it is today's or, where a run must repeat, the first."""

    def __init__(self, number: int | None) -> None:
        if number is None:
            number = number_of(date.today()) if saving_is_on() else 1
        self.number = whole_number(number, "number", 1)
        self.grade, self.start = GRADES[grade_of(self.number)], puzzle_game(self.number)
        self.solver = Solver()
        self.first_try = True  # until a miss
        prompt = f"Puzzle {self.number}, {self.grade}. **Play and win.**"
        super().__init__(face_up=True, prompt=prompt, goal=wins)

    @property
    def stopped(self) -> bool:
        """A miss is played out to its end."""
        return False

    def _judge(self, game: Game, step: int, move: Move) -> Verdict | None:
        value = self.solver.value(game.state)
        if value > 0:
            done = game.is_over
            return (
                Verdict(True, lambda: why_it_works(self.start, self.solver), step) if done else None
            )
        self.first_try = False
        result = "the computer wins" if value else "it is a tie"
        return Verdict(
            False, lambda: f"You {played(move)}, and then with best play {result}.", step
        )

    def scripted_move(self, game: Game) -> Move | None:
        """After a miss, the student's best tries too."""
        return self.solver.best(game.state) if self.miss else None

    def hint(self, game: Game, coach: Hint) -> Hint:
        """The quickest win. The table first tells only its idea."""
        state = game.state
        move, values = self.solver.best(state), {}
        for each in (move, *state.legal):
            value = self.solver.value(after(state, each))
            values[each] = float(value > 0) if value else 0.5
        self.teaser = "" if self.teaser else idea(state, move)
        chances = dict(sorted(values.items(), key=lambda item: -item[1]))
        explanation = Explanation(idea, state.copy(), move)
        return replace(coach, move=move, chances=chances, explanation=explanation)
