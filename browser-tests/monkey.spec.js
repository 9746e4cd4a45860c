// Random gestures at random moments. Every move that the page sends must be the one that was on show, wholly in view.

import { expect } from "@playwright/test";
import { seededRandom } from "../page/tests/random.js";
import { fingersOn } from "./fingers.js";
import { openCutting, openGame, PHONE, test } from "./fixtures.js";

const SEED = Number(process.env.MONKEY_SEED ?? 1);
const GESTURES = Number(process.env.MONKEY_GESTURES ?? 80);
const FEW_MOVES = 3;

test.use(PHONE);

/** Runs in the page. It notes what is on show whenever a finger is lifted, and keeps that with each move that is sent. */
function watchMoves() {
  function shownLine(line) {
    const points = [...document.querySelectorAll(".board .point")];
    const indexAt = ({ x, y }) =>
      points.findIndex(({ cx, cy }) => Math.hypot(cx.baseVal.value - x, cy.baseVal.value - y) < 0.01);
    return [...line.points].map(indexAt).join("-");
  }

  function shownCut(piece) {
    const cellSize = document.querySelector(".grid").getBBox().width / 50;
    const cells = Array.from({ length: 2500 }, (_, index) => [Math.floor(index / 50), index % 50]);
    return cells
      .filter(([row, column]) => piece.isPointInFill(new DOMPoint((column + 0.5) * cellSize, (row + 0.5) * cellSize)))
      .join(";");
  }

  function shown() {
    const preview = document.querySelector(".line.pending, .cut-preview");
    if (!preview) return {};
    const [inner, outer] = [preview, preview.ownerSVGElement].map((element) => element.getBoundingClientRect());
    const isInView =
      inner.left > Math.max(outer.left, 0) - 2 &&
      inner.top > Math.max(outer.top, 0) - 2 &&
      inner.right < Math.min(outer.right, innerWidth) + 2 &&
      inner.bottom < Math.min(outer.bottom, innerHeight) + 2;
    return { shown: preview.matches(".line") ? shownLine(preview) : shownCut(preview), isInView };
  }

  let onShow = {};
  addEventListener("pointerup", () => (onShow = shown()), { capture: true });
  window.sentMoves = [];
  const realFetch = fetch;
  window.fetch = (url, options) => {
    if (url.includes("/moves")) window.sentMoves.push({ move: JSON.parse(options.body).move, ...onShow });
    return realFetch(url, options);
  };
}

/** Runs in the page. */
function findTargets() {
  const centre = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const buttons = [...document.querySelectorAll(".panel button")].filter((button) => button.offsetParent);
  return {
    board: document.querySelector(".board > svg").getBoundingClientRect().toJSON(),
    points: [...document.querySelectorAll(".board .point")].map(centre),
    buttons: buttons.filter((button) => !/^(Share|Play|Challenge)/.test(button.textContent)).map(centre),
    cut: buttons.filter((button) => button.textContent === "Cut").map(centre)[0],
  };
}

async function runMonkey(page, seed) {
  await page.evaluate(watchMoves);
  const [{ random, near, pick }, fingers] = [seededRandom(seed), await fingersOn(page)];
  let moveCount = 0;
  // On a busy machine more gestures land while the opponent thinks, so more may be needed.
  for (let count = 0; count < (moveCount > FEW_MOVES ? 1 : 2) * GESTURES; count++) {
    const { board, points, buttons, cut } = await page.evaluate(findTargets);
    const anywhere = () => [board.x + random() * board.width, board.y + random() * board.height];
    const place = () => (points.length ? near(pick(points), 3) : anywhere());
    const [a, b, c, d] = [place(), place(), place(), place()];
    const nearest = ([x, y]) => {
      const distances = points.map((point) => Math.hypot(point[0] - x, point[1] - y));
      return distances.indexOf(Math.min(...distances));
    };
    const { width, height } = page.viewportSize();
    const confirm = () => fingers.tap(cut ?? a);
    // Each gesture, and the only form of move that it may make.
    const [name, gesture, allowed] = pick([
      ["tap", () => fingers.tap(a), cut ? null : `-${nearest(a)}$`],
      ["sliding tap", () => fingers.drag(a, near(a, 4)), cut ? null : `-${nearest(a)}$`],
      ["drag", () => fingers.drag(a, b), cut ? null : `^${nearest(a)}-${nearest(b)}$`],
      ["confirmation", confirm, ""],
      ["double tap", () => confirm().then(confirm), ""],
      ["pinch", () => fingers.pinch([a, b], [c, d]), null],
      ["cancelled drag", () => fingers.slide(a, b).then(fingers.cancel), null],
      ["button", () => fingers.tap(pick(buttons)), ""],
      [
        "rotation",
        () =>
          fingers
            .slide(a, b)
            .then(() => turn(page, height, width))
            .then(fingers.lift),
        null,
      ],
    ]);
    // A drag that ends near where it began is a tap.
    const isTap = name === "drag" && Math.hypot(a[0] - b[0], a[1] - b[1]) < 17;
    await gesture();
    await page.waitForTimeout(pick([0, 0, 20, 100, 300]));

    const moves = await page.evaluate(() => window.sentMoves.splice(0));
    const context = `gesture ${count}, a ${name}, with seed ${seed}`;
    expect(moves.length, context).toBeLessThanOrEqual(allowed === null ? 0 : 1);
    for (const { move, shown, isInView } of moves) {
      expect({ shown, isInView }, context).toEqual({ shown: move, isInView: true });
      if (!isTap) expect(move, context).toMatch(new RegExp(allowed));
    }
    moveCount += moves.length;
  }
  expect(moveCount).toBeGreaterThan(FEW_MOVES);
}

/** Turns the phone, and waits until the page knows. */
async function turn(page, width, height) {
  await page.setViewportSize({ width, height });
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}

for (const [index, opponent] of ["medium", "human"].entries()) {
  test(`triangles against ${opponent}`, async ({ page, consoleErrors }) => {
    test.setTimeout(1000 * GESTURES);
    const { random } = seededRandom(SEED);
    const board = Array.from({ length: 30 }, (_, row) => [Math.floor(300 * random()), 13 * row]);
    await openGame(page, "triangles", ["human", opponent], { board });
    await runMonkey(page, 4 * SEED + index);
    forgiveConflicts(consoleErrors);
  });

  test(`cookies against ${opponent}`, async ({ page, consoleErrors }) => {
    test.setTimeout(1000 * GESTURES);
    await openCutting(page, ["human", opponent], 50);
    await runMonkey(page, 4 * SEED + 2 + index);
    forgiveConflicts(consoleErrors);
  });
}

/** An undo that crosses the opponent's reply is refused once, and sent again. */
function forgiveConflicts(consoleErrors) {
  expect(consoleErrors.splice(0).filter((error) => !error.includes("409"))).toEqual([]);
}
