"""The Table widget, and the ways to sit down at one."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Self, cast

import traitlets
from IPython.core.getipython import get_ipython

from ..coach.hints import Hint
from ..engine.checks import quoted
from ..engine.events import Event, Outcome
from ..engine.game.game import Game
from ..engine.game.log import Log
from ..engine.moves import Move, MoveLike, Moves
from ..engine.rules.rules import CLASSIC, SOLITAIRE, Rules, read_rules
from ..files.reading import PathLike
from ..logs.appending import read_log_path
from ..screens.table.screen import TableScreen
from ..session.computers import CodeFault
from ..session.puzzle import PuzzleLesson
from ..session.save_format import Snapshot
from ..session.saves import Bots, latest_save, snapshot_of
from ..session.session import Change, Refusal, Session, puzzle_table
from ..session.settings import Opponents, Settings
from .base import CardWidget

SavePath = PathLike | None


class Table(CardWidget):
    """A game that you play from seat 0. `observe(handler, "outcome")` tells when it ends.

    An opponent is a level's name, a bot, a Player, or a list with one for each other seat. Left
    out, it is each player's own bot, or "medium". `target` makes a match; `save` appends each game
    to a file.

    >>> table = Table(Game.from_position(["5D 9S", "KD 2C"], top="5C"), "easy")
    >>> table.apply("5D")
    >>> table
    <Table: You to play on KD; hand 9S; Computer holds 1; stock 47>
    """

    outcome = traitlets.Instance(Outcome, allow_none=True, read_only=True)
    solved = traitlets.Bool(False, read_only=True)
    last_move = traitlets.Instance(Event, allow_none=True, read_only=True)
    last_refusal = traitlets.Instance(Refusal, allow_none=True, read_only=True)

    def __init__(
        self,
        game: Game,
        opponent: Opponents | None = None,
        *,
        target: int | None = None,
        save: SavePath = None,
        open_hands: bool = False,
    ) -> None:
        if not isinstance(game, Game) or game.start is None:
            raise ValueError(f"{quoted(game)} is not a dealt game. Give one such as c8.Game().")
        if opponent is None:
            opponent = [player.bot or "medium" for player in game.players[1:]] or "medium"
        settings = replace(Settings.of_game(game, opponent, target), open_hands=open_hands)
        self._show(_fresh_session(game, settings, save))

    @classmethod
    def of_session(cls, session: Session) -> Self:
        """The widget that shows a session."""
        table: Self = cls.__new__(cls)
        table._show(session)
        return table

    def _show(self, session: Session) -> None:
        self._session, self._cell_resumes = session, session.jump == "resume"
        super().__init__(TableScreen(session))
        session.subscribers.append(self._follow)
        self._follow("position")

    def _follow(self, change: Change) -> None:
        """Bring the traits that users observe up to date."""
        session, lesson = self._session, self._session.lesson
        if change == "move":
            self._tell("last_move", Event(*self.game.state.records[-1][:6]), again=True)
        elif change == "refusal":
            self._tell("last_refusal", session.refusal, again=True)
        elif change == "position":
            if session.jump not in (None, "uncover") and len(session.trail) == 1:
                self._tell("last_move", None)
            self._tell("solved", bool(lesson and lesson.verdict and lesson.verdict.right))
            self._tell("outcome", self.game.outcome)

    def _tell(self, name: str, value: object, again: bool = False) -> None:
        """Set a trait and, with `again`, fire it even if unchanged. No handler stops play."""
        try:
            if again and getattr(self, name) == value:
                change = traitlets.Bunch(name=name, old=value, new=value, owner=self, type="change")
                self.notify_change(change)
            else:
                self.set_trait(name, value)
        except Exception as error:
            self._session.report(CodeFault(f"A handler of {name}", error))

    @contextmanager
    def _in_use(self) -> Iterator[Session]:
        """The session, safe from clicks, and saved afterwards."""
        with self._session.lock:
            try:
                yield self._session
            finally:
                self._session.store()

    def mirror(self) -> None:
        """Speak of Resume only if it would bring this game back."""
        session = self._session
        press = session.saves_itself and not (
            session.autosave.error or session.scripted or self._cell_resumes
        )
        self.recovery = "run this cell again" + (", then press Resume" if press else "")

    @property
    def game(self) -> Game:
        """The game on the table. Move with `table.apply`, which also redraws and answers."""
        return self._session.game

    @property
    def is_lesson(self) -> bool:
        """Whether `position` made this table."""
        return self._session.lesson is not None

    @property
    def logs(self) -> list[Log]:
        """The logs of the games finished at this table."""
        return list(self._session.finished.logs)

    @property
    def scores(self) -> dict[str, int]:
        """By name, each player's points in the match or, with no match, their games won."""
        scores = self._session.finished.scores
        return dict(zip(scores.names, scores.totals if scores.target else scores.wins, strict=True))

    def apply(self, move: MoveLike) -> None:
        """Move for the person whose turn it is, as a click would. The computer then answers."""
        with self._in_use() as session:
            session.apply(move)

    def undo(self) -> None:
        """Take back the last move by a person, and the computer's moves since."""
        with self._in_use() as session:
            session.undo()

    def hint(self) -> Hint:
        """Mark the best move on the table. Returns it, with each choice's chance and a reason."""
        with self._in_use() as session:
            return session.hint()

    def reset(self) -> None:
        """Put the cards back as they lay when you sat down."""
        with self._in_use() as session:
            session.retry()

    def new_game(self, seed: int | None = None) -> None:
        """Deal the next game. The first turn moves one seat on."""
        with self._in_use() as session:
            session.deal(seed)


class Puzzle(Table):
    """A table on an ending that you can win in only one way."""

    @property
    def solution(self) -> list[Move]:
        """Your moves from the start, against the table's defence."""
        lesson = cast(PuzzleLesson, self._session.lesson)
        return Moves(lesson.solver.line(lesson.start.state)[::2])


def puzzle(number: int | None = None) -> Puzzle:
    """Play and win: a numbered ending with both hands face up. With no number, it is today's."""
    lesson = PuzzleLesson(number)
    return Puzzle.of_session(Session(puzzle_table(lesson), lesson=lesson))


def _fresh_session(game: Game, settings: Settings, save: SavePath) -> Session:
    session = Session(Snapshot.fresh(game, settings, None if save is None else read_log_path(save)))
    request = getattr(get_ipython(), "parent_header", None) or {}
    cell = str(request.get("metadata", {}).get("cellId", ""))
    setup = f"{settings.rules} {settings.players} {settings.target}"
    session.autosave.offer_saves([cell, setup, str(game.seed)])
    return session


def play(
    opponent: Opponents = "medium",
    *,
    seed: int | None = None,
    rules: Rules = CLASSIC,
    name: str = "You",
    first: int = 0,
    target: int | None = None,
    save: SavePath = None,
    open_hands: bool = False,
) -> Table:
    """Deal a game against the computer: "easy", "medium", "hard", or a bot of your own.

    `Player("Bob")` is another person at the same screen. A list has one for each other seat, and
    under two-player rules seats that many. With `open_hands`, people see each other's cards.
    """
    rules = read_rules(rules)
    if isinstance(opponent, list | tuple) and opponent and rules.players == 2:
        rules = rules.replace(players=len(opponent) + 1)
    settings = replace(Settings.against(opponent, rules, name, target), open_hands=open_hands)
    return Table.of_session(_fresh_session(settings.deal(seed, first), settings, save))


def resume(opponent: Bots | None = None) -> Table:
    """Go on with the table that was last clicked on, in this kernel or an earlier one.

    A bot of your own is not stored: give it as `opponent`, or a list with one for each computer.
    """
    save, notice = latest_save()
    session = Session(snapshot_of(save, opponent), "resume")
    session.autosave.go_on_from(save, notice)
    return Table.of_session(session)


def solitaire(*, seed: int | None = None, rules: Rules = SOLITAIRE, save: SavePath = None) -> Table:
    """Deal a game of solitaire. With no seed, it can be won and has a par of 2 or more."""
    if read_rules(rules).players != 1:
        raise ValueError(
            f"Solitaire has one player, but the rules have players={rules.players}. "
            "Start from c8.SOLITAIRE.replace(...), or use c8.play."
        )
    return play(seed=seed, rules=rules, save=save)
