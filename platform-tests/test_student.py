import json
import os
import sys
import time
from pathlib import Path

import pytest
from conftest import assert_windows_can_store, run, running, save_as_notepad, wait_until

# Its first act is to start a child, which adds to the file that `BEATS` names for as long as it lives.
PARENT = """import subprocess, sys
child = "import os, time\\nfor _ in range(3000): print(1, file=open(os.environ['BEATS'], 'a')); time.sleep(0.02)"
subprocess.Popen([sys.executable, "-c", child])
import os, time
while not os.path.exists(os.environ["BEATS"]): time.sleep(0.01)
"""


def doing(action, starter):
    """The starter, which does something before each move."""
    return starter.replace("    def value(move", f"    {action}\n\n    def value(move")


def records(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


def has_stopped_growing(path):
    size = path.stat().st_size
    time.sleep(0.5)
    return path.stat().st_size == size


@pytest.fixture
def beats(monkeypatch):
    monkeypatch.setenv("BEATS", os.path.abspath("beats.txt"))
    return Path("beats.txt")


def test_the_starter_passes_the_check_as_notepad_saves_it(starter):
    save_as_notepad("bot.py", starter)
    assert run("check bot.py").endswith("No faults.\n")


def test_python_bots_play_however_they_are_named(starter):
    save_as_notepad("café v2/bot.py", doing('print("déjà vu →")', starter))
    save_as_notepad("own/main.py", starter)
    save_as_notepad("own/bot.toml", 'run = "python3 main.py"\n')
    for opponent in "bot.py", "own", """'mine=cmd:python3 "café v2/bot.py"'""":
        run(f"match cookies 'café v2' {opponent} --side 14 --seed 1 --out 'mes parties.jsonl' --logs 'les logs'")
        first, second = records("mes parties.jsonl")
        assert "forfeit" not in first | second
        assert first["printouts"][0]["text"] == "déjà vu →"
    assert "A review of café v2" in run("review 'mes parties.jsonl'")
    assert "déjà vu" in run("ask 'café v2' 'mes parties.jsonl' --step 36")


def test_a_crash_is_reported_once_in_plain_text(starter):
    save_as_notepad("bot.py", doing("1 / 0", starter))
    report = run("check bot.py", status=1)
    assert (report.count("FAULT"), report.count("ZeroDivisionError")) == (2, 1)
    save_as_notepad("bot.py", "import no_such_module")
    report += run("check bot.py", status=1)
    assert report.count("ModuleNotFoundError") == 1
    assert "\ufffd" not in report


@pytest.mark.parametrize("status", [3, *([139, -0x3FFFFFFB] if os.name == "nt" else [])])
def test_an_exit_status_is_spelled_as_the_system_does(starter, status):
    save_as_notepad("bot.py", doing(f"sys.exit({status})", starter))
    expected = f"exit status {status}" if status > 0 else "0xc0000005"
    assert expected in run("match triangles bot.py easy --games 1")


@pytest.mark.parametrize(("action", "forfeit"), [("pass", None), ("while True: pass", "out_of_time")])
def test_a_bots_children_end_with_its_game(starter, beats, action, forfeit):
    save_as_notepad("bot.py", PARENT + doing(action, starter))
    run("match triangles bot.py easy --points 6 --time 2 --out games.jsonl")
    assert [record.get("forfeit", {}).get("kind") for record in records("games.jsonl")] == [forfeit] * 2
    assert has_stopped_growing(beats)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no way to end a killed referee's bots")
def test_a_killed_referee_leaves_no_bot(starter, beats):
    save_as_notepad("bot.py", PARENT + "time.sleep(60)")
    with running("match triangles bot.py easy"):
        wait_until(beats.exists)
    assert any(has_stopped_growing(beats) for _ in range(6))


def test_a_killed_tournament_resumes_with_the_same_games():
    line = "tournament triangles Red=bot.py red=easy con=random --points 9 --games 8 --seed 1 --jobs 1"
    with running(f"{line} --db 'été 1.db'"):
        wait_until(Path("été 1.db").exists)
        assert "in use by another process" in run(f"{line} --db 'été 1.db'", status=1)
        time.sleep(0.2)
    resumed = run(f"{line} --db 'été 1.db' --out resumed.jsonl --site site --logs logs")
    assert "Playing 0 of" not in resumed
    run(f"{line} --db whole.db --out whole.jsonl")
    assert [it["moves"] for it in records("resumed.jsonl")] == [it["moves"] for it in records("whole.jsonl")]
    assert len(os.listdir("site/players")) == 3
    assert_windows_can_store(".")


def test_no_output_takes_the_place_of_another():
    is_case_ignored = Path("BOT.PY").exists()
    run("tournament triangles easy random --db games.db --out GAMES.DB", status=2 if is_case_ignored else 0)
    run(f"match triangles easy random --out {os.devnull}")


@pytest.mark.skipif(os.name != "nt", reason="only Windows has a Python that is a link to its store")
def test_the_stores_link_is_not_taken_for_python(monkeypatch):
    Path("WindowsApps").mkdir()
    for name in "python.exe", "python3.exe":
        Path("WindowsApps", name).write_bytes(Path(os.environ["COMSPEC"]).read_bytes())
    monkeypatch.setenv("PATH", os.path.abspath("WindowsApps"), prepend=os.pathsep)
    assert "forfeit" not in run("match triangles bot.py easy --points 6 --startup 10")
