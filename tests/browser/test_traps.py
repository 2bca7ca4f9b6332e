"""What notebooks do to widgets: second views, busy and dead kernels, reloads and exports."""

import subprocess
import sys

import nbformat
import pytest
from hosts import private_environment
from lab import PANEL, write_notebook
from player import button, expect, hand, playable, status

TABLE = "import crazy8_widget as c8; t = c8.play(seed=3); t"
WIDGET = "application/vnd.jupyter.widget-view+json"


def test_two_views_of_one_table_stay_in_step(lab):
    one, two = lab.show(TABLE), lab.show("t", 1)
    button(one, "2 of hearts").click()
    expect(status(two)).to_contain_text("Computer")
    assert hand(one) == hand(two)
    button(two, "Undo").click()
    expect(button(one, "2 of hearts")).to_be_visible()


def test_hiding_one_table_leaves_another_whole(lab):
    hidden, shown = lab.show(TABLE), lab.show("c8.play(seed=3)", 1)
    before = shown.locator(".c8-near-side").screenshot()
    hidden.evaluate("(el) => { el.style.visibility = 'hidden' }")
    assert shown.locator(".c8-near-side").screenshot() == before
    hidden.evaluate("(el) => { el.style.display = 'none' }")
    assert lab.page.locator(".crazy8 [id]").count() == 0
    button(shown, "2 of hearts").click()
    expect(status(shown)).to_contain_text("Computer")
    assert lab.value("len(t.game.log.moves)") == 0


def test_a_click_behind_a_running_cell_says_that_python_is_busy(lab):
    table = lab.show(TABLE)
    lab.start("import time; time.sleep(4)", 1)
    button(table, "2 of hearts").click()
    expect(status(table)).to_contain_text("Python is busy")
    lab.finish()
    expect(status(table)).to_contain_text("Your turn")
    assert lab.value("str(t.game.log.moves[0])") == "2H"


def test_after_a_restart_the_table_says_to_run_its_cell_again(own_lab):
    table = own_lab.show(TABLE)
    own_lab.page.evaluate(f"async () => {{ await {PANEL}.sessionContext.restartKernel() }}")
    own_lab.wait_for_kernel()
    playable(table).first.click()
    expect(status(table)).to_contain_text("run this cell again")
    table = own_lab.show(None)
    playable(table).first.click()
    expect(status(table)).to_contain_text("Computer")
    assert own_lab.errors == []


def test_a_game_goes_on_after_a_page_reload(own_lab):
    table = own_lab.show(TABLE)
    button(table, "2 of hearts").click()
    expect(status(table)).to_contain_text("Computer")
    before = hand(table)
    own_lab.command("docmanager:save")
    own_lab.page.reload()
    expect(status(table)).to_contain_text("Your turn", timeout=60_000)
    assert hand(table) == before
    button(table, "Undo").click()
    expect(button(table, "2 of hearts")).to_be_visible()


def nbconvert(folder, *options, keep_state=False):
    command = [sys.executable, "-m", "nbconvert", "--execute", *options]
    command.append(f"--ExecutePreprocessor.store_widget_state={keep_state}")
    subprocess.run(command, cwd=folder, env=private_environment(folder), check=True)


def reopen(lab, trusted, kept):
    """Open a notebook that another kernel ran. `kept` is how much of its widget was saved."""
    folder = lab.folder
    path = folder / f"reopened-{trusted}-{kept}.ipynb"
    write_notebook(path, f"{TABLE} # {path.name}")
    nbconvert(folder, "--inplace", path.name, keep_state=kept == "state")
    notebook = nbformat.read(path, 4)
    if kept == "picture":
        del notebook.cells[0].outputs[0].data[WIDGET]
    nbformat.write(notebook, path)
    if trusted:
        trust = [sys.executable, "-m", "nbformat.sign", path.name]
        subprocess.run(trust, cwd=folder, env=private_environment(folder), check=True)
    lab.switch_to(path.name)
    assert lab.page.evaluate(f"{PANEL}.model.cells.get(0).trusted") == trusted


@pytest.mark.parametrize(
    ("trusted", "kept"), [(True, "picture"), (False, "picture"), (False, "view")]
)
def test_a_reopened_notebook_shows_the_still_picture(own_lab, trusted, kept):
    reopen(own_lab, trusted, kept)
    picture = own_lab.cell(0).get_by_role("img", name="You to play")
    expect(picture).to_be_visible()
    assert picture.evaluate("(img) => img.naturalWidth") == 480


def test_a_table_restored_from_saved_state_says_to_run_its_cell_again(own_lab):
    reopen(own_lab, True, "state")
    table = own_lab.cell(0).locator(".crazy8")
    playable(table).first.click()
    expect(status(table)).to_contain_text("run this cell again")


def test_nbconvert_html_shows_the_picture_with_no_network(new_page, tmp_path):
    write_notebook(tmp_path / "game.ipynb", TABLE)
    nbconvert(tmp_path, "--to", "html", "game.ipynb")
    page = new_page(offline=True)
    page.route("http*://**", lambda route: route.abort())
    page.goto((tmp_path / "game.html").as_uri())
    picture = page.get_by_role("img", name="You to play")
    expect(picture).to_be_visible()
    assert picture.evaluate("(img) => img.naturalWidth") == 480


def test_a_contests_progress_bar_shows_and_leaves_no_widget_behind(lab):
    bot = "import time\ndef slow(view): time.sleep(0.005); return view.legal_moves[0]\n"
    lab.start(f"{bot}c8.compare(slow, 'medium', games=40, jobs=1)")
    expect(lab.cell(0)).to_contain_text("/40 [")
    lab.finish()
    assert WIDGET not in lab.page.evaluate(f"JSON.stringify({PANEL}.model.cells.get(0).toJSON())")
