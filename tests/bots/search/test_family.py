import pytest

import crazy8_widget as c8
from crazy8_widget.bots.search.family import current_position, position_after
from crazy8_widget.bots.search.hard import Search
from crazy8_widget.bots.search.playouts import Playouts
from crazy8_widget.bots.search.support import family_network_applies
from crazy8_widget.engine.game.view import View


@pytest.mark.parametrize("seed", range(30))
def test_the_position_after_a_move_is_the_engines(seed, random_rules, random_play):
    rules = random_rules(seed, 2 + seed % 4)
    for _, game in zip(range(60), random_play(c8.Game(rules, seed=seed), seed), strict=False):
        view = game.view()
        for move in view.legal_moves:
            state = game.state.copy()
            state.apply(move)
            if not state.outcome and (move.card or view.owed <= view.stock_size - 1):
                true = current_position(View(state, view.seat, view.names))
                assert position_after(view, move) == true._replace(hand=true.hand & view.held.mask)


@pytest.mark.parametrize("rules", [c8.FAMILY, c8.COUNTDOWN.replace(wild="3", last_card=2)])
def test_hard_always_says_last_card_and_plays_nothing_out(rules, monkeypatch):
    monkeypatch.delattr(Playouts, "run")
    calls = 0
    for seed in range(4):
        game = c8.Game(rules, seed=seed)
        while not game.is_over:
            move = c8.bots.hard(game.view())
            assert not game.view().forgets(move)
            calls += move.last_card
            game.apply(move)
    assert calls >= 4


def test_hard_skips_first_and_so_goes_out_in_one_turn():
    game = c8.Game.from_position(["4H 4S QH", "2C 9D"], "5H", rules=c8.FAMILY, seed=0)
    assert str(c8.bots.medium(game.view())) == "4H 4S!"
    assert str(c8.bots.hard(game.view())) == "QH"


def test_a_lead_in_levels_counts_for_more_than_a_lead_in_cards():
    def chance(levels):
        hands = ["4H 9S KD QC", "10C 9D"]
        game = c8.Game.from_position(hands, "5H", rules=c8.COUNTDOWN, levels=levels, seed=0)
        return Search(game.view()).outlook(0)

    assert chance([3, 7]) > 0.85
    assert chance([7, 3]) < 0.35


def test_orders_with_the_same_card_on_top_come_to_the_same():
    game = c8.Game.from_position(["5C 5D 5H 5S 9C KD", "2C"], "6C", rules=c8.FAMILY, seed=0)
    search = Search(game.view())
    one, same, other = map(c8.Move, ["5C 5D 5H 5S", "5C 5H 5D 5S", "5C 5D 5S 5H"])
    assert search.representative(same) is one is not search.representative(other)


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (c8.FAMILY.replace(players=5, scoring="penalty"), True),
        (c8.COUNTDOWN.replace(free_draw=True), True),
        (c8.FAMILY.replace(free_draw=True), False),
        (c8.Rules(draw_two="2"), False),
    ],
)
def test_the_networks_word_is_final_only_under_rules_that_it_learned_or_countdown(rules, expected):
    assert family_network_applies(rules) is expected
