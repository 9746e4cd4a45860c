// A player who means one move, and has a human's errors. No other move may ever be made, and few may need a retry.

import { expect } from "@playwright/test";
import { cellsMarked, translate } from "../page/assets/games/cookies/cells.js";
import { outlinePath } from "../page/assets/games/cookies/outline.js";
import { isSameLine } from "../page/assets/games/triangles/line-input.js";
import { distance } from "../page/assets/js/geometry.js";
import { seededRandom } from "../page/tests/random.js";
import { centreOf, fingersOn } from "./fingers.js";
import { buttonNamed, openGame, openRatedGame, playedRecord, restore, stateOf, test } from "./fixtures.js";

const SEED = Number(process.env.PLAYER_SEED ?? 1);
const MOVES = Number(process.env.PLAYER_MOVES ?? 20);
const [AIM_PX, SLIDE_PX] = [4, 14];

async function createHands(page, { near, random }) {
  const fingers = await fingersOn(page);
  async function tap(place, reach = AIM_PX) {
    const at = near(place, reach);
    await fingers.drag(at, near(at, SLIDE_PX));
  }
  const click = (place) => page.mouse.click(...near(place, 1));
  /** A slow double click or tap. Its pause is part of the gesture. */
  async function twice(press, place) {
    await press(place);
    await page.waitForTimeout(300 + 160 * random());
    await press(place);
  }
  /** A browser makes no click of a touch that slides far. */
  const pressAt = (place) => fingers.tap(near(place, AIM_PX));
  const press = async (name) => pressAt(await centreOf(buttonNamed(page, name)));
  return { fingers, tap, click, twice, pressAt, press };
}

/** The ways to make a move take turns. Each gives whether the page asked. */
async function playMoves(page, { intend, ways, madeSince }) {
  const tally = { moves: 0, asked: 0, retried: 0 };
  for (let state = await stateOf(page); tally.moves < MOVES && !state.result; tally.moves++) {
    const [meant, [name, attempt]] = [intend(state), Object.entries(ways)[tally.moves % Object.keys(ways).length]];
    let [latest, tries] = [state, 0];
    while (latest.step === state.step && tries++ < 3) {
      tally.asked += (await attempt(meant, state)) ? 1 : 0;
      await page
        .locator(`.game-screen:not([data-revision="${state.revision}"]):not(:has(.thinking))`)
        .waitFor({ timeout: 5000 })
        .catch(() => {});
      latest = await stateOf(page);
    }
    expect(madeSince(state, latest), `move ${tally.moves}, by ${name}, with seed ${SEED}`).toEqual([
      meant.cells ?? meant,
    ]);
    tally.retried += tries > 1 ? 1 : 0;
    state = latest;
  }
  if (process.env.PLAYER_MOVES) console.log(test.info().titlePath.join(" "), tally);
  expect(tally.moves).toBeGreaterThanOrEqual(Math.min(MOVES, 20));
  expect(tally.retried).toBeLessThanOrEqual(0.05 * tally.moves);
  return tally;
}

async function playTriangles(page, draws) {
  const [{ fingers, tap, click, twice, press }, { near, pick, random }] = [await createHands(page, draws), draws];
  const places = await Promise.all((await page.locator(".board .point").all()).map(centreOf));
  const length = ([from, to]) => distance(places[from], places[to]);

  /** Confirms the meant line if it is asked about, and otherwise cancels. */
  async function answer(meant) {
    if (await page.locator(".question").isHidden()) return false;
    for (let count = 0; count < 4; count++) {
      const ends = await Promise.all((await page.locator(".ring.asked").all()).map(centreOf));
      const shown = ends.map((end) => places.findIndex((place) => distance(place, end) < 1));
      if (isSameLine(shown, meant)) return press("Draw this line").then(() => true);
      await press("Other line");
    }
    return press("Cancel").then(() => true);
  }

  const way = (gesture) => (meant) => gesture(...meant.map((end) => places[end])).then(() => answer(meant));
  const drag = (from, to) => fingers.drag(near(from, AIM_PX), near(to, AIM_PX));
  const taps = (from, to) => tap(from).then(() => tap(to));
  async function callOffDrag() {
    const start = pick(places);
    await fingers.stroke(start, [start[0] + 40, start[1]], start);
  }
  return playMoves(page, {
    // Every third line or so is the shortest, which is the hardest.
    intend: ({ board: { legal } }) =>
      random() < 0.3 ? legal.toSorted((a, b) => length(a) - length(b))[0] : pick(legal),
    ways: {
      "sliding taps": way(taps),
      "a slow double click": way((from, to) => click(from).then(() => twice(click, to))),
      "a drag": way(drag),
      "taps after a drag that was called off": way((from, to) => callOffDrag().then(() => taps(from, to))),
      "a drag after a stray tap": way((from, to) => tap(pick(places)).then(() => drag(from, to))),
    },
    madeSince: ({ step }, { board }) => board.lines.filter((_, index) => index >= step && board.drawn_by[index] === 0),
  });
}

function legalCuts({ board }) {
  const rotations = board.legal.flat();
  return rotations.flatMap(({ cells, fits }) =>
    cellsMarked(fits).map((corner) => cells.map((cell) => translate(cell, corner))),
  );
}

async function playCookies(page, draws) {
  const [{ tap, click, twice, pressAt, press }, { pick }] = [await createHands(page, draws), draws];
  const piece = page.locator(".cut-preview");
  const inWindow = ([row, column]) =>
    page.locator(".board > svg").evaluate(
      (picture, place) => {
        const { x, y } = new DOMPoint(...place).matrixTransform(picture.getScreenCTM());
        return [x, y];
      },
      [10 * (column + 0.5), 10 * (row + 0.5)],
    );
  const middle = (cells) =>
    [0, 1].map((axis) => cells.map((cell) => cell[axis])).map((all) => (Math.min(...all) + Math.max(...all)) / 2);
  const isShown = async (cells) => (await piece.getAttribute("d")) === outlinePath(cells);

  /** Takes the cutter, turns it until it is the meant cut, and confirms only then. */
  const way =
    (aim, take, turn, confirm) =>
    async ({ cells }) => {
      await aim(cells);
      await take(cells.length);
      for (let turns = 0; turns < 4 && !(await isShown(cells)); turns++) await turn();
      if (await isShown(cells)) await confirm(cells);
    };
  async function aimByTouch(cells) {
    await tap(await inWindow(pick(cells)), 2);
    const box = await piece.evaluate((path) =>
      Object.fromEntries(["x", "y", "width", "height"].map((key) => [key, path.getBBox()[key] / 10])),
    );
    const [row, column] = middle(cells);
    const isInGap =
      Math.abs(box.x + box.width / 2 - column) < 3 + box.width &&
      Math.abs(box.y + box.height / 2 - row) < 3 + box.height;
    expect(isInGap, "a tap in a gap puts the piece there").toBe(true);
    await tap(await inWindow(middle(cells)));
  }
  const aimByMouse = async (cells) => page.mouse.move(...(await inWindow(middle(cells))), { steps: 4 });
  const byKeys = [(size) => page.keyboard.type(String(size)), () => page.keyboard.press("r")];
  const cutButton = () => centreOf(buttonNamed(page, "Cut"));
  return playMoves(page, {
    intend: (state) => ({ cells: pick(legalCuts(state)) }),
    ways: {
      "sliding taps and a slow double tap on Cut": way(
        aimByTouch,
        (size) => press(`Cutter of ${size}`),
        () => press("Rotate"),
        async () => twice(pressAt, await cutButton()),
      ),
      "a slow double click": way(aimByMouse, ...byKeys, async (cells) => twice(click, await inWindow(middle(cells)))),
      "a mouse that crosses the dough to Cut": way(aimByMouse, ...byKeys, async () => {
        await page.mouse.move(...(await cutButton()), { steps: 8 });
        await click(await cutButton());
      }),
    },
    madeSince: (before, { board }) => board.cuts.slice(before.board.cuts.length).map(({ cells }) => cells),
  });
}

for (const [index, [width, height]] of [
  [360, 640],
  [640, 360],
].entries())
  test.describe(`at ${width}×${height}`, () => {
    test.use({ viewport: { width, height }, hasTouch: true });
    test.describe.configure({ timeout: 6000 * MOVES });
    const seed = String(2 * SEED + index);

    test("a rated board of 30 points takes only the meant lines, and seldom asks", async ({ page }, info) => {
      const record = await playedRecord(
        info.outputPath("played"),
        "triangles",
        "random",
        "random",
        "--points",
        "30",
        "--seed",
        seed,
      );
      await openRatedGame(page, { ...record, moves: [] });
      const { moves, asked } = await playTriangles(page, seededRandom(seed));
      expect(asked).toBeLessThanOrEqual(0.25 * moves);
    });

    test("a late 50×50 dough takes only the meant cuts", async ({ page }, info) => {
      const record = await playedRecord(info.outputPath("played"), "cookies", "medium", "random", "--seed", seed);
      const [id] = await restore(page, record);
      await openGame(page, "cookies", ["human", "human"], {}, { from: { id, step: record.moves.length - 70 } });
      await playCookies(page, seededRandom(seed));
    });
  });
