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
    """Raise ValueError if these rules cannot be played as a match to `target` points.

    A target of None means that there is no match, which is always allowed.
    """
    if target is not None and rules.countdown:
        raise ValueError(
            "countdown is one long game, so it takes no target. Leave target out, or play a match "
            "under other rules."
        )


def _winners(game: Game) -> tuple[int, ...]:
    """Return the seats that have won a game. Until it ends there are none."""
    return game.outcome.winners if game.outcome else ()


def game_points(game: Game) -> tuple[int, ...]:
    """Return each seat's points for a finished game.

    Under penalty scoring, each scores the cards that they hold. Otherwise a sole winner scores the
    cards that the others hold, and nobody else scores.
    """
    held = [game.rules.points(hand) for hand in game.hands]
    if game.rules.scoring == "penalty" and game.is_over:
        return tuple(held)
    points = [0] * len(held)
    winners = _winners(game)
    if len(winners) == 1:
        points[winners[0]] = sum(held) - held[winners[0]]
    return tuple(points)


def match_winners(totals: Sequence[int], target: int, rules: Rules) -> tuple[int, ...]:
    """Return the seats that have won a match. There are none until a total reaches the target."""
    if max(totals) < target:
        return ()
    best = min(totals) if rules.scoring == "penalty" else max(totals)
    return tuple(seat for seat, total in enumerate(totals) if total == best)


@dataclass
class Scores:
    """The results of one set of players: a tally of games, and with a `target`, a match."""

    names: tuple[str, ...]
    target: int | None
    rules: Rules
    games_by_winners: Counter[tuple[int, ...]] = field(default_factory=Counter)
    points_by_game: list[tuple[int, ...]] = field(default_factory=list)  # in this match, by seat

    def record(self, game: Game, in_match: bool) -> None:
        """Count a finished game in the tally and, if it is `in_match`, its points too.

        The tally counts the games that each set of winners has won. Points are kept only in a
        match, which is when there is a `target` score.
        """
        self.games_by_winners[_winners(game)] += 1
        if self.target and in_match:
            self.points_by_game.append(game_points(game))

    def take_back(self, game: Game, in_match: bool) -> None:
        """Undo `record` for the latest game: take it out of the tally and of any match's points."""
        self.games_by_winners[_winners(game)] -= 1
        if self.target and in_match:
            self.points_by_game.pop()

    def for_next_game(self, names: tuple[str, ...], target: int | None, rules: Rules) -> Scores:
        """Return the scores that the next game starts from, given that game's settings.

        `target` is the points that win a match, or None for no match. The tally of wins starts
        again if the rules change. A match's points start again if the scoring changes, or if there
        is no target. They also start again once the old or the new target has been reached.
        """
        scores = Scores(
            names, target, rules, self.games_by_winners.copy(), self.points_by_game.copy()
        )
        if rules != self.rules:
            scores.games_by_winners.clear()
        scoring_differs = rules.scoring != self.rules.scoring  # Gains and penalties do not add up.
        # `self` judges the points by the old target, and `scores` judges them by the new target.
        target_is_reached = bool(self.seats_that_won_match or scores.seats_that_won_match)
        if scoring_differs or not target or target_is_reached:
            scores.points_by_game.clear()
        return scores

    @property
    def wins(self) -> list[int]:
        """The games that each seat has won outright."""
        return [self.games_by_winners[(seat,)] for seat in range(len(self.names))]

    @property
    def ties(self) -> int:
        """The games that had several winners."""
        return sum(count for winners, count in self.games_by_winners.items() if len(winners) > 1)

    @property
    def totals(self) -> list[int]:
        """Each seat's points in this match."""
        return [sum(row[seat] for row in self.points_by_game) for seat in range(len(self.names))]

    @property
    def seats_that_won_match(self) -> tuple[int, ...]:
        """The seats that have won the match, if it is over."""
        return match_winners(self.totals, self.target, self.rules) if self.target else ()

    @property
    def match_is_under_way(self) -> bool:
        """Whether a match has scored a game, and nobody has won it yet."""
        return bool(self.points_by_game) and not self.seats_that_won_match


@dataclass(frozen=True)
class ParScore:
    """The best that a lone player could do after the first `first_step` moves of a game.

    `winning_moves` is a win with the fewest draws. Without one, `why_unknown` says why the search
    could not tell, or else the game cannot be won.
    """

    first_step: int
    winning_moves: list[Move] | None = None
    why_unknown: ParUnknown | None = None

    @property
    def par(self) -> int | None:
        """The fewest draws that win, if that is known."""
        return None if self.winning_moves is None else self.winning_moves.count(DRAW)

    def draws(self, game: Game) -> int:
        """Return how many draws the player has made after the game's first `first_step` moves."""
        return game.state.moves()[self.first_step :].count(DRAW)


def find_par(game: Game, first_step: int) -> ParScore | None:
    """Return the win with the fewest draws (par) from a solitaire after `first_step` moves.

    If the search cannot tell, the ParScore holds the reason. A game for several players has no par,
    and gives None.
    """
    if game.rules.players > 1:
        return None
    try:
        return ParScore(first_step, winning_moves=par_line(Game.from_log(game.log, first_step)))
    except ParUnknown as error:
        # The traceback is dropped, since it would keep the search's memory alive.
        return ParScore(first_step, why_unknown=error.with_traceback(None))
