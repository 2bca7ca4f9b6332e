"""The hard bot, and the chances to win that it shares with the coach."""

from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from ...engine.cards.sets import CardSet
from ...engine.game.view import View
from ...engine.moves import DRAW, Move, play_of
from ..simple import choices
from ..solitaire import SolitairePlayer
from .endgame import Endgame
from .evaluation import CompanyEvaluation, Evaluation
from .family import FamilyEvaluation
from .opponents import Against, OpponentLevels
from .playouts import Rollouts
from .support import (
    company_network_applies,
    endgame_applies,
    family_network_applies,
    is_family,
    network_applies,
)

# Counts, not clocks, so that a seed replays the same on any machine.
_ROLLOUT_EFFORT, _COMPANY_EFFORT = 50_000, 35_000
_BEST_DEFENCE_EFFORT = 10_000
_AGAINST_MEDIUM_EFFORT = 5_000
_DRAWS_SAMPLED = 40

_FEW_SAMPLES = 150
_SOLITAIRE_HEAD_START = 0.04  # for hard's own move, when the coach rates solitaire


def hard(view: View) -> Move:
    """Work out what the others may hold, play out deals that fit, and solve the endgame."""
    moves = choices(view)
    return Search(view).best() if len(moves) > 1 else moves[0]


class _Plan(NamedTuple):
    """How far a position calls for playouts."""

    trust: float  # how much they count beside the network, given well over _FEW_SAMPLES
    gap: float  # how far below the best rating a move is still played out
    effort: int


def _plan(view: View) -> _Plan:
    """In company there is no exact endgame, so playouts take over as the stock runs out."""
    if company_network_applies(view.rules):
        late = max(0, 1 - view.stock_size / 26)
        return _Plan(0.3 + 0.7 * late, 0.005 + 0.115 * late, _COMPANY_EFFORT)
    trust = 0.3 if network_applies(view) else 0.6
    return _Plan(trust, 0.05 * trust, _ROLLOUT_EFFORT)


class Search:
    """One seat's judgement of one position. With `ratings_suffice`, it plays nothing out."""

    def __init__(self, view: View, against: Against = "medium") -> None:
        self.view, self._solitaire = view, view.rules.players == 1
        self.opponents = OpponentLevels.of(against, view.seat, view.rules.players)
        self._is_family, self._open = is_family(view.rules), endgame_applies(view)
        self.ratings_suffice = family_network_applies(view.rules)
        self._network_applies = network_applies(view)
        self._in_company = company_network_applies(view.rules)
        self._plan = _plan(view)

    @cached_property
    def _rater(self) -> Evaluation | CompanyEvaluation:
        return CompanyEvaluation(self.view) if self._in_company else self._evaluation

    @cached_property
    def _evaluation(self) -> Evaluation:
        return Evaluation(self.view)

    @cached_property
    def _family(self) -> FamilyEvaluation:
        return FamilyEvaluation(self.view, self.opponents)

    @cached_property
    def rollouts(self) -> Rollouts:
        """The playouts, in deals that lean toward what the opponent likely holds."""
        even = self._solitaire or self._is_family
        return Rollouts(self.view, {} if even else self._rater.likelihoods)

    @cached_property
    def sure_win(self) -> Move | None:
        """A move that is proved to win whatever the hidden cards and the replies."""
        view = self.view
        if self._solitaire:
            return SolitairePlayer(view.rules).run_start(view.held.mask, tuple(view.legal_moves))
        if not view.levels or view.levels[view.seat] == 1:
            for move in view.legal_moves:
                if move.card and move.mask == view.held.mask:
                    return move
        if self._open:
            shares = Endgame(view, _BEST_DEFENCE_EFFORT, against="hard").moves()
            return next((move for move, share in shares if share == 1), None)
        return None

    @cached_property
    def exact_shares(self) -> dict[Move, float]:
        """Each move's exact share of the win, where the endgame search finds it."""
        shares = self._endgame().moves() if self._open else ()
        return {move: share for move, share in shares if share is not None}

    def _endgame(self) -> Endgame:
        (level,) = self.opponents.levels
        effort = _AGAINST_MEDIUM_EFFORT if level == "medium" else _BEST_DEFENCE_EFFORT
        return Endgame(self.view, effort, against=level)

    @cached_property
    def _known_best(self) -> Move | None:
        """The best move, where no playout is needed to know it."""
        if self.sure_win:
            return self.sure_win
        if self._solitaire and DRAW in self.view.legal_moves:
            return DRAW
        return next((move for move, share in self.exact_shares.items() if share == 1), None)

    @cached_property
    def _ratings(self) -> dict[Move, float]:
        """Each distinct move's rating before any playout."""
        view = self.view
        moves = [move for move in view.legal_moves if self.representative(move) is move]
        if not self._solitaire:
            return (self._family if self._is_family else self._rater).of_moves(moves)
        chosen = SolitairePlayer(view.rules).choose(view.held.mask, tuple(moves))
        return {move: _SOLITAIRE_HEAD_START * (move is chosen) for move in moves}

    def representative(self, move: Move) -> Move:
        """The first legal move that comes to the same."""
        return self._representatives[move]

    @cached_property
    def _representatives(self) -> dict[Move, Move]:
        first: dict[object, Move] = {}
        return {move: first.setdefault(self._effect(move), move) for move in self.view.legal_moves}

    def _effect(self, move: Move) -> object:
        """What tells moves apart. The order under the top card does not, nor mostly which wild."""
        view, rules = self.view, self.view.rules
        alike = view.is_wild(move.card) and not rules.wild_must_match and rules.after_wild != "suit"
        if alike and not CardSet.of_rank(view.wild) & rules.action_cards:
            return move.suit, self.is_fined(move)
        return move.kind, move.mask, move.card, move.suit, self.is_fined(move)

    def is_fined(self, move: Move) -> bool:
        """Whether a move forgets to say "last card" while there are cards to take for it."""
        view = self.view
        return view.forgets(move) and (view.stock_size > 0 or view.rules.empty_stock == "reshuffle")

    def best(self) -> Move:
        """The move to make. Only moves that the network rates near the top are played out."""
        if self._known_best:
            return self._known_best
        known, ratings = self.exact_shares, self._ratings
        if self._solitaire:
            return max(ratings, key=ratings.__getitem__)
        moves = [move for move in ratings if not self.is_fined(move)]
        moves = [move for move in moves if known.get(move) != 0] or moves
        if self.ratings_suffice:
            return max(moves, key=ratings.__getitem__)
        floor = max(ratings[move] for move in moves) - self._plan.gap
        moves = [move for move in moves if ratings[move] >= floor]
        if len(moves) == 1:
            return moves[0]
        scores = self.blend(self.rollouts.run(moves, self._plan.effort))
        return max(scores, key=scores.__getitem__)

    def blend(self, results: dict[Move, list[float]]) -> dict[Move, float]:
        """Blend playouts with the network's ratings, which set the level only where it applies."""
        samples = len(next(iter(results.values())))
        weight = self._plan.trust * samples / (samples + _FEW_SAMPLES)
        ratings = {move: self._ratings[self.representative(move)] for move in results}
        gaps = {move: fmean(shares) - ratings[move] for move, shares in results.items()}
        usual = fmean(list(gaps.values()))
        level = 0 if self._network_applies else usual
        return {move: ratings[move] + weight * (gaps[move] - usual) + level for move in results}

    def chances(self, effort: int) -> dict[Move, float]:
        """Every legal move's chance to win, best first. Only a proof gives 0 or 1."""
        moves, known_best = self.view.legal_moves, self._known_best
        if len(moves) == 1:
            return {moves[0]: 1.0 if self.sure_win else self._chance_without_choice(effort)}
        scores = self._scores(effort)
        moves = sorted(moves, key=lambda move: -scores[self.representative(move)])
        rated = {move: self.chance(scores[self.representative(move)]) for move in moves}
        rated |= self.exact_shares
        if known_best:
            top = 1.0 if self.sure_win else max(rated.values())
            rated |= {
                move: top
                for move in moves
                if self.representative(move) is self.representative(known_best)
            }
        moves.sort(key=lambda move: (move is not known_best, -rated[move]))
        return {move: rated[move] for move in moves}

    def _scores(self, effort: int) -> dict[Move, float]:
        """Each distinct move's score. To forget "last card" never beats saying it."""
        scores = dict(self._ratings)
        if not self.ratings_suffice:
            scores = self.blend(self.rollouts.run(list(scores), effort))
        for move in filter(self.is_fined, scores):
            said = self.representative(play_of(move.cards, move.suit, last_card=True))
            scores[move] = min(scores[move], scores[said])
        return scores

    def chance(self, score: float) -> float:
        """The chance that a score stands for, against these opponents."""
        if self.ratings_suffice:  # These networks are told the levels.
            return estimate(score)
        stock, sloped = self.view.stock_size, self._network_applies or self._open
        return estimate(self.opponents.corrected(estimate(score), stock, sloped=sloped))

    def outlook(self, effort: int) -> float:
        """The seat's chance to win a game that is not over, whoever is to move."""
        if self.view.legal_moves:
            return max(self.chances(effort).values())
        return self._chance_without_choice(effort)

    def _chance_without_choice(self, effort: int) -> float:
        """The chance where the seat has nothing to decide."""
        view = self.view
        share = self._endgame().position(view.held.mask, view.hidden.mask) if self._open else None
        return self.chance(self._score_without_choice(effort)) if share is None else share

    def _score_without_choice(self, effort: int) -> float:
        view, moves = self.view, self.view.legal_moves
        if self.ratings_suffice:
            acts = moves and (moves[0].card or view.owed)
            return self._ratings[moves[0]] if acts else self._family.of_waiting()
        if not self._network_applies:
            return fmean(self.rollouts.run([None], effort)[None])
        if not moves:
            return self._evaluation.of_waiting()
        if moves == [DRAW]:
            samples = [self.rollouts.sampler.sample() for _ in range(_DRAWS_SAMPLED)]
            return self._evaluation.of_drawing(samples)
        return self._ratings[moves[0]]


def estimate(chance: float) -> float:
    """Keep an estimate off 0 and 1, which stand for proofs."""
    return min(0.99, max(0.01, chance))
