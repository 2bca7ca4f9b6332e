"""Finish an imagined game, with every seat playing as `medium` does.

`StatePlayout` does it with the engine, under any rules. `FastPlayout` is a copy of the usual rules,
kept because it is many times faster. A property test holds the two equal.

Sets of cards are masks here, and a card is a mask of one bit. `cards & -cards` is the lowest card.
A unit of *effort* is one move of a FastPlayout.
"""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from ...engine.cards.sets import ALL_BITS, SUIT_BITS, CardSet, from_bits
from ...engine.events import Outcome
from ...engine.game.inference import Likelihoods, Sample, Sampler
from ...engine.game.state import State
from ...engine.game.view import View
from ...engine.moves import Move
from ...engine.rules.validation import MOVE_LIMIT
from ..masks import SUIT_MASK_BY_CARD, followers
from ..simple import medium
from ..solitaire import SolitairePlayer
from .support import fast_playout_applies

_FAST_MOVES_PER_STEP = 8  # A step is a move of State, or a position of a solver.
# The work of setting up a playout, and of asking medium, in moves of that kind of playout.
_STATE_SETUP_STEPS = 4
_MEDIUM_STEPS = 3
_FAST_SETUP_STEPS = 8


class StatePlayout:
    """Plays on from one view with the engine. A solitaire is played as `hard` plays it."""

    def __init__(self, view: View, sampler: Sampler) -> None:
        self._view = view
        self._sampler = sampler
        self._steps_taken = 0
        self._solitaire_player = SolitairePlayer(view.rules) if view.rules.players == 1 else None

    @property
    def effort(self) -> int:
        """The work done, counted in the moves of a FastPlayout."""
        searched = self._solitaire_player.solver.positions_visited if self._solitaire_player else 0
        return _FAST_MOVES_PER_STEP * (self._steps_taken + searched)

    def result(self, sample: Sample, move: Move | None) -> float:
        """Play a sampled deal to its end, starting with `move` if given.

        Return 1 if the view's seat wins, 0 if it loses, and a fraction for a tie.
        """
        outcome = self.finish(sample, move).outcome
        return share_of_win(outcome, self._view.seat) if outcome else 0.0

    def finish(self, sample: Sample, move: Move | None) -> State:
        """Play a sampled deal to its end, starting with `move` if given. Return the last state.

        The work is added to `_steps_taken`.
        """
        # The count differs for each playout, so as a seed it gives each one its own reshuffles.
        reshuffle_salt = self._steps_taken
        state = self._sampler.state(sample, salt=reshuffle_salt)
        self._steps_taken += _STATE_SETUP_STEPS
        if move and state.outcome is None:
            state.apply(move)
            self._steps_taken += 1
        while state.outcome is None:
            state.apply(self._choose(state))
            self._steps_taken += 1
        return state

    def _choose(self, state: State) -> Move:
        """Return the move that medium would make, or in solitaire the one that hard would."""
        if len(state.legal) == 1:
            return state.legal[0]
        if self._solitaire_player:
            return self._solitaire_player.choose(state.hands[0], state.legal)
        self._steps_taken += _MEDIUM_STEPS  # Asking medium counts towards the effort spent.
        return medium(View(state, state.turn, self._view.names))


def share_of_win(outcome: Outcome, seat: int) -> float:
    """Return 1 if a seat won and 0 if it lost. Seats that tie split the 1."""
    return 1 / len(outcome.winners) if seat in outcome.winners else 0.0


def medium_card(playable_mask: int, non_wilds_mask: int, suit_naming_mask: int) -> int:
    """Return the bit of the card that the medium bot plays: the lowest of its longest suit.

    `non_wilds_mask` is the bot's hand without the wild cards. `suit_naming_mask` has the cards that
    let their player name the next suit.
    """
    choices_mask = playable_mask & non_wilds_mask
    if not choices_mask:  # It plays a wild card only when it must.
        choices_mask = playable_mask
    lowest_bit = choices_mask & -choices_mask
    all_of_one_suit = (choices_mask & SUIT_MASK_BY_CARD[lowest_bit]) == choices_mask
    names_a_suit = lowest_bit & suit_naming_mask  # Then the card's own suit does not matter.
    if all_of_one_suit or names_a_suit:  # There are no suits to compare.
        return lowest_bit
    best_bit, best_length = 0, -1
    while choices_mask:
        card_bit = choices_mask & -choices_mask  # the lowest that is left
        choices_mask ^= card_bit
        length = (non_wilds_mask & SUIT_MASK_BY_CARD[card_bit]).bit_count()
        if length > best_length:
            best_bit, best_length = card_bit, length
    return best_bit


def medium_call(non_wilds_mask: int) -> int:
    """Return the number of the suit that the medium bot names with a wild card.

    That is the longest suit in `non_wilds_mask`, the bot's hand without the wild cards.
    """
    lengths = [(non_wilds_mask & suit_mask).bit_count() for suit_mask in SUIT_BITS]
    return lengths.index(max(lengths))


class FastPlayout:
    """Plays on from one view, where `fast_playout_applies`. `effort` counts the moves made."""

    def __init__(self, view: View, sampler: Sampler) -> None:
        rules = view.rules
        self.effort = 0
        self._view = view
        self._sampler = sampler
        self._rules_allow_reshuffle = rules.empty_stock == "reshuffle"
        self._fitting_by_card_and_suit = followers(rules)
        self._suit_naming_mask = rules.calling_cards.mask
        ranks = rules.draw_two, rules.skip, rules.reverse
        self._draw_two_skip_reverse_masks = [CardSet.of_rank(rank).mask for rank in ranks]

    def result(self, sample: Sample, move: Move | None) -> float:
        """Play a sampled deal to its end. Return the seat's result, from 0 (a loss) to 1 (a win).

        The seat starts with `move`, unless that is None. Every other move is the medium bot's.

        Sets of cards are bit masks, and each card is one bit. `fits_on[card][suit]` is the mask of
        the cards that go on a card which names that suit. A card that names none has only entry 0.
        """
        # One long loop over local names: a call for each move would double the time.
        view, rules = self._view, self._view.rules
        seats, draw_limit = rules.players, rules.draw_limit
        fits_on, suit_namers = self._fitting_by_card_and_suit, self._suit_naming_mask
        draw_twos, skips, reverses = self._draw_two_skip_reverse_masks
        special = suit_namers | draw_twos | skips | reverses
        not_wild = ~rules.wild_cards.mask
        # The position.
        hands, stock = sample.hands.copy(), sample.stock.copy()
        top, fits = view.top.bit, view.fitting.mask
        turn, direction = view.turn, view.direction
        owed, drawn, passes = view.owed, view.drawn, view.passes
        # To force the first move, only its card counts as playable.
        playable = hands[turn] & fits if move is None else move.mask
        forced_suit = move.suit.value if move and move.suit else None
        for step in range(view.step, MOVE_LIMIT):  # noqa: B007
            if playable:  # Play a card.
                hand = hands[turn]
                if playable & (playable - 1):  # More than one bit is set, so there is a choice.
                    top = medium_card(playable, hand & not_wild, suit_namers)
                else:
                    top = playable
                hand ^= top
                hands[turn] = hand
                if not hand:
                    break
                fits = fits_on[top][0]
                drawn = passes = 0
                if top & special:
                    if top & suit_namers:
                        if forced_suit is None:
                            fits = fits_on[top][medium_call(hand & not_wild)]
                        else:  # This is the first move. Medium names every later suit.
                            fits = fits_on[top][forced_suit]
                            forced_suit = None
                    elif top & skips:
                        turn += direction  # The turn moves on once more below.
                    elif top & reverses:
                        direction = -direction
                    # What is left is a draw two, which acts only if there are cards to take.
                    elif stock or self._rules_allow_reshuffle:
                        fits = draw_twos  # Only another one answers it.
                        owed += 2
                turn = (turn + direction) % seats
            elif owed:  # Take the cards owed for draw twos.
                if len(stock) < owed:
                    self._reshuffle(hands, stock, top)
                hands[turn] |= sum(stock[-owed:])  # The top of the stock is the list's end.
                del stock[-owed:]
                fits = fits_on[top][0]
                drawn = owed = 0
                turn = (turn + direction) % seats
            elif drawn != draw_limit and (stock or self._reshuffle(hands, stock, top)):  # Draw.
                hands[turn] |= stock.pop()
                drawn += 1
            else:  # Pass.
                if not stock and not self._cards_to_reshuffle(hands, stock, top):
                    passes += 1
                    if passes == seats or rules.empty_stock == "end":  # The game is blocked.
                        break
                drawn = 0
                turn = (turn + direction) % seats
            playable = hands[turn] & fits
        # `step` is where the loop stopped, so `step - view.step` counts the moves simulated.
        self.effort += step - view.step + _FAST_SETUP_STEPS
        return share_by_size(hands, view.seat)

    def _cards_to_reshuffle(
        self, hand_masks: list[int], stock_bits: list[int], top_bit: int
    ) -> int:
        """Return the mask of the cards under the pile's top, or 0 if the rules never reshuffle.

        The pile is not stored. Its cards are those left when the hands, the stock and the top card
        are taken from the deck. No two of those share a bit, so their sum is their union.
        """
        if not self._rules_allow_reshuffle:
            return 0
        return ALL_BITS - sum(hand_masks) - sum(stock_bits) - top_bit

    def _reshuffle(self, hand_masks: list[int], stock_bits: list[int], top_bit: int) -> bool:
        """Shuffle the pile, less its top card, to the bottom of the stock, if the rules allow.

        `stock_bits` is changed in place. Return whether the stock then has any cards.
        """
        pile_mask = self._cards_to_reshuffle(hand_masks, stock_bits, top_bit)
        if pile_mask:
            stock_bits[:0] = self._sampler.shuffled([card.bit for card in from_bits(pile_mask)])
            self.effort += pile_mask.bit_count()  # Shuffling counts as work done.
        return bool(stock_bits)


def share_by_size(hand_masks: list[int], seat: int) -> float:
    """Return a seat's result in a game that has ended: 1 for a win and 0 for a loss.

    The smallest hand wins. Hands that tie for smallest split the 1.
    """
    if 0 in hand_masks:  # The usual end, and the quickest to test.
        return 1.0 if hand_masks[seat] == 0 else 0.0
    sizes = [mask.bit_count() for mask in hand_masks]
    smallest = min(sizes)
    return 1 / sizes.count(smallest) if sizes[seat] == smallest else 0.0


FirstMove = TypeVar("FirstMove", bound=Move | None)
_MOST_SAMPLES = 4000


class Playouts:
    """Playouts from one view. Each `run` takes fresh samples, so runs are independent."""

    def __init__(self, view: View, likelihoods: Likelihoods) -> None:
        # A generator of its own, since `view.random` moves on with each use, and asking twice
        # about one view must give one answer.
        source = Random(f"{view.held.mask} {view.hidden.mask} {view.step}")
        self.sampler = Sampler(view, source, likelihoods)
        playout_class = FastPlayout if fast_playout_applies(view.rules) else StatePlayout
        self._playout = playout_class(view, self.sampler)

    def run(self, moves: Sequence[FirstMove], effort: int) -> dict[FirstMove, list[float]]:
        """Play each of `moves` to the game's end in the same random deals, until `effort` is spent.

        Return each move's result in each deal, from 0 for a loss to 1 for a win. `effort` counts
        simulated moves. A move of None stands for the medium bot's own choice. The number of deals
        is capped too, however much effort is left.
        """
        results: dict[FirstMove, list[float]] = {move: [] for move in moves}
        stop = self._effort_spent() + effort
        for _ in range(_MOST_SAMPLES):
            sample = self.sampler.sample()
            for move, shares in results.items():
                shares.append(self._playout.result(sample, move))
            if self._effort_spent() >= stop:
                break
        return results

    def _effort_spent(self) -> int:
        """Return all the effort so far, in dealing samples and in playing them."""
        return self.sampler.effort + self._playout.effort
