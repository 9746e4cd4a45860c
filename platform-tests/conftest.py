"""The `lionshare` program on the PATH, in a folder such as students have. These tests run on every system."""

import os
import shlex
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest


def run(line, status=0):
    """All that a command line prints. It must end with this status."""
    done = subprocess.run(
        ["lionshare", *shlex.split(line)],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=300,
        check=False,
    )
    assert done.returncode == status, done.stdout
    return done.stdout


@contextmanager
def running(line):
    """A command line that is killed at the end."""
    with subprocess.Popen(["lionshare", *shlex.split(line)], stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.kill()


def save_as_notepad(path, text):
    """With a byte order mark and CRLF."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding="utf-8-sig", newline="\r\n")


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "waited a minute in vain"
        time.sleep(0.02)


def assert_windows_can_store(folder):
    for _, folders, files in os.walk(folder):
        names = [name.lower() for name in folders + files]
        assert len(set(names)) == len(names)
        for name in names:
            assert name.split(".")[0] not in ("con", "aux", "nul")
            assert not name.endswith((".", " "))
            assert not set(name) & set('<>:"|?*')


@pytest.fixture(autouse=True)
def starter(tmp_path, monkeypatch):
    """The Python starter's source. It is in the current folder as `bot.py`."""
    folder = tmp_path / "Zoë Müller" / "my bots"
    folder.mkdir(parents=True)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    run("init python")
    return Path("bot.py").read_text(encoding="utf-8")
