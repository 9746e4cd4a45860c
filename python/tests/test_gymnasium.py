import pickle

import gymnasium
import numpy as np
import pytest
from conftest import THREE_POINTS, every_variant
from gymnasium.utils.env_checker import check_env

import lionshare
from lionshare.gymnasium import env


def episode(environment, seed):
    """Plays the lowest legal actions, and gives the sum of the rewards."""
    environment.reset(seed=seed)
    total, is_over = 0, False
    while not is_over:
        assert environment.game.mover == environment.seat
        observation, reward, is_over, _, _ = environment.step(environment.action_masks().argmax())
        assert observation in environment.observation_space
        total += reward
    return total


@pytest.mark.parametrize("name", ["cookies", "triangles"])
@pytest.mark.filterwarnings("error")
def test_gymnasiums_own_checker_passes(name, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    check_env(gymnasium.make(f"lionshare/{name}-v0", opponent="medium").unwrapped)


@every_variant
@pytest.mark.parametrize("reward", ["win", "margin"])
def test_the_rewards_add_up_to_the_result_from_either_seat(name, rules, reward):
    environment, seats = env(name, reward=reward, **rules), set()
    for seed in range(8):
        total = episode(environment, seed)
        margin = environment.game.score[environment.seat] - environment.game.score[1 - environment.seat]
        assert total == (margin if reward == "margin" else np.sign(margin))
        seats.add(environment.seat)
    assert seats == {0, 1}
    assert episode(pickle.loads(pickle.dumps(environment)), seed) == total


@pytest.mark.parametrize("seat", [0, 1])
def test_a_given_opponent_sees_no_sealed_offer(seat):
    sights = set()

    def opponent(game):
        sights.add((game.mover, game._sealed_offer))
        return game.legal_moves()[0]

    environment = env("cookies", opponent, seat=seat, side=8, sizes=[4])
    episode(environment, 1)
    assert sights == {(1 - seat, None)}
    assert environment.game.moves[10].startswith("draw")
    environment.opponent = lionshare.Player("medium")
    sights.clear()
    episode(environment, 1)
    assert not sights


@pytest.mark.parametrize(("reward", "worst"), [("win", -1), ("margin", -81)])
def test_an_illegal_action_forfeits(reward, worst):
    environment = env("triangles", lambda _: 0, seat=1, points=3, scoring="area", reward=reward)
    environment.reset(options={"board": THREE_POINTS})
    _, paid, is_over, _, info = environment.step(0)
    assert (paid, is_over) == (worst, True)
    assert "already drawn" in info["forfeit"]
    with pytest.raises(gymnasium.error.ResetNeeded):
        environment.step(1)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("env('cookies', 'best')", 'no level "best"'),
        ("env('cookies', 3)", "an opponent is"),
        ("env('cookies', seat=2)", "seat is 0, 1 or None"),
        ("env('triangles', clearance=999, points=5).reset()", "no legal move"),
        ("env('triangles', lambda _: '1-1', seat=1).reset()", "the opponent's move"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        eval(call)


def test_a_mistyped_keyword_gets_the_nearest_of_the_environments_own():
    with pytest.raises(TypeError, match='the nearest is "opponent"'):
        lionshare.gymnasium.env("triangles", oponent="easy")
