"""The built-in bots by name."""

from ..engine.cards import quoted
from ..engine.players import Bot
from ..engine.words import listed
from .search import hard
from .simple import easy, medium

LEVELS: dict[str, Bot] = {"easy": easy, "medium": medium, "hard": hard}


def read_bot(bot: Bot | str) -> Bot:
    """Take a bot, or a level's name."""
    found = LEVELS.get(bot.strip().lower()) if isinstance(bot, str) else bot
    if not callable(found):
        names = listed([repr(name) for name in LEVELS], "or")
        raise ValueError(
            f"{quoted(bot)} is not an opponent. Choose {names}, or give a function "
            "from a View to a move."
        )
    return found
