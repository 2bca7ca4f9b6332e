"""The classes and members that the assignment asks a student to write."""

from ....engine.rules.rules import Rules

_SHARED_ATTRIBUTES = {"Card": ["rank", "suit"], "Deck": ["cards"], "Hand": ["cards"]}
_SHARED_METHODS = {"Card": [], "Deck": ["shuffle", "deal"], "Hand": ["add", "remove"]}


def members_of(rules: Rules) -> dict[str, list[str]]:
    """Return the attributes and the methods that each class must have, by the class's name."""
    if rules.players == 1:
        attributes = _SHARED_ATTRIBUTES | {"Game": ["deck", "hand", "pile"]}
    else:
        game_attributes = ["deck", "players", "pile", "suit", "turn"]
        attributes = _SHARED_ATTRIBUTES | {"Player": ["name", "hand"], "Game": game_attributes}
    return {name: attributes[name] + methods for name, methods in _required_methods(rules).items()}


def methods_of(rules: Rules) -> dict[str, list[str]]:
    """Return every method that the starter gives each class, by the name of the class."""
    methods = {name: ["__init__", *names] for name, names in _required_methods(rules).items()}
    methods["Card"].append("__str__")
    methods["Game"].append("playable")
    return methods


def _required_methods(rules: Rules) -> dict[str, list[str]]:
    """Return the methods that each class must have under these rules, by the class's name."""
    if rules.players == 1:
        return _SHARED_METHODS | {"Game": ["play", "draw", "is_won", "is_lost"]}
    game_methods = ["play", "draw", "take_turn", "is_over", "winner"]
    return _SHARED_METHODS | {"Player": [], "Game": game_methods}


def file_stem(rules: Rules) -> str:
    """Return what a student's file is called, without `.py`."""
    return "solitaire" if rules.players == 1 else "crazy_eights"
