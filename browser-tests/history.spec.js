import { expect } from "@playwright/test";
import {
  buttonNamed,
  callApi,
  downloadedFile,
  importFile,
  openGame,
  openScreen,
  PHONE,
  startServer,
  stateOf,
  takeTurn,
  tapBoth,
  test,
} from "./fixtures.js";

test.use(PHONE);

const rows = (page) => page.locator(".game-list li");

test("a backup moves to a server and back, with its dates, its ladder and its unfinished games", async ({ page }) => {
  await openGame(page, "triangles", undefined, { points: 12 });
  await callApi(page, "postAction", await stateOf(page), "resignation");
  await openGame(page, "triangles", ["human", "human"], { points: 5 });
  const [first] = (await stateOf(page)).board.legal;
  const { id, board } = await takeTurn(page, () => tapBoth(page, first));
  await openScreen(page, "/history");
  const backup = await downloadedFile(page, "Back up");

  const other = await startServer();
  const api = `${other.url}api`;
  await page.request.post(`${api}/backup`, { data: backup });
  expect(await (await page.request.get(`${api}/games`)).json()).toEqual(await callApi(page, "listGames", null));
  await page.request.post(`${api}/games/${id}/moves`, {
    data: { seat: 1, revision: 1, move: board.legal[0].join("-") },
  });
  const further = await (await page.request.get(`${api}/backup`)).body();
  await other.stop();

  await rows(page).last().getByRole("button").tap();
  await buttonNamed(page.getByRole("dialog"), "Delete").tap();
  await expect(rows(page)).toHaveCount(1);
  await importFile(page, further);
  await expect(page.getByRole("status")).toHaveText("Added 1 game. Brought 1 up to date.");
  await importFile(page, further);
  await expect(page.getByRole("status")).toHaveText("Added 0 games. You already had 2.");
  await expect(page.getByText("1 rated game.")).toBeVisible();
  await rows(page).first().getByRole("link").tap();
  await expect(page.locator(".lines > *")).toHaveCount(2);
  await expect(page.getByRole("status")).toContainText("Player 1 to move");
});

test("a damaged file adds nothing, and a double click lists older games once", async ({ page, consoleErrors }) => {
  const record = (size) => `{"format":1,"game":"triangles","rules":{"points":[[0,0],[9,0],[0,${size}]]},"moves":[]}\n`;
  const file = Array.from({ length: 250 }, (_, index) => record(index + 1)).join("");
  await openScreen(page, "/history");
  await importFile(page, Buffer.from(`${file}{"format":1}`));
  await expect(page.getByRole("status")).toContainText("record 251");
  expect((await callApi(page, "listGames", null)).games).toEqual([]);
  expect(consoleErrors.splice(0).filter((error) => !error.includes("422"))).toEqual([]);

  await importFile(page, Buffer.from(file));
  await expect(rows(page)).toHaveCount(40);
  await buttonNamed(page, "Older games").evaluate((button) => [button.click(), button.click()]);
  await expect(rows(page)).toHaveCount(80);
  await buttonNamed(page, "Older games").click();
  await expect(rows(page)).toHaveCount(120);
  expect(
    new Set(
      await rows(page)
        .getByRole("link")
        .evaluateAll((links) => links.map(({ href }) => href)),
    ).size,
  ).toBe(120);
});
