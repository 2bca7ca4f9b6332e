"""What may be asked of a table."""

from datetime import datetime
from functools import wraps

from ...drawing.pictures import Picture
from ...engine.checks import quoted
from ...engine.game.game import Game
from ...engine.game.view import View
from ...english import narration
from ...session.autosave import Autosave
from ...session.resuming import snapshot_of
from ...session.save_folder import Save, folder, list_saves, read_save
from ...session.session import Change, Session
from ...session.setups import taken_seat
from ..protocol import TableFrame, TableScene
from ..screen import Action, Screen
from ..viewer.screen import ViewerScreen
from .cover import without_hands
from .par_line import par_frames
from .resume import saved_game
from .scene import table_scene
from .settings_form import settings_form


class TableScreen(Screen):
    """A session, as the browser sees it. It saves the session from the first click on."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.lock)
        self.session, self.autosave = session, Autosave(session)
        self._saves: list[Save] = []
        self._notice = ""  # about the saves, until play goes on
        self._par_frames: list[TableFrame] = []  # while Show me is playing
        self._par_showings = 0
        self._form_due = True
        session.subscribers.append(self._follow)

    def offer_saves(self) -> None:
        """Offer the saved games, until this table has a game of its own to lose."""
        if self.autosave.enabled:
            self._saves, self._notice = list_saves()

    def go_on_from(self, save: Save, notice: str = "") -> None:
        """Note that the session is this save's."""
        self.autosave.go_on_from(save)
        self._saves, self._notice = [], notice

    def _follow(self, change: Change) -> None:
        self._form_due = change == "settings" or self.session.jump is not None
        if change == "position":
            self._par_frames = []
        if self.session.undo_step() is not None:
            self._saves, self._notice = [], ""
        self.changed()
        failed = bool(self.autosave.error)
        self.autosave.write()  # Last, so that no click waits for the disk.
        if bool(self.autosave.error) != failed:
            self.changed()

    def refresh(self) -> None:
        """Catch up with moves that were made on the game directly."""
        self.session.catch_up()

    def actions(self) -> dict[str, Action]:
        """What the browser may ask for now."""
        session, game, par = self.session, self.session.game, self.session.par
        actions: dict[str, tuple[object, Action]] = {
            "move": (not session.covered, session.apply),
            "uncover": (session.has_secrets, session.uncover),
            "resume": (self._saves, self._resume),
            "undo": (session.undo_step() is not None, session.undo),
            "hint": (session.view().legal_moves and not session.covered, self._hint),
            "reset": (session.lesson, session.retry),
            "retry": (par and not session.lesson, session.retry),
            "deal": (not session.lesson, self._deal),
            "settings": (not session.lesson, lambda: self._follow("settings")),
            "setting": (not session.lesson, session.change_setting),
            "keep_settings": (session.settings is not session.in_force, session.keep_settings),
            "show": (game.is_over and par and par.line, self._show_par),
            "replay": (game.is_over, lambda: self._review(None)),
            "review": (game.is_over, self._review),
        }
        if not session.hints:  # Replay too, since its viewer can review.
            del actions["hint"], actions["review"], actions["replay"]
        return {name: self._click(action) for name, (offered, action) in actions.items() if offered}

    def _click(self, action: Action) -> Action:
        @wraps(action)
        def clicked(**fields: object) -> Screen | None:
            self.autosave.clicked = True
            return action(**fields)

        return clicked

    def _resume(self, file: object) -> None:
        paths = [save.path for save in self._saves if save.path.name == file]
        if not paths:
            raise ValueError(f"{quoted(file)} is not on offer. Choose a game from the list.")
        save = read_save(paths[0])  # again, since its table may have played on
        snapshot = snapshot_of(save, at_hand=self.session.settings.bots)
        self.go_on_from(save)
        self.session.load(snapshot._replace(save=self.session.save or snapshot.save), "resume")

    def _hint(self) -> None:
        self.session.hint()

    def _deal(self, hand_limit: object = None) -> None:
        settings = self.session.settings
        if hand_limit is not None:
            settings = settings.for_seats(1).changed("hand_limit", hand_limit)
        self.session.deal(settings=settings)

    def _review(self, seat: int | None = 0) -> Screen:
        return ViewerScreen(self.session.game, play_from, reviewed=seat)

    def _show_par(self) -> None:
        session = self.session
        game = Game.from_log(session.game.log, session.first_step)
        self._par_frames = par_frames(game, (session.par and session.par.line) or [])
        self._par_showings += 1
        self.changed()

    def scene(self) -> TableScene:
        """The table from the person's seat, or the solver's game while Show me is playing."""
        return self._scene(self.session.covered)

    def scene_to_keep(self) -> TableScene | None:
        """Among several people, the table with every hand covered."""
        return self._scene(covered=True) if self.session.has_secrets else None

    def _scene(self, covered: bool) -> TableScene:
        session = self.session
        scene = table_scene(session, covered)
        scene["settings"] = settings_form(session.settings) if self._form_due else None
        scene["saved"] = [saved_game(save, datetime.now()) for save in self._saves]
        scene["notice"] = scene["notice"] or self._save_notice()
        scene["epoch"] += self._par_showings
        if self._par_frames and session.par and (ending := scene["ending"]):
            scene["frames"] = self._par_frames
            ending.update({"title": "That is par", "cause": "Retry, and match it.", "won": False})
        return scene

    def _save_notice(self) -> str:
        if (error := self.autosave.error) is None:
            return self._notice
        return (
            f"This table cannot save itself in {folder()}: {error.strerror}. "
            "Play goes on. To have Resume, set CRAZY8_HOME to a folder that can be written."
        )

    def picture(self) -> Picture:
        """The table from the person's seat. It may be saved, so several people's are covered."""
        session, game = self.session, self.session.game
        if not session.has_secrets:
            return session.view().picture(game.hands if session.face_up else game.shown_hands)
        return View(without_hands(game.state), session.seat, game.names).picture()

    def summary(self) -> str:
        """The position from the person's seat."""
        view = self.session.view()
        if self.session.has_secrets:
            return f"{narration.headline(view)}; hands covered; stock {view.stock_size}"
        return narration.summary(view)


def play_from(game: Game, seat: int) -> TableScreen:
    """A table at which the person takes a seat in a logged game."""
    return TableScreen(taken_seat(game, seat))
