"""A function as a bot, and as a player of matches and tournaments."""

import hashlib
import json
import os
import pickle
import runpy
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from conftest import PROGRAM, THREE_POINTS, every_variant

import lionshare

# It always clashes with itself, and notes what it sees.
NOTING_BOT = """
import json, os, lionshare
print("loading", end="")
def first(game):
    print("no newline", end="")
    os.write(1, b"nor from native code")
    with open("seen.jsonl", "a") as seen:
        print(json.dumps([game.mover, game._sealed_offer, game.key().hex(), len(game.moves)]), file=seen)
    action = game.legal_actions()[0]
    game.play(action)
    return action
if __name__ == "__main__":
    lionshare.run_bot(first)
"""


def first(game):
    return game.legal_moves()[0]


def compute(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        hashlib.sha256(bytes(50_000))


def compute_in_threads(seconds):
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(compute, [seconds] * 2))


def compute_in_a_child(seconds):
    subprocess.run([sys.executable, "-c", f"import time\nwhile time.process_time() < {seconds}: pass"], check=True)


@every_variant
@pytest.mark.parametrize("bots_seat", [0, 1])
def test_a_bot_and_a_function_both_get_the_true_game(name, rules, bots_seat, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    Path("noting.py").write_text(NOTING_BOT)
    players = [runpy.run_path("noting.py")["first"]]
    players.insert(bots_seat, f"cmd:{sys.executable} noting.py")
    (record,) = lionshare.match(name, *players, seed=1, games=1, random_opening=1, **rules)
    assert "forfeit" not in record
    draws = sum(move.startswith("draw") for move in record["moves"])
    assert draws == len(rules.get("sizes", []))
    sights = [json.loads(line) for line in Path("seen.jsonl").read_text().splitlines()]
    assert len(sights) == len(record["moves"]) - draws - 1
    for mover, sealed, key, step in sights:
        true = lionshare.replay(record, step=step)
        # Only the first byte has the mover, which in a round of offers is each of them.
        assert (sealed, key[2:]) == (None, true.key().hex()[2:])
        assert mover == true.mover or true.drafting


def test_seat_1s_own_game_can_be_searched_and_pickled():
    seen = []
    lionshare.match(
        "cookies", "easy", lambda game: seen.append(game) or first(game), games=1, side=8, sizes=[4], time=9
    )
    game, keys = seen[0], []
    assert (game.mover, game.time_left, lionshare.Cookies().time_left) == (1, 9, None)
    while not game.is_over:
        keys.append(game.key())
        assert pickle.loads(pickle.dumps(game)).key() == game.key()
        game.play(game.legal_moves()[-game.mover])
    assert lionshare.replay(game.record()).score == game.score
    for key in reversed(keys):
        game.undo()
        assert game.key() == key


def test_the_starter_passes_the_check_and_reads_a_saved_position():
    def run(*words):
        return subprocess.run(words, capture_output=True, text=True, check=True).stdout

    run(PROGRAM, "init", "policy")
    bot = f"cmd:{sys.executable} bot.py"
    assert "No faults." in run(PROGRAM, "check", bot, "--side=14", "--sandbox")
    Path("record.json").write_text(json.dumps(lionshare.Triangles().record()))
    move = run(PROGRAM, "ask", bot, "record.json", "--save=position.txt")
    assert run(sys.executable, "bot.py", "position.txt") == f"ready\nmove {move}"


@pytest.mark.parametrize("sizes", [[4, 5, 6, 7, 8], [9, 10, 11, 12]], ids=str)
def test_the_starter_has_five_offers_of_every_size(sizes):
    subprocess.run([PROGRAM, "init", "policy"], check=True)
    policy = runpy.run_path("bot.py")["policy"]
    (record,) = lionshare.match("cookies", ("a", policy), ("b", policy), side=12, sizes=sizes, games=1, seed=1)
    assert "forfeit" not in record
    assert sum(move.startswith("draw") for move in record["moves"]) == len(sizes)


@pytest.mark.parametrize(
    ("policy", "kind", "cause"),
    [
        (lambda _: 1 / 0, "crash", "raised ZeroDivisionError: division by zero\nTraceback"),
        (lambda _: None, "illegal_move", "no legal move: a move is text or an action, which is one integer, not None"),
        (lambda _: np.array([1]), "illegal_move", "one integer, not array([1])"),
        (lambda _: 3, "illegal_move", "action must be from 0 to 2, not 3"),
        (lambda _: "0-1", "illegal_move", "already drawn"),
        (lambda game: time.sleep(0.8) or first(game), "out_of_time", "ran out of time"),
        (lambda _: [None for _ in iter(int, 1) if False], "out_of_time", "ran out of time"),
        (lambda game: compute_in_threads(0.4) or first(game), "out_of_time", "ran out of time"),
        (lambda game: compute_in_a_child(0.8) or first(game), "out_of_time", "ran out of time"),
    ],
)
def test_a_faulty_function_forfeits_and_says_why(policy, kind, cause, capfd):
    (record,) = lionshare.match("triangles", ("mine", policy), first, points=THREE_POINTS, games=1, time=(0.5, 99))
    assert (record["players"], record["forfeit"]["seat"], record["forfeit"]["kind"]) == (["mine", "first"], 0, kind)
    assert cause in record["forfeit"]["reason"]
    assert "mine forfeits" in capfd.readouterr().err


def test_a_sequential_test_says_why_it_gave_up():
    with pytest.warns(UserWarning, match="2 of its 42 games were distinct.*random_opening"):
        records = lionshare.match("triangles", first, ("again", first), points=THREE_POINTS, sprt=True)
    assert records.verdict is None


def test_a_tournament_of_functions_runs_on_the_callers_thread_and_resumes(capfd):
    threads = set()

    def mine(game):
        threads.add(threading.current_thread())
        return game.legal_actions()[-1]

    def play(*players, **options):
        rows = lionshare.tournament("triangles", [*players, "easy"], db="t.db", points=6, games=4, seed=1, **options)
        return [{key: value for key, value in row.items() if not key.endswith("_seconds")} for row in rows]

    rows = play(mine, first, jobs=3)
    assert (threads, {row["player"] for row in rows}) == ({threading.current_thread()}, {"mine", "first", "easy"})
    threads.clear()
    assert (play(mine, first), threads) == (rows, set())
    assert "Nothing shows" not in capfd.readouterr().err
    assert (play(mine, first, replay="mine"), len(threads)) == (rows, 1)
    with pytest.raises(ValueError, match="two players are named 'first'"):
        play(first, first)
    with pytest.raises(ValueError, match="can't go to a cluster"):
        play(first, dask="s.json")


def test_a_sequential_test_gives_its_verdict():
    def verdict(*players, **options):
        return lionshare.match("triangles", *players, sprt=True, points=10, seed=1, **options).verdict

    assert [verdict("medium", "random"), verdict(first, "medium")] == ["a", "b"]
    assert [verdict("easy", "easy", margin=200), verdict("easy", "easy", games=2)] == ["close", None]


def test_a_function_keeps_its_clock_beside_busy_processes_of_the_same_program():
    def slow(game):
        compute(0.3)
        return first(game)

    busy = [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(min(3 * os.cpu_count(), 24))]
    try:
        (record,) = lionshare.match("triangles", slow, "easy", points=THREE_POINTS, games=1, time=1.2)
    finally:
        for process in busy:
            process.kill()
            process.wait()
    assert "forfeit" not in record
    assert 550 < record["time_ms"][0] < 1000


AGENT = """
import numpy as np, lionshare, helper
WEIGHTS = {"favourites": {"a", "b", "c"}, "layer": np.array([1.0, 2.0])}
CACHE = {}
class Agent:
    depth = 1
    def __init__(self):
        self.bias, self.calls = 0, 0
    def __call__(self, game):
        self.calls += 1
        return choose(game, self.bias)
def choose(game, bias, spare=0):
    CACHE[game.key()] = WEIGHTS["layer"][0]
    return game.legal_actions()[helper.index()]
agent = Agent()
for _ in range(2):
    lionshare.tournament("triangles", [agent, "easy"], db="t.db", points=5, games=4)
"""


def test_a_tournament_notices_a_changed_function_but_not_what_playing_changes():
    def run(edit=("", "")):
        Path("agent.py").write_text(AGENT.replace(*edit))
        Path("helper.py").write_text("def index():\n    return 0\n".replace(*edit))
        return subprocess.run([sys.executable, "-B", "agent.py"], capture_output=True, text=True, check=False).stderr

    assert "Playing 4 of 4" in run()
    assert run(("def choose", "# A comment.\ndef choose")).count("Playing 0 of 4") == 2
    for edit, change in [
        (("2.0", "2.5"), "WEIGHTS has changed"),
        (("= 0, 0", "= 1, 0"), "Agent.bias has changed"),
        (("depth = 1", "depth = 2"), "Agent.depth has changed"),
        (("spare=0", "spare=1"), "the signature of choose has changed"),
        (("return 0", "return -1"), "the code of index has changed"),
    ]:
        assert f"differs: {change}" in run(edit)


def test_a_path_is_a_player_and_is_no_level():
    Path("easy").mkdir()
    subprocess.run([PROGRAM, "init", "python"], cwd="easy", check=True)
    (record,) = lionshare.match("triangles", Path("easy"), "easy/bot.py", points=5, games=1, env="UNUSED=1")
    assert record["players"] == ["easy", "bot"]
    assert "time_ms" in record


@pytest.mark.parametrize(
    "use",
    [
        lambda game: lionshare.Player("easy"),
        lambda game: lionshare.analyse(game),
        lambda game: lionshare.solve(game),
        lambda game: lionshare.match("triangles", "easy", "easy"),
        lambda game: lionshare.Batch("triangles", 1).choose("medium"),
    ],
)
def test_a_teams_bot_has_the_rules_but_not_the_engine(use, monkeypatch):
    monkeypatch.setenv("LIONSHARE_OWN_WORK", "1")
    game = lionshare.Triangles(points=THREE_POINTS)
    game.play(first(game))
    with pytest.raises(ValueError, match="may not use the built-in players"):
        use(game)


def test_advice_names_an_option_as_a_keyword(tmp_path):
    db = tmp_path / "t.db"
    lionshare.tournament("triangles", ["a=easy", "b=random", "c=random"], db=db, points=5)
    with pytest.raises(ValueError, match=r'add replay=\["a"\]'):
        lionshare.tournament("triangles", ["a=medium", "b=random", "c=random"], db=db, points=5)
    with pytest.raises(ValueError, match=r'add withdraw=\["c"\]'):
        lionshare.tournament("triangles", ["a=easy", "b=random"], db=db, points=5)


def test_a_player_plays_as_its_own_moves_and_a_tournament_knows_its_level():
    (record,) = lionshare.match("triangles", lionshare.Player("hard", seed=4), "easy", points=7, games=1)
    assert record["players"] == ["hard", "easy"]
    twin = lionshare.Player("hard", seed=4)
    for step in range(0, len(record["moves"]), 2):
        assert twin.choose(lionshare.replay(record, step=step)) == record["moves"][step]

    def play(level):
        return lionshare.tournament("triangles", {"a": lionshare.Player(level), "b": "easy"}, db="t.db", points=5)

    assert play("medium") == play("medium")
    with pytest.raises(ValueError, match='"a" differs: the policy has changed; to play'):
        play("hard")


@pytest.mark.parametrize(
    ("player", "options", "cause"),
    [
        (first, {"extra_move": True}, "started without extra_move, and can't go on with extra_move$"),
        (first, {"scoring": "area"}, 'with scoring="count", and can.t go on with scoring="area"$'),
        (first, {"time": 5}, '"a" had a clock of 300 s, and now has 5 s;'),
        ("easy", {}, '"a" was a function, and is now easy;'),
        (lambda game: game.legal_moves()[-1], {}, '"a" differs: the policy has changed;'),
    ],
)
def test_a_refused_change_is_named_in_pythons_terms(player, options, cause):
    lionshare.tournament("triangles", {"a": first, "b": "easy"}, db="t.db", points=5)
    with pytest.raises(ValueError, match=cause):
        lionshare.tournament("triangles", {"a": player, "b": "easy"}, db="t.db", points=5, **options)


def test_a_dict_gives_a_bot_its_variables():
    Path("bot.py").write_text("import os, sys; sys.exit(os.environ['DEPTH'] + ' deep')")
    with pytest.raises(ValueError, match="3 deep"):
        lionshare.match("triangles", "bot.py", "easy", env={"DEPTH": 3})


def test_a_tournament_notices_a_players_new_seed():
    lionshare.tournament("triangles", [lionshare.Player("random", seed=1), "easy"], db="t.db", points=5)
    with pytest.raises(ValueError, match='"random" differs'):
        lionshare.tournament("triangles", [lionshare.Player("random", seed=2), "easy"], db="t.db", points=5)


def test_two_engines_are_told_apart_and_keep_to_the_matchs_clock():
    engines = [lionshare.Player("engine", time=1000) for _ in range(2)]
    (record,) = lionshare.match("triangles", *engines, points=20, games=1, time=2, seed=1)
    assert record["players"] == ["engine (A)", "engine (B)"]
    assert "forfeit" not in record
