"""How a game is dealt: its rules, its players and its match; and changing those one at a time."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ..coach.par import winnable_seed
from ..engine.checks import quoted, true_or_false, whole_number
from ..engine.game.game import Game
from ..engine.game.players import Bot, Player, read_bot, refuse_shared_names
from ..engine.rules.rules import CLASSIC, FIELDS, PRESETS, SOLITAIRE, Rules, nearest_preset
from ..engine.sentences.grammar import is_you, shown_name
from ..language import gettext
from .scores import check_target
from .seats import (
    Opponent,
    Opponents,
    Seats,
    name_players,
    opponent_per_seat,
    player_named,
    rename_lone_person_to_you,
    without_default_name,
)

_HIGHEST_TARGET = 100_000

# Values of settings that are not those of a rule or a level.
PERSON = "person"  # in place of a level
ENDS_TURN = "ends turn"  # in place of a draw_limit
CHANGED_PREFIX = "changed "  # before a preset's name, for a game
SHORT_COUNTDOWN_RANK = "4"  # the first wild rank of a short Countdown
DRAW_CARDS_BY_CHOICE = {  # in place of draw_cards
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
    other_games: tuple[Settings, ...] = ()  # as each was left in the Game menu, latest last
    changed_preset: str = ""  # the preset that these rules were changed from, beside a Custom game

    def __post_init__(self) -> None:
        refuse_shared_names(self.names)
        true_or_false(self.open_hands, "open_hands")
        if self.target is not None:
            target = whole_number(self.target, "target", 1, _HIGHEST_TARGET)
            object.__setattr__(self, "target", target)  # The dataclass is frozen.
            if self.rules.players == 1:
                raise ValueError("A match needs two or more players. Leave target out.")
            check_target(self.target, self.rules)

    @classmethod
    def against(
        cls, opponent: Opponents, rules: Rules, name: str, target: int | None = None
    ) -> Settings:
        """Return settings with a person called `name` in seat 0, and `opponent` in the others.

        `target` is the points that win a match, if any. At solitaire, the opponent is kept in
        `other_games`, in case the player changes to a game with more players.
        """
        opponents = opponent_per_seat(opponent, rules.players)  # Even solitaire gets one.
        if rules.players == 1:
            two_player_game = cls.against(opponents, CLASSIC, name)
            return cls(rules, (Player(name),), target, other_games=(two_player_game,))
        return cls(rules, name_players([Player(name), *opponents]), target)

    @classmethod
    def of_game(cls, game: Game, opponent: Opponents, target: int | None = None) -> Settings:
        """Return settings with a game's rules and names, a person in seat 0, and `opponent`."""
        if game.rules.players == 1:
            return cls.against(opponent, game.rules, game.names[0], target)
        others = map(player_named, game.names[1:], opponent_per_seat(opponent, game.rules.players))
        return cls(game.rules, (Player(game.names[0]), *others), target)

    @property
    def preset(self) -> str:
        """The name of the ready-made rules that these are, such as "family", or else "custom".

        The number of players may differ from the preset's. In Countdown, so may the first wild
        rank, which sets the game's length.
        """
        if self.rules.players == 1:
            return "solitaire"
        preset, changes = nearest_preset(self.rules)
        allowed_changes = {"players", "wild"} if self.rules.countdown else {"players"}
        return preset if changes.keys() <= allowed_changes else "custom"

    @property
    def game(self) -> str:
        """These settings' name in the Game menu, such as "family" or "custom".

        A second set of custom rules is named for the preset that it came from: "changed family".
        """
        if self.preset == "custom" and self.changed_preset:
            return CHANGED_PREFIX + self.changed_preset
        return self.preset

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, in seat order."""
        return tuple(player.name for player in self.players)

    @cached_property
    def person_seats(self) -> tuple[int, ...]:
        """The seats that people hold."""
        return tuple(seat for seat, player in enumerate(self.players) if player.bot is None)

    @property
    def _first_person(self) -> Player:
        """The person in the lowest seat."""
        return self.players[self.person_seats[0]]

    @property
    def opponents(self) -> list[Player]:
        """Every player but the first person."""
        return [player for seat, player in enumerate(self.players) if seat != self.person_seats[0]]

    @property
    def bots(self) -> list[Bot]:
        """The computers' bots, in seat order."""
        return [player.bot for player in self.players if player.bot]

    def deals_same_game(self, other: Settings) -> bool:
        """Return whether these settings and `other` deal the same game to the same players."""
        return self is other or _what_decides_a_deal(self) == _what_decides_a_deal(other)

    def has_same_seating(self, other: Settings) -> bool:
        """Return whether people and computers sit as in `other`, so that scores can carry on."""
        return len(self.players) == len(other.players) and self.person_seats == other.person_seats

    def deal(self, seed: int | None, first: int) -> Game:
        """Return a new game, in which seat `first` leads. `seed` is the deal's number.

        A solitaire with no seed gets a deal that can be won.
        """
        if seed is None and self.rules.players == 1:
            seed = winnable_seed(self.rules)
        return Game(self.rules, players=self.players, seed=seed, first=first)

    def changed(self, name: object, value: Any, seat: object = None) -> Settings:
        """Return these settings with the setting called `name` set to `value`.

        For "name", `seat` is the player to rename. For "opponent", `seat` is the seat to fill, and
        None means every seat but the first person's. A bad name or value raises ValueError.
        """
        if not isinstance(name, str):
            raise ValueError(f"{quoted(name)} is not a setting. Choose one in the settings panel.")
        if name == "name":
            return self._renamed(whole_number(seat, "seat", 0, len(self.players) - 1), value)
        if name == "opponent":
            return self._with_opponent(value, seat)
        if name in ("target", "open_hands"):
            return replace(self, **{name: value})
        if name == "players":
            return self.for_seats(FIELDS["players"].read(value, "players"))
        if name == "game":
            return self._for_game(value)
        return self._with_rules(self.rules.replace(**_rule_changes(name, value)))

    def for_seats(self, seats: int) -> Settings:
        """Return these settings for another number of players.

        One player means solitaire, and leaving solitaire brings back the last game for two or more.
        """
        if seats == self.rules.players:
            return self
        if seats == 1:
            return self._for_game("solitaire")
        if self.rules.players == 1:
            multiplayer_games = [each.game for each in self.other_games if each.rules.players > 1]
            last_game = multiplayer_games[-1] if multiplayer_games else "classic"
            return self._for_game(last_game).for_seats(seats)
        players = self._players_for(seats)
        return replace(self, rules=self.rules.replace(players=seats), players=players)

    def _players_for(self, seats: int) -> Seats:
        """Return the players for so many `seats`, after dropping or adding seats at the end.

        The first person takes seat 0, so is never dropped. A new seat gets the same bot as the last
        computer, or a person if there is no computer.
        """
        occupants: list[Opponent | None] = [self._first_person]
        # Computers give up any default names, to be named afresh for the new number of seats.
        occupants += [without_default_name(player) for player in self.opponents]
        newcomer = self.bots[-1] if self.bots else None  # None seats a person.
        while len(occupants) < seats:
            occupants.append(newcomer)
        return self._reseated(occupants[:seats])

    def _with_rules(self, rules: Rules) -> Settings:
        """Return these settings under rules in which the player has changed a house rule.

        The Game menu lists changed rules as "Custom". If the menu has a Custom game already, the
        new rules are listed under the preset that they came from, as in "Family, changed". The
        field `changed_preset` holds that preset's name, or "" for plain Custom.
        """
        if self.preset == "custom":  # These rules were changed before, and keep their name.
            return replace(self, rules=rules)
        custom_is_taken = any(each.game == "custom" for each in self.other_games)
        changed_preset = self.preset if custom_is_taken else ""
        return replace(self, rules=rules, changed_preset=changed_preset)

    def _for_game(self, game: object) -> Settings:
        """Return the settings for another choice in the Game menu, such as "family".

        A game that was chosen before comes back with the rules that it had. The new settings keep
        the present ones in their `other_games` field, so that the present game can come back too.
        """
        remembered = self._remembered_games()
        if not isinstance(game, str) or (game not in PRESETS and game not in remembered):
            raise ValueError(f"{quoted(game)} is not a game. Choose from: {', '.join(PRESETS)}.")
        # Seating the person alone turns a default name such as "Player 1" back into "You".
        [lone_player] = self._reseated([self._first_person])
        if game == "solitaire":
            chosen = remembered.get(game) or Settings(SOLITAIRE, (lone_player,))
        else:
            chosen = _for_latest_players(game, remembered, lone_player.name)
        other_games = tuple(each for name, each in remembered.items() if name != game)
        return replace(chosen, other_games=other_games)

    def _remembered_games(self) -> dict[str, Settings]:
        """Return the settings of each game chosen so far, by menu name, with the present last."""
        remembered = {each.game: each for each in self.other_games if each.game != self.game}
        remembered[self.game] = replace(self, other_games=())
        return remembered

    def _renamed(self, seat: int, name: Any) -> Settings:
        """Return these settings with a seat renamed. An empty name becomes the default one.

        Among several people, the name "You" raises ValueError.
        """
        occupants: list[Opponent | None] = list(self.players)
        bot = self.players[seat].bot
        if name == "":
            occupants[seat] = bot  # A seat that is not given as a Player gets a default name.
            return replace(self, players=rename_lone_person_to_you(name_players(occupants)))
        if bot is None and len(self.person_seats) > 1 and is_you(str(name)):
            message = gettext("Among several people, nobody can be called “{name}”. Choose a name.")
            raise ValueError(message.format(name=shown_name("You")))
        occupants[seat] = Player(name, bot)
        return replace(self, players=name_players(occupants))

    def _with_opponent(self, level: Any, only_seat: object) -> Settings:
        """Return these settings with a bot of this `level`, or "person", playing `only_seat`.

        If `only_seat` is None, every seat changes but the first person's. A seat that changes
        between a person and a computer gets a default name.
        """
        bot = None if level == PERSON else read_bot(level)
        occupants: list[Opponent | None] = list(self.players)
        for seat, player in enumerate(self.players):
            is_chosen = only_seat is None or only_seat == seat
            is_opponent = seat != self.person_seats[0]
            if is_chosen and is_opponent:
                will_be_person = bot is None
                was_person = player.bot is None
                keeps_name = will_be_person == was_person
                # A seat that is not given as a Player gets a default name.
                occupants[seat] = Player(player.name, bot) if keeps_name else bot
        return replace(self, players=self._reseated(occupants))

    def _reseated(self, occupants: Sequence[Opponent | None]) -> Seats:
        """Return a named Player for each of the `occupants`, who replace the present players.

        An occupant is a Player, a bot, a level, or None for a person. If several people were seated
        and only one is left, "Player 1" is called "You" again.
        """
        players = name_players(occupants)
        return rename_lone_person_to_you(players) if len(self.person_seats) > 1 else players


def _what_decides_a_deal(settings: Settings) -> tuple[object, ...]:
    """Return all of some settings that matters to a deal, in a form that can be compared."""
    bots = [player.bot for player in settings.players]
    hands_are_open = settings.open_hands and len(settings.person_seats) > 1
    return settings.rules, settings.names, bots, settings.target, hands_are_open


def _for_latest_players(game: str, remembered: dict[str, Settings], name: str) -> Settings:
    """Return the settings for a `game` of the Game menu, with the players who were last chosen.

    `remembered` has the settings of each game that was chosen before, latest last. If all of those
    were solitaire, the person of this `name` plays against medium. The points that win a match
    (`target`) carry over too.
    """
    multiplayer = [each for each in remembered.values() if each.rules.players > 1]
    latest = multiplayer[-1] if multiplayer else Settings.against("medium", CLASSIC, name)
    if game in remembered:
        rules, changed_preset = remembered[game].rules, remembered[game].changed_preset
    else:
        rules, changed_preset = PRESETS[game], ""
    rules = _for_player_count(rules, latest.rules.players)
    target = None if rules.countdown else _latest_target(multiplayer)  # Countdown has no match.
    return replace(latest, rules=rules, target=target, changed_preset=changed_preset)


def _latest_target(games: Sequence[Settings]) -> int | None:
    """Return the match target of the last of these games, passing over any game of Countdown."""
    for settings in reversed(games):
        if not settings.rules.countdown:  # Countdown is never played as a match.
            return settings.target
    return None


def _for_player_count(rules: Rules, players: int) -> Rules:
    """Return the rules for so many players.

    If the deck is too small for that many to play a full Countdown, the Countdown starts from a
    lower wild rank, which needs smaller hands.
    """
    try:
        return rules.replace(players=players)
    except ValueError:
        if not rules.countdown:
            raise
        return rules.replace(players=players, wild=SHORT_COUNTDOWN_RANK)


def _rule_changes(name: str, value: Any) -> dict[str, Any]:
    """Return the fields of Rules to set when the settings menu `name` is given this `value`.

    Most menus set the one field of the same name. The two menus about drawing can set two fields.
    """
    if name == "draw_limit" and value == ENDS_TURN:
        return {"draw_limit": None, "draw_ends_turn": True}
    if name == "draw_limit":
        return {"draw_limit": value, "draw_ends_turn": False}
    if name == "draw_cards" and str(value) in DRAW_CARDS_BY_CHOICE:
        penalty_by_card = DRAW_CARDS_BY_CHOICE[value]
        if "2" in penalty_by_card:  # This replaces `draw_two`, the twos' usual penalty rule.
            return {"draw_cards": penalty_by_card, "draw_two": None}
        return {"draw_cards": penalty_by_card}
    return {name: value}
