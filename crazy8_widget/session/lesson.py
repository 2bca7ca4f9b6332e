"""A table that stays on one position: how it is laid out, its task, and how a try is judged."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..coach.explanations import Explanation
from ..coach.hints import Hint
from ..engine.cards.card import Card, CardLike, CardsLike, Suit, read_cards
from ..engine.cards.piles import Deck
from ..engine.checks import quoted, true_or_false
from ..engine.game.game import Game
from ..engine.moves import Move, MoveLike
from ..engine.rules.rules import Rules
from ..language import gettext, gettext_noop

Judge = Callable[[Game], bool | None]
Goal = MoveLike | Iterable[MoveLike] | Judge


class Verdict(NamedTuple):
    """The marking of a try, in Markdown. `step` moves were made before the one that decided it."""

    right: bool
    why: str
    step: int


@dataclass
class Lesson:
    """A teacher's choices for a table, and how the student has done. The student has seat 0."""

    face_up: bool = False
    hints: bool = True
    prompt: str = ""
    goal: tuple[Move, ...] | Judge = ()
    feedback: Mapping[Move, str] = field(default_factory=dict)
    replies: tuple[Move, ...] = ()
    verdict: Verdict | None = None
    teaser: str = ""  # what Hint says for now, in place of a move

    @property
    def miss(self) -> Verdict | None:
        """The verdict, if it is that the try has failed."""
        return self.verdict if self.verdict and not self.verdict.right else None

    @property
    def stopped(self) -> bool:
        """Whether play waits for another try."""
        return self.miss is not None

    def follow(self, game: Game) -> None:
        """Judge the game after a move or a jump. A verdict stands until its move is taken back."""
        records, self.teaser = game.view().records, ""
        if self.verdict and self.verdict.step >= len(records):
            self.verdict = None
        own = [(step, record.move) for step, record in enumerate(records) if record.seat == 0]
        if self.goal and own and not self.verdict:
            self.verdict = self._judge(game, *own[-1 if callable(self.goal) else 0])

    def _judge(self, game: Game, step: int, move: Move) -> Verdict | None:
        if callable(self.goal):
            right = self.goal(copy(game))
            if right is None and not game.is_over:
                return None
        else:
            right = any(stands_for(goal, move) for goal in self.goal)
        usual = "" if right else "The rules allow that, but it is not what the task asks for."
        return Verdict(bool(right), self.feedback_on(move) or usual, step)

    def feedback_on(self, move: Move) -> str:
        """What the teacher says of a move, or else of its card."""
        near = (text for named, text in self.feedback.items() if stands_for(named, move))
        return self.feedback.get(move) or next(near, "")

    def scripted_move(self, game: Game) -> Move | None:
        """The next of the replies, if it is due and each before it was made."""
        made = [record.move for record in game.view().records if record.seat]
        on_script = len(made) < len(self.replies) and all(map(stands_for, self.replies, made))
        if not (game.turn and on_script):
            return None
        return next((m for m in game.legal_moves() if stands_for(self.replies[len(made)], m)), None)

    def hint(self, game: Game, coach: Hint) -> Hint:
        """The coach's hint, unless the goal names the move."""
        if callable(self.goal) or not self.goal or game.view().step:
            return coach
        move = next(m for m in coach.chances if any(stands_for(goal, m) for goal in self.goal))
        explanation = Explanation(gettext, gettext_noop("That is what the task asks for."))
        return replace(coach, move=move, explanation=explanation)


def stands_for(named: Move, move: Move) -> bool:
    """Whether a teacher's move means this one. What it does not call or say is left open."""
    same = (named.kind, named.cards) == (move.kind, move.cards)
    return same and named.suit in (None, move.suit) and named.last_card <= move.last_card


def wins(game: Game) -> bool | None:
    """The goal "win". A tie is not a win."""
    return game.outcome and game.outcome.winners == (0,)


def read_lesson(
    game: Game,
    face_up: bool,
    hints: bool,
    prompt: str,
    goal: Goal | None,
    feedback: Mapping[MoveLike, str] | None,
    replies: MoveLike | Iterable[MoveLike],
) -> Lesson:
    """Check a teacher's choices against the position."""
    feedback = {} if feedback is None else feedback
    if not isinstance(feedback, Mapping):
        raise ValueError(f"feedback must be like {{'8S': 'Save it.'}}, not {quoted(feedback)}.")
    return Lesson(
        true_or_false(face_up, "face_up"),
        true_or_false(hints, "hints"),
        read_words(prompt, "prompt"),
        () if goal is None else _read_goal(goal, game),
        {Move(move): read_words(text, "feedback") for move, text in feedback.items()},
        _read_moves(replies),
    )


def read_words(text: object, name: str) -> str:
    """Check that a teacher's words are text."""
    if not isinstance(text, str):
        raise ValueError(f"{name} must be text, not {quoted(text)}. Put it in quotes.")
    return text


def _read_moves(moves: MoveLike | Iterable[MoveLike]) -> tuple[Move, ...]:
    if isinstance(moves, Iterable) and not isinstance(moves, str):
        return tuple(map(Move, moves))
    return (Move(moves),)


def _read_goal(goal: Goal, game: Game) -> tuple[Move, ...] | Judge:
    if callable(goal):
        return goal
    if isinstance(goal, str) and goal.lower() == "win":
        return wins
    if not (moves := _read_moves(goal)):
        raise ValueError("The goal has no move. Give at least one, or leave goal out.")
    for move in moves:
        if not any(stands_for(move, legal) for legal in game.legal_moves()):
            raise ValueError(f"The goal {move} cannot be played here. {game.view().why_not(move)}")
    return moves


def lesson_game(
    hand: CardsLike,
    top: CardLike,
    suit: Suit | str | None,
    stock: CardsLike | None,
    others: Iterable[CardsLike] | None,
    seed: int | None,
    rules: Rules,
) -> Game:
    """A position, with whatever it leaves out dealt at random.

    Under two-player rules, `others` may seat more.
    """
    own, below = read_cards(hand), None if stock is None else read_cards(stock)
    if others is None:
        rest = _deal_others({*own, Card(top), *(below or ())}, rules, seed)
    else:
        rest = _read_others(others)
        rules = rules.replace(players=len(rest) + 1) if rules.players == 2 and rest else rules
    return Game.from_position([own, *rest], top, stock=below, suit=suit, rules=rules, seed=seed)


def _read_others(others: Iterable[CardsLike]) -> list[list[Card]]:
    if not isinstance(others, Iterable):
        raise ValueError(f"others must be hands such as ['2C 3C', '4H'], not {quoted(others)}.")
    return [read_cards(hand) for hand in ([others] if isinstance(others, str) else others)]


def _deal_others(named: set[Card], rules: Rules, seed: int | None) -> list[list[Card]]:
    deck, seats = Deck(), rules.players - 1
    deck.shuffle(seed)
    spare = [card for card in deck if card not in named][: seats * rules.cards_dealt]
    if len(spare) < seats:
        raise ValueError("No cards are left for the other hands. Name fewer, or give others.")
    return [spare[seat::seats] for seat in range(seats)]
