import pytest

import crazy8_widget as c8
from crazy8_widget.bots.search.hard import Search
from crazy8_widget.bots.search.opponents import OpponentLevels, rated_levels


def test_people_and_bots_of_ones_own_count_as_hard():
    def medium(view):
        return view.legal_moves[0]

    bots = [None, c8.bots.easy, c8.bots.medium, c8.bots.hard, medium]
    assert rated_levels(bots) == ("hard", "easy", "medium", "hard", "hard")


def test_the_title_names_the_other_seats_levels_once_each():
    levels = ["medium", "hard", "easy", "hard"]
    assert OpponentLevels.of(levels, 0, 4).title() == "chance to win against easy and hard"
    assert OpponentLevels.of("easy", 0, 1).title() == "chance to win"


@pytest.mark.parametrize("rules", [c8.CLASSIC, c8.Rules(players=3), c8.FAMILY, c8.COUNTDOWN])
@pytest.mark.parametrize("seat", [0, 1])
def test_a_stronger_opponent_leaves_a_smaller_chance(rules, seat):
    view = c8.Game(rules, seed=2).view(seat)
    easy, medium, hard = (Search(view, each).outlook(5000) for each in ("easy", "medium", "hard"))
    assert easy > medium > hard
