"""A table's scores: the tally of its games, the points of a match, and solitaire's par."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..coach.par import ParUnknown, par_line
from ..engine.game.game import Game
from ..engine.moves import DRAW, Move
from ..engine.rules.rules import Rules


def check_target(target: int | None, rules: Rules) -> None:
    """Raise ValueError if these rules cannot be played as a match."""
    if target is not None and rules.countdown:
        raise ValueError(
            "countdown is one long game, so it takes no target. Leave target out, or play a match "
            "under other rules."
        )


def game_points(game: Game) -> tuple[int, ...]:
    """Each seat's points for a finished game: a sole winner's gain, or everyone's penalty."""
    winners = game.outcome.winners if game.outcome else ()
    held = [game.rules.points(hand) for hand in game.hands]
    if game.rules.scoring == "penalty" and game.outcome:
        return tuple(held)
    return tuple(sum(held) - own if winners == (seat,) else 0 for seat, own in enumerate(held))


def match_winners(totals: Sequence[int], target: int, rules: Rules) -> tuple[int, ...]:
    """The seats that have won the match; none until a total reaches the target."""
    if max(totals) < target:
        return ()
    best = min(totals) if rules.scoring == "penalty" else max(totals)
    return tuple(seat for seat, total in enumerate(totals) if total == best)


@dataclass
class Scores:
    """Results for one set of players."""

    names: tuple[str, ...]
    target: int | None
    rules: Rules
    results: Counter[tuple[int, ...]] = field(default_factory=Counter)  # games, by their winners
    rows: list[tuple[int, ...]] = field(default_factory=list)  # the points of this match's games

    def record(self, game: Game) -> None:
        """Count a finished game."""
        self.results[game.outcome.winners if game.outcome else ()] += 1
        if self.target:
            self.rows.append(game_points(game))

    def take_back(self, game: Game) -> None:
        """Forget the game just recorded, because its last move is to be undone."""
        self.results[game.outcome.winners if game.outcome else ()] -= 1
        del self.rows[-1:]

    def carried_on(self, names: tuple[str, ...], target: int | None, rules: Rules) -> Scores:
        """These scores for the next game. A match won under either target starts again."""
        scores = Scores(names, target, rules, self.results.copy(), self.rows.copy())
        if rules != self.rules:
            scores.results.clear()
        if rules.scoring != self.rules.scoring:  # Gains and penalties do not add up.
            scores.rows.clear()
        if self.champions or not target or scores.champions:
            scores.rows.clear()
        return scores

    @property
    def wins(self) -> list[int]:
        """The games that each seat has won outright."""
        return [self.results[(seat,)] for seat in range(len(self.names))]

    @property
    def totals(self) -> list[int]:
        """Each seat's points in this match."""
        return [sum(row[seat] for row in self.rows) for seat in range(len(self.names))]

    @property
    def champions(self) -> tuple[int, ...]:
        """The seats that have won the match, if it is over."""
        return match_winners(self.totals, self.target, self.rules) if self.target else ()


class ParScore:
    """The best that could be done from the position in which a lone player sat down."""

    def __init__(self, game: Game, since: int) -> None:
        self._since = since
        self.line: list[Move] | None = None
        self.unknown: ParUnknown | None = None
        try:
            self.line = par_line(Game.from_log(game.log, since))
        except ParUnknown as error:
            self.unknown = error.with_traceback(None)
        self.par = None if self.line is None else self.line.count(DRAW)

    def draws(self, game: Game) -> int:
        """The draws made so far."""
        return game.state.moves()[self._since :].count(DRAW)
