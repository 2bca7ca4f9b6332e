"""The tally of games at one table, and the score sheet of its match."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from ..engine.game.game import Game
from ..engine.game.match import game_points, match_winners
from ..engine.rules.rules import Rules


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
