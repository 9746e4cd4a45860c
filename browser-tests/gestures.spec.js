// Particular gestures. `monkey.spec.js` mixes them at random.

import { expect } from "@playwright/test";
import { centreOf, fingersOn } from "./fingers.js";
import {
  buttonNamed,
  callApi,
  gameId,
  openCutting,
  openGame,
  openScreen,
  PHONE,
  point,
  stateOf,
  takeTurn,
  tapBoth,
  test,
} from "./fixtures.js";

test.use(PHONE);

/** Keeps the server's answers to some requests from the page, until the function that it gives is called. */
async function holdAnswers(page, urls) {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route(urls, async (route) => {
    const response = await route.fetch();
    await held;
    await route.fulfill({ response });
  });
  return release;
}

/** The addresses that the page posts to when `release` ends a press. A long touch ends in a menu, and not a click. */
async function postsAfter(page, release) {
  const posts = [];
  page.on("request", (request) => request.method() === "POST" && posts.push(request.url()));
  await release();
  await page.waitForFunction(() => window.hasPressEnded);
  // Requests are reported in order, so any that the click made has been by now.
  await stateOf(page);
  return posts;
}

function watchPress(page) {
  return page.evaluate(() => {
    for (const type of ["click", "contextmenu"]) addEventListener(type, () => (window.hasPressEnded = true), true);
  });
}

test.describe("triangles", () => {
  const board = JSON.parse("[[0,0],[300,0],[300,400],[0,400],[150,180],[156,184]]");
  const lines = async (page) => (await stateOf(page)).board.lines;

  test("a drag or a hint replaces a selected point", async ({ page }) => {
    await openGame(page, "triangles", ["human", "human"], { board });
    const fingers = await fingersOn(page);
    const at = await Promise.all(board.map((_, index) => centreOf(point(page, index))));
    await fingers.tap(at[0]);
    await takeTurn(page, () => fingers.drag(at[1], at[2]));
    await fingers.tap(at[3]);
    await expect(page.locator(".ring.selected")).toHaveCount(1);
    await buttonNamed(page, "Hint").tap();
    await expect(page.locator(".suggested")).toHaveCount(1);
    await expect(page.locator(".ring.selected")).toHaveCount(0);
    expect(await lines(page)).toEqual([[1, 2]]);
  });

  test("a tap just after a flick counts, and a double tap doesn't answer the dialog that it opens", async ({
    page,
  }) => {
    await openGame(page, "triangles", ["human", "human"], { board });
    const fingers = await fingersOn(page);
    const [from, to, rules] = await Promise.all(
      [point(page, 0), point(page, 2), buttonNamed(page, "Rules")].map(centreOf),
    );
    await fingers.flick(from, to);
    await fingers.tap(rules);
    await buttonNamed(page, "Got it").tap({ timeout: 10_000 });
    await expect(page.locator("dialog")).toHaveCount(0);

    await buttonNamed(page, "Resign").tap();
    const answer = await centreOf(buttonNamed(page.getByRole("dialog"), "Resign"));
    await page.keyboard.press("Escape");
    // The dialog opens under the finger, as it may on another screen.
    await page.evaluate(() =>
      addEventListener("click", () => document.querySelector("#actions :last-child").click(), { once: true }),
    );
    await fingers.tap(answer);
    await fingers.tap(answer);
    await expect(page.getByRole("dialog")).toBeVisible();
    expect((await stateOf(page)).result).toBeNull();
  });

  test("a tap during the reply is kept in sight, and undo during the reply undoes", async ({ page, consoleErrors }) => {
    await openGame(page, "triangles", ["human", "easy"], { board });
    // The reply is made and stored, but the page doesn't hear of it.
    const release = await holdAnswers(page, "**/*after=1");
    await tapBoth(page, [0, 1]);
    await expect.poll(() => lines(page)).toHaveLength(2);
    await point(page, 3).tap();
    await expect(page.locator(".ring.selected")).toHaveCount(1);
    await point(page, 2).tap();
    await expect(page.getByRole("status")).toContainText("Not your turn yet");
    await buttonNamed(page, "Undo").tap();
    await expect(page.getByRole("status")).toContainText("Your turn");
    expect(await lines(page)).toEqual([]);
    expect(consoleErrors.splice(0)).toEqual([expect.stringContaining("409")]);
    release();
  });
});

test.describe("cookies", () => {
  const piece = (page) => page.locator(".cut-preview");
  const viewBox = (page) => page.locator(".board > svg").getAttribute("viewBox");

  test("a click straight after a right click cuts", async ({ page }) => {
    await openCutting(page, ["human", "human"], 50);
    const [x, y] = await centreOf(page.getByRole("application"));
    await page.mouse.click(x, y, { button: "right" });
    const { board } = await takeTurn(page, () => page.mouse.click(x, y));
    expect(board.cuts).toHaveLength(1);
  });

  test("a small drag moves the piece a little, and a held Enter cuts once", async ({ page }) => {
    await openCutting(page, ["human", "human"], 50);
    const [fingers, [x, y]] = [await fingersOn(page), await centreOf(page.getByRole("application"))];
    await expect(buttonNamed(page, "Cut")).toBeDisabled();
    await fingers.tap([x, y]);
    const before = await centreOf(piece(page));
    await fingers.drag([x, y], [x + 18, y]);
    const after = await centreOf(piece(page));
    expect(after[1]).toBeCloseTo(before[1]);
    expect(after[0] - before[0]).toBeGreaterThan(10);
    expect(after[0] - before[0]).toBeLessThan(20);

    await page.getByRole("application").focus();
    await takeTurn(page, () => page.keyboard.down("Enter"));
    for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down("Enter");
    await page.keyboard.press("8");
    await expect(buttonNamed(page, "Cutter of 8")).toHaveAttribute("aria-pressed", "true");
    expect((await stateOf(page)).board.cuts).toHaveLength(1);
  });

  test("a tap on Cut that the opponent's reply overtakes cuts nothing", async ({ page }) => {
    await openCutting(page, ["human", "easy"], 50);
    const release = await holdAnswers(page, `**/*after=${(await stateOf(page)).revision + 1}`);
    const [fingers, cut] = [await fingersOn(page), buttonNamed(page, "Cut")];
    await page.getByRole("application").tap();
    await cut.tap();
    await page.locator(".thinking").waitFor();
    await page.getByRole("application").tap();
    const at = await centreOf(cut);
    await watchPress(page);
    await fingers.slide(at, at, 0);
    release();
    await expect(cut).toBeEnabled();
    expect(await postsAfter(page, fingers.lift)).toEqual([]);
    await takeTurn(page, () => cut.press("Enter"));
  });

  test("a click on Offer that a hint overtakes offers nothing", async ({ page }) => {
    await openGame(page, "cookies", ["human", "easy"], { side: 20 });
    const release = await holdAnswers(page, "**/analysis*");
    await buttonNamed(page, "Suggestion 1").click();
    await buttonNamed(page, "Hint").click();
    await buttonNamed(page, "Offer this cutter").hover();
    await watchPress(page);
    await page.mouse.down();
    release();
    await expect(page.getByRole("status")).not.toContainText("Thinking");
    expect(await postsAfter(page, () => page.mouse.up())).toEqual([]);
  });

  test("a fast swipe in the designer skips no cell", async ({ page }) => {
    await openGame(page, "cookies", ["human", "easy"], { side: 20 });
    const [from, to] = await Promise.all(
      ["Row 1, column 1", "Row 4, column 8"].map((name) => centreOf(buttonNamed(page, name))),
    );
    await (await fingersOn(page)).drag(from, to, 1);
    await expect(buttonNamed(page, "Offer this cutter")).toBeEnabled();
  });

  test("a finished game zooms in and out, and a mouse pans its review", async ({ page }) => {
    await openCutting(page, ["human", "easy"], 50);
    await callApi(page, "postAction", await stateOf(page), "resignation");
    await page.getByRole("heading", { name: "You lost" }).waitFor();
    const whole = await viewBox(page);
    await page.getByRole("application").tap();
    expect(await viewBox(page)).not.toBe(whole);
    await buttonNamed(page, "Zoom").tap();
    expect(await viewBox(page)).toBe(whole);

    await openScreen(page, `/games/${gameId(page)}/review`);
    await buttonNamed(page, "Zoom").click();
    const zoomed = await viewBox(page);
    await page.getByRole("application").dragTo(page.getByRole("application"), { targetPosition: { x: 20, y: 20 } });
    expect(await viewBox(page)).not.toBe(zoomed);
  });
});
