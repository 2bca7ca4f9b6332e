import random

import pytest

import crazy8_widget as c8
from crazy8_widget.bots.search import hard, support
from crazy8_widget.bots.search.endgame import Endgame
from crazy8_widget.bots.search.evaluation import MultiplayerEvaluation
from crazy8_widget.bots.search.hard import Search
from crazy8_widget.bots.search.playouts import FastPlayout


@pytest.fixture
def hasty(monkeypatch):
    """Less effort, for tests that hold at any effort."""
    for name in ("PLAYOUT", "MULTIPLAYER", "BEST_DEFENCE", "AGAINST_MEDIUM"):
        monkeypatch.setattr(hard, f"_{name}_EFFORT", 1000)


def choices(game, random_play, seed, most):
    for step, _ in enumerate(random_play(game, seed)):
        if len(game.legal_moves()) > 1 and step % 3 == 0 and (most := most - 1) >= 0:
            yield game


@pytest.mark.parametrize("seed", range(24))
def test_hard_is_fair_its_move_does_not_change_with_the_hidden_cards(
    seed, random_rules, random_play, hasty
):
    rules = random_rules(seed) if seed % 2 else c8.CLASSIC
    for game in choices(c8.Game(rules, seed=seed), random_play, seed, most=6):
        view = game.view()
        others = [c8.Game.from_view(view) for _ in range(2)]
        if view.stock_size > 9:
            assert all(other.stock != game.stock for other in others)
        assert {c8.bots.hard(other.view()) for other in others} == {c8.bots.hard(game.view())}


def test_two_deals_that_look_alike_get_the_same_chances():
    games = [
        c8.Game.from_position(["5D KH 8S 2H", theirs], top="5H", seed=seed)
        for seed, theirs in enumerate(["8C 8D 8H", "2C 3C 4C"])
    ]
    one, other = (Search(game.view()).chances(20_000) for game in games)
    assert one == other


@pytest.mark.parametrize("seed", range(30))
def test_hard_plays_legally_under_any_rules(seed, random_rules, hasty):
    game = c8.Game(random_rules(seed), seed=seed)
    for _ in range(150):
        if not game.is_over:
            move = (c8.bots.easy if game.turn % 2 else c8.bots.hard)(game.view())
            assert move in game.legal_moves()
            game.apply(move)


def test_hard_leaves_the_global_random_state_and_its_view_alone():
    view, before = c8.Game(seed=1).view(), random.getstate()
    moves = list(view.legal_moves)
    assert c8.bots.hard(view) is c8.bots.hard(view)
    assert (random.getstate(), view.legal_moves) == (before, moves)


def test_hard_leads_the_suit_that_the_opponent_drew_on():
    named = c8.Hand("9H 9S KS QS 4H 2C 5H 9D JH JD 3D")
    stock = ["JH", *(card for card in c8.Deck() if card not in named), "3D"]
    game = c8.Game.from_position(["9H 9S KS QS 4H JD", "2C 9D"], "5H", stock=stock, first=1)
    for move in ("draw", "JH", "JD", "9D"):
        game.apply(move)
    assert str(c8.bots.medium(game.view())) == "9S"
    assert str(c8.bots.hard(game.view())) == "9H"


def test_hard_finds_the_one_winning_order_in_an_endgame():
    game = c8.Game.from_position(["2H 9H", "2S"], top="5H", stock="")
    assert str(c8.bots.medium(game.view())) == "2H"
    assert str(c8.bots.hard(game.view())) == "9H"


def test_hard_plays_its_last_card_when_it_could_draw():
    game = c8.Game.from_position(["2H", "2S"], top="5H", rules=c8.Rules(free_draw=True), seed=0)
    assert str(c8.bots.hard(game.view())) == "2H"


def test_the_network_rates_a_good_hand_above_a_bad_one():
    def chance(mine, theirs):
        return Search(c8.Game.from_position([mine, theirs], "5H", seed=0).view()).outlook(1000)

    assert chance("2H 8C", "2C 3C 4C 5C 6C 7C") > 0.95
    assert chance("2H 3C 4D 6S 7C 9D", "KC") < 0.55


def test_a_new_rule_is_played_out_by_the_engine_alone(monkeypatch):
    monkeypatch.setattr(support, "changes_from", lambda *_: {"new_rule": True})
    for shortcut in (FastPlayout, Endgame):
        monkeypatch.delattr(shortcut, "__init__")
    view = c8.Game.from_position(["2H 9H", "2S"], top="5H", stock="").view()
    chances = Search(view).chances(20_000)
    assert list(chances) == [c8.Move("9H"), c8.Move("2H")]
    assert 1 > chances[c8.Move("9H")] > chances[c8.Move("2H")] + 0.3
    assert c8.bots.hard(view) in view.legal_moves


def test_the_multiplayer_network_gets_as_many_inputs_at_eight_seats_as_at_three():
    counts = set()
    for players in range(3, 9):
        view = c8.Game(c8.Rules(players=players), seed=1).view()
        card = view.hand[0]
        counts.add(len(list(MultiplayerEvaluation(view).features(card, card.suit))))
    assert len(counts) == 1
