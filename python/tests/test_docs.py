"""The manual's examples, links and options.

Each page's code blocks run in order, in one empty folder. A block's first line says what to do with it:

- `console`: each command after a `$` is run, and must print the lines below it. `...` stands for any text.
- `pycon`: it is a doctest.
- a language and a file's name: it is saved as that file. In a file that exists, it replaces the function that it defines.
- `sh`: its commands serve, build or take minutes, so they are only parsed.
"""

import doctest
import json
import os
import re
import shlex
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from conftest import PROGRAM, ROOT

import lionshare

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page):
    """Each one's language, any file's name, and its text."""
    return BLOCK.findall(page.read_text())


def save(name, text):
    path = Path(name)
    if path.exists() and (function := re.search(r"^def \w+", text, re.MULTILINE)):
        old = re.search(rf"^{function[0]}\(.*?(?=^def )", path.read_text(), re.DOTALL | re.MULTILINE)[0]
        text = path.read_text().replace(old, text + "\n\n")
    path.write_text(text)


def commands(session):
    """Each command of a `console` block, with what it prints."""
    return [part.split("\n", 1) for part in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]]


def shell(command):
    variables = os.environ | {"PATH": f"{Path(PROGRAM).parent}:{os.environ['PATH']}"}
    done = subprocess.run(
        command, shell=True, env=variables, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
    )
    assert done.returncode == 0, f"{command}\n{done.stdout}"
    return done.stdout


def steady(output):
    """The output without what differs from run to run."""
    return re.sub(r"[\d.]+ s\b|\d+ nodes|on the site as .*", "anything", output)


def python(*words, **variables):
    done = subprocess.run(
        [sys.executable, *words], env=os.environ | variables, capture_output=True, text=True, check=False, timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def follow(page):
    """Does all that a page's examples show."""
    for language, name, text in blocks(ROOT / "docs" / page):
        if name:
            save(name, text)
        for command, shown in commands(text) if language == "console" else []:
            printed = shell(command)
            is_shown = doctest.OutputChecker().check_output(steady(shown), steady(printed), doctest.ELLIPSIS)
            assert is_shown, f"{page}: {command} printed:\n{printed}"


@pytest.mark.parametrize("page", [it.name for it in PAGES if "```console" in it.read_text() and it.name != "bots.md"])
def test_a_pages_commands_print_what_it_shows(page):
    follow(page)


def test_the_students_page_leads_to_a_tuned_bot_that_beats_medium():
    follow("bots.md")
    python("-c", Path("tune.py").read_text().replace("n_trials=30", "n_trials=2").replace("games=10", "games=2"))
    assert json.loads(Path("v2/weights.json").read_text())["replies"] > 0
    records = lionshare.match("cookies", "v2", "medium", side=24, games=6, seed=2)
    assert [record for record in records if "forfeit" in record] == []
    scores = [dict(zip(record["players"], record["score"], strict=True)) for record in records]
    assert sum(score["v2"] > score["medium"] for score in scores) >= 5


def test_the_python_examples_give_what_they_show():
    text = "\n".join(text for page in PAGES for language, _, text in blocks(page) if language == "pycon")
    examples = doctest.DocTestParser().get_doctest(text, {}, "the manual", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert failed == 0
    assert attempted > 25


def test_the_commands_that_are_not_run_exist():
    Path("v2").mkdir()
    lines = [
        line for page in PAGES for language, _, text in blocks(page) if language == "sh" for line in text.split("\n")
    ]
    parsed = [words for line in lines if (words := shlex.split(line, comments=True))[:1] == ["lionshare"]]
    assert len(parsed) > 10
    for words in parsed:
        # The parser reads every word before this one.
        shell(shlex.join([*words, "--help"]))
    text = "".join(page.read_text() for page in PAGES)
    for path in re.findall(r"(?<![\w/])(?:scripts|python/examples|python/benches|python/tests)/[\w.-]*\w", text):
        assert (ROOT / path).exists(), path
    for crate, kind, name in re.findall(r"-p lionshare-(\w+) [^`\n]*--(bench|example) (\w+)", text):
        assert list((ROOT / "crates" / crate).glob(f"{kind}*s/{name}*")), name


@cache
def all_help(*command):
    text = shell(shlex.join(["lionshare", *command, "--help"]))
    listed = re.findall(r"^  (\w+)", text.partition("Commands:\n")[2].partition("\n\n")[0], re.MULTILINE)
    return text + "".join(all_help(*command, name) for name in listed if name != "help")


def test_every_option_that_is_named_exists():
    named = {option for page in PAGES for option in re.findall(r"`(--[a-z][a-z-]+)", page.read_text())}
    assert len(named) > 30
    assert named - set(re.findall(r"--[a-z-]+", all_help())) == set()


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@every_page
def test_a_pages_links_lead_somewhere(page):
    assert len(set(anchors(page))) == len(anchors(page))
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', BLOCK.sub("", page.read_text())):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_code_names_only_pages_that_exist():
    sources = [*ROOT.glob("crates/*/*/**/*.rs"), *ROOT.glob("python/*/**/*.rs"), *ROOT.glob("scripts/*.py")]
    named = {name for source in sources for name in re.findall(r"docs/[\w-]+\.md", source.read_text())}
    assert len(named) > 3
    assert [name for name in named if not (ROOT / name).exists()] == []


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
    (script,) = [text for _, name, text in blocks(ROOT / "docs/commands.md") if name == "slurm.py"]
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
