"""The files in format1/ are the promise that format 1 always opens. Never write them again."""

import json
from pathlib import Path

import pytest

import crazy8_widget as c8

FROZEN = Path(__file__).parent / "format1"
CASES = Path(__file__).parents[1] / "cases" / "logs"


def expectations(folder):
    expected = json.loads((folder / "expected.json").read_text("utf-8"))
    assert set(expected) == {path.name for path in folder.glob("*.c8")}
    return [pytest.param(folder / name, value, id=name) for name, value in expected.items()]


@pytest.mark.parametrize(("path", "expected"), expectations(CASES))
def test_a_sample_gives_its_moves_or_the_line_of_its_fault(path, expected):
    errors = []
    logs = c8.read_logs(path, on_error=errors.append)
    if "error_line" in expected:
        assert (logs, [error.line for error in errors]) == ([], [expected["error_line"]])
    else:
        [log] = logs
        assert [str(move) for move in log.moves] == expected["moves"]
        assert list(log.names) == expected.get("names", ["Ann", "Bob"])


def summary(log):
    game = c8.Game.from_log(log)
    return {
        "names": list(log.names),
        "rules": repr(log.rules),
        "moves": " ".join(map(str, log.moves)),
        "hands": [str(player.hand) for player in game.players],
        "winners": game.outcome and list(game.outcome.winners),
        "comments": {str(step): text for step, text in log.comments.items()},
    }


@pytest.mark.parametrize(("path", "expected"), expectations(FROZEN))
def test_a_frozen_file_opens_as_the_same_games_and_is_written_the_same(path, expected):
    logs = c8.read_logs(path)
    assert [summary(log) for log in logs] == expected
    assert "\n".join(map(str, logs)) == path.read_text("utf-8")


def test_the_manuals_example_is_a_log_as_it_would_be_written():
    manual = (Path(__file__).parents[2] / "docs" / "log-format.md").read_text("utf-8")
    example = manual.split("```\n")[1]
    assert str(c8.parse_log(example)) == example
