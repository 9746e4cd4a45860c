"""PettingZoo environments. Importing this also registers "lionshare/cookies-v0" and "lionshare/triangles-v0"."""

import io
import random
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from lionshare import _native
from lionshare._extras import needs_extra

with needs_extra("pettingzoo"):
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv, register
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["Env", "env"]

_AGENTS = ["player_0", "player_1"]
_RENDER_MODES = ["ansi", "human", "rgb_array", "svg"]
_FRAME_PIXELS = 512
_FRAMES_A_SECOND = 4


def env(game: str, **options: Any) -> AECEnv:
    """An `Env` that checks the order of calls."""
    return OrderEnforcingWrapper(Env(game, **options))


class Env(AECEnv):
    """The turns of "cookies" or "triangles", with any rule options. `player_0` has seat 0.

    The reward is by "win", at the end, or by "margin", at each capture. An illegal action raises `ValueError`.
    """

    def __init__(
        self, game: str, *, reward: Literal["win", "margin"] = "win", render_mode: str | None = None, **rules: Any
    ) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"render_mode is one of {', '.join(_RENDER_MODES)}, not {render_mode!r}")
        if "seed" in rules:
            raise TypeError("an environment takes its seed in reset")
        self.game = _native.new_game(game, **rules)
        self._name, self._rules, self._reward = game, rules, reward
        self._earned = self.game._total_reward(reward)
        self._seeds = random.Random()
        self.render_mode = render_mode
        self.metadata = {
            "name": f"lionshare_{game.lower()}_v0",
            "render_modes": _RENDER_MODES,
            "render_fps": _FRAMES_A_SECOND,
            "is_parallelizable": False,
        }
        self.possible_agents = list(_AGENTS)
        self.action_spaces = {agent: spaces.Discrete(self.game.action_count) for agent in _AGENTS}
        self.observation_spaces = {agent: self._new_observation_space() for agent in _AGENTS}

    def _new_observation_space(self) -> spaces.Dict:
        # Only numbers of triangles pass 1, and there are fewer than two for each point.
        highest = max(1, 2 * len(self.game.rules.get("points", [])))
        return spaces.Dict(
            observation=spaces.Box(0, highest, self.game.observation().shape, np.float32),
            action_mask=spaces.Box(0, 1, (self.game.action_count,), np.int8),
        )

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game. A seed decides its board and its draws, and those of the unseeded games after it."""
        self.game = _native.new_game(
            self._name, seed=self._seeds.getrandbits(53) if seed is None else seed, **self._rules
        )
        if seed is not None:
            self._seeds.seed(int(seed))
        self._earned = 0.0
        self.agents = list(_AGENTS)
        self.agent_selection = _AGENTS[0]
        self.rewards = dict.fromkeys(_AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self.terminations = dict.fromkeys(_AGENTS, self.game.is_over)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _AGENTS}

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seat = _AGENTS.index(agent)
        mask = self.game.action_mask() if seat == self.game.mover else np.zeros(self.game.action_count, np.int8)
        return {"observation": self.game.observation(seat), "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{agent} must act: nobody may pass")
        self.game.play(action)
        before, self._earned = self._earned, self.game._total_reward(self._reward)
        self.rewards = dict(zip(_AGENTS, (self._earned - before, before - self._earned), strict=True))
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()
        if self.game.is_over:
            self.terminations = dict.fromkeys(_AGENTS, True)
        else:
            self.agent_selection = _AGENTS[self.game.mover]
        if self.render_mode == "human":
            self.render()

    def render(self) -> NDArray[np.uint8] | str | None:
        if self.render_mode is None:
            logger.warn("render() needs an environment made with a render_mode")
            return None
        if self.render_mode == "ansi":
            return str(self.game)
        if self.render_mode == "svg":
            return self.game.picture()
        with needs_extra("pettingzoo"):
            import pygame
        frame = pygame.Surface((_FRAME_PIXELS, _FRAME_PIXELS))
        frame.fill("white")
        picture = pygame.image.load(io.BytesIO(self.game.picture(_FRAME_PIXELS).encode()), "picture.svg")
        frame.blit(picture, (0, 0))
        if self.render_mode == "rgb_array":
            return np.ascontiguousarray(pygame.surfarray.array3d(frame).swapaxes(0, 1))
        (pygame.display.get_surface() or pygame.display.set_mode(frame.get_size())).blit(frame, (0, 0))
        pygame.event.pump()
        pygame.display.flip()
        pygame.time.wait(1000 // _FRAMES_A_SECOND)
        return None

    def close(self) -> None:
        if self.render_mode == "human":
            import pygame

            pygame.display.quit()


for _game in ("cookies", "triangles"):
    register("aec", f"lionshare/{_game}-v0", env, kwargs={"game": _game})
