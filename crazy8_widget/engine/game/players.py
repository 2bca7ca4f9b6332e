"""Players: people and computers."""

from collections.abc import Callable, Iterable, Sequence

from ...language import gettext
from ..cards.piles import Hand
from ..cards.sets import CardSet
from ..checks import quoted
from ..moves import MoveLike
from ..rules.validation import MAX_PLAYERS
from ..sentences.grammar import listed
from .view import View

Bot = Callable[[View], MoveLike]
NAME_LIMIT = 100
# The first is for a lone computer. There is one to spare, in case a person has taken a name.
COMPUTER_NAMES = ("Computer", "Fox", "Owl", "Hare", "Crow", "Lynx", "Otter", "Wren", "Mole")
BUILT_IN_BOTS: dict[str, Bot] = {}  # The bots package, which lies above the engine, enters its own.


class Player:
    """A seat's `name`, and the `bot` that plays it if it is a computer.

    A bot is "easy", "medium", "hard", or a function from a View to a move. A person has none.

    >>> Player("Ann"), Player("Fox", "easy")
    (Player('Ann'), Player('Fox', bot=easy))
    """

    __slots__ = ("_name", "bot")

    def __init__(self, name: str, bot: Bot | str | None = None) -> None:
        self._name = read_name(name)
        self.bot = None if bot is None else read_bot(bot)

    @property
    def name(self) -> str:
        """The name at the table and in the log."""
        return self._name

    @property
    def hand(self) -> Hand:
        """A copy of the cards held. Only a game's own `players` hold any."""
        return Hand()

    def __repr__(self) -> str:
        bot = f", bot={bot_name(self.bot)}" if self.bot else ""
        return f"Player({self.name!r}{bot})"


class SeatedPlayer(Player):
    """A Player as one game hands it out. It reads its cards from that game's list of masks."""

    __slots__ = ("_hand_masks", "_seat")

    def __init__(self, player: Player, hands: list[int], seat: int) -> None:
        self._name = player.name
        self.bot = player.bot
        self._hand_masks = hands  # the game's own list, so that `hand` is always up to date
        self._seat = seat

    @property
    def hand(self) -> Hand:
        """A copy of the cards held."""
        return Hand(CardSet(self._hand_masks[self._seat]))


def read_bot(bot: Bot | str) -> Bot:
    """Return the built-in bot for a name such as "easy". A function is returned unchanged."""
    found = BUILT_IN_BOTS.get(bot.strip().lower()) if isinstance(bot, str) else bot
    if not callable(found):
        names = listed([repr(name) for name in BUILT_IN_BOTS], "or")
        raise ValueError(
            f"{quoted(bot)} is not an opponent. Choose {names}, or give a function "
            "from a View to a move."
        )
    return found


def level_of(bot: Bot | None) -> str:
    """Return a built-in bot's level, such as "easy". For any other bot or None, return ""."""
    return next((name for name, each in BUILT_IN_BOTS.items() if each is bot), "")


def bot_name(bot: Bot) -> str:
    """Return a bot's name: the function's name, or for a callable object the class's name."""
    return str(getattr(bot, "__name__", type(bot).__name__))


def read_name(name: object) -> str:
    """Return a player's name, or raise ValueError unless it is text of 1 to 100 characters."""
    if not isinstance(name, str) or not 0 < len(name) <= NAME_LIMIT:
        raise ValueError(
            f"A name must be text of 1 to {NAME_LIMIT} characters, not {quoted(name)}."
        )
    if name.isprintable():  # Then it has no surrogates, which are halves of a character.
        return name
    # The round trip joins the halves of any surrogate pair into one character. Reading a log would
    # do so too, and the name must be the same before and after it is saved.
    return name.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


def refuse_shared_names(names: Sequence[str]) -> None:
    """Raise ValueError if two seats have one name, in any letter case."""
    folded = [name.casefold() for name in names]
    for seat, name in enumerate(names):
        if folded[seat] in folded[:seat]:
            message = gettext("Two players are called {name}. Give each seat its own name.")
            raise ValueError(message.format(name=repr(name)))


def usual_names(seats: int, name: str = "You") -> list[str]:
    """Return a name for each seat: the person's `name` first, and then computers' names."""
    has_lone_opponent = seats == 2  # Only then is the first name, "Computer", used.
    computer_names = COMPUTER_NAMES if has_lone_opponent else COMPUTER_NAMES[1:]
    persons_name = read_name(name).casefold()
    free_names = [computer for computer in computer_names if computer.casefold() != persons_name]
    return [name, *free_names[: seats - 1]]


_USUAL_PLAYERS_BY_SEAT_COUNT = {
    seats: tuple(map(Player, usual_names(seats))) for seats in range(1, MAX_PLAYERS + 1)
}


def read_players(players: Iterable[Player | str] | None, seats: int) -> tuple[Player, ...]:
    """Return a Player for each seat, from names or Players. None gives the usual names."""
    if players is None:
        return _USUAL_PLAYERS_BY_SEAT_COUNT[seats]
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise ValueError(f"players must be a list such as ['Ann', 'Bob'], not {quoted(players)}.")
    seated = tuple(each if isinstance(each, Player) else Player(each) for each in players)
    if len(seated) != seats:
        raise ValueError(
            f"The rules have players={seats}, but the number of players given is {len(seated)}. "
            "Give one for each seat, or change the rules with rules.replace(players=...)."
        )
    refuse_shared_names([player.name for player in seated])
    return seated
