import copy
import json
import multiprocessing
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from conftest import ROOT, THREE_POINTS, every_variant, positions, start

import lionshare
from lionshare import Cookies, Triangles


def finish(game, seed=5):
    for _ in positions(game, seed):
        pass
    return game.record()


@every_variant
@pytest.mark.parametrize("duplicate", [lionshare.Game.copy, copy.copy, copy.deepcopy, "pickle"])
def test_a_duplicate_made_at_any_move_plays_on_identically(name, rules, duplicate):
    make = (lambda game: pickle.loads(pickle.dumps(game))) if duplicate == "pickle" else duplicate
    for moves in range(30):
        game = start(name, rules, seed=moves)
        for _ in zip(range(moves + 1), positions(game, moves), strict=False):
            pass
        twin, before = make(game), game.record()
        assert type(twin) is type(game)
        assert all(np.array_equal(twin.observation(seat), game.observation(seat)) for seat in (0, 1))
        ending = finish(twin)
        assert game.record() == before
        assert finish(game) == ending


def test_a_pickle_of_the_first_release_opens():
    record = b'{"format":1,"game":"cookies","rules":{"side":6,"sizes":[4]},"moves":[],"score":[0,0]}'
    game = pickle.loads(b"clionshare._native\nrestore\n(V" + record + b"\nV0,0;0,1;1,0;1,1\nI7\ntR.")
    game.play("0,0;0,1;0,2;0,3")
    assert game.cutters == (["0,0;0,1;1,0;1,1"], ["0,0;0,1;0,2;0,3"])


@every_variant
def test_a_record_replays_whole_and_move_by_move(name, rules):
    records = [finish(start(name, rules, seed), seed) for seed in range(8)]
    assert name == "triangles" or any("draw" in move for record in records for move in record["moves"])
    for record in records:
        assert lionshare.replay(record).record() == lionshare.replay(json.dumps(record)).record() == record
        game = start(name, record["rules"], seed=99)
        for move in record["moves"]:
            game.play(move)
        assert game.record() == record
        first, second = game.score
        assert (game.mover, game.legal_moves(), game.legal_actions()) == (None, [], [])
        assert game.winner == (None if first == second else int(second > first))


def test_the_2015_games_replay_with_the_simulators_counts():
    record = next(lionshare.read_records(ROOT / "crates/cli/tests/data/cookies-2015.jsonl"))
    source = json.loads((ROOT / "crates/cli/tests/data/cookies-2015.jsonl").read_text().splitlines()[0])
    game, counts = Cookies(), []
    for move in record["moves"]:
        if game.drafting is None:
            counts.append(int(game.action_mask().sum()))
        game.play(move)
    assert (counts, list(game.score)) == (source["legal_cuts"], source["score"])


def test_territory_is_the_dough_that_one_seat_alone_can_cut():
    def usable(game, seat):
        parts, cells = game.split(game.observation(seat)), np.zeros((9, 9), dtype=bool)
        for cutter, turns in product(parts["cutters"][0], range(4)):
            shape = np.argwhere(np.rot90(cutter, turns))
            for corner in np.ndindex(9, 9):
                rows, columns = (shape - shape.min(axis=0) + corner).T
                if max(*rows, *columns) < 9 and parts["dough"][rows, columns].all():
                    cells[rows, columns] = True
        return cells

    total = np.zeros(2)
    for seed in range(3):
        for game in positions(Cookies(side=9, sizes=[5, 4], seed=seed), seed):
            cells = np.zeros((2, 9, 9), dtype=bool) if game.drafting else [usable(game, 0), usable(game, 1)]
            for seat in 0, 1:
                assert np.array_equal(game.territory(seat), cells[seat] & ~cells[1 - seat])
                total[seat] += game.territory(seat).sum()
    assert total.all()
    with pytest.raises(ValueError, match="seat"):
        game.territory(2)


def test_files_are_read_as_the_program_reads_them():
    files = list((ROOT / "crates/games/tests/data/points").iterdir())
    assert len(files) == 8
    assert {lionshare.solve(Triangles(lionshare.read_points(file), scoring="area")).value for file in files} == {11}

    line = json.dumps(Triangles(THREE_POINTS).record())
    Path("games.jsonl").write_text(f"\ufeff{line}\r\n\r\n{line}\r\n{line[:30]}", encoding="utf-8")
    records = lionshare.read_records("games.jsonl")
    with ThreadPoolExecutor() as elsewhere:
        assert [next(records), elsewhere.submit(next, records).result()] == [json.loads(line)] * 2
    with pytest.raises(ValueError, match=r"games\.jsonl, record 3: the file is truncated"):
        next(records)
    with pytest.raises(FileNotFoundError, match=r"missing\.csv"):
        lionshare.read_points("missing.csv")


def test_numpy_values_serve_as_arguments():
    game = Triangles(np.array(THREE_POINTS, float), clearance=np.int8(1), extra_move=np.True_, seed=np.uint64(3))
    game.play(np.int32(0))
    assert game.record()["rules"]["points"] == [list(point) for point in THREE_POINTS]
    assert game.moves == ["0-1"]
    assert Cookies(sizes=np.array([5, 4])).drafting == 5


def test_a_seed_gives_the_first_board_of_a_match():
    assert Triangles(9, seed=4).rules == lionshare.match("triangles", "easy", "easy", points=9, seed=4)[0]["rules"]
    assert Triangles(9).rules != Triangles(9).rules


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_forked_processes_draw_different_seeds():
    Triangles()
    context = multiprocessing.get_context("fork")
    boards = context.SimpleQueue()
    for _ in range(3):
        context.Process(target=lambda: boards.put(str(Triangles()))).start()
    assert len({boards.get() for _ in range(3)}) == 3


@every_variant
def test_a_notebook_gets_a_picture(name, rules):
    game = start(name, rules, seed=1)
    empty = game._repr_svg_()
    finish(game)
    picture = ElementTree.fromstring(game._repr_svg_())
    assert (picture.tag, picture.get("width")) == ("{http://www.w3.org/2000/svg}svg", "440")
    assert game._repr_svg_() != empty


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        ("Cookies(side=65)", ValueError, "side must be from 11"),
        ("Cookies(side=-1)", ValueError, "side can't be negative"),
        ("Cookies(side='9')", TypeError, "side must be an integer, not '9'"),
        ("Cookies(sizes=[5, 5])", ValueError, "5 is given twice"),
        ("Cookies(sizs=[5])", TypeError, 'no option "sizs"; the nearest is "sizes"'),
        ("Cookies(points=5)", ValueError, "points is no option of cookies"),
        ("Cookies(seed=-1)", ValueError, "seed can't be negative"),
        ("Cookies().play('0,0;0,1')", ValueError, "must have 11"),
        ("Cookies().play(0)", ValueError, "action 0: .*not drafted"),
        ("Cookies().play(64618)", ValueError, "action must be from 0 to 64617"),
        ("Cookies().observation(2)", ValueError, "seat must be from 0 to 1"),
        ("Cookies().split(np.zeros(7))", ValueError, r"has 3958 numbers, and the shape is \[7\]"),
        ("Triangles(2)", ValueError, "too few points"),
        ("Triangles(10**30)", ValueError, "points can't be as large"),
        ("Triangles(np.zeros((10**6, 2)))", ValueError, "too many points"),
        ("Triangles([(0, 0), (1, 1), (0, 0)])", ValueError, "0 and 2 are both at 0,0"),
        ("Triangles([(0, 0), (1, 1.5), (2, 0)])", ValueError, "point 1 has the fractional"),
        ("Triangles([(0, 0), (1, np.nan), (2, 0)])", ValueError, "point 1 is"),
        ("Triangles([(0, 0), (1, 1, 1), (2, 0)])", TypeError, "point 1 must be a pair"),
        ("Triangles('board.csv')", TypeError, "read_points"),
        ("Triangles(scoring='size')", ValueError, "count or area"),
        ("Triangles(5).play('0-9')", ValueError, '"0-9": there is no point 9'),
        ("Triangles(5).play((0, 1))", TypeError, "text or an action"),
        ("Triangles(5).play(-1)", ValueError, "action must be from 0 to 9, not -1"),
        ("Triangles(5, clearance=999).play('0-1')", ValueError, "the game is over"),
        ("Triangles(5).to_action('1-1')", ValueError, "two different points"),
        ("lionshare.replay({'format': 2})", ValueError, "format 2"),
        ("lionshare.replay({**Triangles(5).record(), 'moves': ['0-0']})", ValueError, "move 1"),
        ("Triangles(5).play(True)", TypeError, "one integer, not True"),
        ("Triangles(5).observation(False)", TypeError, "seat must be an integer"),
        ("Triangles(5, seed=True)", TypeError, "seed must be an integer"),
        ("lionshare.Player('engine', time=True)", TypeError, "time must be a number"),
        ("lionshare.match('triangles', 'easy', 'easy', out=True)", TypeError, "out takes a value"),
        ("lionshare.match('triangles', 'easy', 'easy', resume=True)", TypeError, '"resume"; the options are sprt, '),
        ("lionshare.tournament('cookies', [('a', 'easy'), ('a', 'hard')], db='t.db')", ValueError, '"other=hard"'),
        ("lionshare.replay('games.jsonl')", TypeError, "read_records"),
        ("Cookies(sizes='11,8,5')", TypeError, "sizes must be a list"),
        ("Cookies(sizes=4)", TypeError, "sizes must be a list"),
        ("Cookies(sizes=[True])", TypeError, "a size must be an integer"),
        ("lionshare.solve([(0, 0), (1, 0), (0, 1)])", TypeError, r"Triangles\(points\)"),
        ("lionshare.Batch('cookies', 1, pakced=True)", TypeError, 'the nearest is "packed"'),
        ("lionshare.Batch('cookies', 1).choose(min)", TypeError, "level must be a name"),
        ("Cookies().split([0])", TypeError, "takes an array"),
        ("lionshare.Player('best')", ValueError, "the levels are random, easy"),
        ("lionshare.Player('engine', time=0)", ValueError, "time=0"),
        ("lionshare.Player('easy').choose(Triangles(5, clearance=999))", ValueError, "the game is over"),
        ("lionshare.solve(Cookies())", ValueError, "limit of 8 cells on a side, for a draft"),
        ("lionshare.solve(Triangles(64, clearance=0))", ValueError, "limit of 256 legal lines"),
        ("lionshare.solve(Triangles(5), threads=0)", ValueError, "threads must be from 1"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        eval(call)


@every_variant
def test_random_text_is_played_or_refused_without_a_change(name, rules):
    rng, refused = random.Random(1), 0
    for game in positions(start(name, rules, seed=1), seed=1):
        for _ in range(30):
            twin, letters = game.copy(), list(rng.choice(game.legal_moves()))
            letters[rng.randrange(len(letters))] = rng.choice(["", "-", ";", ",", "9", "99999999999", "é", "draw "])
            try:
                twin.play("".join(letters))
            except ValueError:
                refused += 1
                assert pickle.dumps(twin) == pickle.dumps(game)
    assert refused > 100
