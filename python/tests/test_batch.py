import multiprocessing

import numpy as np
import pytest
from conftest import THREE_POINTS, VARIANTS, every_variant, positions, start

from lionshare import Batch, Cookies, Triangles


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


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        *VARIANTS,
        ("cookies", {}),
        ("cookies", {"side": 4, "sizes": [4]}),
        ("cookies", {"side": 7, "sizes": [4, 5]}),
        ("cookies", {"side": 64, "sizes": [9, 10]}),
    ],
    ids=str,
)
def test_a_packed_batch_is_the_same_with_a_bit_for_each_action(name, rules):
    plain, packed = (Batch(name, 4, seed=1, packed=packed, **rules) for packed in (False, True))
    for step in range(400):
        assert np.array_equal(packed.masks, np.packbits(plain.masks, axis=1, bitorder="little"))
        assert np.array_equal(packed.observations, plain.observations)
        actions = plain.choose("random")
        assert np.array_equal(packed.choose("random"), actions)
        # The first offers all clash.
        actions = plain.masks.argmax(axis=1) if step < 12 else actions
        plain.step(actions)
        packed.step(actions)
    with pytest.raises(ValueError, match="game 0: action"):
        packed.step(plain.masks.argmin(axis=1))


@every_variant
@pytest.mark.parametrize("packed", [False, True])
def test_games_start_from_the_given_positions_in_turn(name, rules, packed):
    given = [game.copy() for game in positions(start(name, rules, 1), 1)]
    batch, numbers = Batch(name, 7, positions=iter(given), seed=1, packed=packed), np.arange(7)
    is_new = np.ones(7, bool)
    for _ in range(60):
        for index, game in enumerate(batch):
            assert not is_new[index] or game.key() == given[numbers[index] % len(given)].key()
            assert np.array_equal(batch.observations[index], game.observation())
            mask = np.packbits(game.action_mask(), bitorder="little") if packed else game.action_mask()
            assert np.array_equal(batch.masks[index], mask)
        batch.step(batch.choose("random"))
        numbers, is_new = numbers + 7 * batch.done, batch.done
    assert numbers.min() >= 7
    batch.reset()
    assert batch[1].key() == given[1].key()


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ([], "positions is empty"),
        ([Triangles(5), Triangles(6)], "position 1 has other points"),
        ([Cookies()], "position 0 is not of triangles"),
        ([Triangles(5), Triangles(5, clearance=999)], "position 1: the game is over"),
        ([Triangles(5).record()], "position 0 is not a game"),
        (Triangles(5), "a list of games"),
    ],
)
def test_a_bad_position_is_named(given, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        Batch("triangles", 2, positions=given)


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
        ("Batch('triangles', 1, positions=[Triangles()], scoring='area')", "no rule option"),
        ("Batch('triangles', 1).choose('engine')", "no clock"),
        ("Batch('triangles', 1).masks.fill(1)", "read-only"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        eval(call)
