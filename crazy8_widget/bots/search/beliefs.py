"""How likely another seat is to hold each unseen card, from what it drew and chose to play.

A forced draw rules cards out. A choice only shifts the odds, since a person may play any way.
Sets of cards are masks here, and a card is a mask of one bit.
"""

from collections.abc import Iterator, Sequence
from math import fsum
from typing import NamedTuple, Self

from ...engine.cards.card import Card
from ...engine.cards.sets import ALL_BITS, SUIT_BITS, CardSet
from ...engine.events import Record
from ...engine.game.view import View
from ...engine.moves import DRAW, Move

# Factors on the odds, fitted to games against a mix of medium and easy.
_PASSED_OVER_FACTOR = 0.6  # for a card that is not wild, and could have been played instead
_PASSED_OVER_FOR_WILD_FACTOR = 0.25  # the same, when the card that was played is wild
_CALLED_SUIT_FACTOR = 2.5  # for a card of the suit that was called

_NEARLY_CERTAIN = 0.9999  # A chance of exactly 1 has infinite odds, which cannot be scaled.

_BALANCING_STEPS = 6
_CLOSE_ENOUGH = 0.003  # cards
_LEAST_SLOPE = 1e-6  # Without it, chances that are all 0 or 1 would cause a division by zero.
_LONGEST_STEP = 2  # in the log of the odds; a longer step could overshoot


class _Turn(NamedTuple):
    """A seat's draws, and the play or pass that followed them."""

    seat: int
    fitting_mask: int  # the cards that could have been played
    drawn: int
    forced: bool  # the seat held none of those cards when its turn began
    move: Move | None  # None if nothing followed the draws
    card: Card | None  # the card played


class Beliefs:
    """What a view's seat believes of another seat's hand, which has `size` cards.

    `held` maps each unseen card to the chance that the hand has it.
    """

    def __init__(self, wilds: int) -> None:
        self._wilds_mask = wilds
        self.held: dict[int, float] = {}
        self.size = 0

    @classmethod
    def of(cls, view: View, seat: int) -> Self:
        """Return what the view's seat can infer of the hand of `seat`, from the moves so far."""
        beliefs = cls(view.rules.wild_cards.mask)
        beliefs._replay(view, seat)
        return beliefs

    def _replay(self, view: View, seat: int) -> None:
        """Work out `held`, the chance that `seat` holds each unseen card, from the moves made.

        The hand starts as unknown cards, at the deal or at the last reshuffle. Each turn since then
        updates the chances. `held` is keyed by each card's bit.
        """
        records = _since_last_reshuffle(view.records)
        turns = list(_turns(records))
        self.held = {card.bit: 0.0 for card in _unseen_before(turns, view)}
        size_at_start = view.hand_sizes[seat] - _hand_growth(turns, seat)
        # Cards that had just been shuffled into the stock were in nobody's hand.
        reshuffled_mask = records[0].effects.reshuffled.mask if records else 0
        self._add_cards(size_at_start, among=~reshuffled_mask)
        for turn in turns:
            if turn.seat == seat:
                self._learn_from_turn(turn)
            elif turn.card:  # Another seat played this card, so `seat` does not hold it.
                self.held.pop(turn.card.bit, None)
        self._balance()
        # With no stock and no third player, every unseen card must be in the hand of `seat`.
        if view.stock_size == 0 and view.rules.players == 2:
            self.held = dict.fromkeys(self.held, 1.0)

    def rule_out(self, cards: int) -> None:
        """Learn that no card of the bit mask `cards` is in the hand."""
        self.held = {bit: chance for bit, chance in self.held.items() if not bit & cards}
        self._balance()

    def _learn_from_turn(self, turn: _Turn) -> None:
        """Update the chances and the hand's size for one of the seat's own turns.

        A turn is forced if the rules show that the seat began it with no card that fitted.
        """
        if turn.forced:
            self._learn_from_forced_turn(turn)
        else:
            self._add_cards(turn.drawn, among=ALL_BITS)
            if turn.card:
                self.size -= 1
        if turn.move and turn.card:
            self._learn_from_play(turn.card, turn.move, turn.fitting_mask)

    def _learn_from_forced_turn(self, turn: _Turn) -> None:
        """Update the chances for a turn that began with no card that fitted, as the rules show.

        The cards that would have fitted, `turn.fitting_mask`, are ruled out. The cards drawn
        and kept are added. `turn.move` is None if no play or pass followed the draws.
        """
        self._scale_odds(turn.fitting_mask, 0)
        self._balance()
        misfits_mask = ~turn.fitting_mask
        # The seat drew again only after a card that did not fit, so only the last draw can fit.
        draws_before_last = turn.drawn - 1
        if turn.move is None:  # Nothing shows whether the last card fits, so it may be any card.
            self._add_cards(draws_before_last, among=misfits_mask)
            self._add_cards(1, among=ALL_BITS)
        elif turn.card:  # The last card drawn was played, so it is not added.
            self._add_cards(draws_before_last, among=misfits_mask)
        else:  # The pass shows that no card drawn fitted.
            self._add_cards(turn.drawn, among=misfits_mask)

    def _learn_from_play(self, card: Card, move: Move, fitting_mask: int) -> None:
        """Update the chances for the seat's choice to play `card`, in `move`.

        `fitting_mask` has the cards that could have been played. The seat played none of the
        others, so it is less likely to hold them. It is more likely to hold a suit that it named.
        """
        del self.held[card.bit]
        factor = (
            _PASSED_OVER_FOR_WILD_FACTOR if card.bit & self._wilds_mask else _PASSED_OVER_FACTOR
        )
        self._scale_odds(fitting_mask & ~self._wilds_mask, factor)
        called_suit = move.suit
        if called_suit:
            self._scale_odds(SUIT_BITS[called_suit.value] & ~self._wilds_mask, _CALLED_SUIT_FACTOR)
        self._balance()

    def _scale_odds(self, cards_mask: int, factor: float) -> None:
        """Multiply the odds, chance / (1 - chance), of each card in `cards_mask` by a factor."""
        tiny = 1e-7  # so that a certain card can be ruled out without dividing by zero
        scaled = {}
        for bit, chance in self.held.items():
            if bit & cards_mask:
                held_weight = chance * factor
                total_weight = 1 + chance * (factor - 1)  # that is, held_weight + (1 - chance)
                scaled[bit] = held_weight / (total_weight + tiny)
            else:
                scaled[bit] = chance
        self.held = scaled

    def _balance(self) -> None:
        """Scale all the cards' odds alike, until their chances add up to the hand's `size`.

        The factor is found by a few steps of Newton's method.
        """
        for _ in range(_BALANCING_STEPS):
            shortfall = self.size - fsum(self.held.values())  # in cards; below 0 for an excess
            if abs(shortfall) < _CLOSE_ENOUGH:
                return
            # The slope is how fast the chances' total grows with the log of the odds.
            slope = fsum([chance * (1 - chance) for chance in self.held.values()]) + _LEAST_SLOPE
            newton_step = shortfall / slope
            log_factor = max(-_LONGEST_STEP, min(_LONGEST_STEP, newton_step))
            # This is roughly exp(log_factor). Unlike `exp`, it is the same on every platform.
            factor = 1 + log_factor if log_factor > 0 else 1 / (1 - log_factor)
            self._scale_odds(ALL_BITS, factor)

    def _add_cards(self, count: int, among: int) -> None:
        """Add `count` unknown cards to the hand. Each could be any card of the bit mask `among`.

        This raises the chance in `held` of each such card, though never quite to certainty.
        """
        if count == 0:
            return
        candidates = [bit for bit in self.held if bit & among]
        # The hand has `size` cards already, so about this many candidates are left to be added.
        available_count = max(1, len(candidates) - self.size)
        chance_to_be_added = min(_NEARLY_CERTAIN, count / available_count)
        for bit in candidates:
            chance_not_yet_held = 1 - self.held[bit]
            self.held[bit] += chance_not_yet_held * chance_to_be_added
        self.size += count


def _since_last_reshuffle(records: Sequence[Record]) -> Sequence[Record]:
    """Return the records of the moves from the last reshuffle on, or all if there was none.

    Earlier moves would tell little about the hands.
    """
    for step in reversed(range(len(records))):
        if records[step].effects.reshuffled.mask:
            return records[step:]
    return records


def _unseen_before(turns: Sequence[_Turn], view: View) -> CardSet:
    """Return the cards that a view's seat cannot see, and those that others played in `turns`."""
    played_by_others = [turn.card for turn in turns if turn.card and turn.seat != view.seat]
    return view.hidden | CardSet.of(played_by_others)


def _hand_growth(turns: Sequence[_Turn], seat: int) -> int:
    """Return how many more cards a seat drew than it played in these turns."""
    own_turns = [turn for turn in turns if turn.seat == seat]
    plays = [turn for turn in own_turns if turn.card]
    return sum(turn.drawn for turn in own_turns) - len(plays)


def _turns(records: Sequence[Record]) -> Iterator[_Turn]:
    """Group moves into turns: a seat's draws, together with any play or pass that follows them."""
    draw_count = 0  # in the turn so far
    began_stuck = False  # whether the seat is known to have begun the turn with no card that fitted
    for record in records:
        draw_count += record.drawn
        # A play or pass that follows a draw tells nothing of the hand that began the turn.
        tells_of_starting_hand = record.move is DRAW or draw_count == 0
        if tells_of_starting_hand:
            began_stuck = record.forced
        is_play = record.move.card is not None
        is_last_record = record is records[-1]  # A turn that is still under way is yielded too.
        if record.ends_turn or is_play or is_last_record:
            yield from _turns_ending_in(record, draw_count, began_stuck)
            draw_count = 0


def _turns_ending_in(record: Record, draw_count: int, began_stuck: bool) -> Iterator[_Turn]:
    """Yield the turn whose last move is `record`, and in which `draw_count` cards were drawn.

    `began_stuck` says that the seat began it with no card that fitted. A `_Turn` has one card at
    most, so a play of several cards yields one more turn for each card after the first.
    """
    play_or_pass = None if record.move is DRAW else record.move
    seat, cards = record.seat, record.move.cards
    first_card = cards[0] if cards else None
    yield _Turn(seat, record.fitting.mask, draw_count, began_stuck, play_or_pass, first_card)
    for card in cards[1:]:
        yield _Turn(seat, fitting_mask=0, drawn=0, forced=False, move=play_or_pass, card=card)
