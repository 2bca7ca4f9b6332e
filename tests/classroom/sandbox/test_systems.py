"""What differs on WSL2, macOS and Windows, as far as Linux can imitate them."""

import os
import resource
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import psutil
import pytest

from crazy8_widget.classroom.sandbox import confinement, processes, server
from crazy8_widget.classroom.sandbox.sandboxes import Sandbox
from crazy8_widget.classroom.sandbox.worker import Worker


def test_the_folders_that_landlock_allows_are_kept_open():
    sandbox = Sandbox(Worker, {}, confined=True)
    try:
        [python] = [child for child in psutil.Process().children() if "-S" in child.cmdline()]
        descriptors = f"/proc/{python.pid}/fd"
        kept = {os.path.realpath(f"{descriptors}/{each}") for each in os.listdir(descriptors)}  # noqa: PTH208
        assert {python.cwd(), str(processes.PACKAGE_FOLDER.resolve())} <= kept
    finally:
        sandbox.close()


def test_a_confinement_under_which_a_library_cannot_be_read_is_refused(tmp_path):
    for name in ("library", "own"):
        (tmp_path / name).mkdir()
    code = f"""from crazy8_widget.classroom.sandbox import confinement
allow = confinement._allow
confinement._allow = lambda *rule: rule[1].endswith("library") or allow(*rule)
try:
    confinement.confine([{str(tmp_path / "library")!r}], {str(tmp_path / "own")!r})
except OSError as error:
    print(error)"""
    said = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert said == f"a confined process could not use {tmp_path / 'library'}\n"


def test_macos_may_read_homebrews_libraries_but_not_other_processes(monkeypatch):
    monkeypatch.setattr(confinement, "_existing", list)
    profile = confinement.macos_profile(["/python"], "/own")
    assert '(subpath "/opt/homebrew/Cellar")' in profile
    assert '(subpath "/opt/homebrew")' not in profile
    assert "(deny process-info*)" in profile
    assert profile.partition("(allow sysctl-read")[2].lstrip().startswith("(sysctl-name")
    assert "kern.proc" not in profile and '"kern."' not in profile
    assert profile.count("(") == profile.count(")")


def test_macos_ends_a_process_that_goes_over_the_memory_limit(monkeypatch):
    peaks = [server.MEMORY_LIMIT + 1, server.MEMORY_LIMIT, 0]
    monkeypatch.setattr(resource, "getrusage", lambda _: SimpleNamespace(ru_maxrss=peaks.pop()))
    monkeypatch.setattr(resource, "setrlimit", MagicMock(side_effect=ValueError))
    monkeypatch.setattr(server, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(server, "os", SimpleNamespace(_exit=sys.exit))
    monkeypatch.setattr(server, "threading", threading := MagicMock())
    server._set_limits(is_hand_in=True)
    started = threading.Thread.call_args.kwargs
    with pytest.raises(SystemExit):
        started["target"](*started["args"])
    assert peaks == []


def test_windows_gets_a_process_group_and_a_taskkill_with_no_input(monkeypatch):
    monkeypatch.setattr(processes, "sys", SimpleNamespace(platform="win32", executable="python"))
    monkeypatch.setattr(processes, "subprocess", fake := MagicMock())
    processes.ServerProcess("folder", []).close()
    new_process_group = 0x200
    assert fake.Popen.call_args.kwargs["creationflags"] & new_process_group
    assert fake.run.call_args.args[0][0] == "taskkill"
    assert fake.run.call_args.kwargs["stdin"] is fake.DEVNULL
