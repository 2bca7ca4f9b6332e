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
from ..language import gettext
from ..logs.appending import read_log_path
from ..screens.table.screen import TableScreen
from ..session import dealing
from ..session.handover import Handover
from ..session.kinds import PuzzleKind
from ..session.save_format import Snapshot
from ..session.saves import Bots, latest_save, snapshot_of
from ..session.seats import Opponents
from ..session.session import Change, CodeFault, Refusal, Session
from ..session.settings import Settings
from .base import CardWidget

SavePath = PathLike | None


class Table(CardWidget):
    """A game that you play from seat 0. `observe(handler, "outcome")` tells when it ends.

    `opponent` is a level's name, a bot, a Player, or a list with one for each other seat. Left
    out, it is each player's own bot, or "medium". `target` makes a match to so many points, and
    `save` adds each finished game to a log file. With `open_hands`, people see each other's cards.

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
            # The person sits in seat 0. Each other seat keeps its bot, or else gets medium.
            own_bots = [player.bot or "medium" for player in game.players[1:]]
            opponent = own_bots or "medium"  # Solitaire has no other seat, so its list is empty.
        settings = replace(Settings.of_game(game, opponent, target), open_hands=open_hands)
        self._set_up_widget(_fresh_session(game, settings, save))

    @classmethod
    def of_session(cls, session: Session) -> Self:
        """Return the widget that shows a session."""
        table: Self = cls.__new__(cls)  # `__init__` is skipped, since it makes its own session.
        table._set_up_widget(session)
        return table

    def _set_up_widget(self, session: Session) -> None:
        """Set the widget up to show a session, and to follow its changes."""
        self._session = session
        # `jump` names the event that put the present position on the table.
        self._was_made_by_resume = session.trail.jump == "resume"
        super().__init__(TableScreen(session))
        session.subscribers.append(self._update_traits)
        self._update_traits("position")

    def _update_traits(self, change: Change) -> None:
        """Bring the traits that users observe up to date, after a change of the session."""
        session = self._session
        if change == "move":
            # A move's record starts with the fields of the public Event, and has more after them.
            event_fields = self.game.state.records[-1][: len(Event._fields)]
            self._set_trait_safely("last_move", Event._make(event_fields), always_fire=True)
        elif change == "refusal":
            self._set_trait_safely("last_refusal", session.refusal, always_fire=True)
        elif change == "position":
            if session.trail.cards_were_just_reset:
                self._set_trait_safely("last_move", None)
            self._set_trait_safely("solved", session.kind.is_solved)
            self._set_trait_safely("outcome", self.game.outcome)

    def _set_trait_safely(self, name: str, value: object, always_fire: bool = False) -> None:
        """Set a trait. An error in a user's handler is shown on the table, and play goes on.

        With `always_fire`, the handlers are called even if the value is the same as before.
        """
        try:
            if always_fire and getattr(self, name) == value:
                # traitlets tells nobody when a value is unchanged, so make its notice by hand.
                change = traitlets.Bunch(name=name, old=value, new=value, owner=self, type="change")
                self.notify_change(change)
            else:
                self.set_trait(name, value)
        except Exception as error:
            self._session.report(CodeFault(error, name))

    @contextmanager
    def _in_use(self) -> Iterator[Session]:
        """Yield the session, up to date and safe from clicks, and save it afterwards."""
        with self._session.lock:
            try:
                self._session.catch_up()
                yield self._session
            finally:
                self._session.store()

    def _recovery_advice(self) -> str:
        """Return the sentence that tells how to go on if the kernel is lost.

        The sentence mentions the Resume button if running the cell again would offer this game
        there. A cell that calls `resume()` needs no button.
        """
        autosave = self._session.autosave
        is_saved = autosave.is_active and autosave.error is None
        is_offered = is_saved and not self._session.kind.is_set_up
        if is_offered and not self._was_made_by_resume:
            return gettext("To go on, run this cell again, then press Resume.")
        return super()._recovery_advice()

    def handover(self) -> Handover:
        """Return the game on the table as a viewer takes it, with its comments and opponents."""
        with self._session.lock:
            return Handover(self._session)

    @property
    def game(self) -> Game:
        """The game on the table. Move with `table.apply`, which also redraws and answers."""
        return self._session.game

    @property
    def is_lesson(self) -> bool:
        """Whether this table stays on one position, as one from `position` does."""
        return self._session.lesson is not None

    @property
    def logs(self) -> list[Log]:
        """The logs of the games finished at this table, with any comments written on them."""
        return list(self._session.finished_games.logs)

    @property
    def scores(self) -> dict[str, int]:
        """By name, each player's points in the match or, with no match, their games won."""
        scores = self._session.finished_games.scores
        numbers = scores.totals if scores.target else scores.wins
        return dict(zip(scores.names, numbers, strict=True))

    def apply(self, move: MoveLike) -> None:
        """Make one move, such as "8S:H" or "draw", for the person whose turn it is.

        The computer then answers. An illegal move raises IllegalMove, and changes nothing.
        """
        with self._in_use() as session:
            session.apply(move)

    def undo(self) -> None:
        """Take back the last move or click by a person, and the computer's moves since."""
        with self._in_use() as session:
            session.undo()

    def hint(self) -> Hint:
        """Mark the best move on the table, and return it with each choice's chance and a reason."""
        with self._in_use() as session:
            return session.hint()

    def reset(self) -> None:
        """Put the cards back as they lay when you sat down."""
        with self._in_use() as session:
            session.retry()

    def new_game(self, seed: int | None = None) -> None:
        """Deal the next game, which is the numbered deal `seed` if given. The lead moves on."""
        with self._in_use() as session:
            dealing.deal(session, session.next_settings, seed)


class Puzzle(Table):
    """A table on an ending that you can win in only one way. `puzzle` makes one.

    >>> puzzle = c8.puzzle(1)
    >>> for move in puzzle.solution:
    ...     puzzle.apply(move)
    >>> puzzle.solved
    True
    """

    @property
    def solution(self) -> list[Move]:
        """Your moves from the start, against the table's defence."""
        lesson = cast(PuzzleKind, self._session.kind).lesson
        moves_of_both_players = lesson.solver.line(lesson.start.state)
        return Moves(moves_of_both_players[::2])  # The two players take turns, and you move first.


def puzzle(number: int | None = None) -> Puzzle:
    """Play and win: an ending with both hands face up. With no `number`, it is today's.

    >>> c8.puzzle(1)
    <Puzzle: You to play on 7H; hand 5H 6H 10H JC; Computer holds 4; stock 0>
    """
    kind = PuzzleKind(number)
    return Puzzle.of_session(Session(kind.table(), kind))


def _fresh_session(game: Game, settings: Settings, save: SavePath) -> Session:
    """Return a session for a new table, which offers to resume the saved games.

    `save` is a log file for the table's finished games. The saved game that began most like `game`,
    by notebook cell, settings and deal, is offered first.
    """
    log_file = None if save is None else read_log_path(save)
    session = Session(Snapshot.fresh(game, settings, log_file))
    setup = f"{settings.rules} {settings.players} {settings.target}"
    session.autosave.offer_saves([_running_cell_id(), setup, str(game.seed)])
    return session


def _running_cell_id() -> str:
    """Return the id of the notebook cell that is running, or "" if the host does not tell."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    return str(request.get("metadata", {}).get("cellId", ""))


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
    """Deal a game against the computer, and return its table.

    `opponent` is "easy", "medium", "hard", a bot of your own, or `Player("Bob")` for another person
    at the same screen. A list has one for each other seat, and under two-player rules seats that
    many. `seed` is the deal's number, `name` is yours, and `first` is the seat that leads.
    `target` makes a match to so many points, and `save` adds each finished game to a log file.
    With `open_hands`, people see each other's cards.

    >>> table = c8.play(["easy", "hard"], name="Ann", seed=3, target=100)
    >>> table.scores
    {'Ann': 0, 'Fox': 0, 'Owl': 0}
    """
    rules = read_rules(rules)
    if isinstance(opponent, list | tuple) and opponent and rules.players == 2:
        rules = rules.replace(players=len(opponent) + 1)
    settings = replace(Settings.against(opponent, rules, name, target), open_hands=open_hands)
    return Table.of_session(_fresh_session(settings.deal(seed, first), settings, save))


def resume(opponent: Bots | None = None) -> Table:
    """Go on with the table that was last clicked on, in this kernel or an earlier one.

    A bot of your own is not stored: give it as `opponent`, or a list with one for each computer.
    Until you have moved at a table by a click, there is nothing to resume:

    >>> c8.resume()  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    ValueError: There is no saved game in ...
    """
    save, bad_saves = latest_save()
    session = Session(snapshot_of(save, opponent), jump="resume")
    session.autosave.note_resumed(save, bad_saves)
    return Table.of_session(session)


def solitaire(*, seed: int | None = None, rules: Rules = SOLITAIRE, save: SavePath = None) -> Table:
    """Deal a game of solitaire, and return its table.

    `seed` is the deal's number. With none, the deal can be won and has a par of 2 or more. `rules`
    must be for one player, and `save` adds each finished game to a log file.

    >>> c8.solitaire(seed=5, rules=c8.SOLITAIRE.replace(hand_limit=8)).game.rules.hand_limit
    8
    """
    if read_rules(rules).players != 1:
        raise ValueError(
            f"Solitaire has one player, but the rules have players={rules.players}. "
            "Start from c8.SOLITAIRE.replace(...), or use c8.play."
        )
    return play(seed=seed, rules=rules, save=save)
