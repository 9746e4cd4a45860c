"""Prints games, values and reviews that must be the same on every system. Its arguments are the program's command."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

# Each has a step in the middle of a game, and one that can be solved.
MATCHES = {
    "cookies hard medium": (60, 215),
    "cookies hard easy --side 16 --sizes 6,4": (14, 32),
    "triangles hard medium --points 20": (10, 26),
    "triangles hard easy --points 14 --scoring area": (6, 12),
    "triangles hard random --points 14 --extra-move": (6, 12),
    "triangles hard hard --points 12 --scoring area --extra-move": (4, 8),
}


def main(program: list[str]) -> None:
    with TemporaryDirectory() as folder:

        def run(line: str) -> None:
            subprocess.run([*program, *line.split()], cwd=folder, check=True)

        for match, (middle, late) in MATCHES.items():
            run(f"match {match} --games 1 --seed 1 --out game.json")
            sys.stdout.buffer.write(Path(folder, "game.json").read_bytes())
            sys.stdout.flush()
            for step in 0, middle:
                run(f"analyse game.json --step {step} --work 10000 --json")
            run(f"solve game.json --step {late} --threads 1 --json")
            if "--side" in match or "--points 12" in match:
                run("review game.json --json")


if __name__ == "__main__":
    main(sys.argv[1:])
