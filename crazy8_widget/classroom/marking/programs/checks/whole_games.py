"""Playing whole games with a student's program, from its own deals and for both seats."""

from collections import Counter, defaultdict
from collections.abc import Collection
from random import Random

from ..calls import QUESTIONS, CardLayout, MethodCall
from ..program import StudentProgram
from ..referee import CallKind, PositionReferee, is_possible
from ..trials import Trial

MOST_GAMES = 200  # About 1 game in 30 ends in the rarest way, which is a tie.
_ENOUGH_TRIALS = 24  # of one kind
_ENOUGH_FAILURES = 6  # of one kind
_MOST_CALLS_IN_A_GAME = 200
_MOST_MOVES_IGNORED = 3  # in a row, before a game is given up
_MOST_SECONDS_PAUSED = 10.0


class WholeGames:
    """Plays games with a program, and keeps the `trials` of each kind of call that they held."""

    def __init__(self, program: StudentProgram, seed: int) -> None:
        self.trials: dict[CallKind, list[Trial]] = defaultdict(list)
        self._program = program
        self._random = Random(seed)
        self._failures: Counter[CallKind] = Counter()
        self._games_played = 0

    def play_until_seen(self, kinds: Collection[CallKind], fewest_games: int) -> None:
        """Play until each of these `kinds` of call has been tried, and `fewest_games` are played.

        Playing stops early after MOST_GAMES, or once the program's slow calls have taken too long.
        """
        while self._games_played < MOST_GAMES:
            has_seen_all = all(self.trials[kind] for kind in kinds)
            if has_seen_all and self._games_played >= fewest_games:
                return
            if self._program.seconds_paused > _MOST_SECONDS_PAUSED:
                return
            self._games_played += 1
            self._play_game()

    def _play_game(self) -> None:
        """Play one game to its end, or until the program loses a card or stops moving.

        The calls that are worth judging are added to `self.trials` along the way. Nothing is played
        if the new game cannot be made or read.
        """
        new_game = self._program.deal()
        if new_game.error or new_game.unread:
            return
        layout = new_game.layout
        ignored_in_a_row = 0  # legal moves that left the game unchanged
        for _ in range(_MOST_CALLS_IN_A_GAME):
            if not is_possible(layout, self._program.rules):
                return
            after = self._play_one_move(PositionReferee(layout, self._program.rules))
            if after is None:  # The game is over.
                return
            was_ignored = after == layout
            ignored_in_a_row = ignored_in_a_row + 1 if was_ignored else 0
            if ignored_in_a_row == _MOST_MOVES_IGNORED:
                return
            layout = after

    def _play_one_move(self, referee: PositionReferee) -> CardLayout | None:
        """Make one legal move in the student's game, and return where the cards then lie.

        Return None if the game is over. Before the move, questions such as `is_over` and illegal
        moves are tried, where more examples of them are needed. Those calls should change nothing.
        If one does change the game, the layout that it left is returned at once.
        """
        moves = []
        for call, kind in referee.calls.items():
            if _should_change_the_game(call, kind, referee):
                moves.append(call)
            elif self._needs_more_trials(kind):
                after = self._call_and_record(referee, call)
                if after.with_sorted_hands() != referee.layout.with_sorted_hands():
                    return after
        if not moves:
            return None
        return self._call_and_record(referee, self._choose(moves, referee))

    def _choose(self, moves: list[MethodCall], referee: PositionReferee) -> MethodCall:
        """Return a random one of some legal `moves`, from the first of these groups that has any.

        First come the moves whose kind needs more trials. Next come the plays and draws of a kind
        that has never failed, so that the game gets further. Last come all plays and draws.
        """
        needed = [call for call in moves if self._needs_more_trials(referee.calls[call])]
        plays_and_draws = [call for call in moves if call.method in ("play", "draw")]
        working = [call for call in plays_and_draws if self._failures[referee.calls[call]] == 0]
        return self._random.choice(needed or working or plays_and_draws)

    def _needs_more_trials(self, kind: CallKind) -> bool:
        """Return whether a kind of call has been neither tried nor failed often enough to judge."""
        return len(self.trials[kind]) < _ENOUGH_TRIALS and self._failures[kind] < _ENOUGH_FAILURES

    def _call_and_record(self, referee: PositionReferee, call: MethodCall) -> CardLayout:
        """Call a method of the student's game, and return where the cards then lie.

        The call and its outcome are kept as a Trial, if more examples of its case are needed.
        """
        report = self._program.call_live(referee.layout, call)
        kind = referee.calls[call]
        if self._needs_more_trials(kind):
            trial = Trial(referee, call, report)
            self.trials[kind].append(trial)
            if not trial.is_right():
                self._failures[kind] += 1
        return report.after


def _should_change_the_game(call: MethodCall, kind: CallKind, referee: PositionReferee) -> bool:
    """Return whether a call is a legal move, and not a question or a move to be refused."""
    if call.method in QUESTIONS:
        return False
    if call.method == "play":
        return kind not in (CallKind.PLAY_MISFIT, CallKind.PLAY_UNCALLED_SUIT)
    if call.method == "draw" and referee.rules.players > 1:
        return not referee.playable  # With nothing to play, `draw` draws or else passes the turn.
    return not referee.is_refused(call)
