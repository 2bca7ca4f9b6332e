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
from .results import show_best_game
from .scene import table_scene
from .settings_form import settings_form
from .table_frames import without_hands
from .task_box import answers_refusals
from .task_picture import with_task


class TableScreen(Screen):
    """A session, as the browser sees it.

    `one_seat` says that the table was opened from a viewer that showed only one player's hand. Its
    own Replay then starts with the other hands hidden too.
    """

    def __init__(self, session: Session, one_seat: bool = False) -> None:
        super().__init__(session.lock)
        self.session = session
        self._replay_hides_other_hands = one_seat
        # The Show me button replaces a finished solitaire with the solver's best game.
        self._shows_best_game = False
        self._show_me_press_count = 0
        # The settings form is large, so a scene has it only if the page's copy may be out of date.
        self._sends_settings_form = True
        self._sent_form_language = ""
        self._is_under_another_screen = False
        session.subscribers.append(self._on_session_change)

    def _on_session_change(self, change: Change) -> None:
        """Publish a new scene, unless this change of the session would not show in it."""
        if change == "move":
            return  # A "position" change follows when there is something to draw.
        if change == "refusal" and not answers_refusals(self.session):
            return  # The scene is unchanged. The reason is in the answer to the page's request.
        if change == "comment" and self._is_under_another_screen:
            return  # A new scene would close the viewer in which the comment was written.
        # The settings form is large. It is sent after a deal, an undo or the like, which is a
        # `jump`, but is left out once a person has moved.
        is_just_after_jump = self.session.trail.jump is not None
        self._sends_settings_form = change == "settings" or is_just_after_jump
        if change == "position":
            self._shows_best_game = False
        self._is_under_another_screen = False  # Publishing closes any screen over this one.
        self.changed()

    def refresh(self) -> None:
        """Catch up with moves that were made on the game directly."""
        self.session.catch_up()

    def answered(self) -> None:
        """Save the table, and bring My games up to date."""
        self.session.store()

    def has_slow_work(self) -> bool:
        """Return whether a computer is about to think."""
        return self.session.next_move_is_automatic

    def conceal(self) -> None:
        """Hide any hand that is showing, if people who share the screen keep theirs private."""
        self.session.cover()

    def reopened(self) -> None:
        """Prepare to be shown again, because Back has closed the screen over this table."""
        self._is_under_another_screen = False
        self._sends_settings_form = True
        # That screen may have saved a game of its own. Save again, so Resume finds this game.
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
            "settings": lambda _: self._on_session_change("settings"),
            "setting": self._change_setting,
            "keep_settings": lambda _: session.choose_settings(session.current_settings),
            "show": self._show_best_game,
            "replay": lambda _: self._open_viewer(),
            "review": self._review,
            "puzzle": _todays_puzzle,
            "next_puzzle": self._next_task,
            "next_position": self._next_task,
            "history": self._history,
        }
        offered = offered_actions(session, session.hands_are_covered)
        return {
            name: partial(self._run_action, act) for name, act in actions.items() if name in offered
        }

    def actions_to_keep(self) -> list[str]:
        """Return the names of the actions that the table offers while every hand is face down."""
        return sorted(offered_actions(self.session, covered=True))

    def _run_action(self, action: Action, request: Request) -> Screen | dict[str, str] | None:
        """Run the action that a person clicked, and return what the action returns.

        That is a screen to open over the table, or fields for the answer to the page, or None.
        """
        self.session.autosave.was_clicked = True  # Only a table that has been clicked saves itself.
        result = action(request)
        self._is_under_another_screen = isinstance(result, Screen)
        return result

    def _move(self, request: MoveRequest) -> None:
        """Make the move that the person clicked.

        An illegal move raises IllegalMove, except in a lesson that shows the reason as its
        feedback.
        """
        try:
            self.session.apply(request["move"], request.get("draw_on") is True)
        except IllegalMove:
            if not answers_refusals(self.session):
                raise

    def _next_task(self, _: PlainRequest) -> None:
        """Put the next puzzle, or the next position to practise, on the table."""
        snapshot, kind = self.session.kind.next_task()
        self.session.load(snapshot, "deal", kind)

    def _resume(self, request: ResumeRequest) -> None:
        """Put the saved game that the person chose on the table."""
        dealing.resume_offer(self.session, request["file"])

    def _hint(self, _: PlainRequest) -> None:
        """Show a hint for the person's next move."""
        self.session.hint()

    def _deal(self, request: DealRequest) -> None:
        """Deal the next game. A request may give the deal's number, or a solitaire's hand limit.

        A hand limit changes the game to solitaire. With a number, the request may also name the
        seat that moves `first`.
        """
        settings = self.session.next_settings
        if "hand_limit" in request:
            settings = settings.for_seats(1).changed("hand_limit", request["hand_limit"])
        number = _read_deal_number(request.get("number", ""))
        if number is None:
            dealing.deal(self.session, settings)
        else:
            dealing.deal(self.session, settings, number, request.get("first", 0))

    def _deal_again(self, request: AgainRequest) -> None:
        """Deal the same cards again, with the same hands or with each moved round by one seat."""
        dealing.deal_again(self.session, whole_number(request["seats_on"], "seats_on", 0, 1))

    def _change_setting(self, request: SettingRequest) -> None:
        """Change one setting for the next deal. The game on the table is not affected."""
        settings = self.session.next_settings
        changed = settings.changed(request["name"], request["value"], request.get("seat"))
        self.session.choose_settings(changed)

    def _show_best_game(self, _: PlainRequest) -> None:
        """Show how the solver wins this solitaire with the fewest draws, in place of the game."""
        self._shows_best_game = True  # The next scene reads this, and holds the solver's moves.
        self._show_me_press_count += 1  # A new count makes the page play them from the start.
        self.changed()

    # Screens that a table opens

    def _review(self, request: ReviewRequest) -> Screen:
        """Return a viewer of this game, with the coach's review of the request's seat."""
        return self._open_viewer(request["seat"])

    def _open_viewer(self, reviewed_seat: int | None = None) -> Screen:
        """Return a viewer that replays this game, with a review of `reviewed_seat` if given."""
        is_plain_replay = reviewed_seat is None  # A review opens on the reviewed seat's view.
        opens_on_own_seat = self._replay_hides_other_hands and is_plain_replay
        return ViewerScreen(
            Handover(self.session),
            self._play_from,
            practise=practise,
            reviewed_seat=reviewed_seat,
            seat=self.session.seat if opens_on_own_seat else None,
        )

    def _history(self, _: PlainRequest) -> Screen:
        """Return the My games screen. Hands are hidden first, since someone else may return."""
        self.session.cover()
        return HistoryScreen(self._play_from, practise, Handover(self.session))

    def _play_from(self, game: Game, seat: int, move: str | None, one_seat: bool) -> Screen:
        """Return a second table, at which the person plays `seat` from a position of the replay.

        `move` is made at once, if given. With `one_seat`, the new table's own replay starts with
        the other hands hidden.
        """
        screen = play_from(game, seat, move, one_seat)
        scores = self.session.finished_games.scores
        this_table_is_finished = self.session.game.is_over and not scores.match_is_under_way
        if this_table_is_finished:
            # A save's `origin` names the notebook cell that made its table. With this table's
            # origin, the new game is the first that Resume offers when the cell is run again.
            screen.session.autosave.origin = self.session.autosave.origin
        return screen

    # What it shows

    def scene(self) -> TableScene:
        """Return the table from the person's seat, or the solver's game if Show me was pressed."""
        return self._scene(hide_all=False)

    def scene_to_keep(self) -> TableScene | None:
        """Return the table with every hand face down, for a saved notebook to hold.

        That is needed only while people who share the screen hide their cards from each other, and
        one person's cards are showing. Returns None at any other time.
        """
        if self.session.hands_are_private and self.session.person.has_cards_showing:
            return self._scene(hide_all=True)
        return None

    def _scene(self, hide_all: bool) -> TableScene:
        """Return what the page needs to draw the table. With `hide_all`, no hand is face up.

        Once the Show me button is pressed, the solver's game of solitaire replaces the person's.
        """
        scene = table_scene(self.session, hide_all)
        self._add_settings_form_if_stale(scene)
        # The page restarts its animation whenever the number "epoch" changes. So each press of
        # Show me plays the solver's game from its start.
        scene["epoch"] += self._show_me_press_count
        if self._shows_best_game:
            show_best_game(scene, self.session)
        return scene

    def _add_settings_form_if_stale(self, scene: TableScene) -> None:
        """Put the settings form in a scene, if the page's copy of the form may be out of date."""
        language = current_language()
        if language != self._sent_form_language:
            self._sent_form_language = language
            self._sends_settings_form = True  # Later scenes have it too, until the session changes.
        if self._sends_settings_form:
            scene["settings"] = settings_form(self.session.next_settings)

    def picture(self) -> Picture:
        """Draw the table from the person's seat. Among several people, no hand is drawn.

        The exception is people who have chosen to play with open hands. A lesson's picture also
        shows its prompt.
        """
        session = self.session
        game = session.game
        if session.hands_are_private:
            return View(without_hands(game.state), session.seat, game.names).picture()
        picture = session.view().picture(_face_up_hands(session))
        if session.lesson:
            return with_task(picture, session.lesson, game.log.start)
        if session.current_settings.target:
            return picture.with_facts(f"Target: {session.current_settings.target}")
        return picture

    def summary(self) -> str:
        """Return the position from the person's seat, in a line.

        While people who share the screen keep their hands private, the line names no card of a
        hand.
        """
        view = self.session.view()
        if self.session.hands_are_private:
            return f"{narration.headline(view)}; hands covered; stock {view.stock_size}"
        return narration.summary(view)


def offered_actions(session: Session, covered: bool) -> set[str]:
    """Return the names of the requests that a table takes now.

    `covered` says that every hand is face down, while people who share a screen change places.
    """
    may_move = session.kind.takes_moves and not covered
    # This kind of table has its own actions, but some of them cannot be used at every moment.
    offered = set(session.kind.actions)
    if not session.game.is_over:
        offered -= {"again", "replay", "review", "puzzle"}
    if session.undo_step() is None:
        offered.discard("undo")
    may_ask_for_hint = may_move and session.person_to_move
    if not may_ask_for_hint:
        offered.discard("hint")
    return offered | _actions_of_any_table(session, may_move)


def _actions_of_any_table(session: Session, may_move: bool) -> set[str]:
    """Return the names of the requests that the position calls for, at any kind of table."""
    offered: set[str] = set()
    if session.game.is_over and session.par_score and session.par_score.winning_moves:
        offered.add("show")  # Show me, which plays the solver's win of a finished solitaire
    if may_move:
        # This is offered even with no legal move, so that an attempt is answered with the reason.
        offered.add("move")
    if session.hands_are_private:
        offered.add("uncover")  # which shows the next person their hand
    if session.autosave.offers:
        offered.add("resume")
    settings_have_changed = not session.next_settings.deals_same_game(session.current_settings)
    if settings_have_changed:
        offered.add("keep_settings")  # which drops the changes that wait for the next deal
    return offered


def _face_up_hands(session: Session) -> list[CardSet]:
    """Return, for each seat, the cards that lie face up.

    Returns an empty list in an ordinary game, where the person sees only their own hand.
    """
    game = session.game
    if session.kind.face_up or game.is_over:
        return game.hands
    if session.current_settings.open_hands:
        person_seats = session.person_seats
        return [hand if seat in person_seats else NO_CARDS for seat, hand in enumerate(game.hands)]
    return []


def _read_deal_number(typed: object) -> int | None:
    """Return the deal's number that a person typed, or None if they typed nothing.

    Anything but digits raises ValueError.
    """
    text = str(typed).strip()
    if not text:
        return None
    # A deal's number has at most 19 digits.
    if not re.fullmatch("[0-9]{1,19}", text):
        message = gettext("{text} is not a deal's number. Type only its digits.")
        raise ValueError(message.format(text=quoted(text)))
    return int(text)


def _todays_puzzle(_: PlainRequest) -> TableScreen:
    """Return a new table with today's puzzle on it."""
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
    """Return a table at which the person takes `seat` in a game, against the game's bots.

    With a `move`, that move is made at once to see where it leads, and the table offers no new
    deal. With `one_seat`, the table's Replay starts with the other players' hands hidden.
    """
    if not move:
        return TableScreen(take_seat(game, seat), one_seat)
    session = take_seat(game, seat, SideLineKind())
    session.apply(move)
    return TableScreen(session, one_seat)
