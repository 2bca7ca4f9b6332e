import json
from pathlib import Path

import pytest

import crazy8_widget as c8

FILES = [Path(__file__).parents[2] / "cases" / f"{kind}positions.json" for kind in ("", "family-")]
CASES = [case for file in FILES for case in json.loads(file.read_text("utf-8"))]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_a_worked_position(case):
    rules = getattr(c8, case["preset"].upper()).replace(**case["rules"])
    game = c8.Game.from_position(
        case["hands"], case["top"], stock=case["stock"], rules=rules, levels=case.get("levels")
    )
    for move in case["moves"]:
        game.apply(move)
    expected = dict(case["expect"])
    for move in expected.pop("refused", []):
        with pytest.raises(c8.IllegalMove):
            game.apply(move)
    if "legal" in expected:
        expected["legal"] = sorted(expected["legal"])
    found = {
        "legal": sorted(map(str, game.legal_moves())),
        "turn": game.turn,
        "owed": game.view().owed,
        "levels": game.levels and list(game.levels),
        "cards": [len(player.hand) for player in game.players],
        "winners": game.outcome and list(game.outcome.winners),
        "reason": game.outcome and game.outcome.reason,
    }
    assert {key: found[key] for key in expected} == expected
