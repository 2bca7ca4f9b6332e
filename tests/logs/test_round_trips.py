import contextlib
import dataclasses
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import crazy8_widget as c8

SAMPLES = [
    str(log)
    for path in sorted((Path(__file__).parent / "format1").glob("*.c8"))
    for log in c8.read_logs(path)
]
PIECES = [
    *("hand", "pile", "stock", "rules", "result", "shuffle", "first", "seed", "suit", "tie"),
    *("plays", "draws", "passes", "wins", "calls", "crazy8", "log", "1", "3.", "8S", "H", "You"),
    *(" ", "  ", ":", "#", '"', "\\", "=", "```", "\n", "\r", "\t", "\xa0", "\u2028", "\ufeff"),
    *("\0", "\ud83d", "\ude00", "İ", "ſ", "ß", "²", "’", "'", "ë", "e\u0308", "Ａ", "A"),
]
ODD_TEXT = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)
NAMES = st.lists(
    ODD_TEXT | st.text(min_size=1, max_size=100), min_size=1, max_size=8, unique_by=str.casefold
)


def test_a_clean_log_is_written_as_it_was_read(clean):
    assert str(c8.parse_log(clean)) == clean


@settings(max_examples=100)
@given(names=NAMES, seed=st.integers(0, 2**64 - 1), length=st.integers(1, 150))
@example(names=["Ａ", "A", "O'N", "O’N", "1. A"], seed=0, length=99)
def test_any_game_with_any_names_survives(random_rules, random_play, names, seed, length):
    rules = random_rules(seed, players=len(names))
    game = c8.Game(rules, players=names, seed=seed, first=seed % len(names))
    *_, game = islice(random_play(game, seed), length)
    log = c8.parse_log(str(game.log).encode().decode())
    assert log == game.log
    assert vars(c8.Game.from_log(log).view()) == vars(game.view())


@settings(max_examples=60)
@given(games=st.lists(st.tuples(NAMES, ODD_TEXT | st.text()), min_size=1, max_size=3))
@example(games=[(["Ann"], ""), (["Ã©", "\ufffd"], "\x01" * 99), (["é"], "coding: cp1252")])
def test_saved_games_with_any_names_read_back_after_each_save(tmp_path_factory, games):
    path, saved = tmp_path_factory.mktemp("saved") / "games.c8", []
    for names, comment in games:
        log = c8.Game(c8.Rules(players=len(names)), players=names, seed=1).log
        dataclasses.replace(log, comments={0: comment}).save(path)
        saved.append(log)
        assert [dataclasses.replace(log, comments={}) for log in c8.read_logs(path)] == saved


def test_any_position_survives(random_rules, random_play):
    for seed in range(200):
        rules, deck = random_rules(seed).replace(hand_limit=None), c8.Deck()
        deck.shuffle(seed)
        top = deck.of_rank(rules.wild)[0] if seed % 2 else deck[0]
        deck.remove(top)
        hands = [deck[seat * 3 : seat * 3 + 3] for seat in range(rules.players)]
        suit = "H" if seed % 4 == 1 else None
        game = c8.Game.from_position(
            hands, top, stock=deck[45 + seed % 7 :], suit=suit, rules=rules
        )
        *_, game = islice(random_play(game, seed), 300)
        assert c8.parse_log(str(game.log)) == game.log


@given(st.dictionaries(st.integers(0, 7), st.lists(ODD_TEXT | st.text(), min_size=1)))
def test_comments_survive_but_for_spaces_at_the_ends_of_lines(clean, comments):
    tidy = {
        step: "\n".join(line.replace("\r", "").replace("\n", "").rstrip() for line in lines)
        for step, lines in comments.items()
    }
    log = dataclasses.replace(c8.parse_log(clean), comments=tidy)
    assert c8.parse_log(str(log)) == log


def test_a_comment_too_long_for_a_line_is_folded(clean):
    log = dataclasses.replace(c8.parse_log(clean), comments={1: "x" * 25_000})
    assert c8.parse_log(str(log)).comments[1].replace("\n", "") == "x" * 25_000


@st.composite
def mangled(draw):
    parts = draw(st.sampled_from(SAMPLES)).split(joint := draw(st.sampled_from(" \n")))
    place = st.integers(0, len(parts) - 1)
    for _ in range(draw(st.integers(1, 3))):
        at = draw(place)
        other = st.just("") | ODD_TEXT | st.text() | place.map(parts.__getitem__)
        parts[at] = draw(st.sampled_from(["", parts[at], parts[at] + joint])) + draw(other)
    return joint.join(parts)


@settings(max_examples=300)
@given(mangled())
def test_a_mangled_log_gives_a_sound_game_or_a_log_error(text):
    try:
        log = c8.parse_log(text)
    except c8.LogError as error:
        assert 1 <= error.line <= text.count("\n") + text.count("\r") + 1
        assert error.reason.isprintable()
    else:
        assert c8.parse_log(str(log)) == log


@given(st.sampled_from(["utf-8", "utf-16", "utf-16-le"]), st.integers(0, 400), st.binary())
def test_mangled_bytes_give_games_or_log_errors(clean, tmp_path_factory, encoding, at, junk):
    path, data = tmp_path_factory.getbasetemp() / "mangled.c8", clean.encode(encoding)
    path.write_bytes(data[:at] + junk + data[at:])
    with contextlib.suppress(c8.LogError):
        assert c8.read_logs(path)


def test_a_game_goes_on_from_any_move_of_its_log(random_play):
    game = c8.Game(c8.Rules(players=5, hand_size=9, empty_stock="reshuffle"), seed=2)
    seen = [(repr(now), now.stock) for now in random_play(game)]
    log = c8.parse_log(str(game.log))
    assert "shuffle:" in str(log)
    for step, position in enumerate(seen):
        again = c8.Game.from_log(log, step)
        assert (repr(again), again.stock) == position
        *_, again = random_play(again, step)
        assert c8.parse_log(str(again.log)).moves[:step] == log.moves[:step]


def test_a_step_outside_the_log_is_refused(clean):
    with pytest.raises(ValueError, match="step must be a whole number from 0 to 7, not 8"):
        c8.Game.from_log(c8.parse_log(clean), 8)
    with pytest.raises(ValueError, match="is not a Log"):
        c8.Game.from_log(clean)
