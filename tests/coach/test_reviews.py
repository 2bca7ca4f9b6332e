import pytest

import crazy8_widget as c8
from crazy8_widget.bots.search.hard import Search
from crazy8_widget.bots.search.playouts import Playouts
from crazy8_widget.coach import reviews
from crazy8_widget.coach.reviews import review


@pytest.fixture
def hasty(monkeypatch):
    """Less effort, for tests that hold at any effort."""
    monkeypatch.setattr(reviews, "POSITION_EFFORT", 1000)
    monkeypatch.setattr(reviews, "_CONFIRM_EFFORT", 10_000)


def log_of(hands, top, moves, **position):
    game = c8.Game.from_position(hands, top, **{"seed": 0} | position)
    for move in moves.split():
        game.apply(move)
    return game.log


@pytest.mark.parametrize("seed", range(16))
def test_a_review_covers_a_game_under_any_rules(seed, random_rules, random_play, hasty):
    rules = random_rules(seed) if seed % 4 else c8.CLASSIC
    for game in random_play(c8.Game(rules, seed=seed), seed):
        if len(game.log.moves) == 70:
            break
    log, seat = game.log, seed % rules.players
    judged = review(log, seat)
    assert (judged.seat, len(judged.chances)) == (seat, len(log.moves) + 1)
    assert all(0 <= chance <= 1 for chance in judged.chances)
    if game.is_over:
        winners = game.outcome.winners
        assert judged.chances[-1] == (1 / len(winners) if seat in winners else 0)
    costs = [mistake.cost for mistake in judged.mistakes]
    assert costs == sorted(costs, reverse=True)
    for mistake in judged.mistakes:
        before = c8.Game.from_log(log, mistake.step)
        assert (before.turn, mistake.played) == (seat, log.moves[mistake.step])
        assert mistake.better in before.legal_moves()
        assert mistake.better is not mistake.played
        assert 0.03 <= mistake.cost <= 1


def test_a_win_thrown_away_in_the_endgame_costs_everything():
    judged = review(log_of(["2H 9H", "2S"], "5H", "2H 2S", stock=""))
    (mistake,) = judged.mistakes
    assert judged.chances == (1, 0, 0)
    brief = "move 1, 2H, cost 100% beside 9H"
    assert repr(mistake) == f"<Mistake: {brief}. {mistake.reason}>"


def test_spending_an_eight_to_call_a_suit_not_held_is_a_mistake():
    (mistake,) = review(log_of(["8C 2H", "3S 4S 6D"], "5H", "8C:S")).mistakes
    assert (mistake.step, str(mistake.better)) == (0, "2H")
    assert mistake.cost > 0.2


@pytest.mark.parametrize(
    "rules", [c8.FAMILY, c8.FAMILY.replace(free_draw=True), c8.COUNTDOWN.replace(last_card=2)]
)
def test_a_forgotten_call_is_a_mistake(rules):
    levels = {"levels": [1, 1]} if rules.countdown else {}
    log = log_of(["KC 9H", "3S 4S 6D"], "5H", "9H draw", rules=rules, **levels)
    (mistake,) = review(log).mistakes
    assert (str(mistake.played), str(mistake.better)) == ("9H", "9H!")
    assert mistake.reason == "Always say “last card”. If you forget, you take 2 cards."


def test_a_forgotten_call_costs_nothing_with_nothing_to_draw():
    log = log_of(["9H KH", "3S 4S"], "5H", "9H", rules=c8.Rules(last_card=2), stock="")
    assert review(log).mistakes == ()


def test_a_review_of_countdown_plays_nothing_out(monkeypatch):
    monkeypatch.delattr(Playouts, "run")
    game = c8.Game(c8.COUNTDOWN.replace(wild="4"), seed=0)
    while not game.is_over:
        game.apply(c8.bots.easy(game.view()))
    assert review(game.log, against="hard").mistakes


def test_a_review_judges_by_what_the_seat_could_know():
    lucky, unlucky = (
        review(log_of(["5D KH 2H 9S", theirs], "5H", "5D", seed=seed))
        for seed, theirs in enumerate(["2C", "3D"])
    )
    assert lucky == unlucky


def test_a_move_that_lost_by_bad_luck_is_no_mistake():
    judged = review(log_of(["2H 9H", "2S"], "5H", "2H 2S"))
    assert judged.chances[0] > 0.5
    assert (judged.chances[-1], judged.mistakes) == (0, ())


def test_noise_is_never_called_a_mistake(monkeypatch):
    # Judged on a few playouts alone, one of these equal cards always looks far better.
    monkeypatch.setattr(reviews, "POSITION_EFFORT", 2000)
    monkeypatch.setattr(reviews, "_CONFIRM_EFFORT", 12_000)
    monkeypatch.setattr(
        Search, "blend", lambda _, results: {m: sum(r) / len(r) for m, r in results.items()}
    )
    checked, confirm = [], reviews.confirm
    monkeypatch.setattr(reviews, "confirm", lambda move: checked.append(1) or confirm(move))
    for rank in ("3", "4", "6", "7", "9", "10", "J", "Q"):
        for card in ("2H", "KH", "AH"):
            log = log_of([f"2H KH AH {rank}C", "5C 5D 5S"], "5H", card)
            assert review(log).mistakes == ()
    assert len(checked) > 5


def test_a_game_with_no_moves_has_one_chance():
    judged = review(c8.Game(seed=1).log, seat=1)
    assert len(judged.chances) == 1
    assert 0.3 < judged.chances[0] < 0.9


def test_progress_rises_to_its_total():
    calls = []
    review(log_of(["2H 9H", "2S"], "5H", "2H 2S", stock=""), progress=lambda *c: calls.append(c))
    done, totals = zip(*calls, strict=True)
    assert len(done) > 3
    assert list(done) == sorted(done)
    assert set(totals) == {done[-1]}


def test_a_long_game_spreads_a_fixed_effort(monkeypatch):
    efforts, run = [], Playouts.run
    monkeypatch.setattr(reviews, "_GAME_EFFORT", 50_000)
    monkeypatch.setattr(reviews, "_MOST_SUSPECTS", 0)
    monkeypatch.setattr(Playouts, "run", lambda s, m, e: efforts.append(e) or run(s, m, e))
    game = c8.Game(c8.Rules(free_draw=True), seed=0)
    for _ in range(30):
        game.apply("draw")
    review(game.log)
    assert len(efforts) == 31
    assert sum(efforts) <= 50_000
