"""One call of a student's game, compared with what the engine says that it should have done."""

from dataclasses import dataclass
from enum import Flag, auto
from functools import cached_property

from .calls import QUESTIONS, CallError, CallReport, CardLayout, ErrorCause, MethodCall, in_order
from .referee import CallKind, PositionReferee, RightResult


class Effect(Flag):
    """The parts of a call's effect. A check looks only at those that its rule is about."""

    NOTHING = 0
    ACCEPTANCE = auto()  # whether the card was played at all
    HANDS = auto()
    PILE = auto()
    STOCK = auto()
    SUIT = auto()
    TURN = auto()
    ANSWER = auto()
    CARDS = ACCEPTANCE | HANDS | PILE | STOCK
    ALL = CARDS | SUIT | TURN | ANSWER


@dataclass(frozen=True)
class Trial:
    """A call that was made in the referee's position, and what the program did."""

    referee: PositionReferee
    call: MethodCall
    report: CallReport

    @property
    def before(self) -> CardLayout:
        """The position in which the call was made."""
        return self.referee.layout

    @property
    def kind(self) -> CallKind:
        """The case that the call tests, such as playing a card of the same rank."""
        # `referee.calls` lists a wild card with one suit only, but a person may name any suit.
        if self.call.card is not None:
            return self.referee.kind_of_play(self.call.card)
        return self.referee.calls[self.call]

    @property
    def error(self) -> CallError | None:
        """The error that stopped the call, or None. Refusing an illegal move is no error."""
        error = self.report.error
        raised_exception = error is not None and error.cause is ErrorCause.EXCEPTION
        is_right_refusal = raised_exception and self.referee.is_refused(self.call)
        return None if is_right_refusal else error

    @property
    def can_be_judged(self) -> bool:
        """Whether the trial shows anything about the program."""
        return self.error is None or self.error.can_be_judged

    def is_right(self, effects: Effect = Effect.ALL) -> bool:
        """Return whether the student's method returned, and did the right thing.

        `effects` has a flag for each part of the outcome that is looked at, such as the pile.
        """
        return self.error is None and (self.wrong_effects & effects) == Effect.NOTHING

    @cached_property
    def nearest_right_result(self) -> RightResult:
        """The right outcome of the call that is most like what the student's program did.

        A question such as `is_over` has only one right outcome, in which nothing has changed.
        """
        if self.call.method in QUESTIONS:
            unchanged = self.before.with_sorted_hands()
            return RightResult(unchanged, moves=(), is_over=self.referee.is_over)
        results = self.referee.right_results(self.call)
        return min(results, key=self._distance)

    def _distance(self, right: RightResult) -> tuple[int, bool]:
        """Return a sort key for how far the program's game is from a right result, nearest first.

        The key starts with the number of parts that differ, such as the pile and the turn. Ties are
        broken by whether the suit to follow differs, because the suit is not counted among those
        parts once the game is over.
        """
        wrong_part_count = len(self._differences(right))
        has_other_suit = right.layout.suit != self.report.after.suit
        return wrong_part_count, has_other_suit

    @cached_property
    def wrong_effects(self) -> Effect:
        """A flag for each part of the outcome, such as the pile, that the call got wrong."""
        wrong = self._differences(self.nearest_right_result)
        if self.call.method in QUESTIONS and not self._has_right_answer():
            wrong |= Effect.ANSWER
        return wrong

    def _differences(self, right: RightResult) -> Effect:
        """Return a flag for each part, such as the pile, in which the game differs from `right`.

        ACCEPTANCE is the flag for whether the card was played at all.
        """
        after = self.report.after.with_sorted_hands()
        differs = {
            Effect.ACCEPTANCE: self.was_played_in(after) != self.was_played_in(right.layout),
            Effect.HANDS: after.hands != right.layout.hands,
            Effect.PILE: after.pile != right.layout.pile,
            Effect.STOCK: after.stock != right.layout.stock,
        }
        if not right.is_over:  # Once the game is over, the suit and the turn no longer matter.
            differs[Effect.SUIT] = after.suit != right.layout.suit
            differs[Effect.TURN] = after.turn != right.layout.turn
        wrong = Effect.NOTHING
        for effect, is_different in differs.items():
            if is_different:
                wrong |= effect
        return wrong

    def was_played_in(self, after: CardLayout) -> bool:
        """Return whether, in `after`, the card given to `play` left the hand or is on the pile."""
        card = self.call.card
        if card is None:
            return False
        return card in after.pile or not any(card in hand for hand in after.hands)

    @property
    def right_answer(self) -> bool | int | None:
        """What `is_over`, `is_won`, `is_lost` or `winner` should return."""
        winners = self.referee.winners
        if self.call.method == "is_over":
            return self.referee.is_over
        if self.call.method == "is_won":
            return bool(winners)
        if self.call.method == "is_lost":
            return self.referee.is_over and not winners
        # The method is `winner`, which returns None for a tie.
        return winners[0] if winners and len(winners) == 1 else None

    def _has_right_answer(self) -> bool:
        """Return whether `playable`, `winner` or a yes-or-no method returned the right value.

        The cards from `playable` may be in any order, and any true or false value serves as a yes
        or a no.
        """
        returned = self.report.returned
        if self.call.method == "playable":
            right_cards = in_order(self.referee.playable)
            return returned.cards is not None and in_order(returned.cards) == right_cards
        if self.call.method == "winner":
            if self.right_answer is None:
                return returned.text == "None"
            return returned.number == self.right_answer
        return returned.truth == self.right_answer
