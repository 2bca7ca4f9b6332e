"""How likely another seat is to hold each unseen card, from what it drew and chose to play.

A forced draw rules cards out. A choice only shifts the odds, since a person may play any way.
"""

from collections.abc import Iterator, Sequence
from math import fsum
from typing import NamedTuple

from ...engine.cards.card import Card
from ...engine.cards.sets import ALL_BITS, SUIT_BITS, CardSet
from ...engine.events import Record
from ...engine.game.view import View
from ...engine.moves import DRAW, Move

# Factors on the odds, fitted to games against a mix of medium and easy.
_PASSED_OVER = 0.6  # a plain card that could have been played instead
_PASSED_OVER_FOR_WILD = 0.25
_CALLED = 2.5  # a card of the suit that was called


class _Turn(NamedTuple):
    """A seat's draws, and the play or pass that followed them (None if nothing did)."""

    seat: int
    fits: int
    drawn: int
    forced: bool
    move: Move | None
    card: Card | None


class Beliefs:
    """`held` maps each unseen card's bit to the chance that `seat` holds it."""

    def __init__(self, view: View, seat: int) -> None:
        # Before a reshuffle the stock ran out, so little from earlier is worth replaying.
        records = view.records
        since = max([at for at, r in enumerate(records) if r.effects.reshuffled.mask], default=0)
        restocked = records[since].effects.reshuffled.mask if records else 0
        turns = list(_turns(records[since:]))
        shown = CardSet.of(t.card for t in turns if t.card and t.seat != view.seat)
        self._wilds = view.rules.wild_cards.mask
        self.held, self.size = {card.bit: 0.0 for card in view.hidden | shown}, 0
        growth = sum(turn.drawn - bool(turn.card) for turn in turns if turn.seat == seat)
        self._gain(view.hand_sizes[seat] - growth, ~restocked)
        for turn in turns:
            if turn.seat == seat:
                self._watch(turn)
            elif turn.card:
                self.held.pop(turn.card.bit, None)
        self._balance()
        if not view.stock_size and view.rules.players == 2:
            self.held = dict.fromkeys(self.held, 1.0)

    def rule_out(self, cards: int) -> None:
        """Learn that these cards lie somewhere else."""
        self.held = {bit: chance for bit, chance in self.held.items() if not bit & cards}
        self._balance()

    def _watch(self, turn: _Turn) -> None:
        card = turn.card
        if turn.forced:
            # The last card drawn may fit, unless a pass shows that it did not.
            fresh = int(card is not None or turn.move is None)
            self._scale_odds(turn.fits, 0)
            self._balance()
            self._gain(turn.drawn - fresh, ~turn.fits)
            self._gain(int(turn.move is None), ALL_BITS)
        else:
            self._gain(turn.drawn, ALL_BITS)
            self.size -= card is not None
        if turn.move and card:
            del self.held[card.bit]
            wild = card.bit & self._wilds
            self._scale_odds(
                turn.fits & ~self._wilds, _PASSED_OVER_FOR_WILD if wild else _PASSED_OVER
            )
            if turn.move.suit:
                self._scale_odds(SUIT_BITS[turn.move.suit.value] & ~self._wilds, _CALLED)
            self._balance()

    def _scale_odds(self, cards: int, odds: float) -> None:
        """Multiply the odds of these cards."""
        self.held = {
            bit: chance * odds / (1 + chance * (odds - 1) + 1e-7) if bit & cards else chance
            for bit, chance in self.held.items()
        }

    def _balance(self) -> None:
        """Scale all the odds alike until the chances add up to the hand's size."""
        for _ in range(6):
            missing = self.size - fsum(self.held.values())
            if abs(missing) < 0.003:
                return
            spread = fsum([chance * (1 - chance) for chance in self.held.values()]) + 1e-6
            step = max(-2, min(2, missing / spread))
            self._scale_odds(ALL_BITS, 1 + step if step > 0 else 1 / (1 - step))

    def _gain(self, count: int, among: int) -> None:
        """Add `count` cards to the hand, which could be any of `among`."""
        if count:
            bits = [bit for bit in self.held if bit & among]
            part = min(0.9999, count / max(1, len(bits) - self.size))
            for bit in bits:
                self.held[bit] += (1 - self.held[bit]) * part
            self.size += count


def _turns(records: Sequence[Record]) -> Iterator[_Turn]:
    drawn, forced = 0, False
    for record in records:
        drawn += record.drawn
        move = None if record.move is DRAW else record.move
        if not move or not drawn:  # After a draw, it is the draw that tells of the hand.
            forced = record.forced
        if record.ends_turn or record.move.card or record is records[-1]:
            first, *twins = record.move.cards or [None]
            yield _Turn(record.seat, record.fitting.mask, drawn, forced, move, first)
            yield from (_Turn(record.seat, 0, 0, False, move, card) for card in twins)
            drawn = 0
