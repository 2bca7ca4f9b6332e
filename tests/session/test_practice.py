"""Practice sets a player's own mistakes as tasks."""

import json
import re
from itertools import count

import pytest

import crazy8_widget as c8
from crazy8_widget.coach import exercises, reviews
from crazy8_widget.coach.exercises import PastGame, find_exercises
from crazy8_widget.screens.history import HistoryScreen
from crazy8_widget.screens.table.screen import TableScreen, play_from, practise


@pytest.fixture(autouse=True)
def hasty(monkeypatch):
    """Less effort, and no verdict that depends on how busy the machine is."""
    monkeypatch.setattr(reviews, "POSITION_EFFORT", 5000)
    monkeypatch.setattr(reviews, "_CONFIRM_EFFORT", 40_000)
    monkeypatch.setattr(exercises, "_SECOND_LOOK_EFFORT", 40_000)
    monkeypatch.setattr(exercises, "_SECONDS", 1000)


def game_of(hands, top, moves, **position):
    game = c8.Game.from_position(hands, top, **{"seed": 0} | position)
    for move in moves.split():
        game.apply(move)
    return game


def wasted_eight(**position):
    """Either heart is right here, and the player spent an eight on a suit that they lack."""
    return game_of(["8C 2H 9H", "3S 4S 6D"], "5H", "8C:S", **position)


def lost_ending():
    return game_of(["2H 9H", "2S"], "5H", "2H 2S", stock="")


def click(screen, action, **fields):
    answer = screen.actions()[action]({"action": action, **fields})
    screen.answered()
    return answer


def screen_of(table):
    return TableScreen(table._session)


def found_in(game, seat=0):
    return find_exercises([PastGame(game.log, seat, "medium")], lambda *_: None)


def test_the_task_is_the_position_before_the_mistake():
    table = c8.practice(wasted_eight())
    assert repr(table).startswith("<Table: You to play on 5H; hand 2H 8C 9H; Computer holds 3")
    assert "Position 1 of 1." in table.scene["task"]["prompt"]


@pytest.mark.parametrize("move", ["2H", "9H"])
def test_any_move_as_good_as_the_best_solves_it_and_then_the_games_move_is_told(move):
    table = c8.practice(wasted_eight())
    table.apply(move)
    assert table.solved
    assert "in the game: play the 8 of clubs and call spades." in table.scene["task"]["why"]
    assert "That was the last position." in table.scene["task"]["why"]


@pytest.mark.parametrize(("move", "repeats"), [("8C:S", True), ("8C:D", False)])
def test_a_wrong_try_gets_the_reason_and_can_be_tried_again(move, repeats):
    table = c8.practice(wasted_eight())
    table.apply(move)
    task = table.scene["task"]
    assert task["right"] is False
    assert "Save an eight for when you are stuck." in task["why"]
    assert ("what you did in the game" in task["why"]) == repeats
    table.reset()
    assert table.scene["task"]["right"] is None
    table.apply("2H")
    assert table.solved


def test_the_hint_solves_the_task():
    table = c8.practice(wasted_eight())
    table.apply(table.hint().move)
    assert table.solved


def test_nobody_moves_once_the_task_is_solved():
    table = c8.practice(game_of(["QH 2H 8C", "3S 4S"], "5H", "8C:S", rules=c8.Rules(skip="Q")))
    table.apply("QH")  # The skip gives the player another turn.
    assert table.solved
    assert table.scene["offer"] is None
    with pytest.raises(ValueError, match="is solved"):
        table.apply("2H")


def test_the_costliest_position_comes_first_and_the_next_follows():
    screen = screen_of(c8.practice([lost_ending(), wasted_eight()]))
    assert "Position 1 of 2." in screen.scene()["task"]["prompt"]
    assert screen.summary().startswith("You to play on 5H; hand 2H 9H;")
    click(screen, "move", move="9H")
    click(screen, "next_position")
    assert "Position 2 of 2." in screen.scene()["task"]["prompt"]
    assert screen.scene()["task"]["right"] is None
    assert "next_position" not in screen.actions()


def test_no_try_shows_a_card_that_the_player_could_not_see():
    game = wasted_eight(rules=c8.Rules(free_draw=True))
    table = c8.practice(game)
    hidden = {str(card) for card in c8.Game.from_log(game.log, 0).view().unseen}
    for move in table.game.legal_moves():
        table.hint()
        table.apply(move)
        assert table.scene["task"]["right"] is not None
        shown = json.dumps(table.scene) + repr(table)
        assert not hidden & set(re.findall(r"\b(?:10|[2-9JQKA])[CDHS]\b", shown))
        assert not {"replay", "review"} & set(table.scene["actions"])
        table.reset()


def test_going_out_solves_the_task_without_turning_the_other_hands_up():
    rules = c8.Rules(same_rank=True)
    table = c8.practice(game_of(["2H 2C", "3S"], "5H", "2H", rules=rules, stock="3H 4D KS 9D 6D"))
    table.apply("2H 2C")
    assert table.solved
    assert "3S" not in json.dumps(table.scene)


def test_another_seat_can_be_practised():
    game = game_of(["3S 4S 6D", "8C 2H 9H"], "5H", "8C:S", first=1, players=["Ann", "Bob"])
    table = c8.practice(game, seat=1)
    assert repr(table).startswith("<Table: Bob to play on 5H; hand 2H 8C 9H; Ann holds 3")
    table.apply("9H")
    assert table.solved


def test_a_move_that_only_a_first_look_dislikes_is_not_set(monkeypatch):
    def unjust(search, chances, played):
        other = next(move for move in chances if move is not played)
        return reviews.Suspect(0.2, search.view.step, played, other, search)

    monkeypatch.setattr(exercises, "find_suspect", unjust)
    for rules in (c8.CLASSIC, c8.FAMILY):
        game = game_of(["3H 4H 9C 10D", "5S 6S 7D"], "5H", "3H", rules=rules)
        assert found_in(game).exercises == ()


def test_a_mistake_under_the_family_rules_is_set():
    (exercise,) = found_in(game_of(["8C 3H", "3S 4S"], "5H", "8C:S!", rules=c8.FAMILY)).exercises
    assert c8.Move("3H!") in exercise.good_moves
    assert c8.Move("3H") not in exercise.good_moves


def test_the_search_stops_at_its_time_limit_and_says_so(monkeypatch):
    seconds = count(step=300)
    monkeypatch.setattr(exercises, "monotonic", lambda: next(seconds))
    game = game_of(["3H 4H 6H 9C", "5H 7H 9H"], "2H", "3H 5H 4H 7H")
    prompt = c8.practice(game).scene["task"]["prompt"]
    assert "in the moves that it had time to check" in prompt


def test_progress_rises_to_its_total():
    calls = []
    find_exercises([PastGame(wasted_eight().log, 0, "medium")], lambda *call: calls.append(call))
    assert len(calls) > 2
    assert calls == sorted(calls)
    assert calls[-1][0] == calls[-1][1]


def test_with_no_clear_mistake_the_table_says_so_and_deals_a_game():
    table = c8.practice(game_of(["8C 2H", "3S 4S 6D"], "5H", "2H"))
    assert "1 game, and found no clear mistake. Well played!" in table.scene["task"]["prompt"]
    table.apply(table.game.legal_moves()[0])
    click(screen_of(table), "deal")
    assert table.scene["task"] is None


def test_with_no_games_it_says_what_to_do_first():
    assert "Finish a game against the computer first." in c8.practice().scene["task"]["prompt"]


def play_badly(seed):
    """Finish a game by clicks, spending each eight at once."""
    screen = screen_of(c8.play(seed=seed))
    while not screen.session.game.is_over:
        view = screen.session.view()
        move = max(view.legal_moves, key=lambda move: view.is_wild(move.card))
        click(screen, "move", move=str(move))
    return screen


def files_in(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_my_games_and_a_review_lead_to_practice_which_stores_nothing(home):
    table = play_badly(seed=3)
    stored = files_in(home)
    review = click(table, "review", seat=0)
    click(review, "review_seat", seat=0)
    ways_in = [click(review, "practise"), click(click(table, "history"), "practise")]
    for screen in [*ways_in, screen_of(c8.practice())]:
        assert "Position 1 of" in screen.scene()["task"]["prompt"]
        click(screen, "move", move=str(screen.session.hint().move))
        assert screen.scene()["task"]["right"]
    assert files_in(home) == stored


def test_a_review_with_no_mistake_answers_practise_in_place():
    review = c8.review(game_of(["8C 2H", "3S 4S 6D"], "5H", "2H"))
    assert review.mistakes == ()
    assert click(review._screen, "practise")["note"].endswith("Well played!")


def test_practise_is_offered_only_where_there_is_play_to_judge():
    assert "practise" not in c8.replay(wasted_eight()).scene["actions"]
    assert "practise" not in HistoryScreen(play_from, practise).actions()
    solitaire = c8.review(c8.Game(c8.SOLITAIRE, seed=1))
    assert solitaire.chances
    assert "practise" not in solitaire.scene["actions"]


def test_a_file_is_practised_though_one_of_its_games_is_broken(tmp_path):
    file = tmp_path / "games.c8"
    file.write_text(f"{wasted_eight().log}\ncrazy8 log 1\nnonsense\n")
    assert "Position 1 of 1." in c8.practice(file).scene["task"]["prompt"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([[]], "no game to practise from"),
        ([c8.Game(seed=1), 2], "seat"),
        ([c8.Game(c8.SOLITAIRE, seed=1)], "games against others"),
        ([None, 1], "Leave seat out"),
        ([7], "Give a Log"),
    ],
)
def test_a_bad_argument_is_refused_with_the_way_out(arguments, message):
    with pytest.raises(ValueError, match=message):
        c8.practice(*arguments)


def test_the_reason_against_a_wrong_try_knows_nothing_of_later_moves():
    reasons = []
    for moves in ("8C:H", "8C:H 4H 2H 6H 9H"):
        game = game_of(["8C 2H 9H KH 5C", "3S 4H 6H 6D 7D"], "5H", moves)
        exercise = next(each for each in found_in(game).exercises if each.mistake.step == 0)
        reasons.append(str(exercise.why_not(c8.Move("5C"))))
    assert reasons[0] == reasons[1]
