import copy
import pickle
import subprocess
import sys

import pytest

import crazy8_widget as c8

COPIES = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rules": "classic"}, "rules must be CLASSIC, FAMILY, COUNTDOWN, SOLITAIRE or"),
        *[({"seed": bad}, "seed must be a whole") for bad in (-1, 2**64, 1.5, "1", True)],
        ({"deck": c8.Deck(), "seed": "x"}, "seed must be a whole"),
        ({"deck": c8.Deck()[1:]}, "has 51. Add: 2C"),
        ({"deck": [*c8.Deck()[1:], "AS"]}, "AS is named twice"),
        ({"deck": 52}, "52 is not a list of cards"),
        ({"first": 2}, "first must be a whole number from 0 to 1, not 2"),
        ({"players": "Ann"}, "players must be a list"),
        ({"players": ["Ann"]}, "players=2, but the number of players given is 1"),
        ({"players": ["Ann", "ANN"]}, "Two players are called 'ANN'"),
        *[({"players": ["Ann", bad]}, "text of 1 to 100") for bad in ("", "x" * 101, 7)],
    ],
)
def test_a_bad_game_is_refused_by_argument(arguments, message):
    with pytest.raises(ValueError, match=message):
        c8.Game(**arguments)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"hands": "5D KH"}, "hands must be a list"),
        ({"hands": ["5D", "5D"]}, "5D is named twice"),
        ({"hands": ["5D", ""]}, "A hand is empty"),
        ({"hands": ["5D", "1X"]}, "'1X' is not a card"),
        ({"top": "3H"}, "3H is named twice"),
        ({"stock": "9H 5C"}, "5C is named twice"),
        ({"suit": "H"}, "5C is not wild"),
        ({"suit": "X"}, "'X' is not a suit"),
        ({"rules": c8.SOLITAIRE}, "the number of hands is 2"),
        ({"hands": [c8.Deck().of_suit("S")]}, "13 cards, past hand_limit=12"),
        ({"first": -1}, "first must be"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(arguments, message):
    with pytest.raises(ValueError, match=message):
        c8.Game.from_position(**{"hands": ["5D KH", "3H"], "top": "5C"} | arguments)


def test_a_bot_is_a_function_or_a_levels_name():
    assert c8.Player("Fox", "Easy").bot is c8.bots.easy
    with pytest.raises(ValueError, match="'expert' is not an opponent"):
        c8.Player("Fox", "expert")


def test_cards_named_nowhere_lie_under_the_pile_or_else_make_the_stock():
    given = c8.Game.from_position(["5D", "3H"], "5C", stock="9H 4D")
    assert (str(given.stock), len(given.view().pile), str(given.top)) == ("9H 4D", 48, "5C")
    one, same, other = (c8.Game.from_position(["5D", "3H"], "5C", seed=n) for n in (1, 1, 2))
    assert (len(one.stock), str(one.view().pile)) == (49, "5C")
    assert one.stock == same.stock != other.stock


def test_one_player_object_can_sit_at_two_games():
    players = [c8.Player("Ann"), c8.Player("Bob")]
    games = [c8.Game.from_position([hand, "3H"], "5C", players=players) for hand in ("5D", "KH")]
    assert [str(game.players[0].hand) for game in games] == ["5D", "KH"]


def test_reprs_tell_the_position(position):
    game = position(["8S 5D KH", "2C 3C"], "5C", "9H 4D")
    values = [game, game.view(1), game.players[0], game.players[0].hand, game.stock, game.top]
    assert [repr(value) for value in [*values, game.suit, game.legal_moves()[1], game.log]] == [
        "<Game: You to play on 5C; hand 5D 8S KH; Computer holds 2; stock 2>",
        "<View: You to play on 5C; hand 2C 3C; You hold 3; stock 2>",
        "Player('You')",
        "Hand('5D 8S KH')",
        "Deck('9H 4D')",
        "Card('5C')",
        "Suit.CLUBS",
        "Move('8S:C')",
        "<Log: You and Computer; classic; 0 moves; unfinished>",
    ]
    assert repr(c8.Player("Ann", c8.bots.easy)) == "Player('Ann', bot=easy)"


def test_a_repr_shows_a_call_a_debt_and_the_end(position):
    hands = ["8S 2C", "3H"]
    assert "on 8S, hearts called;" in repr(position(hands, "5C", "9H", "8S:H"))
    assert "on 2C, owing 2;" in repr(position(hands, "5C", "9H", "2C", draw_two="2"))
    assert "Computer wins (out) on 3H" in repr(position(hands, "5C", "9H", "8S:H 3H"))


@pytest.mark.parametrize("duplicate", COPIES)
def test_values_survive_copying(duplicate, position):
    game = position(["5D", "3H"], "5C", "9H", "5D", skip="Q")
    values = [game.top, c8.Move("8S:H"), game.rules, game.stock, game.log, game.outcome]
    assert [duplicate(value) for value in values] == values
    assert repr(duplicate(game.view())) == repr(game.view())
    assert c8.Game(duplicate(game.rules), seed=1).log == c8.Game(game.rules, seed=1).log


@pytest.mark.parametrize("duplicate", COPIES)
def test_a_copy_plays_on_alike_and_apart(duplicate, random_play):
    game = c8.Game(c8.Rules(empty_stock="reshuffle", free_draw=True), seed=3)
    twin, before = duplicate(game), repr(game)
    *_, twin = random_play(twin)
    assert (repr(game), game.log.moves, len(game.players[0].hand)) == (before, (), 7)
    *_, game = random_play(game)
    assert "shuffle:" in str(game.log)
    assert (game.log, game.players[1].hand) == (twin.log, twin.players[1].hand)


def test_importing_and_playing_loads_only_the_standard_library():
    script = """
import sys
before = set(sys.modules)
import crazy8_widget as c8
game = c8.Game(players=[c8.Player("A", c8.bots.easy), c8.Player("B", c8.bots.medium)])
while not game.is_over:
    game.take_turn()
c8.parse_log(str(game.log)), game._repr_svg_()
loaded = {name.partition(".")[0] for name in set(sys.modules) - before}
print(*loaded - (sys.stdlib_module_names - {"multiprocessing", "concurrent"}))
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["crazy8_widget"]
