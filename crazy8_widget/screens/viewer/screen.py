"""The viewer's scene: every frame of one game, so that stepping needs no kernel."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from ...coach.exercises import PastGame
from ...coach.reviews import Analysis
from ...drawing.pictures import Picture, words
from ...engine.cards.sets import NO_CARDS
from ...engine.checks import quoted, true_or_false, whole_number
from ...engine.game.game import Game
from ...engine.game.log import Log
from ...engine.sentences import narration
from ...files.writing import write_output
from ...language import gettext
from ..frames import seating, viewer_frames
from ..markup import to_html
from ..page import page_html, read_page_path
from ..protocol import (
    CommentRequest,
    GamePage,
    GameRequest,
    OpenComment,
    PlainRequest,
    ReviewSeatRequest,
    TakeRequest,
    UploadRequest,
    ViewerScene,
)
from ..screen import Action, Screen
from .game_list import GameList, games_in, index_of_number
from .seat_review import SeatReview
from .upload import Upload

# Makes the table at which a person takes a seat in a game. Its arguments are the game, the seat,
# any move to try there, and whether the viewer showed only what that seat saw.
PlayFrom = Callable[[Game, int, str | None, bool], Screen]
# Looks for mistakes in some games, with a function to tell of its progress. It returns the table
# that sets them as tasks, or else an answer whose `note` says that there are none.
OpenPractice = Callable[[Sequence[PastGame], Callable[[int, int], None]], Screen | dict[str, str]]
_perspective_keys = count()


class _ViewerOptions(NamedTuple):
    """How a viewer was asked to show its source. None of it applies to a log opened later."""

    seat: int | None = None  # whose view it starts in, with the log's own comments showing
    reviewed_seat: int | None = None  # the seat that is reviewed in each game
    hide_future: bool = False

    @property
    def opening_seat(self) -> int | None:
        """The seat whose view the page starts in, or None to start with every hand showing."""
        return self.reviewed_seat if self.seat is None else self.seat

    @property
    def hides_original_comments(self) -> bool:
        """Whether a view of one player's hand hides the comments that came with the log.

        They may name hidden cards. But whoever chose a `seat` meant them to be read from it.
        """
        return self.seat is None


class ViewerScreen(Screen):
    """A screen that steps through one game of those in `source`.

    It opens after `step` moves. With a `seat`, it shows only what that player saw. With a
    `reviewed_seat`, it shows that player's view and the coach's review of their play. `play_from`
    and `practise` make the tables that its buttons open. With no source it `is_empty`, until a log
    is opened in it.
    """

    def __init__(
        self,
        source: object,
        play_from: PlayFrom | None = None,
        *,
        practise: OpenPractice | None = None,
        step: int = 0,
        reviewed_seat: int | None = None,
        seat: int | None = None,
        hide_future: bool = False,
    ) -> None:
        super().__init__()
        self.is_empty = source is None
        self._play_from = play_from
        self._open_practice = practise
        self._upload = Upload()
        self._epoch = 0  # It counts the games shown, so that the page can tell a new one.
        # An empty viewer holds a game that it never shows, so that no method needs to test for one.
        self._load(Game(seed=0) if source is None else source)
        self.go_to(step)
        self._options = _ViewerOptions(
            seat=None if seat is None else self._read_seat(seat),
            reviewed_seat=None if reviewed_seat is None else self._read_seat(reviewed_seat),
            hide_future=true_or_false(hide_future, "hide_future"),
        )
        self._reviewed_seat = self._options.reviewed_seat

    @property
    def log(self) -> Log:
        """The log of the game that is showing, with its comments."""
        return self.game.log

    def _load(self, source: object) -> None:
        """List the games in `source`, and turn to the first that can be read whole.

        The options and the review that applied to the previous source are dropped.
        """
        games = GameList(games_in(source))
        if not games:
            raise ValueError("There is no game to replay. Give a log, a game, a table or a path.")
        self._make_current(games, games.first_good())
        games.check_first_games()
        self._options = _ViewerOptions()
        self._reviewed_seat = None
        # The page stores whose hand to show under this key, so a new key resets that choice.
        self._perspective_key = next(_perspective_keys)

    def _make_current(self, games: GameList, index: int) -> None:
        """Make the game at `index` of `games` the current game, at its deal and with no review.

        If not even the deal can be read, this raises LogError and changes nothing.
        """
        self.game = games.open(index)
        self.games = games
        self.step = 0
        self._open_game_index = index
        self._listed_index = index  # The picker shows the page that has this game.
        self._review: SeatReview | None = None
        self._epoch += 1  # A new number tells the page that this is another game.

    def go_to(self, step: object) -> int:
        """Move to the position after `step` moves, and return `step`. Raise ValueError if bad."""
        self.step = whole_number(step, "step", 0, len(self.log.moves))
        return self.step

    def open(self, number: object) -> None:
        """Show the game that has this number in the list, counting from 1."""
        self._make_current(self.games, index_of_number(number, self.games))
        # A review that was given as an option goes on to each game. One from a click ends here.
        reviews_every_game = self._options.reviewed_seat is not None
        if not reviews_every_game:
            self._reviewed_seat = None
        self.changed()

    def _read_seat(self, seat: object) -> int:
        """Return a seat's number, or raise ValueError if this game has no such seat."""
        return whole_number(seat, "seat", 0, len(self.log.names) - 1)

    # Requests

    def actions(self) -> dict[str, Action]:
        """Return what the browser may ask for, by name."""
        if self.is_empty:
            return {"upload": self._receive_upload}
        actions: dict[str, Action] = {
            "upload": self._receive_upload,
            "comment": self._comment,
            "open": self._pick,
            "list": self._turn_page,
            "review_seat": self._review_seat,
            "take": self._take_seat,
            "download_log": self._download_log,
            "download_page": self._download_page,
        }
        # Practice sets a position with the other hands hidden. So it is not offered for solitaire,
        # or for a game that was played face up, where the player knew more.
        has_hidden_hands = len(self.log.names) > 1 and not self.game.face_up_seats
        if self._open_practice and self._review and has_hidden_hands:
            actions["practise"] = partial(self._practise, self._open_practice, self._review.seat)
        return actions

    def _practise(
        self, open_practice: OpenPractice, seat: int, _: PlainRequest
    ) -> Screen | dict[str, str]:
        """Return a table that sets a seat's mistakes as tasks, or a note that it made none."""
        return open_practice([PastGame(self.log, seat, self.game.levels)], self.progress)

    def _receive_upload(self, request: UploadRequest) -> None:
        """Take a piece of a file, and open the file once it is whole.

        Until the last piece arrives, `_upload.add` returns None in place of the file's games.
        """
        games = self._upload.add(request)
        if games is not None:
            self._load(games)
            self.is_empty = False
            self.changed()

    def _comment(self, request: CommentRequest) -> None:
        """Set the comment at a step of this game."""
        text = request["text"]
        if not isinstance(text, str):
            raise ValueError(f"A comment is text, not {quoted(text)}.")
        step = self.go_to(request["step"])
        shows_one_hand = request.get("one_seat") is True
        # The new text must not overwrite a comment that the reader could not see.
        original_is_hidden = shows_one_hand and self._options.hides_original_comments
        self.game.write_comment(step, text, keep_original=original_is_hidden)
        self.changed()

    def _pick(self, request: GameRequest) -> None:
        """Show the game that was chosen in the picker."""
        self.open(request["number"])

    def _turn_page(self, request: GameRequest) -> None:
        """Turn the picker to the page that has a game."""
        self._listed_index = index_of_number(request["number"], self.games)
        self.changed()

    def _review_seat(self, request: ReviewSeatRequest) -> None:
        """Review a seat's play, and show the chart."""
        self._open_review(self._read_seat(request["seat"]))

    def _take_seat(self, request: TakeRequest) -> Screen | None:
        """Return a table at which the person plays on, from the request's step and seat.

        The other seats keep the game's own bots. A viewer that cannot open tables returns None.
        """
        if self._play_from is None:
            return None
        seat = self._read_seat(request["seat"])
        game = Game.from_log(self.log, self.go_to(request["step"]))
        for player, bot in zip(game.players, self.game.bots, strict=False):
            player.bot = bot
        shows_one_hand = request.get("one_seat") is True
        return self._play_from(game, seat, request.get("move"), shows_one_hand)

    def _download_log(self, _: PlainRequest) -> dict[str, str]:
        """Answer with the text of every game in the list, comments included.

        The games are noted as downloaded, so that the viewer stops warning of unsaved comments.
        """
        self.games.mark_downloaded()
        self.changed()
        return {"file": self.games.text()}

    def _download_page(self, _: PlainRequest) -> dict[str, str]:
        """Answer with this game as a web page.

        The game is noted as downloaded, so that the viewer stops warning of its unsaved comments.
        """
        page = page_html(self.standalone_scene())
        self.game.is_downloaded = True
        self.changed()
        return {"file": page}

    def save_page(self, path: object) -> None:
        """Write this game as a web page. The file's name must end in .html."""
        file = read_page_path(path)  # This comes before a review, which is slow.
        if self.is_empty:
            raise ValueError("There is no game to save. Open a log first.")
        write_output(file, page_html(self.standalone_scene()).encode(errors="replace"))
        if self.game.has_unsaved_comments:
            # The saved page holds the comments, so stop warning that they are saved nowhere.
            self.game.is_downloaded = True
            self.changed()

    # The review

    def _open_review(self, seat: int) -> SeatReview:
        """Return the review of a seat's play. A new review is worked out, kept and shown."""
        if self._review is not None and self._review.seat == seat:
            return self._review
        review = SeatReview(self.game, seat, self.progress)
        review.chart()  # Search now, so that an interrupted review leaves the viewer as it was.
        self._review = review
        self._reviewed_seat = seat
        self.changed()
        return review

    def review(self) -> Analysis:
        """Return the analysis of the seat under review, or else of seat 0, and show its chart."""
        return self._open_review(self._read_seat(self._reviewed_seat or 0)).analysis

    def _seat_to_review(self) -> int | None:
        """Return the seat under review, or None if there is none or this game lacks that seat."""
        return self._reviewed_seat if self._reviewed_seat in range(len(self.log.names)) else None

    # What is shown

    def scene(self) -> ViewerScene:
        """Return the whole game, and one page of the list of games."""
        log = self.log
        options = self._options
        return {
            "kind": "viewer",
            "viewer": self._perspective_key,
            "perspective": options.opening_seat,
            "epoch": self._epoch,
            "frames": [] if self.is_empty else list(viewer_frames(log)),
            "face_up": list(self.game.face_up_seats),
            "log": "" if self.is_empty else self.game.text,
            "hide_future": options.hide_future,
            "open_comments": self._one_seat_comments(),
            "unsaved_comments": self.games.has_unsaved_comments,
            "seating": seating(log.names, log.rules),
            "step": self.step,
            "fault": self.game.fault,
            "rules": log.rules.describe().splitlines(),
            "games": self._game_page(),
            "reviewed": self._seat_to_review(),
            "review": self._review.chart() if self._review else None,
        }

    def _one_seat_comments(self) -> list[OpenComment]:
        """Return the comments to show while the viewer hides all hands but one player's."""
        if self._options.hides_original_comments:
            comments = self.game.spoiler_free_comments()
        else:
            comments = dict(self.log.comments)
        return [
            {"step": step, "text": text, "html": to_html(text)} for step, text in comments.items()
        ]

    def _game_page(self) -> GamePage:
        """Return the page of the list of games that the picker shows."""
        rows = self.games.page(self._listed_index)
        return {
            "count": len(self.games),
            "open": self._open_game_index,
            "rows": rows,
            "bad": self.games.bad(),
        }

    def standalone_scene(self) -> ViewerScene:
        """Return the scene for a saved page: this game without the list of the others.

        Such a page has no kernel to ask, so any review that is wanted is worked out now.
        """
        seat = self._seat_to_review()
        if seat is not None:
            self._open_review(seat)  # This stores the review, which `scene` then includes.
        only_game: GamePage = {"count": 1, "open": 0, "rows": [], "bad": []}
        return {**self.scene(), "games": only_game, "unsaved_comments": False}

    def picture(self) -> Picture:
        """Draw the position at this step, with the moves and comments for nbval to compare."""
        if self.is_empty:
            return words([gettext("No log is open.")])
        picture = self._position_picture().with_secret("Moves", self.log.moves)
        for step, comment in self.log.comments.items():
            if self._options.seat is None and not self._options.hide_future:
                picture = picture.with_facts(f"Comment {step}: {comment}")
            else:  # It may name a hidden card or a later move.
                picture = picture.with_secret(f"Comment {step}", comment)
        return picture

    def _position_picture(self) -> Picture:
        """Draw the position at this step.

        Every hand is face up, unless the viewer was opened on one seat. Then only that seat's hand
        shows, along with any hands that were face up during the game.
        """
        game = Game.from_log(self.log, self.step)
        seat = self._options.seat
        if seat is None:
            nearest_seat = self._seat_to_review() or 0
            return game.view(nearest_seat).picture(game.hands)
        # The seat was chosen for one game of a list. A game with fewer players uses seat 0.
        view = game.view(seat if seat < len(game.names) else 0)
        if not self.game.face_up_seats:
            return view.picture()
        shown_hands = [
            hand if holder in self.game.face_up_seats else NO_CARDS
            for holder, hand in enumerate(game.hands)
        ]
        return view.picture(shown_hands)

    def summary(self) -> str:
        """Return where the viewer stands, in a line for its repr."""
        if self.is_empty:
            return "no log is open"
        position = narration.headline(Game.from_log(self.log, self.step).view())
        summary = f"move {self.step} of {len(self.log.moves)}; {position}"
        if len(self.games) > 1:
            return f"game {self._open_game_index + 1} of {len(self.games)}, {summary}"
        return summary
