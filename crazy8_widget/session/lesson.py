"""A table that stays on one position: how it is laid out, and the teacher's choices for it."""

from collections.abc import Iterable
from typing import NamedTuple

from ..engine.cards.card import Card, CardLike, CardsLike, Suit, read_cards
from ..engine.cards.piles import Deck
from ..engine.checks import quoted
from ..engine.game.game import Game
from ..engine.rules.rules import Rules


class Lesson(NamedTuple):
    """Whether the person sees every hand, and whether the coach is on offer."""

    face_up: bool = False
    hints: bool = True


def read_lesson(**choices: bool) -> Lesson:
    """Check the choices."""
    for name, value in choices.items():
        if not isinstance(value, bool):
            raise ValueError(f"{name} must be True or False, not {quoted(value)}.")
    return Lesson(**choices)


def lesson_game(
    hand: CardsLike,
    top: CardLike,
    suit: Suit | str | None,
    stock: CardsLike | None,
    others: Iterable[CardsLike] | None,
    seed: int | None,
    rules: Rules,
) -> Game:
    """A position, with whatever it leaves out dealt at random.

    Under two-player rules, `others` may seat more.
    """
    own, below = read_cards(hand), None if stock is None else read_cards(stock)
    if others is None:
        rest = _deal_others({*own, Card(top), *(below or ())}, rules, seed)
    else:
        rest = _read_others(others)
        rules = rules.replace(players=len(rest) + 1) if rules.players == 2 and rest else rules
    return Game.from_position([own, *rest], top, stock=below, suit=suit, rules=rules, seed=seed)


def _read_others(others: Iterable[CardsLike]) -> list[list[Card]]:
    if not isinstance(others, Iterable):
        raise ValueError(f"others must be hands such as ['2C 3C', '4H'], not {quoted(others)}.")
    return [read_cards(hand) for hand in ([others] if isinstance(others, str) else others)]


def _deal_others(named: set[Card], rules: Rules, seed: int | None) -> list[list[Card]]:
    deck, seats = Deck(), rules.players - 1
    deck.shuffle(seed)
    spare = [card for card in deck if card not in named][: seats * rules.cards_dealt]
    if len(spare) < seats:
        raise ValueError("No cards are left for the other hands. Name fewer, or give others.")
    return [spare[seat::seats] for seat in range(seats)]
