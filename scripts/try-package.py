"""Installs a wheel or a source package in a new environment, and plays with it outside the checkout."""

import os
import subprocess
import sys
import venv
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory

LIBRARY_TRIAL = """
import sys, lionshare
batch = lionshare.Batch("cookies", 8, seed=1, packed=True)
for _ in range(50):
    batch.step(batch.choose("random"))
standings = lionshare.tournament("triangles", [("mine", lambda game: game.legal_moves()[0]), "medium"], db="own.db")
assert [row["forfeits"] for row in standings] == [0, 0]
assert lionshare.solve(lionshare.Triangles([(0, 0), (0, 4), (4, 0), (4, 4)])).value == 2
print("The package works on Python", sys.version.split()[0], "for", sys.platform)
"""


def main(package: Path) -> None:
    with TemporaryDirectory() as folder:
        environment = Path(folder, "environment")
        venv.create(environment, with_pip=True, symlinks=os.name != "nt")
        programs = str(environment / ("Scripts" if os.name == "nt" else "bin"))
        variables = {**os.environ, "PATH": programs + os.pathsep + os.environ["PATH"]}
        for program, *arguments in [
            ["python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", str(package)],
            ["lionshare", "init", "policy"],
            ["lionshare", "check", "bot.py"],
            ["lionshare", "tournament", "triangles", "bot.py", "easy", "medium", "--db", "trial.db"],
            ["python", "-c", LIBRARY_TRIAL],
        ]:
            subprocess.run(
                [which(program, path=programs) or program, *arguments], cwd=folder, env=variables, check=True
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
