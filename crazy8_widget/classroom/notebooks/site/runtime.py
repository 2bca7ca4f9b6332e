"""Pyodide, the Python that runs in the browser: fetched once, and checked at every use."""

import hashlib
import json
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs

from ....files.writing import replace_file

# The release that jupyterlite-pyodide-kernel, pinned in the `site` extra, was made for.
VERSION = "314.0.8"
SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
_ARCHIVE = f"pyodide-{VERSION}.tgz"
_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_BY_HAND = (
    f"download {_ARCHIVE}, the archive of the npm package pyodide {VERSION}, "
    "and name it with --pyodide FILE"
)
_LINES_SHOWN = 8  # of what a program printed before it failed
LockFile = dict[str, Any]


def install_runtime(folder: Path, given: Path | None) -> LockFile:
    """Put Pyodide's files in `folder`, and return the lock file that came with them.

    `given` is Pyodide's npm archive, if the user named one.
    """
    with tempfile.TemporaryDirectory() as work:
        archive = _find_archive(given, Path(work))
        with tarfile.open(archive) as opened:
            for name in _FILES:
                (folder / name).write_bytes(_read(opened, name))
            lock: LockFile = json.loads(_read(opened, "pyodide-lock.json"))
    return lock


def _read(archive: tarfile.TarFile, name: str) -> bytes:
    """Return the contents of one file in an npm archive."""
    member = archive.extractfile(f"package/{name}")
    assert member is not None
    return member.read()


def _find_archive(given: Path | None, work: Path) -> Path:
    """Return the path of Pyodide's archive, after checking its hash. Raises ValueError.

    An archive `given` by the user comes first, and then a cached archive. With neither, the archive
    is downloaded into the folder `work`. A good archive is copied to the cache for next time.
    """
    cached = platformdirs.user_cache_path("crazy8", appauthor=False) / _ARCHIVE
    if given is None and _is_genuine(cached):
        return cached
    archive = given or _download(work)
    if not _is_genuine(archive):
        what_is_wrong = "has the wrong SHA-256 hash" if archive.is_file() else "is not a file"
        raise ValueError(f"{given or 'What npm fetched'} {what_is_wrong}. Instead, {_BY_HAND}.")
    with suppress(OSError):  # With no cache, the next build only has to fetch it again.
        cached.parent.mkdir(parents=True, exist_ok=True)
        replace_file(cached, archive.read_bytes())
    return archive


def _is_genuine(archive: Path) -> bool:
    """Return whether a file exists and has the hash of the Pyodide release that we use."""
    if not archive.is_file():
        return False
    with archive.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == SHA256


def _download(work: Path) -> Path:
    """Have npm fetch Pyodide's archive into the folder `work`, and return its path."""
    npm = shutil.which("npm")
    if npm is None:
        raise ValueError(f"npm is needed to fetch Pyodide. Install Node.js, or {_BY_HAND}.")
    advice = f"npm could not fetch Pyodide. Check the connection and try again, or {_BY_HAND}."
    run_tool([npm, "pack", f"pyodide@{VERSION}"], work, advice)
    return work / _ARCHIVE


def run_tool(command: Sequence[str | Path], folder: Path, advice: str) -> None:
    """Run a program quietly in `folder`. If it fails, raise `advice` with its last lines."""
    done = subprocess.run(
        command,
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    if done.returncode != 0:
        said = "\n  ".join(done.stdout.strip().splitlines()[-_LINES_SHOWN:])
        raise ValueError(f"{advice} It said:\n  {said}")
