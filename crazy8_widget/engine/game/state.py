"""The whole truth of a game, what is legal in it, and what a move does to it."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from ..cards.card import Card, Rank, write_cards
from ..cards.seeds import shuffled
from ..cards.sets import ALL_BITS, NO_CARDS, CardSet, to_bits
from ..events import NO_EFFECTS, CardsDue, Effects, Outcome, PlainRecord
from ..moves import DRAW, Move
from ..rules.move_cache import ONLY_PLAYS, OR_DRAW, OR_PASS, family_moves, move_cache
from ..rules.rules import actions, blocked_outcome
from .start import Start

_LAST_CARD_MOVES = move_cache(NO_CARDS)  # It calls no suit.


class State:
    """Every card's place. `apply` trusts its caller to pick from `legal`."""

    turn: int
    owed: int  # the cards that a draw now takes: a debt, or those due for `taking`
    drawn: int  # in this turn
    fitting: CardSet  # which of the 52 cards the player to move could play

    def __init__(self, start: Start, salt: int = 0) -> None:
        self.rules = rules = start.rules
        self.hands = [to_bits(hand) for hand in start.hands]
        self.sizes = [len(hand) for hand in start.hands]
        self.pile = [*start.unnamed(), *start.pile]  # top card last
        self.piled = to_bits(self.pile)
        self.stock = list(reversed(start.stock))  # top card last
        top = self.pile[-1]
        anything = rules.starter_wild == "any" and top.rank in start.wild_ranks()
        self.suit = start.suit or (None if anything else top.suit)  # None: any card may follow
        self.levels = start.levels or rules.starting_levels
        self.cards_due: CardsDue | None = None  # set while `owed` is due for the player's own play
        self.direction, self.passes = 1, 0
        self._give_turn(start.first, owed=0)
        self.records: list[PlainRecord] = []
        self.salt = salt  # steers the reshuffles
        self.shuffles: dict[int, tuple[Card, ...]] = {}  # by the number of moves made before
        self.outcome: Outcome | None = None
        self._keep_rules_at_hand()
        self.legal = self.find_legal()

    def _keep_rules_at_hand(self) -> None:
        """Copy what every move reads, because an attribute of Rules is slower to fetch."""
        rules = self.rules
        self._moves, self._after_plays = rules.lookups
        self._must_play, self._draws_go_on = not rules.free_draw, not rules.draw_ends_turn
        self._draw_limit, self._hand_limit = rules.draw_limit or 52, rules.hand_limit or 52
        self._move_limit = rules.move_limit
        # Under these three rules, no table by card alone gives the moves or what follows them.
        self._by_card = not (rules.same_rank or rules.last_card or rules.countdown)
        self._acting = rules.action_cards.mask if self._by_card else ALL_BITS

    def find_legal(self) -> tuple[Move, ...]:
        """The one place that says what may be done. With nothing left, it ends the game."""
        size = self.sizes[self.turn]
        cards = self.hands[self.turn] & self.fitting.mask
        if self.owed:
            other = OR_DRAW
        elif cards and self._must_play:
            other = ONLY_PLAYS
        elif (
            (self.stock or self.can_reshuffle())
            and self.drawn < self._draw_limit
            and size < self._hand_limit
        ):
            other = OR_DRAW
        else:
            other = OR_PASS if self.rules.players > 1 else ONLY_PLAYS
        if self._by_card:
            legal = (self._moves if size > 1 else _LAST_CARD_MOVES)[4 * cards + other]
        else:
            legal = family_moves(
                self.rules, 4 * cards + other, self.hands[self.turn], self._wild(), self._can_win()
            )
        if not legal or len(self.records) >= self._move_limit:
            self._block()
            return ()
        return legal

    def _wild(self) -> Rank:
        return self.rules.wild_rank(self.levels, self.turn)

    def _can_win(self) -> bool:
        """Whether the player to move would win by emptying their hand."""
        return not self.levels or self.levels[self.turn] == 1

    def _can_draw(self) -> bool:
        return bool(self.stock) or self.can_reshuffle()

    def moves(self) -> tuple[Move, ...]:
        """The moves made so far."""
        return tuple([move for _, move, *_ in self.records])

    def can_reshuffle(self) -> bool:
        """Whether the pile could make a new stock."""
        return self.rules.empty_stock == "reshuffle" and len(self.pile) > 1

    def needs_shuffle(self) -> bool:
        """Whether a draw now would reshuffle the pile."""
        return len(self.stock) < (self.owed or 1) and self.can_reshuffle()

    def next_drawn(self, shuffle: Sequence[Card] | None) -> list[Card]:
        """The cards that a draw would take, given the order of any reshuffle that it needs."""
        count = self.owed or 1
        return [*self.stock[: -count - 1 : -1], *(shuffle or ())][:count]

    def apply(self, move: Move, shuffle: Sequence[Card] | None = None) -> None:
        """Make a legal move. `shuffle` is the order, top first, for a reshuffle that it needs."""
        seat, top, suit = self.turn, self.pile[-1], self.suit
        owed, fitting, drawn, forced = self.owed, self.fitting, 0, self._must_play
        if move.card is not None:
            forced, effects = False, self._play(move, move.card)
        elif move is not DRAW:
            effects = self._pass()
        elif self.stock and not owed and self._draws_go_on:  # Half of all moves: a short way.
            self.hands[seat] |= self.stock.pop().bit
            self.sizes[seat] += 1
            self.drawn += 1
            drawn, effects = 1, NO_EFFECTS
        else:
            forced, (drawn, effects) = forced and not owed, self._draw(shuffle)
        ends = not (self.drawn or self.cards_due)
        self.records.append((seat, move, drawn, top, suit, owed, fitting, forced, ends, effects))
        self.legal = () if self.outcome else self.find_legal()

    def _play(self, move: Move, card: Card) -> Effects:
        seat = self.turn
        self.hands[seat] ^= move.mask
        self.sizes[seat] -= len(move.cards)
        self.pile += move.cards
        self.piled |= move.mask
        self.passes = self.drawn = 0
        if not self.hands[seat] and self._can_win():
            self.suit, self.owed, self.outcome = card.suit, 0, Outcome((seat,), "out")
            return NO_EFFECTS
        if card.bit & self._acting:
            self.suit = self.rules.suit_after(card, move.suit)
            return self._act(move)
        self.suit, self.fitting = self._after_plays[move.index]
        self.turn = (seat + self.direction) % self.rules.players
        return NO_EFFECTS

    def _act(self, move: Move) -> Effects:
        """Do what the cards just played dictate, after any cards that their player must take."""
        rules, seat = self.rules, self.turn
        effects = actions(rules, move.cards, seat, self.direction, self.owed, self._can_draw())
        if effects.reversed:
            self.direction = -self.direction
        after = (seat + self.direction * (1 + len(effects.skipped))) % rules.players
        if self.levels and not self.sizes[seat]:
            level = self.levels[seat] - 1
            self.levels = (*self.levels[:seat], level, *self.levels[seat + 1 :])
            effects = effects._replace(level=level, to_take=level)
        elif rules.last_card and self.sizes[seat] == 1 and not move.last_card:
            effects = effects._replace(forgot=True, to_take=rules.last_card * self._can_draw())
        if effects.to_take:
            self.cards_due = CardsDue("penalty" if effects.forgot else "level", after, effects.owed)
            self.owed, self.fitting = effects.to_take, NO_CARDS
        else:
            self._give_turn(after, effects.owed)
        return effects

    def _draw(self, shuffle: Sequence[Card] | None) -> tuple[int, Effects]:
        """Take what is owed, or else one card, with any reshuffle. Returns how many."""
        effects = self._reshuffle(shuffle) if self.needs_shuffle() else NO_EFFECTS
        count = min(self.owed or 1, len(self.stock))
        self.hands[self.turn] |= to_bits(self.stock[-count:])
        self.sizes[self.turn] += count
        del self.stock[-count:]
        self.drawn += 1
        if self.cards_due:
            (reason, seat, debt), self.cards_due = self.cards_due, None
            self._give_turn(seat, debt if self._can_draw() else 0)
            return count, effects._replace(took=reason, owed=self.owed, lapsed=debt - self.owed)
        if self.owed:
            effects = effects._replace(took="debt")
        if self.owed or self.rules.draw_ends_turn:
            self._end_turn()
        return count, effects

    def _reshuffle(self, order: Sequence[Card] | None) -> Effects:
        cards, step = self.pile[:-1], len(self.records)
        if order is None:
            # Seeded by the position, so that an undo or a replay meets the same shuffle.
            source = Random(f"{self.salt} {step} {self.hands} {write_cards(cards)}")
            order = shuffled(cards, source)
        self.shuffles[step] = tuple(order)
        self.stock[:0] = reversed(order)
        self.pile = self.pile[-1:]  # A new list, because views share the old one.
        self.piled = self.pile[0].bit
        return Effects(reshuffled=CardSet.of(cards))

    def _pass(self) -> Effects:
        if not self._can_draw():
            self.passes += 1
            if self.passes == self.rules.players or self.rules.empty_stock == "end":
                self._block()
                return NO_EFFECTS
        self._end_turn()
        return NO_EFFECTS

    def _end_turn(self) -> None:
        self.turn, self.drawn = (self.turn + self.direction) % self.rules.players, 0
        if self.owed or self.levels:  # Otherwise the same cards fit for the next player.
            self._give_turn(self.turn, owed=0)

    def _give_turn(self, seat: int, owed: int) -> None:
        self.turn, self.owed, self.drawn = seat, owed, 0
        self.fitting = self.rules.fitting(self.pile[-1], self.suit, owed, self._wild())

    def _block(self) -> None:
        self.drawn, self.outcome = 0, blocked_outcome(self.rules, self.hands, self.levels)

    def copy(self) -> State:
        """A state that can be played on without changing this one."""
        twin = object.__new__(State)
        twin.__dict__ = self.__dict__.copy()
        twin.hands, twin.sizes, twin.pile = self.hands[:], self.sizes[:], self.pile[:]
        twin.stock, twin.records = self.stock[:], self.records[:]
        twin.shuffles = self.shuffles.copy()
        return twin
