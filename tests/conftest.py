"""Fixtures for every folder of tests."""

import re
import textwrap
import uuid
from contextlib import suppress
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest
from hypothesis import HealthCheck, settings
from ipywidgets import Widget

import crazy8_widget as c8

# The same examples on every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "crazy8", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("crazy8")


# The longest browser tests start first, so that no worker is left alone with one at the end.
LONGEST_FILES = ["test_site.py", "test_launcher.py", "test_installs.py"]


def is_browser_test(item):
    return item.path.parent.name == "browser"


def place_in_run(item):
    """Browser tests go last, since Playwright leaves an event loop running."""
    if not is_browser_test(item):
        return 0
    return 1 if item.path.name in LONGEST_FILES else 2


@pytest.hookimpl(tryfirst=True)  # xdist reads the groups in a hook of its own.
def pytest_collection_modifyitems(items):
    """Keep a notebook's cells on one worker, and a file of browser tests with its server."""
    for item in items:
        if item.path.suffix == ".ipynb" or is_browser_test(item):
            item.add_marker(pytest.mark.xdist_group(item.path.name))
    items.sort(key=place_in_run)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty folder for saved tables, so that no test meets the developer's own."""
    folder = tmp_path_factory.getbasetemp() / "homes" / uuid.uuid4().hex
    monkeypatch.setenv("CRAZY8_HOME", str(folder))
    return folder


def _random_rules(seed, players=None, family=True):
    rules = _house_rules(seed, players)
    source = Random(f"family {seed}")
    if not family or rules.players == 1 or source.random() < 0.4:
        return rules
    while True:
        with suppress(ValueError):
            return rules.replace(**_family_changes(source, countdown=seed % 5 == 0))


def _family_changes(source, countdown):
    pick = source.choice
    named = [*source.sample(list(c8.Rank), 1), *source.sample(list(c8.Deck()), 3)]
    changes = {
        "draw_cards": {each: pick([1, 2, 5, 30]) for each in named if source.random() < 0.4},
        "stacking": pick([True, True, False]),
        "same_rank": pick([False, True]),
        "last_card": pick([None, 1, 2, 40]),
        **pick([{}, {}, {"draw_ends_turn": True, "draw_limit": None}]),
    }
    if not countdown:
        scores = {"blocked": pick(["cards", "points"]), "scoring": pick(["winner", "penalty"])}
        return changes | scores
    needed = {
        "countdown": True,
        "empty_stock": "reshuffle",
        "hand_size": None,
        "after_wild": "call",
    }
    return changes | needed | {"wild": pick(["2", "3", "3", "4", "5", "8"])}


def _house_rules(seed, players):
    source = Random(f"rules {seed}")
    pick = source.choice
    if players is None:
        players = source.randint(6, 8) if seed % 7 == 6 else source.randint(1, 5)
    wild, *others = source.sample(list(c8.Rank), 4)
    size = pick([None, None, 1, 3, 47 // players, source.randint(1, 47 // players)])
    if players == 1:
        extras = {"hand_limit": pick([None, (size or 5) + source.randint(0, 6)])}
    else:
        jobs = zip(("draw_two", "skip", "reverse"), others, strict=True)
        extras = {job: pick([None, rank]) for job, rank in jobs}
        extras["draw_limit"] = pick([None, None, 1, 2, 5])
    return c8.Rules(
        players=players,
        hand_size=size,
        wild=pick([c8.Rank.EIGHT, wild]) if c8.Rank.EIGHT not in others else wild,
        after_wild=pick(["call", "call", "any", "suit"]),
        wild_must_match=pick([False, False, True]),
        starter_wild=pick(["suit", "any", "bury"]),
        free_draw=pick([False, True]),
        empty_stock=pick(["pass", "reshuffle", "end"]),
        **extras,
    )


def _random_play(game, seed=0):
    source = Random(f"moves {seed}")
    yield game
    while not game.is_over:
        game.apply(source.choice(game.legal_moves()))
        yield game


@pytest.fixture(scope="session")
def random_rules():
    """`random_rules(seed, players=None, family=True)` gives playable Rules, the same for a seed.

    One seed in seven has six to eight players.
    With `family=False` they leave out the fields that Family and Countdown need.
    """
    return _random_rules


@pytest.fixture(scope="session")
def random_play():
    """`random_play(game, seed=0)` yields the game, and again after each random move to its end."""
    return _random_play


@pytest.fixture(scope="session")
def site_pins(tmp_path_factory):
    """A PIP_CONSTRAINT for building a site: CI's pins, but for the versions that Pyodide sets."""
    pins = (Path(__file__).parents[1] / ".ci/pins.txt").read_text(encoding="utf-8")
    pins += "decorator==5.3.2\n"  # Only Pyodide's IPython needs it.
    file = tmp_path_factory.mktemp("pins") / "pins.txt"
    file.write_text(re.sub(r"(?m)^(ipython|jedi|pygments)==.*", "", pins))
    return file.as_uri()


@pytest.fixture(scope="session")
def cases():
    """The folder of worked positions and sample logs."""
    return Path(__file__).parent / "cases"


@pytest.fixture
def position():
    """A game on a position, after some moves. Other keywords change the usual rules."""

    def make(hands, top, stock="", moves="", suit=None, levels=None, preset=None, **changes):
        usual = c8.SOLITAIRE if len(hands) == 1 else c8.Rules(players=len(hands))
        rules = (preset or usual).replace(players=len(hands), **changes)
        game = c8.Game.from_position(hands, top, stock=stock, suit=suit, rules=rules, levels=levels)
        for move in moves.split() if isinstance(moves, str) else moves:
            game.apply(move)
        return game

    return make


@pytest.fixture
def legal():
    """A game's legal moves as one line of text."""
    return lambda game: " ".join(map(str, game.legal_moves()))


@pytest.fixture(autouse=True)
def close_widgets():
    yield
    Widget.close_all()


class Browser:
    """Sends a widget the comm messages that a front end would, and keeps what comes back."""

    def __init__(self, widget):
        self.widget, self.heard = widget, []
        widget._send = lambda message, buffers=None: self.heard.append(message)
        if getattr(widget.comm, "kernel", "no such member") is None:
            # ipywidgets 7 sends a trait's changes only if it has a kernel.
            from ipykernel.kernelbase import Kernel

            widget.comm.kernel = Mock(spec=Kernel)

    def send(self, **data):
        self.widget._handle_msg({"content": {"data": data}, "buffers": []})

    def post(self, content):
        self.heard.clear()
        self.send(method="custom", content=content)
        spoken = [m["content"] for m in self.heard if "ticket" in m.get("content", {})]
        empty = [{"ticket": m["state"]["done"]} for m in self.heard if "done" in m.get("state", {})]
        [answer] = spoken + empty
        return answer

    def ask(self, action, **fields):
        """Make a request at the present revision. Returns the refusal, if there is one."""
        revision = self.widget.scene["revision"]
        answer = self.post({"ticket": "1", "revision": revision, "action": action, **fields})
        assert "stale" not in answer
        return answer.get("refused")


@pytest.fixture
def browser():
    return Browser


@pytest.fixture
def play_out():
    def play(table):
        while not table.game.is_over:
            table.apply(table.game.legal_moves()[0])

    return play


@pytest.fixture
def in_process():
    """Referee in the test's own process, which saves starting workers."""
    import joblib

    with joblib.parallel_config(backend="sequential"):
        yield


@pytest.fixture
def hand_in(tmp_path):
    """Write files into a class's folder, which holds one sound hand-in already."""
    folder = tmp_path / "class"
    folder.mkdir()

    def write(**files):
        for name, code in files.items():
            data = code if isinstance(code, bytes) else textwrap.dedent(code).lstrip().encode()
            path = folder / (name if "." in name else f"{name}.py")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        return folder

    write(sound="def bot(view):\n    return view.legal_moves[0]\n")
    return write
