"""The choices that the settings panel can offer: each menu's label, and the label of each value."""

from ...engine.game.players import LEVELS
from ...engine.rules.rules import Rules, nearest_preset
from ...session.settings import ENDS_TURN, PERSON
from ..protocol import SettingValue

Labels = dict[SettingValue, str]

OPPONENTS: Labels = {level: level.title() for level in (*LEVELS, PERSON)}
_GAMES: Labels = {game: game.title() for game in ("classic", "family", "countdown", "solitaire")}
_DRAW_CARDS: Labels = {
    None: "Off",
    "queen": "Q♠ 5",
    "twos and queen": "Twos 2, Q♠ 5",
    "twos and threes": "Twos 2, threes 3",
}
_DRAWS: Labels = {None: "No limit", 1: "1", ENDS_TURN: "1, ends turn", 3: "Up to 3", 5: "Up to 5"}
MENUS: dict[str, tuple[str, Labels]] = {
    "game": ("Game", _GAMES),
    "opponent": ("Opponent", OPPONENTS),
    "players": ("Players", {1: "1 (solitaire)", 2: "2", 3: "3", 4: "4", 5: "5"}),
    "target": ("Match", {None: "Single games", 50: "To 50", 100: "To 100", 200: "To 200"}),
    "wild": ("Length", {"8": "Full, from 8", "4": "Short, from 4"}),
    "hand_limit": ("Hand limit", {12: "12 cards", 8: "8 (hard)", 7: "7 (harder)"}),
    "hand_size": ("Cards dealt", {None: "Usual", 5: "5", 7: "7", 8: "8", 10: "10"}),
    "draw_two": ("Draw two", {None: "Off", "2": "Twos"}),
    "draw_cards": ("Draw cards", _DRAW_CARDS),
    "stacking": ("Cards owed", {True: "Answer or take", False: "Always take"}),
    "skip": ("Skip", {None: "Off", "Q": "Queens", "J": "Jacks"}),
    "reverse": ("Reverse", {None: "Off", "A": "Aces", "J": "Jacks"}),
    "same_rank": ("Same rank", {False: "One at a time", True: "Several at once"}),
    "last_card": ("Say last card", {None: "No need", 1: "Or take 1", 2: "Or take 2"}),
    "draw_limit": ("Draws in a turn", _DRAWS),
    "free_draw": ("Drawing", {False: "When stuck", True: "Any time"}),
    "empty_stock": ("Empty stock", {"pass": "Pass", "reshuffle": "Reshuffle", "end": "Game ends"}),
    "blocked": ("Blocked game", {"cards": "Fewest cards", "points": "Fewest points"}),
    "scoring": ("Scoring", {"winner": "Winner collects", "penalty": "Penalties"}),
}
_HOUSE_RULES = list(MENUS)[list(MENUS).index("hand_size") :]


def game_name(rules: Rules) -> str:
    """The choice in the Game menu that these rules are nearest to."""
    if rules.players == 1 or rules.countdown:
        return "countdown" if rules.countdown else "solitaire"
    return "family" if nearest_preset(rules)[0] == "family" else "classic"


def menus_for(rules: Rules) -> tuple[list[str], list[str]]:
    """The names of the menus that are always in sight, and of those that fold away."""
    if rules.players == 1:
        return ["game", "players", "hand_limit"], ["free_draw"]
    return ["game", "opponent", "players", "wild" if rules.countdown else "target"], _HOUSE_RULES
