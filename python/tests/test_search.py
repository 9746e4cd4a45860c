"""What a search or a dataset needs: keys, undo, steps of a record, values and symmetries."""

import itertools
import json
import pickle
import subprocess
from pathlib import Path

import numpy as np
import pytest
from conftest import PROGRAM, every_variant, positions, start

import lionshare
from lionshare import Cookies, Triangles

SQUARE = [(0, 0), (0, 4), (4, 0), (4, 4)]
BAR, UPRIGHT_BAR, BLOCK = "0,0;0,1;0,2;0,3", "0,0;1,0;2,0;3,0", "0,0;0,1;1,0;1,1"


def after(game, *moves):
    game = game.copy()
    for move in moves:
        game.play(move)
    return game


def whole(game):
    return game.key(), game.moves, game.mover, game.observation(0).tobytes(), game.observation(1).tobytes()


@every_variant
def test_undo_goes_back_through_every_position_and_each_has_its_own_key(name, rules):
    game = start(name, rules, 1)
    earlier = [whole(position) for position in positions(game, 1)]
    assert len({key for key, *_ in earlier}) == len(earlier)
    for expected in reversed(earlier):
        game.undo()
        assert whole(game) == expected
    with pytest.raises(ValueError, match="no move to take back"):
        game.undo()


def test_a_key_ignores_how_a_position_arose():
    square = Triangles(SQUARE)
    assert len({after(square, *lines).key() for lines in itertools.permutations(["0-1", "2-3", "0-2"])}) == 1
    assert after(square, "0-1", "0-2", "1-2", "2-3").key() != after(square, "0-1", "0-2", "2-3", "1-2").key()
    others = [Triangles(SQUARE, scoring="area"), Triangles(SQUARE, extra_move=True), Triangles(4), Cookies(), square]
    assert len({game.key() for game in others}) == 5

    first, second = (after(Cookies(side=8, sizes=[4]), bar, BLOCK) for bar in (BAR, UPRIGHT_BAR))
    cuts = [BAR, "6,6;6,7;7,6;7,7", "2,0;2,1;2,2;2,3"]
    assert after(first, *cuts).key() == after(second, *cuts[::-1]).key()


@every_variant
def test_replay_goes_to_each_step_with_the_records_own_draw(name, rules):
    game = start(name, rules, 1)
    keys = {
        len(position.moves) + (position._sealed_offer is not None): position.key() for position in positions(game, 1)
    }
    for step, key in keys.items():
        assert lionshare.replay(game.record(), step=step, seed=step).key() == key
    for step, move in enumerate(game.moves):
        assert not move.startswith("draw") or lionshare.replay(game.record(), step=step).moves[step] == move
    with pytest.raises(ValueError, match=f"step must be from 0 to {len(game.moves)}"):
        lionshare.replay(game.record(), step=len(game.moves) + 1)


def test_solve_and_analyse_agree_on_every_line_and_on_the_winner():
    game = Triangles(7, seed=2, scoring="area")
    for position in positions(game, 1):
        solution, analysis = lionshare.solve(position, all=True), lionshare.analyse(position, time=60, count=99)
        assert set(solution.lines) == set(position.legal_moves())
        assert {move: (value, is_exact) for move, value, is_exact in analysis.moves} == {
            line: (value, True) for line, value in solution.lines.items()
        }
        assert (analysis.value, analysis.is_exact) == (solution.value, True)
        lead = position.score[position.mover] - position.score[1 - position.mover] + solution.value
        winner = "draw" if lead == 0 else position.mover if lead > 0 else 1 - position.mover
        assert solution.winner == lionshare.solve(position, winner=True).winner == winner
    assert lionshare.analyse(game) == (0, True, [])
    copy = pickle.loads(pickle.dumps(solution))
    assert (copy.lines, copy.winner, lionshare.solve(game).lines) == (solution.lines, solution.winner, None)


def test_solve_gives_a_drafts_equilibrium_and_then_every_cuts_value():
    game = Cookies(side=5, sizes=[4])
    draft = lionshare.solve(game)
    assert (draft.value, draft.best, draft.winner) == (pytest.approx(2.53, abs=0.005), None, None)
    assert [sum(offers.values()) for offers in draft.offers] == pytest.approx([1, 1])
    assert {offer for offers in draft.offers for offer in offers} <= set(game.legal_moves())

    game.play(BAR)
    game.play("0,0;0,1;1,0;1,1")
    solution, analysis = lionshare.solve(game, all=True), lionshare.analyse(game, count=99)
    assert {move: value for move, value, is_exact in analysis.moves if is_exact} == solution.lines
    assert (solution.lines[solution.best], solution.offers) == (solution.value, None)


@pytest.mark.parametrize("game", [Triangles(25, seed=1), after(Cookies(side=20, sizes=[4]), BAR), Cookies(side=12)])
def test_an_early_position_is_estimated(game):
    analysis = lionshare.analyse(game, time=0.1, count=2)
    assert [analysis.is_exact, *(move.is_exact for move in analysis.moves)] == [False] * 3
    assert {move.move for move in analysis.moves} <= set(game.legal_moves())


def image_of_start(game, symmetry):
    """A new game on the board that the symmetry gives."""
    if isinstance(game, Cookies):
        return Cookies(seed=1, **game.rules)
    points = [(-x if symmetry.mirrored else x, y) for x, y in game.rules["points"]]
    for _ in range(symmetry.turns):
        points = [(-y, x) for x, y in points]
    points = np.array(points) - np.min(points, axis=0) + np.min(game.rules["points"], axis=0)
    is_same_board = sorted(points.tolist()) == sorted(game.rules["points"])
    return Triangles(**{**game.rules, "points": game.rules["points"] if is_same_board else points})


@every_variant
def test_a_symmetry_maps_a_game_onto_another_that_is_played_by_the_rules(name, rules):
    game = start(name, rules, 1)
    played = [position.copy() for position in positions(game, 2)]
    ends = set()
    for symmetry in pickle.loads(pickle.dumps(game.symmetries())):
        image = image_of_start(game, symmetry)
        for position, following in itertools.pairwise([*played, game]):
            both = np.array([position.observation(seat) for seat in (0, 1)])
            assert np.allclose(symmetry.observation(both), [image.observation(seat) for seat in (0, 1)], atol=1e-6)
            actions = symmetry.actions(position.observation())
            assert np.array_equal(np.sort(actions), np.arange(game.action_count))
            assert np.array_equal(image.action_mask()[actions], position.action_mask())
            move = following._sealed_offer or following.moves[len(position.moves) + bool(position._sealed_offer)]
            image.play(actions[position.to_action(move)])
        assert (image.is_over, image.score) == (True, game.score)
        ends.add(str(image.record()))
    assert len(ends) == 8


def test_a_symmetry_refuses_what_is_no_observation():
    game = Cookies(side=6, sizes=[4])
    turn = game.symmetries()[1]
    for given, cause in [
        ([1, 2], "has 168 numbers"),
        (np.ones(168), "cutter"),
        (np.zeros((2, 168)), "one observation"),
    ]:
        with pytest.raises(ValueError, match=cause):
            turn.actions(given)


def test_analyse_and_review_are_the_commands():
    records = lionshare.match("cookies", "easy", "hard", side=16, seed=1, out="games.jsonl")
    command = subprocess.check_output([PROGRAM, "review", "games.jsonl", "--json", "--player", "hard"])
    assert lionshare.review(records, player="hard") == json.loads(command)
    assert f"{lionshare.review('games.jsonl', player='easy')}\n" == subprocess.check_output(
        [PROGRAM, "review", "games.jsonl", "--player", "easy"], text=True
    )
    assert "For another player, add player=NAME." in str(lionshare.review(records[0]))
    assert lionshare.review(records[0])["games"] == lionshare.review(iter(records), sample=1)["games"] == 1
    with pytest.raises(ValueError, match="record 2"):
        lionshare.review([records[0], {}])

    game = lionshare.replay(records[0], step=12)
    Path("position.json").write_text(json.dumps(game.record()))
    labels = json.loads(subprocess.check_output([PROGRAM, "analyse", "position.json", "--json", "--work", "2000"]))
    moves = [tuple(move.values()) for move in labels["moves"]]
    assert lionshare.analyse(game, work=2000) == (labels["value"], labels["exact"], moves)
    with pytest.raises(ValueError, match="not both"):
        lionshare.analyse(game, work=1, time=1)
