import pytest

import crazy8_widget as c8
from crazy8_widget.engine.match import card_points, game_points, match_winner


def test_each_rank_has_its_points():
    points = [card_points(card, c8.CLASSIC) for card in c8.Deck().of_suit("H")]
    assert points == [2, 3, 4, 5, 6, 7, 50, 9, 10, 10, 10, 10, 1]


def test_fifty_points_go_with_the_wild_rank():
    rules = c8.Rules(wild="A")
    assert [card_points(c8.Card(card), rules) for card in ("AS", "8S")] == [50, 8]


def test_the_winner_collects_every_other_hand(position):
    assert game_points(position(["5D", "8S AH", "KH 3C"], "5C", "", "5D")) == (64, 0, 0)


def test_the_winner_of_a_blocked_game_does_not_count_their_own_cards(position):
    assert game_points(position(["KD 2S", "9H"], "5C", "", "pass pass")) == (0, 12)


@pytest.mark.parametrize("moves", ["pass pass", "pass"], ids=["a tie", "unfinished"])
def test_with_no_sole_winner_nobody_scores(position, moves):
    assert game_points(position(["KD", "9H"], "5C", "", moves)) == (0, 0)


def test_a_match_is_won_on_reaching_the_target():
    assert match_winner([40, 99], 100) is None
    assert match_winner([40, 100], 100) == 1
