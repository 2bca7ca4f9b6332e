"""Random clicks through every screen, among reloads, double taps and Python calls.

After each step no hidden card has been sent, the request has one answer and no error, the page
shows the game as it stands, and every record of finished games agrees. A failure prints its steps.
"""

from datetime import date
from random import Random

import pytest
from fake_page import Page
from ledger import Ledger, bare
from random_requests import next_move, random_request

import crazy8_widget as c8
from crazy8_widget.bots.search import hard
from crazy8_widget.coach import exercises, hints, reviews
from crazy8_widget.engine.cards import seeds
from crazy8_widget.session import puzzle

SHORT = c8.CLASSIC.replace(hand_size=3)
SHORT_FAMILY = c8.FAMILY.replace(hand_size=3)
BOB = c8.Player("Bob")
MOST_PAGES = 3
LONGEST_BURST = 60  # clicks that play a game on


def mistake():
    """Return a game with one clear mistake in it."""
    game = c8.Game.from_position(["8C 2H", "3S 4S 6D"], top="5H", seed=0)
    game.apply("8C:S")
    return game


# The cells of a notebook. Each takes the log file that all of its tables share.
CELLS = {
    "classic": lambda file: c8.play(rules=SHORT, save=file),
    "match": lambda file: c8.play("easy", rules=SHORT, target=50, save=file),
    "eight": lambda file: c8.play(["easy"] * 7, rules=SHORT_FAMILY, target=200, save=file),
    "countdown": lambda file: c8.play(rules=c8.COUNTDOWN.replace(wild="3"), save=file),
    "two people": lambda file: c8.play(BOB, name="Ann", rules=SHORT, save=file),
    "family": lambda file: c8.play([BOB, "medium"], rules=SHORT_FAMILY, target=50, save=file),
    "open hands": lambda file: c8.play([BOB, "easy"], rules=SHORT, open_hands=True, save=file),
    "solitaire": lambda file: c8.solitaire(seed=5, save=file),
    "set up": lambda file: c8.Table(c8.Game.from_position(["5D 9D", "KD 2C"], "5C"), save=file),
    "puzzle": lambda file: c8.puzzle(1),
    "task": lambda file: c8.position("8S 5D 9C", "5C", others="9D 2H", goal="5D"),
    "win": lambda file: c8.position("8S 5D", "5C", others="9D 2H", goal="win", face_up=True),
    "practice": lambda file: c8.practice(mistake()),
    "nothing to practise": lambda file: c8.practice(c8.Game()),
    "viewer": lambda file: c8.replay(),
    "review": lambda file: c8.review(mistake()),
    "my games": lambda file: c8.history(),
    "quiz": lambda file: c8.quiz(rules=c8.FAMILY),
}


@pytest.fixture(autouse=True)
def brief_searches(monkeypatch):
    """Cut the searches short by their counts, and not by the clock, so that a run repeats."""
    monkeypatch.setattr(hints, "_EFFORT", 2_000)
    monkeypatch.setattr(reviews, "_GAME_EFFORT", 10_000)
    monkeypatch.setattr(reviews, "_CONFIRM_EFFORT", 2_000)
    monkeypatch.setattr(exercises, "_SECOND_LOOK_EFFORT", 2_000)
    monkeypatch.setattr(exercises, "_SECONDS", 600)
    monkeypatch.setattr(hard, "_PLAYOUT_EFFORT", 500)
    monkeypatch.setattr(hard, "_MULTIPLAYER_EFFORT", 500)
    monkeypatch.setattr(puzzle, "_FIRST_DAY", date.today())


class Notebook:
    """A few widgets in one kernel, and a person who does things to them at random."""

    def __init__(self, first_cell, source, file, browser):
        self.source = source
        self.ledger = Ledger(file)
        self.pages = []
        self._first_cell = first_cell
        self._browser = browser
        self._run(first_cell)

    def step(self):
        """Do one thing, mostly to the newest widget."""
        page = self.source.choice([*self.pages, self.pages[-1], self.pages[-1]])
        steps = {
            self.click: 60,
            self.play_on: 12,
            self.double_tap: 6,
            self.click_on_old_scene: 3,
            self.tap_any_card: 3,
            self.reload: 6,
            self.call_python: 8,
            self.run_cell: 4,
        }
        [step] = self.source.choices(list(steps), list(steps.values()))
        step(page)
        self.check()

    def click(self, page):
        self._ask(page, random_request(page.scene, self.source))

    def play_on(self, page):
        """Click a game on, most often to its end."""
        for _ in range(LONGEST_BURST):
            request = page.session and next_move(page.scene, self.source)
            if not request:
                return
            self._ask(page, request)

    def double_tap(self, page):
        """Send one request twice. If the first has changed the scene, the second must not count."""
        request = random_request(page.scene, self.source)
        revision = page.scene["revision"]
        self._ask(page, request)
        if page.scene["revision"] != revision:
            self._ask_too_late(page, request, revision)

    def click_on_old_scene(self, page):
        """Send a request from an earlier scene, whose revision is a step nearer to zero."""
        revision = page.scene["revision"]
        revision += 1 if revision < 0 else -1
        self._ask_too_late(page, random_request(page.scene, self.source), revision)

    def tap_any_card(self, page):
        """Tap a card that is showing in the person's hand, which may be refused."""
        if not (page.session and page.scene["offer"]):
            return
        hand = page.scene["frames"][-1]["hands"][page.scene["seating"]["seat"]]
        self._ask(page, {"action": "move", "move": self.source.choice(hand)}, may_refuse=True)

    def reload(self, page):
        """Reload at the worst moment, with a hand showing, and click all but Show my cards."""
        if page.scene.get("cover"):
            self._ask(page, {"action": "uncover"})
        print("reload", self.pages.index(page))
        page.reload()
        self._ask(page, random_request({**page.scene, "cover": None}, self.source))

    def call_python(self, page):
        """Call a table's method from a cell, whichever screen its widget is showing."""
        table = page.widget
        if not isinstance(table, c8.Table):
            return
        session = table._session
        calls = {"retry": table.reset}
        if session.undo_step() is not None:
            calls["undo"] = table.undo
        if not table.is_lesson:
            calls["deal"] = table.new_game
        if session.person_to_move and session.kind.takes_moves:
            calls["move"] = lambda: table.apply(self.source.choice(table.game.legal_moves()))
            calls["hint"] = table.hint
        action = self.source.choice(list(calls))
        print("python", self.pages.index(page), action)
        calls[action]()
        self.ledger.follow(session, action)
        assert table.outcome == table.game.outcome

    def run_cell(self, _page):
        """Run the first cell again, another cell, or `c8.resume()`."""
        self._run(self.source.choice([self._first_cell, "resume", self.source.choice(list(CELLS))]))

    def _run(self, cell):
        print("run", cell)
        if cell != "resume":
            widget = CELLS[cell](self.ledger.file)
        elif any(session.autosave.is_active for session in self.ledger.tables):
            widget = c8.resume()
            assert bare(widget.game.log) in [bare(each.game.log) for each in self.ledger.tables]
            if widget._session.kind.is_set_up and widget.game.is_over:
                # Two tables share a game's comments through My games, which has no set-up game.
                # Such a game, with a comment at one table, can be in the log file twice.
                return
        else:
            return
        page = Page(widget, self._browser)
        self.pages = [*self.pages, page][-MOST_PAGES:]
        if page.session:
            self.ledger.follow(page.session, "run")

    def _ask(self, page, request, may_refuse=False):
        """Send a request on the scene that is showing, and tell the ledger what it did."""
        action = request["action"]
        print("click", self.pages.index(page), page.scene["kind"], request)
        answer = page.ask(request)
        assert "stale" not in answer
        assert not answer.get("refused", "").startswith("Python raised"), answer
        assert may_refuse or "refused" not in answer, answer
        assert not page.leaks, page.leaks[0]
        if action == "clear":
            self.ledger.in_my_games.clear()
        if page.session:
            self.ledger.follow(page.session, action)

    def _ask_too_late(self, page, request, revision):
        """Send a request on a scene that has gone. It must do nothing."""
        print("late", self.pages.index(page), request)
        screen = page.scene["screen"]
        assert page.ask(request, revision).get("stale")
        assert page.scene["screen"] == screen

    def check(self):
        self.ledger.check()
        for page in self.pages:
            assert not page.leaks, page.leaks[0]
            if page.session:
                check_table(page.scene, page.session)


def check_table(scene, session):
    """Assert that a table's scene is of its game as it stands, and leaves a way to go on."""
    game = session.game
    assert scene["notice"] == ""
    assert bool(scene["ending"]) == game.is_over
    if scene["ending"]:
        assert scene["ending"]["log"] == str(session.finished_games.logs[-1])
    else:
        assert scene["frames"][-1]["step"] == len(game.log.moves)
        is_marked = scene["task"] and scene["task"]["right"] is not None
        assert scene["offer"] or scene["cover"] or (is_marked and "reset" in scene["actions"])
    if scene["cover"]:
        assert all(isinstance(hand, int) for hand in scene["frames"][-1]["hands"])
        assert not {"move", "hint"} & set(scene["actions"])


@pytest.fixture
def click_about(tmp_path, browser, monkeypatch):
    """`click_about(cell, seed, steps)` runs a cell, and then takes so many random steps."""

    def run(cell, seed, steps):
        deals = Random(f"deals {cell} {seed}")
        monkeypatch.setattr(seeds, "SystemRandom", lambda: deals)
        notebook = Notebook(cell, Random(f"{cell} {seed}"), tmp_path / "games.c8", browser)
        for _ in range(steps):
            notebook.step()

    return run


@pytest.mark.parametrize("cell", CELLS)
def test_random_clicks_leak_nothing_and_count_each_game_once(click_about, cell):
    click_about(cell, seed=0, steps=50)


@pytest.mark.soak
@pytest.mark.parametrize("cell", CELLS)
@pytest.mark.parametrize("seed", range(1, 11))
def test_many_more_random_clicks(click_about, cell, seed):
    click_about(cell, seed, steps=200)
