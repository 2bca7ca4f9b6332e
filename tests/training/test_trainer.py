"""The C++ trainer must describe a position as the Python that uses its weights does."""

import subprocess
from pathlib import Path

import pytest

import crazy8_widget as c8
from crazy8_widget.bots.search.beliefs import Beliefs
from crazy8_widget.bots.search.evaluation import Features
from crazy8_widget.engine.cards.card import CARDS

GAMES = 40


@pytest.fixture(scope="module")
def choices(tmp_path_factory):
    """The trainer's games, replayed: each choice's view, card, suit, beliefs and features."""
    probe = tmp_path_factory.mktemp("trainer") / "probe"
    source = Path(__file__).with_name("probe.cpp")
    subprocess.run(["g++", "-std=c++17", "-O0", "-Wno-psabi", source, "-o", probe], check=True)
    games = subprocess.check_output([probe, str(GAMES)], text=True).strip().split("\n\n")
    found = [choice for number, text in enumerate(games) for choice in replay(text, number % 2)]
    assert len(found) > 5 * GAMES
    return found


def replay(text, first):
    deck, *lines = (line.split() for line in text.splitlines())
    game = c8.Game(deck=[CARDS[int(index)] for index in deck], first=first)
    for card, suit, *numbers in lines:
        while game.turn or game.legal_moves()[0].card is None:
            game.apply(c8.bots.medium(game.view()))
        card, suit, numbers = CARDS[int(card)], c8.Suit(int(suit)), list(map(float, numbers))
        yield game.view(), card, suit, numbers[:52], numbers[52:]
        game.apply(c8.Move(card, suit if game.rules.is_wild(card) else None))


def test_the_trainer_believes_what_hard_believes(choices):
    for view, _, _, believed, _ in choices:
        held = Beliefs(view, 1).held
        assert believed == pytest.approx([held.get(card.bit, 0) for card in CARDS], abs=1e-3)


def test_the_trainer_gives_the_network_the_features_that_hard_gives_it(choices):
    for view, card, suit, _, inputs in choices:
        beliefs = Beliefs(view, 1)
        features = Features(beliefs.held, beliefs.size, view.stock_size, view.rules.wild_cards.mask)
        expected = features.of(view.held.mask ^ card.bit, card, suit)
        assert inputs == pytest.approx(list(map(float, expected)), abs=1e-3)
