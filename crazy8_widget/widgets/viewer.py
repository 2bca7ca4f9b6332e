"""The Viewer widget: step through a game, or review it."""

from collections.abc import Iterable
from os import PathLike
from typing import Any

import traitlets

from ..coach.reviews import Mistake
from ..engine.checks import whole_number
from ..engine.game.game import Game
from ..engine.game.log import Log
from ..screens.table.screen import play_from, practise
from ..screens.viewer.screen import ViewerScreen
from .base import CardWidget
from .bridge import Json, describe_error, sendable
from .table import Table

_OneSource = Log | Game | Table | str | PathLike[str]
ReplaySource = _OneSource | Iterable[_OneSource]


class _Step(traitlets.Int):  # type: ignore[type-arg]
    """An Int that refuses with ValueError, where traitlets would raise TraitError."""

    def validate(self, obj: object, value: object) -> int:
        """Return a step as a whole number, or raise ValueError."""
        return whole_number(value, "step", 0)


class Viewer(CardWidget):
    """A game to step through. It takes the same arguments as `replay`.

    `step`, the number of moves shown, can be set, linked or observed.

    >>> game = c8.Game.from_position(["5D 9S", "KD 2C"], top="5C")
    >>> game.apply("5D")
    >>> viewer = c8.Viewer(game)
    >>> viewer.step = 1
    >>> viewer
    <Viewer: move 1 of 1; Computer to play on 5D>
    """

    step = _Step(0).tag(sync=True)

    def __init__(
        self,
        source: ReplaySource | None = None,
        *,
        step: int = 0,
        seat: int | None = None,
        hide_future: bool = False,
    ) -> None:
        screen = ViewerScreen(
            source, play_from, practise=practise, step=step, seat=seat, hide_future=hide_future
        )
        self._set_up_widget(screen)

    def _set_up_widget(self, screen: ViewerScreen) -> None:
        """Set up the widget to show a screen."""
        self._screen = screen
        super().__init__(screen)

    def mirror(self) -> None:
        """Copy the screen's step to the `step` trait, since opening another game resets it."""
        super().mirror()
        self.step = self._screen.step

    @traitlets.validate("step")
    def _check_step(self, proposal: Any) -> int:
        """Move the screen to a proposed `step`, or raise ValueError if the game is too short."""
        with self._screen.lock:
            return self._screen.go_to(proposal.value)

    def accepts(self, name: str, value: object) -> bool:
        """Return whether the browser may set a trait to a value. Here `step` is allowed too."""
        if name == "step":
            return type(value) is int and 0 <= value <= len(self._screen.log.moves)
        return super().accepts(name, value)

    def set_state(self, sync_data: Json) -> None:
        """Set traits for the browser. If an observer raises, the viewer shows the error."""
        try:
            super().set_state(sync_data)
        except Exception as error:
            self.send(sendable({"fault": describe_error(error)}))
            raise

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> Json:
        """Return the traits to send to the page or to store.

        `drop_defaults` is true only for an export to HTML, which will have no kernel. So the
        exported scene offers no actions, and any review is worked out now.
        """
        is_export = drop_defaults
        if not is_export:
            return super().get_state(key)
        scene = {**self._screen.standalone_scene(), "revision": 0, "actions": []}
        return super().get_state(key) | {"scene": sendable(scene)}

    @property
    def log(self) -> Log | None:
        """The log of the game that is showing, with any comments that a reader has written."""
        return None if self._screen.is_empty else self._screen.log

    def save_html(self, path: str | PathLike[str]) -> None:
        """Write this game, with its comments and any review, as one page at `path`.

        The page needs no kernel and no network. Its name must end in .html.

        >>> import pathlib, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     page = pathlib.Path(folder, "game.html")
        ...     c8.replay(c8.Game(seed=1)).save_html(page)
        ...     page.exists()
        True
        """
        with self._screen.lock:
            self._screen.save_page(path)


class Review(Viewer):
    """A viewer that opens with the coach's judgement of how `seat` played in `source`.

    >>> game = c8.Game.from_position(["5D", "KD 2C"], top="5C")
    >>> game.apply("5D")
    >>> c8.Review(game, seat=0).mistakes
    ()
    """

    def __init__(self, source: ReplaySource, seat: int = 0) -> None:
        self._set_up_widget(ViewerScreen(source, play_from, practise=practise, reviewed_seat=seat))

    @property
    def chances(self) -> tuple[float, ...]:
        """The seat's chance to win at the deal and after each move."""
        with self._screen.lock:
            return self._screen.review().chances

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        """The moves that cost most, each with `step`, `played`, `better`, `cost` and `reason`."""
        with self._screen.lock:
            return self._screen.review().mistakes


def replay(
    source: ReplaySource | None = None,
    *,
    step: int = 0,
    seat: int | None = None,
    hide_future: bool = False,
) -> Viewer:
    """Return a Viewer that steps through a game.

    `source` is a Log, a Game, a Table, the path of a log file, or a list of them. With no source,
    the viewer asks for a file. It opens after `step` moves. With a `seat`, it shows only what that
    player saw. With `hide_future`, it lists no move beyond the one shown.

    >>> game = c8.Game.from_position(["5D 9S", "KD 2C"], top="5C")
    >>> game.apply("5D")
    >>> c8.replay(game.log, step=1)
    <Viewer: move 1 of 1; Computer to play on 5D>
    """
    return Viewer(source, step=step, seat=seat, hide_future=hide_future)


def review(log: ReplaySource, seat: int = 0) -> Review:
    """Return a Review, which charts a seat's chance to win and lists the moves that cost most.

    `log` is anything that `replay` takes, and `seat` counts from 0.

    >>> game = c8.Game.from_position(["5D", "KD 2C"], top="5C")
    >>> game.apply("5D")
    >>> review = c8.review(game.log, seat=0)
    >>> [round(chance) for chance in review.chances]
    [1, 1]
    """
    return Review(log, seat)
