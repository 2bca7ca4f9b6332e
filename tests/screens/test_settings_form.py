"""The settings panel's choices."""

import pytest

import crazy8_widget as c8
from crazy8_widget.screens.table.settings_form import settings_form
from crazy8_widget.session.settings import Settings

PAIR = Settings.against("medium", c8.CLASSIC, "Ann")
ALONE = Settings.against("medium", c8.SOLITAIRE, "You")
MIXED = Settings.against([c8.Player('B"ob'), "hard", "easy"], c8.Rules(players=4, skip="J"), "Ann")
FAMILY, COUNTDOWN = PAIR.changed("game", "family"), PAIR.changed("game", "countdown")


def menus(settings):
    form = settings_form(settings)
    seats = [(seat["menu"], at) for at, seat in enumerate(form["seats"]) if seat["menu"]]
    return [*[(menu, None) for menu in form["menus"] + form["rules"]], *seats]


def offered(settings, name):
    [menu] = [menu for menu, at in menus(settings) if menu["name"] == name and at is None]
    return [option["value"] for option in menu["options"]]


CHOICES = [
    (settings, menu["name"], option["value"], at)
    for settings in (PAIR, ALONE, MIXED, PAIR.changed("players", 1), FAMILY, COUNTDOWN)
    for menu, at in menus(settings)
    for option in menu["options"]
    if option["value"] != menu["value"]
]


@pytest.mark.parametrize(("settings", "name", "value", "at"), CHOICES)
def test_each_choice_shows_as_chosen_and_can_be_dealt(settings, name, value, at):
    changed = settings.changed(name, value, at)
    assert {(menu["name"], seat): menu["value"] for menu, seat in menus(changed)}[name, at] == value
    assert changed.deal(1, 0).rules == changed.rules


def test_only_what_can_be_played_is_offered():
    assert offered(PAIR.changed("hand_size", 10), "players") == [1, 2, 3, 4, 5]
    assert offered(PAIR.changed("players", 8), "hand_size") == [None, 5]
    assert offered(MIXED, "reverse") == [None, "A"]


def test_a_second_person_leaves_nobody_called_you():
    settings = Settings.against("easy", c8.Rules(players=3), "You").changed("opponent", "person", 2)
    assert (settings.names, settings.person_seats) == (("Player 1", "Fox", "Player 3"), (0, 2))
    assert settings.changed("opponent", "hard").names == ("You", "Fox", "Owl")


@pytest.mark.parametrize(
    ("name", "words"), [("ann", "Two players are called"), ("x" * 101, "A name must")]
)
def test_a_bad_name_is_refused(name, words):
    with pytest.raises(ValueError, match=words):
        PAIR.changed("name", name, 1)


@pytest.mark.parametrize(
    "change", [("skip", "8"), ("hand_size", 30), ("colour", 1), ("players", 9)]
)
def test_a_bad_setting_is_refused_in_the_words_of_rules(change):
    with pytest.raises(ValueError) as expected:
        c8.Rules(**dict([change]))
    with pytest.raises(ValueError) as refused:
        PAIR.changed(*change)
    assert str(refused.value) == str(expected.value)


def test_changing_the_number_of_players_keeps_your_name_and_the_house_rules():
    settings = PAIR.changed("skip", "Q").changed("players", 3)
    assert (settings.names, settings.rules) == (
        ("Ann", "Fox", "Owl"),
        c8.Rules(players=3, skip="Q"),
    )


def test_settings_outlast_a_switch_between_solitaire_and_company():
    bots = [c8.bots.easy, c8.bots.hard]
    company = Settings.against(bots, c8.Rules(players=3, skip="Q"), "Ann", target=50)
    alone = company.changed("players", 1).changed("hand_limit", 8)
    assert (alone.names, alone.target) == (("Ann",), None)
    assert settings_form(alone.changed("players", 3)) == settings_form(company)
    pair = alone.changed("players", 2)
    assert (pair.rules, pair.bots, pair.target) == (c8.Rules(skip="Q"), bots[:1], 50)
    again = pair.changed("players", 4).changed("players", 1)
    assert again.rules == c8.SOLITAIRE.replace(hand_limit=8)


def test_a_game_is_its_preset_for_the_same_company():
    match = MIXED.changed("target", 100)
    family = match.changed("game", "solitaire").changed("game", "family")
    assert (family.rules, family.names) == (c8.FAMILY.replace(players=4), match.names)
    assert (family.target, family.changed("game", "countdown").target) == (100, None)
    assert ALONE.changed("game", "countdown").rules == c8.COUNTDOWN


def test_a_person_left_alone_is_with_lone_you_unless_they_chose_a_name():
    three = Settings.against("medium", c8.Rules(players=3), "You").changed("opponent", "person", 2)
    assert three.names == ("Player 1", "Fox", "Player 3")
    for change in [("opponent", "easy"), ("players", 2), ("players", 1), ("game", "solitaire")]:
        assert three.changed(*change).names[0] == "You"
        assert three.changed("name", "Ann", 0).changed(*change).names[0] == "Ann"
    assert three.changed("players", 4).names[0] == "Player 1"


def test_a_name_rubbed_out_becomes_the_usual_one():
    assert PAIR.changed("name", "", 0).names == ("You", "Computer")
    assert PAIR.changed("name", "Rex", 1).changed("name", "", 1).names == ("Ann", "Computer")
    assert MIXED.changed("name", "", 1).names[:2] == ("Ann", "Player 2")


@pytest.mark.parametrize("elsewhere", ["countdown", "solitaire", "family"])
def test_house_rules_and_a_match_outlast_a_look_at_another_game(elsewhere):
    mine = PAIR.changed("last_card", 2).changed("target", 100).changed("opponent", "hard")
    assert mine.game == "custom"
    away = mine.changed("game", elsewhere)
    back = away.changed("game", "custom")
    assert (back.rules, back.target, back.bots) == (mine.rules, 100, [c8.bots.hard])
    assert (away.changed("game", "classic").rules, "custom" in offered(PAIR, "game")) == (
        c8.CLASSIC,
        False,
    )


def test_no_house_rules_menu_vanishes():
    assert "twos and threes" in offered(FAMILY, "draw_cards")
    assert len(menus(FAMILY)) == len(menus(PAIR))


def test_a_rule_changed_in_another_game_leaves_your_custom_rules_alone():
    mine = PAIR.changed("last_card", 2)
    trying = mine.changed("game", "family").changed("skip", "J").changed("hand_size", 7)
    assert {"changed family", "custom"} <= set(offered(trying, "game"))
    back = trying.changed("game", "custom")
    assert (back.game, back.rules) == ("custom", mine.rules)
    assert back.changed("game", "changed family").rules == trying.rules


@pytest.mark.parametrize(("players", "first_wild"), [(6, "8"), (7, "4"), (8, "4")])
def test_countdown_is_made_short_for_a_table_that_the_full_game_cannot_seat(players, first_wild):
    rules = PAIR.changed("players", players).changed("game", "countdown").rules
    assert rules == c8.COUNTDOWN.replace(wild=first_wild, players=players)
