"""What the networks for the family rules make of a position, from numbers that describe it.

training/family_features.h computes the same, and a test holds them equal. Train after a change.
"""

from collections import Counter
from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from ...engine.cards.card import Card, Suit
from ...engine.cards.sets import RANK_BITS, SUIT_BITS, CardSet, from_bits
from ...engine.game.inference import Knowledge
from ...engine.game.view import View
from ...engine.moves import DRAW, Move
from ...engine.rules.rules import actions
from ..masks import whole_ranks, whole_suits
from .network import evaluate, ramp
from .opponents import OpponentLevels


class Position(NamedTuple):
    """A seat's hand, and what all can see. A size counts cards that are about to be taken."""

    hand: int
    sizes: list[int]
    levels: list[int]  # all 1, except under countdown
    turn: int
    direction: int
    top: Card
    suit: Suit
    owed: int
    drawn: int


class FamilyFeatures:
    """Describes the positions that one move, or none, leads to from a view."""

    def __init__(self, view: View, opponents: OpponentLevels) -> None:
        rules = self._rules = view.rules
        self._seat, self._unseen = view.seat, view.hidden.mask
        self._slots = [Counter(hand) for hand in Knowledge(view).hands]
        self._last_plays = {r.seat: r.move for r in view.records if r.move.card}
        self._skips, self._debts = CardSet.of_rank(rules.skip).mask, rules.debt_cards.mask
        self._setting = [*self._of_rules(), opponents.share("easy"), opponents.share("hard")]
        self._setting += ramp(view.stock_size, 1, 4, 12, 30)

    def of(self, at: Position) -> Iterator[float]:
        """The features of a position."""
        plain = at.hand & ~self._wilds(at, self._seat)
        rival = self._beside(self._seat, at.direction) if at.turn == self._seat else at.turn
        yield from self._setting
        yield from self._of_turn(at)
        yield from self._of_hand(at, plain)
        yield from self._of_shape(plain)
        yield from self._of_plays(at, plain)
        yield from self._of_rival(at, plain, rival)
        yield from self._of_others(at, rival)

    def _of_rules(self) -> Iterator[float]:
        rules = self._rules
        yield from ramp(rules.players - 2, 1, 2, 3)
        yield from (rules.same_rank, rules.draw_ends_turn, rules.stacking)
        yield rules.empty_stock == "reshuffle"
        yield 1 if rules.draw_ends_turn else 1 / (rules.draw_limit or 99)
        yield from (bool(rules.last_card), min(2, sum(rules.debts) / 8), bool(self._skips))

    def _of_turn(self, at: Position) -> Iterator[float]:
        yield from ramp(self._beside(0, (self._seat - at.turn) * at.direction), 1, 2, 4)
        yield from (at.drawn > 0, at.drawn == self._rules.draw_limit)
        yield from ramp(at.owed * (at.turn == self._seat), 2, 4, 10)
        yield from ramp(at.owed * (at.turn != self._seat), 2, 4, 10)

    def _of_hand(self, at: Position, plain: int) -> Iterator[float]:
        rules, hand, size = self._rules, at.hand, at.sizes[self._seat]
        turns = whole_ranks(plain).bit_count() // 4 if rules.same_rank else plain.bit_count()
        debt = sum([rules.debts[card.index] for card in from_bits(hand & self._debts)])
        yield from ramp(size, 1, 2, 3, 4, 6, 9, 14, 24)
        yield from ramp(size - hand.bit_count(), 1, 3, 9)
        yield from ramp(turns, 1, 2, 3, 4, 6, 10)
        yield from ramp((hand ^ plain).bit_count(), 1, 2, 4)
        yield from ramp(debt, 2, 4, 7, 13)
        yield from ramp((hand & self._skips).bit_count(), 1, 2, 4)
        yield (hand & CardSet.of_rank(rules.reverse).mask).bit_count() / 2

    def _of_shape(self, plain: int) -> Iterator[float]:
        """How well the cards lead to each other. A lone card is the only one of its suit."""
        suits = [plain & suit for suit in SUIT_BITS if plain & suit]
        lone = sum([cards for cards in suits if cards.bit_count() == 1])
        linked = [cards & whole_ranks(plain ^ cards) for cards in suits]
        yield from ramp(len(suits), 1, 2, 3, 4)
        yield from ramp(max([cards.bit_count() for cards in suits], default=0), 2, 4, 8)
        yield from ramp((lone & ~sum(linked)).bit_count(), 1, 3)
        yield sum(map(bool, linked)) / 4
        yield from (_part(whole(plain), self._unseen) for whole in (whole_ranks, whole_suits))
        yield from (bool(plain & ~lone & cards) for cards in (self._skips, self._debts))

    def _of_plays(self, at: Position, plain: int) -> Iterator[float]:
        """What the seat could play on this pile."""
        fits = at.hand & self._fitting(at, self._seat)
        yield from ramp((plain & SUIT_BITS[at.suit.value]).bit_count(), 1, 2, 4)
        yield bool(plain & RANK_BITS[at.top.rank.index])
        yield from map(bool, (fits, fits & plain, fits & self._skips, fits & self._debts))
        yield bool(plain & whole_ranks(fits) & ~fits)
        yield bool(fits) and whole_ranks(at.hand).bit_count() == 4
        yield bool(fits) and at.turn == self._seat

    def _of_rival(self, at: Position, plain: int, rival: int) -> Iterator[float]:
        """What the first opponent to move may hold."""
        fits, wilds, unseen = self._fitting(at, rival), self._wilds(at, rival), self._unseen
        suit, rank = SUIT_BITS[at.suit.value], RANK_BITS[at.top.rank.index]
        yield from ramp(at.sizes[rival], 1, 2, 3, 4, 6, 9, 14)
        for cards in (fits, suit, rank, wilds, self._debts, whole_suits(plain)):
            yield self._lacks(rival, cards)
        yield from (self._lacks(rival, fits) * (at.turn != self._seat), _part(fits, unseen))
        for cards, usual in ((rank, 3), (suit, 8), (wilds, 4)):
            yield (unseen & cards).bit_count() / usual
        yield _part(whole_ranks(plain) | whole_suits(plain), unseen & fits & ~wilds)
        move = self._last_plays.get(rival)
        called = move and move.suit
        led = called or (move and move.card and move.card.suit)
        yield from (led is at.suit, called is at.suit, bool(called))
        yield bool(led and plain & SUIT_BITS[led.value])

    def _of_others(self, at: Position, rival: int) -> Iterator[float]:
        """The seats beside these two, and the race with the opponent who leads."""
        before, mine = self._beside(self._seat, -at.direction), at.levels[self._seat]
        others = list(zip(at.levels, at.sizes, strict=True))
        del others[self._seat]
        level, size = min(others)
        yield from ramp(at.sizes[before], 1, 2, 5)
        yield self._lacks(before, SUIT_BITS[at.suit.value])
        yield from ramp(at.sizes[self._beside(rival, at.direction)], 1, 2, 5)
        yield from ramp(size, 1, 2, 3, 5, 8, 14)
        yield (sum(at.sizes) - at.sizes[self._seat]) / 8 / len(others)
        yield (sum(at.levels) - mine) / 8 / len(others)
        yield from ramp(mine - 1, 1, 2, 3, 5, 9) + ramp(level - 1, 1, 2, 3, 5, 9)
        yield from ramp(at.levels[rival] - level, 1, 3)
        yield from ramp(level - mine, 1, 2, 5) + ramp(mine - level, 1, 2, 5)

    def _beside(self, seat: int, steps: int) -> int:
        return (seat + steps) % self._rules.players

    def _wilds(self, at: Position, seat: int) -> int:
        levels = tuple(at.levels) if self._rules.countdown else None
        return RANK_BITS[self._rules.wild_rank(levels, seat).index]

    def _fitting(self, at: Position, seat: int) -> int:
        wild = self._rules.wild_rank(tuple(at.levels) if self._rules.countdown else None, seat)
        return self._rules.fitting(at.top, at.suit, at.owed * (seat == at.turn), wild).mask

    def _lacks(self, seat: int, cards: int) -> float:
        """Roughly, the chance that a seat holds none of these cards."""
        return prod([(1 - _part(cards, slot)) ** n for slot, n in self._slots[seat].items()])


def _part(cards: int, among: int) -> float:
    return (cards & among).bit_count() / (among.bit_count() or 1)


_IDLE_COST = 0.01  # The networks never drew or passed by choice, so that is never rated best.


class FamilyEvaluation:
    """Rates a view, and the position after each of its moves."""

    def __init__(self, view: View, opponents: OpponentLevels) -> None:
        self._view, self._features = view, FamilyFeatures(view, opponents)
        self._network = "countdown" if view.rules.countdown else "family"

    def of_waiting(self) -> float:
        """The chance to win while another seat is to move, or this one has no card to play."""
        return self._rate(standing(self._view))

    def of_moves(self, moves: list[Move]) -> dict[Move, float]:
        """The chance to win after each of the seat's moves."""
        rated = {move: self._rate(after(self._view, move)) for move in moves}
        plays = [chance for move, chance in rated.items() if move.card]
        ceiling = max(plays) - _IDLE_COST if plays and not self._view.owed else 1
        return {move: rated[move] if move.card else min(rated[move], ceiling) for move in moves}

    def _rate(self, at: Position) -> float:
        if not at.sizes[self._view.seat]:
            return 1.0
        return evaluate(self._features.of(at), self._network)


def standing(view: View) -> Position:
    """A view's position, once any cards that are due for a player's own play are taken."""
    sizes, turn, owed = list(view.hand_sizes), view.turn, view.owed
    if view.cards_due:
        sizes[turn] += owed
        turn, owed = view.cards_due.next_turn, view.cards_due.next_owed
    levels, suit = list(view.levels or [1] * len(sizes)), view.suit or view.top.suit
    hand = view.held.mask
    return Position(hand, sizes, levels, turn, view.direction, view.top, suit, owed, view.drawn)


def after(view: View, move: Move) -> Position:
    """The position after a move of the view's seat. A test holds it to the engine's."""
    at, rules, seat = standing(view), view.rules, view.seat
    if move.card is None:
        return at if view.cards_due else _after_no_play(view, at, move)
    can_draw = view.stock_size > 0 or rules.empty_stock == "reshuffle"
    effects = actions(rules, move.cards, seat, at.direction, at.owed, can_draw)
    direction = -at.direction if effects.reversed else at.direction
    at.sizes[seat] -= len(move.cards)
    if not at.sizes[seat]:
        at.sizes[seat] = at.levels[seat] = at.levels[seat] - 1
    if view.forgets(move) and can_draw:
        at.sizes[seat] += rules.last_card or 0
    turn = (seat + direction * (1 + len(effects.skipped))) % rules.players
    hand, suit = at.hand ^ move.mask, move.suit or move.card.suit
    return Position(hand, at.sizes, at.levels, turn, direction, move.card, suit, effects.owed, 0)


def _after_no_play(view: View, at: Position, move: Move) -> Position:
    if move is DRAW:
        at.sizes[view.seat] += at.owed or 1
        if not (at.owed or view.rules.draw_ends_turn):
            return at._replace(drawn=at.drawn + 1)
    return at._replace(turn=(at.turn + at.direction) % view.rules.players, owed=0, drawn=0)
