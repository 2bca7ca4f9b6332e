"""The table, driven from Python."""

import json
import re

import pytest

import crazy8_widget as c8
from crazy8_widget.session.kinds import ProgramKind
from crazy8_widget.session.lesson import Lesson
from crazy8_widget.session.save_format import Snapshot
from crazy8_widget.session.session import Session
from crazy8_widget.session.settings import Settings


def table_at(hands, top="5C", opponent="medium", **position):
    return c8.Table(c8.Game.from_position(hands, top, **position), opponent)


def told(table):
    return table.scene["frames"][-1]["narration"]


def test_the_repr_shows_the_position():
    table = c8.position("5D KH 8S", "5C")
    assert repr(table) == "<Table: You to play on 5C; hand 5D 8S KH; Computer holds 7; stock 41>"


def test_the_computer_answers_a_move():
    table = table_at(["5D 2S", "KC QC"], stock="4S 9D 2C")
    table.apply("5D")
    assert [str(move) for move in table.game.log.moves] == ["5D", "draw", "draw", "9D"]
    assert told(table) == "Computer drew 2 cards and played the 9 of diamonds."


def test_your_move_is_published_before_the_computer_thinks():
    seen = []

    def spy(view):
        seen.append(told(table))
        return view.legal_moves[0]

    table = table_at(["5D 2S 3S", "KD QD"], opponent=spy)
    table.apply("5D")
    assert seen == ["You played the 5 of diamonds."]


def test_a_refused_move_changes_nothing():
    table = c8.position("5D KH", "5C")
    before = table.scene
    with pytest.raises(c8.IllegalMove, match="does not go on the 5 of clubs"):
        table.apply("KH")
    assert (table.scene, table.game.log.moves) == (before, ())


def test_the_first_turn_alternates():
    table = c8.play(seed=1, first=1)
    firsts = []
    for _ in range(3):
        firsts.append(c8.Game.from_log(table.game.log, 0).turn)
        assert table.game.turn == 0
        table.new_game()
    assert firsts == [1, 0, 1]


def test_outcome_is_observed_once_a_game(play_out):
    table, seen = c8.play(seed=1), []
    table.observe(lambda change: seen.append(change.new), "outcome")
    play_out(table)
    outcome = table.game.outcome
    table.new_game()
    assert seen == [outcome, None]


def test_an_observer_may_deal_the_next_game():
    table = table_at(["5D", "2C"])
    table.observe(lambda change: change.new and table.new_game(seed=4), "outcome")
    table.apply("5D")
    assert (table.game.seed, table.game.turn, table.outcome, len(table.logs)) == (4, 0, None, 1)


def test_undo_crosses_a_reshuffle_and_meets_the_same_cards_again():
    rules = c8.Rules(empty_stock="reshuffle")
    table = table_at(["5D 2S 3S", "KC QC"], stock="", rules=rules)
    game, before = table.game, repr(table)
    table.apply("5D")
    played = str(game.log)
    assert "shuffle:" in played
    table.undo()
    assert (table.game, repr(table)) == (game, before)
    table.apply("5D")
    assert str(game.log) == played


def test_undo_stops_where_you_sat_down():
    game = c8.Game.from_position(["5D 2D 3S", "KD QD"], "5C")
    game.apply("5D")
    with pytest.raises(ValueError, match="nothing to undo"):
        c8.Table(game).undo()


def test_undoing_a_last_move_takes_back_its_result():
    table = c8.Table(c8.Game.from_position(["5D", "2C KC"], "5C"), target=100)
    for _ in range(2):
        table.apply("5D")
        assert table.scene["sheet"]["totals"] == [12, 0]
        assert table.scene["ending"]["tally"] == "Games won: You 1, Computer 0"
        table.undo()
    assert table.logs == []


def test_a_match_ends_at_its_target_and_the_next_starts_from_nothing():
    table = c8.Table(c8.Game.from_position(["5D", "8C AC"], "5C"), target=51)
    table.apply("5D")
    assert table.scene["sheet"]["result"] == "You win the match"
    table.new_game()
    assert table.scene["sheet"] == {"target": 51, "rows": [], "totals": [0, 0], "result": ""}


def test_each_computer_has_its_own_name_and_level():
    seating = c8.play(["easy", "medium", "easy"], name="owl", seed=1).scene["seating"]
    assert seating["names"] == ["owl", "Fox", "Hare", "Crow"]
    assert seating["bots"] == ["", "easy", "medium", "easy"]


def test_a_player_keeps_its_bot_unless_an_opponent_is_named():
    game = c8.Game(players=["Ann", c8.Player("Bob", c8.bots.easy)])
    assert c8.Table(game).scene["seating"]["bots"] == ["", "easy"]
    assert c8.Table(game, "medium").scene["seating"]["bots"] == ["", "medium"]


def quits(view):
    raise SystemExit


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (lambda view: 1 / 0, r"ZeroDivisionError.*line \d+: \(lambda view: 1 / 0"),
        (quits, r"SystemExit.*in quits, line \d+: raise SystemExit"),
        (lambda view: "AS", "returned 'AS'. The ace of spades is not in your hand"),
        (lambda view: None, "returned None, which is not a move"),
    ],
)
def test_a_faulty_bot_is_reported_and_the_game_survives(bot, words):
    table = table_at(["5D 2D", "KD QC"], opponent=bot)
    table.apply("5D")
    assert re.search(words, table.scene["notice"])
    assert (table.game.turn, str(table.game.top)) == (0, "KD")


def test_medium_finishes_a_turn_that_was_interrupted(browser):
    def bot(view):
        raise KeyboardInterrupt

    table = table_at(["5D 2D", "KD QC"], opponent=bot)
    with pytest.raises(KeyboardInterrupt):
        table.apply("5D")
    table.undo()
    browser(table).ask("move", move="5D")
    assert "stopped: KeyboardInterrupt (in bot, line" in table.scene["notice"]
    table.apply("2D")
    assert table.outcome.winners == (0,)


def test_save_adds_each_game_once_as_it_ends(tmp_path, play_out):
    table = c8.play(seed=1, save=tmp_path / "games.c8")
    play_out(table)
    table.undo()
    play_out(table)
    table.new_game()
    assert len(c8.read_logs(tmp_path / "games.c8")) == 1
    play_out(table)
    assert c8.read_logs(tmp_path / "games.c8") == table.logs


def test_an_unnumbered_solitaire_is_worth_playing_and_a_numbered_one_is_that_deal():
    table = c8.solitaire()
    for _ in range(20):
        assert c8.par(table.game) >= 2
        table.new_game()
    assert c8.solitaire(seed=5).game.log == c8.Game(c8.SOLITAIRE, seed=5).log


def test_solitaire_with_reshuffling_has_no_par():
    table = c8.solitaire(rules=c8.SOLITAIRE.replace(empty_stock="reshuffle"))
    assert table.scene["standing"] == "Draws 0 · Par unknown"


def test_a_hint_is_marked_until_the_next_move():
    table = c8.position("5D 9C 8S KH", "5C", seed=1)
    hint = table.hint()
    assert table.scene["hint"]["move"] == str(hint.move)
    assert len(table.scene["hint"]["chances"]) == len(table.game.legal_moves())
    table.apply(hint.move)
    assert table.scene["hint"] is None


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: c8.play("expert"), "'expert' is not an opponent. Choose 'easy', 'medium' or"),
        (lambda: c8.play(["easy"], rules=c8.Rules(players=3)), "one for each computer"),
        (lambda: c8.play(c8.Player("ann"), name="Ann"), "Two players are called 'ann'"),
        (lambda: c8.play(c8.Player("Bob"), rules=c8.Rules(players=3)), "one for each"),
        (lambda: c8.Table(c8.Game(), c8.Player("Bob")), "would sit in the seat of 'Computer'"),
        (lambda: c8.play(rules=c8.COUNTDOWN, target=100), "takes no target"),
        (lambda: c8.play(seed=-1), "seed must be a whole number"),
        (lambda: c8.play(first=2), "first must be a whole number from 0 to 1"),
        (lambda: c8.play(target=0), "target must be"),
        (lambda: c8.play(rules="classic"), "rules must be CLASSIC"),
        (lambda: c8.play(rules=c8.SOLITAIRE, target=9), "A match needs two or more"),
        (lambda: c8.play(save=3), "path must be a file"),
        (lambda: c8.solitaire(rules=c8.CLASSIC), "Solitaire has one player"),
        (lambda: c8.Table("game"), "not a dealt game"),
        (lambda: c8.position("5D 5D", "5C"), "5D is named twice"),
        (lambda: c8.position("5D", "5X"), "'5X' is not a card"),
        (lambda: c8.position("5D", "5C", others=3), "others must be hands"),
    ],
)
def test_bad_arguments_are_named(make, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        make()


def test_a_bad_seed_leaves_the_game_on_the_table():
    table = c8.play(seed=1)
    with pytest.raises(ValueError, match="seed"):
        table.new_game(seed="x")
    assert table.game.seed == 1


@pytest.mark.parametrize("seed", range(25))
def test_no_scene_holds_a_hidden_card_or_the_seed(seed, random_rules):
    number = 10**12 + seed
    table = c8.play(
        "easy", rules=random_rules(seed).replace(empty_stock="pass", countdown=False), seed=number
    )
    while not table.game.is_over:
        sent = json.dumps(table.scene)
        sent = re.sub(r"draw_cards=\{.*?\}", "", sent)  # The rules may name any card.
        in_rules = table.game.rules.draw_amounts
        assert not [
            c for c in table.game.view(0).unseen if f'"{c}' in sent and str(c) not in in_rules
        ]
        assert str(number) not in sent
        table.apply(c8.bots.easy(table.game.view()))
    assert table.scene["ending"]["deal"] == str(number)


def test_a_new_target_keeps_the_points_and_the_tally(browser):
    table = c8.Table(c8.Game.from_position(["5D", "KC AC"], "5C"), target=200)
    table.apply("5D")
    browser(table).ask("setting", name="target", value=100)
    table.new_game()
    assert table.scene["standing"] == "Match to 100: You 11, Computer 0"


def test_show_me_is_the_solvers_game_and_not_yours(browser):
    game = c8.Game.from_position(["5D KH"], "5C", stock="5H 2S", rules=c8.SOLITAIRE)
    table = c8.Table(game)
    for move in ("draw", "draw", "5D", "5H", "KH"):
        table.apply(move)
    assert table.scene["ending"]["title"] == "You lose"
    browser(table).ask("show")
    assert told(table) == "The solver played the king of hearts. That is par: 1 draw."
    counts = [frame["standing"] for frame in table.scene["frames"]]
    assert (counts[0], counts[-1]) == tuple(f"The solver's draws {n} · Par 1" for n in (0, 1))
    assert (table.scene["ending"]["title"], len(table.logs)) == ("That is par", 1)


def test_harder_deals_a_solitaire_whatever_the_settings_say(browser):
    table = c8.solitaire(seed=1)
    browser(table).ask("setting", name="players", value=2)
    assert browser(table).ask("deal", hand_limit=8) is None
    assert table.game.rules == c8.SOLITAIRE.replace(hand_limit=8)


@pytest.mark.parametrize(
    ("name", "words"),
    [("no/games.c8", "no folder"), (".", "is a folder"), ("essay.txt", "is not a log")],
)
def test_a_bad_place_to_save_is_refused_before_the_deal(tmp_path, name, words):
    (tmp_path / "essay.txt").write_text("My essay")
    with pytest.raises(ValueError, match=words):
        c8.play(save=tmp_path / name)


def test_a_relative_place_to_save_stays_where_it_was(tmp_path, monkeypatch, play_out):
    (tmp_path / "other").mkdir()
    monkeypatch.chdir(tmp_path)
    table = c8.play(seed=1, save="games.c8")
    assert not (tmp_path / "games.c8").exists()
    monkeypatch.chdir("other")
    play_out(table)
    assert c8.read_logs(tmp_path / "games.c8") == table.logs


def test_a_two_that_does_nothing_is_explained_in_the_status_and_the_rules():
    rules = c8.Rules(draw_two="2")
    game = c8.Game.from_position(["2D 9S 9C", "KD QD JD"], "2C", stock="", rules=rules)
    table = c8.Table(game, target=100)
    assert told(table) == "The 2 of clubs starts the pile, so it does nothing."
    table.apply("2D")
    assert "nothing to draw, so it makes no debt" in table.scene["frames"][0]["narration"]
    panel = " ".join(table.scene["rules"])
    for ruling in ("a 2 makes no debt", "when it starts the pile", "100 points", "worth 50"):
        assert ruling in panel


@pytest.mark.parametrize(
    ("change", "ends"),
    [
        ({"name": "players", "value": 3}, True),
        ({"name": "target", "value": None}, True),
        ({"name": "target", "value": 50}, True),
        ({"name": "opponent", "value": "person"}, True),
        ({"name": "scoring", "value": "penalty"}, True),
        ({"name": "game", "value": "countdown"}, True),
        ({"name": "game", "value": "family"}, False),
        ({"name": "target", "value": 100}, False),
        ({"name": "opponent", "value": "hard"}, False),
        ({"name": "name", "value": "Ann", "seat": 0}, False),
    ],
)
def test_the_table_warns_of_just_those_settings_that_wipe_a_score(browser, change, ends):
    table = c8.Table(c8.Game.from_position(["5D", "8C KC"], "5C"), target=200)
    table.apply("5D")
    browser(table).ask("setting", **change)
    assert table.scene["ends_match"] is ends
    table.new_game(seed=1)
    assert (60 not in table.scores.values()) is ends


def test_scores_are_a_matchs_points_or_else_games_won():
    for target, won in [(100, 60), (None, 1)]:
        table = c8.Table(c8.Game.from_position(["5D", "8C KC"], "5C"), target=target)
        table.apply("5D")
        assert table.scores == {"You": won, "Computer": 0}


@pytest.mark.parametrize("seed", range(15))
def test_the_offer_holds_every_legal_play_and_no_other(seed, random_rules):
    table = c8.play("easy", rules=random_rules(seed), seed=seed)
    for _ in range(40):
        if table.game.is_over:
            break
        plays = [play for plays in table.scene["offer"]["cards"].values() for play in plays]
        offered = [move for play in plays for move in (play["announced"], play["move"]) if move]
        assert offered == [str(move) for move in table.game.legal_moves() if move.cards]
        table.apply(c8.bots.easy(table.game.view()))


def test_under_penalty_scoring_the_lowest_total_wins_the_match():
    game = c8.Game.from_position(["5D", "8C KC"], "5C", rules=c8.Rules(scoring="penalty"))
    table = c8.Table(game, target=50)
    table.apply("5D")
    assert table.scene["standing"] == "Match to 50, lowest wins: You 0, Computer 60"
    assert table.scene["sheet"]["result"] == "You win the match"


def test_a_game_is_saved_once_with_the_ending_that_stood(tmp_path):
    file, other = tmp_path / "games.c8", c8.Game(seed=1).log
    table = c8.Table(c8.Game.from_position(["5D 9C", "9H"], "5C", stock=""), save=file)
    table.apply("9C")
    other.save(file)
    table.undo()
    assert c8.read_logs(file) == [other]
    table.apply("5D")
    table.apply("pass")
    assert c8.read_logs(file) == [other, *table.logs]
    assert (len(table.logs), table.scores) == (1, {"You": 0, "Computer": 0})


def test_one_click_draws_until_there_is_a_choice_and_undo_takes_back_the_click(browser):
    table = c8.Table(c8.Game.from_position(["2S KH", "3D"], "5C", stock="9H 4D JC 7S"))
    browser(table).ask("move", move="draw", draw_on=True)
    assert [frame["pace"] for frame in table.scene["frames"]] == ["now", "brisk", "brisk"]
    assert table.game.legal_moves() == [c8.Move("JC")]
    assert table.scene["played"][1::3] == [
        "Diamonds: 2 5 6 7 8 9 10 J Q K A",
        "You drew or passed on clubs.",
    ]
    for each in (c8.resume(), table):
        each.undo()
        assert each.game.log.moves == ()
    table.apply("draw")
    table.apply("draw")
    table.undo()
    assert len(table.game.log.moves) == 1
    assert [t.scene["draws_on"] for t in (c8.play(), c8.solitaire(), table)] == [True, False, False]


def test_a_finished_game_is_dealt_again_from_either_side_or_by_its_number(browser, play_out):
    table = c8.play(seed=3, first=1)
    page, start = browser(table), table.game.log.start
    play_out(table)
    page.ask("again", seats_on=0)
    assert table.game.log.start == start
    play_out(table)
    page.ask("again", seats_on=1)
    assert (table.game.log.start.hands, table.game.turn, len(table.logs)) == (
        start.hands[::-1],
        0,
        2,
    )
    assert "not a deal's number" in page.ask("deal", number="12a")
    page.ask("deal", number=" 2024")
    assert repr(table) == repr(c8.play(seed=2024))


def test_the_tally_counts_ties_and_a_retried_deal_once_and_starts_again_under_other_rules(browser):
    table = c8.Table(c8.Game.from_position(["5D 9C", "9H"], "5C", stock=""))
    for _ in range(2):
        table.reset()
        table.apply("5D")
        table.apply("pass")
    assert table.scene["ending"]["tally"] == "Games won: You 0, Computer 0 · Ties: 1"
    browser(table).ask("setting", name="skip", value="Q")
    assert table.scene["waiting"]
    table.new_game()
    assert table._session.finished_games.scores.games_by_winners.total() == 0


def test_an_ending_that_cannot_be_taken_out_of_the_log_file_is_told_of(tmp_path):
    table = c8.Table(c8.Game.from_position(["5D", "9H"], "5C"), save=(file := tmp_path / "a.c8"))
    table.apply("5D")
    file.unlink()
    file.mkdir()
    table.undo()
    assert table.scene["notice"] == f"Is a directory. {file} may still hold the old ending."


def test_settings_that_are_changed_back_do_not_wait(browser):
    page = browser(table := c8.play(seed=3))
    for name, values in [("skip", ["Q", None]), ("game", ["family", "classic"])]:
        for value, waits in zip(values, [True, False], strict=True):
            page.ask("setting", name=name, value=value)
            assert (table.scene["waiting"], "keep_settings" in table.scene["actions"]) == (
                waits,
                waits,
            )


def test_a_numbered_deal_can_be_led_by_another_seat(browser):
    page = browser(table := c8.play())
    assert "first must be" in page.ask("deal", number="3", first=2)
    page.ask("deal", number="3", first=1)
    assert table.game.log == c8.play(seed=3, first=1).game.log


def test_a_students_program_has_no_undo():
    game = c8.Game.from_position(["5D 2S", "KD QC"], "5C")
    snapshot = Snapshot.fresh(game, Settings.of_game(game, "medium"))
    table = c8.Table.of_session(Session(snapshot, ProgramKind(Lesson(hints=False))))
    table.apply("5D")
    assert (table.scene["undoes"], table.scene["actions"]) == (False, ["move", "reset"])
    with pytest.raises(ValueError, match="cannot take a move back"):
        table.undo()
