"""A Lionshare bot that plays both games, in Python 3.9. Its strategy comes first, then the rules, then the protocol.

A line that starts with "move" is its answer. Whatever else it prints goes to its log, so print freely.
"""

import random
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from itertools import combinations
from pathlib import Path

Pair = tuple[int, int]  # A cell's row and column, a point's x and y, or a line's two ends.
Cutter = list[Pair]
# The Python that comes with macOS has no `int.bit_count`.
count_bits: Callable[[int], int] = getattr(int, "bit_count", lambda number: bin(number).count("1"))

# The strategy


def choose(game: "Game") -> int:
    """Tries up to 500 legal moves, and keeps the one that leaves the largest lead."""

    def value(move: int) -> float:
        game.play(game.me, move)
        lead = game.score[game.me] - game.score[game.opponent]
        game.undo()
        return lead

    moves = game.legal_moves(game.me)
    return max(random.sample(moves, min(len(moves), 500)), key=value)


def offers(game: "Cookies", size: int) -> list[Cutter]:
    """The cutters to offer in turn. There can be five clashes, so it takes five that differ however they are turned."""
    return [two_rows(size, lower, start) for lower, start in [(2, 0), (2, 1), (2, -1), (1, 1), (1, 0)]]


def two_rows(size: int, lower: int, start: int) -> Cutter:
    """A cutter whose second row has `lower` of its cells, from the column `start`."""
    return [(0, column) for column in range(size - lower)] + [(1, start + column) for column in range(lower)]


# The rules


class Game(ABC):
    """What both games have. The seats are 0 and 1, and a move is an integer."""

    def __init__(self, me: int) -> None:
        self.me, self.opponent = me, 1 - me
        self.score = [0.0, 0.0]
        self.time_left = 0.0  # The seconds on our clock when the referee last asked.

    @abstractmethod
    def legal_moves(self, seat: int) -> list[int]:
        """The moves that a seat could make if it were its turn."""

    @abstractmethod
    def count_moves(self, seat: int) -> int:
        """The number of those moves. Counting is far quicker than listing."""

    @abstractmethod
    def play(self, seat: int, move: int) -> None:
        """Makes one of a seat's legal moves, whoever's turn it is."""

    @abstractmethod
    def undo(self) -> None:
        """Takes back the last move."""

    @abstractmethod
    def mover(self) -> "int | None":
        """The seat whose turn it is, or None at the end."""

    @abstractmethod
    def parse_move(self, text: str) -> int:
        """Reads a move as the referee writes it."""

    @abstractmethod
    def spell_move(self, move: int) -> str:
        """Writes a move as the referee reads it."""


class Cookies(Game):
    """A set of cells, such as the dough or a move, is an integer with the bit `row * width + column` for each cell.

    So `a & b` is the cells in both sets, `a & ~b` is those only in the first, and `count_bits(a)` is their number.
    """

    def __init__(self, me: int, rules: dict[str, str]) -> None:
        super().__init__(me)
        self.side = int(rules["side"])
        self.sizes = [int(size) for size in rules["sizes"].split(",")]
        self.width = self.side + 1  # A spare column without dough keeps a cut from wrapping round to the next row.
        self.dough = sum(((1 << self.side) - 1) << row * self.width for row in range(self.side))
        self.cutters: list[list[Cutter]] = [[], []]  # By seat, in the order of the draft.
        self.shapes: list[list[list[int]]] = [[], []]  # By seat, the bits of each rotation of each cutter.
        self.clashed: list[Cutter] = []
        self.history: list[tuple[int, int]] = []  # Each cut's seat and cells.

    def add_cutter(self, seat: int, cutter: Cutter) -> None:
        self.cutters[seat].append(cutter)
        self.shapes[seat] += [[row * self.width + column for row, column in turn] for turn in rotations(cutter)]

    def corners(self, shape: list[int]) -> int:
        """The cells where a shape's top left corner can go."""
        corners = -1  # It has every bit.
        for bit in shape:
            corners &= self.dough >> bit
        return corners

    def usable(self, seat: int) -> int:
        """The dough that a seat's cutters can still cover."""
        cells = 0
        for shape in self.shapes[seat]:
            corners = self.corners(shape)
            for bit in shape:
                cells |= corners << bit
        return cells

    def allowed_shapes(self, seat: int) -> list[list[int]]:
        """The game's first cut must use the smallest cutter."""
        return [shape for shape in self.shapes[seat] if self.history or len(shape) == min(self.sizes)]

    def legal_moves(self, seat: int) -> list[int]:
        moves = []
        for shape in self.allowed_shapes(seat):
            cells = sum(1 << bit for bit in shape)
            moves += [cells << corner for corner in bits(self.corners(shape))]
        return moves

    def count_moves(self, seat: int) -> int:
        return sum(count_bits(self.corners(shape)) for shape in self.allowed_shapes(seat))

    def play(self, seat: int, move: int) -> None:
        self.history.append((seat, move))
        self.dough ^= move
        self.score[seat] += count_bits(move)

    def undo(self) -> None:
        seat, move = self.history.pop()
        self.dough |= move
        self.score[seat] -= count_bits(move)

    def mover(self) -> "int | None":
        last = self.history[-1][0] if self.history else 1
        return next((seat for seat in (1 - last, last) if self.count_moves(seat)), None)

    def parse_move(self, text: str) -> int:
        return sum(1 << row * self.width + column for row, column in parse_pairs(text))

    def spell_move(self, move: int) -> str:
        return spell_pairs([divmod(bit, self.width) for bit in bits(move)])


def bits(cells: int) -> list[int]:
    """The places of an integer's 1s."""
    return [place for place, digit in enumerate(reversed(f"{cells:b}")) if digit == "1"]


def rotations(cutter: Cutter) -> list[Cutter]:
    """A cutter's different rotations, each shifted to 0,0 and sorted."""
    turns = []
    for _ in range(4):
        top, left = min(row for row, _ in cutter), min(column for _, column in cutter)
        turn = sorted((row - top, column - left) for row, column in cutter)
        if turn not in turns:
            turns.append(turn)
        cutter = [(column, -row) for row, column in cutter]
    return turns


class Triangles(Game):
    """A point is an index into `points`, and a move is an index into `lines`."""

    def __init__(self, me: int, rules: dict[str, str]) -> None:
        super().__init__(me)
        self.points = points = parse_pairs(rules["points"])
        self.scores_area, self.extra_move = rules["scoring"] == "area", rules["extra_move"] == "true"
        self.lines = [  # The ends of each line that is legal on the empty board.
            (a, b)
            for (a, start), (b, end) in combinations(enumerate(points), 2)
            if not any(blocks(p, start, end, int(rules["clearance"])) for p in points if p not in (start, end))
        ]
        # left[a][b] is the points on the left of the way from a to b.
        self.left = [[{c for c, p in enumerate(points) if area(a, b, p) > 0} for b in points] for a in points]
        self.crossing = [self.lines_across(a, b) for a, b in self.lines]
        self.legal = set(range(len(self.lines)))
        self.joined: list[set[int]] = [set() for _ in points]  # By point, the other ends of its drawn lines.
        self.history: list[tuple[int, int, float, set[int]]] = []  # Each seat, move, gain, and the lines it ruled out.

    def lines_across(self, a: int, b: int) -> set[int]:
        left, right = self.left[a][b], self.left[b][a]
        return {
            move
            for move, (c, d) in enumerate(self.lines)
            if (c in left and d in right or c in right and d in left)
            and (a in self.left[c][d]) != (b in self.left[c][d])
        }

    def gain(self, move: int) -> float:
        """What a legal line would score."""
        total = 0.0
        for a, b in self.lines[move], self.lines[move][::-1]:
            for c in self.joined[a] & self.joined[b] & self.left[a][b]:
                points_inside = self.left[a][b] & self.left[b][c] & self.left[c][a]
                if not points_inside:
                    total += area(self.points[a], self.points[b], self.points[c]) / 2 if self.scores_area else 1
        return total

    def legal_moves(self, seat: int) -> list[int]:
        return sorted(self.legal)

    def count_moves(self, seat: int) -> int:
        return len(self.legal)

    def play(self, seat: int, move: int) -> None:
        gain, ruled_out = self.gain(move), self.legal & self.crossing[move] | {move}
        self.history.append((seat, move, gain, ruled_out))
        self.score[seat] += gain
        self.legal -= ruled_out
        a, b = self.lines[move]
        self.joined[a].add(b)
        self.joined[b].add(a)

    def undo(self) -> None:
        seat, move, gain, ruled_out = self.history.pop()
        self.score[seat] -= gain
        self.legal |= ruled_out
        a, b = self.lines[move]
        self.joined[a].remove(b)
        self.joined[b].remove(a)

    def mover(self) -> "int | None":
        if not self.legal:
            return None
        if not self.history:
            return 0
        seat, _, gain, _ = self.history[-1]
        return seat if self.extra_move and gain else 1 - seat

    def parse_move(self, text: str) -> int:
        a, b = sorted(int(end) for end in text.split("-"))
        return self.lines.index((a, b))

    def spell_move(self, move: int) -> str:
        a, b = self.lines[move]
        return f"{a}-{b}"


def area(a: Pair, b: Pair, c: Pair) -> int:
    """Twice the triangle's area. It is negative if c is on the right of the way from a to b."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def dot(origin: Pair, a: Pair, b: Pair) -> int:
    return (a[0] - origin[0]) * (b[0] - origin[0]) + (a[1] - origin[1]) * (b[1] - origin[1])


def blocks(p: Pair, a: Pair, b: Pair, clearance: int) -> bool:
    """Whether p is on the line a-b, or too near it."""
    if dot(a, b, p) > 0 and dot(b, a, p) > 0:
        return area(a, b, p) == 0 or area(a, b, p) ** 2 < clearance**2 * dot(a, b, b)
    return min(dot(p, a, a), dot(p, b, b)) < clearance**2


# The protocol


def parse_pairs(text: str) -> list[Pair]:
    return [(int(a), int(b)) for a, b in (pair.split(",") for pair in text.split(";"))]


def spell_pairs(pairs: list[Pair]) -> str:
    return ";".join(f"{a},{b}" for a, b in pairs)


def next_offer(game: Cookies, size: int) -> Cutter:
    for cutter in offers(game, size):
        turns = rotations(cutter)
        if not any(turn in game.clashed for turn in turns):
            return turns[0]
    raise ValueError(f"every offer of size {size} has clashed")


def main() -> None:
    game: Game
    saved = Path(sys.argv[1] if sys.argv[1:] else "")  # A file from `lionshare ask --save`.
    for message in saved.read_text().splitlines() if saved.is_file() else sys.stdin:
        word, *rest = message.split() or [""]
        values = dict(item.split("=", 1) for item in rest if "=" in item)
        if word == "lionshare":
            print("ready", flush=True)
        elif word == "game":
            random.seed(int(values["seed"]))
            seat = int(values["seat"])
            game = Cookies(seat, values) if rest[0] == "cookies" else Triangles(seat, values)
        elif word == "pick" and isinstance(game, Cookies):
            game.time_left = int(values["time"]) / 1000
            print("move", spell_pairs(next_offer(game, int(values["size"]))), flush=True)
        elif word == "clash" and isinstance(game, Cookies):
            game.clashed.append(rotations(parse_pairs(rest[0]))[0])
        elif word == "cutter" and isinstance(game, Cookies):
            game.add_cutter(int(rest[0]), parse_pairs(rest[1]))
        elif word == "go":
            game.time_left = int(values["time"]) / 1000
            print("move", game.spell_move(choose(game)), flush=True)
        elif word == "played":
            game.play(int(rest[0]), game.parse_move(rest[1]))
        elif word == "end":
            return


if __name__ == "__main__":
    main()
