"""Scoring a match: games follow one another until a player has the target."""

from collections.abc import Sequence

from .cards import Card, Rank
from .game import Game
from .rules import Rules


def card_points(card: Card, rules: Rules) -> int:
    """What a card left in a loser's hand is worth."""
    if rules.is_wild(card):
        return 50
    return 1 if card.rank is Rank.ACE else min(card.rank.value + 2, 10)


def game_points(game: Game) -> tuple[int, ...]:
    """Each seat's points for a finished game. Only a sole winner scores."""
    winners = game.outcome.winners if game.outcome else ()
    held = [sum(card_points(card, game.rules) for card in player.hand) for player in game.players]
    return tuple(sum(held) - own if winners == (seat,) else 0 for seat, own in enumerate(held))


def match_winner(totals: Sequence[int], target: int) -> int | None:
    """The seat that has reached the target, if one has."""
    return next((seat for seat, total in enumerate(totals) if total >= target), None)
