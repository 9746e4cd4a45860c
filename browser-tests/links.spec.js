// Games that travel as links, between browsers that share no storage.

import { expect } from "@playwright/test";
import {
  buttonNamed,
  callApi,
  downloadedFile,
  expectAccessible,
  importFile,
  openGame,
  openScreen,
  PHONE,
  playedRecord,
  restore,
  startGame,
  stateOf,
  status,
  takeTurn,
  test,
} from "./fixtures.js";

test.use(PHONE);

const SQUARE = { board: JSON.parse("[[0,0],[90,0],[90,90],[0,90]]") };

/** The fragment of the link that a button gives. */
async function linkFrom(page, name) {
  await buttonNamed(page, name).tap();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await buttonNamed(page, "Done").press("Enter");
  return `./${new URL(link).hash}`;
}

/** Drags, so that no line waits for the last one's double tap. */
async function drawLine(page, ends) {
  const [from, to] = (ends ?? (await stateOf(page)).board.legal[0]).map((end) =>
    page.locator(".board .point").nth(end),
  );
  return takeTurn(page, () => from.dragTo(to));
}

async function playOut(page) {
  let state = await stateOf(page);
  while (!state.result) state = await drawLine(page);
  return state;
}

test("a position of a full game opens in another device's review, or travels as a file", async ({
  page,
  otherDevice,
}, info) => {
  const record = await playedRecord(info.outputPath("played"), "cookies", "medium", "easy", "--seed", "1");
  const [id] = await restore(page, record);
  await openScreen(page, `/games/${id}/review`, "step=50");
  await buttonNamed(page, "Share").tap();
  const dialog = page.getByRole("dialog", { name: "Share this position" });
  await expect(dialog).toContainText("works only on this computer");
  await expectAccessible(page);
  const link = await dialog.getByRole("textbox", { name: "Link" }).inputValue();
  expect(link.length).toBeLessThan(1000);
  expect(JSON.parse(await downloadedFile(page, "Save the file")).moves).toEqual(record.moves);

  const other = await otherDevice();
  await other.goto(`./${new URL(link).hash}).`);
  await expect(other.locator(".review")).toHaveAttribute("data-step", "50");
  await buttonNamed(other, "Forward").tap();
  await expect(other.locator(".review")).toHaveAttribute("data-step", "51");
  await other.reload();
  await expect(other.locator(".review")).toHaveAttribute("data-step", "51");
  expect((await stateOf(other)).score).toEqual(record.score);
});

test("a damaged link is explained, and a rated game is shared only once it is over", async ({
  page,
  consoleErrors,
}) => {
  await startGame(page, "Triangles", "Rated");
  await expect(page.getByRole("button", { name: /Share|Challenge/ })).toHaveCount(0);
  await callApi(page, "postAction", await stateOf(page), "resignation");
  const link = await linkFrom(page, "Share");
  for (const [damaged, cause] of [
    [link.slice(0, -3), "incomplete, or has been altered"],
    [link + "x".repeat(50_000), "at most 4000"],
  ]) {
    await page.goto(damaged);
    await expect(page.getByText(cause)).toBeVisible();
  }
  expect((await callApi(page, "listGames", null)).games).toHaveLength(1);
  expect(consoleErrors.splice(0).filter((error) => !error.includes("422"))).toEqual([]);
});

test("a challenge is played from the same start, and answered", async ({ page, otherDevice }) => {
  await openGame(page, "triangles", ["human", "easy"], { points: 5 });
  const { board } = await playOut(page);
  await buttonNamed(page, "Challenge").tap();
  const field = page.getByRole("textbox", { name: "Link" });
  const unnamed = await field.inputValue();
  await page.getByLabel("Your name").fill("<b>Host");
  await expect(field).not.toHaveValue(unnamed);
  const file = await downloadedFile(page, "Save the file");

  const friend = await otherDevice();
  await openScreen(friend, "/history");
  await importFile(friend, file);
  await friend.getByRole("heading", { name: "<b>Host challenges you" }).waitFor();
  await expectAccessible(friend);
  await buttonNamed(friend, "Play").tap();
  await expect(status(friend)).toContainText(/Your turn.*<b>Host (won|lost|drew)/);
  await expect(buttonNamed(friend, "Hint")).toBeHidden();
  expect((await playOut(friend)).board).toEqual(board);
  await expect(friend.locator(".result")).toContainText("You matched the challenge.");

  await page.goto(await linkFrom(friend, "Send your answer"));
  await page.getByRole("heading", { name: "Your friend matched the challenge" }).waitFor();
  await buttonNamed(page, "Review their game").tap();
  await expect(page.locator(".lines > *")).toHaveCount(board.lines.length);
});

test("two people play by links, and an old link or one's own changes nothing", async ({ page, otherDevice }) => {
  await page.goto(`./?game=triangles&board=${SQUARE.board.join(";")}`);
  await page.getByRole("radio", { name: "Play by link" }).check();
  await page.getByLabel("Your name").fill("Host");
  await buttonNamed(page, "Play").tap();
  await drawLine(page, [0, 2]);
  await expect(status(page)).toHaveText("Send your friend the link, and open the one that comes back.");
  const invitation = await linkFrom(page, "Send the link");
  await page.goto(invitation);
  await expect(page.getByText("This is a link that you sent")).toBeVisible();

  const friend = await otherDevice();
  await friend.goto(invitation);
  await friend.getByRole("heading", { name: "Host invites you to play" }).waitFor();
  await friend.getByLabel("Your name").fill("Guest");
  await buttonNamed(friend, "Play").tap();
  let link;
  for (const [turn, ends] of JSON.parse("[[0,1],[1,2],[2,3],[0,3]]").entries()) {
    const [mover, receiver] = turn % 2 ? [page, friend] : [friend, page];
    await drawLine(mover, ends);
    link = await linkFrom(mover, "Send the link");
    if (receiver === page) await page.goto(link);
    else {
      await buttonNamed(friend, "Open their link").tap();
      await friend.getByRole("textbox", { name: "Link" }).fill(`Your turn! https://elsewhere.example/app/${link}`);
      await friend.keyboard.press("Enter");
    }
    await expect(receiver.locator(".lines > *")).toHaveCount(turn + 2);
  }
  await expect(page.getByRole("heading", { name: "You won by 2!" })).toBeVisible();
  await expect(friend.getByRole("heading", { name: "You lost by 2" })).toBeVisible();

  await friend.goto(invitation);
  await expect(friend.getByText("This link is old")).toBeVisible();
  await openScreen(friend, "/history");
  await expect(friend.locator(".game-list li")).toHaveText([/Host against You.*by link.*You lost by 2/]);
  const stranger = await otherDevice();
  await stranger.goto(link);
  await stranger.getByRole("heading", { name: "This game isn’t here" }).waitFor();
  expect((await callApi(stranger, "listGames", null)).games).toEqual([]);
});

test("where a link works for others, one tap hands it to the share sheet", async ({ page, baseURL, isOffline }) => {
  await page.addInitScript(() => (navigator.share = async ({ url }) => (window.sharedUrl = url)));
  // This name stands for a real host. Its requests are answered from the test's own.
  const address = new URL(baseURL);
  const named = `https://games.example${address.pathname}`;
  await page.context().route("https://games.example/**", async (route) => {
    const { pathname, search } = new URL(route.request().url());
    if (isOffline && pathname.endsWith("service-worker.js")) return route.fulfill({ contentType: "text/javascript" });
    const headers = { "content-type": "application/json" };
    await route.fulfill({ response: await route.fetch({ url: address.origin + pathname + search, headers }) });
  });
  await page.goto(`${named}?mode=links&starter=them`);
  await buttonNamed(page, "Play").tap();
  await buttonNamed(page, "Send the link").tap();
  await expect.poll(() => page.evaluate(() => window.sharedUrl)).toMatch(`${named}#game=1`);
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect(await stateOf(page)).toMatchObject({ dealt: true, players: ["correspondent", "human"] });
  await page.context().unrouteAll({ behavior: "ignoreErrors" });
});
