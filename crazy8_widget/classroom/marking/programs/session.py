"""A student's own game at the table. Each click calls it, and the engine follows and checks."""

import re
import weakref
from collections.abc import Callable

from ....engine.game.game import Game
from ....engine.game.players import Player
from ....engine.moves import PASS, Move, MoveLike
from ....engine.rules.rules import CLASSIC, SOLITAIRE, Rules
from ....session.kinds import ProgramKind
from ....session.lesson import Lesson, Verdict
from ....session.save_format import Snapshot
from ....session.session import Session
from ....session.settings import Settings
from ...handins.loading import LoadError
from .judge import Call, Position, faults, game_at, moves_made, winners
from .opening import WHOLE_DECK, Opening, deal_fault
from .program import Program
from .trials import questions

_PROMPT = "This is **your own program**: each click calls one of its methods."


class ProgramSession(Session):
    """It stops where the program leaves the rules. Each new game loads the program afresh."""

    def __init__(self, load: Callable[[], Program], rules: Rules | None) -> None:
        self._load, self._rules = load, rules
        self.close: Callable[[], object] = lambda: None
        super().__init__(self._dealt(), ProgramKind(Lesson(hints=False, prompt=_PROMPT)))

    def _dealt(self) -> Snapshot:
        try:
            program = self._load()
            close = weakref.finalize(self, program.close)
            rules = self._rules or _usual_rules(program)
            position = _opening(program, rules)
        except LoadError as fault:
            raise ValueError(f"This program cannot be played yet: {fault}") from None
        self.close()
        self._program, self._position, self.close = program, position, close
        game = game_at(position, rules)
        players = (Player("You"), Player("Computer", your_program))[: rules.players]
        game = Game.from_state(game.start, game.state, players)
        return Snapshot.fresh(game, Settings(rules, players))

    def retry(self) -> None:
        """Deal another game."""
        self.load(self._dealt(), "deal", ProgramKind(Lesson(hints=False, prompt=_PROMPT)))

    def apply(self, move: MoveLike, draw_on: bool = False) -> None:
        """Call `play` or `draw`, even for a move that the program should refuse."""
        read = Move(move)
        if (
            self._is_stopped()
            or read.cards[1:]
            or (read.card and read.card not in self.view().hand)
        ):
            self._legal(move)
        card, suit = str(read.card or ""), str(read.suit or "")
        if self.game.rules.players > 1 and self.view().is_wild(read.card) and not suit:
            self._legal(move)
            suit = card[-1]
        if not (self._call(Call("play" if card else "draw", card, suit)) or self._is_stopped()):
            self._legal(move)
        self._play_computers()

    def _is_stopped(self) -> bool:
        return self.game.is_over or bool(self.lesson and self.lesson.miss)

    def _play_computers(self) -> None:
        """Let the program take the computer's turns."""
        while self.game.turn and not self._is_stopped():
            self._call(Call("take_turn"))

    def _call(self, call: Call) -> tuple[Move, ...]:
        """Make a call and, if it was right, the same moves. Then ask whether the game is over."""
        before, rules = self._position, self.game.rules
        if not self._check(call):
            return ()
        moves = moves_made(before, call, self._position, rules)
        if moves and not self.game.turn:
            self.trail.restart()
        for move in moves:
            self._move(move)
        if all(map(self._check, questions(self._position, rules))):
            while winners(self._position, rules) and not self.game.is_over:
                self._move(PASS)
        return moves

    def _check(self, call: Call) -> bool:
        result = self._program.call(self._position, call, live=True)
        found = faults(self._position, call, result, self.game.rules)
        if found and self.lesson:
            why = re.sub(r"[\\`*_]", r"\\\g<0>", f"In this position, {found[0]}")
            self.lesson.verdict = Verdict(False, lambda: why, -1)
            self._announce("notice")
        else:
            self._position = result.after
        return not found


def your_program(_view: object) -> Move:
    """Names the computer's seat. Its moves come from the program's `take_turn`."""
    raise ValueError("Only the table can ask your program for a move. Use table.apply.")


def _usual_rules(program: Program) -> Rules:
    return SOLITAIRE if program.ask("members", "Game", ["is_won"]).get("missing") == [] else CLASSIC


def _opening(program: Program, rules: Rules) -> Position:
    if gap := Opening(program, rules).gap:
        raise LoadError(gap)
    position = program.position(program.ask("deal")["after"], rules.players == 1)
    if why := deal_fault(position, rules, WHOLE_DECK):
        raise LoadError(why)
    return position
