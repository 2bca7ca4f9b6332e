"""The habits that win games, and whether one of them speaks for a move against a rival move.

Each habit is a function of a `MoveComparison`. It returns its explanation if the move follows the
habit and the rival does not, and otherwise None. benchmarks/habits.py measures what they are worth.
"""

from collections.abc import Callable
from functools import cached_property
from random import Random

from ..bots.search.hard import Search
from ..engine.cards.card import Card, Rank, Suit
from ..engine.cards.sets import CardSet
from ..engine.events import Effects
from ..engine.game.inference import sample_state
from ..engine.game.view import View
from ..engine.moves import DRAW, Move
from ..engine.sentences.narration import debt_due
from . import sentences
from .explanations import Explanation

_HANDS_SAMPLED = 600
_PROBABLY = 0.7  # the least chance that is called "probably"
_LIKELIER = 0.04  # the least difference in chance that is called "more likely"


class MoveComparison:
    """A move and its rival in one position, with what the seat would see after each."""

    def __init__(self, search: Search, move: Move, rival: Move) -> None:
        self.search = search
        self.view = search.view
        self.move = move
        self.rival = rival

    @cached_property
    def after_move(self) -> View:
        """The seat's view after the move."""
        return view_after(self.view, self.move)

    @cached_property
    def after_rival(self) -> View:
        """The seat's view after the rival move."""
        return view_after(self.view, self.rival)

    @property
    def effects(self) -> Effects:
        """What the move does besides moving cards."""
        return self.after_move.records[-1].effects

    @property
    def rival_effects(self) -> Effects:
        """What the rival move does besides moving cards."""
        return self.after_rival.records[-1].effects

    @property
    def suits(self) -> tuple[Suit, Suit] | None:
        """The suits that the move and the rival leave in force, or None unless they differ."""
        suit = self.after_move.suit
        rival_suit = self.after_rival.suit
        if self.move.card is None or suit is None or rival_suit is None or suit is rival_suit:
            return None
        return suit, rival_suit

    @property
    def next_opponent(self) -> int | None:
        """The seat that must play on the move, or None if the same seat moves again."""
        next_seat = self.after_move.turn
        return None if next_seat == self.view.seat else next_seat

    def chance_next_lacks(self, cards: CardSet) -> float:
        """Return the estimated chance that the player after the move holds none of some cards."""
        hands = self._next_players_hands
        return len([hand for hand in hands if not hand & cards]) / len(hands)

    @cached_property
    def _next_players_hands(self) -> list[CardSet]:
        """Guesses at the hand of the player after the move, from all that the seat has seen."""
        sampler = self.search.rollouts.sampler
        seat = self.after_move.turn
        return [CardSet(sampler.sample().hands[seat]) for _ in range(_HANDS_SAMPLED)]


def view_after(view: View, move: Move) -> View:
    """Return the seat's view after a move. Any card drawn is imagined; all else is certain."""
    state = sample_state(view, Random(0))
    state.apply(move)
    return View(state, view.seat, view.names)


def find_habit(comparison: MoveComparison) -> Explanation | None:
    """Return the strongest habit that speaks for the move against its rival, or None."""
    habits = _SOLITAIRE_HABITS if comparison.view.rules.players == 1 else _HABITS
    for habit in habits:
        explanation = habit(comparison)
        if explanation is not None:
            return explanation
    return None


def _say_last_card(comparison: MoveComparison) -> Explanation | None:
    """Explain a move that avoids the rival's penalty for not saying "last card"."""
    search = comparison.search
    if search.is_fined(comparison.move) or not search.is_fined(comparison.rival):
        return None
    return Explanation(sentences.say_last_card, debt_due(comparison.after_rival))


def _go_down_a_level(comparison: MoveComparison) -> Explanation | None:
    """Explain a move that empties the hand in Countdown, when the rival does not."""
    level = comparison.effects.level
    if level is None or comparison.rival_effects.level is not None:
        return None
    return Explanation(sentences.go_down_a_level, level)


def _skip_players(comparison: MoveComparison) -> Explanation | None:
    """Explain a move that skips more opponents than the rival does."""
    skipped = comparison.effects.skipped
    view = comparison.view
    if len(skipped) <= len(comparison.rival_effects.skipped):
        return None
    names = tuple(view.names[seat] for seat in dict.fromkeys(skipped) if seat != view.seat)
    return Explanation(sentences.skip_players, names)


def _make_debt(comparison: MoveComparison) -> Explanation | None:
    """Explain a move after which the next player owes more cards than after the rival."""
    effects = comparison.effects
    may_lapse = effects.to_take > 0  # The mover takes cards first, and may empty the stock.
    if may_lapse or effects.owed <= comparison.rival_effects.owed:
        return None
    return Explanation(sentences.make_debt, effects.owed)


def _shed_more(comparison: MoveComparison) -> Explanation | None:
    """Explain a move that plays several cards, and more than the rival does."""
    count = len(comparison.move.cards)
    if count < 2 or count <= len(comparison.rival.cards):
        return None
    return Explanation(sentences.shed_more, count)


def _take_debt(comparison: MoveComparison) -> Explanation | None:
    """Explain taking the cards owed, when the rival would answer the debt."""
    view = comparison.view
    if comparison.move is not DRAW or not view.owed:
        return None
    return Explanation(sentences.take_debt, debt_due(view), tuple(view.playable))


def _save_wild(comparison: MoveComparison) -> Explanation | None:
    """Explain a move that plays no wild card, when the rival plays one."""
    view = comparison.view
    wild = comparison.rival.card
    if wild is None or not view.is_wild(wild) or view.is_wild(comparison.move.card):
        return None
    return Explanation(sentences.save_wild, comparison.move, wild)


def _save_action_cards(comparison: MoveComparison) -> Explanation | None:
    """Explain a move that keeps a skip card or a draw card which the rival would spend."""
    rules = comparison.view.rules
    attacks = rules.debt_cards | CardSet.of_rank(rules.skip)
    spent = CardSet.of(comparison.move.cards) & attacks
    rival_spent = CardSet.of(comparison.rival.cards) & attacks
    if len(spent) >= len(rival_spent):
        return None
    return Explanation(sentences.save_action_cards, tuple(rival_spent - spent))


def _used_up_suit(comparison: MoveComparison) -> Explanation | None:
    """Explain a move that leaves a suit which nobody else can hold, when the rival does not."""
    if comparison.suits is None or comparison.next_opponent is None:
        return None
    suit, rival_suit = comparison.suits
    hidden = comparison.view.hidden
    if _count_suit(hidden, suit) > 0 or _count_suit(hidden, rival_suit) == 0:
        return None
    return Explanation(sentences.used_up_suit, suit)


def _drew_on(comparison: MoveComparison) -> Explanation | None:
    """Explain a move to a suit on which the next player was stuck, and probably still is."""
    opponent = comparison.next_opponent
    if comparison.suits is None or opponent is None:
        return None
    suit, rival_suit = comparison.suits
    if not _was_stuck_on(comparison.view, opponent, suit):
        return None
    chance = comparison.chance_next_lacks(CardSet.of_suit(suit))
    if chance < _PROBABLY or chance <= comparison.chance_next_lacks(CardSet.of_suit(rival_suit)):
        return None
    return Explanation(sentences.drew_on, comparison.view.names[opponent], suit)


def _was_stuck_on(view: View, seat: int, suit: Suit) -> bool:
    """Return whether a seat has had to draw or pass on a suit, other than to pay a debt."""
    return any(
        record.seat == seat and record.suit is suit and record.forced and not record.owed
        for record in view.records
    )


def _likely_stuck(comparison: MoveComparison) -> Explanation | None:
    """Explain a play on which the next player is likelier to be stuck than on the rival play."""
    opponent = comparison.next_opponent
    both_play = comparison.move.cards and comparison.rival.cards
    if not both_play or opponent is None or opponent != comparison.after_rival.turn:
        return None
    chance = comparison.chance_next_lacks(comparison.after_move.fitting)
    rival_chance = comparison.chance_next_lacks(comparison.after_rival.fitting)
    if chance - rival_chance < _LIKELIER:
        return None
    return Explanation(sentences.likely_stuck, chance, rival_chance)


def _count_cards(comparison: MoveComparison) -> Explanation | None:
    """Explain a move by a long suit, a scarce suit or a scarce rank: whichever differs most."""
    margins = _long_suit(comparison)
    if comparison.next_opponent is not None:
        margins |= _scarce_suit(comparison)
        margins |= _scarce_rank(comparison)
    return max(margins, key=lambda explanation: margins[explanation], default=None)


def _long_suit(comparison: MoveComparison) -> dict[Explanation, int]:
    """Return the explanation and its margin in cards, if the move leaves the longer held suit."""
    if comparison.suits is None or comparison.rival.card is None:
        return {}
    suit, rival_suit = comparison.suits
    view = comparison.view
    plain_cards = view.held - CardSet.of_rank(view.wild)
    count = _count_suit(plain_cards, suit)
    rival_count = _count_suit(plain_cards, rival_suit)
    can_play_again = _count_suit(plain_cards & comparison.after_move.held, suit) > 0
    if count <= rival_count or not can_play_again:
        return {}
    stays = suit is view.suit
    explanation = Explanation(
        sentences.long_suit, suit, count, rival_suit, rival_count, stays=stays
    )
    return {explanation: count - rival_count}


def _scarce_suit(comparison: MoveComparison) -> dict[Explanation, int]:
    """Return the explanation and its margin in cards, if the move leaves the less hidden suit."""
    if comparison.suits is None:
        return {}
    suit, rival_suit = comparison.suits
    count = _count_suit(comparison.view.hidden, suit)
    rival_count = _count_suit(comparison.view.hidden, rival_suit)
    if count >= rival_count:
        return {}
    explanation = Explanation(sentences.scarce_suit, suit, count, rival_suit, rival_count)
    return {explanation: rival_count - count}


def _scarce_rank(comparison: MoveComparison) -> dict[Explanation, int]:
    """Return the explanation and its margin in cards, if the move leaves the less hidden rank."""
    view = comparison.view
    card = comparison.move.card
    rival_card = comparison.rival.card
    if card is None or rival_card is None or view.is_wild(card) or view.is_wild(rival_card):
        return {}
    count = _count_rank(view.hidden, card.rank)
    rival_count = _count_rank(view.hidden, rival_card.rank)
    if count >= rival_count:
        return {}
    explanation = Explanation(sentences.scarce_rank, card.rank, count, rival_card.rank, rival_count)
    return {explanation: rival_count - count}


def _save_scarce_rank(comparison: MoveComparison) -> Explanation | None:
    """Explain keeping the rival's card of a scarcer rank, when it would probably not block yet."""
    view = comparison.view
    card = comparison.move.card
    kept = comparison.rival.card
    if card is None or kept is None or view.is_wild(card) or view.is_wild(kept):
        return None
    opponent = comparison.next_opponent
    if opponent is None or opponent != comparison.after_rival.turn:
        return None
    if _count_rank(view.hidden, kept.rank) >= _count_rank(view.hidden, card.rank):
        return None
    chance_to_play = 1 - comparison.chance_next_lacks(comparison.after_rival.fitting)
    if chance_to_play < _PROBABLY:
        return None
    return Explanation(sentences.save_scarce_rank, kept)


def _avoid_called_suit(comparison: MoveComparison) -> Explanation | None:
    """Explain a move when the rival leaves the suit that the next player last called."""
    opponent = comparison.next_opponent
    if comparison.suits is None or opponent is None:
        return None
    _, rival_suit = comparison.suits
    records = comparison.view.records
    plays = [record.move for record in records if record.seat == opponent and record.move.card]
    if not plays or plays[-1].suit is not rival_suit:
        return None
    return Explanation(sentences.avoid_called_suit, rival_suit)


def _keep_set(comparison: MoveComparison) -> Explanation | None:
    """Explain a move that keeps whole a set of one rank, which the rival would start on."""
    view = comparison.view
    rival_card = comparison.rival.card
    if not view.rules.same_rank or rival_card is None or view.is_wild(rival_card):
        return None
    cards = view.held & CardSet.of_rank(rival_card.rank)
    if len(cards) < 2 or cards - comparison.after_move.held:
        return None
    return Explanation(sentences.keep_set, tuple(cards))


def _plan_next_play(comparison: MoveComparison) -> Explanation | None:
    """Explain a play on which more of the hand's other cards would go than on the rival play."""
    if comparison.move.card is None or comparison.rival.card is None:
        return None
    count = _count_followers(comparison.view, comparison.after_move)
    rival_count = _count_followers(comparison.view, comparison.after_rival)
    if count <= rival_count:
        return None
    return Explanation(sentences.plan_next_play, count, rival_count)


def _count_followers(before: View, after: View) -> int:
    """Return how many of the seat's cards go on the card that it has just played."""
    return len(after.held & after.rules.fitting(after.top, after.suit, wild=before.wild))


def _keep_link(comparison: MoveComparison) -> Explanation | None:
    """Explain a move that keeps the rival's card, whose rank the hand holds in another suit."""
    kept = comparison.rival.card
    card = comparison.move.card
    if kept is None or card is None or kept.rank is card.rank or comparison.view.is_wild(kept):
        return None
    for partner in comparison.view.held & CardSet.of_rank(kept.rank):
        if partner is not kept:
            return Explanation(sentences.keep_link, kept, partner)
    return None


def _call_for_odd_card(comparison: MoveComparison) -> Explanation | None:
    """Explain calling the suit of a card that no other card of the hand leads to."""
    if comparison.suits is None or comparison.move.suit is None:
        return None
    suit, rival_suit = comparison.suits
    odd_card = _odd_card(comparison.view, suit)
    if odd_card is None or _odd_card(comparison.view, rival_suit) is not None:
        return None
    return Explanation(sentences.call_for_odd_card, odd_card)


def _odd_card(view: View, suit: Suit) -> Card | None:
    """Return the hand's card of a suit if it shares no suit or rank with another, wilds aside."""
    plain_cards = view.held - CardSet.of_rank(view.wild)
    of_suit = list(plain_cards & CardSet.of_suit(suit))
    if len(of_suit) == 1 and _count_rank(plain_cards, of_suit[0].rank) == 1:
        return of_suit[0]
    return None


def _draw_for_a_run(comparison: MoveComparison) -> Explanation | None:
    """Explain a draw in solitaire, when no way to play out the hand has been found."""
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
    _drew_on,
    _count_cards,
    _avoid_called_suit,
    _keep_set,
    _plan_next_play,
    _likely_stuck,
    _keep_link,
    _call_for_odd_card,
    _save_scarce_rank,
)
_SOLITAIRE_HABITS: tuple[Habit, ...] = (_draw_for_a_run, _save_wild, _plan_next_play, _keep_link)
