"""One game in a viewer, with the comments that a reader writes on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from ...bots.search.opponents import Against, rated_levels
from ...engine.game.log import Log
from ...engine.game.players import Bot


class GameOwner(Protocol):
    """What keeps a game and its comments outside the viewer: a table, or My games."""

    @property
    def log(self) -> Log:
        """The game's log, with its comments."""

    @property
    def is_saved(self) -> bool:
        """Whether the game's comments are written to a file."""

    def annotate(self, step: int, text: str) -> None:
        """Set the comment that follows so many moves. An empty text removes it."""


@dataclass
class LogCopy:
    """The owner of a game that only this viewer holds, such as one read from a file."""

    log: Log
    is_saved: bool = False

    def annotate(self, step: int, text: str) -> None:
        """Set the comment that follows so many moves. An empty text removes it."""
        self.log = self.log.annotate(step, text)


@dataclass
class ViewedGame:
    """A game, and what is known of how it was played.

    A comment that came with a log may name any card, so a view of one seat hides it. What the
    reader adds below it is shown in every view.
    """

    owner: GameOwner
    bots: Sequence[Bot | None] = ()  # by seat, with None for a person; a log does not tell
    face_up_seats: Sequence[int] = ()  # the seats whose hands every player could see
    original_comments: dict[int, str] = field(default_factory=dict)  # from the log, by step
    fault: str = ""  # why the game stops short, if its text could not be read to the end
    unread_text: str = ""  # its lines from that fault on
    is_edited: bool = False  # whether the reader has written a comment
    is_downloaded: bool = False  # whether they have taken a copy since their last comment

    @property
    def log(self) -> Log:
        """The game's log, with all its comments."""
        return self.owner.log

    @property
    def text(self) -> str:
        """The game as a log file would hold it, with any lines that could not be read."""
        return str(self.log) + self.unread_text

    @property
    def levels(self) -> Against:
        """How strongly a review assumes each seat to play. If the bots are unknown, "medium"."""
        return rated_levels(self.bots) if self.bots else "medium"

    @property
    def has_unsaved_comments(self) -> bool:
        """Whether the reader has written a comment that no file holds."""
        return self.is_edited and not (self.is_downloaded or self.owner.is_saved)

    def spoiler_free_comments(self) -> dict[int, str]:
        """Return, by step, the text that the reader has added below the log's original comments.

        The originals may name hidden cards, so they are not shown in a view of one player's hand.
        """
        shown = {}
        for step, comment in self.log.comments.items():
            added = comment.removeprefix(self.original_comments.get(step, "")).strip()
            if added:
                shown[step] = added
        return shown

    def write_comment(self, step: int, text: str, keep_original: bool) -> None:
        """Set the comment that follows `step` moves, and note that the game has been edited.

        With `keep_original`, `text` goes below any comment that came with the log, and does not
        replace it. Original comments may name hidden cards, so some views do not show them.
        """
        original = self.original_comments.get(step, "")
        if original and keep_original:
            text = f"{original}\n{text}"
        self.owner.annotate(step, text)
        stored = self.owner.log.comments.get(step, "")
        original_was_reworded = not stored.startswith(original)
        if original_was_reworded:
            # The new wording may still name hidden cards, and cannot be told from the reader's own
            # words. So all of the comment now counts as original.
            self.original_comments[step] = stored
        self.is_edited = True
        self.is_downloaded = False


def game_of_log(log: Log) -> ViewedGame:
    """Return a log as a game for a viewer, noting which comments came with it."""
    return ViewedGame(LogCopy(log), original_comments=dict(log.comments))
