"""Which rules each shortcut of `hard` knows.

Each names the fields that may differ from classic. A field added to `Rules` is in none of these
sets, so games that use it are played out by the engine until a shortcut learns it.
"""

from ...engine.game.view import View
from ...engine.rules.rules import CLASSIC, Rules, changes_from

_NETWORK = {"hand_size", "wild", "starter_wild", "scoring"}
_ACTIONS = {"draw_two", "skip", "reverse"}
_FAST_PLAYOUT = _NETWORK | _ACTIONS | {"players", "after_wild", "wild_must_match"}
_FAST_PLAYOUT |= {"draw_limit", "free_draw", "empty_stock"}
_FAMILY_PLAY = {"draw_cards", "stacking", "same_rank", "draw_ends_turn", "last_card", "countdown"}
_FAMILY_NETWORK = _NETWORK | _ACTIONS | _FAMILY_PLAY | {"players", "draw_limit", "empty_stock"}
_ENDGAME = (_FAST_PLAYOUT | _FAMILY_PLAY | {"blocked"}) - {"players", "countdown"}


def network_applies(view: View) -> bool:
    """Whether a position is of the kind that the network learned from: classic, with a stock."""
    return view.stock_size > 0 and view.suit is not None and _within(view.rules, _NETWORK)


def company_network_applies(rules: Rules) -> bool:
    """Whether the rules are those of the network for classic tables of three to five."""
    return rules.players > 2 and _within(rules, _NETWORK | {"players"})


def is_family(rules: Rules) -> bool:
    """Whether moves are rated by a network for the family rules, and not by the classic one."""
    return any(map(rules.is_changed, _FAMILY_PLAY))


def family_network_applies(rules: Rules) -> bool:
    """Whether that network's word is final: it learned such rules, or playouts are too long."""
    learned = _within(rules, _FAMILY_NETWORK) and rules.empty_stock != "end"
    return rules.countdown or (learned and is_family(rules))


def endgame_applies(view: View) -> bool:
    """Whether every card's place is known and will stay known, so that `Endgame` can solve it."""
    rules = view.rules
    return not view.stock_size and rules.empty_stock != "reshuffle" and _within(rules, _ENDGAME)


def fast_playout_applies(rules: Rules) -> bool:
    """Whether `FastPlayout` knows these rules."""
    return rules.players > 1 and _within(rules, _FAST_PLAYOUT)


def _within(rules: Rules, fields: set[str]) -> bool:
    return changes_from(CLASSIC, rules).keys() <= fields
