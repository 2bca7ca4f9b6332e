"""The deck's art and the still pictures."""

import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest

import crazy8_widget as c8
from crazy8_widget.drawing import art


def elements(thing, tag):
    return list(
        ElementTree.fromstring(thing._repr_svg_()).iter(f"{{http://www.w3.org/2000/svg}}{tag}")
    )


@pytest.mark.parametrize("rank", ["A", *map(str, range(2, 11))])
def test_a_card_has_its_pips_and_two_in_the_corners(rank):
    pips = [
        path
        for path in elements(c8.Card(f"{rank}H"), "path")
        if path.get("d") == art.SUIT_OUTLINES["H"]
    ]
    assert len(pips) == (1 if rank == "A" else int(rank)) + 2


def test_every_card_is_its_own_drawing_with_no_text_and_no_id():
    faces = {art.face(str(card)) for card in c8.Deck()}
    assert len(faces) == 52
    assert all(face.isascii() and "<text" not in face and " id=" not in face for face in faces)


def test_a_game_in_play_draws_only_the_hand_to_move():
    game = c8.Game.from_position(["5D", "KH"], "5C")
    assert art.face("5D") in game._repr_svg_()
    assert art.face("KH") not in game._repr_svg_()
    game.apply("5D")
    assert art.face("KH") in game._repr_svg_()


def test_a_name_stays_text():
    game = c8.Game(players=['"><img onerror=x>', "&\x00\ud800"], seed=1)
    texts = [text.text for text in elements(game, "text")]
    assert '"><img onerror=x>: 7' in texts
    assert "&\ufffd\ufffd: 7" in texts
    assert game._repr_html_().count("<") == 1


@pytest.mark.parametrize("face_up", [False, True])
def test_eight_seats_can_be_read_at_360_px(face_up):
    names = [f"Grandmother {letter * 9}" for letter in "ABCDEFGH"]
    game = c8.Game(c8.Rules(players=8), players=names, seed=1)
    picture = game.view().picture(game.hands if face_up else ())
    labels = list(ElementTree.fromstring(picture.svg()).iter("{http://www.w3.org/2000/svg}text"))
    assert min(float(label.get("font-size")) for label in labels) * 360 / picture.width >= 12
    assert sum(bool(re.fullmatch("Grandmother.*: 5", label.text)) for label in labels) == 8


def test_a_long_hand_takes_more_rows_so_that_every_index_shows():
    cards = list(c8.Deck())
    picture = c8.Game.from_position([cards[:45], cards[45:50]], cards[50]).picture()
    places = re.findall(r'translate\(([\d.]+) [-\d.]+\)scale\(0.7\)" color', picture.body)
    steps = [float(right) - float(left) for left, right in pairwise(places[-45:])]
    assert min(step for step in steps if step > 0) >= 18
