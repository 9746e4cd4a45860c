// What the page tells a player, and what it keeps for them.

import { expect } from "@playwright/test";
import { centreOf, fingersOn } from "./fingers.js";
import {
  buttonNamed,
  callApi,
  gameId,
  openCutting,
  openGame,
  openRatedGame,
  openScreen,
  PHONE,
  playedRecord,
  point,
  restore,
  scrollsSideways,
  stateOf,
  status,
  takeTurn,
  tapBoth,
  test,
} from "./fixtures.js";

test.use(PHONE);

const SQUARE = JSON.parse("[[0,0],[900,0],[900,900],[0,900]]");
const BOARD_LINK = "./?game=triangles&board=0,0;90,0;0,90&scoring=area&extra_move=true";
const radio = (page, name) => page.getByRole("radio", { name, exact: true });
const dragLine = (page, from, to) => takeTurn(page, () => point(page, from).dragTo(point(page, to)));

test("the board stays where it is through a long score, an extra move is announced, and a whole turn is marked", async ({
  page,
}) => {
  await openGame(page, "triangles", ["human", "human"], { board: SQUARE, scoring: "area", extra_move: true });
  const before = await page.getByRole("application").boundingBox();
  for (const ends of JSON.parse("[[0,1],[1,2],[0,2]]")) await dragLine(page, ...ends);
  await expect(status(page)).toHaveText("Player 1 closed a triangle. Move again!");
  await dragLine(page, 2, 3);
  await expect(page.locator(".last-turn")).toHaveCount(2);
  await expect(page.locator(".score").first()).toHaveText("405,000");
  expect(await page.getByRole("application").boundingBox()).toEqual(before);
});

test("a game's header keeps to one row on a phone of any width", async ({ page }) => {
  await openGame(page, "cookies", ["human", "easy"], { side: 20 });
  await expect(buttonNamed(page, "Resign")).toBeVisible();
  for (const width of [360, 375, 390, 412, 440]) {
    await page.setViewportSize({ width, height: 844 });
    expect((await page.locator(".site-header").boundingBox()).height, `${width} px`).toBeLessThan(60);
  }
});

test("a board turns to fill a wide screen, and a short drag is asked about", async ({ page }) => {
  await openGame(page, "triangles", ["human", "human"], {
    board: JSON.parse("[[0,0],[0,400],[280,0],[150,200],[162,206]]"),
  });
  await page.setViewportSize({ width: 640, height: 360 });
  await expect.poll(async () => (await page.getByRole("application").boundingBox()).width).toBeGreaterThan(380);
  const fingers = await fingersOn(page);
  await fingers.drag(await centreOf(point(page, 3)), await centreOf(point(page, 4)));
  await expect(status(page)).toHaveText("Did you mean the line between the rings?");
  expect((await takeTurn(page, () => buttonNamed(page, "Draw this line").tap())).board.lines).toEqual([[3, 4]]);
});

test("keys cut after an undo, the wheel zooms, and a zoom outlasts the reply", async ({ page }) => {
  await openCutting(page, ["human", "easy"], 50);
  const viewBox = () => page.locator(".board > svg").getAttribute("viewBox");
  async function cutByKeys() {
    for (const key of ["5", "R"]) await page.keyboard.press(key);
    return takeTurn(page, () => page.keyboard.press("Enter"));
  }
  for (const _ of [1, 2]) await cutByKeys();
  await takeTurn(page, () => buttonNamed(page, "Undo").press("Enter"));
  expect((await cutByKeys()).board.cuts).toHaveLength(4);

  const whole = await viewBox();
  const position = { x: 60, y: 210 };
  await page.getByRole("application").hover({ position });
  await page.mouse.wheel(0, -600);
  await expect.poll(viewBox).not.toBe(whole);
  const zoomed = await viewBox();
  await takeTurn(page, () => page.getByRole("application").click({ position }));
  expect(await viewBox()).toBe(zoomed);
});

test("an undo shows neither person's drawing to the other", async ({ page }) => {
  await openGame(page, "cookies", ["human", "human"], { side: 20 });
  await buttonNamed(page, "Suggestion 2").tap();
  await buttonNamed(page, "Offer this cutter").tap();
  await page.getByText("pass the device").waitFor();
  await takeTurn(page, () => buttonNamed(page, "Undo").tap());
  await expect(page.locator('.cell-buttons [aria-pressed="true"]')).toHaveCount(0);
});

test("a home screen left open overnight moves on, and a puzzle finished after midnight counts", async ({
  page,
  context,
}) => {
  await context.clock.setFixedTime(new Date(2026, 11, 28, 23, 59));
  await page.goto("./");
  const puzzle = await context.newPage();
  await openScreen(puzzle, "/puzzles/");
  await expect(puzzle).toHaveURL(/2026-12-28/);
  await context.clock.setFixedTime(new Date(2026, 11, 29, 0, 1));
  const { move } = await callApi(puzzle, "attempt", "puzzle-20815", { today: 0 });
  await tapBoth(puzzle, move.split("-").map(Number));
  await expect(status(puzzle)).toContainText("Your streak is 1 day.");

  await context.clock.setFixedTime(new Date(2026, 11, 28, 23, 59));
  await page.reload();
  const link = page.getByRole("link", { name: "Today’s puzzle" });
  await expect(link).toHaveText("Today’s puzzle ✓1 day in a row");
  await context.clock.setFixedTime(new Date(2026, 11, 29, 8, 0));
  await expect(link).toHaveText("Today’s puzzle1 day in a row");
  await link.tap();
  await expect(page).toHaveURL(/2026-12-29/);
  await openScreen(page, "/nowhere/");
  await expect(page.getByText("There is no page at this address.")).toBeVisible();
});

test("a lesson keeps its task through an illegal try, and shows its answer until it is played", async ({
  page,
  consoleErrors,
}) => {
  await openScreen(page, "/lessons/triangles/0");
  await tapBoth(page, [1, 3]);
  await expect(status(page)).toContainText(/crosses.*Drag between two points/);
  expect(consoleErrors.splice(0).filter((error) => !error.includes("422"))).toEqual([]);

  await openScreen(page, "/lessons/cookies/1");
  await expect(status(page)).toContainText(/Change to your L.*Rotate/);
  await buttonNamed(page, "Show me").tap();
  await expect(page.locator(".marks .suggested")).toBeVisible();
  await buttonNamed(page, "Cut").tap();
  await expect(status(page)).toContainText("Right!");
});

test("a review lists the worst move first, keeps the focus, and plays on from a better move", async ({
  page,
}, info) => {
  const { rules, moves } = await playedRecord(
    info.outputPath("played"),
    "triangles",
    "random",
    "medium",
    "--points",
    "8",
    "--scoring",
    "area",
    "--seed",
    "3",
  );
  await openRatedGame(page, { game: "triangles", rules, moves });
  await openScreen(page, "/games/rated/review");
  const cards = page.locator(".mistakes ol").first().getByRole("listitem");
  await cards.first().waitFor();
  const costs = (await cards.allTextContents()).map((text) => Number(text.match(/cost ([\d,.]+)/)[1].replace(",", "")));
  expect(costs.length).toBeGreaterThan(2);
  expect(costs).toEqual(costs.toSorted((a, b) => b - a));

  const step = Number((await cards.first().textContent()).match(/\d+/)) - 1;
  await buttonNamed(cards.first(), "Try again").press("Enter");
  await expect(page.getByRole("application")).toBeFocused();
  await tapBoth(page, moves[step].split("-").map(Number));
  await buttonNamed(page, "Try again").press("Enter");
  await expect(page.getByRole("application")).toBeFocused();
  const { best } = await callApi(page, "judge", "rated", step);
  const [from, to] = best.move.split("-").map((end) => point(page, Number(end)));
  await from.dragTo(to);
  await buttonNamed(page, "Play on").tap();
  await page.getByText("Your turn").waitFor();
  const { players, board } = await stateOf(page);
  expect([players, board.lines[step].join("-")]).toEqual([["human", "easy"], best.move]);
  await takeTurn(page, () => buttonNamed(page, "Undo").tap());
  await expect(buttonNamed(page, "Undo")).toBeDisabled();
});

test("a shared board's choices stay in its address, and leave one's own alone", async ({ page }) => {
  await page.goto("./");
  await page.getByText("Options").tap();
  await radio(page, "Medium").check();
  await page.goto(BOARD_LINK);
  for (const name of ["Hard", "Count"]) await radio(page, name).check();
  await page.reload();
  for (const name of ["Hard", "Count", "Yes", "Own"]) await expect(radio(page, name)).toBeChecked();
  await page.goto("./");
  await expect(page.getByRole("radio", { name: "Cookies" })).toBeChecked();
  await expect(page.locator("summary")).toHaveText("OptionsMedium · Small");
});

test("Play rated takes the options, or says why it can't", async ({ page, consoleErrors }) => {
  await page.goto(BOARD_LINK);
  await page.getByRole("button", { name: "Play rated" }).tap();
  await expect(page.getByRole("dialog")).toContainText("A rated game has a random board");
  await buttonNamed(page, "Cancel").tap();
  expect(consoleErrors.splice(0).filter((error) => !error.includes("422"))).toEqual([]);
  await radio(page, "20").check();
  await page.getByRole("button", { name: "Play rated" }).tap();
  await page.getByRole("application").waitFor();
  const { rated, board } = await stateOf(page);
  expect([rated, board.points.length, board.scoring, board.extra_move]).toEqual([true, 20, "area", true]);
});

test("a demotion is announced", async ({ page }) => {
  await openRatedGame(page, { game: "triangles", rules: { points: SQUARE }, moves: [] }, Array(5).fill("win"));
  await callApi(page, "postAction", await stateOf(page), "resignation");
  await expect(page.locator(".result")).toContainText("Your rating is 22. You drop a level, and meet Easy again.");
});

test("with text twice as large, no screen runs off the side", async ({ page }) => {
  const session = await page.context().newCDPSession(page);
  await session.send("Page.setFontSizes", { fontSizes: { standard: 32 } });
  for (const query of ["side=other&mode=links", "game=triangles&points=other&mode=watch"]) {
    await page.goto(`./?${query}`);
    await page.getByText("Options").tap();
    await expect(page.locator("html")).toHaveCSS("font-size", "32px");
    expect(await scrollsSideways(page), query).toBe(false);
  }
  await openCutting(page, ["human", "easy"], 50);
  for (const path of [`/games/${gameId(page)}`, `/games/${gameId(page)}/review`, "/history", "/editor"]) {
    await openScreen(page, path);
    await page.locator("#screen > div").waitFor();
    expect(await scrollsSideways(page), path).toBe(false);
  }
});

test("the editor refuses a 65th point and a row of points, and undoes Clear", async ({ page }) => {
  const row = (count, y) => Array.from({ length: count }, (_, index) => `${20 * index},${y}`);
  await openScreen(page, "/editor", `board=${[0, 20, 40, 60].flatMap((y) => row(16, y)).join(";")}`);
  await page.getByRole("application").tap();
  await expect(status(page)).toContainText("at most 64 points");
  await buttonNamed(page, "Clear").tap();
  await buttonNamed(page, "Undo").tap();
  await expect(page.locator(".board .point")).toHaveCount(64);

  await page.getByRole("textbox").fill(row(4, 0).join("\n"));
  await buttonNamed(page, "Use this board").tap();
  await expect(status(page)).toContainText("all in a row");
  await expect(buttonNamed(page, "Use this board")).toBeDisabled();
});

test("a move that is slow to arrive is shown on its way", async ({ page }) => {
  await openGame(page, "triangles", ["human", "human"], { board: SQUARE });
  await page.evaluate(async () => {
    const { backend } = await import(new URL("api.js", document.querySelector("script").src));
    const [{ send }, held] = [backend, new Promise((resolve) => (window.release = resolve))];
    backend.send = (...request) => held.then(() => send(...request));
  });
  await tapBoth(page, [0, 1]);
  await expect(status(page)).toHaveText("Your move is on its way…");
  await expect(page.locator(".line.sending")).toHaveCount(1);
  await page.evaluate(() => window.release());
  await expect(page.locator(".line.sending")).toHaveCount(0);
  await expect(status(page)).toContainText("Player 2 to move");
});

test("a game that was imported is listed once after its backup is restored", async ({ page }) => {
  const record = {
    format: 1,
    game: "triangles",
    rules: { points: SQUARE },
    moves: [],
    players: ["human", "easy"],
    rated: true,
  };
  await restore(page, record);
  await openRatedGame(page, record);
  expect((await callApi(page, "listGames", null)).games).toMatchObject([{ id: "rated" }]);
});

test("a puzzle that was solved a day early is ticked, and counts for the streak", async ({ page }) => {
  await page.clock.setFixedTime(new Date(2026, 11, 27, 12));
  await openScreen(page, "/puzzles/2026-12-28");
  const { move } = await callApi(page, "attempt", "puzzle-20815", { today: 0 });
  await tapBoth(page, move.split("-").map(Number));
  await expect(status(page)).toContainText("Right!");
  await page.clock.setFixedTime(new Date(2026, 11, 28, 12));
  await page.goto("./");
  await expect(page.getByRole("link", { name: "Today’s puzzle" })).toHaveText("Today’s puzzle ✓1 day in a row");
});

test("a selection ends with its turn", async ({ page }) => {
  await openGame(page, "triangles", ["human", "human"], { board: SQUARE });
  await point(page, 3).tap();
  await expect(page.locator(".ring.selected")).toHaveCount(1);
  await takeTurn(page, async () => callApi(page, "postAction", await stateOf(page), "moves", "0-1"));
  await expect(page.locator(".ring.selected")).toHaveCount(0);
});

test("playing on from a dealt game remembers the deal", async ({ page }) => {
  await openGame(page, "cookies", ["human", "easy"], { side: 20 }, { deal: true });
  await openScreen(page, `/games/${gameId(page)}/review`);
  await buttonNamed(page, "Play on from here").tap();
  await buttonNamed(page.getByRole("dialog"), "Play").press("Enter");
  await page.getByText("Your turn").waitFor();
  await buttonNamed(page, "Rules").tap();
  await expect(page.getByRole("dialog")).toContainText("You are each dealt");
});

test("Try again takes a move that is better, though not the best", async ({ page }) => {
  const board = JSON.parse("[[0,0],[90,0],[70,50],[10,80],[40,30]]");
  await openGame(page, "triangles", ["human", "human"], { board, scoring: "area" });
  await dragLine(page, 0, 1);
  const { id } = await dragLine(page, 0, 4);
  const { moves } = await callApi(page, "analyse", id, { moves: 9, ms: 2000 });
  const [best, worst] = [moves[0], moves.at(-1)].map(({ outlook }) => outlook.margin);
  const middling = moves.find(({ outlook }) => outlook.margin < best && outlook.margin > worst);
  const ends = ({ move }) => move.split("-").map(Number);
  await dragLine(page, ...ends(moves.at(-1)));
  await openScreen(page, `/games/${id}/review`);
  await buttonNamed(page.locator(".mistakes li", { hasText: "Move 3" }), "Try again").press("Enter");
  await page.getByRole("heading", { name: "Move 3 again" }).waitFor();
  await tapBoth(page, ends(middling));
  await expect(status(page)).toHaveText(/^That’s better!.*Another move is better still\.$/);
});
