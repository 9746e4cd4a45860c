// Lessons, puzzles, and what leads a player on.

import { expect } from "@playwright/test";
import {
  buttonNamed,
  callApi,
  downloadedFile,
  expectAccessible,
  gameId,
  importFile,
  openGame,
  openScreen,
  PHONE,
  startGame,
  stateOf,
  status,
  takeTurn,
  tapBoth,
  test,
} from "./fixtures.js";

test.use(PHONE);

async function drawBestLine(page, id) {
  const { line } = await callApi(page, "attempt", id, { today: 0 });
  await tapBoth(page, line[0].board.lines.at(-1));
  await expect(status(page)).toContainText("Right!");
}

test("a lesson refutes a wrong move, goes on step by step, and ends in a game", async ({ page }) => {
  await page.goto("./?game=triangles");
  await page.getByRole("link", { name: "Learn" }).tap();
  await tapBoth(page, [0, 3]);
  await expect(status(page)).toContainText(
    "There was a line that closes a triangle. Watch the best moves for both sides from here: you lose by 1",
  );
  await expect(page.locator(".captures > *").first()).toBeAttached();
  await buttonNamed(page, "Try again").tap();
  await expect(page.locator(".lines > *")).toHaveCount(3);
  for (const step of [0, 1, 2]) {
    await page.getByRole("heading", { name: `${step + 1} of 3` }).waitFor();
    await drawBestLine(page, `triangles-${step}`);
    await page.getByText("Next", { exact: true }).tap();
  }
  await buttonNamed(page, "Play Easy").tap();
  await page.getByText("Your turn").waitFor();
  await page.goto("./?game=triangles");
  await expect(page.getByRole("link", { name: "Learn" })).toContainText("Done");
  await expect(page.getByRole("link", { name: "Continue" })).toContainText("You against Easy");
});

test("a lesson's cut is made on the real board", async ({ page }) => {
  await openScreen(page, "/lessons/cookies/0");
  await page.getByRole("application").tap();
  await buttonNamed(page, "Cut").tap();
  await expect(status(page)).toHaveText("Right! You win by 6.");
});

test("today's puzzle starts a streak, which a backup keeps", async ({ page, browser, baseURL, isOffline }) => {
  await page.clock.setFixedTime(new Date(2026, 11, 28, 23, 59));
  await page.goto("./");
  await page.getByRole("link", { name: "Today’s puzzle" }).tap();
  await page.getByRole("heading", { name: "Today’s puzzle · Easy" }).waitFor();
  await expectAccessible(page);
  await drawBestLine(page, "puzzle-20815");
  await expect(status(page)).toContainText("Your streak is 1 day.");
  await openScreen(page, "/history");
  const backup = await downloadedFile(page, "Back up");
  expect(String(backup)).toContain('{"solution":{"exercise":"puzzle-20815","day":20815}}');

  // A new browser has an offline app of its own. The server's API tests restore into a new folder.
  const next = isOffline ? await (await browser.newContext({ baseURL })).newPage() : page;
  await next.clock.setFixedTime(new Date(2026, 11, 29, 0, 1));
  await openScreen(next, "/history");
  await importFile(next, backup);
  await next.getByText("Added 0 games").waitFor();
  await next.goto("./");
  await expect(next.getByRole("link", { name: "Today’s puzzle" })).toHaveText("Today’s puzzle1 day in a row");
});

test("the options reach any rules and are remembered, and the rules on screen follow them", async ({ page }) => {
  await page.goto("./");
  await page.getByText("Options").tap();
  await page.getByRole("radio", { name: "Other" }).check();
  await page.getByLabel("Side").fill("13");
  await page.getByLabel("Sizes").fill("7 and 4");
  await startGame(page);
  expect((await stateOf(page)).board).toMatchObject({ side: 13, rounds: [{ size: 7 }, { size: 4 }] });
  await buttonNamed(page, "Rules").tap();
  await expect(page.getByRole("dialog")).toContainText("You are each dealt cutters of 7 and 4 cells");
});

test("a win offers the next level, and one's colour is the same in the second seat", async ({ page }) => {
  await openGame(page, "triangles", ["easy", "human"], { board: JSON.parse("[[0,0],[90,0],[45,90],[45,30]]") });
  await page.getByText("Your turn").waitFor();
  const fills = await page
    .locator(".seat-icon circle")
    .evaluateAll((icons) => icons.map((icon) => getComputedStyle(icon).fill));
  expect(fills).toEqual(['url("#berry")', 'url("#honey")']);

  await openGame(page, "triangles", ["human", "easy"], { board: JSON.parse("[[0,0],[90,0],[0,90]]") });
  for (let turn = 0; turn < 2; turn++) {
    const [line] = (await stateOf(page)).board.legal;
    await takeTurn(page, () => tapBoth(page, line));
  }
  await page.getByRole("heading", { name: "You won by 1!" }).waitFor();
  await buttonNamed(page, "Try Medium").tap();
  await expect(page.locator(".name")).toHaveText(["You", "Medium"]);
});

test("a review says what a mistake did, and it can be tried again", async ({ page }) => {
  await openGame(page, "triangles", ["human", "easy"], { board: JSON.parse("[[0,0],[90,0],[90,90],[0,90]]") });
  const { board } = await takeTurn(page, () => tapBoth(page, [0, 2]));
  // Easy has drawn a side, and so one line closes a triangle at that side's corner.
  const corner = board.lines[1].find((end) => end % 2);
  const closing = board.legal.find((line) => line.includes(corner));
  const [played, other] = board.legal.filter((line) => line !== closing);
  await takeTurn(page, () => tapBoth(page, played));
  await openScreen(page, `/games/${gameId(page)}/review`);
  await expect(page.locator(".mistakes li")).toContainText([
    "Move 3 cost 2 points, and changed the result. There was a line that closes a triangle.",
  ]);
  await expectAccessible(page);

  await buttonNamed(page, "Try again").tap();
  await page.getByRole("heading", { name: "Move 3 again" }).waitFor();
  await tapBoth(page, other);
  await expect(status(page)).toContainText("Watch the best reply. It would be a draw");
  await buttonNamed(page, "Try again").tap();
  await tapBoth(page, closing);
  await expect(status(page)).toHaveText(
    "That’s better! Watch the best reply. You would win by 2 if both sides played perfectly.",
  );
  await buttonNamed(page, "Back to the review").tap();
  await expect(page.getByRole("heading", { name: "Your mistakes" })).toBeVisible();
});
