"""The `crazy8` command."""

import importlib.util
import os
import subprocess
import sys
from importlib.metadata import version

import nbformat
import pytest
from nbformat.sign import NotebookNotary

from crazy8_widget.cli import main


@pytest.fixture
def started(monkeypatch, tmp_path):
    """The commands that `crazy8` would have become."""
    commands = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(tmp_path / "config"))
    monkeypatch.setattr(os, "execv", lambda _, command: commands.append(command))
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    return commands


def test_notebooks_are_copied_once_and_edits_are_kept(started, tmp_path):
    folder = tmp_path / "crazy8-notebooks"
    main([])
    assert len(list(folder.glob("*.ipynb"))) == 9
    (folder / "1-play.ipynb").write_text("mine")
    (folder / "sample-games.c8").unlink()
    main([])
    assert (folder / "1-play.ipynb").read_text() == "mine"
    assert (folder / "sample-games.c8").exists()


def test_options_go_on_to_jupyterlab_which_keeps_its_own_address_and_token(started, tmp_path):
    main(["--dir", "class", "--port", "9999", "--no-browser"])
    assert started[0][1:] == [
        *["-P", "-m", "jupyterlab", "--port", "9999", "--no-browser"],
        "--LabApp.default_url=/doc/workspaces/crazy8/tree/1-play.ipynb",
        "--ServerApp.contents_manager_class=crazy8_widget.cli.saved_widgets.Contents",
        f"--ServerApp.root_dir={tmp_path / 'class'}",
        f"--ServerApp.preferred_dir={tmp_path / 'class'}",
        f"--FileContentsManager.root_dir={tmp_path / 'class'}",
        f"--FileContentsManager.preferred_dir={tmp_path / 'class'}",
    ]
    assert os.environ["JUPYTER_CONFIG_PATH"].startswith(f"{tmp_path / 'config'}{os.pathsep}")


def test_only_fresh_copies_are_trusted(started, tmp_path):
    main(["notebooks", "."])
    changed = tmp_path / "1-play.ipynb"
    changed.write_bytes(changed.read_bytes().replace(b"c8.play()", b"print(1)"))
    main(["--dir", "."])
    check = NotebookNotary(data_dir=str(tmp_path / "data")).check_signature
    assert not check(nbformat.read(changed, 4))
    assert check(nbformat.read(tmp_path / "2-solitaire.ipynb", 4))


def test_notebooks_only_copies_and_needs_no_jupyterlab(started, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    assert main(["notebooks"]) == 0
    assert [file.name for file in tmp_path.iterdir()] == ["crazy8-notebooks"]
    (tmp_path / "1-play.ipynb").write_text("mine")
    assert (main(["notebooks", "."]), started) == (0, [])
    assert "Kept your 1-play.ipynb\nCopied 2-solitaire.ipynb" in capsys.readouterr().out
    assert main(["notebooks", "1-play.ipynb"]) == 2
    assert (tmp_path / "1-play.ipynb").read_text() == "mine"


def test_the_version_is_the_installed_one(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"crazy8 {version('crazy8-widget')}\n"


def test_root_is_allowed(started, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    main([])
    assert "--allow-root" in started[0]


def test_without_jupyterlab_it_says_how_to_get_it(started, monkeypatch, capsys):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    assert (main([]), started) == (2, [])
    assert 'pip install ".[lab]"' in capsys.readouterr().err


def test_check_sets_the_exit_status(cases, capsys):
    assert main(["check", str(cases / "logs/clean.c8")]) == 0
    assert main(["check", str(cases / "logs")]) == 1
    assert "illegal-move.c8:9: The 2 of clubs does not go on" in capsys.readouterr().out


def test_html_writes_the_game_asked_for_or_says_why_not(cases, tmp_path, capsys):
    logs, page = tmp_path / "two.c8", tmp_path / "two.html"
    text = (cases / "logs/clean.c8").read_text()
    logs.write_text(text.replace("Bob plays 9D", "Bob plays 2C") + text.replace("Ann", "Zoe"))
    assert (main(["html", str(logs)]), page.exists()) == (2, False)
    assert "does not go on" in capsys.readouterr().err
    assert main(["html", str(logs), "--game", "2"]) == 0
    assert "Zoe played the 5 of diamonds." in page.read_text()
    assert main(["html", str(tmp_path / "missing.c8")]) == 2


def test_html_replaces_another_page_only_when_it_is_named(cases, tmp_path, capsys):
    log, page = tmp_path / "index.c8", tmp_path / "index.html"
    log.write_text((cases / "logs/clean.c8").read_text())
    page.write_text("<h1>My course</h1>")
    assert (main(["html", str(log)]), page.read_text()) == (2, "<h1>My course</h1>")
    assert "Name one with -o" in capsys.readouterr().err
    assert main(["html", str(log), "-o", str(page)]) == 0
    log.write_text(log.read_text().replace("Ann", "Zoe"))
    assert main(["html", str(log)]) == 0
    assert "Zoe played" in page.read_text()


def test_a_tournament_runs_on_a_folder(tmp_path):
    for name in ("ann", "bob"):
        (tmp_path / f"{name}.py").write_text("def bot(view): return view.legal_moves[0]")
    csv = tmp_path / "standings.csv"
    assert (
        main(["tournament", str(tmp_path), "--games", "4", "--jobs", "1", "--csv", str(csv)]) == 0
    )
    assert len(csv.read_text(encoding="utf-8-sig").splitlines()) == 3


def test_starting_loads_no_library_and_no_command_s_machinery():
    code = "import sys, crazy8_widget.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    slow = {
        "anywidget",
        "chardet",
        "filelock",
        "crazy8_widget.classroom.arena",
        "crazy8_widget.screens",
    }
    assert slow.isdisjoint(loaded)


def test_a_users_own_labconfig_wins_and_root_is_told(started, tmp_path, monkeypatch, capsys):
    from jupyter_core.paths import jupyter_config_path

    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path / "own"))
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    (tmp_path / "random.py").write_text("raise SystemExit('the working folder was imported')")
    main([])
    search = jupyter_config_path()
    ours = next(at for at, folder in enumerate(search) if folder.endswith("cli/jupyter"))
    assert search.index(str(tmp_path / "own")) < ours
    said = capsys.readouterr().err
    assert "--allow-root" in said
    assert "failed" not in said


def test_the_language_goes_to_jupyterlabs_kernels_and_not_to_its_options(started, monkeypatch):
    monkeypatch.setenv("CRAZY8_LANGUAGE", "en")
    main(["--language", "es"])
    assert os.environ["CRAZY8_LANGUAGE"] == "es"
    assert "--language" not in started[0]
