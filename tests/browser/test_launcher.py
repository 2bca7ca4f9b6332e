"""JupyterLab as the `crazy8` command starts it."""

import json
import sys
from contextlib import suppress
from pathlib import Path

import hosts
import pytest
from lab import KERNEL, PANEL, Lab, wait_for_kernel
from player import button, expect, focus_label, hand, status, take_turn

CRAZY8 = [Path(sys.executable).with_name("crazy8"), "--port={port}", *hosts.QUIET]
AUTOSAVE = {"docmanager-extension/plugin": {}}
TABLE = "import crazy8_widget as c8; t = c8.play(seed=3); t"
GO_ON = "run this cell again, then press Resume"


@pytest.fixture(scope="module")
def launched(tmp_path_factory):
    """Started by a user whose own config points JupyterLab at other folders."""
    folder, elsewhere = tmp_path_factory.mktemp("launched"), str(tmp_path_factory.mktemp("own"))
    places = {"root_dir": elsewhere, "preferred_dir": elsewhere}
    config = folder / ".home/config/jupyter_server_config.json"
    config.parent.mkdir(parents=True)
    config.write_text(json.dumps({"ServerApp": places, "FileContentsManager": places}))
    with hosts.serve(CRAZY8, folder, AUTOSAVE) as address:
        yield address, folder / "crazy8-notebooks"


def test_a_cell_run_before_the_kernel_starts_says_so(new_page, launched):
    page = new_page()
    # The request for a kernel is never answered.
    page.route("**/api/sessions*", lambda to: to.request.method == "POST" or to.continue_())
    page.goto(f"{launched[0]}/?token={hosts.TOKEN}")
    page.locator(".jp-CodeCell .cm-content").first.click(timeout=90_000)
    page.keyboard.press("Shift+Enter")
    expect(page.get_by_text("is still initializing")).to_be_visible()


def test_the_first_page_suits_a_phone_and_a_laptops_keyboard(new_page, launched):
    page = new_page(viewport={"width": 360, "height": 680})
    page.goto(f"{launched[0]}/?token={hosts.TOKEN}")
    wait_for_kernel(page)
    assert page.locator(".jp-NotebookPanel").bounding_box()["width"] > 280
    page.set_viewport_size({"width": 1366, "height": 680})
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".crazy8")).to_be_in_viewport(ratio=0.99, timeout=60_000)
    expect(page.get_by_role("strong").get_by_text("By keyboard")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("ArrowDown")
    assert " of " in focus_label(page)
    page.evaluate(f"async () => {{ await {PANEL}.sessionContext.shutdown() }}")


def autosaved(lab):
    lab.page.wait_for_function(f"!{PANEL}.model.dirty", timeout=60_000)


def test_a_table_outlasts_a_reload_and_then_its_kernel(new_page, launched):
    lab = Lab(new_page(), *launched, "2-solitaire.ipynb")
    lab.speed("Instant")
    table = lab.show(TABLE, 1)
    autosaved(lab)
    lab.page.reload()
    expect(status(table)).to_contain_text("Your turn", timeout=60_000)
    autosaved(lab)
    take_turn(table)
    expect(status(table)).to_contain_text("Computer")
    expect(table).not_to_contain_text("has stopped")
    last = hand(table)
    autosaved(lab)
    lab.close()
    for _day in range(2):
        lab = Lab(new_page(), *launched, "2-solitaire.ipynb")
        table = lab.cell(1).locator(".crazy8")
        expect(table.get_by_role("alert").first).to_contain_text(GO_ON, timeout=60_000)
        assert hand(table) == last
        lab.command("docmanager:save")
        assert lab.errors == []
        lab.close()


class Network:
    """The page's connections to its kernel, which a test can cut."""

    def __init__(self, page):
        self.sockets, self.is_down, self.loses = [], False, None
        page.route_web_socket("**/api/kernels/**", self._connect)

    def _connect(self, socket):
        if self.is_down:
            socket.close(code=4000)
            return
        server = socket.connect_to_server()
        socket.on_message(lambda data: self.loses == "requests" or server.send(data))
        server.on_message(lambda data: self.loses == "answers" or socket.send(data))
        self.sockets += [socket, server]

    def cut(self):
        self.is_down = True
        while self.sockets:
            with suppress(Exception):
                self.sockets.pop(0).close(code=4000)

    def mend(self):
        self.is_down, self.loses = False, None


def test_a_click_in_a_network_cut_is_played_once(new_page, launched):
    page = new_page()
    network = Network(page)
    lab = Lab(page, *launched)
    lab.speed("Instant")
    for loses in ("requests", "answers"):
        table = lab.show(TABLE)
        network.loses = loses
        button(table, "2 of hearts").click()
        expect(status(table)).to_contain_text("Python has not answered")
        network.cut()
        expect(status(table)).to_contain_text("connection to Python is down")
        expect(table).not_to_contain_text("run this cell")
        network.mend()
        expect(status(table)).to_contain_text("Computer", timeout=60_000)
        assert lab.value("[str(e.move) for e in t.game.view().history if e.seat == 0]") == ["2H"]
    lab.close()


def test_a_stuck_bot_is_interrupted_and_a_dead_kernel_is_told_at_once(new_page, launched):
    lab = Lab(new_page(), *launched)
    lab.speed("Instant")
    table = lab.show(
        "import time\ndef bot(view):\n  while 1: time.sleep(0.1)\nc8.play(bot, seed=3)"
    )
    button(table, "2 of hearts").click()
    expect(status(table)).to_contain_text("interrupt the kernel")
    expect(table).not_to_contain_text("run this cell")
    lab.command("kernelmenu:interrupt")
    expect(status(table)).to_contain_text("Your turn")
    lesson = lab.show("c8.position('5D 9S', '5C')", 1)
    lab.page.evaluate(f"() => {{ {KERNEL}.requestExecute({{ code: 'import os; os._exit(1)' }}) }}")
    expect(table).to_contain_text(GO_ON, timeout=60_000)
    expect(lesson).to_contain_text("To go on, run this cell again.")
    lab.close()


BOXES = [
    "w.HBox([t(), w.Button()])",
    "w.HBox([t(), t()])",
    "w.HBox([w.VBox([t()]), w.Label('beside')])",
    "w.VBox([t()], layout={'align_items': 'center'})",
    "w.GridBox([t(), t()], layout={'grid_template_columns': 'auto auto'})",
    "w.GridBox([t(), t()], layout={'grid_template_columns': '1fr 1fr'})",
    "w.Tab([t()])",
    "w.Accordion([t()], selected_index=0)",
    "w.AppLayout(center=t(), left_sidebar=w.Button())",
    "w.HBox([(out := w.Output()), w.Button()])",
]


def test_a_widget_fits_every_container(new_page, launched):
    lab = Lab(new_page(), *launched)
    lab.python("import ipywidgets as w; t = c8.play")
    for box in BOXES:
        fill = "\nwith out: display(t())" if "out :=" in box else ""
        tables = lab.show(f"display({box}){fill}")
        expect(tables).to_have_count(2 if "t(), t()" in box else 1)
        cell = lab.cell(0).bounding_box()
        for table in tables.all():
            place = table.bounding_box()
            assert place["width"] > 400, box
            assert place["x"] + place["width"] <= cell["x"] + cell["width"], box
    lab.close()


def test_two_peoples_cards_are_covered_once_their_kernel_has_gone(new_page, launched):
    lab = Lab(new_page(), *launched)
    for _run in range(3):
        table = lab.show("c8.play(c8.Player('Bob'), name='Ann', seed=3)")
    button(table, "Show my cards").click()
    expect(button(table, "2 of hearts")).to_be_visible()
    autosaved(lab)
    saved = (lab.folder / lab.name).read_text(encoding="utf-8")
    assert (saved.count('"_esm"'), saved.count('"2H"')) == (1, 0)
    lab.page.evaluate(f"async () => {{ await {KERNEL}.restart() }}")
    lab.page.reload()
    expect(table).to_contain_text("Ann is next", timeout=60_000)
    expect(table.locator(".c8-open")).to_have_count(0)


def test_an_unsigned_notebooks_saved_javascript_does_not_run(new_page, launched):
    lab = Lab(new_page(), *launched)
    script = "window.ran = true; export default { render({ el }) { el.append('!') } }"
    lab.start(f"import anywidget\nclass Own(anywidget.AnyWidget):\n  _esm = {script!r}\nOwn()")
    lab.page.wait_for_function("window.ran")
    autosaved(lab)
    text = (lab.folder / lab.name).read_text(encoding="utf-8")
    assert text.count("window.ran") == 2
    lab.close()
    (lab.folder / "hand-in.ipynb").write_text(text.replace("the last cell", "by a student"))
    lab = Lab(new_page(), *launched, "hand-in.ipynb")
    lab.show("c8.play()", 1)
    assert lab.page.evaluate("window.ran") is None
    lab.close()
