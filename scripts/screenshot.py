"""Retake every picture in docs/pictures, by running the guides' examples in real JupyterLab."""

import contextlib
import csv
import html
import io
import os
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator, Page, sync_playwright

ROOT = Path(__file__).parent.parent
sys.path += [str(ROOT / "tests/browser"), str(ROOT / "tests/manual")]
import hosts  # noqa: E402
from guide import follow, steps  # noqa: E402
from lab import Lab, write_notebook  # noqa: E402
from player import button, play_out, take_turn  # noqa: E402

WINDOW = {"width": 1040, "height": 1200}
README_WINDOW = {"width": 1040, "height": 680}
SETTLING_MILLISECONDS = 1000
SHEET_STYLE = """<style>
    table { border-collapse: collapse; font: 13px sans-serif; white-space: nowrap }
    th, td { border: 1px solid #bbb; padding: 5px }
    th { background: #eee }
</style>"""


def save(subject: Page | Locator, name: str) -> None:
    """Save a picture of a page or a part of one, in 256 colours to keep the file small."""
    page = subject if isinstance(subject, Page) else subject.page
    page.mouse.move(0, 0)
    page.wait_for_timeout(SETTLING_MILLISECONDS)
    picture = Image.open(io.BytesIO(subject.screenshot())).convert("RGB")
    picture.quantize(kmeans=2).save(ROOT / f"docs/pictures/{name}.png", optimize=True)


def example(guide: str, text: str) -> str:
    """Return the first example of a guide that holds this text."""
    return next(step.code for step in steps(f"docs/guides/{guide}.md") if text in step.code)


def take_play_pictures(lab: Lab) -> None:
    """Take the table, its Settings, and the review of a game."""
    lab.speed("Instant")
    lab.page.set_viewport_size(README_WINDOW)
    table = lab.show("c8.play(seed=8)")
    take_turn(table)
    table.get_by_text("Your turn").wait_for()
    save(lab.page, "table")
    lab.page.set_viewport_size(WINDOW)
    button(table, "Settings").click()
    save(table, "settings")
    lab.page.keyboard.press("Escape")
    play_out(table)
    button(table, "Review").click()
    table.locator(".c8-plot").wait_for()
    save(table, "review")


def take_lesson_pictures(lab: Lab) -> None:
    """Take the task, the quiz and the viewer of the guide to teaching."""
    task = lab.show(example("teach", "prompt="))
    button(task, "8 of spades").click()
    button(task, "Hearts").click()
    button(task, "Try again").wait_for()
    save(task, "task")
    save(lab.show(example("teach", "c8.Question")), "quiz")
    save(lab.show(example("teach", "c8.replay")), "viewer")


def take_standings_picture(lab: Lab) -> None:
    """Take the tournament of the guide to contests."""
    lab.python("import os; os.chdir('example-class')")
    lab.start(example("contest", "c8.tournament"))
    lab.finish()
    save(lab.cell(0).locator(".jp-OutputArea-output").last, "standings")


def sheet_html(path: Path) -> str:
    """Return a sheet as a grid like a spreadsheet's, as far as its column `comment`."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        headings, *rows = csv.reader(file)
    width = headings.index("comment") + 1
    lines = ["".join(f"<th>{html.escape(cell)}" for cell in headings[:width])]
    for row in rows:
        lines.append("".join(f"<td>{html.escape(cell)}" for cell in row[:width]))
    return f"{SHEET_STYLE}<table><tr>{'<tr>'.join(lines)}</table>"


def take_marking_pictures(page: Page) -> None:
    """Follow the guide to the assignment. Take its first sheet, and Bob's page with his total."""
    guide = steps("docs/guides/assignment.md")
    first_typing = [step.kind for step in guide].index("table")
    for step in guide[:first_typing]:
        follow(step, {})
    page.set_content(sheet_html(Path("marks.csv")))
    save(page.locator("table"), "sheet")
    typing, marking_again = guide[first_typing : first_typing + 2]
    follow(typing, {})
    follow(marking_again, {})
    page.set_viewport_size({"width": 800, "height": 760})
    page.goto(Path("pages/Bob-Example-102.html").resolve().as_uri())
    page.get_by_role("heading", name="What to mend").evaluate("(el) => el.scrollIntoView()")
    save(page, "feedback")


def main() -> None:
    """Take all the pictures, working in a temporary folder."""
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        os.environ["CRAZY8_HOME"] = str(folder / "data")
        browser = hosts.chromium(playwright)
        with contextlib.chdir(folder):
            take_marking_pictures(browser.new_page(viewport=WINDOW))
        shutil.copy(ROOT / "notebooks/sample-games.c8", folder)
        write_notebook(folder / "play.ipynb", "")
        with hosts.jupyter("jupyterlab", folder) as address:
            lab = Lab(browser.new_page(viewport=WINDOW), address, folder, "play.ipynb")
            take_play_pictures(lab)
            take_lesson_pictures(lab)
            take_standings_picture(lab)


if __name__ == "__main__":
    main()
