"""`crazy8 refresh`."""

import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from crazy8_widget.cli import main

# A click, which is what makes a table save itself.
CLICKED = """import crazy8_widget as c8
table = c8.play(seed=1)
move = str(table.game.legal_moves()[0])
table._receive({"revision": table.scene["revision"], "action": "move", "move": move})
assert table.game.log.moves
table"""


def write(path, *cells, **metadata):
    cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    nbformat.write(new_notebook(cells=cells, metadata=metadata), path)
    return path


def refusal(path, capsys):
    before = path.read_bytes()
    assert main(["refresh", str(path)]) == 1
    assert path.read_bytes() == before
    return capsys.readouterr().err


def test_outputs_are_renewed_as_nbval_would_run_them_and_all_else_stays(
    tmp_path, home, monkeypatch
):
    monkeypatch.setenv("CRAZY8_SEED", "")
    kept = {"rise": {"theme": "sky"}, "language_info": {"name": "python", "version": "3.0"}}
    cells = [
        new_markdown_cell("Règles ♥", metadata={"slideshow": {"slide_type": "slide"}}),
        new_code_cell(CLICKED, metadata={"editable": False}),
        new_code_cell("# NBVAL_SKIP\ninput()", outputs=[new_output("stream", text="Kim")]),
        new_code_cell("input()", metadata={"tags": ["nbval-skip"]}),
        new_code_cell("# NBVAL_RAISES_EXCEPTION\n1 / 0"),
        new_code_cell(
            "import os\nos.path.exists('a.ipynb')", metadata={"tags": ["skip-execution"]}
        ),
    ]
    path, link = write(tmp_path / "a.ipynb", *cells, widgets={}, **kept), tmp_path / "link.ipynb"
    path.write_text(path.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    path.chmod(0o640)
    link.symlink_to(path)
    assert main(["refresh", str(link)]) == 0
    saved = nbformat.read(path, 4)
    assert saved.metadata == kept
    assert [(c.id, c.source, c.metadata) for c in saved.cells] == [
        (c.id, c.source, c.metadata) for c in cells
    ]
    _, table, skipped, tagged, raising, last = saved.cells
    assert set(table.outputs[0].data) == {"image/svg+xml", "text/html", "text/plain"}
    assert (skipped, tagged) == (cells[2], cells[3])
    assert raising.outputs[0].ename == "ZeroDivisionError"
    assert last.outputs[0].data == {"text/plain": "True"}
    assert path.stat().st_mode & 0o777 == 0o640
    assert not home.exists()


def test_cleared_outputs_are_kept_unless_nbval_ignores_the_cell(tmp_path):
    frames = "from IPython.display import clear_output\nprint(1)\nclear_output()\nprint(2)"
    path = write(tmp_path / "a.ipynb", frames, f"# NBVAL_IGNORE_OUTPUT\n{frames}")
    assert main(["refresh", str(path)]) == 0
    assert [cell.outputs[0].text for cell in nbformat.read(path, 4).cells] == ["1\n2\n", "2\n"]


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("x = 1 / 0", "raised ZeroDivisionError: division by zero\n    x = 1 / 0\n"),
        ("import ipywidgets as w\n_ = w.interact(lambda n=0: 1 / n)", "raised ZeroDivisionError"),
        ("import time; time.time()", "Make it repeat, or mark it"),
        (
            "from crazy8_widget import Card\ndisplay(1, display_id=True).update(Card('5D'))",
            "updates a picture",
        ),
        ("import os; os._exit(1)", "ended the kernel.\n    import os; os._exit(1)\n"),
    ],
)
def test_a_failing_cell_is_shown(tmp_path, capsys, source, said):
    assert said in refusal(write(tmp_path / "a.ipynb", "1", source, "2"), capsys)


def test_an_edit_made_while_it_runs_is_kept(tmp_path, capsys):
    path = write(tmp_path / "a.ipynb", "__import__('pathlib').Path('a.ipynb').write_text('edit')")
    assert main(["refresh", str(path)]) == 1
    assert path.read_text() == "edit"
    assert "saved it while it ran" in capsys.readouterr().err


def test_a_folder_where_nbval_cannot_run_is_no_success(tmp_path, capsys):
    (tmp_path / "conftest.py").write_text("import left_at_home")
    assert "left_at_home" in refusal(write(tmp_path / "a.ipynb", "1"), capsys)


def test_a_missing_kernel_is_named(tmp_path, capsys):
    path = write(tmp_path / "a.ipynb", "1", kernelspec={"name": "class", "display_name": "Class"})
    assert "kernel, 'class', is not installed" in refusal(path, capsys)


@pytest.mark.parametrize(
    "data",
    [b"", b"print(1)", b"\xff\xfe\x00", b"[]", b"{}", json.dumps({"nbformat": 4}).encode()],
)
def test_what_is_not_a_notebook_is_refused(tmp_path, capsys, data):
    (tmp_path / "a.ipynb").write_bytes(data)
    assert "not a valid notebook" in refusal(tmp_path / "a.ipynb", capsys)


def test_one_bad_path_does_not_stop_the_rest(tmp_path, capsys):
    good = write(tmp_path / "good.ipynb", "6 * 7")
    assert main(["refresh", str(tmp_path / "lost.ipynb"), str(tmp_path), str(good)]) == 1
    assert "lost.ipynb was not changed. No such file" in capsys.readouterr().err
    assert nbformat.read(good, 4).cells[0].outputs[0].data == {"text/plain": "42"}


def test_a_missing_extra_is_named(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "nbval", None)
    assert main(["refresh", "a.ipynb"]) == 2
    assert "[check] extra. Get what it lacks with `pip install nbval`" in capsys.readouterr().err


def test_each_kind_of_output_says_what_its_author_wrote(tmp_path, capsys):
    path = write(
        tmp_path / "a.ipynb",
        "import warnings, ipywidgets as w, crazy8_widget as c8\nhand = c8.Hand('5D')",
        "print('Ann'); display(hand); print('Bob'); display(hand)",
        "warnings.warn('Take care')",
        "display('wait', display_id=True).update('done')",
        "w.VBox([w.Tab([c8.position('5D', '5C')]), w.IntSlider()])",
        "%time object()",
    )
    assert main(["refresh", str(path)]) == 0
    _, named, warned, updated, boxed, _ = (cell.outputs for cell in nbformat.read(path, 4).cells)
    assert [output.get("text") for output in named] == ["Ann\n", None, "Bob\n", None]
    assert warned[0].text.startswith("UserWarning: Take care")
    assert updated[0].data == {"text/plain": "'done'"}
    assert all("Top card 5C" in boxed[0].data[kind] for kind in ("text/html", "image/svg+xml"))
    assert "Cell 5: left out IntSlider" in capsys.readouterr().out
    assert [file.name for file in tmp_path.iterdir()] == ["a.ipynb"]


def test_an_endless_cell_is_stopped_by_the_clock_or_by_ctrl_c(tmp_path, capsys):
    path = write(tmp_path / "a.ipynb", "open('started', 'w').close()\nwhile True: pass")
    assert main(["refresh", "--timeout", "1", str(path)]) == 1
    assert "ran for over 1 s" in capsys.readouterr().err
    (tmp_path / "started").unlink()
    with subprocess.Popen(
        [Path(sys.executable).with_name("crazy8"), "refresh", path],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        while not (tmp_path / "started").exists() and command.poll() is None:
            time.sleep(0.05)
        command.send_signal(signal.SIGINT)
        assert b"Traceback" not in command.communicate()[1]
    assert command.returncode == 130
