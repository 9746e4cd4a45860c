"""A user's program and pickles from the first release. These pass at commit 7af130f, and must go on doing so."""

import json
import pickle
import sys
from pathlib import Path

import numpy as np
import pytest

import lionshare
import lionshare.openspiel
import lionshare.pettingzoo

PICKLES = Path(__file__).parent / "data/first-release"
SQUARE = [(0, 0), (0, 4), (4, 0), (4, 4)]


def unpickled(name):
    return pickle.loads((PICKLES / f"{name}.pickle").read_bytes())


def test_a_pickled_game_keeps_its_sealed_offer_and_its_draw():
    game = unpickled("sealed-offer")
    assert (type(game), game.mover, len(game.moves)) == (lionshare.Cookies, 1, 8)
    game.play(game.legal_moves()[0])
    assert game.moves[-1] == "draw 2,1"
    assert game.cutters == (["0,0;0,1;0,2;0,3;1,1"], ["0,0;0,1;0,2;0,3;1,0"])


def test_a_pickled_player_plays_on_in_a_pickled_game():
    game, player, solution = map(unpickled, ["triangles", "player", "solution"])
    assert (solution.value, solution.best, solution.nodes) == (6968.5, "1-5", 724)
    assert lionshare.solve(game).value == solution.value
    while not game.is_over:
        game.play(player.choose(game))
    assert game.moves[4:] == ["2-6", "1-6", "1-2", "0-2", "0-5", "1-5", "4-5", "2-4", "3-4"]
    assert game.score == (28129.5, 24858.0)


def test_pickled_environments_play_on():
    env, reward = unpickled("pettingzoo"), 0
    while not env.unwrapped.game.is_over:
        env.step(env.unwrapped.game.legal_actions()[0])
        reward += env.rewards["player_0"]
    assert (reward, env.unwrapped.game.score) == (1, (3, 1))
    env.reset()
    assert env.unwrapped.game.rules["points"][0] == [59, 219]

    state = unpickled("openspiel")
    assert state.is_chance_node()
    state.apply_action(0)
    assert (state.position.moves[-1], state.current_player(), state.returns()) == ("draw 0,1", 0, [0, 0])


def test_games_and_batches():
    game = lionshare.Triangles(SQUARE, scoring="area", clearance=1, extra_move=False, seed=1)
    solution = lionshare.solve(game, time=60, threads=1, memory=16)
    assert (solution.lower, solution.upper, solution.lower_line) == (16, 16, solution.best)
    game.play(game.to_action("0-3"))
    assert (game.to_move(0), game.legal_actions(), game.action_mask().sum()) == ("0-1", [0, 1, 4, 5], 4)
    assert game.split(game.observation(1))["drawn"].tolist() == [0, 0, 0, 1, 0, 0]
    assert lionshare.replay(game.copy().record(), seed=1).moves == ["0-3"]
    assert "<svg" in game.picture(size=100)
    assert len({game, game.copy(), game}) == 2

    batch = lionshare.Batch("cookies", 3, side=8, sizes=[5, 4], seed=1, reward="margin", threads=2)
    totals = np.zeros((3, 2))
    for _ in range(40):
        batch.step(batch.choose("easy"))
        totals += batch.rewards
    assert (totals[:, 0].tolist(), batch.seats.tolist(), len(batch[0].moves)) == ([4, 5, -4], [0, 0, 0], 12)


@pytest.mark.parametrize(
    "options",
    [
        {"sizes": [5, 4], "side": 9, "games": 4, "seed": 7, "time": 60, "memory": 512, "sprt": False, "jobs": None},
        {"sizes": "5,4", "side": "9", "games": "4", "seed": "7", "time": "60,30", "memory": "2G", "extra_move": False},
        {"sizes": np.array([5, 4]), "side": np.int8(9), "games": np.int64(4), "seed": np.uint64(7), "time": (1.5, 9)},
        {"sizes": (size for size in (5, 4)), "side": 9, "games": 4, "seed": 7, "sprt": np.True_, "margin": 100},
        {"sizes": (5, 4), "side": 9, "games": 4, "seed": 7, "threads": 2, "startup": 0.5, "logs": Path("logs")},
    ],
)
def test_a_match_takes_its_options_in_many_forms(options):
    records = lionshare.match("Cookies", "a=Easy", "medium", out="games.jsonl", **options)
    assert [record["score"] for record in records] == [[24, 46], [33, 33], [29, 40], [43, 24]]
    assert records == list(lionshare.read_records("games.jsonl"))


def test_a_tournament_of_a_bot_on_ones_own_board():
    Path("square.csv").write_text("x;y\n0;0\n0;4\n4;0\n4;4\n")
    assert lionshare.read_points("square.csv") == SQUARE
    players = (name for name in [f"bot=cmd:{sys.executable} -m lionshare bot medium", "easy", "random"])
    options = {"db": Path("t.db"), "gauntlet": True, "scoring": "Area", "extra-move": True, "clearance": 0, "seed": 1}
    rows = lionshare.tournament("triangles", players, board="square.csv", report="t.html", csv="t.csv", **options)
    assert sorted((row["player"], row["games"], row["forfeits"]) for row in rows) == [
        ("bot", 4, 0),
        ("easy", 2, 0),
        ("random", 2, 0),
    ]
    assert "random" in Path("t.html").read_text()
    assert "random" in Path("t.csv").read_text()

    run = json.dumps(f"cmd:{sys.executable} -m lionshare bot medium")
    Path("t.toml").write_text(f'[[player]]\nname="bot"\nrun={run}\n[[player]]\nrun="easy"\n[[player]]\nrun="random"')
    assert lionshare.tournament("triangles", Path("t.toml"), points=np.array(SQUARE), **options) == rows
