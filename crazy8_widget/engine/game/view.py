"""All that one seat may know."""

from collections.abc import Sequence
from functools import cached_property
from random import Random

from ...drawing import pictures
from ...language import ENGLISH, current_language, use_language
from ..cards.card import Card, CardLike, Rank, Suit
from ..cards.piles import Hand, Pile
from ..cards.sets import ALL_BITS, CardSet
from ..events import Event, Record
from ..moves import PLAYS, IllegalMove, Move, MoveLike, Moves
from ..sentences import narration, refusals
from ..sentences.grammar import shown_name
from .state import State


class View(pictures.Drawn):
    """A snapshot of a game from one seat. It holds no card that the seat has not seen.

    >>> view = c8.Game.from_position(["5D KH", "2C 3C"], top="5C").view()
    >>> view.hand, view.hand_sizes, view.legal_moves
    (Hand('5D KH'), (2, 2), [Move('5D')])
    >>> view.why_not("KH")
    'The king of hearts does not go on the 5 of clubs. Play a club, a 5 or an 8.'
    """

    def __init__(self, state: State, seat: int, names: Sequence[str]) -> None:
        self.seat, self.names, self.rules = seat, names, state.rules
        self.turn, self.direction, self.outcome = state.turn, state.direction, state.outcome
        self.top, self.suit, self.owed = state.pile[-1], state.suit, state.owed
        self.fitting = state.fitting  # which of the 52 cards could be played now
        self.levels = state.levels
        self.cards_due = state.cards_due  # set while `owed` is due for that player's own play
        self.drawn = state.drawn  # by the player to move, in this turn
        self.passes = state.passes  # in a row, with nothing to draw
        self.hand_sizes, self.stock_size = tuple(state.sizes), len(state.stock)
        self.legal_moves: list[Move] = Moves(state.legal if seat == state.turn else ())
        self._hand, self._piled = state.hands[seat], state.piled
        # These two lists are public and only ever grow, so a length does instead of a copy.
        self._records, self.step = state.records, len(state.records)
        self._pile, self._pile_size = state.pile, len(state.pile)

    @property
    def wild(self) -> Rank:
        """The rank that is wild for this seat."""
        return self.rules.wild_rank(self.levels, self.seat)

    def is_wild(self, card: CardLike | None) -> bool:
        """Whether a card is wild for this seat. None, the card of a draw or a pass, is not."""
        return card is not None and (card if type(card) is Card else Card(card)).rank is self.wild

    def forgets(self, move: Move) -> bool:
        """Whether a move of this seat should say "last card", and does not."""
        leaves_one = move.cards and len(move.cards) == self.hand_sizes[self.seat] - 1
        return bool(self.rules.last_card and leaves_one and not move.last_card)

    @property
    def playable(self) -> list[Card]:
        """The cards that this seat can play now, alone or as the first of several."""
        return list(self.held & self.fitting) if self.legal_moves else []

    @property
    def held(self) -> CardSet:
        """This seat's cards, as a set."""
        return CardSet(self._hand)

    @property
    def hidden(self) -> CardSet:
        """The cards that are in the stock or in other hands, as a set."""
        return CardSet(ALL_BITS ^ self._hand ^ self._piled)

    @property
    def hand(self) -> Hand:
        """This seat's cards."""
        return Hand.of_bits(self._hand)

    @property
    def unseen(self) -> Hand:
        """The cards that are in the stock or in other hands."""
        return Hand(self.hidden)

    @property
    def pile(self) -> Pile:
        """The discard pile, top card last."""
        return Pile(self._pile[: self._pile_size])

    @property
    def history(self) -> tuple[Event, ...]:
        """Every move so far."""
        return tuple([tuple.__new__(Event, record[:6]) for record in self._records[: self.step]])

    @property
    def records(self) -> tuple[Record, ...]:
        """Every move so far, with what it did."""
        return tuple([tuple.__new__(Record, record) for record in self._records[: self.step]])

    @property
    def called(self) -> Suit | None:
        """The suit in force, if a wild card called it."""
        moves = (self._records[at][1] for at in reversed(range(self.step)))
        last = next((move for move in moves if move.card), None)
        if last is None:  # A position may be set up with a call already made.
            return None if self.suit is self.top.suit else self.suit
        return last.suit

    @cached_property
    def random(self) -> Random:
        """Chance for a bot. It is seeded from this view alone, so a game can be repeated."""
        seed = self._hand
        for part in (self.top.index, self.stock_size, self.seat, self.step):
            seed = seed << 10 | part
        return Random(seed)

    def why_not(self, card: MoveLike) -> str | None:
        """Why this card or move cannot be played now, or None if it can."""
        try:
            move = Move(card)
        except IllegalMove as error:
            return self._with_advice(error)
        if move in self.legal_moves or any(move is PLAYS[each.index] for each in self.playable):
            return None
        return refusals.refusal(self, move)

    def _with_advice(self, error: ValueError) -> str:
        """Return why some text is no move, followed by what would be legal, in one language."""
        if not self.legal_moves:
            return str(error)
        # IllegalMove is translated. Any other error is about a wrong argument, and is English.
        language = current_language() if isinstance(error, IllegalMove) else ENGLISH
        with use_language(language):
            return f"{error} {narration.advice(self)}"

    def legal_move(self, move: MoveLike) -> Move:
        """Read a move, and raise IllegalMove unless this seat may make it now."""
        try:
            read = Move(move)
        except ValueError as error:
            raise IllegalMove(self._with_advice(error)) from None
        if read not in self.legal_moves:
            raise IllegalMove(refusals.refusal(self, read))
        return read

    def picture(self, hands: Sequence[CardSet] = (), question: str = "") -> pictures.Picture:
        """Draw the table as this seat sees it, with its playable cards raised.

        `hands` gives every seat's cards, to draw them all face up. A `question` is used as the
        caption, and then no card is raised, since that would give the answer away.
        """
        face_up = dict(enumerate(hands)) if hands else {self.seat: self.held}
        seats = []
        for seat, name in enumerate(self.names):
            cards = [str(card) for card in face_up.get(seat, ())]
            level = self.levels[seat] if self.levels else None
            size = self.hand_sizes[seat]
            seats.append(pictures.DrawnSeat(name, size, cards, level, shown_name(name)))
        return pictures.table(
            seats[self.seat :] + seats[: self.seat],
            top=str(self.top),
            called=str(self.called) if self.called else None,
            stock=self.stock_size,
            playable=() if question else {str(card) for card in self.playable},
            caption=question or narration.caption(self),
        ).with_facts(f"Rules: {self.rules!r}")

    def __repr__(self) -> str:
        return f"<View: {narration.summary(self)}>"
