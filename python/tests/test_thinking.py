import json
import os
import pickle
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import ROOT, THREE_POINTS, every_variant, scripted, start

import lionshare
from lionshare import Cookies, Player, Triangles


def play(game, *players):
    while not game.is_over:
        game.play(players[game.mover].choose(game))
    return game.record()


@every_variant
@pytest.mark.parametrize("level", ["random", "easy", "medium", "hard"])
def test_a_copy_of_a_fixed_level_plays_as_it_does(name, rules, level):
    player = Player(level, seed=1)
    for seed in 1, 2:
        twin = pickle.loads(pickle.dumps(player))
        assert play(start(name, rules, seed), player, player) == play(start(name, rules, seed), twin, twin)


def test_threads_may_share_a_player():
    player, game = Player("engine", time=1), Triangles(seed=1)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(player.choose, [game] * 4)) <= set(game.legal_moves())


def test_a_reused_player_varies_its_games():
    player = Player("random", seed=1)
    assert play(Triangles(9, seed=1), player, player) != play(Triangles(9, seed=1), player, player)


def test_the_engine_beats_random_in_one_game_after_another():
    engine, weak = Player("engine", seed=1, time=0.5, threads=2), Player("random", seed=1)
    for game in Cookies(side=24, seed=1), Triangles(16, seed=1), Triangles(16, seed=2):
        play(game, engine, weak)
        assert game.winner == 0


def test_the_solver_gives_the_known_values():
    known = (ROOT / "crates/triangles/tests/data/triangles-values.jsonl").read_text().splitlines()
    assert len(known) > 100
    for line in known[::5]:
        game = lionshare.replay(line)
        solution = pickle.loads(pickle.dumps(lionshare.solve(game)))
        assert solution.value == solution.lower == solution.upper == json.loads(line)["value"]
        assert solution.best in (game.legal_moves() or [None])


def test_the_solver_gives_bounds_when_its_time_is_up():
    solution = lionshare.solve(Triangles(20, seed=1), time=0.05, memory=32)
    assert (solution.value, solution.best) == (None, None)
    assert solution.lower_line in Triangles(20, seed=1).legal_moves()
    assert solution.lower < solution.upper


ENDLESS = {
    "solve": lambda: lionshare.solve(Triangles(20, seed=1), memory=32),
    "engine": lambda: Player("engine", time=3600).choose(Triangles(30, seed=1)),
    "batch": lambda: lionshare.Batch("cookies", 4000, side=31, sizes=[9, 8, 7]).choose("hard"),
    "match": lambda: lionshare.match("triangles", scripted("stall"), "easy", points=THREE_POINTS),
    "policy": lambda: lionshare.match("triangles", lambda _: time.sleep(100), "easy", games=9, jobs=3),
    "analyse": lambda: lionshare.analyse(Triangles(40, seed=1), time=3600),
    "review": lambda: lionshare.review(lionshare.match("cookies", "easy", "easy", games=1) * 300),
    "tournament": lambda: lionshare.tournament("cookies", ["hard", "easy"], db="t.db", games=10**6),
}


@pytest.mark.parametrize("call", ENDLESS)
def test_a_long_call_lets_other_threads_run_and_stops_on_ctrl_c(call):
    def interrupt():
        # Each turn needs the GIL.
        for _ in range(50):
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGINT)

    thread = threading.Thread(target=interrupt)
    thread.start()
    began = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[call]()
    thread.join()
    # Each takes over a minute by itself, and would raise then too.
    assert time.monotonic() - began < 20
