"""Several people at one screen."""

import json
import re
from random import Random

import pytest

import crazy8_widget as c8
from crazy8_widget.engine.sentences.grammar import card_name

NAMES = ["Ann", "Bob"]


def ann_fox_and_bob(**options):
    game = c8.Game.from_position(
        ["5D 2S 3S", "KC QC", "9H 4H 6H"], "5C", stock="4S 9D 2C JH", players=["Ann", "Fox", "Bob"]
    )
    return c8.Table(game, ["medium", c8.Player("Bob")], **options)


def shown(table):
    hands = table.scene["frames"][-1]["hands"]
    return {seat: " ".join(hand) for seat, hand in enumerate(hands) if isinstance(hand, list)}


def test_people_and_computers_sit_in_any_mix():
    table = c8.play([c8.Player("Fox"), "hard", c8.Player("Rex", "easy")], name="Ann", seed=1)
    assert table.scene["seating"]["names"] == ["Ann", "Fox", "Owl", "Rex"]
    assert table.scene["seating"]["bots"] == ["", "", "hard", "easy"]


def test_a_table_on_a_game_still_gives_players_with_no_bot_to_the_computer():
    table = c8.Table(c8.Game(players=["Ann", "Bob"], seed=3))
    table.apply("2H")
    assert (table.game.turn, table.scene["cover"]) == (0, None)


def test_the_cover_names_who_is_next_and_tells_what_they_missed(browser):
    table = ann_fox_and_bob()
    assert (table.scene["cover"], shown(table)) == ({"title": "Ann is next", "recap": []}, {})
    browser(table).ask("uncover")
    assert shown(table) == {0: "2S 3S 5D"}
    browser(table).ask("move", move="5D")
    recap = ["Ann played the 5 of diamonds.", "Fox drew 2 cards and played the 9 of diamonds."]
    assert (table.scene["cover"], shown(table)) == ({"title": "Bob is next", "recap": recap}, {})
    assert repr(table) == "<Table: Bob to play on 9D; hands covered; stock 2>"
    assert (
        "Ann: 2 in hand. Fox: 3 in hand. Bob: 3 in hand."
        in table._repr_mimebundle_()[0]["text/html"]
    )
    browser(table).ask("uncover")
    assert (shown(table), table.scene["seating"]["seat"]) == ({2: "4H 6H 9H"}, 2)
    assert table.scene["frames"][-1]["narration"] == " ".join(recap)


@pytest.mark.parametrize(
    ("rules", "hand", "moves", "took"),
    [
        (c8.FAMILY, "9C 3S", "9C", "2 cards for not saying “last card”"),
        (c8.FAMILY, "3S", "draw 9C", "2 cards for not saying “last card”"),
        (c8.COUNTDOWN, "9C", "9C", "7 cards for level 7"),
    ],
)
def test_the_cover_tells_a_play_as_well_as_the_cards_taken_for_it(
    browser, rules, hand, moves, took
):
    stock = [card for card in ["9C", *(f"{n}H" for n in range(3, 11))] if card not in hand]
    game = c8.Game.from_position([hand, "KS KD"], "5C", stock=stock, rules=rules, players=NAMES)
    table = c8.Table(game, c8.Player("Bob"))
    for move in [*moves.split(), "draw"]:
        table.apply(move)
    play, taking = table.scene["cover"]["recap"]
    assert "played the 9 of clubs. Ann went down to" in play
    assert taking == f"Ann took {took}."
    assert browser(table).ask("undo") is None
    assert (table.scene["frames"][-1]["banner"], shown(table)) == ("", {})
    assert table.scene["cover"]["title"] == "Ann is next"


def test_a_score_does_not_run_into_a_name_that_ends_in_a_number():
    table = c8.play(c8.Player("Bob"), target=50)
    assert table.scene["standing"] == "Match to 50: Player 1 (0), Bob (0)"


def test_a_covered_table_answers_no_question_about_the_hand(browser):
    table = ann_fox_and_bob()
    for action, fields in [("move", {"move": "2S"}), ("hint", {})]:
        assert "cannot be done now" in browser(table).ask(action, **fields)
    assert table.hint().move == c8.Move("5D")
    assert table.scene["hint"] is None


def test_undo_covers_the_cards_unless_the_move_was_your_own(browser):
    table = ann_fox_and_bob()
    table.apply("5D")
    browser(table).ask("uncover")
    browser(table).ask("undo")
    assert (table.scene["cover"]["title"], shown(table)) == ("Ann is next", {})
    table = c8.Table(
        c8.Game.from_position(["2S 3S", "KD"], "5C", stock="4H"), c8.Player("Computer")
    )
    for action, fields in [("uncover", {}), ("move", {"move": "draw"}), ("undo", {})]:
        browser(table).ask(action, **fields)
    assert shown(table) == {0: "2S 3S"}


def test_a_match_between_people_is_scored_logged_and_reviewed_for_each(browser, play_out):
    table = c8.play(c8.Player("Bob"), name="Ann", seed=2, target=500)
    play_out(table)
    assert list(table.scores) == ["Ann", "Bob"]
    assert table.scores[table.logs[0].names[table.outcome.winners[0]]] > 0
    browser(table).ask("review", seat=1)
    assert table.scene["reviewed"] == 1
    table.new_game()
    assert table.scene["cover"]["title"] == "Bob is next"


def after_the_pause(scene):
    """The frames that follow the last look that a player gets at a card just drawn."""
    frames = scene["frames"]
    return frames[
        max((n for n, frame in enumerate(frames) if frame["pace"] == "long"), default=0) :
    ]


@pytest.mark.parametrize("seed", range(12))
def test_no_scene_holds_a_card_of_anyone_who_has_not_asked_for_it(browser, seed, random_rules):
    source, seats = Random(seed), 2 + seed % 3
    others = [c8.Player("Bob"), lambda view: view.legal_moves[0], c8.Player("Cy")][: seats - 1]
    rules = random_rules(seed, seats)
    table = c8.play(others, rules=rules, seed=seed)
    asked, seen = None, set()

    def check(_change=None):
        game, scene = table.game, table.scene
        seen.update(game.view().pile)
        if not game.is_over:
            own = game.players[asked].hand if asked == game.turn else []
            sent = json.dumps([after_the_pause(scene), scene["offer"], scene["cover"], repr(table)])
            secret = set(c8.Deck()) - seen - set(own)
            assert not [card for card in secret if f'"{card}' in sent or card_name(card) in sent]

    table.observe(check, "scene")
    for _ in range(60):
        if table.game.is_over:
            break
        if "undo" in table.scene["actions"] and source.random() < 0.15:
            assert browser(table).ask("undo") is None
        elif table.scene["cover"]:
            asked = table.game.turn
            assert browser(table).ask("uncover") is None
        else:
            move = source.choice(table.game.legal_moves())
            assert browser(table).ask("move", move=str(move)) is None
        asked = None if table.scene["cover"] else asked
        check()


def test_whatever_a_host_may_save_of_two_people_is_covered(browser):
    table = c8.play(c8.Player("Bob"), name="Ann", seed=3)
    page, cards = browser(table), [str(card) for card in table.game.players[0].hand]
    page.ask("uncover")
    page.ask("hint")
    [shown] = [m["content"]["scene"] for m in page.heard if "scene" in m.get("content", {})]
    assert shown["frames"][-1]["hands"][0] == cards
    updates = [message["state"] for message in page.heard if "state" in message]
    kept = repr(
        [updates, table.get_state("scene"), table._repr_mimebundle_()[0]["image/svg+xml"], table]
    )
    assert [card for card in cards if re.search(rf"['\" ]{card}\b", kept)] == []
    assert "uncover" in table.get_state()["scene"]["actions"]


def test_a_draw_that_ends_the_turn_is_seen_before_the_cover(browser):
    rules = c8.Rules(draw_ends_turn=True)
    game = c8.Game.from_position(
        ["2S", "3D"], "5C", stock="KH 4D", rules=rules, players=["Ann", "Bob"]
    )
    page = browser(table := c8.Table(game, c8.Player("Bob")))
    page.ask("uncover")
    page.ask("move", move="draw")
    seen, covered = table.scene["frames"]
    assert (seen["hands"], covered["hands"], covered["pace"]) == ([["2S", "KH"], 1], [2, 1], "long")
    assert "KH" not in repr(table.get_state("scene"))
    page.ask("undo")
    assert table.scene["frames"][0]["narration"] == "Ann's move was taken back."


def test_open_hands_show_every_persons_cards_and_no_computers():
    table = c8.play([c8.Player("Bob"), "easy"], name="Ann", seed=3, open_hands=True)
    while not table.game.is_over:
        scene = table.scene
        assert (scene["cover"], scene["seating"]["seat"]) == (None, table.game.turn)
        assert [type(hand) for hand in scene["frames"][-1]["hands"]] == [list, list, int]
        table.apply(table.game.legal_moves()[0])


def ask_after_reload(page, action, **fields):
    """Make a request as a page that has only the widget's saved state. Returns the answer."""
    revision = page.widget.get_state()["scene"]["revision"]
    return page.post({"ticket": "1", "revision": revision, "action": action, **fields})


@pytest.mark.parametrize(("action", "fields"), [("hint", {}), ("move", {"move": "draw"})])
def test_a_reloaded_page_can_do_only_what_a_covered_table_can(browser, action, fields):
    page = browser(table := ann_fox_and_bob())
    page.ask("uncover")
    assert action not in table.get_state()["scene"]["actions"]
    assert "cannot be done now" in ask_after_reload(page, action, **fields)["refused"]
    assert "5D" not in repr(page.heard)
    assert (shown(table), table.game.log.moves) == ({}, ())
    assert ask_after_reload(page, "uncover") == {"ticket": "1"}
    assert shown(table) == {0: "2S 3S 5D"}


def test_a_stale_request_from_a_reloaded_page_is_sent_no_hand(browser):
    page = browser(table := ann_fox_and_bob())
    page.ask("uncover")
    revision = table.get_state()["scene"]["revision"]
    table.hint()
    assert page.post({"ticket": "1", "revision": revision, "action": "history"})["stale"]
    assert "5D" not in repr(page.heard)


def test_back_from_my_games_finds_the_cards_covered(browser):
    page = browser(table := ann_fox_and_bob())
    for action in ("uncover", "history", "back"):
        page.ask(action)
    assert (shown(table), table.scene["cover"]["title"]) == ({}, "Ann is next")


def test_with_open_hands_the_status_says_whose_turn_it_is():
    table = ann_fox_and_bob(open_hands=True)
    table.apply("5D")
    assert table.scene["frames"][-1]["prompt"].startswith("Bob to play. Play a diamond")


def test_a_call_from_python_that_closes_my_games_finds_the_cards_covered(browser):
    table = c8.play(c8.Player("Bob"), seed=1)
    browser(table).ask("uncover")
    browser(table).ask("history")
    table.hint()
    assert table.scene["cover"]
    assert table.scene["frames"][-1]["hands"] == [7, 7]


@pytest.mark.parametrize("go_back", [c8.Table.undo, c8.Table.reset])
def test_going_back_from_the_end_finds_the_cards_covered(browser, go_back):
    game = c8.Game.from_position(["5D", "KD 2C"], top="5C", players=["Ann", "Bob"])
    table = c8.Table(game, c8.Player("Bob"))
    browser(table).ask("uncover")
    browser(table).ask("move", move="5D")
    go_back(table)
    assert table.scene["cover"]
    assert table.scene["frames"][-1]["hands"] == [1, 2]
