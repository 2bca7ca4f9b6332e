"""The viewer and My games take every sentence from a catalogue. Logs and their errors never do."""

import re
from gettext import NullTranslations

import pytest

import crazy8_widget as c8
from crazy8_widget.language import choice, messages, use_language
from crazy8_widget.screens import commentary
from crazy8_widget.screens.history import HistoryScreen
from crazy8_widget.screens.page import page_html
from crazy8_widget.screens.viewer.screen import ViewerScreen
from crazy8_widget.session.history import record
from crazy8_widget.session.history_format import RecordedGame


class Capitals(NullTranslations):
    """Translates into capitals, so that any small letter is English that was left."""

    def gettext(self, message):
        return re.sub(r"\{\w+\}", lambda place: place[0].lower(), message.upper())

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.fixture(autouse=True)
def made_up_language(monkeypatch):
    catalogues = {"en": NullTranslations(), "xx": Capitals()}
    monkeypatch.setattr(choice, "languages", lambda: tuple(catalogues))
    monkeypatch.setattr(messages, "catalogue", catalogues.get)


def english_in(texts):
    return [text for text in texts if text != text.upper()]


def test_no_english_is_left_in_the_commentary(random_rules, random_play):
    for seed in range(25):
        rules = random_rules(seed)
        names = ["You", "Computer", *"CDEFGH"][: rules.players]
        for game in random_play(c8.Game(rules, players=names, seed=seed), seed):
            view = game.view()
            with use_language("xx"):
                told = [commentary.tell_deal(view), commentary.prompt(view)]
                told += [commentary.banner(view), *commentary.seat_notes(view)]
                if view.step:
                    told += [commentary.tell_move(view), commentary.tell_turn(view)]
            assert english_in(told) == []
            if view.step > 60:
                break


def test_a_viewer_that_is_open_follows_a_change_of_language(position):
    game = position(["KC 8S", "2C 9D"], "5C", moves="8S:D 9D")
    viewer = ViewerScreen([game, game], reviewed_seat=0)
    viewer.review()
    with use_language("xx"):
        scene = viewer.scene()
        assert '<html lang="xx">' in page_html(scene)
    [mistake] = scene["review"]["mistakes"]
    texts = [scene["review"]["title"], mistake["text"], scene["games"]["rows"][0]["text"]]
    assert english_in(texts + [frame["narration"] for frame in scene["frames"]]) == []
    assert scene["log"] == str(game.log)


def test_my_games_translates_what_it_stored_in_english():
    text = str(c8.Game(seed=1).log)
    games = [
        RecordedGame("1", "2026-01-01", "Family for 4, You", "easy, hard and Player 2", "tied"),
        RecordedGame("2", "2026-01-01", "Solitaire", "", "won", over_par=1),
        RecordedGame("3", "2026-01-01", "Puzzle", "perfect", "lost", puzzle=7),
    ]
    for game in games:
        record(game.id, game._replace(text=text))
    screen = HistoryScreen(play_from=None, practise=None)
    assert screen.scene()["results"][1][0] == "Family for 4, You against easy, hard and Player 2"
    with use_language("xx"):
        scene = screen.scene()
    texts = [scene["caption"], scene["as_of"], *scene["facts"]]
    texts += [cell for row in scene["results"] for cell in row]
    assert english_in(texts + [row["text"] for row in scene["games"]]) == []


def test_logs_are_read_and_refused_in_english_whatever_the_language(cases):
    def read(path):
        faults = []
        return c8.read_logs(path, faults.append), [str(fault) for fault in faults]

    for path in (cases / "logs").glob("*.c8"):
        with use_language("xx"):
            translated = read(path)
        assert translated == read(path)
