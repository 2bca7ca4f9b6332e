"""A game: the public face of the engine."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from ..drawing import pictures
from .cards import Card, CardLike, CardsLike, Suit, quoted
from .chance import read_seed, whole_number
from .inference import Knowledge
from .log import Log
from .moves import IllegalMove, Move, MoveLike, Moves
from .piles import Deck
from .players import Player, read_players
from .rules import CLASSIC, Rules, read_rules
from .start import Start, deal, set_up
from .state import Outcome, State
from .view import View


class Game(pictures.Drawn):
    """One game, from the deal to its outcome.

    `seed` names a deal; `deck` gives all 52 cards instead, top card first, and a seed beside it
    only steers reshuffles. `players` are names or Player objects. `first` is the seat that starts.
    """

    def __init__(
        self,
        rules: Rules = CLASSIC,
        *,
        players: Iterable[Player | str] | None = None,
        seed: int | None = None,
        deck: CardsLike | None = None,
        first: int = 0,
    ) -> None:
        rules, cards, number = read_rules(rules), Deck(deck), None
        if deck is None:
            seed = number = read_seed(seed)
            cards.shuffle(seed)
        start = deal(rules, cards, first, number)
        self._begin(start, State(start, _salt(seed)), players)

    def _begin(
        self, start: Start | None, state: State, players: Iterable[Player | str] | None
    ) -> Game:
        self._start = start
        self._players = read_players(players, state.rules.players)
        self._names = tuple([player.name for player in self._players])
        self._adopt(state)
        return self

    def _adopt(self, state: State) -> None:
        self._state = state
        for seat, player in enumerate(self._players):
            player._state, player._seat = state, seat

    @classmethod
    def from_position(
        cls,
        hands: Iterable[CardsLike],
        top: CardLike,
        *,
        stock: CardsLike | None = None,
        suit: Suit | str | None = None,
        rules: Rules | None = None,
        players: Iterable[Player | str] | None = None,
        first: int = 0,
        seed: int | None = None,
    ) -> Game:
        """Set up a position. The rules default to classic, or solitaire for one hand.

        Cards named nowhere lie under the pile's top; with no `stock` they are shuffled to make it.
        """
        start = set_up(hands, top, stock, suit, rules, first, seed)
        return cls.__new__(cls)._begin(start, State(start, _salt(seed)), players)

    @classmethod
    def from_log(cls, log: Log, step: int | None = None) -> Game:
        """The game after `step` of a log's moves (by default all), ready to go on."""
        if not isinstance(log, Log):
            raise ValueError(f"{quoted(log)} is not a Log. Get one from parse_log or read_logs.")
        last = len(log.moves)
        step = last if step is None else whole_number(step, "step", 0, last)
        state = next(islice(log._states(_salt(log._start.seed)), step, None))
        return cls.__new__(cls)._begin(log._start, state, log.names)

    @classmethod
    def from_view(cls, view: View) -> Game:
        """A random game that fits all that a seat has seen. Each call gives another."""
        if not isinstance(view, View):
            raise ValueError(f"{quoted(view)} is not a View. Get one from game.view().")
        return cls.__new__(cls)._begin(None, Knowledge(view).sample(view.random), view._names)

    def legal_moves(self) -> list[Move]:
        """The moves of the seat whose turn it is; none once the game is over."""
        return Moves(self._state.legal)

    def apply(self, move: MoveLike) -> None:
        """Make a move, or raise IllegalMove and change nothing."""
        state = self._state
        # Moves are interned, and `in` would call a slow comparison for each one that differs.
        for legal in state.legal:
            if legal is move:
                break
        else:
            legal = self._read(move)
        state.apply(legal)

    def _read(self, move: MoveLike) -> Move:
        try:
            read = Move(move)
        except ValueError:
            read = None
        return read if read and read in self._state.legal else self.view()._checked(move)

    def take_turn(self) -> None:
        """Let the computer whose turn it is play that turn: its draws, then its card or pass."""
        state, player = self._state, self._players[self._state.turn]
        if state.outcome:
            raise IllegalMove("The game is over, so there is no turn to take. Start a new game.")
        if player.bot is None:
            raise ValueError(
                f"It is the turn of {player.name!r}, who has no bot. Make a move with "
                "game.apply(move), or seat a computer: Player(name, bots.medium)."
            )
        self.apply(player.bot(self.view()))
        while state.drawn and not state.outcome:
            self.apply(player.bot(self.view()))

    def view(self, seat: int | None = None) -> View:
        """What a seat may know: by default, the seat to move."""
        state = self._state
        seat = state.turn if seat is None else whole_number(seat, "seat", 0, len(state.hands) - 1)
        return View(state, seat, self._names)

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._state.rules

    @property
    def players(self) -> tuple[Player, ...]:
        """The players, in seat order."""
        return self._players

    @property
    def seed(self) -> int | None:
        """The deal's number, or None if the cards were laid out some other way."""
        return self._start.seed if self._start else None

    @property
    def turn(self) -> int:
        """The seat to move."""
        return self._state.turn

    @property
    def top(self) -> Card:
        """The pile's top card."""
        return self._state.pile[-1]

    @property
    def suit(self) -> Suit | None:
        """The suit to follow, or None when any card may be played."""
        return self._state.suit

    @property
    def stock(self) -> Deck:
        """A copy of the stock, top card first."""
        return Deck._of(self._state.stock[::-1])

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._state.outcome is not None

    @property
    def outcome(self) -> Outcome | None:
        """Who won and why, or None while the game goes on."""
        return self._state.outcome

    @property
    def log(self) -> Log:
        """The record of the game so far."""
        if self._start is None:
            raise ValueError("A game made from a view has no log. Use the real game's log.")
        moves = tuple([record[1] for record in self._state.history])
        return Log(self._names, moves, self._start, dict(self._state.shuffles))

    def _rewind(self, step: int) -> None:
        self._adopt(next(islice(self.log._states(self._state.salt), step, None)))

    def __copy__(self) -> Game:
        return Game.__new__(Game)._begin(self._start, self._state.copy(), self._players)

    def _turned_up(self) -> list[int] | None:
        """Every hand, once the game is over and they may be shown."""
        return self._state.hands if self.is_over else None

    def _picture(self) -> pictures.Picture:
        return self.view()._picture(self._turned_up())

    def __repr__(self) -> str:
        return f"<Game: {self.view()._summary()}>"


def _salt(seed: int | None) -> int:
    return 0 if seed is None else read_seed(seed)
