import pickle
import re

import pytest

import crazy8_widget as c8

TYPINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no final newline": str.rstrip,
    "blank lines": lambda text: text.replace("\n", "\n \n\n"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "double spaces": lambda text: text.replace(" ", "  "),
    "spaces round lines": lambda text: "  " + text.replace("\n", " \n    "),
    "spaces round colons": lambda text: text.replace(": ", " :"),
    "zero-width spaces": lambda text: text.replace("\n", "\u200b\n"),
    "a DOS end of file": lambda text: text + "\x1a",
    "a title": lambda text: f"Crazy8 log of my best game\nAnn plays well: a study\n{text}",
    "a fence": lambda text: f"# Homework\n```text\n{text}```\n",
    "a tilde fence": lambda text: f"~~~\n{text}~~~",
    "numbers": lambda text: re.sub(r"(?m)^(?=Ann|Bob)", "12. ", text),
    "numbers with brackets": lambda text: re.sub(r"(?m)^(?=Ann|Bob)", "3)", text),
    "no rules line": lambda text: text.replace("rules: classic\n", ""),
    "rules last": lambda text: text.replace("rules: classic\n", "").replace(
        "\n\n", "\nrules: classic\n"
    ),
    "cards in words": lambda text: text.replace("8S", "the eight of spades"),
    "suit signs": lambda text: text.replace("5D", "5♦\ufe0f").replace("calls H", "calls ♥"),
    "a move as it prints": lambda text: text.replace("8S calls H", "8S:H"),
    "draws without cards": lambda text: re.sub("draws .*", "draws", text),
    "quoted names": lambda text: text.replace("Bob plays", '"Bob" plays'),
    "no result": lambda text: text.replace("result: Ann wins", ""),
}


@pytest.mark.parametrize("typing", TYPINGS)
def test_a_log_as_people_type_it_reads_like_a_clean_one(clean, typing):
    assert TYPINGS[typing](clean) != clean
    assert str(c8.parse_log(TYPINGS[typing](clean))) == clean


@pytest.mark.parametrize("case", [str.upper, str.lower, str.title])
def test_any_letter_case_reads(reshuffled, case):
    assert case(str(c8.parse_log(case(reshuffled)))) == case(str(c8.parse_log(reshuffled)))


def test_you_play_draw_pass_and_win():
    header = "crazy8 log 1\nhand You: KH\nhand Bob: 3C 9H 2S\npile: 5C\nstock: 9C\n"
    moves = "You draw\nYou play 9C\nBob plays 3C\nyou pass\n"
    assert [str(move) for move in c8.parse_log(header + moves).moves] == [
        "draw",
        "9C",
        "3C",
        "pass",
    ]
    won = c8.parse_log(
        f"{header}You draw 9C\nYou play 9C\nBob plays 9H\nYou play KH\nresult: You win"
    )
    assert repr(won) == "<Log: You and Bob; classic; 4 moves; You win>"


@pytest.mark.parametrize("name", ["Hand Solo", "Mary Pass", "2", "1. Ann", "result", "A #1"])
def test_a_typed_name_needs_no_quotes_unless_it_is_ambiguous(clean, name):
    text = clean.replace("Ann", name).replace("8S calls H", "8S:H")
    assert c8.parse_log(text).names == (name, "Bob")


def test_a_name_matches_across_keyboards(clean):
    text = clean.replace("hand Ann", "hand Zoë O'Neil").replace("Ann", "zoe\u0308  o’neil")
    assert c8.parse_log(text).names == ("Zoë O'Neil", "Bob")


def test_the_number_of_hands_gives_the_players_and_the_usual_rules():
    one = "crazy8 log 1\nhand A: 5D\npile: 5C\nstock:\n"
    assert c8.parse_log(one).rules == c8.SOLITAIRE
    assert c8.parse_log(one + "rules: classic").rules == c8.Rules(players=1)
    assert c8.parse_log(one + "hand B: 2C\nhand C: 3C").rules == c8.Rules(players=3)
    typed = c8.parse_log(one + "rules: Solitaire wild = 10, hand_limit=None free_draw=FALSE")
    assert typed.rules == c8.SOLITAIRE.replace(wild="10", hand_limit=None, free_draw=False)


def test_a_comment_belongs_to_the_move_above_it(clean):
    text = clean.replace("pile:", "#deal\npile:").replace(
        "Bob draws 4S", "# one\n  # two\nBob draws 4S"
    )
    assert c8.parse_log(text + "# end").comments == {0: "deal", 3: "one\ntwo", 7: "end"}


def test_a_shuffle_may_stand_above_a_line_of_draws_whose_second_needs_it(reshuffled):
    text = reshuffled.replace(" draw_two=2", "").replace("4S 5H", "4S 5S").replace("3S 5S", "3S 5H")
    log = c8.parse_log(text.partition("Ann plays 9H")[0])
    assert [str(move) for move in log.moves] == ["2H", "draw", "draw"]


def test_a_log_may_stop_after_a_shuffle(reshuffled):
    assert c8.parse_log(reshuffled.partition("Bob draws")[0]).moves == (c8.Move("2H"),)


def fault(text, old, new):
    assert old in text
    with pytest.raises(c8.LogError) as caught:
        c8.parse_log(text.replace(old, new, 1))
    return caught.value


@pytest.mark.parametrize(
    ("old", "new", "line", "reason"),
    [
        ("log 1", "log 12", 1, "format 12, which is newer"),
        ("log 1", "log 0", 1, "must start with the line 'crazy8 log 1'"),
        ("crazy8 log 1\n", "", 1, "must start with the line 'crazy8 log 1'"),
        ("classic", "uno", 2, "classic, solitaire, family or countdown, not 'uno'"),
        ("classic", "solitaire", 2, "Solitaire has one hand, not 2"),
        ("classic", "classic jokers=2", 2, "'jokers' is not a rule"),
        ("classic", "classic skip", 2, "'skip' sets no rule"),
        ("classic", "classic skip=Q skip=K", 2, "'skip' is set twice"),
        ("classic", "classic skip=8", 2, "wild and skip are both '8'"),
        ("classic", "classic players=3", 2, "number of hands is 2, not 3"),
        ("classic", "classic draw_limit=" + "9" * 5000, 2, "draw_limit must be a whole number"),
        ("hand Bob", "hand ANN", 4, "Two players are called 'ANN'"),
        ("hand Bob", "hand " + "b" * 101, 4, "1 to 100 characters"),
        ("hand Bob", 'hand "B\\ob"', 4, "not a name in JSON quotes"),
        ("2C 9D 3C", "", 4, "A hand is empty"),
        ("2C 9D 3C", "2C 9X", 4, "'9X' is not a card"),
        (
            "pile:",
            "".join(f"hand P{n}: {n + 1}C\n" for n in (3, 5, 6, 7, 8, 9)) + "hand Z: AC\npile:",
            11,
            "hand number 9",
        ),
        ("pile: 5C", "pile:", 5, "needs a top card"),
        ("pile: 5C\n", "", 1, "no 'pile:' line"),
        ("stock: 4S 9H 4D\n", "", 1, "no 'stock:' line"),
        ("stock:", "stok:", 6, "not a line of a log"),
        ("9H 4D", "9H 5D", 6, "5D is named twice"),
        ("\n\n", "\npile: 6C\n", 7, "Line 5 is a 'pile:' line too"),
        ("\n\n", "\nsuit: H\n", 7, "5C is not wild"),
        ("\n\n", "\nfirst: Cy\n", 7, "No hand belongs to 'Cy'. Name Ann or Bob."),
        ("\n\n", "\nseed: -1\n", 7, "seed must be a whole number"),
        ("\n\n", "\nfirst: Bob\n", 8, "It is the turn of Bob, not of Ann"),
        ("\n\n", "\nshuffle: 5C\n", 7, "These rules never reshuffle"),
        ("\n\n", f"\n#{'x' * 10_000}\n", 7, "at most 10,000 characters"),
        ("Bob plays 9D", "seed: 1", 9, "belongs above the moves"),
        ("Bob plays 9D", "Rob plays 9D", 9, "No hand belongs to 'Rob'"),
        ("Bob plays 9D", "Bob plays 2C", 9, "The 2 of clubs does not go on the 5 of diamonds"),
        ("Bob plays 9D", "Bob plays", 9, "'' is not a card to play"),
        ("Bob plays 9D", "Bob plays 9D, Ann draws", 9, "Give each move a line of its own"),
        ("Bob plays 9D", "Bob plays 9D # good", 9, "give any comment a line of its own"),
        ("Bob plays 9D", "Bob passes 9D", 9, "Nothing follows 'passes'"),
        ("Bob plays 9D", "Bob draws", 9, "Bob holds a card that fits"),
        ("Bob plays 9D", "\x1b[32mBob plays 9D", 9, "control character U+001B"),
        ("Bob plays 9D", "Bob plays 9\ufffd", 9, "save the file as UTF-8"),
        (" calls H", "", 10, "must call a suit"),
        ("draws 4S", "draws 9H", 11, "top card is the 4 of spades, not the 9 of hearts"),
        ("draws 4S", "draws 4S 9H 4D", 11, "Bob holds a card that fits"),
        ("Ann plays KH\n", "", 14, "The game is not over: Ann to play"),
        ("Ann wins", "tie", 15, "Write 'result: Ann wins'"),
        ("Ann wins", "1-0", 15, "'1-0' is not a result"),
        ("result: Ann wins", "Bob passes", 15, "The game is over: Ann wins"),
        ("Ann wins", "Ann wins\ncrazy8 log 1", 16, "A second game starts here"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_fault_is_refused_with_its_line_and_reason(clean, old, new, line, reason):
    error = fault(clean, old, new)
    assert error.line == line
    assert reason in error.reason


@pytest.mark.parametrize(
    ("old", "new", "line", "reason"),
    [
        ("shuffle:", "#", 10, "needs the pile reshuffled"),
        ("shuffle: 7H", "shuffle: 9H", 9, "Add 7H. Remove 9H."),
        ("shuffle: 7H", "shuffle: 7H 7H", 9, "7H is named twice"),
        (" draw_two=2", "", 10, "Bob holds a card that fits"),
        ("Bob draws JC 7H", "Bob draws JC", 10, "takes 2 cards: JC 7H"),
    ],
)
def test_a_bad_shuffle_or_debt_is_refused(reshuffled, old, new, line, reason):
    error = fault(reshuffled, old, new)
    assert error.line == line
    assert reason in error.reason


def test_a_shuffle_that_no_draw_needs_is_refused(reshuffled):
    error = fault(reshuffled.replace(" draw_two=2", ""), "Bob draws JC 7H", "Bob plays 5H")
    assert (error.line, error.reason[:20]) == (9, "No shuffle is needed")


@pytest.mark.parametrize(
    ("text", "reason"),
    [("", "no game"), ("Dear diary", "no game"), ("a.c8", "read_logs"), (b"", "not text")],
)
def test_what_is_no_log_is_not_read_as_an_empty_game(text, reason):
    with pytest.raises(c8.LogError, match=reason):
        c8.parse_log(text)


def test_an_error_gives_file_line_and_reason_and_can_cross_processes(cases):
    path = cases / "logs" / "illegal-move.c8"
    with pytest.raises(ValueError) as caught:
        c8.read_logs(path)
    error = pickle.loads(pickle.dumps(caught.value))
    reason = "The 2 of clubs does not go on the 5 of diamonds. Play a diamond, a 5 or an 8."
    assert (type(error), error.file, error.line, error.reason) == (
        c8.LogError,
        str(path),
        9,
        reason,
    )
    assert str(error) == f"{path}, line 9: {reason}\n    Bob plays 2C"


@pytest.mark.parametrize("players", [6, 7, 8])
def test_a_game_of_up_to_eight_reads_back_as_it_was_played(random_play, players):
    *_, game = random_play(c8.Game(c8.FAMILY.replace(players=players), seed=1, first=players - 1))
    assert c8.parse_log(str(game.log)) == game.log
