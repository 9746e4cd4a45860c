"""A Lionshare bot that plays both games with the lionshare package. Its strategy is in policy and offers.

Whatever it prints goes to its log, so print freely.
"""

import fileinput
import random
import sys

try:
    import lionshare
except ModuleNotFoundError as error:
    sys.exit(f"{error}. This bot ran with {sys.executable}, so install the lionshare package for that Python.")


def policy(game: lionshare.Game) -> int | str:
    """Gives a move as text, or an action. It is our turn, and the game is ours to change.

    This tries up to 200 legal actions, and keeps the one that scores the most. A better one would also weigh the
    replies in `after.legal_actions()`, or in cookies `after.territory(seat)`, and would watch `game.time_left`.
    """
    if isinstance(game, lionshare.Cookies) and game.drafting:
        return next(cutter for cutter in offers(game.drafting) if is_legal(game, cutter))

    def score_after(action: int) -> float:
        after = game.copy()
        after.play(action)
        return after.score[game.mover]

    actions = game.legal_actions()
    return max(random.sample(actions, min(len(actions), 200)), key=score_after)


def offers(size: int) -> list[str]:
    """The cutters to offer in turn. There can be five clashes, so it takes five that differ however they are turned."""
    return [two_rows(size, lower, start) for lower, start in [(2, 0), (2, 1), (2, -1), (1, 1), (1, 0)]]


def two_rows(size: int, lower: int, start: int) -> str:
    """A cutter whose second row has `lower` of its cells, from the column `start`."""
    cells = [(0, column) for column in range(size - lower)] + [(1, start + column) for column in range(lower)]
    return ";".join(f"{row},{column - min(start, 0)}" for row, column in cells)


def is_legal(game: lionshare.Game, move: str) -> bool:
    try:
        game.to_action(move)
    except ValueError:
        return False
    return True


if __name__ == "__main__":
    # A file as the argument stands in for the referee, for a debugger. `lionshare ask --save` writes one.
    with fileinput.input() as lines:
        lionshare.run_bot(policy, lines)
