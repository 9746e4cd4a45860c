import assert from "node:assert/strict";
import { test } from "node:test";
import { IDLE, nextLineInput } from "../assets/games/triangles/line-input.js";

const tap = (point, isSecond = false) => ({ type: "tap", point, isSecond });
const drag = (from, to) => [
  { type: "startDrag", point: from },
  { type: "drop", point: to },
];
const RESET = { type: "reset" };

function linesOf(...events) {
  let input = IDLE;
  return events.flat().flatMap((event) => {
    const next = nextLineInput(input, event);
    input = next.input;
    return next.line ? [next.line.join("-")] : [];
  });
}

test("two taps or one drag draw a line", () => {
  assert.deepEqual(linesOf(tap(0), tap(1), drag(2, 3)), ["0-1", "2-3"]);
});

test("a selection ends with a tap on itself, a tap on nothing, or a reset", () => {
  for (const end of [tap(0), tap(undefined), RESET]) assert.deepEqual(linesOf(tap(0), end, tap(1)), []);
});

test("a drag takes the place of a selection", () => {
  assert.deepEqual(linesOf(tap(0), drag(1, 2), tap(3)), ["1-2"]);
});

test("a drag that ends on nothing, or is reset, draws nothing", () => {
  const [start, drop] = drag(0, 1);
  assert.deepEqual(linesOf(drag(0, undefined), tap(1)), []);
  assert.deepEqual(linesOf(start, RESET, drop), []);
});

test("the second half of a double tap on a line's end selects nothing", () => {
  assert.deepEqual(linesOf(tap(0), tap(1), tap(1, true), tap(2)), ["0-1"]);
  assert.deepEqual(linesOf(tap(0), tap(1), tap(1), tap(2)), ["0-1", "1-2"]);
});
