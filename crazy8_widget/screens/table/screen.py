"""What may be asked of a table."""

import re
from contextlib import suppress
from functools import partial
from typing import cast

from ...coach.puzzles import GRADES
from ...drawing.pictures import Picture
from ...engine.cards.sets import NO_CARDS
from ...engine.checks import quoted, whole_number
from ...engine.game.game import Game
from ...engine.game.view import View
from ...engine.moves import IllegalMove
from ...engine.sentences import narration
from ...session.history import Played, entry_for, record
from ...session.lesson import Lesson
from ...session.puzzle import PuzzleLesson
from ...session.saves import saving_is_on
from ...session.session import Change, Session, puzzle_table, taken_seat
from ..history import HistoryScreen
from ..protocol import (
    AgainRequest,
    DealRequest,
    MoveRequest,
    PlainRequest,
    Request,
    ResumeRequest,
    ReviewRequest,
    SettingRequest,
    TableFrame,
    TableScene,
)
from ..screen import Action, Screen
from ..viewer.screen import Annotated, ViewerScreen
from .results import SOLVER, par_frames
from .scene import show_last_draw, table_scene, without_hands
from .settings_form import settings_form
from .task_box import answers_refusals, with_task


class TableScreen(Screen):
    """A session, as the browser sees it."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.lock)
        self.session = session
        self._par_frames: list[TableFrame] = []  # while Show me is playing
        self._par_showings = 0
        self._form_due = True
        self._record_due: tuple[str, Played | None] | None = None
        self._clicking = False
        self._annotated: Annotated = {}  # outlasts the viewers that this table opens
        session.subscribers.append(self._follow)

    def _follow(self, change: Change) -> None:
        if change == "move" and self._clicking and self.session.game.is_over:
            self._note_for_record(entry_for(self.session))
        if change == "move" or (change == "refusal" and not answers_refusals(self.session)):
            return
        self._form_due = change == "settings" or self.session.jump is not None
        if change == "position":
            self._par_frames = []
        self.changed()

    def refresh(self) -> None:
        """Catch up with moves that were made on the game directly."""
        self.session.catch_up()

    def answered(self) -> None:
        """Save the table, and record a game that the click has ended or taken up again."""
        self.session.store()
        due, self._record_due = self._record_due, None
        with suppress(OSError):  # The table already tells of a folder that cannot be written.
            if due:
                record(*due)

    def actions(self) -> dict[str, Action]:
        """What the browser may ask for now."""
        session, game, par = self.session, self.session.game, self.session.par
        missed = session.lesson and session.lesson.miss
        is_puzzle = isinstance(session.lesson, PuzzleLesson)
        waiting = session.settings is not session.in_force
        actions: dict[str, tuple[object, Action]] = {
            "move": (not (session.covered or missed), self._move),
            "uncover": (session.has_secrets, lambda _: session.uncover()),
            "resume": (session.autosave.offers, self._resume),
            "undo": (session.undo_step() is not None, lambda _: session.undo()),
            "hint": (session.view().legal_moves and not (session.covered or missed), self._hint),
            "again": (
                game.is_over and not (par or session.lesson or session.scripted),
                self._deal_again,
            ),
            "reset": (session.lesson or session.scripted, lambda _: session.retry()),
            "retry": (par and not (session.lesson or session.scripted), lambda _: session.retry()),
            "deal": (not session.lesson, self._deal),
            "settings": (not session.lesson, lambda _: self._follow("settings")),
            "setting": (not session.lesson, self._setting),
            "keep_settings": (waiting, lambda _: session.keep_settings()),
            "show": (game.is_over and par and par.line, self._show_par),
            "replay": (game.is_over, lambda _: self._viewer()),
            "review": (game.is_over and not is_puzzle, self._review),
            "puzzle": (game.is_over and not session.lesson, _todays_puzzle),
            "next_puzzle": (is_puzzle, self._next_puzzle),
            "history": (is_puzzle or not session.lesson, self._history),
        }
        if not session.hints:  # Replay too, since its viewer can review.
            del actions["hint"], actions["review"], actions["replay"]
        return {
            name: partial(self._click, act) for name, (offered, act) in actions.items() if offered
        }

    def _click(self, action: Action, request: Request) -> Screen | None:
        session = self.session
        session.autosave.clicked = self._clicking = True
        if request["action"] == "undo" and session.game.is_over and not session.lesson:
            self._note_for_record(None)
        try:
            return action(request)
        finally:
            self._clicking = False

    def _note_for_record(self, played: Played | None) -> None:
        session = self.session
        is_dealt = session.game_id and not (session.lesson or session.scripted)
        if saving_is_on() and (is_dealt or isinstance(session.lesson, PuzzleLesson)):
            self._record_due = session.game_id, played

    def _move(self, request: MoveRequest) -> None:
        try:
            self.session.apply(request["move"], request.get("draw_on") is True)
        except IllegalMove:
            if not answers_refusals(self.session):
                raise

    def _next_puzzle(self, _: PlainRequest) -> None:
        number = cast(PuzzleLesson, self.session.lesson).number + len(GRADES)
        self.session.lesson = lesson = PuzzleLesson(number)
        self.session.load(puzzle_table(lesson), "deal")

    def _resume(self, request: ResumeRequest) -> None:
        self.session.resume(request["file"])

    def _hint(self, _: PlainRequest) -> None:
        self.session.hint()

    def _deal(self, request: DealRequest) -> None:
        settings = self.session.settings
        if "hand_limit" in request:
            settings = settings.for_seats(1).changed("hand_limit", request["hand_limit"])
        number = str(request.get("number", "")).strip()
        if number and not re.fullmatch("[0-9]{1,19}", number):
            raise ValueError(f"{quoted(number)} is not a deal's number. Type only its digits.")
        self.session.deal(int(number) if number else None, settings, 0 if number else None)

    def _deal_again(self, request: AgainRequest) -> None:
        self.session.deal_again(whole_number(request["seats_on"], "seats_on", 0, 1))

    def _setting(self, request: SettingRequest) -> None:
        self.session.change_setting(request["name"], request["value"], request.get("seat"))

    def _review(self, request: ReviewRequest) -> Screen:
        return self._viewer(request["seat"])

    def _viewer(self, reviewed: int | None = None) -> Screen:
        return ViewerScreen(self.session, self._play_from, self._annotated, reviewed=reviewed)

    def _history(self, _: PlainRequest) -> Screen:
        return HistoryScreen(self._play_from, self._annotated)

    def _play_from(self, game: Game, seat: int, move: str | None) -> Screen:
        """A game that is taken up in this widget is this cell's to resume."""
        screen = play_from(game, seat, move)
        screen.session.autosave.origin = self.session.autosave.origin
        return screen

    def _show_par(self, _: PlainRequest) -> None:
        session = self.session
        game = Game.from_log(session.game.log, session.first_step)
        self._par_frames = par_frames(game, (session.par and session.par.line) or [])
        self._par_showings += 1
        self.changed()

    def scene(self) -> TableScene:
        """The table from the person's seat, or the solver's game while Show me is playing."""
        scene = self._scene(self.session.covered)
        show_last_draw(scene, self.session)
        return scene

    def scene_to_keep(self) -> TableScene | None:
        """Among several people, the table with every hand covered."""
        return self._scene(covered=True) if self.session.has_secrets else None

    def _scene(self, covered: bool) -> TableScene:
        session = self.session
        scene = table_scene(session, covered)
        scene["settings"] = settings_form(session.settings) if self._form_due else None
        scene["epoch"] += self._par_showings
        if self._par_frames and session.par and (ending := scene["ending"]):
            scene["frames"], scene["seating"]["names"] = self._par_frames, [SOLVER]
            ending.update({"title": "That is par", "cause": "Retry, and match it.", "won": False})
        return scene

    def picture(self) -> Picture:
        """The table from the person's seat. It may be saved, so several people's are covered."""
        session, game = self.session, self.session.game
        if not session.has_secrets:
            seen = session.people if session.in_force.open_hands else ()
            hands = (
                [hand if at in seen else NO_CARDS for at, hand in enumerate(game.hands)]
                if seen
                else []
            )
            shown = game.hands if session.face_up else game.shown_hands or hands
            picture = session.view().picture(shown)
            return with_task(picture, session.lesson, game.log.start) if session.lesson else picture
        return View(without_hands(game.state), session.seat, game.names).picture()

    def summary(self) -> str:
        """The position from the person's seat."""
        view = self.session.view()
        if self.session.has_secrets:
            return f"{narration.headline(view)}; hands covered; stock {view.stock_size}"
        return narration.summary(view)


def _todays_puzzle(_: PlainRequest) -> TableScreen:
    lesson = PuzzleLesson(None)
    return TableScreen(Session(puzzle_table(lesson), lesson=lesson))


def play_from(game: Game, seat: int, move: str | None = None) -> TableScreen:
    """A table at which the person takes a seat in a logged game. A `move` makes it a side line."""
    session = taken_seat(game, seat, Lesson(prompt="A side line.") if move else None)
    if move:
        session.apply(move)
    return TableScreen(session)
