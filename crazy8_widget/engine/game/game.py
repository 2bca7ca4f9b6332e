"""A game: the public face of the engine."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random

from ...drawing import pictures
from ..cards.card import CARDS, Card, CardLike, CardsLike, Suit
from ..cards.piles import Deck
from ..cards.seeds import read_seed, shuffled
from ..cards.sets import CardSet
from ..checks import quoted, whole_number
from ..events import Outcome, Record
from ..moves import IllegalMove, Move, MoveLike, Moves
from ..rules.rules import CLASSIC, Rules, read_rules
from ..sentences import narration
from .inference import sample_state
from .log import Log
from .players import Player, SeatedPlayer, read_players
from .start import Start, deal, set_up
from .state import State
from .view import View


class Game(pictures.Drawn):
    """One game, from the deal to its outcome.

    `seed` names a deal; `deck` gives all 52 cards instead, top card first, and a seed beside it
    only steers reshuffles. `players` are names or Player objects. `first` is the seat that starts.

    >>> game = Game(players=["Ann", Player("Fox", "easy")], seed=3)
    >>> game.apply("2H")
    >>> game.take_turn()
    >>> game.turn, game.is_over
    (0, False)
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
        rules = read_rules(rules)
        if deck is None:
            seed = read_seed(seed)
            start = deal(rules, shuffled(CARDS, Random(seed)), first, seed)
        else:
            start = deal(rules, list(Deck(deck)), first, None)
        self._set_up(start, State(start, _reshuffle_seed(seed)), players)

    def _set_up(
        self, start: Start | None, state: State, players: Iterable[Player | str] | None
    ) -> None:
        """Set the game's attributes, and give each player a seat.

        `start` is the position before the first move, or None for a game that has no log.
        """
        self.start = start
        self.state = state
        given = read_players(players, state.rules.players)
        self.names = tuple([player.name for player in given])
        seated = [SeatedPlayer(player, state.hands, seat) for seat, player in enumerate(given)]
        self._players = tuple(seated)

    @classmethod
    def from_state(
        cls, start: Start | None, state: State, players: Iterable[Player | str] | None
    ) -> Game:
        """Return the game that has reached `state`. With no `start`, the game has no log."""
        game: Game = cls.__new__(cls)  # `__init__` is skipped, since it would deal a new game.
        game._set_up(start, state, players)
        return game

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
        levels: Iterable[int] | None = None,
    ) -> Game:
        """Return a game that starts from a position of your own.

        hands: each seat's cards, as in ["5D KH", "2C 3C"].
        top: the pile's top card.
        stock: the stock, top card first. By default it is all the other cards, shuffled by `seed`.
            If it is given, cards named nowhere lie under the pile's top.
        suit: the suit that a wild top card has called.
        rules: by default classic, or solitaire for one hand.
        players, first: the names or Players, and the seat that starts.
        levels: each seat's level in Countdown.

        >>> game = Game.from_position(["5D KH", "2C 3C"], top="5C")
        >>> game.legal_moves()
        [Move('5D')]
        """
        start = set_up(hands, top, stock, suit, rules, first, seed, levels)
        return cls.from_state(start, State(start, _reshuffle_seed(seed)), players)

    @classmethod
    def from_log(cls, log: Log, step: int | None = None) -> Game:
        """Return the game after `step` of a `log`'s moves (by default all), ready to go on.

        >>> game = Game(seed=3)
        >>> game.apply("2H")
        >>> Game.from_log(game.log).turn, Game.from_log(game.log, step=0).turn
        (1, 0)
        """
        if not isinstance(log, Log):
            raise ValueError(f"{quoted(log)} is not a Log. Get one from parse_log or read_logs.")
        last = len(log.moves)
        step = last if step is None else whole_number(step, "step", 0, last)
        state = log.state_after(step, _reshuffle_seed(log.start.seed))
        return cls.from_state(log.start, state, log.names)

    @classmethod
    def from_view(cls, view: View, seed: int | None = None) -> Game:
        """Return a random game that fits all that the `view`'s seat has seen.

        The hidden cards lie differently each time, unless a `seed` is given. The game has no log.

        >>> view = Game(seed=3).view()
        >>> Game.from_view(view).view().hand == view.hand
        True
        """
        if not isinstance(view, View):
            raise ValueError(f"{quoted(view)} is not a View. Get one from game.view().")
        source = Random(read_seed(seed, series="worlds"))
        return cls.from_state(None, sample_state(view, source), view.names)

    def legal_moves(self) -> list[Move]:
        """Return the moves of the seat whose turn it is. There are none once the game is over.

        >>> Game.from_position(["5D 9C KH", "2C 3C"], top="5C").legal_moves()
        [Move('5D'), Move('9C')]
        """
        return Moves(self.state.legal)

    def apply(self, move: MoveLike) -> None:
        """Make a `move`, given as a Move, a Card or text. An illegal one raises IllegalMove.

        >>> game = Game.from_position(["5D 8S", "2C 3C"], top="5C")
        >>> game.apply("8S:H")
        >>> game.top, game.suit
        (Card('8S'), Suit.HEARTS)
        """
        state = self.state
        # Each move is one shared object, so `is` finds it. `in` would compare far more slowly.
        for legal in state.legal:
            if legal is move:
                break
        else:  # `move` is text, a card, or illegal.
            legal = self.view().legal_move(move)
        state.apply(legal)

    def take_turn(self) -> None:
        """Let the computer whose turn it is play that turn: its draws, play and cards taken.

        >>> players = [Player("Fox", "medium"), "Ann"]
        >>> game = Game.from_position(["KH", "2C"], top="5C", stock="9D 5D", players=players)
        >>> game.take_turn()
        >>> game.log.moves
        (Move('draw'), Move('draw'), Move('5D'))
        """
        state = self.state
        player = self._players[state.turn]
        if state.outcome:
            raise IllegalMove("The game is over, so there is no turn to take. Start a new game.")
        if player.bot is None:
            raise ValueError(
                f"It is the turn of {player.name!r}, who has no bot. Make a move with "
                "game.apply(move), or seat a computer: Player(name, 'medium')."
            )
        turn_is_over = False
        while not turn_is_over:  # A turn may be several moves, such as draws and then a play.
            self.apply(player.bot(self.view()))
            last_record = Record(*state.records[-1])  # The state keeps records as plain tuples.
            turn_is_over = last_record.ends_turn or bool(state.outcome)

    def view(self, seat: int | None = None) -> View:
        """Return all that a `seat` may know. By default it is the seat to move.

        >>> game = Game.from_position(["5D KH", "2C 3C"], top="5C")
        >>> game.view().hand, game.view(1).hand
        (Hand('5D KH'), Hand('2C 3C'))
        """
        state = self.state
        seat = state.turn if seat is None else whole_number(seat, "seat", 0, len(state.hands) - 1)
        return View(state, seat, self.names)

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self.state.rules

    @property
    def players(self) -> tuple[Player, ...]:
        """The players, in seat order."""
        return self._players

    @property
    def seed(self) -> int | None:
        """The deal's number, or None if the cards were laid out some other way."""
        return self.start.seed if self.start else None

    @property
    def turn(self) -> int:
        """The seat to move."""
        return self.state.turn

    @property
    def top(self) -> Card:
        """The pile's top card."""
        return self.state.pile[-1]

    @property
    def suit(self) -> Suit | None:
        """The suit to follow, or None when any card may be played."""
        return self.state.suit

    @property
    def levels(self) -> tuple[int, ...] | None:
        """Each seat's level under countdown, or else None."""
        return self.state.levels

    @property
    def stock(self) -> Deck:
        """A copy of the stock, top card first."""
        return Deck(self.state.stock[::-1])

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.state.outcome is not None

    @property
    def outcome(self) -> Outcome | None:
        """Who won and why, or None while the game goes on."""
        return self.state.outcome

    @property
    def log(self) -> Log:
        """The record of the game so far."""
        if self.start is None:
            raise ValueError("A game made from a view has no log. Use the real game's log.")
        moves = self.state.moves()
        return Log(self.names, moves, self.start, dict(self.state.shuffles))

    @property
    def hands(self) -> list[CardSet]:
        """Every seat's cards."""
        return [CardSet(hand) for hand in self.state.hands]

    @property
    def shown_hands(self) -> list[CardSet]:
        """Every seat's cards once the game is over and they are turned up; until then, none."""
        return self.hands if self.is_over else []

    def rewind(self, step: int) -> None:
        """Take back all but the first `step` moves."""
        earlier = self.log.state_after(step, self.state.salt)
        # Each seated player reads their hand from this very list, so it must stay in use.
        shared_hands = self.state.hands
        shared_hands[:] = earlier.hands
        earlier.hands = shared_hands
        self.state = earlier

    def __copy__(self) -> Game:
        return Game.from_state(self.start, self.state.copy(), self._players)

    def __deepcopy__(self, memo: dict[int, object]) -> Game:
        """Return a plain copy, which shares nothing that changes except the players' bots."""
        return self.__copy__()

    def picture(self) -> pictures.Picture:
        """Draw the table as the seat to move sees it."""
        return self.view().picture(self.shown_hands)

    def __repr__(self) -> str:
        return f"<Game: {narration.summary(self.view())}>"


def _reshuffle_seed(seed: int | None) -> int:
    """Return the number that seeds a game's reshuffles: its seed, or 0 if it has none."""
    return 0 if seed is None else read_seed(seed)
