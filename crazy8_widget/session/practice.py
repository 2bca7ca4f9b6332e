"""Practice: a table that sets the positions of a player's own mistakes, one after another."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ..bots.search.opponents import rated_levels
from ..coach.exercises import MOST_GAMES, Exercise, Findings, PastGame
from ..coach.explanations import Explanation
from ..coach.hints import Hint
from ..coach.puzzles import after
from ..engine.game.game import Game
from ..engine.game.players import BUILT_IN_BOTS
from ..engine.moves import DRAW, Move
from ..engine.sentences.narration import move_name
from ..language import gettext, ngettext
from .handover import table_for_seat
from .history_format import RecordedGame
from .kinds import LessonKind, TableKind
from .lesson import Lesson, Verdict
from .save_format import Snapshot
from .session import Session
from .settings import Settings


def practice_session(findings: Findings) -> Session:
    """Return a table's session at the first exercise that the coach found in past games.

    If the coach found none, the table has a new game and a prompt that says so.
    """
    if not findings.exercises:
        game = Game()
        table = Snapshot.fresh(game, Settings.of_game(game, "medium"))
        return Session(table, _NothingToPractiseKind(findings))
    kind = PracticeKind(findings.exercises, 0)
    return Session(kind.table(), kind)


def can_be_practised(game: RecordedGame) -> bool:
    """Return whether a stored game can give exercises: it had opponents, and was no puzzle."""
    return bool(game.against) and not game.puzzle


def recent_games(recorded: Sequence[RecordedGame]) -> list[PastGame]:
    """Return the latest stored games that were against opponents, the latest first.

    Each game comes with the person's seat and the opponents' bots. If the bots are unknown, they
    are taken to be medium.
    """
    suitable = [game for game in recorded if can_be_practised(game)]
    games = []
    for game in reversed(suitable[-MOST_GAMES:]):
        bots = rated_levels(BUILT_IN_BOTS.get(level) for level in game.levels)
        games.append(PastGame(game.log, game.seat, bots or "medium"))
    return games


def nothing_to_practise(findings: Findings) -> str:
    """Return the sentence to show when the coach found no mistake to practise."""
    count = findings.games_searched
    if findings.ran_out_of_time:
        return gettext("The coach found no clear mistake in the moves that it had time to check.")
    if count == 0:
        return gettext(
            "There is nothing to practise yet. Finish a game against the computer first."
        )
    return ngettext(
        "The coach took a close look at {count} game, and found no clear mistake. Well played!",
        "The coach took a close look at {count} games, and found no clear mistake. Well played!",
        count,
    ).format(count=count)


class ExerciseLesson(Lesson):
    """The task of finding a better move in one of a list of exercises."""

    def __init__(self, exercises: Sequence[Exercise], index: int) -> None:
        self.exercise = exercises[index]
        self._number = index + 1
        self._count = len(exercises)
        super().__init__(goal=self.exercise.good_moves)

    @property
    def stopped(self) -> bool:
        """Whether the try has been marked. No move may follow it."""
        return self.verdict is not None

    def shown_prompt(self) -> str:
        """Return the prompt, in Markdown."""
        return gettext(
            "**Position {number} of {count}.** Find a better move than the one you made here. "
            "Press the pile to see what has been played."
        ).format(number=self._number, count=self._count)

    def follow(self, game: Game) -> None:
        """Mark the move that was made from the exercise's position, or clear the mark if none.

        The mark is kept in `verdict`, and is given only once for each try.
        """
        exercise_step = self.exercise.mistake.step  # the number of moves that led to the exercise
        moves = game.state.moves()
        is_at_exercise = len(moves) == exercise_step
        if is_at_exercise:
            self.verdict = None
        elif self.verdict is None:
            tried_move = moves[exercise_step]
            self.mark(tried_move)

    def mark(self, move: Move) -> None:
        """Set `verdict` to say whether `move` is one of the exercise's good moves, and why."""
        exercise = self.exercise
        if move in exercise.good_moves:
            self.verdict = Verdict(True, partial(self._praise, move), exercise.mistake.step)
        else:
            explain = partial(self._explain_wrong_try, move, exercise.why_not(move))
            self.verdict = Verdict(False, explain, exercise.mistake.step)

    def _praise(self, move: Move) -> str:
        """Return what to say of a good move: why it is good, and what was played in the game."""
        mistake = self.exercise.mistake
        if move is mistake.better:
            sentences = [mistake.reason]
        else:
            # Translators: {move} is a move's name, such as "play the 5 of clubs" or "draw".
            text = gettext("That is about as good as the coach's choice: {move}.")
            sentences = [text.format(move=move_name(mistake.better))]
        # Translators: {move} is a move's name, such as "play the 5 of clubs" or "draw".
        text = gettext("Your choice in the game: {move}.")
        sentences.append(text.format(move=move_name(mistake.played)))
        if self._number == self._count:
            sentences.append(gettext("That was the last position."))
        return " ".join(sentences)

    def _explain_wrong_try(self, move: Move, why_not: Explanation) -> str:
        """Return what to say when the student tries a `move` that is not one of the good moves.

        The text quotes `why_not`, the coach's reason for preferring another move. It first says so
        if `move` is the very mistake that was made in the game.
        """
        # Translators: {reason} is one or two whole sentences.
        text = gettext("The coach says of a better move: “{reason}”").format(reason=why_not)
        if move is self.exercise.mistake.played:
            repeated = gettext("That is what you did in the game.")
            return f"{repeated} {text}"
        return text

    def hint(self, game: Game, coach: Hint) -> Hint:
        """Return the coach's hint, with the exercise's better move and its reason."""
        mistake = self.exercise.mistake
        return replace(coach, move=mistake.better, explanation=mistake.explanation)


class PracticeKind(LessonKind):
    """One of a list of exercises. It shows only what the player could see at the time."""

    lesson: ExerciseLesson

    def __init__(self, exercises: Sequence[Exercise], index: int) -> None:
        super().__init__(ExerciseLesson(exercises, index))
        self._exercises = exercises
        self._index = index
        self.actions = frozenset({"reset", "hint"})
        if index + 1 < len(exercises):
            self.actions |= {"next_position"}

    def table(self) -> Snapshot:
        """Return the exercise's game, as it stood before the mistake."""
        exercise = self.lesson.exercise
        game = Game.from_log(exercise.game.log, exercise.mistake.step)
        return table_for_seat(game, exercise.game.seat)

    def judges_without_playing(self, game: Game, move: Move) -> bool:
        """Judge a move that would reveal hidden cards, and return True so that it is not played.

        A draw would show the stock's top card, and the end of the game would show every hand. For
        any other move, this does nothing and returns False. The judgement is left in the lesson's
        `verdict`.
        """
        turns_up_cards = move is DRAW or after(game.state, move).outcome is not None
        if turns_up_cards:
            self.lesson.mark(move)
        return turns_up_cards

    def next_task(self) -> tuple[Snapshot, TableKind]:
        """Return the next exercise's table, and the kind of table that judges that exercise."""
        kind = PracticeKind(self._exercises, self._index + 1)
        return kind.table(), kind


class _NothingToPractiseLesson(Lesson):
    """A prompt with no task, which says that no exercise was found."""

    def __init__(self, findings: Findings) -> None:
        super().__init__()
        self._findings = findings

    def shown_prompt(self) -> str:
        """Return the prompt, in Markdown."""
        new_deal = gettext("Here is a new deal.")
        return f"{nothing_to_practise(self._findings)} {new_deal}"


class _NothingToPractiseKind(TableKind):
    """An ordinary game, under a line that says why there is nothing to practise."""

    is_saved = False

    def __init__(self, findings: Findings) -> None:
        self.lesson = _NothingToPractiseLesson(findings)
