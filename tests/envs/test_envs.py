"""The PettingZoo and Gymnasium environments."""

import subprocess
import sys
from copy import deepcopy
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import crazy8_widget as c8
from crazy8_widget import envs
from crazy8_widget.envs import observe

NAME = "crazy8_widget.envs:CrazyEights-v0"
RULES = [c8.CLASSIC, c8.FAMILY, c8.COUNTDOWN, c8.SOLITAIRE, c8.Rules(players=8)]


@pytest.mark.filterwarnings("ignore:Observation", "ignore:Action mask")  # As for its own games.
@pytest.mark.parametrize("skip_forced", [True, False])
@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_the_libraries_own_checks_pass(rules, skip_forced):
    api_test(envs.env(rules, skip_forced=skip_forced), 500)
    seed_test(lambda: envs.env(rules, skip_forced=skip_forced))
    check_env(gymnasium.make(NAME, rules=rules, skip_forced=skip_forced).unwrapped)


def first_legal(observation, mask):
    return np.flatnonzero(mask)[observation.sum() % mask.sum()]


@pytest.mark.parametrize("seed", range(25))
def test_an_episode_is_the_game_that_its_policy_plays_as_a_bot(seed, random_rules):
    rules = random_rules(seed)
    env = envs.env(rules)
    env.reset(seed=seed)
    rewards = {}
    for agent in env.agent_iter():
        seen, rewards[agent], done, _, _ = env.last()
        assert env.observation_space(agent).contains(seen)
        env.step(None if done else first_legal(seen["observation"], seen["action_mask"]))
    game, bot = c8.Game(rules, seed=seed, first=seed % rules.players), envs.as_bot(first_legal)
    while not game.is_over:
        move = bot(game.view())
        assert not game.view().forgets(move)
        game.apply(move)
    assert c8.parse_log(str(env.log)) == game.log
    winners = [seat for seat in range(rules.players) if rewards[f"player_{seat}"] >= 0]
    assert tuple(winners) == game.outcome.winners


def test_every_legal_set_of_cards_can_be_chosen():
    view = c8.Game.from_position(["9C 9D 9H 8S 8H 2D", "3S"], "5C", rules=c8.FAMILY).view()
    source = Random(1)
    bot = envs.as_bot(lambda _, mask: source.choice(np.flatnonzero(mask)))
    assert {bot(view) for _ in range(500)} == set(view.legal_moves)


def test_the_observation_is_laid_out_as_documented_and_holds_no_hidden_card():
    game = c8.Game.from_position(["2C 5D AS", "3H 4H"], "5C", stock="6S 7D 9H", first=1)
    for move in ("draw", "draw", "draw", "pass"):
        game.apply(move)
    seen = observe(game.view())
    hidden = [52 + c8.Deck().index(card) for card in ("3H", "4H", "6S", "7D", "9H")]
    assert np.flatnonzero(seen[:225]).tolist() == [0, 13, 51, *hidden, 104 + 12, 208, 218]
    assert seen[225:].tolist() == [1, 1, 0, 1, 3, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2]
    view = c8.Game(seed=1).view()
    assert all(
        (observe(c8.Game.from_view(view, n).view()) == observe(view)).all() for n in range(5)
    )


def test_an_illegal_action_loses_and_a_non_action_is_refused():
    env = gymnasium.make(NAME, render_mode="ansi")
    _, info = env.reset(seed=2)
    assert (env.unwrapped.action_masks() == info["action_mask"]).all()
    assert "to play on" in env.render()
    with pytest.raises(ValueError, match="below 59"):
        env.unwrapped.step(59)
    _, reward, done, _, info = env.step(int(info["action_mask"].argmin()))
    assert (reward, done, info["illegal_action"]) == (-1, True, True)


def test_a_policy_is_handed_in_with_its_weights(tmp_path):
    np.save(tmp_path / "weights.npy", np.arange(59.0))
    (tmp_path / "bot.py").write_text(
        "import numpy as np\nfrom crazy8_widget import envs\nW = np.load('weights.npy')\n"
        "bot = envs.as_bot(lambda seen, mask: np.where(mask, W, -1).argmax())\n"
    )
    (row,) = c8.grade(tmp_path, games=10, seed=1, jobs=1).rows
    assert (row.forfeits, row.notes) == (0, "")


def test_without_the_extra_importing_says_what_to_install():
    code = "import sys; sys.modules['pettingzoo'] = None; import crazy8_widget.envs"
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert "pip install gymnasium pettingzoo" in said


def test_a_deep_copy_of_a_game_plays_on_by_itself():
    game = c8.Game(seed=3)
    twin, before = deepcopy(game), (str(game.players[0].hand), game.log)
    twin.apply("2H")
    assert (str(game.players[0].hand), game.log) == before
    assert "2H" not in twin.players[0].hand


def test_a_table_of_more_than_five_adds_places_and_moves_none():
    hands = [list(c8.Deck())[5 * seat : 5 * seat + 1 + seat % 4] for seat in range(7)]
    seen = observe(c8.Game.from_position(hands, "AS", first=1).view())
    assert seen[229:234].tolist() == [2, 3, 4, 1, 2]
    assert seen[243:].tolist() == [7, 3, 1, 0, 0, 0, 0]
    assert observe(c8.Game(c8.Rules(players=5)).view()).shape == (244,)


def test_a_vector_environment_never_gives_an_empty_mask():
    vector = gymnasium.make_vec(NAME, num_envs=3)
    _, info = vector.reset(seed=1)
    source, endings = Random(1), 0
    for _ in range(60):
        actions = [source.choice(np.flatnonzero(mask)) for mask in info["action_mask"]]
        _, _, done, _, info = vector.step(actions)
        endings += done.sum()
        assert "illegal_action" not in info
    assert endings > 3


def test_a_step_before_reset_gives_the_librarys_own_error():
    with pytest.raises(gymnasium.error.ResetNeeded):
        gymnasium.make(NAME).unwrapped.step(0)
    with pytest.raises(AssertionError, match=r"reset\(\) needs to be called before step"):
        envs.env().step(0)
