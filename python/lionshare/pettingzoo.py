"""PettingZoo environments. Importing this also registers "lionshare/cookies-v0" and "lionshare/triangles-v0"."""

import random
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from lionshare import _environments, _native
from lionshare._extras import needs_extra

with needs_extra("pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv, register
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["Env", "env"]

_AGENTS = ["player_0", "player_1"]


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
        _environments.check_options(render_mode, rules)
        self.game = _native.new_game(game, rules, other_keywords=["reward", "render_mode"])
        self._name, self._rules, self._reward = game, rules, reward
        self._earned = self.game._total_reward(reward)
        self._seeds = random.Random()
        self.render_mode = render_mode
        self.metadata = {
            "name": f"lionshare_{game.lower()}_v0",
            "render_modes": _environments.RENDER_MODES,
            "render_fps": _environments.FRAMES_PER_SECOND,
            "is_parallelizable": False,
        }
        self.possible_agents = list(_AGENTS)
        self.action_spaces = {agent: spaces.Discrete(self.game.action_count) for agent in _AGENTS}
        self.observation_spaces = {agent: self._new_observation_space() for agent in _AGENTS}

    def _new_observation_space(self) -> spaces.Dict:
        highest = _environments.highest_observation(self.game)
        return spaces.Dict(
            observation=spaces.Box(0, highest, self.game.observation().shape, np.float32),
            action_mask=spaces.Box(0, 1, (self.game.action_count,), np.int8),
        )

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game. A seed decides its board and its draws, and those of the unseeded games after it.

        `options` may have a "board" for this game: a list of (x, y), with as many points as the spaces are for.
        """
        rules = _environments.rules_for_reset(self.game, self._rules, options)
        self.game = _native.new_game(self._name, rules, seed=self._seeds.getrandbits(53) if seed is None else seed)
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
        return _environments.render(self.game, self.render_mode, "pettingzoo")

    def close(self) -> None:
        _environments.close_window(self.render_mode)


for _game in _native.game_names():
    register("aec", f"lionshare/{_game}-v0", env, kwargs={"game": _game})
