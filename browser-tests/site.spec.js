import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { buttonNamed, callApi, expectAccessible, PHONE, PROGRAM, startProgram, test } from "./fixtures.js";
import { startStaticHost } from "./static-host.js";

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
    await expect(page.locator(".score")).toHaveText(score.map((points) => points.toLocaleString("en")));
    await expect(page.locator("#move")).toContainText(moves.at(-1));
    await buttonNamed(page, "Back").tap();
    await expect(page.locator("#move")).toContainText(moves.at(-2));
    await page.locator("#board").tap();
    await expect(page.locator("#place")).toHaveText(/^(Row|Point) \d/);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  });

for (const [place, ...rules] of [
  ["the disk", "cookies", "--side", "20"],
  ["a host", "triangles", "--points", "22", "--scoring", "area"],
])
  test(`a replay from ${place} explains ${rules[0]} as the program does`, async ({ page }, { outputDir }) => {
    const [record] = playTournament(outputDir, ...rules, "random", "medium", "--games", "1", "--random-opening", "2");
    const review = JSON.parse(execFileSync(PROGRAM, ["review", "games.db", "--json"], { cwd: outputDir }));
    const host = await startStaticHost(join(outputDir, "site"));
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(`${place === "a host" ? host.url : `${pathToFileURL(host.folder)}/`}index.html`);
    await page.getByRole("link", { name: "All games" }).click();
    await page.getByLabel("Hide the results").check();
    await expect(page.getByRole("listitem")).toHaveText("#1randomagainstmedium");
    await page.getByRole("link", { name: "#1" }).click();

    await expect(page.locator(".score")).toHaveText(["0", "0"]);
    await expect(page.locator("body")).not.toContainText("won");
    await expect(buttonNamed(page, "Explain this game")).toBeInViewport({ ratio: 1 });
    await buttonNamed(page, "Play").tap();
    await expect(page.locator("#move")).toContainText(record.moves[record.opening[1] + 2]);
    await buttonNamed(page, "Pause").tap();
    const downloading = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download the record" }).click();
    const { seed, ...unseeded } = record;
    expect(JSON.parse(readFileSync(await (await downloading).path(), "utf8"))).toMatchObject(unseeded);
    expect(requests.filter((url) => url.includes("engine"))).toEqual([]);

    await buttonNamed(page, "Explain this game").tap();
    const cards = page.locator(".mistakes ol").first().getByRole("listitem");
    await expect(cards).toHaveCount(5, { timeout: 50_000 });
    const known = review.mistakes.map(({ step, loss, exact, explanation }) => {
      const cost = exact ? loss.toLocaleString("en") : `about ${Math.round(loss).toLocaleString("en")}`;
      return `Move ${step + 1} cost ${cost}. ${explanation.replace("the opponent", "medium")}Show`;
    });
    const shown = (await cards.allTextContents()).map((text) =>
      text.replace(/ points?(, and changed the result)?/, ""),
    );
    const stale = "scripts/build-site-engine brings the site's engine up to date";
    expect(shown.filter((text) => known.includes(text)).length, stale).toBeGreaterThan(2);
    const worst = review.mistakes.find(({ exact }) => !exact);
    expect(shown, stale).toContain(known[review.mistakes.indexOf(worst)]);
    await expect(page.locator("#verdict"), stale).toContainText(
      review.draft ? `${Math.round(Math.abs(review.draft))} ` : "",
    );
    await cards.first().getByRole("button").tap();
    await expect(page.locator(".marks .suggested")).toBeInViewport();
    // From the disk, the checker may not read the styles.
    if (place === "a host") await expectAccessible(page);

    await page.goto(page.url().replace("step=0", `step=${record.opening[1] + 1}`));
    await expect(page.locator("#status")).toContainText("The referee made it");
    host.stop();
  });

test("a class's site draws an illegal move, and its live game shows both clocks", async ({ page }, { outputDir }) => {
  mkdirSync(join(outputDir, "submissions"), { recursive: true });
  const slow = BOT.replace("1 / 0", "pass").replace('print("<b>', '__import__("time").sleep(2); print("<b>');
  writeFileSync(join(outputDir, "submissions/red.py"), slow);
  const round =
    "name = 'one'\ngame = 'triangles'\npoints = 3\nclearance = 0\ngames = 2\ntime = 9\nreferences = ['easy']";
  writeFileSync(join(outputDir, "class.toml"), `[[round]]\n${round}`);
  execFileSync(PROGRAM, ["class", "run", outputDir], { stdio: "ignore" });
  await page.goto(`${pathToFileURL(join(outputDir, "site/rounds/one/replay.html"))}#pair=0-1&game=2`);
  await expect(page.locator(".marks .illegal")).toBeAttached();
  await expect(page.locator("#private-log")).toContainText("Game 2 against easy");
  await buttonNamed(page, "Back").tap();
  await expect(page.locator(".marks .illegal")).toHaveCount(0);
  await expect(page.locator("#private-log")).toBeHidden();

  const show = await startProgram(["class", "show", outputDir, "red", "easy", "--pause", "0.1"], []);
  try {
    await page.goto(show.url);
    await expect(page.getByRole("timer")).toHaveText([/^0:0(8\.[0-6]|7)/, "0:09.0"]);
    await expect(page.locator(".status")).toContainText('red forfeited: it made the illegal move "0-1"');
    await expect(page.locator("body")).not.toContainText("thinking");
  } finally {
    // An open page would ask the stopped server for the next game, and log an error.
    await page.close();
    await show.stop();
  }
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
    await expect(page.locator(".score"), "site/boards.js draws it").toHaveText(points);
    await buttonNamed(page, "Explain this game").tap();
    await expect(page.locator(".lead").first(), "scripts/build-site-engine gives it an engine").toBeAttached();
  }
});

test("view reviews a game from the seat that it is given", async ({ page }, { outputDir }) => {
  playTournament(outputDir, "triangles", "--points", "7", "medium", "random");
  const server = await startProgram(["view", join(outputDir, "games.db"), "--record", "1", "--seat", "1"]);
  try {
    await page.goto(server.url);
    await expect(page.locator(".mistakes h2").first()).toContainText("random");
  } finally {
    await page.close();
    await server.stop();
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
    // A page that outlived its server would log its next request as an error.
    await page.close();
    await server.stop();
  }
});
