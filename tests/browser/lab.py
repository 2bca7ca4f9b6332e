"""A notebook open in real JupyterLab, on a real kernel."""

import ast
import uuid

import nbformat
from hosts import TOKEN

PANEL = "window.jupyterapp.shell.currentWidget"
KERNEL = f"{PANEL}.sessionContext.session.kernel"


def write_notebook(path, *sources):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


def watch(page):
    """Collect the errors that a page's scripts throw."""
    errors = []
    page.on("pageerror", lambda error: errors.append(f"{error}\n{error.stack}"))
    return errors


def wait_for_kernel(page):
    """The toolbar is no guide to this: it shows "idle" before there is a kernel."""
    ready = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    page.wait_for_function(f"{ready}?.connectionStatus === 'connected'", timeout=90_000)
    page.evaluate(f"async () => {{ await {KERNEL}.info }}")


class Lab:
    def __init__(self, page, address, folder, name=None):
        self.page, self.folder = page, folder
        self.name = name or self._new_notebook()
        self.errors = watch(page)
        workspace = uuid.uuid4().hex
        page.goto(f"{address}/lab/workspaces/{workspace}/tree/{self.name}?token={TOKEN}")
        self.wait_for_kernel()
        self.command("application:toggle-left-area")
        self.python("import crazy8_widget as c8")

    def _new_notebook(self):
        name = f"{uuid.uuid4().hex[:8]}.ipynb"
        write_notebook(self.folder / name, "", "", "# the last cell")
        return name

    def switch_to(self, name=None):
        """Close this notebook and its kernel, and open another, or a new one, in the same page.

        That is several times quicker than loading JupyterLab again.
        """
        self.close_notebook()
        self.name = name or self._new_notebook()
        self.open(self.name)
        self.python("import crazy8_widget as c8")
        self.errors.clear()

    def close_notebook(self):
        """Close the notebook that is open, with its kernel."""
        self.page.evaluate(
            f"async () => {{ await {PANEL}.sessionContext.shutdown(); {PANEL}.dispose() }}"
        )

    def open(self, name):
        self.command("docmanager:open", path=name)
        self.page.wait_for_function(f"(name) => {PANEL}?.context?.path === name", arg=name)
        self.wait_for_kernel()

    def wait_for_kernel(self):
        wait_for_kernel(self.page)

    def command(self, name, **arguments):
        run = "async ([name, given]) => { await window.jupyterapp.commands.execute(name, given) }"
        self.page.evaluate(run, [name, arguments])

    def start(self, code, cell=0):
        """Put code in a cell and run it, without waiting for it to end."""
        self.page.evaluate(
            f"""([code, at]) => {{
                const notebook = {PANEL}.content;
                notebook.activeCellIndex = at;
                if (code !== null) notebook.activeCell.model.sharedModel.setSource(code);
                window.running = window.jupyterapp.commands.execute("notebook:run-cell");
            }}""",
            [code, cell],
        )

    def finish(self):
        self.page.evaluate("async () => { await window.running }")

    def show(self, code, cell=0):
        """Run a cell, and return the widget that it shows."""
        self.start(code, cell)
        self.finish()
        errors = self.cell(cell).locator("[data-mime-type='application/vnd.jupyter.stderr']")
        assert not errors.count(), errors.all_inner_texts()
        widget = self.cell(cell).locator(".crazy8")
        widget.first.wait_for()
        return widget

    def cell(self, index):
        return self.page.locator(f".jp-Cell[data-windowed-list-index='{index}']")

    def python(self, code, expression="None"):
        """Run code outside any cell, and return the value of a literal expression."""
        reply = self.page.evaluate(
            f"""async ([code, value]) => {{
                const request = {{ code, user_expressions: {{ value }}, store_history: false }};
                return (await {KERNEL}.requestExecute(request).done).content;
            }}""",
            [code, f"repr(({expression}))"],
        )
        result = reply.get("user_expressions", {}).get("value", reply)
        assert result["status"] == "ok", result
        return ast.literal_eval(ast.literal_eval(result["data"]["text/plain"]))

    def value(self, expression):
        return self.python("", expression)

    def until(self, condition):
        """Wait for something to become true in the kernel."""
        for _ in range(150):
            if self.value(condition):
                return
            self.page.wait_for_timeout(100)
        raise AssertionError(f"Never true: {condition}")

    def sources(self):
        return self.page.evaluate(f"[...{PANEL}.model.cells].map((c) => c.sharedModel.getSource())")

    def clear(self):
        self.command("notebook:clear-all-cell-outputs")

    def theme(self, name):
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.wait_for_selector(
            f"body[data-jp-theme-name='JupyterLab {name}']", state="attached"
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def speed(self, name):
        """Set the speed of play for widgets shown from now on."""
        store = "(speed) => localStorage.setItem('crazy8-display', JSON.stringify({ speed }))"
        self.page.evaluate(store, name)

    def close(self):
        self.page.evaluate(f"async () => {{ await {PANEL}.sessionContext.shutdown() }}")
        self.page.context.close()
