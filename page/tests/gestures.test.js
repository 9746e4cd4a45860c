import assert from "node:assert/strict";
import { test } from "node:test";
import { watchGestures } from "../assets/js/gestures.js";

/** The gestures of some events on a board. Each is a type, an x, and any other fields. */
function gesturesOf(...events) {
  const [listeners, gestures] = [new Map(), []];
  globalThis.Node = Object;
  globalThis.addEventListener = (type, listener) => listeners.set(type, listener);
  const board = { contains: (target) => target === board, setPointerCapture() {}, addEventListener() {} };
  watchGestures(board, (gesture) => gestures.push(gesture));
  const usual = { clientY: 0, pointerId: 1, isPrimary: true, button: 0, target: board, timeStamp: 0 };
  for (const [type, clientX, fields] of events) listeners.get(`pointer${type}`)({ ...usual, clientX, ...fields });
  return gestures;
}

const typesOf = (...events) =>
  gesturesOf(...events)
    .map(({ type }) => type)
    .join(" ");
const SECOND_FINGER = { pointerId: 2, isPrimary: false };

test("a press that hardly moves is a tap, where it went down", () => {
  const [, tap] = gesturesOf(["down", 50], ["move", 55], ["up", 64]);
  assert.deepEqual([tap.type, tap.at], ["tap", [50, 0]]);
});

test("a longer stroke is a drag, even with no move of its own or back where it began", () => {
  assert.equal(typesOf(["down", 50], ["up", 90]), "press drag drop");
  assert.equal(typesOf(["down", 50], ["move", 90], ["move", 50], ["up", 50]), "press drag drag drop");
});

test("a second finger, or the system, calls the gesture off", () => {
  const pinch = [
    ["down", 50],
    ["down", 60, SECOND_FINGER],
    ["move", 70, SECOND_FINGER],
    ["up", 70, SECOND_FINGER],
    ["up", 50],
  ];
  assert.equal(typesOf(...pinch), "press cancel pinch");
  assert.equal(gesturesOf(...pinch).at(-1).scale, 2);
  assert.equal(typesOf(["down", 50], ["cancel"], ["up", 50]), "press cancel");
});

test("a press elsewhere, or with another button, is no gesture", () => {
  for (const fields of [{ target: {} }, { button: 2 }]) assert.equal(typesOf(["down", 50, fields], ["up", 50]), "");
});

test("after a click, a mouse aims again only once it has left the place", () => {
  const mouse = (type, x) => [type, x, { pointerType: "mouse" }];
  const moves = [mouse("move", 52), mouse("move", 80), mouse("move", 52)];
  assert.equal(typesOf(mouse("down", 50), mouse("up", 50), ...moves), "press tap hover hover");
  const later = (x) => ["move", x, { pointerType: "mouse", timeStamp: 1000 }];
  assert.equal(typesOf(mouse("down", 50), mouse("up", 50), later(52), later(58)), "press tap hover");
});
