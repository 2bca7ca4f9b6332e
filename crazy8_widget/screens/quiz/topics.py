"""What a quiz covers under some rules. Positions are laid out at random until one shows a topic."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from ...engine.cards.card import CARDS, Card
from ...engine.cards.seeds import shuffled
from ...engine.cards.sets import NO_CARDS, CardSet
from ...engine.game.game import Game
from ...engine.game.view import View
from ...engine.moves import DRAW
from ...engine.rules.rules import Levels, Rules
from ...session.lesson import STUDENT_SEAT
from . import what_ifs
from .questions import Problem, WriteProblem, what_now, which_cards

_MOST_POSITIONS_TRIED = 400  # After so many, a topic is taken not to arise under the rules.
_OPPONENT_HAND_SIZE = 4
_LARGEST_HAND = 20  # A hand limit above this is not asked about.

# It gives a question on a game, or None if the game does not show its topic.
AskAbout = Callable[[Game], Problem | None]
Condition = Callable[[View], bool]


@dataclass(frozen=True)
class Topic:
    """How to lay out a position, and what to `ask` of it."""

    ask: AskAbout
    just_played: CardSet = NO_CARDS  # The seat before the student's has played one of these.
    has_stock: bool = True
    draws: int = 0  # made by the student in this turn
    hand_size: int = 5
    mixed_levels: bool = False


def _ask_when(question: Callable[[View], Problem], *conditions: Condition) -> AskAbout:
    """Return a function that asks `question` of a game only if all the conditions hold in it."""

    def ask(game: Game) -> Problem | None:
        view = game.view(STUDENT_SEAT)
        return question(view) if all(holds(view) for holds in conditions) else None

    return ask


def _can_play(view: View) -> bool:
    """Return whether the hand has a card that can be played now."""
    return bool(view.playable)


def _cannot_play(view: View) -> bool:
    """Return whether the hand has no card that can be played now."""
    return not view.playable


def _fits_by_suit_and_by_rank(view: View) -> bool:
    """Return whether some cards fit by suit, some by rank, and all the others not at all."""
    by_suit = [card for card in view.playable if card.suit is view.top.suit]
    by_rank = [card for card in view.playable if card.rank is view.top.rank]
    no_other_way = len(by_suit) + len(by_rank) == len(view.playable)
    return bool(by_suit and by_rank) and no_other_way and len(view.playable) < len(view.hand)


def _holds_wild_of_another_suit(view: View) -> bool:
    """Return whether the hand has a play, and a wild card that is not of the top card's suit."""
    wild_cards = view.hand.of_rank(view.wild)
    return _can_play(view) and any(card.suit is not view.top.suit for card in wild_cards)


def _only_wild_cards_fit(view: View) -> bool:
    """Return whether the hand has playable cards, and all of them are wild."""
    return {card.rank for card in view.playable} == {view.wild}


def _holds_suit_of_top_card(view: View) -> bool:
    """Return whether the student is to move, and holds a card of the top card's own suit.

    If the top card is wild, another suit may have been called, so such a card need not be playable.
    """
    return bool(view.legal_moves and view.hand.of_suit(view.top.suit))


def _holds_matching_draw_card(view: View) -> bool:
    """Return whether the hand has a draw card, such as a draw-two, that matches the top card.

    Under rules that allow stacking, such a card can be played in place of taking the cards owed.
    """
    draw_cards_held = view.held & view.rules.debt_cards
    matching_cards = view.rules.fitting(view.top, view.suit)
    return bool(draw_cards_held & matching_cards)


def _holds_former_wild(view: View) -> bool:
    """Return whether the hand has a card of the game's first wild rank that cannot be played.

    In Countdown, a player's wild rank changes as they go down the levels.
    """
    useless = (view.held & view.rules.wild_cards) - view.fitting
    return view.wild is not view.rules.wild and bool(useless)


def _classic_topics(rules: Rules) -> list[Topic]:
    """Return the topics of every quiz: matching, wild cards, called suits, drawing and no stock.

    Each topic pairs a question with the conditions that a position must meet for it to be asked.
    """
    wild = rules.wild_cards
    return [
        Topic(_ask_when(which_cards, _fits_by_suit_and_by_rank)),
        Topic(_ask_when(which_cards, _holds_wild_of_another_suit)),
        Topic(_ask_when(what_now, _cannot_play)),
        Topic(_ask_when(which_cards, _holds_suit_of_top_card, _can_play), just_played=wild),
        Topic(_ask_when(what_now, _only_wild_cards_fit)),
        Topic(_ask_when(which_cards, _holds_suit_of_top_card, _cannot_play), just_played=wild),
        Topic(_ask_when(what_now, _cannot_play), has_stock=False),
        Topic(_ask_when(what_now, _can_play), has_stock=False),
    ]


def _drawing_topics(rules: Rules) -> list[Topic]:
    """Return the quiz topics that these rules have on draw cards and on limits to drawing.

    A draw card, such as a draw-two, makes the next player owe cards. The cards owed are a "debt".
    """
    topics = []
    draw_cards = rules.debt_cards
    if draw_cards:
        topics.append(
            Topic(_ask_when(which_cards, _holds_wild_of_another_suit), just_played=draw_cards)
        )
        if rules.stacking:
            topics.append(Topic(what_ifs.debt_made, just_played=draw_cards))
        else:
            topics.append(
                Topic(_ask_when(what_now, _holds_matching_draw_card), just_played=draw_cards)
            )
    if rules.draw_limit:
        topics.append(Topic(_ask_when(what_now, _cannot_play), draws=rules.draw_limit, hand_size=2))
    if rules.hand_limit and rules.hand_limit <= _LARGEST_HAND:
        topics.append(Topic(_ask_when(what_now, _can_play), hand_size=rules.hand_limit))
    # `rules.debts` has the number of cards that each card makes the next player take: 0 for an
    # ordinary card, and 2 for a draw-two. Any other number is worth a question of its own.
    has_unusual_draw_card = any(amount not in (0, 2) for amount in rules.debts)
    if has_unusual_draw_card:
        topics.append(Topic(what_ifs.debt_made))
    return topics


def _family_topics(rules: Rules) -> list[Topic]:
    """Return a quiz topic for each optional rule in force, such as skips, reverses or Countdown.

    The rules about draw cards and limits to drawing have their topics elsewhere.
    """
    topics = []
    if rules.skip:
        topics.append(Topic(what_ifs.after_skip))
    if rules.reverse:
        topics.append(Topic(what_ifs.after_reverse))
    if rules.same_rank:
        topics.append(Topic(what_ifs.order_of_a_pair))
    if rules.draw_ends_turn:
        topics.append(Topic(what_ifs.after_draw))
    if rules.last_card:
        topics.append(Topic(what_ifs.forgotten_call, hand_size=2))
    if rules.countdown:
        two_wilds = _ask_when(which_cards, _holds_former_wild, _holds_wild_of_another_suit)
        topics.append(Topic(two_wilds, mixed_levels=True))
        topics.append(Topic(what_ifs.level_down, hand_size=1, mixed_levels=True))
    return topics


def questions(rules: Rules, source: Random) -> list[WriteProblem]:
    """Return a question on each topic that can arise under these rules, in a random order.

    Each question is returned as a function that writes it in the language of that moment.
    """
    found: list[WriteProblem] = []
    for topic in _classic_topics(rules) + _drawing_topics(rules) + _family_topics(rules):
        game = _find_game(topic, rules, source)
        if game:
            found.append(partial(_write_problem, topic, game))
    return shuffled(found, source)


def _write_problem(topic: Topic, game: Game) -> Problem:
    """Return a topic's question on a game that is known to show the topic."""
    problem = topic.ask(game)
    assert problem is not None
    return problem


def _find_game(topic: Topic, rules: Rules, source: Random) -> Game | None:
    """Return a random game that shows a topic, or None if many tries find none.

    A game shows the topic if `topic.ask` returns a question for that game, and not None. `source`
    gives the random numbers.
    """
    for _ in range(_MOST_POSITIONS_TRIED):
        game = _random_game(topic, rules, source)
        if game and topic.ask(game):
            return game
    return None


def _random_game(topic: Topic, rules: Rules, source: Random) -> Game | None:
    """Return a random game that is laid out as a quiz topic asks, with the student to move.

    The topic may ask that a certain card has just been played, or that the student has drawn.
    Returns None if this shuffle does not allow that.
    """
    cards = shuffled(CARDS, source)
    wild_and_draw_cards = rules.wild_cards | rules.debt_cards
    # The pile starts with an ordinary card, if the rules leave any.
    top = next((card for card in cards if card not in wild_and_draw_cards), cards[0])
    lead = None  # the card that is played just before the student's turn
    if topic.just_played:
        # The lead must fit on `top`, so it has the same suit. The cards are shuffled, so taking the
        # last such card is a random choice. It cannot be `top` itself.
        leads = [card for card in cards if card in topic.just_played and card.suit is top.suit]
        if not leads or leads[-1] is top:
            return None
        lead = leads[-1]
    spare = [card for card in cards if card is not top and card is not lead]
    game = _deal(topic, rules, top, lead, spare, source)
    if lead:
        _play_lead(game, lead, source)
    for _ in range(topic.draws):
        if DRAW not in game.legal_moves():
            return None
        game.apply(DRAW)
    student_has_cards = bool(game.view(STUDENT_SEAT).hand)
    return game if student_has_cards else None


def _deal(
    topic: Topic, rules: Rules, top: Card, lead: Card | None, spare: list[Card], source: Random
) -> Game:
    """Return a game with `top` on the pile, and hands that are popped from the list `spare`.

    `lead` is a card to be played just before the student's turn, or None. The last seat holds
    `lead` as an extra card, and moves first.
    """
    own_size = topic.hand_size
    if rules.hand_limit:
        # In solitaire the last seat is the student's own. Deal one card fewer than the limit, or
        # adding the lead would take that hand over the limit.
        largest_size = rules.hand_limit - 1 if lead else rules.hand_limit
        own_size = min(own_size, largest_size)
    hands = []
    for seat in range(rules.players):
        size = own_size if seat == STUDENT_SEAT else _OPPONENT_HAND_SIZE
        hands.append([spare.pop() for _ in range(size)])
    first = STUDENT_SEAT
    if lead:
        first = rules.players - 1
        hands[first].append(lead)
    stock = spare if topic.has_stock else []
    levels = _mixed_levels(rules, source) if topic.mixed_levels else None
    return Game.from_position(hands, top, stock=stock, rules=rules, first=first, levels=levels)


def _play_lead(game: Game, card: Card, source: Random) -> None:
    """Play `card` for the seat whose turn it is. A wild card calls a random suit but its own."""
    plays = [move for move in game.legal_moves() if move.cards == (card,)]
    changing_suit = [move for move in plays if move.suit is not card.suit]
    game.apply(shuffled(changing_suit, source)[0])


def _mixed_levels(rules: Rules, source: Random) -> Levels:
    """Return each seat's Countdown level: random for the student, and the first for the rest."""
    first_level = rules.cards_dealt
    # Unlike randint, random() gives the same numbers for a seed in every version of Python.
    own_level = 1 + int(source.random() * first_level)
    others = [first_level] * (rules.players - 1)
    return (own_level, *others)
