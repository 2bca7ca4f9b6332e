"""A class's link: the site as a wheel builds it, on a plain host, with every other host blocked."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pytest
from lite import PATIENCE, Lite, megabytes, static_host
from models import CARDS, GAME, written
from player import button, expect, hand, play_out, take_turn

CHECKOUT = Path(__file__).parents[2]
NOTEBOOKS = sorted(CHECKOUT.glob("notebooks/[1-79]*.ipynb"))  # Notebook 8 needs NumPy.
WIDGET = "application/vnd.jupyter.widget-view+json"
STUCK = """
def stuck(view):
    while True:
        try:
            while True:
                pass
        except:
            pass
"""
HAND_INS = f"""
from pathlib import Path
Path("class").mkdir()
Path("class/ann.py").write_text("def bot(view): return view.legal_moves[0]")
Path("class/bob.py").write_text({STUCK + "bot = stuck"!r})
Path("class/cy.py").write_text("while True: pass")
"""


def build_site(tmp_path, dist, site_pins, *options):
    """Install a wheel outside the checkout, and have it build a site in www/class 7."""
    installed = tmp_path / "installed"
    install = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", installed]
    subprocess.run([*install, *dist.glob("*.whl")], check=True)
    build = [sys.executable, installed / "bin" / "crazy8", "site", "www/class 7", *options]
    settings = {"PYTHONPATH": installed, "PIP_CONSTRAINT": site_pins}
    subprocess.run(build, cwd=tmp_path, env=os.environ | settings, check=True)


@pytest.fixture(scope="module")
def host(tmp_path_factory, dist, site_pins):
    tmp_path = tmp_path_factory.mktemp("site")
    build_site(tmp_path, dist, site_pins)
    with static_host(tmp_path / "www") as served:
        yield served


@pytest.fixture
def lite(host, new_page):
    """The site's first page. Every other host is blocked, and `lite.blocked` lists the tries."""
    (address, sent), page, blocked = host, new_page(), []
    sent.clear()
    other_hosts = re.compile(f"^(?!{re.escape(address)}/)https?:")
    page.context.route(other_hosts, lambda to: (blocked.append(to.request.url), to.abort()))
    lite = Lite(page, f"{address}/class 7/")
    lite.blocked = blocked
    lite.speed("Instant")
    yield lite
    # JupyterLab itself can throw when a notebook is hidden while it is still being drawn.
    assert [error for error in lite.errors if "reading 'observe'" not in error] == []


def test_a_class_plays_reviews_and_checks_a_program_from_a_link(host, lite):
    address, sent = host
    assert lite.path() == "1-play.ipynb"
    lite.show(None, 1)
    raw, gzipped = megabytes(set(sent))  # Blocking hosts turns the browser's cache off.
    print(f"Before the first table: {raw:.1f} MB, or {gzipped:.1f} MB gzipped")
    assert raw <= 30
    assert [output["output_type"] for output in lite.outputs(1)] == ["execute_result"]

    assert play_out(lite.show("table = c8.play(seed=3)\ntable", 1)) > 0
    viewer = lite.show("c8.replay(table)", 1)
    button(viewer, "Last move").click()
    expect(viewer).to_contain_text("played every card")

    lite.python(f"open('crazy_eights.py', 'w').write({CARDS + GAME!r})")
    assert lite.value("c8.grade_programs('crazy_eights.py').rows[0].points['playing']") > 0

    # The block is real, also for the kernel's worker.
    other_name = address.replace("127.0.0.1", "localhost") + "/"
    lite.python(f"import js\nawait js.fetch({other_name!r}).catch(lambda error: None)")
    assert lite.blocked == [other_name]


@pytest.mark.soak
def test_the_site_saves_shows_and_marks_as_jupyterlab_does(lite, lab):
    assert play_out(lite.show(None, 1)) > 0
    resume_after_a_reload(lite)
    assert list(screens(lite)) == list(screens(lab))
    stop_endless_loops(lite)
    mark_and_play_a_program(lite)
    complete_names_and_show_errors(lite)
    assert lite.blocked == []


@pytest.mark.soak
def test_every_notebook_runs_on_the_site(lite):
    lite.discard()
    assert NOTEBOOKS
    for notebook in NOTEBOOKS:
        run_every_cell(lite, notebook)
    assert lite.blocked == []


@pytest.mark.soak
def test_a_site_in_spanish_opens_in_spanish_and_sets_practice(tmp_path, dist, site_pins, new_page):
    build_site(tmp_path, dist, site_pins, "--language", "es")
    with static_host(tmp_path / "www") as (address, _):
        lite = Lite(new_page(), f"{address}/class 7/")
        expect(lite.show(None, 1)).to_have_attribute("lang", "es")
        lite.python("game = c8.Game.from_position(['8C 2H 9H', '3S 4S 6D'], '5H', seed=0)")
        practice = lite.show("game.apply('8C:S')\nc8.practice(game)", 1)
        button(practice, "9 de corazones").click()
        expect(practice.locator(".c8-verdict")).to_contain_text("8 de tréboles")


def resume_after_a_reload(lite):
    table = lite.show("c8.play(seed=3, save='mine.c8')", 1)
    button(table, "Hint").click()
    table.locator(".c8-chances li").first.wait_for()
    take_turn(table)
    take_turn(table)
    button(table, "Hint").click()  # It is answered only when the moves have been saved.
    table.locator(".c8-chances li").first.wait_for()
    cards = hand(table)
    lite.page.reload()
    lite.wait_for_kernel()
    table = lite.show("import crazy8_widget as c8\nc8.play(seed=4)", 1)
    button(table, "Resume").click()
    table.get_by_text("The game is resumed.").wait_for()
    assert hand(table) == cards
    play_out(table)
    button(table, "Review").click()
    table.locator(".c8-plot").wait_for()
    again = "log = c8.read_logs('mine.c8')[0]\nlog.save('mine.c8')"
    assert lite.python(again, "[str(log) == str(g) for g in c8.read_logs('mine.c8')]") == [True] * 2
    shipped = [*(path.name for path in NOTEBOOKS), "sample-games.c8"]
    lite.command("filebrowser:refresh")
    names = lite.page.locator(".jp-DirListing-itemText")
    expect(names).to_have_count(len(shipped) + 1, timeout=PATIENCE)
    assert sorted(names.all_text_contents()) == sorted([*shipped, "mine.c8"])


def screens(host):
    """What the table, the viewer and the quiz say, at their start and at their end."""

    def says(widget):
        host.page.wait_for_timeout(1000)  # for any request that a view makes by itself
        return widget.aria_snapshot()

    host.speed("Instant")
    table = host.show(
        "import crazy8_widget as c8\nt = c8.position('5D 9D', '5C', others='6D KS')\nt", 1
    )
    yield says(table)
    play_out(table)
    yield says(table)
    viewer = host.show("c8.replay(t)", 1)
    yield says(viewer)
    button(viewer, "Last move").click()
    yield says(viewer)
    quiz = host.show("c8.quiz(positions=[t])", 1)
    yield says(quiz)
    button(quiz, "Check").click()
    button(quiz, "Try another").wait_for()
    yield says(quiz)
    puzzle = host.show("c8.puzzle(1)", 1)
    button(puzzle, "5 of hearts").click()
    button(puzzle, "Next puzzle").wait_for()
    yield says(puzzle)


def mark_and_play_a_program(lite):
    code = written(CARDS + GAME, {"self.turn ^= 1": "continue"})
    lite.python(f"open('crazy_eights.py', 'w').write({code!r})")
    assert "never ended (in " in lite.value("str(c8.grade_programs('crazy_eights.py'))")
    assert take_turn(lite.show("c8.play_program('crazy_eights.py')", 1))
    assert lite.value("len(c8.history().logs)") == 3


def stop_endless_loops(lite):
    table = lite.show(f"{STUCK}\nc8.play(stuck, seed=3, first=1)", 1)
    expect(table).to_contain_text("was stopped after 5 s", timeout=PATIENCE)
    assert take_turn(table)
    limits = "games=2, seed=1, move_seconds=0.5"
    assert "took more than 0.5 s" in lite.value(f"str(c8.compare(stuck, {limits}))")
    lite.python(HAND_INS)
    forfeits = "{row.name: row.forfeits for row in result.rows}"
    graded = lite.python(f"result = c8.grade('class', {limits}, confine=False)", forfeits)
    assert graded == {"ann": 0, "bob": 2, "cy": 2}
    ranked = lite.python(f"result = c8.tournament([stuck, 'easy', 'medium'], {limits})", forfeits)
    assert ranked == {"stuck": 4, "easy": 0, "medium": 0}


def complete_names_and_show_errors(lite):
    assert [name.split(".")[-1] for name in lite.completions("str.isal")] == ["isalnum", "isalpha"]
    lite.start("c8.play('nobody')", 1)
    lite.finish()
    assert "'nobody'" in "".join(lite.outputs(1)[0]["traceback"])


def run_every_cell(lite, notebook):
    lite.open(notebook.name)
    cells = nbformat.read(notebook, 4).cells
    assert lite.sources() == [cell.source for cell in cells]
    for at, cell in enumerate(cells):
        if cell.cell_type != "code":
            continue
        start = time.monotonic()
        lite.start(None, at)
        lite.finish()
        print(f"{notebook.name}, cell {at}: {time.monotonic() - start:.1f} s")
        outputs = lite.outputs(at)
        assert [o for o in outputs if "traceback" in o or o.get("name") == "stderr"] == []
        assert outputs or not cell.outputs
        if any(WIDGET in output.get("data", {}) for output in outputs):
            lite.cell(at).locator(".crazy8").first.wait_for(state="attached")
    lite.close_notebook()
