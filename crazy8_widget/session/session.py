"""People at a table: their moves, the computers' answers, and one game after another."""

from collections.abc import Callable
from copy import copy
from threading import RLock
from typing import Literal, NamedTuple

from ..bots import easy, medium
from ..bots.search.opponents import seated
from ..coach.hints import Hint, hint
from ..coach.puzzles import perfect
from ..engine.checks import quoted
from ..engine.game.game import Game
from ..engine.game.players import Player
from ..engine.game.state import State
from ..engine.game.view import View
from ..engine.moves import DRAW, IllegalMove, Move, MoveLike
from ..faults import OutOfTime
from .computers import BotFault, CodeFault, Fault, computer_move
from .finished import Finished
from .lesson import Lesson
from .puzzle import PuzzleLesson
from .save_format import Snapshot
from .saves import Autosave, read_save, snapshot_of
from .scores import ParScore, Scores
from .settings import Settings

# A "move" is told of every move; a "position" only of one that is worth drawing.
Change = Literal["position", "move", "refusal", "settings", "hint", "notice"]
# Why a position does not follow from the one before. "outside": the game itself was moved.
Jump = Literal["deal", "undo", "retry", "resume", "uncover", "outside"]
_INSTANT_BOTS = (easy, medium)


class Refusal(NamedTuple):
    """A move that a person tried, and the table's reason for refusing it."""

    move: str
    reason: str


class Session:
    """The flow of play. Each of `subscribers` is called with every Change.

    `trail` holds the positions from the latest `jump`, or else from just before a person's latest
    move, to the present. `epoch` counts the jumps. A `lesson` stays on one position.

    `seat` is that of the person at the screen. Among several people, the cards are `covered`
    from the moment that a turn ends until the next person asks to see theirs.

    A click may run on a thread beside a cell, so whoever touches a session holds its `lock`.
    """

    def __init__(
        self, snapshot: Snapshot, jump: Jump = "deal", *, lesson: Lesson | None = None
    ) -> None:
        self.lock = RLock()
        self.subscribers: list[Callable[[Change], None]] = []
        self.lesson, self.epoch = lesson, 0
        self.face_up, self.hints = (lesson.face_up, lesson.hints) if lesson else (False, True)
        self.autosave, self._begun, self._unsaved = Autosave(enabled=not lesson), False, False
        self.load(snapshot, jump)

    def load(self, snapshot: Snapshot, jump: Jump) -> None:
        """Put a game on the table, with its settings and scores."""
        game, self.first_step, self.in_force, self.settings, self.finished, *_ = snapshot
        self.game, self.scripted, self.game_id = game, snapshot.scripted, snapshot.game_id
        self.people = self.in_force.people
        self.seat = game.turn if game.turn in self.people else self.people[0]
        self.par = ParScore(game, self.first_step) if game.rules.players == 1 else None
        for player, chosen in zip(game.players, self.in_force.players, strict=True):
            player.bot = chosen.bot or player.bot
        self._shown = False
        self.drew_in_sight = False  # The trail starts with a draw by one whose cards were shown.
        self._start_from(jump)

    def snapshot(self) -> Snapshot:
        """The table as it stands. It shares the session's objects, so use it at once."""
        table = self.game, self.first_step, self.in_force, self.settings
        return Snapshot(*table, self.finished, self.scripted, self.game_id)

    def resume(self, file: object) -> None:
        """Go on with one of the saved games on offer."""
        paths = [save.path for save in self.autosave.offers if save.path.name == file]
        if not paths:
            raise ValueError(f"{quoted(file)} is not on offer. Choose a game from the list.")
        save = read_save(paths[0])  # again, since its table may have played on
        snapshot = snapshot_of(save, at_hand=self.settings.bots)
        self.autosave.go_on_from(save)
        snapshot.finished.file = self.finished.file or snapshot.finished.file
        self.load(snapshot, "resume")

    @property
    def saves_itself(self) -> bool:
        """Whether a person has clicked on this table, and it holds something to lose."""
        return self.autosave.enabled and self.autosave.clicked and self._begun

    def store(self) -> None:
        """Write any change to the table's file. Call it once whoever is waiting has an answer."""
        if self._unsaved and self.saves_itself:
            self._unsaved, failed = False, bool(self.autosave.error)
            self.autosave.write(self.snapshot())
            if bool(self.autosave.error) != failed:
                self._announce("notice")

    def _start_from(self, jump: Jump, fault: Fault | None = None) -> None:
        self.fault, self._interrupted = fault, False
        self._jump(jump)
        self.catch_up()

    def _jump(self, jump: Jump) -> None:
        self.epoch += 1
        self.jump: Jump | None = jump
        self.trail = [self.game.state.copy()]
        self._judge()
        self._announce_position()

    def _judge(self) -> None:
        """Count a game that has ended, and mark any task, before anyone is told."""
        if self.game.is_over:
            self.fault = self.finished.count(self.game) or self.fault
        try:
            if self.lesson:
                self.lesson.follow(self.game)
        except Exception as error:
            self.fault = CodeFault("The goal", error)

    def report(self, fault: Fault) -> None:
        """Show a fault that stops no game."""
        self.fault = fault
        self._announce("notice")

    def _announce(self, change: Change) -> None:
        self._unsaved = True
        self._begun |= bool(self.finished.logs) or self.jump == "resume"
        self._begun = self._begun or self.undo_step() is not None
        for subscriber in self.subscribers:
            subscriber(change)

    def _announce_position(self) -> None:
        self.hinted: Hint | None = None
        self.refusal: Refusal | None = None
        if self.in_force.open_hands:
            self.seat = self.view().seat
        self._shown = self._shown and self.game.turn == self.seat
        self._announce("position")

    @property
    def has_secrets(self) -> bool:
        """Whether people hold cards that they hide from each other."""
        return len(self.people) > 1 and not (self.game.is_over or self.in_force.open_hands)

    @property
    def covered(self) -> bool:
        """Whether no hand may be shown."""
        return self.has_secrets and not self._shown

    def uncover(self) -> None:
        """Show their cards to the person whose turn it is."""
        self.catch_up()
        self.seat, self._shown = self.view().seat, True
        self._jump("uncover")

    def view(self) -> View:
        """What the person to move may know or, if none is to move, the one at the screen."""
        game = self.game
        return game.view(game.turn if game.turn in self.people and not game.is_over else self.seat)

    def apply(self, move: MoveLike, draw_on: bool = False) -> None:
        """Make the person's move, and then let the computers answer.

        With `draw_on`, a draw is repeated for as long as the turn allows nothing else.
        """
        self.catch_up()
        legal = self._legal(move)
        self.fault, self.jump, self.trail = None, None, self.trail[-1:]
        self.autosave.offers, self.autosave.notice = [], ""
        self.drew_in_sight = self._shown and legal is DRAW
        self._move(legal)
        while draw_on and self.game.state.drawn and self.game.state.legal == (DRAW,):
            self._move(DRAW)
        self.catch_up()

    def _legal(self, move: MoveLike) -> Move:
        if self.lesson and self.lesson.miss:
            raise ValueError(f"{self.lesson.miss.why} Press Try again, or call table.reset().")
        try:
            return self.view().legal_move(move)
        except IllegalMove as error:
            self.refusal = Refusal(str(move), str(error))
            self._announce("refusal")
            raise

    def catch_up(self) -> None:
        """Notice moves made on the game directly, and play any computer turns that are due."""
        if len(self.trail[-1].records) != len(self.game.state.records):
            self._jump("outside")
        while self._computer_to_move():
            self._move(self._computer_move())
        self._interrupted = False

    def _computer_to_move(self) -> bool:
        if self.game.is_over or (self.lesson and self.lesson.stopped):
            return False
        return self.game.turn not in self.people or bool(self.lesson and self.lesson.miss)

    def _move(self, move: Move) -> None:
        game = self.game
        game.apply(move)
        self.trail.append(game.state.copy())
        self._judge()
        self._announce("move")
        # A bot that takes microseconds, or is only drawing on, is not worth a scene of its own.
        instant = game.players[game.turn].bot in _INSTANT_BOTS or game.state.drawn
        if not (instant and self._computer_to_move()):
            self._announce_position()

    def _computer_move(self) -> Move:
        """The lesson's move, or else the bot's or, if that fails, medium's."""
        if scripted := self.lesson and self.lesson.scripted_move(self.game):
            return scripted
        if self._interrupted or self._out_of_time():
            return medium(self.game.view())
        try:
            move, fault = computer_move(self.game)
        except KeyboardInterrupt as error:
            # Asked again, a bot in an endless loop would hang every later click.
            self._interrupted, self.fault = True, BotFault(self.game.names[self.game.turn], error)
            raise
        self.fault = fault or self.fault
        return move

    def _out_of_time(self) -> bool:
        """Whether the bot to move has had its time, which it would take again at each draw."""
        fault, name = self.fault, self.game.names[self.game.turn]
        return (
            isinstance(fault, BotFault)
            and isinstance(fault.error, OutOfTime)
            and fault.name == name
        )

    def hint(self) -> Hint:
        """Work out the person's best move. It stays in `hinted` until the position changes."""
        self.catch_up()
        against = seated(player.bot for player in self.in_force.players)
        found = self.hinted or hint(self.view(), against)
        self.hinted = found = self.lesson.hint(self.game, found) if self.lesson else found
        self._announce("hint")
        return found

    def undo_step(self) -> int | None:
        """The number of moves made before the latest by a person, if there is one."""
        if self.lesson and self.lesson.miss:
            return self.lesson.miss.step
        records = self.view().records
        steps = reversed(range(self.first_step, len(records)))
        return next((step for step in steps if records[step].seat in self.people), None)

    def undo(self) -> None:
        """Take back the latest move by a person, and all that followed it."""
        step = self.undo_step()
        if step is None:
            raise ValueError("There is nothing to undo: you have made no move in this game.")
        fault = self.finished.take_back() if self.game.is_over else None
        self.game.rewind(step)
        self._start_from("undo", fault)

    def retry(self) -> None:
        """Go back to the position in which the person sat down. A result stands until the next."""
        self.game.rewind(self.first_step)
        self._start_from("retry")

    def change_setting(self, name: object, value: object, seat: object = None) -> None:
        """Change one setting for the next deal."""
        self.settings = self.settings.changed(name, value, seat)
        self._announce("settings")

    def keep_settings(self) -> None:
        """Drop the changes made for the next deal."""
        self.settings = self.in_force
        self._announce("settings")

    def next_scores(self, settings: Settings) -> Scores:
        """The scores that a game under these settings would start from."""
        if settings.seats_as(self.in_force):
            return self.finished.scores.carried_on(settings.names, settings.target, settings.rules)
        return Scores(settings.names, settings.target, settings.rules)

    def deal(
        self, seed: int | None = None, settings: Settings | None = None, first: int | None = None
    ) -> None:
        """Deal the next game, by these settings if any are given. The first turn moves one on."""
        if self.lesson:
            raise ValueError(
                "This table stays on its position, and has no new deal. "
                "Put its cards back with table.reset(), or deal a game with c8.play()."
            )
        settings = settings or self.settings
        if first is None:
            first = (self.game.log.start.first + 1) * settings.seats_as(self.in_force)
        self._begin(settings.deal(seed, first % settings.rules.players), settings)

    def deal_again(self, seats_on: int) -> None:
        """Deal this game's cards again, giving each player the hand of one so many seats on."""
        start, waiting = self.game.log.start, self.settings
        if seats_on:
            hands = start.hands[seats_on:] + start.hands[:seats_on]
            levels = start.levels and start.levels[seats_on:] + start.levels[:seats_on]
            first = (start.first - seats_on) % len(hands)
            start = start._replace(hands=hands, first=first, seed=None, levels=levels)
        game = Game.from_state(start, State(start, self.game.state.salt), self.in_force.players)
        self._begin(game, self.in_force, waiting)

    def _begin(self, game: Game, settings: Settings, waiting: Settings | None = None) -> None:
        finished = Finished(self.next_scores(settings), self.finished.logs, self.finished.file)
        fresh = Snapshot.fresh(game, settings)
        self.load(fresh._replace(settings=waiting or settings, finished=finished), "deal")


def puzzle_table(puzzle: PuzzleLesson) -> Snapshot:
    """A puzzle's cards, with the best defence seated."""
    game = copy(puzzle.start)
    table = Snapshot.fresh(game, Settings.of_game(game, perfect))
    return table._replace(game_id=f"puzzle-{puzzle.number}")


def taken_seat(game: Game, seat: int, lesson: Lesson | None = None) -> Session:
    """A session in which the person plays on, against the game's own bots or else medium."""
    if game.is_over:
        raise ValueError("The game is over here. Step back to a move, and play from there.")
    # The name "You" goes with the person, or the table would say "You win" of a computer.
    names = list(game.names)
    you = next((at for at, name in enumerate(names) if name.lower() == "you"), seat)
    names[you], names[seat] = names[seat], names[you]
    bots = [player.bot or game.players[seat].bot or "medium" for player in game.players]
    players = [Player(name, None if at == seat else bots[at]) for at, name in enumerate(names)]
    game = Game.from_state(game.start, game.state, players)
    table = Snapshot.fresh(game, Settings(game.rules, tuple(players)))
    return Session(table._replace(game_id=""), lesson=lesson)
