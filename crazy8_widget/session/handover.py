"""What passes between a table and a viewer: a game to look at, and a seat to play on from."""

from __future__ import annotations

from ..bots import hard, medium
from ..coach.puzzles import perfect
from ..engine.game.game import Game
from ..engine.game.log import Log
from ..engine.game.players import Bot, Player
from ..engine.sentences.grammar import is_you
from ..language import gettext
from .finished import NO_GAME_ID, FinishedGame
from .kinds import TableKind
from .save_format import Snapshot
from .session import Session
from .settings import Settings


class Handover:
    """The game that is on a table now, for a viewer. It stays valid when the table deals another.

    `bots` says who played each seat, with None for a person. `face_up_seats` are those whose hands
    were shown. Comments on a finished game go wherever the table keeps its finished games.
    With a `finished_game`, it is that game in place of the one on the table.
    """

    def __init__(self, session: Session, finished_game: FinishedGame | None = None) -> None:
        self.bots = [player.bot for player in session.game.players]
        self.face_up_seats = _face_up_seats(session)
        self._session = session
        self._finished_games = session.finished_games
        self._finished_game = finished_game or self._finished_games.counted_game_matching(
            session.game
        )
        self._unfinished_log = session.game.log
        self._log_file_write_failed = False

    @property
    def is_saved(self) -> bool:
        """Whether comments on the game reach the disk, in a log file or the stored history.

        That needs a finished game whose ending has not been undone. The last write to the log file,
        or to the data folder that holds the history, must also have worked.
        """
        game = self._finished_game
        if game is None or game.is_taken_back:
            return False
        in_file = self._finished_games.file is not None and not self._log_file_write_failed
        data_folder_works = self._session.autosave.error is None
        return in_file or (game.in_my_games and data_folder_works)

    @property
    def log(self) -> Log:
        """The game's log, with its comments."""
        if self._finished_game is None:
            return self._unfinished_log
        return self._finished_games.current_log(self._finished_game)

    def recorded_game(self, game_id: str, log: Log) -> Handover | None:
        """Return a Handover for a game of the stored history, if this table played that game.

        A viewer's comments that go through the Handover reach the table's own logs too. Returns
        None for a game that was played elsewhere.
        """
        finished_game = self._session.finished_games.find(game_id, log)
        return Handover(self._session, finished_game) if finished_game else None

    def annotate(self, step: int, text: str) -> None:
        """Set the comment that follows `step` moves. An empty text removes the comment.

        A comment on a finished game is written wherever the table keeps that game. A comment on an
        unfinished game stays in this object's copy of the log.
        """
        if self._finished_game is None:
            self._unfinished_log = self._unfinished_log.annotate(step, text)
            return
        with self._session.lock:
            # This changes the table's logs and any log file, and returns a failure to write it.
            log_file_fault = self._finished_games.annotate(self._finished_game, step, text)
            self._log_file_write_failed = log_file_fault is not None
            # The stored history of games gets the comment before the table's subscribers are told.
            self._finished_games.write_my_games()
            self._session.announce_comment(log_file_fault)
            self._session.store()  # The table's own save file holds its logs too.


def _face_up_seats(session: Session) -> list[int]:
    """Return the seats whose hands everybody at a table can see."""
    if session.kind.face_up:
        return list(range(session.game.rules.players))
    return list(session.person_seats) if session.current_settings.open_hands else []


def take_seat(game: Game, seat: int, kind: TableKind | None = None) -> Session:
    """Return a session in which the person plays on from a game's position, in one seat."""
    return Session(table_for_seat(game, seat), kind)


def table_for_seat(game: Game, seat: int) -> Snapshot:
    """Return a table on a game's position, with the person in `seat` and bots in the others.

    The opponents are the bots that are seated in `game`. A finished game raises ValueError. A seat
    that has no bot gets the bot that the person displaced, or else medium.
    """
    if game.is_over:
        raise ValueError(
            gettext("The game is over here. Step back to a move, and play from there.")
        )
    players = tuple(
        Player(name, None if each == seat else _opponent(game, each, seat))
        for each, name in enumerate(_names_with_you_at(game, seat))
    )
    own_game = Game.from_state(game.start, game.state, players)
    snapshot = Snapshot.fresh(own_game, Settings(game.rules, players))
    snapshot.finished_games.game_id = NO_GAME_ID  # This keeps it out of the history of games.
    return snapshot


def _names_with_you_at(game: Game, seat: int) -> list[str]:
    """Return a game's names, with any "You" swapped into the person's seat.

    Otherwise the table would say "You win" of a computer.
    """
    names = list(game.names)
    for old_seat, name in enumerate(game.names):
        if is_you(name):
            names[old_seat] = names[seat]
            names[seat] = name
    return names


def _opponent(game: Game, seat: int, taken_seat: int) -> Bot:
    """Return the bot to play `seat`, now that a person has taken `taken_seat` of a game.

    A seat that has a bot keeps that bot. Any other seat gets the bot that the person displaced, or
    the medium bot if there was none. The `perfect` bot of a puzzle is replaced by the hard bot.
    """
    bot = game.players[seat].bot or game.players[taken_seat].bot or medium
    # A puzzle's defence searches to the end of the game, which would never finish after a new deal.
    return hard if bot is perfect else bot
