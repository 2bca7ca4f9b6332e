"""`crazy8` with no command: JupyterLab, on a copy of the notebooks."""

import argparse
import importlib.util
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from ..language.choice import environment_language, read_language
from . import notebooks

HELP = "copy the notebooks into a folder, and open JupyterLab there"
USAGE = "crazy8 [--dir FOLDER] [--language CODE] [JUPYTERLAB OPTIONS]"
# The simple interface starts with the file browser shut, which on a phone would fill the screen.
# A workspace of its own leaves the user's layout alone.
_FIRST_PAGE = "/doc/workspaces/crazy8/tree/1-play.ipynb"
_PYTHON = (sys.executable, "-P", "-m")  # Without -P, a random.py in the working folder would run.
_CONFIG = Path(__file__).with_name("jupyter")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's own arguments."""
    parser.add_argument(
        "--dir",
        "--notebook-dir",
        type=Path,
        default=notebooks.DEFAULT_FOLDER,
        metavar="FOLDER",
        help=notebooks.FOLDER_HELP,
    )
    parser.add_argument("--language", metavar="CODE", help="the language that players read")


def parse_arguments(words: Sequence[str]) -> argparse.Namespace:
    """Read the command's own arguments. All others are JupyterLab's, and go in `options`."""
    parser = argparse.ArgumentParser("crazy8", add_help=False, allow_abbrev=False)
    add_arguments(parser)
    arguments, options = parser.parse_known_args(words)
    arguments.options = options
    return arguments


def run(arguments: argparse.Namespace) -> int:
    """Copy the notebooks that the folder lacks, and start JupyterLab."""
    if importlib.util.find_spec("jupyterlab") is None:
        raise ValueError(
            "JupyterLab is not installed. Get it with `pip install jupyterlab`, "
            'or in the checkout with `pip install ".[lab]"`.'
        )
    _pass_language_on(arguments.language)
    folder = arguments.dir.expanduser()
    notebooks.copy_missing(folder)
    _trust_fresh_copies()
    _add_config()
    command = _jupyterlab_command(folder, arguments.options)
    is_windows = os.name == "nt"
    if is_windows:
        # Windows cannot replace a process, so JupyterLab runs as a child. Ctrl+C reaches both. This
        # process ignores it, and so waits while JupyterLab shuts itself down.
        signal.signal(signal.SIGINT, lambda *_: None)
        return subprocess.call(command)
    # Replace this process with JupyterLab, so that Ctrl+C and a container's stop signal reach
    # JupyterLab directly. This call never returns.
    os.execv(sys.executable, command)


def _pass_language_on(code: str | None) -> None:
    """Set the environment variable from which JupyterLab's kernels take their language.

    With no `code`, the variable stays as it is. Either way, an unknown language raises ValueError
    before anything starts.
    """
    if code is None:
        environment_language()  # It is called only to check the variable's value.
    else:
        os.environ["CRAZY8_LANGUAGE"] = read_language(code)


def _trust_fresh_copies() -> None:
    """Sign the package's notebooks, because a reload shows a widget only in a trusted notebook.

    Jupyter signs a notebook's content, not its path. So the signature holds for a fresh copy, but
    not for a copy that anyone has changed.
    """
    originals = [file for file in notebooks.originals() if file.suffix == ".ipynb"]
    command = [*_PYTHON, "nbformat.sign", *map(str, originals)]
    signing = subprocess.run(command, capture_output=True)
    if signing.returncode != 0:
        print("crazy8: `jupyter trust` failed, so a reload may show a picture.", file=sys.stderr)


def _add_config() -> None:
    """Add this package's settings for JupyterLab, last in the search, so that the user's win."""
    from jupyter_core.paths import jupyter_config_path

    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join([*jupyter_config_path(), str(_CONFIG)])


def _jupyterlab_command(folder: Path, options: list[str]) -> list[str]:
    """Return the command that starts JupyterLab in `folder`. The user's `options` override ours."""
    command = [*_PYTHON, "jupyterlab", *options]
    # An option may be `--name=value` or `--name value`, so names are sought in the joined text.
    options_text = " ".join(options)
    has_own_root = "root_dir" in options_text
    for name, value in _settings(folder, has_own_root).items():
        is_set_by_user = name in options_text
        if not is_set_by_user:
            command.append(f"--{name}={value}")
    # JupyterLab refuses to start as the root user without --allow-root. Windows has no `geteuid`.
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if is_root and "--allow-root" not in options:
        warning = "you are root, so JupyterLab gets --allow-root, and every notebook runs as root."
        print(f"crazy8: {warning}", file=sys.stderr, flush=True)
        command.append("--allow-root")
    return command


def _settings(folder: Path, has_own_root: bool) -> dict[str, object]:
    """Return the settings that JupyterLab is started with, by their names on its command line.

    JupyterLab is to open in `folder`, unless `has_own_root` says that the user's options name a
    root folder.
    """
    settings: dict[str, object] = {
        # Set as a default URL, the notebook opens from the printed link too, as in a container.
        "LabApp.default_url": _FIRST_PAGE,
        "ServerApp.contents_manager_class": f"{__package__}.saved_widgets.Contents",
    }
    if not has_own_root:
        # Jupyter has four settings for the folder. If one were left out, the user's config file
        # could set it, and lead JupyterLab to another folder.
        for owner in ("ServerApp", "FileContentsManager"):
            settings[f"{owner}.root_dir"] = folder.resolve()
            settings[f"{owner}.preferred_dir"] = folder.resolve()
    return settings
