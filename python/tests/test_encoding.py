"""Actions and observations against the layouts in docs/research.md, worked out plainly from the moves' text."""

import itertools

import numpy as np
import pytest
from conftest import VARIANTS, every_variant, positions, start

from lionshare import Cookies


def cells(text):
    return {tuple(map(int, cell.split(","))) for cell in text.split(";")}


def marked(plane):
    return {tuple(cell) for cell in np.argwhere(plane).tolist()}


def cropped(plane):
    return plane[plane.any(axis=1)][:, plane.any(axis=0)]


@every_variant
def test_every_action_is_legal_just_if_the_mask_says_so(name, rules):
    for game in positions(start(name, rules, seed=2), seed=2):
        mask, accepted = game.action_mask(), []
        for action in range(game.action_count):
            try:
                game.copy().play(action)
                accepted.append(action)
            except ValueError:
                pass
        assert (mask.dtype, mask.shape, mask.max()) == (np.int8, (game.action_count,), 1)
        assert accepted == np.flatnonzero(mask).tolist() == game.legal_actions()
        assert sorted(map(game.to_move, accepted)) == sorted(game.legal_moves())
        assert [game.to_action(game.to_move(action)) for action in accepted] == accepted


@pytest.mark.parametrize("rules", [rules for name, rules in VARIANTS if name == "triangles"], ids=str)
def test_triangles_has_its_documented_layout(rules):
    for game in positions(start("triangles", rules, seed=3), seed=3):
        points = np.array(game.rules["points"])
        lines = [f"{low}-{high}" for high in range(len(points)) for low in range(high)]
        assert [game.to_move(action) for action in range(game.action_count)] == lines
        span = np.ptp(points, axis=0).max()
        unit = span**2 if game.rules["scoring"] == "area" else 1
        gains = dict.fromkeys(lines, 0)
        for line in game.legal_moves():
            after = game.copy()
            after.play(line)
            gains[line] = (sum(after.score) - sum(game.score)) / unit
        for seat in 0, 1:
            expected = [
                [line in game.moves for line in lines],
                list(gains.values()),
                ((points - points.min(axis=0)) / span).ravel(),
                [game.score[seat] / unit, game.score[1 - seat] / unit, seat == game.mover],
            ]
            np.testing.assert_allclose(game.observation(seat), np.concatenate(expected), rtol=1e-6)


@pytest.mark.parametrize("rules", [{"side": 13, "sizes": [4, 7, 6]}, {"side": 64, "sizes": [9]}], ids=str)
def test_cookies_has_its_documented_layout(rules):
    side, sizes, cut = rules["side"], rules["sizes"], set()
    for game in itertools.islice(positions(Cookies(seed=3, **rules), seed=3), 45):
        parts = game.split(game.observation())
        assert parts["drafting"].tolist() == [size == game.drafting for size in sizes]
        scores = np.array([game.score[game.mover], game.score[1 - game.mover]])
        np.testing.assert_allclose(parts["score"], scores / side**2, rtol=1e-6)
        if game.drafting:
            continue
        cut |= cells(game.moves[-1]) if sum(game.score) else set()
        assert marked(1 - parts["dough"]) == cut
        assert np.array_equal(parts["cutters"], game.split(game.observation(1 - game.mover))["cutters"][::-1])
        for action in game.legal_actions()[::37]:
            cutter, turns, *corner = np.unravel_index(action, (len(sizes), 4, side, side))
            shape = np.rot90(cropped(parts["cutters"][0, cutter]), -turns)
            assert cells(game.to_move(action)) == {tuple(cell) for cell in np.argwhere(shape) + corner}


def test_offers_follow_the_cuts_in_the_catalogues_order():
    game = Cookies()
    assert game.action_count == 3 * 4 * 50 * 50 + 33_896 + 704 + 18
    assert game.legal_actions() == list(range(30_000, 63_896))
    assert [game.to_move(action) for action in game.legal_actions()] == game.legal_moves()
    assert game.to_move(64_600) == "0,0;0,1;0,2;0,3;0,4"
    assert game.to_action(";".join(f"{row},7" for row in range(11))) == 30_000


def test_an_offer_turned_another_way_changes_no_action():
    flat, upright = Cookies(side=8, sizes=[4]), Cookies(side=8, sizes=[4])
    flat.play("0,0;0,1;0,2;1,0")
    upright.play("0,0;0,1;1,1;2,1")
    for game in flat, upright:
        game.play("0,0;0,1;1,0;1,1")
    assert np.array_equal(flat.observation(), upright.observation())
    assert np.array_equal(flat.action_mask(), upright.action_mask())


def test_nothing_that_seat_1_sees_depends_on_the_sealed_offer():
    game, checked = Cookies(side=9, sizes=[5, 4], seed=1), 0
    while game.drafting:
        sights = set()
        for offer in game.legal_moves():
            sealed = game.copy()
            sealed.play(offer)
            assert np.array_equal(sealed.observation(1), game.observation(1))
            assert marked(sealed.split(sealed.observation(0))["offer"]) == cells(offer)
            shown = [sealed.legal_moves(), sealed.record(), sealed.cutters, sealed.picture(), str(sealed), repr(sealed)]
            sights.add((sealed.action_mask().tobytes(), str(shown)))
            checked += 1
        assert len(sights) == 1
        clash = game.legal_moves()[0]
        game.play(clash)
        game.play(clash)
        clashes = [marked(plane) for plane in game.split(game.observation())["clashes"] if plane.any()]
        assert clashes[-1:] == ([] if game.moves[-1].startswith("draw") else [cells(clash)])
    assert checked == sum(range(14, 19)) + sum(range(3, 8))
