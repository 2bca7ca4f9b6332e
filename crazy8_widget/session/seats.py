"""Who sits in each seat, and what they are called."""

import re
from collections.abc import Sequence

from ..engine.game.players import COMPUTER_NAMES, Bot, Player, read_bot
from ..engine.rules.validation import MAX_PLAYERS
from ..engine.sentences.grammar import is_you

Opponent = Bot | str | Player
Opponents = Opponent | Sequence[Opponent]
Seats = tuple[Player, ...]


def opponent_per_seat(opponent: Opponents, seats: int) -> Sequence[Opponent]:
    """Return an opponent for each seat but the first, at a table of so many `seats`.

    A single level or bot fills all those seats, but a single Player fills only one. A list must
    have the right length. A solitaire table gets an opponent too, who plays if a later deal has
    more seats.
    """
    given = [opponent] if isinstance(opponent, Player) else opponent
    if isinstance(given, str) or not isinstance(given, Sequence):  # one level, or one bot
        opponent_count = max(seats - 1, 1)  # Even solitaire gets one.
        return [given] * opponent_count
    if len(given) != seats - 1 or not given:
        raise ValueError(
            f"The list of opponents has {len(given)}, but the rules have players={seats}. "
            "Give one for each computer or other person, or one level for all, or change players."
        )
    return given


def name_players(given: Sequence[Opponent | None]) -> Seats:
    """Return a named Player for each seat.

    Each item of `given` is a Player, a bot, a level, or None for a person. A Player keeps their
    name, and every other seat gets a default name that is still free. Among several people, a
    person called "You" gets a default name too.
    """
    occupants = _without_you_among_people(given)
    taken_names = {each.name.casefold() for each in occupants if isinstance(each, Player)}
    players = []
    for seat, occupant in enumerate(occupants):
        if isinstance(occupant, Player):
            players.append(Player(occupant.name, occupant.bot))
            continue
        names = _default_names(seat, len(occupants), is_person=occupant is None)
        name = next(name for name in names if name.casefold() not in taken_names)
        taken_names.add(name.casefold())
        players.append(Player(name, None if occupant is None else read_bot(occupant)))
    return tuple(players)


def _without_you_among_people(given: Sequence[Opponent | None]) -> Sequence[Opponent | None]:
    """Return the seats with None, an unnamed person, for "You" if there are several people."""
    people = [each for each in given if each is None or _is_person(each)]
    if len(people) > 1:
        return [None if _is_person_called_you(each) else each for each in given]
    return given


def without_default_name(player: Player) -> Bot | Player:
    """Return just a computer's bot if the computer has a default name, and else the player.

    A bot that is seated with no name gets a default name that suits the new table.
    """
    if player.bot and player.name in COMPUTER_NAMES:
        return player.bot
    return player


def rename_lone_person_to_you(players: Seats) -> Seats:
    """Return these players, with the only person renamed from a default such as "Player 1".

    The new name is "You". Nothing changes if there are several people, or if that name is taken. A
    name that the person chose is kept too.
    """
    people = [player for player in players if player.bot is None]
    if len(people) > 1 or any(is_you(player.name) for player in players):
        return players
    if not re.fullmatch(r"Player \d", people[0].name):
        return players
    return tuple(player if player.bot else Player("You") for player in players)


def player_named(name: str, opponent: Opponent) -> Player:
    """Return the player for a seat that is already called `name`.

    `opponent` is a level, a bot or a Player. A Player with a different name raises ValueError.
    """
    if not isinstance(opponent, Player):
        return Player(name, read_bot(opponent))
    if opponent.name != name:
        raise ValueError(
            f"In this game {opponent.name!r} would sit in the seat of {name!r}. "
            "Use the same name, or name the players in Game(players=...)."
        )
    return Player(name, opponent.bot)


def _is_person(given: Opponent | None) -> bool:
    """Return whether a seat was given as a Player who has no bot."""
    return isinstance(given, Player) and given.bot is None


def _is_person_called_you(given: Opponent | None) -> bool:
    """Return whether a seat was given as a Player who has no bot and is called "You"."""
    return isinstance(given, Player) and given.bot is None and is_you(given.name)


def _default_names(seat: int, seats: int, is_person: bool) -> list[str]:
    """Return the names that `seat` may get at a table of so many `seats`, best first.

    There are more names than other players, so one is always free.
    """
    numbered = [f"Player {seat + 1 + extra}" for extra in range(MAX_PLAYERS)]
    if is_person:
        return numbered
    if seats == 2:
        return [*COMPUTER_NAMES, *numbered]
    return [*COMPUTER_NAMES[1:], *numbered]  # The first, "Computer", is for a lone opponent.
