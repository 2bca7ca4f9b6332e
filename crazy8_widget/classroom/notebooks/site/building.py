"""Setting JupyterLite up and having it build, in a scratch folder until the last step."""

import importlib.metadata
import importlib.util
import json
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ....language import ENGLISH
from .contents import SiteContents, choose_contents
from .output import check_output, replace_output
from .packages import download_wheels, install_packages
from .runtime import VERSION, install_runtime, run_tool

_TOOLS = ("jupyterlite_core", "jupyterlite_pyodide_kernel", "jupyter_server", "pip")
_NOTICE = f"""\
static/pyodide/ holds Pyodide {VERSION}, unchanged, under the Mozilla Public License 2.0.
  Licence: https://www.mozilla.org/MPL/2.0/
  Source:  https://github.com/pyodide/pyodide/tree/{VERSION}
Pyodide includes CPython, under the licence at https://docs.python.org/3/license.html.

Each package beside it is under its own licence, which is in its .dist-info folder.

JupyterLite and JupyterLab are under the 3-clause BSD licence. The files named
third-party-licenses.json, in build/ and extensions/, cover what they include.
"""


def build_site(
    folder: Path, sources: Sequence[Path], pyodide: Path | None = None, language: str = ENGLISH
) -> SiteContents:
    """Build a JupyterLite site in `folder`. Return what was published, and what was not.

    `sources` are the notebooks, their folders and other files to publish. `pyodide` is Pyodide's
    npm archive, if the user has it already. Players read `language`. The site is built in a scratch
    folder, so a failure leaves `folder` as it was.
    """
    folder = folder.resolve()
    check_tools()
    check_output(folder)
    contents = choose_contents(sources, folder)
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch).resolve()
        contents.copy_to(work / "files")
        runtime = work / "static" / "pyodide"
        downloads = work / "downloads"
        runtime.mkdir(parents=True)
        downloads.mkdir()
        lock = install_runtime(runtime, pyodide)
        wheels = download_wheels(downloads, lock)
        packages = install_packages(runtime, wheels, lock)
        site = build_lite(work, wheels, packages, contents.first_notebook, language)
        (site / "NOTICE.txt").write_text(_NOTICE, encoding="utf-8")
        (site / ".nojekyll").touch()  # Or GitHub Pages leaves out names that start with "_".
        replace_output(folder, site)
    return contents


def check_tools() -> None:
    """Raise ValueError, saying what to install, if a tool that builds the site is missing."""
    missing = [name for name in _TOOLS if importlib.util.find_spec(name) is None]
    if missing:
        raise ValueError(
            f"Building a site needs {missing[0]}, which comes with the extra [site]. In the "
            'checkout, run `pip install ".[site]"`; or put [site] after the name of the wheel.'
        )


def build_lite(
    folder: Path, wheels: dict[str, Path], packages: list[str], first_notebook: str, language: str
) -> Path:
    """Have JupyterLite build a site from `files/` and `static/` in `folder`, and return its path.

    `wheels` are the downloaded packages, by name. The kernel loads `packages` as it starts, and the
    site opens on `first_notebook`. Players read `language`.
    """
    _write_json(folder / "jupyter-lite.json", _page_settings(packages, language))
    _write_json(folder / "default.jupyterlab-workspace", _workspace(first_notebook))
    # Front ends come from the very wheels that the kernel loads, and not from this environment.
    extensions = [_kernel_extension(), wheels["anywidget"], wheels["jupyterlab-widgets"]]
    build = {
        "apps": ["lab"],
        "contents": ["files"],
        "ignore_contents": [],
        "federated_extensions": [str(path) for path in extensions],
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "workspaces": ["default.jupyterlab-workspace"],
    }
    _write_json(folder / "jupyter_lite_config.json", {"LiteBuildConfig": build})
    site = folder / "site"
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    advice = "JupyterLite could not build the site. Install the extra [site] again, and retry."
    run_tool([*command, f"--lite-dir={folder}", f"--output-dir={site}"], folder, advice)
    return site


def _write_json(path: Path, settings: object) -> None:
    path.write_text(json.dumps(settings), encoding="utf-8")


def _kernel_extension() -> Path:
    """Return the folder of the installed front-end extension that runs Pyodide as a kernel."""
    files = importlib.metadata.files("jupyterlite-pyodide-kernel") or []
    package = next(file for file in files if file.match("pyodide-kernel-extension/package.json"))
    return Path(package.locate()).resolve().parent


def _page_settings(packages: list[str], language: str) -> dict[str, object]:
    """Return the contents of jupyter-lite.json, for a kernel that loads `packages` as it starts."""
    # /drive is the browser's own storage, and the file browser hides a name with a dot.
    environment = {"CRAZY8_HOME": "/drive/.crazy8", "CRAZY8_LANGUAGE": language}
    options = {"packages": packages, "env": environment}
    kernel = {"disablePyPIFallback": True, "loadPyodideOptions": options}
    settings = {
        "appName": "Crazy Eights",
        "exposeAppInBrowser": True,
        "faviconUrl": "./icon-120x120.png",  # The usual one is 0.3 MB.
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
    }
    return {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}


def _workspace(notebook: str) -> dict[str, object]:
    """Return the layout that a first visit opens with: one notebook, beside the file browser."""
    tab = f"notebook:{notebook}"
    main = {"dock": {"type": "tab-area", "currentIndex": 0, "widgets": [tab]}, "current": tab}
    data = {
        "layout-restorer:data": {"main": main, "left": {"current": "filebrowser"}},
        tab: {"data": {"path": notebook, "factory": "Notebook"}},
    }
    return {"data": data, "metadata": {"id": "default"}}
