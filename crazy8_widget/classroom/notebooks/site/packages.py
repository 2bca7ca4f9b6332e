"""Fetching the packages that the kernel loads as it starts, and listing them for Pyodide.

Each is repacked as .tar.bz2, which Pyodide also reads and which is a quarter smaller than a wheel.
"""

import hashlib
import importlib.metadata
import io
import json
import re
import sys
import tarfile
import tomllib
from pathlib import Path
from zipfile import ZipFile

from .runtime import LockFile, run_tool

NAME = "crazy8-widget"
PACKAGE = Path(__file__).parents[3]
# The kernel's own needs, taken at the versions that Pyodide's release was tested with.
_KERNEL = ("ipython", "jedi", "micropip", "pygments")


def download_wheels(folder: Path, lock: LockFile) -> dict[str, Path]:
    """Have pip fetch the site's packages into `folder`, and return the wheels by name.

    Only pure Python wheels are fetched. `lock` is Pyodide's own list of packages, which gives the
    versions of Pyodide's Python and of the packages that the kernel needs.
    """
    kernel_requirements = [f"{name}=={lock['packages'][name]['version']}" for name in _KERNEL]
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:"]
    command += ["--platform=any", f"--python-version={lock['info']['python']}"]
    advice = "pip could not fetch the site's packages. Check the connection, and try again."
    # PyYAML is left out, since it has no pure Python wheel and pip would fail. It is needed only to
    # read a class's work from Gradescope, which is not done in a browser.
    own_requirements = [line for line in requirements() if not line.startswith("pyyaml")]
    widget_messaging = "comm"  # the package through which a kernel talks to its widgets
    run_tool([*command, widget_messaging, *kernel_requirements, *own_requirements], folder, advice)
    return {_package_name(wheel): wheel for wheel in sorted(folder.glob("*.whl"))}


def requirements() -> list[str]:
    """Return the requirements that this package has at run time, without those of its extras."""
    project = PACKAGE.parent / "pyproject.toml"
    # A checkout's installed metadata is only as new as its last `pip install`.
    if project.is_file():
        fields = tomllib.loads(project.read_text(encoding="utf-8")).get("project", {})
        if fields.get("name") == NAME:
            return list(fields["dependencies"])
    return [line for line in importlib.metadata.requires(NAME) or [] if "extra ==" not in line]


def _package_name(wheel: Path) -> str:
    """Return the name of a wheel's package, in lower case and with hyphens."""
    return re.sub(r"[_.]+", "-", wheel.name.split("-")[0]).lower()


# These are only front ends, or work on processes and terminals, which a browser lacks.
_UNUSED = {
    "filelock",
    "joblib",
    "jupyterlab-widgets",
    "pexpect",
    "ptyprocess",
    "widgetsnbextension",
}
FileContents = dict[str, bytes]


def install_packages(folder: Path, wheels: dict[str, Path], lock: LockFile) -> list[str]:
    """Pack this package and the `wheels` into Pyodide's `folder`, and return the packages' names.

    A new lock file lists the packages for Pyodide, and copies the "info" of Pyodide's own `lock`.
    Wheels that a browser has no use for are left out.
    """
    version = importlib.metadata.version(NAME)
    packages = {NAME: _pack(folder, NAME, version, _own_files(version))}
    for name in sorted(wheels.keys() - _UNUSED):
        version = wheels[name].name.split("-")[1]  # A wheel is named package-version-tags.whl.
        packages[name] = _pack(folder, name, version, _wheel_files(wheels[name]))
    text = json.dumps({"info": lock["info"], "packages": packages})
    (folder / "pyodide-lock.json").write_text(text, encoding="utf-8")
    return list(packages)


def _own_files(version: str) -> FileContents:
    """Return the contents of this package's files by path, as a wheel of it would hold them.

    Caches are left out. So are the folders called "notebooks", which a browser has no use for: one
    has the example notebooks, and the other has the tools that refresh and publish notebooks.
    """
    files = {}
    for path in sorted(PACKAGE.rglob("*")):
        parts = path.relative_to(PACKAGE).parts
        if path.is_file() and "__pycache__" not in parts and "notebooks" not in parts:
            files[path.relative_to(PACKAGE.parent).as_posix()] = path.read_bytes()
    metadata = f"Metadata-Version: 2.1\nName: {NAME}\nVersion: {version}\n"
    files[f"{PACKAGE.name}-{version}.dist-info/METADATA"] = metadata.encode()
    return files


def _wheel_files(path: Path) -> FileContents:
    """Return the contents of a wheel's files by path."""
    with ZipFile(path) as wheel:
        names = [name for name in wheel.namelist() if not name.endswith("/")]
        return {name: wheel.read(name) for name in names}


def _pack(folder: Path, name: str, version: str, files: FileContents) -> dict[str, object]:
    """Write a package's files as an archive in `folder`, and return its lock file entry."""
    path = folder / f"{name}-{version}.tar.bz2"
    with tarfile.open(path, "w:bz2") as archive:
        for member_name, data in files.items():
            member = tarfile.TarInfo(member_name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    # Named by its hash, a changed package is never taken from a browser's cache.
    path = path.rename(folder / f"{name}-{version}-{digest[:8]}.tar.bz2")
    return {
        "name": name,
        "version": version,
        "file_name": path.name,
        "sha256": digest,
        "install_dir": "site",
        "package_type": "package",
        "imports": [],
        "depends": [],
    }
