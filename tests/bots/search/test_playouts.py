from random import Random

import pytest

import crazy8_widget as c8
from crazy8_widget.bots.search import playouts
from crazy8_widget.bots.search.playouts import FastPlayout, StatePlayout, share_by_size
from crazy8_widget.bots.search.support import fast_playout_applies
from crazy8_widget.engine.game.inference import Sample, Sampler
from crazy8_widget.engine.game.view import View


def by_engine(state, move, names):
    """The hands at the end, with medium in every seat and every reshuffle in rising order."""
    while state.outcome is None:
        move = move or c8.bots.medium(View(state, state.turn, names))
        state.apply(move, sorted(state.pile[:-1]))
        move = None
    return state


def by_playout(game, move, seat):
    sampler = Sampler(game.view(seat), Random(0), {})
    sampler.shuffled = lambda bits: bits[::-1]
    sample = Sample(game.state.hands, [card.bit for card in game.state.stock])
    return FastPlayout(game.view(seat), sampler).result(sample, move)


@pytest.mark.parametrize("seed", range(120))
def test_a_playout_ends_as_the_engine_does(seed, random_rules, random_play, monkeypatch):
    ends = []
    monkeypatch.setattr(
        playouts, "share_by_size", lambda *end: ends.append(end[0]) or share_by_size(*end)
    )
    source, seats = Random(seed), 2 + seed % 7
    for game in random_play(c8.Game(random_rules(seed, seats, family=False), seed=seed), seed):
        made = len(game.state.records)
        if not game.is_over and (made < 3 or made > 995 or source.random() < 8 / (made + 20)):
            move, seat = source.choice([None, *game.legal_moves()]), source.randrange(seats)
            state = by_engine(game.state.copy(), move, game.names)
            winners = state.outcome.winners
            assert by_playout(game, move, seat) == (seat in winners) / len(winners)
            assert ends.pop() == state.hands


@pytest.mark.parametrize("seed", range(20))
def test_the_two_playouts_agree_on_every_sample(seed, random_rules):
    rules = random_rules(seed, 2 + seed % 7, family=False).replace(empty_stock="pass")
    assert fast_playout_applies(rules)
    view = c8.Game(rules, seed=seed).view()
    sampler = Sampler(view, Random(seed), {})
    fast, slow = FastPlayout(view, sampler), StatePlayout(view, sampler)
    for move in [None, *view.legal_moves] * 3:
        sample = sampler.sample()
        assert slow.result(sample, move) == fast.result(sample, move)
