"""Plays a block of games between bots, wherever those bots are, and records any forfeits."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from ...engine.game.game import Game
from ...engine.game.players import BUILT_IN_BOTS
from ...engine.moves import Move
from ...engine.sentences.refusals import describe_illegal
from ...language import gettext
from .scores import WIN
from .terms import Pairing, Terms, side_of

_REASON_LIMIT = 500  # characters
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


class Foul(Exception):
    """A bot crashed, was late or moved illegally, and so forfeits its game.

    With `ends_block`, the bot also forfeits the rest of the current run of games.
    """

    def __init__(self, reason: object, ends_block: bool = False) -> None:
        self.reason = one_line(reason)
        self.ends_block = ends_block


class PlayedGame(NamedTuple):
    """The result of one game.

    Attributes:
        moves: The moves that were made, one on each line.
        share: The first side's share of `WIN`.
        faults: For each side that forfeits, the reason.
    """

    moves: str
    share: int
    faults: dict[int, str]


class Contestant(Protocol):
    """A bot that has a seat in each game of a block."""

    def start_game(self, number: int) -> None:
        """Get ready for the game with this number."""

    def choose(self, game: Game) -> Move | str:
        """Return the bot's move in a game in which it is to move. Raises Foul."""


class LevelContestant:
    """One of the built-in bots. It is trusted, and so has no sandbox and no time limit."""

    def __init__(self, level: str) -> None:
        self._bot = BUILT_IN_BOTS[level]

    def start_game(self, number: int) -> None:
        """Do nothing, because a level takes all its chance from the view."""

    def choose(self, game: Game) -> Move | str:
        """Return the level's move."""
        move = self._bot(game.view())
        assert isinstance(move, Move)
        return move


def one_line(text: object) -> str:
    """Return a bot's message on one short line, without addresses, which differ in each run.

    The addresses are those of objects in memory, as Python prints them in a repr.
    """
    line = _ADDRESS.sub("", " ".join(str(text).split()))
    encodable = line.encode(errors="replace").decode()  # A lone surrogate could not be saved.
    return encodable[:_REASON_LIMIT]


def late_move(seconds: float) -> Foul:
    """Return the exception by which a bot forfeits for taking over `seconds` for a move."""
    sentence = gettext("took more than {seconds} s for a move.")
    return Foul(sentence.format(seconds=f"{seconds:g}"), ends_block=True)


def forfeited_game(terms: Terms, faults: dict[int, str], moves: str = "") -> PlayedGame:
    """Return the result of a game that was forfeited after these `moves`.

    `faults` has the reason for each side that forfeits: 0 is the first entrant, and 1 its opponent.
    The result holds the first side's share of the win. If only an opponent forfeits, all the other
    seats share the win equally.
    """
    first_side_forfeits = 0 in faults
    if first_side_forfeits:
        return PlayedGame(moves, share=0, faults=faults)
    other_seat_count = terms.rules.players - 1
    return PlayedGame(moves, share=WIN // other_seat_count, faults=faults)


def play_games(
    terms: Terms,
    pairing: Pairing,
    numbers: range,
    contestants: Sequence[Contestant],
    before_move: Callable[[], None] | None = None,
) -> tuple[list[PlayedGame], bool]:
    """Play a pairing's games with these numbers. Return them, and whether they were cut short.

    `terms` are the contest's settings, and `pairing` says which entrants meet. `contestants` has a
    bot for each seat, with the first entrant's bot first. `before_move` is called before every
    move. A bot that raises Foul forfeits that game. If the Foul `ends_block`, as hanging does, that
    entrant also forfeits each game that is left.
    """
    games = []
    for number in numbers:
        game = terms.deal(pairing, number)
        bot_in_seat = terms.seating(number)
        try:
            _play_out(game, number, [contestants[bot] for bot in bot_in_seat], before_move)
        except Foul as foul:
            side = side_of(bot_in_seat[game.turn])
            games.append(forfeited_game(terms, {side: foul.reason}, _moves_text(game)))
            if foul.ends_block:
                unplayed = forfeited_game(terms, {side: _blame_earlier_game(number, foul)})
                unplayed_count = len(numbers) - len(games)
                games += [unplayed] * unplayed_count
                return games, True
        else:
            first_entrants_seat = bot_in_seat.index(0)  # The first entrant's bot is number 0.
            games.append(_finished_game(game, seat=first_entrants_seat))
    return games, False


def _play_out(
    game: Game, number: int, seated: list[Contestant], before_move: Callable[[], None] | None
) -> None:
    """Play the game with this `number` to its end, with the bots in `seated` in seat order.

    Raises Foul if a bot fails or moves illegally. The game's `turn` is then the seat at fault.
    """
    for contestant in seated:
        contestant.start_game(number)
    state = game.state
    while state.outcome is None:
        if before_move is not None:
            before_move()
        move = seated[state.turn].choose(game)
        try:
            move = Move(move)
            game.apply(move)
        except ValueError as refusal:
            raise Foul(describe_illegal(move, refusal)) from None


def _blame_earlier_game(number: int, foul: Foul) -> str:
    """Return why later games are forfeited: the bot's `foul` in game `number`, counted from 0."""
    # Translators: {fault} is a phrase such as "took more than 2 s for a move."
    return gettext("in game {number}, it {fault}").format(number=number + 1, fault=foul.reason)


def _finished_game(game: Game, seat: int) -> PlayedGame:
    """Return the moves of a finished game, and the share of the win for the bot in `seat`."""
    assert game.outcome is not None
    winners = game.outcome.winners
    share = WIN // len(winners) if seat in winners else 0  # WIN is a whole game's worth.
    return PlayedGame(_moves_text(game), share, {})


def _moves_text(game: Game) -> str:
    return "\n".join(map(str, game.state.moves()))
