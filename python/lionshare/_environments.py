"""What the environments for Gymnasium, PettingZoo and OpenSpiel share."""

import io
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lionshare import _native
from lionshare._extras import needs_extra

RENDER_MODES = ["ansi", "human", "rgb_array", "svg"]
FRAMES_PER_SECOND = 4
_FRAME_PIXELS = 512
# The standard boards lie within this.
_STANDARD_AREA = 300 * 400


def check_options(render_mode: str | None, rules: Mapping[str, Any]) -> None:
    if render_mode not in (None, *RENDER_MODES):
        raise ValueError(f"render_mode is one of {', '.join(RENDER_MODES)}, not {render_mode!r}")
    if "seed" in rules:
        raise TypeError("an environment takes its seed in reset")


def highest_observation(game: _native.Game) -> int:
    # Only numbers of triangles pass 1, and there are fewer than two for each point.
    return max(1, 2 * len(game.rules.get("points", [])))


def widest_margin(game: _native.Game, *, on_any_standard_board: bool = False) -> float:
    rules = game.rules
    if isinstance(game, _native.Cookies):
        return float(rules["side"] ** 2)
    xs, ys = zip(*rules["points"], strict=True)
    # By Euler's formula, n points have room for 2n - 5 triangles.
    if rules["scoring"] == "count":
        return 2.0 * len(xs) - 5
    return float(_STANDARD_AREA if on_any_standard_board else (max(xs) - min(xs)) * (max(ys) - min(ys)))


def rules_for_reset(game: _native.Game, rules: dict[str, Any], options: Mapping[str, Any] | None) -> dict[str, Any]:
    """An environment's rule options, with any board that `reset` was given. `game` is its last game."""
    unread = dict(options or {})
    board = unread.pop("board", unread.pop("points", None))
    if unread:
        # PettingZoo's own test passes an option that means nothing, so this can't be an error.
        warnings.warn(f"reset takes only the option 'board', and ignores {', '.join(map(repr, unread))}", stacklevel=3)
    if board is None:
        return rules
    if "points" not in game.rules:
        raise ValueError("only triangles has a board")
    given, needed = (len(each.rules["points"]) for each in (_native.Triangles(board), game))
    if given != needed:
        raise ValueError(f"the board has {given} points, and this environment's spaces are for {needed}")
    return {**rules, "points": board}


def render(game: _native.Game, mode: str | None, extra: str) -> NDArray[np.uint8] | str | None:
    """`extra` is the one to install for pygame."""
    if mode is None:
        warnings.warn("render() needs an environment made with a render_mode", stacklevel=3)
        return None
    if mode == "ansi":
        return str(game)
    if mode == "svg":
        return game.picture()
    with needs_extra(extra):
        import pygame
    frame = pygame.Surface((_FRAME_PIXELS, _FRAME_PIXELS))
    frame.fill("white")
    picture = pygame.image.load(io.BytesIO(game.picture(_FRAME_PIXELS).encode()), "picture.svg")
    frame.blit(picture, (0, 0))
    if mode == "rgb_array":
        return np.ascontiguousarray(pygame.surfarray.array3d(frame).swapaxes(0, 1))
    (pygame.display.get_surface() or pygame.display.set_mode(frame.get_size())).blit(frame, (0, 0))
    pygame.event.pump()
    pygame.display.flip()
    pygame.time.wait(1000 // FRAMES_PER_SECOND)
    return None


def close_window(mode: str | None) -> None:
    if mode == "human":
        import pygame

        pygame.display.quit()
