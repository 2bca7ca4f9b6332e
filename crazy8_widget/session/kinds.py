"""The kinds of table. Each is one object that answers for all that sets it apart."""

from __future__ import annotations

from copy import copy
from datetime import date

from ..coach.hints import Hint
from ..coach.puzzles import GRADES, perfect
from ..engine.game.game import Game
from ..engine.moves import Move
from ..language import gettext, gettext_noop
from .history_format import RecordedGame
from .lesson import Lesson, Verdict
from .puzzle import PuzzleLesson, number_of
from .save_format import Snapshot
from .settings import Settings

# The actions that would give away what a table without hints keeps back. A replay can review.
_COACHING_ACTIONS = frozenset({"hint", "review", "replay"})
_BETWEEN_DEALS_ACTIONS = frozenset({"deal", "settings", "setting", "history", "puzzle"})


class TableKind:
    """An ordinary dealt game. The other kinds override what differs for them.

    `actions` names the requests that this kind of table has, beside a move. Each is offered only
    at a moment when it can be done.
    """

    actions = _COACHING_ACTIONS | _BETWEEN_DEALS_ACTIONS | {"undo", "again"}
    lesson: Lesson | None = None
    face_up = False  # whether every hand is shown
    draws_on = True  # whether, by default, one click draws until there is a choice
    is_saved = True  # whether the table saves itself, to be resumed
    is_set_up = False  # whether its cards were laid out by hand, and not dealt
    keeps_tally = True
    retry_is_new_game = False  # whether a finished game keeps its result beside that of a retry
    undo_clears_entry = True  # whether Undo after the end takes the game out of My games

    @property
    def failing_verdict(self) -> Verdict | None:
        """The verdict on a failed try at a task, which stops the person's moves; or None."""
        return None

    @property
    def is_solved(self) -> bool:
        """Whether the table sets a task, and the person has solved the task."""
        return False

    @property
    def is_stopped(self) -> bool:
        """Whether all play, even the computers', has stopped until a task is tried again."""
        return False

    @property
    def takes_moves(self) -> bool:
        """Whether the person may move: they have not failed a task, and play has not stopped."""
        return self.failing_verdict is None and not self.is_stopped

    def follow(self, game: Game) -> None:
        """Judge the table's task, if any, now that the game's position has changed."""

    def judges_without_playing(self, game: Game, move: Move) -> bool:
        """Return whether a legal move was judged as a try at a task, and is not to be played.

        An ordinary game plays every move. Practice overrides this.
        """
        return False

    def scripted_move(self, game: Game) -> Move | None:
        """Return the move that the computer must make now, or None to ask its bot."""
        return None

    def hint(self, game: Game, coach_hint: Hint) -> Hint:
        """Return the hint to show, given the coach's."""
        return coach_hint

    def entry(self, played: RecordedGame) -> RecordedGame | None:
        """Return what the history of games should store of a game, or None to store nothing.

        `played` is the usual entry, which an ordinary game stores unchanged.
        """
        return played

    def next_task(self) -> tuple[Snapshot, TableKind]:
        """Return the next task's table and kind of table. An ordinary game raises ValueError."""
        raise ValueError("This table has no next task.")


class SolitaireKind(TableKind):
    """A dealt game for one player."""

    actions = _COACHING_ACTIONS | _BETWEEN_DEALS_ACTIONS | {"undo", "retry"}
    draws_on = False
    retry_is_new_game = True


class SetUpKind(TableKind):
    """A game from a position that was laid out by hand. Ordinary deals can follow it."""

    actions = _COACHING_ACTIONS | _BETWEEN_DEALS_ACTIONS | {"undo", "reset"}
    draws_on = False
    is_set_up = True

    def entry(self, played: RecordedGame) -> RecordedGame | None:
        """Return None, since My games holds only games that were dealt."""
        return None


class LessonKind(SetUpKind):
    """A table that stays on one position, and may set a task there."""

    actions = _COACHING_ACTIONS | {"undo", "reset"}
    lesson: Lesson
    is_saved = False
    keeps_tally = False

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.face_up = lesson.face_up
        if not lesson.hints:
            self.actions = self.actions - _COACHING_ACTIONS

    @property
    def failing_verdict(self) -> Verdict | None:
        """The lesson's verdict if the student has failed the task, and otherwise None."""
        return self.lesson.failing_verdict

    @property
    def is_solved(self) -> bool:
        """Whether the lesson has marked the try as right."""
        verdict = self.lesson.verdict
        return verdict is not None and verdict.right

    @property
    def is_stopped(self) -> bool:
        """Whether the lesson waits for another try."""
        return self.lesson.stopped

    def follow(self, game: Game) -> None:
        """Have the lesson judge the game."""
        self.lesson.follow(game)

    def scripted_move(self, game: Game) -> Move | None:
        """Return the move that the teacher scripted for the opponent to make now, or None."""
        return self.lesson.scripted_move(game)

    def hint(self, game: Game, coach_hint: Hint) -> Hint:
        """Return the hint that leads to the lesson's goal."""
        return self.lesson.hint(game, coach_hint)


class _SideLine(Lesson):
    """A lesson with no task, whose prompt says that it is a side line."""

    def shown_prompt(self) -> str:
        """Return the prompt in the player's language."""
        return gettext(self.prompt)


class SideLineKind(LessonKind):
    """A move that is tried in a review, and the play that follows it."""

    def __init__(self) -> None:
        super().__init__(_SideLine(prompt=gettext_noop("A side line.")))


class ProgramKind(LessonKind):
    """A student's own program runs the game. It cannot take a move back."""

    actions = frozenset({"reset"})


class PuzzleKind(LessonKind):
    """One numbered puzzle. With no number it is today's."""

    actions = frozenset({"undo", "reset", "hint", "replay", "next_puzzle", "history"})
    lesson: PuzzleLesson
    undo_clears_entry = False  # My games remembers a miss, and a puzzle stays solved.

    def __init__(self, number: int | None) -> None:
        self._day_opened = date.today()
        super().__init__(PuzzleLesson(number))

    def table(self) -> Snapshot:
        """Return a table with the puzzle's cards, against an opponent that plays perfectly."""
        game = copy(self.lesson.start)
        snapshot = Snapshot.fresh(game, Settings.of_game(game, perfect))
        snapshot.finished_games.game_id = f"puzzle-{self.lesson.number}"
        return snapshot

    def entry(self, played: RecordedGame) -> RecordedGame:
        """Return the usual entry for the history of games, with the puzzle's details added.

        A daily puzzle counts for the day on which it was opened, even if it ends after midnight.
        """
        number = self.lesson.number
        if number == number_of(self._day_opened):
            played = played._replace(day=self._day_opened.isoformat())
        return played._replace(game="Puzzle", puzzle=number, first_try=self.lesson.first_try)

    def next_task(self) -> tuple[Snapshot, TableKind]:
        """Return the next puzzle of the same grade."""
        puzzle = PuzzleKind(self.lesson.number + len(GRADES))  # The grades take turns by number.
        return puzzle.table(), puzzle


def usual_kind(snapshot: Snapshot) -> TableKind:
    """Return the kind of a table that sets no task.

    The kind decides what the table offers. `is_set_up` says that the cards were laid out by hand,
    and not dealt.
    """
    if snapshot.is_set_up:
        return SetUpKind()
    if snapshot.game.rules.players == 1:
        return SolitaireKind()
    return TableKind()
