import multiprocessing

import numpy as np
import pytest
from conftest import THREE_POINTS, every_variant

from lionshare import Batch


def arrays(batch):
    return [batch.observations, batch.masks, batch.seats, batch.rewards, batch.done]


def snapshot(batch):
    return [array.tobytes() for array in arrays(batch)]


def run(batch, steps=40):
    for _ in range(steps):
        batch.step(batch.choose("random"))
    return snapshot(batch)


@every_variant
@pytest.mark.parametrize("reward", ["win", "margin"])
def test_each_row_is_its_own_game_played_alone(name, rules, reward):
    batch, ended = Batch(name, 12, seed=1, reward=reward, **rules), 0
    first_arrays, earned = arrays(batch), np.zeros((12, 2))
    for step in range(90):
        games = list(batch)
        for index, game in enumerate(games):
            assert np.array_equal(batch.observations[index], game.observation())
            assert np.array_equal(batch.masks[index], game.action_mask())
            assert batch.seats[index] == game.mover
        # Medium always clashes with itself, up to the draw.
        actions = batch.choose("medium" if step < 30 else "random")
        batch.step(actions)
        earned += batch.rewards
        for index, game in enumerate(games):
            game.play(actions[index])
            margin = game.score[0] - game.score[1]
            expected = margin if reward == "margin" else np.sign(margin) * game.is_over
            assert (earned[index].tolist(), batch.done[index]) == ([expected, -expected], game.is_over)
            assert batch[index].moves == ([] if game.is_over else game.moves)
        earned[batch.done] = 0
        ended += batch.done.sum()
    assert ended >= 12
    assert all(now is first for now, first in zip(arrays(batch), first_arrays, strict=True))


@every_variant
def test_a_seed_decides_the_games_on_any_number_of_threads(name, rules):
    alone, shared = Batch(name, 700, seed=1, threads=1, **rules), Batch(name, 700, seed=2, threads=3, **rules)
    expected = run(alone)
    assert run(shared) != expected
    shared.reset(seed=1)
    assert run(shared) == expected
    alone.reset()
    assert run(alone) != expected


def test_every_game_has_a_new_board():
    batch, boards = Batch("triangles", 50, points=3, clearance=0, seed=1), set()
    for _ in range(4):
        boards |= {str(game.rules) for game in batch}
        run(batch, steps=3)
    assert len(boards) == 200


def test_a_board_without_a_move_is_skipped():
    batch = Batch("triangles", 300, points=4, clearance=150, seed=1)
    run(batch)
    assert batch.masks.any(axis=1).all()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_batch_works_after_a_fork():
    batch, (receiver, sender) = Batch("triangles", 700, seed=1, threads=2), multiprocessing.Pipe()
    child = multiprocessing.get_context("fork").Process(target=lambda: sender.send(run(batch)), daemon=True)
    child.start()
    assert receiver.poll(60)
    assert receiver.recv() == run(batch)


@pytest.mark.parametrize(
    ("actions", "error", "cause"),
    [
        ([1, 1, 0], ValueError, r"game 2: action 0 \(0-1\): the line is already drawn"),
        ([1, 3, 1], ValueError, "game 1: action must be from 0 to 2, not 3"),
        ([1, -1, 1], ValueError, "game 1: action must be from 0 to 2, not -1"),
        ([1, 1], ValueError, r"3 games need 3 actions, not an array of the shape \[2\]"),
        ([1.0, 1.0, 1.0], TypeError, "integers, not float64"),
        (None, ValueError, "3 games need 3 actions"),
    ],
)
def test_one_bad_action_plays_none(actions, error, cause):
    batch = Batch("triangles", 3, points=THREE_POINTS)
    batch.step(np.zeros((3, 2), np.uint8)[:, 0])
    before = snapshot(batch)
    with pytest.raises(error, match=cause):
        batch.step(actions)
    assert snapshot(batch) == before
    assert [game.moves for game in batch] == [["0-1"]] * 3


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("Batch('chess', 1)", "the games are cookies and triangles"),
        ("Batch('cookies', 0)", "count must be from 1"),
        ("Batch('cookies', 10**6)", "at most 4 GB"),
        ("Batch('cookies', 1, reward='points')", '"win" or "margin"'),
        ("Batch('triangles', 500, clearance=999)", "no legal move"),
        ("Batch('triangles', 1).choose('engine')", "no clock"),
        ("Batch('triangles', 1).masks.fill(1)", "read-only"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        eval(call)
