"""The wheel's `lionshare` program, and the matches and tournaments that Python starts."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from conftest import PROGRAM, THREE_POINTS, scripted

import lionshare

SUMMARIES = Path(__file__).parent / "data/many-summaries.json"


def program(*words):
    return subprocess.run([PROGRAM, *words], capture_output=True, text=True, check=False)


def test_the_program_has_its_exit_statuses():
    assert program("--version").stdout == f"lionshare {lionshare.__version__}\n"
    assert [program(*words.split()).returncode for words in ("shapes 4", "replay missing", "match")] == [0, 1, 2]


def test_the_cookie_solver_keeps_within_its_memory():
    def peak_megabytes(seconds):
        words = ["solve", SUMMARIES, "--memory=16", "--threads=1", f"--time={seconds}"]
        with subprocess.Popen([PROGRAM, *words], stdout=subprocess.DEVNULL) as solver:
            _, status, usage = os.wait4(solver.pid, 0)
        assert status == 0
        return usage.ru_maxrss / 1024

    assert peak_megabytes(5) < peak_megabytes(0.01) + 20


def test_a_solver_that_is_out_of_memory_says_so():
    solver = program("solve", SUMMARIES, "--memory=16", "--threads=1")
    assert solver.returncode == 1
    assert "the value is between" in solver.stdout
    assert "needs more --memory than 16 MB" in solver.stderr


def test_a_short_time_takes_no_memory_from_the_solver():
    record = SUMMARIES.with_name("large-summaries.json")
    solver = program("solve", record, "--threads=1", "--time=0.5")
    assert "the value is between" in solver.stdout
    assert solver.returncode == 0
    assert solver.stderr == "Position 1 needs more --time\n"


def test_a_student_writes_a_bot_and_plays_it():
    # A supervisor that looked in the current folder would import these.
    for name in "lionshare.py", "_native.py":
        Path(name).write_text("raise SystemExit(9)")
    assert program("init", "python").returncode == 0
    bot = f"mine=cmd:{sys.executable} bot.py"
    played = program("match", "cookies", bot, f"cmd:{PROGRAM} bot easy", "--side=15", "--out=games.jsonl")
    assert played.returncode == 0, played.stderr
    assert ["forfeit" in record for record in lionshare.read_records("games.jsonl")] == [False, False]


def test_the_web_app_is_served_until_ctrl_c():
    command = [PROGRAM, "serve", "--port=0", "--no-open", "--data=."]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url, web = server.stdout.readline().strip(), build_opener(ProxyHandler({}))
            assert b"<title>Lionshare" in web.open(url).read()
            assert "triangles" in str(json.load(web.open(url + "api/catalog")))
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == -signal.SIGINT


def test_a_match_gives_the_programs_records():
    records = lionshare.match("cookies", "-a=easy", "medium", games=4, seed=3, side=12, sizes=(5, 4), sprt=False)
    program(
        "match", "--games=4", "--seed=3", "--side=12", "--sizes=5,4", "--out=o", "--", "cookies", "-a=easy", "medium"
    )
    assert records == list(lionshare.read_records("o"))
    assert [record["players"][0] for record in records] == ["-a", "medium"] * 2


def test_points_of_zeros_and_ones_are_not_taken_for_a_grid():
    square = [[0, 1], [1, 1], [1, 0], [0, 0]]
    assert lionshare.match("triangles", "easy", "easy", points=square)[0]["rules"]["points"] == square


def test_a_bot_is_guarded_when_python_is_the_referee():
    (record,) = lionshare.match("triangles", scripted("hog"), "easy", points=THREE_POINTS, games=1, memory=100)
    assert "more than its 100 MB" in record["forfeit"]["reason"]


def test_a_tournament_resumes_and_reports():
    Path("players.toml").write_text('[[player]]\nrun = "easy"\n[[player]]\nrun = "random"\n')
    first = lionshare.tournament("triangles", "players.toml", db=Path("t.db"), games=10, seed=1)
    assert [(row["player"], row["games"]) for row in first] == [("easy", 10), ("random", 10)]
    later = lionshare.tournament("triangles", ["easy", "random", "medium"], db="t.db", games=10, json="t.json")
    assert later == json.loads(Path("t.json").read_text())["standings"]
    assert [row["games"] for row in later] == [20, 20, 20]


def test_a_tournament_takes_openings_a_replay_and_a_withdrawal():
    opening = lionshare.Triangles(8, seed=1).record() | {"moves": ["0-1"], "score": None}
    Path("openings.json").write_text(json.dumps(opening))
    options = {"db": "t.db", "openings": Path("openings.json"), "random_opening": 2, "out": "o"}
    lionshare.tournament("triangles", ["easy", "random", "me=medium"], **options)
    rows = lionshare.tournament("triangles", ["easy", "me=hard"], replay="me", withdraw=["random"], **options)
    assert {row["player"]: row["distinct_games"] for row in rows} == {"easy": 2, "me": 2}
    first, second = (record["moves"][:3] for record in lionshare.read_records("o"))
    assert first == second and first[0] == "0-1"
    with pytest.raises(ValueError, match="would overwrite a database"):
        lionshare.match("cookies", "easy", "easy", out="t.db")


def test_a_closed_stderr_is_not_taken_over_by_a_file():
    line = f"'{PROGRAM}' tournament triangles easy medium --db t.db 2>&- >&-"
    subprocess.run(line, shell=True, check=True)
    assert "2 of 2 games" in program("report", "t.db").stdout


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        ("match('cookies', 'easy', 'best')", ValueError, '^the player "best": there is no level'),
        ("match('cookies', 'easy', 'easy', games=0)", ValueError, "^games=0: it must be a whole number from 1 to"),
        ("match('cookies', 'easy', 'easy', seed=-1)", ValueError, "^seed=-1: it must be a whole number, at least 0$"),
        ("match('cookies', 'easy', 'easy', seed=False)", TypeError, "^seed takes a value"),
        ("match('cookies', 'easy', 'easy', games=[2, 4])", TypeError, "^games takes one value"),
        ("match('cookies', 'easy', 'easy', sizes=[])", ValueError, "^sizes is an empty list"),
        ("match('triangles', 'easy', 'easy', points=5, board='b')", ValueError, "points cannot be used with board$"),
        ("match('cookies', 'easy', 'easy', time=(1, 2, 3))", ValueError, "^time has 3 clocks"),
        ("match('cookies', 'easy', 'easy', margin=5)", ValueError, "so give sprt too$"),
        ("match('cookies', 'easy', 'easy', sandbox='no')", TypeError, "^sandbox takes a boolean"),
        ("match('cookies', 'easy', 'easy', out=object())", TypeError, "^out must be"),
        (
            "match('cookies', 'easy', 'easy', gmaes=2)",
            TypeError,
            'there is no option "gmaes"; the nearest is "games"$',
        ),
        ("match('cookies', 'easy', 'easy', side=3)", ValueError, "^side: the side must be"),
        ("match('cookies', 'easy', 'cmd:./missing')", ValueError, "cannot start"),
        ("match('cookies', 'easy', 7)", TypeError, "a player must be a name"),
        ("tournament('cookies', ['easy', lionshare.Player('easy')], db='t.db')", ValueError, r"\('other', player\)"),
        ("match('triangles', 'easy', 'easy', points=[(0, 0)])", ValueError, "too few points"),
        ("match('triangles', 'easy', 'easy', board=THREE_POINTS)", TypeError, "as points"),
        ("tournament('cookies', ['easy'], db='t.db')", ValueError, "2 to 1000 players"),
        ("tournament('cookies', ['easy', 'hard'], db='no/t.db')", FileNotFoundError, "no folder for no/t.db"),
        (
            "tournament('cookies', ['easy', 'hard'], db='t.db', dask='s.json')",
            ValueError,
            "s.json is not a Dask scheduler's file",
        ),
        ("tournament('cookies', ['easy', 'hard'], db='t.db', dask=True)", TypeError, "dask is a Client"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        eval("lionshare." + call)


@pytest.mark.parametrize(
    ("module", "extra"),
    [("gymnasium", "gymnasium"), ("pettingzoo", "pettingzoo"), ("openspiel", "openspiel"), ("_dask", "dask")],
)
def test_the_extras_are_optional(module, extra):
    hidden = "import sys; sys.modules.update(pettingzoo=None, gymnasium=None, pyspiel=None, distributed=None)"
    script = f"{hidden}; import lionshare; print(lionshare.Triangles().action_count); import lionshare.{module}"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert result.stdout == "190\n"
    assert f"lionshare[{extra}]" in result.stderr.splitlines()[-1]


def test_a_tournament_writes_its_site():
    lionshare.tournament("triangles", ["easy", "random"], db=Path("t.db"), points=5, site=Path("site"))
    assert "random" in Path("site/index.html").read_text()
