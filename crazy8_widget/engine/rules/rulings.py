"""What the rules make of some cards played, and of a game that is blocked."""

from collections.abc import Sequence

from ..cards.card import Card
from ..cards.sets import from_bits
from ..events import NO_EFFECTS, Effects, Outcome
from .countdown import Levels
from .fields import RuleFields


def actions(
    rules: RuleFields, cards: Sequence[Card], seat: int, direction: int, owed: int, can_draw: bool
) -> Effects:
    """What cards of one rank do, played by a seat that owed `owed`. A rank has only one job."""
    if cards[0].rank is rules.reverse:
        return Effects(reversed=len(cards) % 2 == 1)
    if cards[0].rank is rules.skip:
        steps = range(1, min(len(cards) + 1, rules.players))
        return Effects(skipped=tuple((seat + direction * step) % rules.players for step in steps))
    if debt := sum([rules.debts[card.index] for card in cards]):
        return Effects(owed=owed + debt) if can_draw else Effects(nothing_to_take=True)
    return NO_EFFECTS


def blocked_outcome(rules: RuleFields, hands: Sequence[int], levels: Levels | None) -> Outcome:
    """Who wins a game that cannot go on, given each hand's mask."""
    if rules.players == 1:
        return Outcome((), "stuck")
    by_points = rules.blocked == "points"
    held = [rules.points(from_bits(hand)) if by_points else hand.bit_count() for hand in hands]
    places = list(zip(levels or [0] * len(held), held, strict=True))
    best = min(places)
    return Outcome(tuple([seat for seat, place in enumerate(places) if place == best]), "blocked")
