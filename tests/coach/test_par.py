import copy
import os
import subprocess
import sys
from random import Random

import pytest

from crazy8_widget import SOLITAIRE, Deck, Game, Move, Rules
from crazy8_widget.coach import par as solver
from crazy8_widget.coach.par import ParUnknown, par, par_line, winnable_seed


def brute_force(game, known):
    """Try every legal move through the engine."""
    if game.is_over:
        return 0 if game.outcome.winners else None
    key = str(game.players[0].hand), game.top, game.suit, len(game.stock)
    if key not in known:
        draws = []
        for move in game.legal_moves():
            after = copy.copy(game)
            after.apply(move)
            if (rest := brute_force(after, known)) is not None:
                draws.append(rest + (move.kind == "draw"))
        known[key] = min(draws, default=None)
    return known[key]


def small_game(chance):
    size = chance.randint(1, 5)
    rules = Rules(
        players=1,
        hand_size=size,
        wild=chance.choice("238"),
        after_wild=chance.choice(["call", "any", "suit"]),
        wild_must_match=chance.random() < 0.4,
        starter_wild=chance.choice(["suit", "any", "bury"]),
        free_draw=chance.random() < 0.5,
        hand_limit=chance.choice([None, size, size + 1, size + 2]),
        empty_stock=chance.choice(["pass", "end"]),
    )
    # Few ranks make for many wild cards and changes of suit.
    top, *cards = chance.sample(Deck()[: chance.choice([16, 28, 52])], 1 + size + 6)
    stock = cards[size : size + chance.randint(0, 6)]
    game = Game.from_position([cards[:size]], top=top, stock=stock, rules=rules)
    for _ in range(chance.randint(0, 2)):
        if not game.is_over:
            game.apply(chance.choice(game.legal_moves()))
    return game


def assert_line_wins_at_par(game):
    draws, line = par(game), par_line(game)
    for move in line:
        game.apply(move)
    assert game.outcome == ((0,), "out")
    assert line.count(Move("draw")) == draws


def test_par_equals_brute_force_under_any_one_player_rules():
    chance, found = Random(1), set()
    for _ in range(1500):
        game = small_game(chance)
        expected = brute_force(game, {})
        assert par(game) == expected, (game, game.rules, game.stock)
        found.add(expected)
        if expected is not None:
            assert_line_wins_at_par(game)
    assert found == {None, *range(7)}


@pytest.mark.parametrize("limit", [12, 8, 7, None])
def test_the_line_wins_a_whole_deal(limit):
    games = [Game(SOLITAIRE.replace(hand_limit=limit), seed=seed) for seed in range(40)]
    winnable = [game for game in games if par(game) is not None]
    assert len(winnable) > 25
    for game in winnable:
        assert_line_wins_at_par(game)


def test_drawing_early_wins_a_game_that_playing_first_loses():
    position = {"hands": ["2C 2D 9H"], "top": "5C", "stock": "5H 9C"}
    assert par(Game.from_position(**position)) == 2
    assert par(Game.from_position(**position, rules=SOLITAIRE.replace(free_draw=False))) is None


def test_a_finished_game_has_par_0_if_won_and_none_if_lost():
    won = Game.from_position(["5D"], top="5C")
    won.apply("5D")
    assert (par(won), par_line(won)) == (0, [])
    assert par(Game.from_position(["9D"], top="5C", stock="")) is None


def test_the_search_leaves_the_game_alone():
    game = Game(SOLITAIRE, seed=3)
    before = repr(game), game.stock
    par(game)
    assert (repr(game), game.stock) == before


def test_a_hand_of_40_cards_is_solved():
    assert_line_wins_at_par(Game(SOLITAIRE.replace(hand_size=40, hand_limit=None), seed=1))


def test_the_search_stops_at_its_limit(monkeypatch):
    monkeypatch.setattr(solver, "SEARCH_LIMIT", 20)
    with pytest.raises(ParUnknown, match="limit of 20 positions"):
        par(Game(SOLITAIRE.replace(hand_size=40, hand_limit=None), seed=1))


def test_there_is_no_par_with_reshuffling():
    with pytest.raises(ParUnknown, match="reshuffling"):
        par(Game(SOLITAIRE.replace(empty_stock="reshuffle"), seed=1))


def test_par_is_for_one_player_games():
    with pytest.raises(ValueError, match="players=2"):
        par(Game(seed=1))
    with pytest.raises(ValueError, match="not a Game"):
        par(7)


@pytest.mark.parametrize("limit", [12, 7])
def test_a_worthy_deal_can_be_won_and_needs_two_draws(limit):
    rules = SOLITAIRE.replace(hand_limit=limit)
    assert min(par(Game(rules, seed=winnable_seed(rules))) for _ in range(30)) >= 2


def test_where_no_deal_needs_a_draw_a_winnable_one_is_dealt(monkeypatch):
    seeds = iter(range(1000))
    monkeypatch.setattr(solver, "read_seed", lambda _: next(seeds))
    rules = SOLITAIRE.replace(hand_size=1, hand_limit=1)
    assert {par(Game(rules, seed=winnable_seed(rules))) for _ in range(10)} == {0}


def test_a_worthy_deal_is_found_under_reshuffling():
    seed = winnable_seed(SOLITAIRE.replace(empty_stock="reshuffle"))
    assert par(Game(SOLITAIRE, seed=seed)) >= 2


def test_crazy8_seed_makes_worthy_deals_repeatable():
    code = (
        "from crazy8_widget import SOLITAIRE; from crazy8_widget.coach.par import winnable_seed;"
        "print(winnable_seed(SOLITAIRE), winnable_seed(SOLITAIRE))"
    )
    env = os.environ | {"CRAZY8_SEED": "1"}
    first, second = (subprocess.check_output([sys.executable, "-c", code], env=env) for _ in "12")
    assert first == second
    assert len(set(first.split())) == 2


def test_a_deal_that_needs_18_draws_is_within_the_search_limit():
    game = Game(SOLITAIRE, seed=3724)
    assert par(game) == 18
    assert_line_wins_at_par(game)
