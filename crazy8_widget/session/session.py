"""The flow of play at a table: people's moves, the computers' answers, and Undo."""

from collections.abc import Callable
from dataclasses import dataclass
from threading import RLock
from typing import Literal, NamedTuple

from ..bots import easy, medium
from ..bots.search.opponents import rated_levels
from ..coach.hints import Hint
from ..coach.hints import hint as ask_coach
from ..engine.events import Record
from ..engine.game.game import Game
from ..engine.game.view import View
from ..engine.moves import DRAW, IllegalMove, Move, MoveLike
from ..language import gettext, use_language
from ..language.choice import process_language
from . import history
from .computers import BotFault, computer_move
from .entries import entry_for
from .finished import NO_GAME_ID, LogFault
from .history_format import RecordedGame
from .kinds import TableKind, usual_kind
from .lesson import Lesson
from .save_format import Snapshot, new_game_id
from .saves import Autosave
from .scores import find_par
from .settings import Settings
from .storage import saving_is_on
from .trail import Jump, Trail

# A "move" is told of every move; a "position" only of one that is worth drawing.
Change = Literal["position", "move", "refusal", "settings", "hint", "notice", "comment"]
_INSTANT_BOTS = (easy, medium)


class Refusal(NamedTuple):
    """A move that a person tried, and the table's reason for refusing it."""

    move: str
    reason: str


class CodeFault(NamedTuple):
    """A user's function raised an error: a handler of a `trait` or, with none, a task's goal."""

    error: Exception
    trait: str = ""


TableFault = BotFault | LogFault | CodeFault


@dataclass
class PersonAtScreen:
    """The `seat` of whoever is looking, and whether they have asked to see their cards."""

    seat: int
    sees_cards: bool = False
    saw_own_draw: bool = False  # whether the trail starts with a draw that they watched

    @property
    def has_cards_showing(self) -> bool:
        """Whether the screen shows this person's hand, or the card that they have just drawn."""
        return self.sees_cards or self.saw_own_draw


class Session:
    """One table. Each of `subscribers` is called with every Change.

    `kind` answers for all that sets a lesson, a puzzle or solitaire apart from an ordinary game.
    Among several people, the cards are covered from the moment that a turn ends until the next
    person asks to see theirs.

    A click may run on a thread beside a cell, so whoever touches a session holds its `lock`, calls
    `catch_up` first, and calls `store` last.
    """

    def __init__(
        self, snapshot: Snapshot, kind: TableKind | None = None, jump: Jump = "deal"
    ) -> None:
        self.lock = RLock()
        self.subscribers: list[Callable[[Change], None]] = []
        self.trail = Trail()
        self.fault: TableFault | None = None
        self.shown_hint: Hint | None = None
        self.refusal: Refusal | None = None
        self.autosave = Autosave(enabled=kind is None or kind.is_saved)
        self.load(snapshot, jump, kind)
        history.comment_keepers.add(self)  # to hear of comments that other widgets write

    def load(self, snapshot: Snapshot, jump: Jump, kind: TableKind | None = None) -> None:
        """Put a game on the table with its settings and scores, and let the computers move.

        `jump` says why the game has changed, such as "deal" or "resume". With no `kind`, the table
        is an ordinary one for that game.
        """
        game = self.game = snapshot.game
        self.kind = kind or usual_kind(snapshot)
        self.first_step = snapshot.first_step
        self.repeated_draw_steps = set(snapshot.repeated_draw_steps)
        self.current_settings = snapshot.current_settings
        self.next_settings = snapshot.next_settings
        self.finished_games = snapshot.finished_games
        self.par_score = find_par(game, self.first_step)
        seat = game.turn if game.turn in self.person_seats else self.person_seats[0]
        self.person = PersonAtScreen(seat)
        self._seat_bots()
        self._start_from(jump)
        if jump == "resume" and self.finished_games.counted_game:
            self._catch_up_on_comments()

    def _seat_bots(self) -> None:
        """Give each computer in the game the bot that the current settings have for its seat."""
        for player, chosen in zip(self.game.players, self.current_settings.players, strict=True):
            player.bot = chosen.bot or player.bot  # A person's seat is left as it was.

    def _catch_up_on_comments(self) -> None:
        """Take any comments that the finished game got in My games after this table was saved."""
        recorded = history.recorded_game(self.finished_games.game_id)
        if recorded:
            self.comments_changed(recorded)

    def snapshot(self) -> Snapshot:
        """Return the table as it stands. It shares the session's objects, so use it at once."""
        return Snapshot(
            game=self.game,
            first_step=self.first_step,
            current_settings=self.current_settings,
            next_settings=self.next_settings,
            finished_games=self.finished_games,
            is_set_up=self.kind.is_set_up,
            repeated_draw_steps=frozenset(self.repeated_draw_steps),
        )

    def store(self) -> None:
        """Write any changes to the history of games and to the table's save file.

        This waits for the disk, so call it after a click has been answered.
        """
        self.finished_games.write_my_games()
        if self.autosave.is_due:
            failed_before = self.autosave.error is not None
            self.autosave.write(self.snapshot())  # This sets or clears `autosave.error`.
            fails_now = self.autosave.error is not None
            if fails_now != failed_before:  # The notice that saving fails must appear, or go.
                self._announce("notice")

    # What the table shows

    @property
    def lesson(self) -> Lesson | None:
        """The teacher's choices and the student's progress, if this table stays on one position."""
        return self.kind.lesson

    @property
    def person_seats(self) -> tuple[int, ...]:
        """The seats that people hold."""
        return self.current_settings.person_seats

    @property
    def seat(self) -> int:
        """The seat of the person at the screen."""
        return self.person.seat

    @property
    def hands_are_private(self) -> bool:
        """Whether several people share the screen, and must not see each other's cards."""
        if self.game.is_over or self.current_settings.open_hands:
            return False
        return len(self.person_seats) > 1

    @property
    def hands_are_covered(self) -> bool:
        """Whether every hand is hidden, while a shared screen passes to the next person."""
        return self.hands_are_private and not self.person.sees_cards

    @property
    def person_to_move(self) -> bool:
        """Whether the game waits for a person's move."""
        return self.game.turn in self.person_seats and not self.game.is_over

    def view(self) -> View:
        """Return the game as a person may see it.

        That is the person whose turn it is. If no person is to move, it is the person at the
        screen.
        """
        return self.game.view(self.game.turn if self.person_to_move else self.seat)

    def uncover(self) -> None:
        """On a screen that several people share, show the hand of the person whose turn it is."""
        self.person = PersonAtScreen(self.view().seat, sees_cards=True)
        self._show_jump("uncover")

    def cover(self) -> None:
        """Hide any hand that is showing, if people who share the screen keep theirs private."""
        if self.hands_are_private and self.person.has_cards_showing:
            self.person = PersonAtScreen(self.seat, sees_cards=False, saw_own_draw=False)
            self._show_jump("cover")

    def hint(self) -> Hint:
        """Show and return a hint for the person's move, and keep it in `shown_hint`.

        The coach is asked once for each position. The kind of table then adjusts the hint, and at a
        second call adjusts its own first hint. So a puzzle gives first the idea and then the move.
        """
        if self.shown_hint is None:  # A new position clears it.
            levels = rated_levels(player.bot for player in self.current_settings.players)
            hint_so_far = ask_coach(self.view(), levels)
        else:
            hint_so_far = self.shown_hint
        self.shown_hint = self.kind.hint(self.game, hint_so_far)
        self._announce("hint")
        return self.shown_hint

    def report(self, fault: TableFault) -> None:
        """Show a notice of a fault, such as an error in a user's handler. Play goes on."""
        self.fault = fault
        self._announce("notice")

    def announce_comment(self, log_file_fault: LogFault | None) -> None:
        """Tell the subscribers that a finished game has a new comment.

        If the comment could not be written to the log file, `log_file_fault` says why. It is kept
        in `self.fault`, which the table shows as a notice.
        """
        self.fault = log_file_fault or self.fault
        self._announce("comment")

    def comments_changed(self, game: RecordedGame) -> None:
        """Copy a game's comments from the stored history, if this table has that game too.

        This is called when another widget has written a comment in the history. Nothing is copied
        for a puzzle, or while the table is busy.
        """
        if game.puzzle:  # My games keeps one try of a puzzle, which need not be this table's.
            return
        # Two tables that each waited for the other's lock would hang. So a busy table skips the
        # copy. The comment is not lost, since the stored history has it.
        if not self.lock.acquire(blocking=False):
            return
        try:
            if self.finished_games.has_other_comments_than(game):
                log_file_fault = self.finished_games.take_comments(game)
                self.announce_comment(log_file_fault)
        finally:
            self.lock.release()

    def choose_settings(self, settings: Settings) -> None:
        """Set how the next game will be dealt."""
        self.next_settings = settings
        self._announce("settings")

    # Moves

    def apply(self, move: MoveLike, draw_on: bool = False) -> None:
        """Make the person's move, and then let the computers answer.

        With `draw_on`, a draw is repeated for as long as the turn allows nothing else. An illegal
        move raises IllegalMove.
        """
        legal = self._legal_or_raise(move)
        self.fault = None
        # Some tasks mark a move as an answer, and leave the cards as they are.
        if self.kind.judges_without_playing(self.game, legal):
            self._announce_position()  # Only the verdict has changed.
            return
        self.trail.restart()  # The positions for the page to animate start from this one.
        self.autosave.begin_play()
        # If a draw ends the turn at a shared screen, its card is shown before the hand is hidden.
        self.person.saw_own_draw = self.person.sees_cards and legal is DRAW
        self._move(legal)
        if draw_on:
            self._repeat_forced_draws()
        self._play_computers()

    def _repeat_forced_draws(self) -> None:
        """After a person's draw, draw again for as long as their turn allows no other move."""
        while _has_drawn_this_turn(self.game) and self.game.state.legal == (DRAW,):
            step = len(self.game.state.records)
            self.repeated_draw_steps.add(step)  # so that one Undo takes back the whole click
            self._move(DRAW)

    def catch_up(self) -> None:
        """Show any moves that a script made on the Game itself, and let the computers move."""
        if not self.trail.ends_at(self.game.state):  # The trail is the positions last shown.
            self._show_jump("outside")
        self._play_computers()

    def _legal_or_raise(self, move: MoveLike) -> Move:
        """Return the person's move as a legal Move, or else announce why not and raise IllegalMove.

        Once a task has been failed, or takes no more moves, any move raises ValueError.
        """
        if self.kind.failing_verdict:
            advice = gettext("Press Try again, or call table.reset().")
            raise ValueError(f"{self.kind.failing_verdict.why} {advice}")
        if not self.kind.takes_moves:
            raise ValueError(gettext("This position is solved, so no more moves are made in it."))
        try:
            return self.view().legal_move(move)
        except IllegalMove:
            self._announce_refusal(move)
            raise

    def _announce_refusal(self, move: MoveLike) -> None:
        """Store an illegal move and the reason against it in `refusal`, and tell the subscribers.

        Scripts read the reason, so the move is checked again to get it in the language of the
        process, which may not be the widget's.
        """
        try:
            with use_language(process_language()):
                self.view().legal_move(move)
        except IllegalMove as error:
            self.refusal = Refusal(str(move), str(error))
            self._announce("refusal")

    def _play_computers(self) -> None:
        """Make the computers' moves until it is a person's turn, or play has stopped."""
        while self.next_move_is_automatic:
            self._move(self._computer_move())

    @property
    def next_move_is_automatic(self) -> bool:
        """Whether the next move is made automatically, and not by a person.

        No move is automatic once the game is over, or a task has stopped play.
        """
        if self.game.is_over or self.kind.is_stopped:
            return False
        if self.kind.failing_verdict:  # A failed puzzle plays both sides, to show the loss.
            return True
        return self.game.turn not in self.person_seats

    def _computer_move(self) -> Move:
        """Return the next automatic move: a lesson's scripted one, or else the bot's."""
        return self.kind.scripted_move(self.game) or self._ask_bot()

    def _ask_bot(self) -> Move:
        """Return the move of the bot whose turn it is.

        If the bot fails, the medium bot moves instead, and the failure stays in `self.fault` until
        a person moves. While it stays, a bot that timed out or was interrupted is not asked again.
        """
        name = self.game.names[self.game.turn]
        if isinstance(self.fault, BotFault) and self.fault.bars_bot_of(name):
            return medium(self.game.view())
        try:
            move, new_fault = computer_move(self.game)
        except KeyboardInterrupt as error:  # The user has stopped a bot that may never finish.
            self.fault = BotFault(name, error)
            raise
        self.fault = new_fault or self.fault
        return move

    def _move(self, move: Move) -> None:
        """Make a legal move for whoever is to play, and tell the subscribers."""
        game = self.game
        game.apply(move)
        self.trail.add(game.state)
        self._judge_task()
        if game.is_over:
            self._count_result()
        self._announce("move")
        if _bot_is_quick_to_move(game) and self.next_move_is_automatic:
            return  # The next move follows at once, so this position is not worth drawing.
        self._announce_position()

    # Going back

    def undo_step(self) -> int | None:
        """Return the number of moves that Undo would leave, or None if there is nothing to undo.

        Undo goes back to before the move that failed a task, or else before a person's latest
        click. One click can draw several cards, and Undo takes back all of those draws.
        """
        if "undo" not in self.kind.actions:
            return None
        if self.kind.failing_verdict:
            return self.kind.failing_verdict.step
        records = self.game.state.records
        for step in reversed(range(self.first_step, len(records))):
            is_by_person = Record(*records[step]).seat in self.person_seats
            starts_a_click = is_by_person and step not in self.repeated_draw_steps
            if starts_a_click:
                return step
        return None

    def undo(self) -> None:
        """Take back a person's latest move, with every draw of its click and all that followed.

        At a failed task, go back to before the move that failed it. Raises ValueError if this table
        allows no undo, or if there is no move to take back.
        """
        if "undo" not in self.kind.actions:
            raise ValueError(gettext("This table cannot take a move back."))
        step = self.undo_step()
        if step is None:
            message = gettext("There is nothing to undo: you have made no move in this game.")
            raise ValueError(message)
        log_file_fault = None  # a failure to take the game out of the log file
        if self.game.is_over:  # The result no longer stands, so remove it from the scores and logs.
            log_file_fault = self.finished_games.take_back(
                from_my_games=self.kind.undo_clears_entry
            )
        self.game.rewind(step)
        self._start_from("undo", log_file_fault)

    def retry(self) -> None:
        """Go back to the position in which the person sat down.

        In solitaire, a finished game keeps its result, and the retry counts as another game.
        """
        finished_games = self.finished_games
        if self.kind.retry_is_new_game and finished_games.counted_game:
            # A game with no id is kept out of the history of games, and so is its retry.
            game_id = NO_GAME_ID if finished_games.game_id == NO_GAME_ID else new_game_id()
            finished_games.start_game(game_id, finished_games.scores)
        self.game.rewind(self.first_step)
        self._start_from("retry")

    # Telling the subscribers

    def _start_from(self, jump: Jump, fault: TableFault | None = None) -> None:
        """Show a position that no move led to, and let the computers move from there.

        `jump` is the reason for the position, such as "deal" or "undo". `fault` replaces the notice
        that was showing, and None clears that notice.
        """
        self.fault = fault
        self._show_jump(jump)
        self._play_computers()

    def _show_jump(self, jump: Jump) -> None:
        """Show a position that no move led to. `jump` is the reason, such as "deal" or "undo"."""
        moves_made = len(self.game.state.records)
        # Forget the draws that an undo or a retry has taken back.
        self.repeated_draw_steps = {step for step in self.repeated_draw_steps if step < moves_made}
        self.trail.jump_to(self.game.state, jump)  # The page animates no earlier position.
        self._judge_task()
        # A game that was resumed after its end has been counted already.
        if self.game.is_over and not self.finished_games.counted_game_matching(self.game):
            self._count_result()
        self._announce_position()

    def _judge_task(self) -> None:
        """Judge any lesson's task. An error in a teacher's goal is kept in `fault`, not raised."""
        try:
            self.kind.follow(self.game)  # This updates a lesson's verdict, and runs its goal.
        except Exception as error:
            self.fault = CodeFault(error)

    def _count_result(self) -> None:
        """Add the finished game to the table's results, in place of any earlier ending of it.

        An error in writing the log file is kept in `fault`, and not raised.
        """
        log_file_fault = self.finished_games.count(self.game, self._history_entry())
        self.fault = log_file_fault or self.fault

    def _history_entry(self) -> RecordedGame | None:
        """Return what the history of games should store of the finished game, or None for nothing.

        A game is stored only if it has an id, a person has clicked on the table, and saving is on.
        """
        game_id = self.finished_games.game_id
        if game_id != NO_GAME_ID and self.autosave.was_clicked and saving_is_on():
            usual_entry = entry_for(self.game, game_id, self.current_settings, self.par_score)
            return self.kind.entry(usual_entry)
        return None

    def _announce_position(self) -> None:
        """Drop the last position's hint and refusal, and tell the subscribers of the new one."""
        self.shown_hint = None
        self.refusal = None
        self._update_person_at_screen()
        self._announce("position")

    def _update_person_at_screen(self) -> None:
        """Update whose side of the table is shown, and whether they still see their cards.

        With open hands, the table turns to whichever person is to move. A person's request to see
        their cards lasts until their turn ends.
        """
        if self.current_settings.open_hands and self.person_to_move:
            self.person.seat = self.game.turn
        turn_has_ended = self.game.turn != self.person.seat or self.game.is_over
        if turn_has_ended:
            self.person.sees_cards = False

    def _announce(self, change: Change) -> None:
        """Note that the table has changed since it was saved, and tell the subscribers how."""
        self.autosave.has_changes = True
        for subscriber in self.subscribers:
            subscriber(change)


def _has_drawn_this_turn(game: Game) -> bool:
    """Return whether the player who is to move has already drawn a card in this turn."""
    return game.state.drawn > 0


def _bot_is_quick_to_move(game: Game) -> bool:
    """Return whether the next move needs little thought: it is a quick bot's, or follows a draw."""
    return game.players[game.turn].bot in _INSTANT_BOTS or _has_drawn_this_turn(game)
