"""Scoring a match: games follow one another until a player has the target."""

from collections.abc import Sequence

from ..rules.rules import Rules
from .game import Game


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
