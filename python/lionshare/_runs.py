"""Matches and tournaments. Their keywords are named as the command line's options are."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

from lionshare import _native
from lionshare._bot import Policy

if TYPE_CHECKING:
    from distributed import Client

    from lionshare._dask import Cluster

_Unlabelled: TypeAlias = str | os.PathLike[str] | _native.Player | Policy
_Player: TypeAlias = _Unlabelled | tuple[str, _Unlabelled]


class SequentialTest(list[dict[str, Any]]):
    """A match's records, with its `verdict`: "a" or "b" is better, they are "close", or `None` if it found neither."""

    verdict: str | None = None


@overload
def match(game: str, a: _Player, b: _Player, *, sprt: Literal[True], **options: object) -> SequentialTest: ...
@overload
def match(game: str, a: _Player, b: _Player, **options: object) -> list[dict[str, Any]]: ...
def match(game: str, a: _Player, b: _Player, **options: object) -> list[dict[str, Any]]:
    """Plays `lionshare match`, and gives its records in game order. With `sprt=True`, they have a `verdict`.

    A player is a level, the path of a bot's folder, zip or source file, "cmd:COMMAND", "cc2:FOLDER", a `Player`, a
    policy as for `run_bot`, or a pair of a label and any of those. Options are keywords, as in `games=10`.
    """
    first, second = _entry(a), _entry(b)
    if isinstance(first, tuple) and isinstance(second, tuple) and first[0] == second[0] and first != second:
        # The records must say which is which.
        first, second = (f"{first[0]} (A)", first[1]), (f"{second[0]} (B)", second[1])
    records, verdict = _native.play_match(game, first, second, options)
    if not options.get("sprt"):
        return records
    test = SequentialTest(records)
    test.verdict = verdict
    return test


def tournament(
    game: str,
    players: Iterable[_Player] | Mapping[str, _Unlabelled] | os.PathLike[str],
    *,
    db: str | os.PathLike[str],
    dask: Client | str | os.PathLike[str] | None = None,
    **options: object,
) -> list[dict[str, Any]]:
    """Plays or resumes `lionshare tournament`, and gives the standings from the top.

    `players` is a list of them, a dict of them by label, or the path of a TOML file. With `dask`, which is a client,
    a scheduler's address or its .json file, the games are played on its workers.
    """
    if isinstance(players, (str, os.PathLike)):
        options["players"], players = players, []
    entries = [_entry(player) for player in (players.items() if isinstance(players, Mapping) else players)]
    labels = [entry[0] for entry in entries if isinstance(entry, tuple)]
    for label in labels:
        if labels.count(label) > 1 or label in entries:
            raise ValueError(f"two players are named {label!r}; give one a label, as in ('other', player)")
        if dask is not None:
            raise ValueError(f"{label!r} is a function, which can't go to a cluster; make it a bot with run_bot")
    with nullcontext() if dask is None else cluster_at(dask) as cluster:
        return _native.play_tournament(game, entries, db, options, cluster)


def cluster_at(scheduler: Client | str | os.PathLike[str]) -> AbstractContextManager[Cluster]:
    from lionshare._dask import connect  # Dask is optional, and slow to import.

    return connect(scheduler)


def _entry(player: _Player) -> str | tuple[str, Policy]:
    match player:
        case str():
            return player
        case os.PathLike():
            # With a folder before it, no path is taken for a level.
            return os.path.join(os.curdir, player)
        case _native.Player():
            return player.level, player.choose
        case (str() as label, unlabelled) if label:
            entry = _entry(unlabelled)
            return f"{label}={entry}" if isinstance(entry, str) else (label, entry[1])
        case _ if callable(player):
            return getattr(player, "__name__", type(player).__name__), player
    raise TypeError(
        f"a player must be a name such as 'medium', a path, a Player, a function or (label, player), not {player!r}"
    )
