"""Two games of the larger share, cookies and triangles, at Rust's speed.

`lionshare.gymnasium`, `lionshare.pettingzoo` and `lionshare.openspiel` offer them to those libraries.
"""

import os
import sys

from lionshare import _native
from lionshare._analysis import Analysis, Review, Solution, analyse, review, solve
from lionshare._bot import run_bot
from lionshare._native import (
    Batch,
    Cookies,
    Game,
    Player,
    Symmetry,
    Triangles,
    __version__,
    read_points,
    read_records,
    replay,
)
from lionshare._runs import match, tournament

__all__ = [
    "Analysis",
    "Batch",
    "Cookies",
    "Game",
    "Player",
    "Review",
    "Solution",
    "Symmetry",
    "Triangles",
    "__version__",
    "analyse",
    "match",
    "read_points",
    "read_records",
    "replay",
    "review",
    "run_bot",
    "solve",
    "tournament",
]

# Each bot's supervisor loads only the native module. So it starts quickly, and imports nothing from a bot's folder.
_SUPERVISOR_SCRIPT = """
import sys
sys.path.append(sys.argv[1])
import _native
_native.set_program_command(sys.orig_argv[:6])
sys.exit(_native.run(sys.argv[1:], None))
"""
_native.set_program_command([sys.executable, "-I", "-S", "-c", _SUPERVISOR_SCRIPT, os.path.dirname(_native.__file__)])
