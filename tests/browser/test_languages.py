"""Every screen on a phone, in a made-up language whose words are longer than English ones."""

import re
import runpy
from pathlib import Path

import pytest
from babel.messages.mofile import write_mo
from lab import PANEL
from player import button, choose, expect, status

from crazy8_widget.language import gettext, languages, pgettext, use_language

SCRIPT = runpy.run_path(Path(__file__).parents[2] / "scripts" / "catalogues.py")
LETTERS = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áþçðéƒĝĥíĵķłɱñóṕɋŕšţúṽŵẋýžÁÞÇÐÉƑĜĤÍĴĶŁṀÑÓṔɊŔŠŢÚṼŴẊÝŽ",
)
# Cards' short names, the computers' own names, and the names of files and of Python's objects.
NOT_ENGLISH = re.compile(r"\b([JQKA][CDHS]|Fox|Owl|Hare|Crow|Lynx|Otter|Wren)\b|\S+\.c8")


def made_up(text):
    """Return a message with no English letter outside its places, and every vowel doubled."""
    parts = re.split(r"(\{.*?\})", text)
    parts[::2] = [re.sub("[aeiou]", r"\g<0>\g<0>", part).translate(LETTERS) for part in parts[::2]]
    return "".join(parts)


@pytest.fixture(scope="module")
def add_language(tmp_path_factory):
    """Code that gives a kernel the made-up language, as xx."""
    folder = tmp_path_factory.mktemp("catalogues")
    catalogue = SCRIPT["extract_messages"]()
    for message in catalogue:
        if message.id:
            forms = tuple(map(made_up, SCRIPT["forms"](message.id)))
            message.string = forms if message.pluralizable else forms[0]
    with (folder / "xx.mo").open("wb") as file:
        write_mo(file, catalogue)
    return (
        "import pathlib, crazy8_widget as c8\n"
        "from crazy8_widget.language import choice, messages\n"
        f"choice.CATALOGUES = messages.CATALOGUES = pathlib.Path({str(folder)!r})\n"
        "choice.languages.cache_clear()\n"
    )


GAMES = """
def game_of(hands, moves=(), top="5H", **position):
    game = c8.Game.from_position(hands, top, seed=0, **position)
    for move in moves:
        game.apply(move)
    return game
wasted = game_of(["8C 2H 9H", "3S 4S 6D"], ["8C:S"])
from crazy8_widget.session.history import RecordedGame, record
won = str(game_of(["2H", "3S"], ["2H"]).log)
for key in "abcdefghijkl":
    record(key, RecordedGame(key, "2026-01-01", "Classic", "easy", "won", text=won))
people = [c8.Player("Ñí"), c8.Player("Çá")]
"""
FAMILY = "c8.Table(game_of(['2H 2S 9C', '2D 4S', '6D 7D'], rules=c8.FAMILY.replace(players=3)))"
SHARED = "c8.Table(game_of(['2H 9C', '3S 4S'], players=people), people[1])"
# Each walk: a cell, then the buttons to press in turn. The screen is read after each.
WALKS = [
    ("c8.Table(game_of(['8C 2H 9S', '3S 4S']), 'easy')", ["Hint", "8 of clubs", "Cancel", "Rules"]),
    ("c8.Table(game_of(['2H', '3S 4S']), target=50)", ["2 of hearts", "Download log", "Review"]),
    ("c8.play(seed=1)", ["My games", "Clear"]),
    (FAMILY, ["2 of hearts", "Play just this"]),
    (SHARED, ["Show my cards", "9 of clubs"]),
    ("c8.play(seed=3, rules=c8.COUNTDOWN.replace(players=4))", ["Pile: ", "Close", "Settings"]),
    ("c8.play(seed=3, rules=c8.FAMILY)", ["Settings"]),
    ("c8.solitaire(seed=3)", ["Hint", "Settings"]),
    ("c8.puzzle(3)", ["Hint"]),
    ("c8.position('5D KH', '5C', prompt='Ñáá.', goal='5D')", ["King of hearts"]),
    ("c8.review(wasted)", ["Comment", "Cancel", "Practise", "9 of hearts"]),
    ("c8.replay([wasted, wasted])", ["Next move", "Game 1 of 2", "Close", "Open a log"]),
    ("c8.quiz(positions=[c8.position('5D KH', '5C')])", ["King of hearts", "Check"]),
    ("c8.quiz(positions=[c8.position('2S KH', '5C')])", ["Pass"]),
]  # fmt: skip

TEXTS = """(root) => [...root.querySelectorAll("*:not(svg, svg *)")].flatMap((el) => [
    ...[...el.childNodes].map((node) => node.data ?? ""),
    ...["aria-label", "title", "placeholder"].map((name) => el.getAttribute(name) ?? ""),
    getComputedStyle(el, "::after").content.match(/^"(.*)"$/)?.[1] ?? "",
    el.matches("input[type=text]") ? el.value : "",
])"""
# A text is cut off if it passes the side of the widget, of its button, or of a box that hides it.
CUT_OFF = """(root) => {
    const holds = (el) =>
        el.matches(".crazy8, button") || getComputedStyle(el).overflowX === "hidden";
    const passes = (text, box) => text.left < box.left - 1 || text.right > box.right + 1;
    const cut = [];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const node = walker.currentNode;
        if (node.parentElement.closest("svg") || !node.parentElement.checkVisibility()) continue;
        const range = new Range();
        range.selectNode(node);
        const text = range.getBoundingClientRect();
        for (let el = node.parentElement; text.width && root.contains(el); el = el.parentElement)
            if (holds(el) && passes(text, el.getBoundingClientRect())) cut.push(node.data);
    }
    for (const select of root.querySelectorAll("select")) {
        if (!select.checkVisibility()) continue;
        const natural = select.cloneNode();
        natural.append(select.selectedOptions[0].cloneNode(true));
        natural.style.cssText = "position:absolute;width:auto;min-width:0;max-width:none";
        select.after(natural);
        if (natural.offsetWidth > select.offsetWidth + 1) cut.push(natural.textContent);
        natural.remove();
    }
    return cut;
}"""


def press(widget, name):
    """Press a button that is named in English, and wait for the screen to change."""
    before = widget.inner_html()
    target = button(widget, made_up(name)).first
    expect(target).not_to_have_attribute("aria-disabled", "true")
    target.click()
    widget.page.wait_for_function(
        "([el, before]) => el.innerHTML !== before", arg=[widget.element_handle(), before]
    )


def faults_on(widget):
    """Return each text on the screen that is in English or is cut off."""
    expect(widget.locator("progress:visible")).to_have_count(0)
    if widget.locator(".c8-settings .c8-form").count():
        widget.locator("select[name=game]").wait_for()
    widget.evaluate("(el) => el.querySelectorAll('details').forEach((fold) => fold.open = true)")
    english = [
        text
        for text in widget.evaluate(TEXTS)
        if re.search("[A-Za-z]{2}", NOT_ENGLISH.sub("", text)) and text != "English"
    ]
    cut_off = widget.evaluate(CUT_OFF)
    return {f"English: {text}" for text in english} | {f"Cut off: {text}" for text in cut_off}


def test_no_screen_has_english_or_text_that_is_cut_off_on_a_phone(own_lab, add_language):
    own_lab.python(f"{add_language}{GAMES}c8.set_language('xx')")
    own_lab.page.set_viewport_size({"width": 360, "height": 1400})
    own_lab.page.emulate_media(reduced_motion="reduce")
    faults = set()
    for code, presses in WALKS:
        widget = own_lab.show(code)
        expect(widget).to_have_attribute("lang", "xx")
        faults |= faults_on(widget)
        for name in presses:
            press(widget, name)
            faults |= faults_on(widget)
    assert sorted(faults) == []
    assert own_lab.errors == []


def test_a_language_chosen_in_mid_game_shows_at_once_and_outlasts_a_restart(own_lab, add_language):
    own_lab.python(add_language + GAMES)
    other = own_lab.show("c8.quiz(seed=1)", cell=1)
    table = own_lab.show("c8.Table(game_of(['2H 9H KS', '3H 4S']))")
    button(table, "2 of hearts").click()
    button(table, "Hint").click()
    expect(table.locator(".c8-best")).to_have_count(1)
    button(table, "Settings").click()
    table.locator("select[name=game]").wait_for()
    choose(table, "Language", made_up("English"))
    expect(table.get_by_label(made_up("Language"), exact=True)).to_be_focused()
    expect(status(table)).to_contain_text(made_up("9 of hearts"))
    assert {fault for fault in faults_on(table) if fault.startswith("English")} == set()
    expect(other).to_have_attribute("lang", "en")
    own_lab.page.evaluate(f"async () => {{ await {PANEL}.sessionContext.restartKernel() }}")
    expect(table.locator(".c8-lost")).to_contain_text(made_up("To go on, run this cell again"))
    own_lab.wait_for_kernel()
    table = own_lab.show(f"{add_language}c8.play(seed=1)")
    button(table, made_up("Settings")).click()
    table.locator("select[name=game]").wait_for()
    choose(table, made_up("Language"), "English")
    expect(table).to_have_attribute("lang", "en")
    expect(button(table, "Deal with these now")).to_be_visible()


@pytest.mark.parametrize("language", languages()[1:])
def test_a_game_and_a_quiz_are_played_in_each_shipped_language(own_lab, language):
    def press_translated(widget, message, context=None):
        with use_language(language):
            name = pgettext(context, message) if context else gettext(message)
        button(widget, name).click()

    own_lab.python(f"{GAMES}c8.set_language({language!r})")
    own_lab.page.set_viewport_size({"width": 360, "height": 1400})
    table = own_lab.show("c8.Table(game_of(['2H 2S', '2D 4C 6C']))")
    expect(table).to_have_attribute("lang", language)
    for cards_left in (2, 1):
        expect(table.locator(".c8-near-side .c8-card")).to_have_count(cards_left)
        table.locator(".c8-playable").first.click()
    press_translated(table, "Review", "button")
    table.locator(".c8-plot").wait_for()
    assert table.evaluate(CUT_OFF) == []
    quiz = own_lab.show("c8.quiz(positions=[c8.position('5D KH', '5C')])")
    quiz.locator(".c8-near-side .c8-card").first.click()
    expect(quiz.locator(".c8-playable")).to_have_count(1)
    press_translated(quiz, "Check", "button")
    quiz.locator("[data-tag]").first.wait_for()
    assert own_lab.errors == []
