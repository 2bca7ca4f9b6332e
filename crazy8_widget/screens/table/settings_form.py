"""The settings panel's menus, and the line of Python that gives the same settings."""

import json
from functools import lru_cache

from ...engine.cards.card import Rank
from ...engine.game.players import LEVELS, Bot, Player, bot_name
from ...engine.rules.rules import PRESETS, Rules, nearest_preset
from ...session.seats import seat, unnamed
from ...session.settings import DRAW_CARDS, ENDS_TURN, PERSON, Settings
from ..protocol import Menu, SeatSetting, SettingsForm, SettingValue
from .menus import MENUS, OPPONENTS, Labels, game_name, menus_for


@lru_cache(maxsize=8)  # Every scene carries it.
def settings_form(settings: Settings) -> SettingsForm:
    """What the settings panel shows."""
    main, folded = (
        [_menu(settings, name, *MENUS[name]) for name in names]
        for names in menus_for(settings.rules)
    )
    return {
        "menus": main,
        "seats": [_seat(settings, at) for at in range(settings.rules.players)],
        "shared": len(settings.people) > 1,
        "rules": [menu for menu in folded if len(menu["options"]) > 1],
        "python": _python(settings),
    }


def _seat(settings: Settings, at: int) -> SeatSetting:
    menu = _menu(settings, "opponent", f"Seat {at + 1}", OPPONENTS, at)
    return {"name": settings.names[at], "menu": None if at == settings.people[0] else menu}


def _menu(
    settings: Settings,
    name: str,
    label: str,
    labels: Labels,
    at: int | None = None,
) -> Menu:
    """A menu of the present value, and of the others that can be played with the rest."""
    value = _value(settings, name, at)
    mixed = name == "opponent" and ", " in str(value)
    labels = labels | {value: labels.get(value, "Mixed" if mixed else str(value))}
    options = [each for each in labels if each == value or _playable(settings, name, each, at)]
    return {
        "name": name,
        "label": label,
        "value": value,
        "options": [{"value": option, "label": labels[option]} for option in options],
    }


def _playable(settings: Settings, name: str, value: SettingValue, at: int | None) -> bool:
    try:
        settings.changed(name, value, at)
    except ValueError:
        return False
    return True


def _value(settings: Settings, name: str, at: int | None) -> SettingValue:
    if name == "game":
        return game_name(settings.rules)
    if name == "draw_limit" and settings.rules.draw_ends_turn:
        return ENDS_TURN
    if name == "draw_cards" and (cards := settings.rules.draw_cards):
        return next((word for word in DRAW_CARDS if DRAW_CARDS[word] == cards), "Your own")
    if name == "opponent":
        players = _opponents(settings) if at is None else [settings.players[at]]
        return ", ".join(dict.fromkeys(bot_name(p.bot) if p.bot else PERSON for p in players))
    value = settings.target if name == "target" else getattr(settings.rules, name)
    return str(value) if isinstance(value, Rank) else value


def _opponents(settings: Settings) -> list[Player]:
    return [player for at, player in enumerate(settings.players) if at != settings.people[0]]


def _python(settings: Settings) -> str:
    alone, name = settings.rules.players == 1, settings.names[settings.people[0]]
    arguments = [] if alone else [_opponents_code(settings)]
    plain = alone and name == "You"
    if settings.rules != PRESETS["solitaire" if plain else "classic"]:
        arguments.append(f"rules={_rules_code(settings.rules)}")
    if name != "You":
        arguments.append(f"name={_text_code(name)}")
    if settings.target:
        arguments.append(f"target={settings.target}")
    return f"c8.{'solitaire' if plain else 'play'}({', '.join(arguments)})"


def _opponents_code(settings: Settings) -> str:
    """The shortest `opponent` that gives these players their names."""
    players = _opponents(settings)
    bare = [unnamed(player) for player in players]
    renamed = [p.name for p in seat([settings.players[settings.people[0]], *bare])[1:]]
    given = bare if renamed == [player.name for player in players] else players
    codes = [_player_code(each) if isinstance(each, Player) else _bot_code(each) for each in given]
    return codes[0] if len(set(codes)) == 1 else f"[{', '.join(codes)}]"


def _player_code(player: Player) -> str:
    bot = f", {_bot_code(player.bot)}" if player.bot else ""
    return f"c8.Player({_text_code(player.name)}{bot})"


def _bot_code(bot: Bot) -> str:
    name = bot_name(bot)
    return _text_code(name) if LEVELS.get(name) is bot else name


def _text_code(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _rules_code(rules: Rules) -> str:
    preset, changes = nearest_preset(rules)
    fields = ", ".join(f"{name}={value!r}" for name, value in changes.items()).replace("'", '"')
    if preset == "classic":
        return f"c8.Rules({fields})"
    return f"c8.{preset.upper()}" + (f".replace({fields})" if fields else "")
