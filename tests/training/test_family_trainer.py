"""The trainer for the family rules must describe a position as the Python does."""

import subprocess
from pathlib import Path

import pytest

import crazy8_widget as c8
from crazy8_widget.bots.search.family import FamilyFeatures, current_position, position_after
from crazy8_widget.bots.search.opponents import OpponentLevels
from crazy8_widget.engine.cards.sets import CardSet
from crazy8_widget.engine.game.inference import Knowledge

RULES = [
    c8.FAMILY,
    c8.FAMILY.replace(players=4, stacking=False),
    c8.COUNTDOWN.replace(wild="3"),
    c8.COUNTDOWN.replace(players=3, wild="4", last_card=1),
    c8.Rules(players=5, draw_ends_turn=True),
]


def written(view, opponents, at):
    rules, kinds = view.rules, (2, 5)
    numbers = [rules.players, rules.draw_limit or 99, rules.last_card or 0, rules.same_rank]
    numbers += [rules.draw_ends_turn, rules.stacking, rules.empty_stock == "reshuffle"]
    numbers += [rules.countdown]
    numbers += [sum(c.bit for c in c8.Deck() if rules.debts[c.index] == n) for n in kinds]
    numbers += [CardSet.of_rank(rank).mask for rank in (rules.skip, rules.reverse)]
    numbers += [view.seat, opponents.share("easy"), opponents.share("hard"), view.stock_size]
    numbers += [view.held.mask, CardSet.of(view.pile).mask, at.hand, at.turn, at.direction]
    numbers += [at.top.index, at.suit.value, at.owed, at.drawn]
    for seat, slots in enumerate(Knowledge.of(view).hand_slots):
        plays = [e.move for e in view.history if e.seat == seat and e.move.card]
        last = [(move.suit or move.card.suit).value for move in plays[-1:]] or [-1]
        called = bool(plays and plays[-1].suit)
        numbers += [at.sizes[seat], at.levels[seat], *last, called, len(slots), *slots]
    return " ".join(str(number + 0) for number in numbers)


def positions(random_play):
    for seed, rules in enumerate(RULES * 2):
        opponents = OpponentLevels(
            ("easy", "hard", "medium", "hard")[seed % 2 :][: rules.players - 1]
        )
        for step, game in zip(
            range(150), random_play(c8.Game(rules, seed=seed), seed), strict=False
        ):
            if not game.is_over and step % 3 == 0:
                view = game.view(seed % 2)
                for at in [
                    current_position(view),
                    *(position_after(view, m) for m in view.legal_moves[:2]),
                ]:
                    if at.sizes[view.seat]:
                        yield view, opponents, at


def test_the_trainer_gives_the_network_the_features_that_hard_gives_it(tmp_path, random_play):
    probe, source = tmp_path / "probe", Path(__file__).with_name("family_probe.cpp")
    subprocess.run(["g++", "-std=c++17", source, "-o", probe], check=True)
    cases = list(positions(random_play))
    given = "\n".join(written(*case) for case in cases)
    lines = subprocess.check_output([probe], input=given, text=True).splitlines()
    assert len(cases) > 300
    for (view, opponents, at), line in zip(cases, lines, strict=True):
        expected = list(map(float, FamilyFeatures(view, opponents).of(at)))
        assert list(map(float, line.split())) == pytest.approx(expected, abs=1e-4)
