import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { buttonNamed, callApi, expectAccessible, PHONE, PROGRAM, startProgram, test } from "./fixtures.js";

const NAME = "<img src=x>é";
/** As the first player it marks a line, draws another, and then crashes. */
const BOT = `import sys
for line in sys.stdin:
    if line.startswith("lionshare"): print("ready", flush=True)
    if line.startswith("played"): 1 / 0
    if line.startswith("go"): print("<b>thinking\\nmark 1-2 7-9 x\\nmove 0-1", flush=True)
`;

test.use(PHONE);

function playTournament(folder, ...words) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "bot.py"), BOT);
  const outputs = ["--db", "games.db", "--out", "games.jsonl", "--site", "site"];
  execFileSync(PROGRAM, ["tournament", ...words, ...outputs, "--seed", "1"], { cwd: folder, stdio: "ignore" });
  return readFileSync(join(folder, "games.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

for (const rules of [
  ["cookies", "--side", "14"],
  ["triangles", "--points", "9", "--scoring", "area", "--extra-move"],
])
  test(`a site of ${rules[0]} leads from the disk to a replay`, async ({ page }, { outputDir }) => {
    const { score, moves } = playTournament(outputDir, ...rules, `${NAME}=easy`, "medium", "--games", "21").at(-1);
    await page.goto(pathToFileURL(join(outputDir, "site/index.html")).href);
    await page.getByRole("link", { name: NAME }).click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(NAME);
    await page.goBack();
    await page.locator(".cross-table a").first().click();
    await page.getByRole("link", { name: "#21" }).click();
    await expect(page.locator(".scores b")).toHaveText(score.map((points) => points.toLocaleString("en")));
    await expect(page.getByRole("status")).toContainText(moves.at(-1));
    await buttonNamed(page, "Back").tap();
    await expect(page.getByRole("status")).toContainText(moves.at(-2));
    await page.locator("#board").tap();
    await expect(page.locator("#place")).toHaveText(/^(Row|Point) \d/);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  });

test("every game has its card, its styles and its replay", async ({ page, baseURL }, { outputDir }) => {
  await page.goto("./");
  const games = Object.keys((await callApi(page, "getCatalog")).ladders);
  expect(games.length).toBeGreaterThan(1);
  for (const game of games) {
    await page.goto(baseURL);
    await expect(page.locator(`[name=game][value=${game}]`), "games/index.js lists it").toHaveCount(1);
    await expect(page.locator(`link[href$="${game}/board.css"]`), "index.html has its styles").toHaveCount(1);
    const [{ score }] = playTournament(join(outputDir, game), game, "random", "easy");
    await page.goto(pathToFileURL(join(outputDir, game, "site/index.html")).href);
    await page.locator(".cross-table a").first().click();
    await page.getByRole("link", { name: "#1" }).click();
    const points = score.map((it) => it.toLocaleString("en"));
    await expect(page.locator(".scores b"), "site/replay.js draws it").toHaveText(points);
  }
});

test("view filters a tournament, shows what a bot printed, and keeps the place", async ({ page }, { outputDir }) => {
  const rules = ["triangles", "--points", "3", "--clearance", "0"];
  playTournament(outputDir, ...rules, "mine=cmd:python3 bot.py", "easy", "random");
  const bot = `mine=cmd:python3 '${join(outputDir, "bot.py")}'`;
  const server = await startProgram(["view", join(outputDir, "games.db"), "--bot", bot]);
  try {
    await page.goto(server.url);
    await expectAccessible(page);
    await page.getByRole("link", { name: "Forfeits" }).click();
    await expect(page.getByRole("listitem")).toHaveCount(4);
    await page.getByLabel("Player").selectOption("random");
    await page.getByRole("link", { name: "#1" }).click();
    await expect(page.getByText("ZeroDivisionError").first()).toBeVisible();
    await buttonNamed(page, "Back").tap();
    await expect(page.locator(".printouts")).toContainText("<b>thinking");
    await expect(page.locator(".marks .printed")).toHaveCount(1);
    await page.goBack();
    await expect(page.getByRole("listitem")).toHaveCount(2);

    await page.getByRole("link", { name: "#1" }).click();
    await buttonNamed(page, "Back").tap();
    await buttonNamed(page, "Play on from here").tap();
    await page.getByRole("radiogroup", { name: "Player" }).getByRole("radio", { name: "mine" }).check();
    await buttonNamed(page, "Play").click();
    await expect(page.locator(".result")).toContainText("ZeroDivisionError");
  } finally {
    await server.stop();
  }
});
