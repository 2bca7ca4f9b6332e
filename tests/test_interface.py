"""What the manual promises: the names, arguments and flags of docs/interface.md.

Each program below yields what a teacher's notebook could print, and released.json holds what
commit cc56162 yielded. Messages, pictures and hard's play may change.
"""

import copy
import csv
import hashlib
import json
import os
import pickle
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import crazy8_widget as c8
from crazy8_widget.cli import main

RELEASED = Path(__file__).with_name("released.json")
HOUSE = c8.Rules(players=4, draw_two="2", skip="Q", reverse="A", empty_stock="reshuffle")
RULES = [
    c8.CLASSIC,
    c8.SOLITAIRE,
    HOUSE,
    c8.Rules(free_draw=True, draw_limit=5, starter_wild="bury", empty_stock="reshuffle"),
    c8.Rules(players=3, hand_size=9, wild="J", wild_must_match=True, after_wild="suit"),
    c8.Rules(players=5, draw_limit=1, empty_stock="end", after_wild="any", starter_wild="any"),
    c8.SOLITAIRE.replace(hand_limit=7, empty_stock="reshuffle", after_wild="call"),
]
LOG = """crazy8 log 1
hand Kim: 7H 8C QS
hand Lee: 3H 4D JD
pile: 7D
stock: 2C 6S KC

Kim plays 7H
# A comment.
Lee plays 3H
Kim plays 8C calls S
Lee draws 2C 6S
Lee plays 6S
Kim plays QS
"""
VIEW = "seat turn rules direction hand legal_moves top suit pile owed hand_sizes stock_size unseen"


ROW = "rank name win_rate low high games wins ties losses forfeits reason"


def columns(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return [row[: len(ROW.split())] for row in csv.reader(file)]


def members(thing, names):
    return [getattr(thing, name) for name in names.split()]


def error_of(call, *arguments, **keywords):
    with pytest.raises((ValueError, OSError)) as caught:
        call(*arguments, **keywords)
    kinds = (c8.IllegalMove, c8.LogError, ValueError, OSError)
    return [kind.__name__ for kind in kinds if isinstance(caught.value, kind)]


def digest(values):
    return hashlib.sha256(repr(list(values)).encode()).hexdigest()[:16]


def first_move(view):
    return str(view.legal_moves[0])


def cards_and_piles():
    card, move = c8.Card(card=c8.Rank.TEN, suit="hearts"), c8.Move(move="8S", suit=c8.Suit.HEARTS)
    yield card, str(card), f"{card:>4}", card.rank, card.suit, card is c8.Card("10♥")
    yield list(c8.Rank), list(c8.Suit), c8.Rank("Q"), c8.Suit("hearts"), str(c8.Rank.ACE)
    for each in (move, c8.Move("5D"), c8.Move(card), c8.Move("draw"), c8.Move("PASS")):
        yield each, str(each), members(each, "kind card suit"), pickle.loads(pickle.dumps(each))
    moves = [c8.Move(text) for text in ("pass", "8S:H", "8S", "draw", "5D", "8S:C", "AS")]
    yield sorted(moves), sorted(c8.Suit)
    hand, deck = c8.Hand(cards="KH 5D 5C"), c8.Deck()
    hand.add(card="2S")
    hand.remove(card="5C")
    yield hand, str(hand), hand.of_suit(suit="H"), hand.of_rank(rank="5"), hand[0], hand[1:]
    yield len(hand), "KH" in hand, hand.index("KH"), hand.count("KH"), hand == c8.Hand(hand)
    deck.shuffle(seed=7)
    yield deck.deal(), deck, deck.of_suit("S"), c8.Deck(cards="5D 2C")
    yield error_of(c8.Card, "5X"), error_of(c8.Move, "fold"), error_of(hand.add, "KH")


def rules():
    fields = "players hand_size wild after_wild wild_must_match starter_wild draw_limit free_draw"
    for each in RULES:
        yield each, members(each, f"{fields} hand_limit empty_stock draw_two skip reverse")
        yield each.is_wild(card="8S"), each.is_wild(None), isinstance(each.describe(), str)
        yield each.replace() == each, hash(each.replace()) == hash(each)
        yield pickle.loads(pickle.dumps(each)) == each
    yield error_of(c8.Rules, colour=1), error_of(c8.Rules, skip="8"), error_of(HOUSE.replace, x=1)


def games():
    players = ["Kim", c8.Player(name="Fox", bot=c8.bots.easy)]
    game = c8.Game(rules=c8.CLASSIC, players=players, seed=7, first=1)
    game.take_turn()
    game.apply(move=game.legal_moves()[0])
    yield game, members(game, "turn top suit stock rules seed players is_over outcome log")
    yield [members(player, "name hand") for player in game.players], copy.copy(game)
    yield game.players[1].bot is c8.bots.easy, error_of(game.apply, "pass")
    yield c8.Game(deck=c8.Deck(), seed=3).seed, c8.Game(deck=c8.Deck()), c8.Game(seed=2**64 - 1)
    named = {"stock": "9H", "suit": "H", "rules": c8.CLASSIC, "players": ["A", "B"], "first": 1}
    game = c8.Game.from_position(hands=["5D KH", "2H"], top="8C", seed=1, **named)
    view = game.view(seat=1)
    yield view, view.why_not(card="2H"), type(view.why_not("KH")), "2H" in view.legal_moves
    yield c8.Game.from_view(view=view).view(), error_of(lambda: c8.Game.from_view(view).log)
    game.apply("2H")
    yield game, game.outcome, members(game.outcome, "winners reason"), tuple(game.outcome)
    yield c8.Game.from_log(log=game.log, step=0), c8.Game.from_position(["5D"], "5C", seed=4).stock
    yield [c8.par(game=c8.Game(c8.SOLITAIRE, seed=seed)) for seed in range(30)]
    for drawn in (game, view, game.top, game.stock):
        yield drawn._repr_svg_()[:4], drawn._repr_html_()[:4]


def positions_of(game, seed):
    """All that a notebook could show of a game of random moves."""
    source = Random(seed)
    while not game.is_over:
        view = game.view()
        yield repr(game), members(view, VIEW), view.history[-1:]
        yield game.legal_moves(), c8.bots.medium(view=view), c8.bots.easy(view=game.view())
        game.apply(view.legal_moves[int(source.random() * len(view.legal_moves))])
    yield game, game.outcome, game.log, str(game.log), [tuple(e) for e in game.view(0).history]


def numbered_deals():
    for each in RULES:
        for seed in range(6):
            game = c8.Game(each, seed=seed, first=seed % each.players)
            yield repr(game), digest(positions_of(game, seed)), str(game.log).count("shuffle:")
    yield game.view().history[0], members(game.view().history[0], "seat move drawn top suit owed")
    yield c8.bots.hard(view=c8.Game.from_position(["5D", "2C"], "5C").view())


def logs():
    log = c8.parse_log(text=LOG)
    yield log, str(log), members(log, "names moves rules comments")
    log.save(path="games.c8")
    log.save(Path("games.c8"))
    yield c8.read_logs(path="games.c8") == [log, log], Path("games.c8").read_text()
    Path("bad.c8").write_text(LOG.replace("plays 3H", "plays 4D") + LOG)
    errors = []
    yield c8.read_logs("bad.c8", on_error=errors.append), members(errors[0], "file line")
    yield type(errors[0].reason), error_of(c8.read_logs, "bad.c8"), error_of(c8.read_logs, "none")


def tables():
    named = {"rules": HOUSE, "name": "Ann", "first": 2, "target": 100, "save": "games.c8"}
    table, outcomes = c8.play(opponent=["easy", "medium", first_move], seed=5, **named), []
    table.observe(lambda change: outcomes.append(change.new), "outcome")
    yield repr(table), table.game.players, isinstance(table, c8.Table)
    table.apply(move=table.game.legal_moves()[0])
    table.undo()
    while not table.outcome:
        yield repr(table)
        table.apply(table.game.legal_moves()[0])
    table.new_game(seed=6)
    yield table, outcomes, table.logs, c8.read_logs("games.c8") == table.logs
    yield c8.play(seed=3), c8.play(["easy", "easy"], seed=3), c8.play(c8.bots.easy, seed=3, first=1)
    yield c8.solitaire(seed=1, rules=c8.SOLITAIRE.replace(hand_limit=8), save=None)
    yield c8.Table(game=c8.Game(seed=1, first=1), opponent="easy", target=50, save=None)
    yield c8.Table(c8.Game(players=["Ann", "Bob"], seed=1, first=1))
    yield c8.position("5D KH", "5C", seed=2), c8.position("5D", "5C", others=["2C", "3C"], seed=2)
    named = {"suit": "H", "stock": "9H", "others": "2C", "seed": 1, "rules": c8.CLASSIC}
    table = c8.position(hand="KH", top="8C", **named)
    hint = table.hint()
    yield table, hint.move, hint.chances, repr(hint).replace(hint.reason, "REASON")
    yield table.close(), error_of(c8.play, "expert"), error_of(table.apply, "2C")


def viewers_and_quizzes():
    log = c8.parse_log(LOG)
    log.save("games.c8")
    viewer = c8.replay(source=[log, c8.Game(seed=1), c8.play(seed=1), "games.c8"], step=3)
    yield repr(viewer), viewer.step, viewer.log == log, c8.Viewer(source=log, step=1)
    viewer.step = 7
    viewer.save_html(path="game.html")
    yield viewer, Path("game.html").read_text(encoding="utf-8")[:15], viewer.close()
    review = c8.review(log=log, seat=1)
    yield review, isinstance(review, c8.Viewer), len(review.chances), review.chances[-1]
    game = c8.Game.from_position(["5D 5H 5S", "2H"], "5C", stock="")
    game.apply("5H")
    yield [members(m, "step played better cost") for m in c8.review(game).mistakes]
    for quiz in (c8.quiz(seed=1), c8.Quiz(seed=2, rules=c8.Rules(draw_two="2"))):
        yield quiz, members(quiz, "score answered total"), quiz.close()


def hand_in(*names):
    Path("class").mkdir()
    for place, name in enumerate(names):
        Path("class", f"{name}.py").write_text(f"def bot(view): return view.legal_moves[{-place}]")


def contests():
    terms = {"games": 40, "seed": 1, "jobs": 1, "move_seconds": 30, "rules": c8.Rules(skip="Q")}
    result = c8.compare(bot="easy", other=c8.bots.medium, **terms)
    yield result, members(result, "win_rate interval seed"), str(result.log(number=3))
    hand_in("ann", "bob")
    for field in ({"A": "easy", "B": "medium", "C": lambda view: view.legal_moves[0]}, "class"):
        result = c8.tournament(bots_or_folder=field, **terms | {"jobs": 2})
        yield result, [members(row, ROW) for row in result.rows], result.seed
    result.to_csv(path="standings.csv")
    yield columns("standings.csv"), str(result.log(name_a="ann", name_b="bob", number=2))


def commands():
    Path("games.c8").write_text(LOG * 2)
    Path("bad.c8").write_text(LOG.replace("plays 3H", "plays 4D"))
    yield main(["check", "games.c8"]), main(["check", "games.c8", "."])
    yield main(["html", "games.c8"]), main(["html", "games.c8", "--game", "2", "-o", "two.html"])
    hand_in("ann", "bob")
    flags = "--games 10 --seed 1 --jobs 1 --move-seconds 30 --csv marks.csv"
    yield main(["tournament", "class", *flags.split()]), columns("marks.csv")
    with pytest.MonkeyPatch.context() as patch:
        started = []
        patch.setattr(os, "execv", lambda _, command: started.extend(command))
        main(["--dir", "lessons", "--port", "9999"])
    yield "jupyterlab" in started, "9999" in started, Path("lessons/1-play.ipynb").exists()
    yield sorted(path.name for path in Path().glob("*.html"))


def unseeded_deals():
    script = "import crazy8_widget as c8; print(c8.Game(), c8.solitaire(), c8.play(), c8.Game())"
    environment = os.environ | {"CRAZY8_SEED": "1"}
    yield subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)


PROGRAMS = [
    cards_and_piles,
    rules,
    games,
    numbered_deals,
    logs,
    tables,
    viewers_and_quizzes,
    contests,
    commands,
    unseeded_deals,
]


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_program_that_follows_the_manual_gives_what_it_gave(program, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    released = json.loads(RELEASED.read_text(encoding="utf-8"))[program.__name__]
    assert [repr(value) for value in program()] == released
