import { expect } from "@playwright/test";
import { buttonNamed, expectAccessible, test } from "./fixtures.js";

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

test("two players can be watched to the end", async ({ page }) => {
  await page.goto("/?game=triangles&board=0,0;90,0;90,90;0,90&mode=watch");
  await buttonNamed(page, "Watch").click();
  await expect(page.getByRole("heading", { name: "Engine wins" })).toBeVisible({ timeout: 20_000 });
});

test("an imported record keeps its names as text, and gives a picture", async ({ page }) => {
  const rules = {
    points: [
      [0, 0],
      [9, 0],
      [0, 9],
    ],
    scoring: "count",
    clearance: 0,
    extra_move: false,
  };
  const record = { format: 1, game: "triangles", rules, players: ["<img src=x>", "b"], moves: ["0-1", "1-2", "0-2"] };
  await page.goto("/history");
  await page
    .getByLabel("A file of records")
    .setInputFiles({ name: "one.json", mimeType: "text/plain", buffer: Buffer.from(JSON.stringify(record)) });
  await expect(page.getByRole("status")).toHaveText("Imported 1 record.");
  await expectAccessible(page);
  await page.getByRole("link", { name: "<img src=x> against b" }).click();
  await expect(page.getByRole("status")).toContainText("<img src=x> wins");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Save picture" }).click(),
  ]);
  expect(Buffer.concat(await (await download.createReadStream()).toArray()).toString()).toContain("<svg");
});
