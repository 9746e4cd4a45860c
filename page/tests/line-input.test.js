import assert from "node:assert/strict";
import { test } from "node:test";
import { aimAt, pointSlidTo } from "../assets/games/triangles/aim.js";
import { IDLE, isSameLine, nextLineInput } from "../assets/games/triangles/line-input.js";
import { distance } from "../assets/js/geometry.js";
import { SLOP } from "../assets/js/gestures.js";
import { seededRandom } from "./random.js";

const POSITIONS = JSON.parse("[[0,0],[100,0],[0,100],[100,100],[112,100],[200,0],[203,0]]");
const [A, B, C, D, NEAR_D, E, ON_E] = POSITIONS;
const NOWHERE = [50, 50];

const allLines = (positions) => positions.flatMap((_, to) => positions.slice(0, to).map((_, from) => [from, to]));

/** A board that is given strokes, and keeps the lines that they play. */
function createBoard(positions = POSITIONS, legal = allLines(positions)) {
  const board = { input: IDLE, lines: [], time: 0, send, stroke };
  function send(event) {
    const { input, line } = nextLineInput(board.input, { time: board.time, ...event }, legal);
    board.input = input;
    if (line && legal.some((it) => isSameLine(it, line))) board.lines.push(line.join("-"));
    return board;
  }
  function stroke(at, liftedAt = at, isRepeat = false) {
    const [from, to] = [aimAt(positions, at), aimAt(positions, liftedAt)];
    if (distance(at, liftedAt) > SLOP) return send({ type: "drop", from, to });
    return send({ type: "tap", aim: from, slidTo: pointSlidTo(positions, at, liftedAt), isRepeat });
  }
  return board;
}

/** The lines that were played, and then any that is asked about. */
const outcome = ({ lines, input }) =>
  [...lines, ...(input.name === "asking" ? [`${input.lines[0].join("-")}?`] : [])].join(" ");

test("two taps or one drag draw a line, and a tap may slide", () => {
  assert.equal(outcome(createBoard().stroke(A).stroke(B, [110, 9]).stroke(C, A).stroke(C)), "0-1 2-0");
});

test("a selection ends with a tap on itself or on nothing, and with any drag", () => {
  for (const end of [[A], [NOWHERE], [C, NOWHERE]])
    assert.equal(
      outcome(
        createBoard()
          .stroke(A)
          .stroke(...end)
          .stroke(B),
      ),
      "",
    );
});

test("a drag that is called off beside a neighbour, and a line from a double tap, are asked about", () => {
  const [from, to] = [D, [110, 100]].map((at) => aimAt(POSITIONS, at));
  assert.equal(outcome(createBoard().send({ type: "drop", from, to })), "3-4?");
  assert.equal(outcome(createBoard().stroke(A).stroke(A, A, true).stroke(B)), "0-1?");
});

test("a short drag onto another point is asked about, and so is whatever follows from it", () => {
  const board = createBoard().stroke(D, NEAR_D);
  assert.equal(outcome(board), "3-4?");
  assert.equal(outcome(board.stroke(A)), "3-0?");
  assert.equal(outcome(board.stroke(B).send({ type: "confirm" })), "0-1");
});

test("points that no finger can tell apart are offered in turn, and can be joined", () => {
  const board = createBoard().stroke(A, E);
  assert.equal(outcome(board), "0-5?");
  assert.equal(outcome(board.send({ type: "other" }).send({ type: "confirm" })), "0-6");
  assert.equal(outcome(createBoard().stroke(E).stroke(ON_E)), "5-6?");
});

test("a second try at a point, or a tap far from any, draws nothing unasked", () => {
  assert.equal(outcome(createBoard().stroke(NEAR_D).stroke(D)), "4-3?");
  assert.equal(outcome(createBoard().stroke(A).stroke([100, 22])), "0-1?");
});

test("the second half of a double tap, and a tap before one's turn, start a line only if that is confirmed soon", () => {
  const doubled = () => createBoard().stroke(A).stroke(B).stroke(B, B, true);
  assert.equal(outcome(doubled().stroke(C)), "0-1 1-2?");
  assert.equal(outcome(Object.assign(doubled(), { time: 3000 }).stroke(C).stroke(A)), "0-1 2-0");
  assert.equal(outcome(createBoard().stroke(A).send({ type: "turn" }).stroke(B)), "0-1?");
});

/** A player who aims within 4 px, slides up to 14, and answers what is asked. It gives how each line went. */
function simulate(seed, leastGap) {
  const { random, near, pick } = seededRandom(seed);
  const positions = [];
  while (positions.length < 30) {
    const position = [260 * random(), 350 * random()];
    if (positions.every((other) => distance(position, other) >= leastGap)) positions.push(position);
  }
  const board = createBoard(positions);
  const tap = (at) => board.stroke(at, near(at, 14));
  return Array.from({ length: 100 }, () => {
    const meant = pick(allLines(positions));
    const [from, to] = meant.map((point) => near(positions[point], 4));
    if (random() < 0.5) board.stroke(from, to);
    else tap(from) && tap(to);
    const wasAsked = board.input.name === "asking";
    const index = wasAsked ? board.input.lines.findIndex((line) => isSameLine(line, meant)) : -1;
    for (let count = 0; count < index; count++) board.send({ type: "other" });
    board.send({ type: index < 0 ? "reset" : "confirm" });
    const lines = board.lines.splice(0);
    for (const line of lines) assert.ok(isSameLine(line.split("-").map(Number), meant), `${line} with seed ${seed}`);
    return lines.length === 0 ? "retried" : wasAsked ? "asked" : "drawn";
  });
}

test("no other line than the meant one is drawn, and on a standard board few are asked about", () => {
  const seeds = Array.from({ length: 50 }, (_, seed) => seed);
  for (const seed of seeds) simulate(seed, 1);
  // A standard board's points are 16 units apart, which is 13 px on a small phone.
  const results = seeds.flatMap((seed) => simulate(seed, 13));
  const share = (kind) => results.filter((result) => result === kind).length / results.length;
  assert.ok(share("drawn") > 0.95 && share("retried") < 0.005, `${share("drawn")} drawn, ${share("retried")} retried`);
});
