"""A lesson whose goal is to win an ending, and which knows at once when the win has gone."""

from dataclasses import replace
from datetime import date
from functools import partial

from ..coach.explanations import Explanation
from ..coach.hints import Hint
from ..coach.puzzles import GRADES, Solver, after, grade_index, idea, puzzle_game, why_it_works
from ..engine.checks import whole_number
from ..engine.game.game import Game
from ..engine.game.state import State
from ..engine.moves import Move
from ..engine.sentences.narration import move_made
from ..language import gettext, gettext_noop
from .lesson import Lesson, Verdict, wins
from .storage import saving_is_on

_FIRST_DAY = date(2026, 1, 1)
_PROMPTS = {
    "easy": gettext_noop("Puzzle {number}, easy. **Play and win.**"),
    "medium": gettext_noop("Puzzle {number}, medium. **Play and win.**"),
    "hard": gettext_noop("Puzzle {number}, hard. **Play and win.**"),
}


def number_of(day: date) -> int:
    """Return the number of a day's puzzle."""
    return max((day - _FIRST_DAY).days + 1, 1)


class PuzzleLesson(Lesson):
    """One puzzle. With no number it is today's or, where a run must repeat, the first."""

    def __init__(self, number: int | None) -> None:
        if number is None:
            # Saving is turned off while a notebook's outputs are checked against its saved ones.
            output_must_repeat = not saving_is_on()
            number = 1 if output_must_repeat else number_of(date.today())
        self.number = whole_number(number, "number", 1)
        self.grade = GRADES[grade_index(self.number)]
        self.start = puzzle_game(self.number)
        self.solver = Solver()
        self.first_try = True  # until the student makes a move that gives up the win
        # The player sees `shown_prompt`, which is this text translated.
        english_prompt = _PROMPTS[self.grade].format(number=self.number)
        super().__init__(face_up=True, prompt=english_prompt, goal=wins)

    def shown_prompt(self) -> str:
        """Return the puzzle's number, grade and task, in the player's language."""
        return gettext(_PROMPTS[self.grade]).format(number=self.number)

    @property
    def stopped(self) -> bool:
        """Always False: after a losing move, the puzzle is played on to show the loss."""
        return False

    def _judge(self, game: Game, step: int, move: Move) -> Verdict | None:
        """Return the verdict on the student's `move`, or None if the puzzle is not decided yet.

        `step` is the number of moves made before `move`. The verdict is "wrong" as soon as the
        solver sees that the game can no longer be won, and "right" once the game is won.
        """
        value = self.solver.value(game.state)  # above 0 for a win, 0 for a tie, below for a loss
        if value <= 0:
            self.first_try = False
            return Verdict(False, partial(_tell_miss, move, is_tie=value == 0), step)
        if game.is_over:
            return Verdict(True, partial(why_it_works, self.start, self.solver), step)
        return None

    def scripted_move(self, game: Game) -> Move | None:
        """Return the solver's move once the student has gone wrong, and until then None.

        The table then plays both sides to the end, to show why the move fails.
        """
        return self.solver.best(game.state) if self.failing_verdict else None

    def hint(self, game: Game, coach: Hint) -> Hint:
        """Return the coach's hint with the solver's quickest win, and each move's exact chance.

        Presses of Hint alternate: the first shows only the idea behind the move, and the next shows
        the move too. So each call flips `hint_hides_move`, which the table reads.
        """
        state = game.state
        best = self.solver.best(state)
        chances = self._ranked_chances(state, best)
        self.hint_hides_move = not self.hint_hides_move
        explanation = Explanation(idea, state.copy(), best)  # It calls `idea` to write its text.
        return replace(coach, move=best, chances=chances, explanation=explanation)

    def _ranked_chances(self, state: State, best: Move) -> dict[Move, float]:
        """Return each legal move's chance to win, highest first, with `best` at the top."""
        # The best move goes in first, so that the sort keeps it above other winning moves.
        chances = {move: self._chance(state, move) for move in (best, *state.legal)}
        return dict(sorted(chances.items(), key=lambda item: item[1], reverse=True))

    def _chance(self, state: State, move: Move) -> float:
        """Return 1 if a move wins with best play, 0.5 if it ties, and 0 if it loses."""
        value = self.solver.value(after(state, move))
        if value == 0:
            return 0.5
        return 1.0 if value > 0 else 0.0


def _tell_miss(move: Move, is_tie: bool) -> str:
    """Return the sentences that say which move threw a puzzle's win away, and what follows.

    With `is_tie`, best play then leads to a tie, and otherwise to a loss.
    """
    if is_tie:
        result = gettext("With best play, it is then a tie.")
    else:
        result = gettext("With best play, the computer then wins.")
    return f"{move_made('You', move)} {result}"
