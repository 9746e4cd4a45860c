// The layout on small screens, a board's link, and playing on from a review.

import { expect } from "@playwright/test";
import {
  buttonNamed,
  callApi,
  gameId,
  openCutting,
  openGame,
  openScreen,
  PHONE,
  stateOf,
  takeTurn,
  tapBoth,
  test,
} from "./fixtures.js";

test.use(PHONE);

/** The controls that are under 44 px, too narrow for their text, or that can't be tapped without scrolling. */
function faultyControls(page, mayScroll) {
  return page.evaluate((mayScroll) => {
    const controls = document.querySelectorAll("a, button:not(.cell-buttons *), input, textarea");
    const isFaulty = (control) => {
      const { left, top, right, bottom, width, height } = control.getBoundingClientRect();
      if (width === 0) return false;
      if (Math.min(width, height) < 43.9 || left < 0 || right > innerWidth) return true;
      if (control.matches("button") && control.scrollWidth > control.clientWidth) return true;
      return !mayScroll && (top < 0 || bottom > innerHeight + 0.5);
    };
    return [...controls].filter(isFaulty).map((control) => control.outerHTML.slice(0, 80));
  }, mayScroll);
}

for (const [width, height] of [
  [320, 568],
  [568, 320],
]) {
  test(`every control is large enough, and a game's are all in view, at ${width}×${height}`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    const check = async (selector, mayScroll = false) => {
      await page.locator(selector).first().waitFor();
      expect(await faultyControls(page, mayScroll), selector).toEqual([]);
    };
    await openGame(page, "cookies", ["human", "medium"], { side: 50 });
    await buttonNamed(page, "Suggestion 1").tap();
    await takeTurn(page, () => buttonNamed(page, "Offer this cutter").tap());
    await check(".clashes svg");
    await openCutting(page, ["human", "easy"], 50);
    await check(".cookies >> xpath=..");
    await callApi(page, "postAction", await stateOf(page), "resignation");
    await check(".result");
    await openScreen(page, `/games/${gameId(page)}/review`);
    await check(".slider", true);
    await openScreen(page, "/editor");
    await check("textarea");
    await openScreen(page, "/history");
    await check(".game-list", true);
    await openScreen(page, "/", "game=triangles");
    await page.getByText("Options").tap();
    await check("form", true);
    await openScreen(page, "/lessons/cookies/1");
    await check(".exercise");
  });
}

test("a long score leaves the names whole", async ({ page }) => {
  await openGame(page, "triangles", ["human", "human"], {
    board: JSON.parse("[[0,0],[9999,0],[0,9999]]"),
    scoring: "area",
  });
  for (const ends of JSON.parse("[[0,1],[2,1],[0,2]]")) await takeTurn(page, () => tapBoth(page, ends));
  await expect(page.locator(".score").first()).toHaveText("49,990,000.5");
  const isCut = (element) => element.scrollWidth > element.clientWidth;
  for (const text of await page.locator(".name, .score").all()) expect(await text.evaluate(isCut)).toBe(false);
});

test("no style needs more than iOS 16.4 has", async ({ page }) => {
  await page.goto("./");
  const rules = await page.evaluate(() => {
    const within = (parent) => [...(parent.cssRules ?? [])].flatMap((rule) => [rule, ...within(rule)]);
    const styles = [...document.styleSheets].flatMap(within).filter((rule) => rule instanceof CSSStyleRule);
    return styles.map((rule) => ({ text: rule.cssText, isNested: rule.cssRules.length > 0 }));
  });
  expect(rules.length).toBeGreaterThan(100);
  expect(rules.filter(({ text, isNested }) => isNested || text.includes("light-dark("))).toEqual([]);
});

test("the editor keeps a board's rules and its grid, and takes a pasted table on touch", async ({ page }) => {
  await page.goto("./?game=triangles&board=20,20;60,20;20,80&scoring=area&clearance=2");
  await page.getByRole("radio", { name: "Yes" }).check();
  await page.getByRole("link", { name: "Edit this board" }).tap();
  await page.getByRole("application").tap();
  const picture = () => page.locator(".board .point").evaluateAll((points) => points.map((point) => point.outerHTML));
  await expect.poll(picture).toHaveLength(4);
  const before = await picture();
  await page.reload();
  await expect.poll(picture).toEqual(before);

  await page.getByRole("textbox").fill("x\ty\n0\t0\n90\t0\n0\t70");
  await buttonNamed(page, "Share").tap();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.evaluate(() => localStorage.clear());
  await page.goto(link);
  await buttonNamed(page, "Play").tap();
  await page.locator(".game-screen").waitFor();
  const board = { points: JSON.parse("[[0,0],[90,0],[0,70]]"), scoring: "area", extra_move: true, clearance: 2 };
  expect((await stateOf(page)).board).toMatchObject(board);

  await callApi(page, "postAction", await stateOf(page), "resignation");
  await buttonNamed(page, "Play again").tap();
  await page.getByText("Your turn").waitFor();
  expect((await stateOf(page)).board).toMatchObject(board);
});

test("a damaged link says where, and the Play button covers no error", async ({ page, consoleErrors }) => {
  await page.goto("./?game=triangles&board=0,0;9,0;4,x");
  await expect(page.getByText("its point 2 can’t be “4,x”")).toBeVisible();
  await page.goto("./?game=triangles&board=0,0;9,0;4,4&extra_move=true).");
  await expect(page.getByText("its extra_move can’t be “true).”")).toBeVisible();
  await page.goto("./?game=triangles&board=0,0;9,0;9,0");
  await buttonNamed(page, "Play").tap();
  await expect(page.getByRole("alert")).toBeInViewport({ ratio: 1 });
  await page.getByRole("alert").tap({ trial: true });
  expect(consoleErrors.splice(0)).toEqual([expect.stringContaining("422")]);
});

test("playing on from the draft keeps one's own cutters", async ({ page }) => {
  await openGame(page, "cookies", ["easy", "human"], { side: 20 });
  await buttonNamed(page, "Suggestion 3").tap();
  await takeTurn(page, () => buttonNamed(page, "Offer this cutter").tap());
  await openScreen(page, `/games/${gameId(page)}/review`);
  await buttonNamed(page, "Play on from here").tap();
  await buttonNamed(page.getByRole("dialog"), "Play").tap();
  await page.getByText("Draw a cutter of 8").waitFor();
  expect(await stateOf(page)).toMatchObject({ players: ["easy", "human"], step: 2 });
});
