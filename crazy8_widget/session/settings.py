"""How the next game will be dealt: its rules, who sits in each seat, and what they are called."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..coach.par import winnable_seed
from ..engine.checks import quoted, true_or_false, whole_number
from ..engine.game.game import Game
from ..engine.game.players import COMPUTER_NAMES, Bot, Player, read_bot, refuse_shared_names
from ..engine.rules.rules import CLASSIC, PRESETS, SOLITAIRE, Rules, nearest_preset
from .scores import check_target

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


def with_lone_you(players: Seats) -> Seats:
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


PERSON = "person"  # in a setting, in place of a level
ENDS_TURN = "ends turn"  # in place of a draw_limit
DRAW_CARDS = {  # in place of draw_cards
    "queen": {"QS": 5},
    "twos and queen": {"2": 2, "QS": 5},
    "twos and threes": {"2": 2, "3": 3},
}


@dataclass(frozen=True, eq=False)
class Settings:
    """The rules and players of a deal, and the target if it is part of a match.

    A player with no bot is a person.
    """

    rules: Rules
    players: Seats
    target: int | None = None
    open_hands: bool = False  # whether people see each other's cards
    earlier: tuple[Settings, ...] = ()  # as each other game was left in the Game menu, latest last

    def __post_init__(self) -> None:
        refuse_shared_names(self.names)
        true_or_false(self.open_hands, "open_hands")
        if self.target is not None:
            object.__setattr__(self, "target", whole_number(self.target, "target", 1, 100_000))
            if self.rules.players == 1:
                raise ValueError("A match needs two or more players. Leave target out.")
            check_target(self.target, self.rules)

    @classmethod
    def against(
        cls, opponent: Opponents, rules: Rules, name: str, target: int | None = None
    ) -> Settings:
        """A person in seat 0, and `opponent` in the rest. At solitaire it plays any next game."""
        others = one_each(opponent, rules.players)
        if rules.players == 1:
            return cls(
                rules, (Player(name),), target, earlier=(cls.against(others, CLASSIC, name),)
            )
        return cls(rules, seat([Player(name), *others]), target)

    @classmethod
    def of_game(cls, game: Game, opponent: Opponents, target: int | None = None) -> Settings:
        """The same, for a game whose seats already have their names."""
        others = one_each(opponent, game.rules.players)
        if game.rules.players == 1:
            return cls.against(opponent, game.rules, game.names[0], target)
        named = map(_in_seat, others, game.names[1:])
        return cls(game.rules, (Player(game.names[0]), *named), target)

    @property
    def game(self) -> str:
        """The preset that the rules are, apart from its seats and its length; or else "custom"."""
        rules = self.rules
        if rules.players == 1:
            return "solitaire"
        preset, changes = nearest_preset(rules)
        return (
            "custom" if changes.keys() - {"players", "wild" if rules.countdown else ""} else preset
        )

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, in seat order."""
        return tuple(player.name for player in self.players)

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that people hold."""
        return tuple(seat for seat, player in enumerate(self.players) if player.bot is None)

    @property
    def bots(self) -> list[Bot]:
        """The computers' bots, in seat order."""
        return [player.bot for player in self.players if player.bot]

    def seats_as(self, other: Settings) -> bool:
        """Whether people and computers sit as they do in `other`, so that scores can carry on."""
        return (len(self.players), self.people) == (len(other.players), other.people)

    def deal(self, seed: int | None, first: int) -> Game:
        """A new game. An unnumbered solitaire is one that is worth playing."""
        if seed is None and self.rules.players == 1:
            seed = winnable_seed(self.rules)
        return Game(self.rules, players=self.players, seed=seed, first=first)

    def changed(self, name: object, value: Any, at: object = None) -> Settings:
        """These settings with one changed, checked as Rules checks it. `at` is a seat."""
        if not isinstance(name, str):
            raise ValueError(f"{quoted(name)} is not a setting. Choose one in the settings panel.")
        if name == "name":
            return self._renamed(whole_number(at, "seat", 0, len(self.players) - 1), value)
        if name == "opponent":
            return self._with_opponent(value, at)
        if name in ("target", "open_hands"):
            return replace(self, **{name: value})
        if name == "players":
            return self.for_seats(whole_number(value, "players", 1, 5))
        if name == "game":
            return self._for_game(value)
        return replace(self, rules=self.rules.replace(**_rule_changes(name, value)))

    def _for_game(self, game: object) -> Settings:
        """Another game as it was last left, with the same company and, if it can be, match."""
        known = {each.game: each for each in self.earlier if each.game != self.game}
        known[self.game] = replace(self, earlier=())
        if not isinstance(game, str) or game not in PRESETS | known:
            raise ValueError(f"{quoted(game)} is not a game. Choose from: {', '.join(PRESETS)}.")
        you = self._reseated([self.players[self.people[0]]])[0]
        earlier = tuple(each for name, each in known.items() if name != game)
        if game == "solitaire":
            return replace(known.get(game) or Settings(SOLITAIRE, (you,)), earlier=earlier)
        tables = [Settings.against("medium", CLASSIC, you.name), *known.values()]
        company = [each for each in tables if each.rules.players > 1]
        rules = known[game].rules if game in known else PRESETS[game]
        rules = rules.replace(players=company[-1].rules.players)
        targets = [each.target for each in company if not each.rules.countdown]
        target = None if rules.countdown else targets[-1]
        return replace(company[-1], rules=rules, target=target, earlier=earlier)

    def _renamed(self, at: int, name: Any) -> Settings:
        """Rename a seat. A name that is rubbed out becomes the usual one."""
        given: list[Opponent | None] = list(self.players)
        bot = self.players[at].bot
        if bot is None and len(self.people) > 1 and str(name).casefold() == "you":
            raise ValueError("Among several people, nobody can be called “You”. Choose a name.")
        given[at] = bot if name == "" else Player(name, bot)
        return replace(self, players=with_lone_you(seat(given)) if name == "" else seat(given))

    def _with_opponent(self, level: Any, only: object) -> Settings:
        """Put a level or a person in one seat or in all, but never in the first person's."""
        bot = None if level == PERSON else read_bot(level)
        given: list[Opponent | None] = list(self.players)
        for at, player in enumerate(self.players):
            if at != self.people[0] and only in (None, at):
                same_kind = (bot is None) == (player.bot is None)
                given[at] = Player(player.name, bot) if same_kind else bot
        return replace(self, players=self._reseated(given))

    def _reseated(self, given: Sequence[Opponent | None]) -> Seats:
        return with_lone_you(seat(given)) if len(self.people) > 1 else seat(given)

    def for_seats(self, seats: int) -> Settings:
        """These settings for another number of players."""
        if seats == self.rules.players:
            return self
        you = self.players[self.people[0]]
        if seats > 1 and self.rules.players > 1:
            others = [unnamed(player) for player in self.players if player is not you]
            given = [you, *others, *[self.bots[-1] if self.bots else None] * seats]
            players = self._reseated(given[:seats])
            return replace(self, rules=self.rules.replace(players=seats), players=players)
        company = [each.game for each in self.earlier if each.rules.players > 1]
        return self._for_game("solitaire" if seats == 1 else ["classic", *company][-1]).for_seats(
            seats
        )


def _rule_changes(name: str, value: Any) -> dict[str, Any]:
    if name == "draw_limit":
        return {name: None if value == ENDS_TURN else value, "draw_ends_turn": value == ENDS_TURN}
    if name == "draw_cards":  # A choice that has twos in it takes over from "Draw two".
        cards = DRAW_CARDS.get(str(value), value)
        return {name: cards} | ({"draw_two": None} if "twos" in str(value) else {})
    return {name: value}


def _in_seat(opponent: Opponent, name: str) -> Player:
    if not isinstance(opponent, Player):
        return Player(name, read_bot(opponent))
    if opponent.name != name:
        raise ValueError(
            f"In this game {opponent.name!r} would sit in the seat of {name!r}. "
            "Use the same name, or name the players in Game(players=...)."
        )
    return Player(name, opponent.bot)
