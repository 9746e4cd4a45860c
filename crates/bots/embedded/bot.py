"""A Lionshare bot that plays both games. Make it stronger in offer, cut and line.

A line that starts with "move" is its answer. Whatever else it prints goes to its log, so print freely.
"""

import random
import sys
from itertools import combinations, product
from pathlib import Path

Pair = tuple[int, int]


def parse(text: str) -> list[Pair]:
    return [(int(a), int(b)) for a, b in (pair.split(",") for pair in text.split(";"))]


def spell(cells: list[Pair]) -> str:
    return ";".join(f"{row},{column}" for row, column in cells)


def rotations(cells: list[Pair]) -> list[list[Pair]]:
    """A cutter turned four ways, each shifted to 0,0 and sorted."""
    turns = []
    for _ in range(4):
        top, left = min(r for r, _ in cells), min(c for _, c in cells)
        turns.append(sorted((r - top, c - left) for r, c in cells))
        cells = [(c, -r) for r, c in cells]
    return turns


class Cookies:
    def __init__(self, rules: dict[str, str]) -> None:
        self.side = int(rules["side"])
        self.dough = set(product(range(self.side), repeat=2))
        self.cutters: list[list[Pair]] = []
        self.clashed: list[list[Pair]] = []

    def offer(self, size: int) -> str:
        """Grows a random cutter that hasn't clashed."""
        while True:
            cells = {(0, 0)}
            while len(cells) < size:
                row, column = random.choice(sorted(cells))
                down, right = random.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
                cells.add((row + down, column + right))
            cutter = rotations(list(cells))[0]
            if cutter not in self.clashed:
                return spell(cutter)

    def cut(self) -> str:
        """The largest cutter that fits, at the first place where it does."""
        is_first_cut = len(self.dough) == self.side**2  # It must use the smallest cutter.
        for cutter in sorted(self.cutters, key=len, reverse=not is_first_cut):
            for (row, column), shape in product(sorted(self.dough), rotations(cutter)):
                down, right = row - shape[0][0], column - shape[0][1]
                if all((r + down, c + right) in self.dough for r, c in shape):
                    return spell([(r + down, c + right) for r, c in shape])
        raise AssertionError("the referee asks only when there is a cut")


def area(a: Pair, b: Pair, c: Pair) -> int:
    """Twice the triangle's area. Its sign tells on which side of a-b the point c lies."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def dot(origin: Pair, a: Pair, b: Pair) -> int:
    return (a[0] - origin[0]) * (b[0] - origin[0]) + (a[1] - origin[1]) * (b[1] - origin[1])


def blocks(p: Pair, a: Pair, b: Pair, clearance: int) -> bool:
    """Whether p is on the line a-b, or too near it."""
    if dot(a, b, p) > 0 and dot(b, a, p) > 0:
        return area(a, b, p) == 0 or area(a, b, p) ** 2 < clearance**2 * dot(a, b, b)
    return min(dot(p, a, a), dot(p, b, b)) < clearance**2


class Triangles:
    def __init__(self, rules: dict[str, str]) -> None:
        self.points, clearance = parse(rules["points"]), int(rules["clearance"])
        self.drawn: list[set[Pair]] = []
        self.legal = [
            (a, b)
            for a, b in combinations(self.points, 2)
            if not any(blocks(p, a, b, clearance) for p in self.points if p not in (a, b))
        ]

    def draw(self, text: str) -> None:
        c, d = (self.points[int(end)] for end in text.split("-"))
        self.drawn.append({c, d})
        self.legal = [
            (a, b)
            for a, b in self.legal
            if {a, b} != {c, d} and not (area(a, b, c) * area(a, b, d) < 0 and area(c, d, a) * area(c, d, b) < 0)
        ]

    def captures(self, a: Pair, b: Pair) -> int:
        def is_empty(c: Pair) -> bool:
            sides = ((area(a, b, p), area(b, c, p), area(c, a, p)) for p in self.points)
            return not any(min(side) > 0 or max(side) < 0 for side in sides)

        return sum({a, c} in self.drawn and {b, c} in self.drawn and is_empty(c) for c in self.points)

    def line(self) -> str:
        """The line that captures most, or else any."""
        a, b = max(self.legal, key=lambda ends: (self.captures(*ends), random.random()))
        return f"{self.points.index(a)}-{self.points.index(b)}"


def main() -> None:
    game: Cookies | Triangles | None = None
    saved = Path(sys.argv[1] if sys.argv[1:] else "")  # a file from `lionshare ask --save`
    for message in saved.read_text().splitlines() if saved.is_file() else sys.stdin:
        word, *rest = message.split() or [""]
        values = dict(item.split("=", 1) for item in rest if "=" in item)
        if word == "lionshare":
            print("ready", flush=True)
        elif word == "game":
            random.seed(int(values["seed"]))
            seat = values["seat"]
            game = Cookies(values) if rest[0] == "cookies" else Triangles(values)
        elif word == "end":
            return
        elif isinstance(game, Triangles):
            if word == "played":
                game.draw(rest[1])
            elif word == "go":
                print("move", game.line(), flush=True)
        elif isinstance(game, Cookies):
            if word == "pick":
                print("move", game.offer(int(values["size"])), flush=True)
            elif word == "clash":
                game.clashed += rotations(parse(rest[0]))
            elif word == "cutter" and rest[0] == seat:
                game.cutters.append(parse(rest[1]))
            elif word == "played":
                game.dough -= set(parse(rest[1]))
            elif word == "go":
                print("move", game.cut(), flush=True)


if __name__ == "__main__":
    main()
