"""The viewer's scene: every frame of one game, so that stepping needs no kernel."""

from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from ...bots.search.opponents import seated
from ...coach.par import ParUnknown, par_review
from ...coach.reviews import Analysis, review
from ...drawing.pictures import Picture, words
from ...engine.checks import true_or_false, whole_number
from ...engine.game.game import Game
from ...engine.game.log import Log
from ...engine.notation import FILE_LIMIT
from ...engine.sentences import narration
from ...logs.errors import LogError
from ...logs.files import TOO_BIG, split_games, text_of
from ..frames import seating, viewer_frames
from ..protocol import (
    CommentRequest,
    GamePage,
    GameRequest,
    ReviewChart,
    ReviewSeatRequest,
    TakeRequest,
    UploadRequest,
    ViewerScene,
)
from ..screen import Action, Screen
from .charts import chance_chart, par_chart
from .game_list import PAGE, GameList, read_place

# Makes the screen at which a person takes a seat in a game, and perhaps tries a move.
PlayFrom = Callable[[Game, int, str | None], Screen]
# For each log as it was read, that log with a reader's comments.
Annotated = dict[Log, Log]
_viewer_numbers = count()


class ViewerScreen(Screen):
    """One game of a list. It opens as `seat` saw it; or as `reviewed` did, with their review.

    With no source it is `empty`, until a log is opened in it. Viewers that are given the same
    `annotated` share a reader's comments.
    """

    def __init__(
        self,
        source: object,
        play_from: PlayFrom | None = None,
        annotated: Annotated | None = None,
        *,
        step: int = 0,
        reviewed: int | None = None,
        seat: int | None = None,
        hide_future: bool = False,
    ) -> None:
        super().__init__()
        self._play_from, self._number, self._epoch = play_from, next(_viewer_numbers), 0
        self._hide_future, self._upload = true_or_false(hide_future, "hide_future"), bytearray()
        self._annotated = {} if annotated is None else annotated
        games = GameList(Game(seed=0) if source is None else source)
        self._open(games, games.first_good())
        self.empty = source is None
        self.go_to(step)
        self.reviewed = None if reviewed is None else self._read_seat(reviewed)
        self._first_seat = self.reviewed if seat is None else self._read_seat(seat)
        self._reviews_each, self._seat_was_given = reviewed is not None, seat is not None

    def _open(self, games: GameList, index: int) -> None:
        self._as_read, self.fault = games.up_to_fault(index)
        self.log = self._annotated.get(self._as_read, self._as_read)
        self._games, self._index, self._bots = games, index, games.bots(index)
        self._frames = list(viewer_frames(self.log))
        self._review: Analysis | None = None
        self._chart: ReviewChart | None = None
        self._epoch += 1
        self.step = 0
        self._list_from(index)

    def _list_from(self, index: int) -> None:
        self._rows = self._games.page(index - index % PAGE)

    def go_to(self, step: object) -> int:
        """Check a number of moves into this game, and stand there."""
        self.step = whole_number(step, "step", 0, len(self.log.moves))
        return self.step

    def _read_seat(self, seat: object) -> int:
        return whole_number(seat, "seat", 0, len(self.log.names) - 1)

    def actions(self) -> dict[str, Action]:
        """What the browser may ask for."""
        if self.empty:
            return {"upload": self._receive}
        return {
            "upload": self._receive,
            "comment": self._comment,
            "open": self._pick,
            "list": self._list,
            "review_seat": self._review_seat,
            "take": self._take,
        }

    def _receive(self, request: UploadRequest) -> None:
        """Take a piece of a file, and open the file once it is whole."""
        name, size = str(request["name"]), whole_number(request["size"], "size", 0)
        if size > FILE_LIMIT:
            raise LogError(TOO_BIG, file=name)
        self._upload[whole_number(request["at"], "at", 0, size) :] = b64decode(request["data"])
        if len(self._upload) >= size:
            data, self._upload = bytes(self._upload), bytearray()
            games = GameList(split_games(text_of(data, name), name))
            self._show(games, games.first_good())

    def _comment(self, request: CommentRequest) -> None:
        self.log = self.log.annotate(self.go_to(request["step"]), request["text"])
        self._annotated[self._as_read] = self.log
        self._frames = list(viewer_frames(self.log))
        self.changed()

    def _take(self, request: TakeRequest) -> Screen | None:
        seat = self._read_seat(request["seat"])
        game = Game.from_log(self.log, self.go_to(request["step"]))
        for player, bot in zip(game.players, self._bots, strict=False):
            player.bot = bot
        return self._play_from(game, seat, request.get("move")) if self._play_from else None

    def open(self, number: object) -> None:
        """Show a game, counting from 1."""
        self._show(self._games, read_place(number, self._games))

    def _show(self, games: GameList, index: int) -> None:
        self._open(games, index)
        self.empty, self.reviewed = False, self.reviewed if self._reviews_each else None
        self.changed()

    def _pick(self, request: GameRequest) -> None:
        self.open(request["number"])

    def _list(self, request: GameRequest) -> None:
        self._list_from(read_place(request["number"], self._games))
        self.changed()

    def _review_seat(self, request: ReviewSeatRequest) -> None:
        self._draw_chart(self._read_seat(request["seat"]))

    def _draw_chart(self, seat: int) -> None:
        if not (self._chart and self._chart["seat"] == seat):
            self._chart = self._par_chart() or chance_chart(self._analysis(seat), self.log)
            self.reviewed = seat
            self.changed()

    def _par_chart(self) -> ReviewChart | None:
        with suppress(ParUnknown):
            if self.log.rules.players == 1:
                return par_chart(par_review(self.log, self.progress), self.log)
        return None

    def _analysis(self, seat: int) -> Analysis:
        if self._review is None or self._review.seat != seat:
            against = seated(self._bots) if self._bots else "medium"
            self._review = review(self.log, seat, self.progress, against)
        return self._review

    def review(self, seat: int | None = None) -> Analysis:
        """Judge a seat's play, by default that of the seat under review, and show the chart."""
        seat = self._read_seat((self.reviewed or 0) if seat is None else seat)
        self._draw_chart(seat)
        return self._analysis(seat)

    def _seat_to_review(self) -> int | None:
        """The seat under review, unless this game has too few players for it."""
        return self.reviewed if self.reviewed in range(len(self.log.names)) else None

    def _game_page(self) -> GamePage:
        games = self._games
        return {"count": len(games), "open": self._index, "rows": self._rows, "bad": games.bad()}

    def lone_scene(self) -> ViewerScene:
        """This game alone, for a page with no kernel to ask for the review or for other games."""
        if (seat := self._seat_to_review()) is not None:
            self._draw_chart(seat)
        return {**self.scene(), "games": {"count": 1, "open": 0, "rows": [], "bad": []}}

    def scene(self) -> ViewerScene:
        """The whole game, and one page of the list of games."""
        log = self.log
        return {
            "kind": "viewer",
            "viewer": self._number,
            "perspective": self._first_seat,
            "epoch": self._epoch,
            "frames": [] if self.empty else self._frames,
            "log": "" if self.empty else str(log),
            "hide_future": self._hide_future,
            "open_comments": [
                step
                for step, text in log.comments.items()
                if self._seat_was_given or text != self._as_read.comments.get(step)
            ],
            "seating": seating(log.names, log.rules),
            "step": self.step,
            "fault": self.fault,
            "rules": log.rules.describe().splitlines(),
            "games": self._game_page(),
            "reviewed": self._seat_to_review(),
            "review": self._chart,
        }

    def picture(self) -> Picture:
        """The position at this step, with every hand face up unless one seat's view was asked."""
        if self.empty:
            return words(["No log is open."])
        game = Game.from_log(self.log, self.step)
        if self._seat_was_given:
            return game.view(
                self._first_seat if self._first_seat in range(len(game.names)) else 0
            ).picture()
        return game.view(self._seat_to_review() or 0).picture(game.hands)

    def summary(self) -> str:
        """Where the viewer stands."""
        if self.empty:
            return "no log is open"
        game = f"game {self._index + 1} of {len(self._games)}, " if len(self._games) > 1 else ""
        position = narration.headline(Game.from_log(self.log, self.step).view())
        return f"{game}move {self.step} of {len(self.log.moves)}; {position}"
