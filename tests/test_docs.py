"""The manual says what the product does."""

import doctest
import importlib
import re
import shutil
import tomllib

import pytest
from guide import ROOT, follow, read_sheet, steps

import crazy8_widget as c8
from crazy8_widget.language import choice

PAGES = [
    path.relative_to(ROOT).as_posix()
    for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
]
GUIDES = [page for page in PAGES if page.startswith("docs/guides/")]
# Other pages have fragments of Python, which need a bot or a class of the reader's own.
WHOLE_EXAMPLES = ["docs/interface.md", "docs/tasks.md"]
MODULES_WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for path in sorted(ROOT.glob("crazy8_widget/**/*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def prose(name):
    return re.sub(r"(?s)```.*?```", "", read(name))


def links(name):
    """Return the file and the anchor of each link or picture that stays within the project."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(name))
    page = ROOT / name
    return [((page.parent / to).resolve() if to else page, anchor) for to, anchor in found]


@pytest.fixture
def scratch(tmp_path, home, monkeypatch):
    """A reader's folder, and the private seed with which the guides' bots were marked."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    shutil.copy(ROOT / "notebooks/sample-games.c8", tmp_path)
    home.mkdir(parents=True)
    (home / "marking-seed.txt").write_text("20260101")
    # A guide may call set_language, which must not outlast the test.
    for name in ("_process_language", "_time_of_setting"):
        monkeypatch.setattr(choice, name, getattr(choice, name))
    return tmp_path


def follow_page(name):
    scope = {"__name__": "example"}
    for step in steps(name):
        step.check(follow(step, scope))


@pytest.mark.parametrize(
    "page", ["README.md", *(f"docs/guides/{name}.md" for name in ("play", "teach", "contest"))]
)
def test_a_guide_prints_what_it_shows(page, scratch):
    follow_page(page)


def test_the_assignment_guide_ends_with_a_total_and_a_page_for_everyone(scratch):
    follow_page("docs/guides/assignment.md")
    folder = scratch / "example-class"
    totals = [row["total"] for row in read_sheet(folder / "marks.csv")]
    assert totals == ["93", "88", "79", "89", "82"]
    assert "Test the ties next time." in read(folder / "pages/Bob-Example-102.html")
    assert "Two days late." in read(folder / "pages/Eve-Example-105.html")
    assert [page.name for page in folder.glob("pages/Eve*")] == ["Eve-Example-105.html"]


@pytest.mark.parametrize("page", ["README.md", *GUIDES])
def test_an_install_command_names_a_checkout_or_a_wheel_and_an_extra_that_exists(page):
    extras = tomllib.loads(read("pyproject.toml"))["project"]["optional-dependencies"]
    commands = re.findall(r"(?m)^pip install (.*)", read(page))
    assert commands
    for command in commands:
        assert "crazy8-widget" not in command  # It is not on PyPI.
        assert set(re.findall(r"\[(\w+)\]", command)) <= set(extras)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page in WHOLE_EXAMPLES or "```pycon" in read(page)]
)
def test_a_reference_pages_examples_run_and_print_what_is_shown(page, scratch):
    kinds = ["python", "pycon"] if page in WHOLE_EXAMPLES else ["pycon"]
    scope = {"c8": c8, "__name__": "example"}
    for step in steps(page):
        if step.kind in kinds:
            follow(step, scope)


@pytest.mark.parametrize("name", MODULES_WITH_EXAMPLES)
def test_the_examples_in_docstrings_run(name):
    failed, tried = doctest.testmod(importlib.import_module(name), extraglobs={"c8": c8})
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for file, anchor in links(page):
        assert file.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(file), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_index_lists_every_page():
    listed = {file for file, _ in links("docs/index.md")}
    assert set(ROOT.glob("docs/**/*.md")) - listed == {ROOT / "docs/index.md"}


def test_every_picture_is_shown_on_some_page():
    shown = {file for page in PAGES for file, _ in links(page)}
    assert set(ROOT.glob("docs/pictures/*")) - shown == set()


def test_every_export_is_in_the_interface_page():
    documented = set(re.findall(r"\w+", " ".join(re.findall("`.*?`", read("docs/interface.md")))))
    assert [name for name in c8.__all__ if name not in documented or not getattr(c8, name)] == []
