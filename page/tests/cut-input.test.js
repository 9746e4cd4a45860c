import assert from "node:assert/strict";
import { test } from "node:test";
import { formatMove, parseMove } from "../assets/games/cookies/cells.js";
import { createCutInput, readyCut, updateCutInput } from "../assets/games/cookies/cut-input.js";
import { isZoomed } from "../assets/games/cookies/viewport.js";

const SIDE = 50;

/** A rotation that fits wherever it stays on an empty dough. */
function anywhere(shape) {
  const cells = parseMove(shape);
  const [bottom, right] = cells.at(-1);
  const fits = Array.from({ length: SIDE }, (_, row) =>
    (row + bottom < SIDE ? "1".repeat(SIDE - right) : "").padEnd(SIDE, "0"),
  );
  return { cells, fits };
}

const LEGAL = [[anywhere("0,0;0,1"), anywhere("0,0;1,0")], [anywhere("0,0")]];
const turn = (legal = LEGAL) => ({ type: "turn", legal, clearsPiece: true });
const touch = (...at) => ({ type: "touch", at });

function after(...events) {
  const input = createCutInput(SIDE);
  for (const event of [turn(), ...events]) updateCutInput(input, event);
  return input;
}

const cutAfter = (...events) => formatMove(readyCut(after(...events)) ?? []);

test("each turn starts with nothing to confirm", () => {
  assert.equal(cutAfter(), "");
  assert.equal(cutAfter(touch(11, 5.5), turn()), "");
  assert.equal(cutAfter(turn([]), touch(11, 5.5)), "");
});

test("a touch places the piece and zooms, and a hover only places it", () => {
  const hover = { type: "hover", at: [11, 5.5], time: 0 };
  assert.deepEqual([cutAfter(touch(11, 5.5)), cutAfter(hover)], ["5,10;5,11", "5,10;5,11"]);
  assert.deepEqual(
    [after(touch(11, 5.5)), after(hover)].map(({ viewport }) => isZoomed(viewport)),
    [true, false],
  );
});

test("a carried piece moves as far as the finger, and is ready only once it is released", () => {
  const carry = { type: "carry", at: [20, 20], offset: [2, 1] };
  assert.equal(cutAfter(touch(11, 5.5), carry), "");
  assert.equal(cutAfter(touch(11, 5.5), carry, { type: "release" }), "6,12;6,13");
});

test("a piece that is out of view is not ready until it is shown", () => {
  const pan = { type: "pan", offset: [-25, -25] };
  assert.equal(cutAfter(touch(11, 5.5), pan), "");
  assert.equal(cutAfter(touch(11, 5.5), pan, { type: "show" }), "5,10;5,11");
});

test("keys step, rotate and pick, and a step stops at the edge", () => {
  const step = (...direction) => ({ type: "step", direction });
  assert.equal(cutAfter(touch(1, 0.5), step(-1, 0), step(0, 1)), "1,0;1,1");
  assert.equal(cutAfter(touch(0.5, 1), { type: "rotate" }), "0,0;1,0");
  assert.equal(cutAfter(touch(3.5, 2.5), { type: "pick", cutter: 1 }), "2,3");
});

test("another cutter stands in for one that doesn't fit, and a hint is the very cut", () => {
  assert.equal(cutAfter(turn([[], LEGAL[1]]), touch(3.5, 2.5)), "2,3");
  assert.equal(cutAfter(touch(1, 1), { type: "hint", cut: parseMove("40,7;41,7") }), "40,7;41,7");
});

/** A rotation that fits at only some corners. */
function only(shape, ...corners) {
  const fits = Array.from({ length: SIDE }, () => Array(SIDE).fill("0"));
  for (const [row, column] of corners) fits[row][column] = "1";
  return { cells: parseMove(shape), fits: fits.map((row) => row.join("")) };
}

test("a tap in a gap takes the rotation or the cutter that fits there, and Rotate keeps it there", () => {
  const late = turn([[only("0,0;0,1", [40, 40], [20, 20]), only("0,0;1,0", [5, 5], [20, 20])], [only("0,0", [9, 30])]]);
  assert.equal(cutAfter(late, touch(5.5, 6.5)), "5,5;6,5");
  assert.equal(cutAfter(late, touch(30.5, 9.5)), "9,30");
  assert.equal(cutAfter(late, touch(30.5, 9.5), touch(20.5, 20.5)), "20,20;20,21");
  assert.equal(cutAfter(late, touch(20.5, 20.5), { type: "rotate" }), "20,20;21,20");
  assert.equal(cutAfter(late, touch(5.5, 6.5), { type: "rotate" }), "5,5;6,5");
});

test("a mouse that leaves the dough leaves the piece where it last rested", () => {
  const hover = (x, time) => ({ type: "hover", at: [x, 5.5], time });
  const wayOut = [hover(30, 1000), hover(49, 1020), { type: "leave", time: 1040 }];
  assert.equal(cutAfter(hover(2, 0), hover(11, 20), ...wayOut), "5,10;5,11");
  assert.equal(cutAfter({ type: "hint", cut: parseMove("40,7;41,7") }, ...wayOut), "40,7;41,7");
  assert.equal(cutAfter(...wayOut), "");
});

test("a reply changes no zoom, and one's own cut ends only a tap's", () => {
  const [reply, ownCut] = [{ ...turn(), clearsPiece: false }, turn([])];
  const zooms = (...events) => isZoomed(after(...events).viewport);
  assert.deepEqual([zooms(touch(9, 9), reply), zooms(touch(9, 9), ownCut)], [true, false]);
  assert.ok(zooms({ type: "toggleZoom" }, touch(9, 9), ownCut, reply));
});
