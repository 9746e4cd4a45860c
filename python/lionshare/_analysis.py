"""The engine's opinion of a position and of a player, and the exact solver."""

import json
import os
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, SupportsIndex, TypeAlias

from lionshare import _native

_Reviewed: TypeAlias = _native.Game | dict[str, Any]


class MoveValue(NamedTuple):
    """A move's value includes what it scores."""

    move: str
    value: float
    is_exact: bool


class Analysis(NamedTuple):
    """A value is the mover's future score less the opponent's. It is proved if `is_exact`, and otherwise estimated."""

    value: float
    is_exact: bool
    moves: list[MoveValue]


def analyse(
    game: _native.Game, *, work: SupportsIndex | None = None, time: float | None = None, count: int = 10
) -> Analysis:
    """Values a position of either game, and up to `count` of its best moves.

    With `work`, in units of about 15 µs, it gives the same answer on any machine. The default is 50,000.
    With `time` instead, it takes at most about that many seconds.
    """
    found = _native.analyse(game, work, time, count)
    moves = [MoveValue(move["move"], move["value"], move["exact"]) for move in found["moves"]]
    return Analysis(found["value"], found["exact"], moves)


class Review(dict[str, Any]):
    """What `lionshare review --json` gives. It prints as that command's text."""

    text = ""

    def __str__(self) -> str:
        return self.text


def review(
    games: str | os.PathLike[str] | _Reviewed | Iterable[_Reviewed],
    *,
    player: str | None = None,
    sample: SupportsIndex | None = None,
) -> Review:
    """Says where a player's points went, in some games or records, a file of records, or a tournament's database."""
    if isinstance(games, (dict, _native.Game)):
        games = [games]
    source = games if isinstance(games, (str, os.PathLike)) else [_as_json(game) for game in games]
    figures, text = _native.review(source, player, sample)
    result = Review(figures)
    result.text = text.rstrip()
    return result


def _as_json(game: _Reviewed) -> str:
    return json.dumps(game.record() if isinstance(game, _native.Game) else game)


class Solution(NamedTuple):
    """What is proved about the mover's future score less the opponent's, under best play.

    It is from `lower` to `upper`. `lower_line` is a move that achieves at least `lower`, or `None` if the game is over.
    `nodes` is the number of positions searched. `winner` counts the score so far, and is `None` if it isn't proved.
    With `all=True`, `lines` has each legal move's value, from the best, or `None` where the time ran out.
    In a draft the value is seat 0's expected lead, and `offers` has each seat's offers with their probabilities.
    """

    # Pickles hold these in this order.
    lower: float
    lower_line: str | None
    upper: float
    nodes: int
    winner: Literal[0, 1, "draw"] | None = None
    # With `Any` for `None`, a caller that gave `all=True` needs no check.
    lines: dict[str, float | Any] | Any = None
    offers: list[dict[str, float]] | Any = None

    @property
    def value(self) -> float | None:
        """The exact value, or `None` if the time ran out first."""
        return self.lower if self.lower == self.upper else None

    @property
    def best(self) -> str | None:
        """The best move, or `None` if it isn't proved or the game is over."""
        return None if self.value is None else self.lower_line

    def __repr__(self) -> str:
        if self.value is None:
            found = f"lower={self.lower:.15g}, upper={self.upper:.15g}, lower_line={self.lower_line!r}"
        elif self.offers is not None:
            found = f"value={self.value:.6g}, offers=[...]"
        else:
            found = f"value={self.value:.15g}, best={self.best!r}"
        return f"<Solution: {found}, winner={self.winner!r}, nodes={self.nodes}>"


def solve(
    game: _native.Game,
    *,
    all: bool = False,
    winner: bool = False,
    time: float | None = None,
    threads: SupportsIndex | None = None,
    memory: SupportsIndex | None = None,
) -> Solution:
    """Solves a position of either game exactly.

    With `all` it gives every move's value too, and with `winner` it proves only who wins, which is quicker. After
    `time` seconds it gives the bounds proved so far. It uses `threads` threads, or else all cores, and at most `memory`
    megabytes, or else 2048.
    """
    return Solution(*_native.solve(game, all, winner, time, threads, memory))
