import csv
import os
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path
from shutil import copytree

import pytest
from conftest import assert_windows_can_store, run, save_as_notepad

ROUND = """sandbox = false
[[round]]
name = "aux"
game = "cookies"
side = 12
sizes = [5, 4]
games = 1
review = 1
references = ["easy"]
"""
TEAMS = ["CON", "con.x", "a:b", "red.", "Zoë"]
SECOND_RELEASE = Path(__file__).parents[1] / "crates/cli/tests/data/second-release/class"


def table(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def hand_in(name, files):
    with zipfile.ZipFile(f"le cours/submissions/{name}.zip", "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)


@pytest.fixture(autouse=True)
def course(starter):
    run("class init 'le cours'")
    save_as_notepad("le cours/class.toml", ROUND)


def test_a_class_takes_names_that_windows_forbids(starter):
    teams = [f"[[team]]\nname = '{name}'\nmembers = ['{100 + number}']\n" for number, name in enumerate(TEAMS)]
    save_as_notepad("le cours/class.toml", ROUND + "".join(teams))
    for number in range(len(TEAMS)):
        save_as_notepad(f"le cours/submissions/student_{100 + number}_7_bot.py", starter)
    assert "15 of 15 games" in run("class run 'le cours'")
    assert {row["team"] for row in table("le cours/grades.csv")} == set(TEAMS)
    assert len(list(Path("le cours/private").glob("*/*/review.txt"))) == len(TEAMS)
    assert "It came out the same" in run("class appeal 'le cours' CON a:b --game 1")
    run("class code 'le cours' 'le code'")
    assert len(list(Path("le code").glob("*/bot.py"))) == len(TEAMS)
    assert "Playing 0 of 15" in run("class run 'le cours'")
    assert_windows_can_store(".")
    assert not list(Path("le cours").rglob("game-??????"))

    save_as_notepad("export.csv", "Student,ID,Section,Cookies (54)\nZoë,104,A,\n")
    run("class gradebook 'le cours' export.csv --column Cookies --out upload.csv")
    grade = next(row["total"] for row in table("le cours/grades.csv") if row["member"] == "104")
    assert float(table("upload.csv")[0]["Cookies (54)"]) == float(grade)

    # So the class can go on under another system.
    with closing(sqlite3.connect(next(Path("le cours/rounds").glob("*/games.db")))) as database:
        assert "\\\\" not in database.execute("SELECT plan FROM tournament").fetchone()[0]


def test_no_submission_is_lost_to_a_name_that_the_disk_folds(starter):
    hand_in("odd names", {"bot.py": starter, "aux.txt": "1", "why?.txt": "2", "notes.": "3"})
    hand_in("twins", {"bot.py": starter, "data.txt": "1", "Data.txt": "2"})
    hand_in("Red", {"bot.py": starter})
    save_as_notepad("le cours/submissions/red.py", starter + "# Another team's.\n")
    report = run("class run 'le cours'")
    assert ("Data.txt and data.txt are one file" in report) == Path("BOT.PY").exists()
    assert "Red.zip" in report
    assert "red.py" in report
    run("class code 'le cours' code")
    assert len(os.listdir("code/odd names")) == 4


def test_a_class_that_linux_stored_goes_on():
    copytree(SECOND_RELEASE, "old")
    grades = table("old/grades.csv")
    save_as_notepad("old/class.toml", "sandbox = false\n" + Path("old/class.toml").read_text())
    run("class report old")
    assert table("old/grades.csv") == grades


@pytest.mark.skipif(os.name != "nt", reason="only Windows won't replace a file that is open")
def test_grades_that_are_open_in_a_spreadsheet_cost_no_game(starter):
    hand_in("red", {"bot.py": starter})
    run("class run 'le cours'")
    hand_in("blue", {"bot.py": starter})
    with open("le cours/grades.csv"):
        assert "grades.csv (is it open in another program?)" in run("class run 'le cours'", status=1)
    assert "Playing 0 of 3" in run("class run 'le cours'")
    assert len(table("le cours/grades.csv")) == 2
