// What only the server's page has: a network that can fail, and friends.

import { expect } from "@playwright/test";
import {
  buttonNamed,
  callApi,
  downloadedFile,
  expectAccessible,
  gameId,
  openGame,
  openScreen,
  PHONE,
  point,
  startServer,
  stateOf,
  status,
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
  otherDevice,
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

  const friend = await otherDevice(link);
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
    await point(mover, ends[0]).dragTo(point(mover, ends[1]));
  }
  await expect(page.getByRole("heading", { name: "You won by 2!" })).toBeVisible();
  await expect(friend.getByRole("heading", { name: "You lost by 2" })).toBeVisible();

  await friend.getByRole("link", { name: "Review" }).tap();
  await expect(friend.locator(".mistakes h2").first()).toBeVisible();

  // A friend has nowhere else to go.
  await friend.getByRole("link", { name: "Lionshare" }).click();
  await expect(friend.getByRole("heading", { name: "You lost by 2" })).toBeVisible();

  await buttonNamed(friend, "Rematch").tap();
  await buttonNamed(page, "Join the rematch").tap();
  await expect(page.getByRole("status")).toHaveText("Waiting for <b>Guest…");
  await expect(friend.locator(".name")).toHaveText(["You", "Host"]);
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

test("a friend who joins wipes no drawing, the owner keeps their own seat, and a deletion is explained", async ({
  page,
  otherDevice,
  consoleErrors,
}) => {
  await openGame(page, "cookies", ["human", "friend"], { side: 20 }, { name: "Host" });
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.goto(link);
  await expect(page.getByRole("dialog")).toContainText("That invitation is for your friend");
  await buttonNamed(page, "Done").tap();
  expect(await stateOf(page)).toMatchObject({ seat: 0, names: ["Host", "friend"] });

  await buttonNamed(page, "Suggestion 2").tap();
  const friend = await otherDevice(link);
  await friend.goto(link);
  await friend.getByLabel("Your name").fill("Guest");
  await buttonNamed(friend, "Play").tap();
  await expect(page.locator(".name")).toHaveText(["You", "Guest"]);
  await expect(page.locator('.cell-buttons [aria-pressed="true"]')).toHaveCount(11);

  const requests = [];
  friend.on("request", (request) => requests.push(request.url()));
  await callApi(page, "deleteGame", gameId(page));
  await expect(status(friend)).toHaveText("Your friend has deleted this game.");
  await expect(status(page)).toHaveText("This game has been deleted.");
  await friend.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(buttonNamed(friend, "Resign")).toBeHidden();
  expect(requests.filter((url) => url.includes("/api/"))).toEqual([]);
  expect(consoleErrors.splice(0).filter((error) => !error.includes("404"))).toEqual([]);
});

test("with --host, shared links work for a guest who has no key, and show none of the owner's games", async ({
  otherDevice,
}) => {
  const server = await startServer("--host", "127.0.0.1");
  const { origin } = new URL(server.url);
  const [owner, guest] = [await otherDevice(origin), await otherDevice(origin)];
  async function share(name) {
    await buttonNamed(owner, name).tap();
    const link = await owner.getByRole("textbox", { name: "Link" }).inputValue();
    await buttonNamed(owner, "Done").press("Enter");
    expect(link).not.toContain("key");
    await guest.goto(link);
  }
  try {
    await owner.goto(server.url);
    await openGame(owner, "triangles", ["human", "easy"], { points: 6 });
    const [line] = (await stateOf(owner)).board.legal;
    await takeTurn(owner, () => tapBoth(owner, line));
    await share("Share");
    await expect(guest.locator(".lines > *")).toHaveCount(2);
    await expect(guest.locator(".mistakes h2").first()).toBeVisible();

    await share("Share board");
    await expect(guest.getByText("need the link with the access key")).toBeVisible();
    await buttonNamed(guest, "Play").tap();
    expect((await takeTurn(guest, () => tapBoth(guest, line))).step).toBe(2);
    await openScreen(owner, "/puzzles/2026-12-28");
    await share("Share");
    await expect(guest.getByRole("application")).toBeVisible();

    const counts = [owner, guest].map(async (page) => (await callApi(page, "listGames", null)).games.length);
    expect(await Promise.all(counts)).toEqual([1, 2]);
  } finally {
    await Promise.all([owner.close(), guest.close()]);
    await server.stop();
  }
});

test("the owner's backup has no sign of a friend's sealed offer", async ({ page, otherDevice }) => {
  await openGame(page, "cookies", ["human", "friend"], { side: 20 });
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  const friend = await otherDevice(link);
  await friend.goto(link);
  await buttonNamed(friend, "Play").press("Enter");
  await buttonNamed(friend, "Suggestion 2").tap();
  await buttonNamed(friend, "Offer this cutter").tap();
  await expect(status(friend)).toContainText("Your offer is sealed");
  await openScreen(page, "/history");
  expect(String(await downloadedFile(page, "Back up"))).toContain('"sealed":[null,null]');
});
