import random
import shlex
import signal
import sys
import time
from pathlib import Path

import pytest

import lionshare

# A shell's background job ignores Ctrl-C, which some tests send.
signal.signal(signal.SIGINT, signal.default_int_handler)

ROOT = Path(__file__).parents[2]
PROGRAM = str(Path(sys.executable).with_name("lionshare"))
THREE_POINTS = [(0, 0), (9, 0), (0, 9)]
VARIANTS = [
    ("cookies", {"side": 9, "sizes": [5, 4]}),
    ("cookies", {"side": 13, "sizes": [4, 7, 6]}),
    ("triangles", {"points": 14}),
    ("triangles", {"points": 9, "scoring": "area", "extra_move": True}),
    ("triangles", {"points": [(x, y) for x in range(3) for y in range(3)]}),
]
every_variant = pytest.mark.parametrize(("name", "rules"), VARIANTS, ids=str)


def start(name, rules, seed):
    return getattr(lionshare, name.title())(seed=seed, **rules)


def positions(game, seed):
    """Plays at random, with many clashes, and gives the game before each move."""
    rng = random.Random(seed)
    while not game.is_over:
        yield game
        moves = game.legal_moves()
        game.play(moves[0] if getattr(game, "drafting", None) and rng.random() < 0.9 else rng.choice(moves))


def scripted(*habits):
    """The program's own test bot, which plays on three points."""
    return "cmd:" + shlex.join([sys.executable, str(ROOT / "crates/cli/tests/bots/scripted.py"), *habits])


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited a minute in vain"
        time.sleep(0.02)
    return result


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))
