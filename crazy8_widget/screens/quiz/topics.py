"""What a quiz covers under some rules. Positions are drawn at random until one shows a topic."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from ...engine.cards.card import CARDS
from ...engine.cards.seeds import shuffled
from ...engine.cards.sets import NO_CARDS, CardSet
from ...engine.game.game import Game
from ...engine.game.view import View
from ...engine.moves import DRAW
from ...engine.rules.rules import Levels, Rules
from . import what_ifs
from .questions import Problem, what_now, which_cards

_TRIES = 400
Ask = Callable[[Game], Problem | None]


@dataclass(frozen=True)
class Topic:
    """How to lay out a position, and what to `ask` of it if it shows the topic."""

    ask: Ask
    lead: CardSet = NO_CARDS  # one of these was played just before
    stock: bool = True
    draws: int = 0
    size: int = 5
    mixed_levels: bool = False


def _which(shows: Callable[[View], object]) -> Ask:
    return lambda game: which_cards(game.view(0)) if shows(game.view(0)) else None


def _must(shows: Callable[[View], object]) -> Ask:
    return lambda game: what_now(game.view(0)) if shows(game.view(0)) else None


def _suit_and_rank(view: View) -> bool:
    cards = view.playable
    matches = {(card.suit is view.top.suit, card.rank is view.top.rank) for card in cards}
    return matches == {(True, False), (False, True)} and len(cards) < len(view.hand)


def _odd_wild(view: View) -> bool:
    wild = view.hand.of_rank(view.wild)
    return any(card.suit is not view.top.suit for card in wild) and bool(view.playable)


def _only_wild(view: View) -> bool:
    return {card.rank for card in view.playable} == {view.wild}


def _tempting(view: View) -> bool:
    """The hand holds the top card's own suit, which a call has made useless."""
    return bool(view.hand.of_suit(view.top.suit)) and bool(view.legal_moves)


def _fits(view: View) -> bool:
    return bool(view.playable)


def _stuck(view: View) -> bool:
    return not view.playable


def _would_answer(view: View) -> bool:
    """The hand holds a card that would answer the debt if debts could be handed on."""
    return bool(view.held & view.rules.debt_cards & view.rules.fitting(view.top, view.suit))


def _two_wilds(view: View) -> bool:
    """The hand holds its own wild rank, and a useless card of the rank that was wild at first."""
    stale = view.held & view.rules.wild_cards - view.fitting
    return view.wild is not view.rules.wild and bool(stale) and _odd_wild(view)


def _basics(rules: Rules) -> list[Topic]:
    wild, debts = rules.wild_cards, rules.debt_cards
    topics = [
        Topic(_which(_suit_and_rank)),
        Topic(_which(_odd_wild)),
        Topic(_must(_stuck)),
        Topic(_which(lambda view: _tempting(view) and _fits(view)), wild),
        Topic(_must(_only_wild)),
        Topic(_which(lambda view: _tempting(view) and _stuck(view)), wild),
        Topic(_must(_stuck), stock=False),
        Topic(_must(_fits), stock=False),
    ]
    if debts:
        answer = what_ifs.debt_made if rules.stacking else _must(_would_answer)
        topics += [Topic(_which(_odd_wild), debts), Topic(answer, debts)]
    if rules.draw_limit:
        topics.append(Topic(_must(_stuck), draws=rules.draw_limit, size=2))
    if rules.hand_limit and rules.hand_limit <= 20:
        topics.append(Topic(_must(_fits), size=rules.hand_limit))
    return topics


def _family(rules: Rules) -> list[Topic]:
    topics = [
        (set(rules.debts) - {0, 2}, Topic(what_ifs.debt_made)),
        (rules.skip, Topic(what_ifs.after_skip)),
        (rules.reverse, Topic(what_ifs.after_reverse)),
        (rules.same_rank, Topic(what_ifs.order_of_a_pair)),
        (rules.draw_ends_turn, Topic(what_ifs.after_draw)),
        (rules.last_card, Topic(what_ifs.forgotten_call, size=2)),
        (rules.countdown, Topic(_which(_two_wilds), mixed_levels=True)),
        (rules.countdown, Topic(what_ifs.level_down, size=1, mixed_levels=True)),
    ]
    return [topic for applies, topic in topics if applies]


def questions(rules: Rules, source: Random) -> list[Problem]:
    """A question on each topic that can arise under these rules, in a random order."""
    found = [_find(topic, rules, source) for topic in _basics(rules) + _family(rules)]
    return shuffled(filter(None, found), source)


def _find(topic: Topic, rules: Rules, source: Random) -> Problem | None:
    games = (_position(topic, rules, source) for _ in range(_TRIES))
    return next(filter(None, map(topic.ask, filter(None, games))), None)


def _position(topic: Topic, rules: Rules, source: Random) -> Game | None:
    cards = shuffled(CARDS, source)
    plain = (card for card in cards if card not in rules.wild_cards | rules.debt_cards)
    top = next(plain, cards[0])
    lead = [card for card in cards if card in topic.lead and card.suit is top.suit][-1:]
    if top in lead or (topic.lead and not lead):
        return None
    cards = [card for card in cards if card is not top and card not in lead]
    room = (rules.hand_limit or 52) - len(lead)
    sizes = [min(topic.size, room)] + [4] * (rules.players - 1)
    hands = [[cards.pop() for _ in range(size)] for size in sizes]
    hands[-1] += lead
    first, stock = rules.players - 1 if lead else 0, cards if topic.stock else []
    levels = _mixed_levels(rules, source) if topic.mixed_levels else None
    game = Game.from_position(hands, top, stock=stock, rules=rules, first=first, levels=levels)
    for card in lead:
        plays = [m for m in game.legal_moves() if m.cards == (card,) and m.suit is not card.suit]
        game.apply(shuffled(plays, source)[0])
    return game if _draw(game, topic.draws) and game.view(0).hand else None


def _mixed_levels(rules: Rules, source: Random) -> Levels:
    """Seat 0 at any level, and the others still at the first."""
    start = rules.cards_dealt
    return (1 + int(source.random() * start), *[start] * (rules.players - 1))


def _draw(game: Game, times: int) -> bool:
    """Draw so many times, and say whether the rules allowed it."""
    for _ in range(times):
        if DRAW not in game.legal_moves():
            return False
        game.apply(DRAW)
    return True
