"""Pickles that commit c2a08d1 wrote. Never make them again with a later build."""

import pickle
from pathlib import Path
from typing import Any

import lionshare

PICKLES = Path(__file__).parent / "data/second-release"
POINTS = [[0, 0], [9, 0], [9, 9], [0, 9], [3, 5]]


def unpickled(name: str) -> Any:
    return pickle.loads((PICKLES / f"{name}.pickle").read_bytes())


def test_seat_1s_own_game_keeps_the_offer_that_it_made_first() -> None:
    game = unpickled("own-game")
    assert (game.rules, game.mover, game.moves) == ({"side": 8, "sizes": [5, 4]}, 0, [])
    game.play("0,0;0,1;0,2;0,3;1,0")
    assert game.cutters == (["0,0;0,1;0,2;0,3;1,0"], ["0,0;0,1;0,2;0,3;0,4"])


def test_a_player_plays_on_in_a_game() -> None:
    game, player = unpickled("triangles"), unpickled("player")
    assert game.rules == {"points": POINTS, "scoring": "area", "clearance": 0, "extra_move": False}
    while not game.is_over:
        game.play(player.choose(game))
    assert game.moves == ["0-4", "1-4", "0-1", "2-3", "2-4", "1-2", "3-4", "0-3"]


def test_results_keep_every_field() -> None:
    solution = unpickled("solution")
    assert type(solution) is lionshare.Solution
    assert (solution.value, solution.best, solution.nodes, solution.winner) == (-9, "1-2", 172, 1)
    assert (solution.lower, solution.lower_line, solution.upper) == (-9, "1-2", -9)
    assert solution.lines == {"1-2": -9, "2-4": -9, "0-1": -27, "0-3": -45, "2-3": -45, "3-4": -45, "1-3": -72}
    assert unpickled("analysis") == lionshare.Analysis(-9, True, [("1-2", -9, True), ("2-4", -9, True)])
    records = unpickled("sequential-test")
    assert (records.verdict, [record["score"] for record in records]) == (None, [[5, 2], [3, 4], [6, 2], [2, 6]])


def test_a_symmetry_maps_as_a_new_one_does() -> None:
    game, symmetry = unpickled("triangles"), unpickled("symmetry")
    assert (symmetry.mirrored, symmetry.turns) == (True, 1)
    old, new = (each.observation(game.observation()).tolist() for each in (symmetry, game.symmetries()[5]))
    assert old == new


def test_a_gymnasium_environment_plays_on() -> None:
    env, rewards = unpickled("gymnasium"), []
    while not env.game.is_over:
        rewards.append(env.step(env.game.legal_actions()[0])[1])
    assert (env.seat, rewards) == (1, [-1, -1, 1, 1])
    assert env.game.moves == ["0-1", "0-2", "1-2", "0-3", "2-3", "0-4", "3-4", "1-4", "3-5", "4-5"]
    env.reset()
    assert env.game.rules["points"][0] == [239, 236]


def test_a_pettingzoo_environment_keeps_its_sealed_offer() -> None:
    env = unpickled("pettingzoo")
    assert env.agent_selection == "player_1"
    env.step(env.unwrapped.game.legal_actions()[1])
    assert env.unwrapped.game.cutters == (["0,0;0,1;0,2;0,3"], ["0,0;0,1;0,2;1,0"])


def test_an_openspiel_state_keeps_its_deal_and_its_undo() -> None:
    state = unpickled("openspiel")
    assert (state.history(), state.position.moves, state.current_player()) == ([1, 2, 3, 0], ["0-1"], 1)
    assert state.position.rules["points"] == [[110, 221], [186, 201], [280, 23], [200, 279], [153, 254]]
