from random import Random
from statistics import fmean

import pytest

import crazy8_widget as c8
from crazy8_widget.bots.search.endgame import Endgame
from crazy8_widget.bots.search.support import endgame_applies
from crazy8_widget.engine.game.view import View


def by_engine(state, move, seat, against):
    state = state.copy()
    state.apply(move)
    if state.outcome:
        return (seat in state.outcome.winners) / len(state.outcome.winners)
    moves = state.legal
    if against == "medium" and state.turn != seat:
        moves = [c8.bots.medium(View(state, state.turn, "AB"))]
    pick = max if state.turn == seat else fmean if against == "easy" else min
    return pick(by_engine(state, move, seat, against) for move in moves)


def small_endgame(seed, rules):
    source = Random(seed)
    ranks = {rules.wild, rules.skip, rules.draw_two, *source.sample(list(c8.Rank), 3)}
    top, *cards = source.sample([card for card in c8.Deck() if card.rank in ranks], 8)
    cut = source.randint(3, 4)
    return c8.Game.from_position([cards[:cut], cards[cut:]], top, stock="", rules=rules)


@pytest.mark.parametrize("against", ["easy", "medium", "hard"])
def test_the_search_agrees_with_trying_everything_in_the_engine(against, random_rules, random_play):
    seen = set()
    for seed in range(120):
        rules = random_rules(seed, 2)
        rules = rules.replace(countdown=False, empty_stock=["pass", "pass", "end"][seed % 3])
        for game in random_play(small_endgame(seed, rules), seed):
            if not game.is_over:
                view = game.view()
                true = {m: by_engine(game.state, m, game.turn, against) for m in view.legal_moves}
                assert dict(Endgame(view, 10**6, against=against).moves()) == pytest.approx(true)
                seen |= set(true.values())
    assert seen >= {0, 0.5, 1}


def test_the_waiting_seat_gets_the_rest_of_the_win():
    for seed in range(30):
        game = small_endgame(seed, c8.CLASSIC)
        best = max(by_engine(game.state, move, 0, "hard") for move in game.legal_moves())
        view = game.view(1)
        assert (
            Endgame(view, 10**6, against="hard").position(view.held.mask, view.hidden.mask)
            == 1 - best
        )


def test_a_search_that_runs_out_of_effort_claims_nothing():
    cards = list(c8.Deck())
    view = c8.Game.from_position([cards[1::2], cards[2::2]], cards[0], stock="").view()
    assert {share for _, share in Endgame(view, 5, against="hard").moves()} == {None}


@pytest.mark.parametrize(
    ("hands", "stock", "changes", "expected"),
    [
        (["2C", "3C"], "", {}, True),
        (["2C", "3C"], "", {"same_rank": True, "blocked": "points"}, True),
        (["2C", "3C"], "4C", {}, False),
        (["2C", "3C"], "", {"empty_stock": "reshuffle"}, False),
        (["2C", "3C", "4C"], "", {"players": 3}, False),
    ],
)
def test_a_game_is_open_only_when_no_card_is_hidden(hands, stock, changes, expected):
    game = c8.Game.from_position(hands, "5C", stock=stock, rules=c8.Rules(**changes))
    assert endgame_applies(game.view()) is expected
