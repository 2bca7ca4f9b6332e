"""Reading a page of the manual, and doing what it says.

A block of `sh` or `python` is a step. A `text` block straight after it is the step's output, in
which `...` stands for anything. A table that starts `| name |` is typed into the sheet of marks.
"""

import csv
import doctest
import io
import os
import re
import runpy
import shlex
import textwrap
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from crazy8_widget.cli import main

ROOT = Path(__file__).parents[2]
STEP = re.compile(
    r"^ *```(?P<kind>sh|python|pycon)\n(?P<code>.*?)^ *```\n(\n```text\n(?P<output>.*?)^```\n)?"
    r"|^(?P<table>\| name \|.*?\n)\n",
    re.DOTALL | re.MULTILINE,
)
# These install, serve or build a site. Slower tests run them.
SLOW_COMMAND = re.compile(r"(make|pip|python3 -m venv|source|crazy8 site) |crazy8( --.*)?$")


@dataclass
class Step:
    kind: str
    code: str
    output: str | None = None

    def check(self, printed):
        """Fail unless this is the output that the page shows, if it shows any."""
        if self.output is None:
            return
        printed = re.sub(r"(?m) +$", "", printed)
        is_shown = doctest.OutputChecker().check_output(self.output, printed, doctest.ELLIPSIS)
        assert is_shown, f"{self.code}\nThe page shows:\n{self.output}\nIt printed:\n{printed}"


def steps(page):
    """Return the steps of a page, which is named by its path in the checkout."""
    found = []
    for match in STEP.finditer((ROOT / page).read_text(encoding="utf-8")):
        if match["table"]:
            found.append(Step("table", match["table"]))
        else:
            found.append(Step(match["kind"], textwrap.dedent(match["code"]), match["output"]))
    return found


def follow(step, scope):
    """Do a step in the current folder, and return what it printed. Python runs in `scope`."""
    with redirect_stdout(io.StringIO()) as printed:
        if step.kind == "python":
            exec(step.code, scope)
        elif step.kind == "pycon":
            run_session(step.code, scope)
        elif step.kind == "table":
            type_into_sheet(step.code, Path("marks.csv"))
        else:
            for command in step.code.splitlines():
                run_command(command)
    return printed.getvalue()


def run_session(code, scope):
    session = doctest.DocTestParser().get_doctest(code, scope, "example", None, 0)
    report = []
    result = doctest.DocTestRunner().run(session, out=report.append, clear_globs=False)
    assert result.failed == 0, "".join(report)
    scope.update(session.globs)


def run_command(command):
    """Run a command in this process, unless it is a slow one."""
    if SLOW_COMMAND.match(command):
        return
    match shlex.split(command):
        case ["crazy8", *arguments]:
            assert main(arguments) == 0, command
        case ["python", "scripts/example_class.py" as script, folder]:
            runpy.run_path(str(ROOT / script))["write_class"](Path(folder))
        case ["cd", folder]:
            os.chdir(folder)
        case _:
            raise AssertionError(f"No test runs this command: {command}")


def read_sheet(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def type_into_sheet(table, path):
    """Copy a Markdown table's cells into the sheet's rows of the same names, as a teacher would."""
    lines = [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()]
    headings, _rule, *typed_rows = lines
    rows = {row["name"]: row for row in read_sheet(path)}
    for cells in typed_rows:
        rows[cells[0]].update(zip(headings, cells, strict=True))
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, fieldnames=list(rows[cells[0]]))
        writer.writeheader()
        writer.writerows(rows.values())
