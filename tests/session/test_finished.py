"""A game counts once, and the same in the tally, the log file and My games."""

from datetime import date, timedelta

import pytest

import crazy8_widget as c8
from crazy8_widget.session import entries, kinds, puzzle
from crazy8_widget.session.history import is_daily_win, read_history


@pytest.fixture
def file(tmp_path):
    return tmp_path / "games.c8"


@pytest.fixture
def click(browser):
    """Click moves at a table as a bot would make them, by default until the game ends."""

    def make(table, moves=1000, bot=c8.bots.medium):
        for _ in range(moves):
            if not table.game.is_over:
                assert browser(table).ask("move", move=str(bot(table.game.view()))) is None
        return table

    return make


def in_file(file):
    return c8.read_logs(file) if file.read_text().strip() else []


def in_my_games():
    return [played.log for played in read_history()[0]]


def only_draws(view):
    return "draw" if c8.Move("draw") in view.legal_moves else view.legal_moves[0]


def test_undo_and_a_new_ending_from_python_reach_every_record(click, play_out, file):
    table = click(c8.play(seed=2, save=file))
    table.undo()
    assert (table.logs, in_file(file), in_my_games()) == ([], [], [])
    assert sum(table.scores.values()) == 0
    play_out(table)
    assert table.logs == in_file(file) == in_my_games() == [table.game.log]


@pytest.mark.parametrize("second_player", [c8.bots.medium, c8.bots.easy])
def test_a_game_that_is_finished_at_two_tables_counts_once(click, file, second_player):
    first = click(c8.play(seed=2, save=file), 1)
    second = c8.resume()
    click(first)
    click(second, bot=second_player)
    assert in_file(file) == in_my_games() == second.logs
    first.undo()
    assert in_file(file) == in_my_games() == []


def test_an_ending_that_another_table_took_back_counts_when_it_is_reached_again(click, file):
    first = click(c8.play(seed=2, save=file))
    c8.resume().undo()
    first.reset()
    click(first)
    assert len(first.logs) == 1
    assert in_file(file) == in_my_games() == first.logs


@pytest.mark.parametrize("seats_on", [0, 1])
def test_the_same_deal_leaves_a_matchs_points_alone(click, browser, seats_on):
    table = click(c8.play(seed=2, target=500))
    points = table.scores
    browser(table).ask("again", seats_on=seats_on)
    assert "does not count again" in click(table, 1).scene["standing"]
    table = click(c8.resume())
    assert (table.scores, len(table.logs)) == (points, 2)
    table.undo()
    assert table.scores == points
    table.new_game(seed=3)
    assert len(click(table).scene["sheet"]["rows"]) == 2


def test_a_lost_retry_leaves_the_solitaire_win_before_it(click, browser, file):
    table = c8.solitaire(seed=21, save=file)
    for move in table._session.par_score.winning_moves:
        browser(table).ask("move", move=str(move))
    browser(table).ask("retry")
    click(table, bot=only_draws)
    assert table.scene["ending"]["tally"] == "Games won: 1 of 2"
    assert [played.result for played in read_history()[0]] == ["won", "lost"]
    table.undo()
    assert table.logs == in_file(file) == in_my_games()
    assert [log.outcome.winners for log in table.logs] == [(0,)]


def test_a_puzzle_that_is_opened_before_midnight_counts_for_that_day(browser, monkeypatch):
    class Yesterday(date):
        @classmethod
        def today(cls):
            return date.today() - timedelta(1)

    with monkeypatch.context() as patch:
        for module in (entries, kinds, puzzle):
            patch.setattr(module, "date", Yesterday)
        table = c8.puzzle()
    for move in table.solution:
        browser(table).ask("move", move=str(move))
    [played] = read_history()[0]
    assert is_daily_win(played)


def test_a_comment_reaches_every_record_even_after_the_next_deal(click, file):
    table = click(c8.play(seed=2, save=file))
    game = table.handover()
    game.annotate(2, "First.")
    assert c8.parse_log(table.scene["ending"]["log"]).comments == {2: "First."}
    assert c8.resume().handover().log.comments == {2: "First."}
    table.new_game(seed=3)
    click(table)
    game.annotate(3, "Second.")
    assert [log.comments for log in table.logs] == [{2: "First.", 3: "Second."}, {}]
    assert table.logs == in_file(file) == in_my_games() == c8.resume().logs


def test_undo_after_the_end_loses_no_comment_on_a_move_that_stands(click):
    table = click(c8.play(seed=2))
    table.handover().annotate(2, "Mine.")
    table.undo()
    assert click(table).logs[0].comments == {2: "Mine."}


def test_a_comment_in_my_games_on_a_tables_earlier_game_reaches_that_table(click, browser, file):
    table = click(c8.play(seed=2, save=file))
    first_game = table.handover()
    table.new_game(seed=3)
    page = browser(click(table))
    page.ask("history")
    page.ask("open", number=2)
    page.ask("comment", step=2, text="First.")
    first_game.annotate(3, "Second.")
    assert [log.comments for log in table.logs] == [{2: "First.", 3: "Second."}, {}]
    assert table.logs == in_file(file) == in_my_games()


def test_a_comment_reaches_every_table_that_holds_its_game(click, browser, file):
    table = click(c8.play(seed=2, save=file))
    resumed = c8.resume()
    last_step = len(table.game.log.moves)
    my_games = browser(c8.history())
    my_games.ask("open", number=1)
    my_games.ask("comment", step=last_step, text="From My games")
    for step, each in enumerate([table, resumed]):
        browser(each).ask("replay")
        browser(each).ask("comment", step=step, text="From a table")
    comments = {0: "From a table", 1: "From a table", last_step: "From My games"}
    for logs in (table.logs, resumed.logs, c8.read_logs(file), c8.history().logs):
        assert [dict(log.comments) for log in logs] == [comments]
    table.undo()
    assert file.read_text() == ""


def test_a_resumed_game_has_the_comments_written_since_it_was_saved(click, browser, file):
    click(c8.play(seed=2, save=file))
    my_games = browser(c8.history())
    my_games.ask("open", number=1)
    my_games.ask("comment", step=1, text="Later")
    assert c8.resume().logs[0].comments == {1: "Later"}
