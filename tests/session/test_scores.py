import pytest

import crazy8_widget as c8
from crazy8_widget.session.scores import check_target, game_points, match_winners


def test_each_rank_has_its_points():
    points = [c8.CLASSIC.points([card]) for card in c8.Deck().of_suit("H")]
    assert points == [2, 3, 4, 5, 6, 7, 50, 9, 10, 10, 10, 10, 1]


def test_fifty_points_go_with_the_wild_rank():
    rules = c8.Rules(wild="A")
    assert [rules.points([c8.Card(card)]) for card in ("AS", "8S")] == [50, 8]


def test_the_winner_collects_every_other_hand(position):
    assert game_points(position(["5D", "8S AH", "KH 3C"], "5C", "", "5D")) == (64, 0, 0)


def test_the_winner_of_a_blocked_game_does_not_count_their_own_cards(position):
    assert game_points(position(["KD 2S", "9H"], "5C", "", "pass pass")) == (0, 12)


@pytest.mark.parametrize("moves", ["pass pass", "pass"], ids=["a tie", "unfinished"])
def test_with_no_sole_winner_nobody_scores(position, moves):
    assert game_points(position(["KD", "9H"], "5C", "", moves)) == (0, 0)


def test_a_match_is_won_on_reaching_the_target():
    assert match_winners([40, 99], 100, c8.CLASSIC) == ()
    assert match_winners([40, 100], 100, c8.CLASSIC) == (1,)


def test_under_penalty_scoring_every_hand_counts_against_its_player(position):
    hands = ["5D", "8S AH", "KH 3C"]
    assert game_points(position(hands, "5C", "", "5D", scoring="penalty")) == (0, 51, 13)
    assert game_points(position(["KD", "9H"], "5C", "", "pass pass", scoring="penalty")) == (10, 9)
    assert game_points(position(["KD", "9H"], "5C", "", "pass", scoring="penalty")) == (0, 0)


def test_under_penalty_scoring_the_lowest_totals_share_the_match():
    rules = c8.Rules(players=3, scoring="penalty")
    assert match_winners([40, 99, 40], 100, rules) == ()
    assert match_winners([40, 100, 41], 100, rules) == (0,)
    assert match_winners([40, 100, 40], 100, rules) == (0, 2)


def test_countdown_takes_no_target():
    check_target(None, c8.COUNTDOWN)
    check_target(100, c8.FAMILY)
    with pytest.raises(ValueError, match="countdown is one long game, so it takes no target"):
        check_target(100, c8.COUNTDOWN)
