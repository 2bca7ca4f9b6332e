"""The viewer's scene: every frame of one game, so that stepping needs no kernel."""

from collections.abc import Callable
from itertools import count

from ...bots.search.opponents import seated
from ...coach.reviews import Analysis, review
from ...drawing.pictures import Picture
from ...engine.checks import whole_number
from ...engine.game.game import Game
from ...engine.game.log import Log
from ...english import narration
from ..frames import seating, viewer_frames
from ..protocol import (
    GamePage,
    GameRequest,
    MistakeRow,
    ReviewChart,
    ReviewSeatRequest,
    TakeRequest,
    ViewerScene,
)
from ..screen import Action, Screen
from .game_list import PAGE, GameList

_viewer_numbers = count()


class ViewerScreen(Screen):
    """One game of a list. With `reviewed`, it shows that seat's view and review of each game.

    `play_from(game, seat)` makes the screen for Play from here.
    """

    def __init__(
        self,
        source: object,
        play_from: Callable[[Game, int], Screen] | None = None,
        *,
        step: int = 0,
        reviewed: int | None = None,
    ) -> None:
        super().__init__()
        self._games, self._play_from = GameList(source), play_from
        self._number, self._epoch = next(_viewer_numbers), 0
        self._open(self._games.first_good())
        self.go_to(step)
        self._first_seat = self.reviewed = None if reviewed is None else self._read_seat(reviewed)

    def _open(self, index: int) -> None:
        (self.log, self.fault), self._index = self._games.up_to_fault(index), index
        self._bots = self._games.bots(index)
        self._frames = list(viewer_frames(self.log))
        self._review: Analysis | None = None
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
        return {
            "open": self._pick,
            "list": self._list,
            "review_seat": self._review_seat,
            "take": self._take,
        }

    def _take(self, request: TakeRequest) -> Screen | None:
        seat = self._read_seat(request["seat"])
        game = Game.from_log(self.log, self.go_to(request["step"]))
        for player, bot in zip(game.players, self._bots, strict=False):
            player.bot = bot
        return self._play_from(game, seat) if self._play_from else None

    def _read_number(self, number: object) -> int:
        return whole_number(number, "The game's number", 1, len(self._games)) - 1

    def open(self, number: object) -> None:
        """Show a game, counting from 1."""
        self._open(self._read_number(number))
        if self._first_seat is None:
            self.reviewed = None
        self.changed()

    def _pick(self, request: GameRequest) -> None:
        self.open(request["number"])

    def _list(self, request: GameRequest) -> None:
        self._list_from(self._read_number(request["number"]))
        self.changed()

    def _review_seat(self, request: ReviewSeatRequest) -> None:
        self.review(self._read_seat(request["seat"]))

    def review(self, seat: int | None = None) -> Analysis:
        """Judge a seat's play, by default that of the seat under review, and show the chart."""
        seat = self._read_seat((self.reviewed or 0) if seat is None else seat)
        if self._review is None or self._review.seat != seat:
            against = seated(self._bots) if any(self._bots) else "medium"
            self._review = review(self.log, seat, self.progress, against)
            self.reviewed = seat
            self.changed()
        return self._review

    def _seat_to_review(self) -> int | None:
        """The seat under review, unless this game has too few players for it."""
        return self.reviewed if self.reviewed in range(len(self.log.names)) else None

    def _game_page(self) -> GamePage:
        games = self._games
        return {"count": len(games), "open": self._index, "rows": self._rows, "bad": games.bad()}

    def lone_scene(self) -> ViewerScene:
        """This game alone, for a page with no kernel to ask for the review or for other games."""
        if self._seat_to_review() is not None:
            self.review()
        return {**self.scene(), "games": {"count": 1, "open": 0, "rows": [], "bad": []}}

    def scene(self) -> ViewerScene:
        """The whole game, and one page of the list of games."""
        log = self.log
        return {
            "kind": "viewer",
            "viewer": self._number,
            "perspective": self._first_seat,
            "epoch": self._epoch,
            "frames": self._frames,
            "seating": seating(log.names, log.rules),
            "step": self.step,
            "fault": self.fault,
            "rules": log.rules.describe().splitlines(),
            "games": self._game_page(),
            "reviewed": self._seat_to_review(),
            "review": _chart(self._review, log) if self._review else None,
        }

    def picture(self) -> Picture:
        """The position at this step, with every hand face up."""
        game = Game.from_log(self.log, self.step)
        return game.view(self._seat_to_review() or 0).picture(game.hands)

    def summary(self) -> str:
        """Where the viewer stands."""
        game = f"game {self._index + 1} of {len(self._games)}, " if len(self._games) > 1 else ""
        position = narration.headline(Game.from_log(self.log, self.step).view())
        return f"{game}move {self.step} of {len(self.log.moves)}; {position}"


def _chart(found: Analysis, log: Log) -> ReviewChart:
    mistakes: list[MistakeRow] = [
        {
            "step": mistake.step,
            "cost": round(mistake.cost * 100),
            "text": f"{log.names[found.seat]} {narration.played(mistake.played)}. "
            f"Better: {narration.move_name(mistake.better)}. {mistake.reason}",
        }
        for mistake in found.mistakes
    ]
    return {
        "seat": found.seat,
        "title": f"{log.names[found.seat]}: {found.against.title()}",
        "chances": [round(chance * 100) for chance in found.chances],
        "mistakes": mistakes,
    }
