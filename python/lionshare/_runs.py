"""Matches and tournaments. Their keywords are named as the command line's options are."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any

from lionshare import _native

if TYPE_CHECKING:
    from distributed import Client

    from lionshare._dask import Cluster


def match(game: str, a: str, b: str, **options: object) -> list[dict[str, Any]]:
    """Plays `lionshare match`, and gives its records in game order.

    A player is a level, "cmd:COMMAND" or "cc2:FOLDER". An option such as `--extra-move` is `extra_move=True`.
    """
    _check_names([game, a, b])
    return _native.play_match(game, [a, b], options)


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
    players = list(players)
    _check_names([game, *players])
    with nullcontext() if dask is None else cluster_at(dask) as cluster:
        return _native.play_tournament(game, players, {"db": db, **options}, cluster)


def cluster_at(scheduler: Client | str | os.PathLike[str]) -> AbstractContextManager[Cluster]:
    from lionshare._dask import connect  # Dask is optional, and slow to import.

    return connect(scheduler)


def _check_names(names: list[str]) -> None:
    for name in names:
        if not isinstance(name, str):
            raise TypeError(f"games and players are named by text, such as 'cookies' and 'medium', not by {name!r}")
