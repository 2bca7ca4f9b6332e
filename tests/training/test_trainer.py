"""The C++ trainer must describe a position as the Python that uses its weights does."""

import subprocess
from pathlib import Path

import pytest

import crazy8_widget as c8
from crazy8_widget.bots.search.beliefs import Beliefs
from crazy8_widget.bots.search.evaluation import Features, MultiplayerEvaluation
from crazy8_widget.engine.cards.card import CARDS

GAMES = 40


def played(folder, *flags):
    """The trainer's games, replayed: each choice's view, card, suit and numbers."""
    probe, source = folder / "probe", Path(__file__).with_name("probe.cpp")
    subprocess.run(["g++", "-std=c++17", "-Wno-psabi", *flags, source, "-o", probe], check=True)
    games = subprocess.check_output([probe, str(GAMES)], text=True).strip().split("\n\n")
    found = [choice for number, text in enumerate(games) for choice in replay(text, number % 2)]
    assert len(found) > 4 * GAMES
    return found


@pytest.fixture(scope="module")
def choices(tmp_path_factory):
    found = played(tmp_path_factory.mktemp("trainer"))
    return [(*choice, numbers[:52], numbers[52:]) for *choice, numbers in found]


def replay(text, first):
    (seats, *deck), *lines = (line.split() for line in text.splitlines())
    game = c8.Game(c8.Rules(players=int(seats)), deck=[CARDS[int(at)] for at in deck], first=first)
    for card, suit, *numbers in lines:
        while game.turn or game.legal_moves()[0].card is None:
            game.apply(c8.bots.medium(game.view()))
        card, suit, numbers = CARDS[int(card)], c8.Suit(int(suit)), list(map(float, numbers))
        yield game.view(), card, suit, numbers
        game.apply(c8.Move(card, suit if game.rules.is_wild(card) else None))


def test_the_trainer_believes_what_hard_believes(choices):
    for view, _, _, believed, _ in choices:
        held = Beliefs.of(view, 1).held
        assert believed == pytest.approx([held.get(card.bit, 0) for card in CARDS], abs=1e-3)


def test_the_trainer_gives_the_network_the_features_that_hard_gives_it(choices):
    for view, card, suit, _, inputs in choices:
        beliefs = Beliefs.of(view, 1)
        features = Features(beliefs.held, beliefs.size, view.stock_size, view.rules.wild_cards.mask)
        expected = features.of(view.held.mask ^ card.bit, card, suit)
        assert inputs == pytest.approx(list(map(float, expected)), abs=1e-3)


def test_so_it_does_at_three_to_five_seats(tmp_path):
    for view, card, suit, inputs in played(tmp_path, "-DMULTIPLAYER"):
        expected = MultiplayerEvaluation(view).features(card, suit)
        assert inputs == pytest.approx(list(map(float, expected)), abs=2e-3)
