"""Learns triangles on random 8-point boards by self-play, with REINFORCE and NumPy alone."""

import numpy as np
from numpy.typing import NDArray

import lionshare

POINTS, GAMES, STEPS, LEARNING_RATE = 8, 512, 600, 0.01
HIGH, LOW = np.tril_indices(POINTS, -1)  # The ends of each action's line.
Floats = NDArray[np.floating]
rng = np.random.default_rng(1)


def features(batch: lionshare.Batch) -> Floats:
    """For each game and line: what it captures, the triangles that it leaves one side short, and the lines at its ends."""
    parts = batch[0].split(batch.observations)
    drawn, free = np.zeros((2, len(batch), POINTS, POINTS), np.float32)
    for matrix, lines in (drawn, parts["drawn"]), (free, batch.masks):
        matrix[:, HIGH, LOW] = matrix[:, LOW, HIGH] = lines
    short, degrees = (drawn @ free + free @ drawn)[:, HIGH, LOW], drawn.sum(axis=2)
    return np.stack([parts["gain"], short, short == 0, (degrees[:, HIGH] + degrees[:, LOW]) / 4], axis=2)


def act(batch: lionshare.Batch, weights: Floats) -> tuple[NDArray[np.intp], Floats]:
    """Samples a linear softmax policy, and gives the gradients of the actions' log probabilities too."""
    lines = features(batch)
    logits = np.where(batch.masks, lines @ weights, -np.inf)
    actions = np.argmax(logits + rng.gumbel(size=logits.shape), axis=1)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    expected = np.einsum("gl,glf->gf", odds / odds.sum(axis=1, keepdims=True), lines)
    return actions, lines[np.arange(len(batch)), actions] - expected


def train() -> Floats:
    batch = lionshare.Batch("triangles", GAMES, points=POINTS, seed=1)
    weights, traces = np.zeros(4), np.zeros((GAMES, 4))
    for _ in range(STEPS):
        actions, gradients = act(batch, weights)
        traces += np.where(batch.seats[:, None] == 0, gradients, -gradients)
        batch.step(actions)
        weights += LEARNING_RATE * batch.rewards[:, 0] @ traces
        traces[batch.done] = 0
    return weights


def report(name: str, weights: Floats, opponent: str, games: int = 2000) -> None:
    """Plays new boards, half of them from each seat."""
    batch = lionshare.Batch("triangles", games, points=POINTS, seed=2)
    seats, points = np.arange(games) % 2, np.full(games, np.nan)
    while np.isnan(points).any():
        batch.step(np.where(batch.seats == seats, act(batch, weights)[0], batch.choose(opponent)))
        ended = batch.done & np.isnan(points)
        points[ended] = (batch.rewards[ended, seats[ended]] + 1) / 2
    error = 1.96 * points.std() / games**0.5
    print(f"{name} against {opponent}: {points.mean():.3f} ± {error:.3f} in {games} games")


if __name__ == "__main__":
    report("untrained", np.zeros(4), "random")
    learnt = train()
    for level in "random", "easy", "medium":
        report("trained", learnt, level)
