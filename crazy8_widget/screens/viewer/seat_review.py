"""The review of one seat in a viewer's game. Its slow searches are made once, when needed."""

from collections.abc import Callable
from functools import cached_property

from ...coach.par import ParUnknown, par_review
from ...coach.reviews import Analysis, review
from ..protocol import ReviewChart
from .charts import DrawsByStep, chance_chart, par_chart
from .viewed_game import ViewedGame


class SeatReview:
    """How well one seat played a game. `progress(done, total)` is called during a search."""

    def __init__(self, game: ViewedGame, seat: int, progress: Callable[[int, int], None]) -> None:
        self.seat = seat
        self._game = game
        self._progress = progress

    @cached_property
    def analysis(self) -> Analysis:
        """The seat's chances and mistakes, against whoever is known to have played."""
        return review(self._game.log, self.seat, self._progress, self._game.levels)

    @cached_property
    def _solitaire_draws(self) -> DrawsByStep | None:
        """For each step of a solitaire, the fewest draws in the whole game after each legal move.

        This is None for a game with more players, or if the solver cannot tell.
        """
        if self._game.log.rules.players > 1:
            return None
        try:
            return par_review(self._game.log, self._progress)
        except ParUnknown:
            return None

    def chart(self) -> ReviewChart:
        """Return the review as the viewer shows it, in the current language.

        A solitaire that the solver could work out is charted by its draws. Any other game is
        charted by the chance to win.
        """
        if self._solitaire_draws is not None:
            return par_chart(self._solitaire_draws, self._game.log)
        return chance_chart(self.analysis, self._game.log)
