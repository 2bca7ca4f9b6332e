"""Time from a click to its answer, on a table that is saving, against a bare Button and Label."""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent / "tests/browser"))
import hosts
from lab import KERNEL, Lab

TARGET = 1.3  # times a bare button's click
CELL = """
import ipywidgets as w
button, label = w.Button(description="Bare"), w.Label("0")
button.on_click(lambda _: setattr(label, "value", str(int(label.value) + 1)))
table = c8.play(seed=3)
display(w.HBox([button, label]), table)
"""
TIME = """([target, watched]) => new Promise((done) => {
    const el = document.querySelector(watched), before = el.textContent;
    const watcher = new MutationObserver(() => {
        if (el.textContent === before) return;
        watcher.disconnect();
        done(performance.now() - start);
    });
    watcher.observe(el, { childList: true, subtree: true, characterData: true });
    const start = performance.now();
    document.querySelector(target).click();
})"""


# The table's clock stops only when the move has been drawn, and its request has been answered.
TIME_WITH_ANSWER = f"""async (selectors) => {{
    const answered = new Promise((done) => {{
        const heard = (_, {{ content }}) => {{
            if (!content.data?.state?.done) return;
            {KERNEL}.iopubMessage.disconnect(heard);
            done();
        }};
        {KERNEL}.iopubMessage.connect(heard);
    }});
    const start = performance.now();
    await Promise.all([({TIME})(selectors), answered]);
    return performance.now() - start;
}}"""


def measure(lab: Lab, clicks: int) -> tuple[list[float], list[float]]:
    """Click the two in turn. The card is played at normal speed, with its animation."""
    lab.show(CELL)
    bare, card = [], []
    for _ in range(clicks):
        lab.page.wait_for_timeout(500)
        bare.append(lab.page.evaluate(TIME, [".widget-button", ".widget-hbox > .widget-label"]))
        lab.page.wait_for_timeout(500)
        card.append(
            lab.page.evaluate(TIME_WITH_ANSWER, ["[aria-label^='2 of hearts']", ".c8-status"])
        )
        lab.python("table.undo()")
        lab.page.wait_for_selector("[aria-label='2 of hearts, playable']")
    assert lab.value("c8.resume().game.seed") == 3, "The table was not saving."
    return bare, card


def main() -> int:
    """Print the medians and the bundle's size; fail if either target is missed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clicks", type=int, default=60)
    clicks = parser.parse_args().clicks
    with (
        tempfile.TemporaryDirectory() as folder,
        hosts.jupyter("jupyterlab", Path(folder)) as address,
        sync_playwright() as playwright,
    ):
        lab = Lab(hosts.chromium(playwright).new_page(), address, Path(folder))
        bare, card = map(median, measure(lab, clicks))
        size = lab.value("len((table._esm + table._css).encode())")
    print(
        f"Button {bare:.1f} ms, table {card:.1f} ms: {card / bare:.2f}x (target: {TARGET}x or less)"
    )
    print(f"Script, CSS and art: {size / 1000:.1f} KB (target: under 90 KB)")
    return card > TARGET * bare or size >= 90_000


if __name__ == "__main__":
    sys.exit(main())
