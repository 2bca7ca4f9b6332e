"""The steps of a build, all of them in a scratch folder until the last."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from .contents import Contents, choose_contents
from .lite import build_lite, check_tools
from .output import check_output, replace_output
from .packages import install_packages
from .runtime import VERSION, install_runtime
from .wheels import download_wheels

_NOTICE = f"""\
static/pyodide/ holds Pyodide {VERSION}, unchanged, under the Mozilla Public License 2.0.
  Licence: https://www.mozilla.org/MPL/2.0/
  Source:  https://github.com/pyodide/pyodide/tree/{VERSION}
Pyodide includes CPython, under the licence at https://docs.python.org/3/license.html.

Each package beside it is under its own licence, which is in its .dist-info folder.
Files that a browser has no use for have been left out of some of them.

JupyterLite and JupyterLab are under the 3-clause BSD licence. The files named
third-party-licenses.json, in build/ and extensions/, cover what they include.
"""


def build_site(folder: Path, sources: Sequence[Path], pyodide: Path | None = None) -> Contents:
    """Build a site of these files and folders. Returns what was published, and what was not."""
    folder = folder.resolve()
    check_tools()
    check_output(folder)
    contents = choose_contents(sources, folder)
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch).resolve()
        contents.copy_to(work / "files")
        runtime, downloads = work / "static" / "pyodide", work / "downloads"
        runtime.mkdir(parents=True)
        downloads.mkdir()
        lock = install_runtime(runtime, pyodide)
        wheels = download_wheels(downloads, lock)
        packages = install_packages(runtime, wheels, lock)
        site = build_lite(work, wheels, packages, contents.first_notebook)
        (site / "NOTICE.txt").write_text(_NOTICE, encoding="utf-8")
        (site / ".nojekyll").touch()  # Or GitHub Pages leaves out names that start with "_".
        replace_output(folder, site)
    return contents
