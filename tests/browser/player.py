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
