"""The habits that win games, and whether one of them makes a move better than another move.

Each habit is a function of a `MoveComparison`. It returns its explanation if the advised move
follows the habit and the other move does not, and otherwise None. benchmarks/habits.py measures
what the habits are worth.
"""

from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import NamedTuple

from ..bots.search.hard import Search
from ..engine.cards.card import Card, Rank, Suit
from ..engine.cards.sets import CardSet
from ..engine.events import Effects
from ..engine.game.inference import sample_state
from ..engine.game.view import View
from ..engine.moves import DRAW, Move
from ..engine.sentences.narration import takeable_debt
from . import sentences
from .explanations import Explanation

_HANDS_SAMPLED = 600
_LEAST_PROBABLE_CHANCE = 0.7  # the least chance that is called "probably"
_LEAST_CHANCE_DIFFERENCE = 0.04  # the least difference in chance that is called "more likely"


class MoveComparison:
    """An advised `move`, and an `other_move` that the same seat could make in its place."""

    def __init__(self, search: Search, move: Move, other_move: Move) -> None:
        self.search = search
        self.view = search.view
        self.move = move
        self.other_move = other_move

    @cached_property
    def after_move(self) -> View:
        """The seat's view after the move."""
        return view_after(self.view, self.move)

    @cached_property
    def after_other(self) -> View:
        """The seat's view after the other move."""
        return view_after(self.view, self.other_move)

    @property
    def effects(self) -> Effects:
        """What the move does besides moving cards."""
        return self.after_move.records[-1].effects

    @property
    def other_effects(self) -> Effects:
        """What the other move does besides moving cards."""
        return self.after_other.records[-1].effects

    @property
    def differing_suits(self) -> tuple[Suit, Suit] | None:
        """The suit to follow after the advised move, and the suit to follow after the other move.

        The value is None unless the advised move plays a card and the two suits differ.
        """
        suit = self.after_move.suit
        other_suit = self.after_other.suit
        if self.move.card is None or suit is None or other_suit is None or suit is other_suit:
            return None
        return suit, other_suit

    @property
    def next_opponent(self) -> int | None:
        """The seat whose turn follows the advised move, or None if the same seat moves again."""
        next_seat = self.after_move.turn
        return None if next_seat == self.view.seat else next_seat

    @property
    def same_opponent_follows_both(self) -> bool:
        """Whether both moves give the turn to one and the same opponent."""
        return self.next_opponent is not None and self.next_opponent == self.after_other.turn

    def chance_next_lacks(self, cards: CardSet) -> float:
        """Return the estimated chance that the next player holds none of these cards."""
        hands = self._next_players_hands
        return len([hand for hand in hands if not hand & cards]) / len(hands)

    @cached_property
    def _next_players_hands(self) -> list[CardSet]:
        """Many random hands that the next player could hold, given what the advised seat saw."""
        sampler = self.search.playouts.sampler
        seat = self.after_move.turn
        return [CardSet(sampler.sample().hands[seat]) for _ in range(_HANDS_SAMPLED)]


def view_after(view: View, move: Move) -> View:
    """Return what the view's seat would see after making a move.

    A view cannot be played on, so the move is made in a game whose hidden cards are dealt at
    random. Any card that the move draws is therefore made up, and all else is certain.
    """
    state = sample_state(view, Random(0))
    state.apply(move)
    return View(state, view.seat, view.names)


def find_habit(comparison: MoveComparison) -> Explanation | None:
    """Return the explanation of the first rule of thumb that favours the advised move, or None."""
    habits = _SOLITAIRE_HABITS if comparison.view.rules.players == 1 else _HABITS
    for habit in habits:
        explanation = habit(comparison)
        if explanation is not None:
            return explanation
    return None


def _say_last_card(comparison: MoveComparison) -> Explanation | None:
    """Return the advice to say "last card", if only the other move is penalised for forgetting."""
    search = comparison.search
    if search.is_penalised(comparison.move):
        return None
    if search.is_penalised(comparison.other_move):
        penalty = takeable_debt(comparison.after_other)
        return Explanation(sentences.say_last_card, penalty)
    return None


def _go_down_a_level(comparison: MoveComparison) -> Explanation | None:
    """Return the advice to empty the hand in Countdown, if only the advised move does so."""
    level = comparison.effects.level
    if level is None or comparison.other_effects.level is not None:
        return None
    return Explanation(sentences.go_down_a_level, level)


def _skip_players(comparison: MoveComparison) -> Explanation | None:
    """Return the advice to skip opponents, if the advised move skips more than the other move."""
    skipped = comparison.effects.skipped
    view = comparison.view
    if len(skipped) <= len(comparison.other_effects.skipped):
        return None
    each_seat_once = dict.fromkeys(skipped)
    names = tuple(view.names[seat] for seat in each_seat_once if seat != view.seat)
    return Explanation(sentences.skip_players, names)


def _make_debt(comparison: MoveComparison) -> Explanation | None:
    """Return the advice to make the next player take cards, or None.

    The advice applies if that player owes more cards after the advised move than after the move
    that it is compared with.
    """
    effects = comparison.effects
    mover_takes_cards_first = effects.to_take > 0  # as a penalty, or for a new Countdown level
    if mover_takes_cards_first:  # That may empty the stock, and then nothing would be owed.
        return None
    if effects.owed <= comparison.other_effects.owed:
        return None
    return Explanation(sentences.make_debt, effects.owed)


def _shed_more(comparison: MoveComparison) -> Explanation | None:
    """Return the advice to play several cards, if the advised move plays more than the other.

    Return None otherwise, or if the advised move plays only one card.
    """
    count = len(comparison.move.cards)
    if count < 2 or count <= len(comparison.other_move.cards):
        return None
    return Explanation(sentences.shed_more, count)


def _take_debt(comparison: MoveComparison) -> Explanation | None:
    """Return the advice to take the cards owed and keep the playable cards, or None.

    The advice applies if the advised move is a draw while cards are owed.
    """
    view = comparison.view
    if comparison.move is not DRAW or not view.owed:
        return None
    return Explanation(sentences.take_debt, takeable_debt(view), tuple(view.playable))


def _save_wild(comparison: MoveComparison) -> Explanation | None:
    """Return the advice to keep a wild card, if only the other move plays one."""
    view = comparison.view
    wild = comparison.other_move.card
    if wild is None or not view.is_wild(wild) or view.is_wild(comparison.move.card):
        return None
    return Explanation(sentences.save_wild, comparison.move, wild)


def _save_action_cards(comparison: MoveComparison) -> Explanation | None:
    """Return the advice to keep skip cards and draw cards, if the other move plays more of them."""
    rules = comparison.view.rules
    attacks = rules.debt_cards | CardSet.of_rank(rules.skip)
    spent = CardSet.of(comparison.move.cards) & attacks
    other_spent = CardSet.of(comparison.other_move.cards) & attacks
    if len(spent) >= len(other_spent):
        return None
    return Explanation(sentences.save_action_cards, tuple(other_spent - spent))


def _used_up_suit(comparison: MoveComparison) -> Explanation | None:
    """Return the advice to leave on the pile a suit that nobody else can follow, or None.

    The advice applies if no hidden card has the advised move's suit, while some have the suit of
    the move that it is compared with.
    """
    if comparison.differing_suits is None or comparison.next_opponent is None:
        return None
    suit, other_suit = comparison.differing_suits
    hidden = comparison.view.hidden
    if _count_suit(hidden, suit) == 0 and _count_suit(hidden, other_suit) > 0:
        return Explanation(sentences.used_up_suit, suit)
    return None


def _stuck_on_suit_before(comparison: MoveComparison) -> Explanation | None:
    """Return the advice to leave a suit that the next player once could not follow, or None.

    The advice applies if that player probably still has none of the advised move's suit. The player
    must also be likelier to lack that suit than the other move's suit.
    """
    opponent = comparison.next_opponent
    if comparison.differing_suits is None or opponent is None:
        return None
    suit, other_suit = comparison.differing_suits
    if not _was_stuck_on(comparison.view, opponent, suit):
        return None
    chance = comparison.chance_next_lacks(CardSet.of_suit(suit))
    if chance < _LEAST_PROBABLE_CHANCE:
        return None
    other_chance = comparison.chance_next_lacks(CardSet.of_suit(other_suit))
    if chance <= other_chance:
        return None
    return Explanation(sentences.drew_on, comparison.view.names[opponent], suit)


def _was_stuck_on(view: View, seat: int, suit: Suit) -> bool:
    """Return whether a seat has had to draw or pass because it could not follow a suit.

    Taking the cards owed after a card such as a draw two does not count.
    """
    return any(
        record.seat == seat and record.suit is suit and record.forced and not record.owed
        for record in view.records
    )


def _likely_stuck(comparison: MoveComparison) -> Explanation | None:
    """Return the advice to leave what the next player cannot follow, or None.

    The advice applies if both moves play cards and give the turn to the same opponent, who is
    clearly likelier to hold no card that fits after the advised move.
    """
    both_play = comparison.move.cards and comparison.other_move.cards
    if not (both_play and comparison.same_opponent_follows_both):
        return None
    chance = comparison.chance_next_lacks(comparison.after_move.fitting)
    other_chance = comparison.chance_next_lacks(comparison.after_other.fitting)
    if chance - other_chance < _LEAST_CHANCE_DIFFERENCE:
        return None
    return Explanation(sentences.likely_stuck, chance, other_chance)


class _CountedReason(NamedTuple):
    """An explanation that compares two counts of cards, and the difference between the counts."""

    explanation: Explanation
    margin: int


def _advice_from_counts(comparison: MoveComparison) -> Explanation | None:
    """Return the advice to leave a long suit, a scarce suit or a scarce rank on top, or None.

    If several of these favour the advised move, the advice with the widest margin in cards wins.
    """
    candidates = [_long_suit(comparison)]
    if comparison.next_opponent is not None:
        candidates += [_scarce_suit(comparison), _scarce_rank(comparison)]
    reasons = [reason for reason in candidates if reason is not None]
    if not reasons:
        return None
    return max(reasons, key=lambda reason: reason.margin).explanation


def _long_suit(comparison: MoveComparison) -> _CountedReason | None:
    """Return the advice to leave on the pile the suit of which the hand has more, or None.

    The advice applies if the hand has more cards of the advised move's suit than of the other
    move's, not counting wild cards. A card of that suit must also be left after the move.
    """
    if comparison.differing_suits is None or comparison.other_move.card is None:
        return None
    suit, other_suit = comparison.differing_suits
    view = comparison.view
    non_wilds = view.held - CardSet.of_rank(view.wild)
    count = _count_suit(non_wilds, suit)
    other_count = _count_suit(non_wilds, other_suit)
    can_play_again = _count_suit(non_wilds & comparison.after_move.held, suit) > 0
    if count <= other_count or not can_play_again:
        return None
    facts = (suit, count, other_suit, other_count)
    longest_count = max(_count_suit(non_wilds, each) for each in Suit)
    if count == longest_count:
        explanation = Explanation(sentences.long_suit, *facts, stays=suit is view.suit)
    else:  # A third suit is longer still, so the advice must not call this one the long suit.
        explanation = Explanation(sentences.easier_suit, *facts)
    return _CountedReason(explanation, margin=count - other_count)


def _scarce_suit(comparison: MoveComparison) -> _CountedReason | None:
    """Return the advice to leave a suit that is hard to follow, or None.

    The advice applies if the stock and the other hands have fewer cards of the advised move's suit
    than of the other move's.
    """
    if comparison.differing_suits is None:
        return None
    suit, other_suit = comparison.differing_suits
    count = _count_suit(comparison.view.hidden, suit)
    other_count = _count_suit(comparison.view.hidden, other_suit)
    if count >= other_count:
        return None
    explanation = Explanation(sentences.scarce_suit, suit, count, other_suit, other_count)
    return _CountedReason(explanation, margin=other_count - count)


def _scarce_rank(comparison: MoveComparison) -> _CountedReason | None:
    """Return the advice to leave a rank that is hard to match, or None.

    The advice applies if neither move is wild, and the stock and the other hands have fewer cards
    of the advised move's rank than of the other move's.
    """
    view = comparison.view
    card = comparison.move.card
    other_card = comparison.other_move.card
    if card is None or other_card is None or view.is_wild(card) or view.is_wild(other_card):
        return None
    count = _count_rank(view.hidden, card.rank)
    other_count = _count_rank(view.hidden, other_card.rank)
    if count >= other_count:
        return None
    explanation = Explanation(sentences.scarce_rank, card.rank, count, other_card.rank, other_count)
    return _CountedReason(explanation, margin=other_count - count)


def _save_scarce_rank(comparison: MoveComparison) -> Explanation | None:
    """Return the advice to save a card that is hard to match, or None.

    The advice is about `kept`, the card that the other move would play. It applies if fewer hidden
    cards have the rank of `kept` than of the advised card, and the next player could probably play
    on `kept` now anyway.
    """
    view = comparison.view
    card = comparison.move.card
    kept = comparison.other_move.card
    if card is None or kept is None or view.is_wild(card) or view.is_wild(kept):
        return None
    kept_is_scarcer = _count_rank(view.hidden, kept.rank) < _count_rank(view.hidden, card.rank)
    if not (kept_is_scarcer and comparison.same_opponent_follows_both):
        return None
    chance_to_play = 1 - comparison.chance_next_lacks(comparison.after_other.fitting)
    if chance_to_play < _LEAST_PROBABLE_CHANCE:
        return None
    return Explanation(sentences.save_scarce_rank, kept)


def _avoid_called_suit(comparison: MoveComparison) -> Explanation | None:
    """Return the advice to avoid the suit that the next player wants, or None.

    The advice applies if that player's last play called the suit that the other move would leave.
    """
    opponent = comparison.next_opponent
    if comparison.differing_suits is None or opponent is None:
        return None
    _, other_suit = comparison.differing_suits
    records = comparison.view.records
    plays = [record.move for record in records if record.seat == opponent and record.move.card]
    # A move's `suit` is the suit that it called, and is None if it called none.
    last_called_suit = plays[-1].suit if plays else None
    if last_called_suit is not other_suit:
        return None
    return Explanation(sentences.avoid_called_suit, other_suit)


def _keep_set(comparison: MoveComparison) -> Explanation | None:
    """Return the advice to keep cards of one rank together, or None.

    The advice applies if the rules let such cards be played at once, the other move plays from a
    rank of which the hand has two or more, and the advised move keeps them all.
    """
    view = comparison.view
    other_card = comparison.other_move.card
    if not view.rules.same_rank or other_card is None or view.is_wild(other_card):
        return None
    same_rank = view.held & CardSet.of_rank(other_card.rank)
    advised_move_keeps_all = all(card in comparison.after_move.held for card in same_rank)
    if len(same_rank) >= 2 and advised_move_keeps_all:
        return Explanation(sentences.keep_set, tuple(same_rank))
    return None


def _plan_next_play(comparison: MoveComparison) -> Explanation | None:
    """Return the advice to plan the next play, or None.

    The advice applies if more of the hand's remaining cards go on the advised play than on the
    other play.
    """
    if comparison.move.card is None or comparison.other_move.card is None:
        return None
    count = _count_next_plays(comparison.view, comparison.after_move)
    other_count = _count_next_plays(comparison.view, comparison.after_other)
    if count <= other_count:
        return None
    return Explanation(sentences.plan_next_play, count, other_count)


def _count_next_plays(before: View, after: View) -> int:
    """Return how many of a seat's cards go on the card that the seat has just played.

    `before` and `after` are the seat's views on either side of that play.
    """
    # In Countdown, a play that empties the hand changes the wild rank. Using the rank from before
    # the play keeps the counts for two different plays comparable.
    return len(after.held & after.rules.fitting(after.top, after.suit, wild=before.wild))


def _keep_link(comparison: MoveComparison) -> Explanation | None:
    """Return the advice to keep a card that links two suits, or None.

    The advice applies if the other move plays a card whose rank the hand also holds in another
    suit, and the advised move plays a different rank.
    """
    kept = comparison.other_move.card
    card = comparison.move.card
    if kept is None or card is None or kept.rank is card.rank or comparison.view.is_wild(kept):
        return None
    for partner in comparison.view.held & CardSet.of_rank(kept.rank):
        if partner is not kept:
            return Explanation(sentences.keep_link, kept, partner)
    return None


def _call_for_odd_card(comparison: MoveComparison) -> Explanation | None:
    """Return the advice to call the suit of an odd card, or None.

    An odd card shares no suit or rank with the rest of the hand. The advice applies if the advised
    move calls the suit of such a card, and the other move's suit has none.
    """
    calls_a_suit = comparison.move.suit is not None
    if comparison.differing_suits is None or not calls_a_suit:
        return None
    called_suit, other_suit = comparison.differing_suits
    odd_card = _odd_card(comparison.view, called_suit)
    other_odd_card = _odd_card(comparison.view, other_suit)
    if odd_card is not None and other_odd_card is None:
        return Explanation(sentences.call_for_odd_card, odd_card)
    return None


def _odd_card(view: View, suit: Suit) -> Card | None:
    """Return the hand's only card of `suit`, if the hand has no other card of that card's rank.

    Wild cards are ignored. Return None if there is no such card.
    """
    non_wilds = view.held - CardSet.of_rank(view.wild)
    of_suit = list(non_wilds & CardSet.of_suit(suit))
    if len(of_suit) == 1 and _count_rank(non_wilds, of_suit[0].rank) == 1:
        return of_suit[0]
    return None


def _draw_for_a_run(comparison: MoveComparison) -> Explanation | None:
    """Return the advice to draw in solitaire, or None unless the advised move is a draw.

    The advice says that no run, a way to play out the whole hand, is known. So it is also None if a
    sure win has been found.
    """
    if comparison.move is not DRAW or comparison.search.sure_win:
        return None
    return Explanation(sentences.draw_for_a_run)


def _count_suit(cards: CardSet, suit: Suit) -> int:
    return len(cards & CardSet.of_suit(suit))


def _count_rank(cards: CardSet, rank: Rank) -> int:
    return len(cards & CardSet.of_rank(rank))


Habit = Callable[[MoveComparison], Explanation | None]

# Where several habits speak for a move, the first in the list is named.
_HABITS: tuple[Habit, ...] = (
    _say_last_card,
    _go_down_a_level,
    _skip_players,
    _make_debt,
    _shed_more,
    _take_debt,
    _save_wild,
    _save_action_cards,
    _used_up_suit,
    _stuck_on_suit_before,
    _advice_from_counts,
    _avoid_called_suit,
    _keep_set,
    _plan_next_play,
    _likely_stuck,
    _keep_link,
    _call_for_odd_card,
    _save_scarce_rank,
)
_SOLITAIRE_HABITS: tuple[Habit, ...] = (_draw_for_a_run, _save_wild, _plan_next_play, _keep_link)
