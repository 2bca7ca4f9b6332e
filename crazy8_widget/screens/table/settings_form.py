"""The settings panel's menus."""

from functools import lru_cache

from ...engine.cards.card import Rank
from ...engine.game.players import Player, bot_name
from ...engine.rules.rules import FIELDS
from ...engine.rules.validation import MAX_PLAYERS
from ...engine.sentences.grammar import shown_name
from ...language import current_language, gettext, pgettext
from ...session.settings import (
    CHANGED_PREFIX,
    DRAW_CARDS_BY_CHOICE,
    ENDS_TURN,
    PERSON,
    SHORT_COUNTDOWN_RANK,
    Settings,
)
from ..protocol import Menu, SeatSetting, SettingsForm, SettingValue

Labels = dict[SettingValue, str]

_MIXED = "mixed"  # the value of the Opponent menu when the seats differ
_OWN_CARDS = "your own"  # the value of a draw_cards rule that the menu does not list


def settings_form(settings: Settings) -> SettingsForm:
    """Return what the settings panel shows."""
    return _form(settings, current_language())


@lru_cache(maxsize=8)  # Making a form is slow, since every choice in it is tried out.
def _form(settings: Settings, _language: str) -> SettingsForm:
    """Return the menus of the settings panel, in the current language.

    `_language` is not read. It is an argument so that the cache keeps one form for each language.
    """
    house_rules = [_menu(settings, name) for name in _house_rule_names(settings)]
    if settings.rules.countdown:
        # Countdown allows only one value for several rules, so drop the menus that offer no choice.
        house_rules = [menu for menu in house_rules if len(menu["options"]) > 1]
    return {
        "menus": [_menu(settings, name) for name in _main_menu_names(settings)],
        "seats": [_seat(settings, seat) for seat in range(settings.rules.players)],
        "shared": len(settings.person_seats) > 1,
        "rules": house_rules,
    }


def _main_menu_names(settings: Settings) -> list[str]:
    """Return the names of the menus that are always in sight."""
    if settings.rules.players == 1:
        return ["game", "players", "hand_limit"]
    # One menu sets how long play lasts. In Countdown that depends on the first wild rank, and in
    # other games on the points that win a match.
    length_menu = "wild" if settings.rules.countdown else "target"
    names = ["game", "opponent", "players", length_menu]
    if len(settings.person_seats) > 1:
        names.append("open_hands")
    return names


def _house_rule_names(settings: Settings) -> list[str]:
    """Return the names of the menus that fold away under House rules."""
    if settings.rules.players == 1:
        return ["free_draw"]
    return list(_house_rule_choices())


def _seat(settings: Settings, seat: int) -> SeatSetting:
    """Return a seat's name, and the menu of who plays there. The first person has no menu."""
    name = shown_name(settings.names[seat])
    if seat == settings.person_seats[0]:
        return {"name": name, "menu": None}
    menu = _menu(settings, "opponent", seat)
    menu["label"] = gettext("Seat {number}").format(number=seat + 1)
    return {"name": name, "menu": menu}


def _menu(settings: Settings, name: str, seat: int | None = None) -> Menu:
    """Return a setting's menu: the present value, and each other value that can be played.

    `seat` is given for the "opponent" menu of a single seat.
    """
    value = _present_value(settings, name, seat)
    labels = (_main_choices() | _house_rule_choices())[name]
    if value not in labels:  # A value that was set from Python may be none of the usual choices.
        labels[value] = _unlisted_label(value)
    values = [each for each in labels if each == value or _is_playable(settings, name, each, seat)]
    return {
        "name": name,
        "label": _title(name),
        "value": value,
        "options": [{"value": each, "label": labels[each]} for each in values],
    }


def _is_playable(settings: Settings, name: str, value: SettingValue, seat: int | None) -> bool:
    """Return whether the settings would accept this change."""
    try:
        settings.changed(name, value, seat)
    except ValueError:
        return False
    return True


def _present_value(settings: Settings, name: str, seat: int | None) -> SettingValue:
    """Return the value that a setting's menu shows as chosen.

    `seat` is given for the opponent menu of a single seat.
    """
    rules = settings.rules
    if name == "draw_limit" and rules.draw_ends_turn:
        return ENDS_TURN
    if name == "draw_cards" and rules.draw_cards:
        return _draw_cards_value(settings)
    if name == "opponent":
        return _opponent_value(settings.opponents if seat is None else [settings.players[seat]])
    is_rule = name in FIELDS  # Any other menu, such as "target", is an attribute of the settings.
    value = getattr(rules if is_rule else settings, name)
    return str(value) if isinstance(value, Rank) else value


def _draw_cards_value(settings: Settings) -> SettingValue:
    """Return the menu's choice that gives the rules' draw cards.

    Draw cards that were set from Python may match no choice. They give `_OWN_CARDS`.
    """
    for choice, cards in DRAW_CARDS_BY_CHOICE.items():
        if cards == settings.rules.draw_cards:
            return choice
    return _OWN_CARDS


def _opponent_value(players: list[Player]) -> str:
    """Return the value that an Opponent menu shows for these players.

    If they all have one bot, the value is that bot's name. If they are all people, it is "person".
    Otherwise it is "mixed".
    """
    choices = {bot_name(player.bot) if player.bot else PERSON for player in players}
    return choices.pop() if len(choices) == 1 else _MIXED


# The words of the menus


def game_label(game: str) -> str:
    """Return the name that the Game menu gives to one of its games, such as "family"."""
    return _game_choices()[game]


def _title(name: str) -> str:
    """Return a menu's label."""
    titles = {
        "game": pgettext("a menu", "Game"),
        "opponent": gettext("Opponent"),
        "target": pgettext("a menu", "Match"),
        "wild": pgettext("a menu", "Length"),
        "open_hands": pgettext("a menu", "Hands"),
    }
    return titles.get(name) or FIELDS[name].label  # Any other menu is named after its rule.


def _unlisted_label(value: SettingValue) -> str:
    """Return the label of a value that was set from Python, or seat by seat."""
    if value == _MIXED:
        return pgettext("opponents", "Mixed")
    if value == _OWN_CARDS:
        return pgettext("a rule", "Your own")
    return str(value)


def _game_choices() -> Labels:
    """Return the labels of the Game menu."""
    presets = {
        "classic": pgettext("a game", "Classic"),
        "family": pgettext("a game", "Family"),
        "countdown": pgettext("a game", "Countdown"),
    }
    labels: Labels = {}
    for preset, label in presets.items():
        labels[preset] = label
        # Translators: a game such as Family, with a house rule changed.
        labels[CHANGED_PREFIX + preset] = gettext("{game}, changed").format(game=label)
    labels["solitaire"] = pgettext("a game", "Solitaire")
    labels["custom"] = pgettext("a game", "Custom")
    return labels


def _main_choices() -> dict[str, Labels]:
    """Return the choices of each menu that is always in sight."""
    players: Labels = {count: str(count) for count in range(1, MAX_PLAYERS + 1)}
    players[1] = gettext("1 (solitaire)")
    targets: Labels = {None: gettext("Single games")}
    for points in (50, 100, 200):
        # Translators: the points that win a match.
        targets[points] = gettext("To {points}").format(points=points)
    return {
        "game": _game_choices(),
        "opponent": {
            "easy": pgettext("a level", "Easy"),
            "medium": pgettext("a level", "Medium"),
            "hard": pgettext("a level", "Hard"),
            PERSON: gettext("Person"),
        },
        "players": players,
        "target": targets,
        "wild": {"8": gettext("Full, from 8"), SHORT_COUNTDOWN_RANK: gettext("Short, from 4")},
        "open_hands": {False: pgettext("hands", "Covered"), True: gettext("Open hands")},
        "hand_limit": {12: gettext("12 cards"), 8: gettext("8 (hard)"), 7: gettext("7 (harder)")},
    }


def _house_rule_choices() -> dict[str, Labels]:
    """Return the choices of each menu under House rules, in the order that they are shown."""
    off = pgettext("a rule", "Off")
    return {
        "hand_size": {None: pgettext("hand size", "Usual"), 5: "5", 7: "7", 8: "8", 10: "10"},
        "draw_two": {None: off, "2": gettext("Twos")},
        "draw_cards": {
            None: off,
            # Translators: each card is followed by the number of cards that it makes a player take.
            "queen": gettext("Q♠ 5"),
            "twos and queen": gettext("Twos 2, Q♠ 5"),
            "twos and threes": gettext("Twos 2, threes 3"),
        },
        "stacking": {True: gettext("Answer or take"), False: gettext("Always take")},
        "skip": {None: off, "Q": gettext("Queens"), "J": gettext("Jacks")},
        "reverse": {None: off, "A": gettext("Aces"), "J": gettext("Jacks")},
        "same_rank": {False: gettext("One at a time"), True: gettext("Several at once")},
        "last_card": {None: gettext("No need"), 1: gettext("Or take 1"), 2: gettext("Or take 2")},
        "draw_limit": {
            None: gettext("No limit"),
            1: "1",
            ENDS_TURN: gettext("1, ends turn"),
            3: gettext("Up to 3"),
            5: gettext("Up to 5"),
        },
        "free_draw": {False: gettext("When stuck"), True: gettext("Any time")},
        "empty_stock": {
            "pass": pgettext("when the stock is empty", "Pass"),
            "reshuffle": gettext("Reshuffle"),
            "end": gettext("Game ends"),
        },
        "blocked": {"cards": gettext("Fewest cards"), "points": gettext("Fewest points")},
        "scoring": {"winner": gettext("Winner collects"), "penalty": gettext("Penalties")},
    }
