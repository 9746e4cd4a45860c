import doctest
import json
import os
import re
import subprocess
import sys
from pathlib import Path

from conftest import PROGRAM, ROOT

import lionshare


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text(), re.DOTALL | re.MULTILINE)


def python(*words, **variables):
    done = subprocess.run(
        [sys.executable, *words], env=os.environ | variables, capture_output=True, text=True, check=False, timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_manuals_examples_give_what_it_shows():
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks("python.md", "pycon")), {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert failed == 0
    assert attempted > 25


def test_the_table_of_five_points_is_of_the_boards_that_it_names():
    page = (ROOT / "docs" / "triangles.md").read_text()
    rows = re.findall(r"^\| (count|area) \| (\d+) \| (\d+) \| (\d+) \| (\d+) \|$", page, re.MULTILINE)
    assert len(rows) == 6
    for scoring, clearance, *results in rows:
        boards = (lionshare.Triangles(5, seed=seed, scoring=scoring, clearance=int(clearance)) for seed in range(2000))
        values = [lionshare.solve(board, threads=1).value for board in boards]
        counts = [sum(value > 0 for value in values), values.count(0), sum(value < 0 for value in values)]
        assert counts == [int(result) for result in results]


def test_a_briefly_trained_agent_enters_a_tournament_and_beats_easy():
    output = python(ROOT / "python/examples/train.py", "300")
    results = {
        name: (int(won), int(lost)) for name, won, lost in re.findall(r"(\w+) +won +(\d+).* lost +(\d+)", output)
    }
    assert set(results) == {"learner", "easy", "medium", "hard"}
    assert results["easy"][1] > 3 * results["easy"][0]


def test_the_walk_from_the_starter_tunes_a_bot_that_beats_medium():
    choose, tune = blocks("bots.md", "python")
    Path("v2").mkdir()
    subprocess.run([PROGRAM, "init", "python"], cwd="v2", check=True)
    starter = Path("v2/bot.py").read_text()
    Path("v2/bot.py").write_text(
        starter[: starter.index("def choose")] + choose + starter[starter.index("def offers") :]
    )
    python("-c", tune.replace("n_trials=30", "n_trials=2").replace("games=10", "games=2"))
    assert set(json.loads(Path("v2/weights.json").read_text())) == {"territory", "replies"}
    records = lionshare.match("cookies", "v2", "medium", side=24, games=6, seed=2)
    assert [record for record in records if "forfeit" in record] == []
    scores = [dict(zip(record["players"], record["score"], strict=True)) for record in records]
    assert sum(score["v2"] > score["medium"] for score in scores) >= 5


def test_the_stubs_match_the_native_module():
    # PyO3 lists every name in `__all__`, and the stubs need not repeat that list.
    Path("allowed.txt").write_text("lionshare._native.__all__")
    assert "Success" in python("-m", "mypy.stubtest", "--allowlist", "allowed.txt", "lionshare._native")


def test_the_slurm_script_runs_with_stand_ins_for_slurm():
    # A job's number is its process group.
    for name, script in {
        "sbatch": 'setsid bash -c "$(cat "$1")" >>jobs.log 2>&1 &\necho $!',
        "scancel": 'kill -- "-$1"',
    }.items():
        Path(name).write_text(f"#!/bin/bash\n{script}\n")
        Path(name).chmod(0o755)
    Path("players.toml").write_text('[[player]]\nrun = "easy"\n[[player]]\nrun = "random"\n')
    (script,) = blocks("cluster.md", "python")
    loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    python(
        "-c",
        script,
        PATH=f"{Path.cwd()}:{os.environ['PATH']}",
        DASK_JOBQUEUE__SLURM__SCHEDULER_OPTIONS=str({"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}),
        DASK_JOBQUEUE__SLURM__WORKER_EXTRA_ARGS=str(loopback),
    )
    assert "Starting established connection to tcp://127.0.0.1" in Path("jobs.log").read_text()
    assert "random" in Path("report.html").read_text()
    assert [row["games"] for row in lionshare.tournament("cookies", "players.toml", games=20, db="class.db")] == [
        20,
        20,
    ]
