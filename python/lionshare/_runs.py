"""Matches and tournaments. Their keywords are the command line's options, and go through the same parser."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import NoneType
from typing import TYPE_CHECKING, Any

from lionshare import _native

if TYPE_CHECKING:
    from distributed import Client

    from lionshare._dask import Cluster


def match(game: str, a: str, b: str, **options: object) -> list[dict[str, Any]]:
    """Plays `lionshare match`, and gives its records in game order.

    A player is a level, "cmd:COMMAND" or "cc2:FOLDER". An option such as `--extra-move` is `extra_move=True`.
    """
    with _command_line([game, a, b], options) as words:
        return _native.play_match(words)


def tournament(
    game: str,
    players: Iterable[str] | os.PathLike[str],
    *,
    db: str | os.PathLike[str],
    dask: Client | str | os.PathLike[str] | None = None,
    **options: object,
) -> list[dict[str, Any]]:
    """Plays or resumes `lionshare tournament`, and gives the standings from the top.

    `players` is a list of them, or the path of a TOML file. With `dask`, which is a client, a scheduler's address or
    its .json file, the games are played on its workers.
    """
    if isinstance(players, (str, os.PathLike)):
        options["players"], players = players, []
    with ExitStack() as stack:
        words = stack.enter_context(_command_line([game, *players], {"db": db, **options}))
        return _native.play_tournament(words, None if dask is None else stack.enter_context(cluster_at(dask)))


def cluster_at(scheduler: Client | str | os.PathLike[str]) -> AbstractContextManager[Cluster]:
    from lionshare._dask import connect  # Dask is optional, and slow to import.

    return connect(scheduler)


@contextmanager
def _command_line(names: list[str], options: dict[str, object]) -> Iterator[list[str]]:
    for name in names:
        if not isinstance(name, str):
            raise TypeError(f"games and players are named by text, such as 'cookies' and 'medium', not by {name!r}")
    if not isinstance(options.get("board"), (str, os.PathLike, NoneType)):
        raise TypeError("board is the path of a file; give a list of (x, y) as points")
    with TemporaryDirectory() as folder:
        # A command line takes one's own points from a file.
        if isinstance(points := options.get("points"), Iterable) and not isinstance(points, str):
            board = Path(folder, "points.csv")
            rows = [("x", "y"), *_native.Triangles(points).rules["points"]]
            board.write_text("".join(f"{x},{y}\n" for x, y in rows))
            options = {**options, "points": None, "board": board}
        yield [*(flag for name, value in options.items() for flag in _flags(name, value)), "--", *names]


def _flags(name: str, value: Any) -> list[str]:
    flag = "--" + name.replace("_", "-")
    value = value.tolist() if hasattr(value, "tolist") else value  # NumPy's values.
    if value is None or isinstance(value, bool):
        return [flag] if value else []
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    if isinstance(value, Iterable) and not isinstance(value, str):
        value = ",".join(map(str, value))
    return [f"{flag}={value}"]
