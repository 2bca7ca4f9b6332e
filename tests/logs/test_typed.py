import json
import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import crazy8_widget as c8
from crazy8_widget.logs.files import holds_a_game, split_games
from crazy8_widget.screens import commentary

CASES = [
    case
    for name in ("typed-logs.json", "program-logs.json")
    for case in json.loads((Path(__file__).parents[1] / "cases" / name).read_text("utf-8"))
]
NAMES = ["You", "Nancy Drew", "Nancy", "J.R.", "Dr: No", "Zoë", "Mary Pass", "-Kim-", "Took"]


def read(text):
    logs, errors = [], []
    for entry in split_games(text):
        try:
            logs.append(entry.read())
        except c8.LogError as error:
            errors.append(error)
    return logs, errors


def each_line(pattern):
    return lambda text: re.sub(".+", lambda line: pattern.format(line[0]), text)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_a_typed_log_gives_its_games_or_its_fault(case):
    logs, errors = read(case["text"])
    assert (len(logs), len(errors)) == (case["games"], case.get("fault", 0))
    if "moves" in case:
        assert all([*map(str, log.moves)] == case["moves"] for log in logs)
    if "error_line" in case:
        assert errors[0].line == case["error_line"]
        assert case.get("mentions", "") in errors[0].reason


TYPINGS = {
    **{f"closed by {mark}": each_line("{}" + mark) for mark in (".", ";", ",", "!", "…", " .")},
    **{f"opened by {mark!a}": each_line(mark + "{}") for mark in ("* ", "•\t", "\uf0b7\t", "– ")},
    **{f"quoted by {mark}": each_line(mark + "{}") for mark in ("> ", ">>", "> > - ", "> 12. ")},
    **{
        f"broken by {mark!a}": lambda text, mark=mark: text.replace("\n", mark)
        for mark in "\v\f\x85\u2028\u2029"
    },
    "quoted blank lines": lambda text: re.sub("(?m)^", "> ", text),
    "paragraphs and breaks": lambda text: text.replace("\n", "\v").replace("\v\v", "\r\n"),
    "a heading and breaks": lambda text: f"# Homework\n{text}".replace("\n", "\v") + "Kim\n",
    "a break within a move": lambda text: text.replace("plays ", "plays\v"),
    "curly quotes": lambda text: text.replace("Bob plays", "“Bob” plays"),
    "the name in full": lambda text: text.replace("crazy8 log 1", "Crazy Eights Log 1:"),
    "past tense": lambda text: text.replace("plays", "played").replace("wins", "won"),
    "a call after a comma": lambda text: text.replace(" calls H", ", calling hearts"),
    "a count in words": lambda text: re.sub("draws .*", "draws one card", text),
    "a colon after the name": lambda text: text.replace("Ann plays", "Ann: plays"),
    "a divider above the moves": lambda text: text.replace("\n\n", "\n=====\n"),
    "a title like a first line": lambda text: f"Crazy 8 log 1\nby Ann\n{text}",
    "a title with a card": lambda text: f"Game 1: Ann wins\nWhy I played 8S early\n{text}",
    "a title with rooms": lambda text: f"Class: 4C\nRoom: 2D\n{text}",
    "a mail": lambda text: f"Dear Ms Lee,\nHand in: Friday\n\n{text}\nThanks,\n-- \nAnn, class 4C",
    "a signature and no result": lambda text: text.replace("result: Ann wins", "Ann Smith"),
    "the verdict alone": lambda text: text.replace("result: ", ""),
}


@pytest.mark.parametrize("typing", TYPINGS)
def test_typed_games_read_like_clean_ones(clean, typing):
    text = TYPINGS[typing](clean)
    assert text != clean and holds_a_game(text)
    logs, errors = read("\n".join([text] * 3))
    assert ([replace(log, comments={}) for log in logs], errors) == ([c8.parse_log(clean)] * 3, [])


@pytest.mark.parametrize("name", ["- Ann", "> Ann", "Ann!", "“Ann”", "-#1", "Crazy Eights log"])
@pytest.mark.parametrize("mark", ["", "> "])
def test_a_name_keeps_what_looks_like_a_mark(clean, name, mark):
    text = clean.replace("Ann", name).replace("pile:", f"first: {name}\npile:")
    assert c8.parse_log(each_line(mark + "{}")(text)).names == (name, "Bob")


@pytest.mark.parametrize(
    ("old", "new", "line", "reason"),
    [
        ("draws 4S", "drew 1", 11, "Write 'draws 1 card'"),
        ("draws 4S", "draws 3 cards", 11, "Bob holds a card that fits"),
        ("draws 4S", "draws 0 cards", 11, "'0' is not a card"),
        ("plays 9D", "played 9D. Ann is skipped.", 9, "is not what the table says"),
        ("plays 9D", "played 9D. Ann played 8S.", 9, "Give each move a line"),
        ("stock:", "Deck:", 6, "Start it with 'stock:'"),
        ("Ann plays KH\nresult: Ann wins", "Game 2", 14, "not over: Ann to play"),
        ("result: Ann wins", "Bob wins!", 15, "Write 'result: Ann wins'"),
        ("Ann wins", "Ann wins\nBob plyas 2C", 16, "not a line of a log"),
        ("Ann wins", "Ann wins\nBob drew a card.", 16, "The game is over"),
    ],
)
def test_what_is_ambiguous_or_untrue_is_refused_with_its_cause(clean, old, new, line, reason):
    logs, [error] = read(clean.replace(old, new))
    assert (logs, error.line) == ([], line)
    assert reason in error.reason


def test_a_count_must_be_the_whole_debt(reshuffled):
    assert read(reshuffled.replace("draws JC 7H", "took 2 cards")) == read(reshuffled)
    _, [error] = read(reshuffled.replace("draws JC 7H", "took a card"))
    assert "takes 2 cards" in error.reason


def told(log, by_turn):
    """A log whose moves are the table's sentences, move by move or turn by turn."""
    game = c8.Game.from_log(log, 0)
    lines = [str(log).partition("\n\n")[0], commentary.tell_deal(game.view())]
    for step, state in enumerate(log.states()):
        if step:
            held = set(game.players[seat := game.turn].hand)
            game = c8.Game.from_log(log, step)
            view, drawn = game.view(), sorted(set(game.players[seat].hand) - held)
            tell = commentary.tell_turn(view) if by_turn else commentary.tell_move(view, drawn)
            lines += [f"{tell} {commentary.prompt(view)}"] if not by_turn or not state.drawn else []
        if step in log.shuffles:
            lines.append(f"shuffle: {' '.join(map(str, log.shuffles[step]))}")
    return "\n".join([*lines, commentary.prompt(game.view())])


def short_game(random_rules, random_play, seed):
    rules = random_rules(seed)
    names = Random(seed).sample(NAMES, rules.players)
    for game in random_play(c8.Game(rules, players=names, seed=seed), seed):
        if game.view().step > 60 and not game.view().drawn:
            break
    return game.log


@pytest.mark.parametrize("by_turn", [False, True])
def test_the_tables_own_sentences_read_as_the_moves_they_tell(random_rules, random_play, by_turn):
    for seed in range(60):
        log = short_game(random_rules, random_play, seed)
        assert c8.parse_log(told(log, by_turn)) == log, seed


def mistype(line, source):
    at = source.randrange(len(line))
    head, char, tail = line[:at], line[at], line[at + 1 :]
    slips = [tail, "x" + tail, char * 2 + tail, tail[:1] + char + tail[1:], " " + char + tail]
    return head + source.choice(slips)


def test_a_game_with_any_one_line_mistyped_is_read_as_it_was_or_reported(clean, reshuffled):
    source = Random(1)
    for game in (clean, reshuffled, clean.replace("result: Ann wins\n", "")):
        good, lines = c8.parse_log(game), game.splitlines()
        for at in [at for at, line in enumerate(lines) if line] * 12:
            slip = mistype(lines[at], source)
            bad = "\n".join([*lines[:at], slip, *lines[at + 1 :]]) + "\n"
            assert holds_a_game(bad)
            for above, below in ((0, 0), (0, 1), (1, 0), (1, 1)):
                logs, errors = read(f"{clean}Next game\n" * above + bad + clean * below)
                assert (len(logs) + len(errors), len(errors) < 2) == (1 + above + below, True), slip
                assert errors or logs[above].moves == good.moves, slip


def test_a_mistyped_result_is_no_signature(clean):
    source = Random(2)
    for _ in range(200):
        slip = mistype("result: Bob wins", source)
        assert read(clean.replace("result: Ann wins", slip))[1], slip


def test_a_program_that_prints_no_forced_pass_is_read_as_it_played(random_play):
    for seed in range(60):
        *_, game = random_play(c8.Game(c8.Rules(players=2 + seed % 3), seed=seed), seed)
        assert c8.parse_log(re.sub(".* passes?\n", "", str(game.log))) == game.log


def test_a_thirteenth_card_is_told_as_a_reading_of_the_limit():
    hand = "2C 3C 4C 6C 7C 9C 2H 3H 4H 6H 7H 9H"
    with pytest.raises(c8.LogError, match=r"full at 12 cards.*to make 13"):
        c8.parse_log(f"crazy8 log 1\nhand Kim: {hand}\npile: 5D\nstock: KS\nKim draws KS")
