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
from .questions import MakeProblem, Problem, what_now, which_cards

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
    fits_in_both_ways = bool(by_suit and by_rank)
    nothing_else_fits = len(by_suit) + len(by_rank) == len(view.playable)  # such as a wild card
    holds_unplayable_card = len(view.playable) < len(view.hand)
    return fits_in_both_ways and nothing_else_fits and holds_unplayable_card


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
    """Return whether the hand has a card that was wild at the start, and now cannot be played.

    In Countdown, a player's wild rank changes as they go down the levels.
    """
    starting_wild_rank = view.rules.wild
    wild_rank_has_changed = view.wild is not starting_wild_rank
    former_wilds = view.held & view.rules.wild_cards
    unplayable_former_wilds = former_wilds - view.fitting
    return wild_rank_has_changed and bool(unplayable_former_wilds)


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
    topics = _topics_on_owing_cards(rules) if rules.debt_cards else []
    if rules.draw_limit:  # The student has drawn all that a turn allows, and still cannot play.
        topics.append(Topic(_ask_when(what_now, _cannot_play), draws=rules.draw_limit, hand_size=2))
    if rules.hand_limit and rules.hand_limit <= _LARGEST_HAND:  # The student's hand is full.
        topics.append(Topic(_ask_when(what_now, _can_play), hand_size=rules.hand_limit))
    # `rules.debts` has the number of cards that each card makes the next player take: 0 for an
    # ordinary card, and 2 for a draw-two. Any other number is worth a question of its own.
    has_unusual_draw_card = any(amount not in (0, 2) for amount in rules.debts)
    if has_unusual_draw_card:
        topics.append(Topic(what_ifs.debt_made))
    return topics


def _topics_on_owing_cards(rules: Rules) -> list[Topic]:
    """Return the topics in which a draw card has just been played, so the student owes cards."""
    wild_card_question = _ask_when(which_cards, _holds_wild_of_another_suit)
    draw_card_question: AskAbout
    if rules.stacking:  # The student may pass the debt on with a draw card of their own.
        draw_card_question = what_ifs.debt_made
    else:
        draw_card_question = _ask_when(what_now, _holds_matching_draw_card)
    return [
        Topic(wild_card_question, just_played=rules.debt_cards),
        Topic(draw_card_question, just_played=rules.debt_cards),
    ]


def _optional_rule_topics(rules: Rules) -> list[Topic]:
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


def questions(rules: Rules, source: Random) -> list[MakeProblem]:
    """Return a question on each topic that can arise under these rules, in a random order.

    Each question is returned as a function that makes it in the language of that moment.
    """
    found: list[MakeProblem] = []
    for topic in _classic_topics(rules) + _drawing_topics(rules) + _optional_rule_topics(rules):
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
        lead = _pick_lead(cards, topic.just_played, top)
        if lead is None:
            return None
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


def _pick_lead(shuffled_cards: list[Card], allowed: CardSet, top: Card) -> Card | None:
    """Return a random `allowed` card of the same suit as `top`, so that it can be played there.

    Returns None if there is no such card, or if the one picked is `top` itself.
    """
    candidates = [card for card in shuffled_cards if card in allowed and card.suit is top.suit]
    if not candidates:
        return None
    picked = candidates[-1]  # The cards are shuffled, so this is a random choice.
    return None if picked is top else picked


def _deal(
    topic: Topic, rules: Rules, top: Card, lead: Card | None, spare: list[Card], source: Random
) -> Game:
    """Return a game with `top` on the pile, and hands that are popped from the list `spare`.

    `lead` is a card to be played just before the student's turn, or None. The last seat holds
    `lead` as an extra card, and moves first.
    """
    own_size = _student_hand_size(topic, rules, has_lead=bool(lead))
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


def _student_hand_size(topic: Topic, rules: Rules, has_lead: bool) -> int:
    """Return how many cards to deal to the student: the topic's number, within any hand limit.

    A hand limit means solitaire, where the student also holds any lead. So room is left for it.
    """
    if not rules.hand_limit:
        return topic.hand_size
    largest_size = rules.hand_limit - 1 if has_lead else rules.hand_limit
    return min(topic.hand_size, largest_size)


def _play_lead(game: Game, card: Card, source: Random) -> None:
    """Play `card` for the seat whose turn it is. A wild card calls a random suit but its own."""
    plays = [move for move in game.legal_moves() if move.cards == (card,)]
    # `move.suit` is the suit that is called. An ordinary card calls none, so its one play is kept.
    allowed_plays = [move for move in plays if move.suit is not card.suit]
    game.apply(shuffled(allowed_plays, source)[0])


def _mixed_levels(rules: Rules, source: Random) -> Levels:
    """Return each seat's Countdown level: random for the student, and the first for the rest."""
    first_level = rules.cards_dealt
    # Unlike randint, random() gives the same numbers for a seed in every version of Python.
    own_level = 1 + int(source.random() * first_level)
    others = [first_level] * (rules.players - 1)
    return (own_level, *others)
