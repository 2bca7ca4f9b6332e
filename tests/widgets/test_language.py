"""A widget's language: choosing it, remembering it, and all that must not depend on it."""

import json
import time
from gettext import NullTranslations
from itertools import count
from types import SimpleNamespace

import pytest

import crazy8_widget as c8
from crazy8_widget.cli import main
from crazy8_widget.language import choice, messages
from crazy8_widget.language.front_end import page_catalogue
from crazy8_widget.session import save_format, saves


class Marked(NullTranslations):
    """Puts a mark before every message. Like French, it takes 0 as a singular."""

    def __init__(self, mark):
        super().__init__()
        self.mark = mark

    def gettext(self, message):
        return self.mark + message

    def ngettext(self, singular, plural, count):
        return self.mark + (singular if count < 2 else plural)

    def pgettext(self, context, message):
        return self.mark + message


@pytest.fixture(autouse=True)
def made_up_languages(monkeypatch):
    catalogues = {"en": NullTranslations(), "xx": Marked("¡"), "yy": Marked("¿")}
    monkeypatch.setattr(choice, "languages", lambda: tuple(catalogues))
    monkeypatch.setattr(messages, "catalogue", catalogues.get)
    monkeypatch.setattr(choice, "_process_language", None)
    monkeypatch.setattr(choice, "_time_of_setting", 0.0)
    monkeypatch.delenv("CRAZY8_SEED", raising=False)
    monkeypatch.delenv("CRAZY8_LANGUAGE", raising=False)


def new_table():
    game = c8.Game.from_position(["5D 9D KH", "2D 3C 4C"], "5C", seed=1)
    return c8.Table(game)


def opening_language():
    return c8.quiz(seed=1).words["language"]


def test_a_choice_rewords_the_table_in_mid_game_and_no_other_that_is_showing(browser):
    table, other = new_table(), new_table()
    page = browser(table)
    page.ask("move", move="5D")
    page.ask("hint")
    assert page.ask("language", code="xx") is None
    scene = table.scene
    texts = [scene["frames"][-1]["narration"], scene["hint"]["reason"], scene["rules"][0]]
    texts += [scene["settings"]["menus"][0]["label"], page.ask("move", move="KH"), table.recovery]
    assert all(text.startswith("¡") for text in texts), texts
    browser(other).ask("move", move="5D")
    assert "¡" not in json.dumps(other.scene, ensure_ascii=False)


def test_a_tasks_answer_to_a_refused_card_follows_a_choice(browser):
    task = c8.position("5D KH", "5C", goal="5D")
    page = browser(task)
    page.ask("move", move="KH")
    page.ask("language", code="xx")
    assert "¡the king" in task.scene["task"]["why"]


def test_words_travel_once_and_english_has_none(browser):
    table = new_table()
    assert table.words == {
        "language": "en",
        "names": {"en": "English", "xx": "¡English", "yy": "¿English"},
    }
    page = browser(table)
    page.ask("language", code="xx")
    assert table.words["messages"]["button|Undo"] == "¡Undo"
    page.ask("move", move="5D")
    assert "Undo" not in json.dumps(page.heard)


def test_a_page_is_told_which_form_each_count_takes():
    plural = page_catalogue("xx")["plurals"]["{count} card"]
    assert plural["forms"] == ["¡{count} card", "¡{count} cards"]
    assert plural["form_by_count"].startswith("0011")


def test_a_downloaded_page_keeps_the_widgets_language(browser):
    viewer = c8.replay(c8.Game(seed=1))
    page = browser(viewer)
    page.ask("language", code="xx")
    request = {"ticket": "1", "revision": viewer.scene["revision"], "action": "download_page"}
    html = page.post(request)["file"]
    assert '<html lang="xx">' in html
    assert json.dumps("¡Next move") in html


def test_the_latest_decision_gives_a_new_widget_its_language(browser, monkeypatch):
    monkeypatch.setattr(time, "time", count(1).__next__)  # No two decisions are at one moment.
    browser(new_table()).ask("language", code="xx")
    assert opening_language() == "xx"
    monkeypatch.setenv("CRAZY8_LANGUAGE", "yy")
    assert opening_language() == "yy"
    browser(new_table()).ask("language", code="en")
    assert opening_language() == "en"
    c8.set_language("xx")
    assert opening_language() == "xx"
    browser(new_table()).ask("language", code="yy")
    assert opening_language() == "yy"


@pytest.mark.parametrize(
    "text", ["", "[]", "{}", '{"language": "zz", "in_place_of": "en", "time": 1}', "\xff"]
)
def test_a_damaged_choice_is_no_choice(home, text):
    home.mkdir(parents=True)
    (home / "language.json").write_text(text, encoding="latin-1")
    assert opening_language() == "en"


def test_a_choice_that_cannot_be_stored_still_holds_for_its_table(browser, home):
    home.parent.mkdir(exist_ok=True)
    home.touch()
    table = new_table()
    assert browser(table).ask("language", code="xx") is None
    assert table.words["language"] == "xx"


def test_nbvals_seed_neither_reads_nor_writes_a_choice(browser, monkeypatch):
    browser(new_table()).ask("language", code="xx")
    monkeypatch.setenv("CRAZY8_SEED", "1")
    assert opening_language() == "en"
    browser(new_table()).ask("language", code="yy")
    monkeypatch.delenv("CRAZY8_SEED")
    assert opening_language() == "xx"


def test_a_choice_changes_nothing_that_a_script_reads(browser):
    def read(code):
        table, heard = new_table(), []
        table.observe(lambda _: heard.append(table.game.view().why_not("KH")), "last_move")
        page = browser(table)
        page.ask("language", code=code)
        page.ask("move", move="KH")
        refusal = table.last_refusal
        page.ask("move", move="5D")
        page.ask("hint")
        still = new_table()._repr_mimebundle_()[0]["text/html"]
        return heard, refusal, repr(table), table.hint().reason, table.picture().svg(), still

    assert read("xx") == read("en")


def test_what_is_stored_is_the_same_bytes_in_any_language(browser, tmp_path, monkeypatch):
    monkeypatch.setattr(saves, "_next_order", lambda: 1)
    monkeypatch.setattr(save_format, "uuid4", lambda: SimpleNamespace(hex="0" * 32))
    monkeypatch.setenv("CRAZY8_HOME", str(tmp_path))

    def stored(code):
        c8.set_language(code)
        table = c8.play(seed=1, target=50, save=tmp_path / "own.c8")
        page = browser(table)
        page.ask("setting", name="players", value=3)
        while not table.game.is_over:
            page.ask("move", move=str(table.game.legal_moves()[0]))
        files = [file for file in tmp_path.rglob("*") if file.is_file()]
        contents = sorted(file.read_bytes() for file in files)
        for file in files:
            file.unlink()
        return contents

    in_english = stored("en")
    assert len([contents for contents in in_english if b"You plays" in contents]) == 3
    assert stored("xx") == in_english


@pytest.mark.parametrize("command", [[], ["site", "public"], ["grade-programs", "work.py"]])
def test_a_command_refuses_an_unknown_language_with_the_list(
    command, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    assert main([*command, "--language", "de"]) == 2
    assert "There is no language 'de'. Choose from: en, xx, yy." in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_python_and_the_page_are_refused_an_unknown_language_with_the_list(browser, monkeypatch):
    assert "Choose from: en, xx, yy." in browser(new_table()).ask("language", code="../de")
    with pytest.raises(ValueError, match="Choose from: en, xx, yy"):
        c8.set_language("de")
    monkeypatch.setenv("CRAZY8_LANGUAGE", "de")
    with pytest.raises(ValueError, match=r"CRAZY8_LANGUAGE .* Choose from: en, xx, yy"):
        c8.play()
