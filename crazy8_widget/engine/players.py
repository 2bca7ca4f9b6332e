"""Players: people and computers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from .cards import from_bits, quoted
from .moves import MoveLike
from .piles import Hand
from .state import State
from .view import View

Bot = Callable[[View], MoveLike]
NAME_LIMIT = 100


class Player:
    """A seat's name, and the bot that plays it if it is a computer."""

    __slots__ = ("_name", "_seat", "_state", "bot")

    def __init__(self, name: str, bot: Bot | None = None) -> None:
        if bot is not None and not callable(bot):
            raise ValueError(
                f"bot must be a function from a View to a move, such as bots.medium, "
                f"not {quoted(bot)}."
            )
        self._name, self.bot = read_name(name), bot
        self._state: State | None = None
        self._seat = 0

    @property
    def name(self) -> str:
        """The name at the table and in the log."""
        return self._name

    @property
    def hand(self) -> Hand:
        """A copy of the cards held. Only a game's own `players` hold any."""
        return Hand._of(from_bits(self._state.hands[self._seat] if self._state else 0))

    def __repr__(self) -> str:
        bot = f", bot={bot_name(self.bot)}" if self.bot else ""
        return f"Player({self.name!r}{bot})"


def bot_name(bot: Bot) -> str:
    """A bot's name, with no address in it."""
    return str(getattr(bot, "__name__", type(bot).__name__))


def read_name(name: object) -> str:
    """Check one player's name."""
    if not isinstance(name, str) or not 0 < len(name) <= NAME_LIMIT:
        raise ValueError(
            f"A name must be text of 1 to {NAME_LIMIT} characters, not {quoted(name)}."
        )
    if name.isprintable():
        return name
    # A log's JSON quotes read two halves of a surrogate pair as one character, so join them now.
    return name.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


def refuse_shared_names(names: Sequence[str]) -> None:
    """Raise ValueError if two seats have one name, in any letter case."""
    folded = [name.casefold() for name in names]
    for seat, name in enumerate(names):
        if folded[seat] in folded[:seat]:
            raise ValueError(f"Two players are called {name!r}. Give each seat its own name.")


def usual_names(seats: int, name: str = "You") -> list[str]:
    """Names for a person in seat 0 and computers in the rest."""
    spare = ["Computer", "Fox"] if seats == 2 else ["Fox", "Owl", "Hare", "Crow", "Lynx"]
    taken = read_name(name).casefold()
    return [name, *[other for other in spare if other.casefold() != taken]][:seats]


def read_players(players: Iterable[Player | str] | None, seats: int) -> tuple[Player, ...]:
    """Check who is playing, and copy them: one Player may sit at many games."""
    if players is None:
        return tuple(map(Player, usual_names(seats)))
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise ValueError(f"players must be a list such as ['Ann', 'Bob'], not {quoted(players)}.")
    seated = tuple(Player(p.name, p.bot) if isinstance(p, Player) else Player(p) for p in players)
    if len(seated) != seats:
        raise ValueError(
            f"The rules have players={seats}, but the number of players given is {len(seated)}. "
            "Give one for each seat, or change the rules with rules.replace(players=...)."
        )
    refuse_shared_names([player.name for player in seated])
    return seated
