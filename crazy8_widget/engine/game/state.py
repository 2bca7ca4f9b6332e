"""The whole truth of a game, what is legal in it, and what a move does to it."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from ..cards.card import Card, Rank, write_cards
from ..cards.seeds import shuffled
from ..cards.sets import NO_CARDS, CardSet, to_bits
from ..events import NO_EFFECTS, CardsDue, Effects, Outcome, PlainRecord, Reason
from ..moves import PASS, Move
from ..rules.move_cache import KEYS_PER_MASK, ONLY_PLAYS, OR_DRAW, OR_PASS, family_moves, move_cache
from ..rules.rules import actions, blocked_outcome
from .start import Start

_ONE_CARD_HAND_MOVES_BY_KEY = move_cache(NO_CARDS)  # A last card calls no suit.
_NO_LIMIT = 52  # No hand, and no turn's draws, can reach the whole deck.


class State:
    """Every card's place. `apply` trusts its caller to pick from `legal`."""

    turn: int
    owed: int  # the cards that a draw now takes: a debt, or the `cards_due`
    drawn: int  # in this turn
    fitting: CardSet  # which of the 52 cards the player to move could play

    def __init__(self, start: Start, salt: int = 0) -> None:
        self.rules = start.rules
        self.hands = [to_bits(hand) for hand in start.hands]  # a mask for each seat
        self.sizes = [len(hand) for hand in start.hands]
        self.pile = [*start.unplaced_cards(), *start.pile]  # top card last
        self.piled = to_bits(self.pile)  # the pile, as a mask
        self.stock = list(reversed(start.stock))  # top card last
        self.suit = start.suit_to_follow()  # None: any card may follow
        self.levels = start.levels or start.rules.starting_levels
        self.cards_due: CardsDue | None = None  # set while `owed` is due for the player's own play
        self.direction = 1  # the step from one seat to the next: 1, or -1 after a reverse
        self.passes = 0  # in a row, with nothing to draw
        self.records: list[PlainRecord] = []
        self.salt = salt  # part of each reshuffle's seed
        self.shuffles: dict[int, tuple[Card, ...]] = {}  # by the number of moves made before
        self.outcome: Outcome | None = None
        self._cache_rules()
        self._give_turn(start.first, owed=0)
        self.legal = self.find_legal()

    def _cache_rules(self) -> None:
        """Keep the rules that every move reads in attributes of this State, which are quicker."""
        rules = self.rules
        self._legal_moves_by_key = rules.legal_moves_by_key
        self._suit_and_fitting_by_play = rules.suit_and_fitting_by_play
        self._action_cards_mask = rules.action_cards.mask  # skips, reverses and draw cards
        self._must_play_if_able = not rules.free_draw
        self._draw_keeps_turn = not rules.draw_ends_turn
        self._draw_limit = rules.draw_limit or _NO_LIMIT
        self._hand_limit = rules.hand_limit or _NO_LIMIT
        self._move_limit = rules.move_limit
        # Under these three rules the moves depend on the whole hand, so no table can give them.
        self._has_whole_hand_rules = bool(rules.same_rank or rules.last_card or rules.countdown)

    def find_legal(self) -> tuple[Move, ...]:
        """Return the legal moves. If there are none, or the move limit is reached, end the game.

        For speed the moves are looked up in a table. Its key packs the bit mask of the playable
        cards with a code for whether a draw or a pass is allowed too. House rules that look at the
        whole hand, such as "last card", need `family_moves` instead.
        """
        hand_size = self.sizes[self.turn]
        playable_mask = self.hands[self.turn] & self.fitting.mask
        if self.owed:  # Cards that are owed may always be taken, by a draw.
            draw_or_pass = OR_DRAW
        elif playable_mask and self._must_play_if_able:
            draw_or_pass = ONLY_PLAYS
        elif (
            (self.stock or self.can_reshuffle())
            and self.drawn < self._draw_limit
            and hand_size < self._hand_limit
        ):
            draw_or_pass = OR_DRAW
        else:  # No draw is allowed, and solitaire has no pass.
            draw_or_pass = OR_PASS if self.rules.players > 1 else ONLY_PLAYS
        key = KEYS_PER_MASK * playable_mask + draw_or_pass
        if self._has_whole_hand_rules:
            hand_mask = self.hands[self.turn]
            legal = family_moves(
                self.rules, key, hand_mask, self._wild_rank(), self._empty_hand_wins()
            )
        elif hand_size > 1:
            legal = self._legal_moves_by_key[key]
        else:  # A last card names no suit even if wild, so it has a table of its own.
            legal = _ONE_CARD_HAND_MOVES_BY_KEY[key]
        if not legal or len(self.records) >= self._move_limit:
            self._end_as_blocked()
            return ()
        return legal

    def _wild_rank(self) -> Rank:
        """Return the rank that is wild for the player to move."""
        return self.rules.wild_rank(self.levels, self.turn)

    def _empty_hand_wins(self) -> bool:
        """Return whether the player to move would win by emptying their hand.

        In Countdown, which has levels, only a player at level 1 would.
        """
        return not self.levels or self.levels[self.turn] == 1

    def _can_draw(self) -> bool:
        """Return whether any card is left to draw, in the stock or by a reshuffle."""
        return bool(self.stock) or self.can_reshuffle()

    def moves(self) -> tuple[Move, ...]:
        """Return the moves made so far."""
        return tuple([move for _, move, *_ in self.records])

    def can_reshuffle(self) -> bool:
        """Return whether the rules and the pile allow a new stock to be made."""
        return self.rules.empty_stock == "reshuffle" and len(self.pile) > 1

    def needs_shuffle(self) -> bool:
        """Return whether a draw now would reshuffle the pile."""
        return len(self.stock) < (self.owed or 1) and self.can_reshuffle()

    def next_drawn(self, shuffle: Sequence[Card] | None) -> list[Card]:
        """Return the cards that a draw would take, given the order of any reshuffle it needs."""
        count = self.owed or 1
        cards = self.stock[-count:]  # The stock is kept with its top card last.
        cards.reverse()
        if shuffle:  # The reshuffled cards go under what is left of the stock.
            cards += shuffle
        return cards[:count]

    def apply(self, move: Move, shuffle: Sequence[Card] | None = None) -> None:
        """Make a legal move, add its record to `records`, and work out the next legal moves.

        `shuffle` is the order, top first, for any reshuffle that the move needs. By default it is
        random. The record calls a move `forced` if it shows that no card in the hand fits.
        """
        # What the player faced, for the move's record.
        seat, top, suit = self.turn, self.pile[-1], self.suit
        owed, fitting = self.owed, self.fitting
        drawn_count = 0
        if move.card is not None:  # a play
            forced = False
            effects = self._play(move, move.card)
        elif move is PASS:
            forced = self._must_play_if_able
            effects = self._pass()
        elif self.stock and not owed and self._draw_keeps_turn:
            # This repeats what `_draw` does for one card. Half of all moves are such draws, so
            # saving the call makes games faster.
            forced = self._must_play_if_able
            self.hands[seat] |= self.stock.pop().bit
            self.sizes[seat] += 1
            self.drawn += 1
            drawn_count, effects = 1, NO_EFFECTS
        else:  # any other draw
            # A player may take the cards owed even with a card that fits, so that shows nothing.
            forced = self._must_play_if_able and not owed
            drawn_count, effects = self._draw(shuffle)
        # The turn goes on if `drawn` is still set, since a new turn clears it, or if the player
        # must now take cards for their own play.
        turn_goes_on = self.drawn or self.cards_due
        ends_turn = not turn_goes_on
        self.records.append(
            (seat, move, drawn_count, top, suit, owed, fitting, forced, ends_turn, effects)
        )
        self.legal = () if self.outcome else self.find_legal()

    def _play(self, move: Move, card: Card) -> Effects:
        """Move a play's cards to the pile, with `card` on top. Return effects such as a skip.

        A play that wins the game sets `outcome`, and has no effects.
        """
        seat = self.turn
        self.hands[seat] ^= move.mask  # A hand is a bit mask of cards.
        self.sizes[seat] -= len(move.cards)
        self.pile += move.cards
        self.piled |= move.mask  # the same pile, as a mask
        self.passes = self.drawn = 0
        if self.hands[seat] == 0 and self._empty_hand_wins():
            self.suit = card.suit
            self.owed = 0
            self.outcome = Outcome((seat,), "out")
            return NO_EFFECTS
        # A skip, reverse or draw card has effects to work out. So may any card under rules that
        # look at the whole hand, such as "last card" or Countdown.
        is_action_card = card.bit & self._action_cards_mask
        if is_action_card or self._has_whole_hand_rules:
            self.suit = self.rules.suit_after(card, called_suit=move.suit)
            return self._apply_effects(move)
        # An ordinary play only sets the suit and the cards that fit, which are looked up.
        self.suit, self.fitting = self._suit_and_fitting_by_play[move.index]
        self.turn = (seat + self.direction) % self.rules.players
        return NO_EFFECTS

    def _apply_effects(self, move: Move) -> Effects:
        """Carry out the effects of the cards just played, and return them.

        The turn moves on, unless the player has cards `to_take` first, for a new level or as a
        penalty. Then `cards_due` remembers who plays next, and what that seat will owe.
        """
        rules, seat = self.rules, self.turn
        effects = actions(rules, move.cards, seat, self.direction, self.owed, self._can_draw())
        if effects.reversed:
            self.direction = -self.direction
        seats_ahead = 1 + len(effects.skipped)
        next_seat = (seat + self.direction * seats_ahead) % rules.players
        next_owed = effects.owed
        if self.levels and self.sizes[seat] == 0:  # In Countdown, go down a level.
            level = self.levels[seat] - 1
            self.levels = (*self.levels[:seat], level, *self.levels[seat + 1 :])
            effects = effects._replace(level=level, to_take=level)
        elif rules.last_card and self.sizes[seat] == 1 and not move.last_card:
            penalty = rules.last_card if self._can_draw() else 0
            effects = effects._replace(forgot=True, to_take=penalty)
        if effects.to_take:  # With cards owed and none that fit, the only move is a draw.
            reason: Reason = "penalty" if effects.forgot else "level"
            self.cards_due = CardsDue(reason, next_seat, next_owed)
            self.owed = effects.to_take
            self.fitting = NO_CARDS
        else:
            self._give_turn(next_seat, next_owed)
        return effects

    def _draw(self, shuffle: Sequence[Card] | None) -> tuple[int, Effects]:
        """Take the cards owed, or else one card. Return how many were taken, and the effects.

        `shuffle` is the order for a reshuffle, if the stock is too short. A debt is the number of
        cards that a card such as a draw two makes the next player take.
        """
        effects = self._reshuffle(shuffle) if self.needs_shuffle() else NO_EFFECTS
        count = min(self.owed or 1, len(self.stock))
        self.hands[self.turn] |= to_bits(self.stock[-count:])
        self.sizes[self.turn] += count
        del self.stock[-count:]
        self.drawn += 1
        if self.cards_due:  # The cards were a penalty or a new level's, for the player's own play.
            reason, next_seat, debt = self.cards_due
            self.cards_due = None
            # If that play was a draw card, the next seat owes its debt, unless nothing is left.
            next_owed = debt if self._can_draw() else 0
            self._give_turn(next_seat, next_owed)
            return count, effects._replace(took=reason, owed=next_owed, lapsed=debt - next_owed)
        if self.owed:
            effects = effects._replace(took="debt")
        if self.owed or self.rules.draw_ends_turn:
            self._end_turn()
        return count, effects

    def _reshuffle(self, order: Sequence[Card] | None) -> Effects:
        """Put the pile, less its top card, under the stock: in `order`, or else shuffled.

        `order` is top first. The order that was used is kept in `shuffles`, for the log. Return
        Effects that name the reshuffled cards.
        """
        cards = self.pile[:-1]
        step = len(self.records)
        if order is None:
            # Seeded by the position, so that an undo or a replay meets the same shuffle.
            source = Random(f"{self.salt} {step} {self.hands} {write_cards(cards)}")
            order = shuffled(cards, source)
        self.shuffles[step] = tuple(order)
        # The stock is kept with its top card last, so its bottom is the front of the list.
        self.stock[:0] = reversed(order)
        # Make a new list. Earlier views share the old one, and would change if it were cut in
        # place.
        self.pile = self.pile[-1:]
        self.piled = self.pile[0].bit
        return Effects(reshuffled=CardSet.of(cards))

    def _pass(self) -> Effects:
        """End the turn. If there is nothing to draw, the pass may block the game.

        A blocked game ends with cards in every hand. That happens once every player has passed in a
        row with nothing to draw, or at the first such pass if `empty_stock` is "end".
        """
        if not self._can_draw():
            self.passes += 1
            if self.passes == self.rules.players or self.rules.empty_stock == "end":
                self._end_as_blocked()
                return NO_EFFECTS
        self._end_turn()
        return NO_EFFECTS

    def _end_turn(self) -> None:
        """Give the turn to the next seat, which owes nothing."""
        self.turn = (self.turn + self.direction) % self.rules.players
        self.drawn = 0
        # `_give_turn` also works out which cards fit, which is slow. Those change only if cards
        # were owed until now, or in Countdown, where each seat's level gives it its own wild rank.
        if self.owed or self.levels:
            self._give_turn(self.turn, owed=0)

    def _give_turn(self, seat: int, owed: int) -> None:
        """Start the turn of `seat`, which owes `owed` cards, and work out which cards fit."""
        self.turn = seat
        self.owed = owed
        self.drawn = 0
        self.fitting = self.rules.fitting(self.pile[-1], self.suit, owed, self._wild_rank())

    def _end_as_blocked(self) -> None:
        """End a game that cannot go on, and set its outcome. A solitaire is then lost."""
        self.drawn = 0
        self.outcome = blocked_outcome(self.rules, self.hands, self.levels)

    def copy(self) -> State:
        """Return a state that can be played on without changing this one."""
        copied = object.__new__(State)  # This skips __init__, which would set up a new game.
        copied.__dict__ = self.__dict__.copy()
        # Moves change these in place, so the two states must not share them.
        copied.hands = self.hands.copy()
        copied.sizes = self.sizes.copy()
        copied.pile = self.pile.copy()
        copied.stock = self.stock.copy()
        copied.records = self.records.copy()
        copied.shuffles = self.shuffles.copy()
        return copied
