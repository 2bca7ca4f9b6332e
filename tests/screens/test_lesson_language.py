"""Tasks, the quiz and still pictures in a made-up language, whose messages are 40% longer."""

from gettext import NullTranslations
from xml.etree import ElementTree

import pytest

import crazy8_widget as c8
from crazy8_widget.language import choice, messages, use_language


class Longer(NullTranslations):
    def gettext(self, message):
        return "¡" + message + " x" * (len(message) // 5)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.fixture(autouse=True)
def made_up_language(monkeypatch):
    catalogues = {"en": NullTranslations(), "xx": Longer()}
    monkeypatch.setattr(choice, "languages", lambda: tuple(catalogues))
    monkeypatch.setattr(messages, "catalogue", catalogues.get)


def test_a_marked_question_follows_a_change_of_language(browser):
    quiz = c8.quiz(positions=[c8.position("2S KH", "5C")])
    browser(quiz).ask("answer", answer=quiz.scene["options"].index("Pass"))
    with use_language("xx"):
        scene = quiz._screen.scene()
    verdict = scene["verdict"]
    assert all(text.startswith("¡") for text in (scene["question"], verdict["why"]))
    assert scene["options"][verdict["given_option"]].startswith("¡Pass")
    assert scene["options"][verdict["right_option"]].startswith("¡Draw")


def test_a_marked_try_follows_a_change_of_language():
    table = c8.position("5D 9C", "5C", goal="5D")
    table.apply("9C")
    with use_language("xx"):
        assert table._home.scene()["task"]["why"].count("¡") == 2


WIDGETS = {
    "quiz": lambda: c8.quiz(seed=1, rules=c8.COUNTDOWN),
    "puzzle": lambda: c8.puzzle(1),
    "task": lambda: c8.position("3C JD", "8C", suit="D", seed=1, prompt="Go.", goal="JD"),
    "eight seats": lambda: c8.play(seed=1, rules=c8.COUNTDOWN.replace(players=8, wild="6")),
    "viewer": lambda: c8.replay(c8.Game(seed=1)),
}


@pytest.mark.parametrize("name", WIDGETS)
def test_a_picture_has_the_same_facts_in_any_language_and_its_text_fits(name):
    english = WIDGETS[name]().picture()
    with use_language("xx"):
        picture = WIDGETS[name]().picture()
    assert picture.alt != english.alt
    assert (picture.facts, picture.old_digest) == (english.facts, english.old_digest)
    for label in ElementTree.fromstring(picture.svg()).iter("{http://www.w3.org/2000/svg}text"):
        room = 2 * float(label.get("x")) or 120  # A called suit's name is centred on the origin.
        assert len(label.text) * 9 <= room, label.text
