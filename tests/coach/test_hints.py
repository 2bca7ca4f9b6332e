import dataclasses
from gettext import NullTranslations

import pytest

import crazy8_widget as c8
from crazy8_widget.bots.search.hard import Search
from crazy8_widget.coach import hints
from crazy8_widget.coach.hints import hint
from crazy8_widget.language import messages


@pytest.mark.parametrize("seed", range(30))
def test_a_hint_rates_every_legal_move_best_first(seed, random_rules, random_play, monkeypatch):
    monkeypatch.setattr(hints, "_EFFORT", 2000)
    for step, game in enumerate(random_play(c8.Game(random_rules(seed), seed=seed), seed)):
        if not game.is_over and step < 1000 and step % (5 if step < 60 else 199) == 0:
            advice = hint(game.view())
            chances = list(advice.chances.values())
            assert sorted(advice.chances) == sorted(game.legal_moves())
            assert next(iter(advice.chances)) is advice.move
            assert chances == sorted(chances, reverse=True)
            assert 0 <= chances[-1] <= chances[0] <= 1


def test_a_hint_is_the_same_whatever_the_hidden_cards_are():
    one, other = (
        hint(c8.Game.from_position(["5D KH 8S", theirs], top="5H", seed=seed).view())
        for seed, theirs in enumerate(["8C 8D", "2C 3C"])
    )
    assert one == other


def test_asking_twice_about_one_view_gives_one_answer():
    view = c8.Game(seed=1).view()
    first = hint(view)
    view.random.random()
    assert hint(view) == first


def test_two_eights_have_the_same_chances():
    chances = hint(c8.Game.from_position(["8S 8D 3C", "2C 4C"], "5H", seed=0).view()).chances
    assert all(chances[c8.Move("8S", suit)] == chances[c8.Move("8D", suit)] for suit in "CDHS")


def test_only_a_proof_is_rated_certain():
    advice = hint(c8.Game.from_position(["2H 8C", "2C 3C 4C 5C 6C 7C"], "5H", seed=0).view())
    assert 0.95 < advice.chances[advice.move] < 1


def test_a_forced_draw_is_rated_by_what_it_may_bring():
    def chance(stock):
        return hint(c8.Game.from_position(["2C", "3S"], "5H", stock=stock).view()).chances

    # Two cards are unseen, and whoever gets the 2 of hearts wins.
    assert chance("2H") == {c8.Move("draw"): pytest.approx(0.5, abs=0.2)}


def test_an_open_endgame_is_rated_by_the_defence_that_is_seated():
    # Medium keeps its 8, and so lets the second heart out. Playing it at once blocks the game.
    view = c8.Game.from_position(["9H 2H", "KH 8S"], "5H", stock="").view()
    easy, medium, hard = (hint(view, level) for level in ("easy", "medium", "hard"))
    assert [each.chances[each.move] for each in (medium, hard)] == [1, 0.5]
    assert 0.5 < easy.chances[easy.move] < 1
    assert ["as medium does" in each.reason for each in (easy, medium, hard)] == [
        False,
        True,
        False,
    ]


def test_a_solitaire_hint_counts_draws_without_seeing_the_stock():
    one, other = (
        hint(c8.Game.from_position(["2C"], "5H", stock=stock, rules=c8.SOLITAIRE).view())
        for stock in ("2H KS", "KS 2H")
    )
    assert one == other
    # The 2 of hearts first wins with one draw. After the king, no order plays all three.
    assert one.draws == {c8.Move("draw"): 1}
    assert one.chances == {c8.Move("draw"): pytest.approx(0.5, abs=0.06)}


def test_a_hint_is_frozen_and_has_a_telling_repr():
    advice = hint(c8.Game.from_position(["2H 9H", "2S"], top="5H", stock="").view())
    assert repr(advice) == f"<Hint: 9H. {advice.reason} Chances to win: 9H 100%, 2H 0%>"
    with pytest.raises(dataclasses.FrozenInstanceError):
        advice.move = None


def test_a_hint_needs_a_seat_with_a_move():
    game = c8.Game.from_position(["5D", "2C 3C"], top="5C", seed=0)
    with pytest.raises(ValueError, match="turn of 'You'"):
        hint(game.view(1))
    game.apply("5D")
    with pytest.raises(ValueError, match="game is over"):
        hint(game.view())


def test_two_cards_that_are_alike_are_both_fine():
    advice = hint(c8.Game.from_position(["3H 4H", "9C 9D 9S"], "5H", seed=0).view())
    assert advice.reason.startswith("Either is fine: playing the ")


def test_two_equal_moves_still_teach_the_habit_that_they_share():
    advice = hint(c8.Game.from_position(["3H 4H 8C", "9C 9D 9S"], "5H", seed=0).view())
    assert advice.reason.startswith("Either is fine")
    assert "Save an eight for when you are stuck." in advice.reason


def test_a_lead_that_is_only_noise_is_not_given_a_reason(monkeypatch):
    # Judged on a few playouts alone, one of two cards that are alike often looks the better.
    monkeypatch.setattr(hints, "_EFFORT", 12_000)
    monkeypatch.setattr(
        Search, "blend", lambda _, results: {m: sum(r) / len(r) for m, r in results.items()}
    )
    views = [
        c8.Game.from_position([f"2H KH {rank}C", "5C 5D 5S"], "5H", seed=0).view()
        for rank in ("3", "4", "6", "7", "9", "10", "J", "Q", "A")
    ]
    advice = [hint(view) for view in views]
    leads = [max(each.chances.values()) - min(each.chances.values()) for each in advice]
    assert sum(lead > 0.01 for lead in leads) > 4
    assert all(each.reason.startswith("Either is fine") for each in advice)


def test_a_reason_is_written_in_the_language_in_use_when_it_is_read(monkeypatch):
    class Shouting(NullTranslations):
        def gettext(self, message):
            return message.replace("Save an eight", "SAVE AN EIGHT")

    advice = hint(c8.Game.from_position(["8C 2H", "3S 4S 6D"], "5H", seed=0).view())
    assert advice.reason.startswith("Save an eight")
    monkeypatch.setattr(messages, "catalogue", lambda _: Shouting())
    assert advice.reason.startswith("SAVE AN EIGHT")
