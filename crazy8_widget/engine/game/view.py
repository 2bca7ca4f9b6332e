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
from ..moves import IllegalMove, Move, MoveLike, Moves
from ..sentences import narration, refusals
from ..sentences.grammar import shown_name
from .state import State


class View(pictures.Drawn):
    """A snapshot of a game from one seat. It holds no card that the seat has not seen.

    Get one from `game.view()`; a bot is given one. Beside its properties, it has:

    seat, turn, direction: this seat, the seat to move, and 1 or -1 for the way that play goes.
    legal_moves: this seat's moves, or none if it is not its turn.
    top, suit, owed: the pile's top card, the suit to follow, and the cards that a debt demands.
    hand_sizes, stock_size: how many cards each seat holds, and how many are left to draw.
    rules, levels: the rules, and each seat's level in Countdown.

    >>> view = c8.Game.from_position(["5D KH", "2C 3C"], top="5C").view()
    >>> view.hand, view.hand_sizes, view.legal_moves
    (Hand('5D KH'), (2, 2), [Move('5D')])
    """

    def __init__(self, state: State, seat: int, names: Sequence[str]) -> None:
        self.seat = seat
        self.names = names
        self.rules = state.rules
        self.turn = state.turn
        self.direction = state.direction
        self.outcome = state.outcome
        self.top = state.pile[-1]
        self.suit = state.suit
        self.owed = state.owed
        self.fitting = state.fitting  # which of the 52 cards could be played now
        self.levels = state.levels
        self.cards_due = state.cards_due  # set while `owed` is due for that player's own play
        self.drawn = state.drawn  # by the player to move, in this turn
        self.passes = state.passes  # in a row, with nothing to draw
        self.hand_sizes = tuple(state.sizes)
        self.stock_size = len(state.stock)
        self.legal_moves: list[Move] = Moves(state.legal if seat == state.turn else ())
        self.step = len(state.records)  # the number of moves made
        self._hand = state.hands[seat]
        self._piled = state.piled
        # These two lists hold no hidden card, so they are shared with the state and not copied.
        # Later moves only add to them, and `step` and `_pile_size` say how much is this view's.
        self._records = state.records
        self._pile = state.pile
        self._pile_size = len(state.pile)

    @property
    def wild(self) -> Rank:
        """The rank that is wild for this seat."""
        return self.rules.wild_rank(self.levels, self.seat)

    def is_wild(self, card: CardLike | None) -> bool:
        """Return whether `card` is wild for this seat. None, the card of a draw or a pass, is not.

        >>> view = c8.Game(seed=3).view()
        >>> view.is_wild("8S"), view.is_wild("5D")
        (True, False)
        """
        if card is None:
            return False
        if type(card) is not Card:  # Bots ask this for every card, and `Card(card)` is slower.
            card = Card(card)
        return card.rank is self.wild

    def forgets(self, move: Move) -> bool:
        """Return whether a move of this seat should say "last card", and does not."""
        if self.rules.last_card and move.cards:
            leaves_one_card = self.hand_sizes[self.seat] - len(move.cards) == 1
            return leaves_one_card and not move.last_card
        return False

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
        # These are bit masks: the whole deck, less this hand and the pile.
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
        """Every move so far, oldest first."""
        fields = len(Event._fields)  # An Event's fields are the first ones of a Record.
        records = self._records[: self.step]
        # `tuple.__new__` skips the named tuple's own constructor, which is slower.
        return tuple([tuple.__new__(Event, record[:fields]) for record in records])

    @property
    def records(self) -> tuple[Record, ...]:
        """Every move so far, each with its effects, such as a skip or a reshuffle."""
        # `tuple.__new__` skips the named tuple's own constructor, which is slower.
        return tuple([tuple.__new__(Record, record) for record in self._records[: self.step]])

    @property
    def called(self) -> Suit | None:
        """The suit in force if the player of a wild card named it, or else None."""
        for step in reversed(range(self.step)):
            move = Record._make(self._records[step]).move
            if move.card:
                return move.suit  # A move has a suit only if it called one.
        # No card has been played, but a position may be set up with a suit already named.
        starts_with_called_suit = self.suit is not self.top.suit
        return self.suit if starts_with_called_suit else None

    @cached_property
    def random(self) -> Random:
        """A random generator for a bot. It is seeded from this view alone, so a game repeats."""
        seed = self._hand  # the hand's bit mask
        for number in (self.top.index, self.stock_size, self.seat, self.step):
            seed = (seed << 10) | number  # Pack the numbers side by side, ten bits apart.
        return Random(seed)

    def why_not(self, card: MoveLike) -> str | None:
        """Return why `card`, which may be any move, cannot be played now, or None if it can.

        A wild card that fits counts as playable even if no suit is given with it.

        >>> view = c8.Game.from_position(["5D KH", "2C 3C"], top="5C").view()
        >>> view.why_not("KH")
        'The king of hearts does not go on the 5 of clubs. Play a club, a 5 or an 8.'
        """
        try:
            move = Move(card)
        except IllegalMove as error:
            return self._with_advice(error)
        plays_naming_no_suit = [Move(playable) for playable in self.playable]
        if move in self.legal_moves or move in plays_naming_no_suit:
            return None
        return refusals.refusal(self, move)

    def _with_advice(self, error: ValueError) -> str:
        """Return the message of an error from reading a move, followed by what would be legal.

        The advice is put in the same language as the error. If this seat has no legal move, the
        message is returned alone.
        """
        if not self.legal_moves:
            return str(error)
        # IllegalMove is translated. Any other error is about a wrong argument, and is English.
        language = current_language() if isinstance(error, IllegalMove) else ENGLISH
        with use_language(language):
            return f"{error} {narration.advice(self)}"

    def legal_move(self, move: MoveLike) -> Move:
        """Return the move that is named, or raise IllegalMove unless this seat may make it now."""
        try:
            named_move = Move(move)
        except ValueError as error:
            raise IllegalMove(self._with_advice(error)) from None
        if named_move not in self.legal_moves:
            raise IllegalMove(refusals.refusal(self, named_move))
        return named_move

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
        own_seat_first = seats[self.seat :] + seats[: self.seat]
        return pictures.table(
            own_seat_first,
            top=str(self.top),
            called=str(self.called) if self.called else None,
            stock=self.stock_size,
            playable=() if question else {str(card) for card in self.playable},
            caption=question or narration.caption(self),
        ).with_facts(f"Rules: {self.rules!r}")

    def __repr__(self) -> str:
        return f"<View: {narration.summary(self)}>"
