import re

import pytest

import crazy8_widget as c8
from crazy8_widget.coach import hints
from crazy8_widget.screens.hint_box import hint_box
from crazy8_widget.screens.table.screen import TableScreen
from crazy8_widget.session.save_format import Snapshot
from crazy8_widget.session.session import Session
from crazy8_widget.session.settings import Settings


@pytest.fixture(autouse=True)
def hasty(monkeypatch):
    monkeypatch.setattr(hints, "_EFFORT", 100_000)


def box_of(game):
    hint = hints.hint(game.view())
    box = hint_box(hint, game.view())
    return hint, box, {each["move"]: each["figure"] for each in box["chances"]}


def test_the_many_orders_of_a_set_make_a_short_list():
    game = c8.Game.from_position(["5C 5D 5H 5S 9C", "2C 3C"], "6C", rules=c8.FAMILY)
    hint, box, figures = box_of(game)
    assert len(hint.chances) == len(game.legal_moves()) == 23
    assert len(box["chances"]) == len(figures) == 7
    assert sum(name.count(",") == 2 for name in figures) == 3
    assert box["chances"][0]["figure"] == f"{hint.chances[hint.move]:.0%}"


def test_a_forgotten_call_is_not_listed():
    game = c8.Game.from_position(["KC KH 9D", "2C 3C"], "6C", rules=c8.FAMILY, seed=0)
    hint, box, figures = box_of(game)
    assert sorted(figures) == ["King of clubs", "Kings of clubs and hearts"]
    assert hint.chances[c8.Move("KC KH")] < hint.chances[c8.Move("KC KH!")]
    assert box["title"] == "Chance to win against medium"


def test_solitaire_shows_draws_and_no_chance_while_the_win_is_safe():
    _, box, figures = box_of(c8.Game(c8.SOLITAIRE, seed=21))
    assert box["title"] == "Draws to expect from here"
    assert all(re.fullmatch(r"\d+\.\d draws", figure) for figure in figures.values())
    assert len(set(figures.values())) > 1


def test_solitaire_shows_the_chance_when_it_is_at_risk():
    rules = c8.SOLITAIRE.replace(hand_size=3, hand_limit=3)
    *_, figures = box_of(c8.Game.from_position(["2H 9C KS"], "5H", rules=rules, seed=0))
    assert re.fullmatch(r"\d+\.\d draws, wins \d\d?%", figures["2 of hearts"])


def test_solitaire_shows_a_run_as_no_draws_and_a_lost_game_as_no_win():
    game = c8.Game.from_position(["2H 9H 9C"], "5H", stock="", rules=c8.SOLITAIRE)
    assert box_of(game)[2] == {"2 of hearts": "no draws", "9 of hearts": "wins 1%"}


@pytest.mark.parametrize(
    ("opponent", "level"),
    [("easy", "easy"), ("hard", "hard"), (lambda v: v.legal_moves[0], "hard")],
)
def test_a_tables_hints_and_reviews_rate_against_the_level_seated(opponent, level):
    game = c8.Game.from_position(["5D", "2C"], "5C", seed=1)
    table = TableScreen(Session(Snapshot.fresh(game, Settings.of_game(game, opponent))))
    table.actions()["hint"]({"action": "hint"})
    assert table.scene()["hint"]["title"] == f"Chance to win against {level}"
    table.session.apply("5D")
    for action in ("review", "replay"):
        viewer = table.actions()[action]({"action": action, "seat": 0})
        viewer.review()
        assert viewer.scene()["review"]["title"] == f"You: chance to win against {level}"
    alone = c8.review(game.log)
    assert alone.chances == (1, 1)
    assert alone.scene["review"]["title"] == "You: chance to win against medium"
