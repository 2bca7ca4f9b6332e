"""Which rules each shortcut of `hard` knows.

Each set names the fields that may differ from classic. A field added to `Rules` is in none of
these sets, so games that use it are played out by the engine until a shortcut learns it.
"""

from ...engine.game.view import View
from ...engine.rules.rules import CLASSIC, Rules, changes_from

_CLASSIC_NETWORK_FIELDS = {"hand_size", "wild", "starter_wild", "scoring"}
_ACTION_CARD_FIELDS = {"draw_two", "skip", "reverse"}
_FAST_PLAYOUT_FIELDS = (
    _CLASSIC_NETWORK_FIELDS | _ACTION_CARD_FIELDS | {"players", "after_wild", "wild_must_match"}
)
_FAST_PLAYOUT_FIELDS |= {"draw_limit", "free_draw", "empty_stock"}
_FAMILY_RULE_FIELDS = {
    "draw_cards",
    "stacking",
    "same_rank",
    "draw_ends_turn",
    "last_card",
    "countdown",
}
_FAMILY_NETWORK_FIELDS = (
    _CLASSIC_NETWORK_FIELDS
    | _ACTION_CARD_FIELDS
    | _FAMILY_RULE_FIELDS
    | {"players", "draw_limit", "empty_stock"}
)
_ENDGAME_FIELDS = _FAST_PLAYOUT_FIELDS | _FAMILY_RULE_FIELDS | {"blocked"}
_ENDGAME_FIELDS -= {"players", "countdown"}


def classic_network_applies(view: View) -> bool:
    """Return whether the classic network was trained on positions like this one.

    Those have two players, classic play, cards in the stock, and a suit to follow.
    """
    return (
        view.stock_size > 0
        and view.suit is not None
        and _changes_only(view.rules, _CLASSIC_NETWORK_FIELDS)
    )


def multiplayer_network_applies(rules: Rules) -> bool:
    """Return whether these are classic rules for three or more, which have their own network."""
    return rules.players > 2 and _changes_only(rules, _CLASSIC_NETWORK_FIELDS | {"players"})


def is_family(rules: Rules) -> bool:
    """Return whether any "family" house rule is in force, such as stacking or Countdown.

    Those rules have networks of their own to rate the moves.
    """
    return any(rules.is_changed(name) for name in _FAMILY_RULE_FIELDS)


def family_network_applies(rules: Rules) -> bool:
    """Return whether a network for house rules chooses the move alone, with no simulated games.

    That is so in Countdown, and under the "family" rules that the network was trained on.
    """
    if rules.countdown:  # Simulated games would take too long.
        return True
    # In the training games, an empty stock led to a pass or a reshuffle. It never ended the game.
    was_trained_on = _changes_only(rules, _FAMILY_NETWORK_FIELDS) and rules.empty_stock != "end"
    return was_trained_on and is_family(rules)


def endgame_applies(view: View) -> bool:
    """Return whether the exact endgame search can solve this position.

    It needs two players, rules that it knows, and no more cards to draw. The unseen cards are then
    the other hand.
    """
    rules = view.rules
    no_more_draws = view.stock_size == 0 and rules.empty_stock != "reshuffle"
    return no_more_draws and _changes_only(rules, _ENDGAME_FIELDS)


def fast_playout_applies(rules: Rules) -> bool:
    """Return whether `FastPlayout` knows these rules."""
    return rules.players > 1 and _changes_only(rules, _FAST_PLAYOUT_FIELDS)


def _changes_only(rules: Rules, fields: set[str]) -> bool:
    """Return whether some rules differ from classic in none but these fields."""
    return changes_from(CLASSIC, rules).keys() <= fields
