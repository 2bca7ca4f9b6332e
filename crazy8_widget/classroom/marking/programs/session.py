"""A student's own game at the table. Each click calls it, and the engine follows and checks."""

import re
import weakref
from collections.abc import Callable
from functools import partial

from ....engine.cards.card import Card
from ....engine.game.game import Game
from ....engine.game.players import Player
from ....engine.moves import PASS, Move, MoveLike
from ....language import gettext
from ....session.kinds import ProgramKind
from ....session.lesson import Lesson, Verdict
from ....session.save_format import Snapshot
from ....session.session import Session
from ....session.settings import Settings
from ...handins.loading import LoadError
from .calls import CardLayout, MethodCall
from .card_names import CardNames
from .checks.deals import first_problem
from .explanations import explain_trial
from .program import StudentProgram
from .referee import PositionReferee
from .trials import Effect, Trial

_COMPUTER = 1  # its seat
_NO_DECIDING_MOVE = -1  # a verdict's `step`: the wrong move is never made in the engine's game


class ProgramLesson(Lesson):
    """Holds the verdict on a program that has left the rules."""

    def shown_prompt(self) -> str:
        """Return the words above the table."""
        return gettext("This is **your own program**: each click calls one of its methods.")


class ProgramSession(Session):
    """A table that stops where the program leaves the rules.

    `load` returns the program as it now stands, and is called again for each new game.
    """

    def __init__(self, load: Callable[[], StudentProgram]) -> None:
        self._load = load
        self.close: Callable[[], object] = lambda: None
        super().__init__(self._deal(), _new_kind())

    def retry(self) -> None:
        """Load the program again, and deal another game."""
        self.load(self._deal(), "deal", _new_kind())

    def _deal(self) -> Snapshot:
        """Load the student's program afresh, and return the table for the game that it deals.

        The previous program's process is ended only once the new program has dealt. Raises
        ValueError if the new program cannot deal.
        """
        try:
            program, layout = _start_game(self._load)
        except LoadError as error:
            sentence = gettext("This program cannot be played yet: {reason}")
            raise ValueError(sentence.format(reason=error)) from None
        self._replace_program(program)
        self._referee = PositionReferee(layout, program.rules)
        players: tuple[Player, ...] = (Player("You"),)
        if program.rules.players > 1:
            players += (Player("Computer", your_program),)
        dealt = self._referee.new_game()
        game = Game.from_state(dealt.start, dealt.state, players)
        return Snapshot.fresh(game, Settings(program.rules, players))

    def _replace_program(self, program: StudentProgram) -> None:
        """End the process of the current program, and use `program` from now on."""
        self.close()
        # The new process ends when `close` is called, or else when this session is collected.
        self.close = weakref.finalize(self, program.close)
        self._program = program

    def apply(self, move: MoveLike, draw_on: bool = False) -> None:
        """Make the person's move through the student's program, and then the computer's turns.

        An illegal move is passed on too, to see whether the program refuses it. `draw_on` is
        ignored, since the program's own `draw` decides how many cards to take.
        """
        moves_made = self._try_move(self._call_for(move))
        was_rightly_refused = not moves_made and not self._is_stopped()
        if was_rightly_refused:
            self._legal_or_raise(move)  # The error tells the person why.
        self._play_computers()

    def _call_for(self, move: MoveLike) -> MethodCall:
        """Return the call of the program's `play` or `draw` that makes the person's move.

        Raises an error for an illegal move that the program cannot be asked to make.
        """
        parsed = Move(move)
        if self._is_stopped() or not self._can_be_a_call(parsed):
            self._legal_or_raise(move)
        if parsed.card is None:  # The program has no method for passing, so a pass is `draw` too.
            return MethodCall("draw")
        if self._needs_a_suit(parsed.card):
            # The engine lets a player's last card name no suit, but the program's `play` needs one.
            return MethodCall("play", parsed.card, parsed.suit or parsed.card.suit)
        return MethodCall("play", parsed.card)

    def _can_be_a_call(self, move: Move) -> bool:
        """Return whether a move, legal or not, has the arguments that `play` or `draw` takes."""
        if move.card is None:  # It is a draw or a pass.
            return True
        is_one_held_card = len(move.cards) == 1 and move.card in self.view().hand
        lacks_a_suit = self._needs_a_suit(move.card) and move.suit is None
        return is_one_held_card and not lacks_a_suit

    def _needs_a_suit(self, card: Card) -> bool:
        """Return whether the program's `play` takes a suit with this card."""
        return self.game.rules.players > 1 and self.view().is_wild(card)

    def _is_stopped(self) -> bool:
        """Return whether the game is over, or the program has broken a rule."""
        has_broken_a_rule = self.kind.failing_verdict is not None
        return self.game.is_over or has_broken_a_rule

    def _play_computers(self) -> None:
        """Let the program take the computer's turns."""
        while self.game.turn == _COMPUTER and not self._is_stopped():
            self._try_move(MethodCall("take_turn"))

    def _try_move(self, call: MethodCall) -> tuple[Move, ...]:
        """Call a method of the student's game, and return the moves that the call made.

        If the call kept to the rules, the same moves are made in the engine's game. If it broke
        them, the table stops and no moves are returned.
        """
        trial = self._call_and_check(call)
        if not trial.is_right():
            return ()
        moves = trial.nearest_right_result.moves
        if moves and self.game.turn != _COMPUTER:
            # The trail is the list of recent moves, which starts anew at each move by the person.
            self.trail.restart()
        for move in moves:
            self._move(move)
        self._referee = PositionReferee(trial.nearest_right_result.layout, self.game.rules)
        if self._check_ending_answers() and self._referee.is_over:
            self._pass_until_over()
        return moves

    def _check_ending_answers(self) -> bool:
        """Call the program's methods such as `is_over`, and return whether all answered rightly.

        The first wrong answer stops the table.
        """
        questions = self._referee.ending_questions()
        return all(self._call_and_check(question).is_right() for question in questions)

    def _pass_until_over(self) -> None:
        """Make each player pass until the engine's game is over.

        A student's game ends as soon as nobody can move. The engine's ends once all have passed.
        """
        while not self.game.is_over:
            self._move(PASS)

    def _call_and_check(self, call: MethodCall) -> Trial:
        """Call a method of the student's game, and return a Trial that compares it with the rules.

        If the call broke the rules, the lesson is given a failing verdict. That stops the table and
        shows the reason.
        """
        trial = Trial(self._referee, call, self._program.call_live(self._referee.layout, call))
        if not trial.is_right() and self.kind.lesson:
            explain = partial(_explain_in_markdown, trial, self._program.names)
            self.kind.lesson.verdict = Verdict(right=False, explain=explain, step=_NO_DECIDING_MOVE)
            self._announce("notice")
        return trial


def _new_kind() -> ProgramKind:
    return ProgramKind(ProgramLesson(hints=False))


def _start_game(load: Callable[[], StudentProgram]) -> tuple[StudentProgram, CardLayout]:
    """Load a student's program and have it deal. Return the program, and where the cards lie.

    Raises LoadError if the deal is not one that can be played.
    """
    program = load()
    new_game = program.deal()
    problem = first_problem(program, new_game)
    if problem:
        program.close()
        raise LoadError(problem)
    return program, new_game.layout


def _explain_in_markdown(trial: Trial, names: CardNames) -> str:
    """Return what a student's call did wrong, escaped so that Markdown shows it as it is."""
    sentence = explain_trial(trial, Effect.ALL, names).replace("`", "")
    return re.sub(r"[\\*_]", r"\\\g<0>", sentence)  # Put a backslash before each.


def your_program(_view: object) -> Move:
    """Stand for the computer's bot, to give its seat a name. Its moves come from `take_turn`."""
    raise ValueError("Only the table can ask your program for a move. Use table.apply.")
