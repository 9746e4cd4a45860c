"""Gymnasium environments. Importing this also registers "lionshare/cookies-v0" and "lionshare/triangles-v0"."""

from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from lionshare import _environments, _native
from lionshare._bot import Policy
from lionshare._extras import needs_extra

with needs_extra("gymnasium"):
    import gymnasium

__all__ = ["Env", "env"]

_Observation = NDArray[np.float32]
# A large clearance can end a game before the agent's first move. This many in a row is an error.
_MAX_GAMES_WITHOUT_A_MOVE = 1000


def env(game: str, opponent: str | _native.Player | Policy = "easy", **options: Any) -> "Env":
    """An `Env`."""
    return Env(game, opponent, **options)


class Env(gymnasium.Env[_Observation, SupportsIndex]):
    """One seat of "cookies" or "triangles", with any rule options, against a level, a `Player` or a policy.

    The agent has `seat`, or else a random one in each game. The reward is by "win", at the end, or by "margin", for
    the step and the opponent's replies. An illegal action forfeits, for the worst total that the game allows.
    """

    metadata = {  # noqa: RUF012, as Gymnasium declares it
        "render_modes": _environments.RENDER_MODES,
        "render_fps": _environments.FRAMES_PER_SECOND,
    }

    def __init__(
        self,
        game: str,
        opponent: str | _native.Player | Policy = "easy",
        *,
        seat: int | None = None,
        reward: Literal["win", "margin"] = "win",
        render_mode: str | None = None,
        **rules: Any,
    ) -> None:
        _environments.check_options(render_mode, rules)
        if isinstance(seat, bool):
            raise TypeError(f"seat must be an integer, not {seat}")
        if seat not in (None, 0, 1):
            raise ValueError(f"seat is 0, 1 or None, not {seat!r}")
        self.game = _native.new_game(game, rules, other_keywords=["opponent", "seat", "reward", "render_mode"])
        self.seat = seat or 0
        self.opponent, self.render_mode = opponent, render_mode
        self._name, self._rules, self._reward, self._fixed_seat = game, rules, reward, seat
        self._policy = self._opponents_policy(seed=0)
        self._earned = self.game._total_reward(reward)
        self._is_playing = False
        highest = _environments.highest_observation(self.game)
        self.observation_space = gymnasium.spaces.Box(0, highest, self.game.observation().shape, np.float32)
        self.action_space = gymnasium.spaces.Discrete(self.game.action_count)

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal now."""
        return self.game.action_mask().view(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observation, dict[str, Any]]:
        """Starts a game against `opponent`, which may have been changed. `options` may have a "board"."""
        super().reset(seed=seed)
        rules = _environments.rules_for_reset(self.game, self._rules, options)
        for _ in range(_MAX_GAMES_WITHOUT_A_MOVE):
            self.game = _native.new_game(self._name, rules, seed=self._new_seed())
            self.seat = self._new_seed() % 2 if self._fixed_seat is None else self._fixed_seat
            self._policy = self._opponents_policy(self._new_seed())
            self._let_opponent_move()
            if not self.game.is_over:
                self._earned, self._is_playing = 0.0, True
                return self._observe(), {"seat": self.seat}
        raise ValueError("these rules leave the agent no legal move: the clearance is too large")

    def step(self, action: SupportsIndex) -> tuple[_Observation, float, bool, bool, dict[str, Any]]:
        if not self._is_playing:
            raise gymnasium.error.ResetNeeded("no game is in progress: call reset")
        info: dict[str, Any] = {"seat": self.seat}
        try:
            self.game.play(action)
        except ValueError as error:
            # Gymnasium's checker, like any agent without masks, tries illegal actions.
            info["forfeit"] = str(error)
            earned = -1.0 if self._reward == "win" else -_environments.widest_margin(self.game)
        else:
            self._let_opponent_move()
            earned = self.game._total_reward(self._reward) * (1 - 2 * self.seat)
        before, self._earned = self._earned, earned
        self._is_playing = not (self.game.is_over or "forfeit" in info)
        return self._observe(), earned - before + 0.0, not self._is_playing, False, info

    def render(self) -> Any:
        return _environments.render(self.game, self.render_mode, "gymnasium")

    def close(self) -> None:
        _environments.close_window(self.render_mode)

    def _new_seed(self) -> int:
        return int(self.np_random.integers(2**53))

    def _opponents_policy(self, seed: int) -> Policy:
        opponent = _native.Player(self.opponent, seed=seed) if isinstance(self.opponent, str) else self.opponent
        if isinstance(opponent, _native.Player):
            return opponent.choose
        if not callable(opponent):
            raise TypeError(f"an opponent is a level's name, a Player or a function, not {opponent!r}")
        return opponent

    def _let_opponent_move(self) -> None:
        while self.game.mover == 1 - self.seat:
            chosen = self._policy(self.game._seen_by_mover(self._new_seed()))
            try:
                self.game.play(chosen)
            except ValueError as error:
                raise ValueError(f"the opponent's {error}") from None

    def _observe(self) -> _Observation:
        if self.render_mode == "human":
            self.render()
        return self.game.observation(self.seat)


for _game in _native.game_names():
    gymnasium.register(f"lionshare/{_game}-v0", "lionshare.gymnasium:Env", kwargs={"game": _game})
