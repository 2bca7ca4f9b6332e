"""Reads what a teacher gives to `position`, and refuses what could never come into play."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice

from ..engine.cards.card import Card, CardLike, CardsLike, Suit, read_cards
from ..engine.cards.piles import Deck
from ..engine.checks import quoted, true_or_false
from ..engine.game.game import Game
from ..engine.moves import DRAW, Move, MoveLike
from ..engine.rules.rules import Rules
from ..language import ENGLISH, use_language
from .lesson import STUDENT_SEAT, Lesson, matches_move, student_moves, wins
from .tries import Judge, tries_from

Goal = MoveLike | Iterable[MoveLike] | Judge

_POSITIONS_TO_CHECK = 2000  # Replies that need a longer search are taken on trust.


def lesson_game(
    hand: CardsLike,
    top: CardLike,
    suit: Suit | str | None,
    stock: CardsLike | None,
    others: CardsLike | Iterable[CardsLike] | None,
    seed: int | None,
    rules: Rules,
) -> Game:
    """Return a game on a teacher's position. Cards that are not given are dealt by `seed`.

    The student holds `hand`. `top` is on the pile, and `suit` is the suit in force if `top` is
    wild. `others` has the opponents' hands. If the rules are for two players and `others` has more
    hands than one, the extra players are seated too.
    """
    student_hand = read_cards(hand)
    stock_cards = None if stock is None else read_cards(stock)
    if others is None:
        named = {*student_hand, Card(top), *(stock_cards or ())}
        other_hands = _deal_others(named, rules, seed)
    else:
        other_hands = _read_others(others)
        if rules.players == 2 and other_hands:
            rules = rules.replace(players=len(other_hands) + 1)
    hands = [student_hand, *other_hands]
    return Game.from_position(hands, top, stock=stock_cards, suit=suit, rules=rules, seed=seed)


def _read_others(others: CardsLike | Iterable[CardsLike]) -> list[list[Card]]:
    """Return the other seats' hands. Text, a Hand or a list of Card objects is one hand."""
    if isinstance(others, str | Card):
        return [read_cards(str(others))]
    if not isinstance(others, Iterable):
        raise ValueError(f"others must be hands such as ['2C 3C', '4H'], not {quoted(others)}.")
    items = list(others)
    cards = [item for item in items if isinstance(item, Card)]
    is_one_hand_of_cards = bool(cards) and len(cards) == len(items)
    if is_one_hand_of_cards:
        return [read_cards(cards)]
    # Each item is a hand. A lone Card among them is a hand of one card.
    return [read_cards([item] if isinstance(item, Card) else item) for item in items]


def _deal_others(named: set[Card], rules: Rules, seed: int | None) -> list[list[Card]]:
    """Deal a hand for each other seat, from the cards that are not `named`."""
    deck = Deck()
    deck.shuffle(seed)
    opponents = rules.players - 1
    spare = [card for card in deck if card not in named]
    if len(spare) < opponents:
        raise ValueError("No cards are left for the other hands. Name fewer, or give others.")
    dealt = spare[: opponents * rules.cards_dealt]
    # The cards go round one at a time, so that every hand gets some even if they run short.
    return [dealt[seat::opponents] for seat in range(opponents)]


def read_lesson(
    game: Game,
    face_up: bool,
    hints: bool,
    prompt: str,
    goal: Goal | None,
    feedback: Mapping[MoveLike, str] | None,
    replies: MoveLike | Iterable[MoveLike],
) -> Lesson:
    """Return the Lesson for a teacher's arguments. An unusable argument raises ValueError.

    `face_up` shows every hand, and `hints` offers the Hint button. `goal` says what solves the task
    that starts at `game`. `feedback` has a text for each of some moves by the student, and
    `replies` are the moves scripted for the opponents.
    """
    if feedback is None:
        feedback = {}
    if not isinstance(feedback, Mapping):
        raise ValueError(f"feedback must be like {{'8S': 'Save it.'}}, not {quoted(feedback)}.")
    return Lesson(
        face_up=true_or_false(face_up, "face_up"),
        hints=true_or_false(hints, "hints"),
        prompt=read_words(prompt, "prompt"),
        goal=() if goal is None else _read_goal(goal, game),
        feedback={Move(move): read_words(text, "feedback") for move, text in feedback.items()},
        replies=_read_moves(replies),
    )


def read_words(text: object, name: str) -> str:
    """Return a teacher's text. Anything else raises ValueError, naming the argument `name`."""
    if not isinstance(text, str):
        raise ValueError(f"{name} must be text, not {quoted(text)}. Put it in quotes.")
    return text


def _read_moves(moves: MoveLike | Iterable[MoveLike]) -> tuple[Move, ...]:
    """Return one move, or a list of them, as a tuple."""
    if isinstance(moves, Iterable) and not isinstance(moves, str):
        return tuple(Move(move) for move in moves)
    return (Move(moves),)


def _read_goal(goal: Goal, game: Game) -> tuple[Move, ...] | Judge:
    """Return a teacher's goal, either as a function that judges a game or as the right moves.

    A function is kept as it is, and "win" becomes a function. Anything else is read as the right
    first moves, and raises ValueError unless each is legal in `game`.
    """
    if callable(goal):
        return goal
    if isinstance(goal, str) and goal.lower() == "win":
        return wins
    moves = _read_moves(goal)
    if not moves:
        raise ValueError("The goal has no move. Give at least one, or leave goal out.")
    for move in moves:
        if not any(matches_move(move, legal) for legal in game.legal_moves()):
            with use_language(ENGLISH):
                why = game.view().why_not(move)
            raise ValueError(f"The goal {move} cannot be played here. {why}")
    return moves


def check_feedback(lesson: Lesson, game: Game, *, random_stock: bool) -> None:
    """Raise ValueError if a lesson has feedback on a move that the student could never try.

    With `random_stock`, the stock differs at each run of the cell, so the student cannot be counted
    on to draw any card.
    """
    within_reach = _cards_within_reach(lesson, game, random_stock)
    for move in lesson.feedback:
        why = _why_out_of_reach(move, within_reach, game, random_stock)
        why = why or _why_no_such_move(move, game.rules)
        if why:
            raise ValueError(
                f"The feedback on {move} can never be shown: {why}. Mend it, or leave it out."
            )


def _why_out_of_reach(move: Move, within_reach: set[Card], game: Game, random_stock: bool) -> str:
    """Return why the student cannot get the cards of `move`, or "" if all are `within_reach`."""
    missing = [card for card in move.cards if card not in within_reach]
    if not missing:
        return ""
    hand = game.view(STUDENT_SEAT).hand
    why = f"the student holds {hand}, and cannot get {missing[0]} during the task"
    if random_stock:
        why += " (a card that is to be drawn must be named in stock=)"
    return why


def _cards_within_reach(lesson: Lesson, game: Game, random_stock: bool) -> set[Card]:
    """Return the cards that the student holds, or may draw before the task is marked.

    `random_stock` says that the stock is shuffled afresh at each run of the cell.
    """
    held = set(game.view(STUDENT_SEAT).hand)
    # A goal that is no function lists the right first moves. The task is then marked at the first
    # move, before a drawn card could be played.
    if lesson.goal and not callable(lesson.goal):
        return held
    if random_stock:  # It differs at each run, so no draw can be counted on.
        return held
    if game.rules.empty_stock == "reshuffle":  # Any card may be played, reshuffled and drawn.
        return set(Deck())
    return held | set(game.stock)


def _why_no_such_move(move: Move, rules: Rules) -> str:
    """Return why these rules can never allow `move`, or "" if the move could be legal."""
    if len(move.cards) > 1 and not rules.same_rank:
        return "these rules allow only one card to a move"
    if move.last_card and not rules.last_card:
        return "these rules have no “last card”"
    calls_a_suit = move.suit is not None
    # Countdown is let off, since its wild rank changes with the player's level.
    if calls_a_suit and move.card not in rules.wild_cards and not rules.countdown:
        return f"{move.card} is not wild, so it calls no suit"
    return ""


def check_replies(lesson: Lesson, game: Game, *, random_others: bool, random_stock: bool) -> None:
    """Raise ValueError if a move that a teacher scripted for the opponents can never be made.

    `random_others` and `random_stock` say whether the other hands and the stock are dealt afresh at
    each run of the cell. A reply must not rely on a card from those.
    """
    if not lesson.replies:
        return
    if game.rules.players == 1:
        raise ValueError("Solitaire has no other seat to make the replies. Leave replies out.")
    if random_others or random_stock:
        _check_replies_need_no_luck(lesson, game, random_others, random_stock)
    if random_others:  # A search of this run's hands would prove nothing about the next run's.
        return
    _check_replies_can_be_legal(lesson, game, random_stock)


def _check_replies_can_be_legal(lesson: Lesson, game: Game, random_stock: bool) -> None:
    """Raise ValueError for the first scripted reply that is illegal however the student plays."""
    possible_count = _count_possible_replies(lesson, game, random_stock)
    if possible_count == len(lesson.replies):
        return
    reply = lesson.replies[possible_count]  # the first reply that cannot be made
    hands = [str(player.hand) for player in game.players[1:]]
    raise ValueError(
        f"The reply {reply} (number {possible_count + 1}) can never be played: it is not a legal "
        f"move at its turn, whatever the student does. The other hands start as {hands}. "
        "Each draw and each pass is a reply too."
    )


def _check_replies_need_no_luck(
    lesson: Lesson, game: Game, random_others: bool, random_stock: bool
) -> None:
    """Raise ValueError if a move scripted for the opponents needs a card that they may not get.

    `random_others` and `random_stock` say whether the opponents' hands and the stock are dealt at
    random. No card in a random part can be counted on.
    """
    certain: set[Card] = set()
    if not random_others:
        for player in game.players[1:]:
            certain.update(player.hand)
    if not random_stock:
        certain.update(game.stock)
    for reply in lesson.replies:
        for card in reply.cards:
            if card not in certain:
                raise ValueError(
                    f"The reply {reply} needs {card}, which no other seat is sure to get. "
                    "Name that card in others= or, if it is to be drawn, in stock=."
                )


def _count_possible_replies(lesson: Lesson, game: Game, random_stock: bool) -> int:
    """Return how many of a lesson's scripted replies the opponents can get through, at best.

    Every way in which the student could play is searched. If the search cannot tell, because it is
    too long or the student draws from a `random_stock`, every reply counts as possible.
    """
    if callable(lesson.goal):
        # A goal that is a teacher's function must not run during set-up, so search with no goal.
        lesson = replace(lesson, goal=())
    reply_count = len(lesson.replies)
    tries = tries_from(game, partial(_stop_at_failure, lesson), partial(_moves_on_script, lesson))
    most_made = 0
    for reached in islice(tries, _POSITIONS_TO_CHECK):
        most_made = max(most_made, _count_opponent_moves(reached.game))
        depends_on_luck = random_stock and DRAW in student_moves(reached.game).values()
        if depends_on_luck or most_made == reply_count:
            return reply_count
    was_cut_short = next(tries, None) is not None
    return reply_count if was_cut_short else most_made


def _count_opponent_moves(game: Game) -> int:
    """Return how many moves the student's opponents have made."""
    return sum(record.seat != STUDENT_SEAT for record in game.view().records)


def _stop_at_failure(lesson: Lesson, game: Game) -> bool | None:
    """Judge a game for `tries_from`, which stops at False and searches on from None.

    Only a failed task stops the search, since at the table play goes on after a solved task.
    """
    has_failed = lesson.meets_goal(game) is False
    return False if has_failed else None


def _moves_on_script(lesson: Lesson, game: Game) -> list[Move]:
    """Return the moves that a search follows while it checks a teacher's scripted replies.

    On the student's turn, they are all the legal moves. On an opponent's turn, the list has the
    scripted reply, or is empty if no reply is left or legal.
    """
    if game.turn == STUDENT_SEAT:
        return game.legal_moves()
    reply = lesson.scripted_move(game)
    return [reply] if reply else []
