// What only the server's page has: a network that can fail, and friends.

import { expect } from "@playwright/test";
import {
  buttonNamed,
  collectErrors,
  expectAccessible,
  gameId,
  openGame,
  PHONE,
  takeTurn,
  tapBoth,
  test,
} from "./fixtures.js";

const SQUARE = "/?game=triangles&board=0,0;90,0;90,90;0,90";

test.use(PHONE);

/** The console reports each request that a lost connection fails. */
function forgiveOutage(consoleErrors) {
  expect(consoleErrors.splice(0).filter((error) => !error.includes("DISCONNECTED"))).toEqual([]);
}

test("the first load is small, and all from here", async ({ page, baseURL }) => {
  const responses = [];
  page.on("response", (response) => responses.push(response));
  await page.goto("/");
  await expect(page.getByRole("listitem")).toHaveCount(3);
  const bodies = await Promise.all(responses.map((response) => response.body()));
  expect(Buffer.concat(bodies).length).toBeLessThan(150_000);
  expect(responses.map((response) => response.url()).filter((url) => !url.startsWith(baseURL))).toEqual([]);
  await expectAccessible(page);
});

test("the keyboard alone plays, a refusal shows its obstacle, and a lost connection loses nothing", async ({
  page,
  context,
  consoleErrors,
}) => {
  await page.goto(SQUARE);
  await buttonNamed(page, "Play").press("Enter");
  const board = page.getByRole("application");
  const press = async (...keys) => {
    for (const key of keys) await board.press(key);
  };
  const state = await takeTurn(page, () => press("ArrowLeft", "Enter", "ArrowRight", "ArrowDown", "Enter"));
  expect(state.board.lines[0]).toEqual([0, 2]);
  await press("ArrowLeft", "Enter", "ArrowUp", "ArrowRight", "Enter");
  await expect(page.getByRole("status")).toContainText("crosses");
  await expect(page.locator(".line.obstacle")).toHaveCount(1);

  await takeTurn(page, () => buttonNamed(page, "Undo").press("Enter"));
  await expect(page.locator(".lines > *")).toHaveCount(0);
  await context.setOffline(true);
  await buttonNamed(page, "Redo").press("Enter");
  await expect(page.getByRole("status")).toContainText("isn’t answering");
  await context.setOffline(false);
  await expect(page.getByRole("status")).toContainText("Your turn");
  forgiveOutage(consoleErrors);
  await takeTurn(page, () => buttonNamed(page, "Redo").press("Enter"));
  await page.reload();
  await expect(page.locator(".lines > *")).toHaveCount(2);

  await buttonNamed(page, "Resign").click();
  await buttonNamed(page.getByRole("dialog"), "Resign").click();
  await expect(page.getByRole("heading", { name: "You lost" })).toBeVisible();
  await expect(page.getByRole("status")).toHaveText("You resigned.");
});

test("two browsers play a whole game through a link, on a board from the editor, and start a rematch", async ({
  page,
  browser,
}) => {
  await page.goto("/editor");
  for (const [x, y] of [
    [40, 40],
    [220, 40],
    [220, 260],
    [40, 260],
  ])
    await page.getByRole("application").tap({ position: { x, y } });
  await expectAccessible(page);
  await buttonNamed(page, "Use this board").tap();
  await page.getByRole("radio", { name: "Invite a friend" }).check();
  await page.getByLabel("Your name").fill("Host");
  await buttonNamed(page, "Play").tap();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await buttonNamed(page, "Done").tap();

  const friend = await (await browser.newContext({ viewport: { width: 1200, height: 750 }, hasTouch: true })).newPage();
  const errors = collectErrors(friend);
  await friend.goto(link);
  await friend.getByRole("heading", { name: "Host invites you to Triangles" }).waitFor();
  await friend.getByLabel("Your name").fill("<b>Guest");
  await buttonNamed(friend, "Play").tap();
  await expect(page.locator(".name")).toHaveText(["You", "<b>Guest"]);
  for (const [turn, ends] of [
    [0, 2],
    [0, 1],
    [1, 2],
    [2, 3],
    [0, 3],
  ].entries()) {
    const mover = turn % 2 ? friend : page;
    await expect(mover.getByRole("status")).toContainText("Your turn");
    await tapBoth(mover, ends);
  }
  await expect(page.getByRole("heading", { name: "You won by 2!" })).toBeVisible();
  await expect(friend.getByRole("heading", { name: "You lost by 2" })).toBeVisible();

  // A friend has nowhere else to go.
  await friend.getByRole("link", { name: "Lionshare" }).click();
  await expect(friend.getByRole("heading", { name: "You lost by 2" })).toBeVisible();

  await buttonNamed(friend, "Rematch").tap();
  await buttonNamed(page, "Join the rematch").tap();
  await expect(page.getByRole("status")).toHaveText("Waiting for <b>Guest…");
  await expect(friend.locator(".name")).toHaveText(["You", "Host"]);
  expect(errors).toEqual([]);
});

test("a lost connection keeps the drawing of a cutter", async ({ page, context, consoleErrors }) => {
  await openGame(page, "cookies", ["human", "human"], { side: 20 });
  await buttonNamed(page, "Suggestion 2").tap();
  await context.setOffline(true);
  await buttonNamed(page, "Offer this cutter").tap();
  await expect(page.getByRole("status")).toContainText("isn’t answering");
  await context.setOffline(false);
  await expect(page.getByRole("status")).toContainText("draw a cutter");
  await expect(page.locator('.cell-buttons [aria-pressed="true"]')).toHaveCount(11);
  forgiveOutage(consoleErrors);
});

test("a review goes on after an outage", async ({ page, consoleErrors }) => {
  await openGame(page, "triangles", ["easy", "easy"], { points: 5 });
  await page.getByRole("link", { name: "Review" }).waitFor({ timeout: 20_000 });
  await page.route("**/judgement*", (route) => route.abort("internetdisconnected"));
  await page.goto(`/games/${gameId(page)}/review`);
  await expect(page.locator(".mistakes")).toContainText("isn’t answering");
  await page.unrouteAll();
  await expect(page.locator(".mistakes h2").first()).toBeVisible();
  forgiveOutage(consoleErrors);
});
