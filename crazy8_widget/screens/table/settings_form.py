"""The settings panel's menus."""

from functools import lru_cache

from ...engine.cards.card import Rank
from ...engine.game.players import BUILT_IN_BOTS, Player, bot_name
from ...engine.rules.rules import FIELDS
from ...session.settings import DRAW_CARDS, ENDS_TURN, PERSON, Settings
from ..protocol import Menu, SeatSetting, SettingsForm, SettingValue

Labels = dict[SettingValue, str]

OPPONENTS: Labels = {level: level.title() for level in (*BUILT_IN_BOTS, PERSON)}
_GAMES: Labels = {
    game: game.title() for game in ("classic", "family", "countdown", "solitaire", "custom")
}
_DRAW_CARDS: Labels = {
    None: "Off",
    "queen": "Q♠ 5",
    "twos and queen": "Twos 2, Q♠ 5",
    "twos and threes": "Twos 2, threes 3",
}
_DRAWS: Labels = {None: "No limit", 1: "1", ENDS_TURN: "1, ends turn", 3: "Up to 3", 5: "Up to 5"}
_TITLES = {
    "game": "Game",
    "opponent": "Opponent",
    "target": "Match",
    "wild": "Length",
    "open_hands": "Hands",
}
MENUS: dict[str, Labels] = {
    "game": _GAMES,
    "opponent": OPPONENTS,
    "players": {1: "1 (solitaire)", 2: "2", 3: "3", 4: "4", 5: "5"},
    "target": {None: "Single games", 50: "To 50", 100: "To 100", 200: "To 200"},
    "wild": {"8": "Full, from 8", "4": "Short, from 4"},
    "open_hands": {False: "Covered", True: "Open hands"},
    "hand_limit": {12: "12 cards", 8: "8 (hard)", 7: "7 (harder)"},
    "hand_size": {None: "Usual", 5: "5", 7: "7", 8: "8", 10: "10"},
    "draw_two": {None: "Off", "2": "Twos"},
    "draw_cards": _DRAW_CARDS,
    "stacking": {True: "Answer or take", False: "Always take"},
    "skip": {None: "Off", "Q": "Queens", "J": "Jacks"},
    "reverse": {None: "Off", "A": "Aces", "J": "Jacks"},
    "same_rank": {False: "One at a time", True: "Several at once"},
    "last_card": {None: "No need", 1: "Or take 1", 2: "Or take 2"},
    "draw_limit": _DRAWS,
    "free_draw": {False: "When stuck", True: "Any time"},
    "empty_stock": {"pass": "Pass", "reshuffle": "Reshuffle", "end": "Game ends"},
    "blocked": {"cards": "Fewest cards", "points": "Fewest points"},
    "scoring": {"winner": "Winner collects", "penalty": "Penalties"},
}
_HOUSE_RULES = list(MENUS)[list(MENUS).index("hand_size") :]


def menus_for(settings: Settings) -> tuple[list[str], list[str]]:
    """The names of the menus that are always in sight, and of those that fold away."""
    if (rules := settings.rules).players == 1:
        return ["game", "players", "hand_limit"], ["free_draw"]
    length, shared = "wild" if rules.countdown else "target", len(settings.people) > 1
    return ["game", "opponent", "players", length, *["open_hands"] * shared], _HOUSE_RULES


@lru_cache(maxsize=8)  # It tries every choice, and each deal sends it.
def settings_form(settings: Settings) -> SettingsForm:
    """What the settings panel shows."""
    main, folded = (
        [_menu(settings, name, _TITLES.get(name) or FIELDS[name].label) for name in names]
        for names in menus_for(settings)
    )
    return {
        "menus": main,
        "seats": [_seat(settings, at) for at in range(settings.rules.players)],
        "shared": len(settings.people) > 1,
        "rules": [menu for menu in folded if menu["options"][1:] or not settings.rules.countdown],
    }


def _seat(settings: Settings, at: int) -> SeatSetting:
    menu = _menu(settings, "opponent", f"Seat {at + 1}", at)
    return {"name": settings.names[at], "menu": None if at == settings.people[0] else menu}


def _menu(settings: Settings, name: str, label: str, at: int | None = None) -> Menu:
    """A menu of the present value, and of the others that can be played with the rest."""
    value = _value(settings, name, at)
    mixed = name == "opponent" and ", " in str(value)
    labels = MENUS[name] | {value: MENUS[name].get(value, "Mixed" if mixed else str(value))}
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
    if name == "draw_limit" and settings.rules.draw_ends_turn:
        return ENDS_TURN
    if name == "draw_cards" and (cards := settings.rules.draw_cards):
        return next((word for word in DRAW_CARDS if DRAW_CARDS[word] == cards), "Your own")
    if name == "opponent":
        players = _opponents(settings) if at is None else [settings.players[at]]
        return ", ".join(dict.fromkeys(bot_name(p.bot) if p.bot else PERSON for p in players))
    value = getattr(settings.rules if name in FIELDS else settings, name)
    return str(value) if isinstance(value, Rank) else value


def _opponents(settings: Settings) -> list[Player]:
    return [player for at, player in enumerate(settings.players) if at != settings.people[0]]
