"""A built site on a plain file server, and its notebooks open in a browser."""

import ast
import gzip
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from lab import KERNEL, PANEL, Lab, watch

PATIENCE = 300_000


class _Files(SimpleHTTPRequestHandler):
    def copyfile(self, source, target):
        self.server.sent.append(Path(source.name))
        super().copyfile(source, target)

    def log_message(self, *_):
        pass


@contextmanager
def static_host(folder):
    """Serve a folder with no special headers. Yields its address, and a list of the files sent."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder)) as server:
        server.sent = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", server.sent
        finally:
            server.shutdown()


def megabytes(files):
    """The size of these files as they are, and from a host that gzips them."""
    contents = [file.read_bytes() for file in files]
    zipped = sum(min(len(data), len(gzip.compress(data, 6))) for data in contents)
    return sum(map(len, contents)) / 1e6, zipped / 1e6


class Lite(Lab):
    """JupyterLite, opened at the link that a class is given."""

    def __init__(self, page, link):
        self.page, self.errors = page, watch(page)
        page.set_default_timeout(PATIENCE)
        page.goto(link)
        self.wait_for_kernel()

    def wait_for_kernel(self):
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        )
        self.page.evaluate(f"async () => {{ await {KERNEL}.info }}")

    def python(self, code, expression="None"):
        """Run code outside any cell. This kernel ignores a request's `user_expressions`."""
        reply, printed = self.page.evaluate(
            f"""async (code) => {{
                const future = {KERNEL}.requestExecute({{ code }});
                let printed = "";
                future.onIOPub = ({{ content }}) => {{ printed += content.text ?? "" }};
                return [(await future.done).content, printed];
            }}""",
            f"{code}\nprint(repr(({expression})))",
        )
        assert reply["status"] == "ok", reply
        return ast.literal_eval(printed)

    def path(self):
        return self.page.evaluate(f"{PANEL}.context.path")

    def discard(self):
        """Close the notebook and delete the browser's copy, which brings back the site's."""
        path = self.path()
        self.command("docmanager:save")
        self.close_notebook()
        self.page.evaluate("(path) => jupyterapp.serviceManager.contents.delete(path)", path)

    def outputs(self, cell):
        return self.page.evaluate(f"{PANEL}.model.cells.get({cell}).outputs.toJSON()")

    def completions(self, code):
        ask = f"async (request) => (await {KERNEL}.requestComplete(request)).content.matches"
        return self.page.evaluate(ask, {"code": code, "cursor_pos": len(code)})
