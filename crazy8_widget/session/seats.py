"""Who sits in each seat, and what they are called. A player with no bot is a person."""

import re
from collections.abc import Sequence

from ..engine.game.players import COMPUTER_NAMES, Bot, Player, read_bot

Opponent = Bot | str | Player
Opponents = Opponent | Sequence[Opponent]
Seats = tuple[Player, ...]


def one_each(opponent: Opponents, seats: int) -> Sequence[Opponent]:
    """An opponent for each seat but yours. One level or bot serves for all."""
    given = [opponent] if isinstance(opponent, Player) else opponent
    if isinstance(given, str) or not isinstance(given, Sequence):
        return [given] * max(seats - 1, 1)
    if len(given) != seats - 1 or not given:
        raise ValueError(
            f"The list of opponents has {len(given)}, but the rules have players={seats}. "
            "Give one for each computer or other person, or one level for all, or change players."
        )
    return given


def seat(given: Sequence[Opponent | None]) -> Seats:
    """Players for these seats. A bare bot, or None for a person, gets a name that is free.

    Among several people, nobody is called "You".
    """
    people = [each for each in given if each is None or _is_person(each)]
    if len(people) > 1:
        given = [None if _is_you(each) else each for each in given]
    taken = {each.name.casefold() for each in given if isinstance(each, Player)}
    players = []
    for at, each in enumerate(given):
        if not isinstance(each, Player):
            name = _free_name(at, len(given), each is None, taken)
            taken.add(name.casefold())
            each = Player(name, None if each is None else read_bot(each))
        players.append(Player(each.name, each.bot))
    return tuple(players)


def unnamed(player: Player) -> Bot | Player:
    """A computer with a stock name as its bare bot, so that `seat` names it afresh."""
    return player.bot if player.bot and player.name in COMPUTER_NAMES else player


def you_again(players: Seats) -> Seats:
    """These players, with "You" for a person left alone under a name such as "Player 1"."""
    people = [player for player in players if player.bot is None]
    taken = any(player.name.casefold() == "you" for player in players)
    if taken or len(people) > 1 or not re.fullmatch(r"Player \d", people[0].name):
        return players
    return tuple(player if player.bot else Player("You") for player in players)


def _is_person(each: Opponent | None) -> bool:
    return isinstance(each, Player) and each.bot is None


def _is_you(each: Opponent | None) -> bool:
    return isinstance(each, Player) and each.bot is None and each.name.casefold() == "you"


def _free_name(at: int, seats: int, person: bool, taken: set[str]) -> str:
    numbered = [f"Player {number}" for number in range(at + 1, at + 7)]
    stock = () if person else COMPUTER_NAMES if seats == 2 else COMPUTER_NAMES[1:]
    return next(name for name in (*stock, *numbered) if name.casefold() not in taken)
