"""From a set of playable cards to a list of moves, remembered because every move asks."""

from functools import lru_cache

from .moves import CALLS, DRAW, PASS, PLAYS, Move

# A key is `cards * 4` plus one of these.
ONLY_PLAYS, OR_DRAW, OR_PASS = range(3)
_OTHERS = (), (DRAW,), (PASS,)
_KEPT = 1 << 16


class Menu:
    """The moves for each key. A card in `calling` offers a move for each suit."""

    __slots__ = ("_calling", "known")

    def __init__(self, calling: int) -> None:
        self._calling = calling
        self.known: dict[int, tuple[Move, ...]] = {}

    def learn(self, key: int) -> tuple[Move, ...]:
        """Work out a key's moves: the cards, lowest first, and then any draw or pass."""
        cards, other = divmod(key, 4)
        moves: tuple[Move, ...] = _OTHERS[other]
        if lowest := cards & -cards:
            index, rest = lowest.bit_length() - 1, key - lowest * 4
            plays = CALLS[index] if lowest & self._calling else (PLAYS[index],)
            moves = plays + (self.known.get(rest) or self.learn(rest))
        if len(self.known) >= _KEPT:
            self.known.clear()
        self.known[key] = moves
        return moves


@lru_cache(maxsize=4)
def menu(calling: int) -> Menu:
    """The menu that is shared by rules under which these cards call a suit."""
    return Menu(calling)
