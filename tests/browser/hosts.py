"""Starting notebook servers and browsers on this machine."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

TOKEN = "test-token"
# Nothing here may need the network: no news, no update check, no extension catalogue.
QUIET = [
    "--no-browser",
    f"--IdentityProvider.token={TOKEN}",
    "--ServerApp.port_retries=0",
    "--LabApp.expose_app_in_browser=True",
    "--JupyterNotebookApp.expose_app_in_browser=True",
    "--LabApp.news_url=",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def private_environment(folder, settings=None):
    """An environment that keeps the developer's own Jupyter settings and files out of it."""
    home = folder / ".home"
    defaults = {
        "apputils-extension/notification": {"fetchNews": "false"},
        "docmanager-extension/plugin": {"autosave": False},
    }
    for plugin, values in (defaults | (settings or {})).items():
        scope = "" if plugin.startswith("@") else "@jupyterlab/"
        file = home / "settings" / f"{scope}{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    folders = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "IPYTHONDIR": "ipython",
        "XDG_CONFIG_HOME": "xdg",
        "CRAZY8_HOME": "crazy8",
    }
    inherited = {name: value for name, value in os.environ.items() if name != "CRAZY8_SEED"}
    return inherited | {name: str(home / part) for name, part in folders.items()}


@contextmanager
def serve(command, folder, settings=None, **variables):
    """Run a server whose command holds `{port}`, and yield its address."""
    port = free_port()
    words = [str(word).replace("{port}", str(port)) for word in command]
    environment = private_environment(folder, settings) | variables
    with (folder / ".server.log").open("w") as log:
        server = subprocess.Popen(
            words, cwd=folder, env=environment, stdout=log, stderr=log, start_new_session=True
        )
    try:
        _wait_for(port, server, folder / ".server.log")
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        with suppress(subprocess.TimeoutExpired):
            server.wait(20)
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)


def _wait_for(port, server, log):
    deadline = time.monotonic() + 90
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
            return
        time.sleep(0.1)
    raise RuntimeError(f"The server did not start:\n{log.read_text()}")


def jupyter(module, folder, settings=None):
    """Serve a folder with `jupyterlab` or `notebook`."""
    command = [sys.executable, "-m", module, "--port={port}", "--allow-root", *QUIET]
    return serve(command, folder, settings)


def chromium(playwright):
    """A browser on PATH, or else Playwright's own. The headless shell is the quickest."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    options = [
        "--disable-smooth-scrolling",  # A gliding page moves between aiming a click and making it.
        "--disable-gpu",  # With no screen it is only imitated, which is slow.
    ]
    return playwright.chromium.launch(executable_path=path, args=options)
