"""A seed names a deal for ever. If a golden value here fails, mend the engine, not the test."""

import os
import random
import subprocess
import sys

import pytest

import crazy8_widget as c8

DEALS = {
    0: "2S JD 3C 10D 3S 2D 3H 6D 10S AC 5H 6C 4C QC 9C QH 2C 9S KS 3D 6H 4H 9H AD 5S JS "
    "2H KC KH 8H 7H KD QD 8S 10H 10C 4D 7S 9D 4S AS AH 8D 7C 5D JC 6S 8C 5C 7D JH QS",
    1: "KS 10H 8S 2S 5S 3S 6S QC AC 10C 4D 7H 2H 5H 6H 5D 8D KH QD 7C AH 8C JC 4H 3D 9S "
    "KD AS 4S 9C JD AD QH JS 10D 4C 8H 6C 2C 9H 6D KC 2D 3C 10S 9D 7D 7S 5C JH QS 3H",
    2**64 - 1: "3S 3D JD QS 10H 8S 7H 8D JH 5H JS QH 8H AS 6C 6H QC 7S 5D 4C 9D KH 2C AC 8C 2H "
    "9C KS 3H 5S 3C 10S 7C QD AD 4S 7D 4D 5C 2S JC 6S 9S 10C KD 10D AH KC 9H 4H 6D 2D",
}


@pytest.mark.parametrize("seed", DEALS)
def test_a_numbered_deal_never_changes(seed):
    deck = c8.Deck()
    deck.shuffle(seed)
    assert str(deck) == DEALS[seed]
    game, dealt = c8.Game(seed=seed), c8.Game(deck=DEALS[seed])
    assert (game.seed, game.stock, repr(game)) == (seed, dealt.stock, repr(dealt))


def test_a_numbered_deals_reshuffle_never_changes():
    game = c8.Game(c8.Rules(empty_stock="reshuffle", free_draw=True), seed=1)
    for move in ["draw"] * 37 + ["2H", "2S", "2C", "10C", "3C", "3S", "3D", "draw"]:
        game.apply(move)
    assert "\nshuffle: 2H 6H 10C 2S 2C 3C 3S\n" in str(game.log)


def test_an_unseeded_deal_tells_its_number():
    game = c8.Game()
    assert c8.Game(seed=game.seed).log == game.log


def unseeded_deals(setting):
    script = "import crazy8_widget as c8; print(*(c8.Game().seed for _ in range(3)))"
    environment = os.environ | {"CRAZY8_SEED": setting}
    return subprocess.check_output([sys.executable, "-c", script], env=environment).split()


def test_crazy8_seed_makes_a_process_deal_the_same_series():
    deals = unseeded_deals("1")
    assert deals == unseeded_deals("1") != unseeded_deals("2")
    assert len(set(deals)) == 3


def test_without_crazy8_seed_each_process_deals_afresh():
    assert unseeded_deals("") != unseeded_deals("")


def test_a_game_leaves_the_global_random_state_alone():
    before = random.getstate()
    game = c8.Game(c8.Rules(empty_stock="reshuffle", free_draw=True))
    while not game.is_over:
        game.apply(c8.bots.easy(game.view()))
    c8.Game.from_view(game.view())
    c8.Game.from_position(["5D", "3H"], "5C")
    c8.Deck().shuffle()
    assert random.getstate() == before
