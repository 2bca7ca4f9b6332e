"""Using a widget as a person does: by the names on its buttons."""

import re

from playwright.sync_api import expect

expect.set_options(timeout=15_000)


def button(widget, name):
    return widget.get_by_role("button", name=re.compile(f"^{re.escape(name)}"))


def status(widget):
    return widget.get_by_role("status")


def playable(widget):
    return widget.get_by_role("button", name=re.compile(", playable$"))


def hand(widget):
    cards = widget.locator(".c8-near-side .c8-card")
    return cards.evaluate_all("(cards) => cards.map((card) => card.ariaLabel)")


def choose(widget, menu, option):
    widget.get_by_label(menu, exact=True).select_option(label=option)


_READY = ".c8-playable, .c8-may, .c8-left > button:visible, .c8-ending:visible"
_PICTURE = (
    "(el) => el.querySelector('.c8-board').textContent + el.querySelector('.c8-pile').ariaLabel"
)


def take_turn(widget):
    """Make one move. Returns False if the game is over instead."""
    widget.locator(_READY).first.wait_for()
    if button(widget, "Play again").is_visible():
        return False
    before = widget.evaluate(_PICTURE)
    if playable(widget).count():
        playable(widget).first.click()
        if widget.get_by_role("dialog").count():
            button(widget, "Hearts").click()
    else:
        button(widget, "Pass" if button(widget, "Pass").is_visible() else "Draw").click()
    changed = f"([el, before]) => ({_PICTURE})(el) !== before"
    widget.page.wait_for_function(changed, arg=[widget.element_handle(), before])
    return True


def play_out(widget):
    """Click a game through to its end, and return how many moves that took."""
    moves = 0
    while take_turn(widget):
        moves += 1
    return moves


def record_status(widget):
    """Start noting each text that a screen reader would hear. Call the result to get them."""
    heard = status(widget).evaluate_handle(
        """(el) => {
            const heard = [];
            const note = (changes) => heard.push(
                ...changes.flatMap((c) => [...c.addedNodes].map((n) => n.textContent)));
            new MutationObserver(note).observe(el, { childList: true, subtree: true });
            return heard;
        }"""
    )
    return heard.json_value


def record_motion(widget):
    """Start noting scripted animations. Call the result to get the class of what each moved."""
    seen = widget.evaluate_handle(
        """(el) => {
            const seen = new Map();
            const look = () => {
                for (const motion of el.getAnimations({ subtree: true })) {
                    if (motion.constructor === Animation)
                        seen.set(motion, motion.effect.target.parentElement.className);
                }
                if (el.isConnected) setTimeout(look, 10);
            };
            el.getAnimations({ subtree: true })
                .filter((motion) => motion.constructor === Animation).forEach((m) => m.finish());
            look();
            return seen;
        }"""
    )
    return lambda: seen.evaluate("(seen) => [...seen.values()].join(' ')")


def focus_label(page):
    return page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent")


def tab_to(page, pattern):
    """Press Tab until the focus is on a control whose name matches, going back if need be."""
    for key in ["Tab"] * 40 + ["Shift+Tab"] * 40:
        if re.search(pattern, focus_label(page)):
            return
        page.keyboard.press(key)
    raise AssertionError(f"No control matches {pattern}")
