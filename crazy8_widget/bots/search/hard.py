"""The hard bot, and the chances to win that it shares with the coach."""

from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from ...engine.cards.sets import CardSet
from ...engine.game.view import View
from ...engine.moves import DRAW, Move, play_of
from ..simple import choices
from ..solitaire import SolitairePlayer
from ..usage import levels_called
from .endgame import Endgame
from .evaluation import Evaluation, MultiplayerEvaluation
from .family import FamilyEvaluation
from .opponents import Against, OpponentLevels
from .playouts import Playouts
from .support import (
    classic_network_applies,
    endgame_applies,
    family_network_applies,
    is_family,
    multiplayer_network_applies,
)

# Effort is a count of work and not a time, so that a seed replays the same on any machine.
_PLAYOUT_EFFORT = 50_000
_MULTIPLAYER_EFFORT = 35_000
_BEST_DEFENCE_EFFORT = 10_000
_AGAINST_MEDIUM_EFFORT = 5_000
_DRAWS_SAMPLED = 40

# A larger table takes longer to size up and to deal, so its playouts get only a part of the effort.
_SEATS_AT_FULL_EFFORT = 5
_LARGE_TABLE_EFFORT_SHARE = 0.5

_LATE_STOCK_SIZE = 26  # Below this, playouts count for more and more at a table of several.
_DEALS_FOR_HALF_WEIGHT = 150  # With this many, playouts have half of their full weight.
_SOLITAIRE_HEAD_START = 0.04  # for hard's own move, when the coach rates solitaire


def hard(view: View) -> Move:
    """Work out what the others may hold, play out deals that fit, and solve the endgame.

    `view` is the view of the seat to move. The same view always gets the same move.

    >>> game = c8.Game.from_position(["5D 8S", "2C 3C 4C"], top="5C", seed=1)
    >>> hard(game.view())
    Move('5D')
    """
    moves = choices(view)
    return Search(view).best() if len(moves) > 1 else moves[0]


class _PlayoutPlan(NamedTuple):
    """How much a position's choice relies on playouts."""

    trust: float  # their full weight beside the network's rating, from 0 to 1
    margin: float  # how far below the best rating a move is still played out
    effort: int


def _plan_playouts(view: View) -> _PlayoutPlan:
    """Return how far the choice of a move relies on playouts: simulated games to the end.

    `trust` is the playouts' weight beside the network's ratings, from 0 to 1. Moves rated within
    `margin` of the best are played out, for `effort` simulated moves in all.
    """
    if multiplayer_network_applies(view.rules):
        # Three or more have no exact endgame, so playouts take over as the stock runs out.
        lateness = max(0, 1 - view.stock_size / _LATE_STOCK_SIZE)  # 0 early on, and 1 with no stock
        # As the stock empties, trust rises from 0.3 to 1, and the margin from 0.005 to 0.12.
        trust = 0.3 + 0.7 * lateness
        margin = 0.005 + 0.115 * lateness
        effort = _MULTIPLAYER_EFFORT
    else:
        # Playouts count for more in positions that the network was not trained on.
        trust = 0.3 if classic_network_applies(view) else 0.6
        margin = 0.05 * trust
        effort = _PLAYOUT_EFFORT
    if view.rules.players > _SEATS_AT_FULL_EFFORT:
        effort = int(effort * _LARGE_TABLE_EFFORT_SHARE)
    return _PlayoutPlan(trust, margin, effort)


class Search:
    """One seat's judgement of one position. `against` gives the opponents' levels.

    A *rating* is a network's guess at the chance to win after a move. A *score* is a rating blended
    with playouts. A *chance* is a score corrected for the opponents' levels. A *share* is the exact
    result of a game: 1 for a win, 0 for a loss, and a part for a tie.
    """

    def __init__(self, view: View, against: Against = "medium") -> None:
        levels_called.add("hard")  # So the marker can tell if a student's bot used this search.
        self.view = view
        self.opponents = OpponentLevels.of(against, view.seat, view.rules.players)
        self.network_decides_alone = family_network_applies(view.rules)
        self._is_solitaire = view.rules.players == 1
        self._has_family_rules = is_family(view.rules)
        self._is_endgame = endgame_applies(view)
        self._classic_network_applies = classic_network_applies(view)
        self._playout_plan = _plan_playouts(view)

    @cached_property
    def _classic_rater(self) -> Evaluation | MultiplayerEvaluation:
        """The network that rates moves under classic rules, chosen by the number of players."""
        if multiplayer_network_applies(self.view.rules):
            return MultiplayerEvaluation(self.view)
        return self._two_player_rater

    @cached_property
    def _two_player_rater(self) -> Evaluation:
        return Evaluation(self.view)

    @cached_property
    def _family_rater(self) -> FamilyEvaluation:
        return FamilyEvaluation(self.view, self.opponents)

    @cached_property
    def playouts(self) -> Playouts:
        """The simulator that plays games to their end, in random deals of the hidden cards.

        The deals favour the cards that each opponent probably holds. They are uniform in solitaire,
        and under the "family" house rules, such as stacking or Countdown.
        """
        if self._is_solitaire or self._has_family_rules:
            return Playouts(self.view, likelihoods={})
        return Playouts(self.view, self._classic_rater.likelihoods)

    @cached_property
    def sure_win(self) -> Move | None:
        """A move that is proved to win whatever the hidden cards and the replies, or None."""
        view = self.view
        if self._is_solitaire:
            return SolitairePlayer(view.rules).run_start(view.held.mask, tuple(view.legal_moves))
        # In Countdown, an empty hand wins only at level 1.
        empty_hand_wins = not view.levels or view.levels[view.seat] == 1
        if empty_hand_wins:
            for move in view.legal_moves:
                is_play = move.card is not None
                plays_whole_hand = is_play and move.mask == view.held.mask
                if plays_whole_hand:
                    return move
        if self._is_endgame:
            for move, share in Endgame(view, _BEST_DEFENCE_EFFORT, against="hard").moves():
                if share == 1:  # a win; a tie is 0.5
                    return move
        return None

    @cached_property
    def exact_shares(self) -> dict[Move, float]:
        """The exact result of each move that the endgame search can solve: 1 wins and 0 loses.

        A tie is 0.5. The dict is empty unless the position is an endgame: two players, and nothing
        left to draw.
        """
        if not self._is_endgame:
            return {}
        return {move: share for move, share in self._endgame().moves() if share is not None}

    def _endgame(self) -> Endgame:
        """Return a new endgame search against the one opponent's level."""
        (level,) = self.opponents.levels
        effort = _AGAINST_MEDIUM_EFFORT if level == "medium" else _BEST_DEFENCE_EFFORT
        return Endgame(self.view, effort, against=level)

    @cached_property
    def _known_best_move(self) -> Move | None:
        """The best move, if it is known without ratings or playouts, or else None."""
        if self.sure_win:
            return self.sure_win
        if self._is_solitaire and DRAW in self.view.legal_moves:
            return DRAW  # In solitaire a draw only adds choices.
        endgame_wins = [move for move, share in self.exact_shares.items() if share == 1]
        return endgame_wins[0] if endgame_wins else None

    @cached_property
    def _ratings(self) -> dict[Move, float]:
        """Each move's chance to win as a network rates it, before any playout.

        Of moves that have the same effect, only the first is rated. The "family" house rules, such
        as stacking, have their own network. Solitaire has none: the move that the hard bot would
        choose gets a small rating, and every other move gets 0.
        """
        view = self.view
        moves = [move for move in view.legal_moves if self.representative(move) is move]
        if self._is_solitaire:
            chosen = SolitairePlayer(view.rules).choose(view.held.mask, tuple(moves))
            return {move: _SOLITAIRE_HEAD_START if move is chosen else 0.0 for move in moves}
        if self._has_family_rules:
            return self._family_rater.rate_moves(moves)
        return self._classic_rater.rate_moves(moves)

    def representative(self, move: Move) -> Move:
        """Return the first legal move that has the same effect as this one."""
        return self._representative_by_move[move]

    @cached_property
    def _representative_by_move(self) -> dict[Move, Move]:
        """For each legal move, the first legal move that has the same effect."""
        first_by_effect: dict[object, Move] = {}
        representatives = {}
        for move in self.view.legal_moves:
            effect = self._effect_key(move)
            if effect not in first_by_effect:
                first_by_effect[effect] = move
            representatives[move] = first_by_effect[effect]
        return representatives

    def _effect_key(self, move: Move) -> object:
        """Return a key that is equal for moves which leave equally good positions.

        The order of the cards under the top one never matters. Which wild card is played matters
        only if the rules look at its suit, or if wild cards can also be action cards.
        """
        view, rules = self.view, self.view.rules
        called_suit = move.suit
        if view.is_wild(move.card):
            suit_matters = rules.wild_must_match or rules.after_wild == "suit"
            wild_action_cards = CardSet.of_rank(view.wild) & rules.action_cards
            cards_matter = suit_matters or bool(wild_action_cards)
        else:
            cards_matter = True
        if cards_matter:
            return move.kind, move.mask, move.card, called_suit, self.is_penalised(move)
        return called_suit, self.is_penalised(move)  # One wild card is as good as another.

    def is_penalised(self, move: Move) -> bool:
        """Return whether a move is punished for not saying "last card".

        The penalty is to take cards, so there is none if no card can be drawn.
        """
        view = self.view
        return view.forgets(move) and (view.stock_size > 0 or view.rules.empty_stock == "reshuffle")

    def best(self) -> Move:
        """Return the move to make: one that is known to be best, or else the one rated highest.

        If several are rated near the top, they are played out in random deals to choose one. In
        solitaire, and under rules whose network chooses alone, nothing is played out.
        """
        if self._known_best_move:
            return self._known_best_move
        ratings = self._ratings
        if self._is_solitaire:
            return max(ratings, key=ratings.__getitem__)
        moves = self._sensible_moves()
        if self.network_decides_alone:
            return max(moves, key=ratings.__getitem__)
        lowest_rating = max(ratings[move] for move in moves) - self._playout_plan.margin
        candidates = [move for move in moves if ratings[move] >= lowest_rating]
        if len(candidates) == 1:
            return candidates[0]
        scores = self.blend(self.playouts.run(candidates, self._playout_plan.effort))
        return max(scores, key=scores.__getitem__)

    def _sensible_moves(self) -> list[Move]:
        """Return the rated moves, less those that are penalised for forgetting "last card".

        Moves that the endgame search proves to lose are left out too, unless they all lose.
        """
        moves = [move for move in self._ratings if not self.is_penalised(move)]
        not_lost = [move for move in moves if self.exact_shares.get(move) != 0]
        return not_lost or moves

    def blend(self, results: dict[Move, list[float]]) -> dict[Move, float]:
        """Return each move's score: the network's rating, moved towards its playouts' results.

        `results` has each move's result in each simulated deal, from 0 for a loss to 1 for a win.
        A move gains if its results exceed its rating by more than the other moves' do. More deals
        give that gain more weight.
        """
        deal_count = len(next(iter(results.values())))  # Every move was played in the same deals.
        weight = self._playout_plan.trust * deal_count / (deal_count + _DEALS_FOR_HALF_WEIGHT)
        ratings = {move: self._ratings[self.representative(move)] for move in results}
        underrated_by = {move: fmean(results[move]) - ratings[move] for move in results}
        mean_underrating = fmean(list(underrated_by.values()))
        # Where the classic network does not apply, all the ratings may be too high or too low.
        shift_for_all = 0 if self._classic_network_applies else mean_underrating
        scores = {}
        for move in results:
            gain = underrated_by[move] - mean_underrating
            scores[move] = ratings[move] + weight * gain + shift_for_all
        return scores

    def chances(self, effort: int) -> dict[Move, float]:
        """Return every legal move's chance to win, best first. Only a proof gives 0 or 1.

        `effort` is the number of simulated moves to spend. If one move is known to be best, that
        move comes first, and has the highest chance.
        """
        legal, known_best = self.view.legal_moves, self._known_best_move
        if len(legal) == 1:
            return {legal[0]: 1.0 if self.sure_win else self._chance_without_choice(effort)}
        distinct_scores = self._scores(effort)
        scores = {move: distinct_scores[self.representative(move)] for move in legal}
        chances = {move: self.chance(score) for move, score in scores.items()}
        chances.update(self.exact_shares)  # An exact result replaces an estimate.
        if known_best:
            best_chance = 1.0 if self.sure_win else max(chances.values())
            for move in self._moves_with_effect_of(known_best):
                chances[move] = best_chance

        def best_first(move: Move) -> tuple[bool, float, float]:
            """Return a sort key: the known best move first, then the highest chance and score."""
            return move is not known_best, -chances[move], -scores[move]

        return {move: chances[move] for move in sorted(legal, key=best_first)}

    def _moves_with_effect_of(self, move: Move) -> list[Move]:
        """Return the legal moves that have the same effect as `move`, including `move` itself."""
        wanted = self.representative(move)
        return [other for other in self.view.legal_moves if self.representative(other) is wanted]

    def _scores(self, effort: int) -> dict[Move, float]:
        """Return each distinct move's score, which is its chance to win against medium bots.

        The score is a network's rating, blended with simulated games if any are used. `effort` is
        the number of moves to simulate. A move that forgets to say "last card" never scores above
        the same move with those words.
        """
        scores = dict(self._ratings)
        if not self.network_decides_alone:
            scores = self.blend(self.playouts.run(list(scores), effort))
        for move in scores:
            if self.is_penalised(move):
                with_last_card = self.representative(play_of(move.cards, move.suit, last_card=True))
                scores[move] = min(scores[move], scores[with_last_card])
        return scores

    def chance(self, score: float) -> float:
        """Return the chance to win against the seated opponents, for a move with this score.

        A score is a chance to win against medium bots, so it is corrected for the real levels.
        """
        estimate = clamp_chance(score)
        if self.network_decides_alone:  # That network already allows for the levels.
            return estimate
        # The full regression was fitted to two kinds of position. Others get a simpler correction.
        is_fitted = self._classic_network_applies or self._is_endgame
        stock_size = self.view.stock_size
        corrected = self.opponents.corrected(estimate, stock_size, full_regression=is_fitted)
        return clamp_chance(corrected)

    def outlook(self, effort: int) -> float:
        """Return the seat's chance to win a game that is not over, whoever is to move."""
        if self.view.legal_moves:
            return max(self.chances(effort).values())
        return self._chance_without_choice(effort)

    def _chance_without_choice(self, effort: int) -> float:
        """Return the seat's chance to win when it has one legal move, or is not to move.

        In an endgame that the search can solve, the chance is exact. Otherwise it is estimated,
        with at most about `effort` simulated moves.
        """
        if self._is_endgame:
            share = self._endgame().position(self.view.held.mask, self.view.hidden.mask)
            if share is not None:
                return share
        return self.chance(self._score_without_choice(effort))

    def _score_without_choice(self, effort: int) -> float:
        """Return the seat's chance to beat medium bots, when it has one move or is not to move.

        Under most "family" house rules, such as stacking, their own network gives the chance. The
        classic network gives it in the positions that it was trained on. Elsewhere the chance is
        the mean result of simulated games, of `effort` moves in all.
        """
        if self.network_decides_alone:
            return self._family_rating_without_choice()
        if self._classic_network_applies:
            return self._classic_rating_without_choice()
        results = self.playouts.run([None], effort)  # None stands for medium's own choice.
        return fmean(results[None])

    def _family_rating_without_choice(self) -> float:
        """Return the house-rule network's chance to win, for a seat with one legal move or none."""
        moves = self.view.legal_moves
        must_play_or_take_owed_cards = moves and (moves[0].card or self.view.owed)
        if must_play_or_take_owed_cards:
            return self._ratings[moves[0]]
        return self._family_rater.rate_waiting()

    def _classic_rating_without_choice(self) -> float:
        """Return the classic network's chance to win, for a seat with one legal move or none."""
        moves = self.view.legal_moves
        if not moves:
            return self._two_player_rater.rate_waiting()
        if moves == [DRAW]:
            samples = [self.playouts.sampler.sample() for _ in range(_DRAWS_SAMPLED)]
            return self._two_player_rater.rate_drawing(samples)
        return self._ratings[moves[0]]


def clamp_chance(chance: float) -> float:
    """Return a chance, kept between 1% and 99%, because 0 and 1 stand for proofs."""
    return min(0.99, max(0.01, chance))
