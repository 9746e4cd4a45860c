"""Tournaments on a real scheduler and two worker processes, all on 127.0.0.1."""

import json
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, nullcontext
from pathlib import Path

import psutil
import pytest
from conftest import PROGRAM, ROOT, THREE_POINTS, scripted, wait_until
from dask import config
from distributed import Client

import lionshare

LEVELS = ["cookies", "hard", "medium", "easy", "--side=14", "--sizes=7,5", "--games=40", "--seed=5"]


class Dask:
    def __init__(self, folder):
        self.folder, self.file, self.processes, self.workers = folder, str(folder / "scheduler.json"), [], []
        self.scheduler = self.start("scheduler", "--port=0")
        self.client = Client(scheduler_file=self.file, set_as_default=False)

    def start(self, *words):
        command = [sys.executable, "-m", "dask", *words, "--host=127.0.0.1", f"--scheduler-file={self.file}"]
        command += ["--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        self.processes.append(
            subprocess.Popen(command, cwd=self.folder, env=os.environ | {"XDG_CACHE_HOME": str(self.folder)})
        )
        return self.processes[-1]

    def have_two_workers(self):
        self.workers = [worker for worker in self.workers if worker.poll() is None]
        self.workers += [self.start("worker", "--nthreads=1", "--no-nanny") for _ in range(2 - len(self.workers))]
        wait_until(lambda: len(self.client.nthreads()) == 2)
        return self

    def close(self):
        self.client.close()
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with closing(Dask(tmp_path_factory.mktemp("dask"))) as dask:
        yield dask


@pytest.fixture
def dask(shared):
    return shared.have_two_workers()


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    folder = tmp_path_factory.mktemp("local")
    return results(tournament(*LEVELS, cwd=folder), folder)


def tournament(*words, cwd=None):
    command = [PROGRAM, "tournament", *words, "--db=t.db", "--out=games.jsonl"]
    return subprocess.Popen(command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def results(run, folder=Path()):
    standings, errors = run.communicate()
    assert run.returncode == 0, errors
    return standings, (folder / "games.jsonl").read_text()


def stored():
    try:
        with closing(sqlite3.connect("file:t.db?mode=ro", uri=True)) as database:
            return database.execute("SELECT count(*) FROM games").fetchone()[0]
    except sqlite3.OperationalError:
        return 0


def bots_of(worker):
    """Those that the habit `spawn` has listed."""
    listed = Path("pids").read_text().split()[::2] if Path("pids").exists() else []
    return [child for child in psutil.Process(worker.pid).children(recursive=True) if str(child.pid) in listed]


def test_the_games_are_those_of_a_local_run(dask, local):
    assert len(local[1].splitlines()) == 120
    assert results(tournament(*LEVELS, f"--dask={dask.client.scheduler.address}")) == local


def test_workers_play_the_openings_and_notice_an_edit(dask):
    subprocess.run([PROGRAM, "init", "python"], check=True)
    opening = {"format": 1, "game": "cookies", "rules": {"side": 6, "sizes": [4]}}
    Path("draft").write_text(json.dumps(opening | {"moves": ["0,0;0,1;0,2;0,3", "0,0;0,1;1,0;1,1"]}))
    words = ["cookies", "easy", f"cmd:{sys.executable} bot.py", "--openings=draft", "--dask", dask.file]
    _, records = results(tournament(*words))
    assert [json.loads(line)["moves"][1] for line in records.splitlines()] == ["0,0;0,1;1,0;1,1"] * 2

    run = tournament(*words, "--games=2000")
    wait_until(lambda: stored() > 2)
    with open("bot.py", "a") as bot:
        bot.write("# Better.\n")
    assert "bot.py has changed" in run.communicate()[1]


def test_workers_play_a_frozen_copy(dask):
    subprocess.run([PROGRAM, "init", "python"], check=True)
    words = ["triangles", "easy", "bot.py", "--points=5", "--games=60", "--dask", dask.file]
    run = tournament(*words)
    wait_until(stored)
    Path("bot.py").write_text("raise SystemExit")
    assert "forfeit" not in results(run)[1]


@pytest.mark.parametrize("edit", ["", "# Better."])
def test_a_worker_without_the_frozen_copy_takes_in_the_same_files(edit, monkeypatch):
    class Elsewhere:
        def submit(self, job, task):
            shutil.rmtree("cache")
            Path("bot.py").write_text(starter + edit)
            outcomes.append(lionshare._native.ClusterWorker(job).do_task(task, lambda: None))

        def outcome(self):
            return outcomes.pop()

    monkeypatch.setenv("XDG_CACHE_HOME", str(Path("cache").absolute()))
    subprocess.run([PROGRAM, "init", "python"], check=True)
    starter, outcomes, options = Path("bot.py").read_text(), [], {"points": 5}
    with pytest.raises(ValueError, match="bot.py has changed") if edit else nullcontext():
        lionshare._native.play_tournament("triangles", ["easy", "bot.py"], "t.db", options, Elsewhere())
    assert stored() == (0 if edit else 2)


def test_a_worker_killed_midway_changes_no_game(dask, local):
    run = tournament(*LEVELS, f"--dask={dask.file}")
    wait_until(lambda: stored() >= 10)
    dask.workers[0].kill()
    dask.workers[0].wait()
    assert stored() < 120
    assert results(run) == local


def test_an_interrupted_run_resumes_on_dask_and_locally(dask, local):
    for ending in signal.SIGINT, signal.SIGKILL:
        before, run = stored(), tournament(*LEVELS, f"--dask={dask.file}")
        wait_until(lambda before=before: stored() >= before + 5)
        run.send_signal(ending)
        _, errors = run.communicate()
        assert f"Playing {120 - before} of 120" in errors
        assert ending == signal.SIGKILL or "the same command resumes" in errors
    assert stored() < 120
    assert results(tournament(*LEVELS)) == local


def test_workers_find_bots_and_logs_from_the_callers_folder(dask):
    Path("bot.py").write_bytes((ROOT / "crates/cli/tests/bots/scripted.py").read_bytes())
    players = [f"good=cmd:{sys.executable} bot.py", f"bad=cmd:{sys.executable} bot.py crash"]
    rows = lionshare.tournament("triangles", players, db="t.db", points=THREE_POINTS, logs="logs", dask=dask.client)
    assert [(row["player"], row["wins"], row["forfeits"]) for row in rows] == [("good", 2, 0), ("bad", 0, 2)]
    assert "my last words" in Path("logs/good-bad-game1-seat1.log").read_text()
    assert dask.client.status == "running"


def test_a_bot_that_cannot_start_there_stops_the_run_before_anything_is_stored(dask):
    with pytest.raises(ValueError, match=r"on the worker at .*: mine cannot start: there is no program"):
        lionshare.tournament("cookies", ["easy", "mine=cmd:./missing"], db="t.db", dask=dask.client)
    assert os.listdir() == []


def test_an_address_that_is_not_the_schedulers_is_named(dask):
    def refuses(address, cause):
        with pytest.raises((ConnectionError, ValueError), match=cause):
            lionshare.tournament("cookies", ["easy", "random"], db="t.db", dask=address)

    # Only the silent server gets a short wait, as a real one may be slow on a busy machine.
    with socket.create_server(("127.0.0.1", 0)) as silent, config.set({"distributed.comm.timeouts.connect": "300ms"}):
        refuses(f"127.0.0.1:{silent.getsockname()[1]}", "no Dask scheduler answered at 127.0.0.1")
    refuses(next(iter(dask.client.nthreads())), "is a Dask Worker")
    refuses("127.0.0.1", "not a scheduler's address")
    refuses("http://127.0.0.1:1/status", "not a scheduler's address")


def test_ctrl_c_ends_the_bots_on_the_workers(dask):
    run = tournament("triangles", scripted("spawn", "stall"), "easy", "--points=3", f"--dask={dask.file}")
    wait_until(lambda: all(map(bots_of, dask.workers)))
    run.send_signal(signal.SIGINT)
    run.communicate()
    wait_until(lambda: not any(psutil.Process(worker.pid).children() for worker in dask.workers))
    assert stored() == 0


def test_a_job_that_is_ended_makes_no_forfeit(dask):
    bot = scripted("spawn", "await_flood")
    run = tournament("triangles", bot, "easy", "--points=3", "--clearance=0", "--games=1", f"--dask={dask.file}")
    (worker,) = wait_until(lambda: [worker for worker in dask.workers if bots_of(worker)])
    bots_of(worker)[0].terminate()
    time.sleep(0.2)
    worker.terminate()
    worker.wait()
    Path("flooded").touch()
    (record,) = results(run)[1].splitlines()
    assert "forfeit" not in record


def test_a_game_that_keeps_losing_its_worker_stops_the_run(dask):
    dask.client.run_on_scheduler(lambda dask_scheduler: setattr(dask_scheduler, "allowed_failures", 0))
    try:
        run = tournament("triangles", scripted("spawn", "stall"), "easy", "--points=3", f"--dask={dask.file}")
        wait_until(lambda: bots_of(dask.workers[0]))
        dask.workers[0].kill()
        dask.workers[0].wait()
        assert "lost its worker again and again" in run.communicate()[1]
    finally:
        dask.client.run_on_scheduler(lambda dask_scheduler: setattr(dask_scheduler, "allowed_failures", 3))


def test_a_worker_refuses_another_release():
    with pytest.raises(ValueError, match=f"it has Lionshare {lionshare.__version__}, and the tournament has 0.0.1"):
        lionshare._native.ClusterWorker('{"release": "0.0.1"}')


def test_a_lost_scheduler_is_an_error_that_keeps_the_finished_games(tmp_path):
    with closing(Dask(tmp_path)) as dask:
        run = tournament(*LEVELS, f"--dask={dask.have_two_workers().file}")
        wait_until(lambda: stored() >= 5)
        dask.client.close()
        dask.scheduler.kill()
        _, errors = run.communicate()
    assert run.returncode == 1
    assert "scheduler has gone" in errors
    assert 5 <= stored() < 120


def test_a_class_plays_its_round_on_the_cluster(dask):
    subprocess.run([PROGRAM, "class", "init", "course"], check=True)
    subprocess.run([PROGRAM, "init", "python"], cwd="course/submissions", check=True)
    Path("course/class.toml").write_text('[[round]]\nname = "one"\ngame = "triangles"\nreferences = ["easy"]')
    subprocess.run([PROGRAM, "class", "run", "course", f"--dask={dask.file}"], check=True)
    standings = json.loads(Path("course/results/one.json").read_text())["standings"]
    assert {(row["player"], row["games"], row["forfeits"]) for row in standings} == {("bot", 2, 0), ("easy", 2, 0)}
