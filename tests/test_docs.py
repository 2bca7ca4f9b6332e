"""The manual says what the product does."""

import doctest
import importlib
import re
from pathlib import Path

import pytest

import crazy8_widget as c8

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for path in sorted(ROOT.glob("crazy8_widget/**/*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["README.md", "docs/tasks.md", "docs/interface.md"])
def test_examples_run_and_print_what_is_shown(name, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    blocks = re.findall(r"```(python|pycon)\n(.*?)```", read(name), re.DOTALL)
    scope, runner = {"c8": c8, "__name__": "example"}, doctest.DocTestRunner()
    for kind, code in blocks:
        if kind == "python":
            exec(code, scope)
        else:
            runner.run(doctest.DocTestParser().get_doctest(code, scope, name, name, 0))
    assert blocks
    assert runner.failures == 0


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_examples_in_docstrings_run(name):
    failed, tried = doctest.testmod(importlib.import_module(name), extraglobs={"c8": c8})
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", read(page)):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(file), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_every_export_is_in_the_interface_page():
    documented = set(re.findall(r"\w+", " ".join(re.findall("`.*?`", read("docs/interface.md")))))
    assert [name for name in c8.__all__ if name not in documented or not getattr(c8, name)] == []
