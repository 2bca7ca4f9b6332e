"""What may be asked of a table."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from ...coach.exercises import PastGame, find_exercises
from ...drawing.pictures import Picture
from ...engine.cards.sets import NO_CARDS, CardSet
from ...engine.checks import quoted, whole_number
from ...engine.game.game import Game
from ...engine.game.view import View
from ...engine.moves import IllegalMove
from ...engine.sentences import narration
from ...language import current_language, gettext
from ...session import dealing
from ...session.handover import Handover, take_seat
from ...session.kinds import PuzzleKind, SideLineKind
from ...session.practice import nothing_to_practise, practice_session
from ...session.session import Change, Session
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
    TableScene,
)
from ..screen import Action, Screen
from ..viewer.screen import ViewerScreen
from .results import show_par_line
from .scene import table_scene
from .settings_form import settings_form
from .table_frames import without_hands
from .task_box import answers_refusals
from .task_picture import with_task


class TableScreen(Screen):
    """A session, as the browser sees it.

    With `one_seat`, it was opened from a view of one seat, and its Replay opens on that view too.
    """

    def __init__(self, session: Session, one_seat: bool = False) -> None:
        super().__init__(session.lock)
        self.session = session
        self._one_seat = one_seat
        self._shows_par_line = False  # from Show me until the position changes
        self._par_showings = 0
        self._form_due = True  # whether the next scene carries the settings form
        self._form_language = ""  # that of the last form that was sent
        self._is_behind = False  # whether another screen is open over this one
        session.subscribers.append(self._follow)

    def _follow(self, change: Change) -> None:
        """Publish a new scene, if this change of the session shows in it."""
        if change == "move":
            return
        if change == "refusal" and not answers_refusals(self.session):
            return
        if change == "comment" and self._is_behind:
            return  # A new scene would close the viewer in which the comment was written.
        self._form_due = change == "settings" or self.session.trail.jump is not None
        if change == "position":
            self._shows_par_line = False
        self._is_behind = False
        self.changed()

    def refresh(self) -> None:
        """Catch up with moves that were made on the game directly."""
        self.session.catch_up()

    def answered(self) -> None:
        """Save the table, and bring My games up to date."""
        self.session.store()

    def has_slow_work(self) -> bool:
        """Return whether a computer is about to think."""
        return self.session.computer_to_move

    def conceal(self) -> None:
        """Cover any hand that is showing among several people."""
        self.session.cover()

    def reopened(self) -> None:
        """Become the latest save again, in place of any side game."""
        self._is_behind = False
        self._form_due = True
        self.session.autosave.has_changes = True

    # Actions

    def actions(self) -> dict[str, Action]:
        """Return what the browser may ask for now, by name."""
        session = self.session
        actions: dict[str, Action] = {
            "move": self._move,
            "uncover": lambda _: session.uncover(),
            "resume": self._resume,
            "undo": lambda _: session.undo(),
            "hint": self._hint,
            "again": self._deal_again,
            "reset": lambda _: session.retry(),
            "retry": lambda _: session.retry(),
            "deal": self._deal,
            "settings": lambda _: self._follow("settings"),
            "setting": self._change_setting,
            "keep_settings": lambda _: session.choose_settings(session.in_force),
            "show": self._show_par_line,
            "replay": lambda _: self._viewer(),
            "review": self._review,
            "puzzle": _todays_puzzle,
            "next_puzzle": self._next_task,
            "next_position": self._next_task,
            "history": self._history,
        }
        offered = offered_actions(session, session.covered)
        return {name: partial(self._click, act) for name, act in actions.items() if name in offered}

    def actions_to_keep(self) -> list[str]:
        """Return the names of the actions that a covered table offers."""
        return sorted(offered_actions(self.session, covered=True))

    def _click(self, action: Action, request: Request) -> Screen | dict[str, str] | None:
        """Carry out a person's request. Returns any screen that it opens."""
        self.session.autosave.clicked = True
        opened = action(request)
        self._is_behind = isinstance(opened, Screen)
        return opened

    def _move(self, request: MoveRequest) -> None:
        """Make the person's move. A task answers a refused one in its own box."""
        try:
            self.session.apply(request["move"], request.get("draw_on") is True)
        except IllegalMove:
            if not answers_refusals(self.session):
                raise

    def _next_task(self, _: PlainRequest) -> None:
        snapshot, kind = self.session.kind.next_task()
        self.session.load(snapshot, "deal", kind)

    def _resume(self, request: ResumeRequest) -> None:
        dealing.resume_offer(self.session, request["file"])

    def _hint(self, _: PlainRequest) -> None:
        self.session.hint()

    def _deal(self, request: DealRequest) -> None:
        """Deal the next game, or the numbered deal, or a solitaire at the limit that is asked."""
        settings = self.session.settings
        if "hand_limit" in request:
            settings = settings.for_seats(1).changed("hand_limit", request["hand_limit"])
        number = _read_deal_number(request.get("number", ""))
        if number is None:
            dealing.deal(self.session, settings)
        else:
            dealing.deal(self.session, settings, number, request.get("first", 0))

    def _deal_again(self, request: AgainRequest) -> None:
        dealing.deal_again(self.session, whole_number(request["seats_on"], "seats_on", 0, 1))

    def _change_setting(self, request: SettingRequest) -> None:
        settings = self.session.settings
        changed = settings.changed(request["name"], request["value"], request.get("seat"))
        self.session.choose_settings(changed)

    def _show_par_line(self, _: PlainRequest) -> None:
        self._shows_par_line = True
        self._par_showings += 1
        self.changed()

    # Screens that a table opens

    def _review(self, request: ReviewRequest) -> Screen:
        return self._viewer(request["seat"])

    def _viewer(self, reviewed: int | None = None) -> Screen:
        seat = self.session.seat if self._one_seat and reviewed is None else None
        return ViewerScreen(
            Handover(self.session), self._play_from, practise=practise, reviewed=reviewed, seat=seat
        )

    def _history(self, _: PlainRequest) -> Screen:
        """Return My games. Any hand is covered, since another person may come back to the table."""
        self.session.cover()
        return HistoryScreen(self._play_from, practise, Handover(self.session))

    def _play_from(self, game: Game, seat: int, move: str | None, one_seat: bool) -> Screen:
        """Open a side game. Resume offers it first only if this table has nothing under way."""
        screen = play_from(game, seat, move, one_seat)
        if self.session.game.is_over and not self.session.finished.scores.match_is_under_way:
            screen.session.autosave.origin = self.session.autosave.origin
        return screen

    # What it shows

    def scene(self) -> TableScene:
        """Return the table from the person's seat, or the solver's game after Show me."""
        return self._scene(hide_all=False)

    def scene_to_keep(self) -> TableScene | None:
        """Return the table with every hand covered, if the scene shows one of several people's."""
        person = self.session.person
        if self.session.has_secrets and (person.sees_cards or person.saw_own_draw):
            return self._scene(hide_all=True)
        return None

    def _scene(self, hide_all: bool) -> TableScene:
        """Return the session's scene, with the settings form and the par line when they are due."""
        scene = table_scene(self.session, hide_all)
        if self._form_language != current_language():
            self._form_language = current_language()
            self._form_due = True
        if self._form_due:
            scene["settings"] = settings_form(self.session.settings)
        scene["epoch"] += self._par_showings
        if self._shows_par_line:
            show_par_line(scene, self.session)
        return scene

    def picture(self) -> Picture:
        """Draw the table from the person's seat. Among several people, no hand is drawn."""
        session, game = self.session, self.session.game
        if session.has_secrets:
            return View(without_hands(game.state), session.seat, game.names).picture()
        picture = session.view().picture(_face_up_hands(session))
        if session.lesson:
            return with_task(picture, session.lesson, game.log.start)
        if session.in_force.target:
            return picture.with_facts(f"Target: {session.in_force.target}")
        return picture

    def summary(self) -> str:
        """Return the position from the person's seat, in a line."""
        view = self.session.view()
        if self.session.has_secrets:
            return f"{narration.headline(view)}; hands covered; stock {view.stock_size}"
        return narration.summary(view)


def offered_actions(session: Session, covered: bool) -> set[str]:
    """Return the names of the requests that a table takes now, with its cards `covered` or not."""
    offered = set(session.kind.actions)
    if not session.game.is_over:
        offered -= {"again", "replay", "review", "puzzle"}
    elif session.par and session.par.line:
        offered.add("show")
    if session.undo_step() is None:
        offered.discard("undo")
    may_move = not covered and session.kind.takes_moves
    if may_move:
        offered.add("move")  # even with no legal move, so that a refusal can say why
    if not (may_move and session.person_to_move):
        offered.discard("hint")
    if session.has_secrets:
        offered.add("uncover")
    if session.autosave.offers:
        offered.add("resume")
    if not session.settings.deals_as(session.in_force):
        offered.add("keep_settings")
    return offered


def _face_up_hands(session: Session) -> list[CardSet]:
    """Return each seat's cards that lie face up, or an empty list if only the person's own do."""
    game = session.game
    if session.kind.face_up or game.is_over:
        return game.hands
    if session.in_force.open_hands:
        people = session.people
        return [hand if seat in people else NO_CARDS for seat, hand in enumerate(game.hands)]
    return []


def _read_deal_number(typed: object) -> int | None:
    """Return the deal's number that a person typed, or None if they typed nothing."""
    text = str(typed).strip()
    if not text:
        return None
    if not re.fullmatch("[0-9]{1,19}", text):
        message = gettext("{text} is not a deal's number. Type only its digits.")
        raise ValueError(message.format(text=quoted(text)))
    return int(text)


def _todays_puzzle(_: PlainRequest) -> TableScreen:
    puzzle = PuzzleKind(None)
    return TableScreen(Session(puzzle.table(), puzzle))


def practise(
    games: Sequence[PastGame], progress: Callable[[int, int], None]
) -> TableScreen | dict[str, str]:
    """Return a table that sets the games' mistakes as tasks, or a note that there are none."""
    findings = find_exercises(games, progress)
    if not findings.exercises:
        return {"note": nothing_to_practise(findings)}
    return TableScreen(practice_session(findings))


def play_from(
    game: Game, seat: int, move: str | None = None, one_seat: bool = False
) -> TableScreen:
    """Return a table at which the person takes a seat in a game, against the bots seated in it.

    With a `move`, it is a side line: that move is made, and the table stays on this game.
    """
    if not move:
        return TableScreen(take_seat(game, seat), one_seat)
    session = take_seat(game, seat, SideLineKind())
    session.apply(move)
    return TableScreen(session, one_seat)
