"""The table in the other places where notebooks run."""

import sys

import hosts
from lab import wait_for_kernel, watch, write_notebook
from player import button, choose, expect, play_out

SHORT_GAME = "c8.play(seed=3, rules=c8.Rules(hand_size=5, draw_limit=1))"
CELL = f"import crazy8_widget as c8\n{SHORT_GAME}"
MARIMO_APP = f"""import marimo
app = marimo.App()

@app.cell
def _():
    import crazy8_widget as c8
    {SHORT_GAME}
    return
"""


def play_a_game(page):
    errors, table = watch(page), page.locator(".crazy8")
    button(table, "Settings").click(timeout=90_000)
    choose(table, "Speed of play", "Instant")
    page.keyboard.press("Escape")
    assert play_out(table) > 3
    expect(table.locator(".c8-ending")).to_contain_text("Games won")
    expect(button(table, "Play again")).to_be_focused()
    expect(table).to_have_css("background-color", "rgb(20, 85, 53)")
    assert errors == []


def test_notebook_7(new_page, tmp_path):
    write_notebook(tmp_path / "play.ipynb", CELL)
    with hosts.jupyter("notebook", tmp_path) as address:
        page = new_page()
        page.goto(f"{address}/notebooks/play.ipynb?token={hosts.TOKEN}")
        wait_for_kernel(page)
        page.locator(".jp-Cell .cm-content").first.click()
        page.keyboard.press("Control+Enter")
        play_a_game(page)


def test_voila(new_page, tmp_path):
    write_notebook(tmp_path / "play.ipynb", CELL)
    command = [sys.executable, "-m", "voila", "play.ipynb", "--no-browser", "--port={port}"]
    with hosts.serve([*command, "--Voila.ip=127.0.0.1"], tmp_path) as address:
        page = new_page()
        page.goto(address)
        play_a_game(page)


def test_marimo(new_page, tmp_path):
    (tmp_path / "app.py").write_text(MARIMO_APP)
    command = [sys.executable, "-m", "marimo", "run", "app.py", "--headless", "--port={port}"]
    with hosts.serve(command, tmp_path, MARIMO_SKIP_UPDATE_CHECK="1") as address:
        page = new_page()
        page.goto(address)
        play_a_game(page)
