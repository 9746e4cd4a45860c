// What only the offline app has: its cache, its updates, its storage and its workers.

import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { appendFile, cp, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import {
  buttonNamed,
  callApi,
  gameId,
  openCutting,
  openGame,
  openScreen,
  PHONE,
  point,
  stateOf,
  takeTurn,
  tapBoth,
  test,
} from "./fixtures.js";
import { OFFLINE_APP } from "./static-host.js";

const TARGET = resolve(process.env.CARGO_TARGET_DIR ?? "target");

test.use(PHONE);

async function install(page) {
  await page.goto("./");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
}

async function playALine(page) {
  const [from, to] = (await stateOf(page)).board.legal[0].map((end) => point(page, end));
  return takeTurn(page, () => from.dragTo(to));
}

/** The builds that the page's files came from. */
const buildsInUse = (page) =>
  page.evaluate(() => [
    ...new Set(performance.getEntriesByType("resource").flatMap(({ name }) => name.match(/lionshare-\w{12}/) ?? [])),
  ]);

/** Builds the app into a folder from changed sources, and gives the build's name. */
async function publishAnotherBuild(folder, scratch) {
  await cp("page", scratch, { recursive: true });
  await appendFile(join(scratch, "assets/js/main.js"), "window.isNewBuild = true;\n");
  const module = join(TARGET, "wasm/wasm32-unknown-unknown/wasm/lionshare_wasm.wasm");
  const learned = ["cookies", "triangles"]
    .map((game) => `crates/${game}/src/engine/learned`)
    .flatMap((learnedFolder) => readdirSync(learnedFolder).map((name) => join(learnedFolder, name)));
  execFileSync(join(TARGET, "debug/lionshare-packager"), [scratch, module, folder, ...learned]);
  return (await readdir(folder)).find((name) => name.startsWith("lionshare-"));
}

/** Has the browser look for an update, and gives the state in which that ends. */
function update(page) {
  return page.evaluate(async () => {
    const registration = await (await navigator.serviceWorker.ready).update();
    const worker = registration.installing ?? registration.waiting;
    while (worker.state === "installing") await new Promise((resolve) => (worker.onstatechange = resolve));
    return worker.state;
  });
}

test.describe("before it is installed", () => {
  test.use({ serviceWorkers: "block" });

  test("its first screen is small", async ({ page, host }) => {
    await page.goto("./");
    await page.locator("form .primary").waitFor();
    await page.waitForLoadState("networkidle");
    expect([...host.served.keys()].filter((path) => path.endsWith(".wasm"))).toHaveLength(1);
    const size = [...host.served.values()].reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
    expect(size).toBeLessThan(900_000);
  });

  test("a game that can't fetch the learned files says so, and starts once it can", async ({ page, context }) => {
    await context.route("**/learned.json", (route) => route.abort());
    await page.goto("./");
    await page.locator("form .primary").tap();
    await expect(page.getByText("Go online, and open it again")).toBeVisible();
    await context.unrouteAll();
    await page.locator("form .primary").tap();
    await expect(page).toHaveURL(/games\//);
  });
});

test("it is installable, and after one visit it plays both games with no host", async ({ page, host }) => {
  await install(page);
  const session = await page.context().newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

  host.stop();
  await session.send("Network.clearBrowserCache");
  await openGame(page, "triangles", ["human", "engine"], { points: 12 });
  expect((await playALine(page)).step).toBe(2);
  await openCutting(page, ["human", "easy"], 20);
  await buttonNamed(page, "Hint").tap();
  expect((await takeTurn(page, () => buttonNamed(page, "Cut").tap())).board.cuts).toHaveLength(2);
  await openScreen(page, `/games/${gameId(page)}/review`);
  await expect(page.locator(".outlook")).toContainText("about");
  await openScreen(page, "/editor");
  await expect(page.getByRole("heading", { name: "Your own board" })).toBeVisible();
});

test("an update arrives whole or not at all, waits for a game to be left, and keeps it", async ({
  page,
  context,
  host,
}, info) => {
  await install(page);
  await openGame(page, "triangles", ["human", "easy"], { points: 12 });
  const [[oldBuild], gameUrl] = [await buildsInUse(page), page.url()];
  const newBuild = await publishAnotherBuild(host.folder, info.outputPath("sources"));
  expect(newBuild).not.toBe(oldBuild);

  // The host has only a part of the new build: one file is stale, or missing.
  for (const path of [join(host.folder, newBuild, "js/main.js"), join(host.folder, "index.html")]) {
    const whole = await readFile(path);
    await (path.endsWith(".js") ? writeFile(path, "") : rm(path));
    expect(await update(page)).toBe("redundant");
    await writeFile(path, whole);
  }
  expect(await update(page)).toBe("installed");

  // Neither a reload nor the home screen in a second tab brings it into the game.
  const second = await context.newPage();
  await second.goto("./");
  await buttonNamed(second, "Play").waitFor();
  expect(await buildsInUse(second)).toEqual([oldBuild]);
  await second.close();
  await page.reload();
  const { board } = await playALine(page);
  expect(await buildsInUse(page)).toEqual([oldBuild]);

  host.stop();
  await page.getByRole("link", { name: "Lionshare" }).tap();
  await page.waitForFunction(() => window.isNewBuild);
  await page.goto(gameUrl);
  await expect(page.locator(".lines > *")).toHaveCount(board.lines.length);
  expect(await buildsInUse(page)).toEqual([newBuild]);
});

const clearCaches = (page, pattern = "") =>
  page.evaluate(async (pattern) => {
    for (const name of await caches.keys()) if (name.includes(pattern)) await caches.delete(name);
  }, pattern);

/** Waits until a build is whole in the cache, and its page is the one in use. */
function untilCached(page, build) {
  const isInUse = () =>
    page.evaluate(
      async (build) =>
        (await (await caches.match("in-use"))?.text())?.includes(build) &&
        Boolean(await caches.match(`${build}/js/main.js`)),
      build,
    );
  return expect.poll(isInUse).toBe(true);
}

for (const [lost, pattern, isUpdated] of [
  ["its caches", "", false],
  ["its files", " lionshare-", false],
  ["its caches", "", true],
  ["its files", " lionshare-", true],
])
  test(`one visit heals an app that has lost ${lost}${isUpdated ? " before an update" : ""}`, async ({
    page,
    host,
  }, info) => {
    await install(page);
    await openGame(page, "triangles", ["human", "easy"], { points: 12 });
    await playALine(page);
    const [[oldBuild], gameUrl] = [await buildsInUse(page), page.url()];
    await clearCaches(page, pattern);
    const build = isUpdated ? await publishAnotherBuild(host.folder, info.outputPath("sources")) : oldBuild;
    await page.reload();
    await expect(page.locator(".lines > *")).toHaveCount(2);
    await untilCached(page, build);

    host.stop();
    await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
    await page.goto(gameUrl);
    expect((await playALine(page)).step).toBe(4);
  });

test("the second release's app updates to this one, with its games", async ({ page, host }) => {
  await rm(host.folder, { recursive: true });
  await mkdir(host.folder);
  execFileSync("tar", ["-xzf", "browser-tests/data/second-release/app.tar.gz", "-C", host.folder]);
  await install(page);
  await openGame(page, "cookies", undefined, { side: 20 });
  await callApi(page, "postAction", await stateOf(page), "resignation");
  await openGame(page, "triangles", ["human", "easy"], { points: 12 });
  const [state, gameUrl, [oldBuild]] = [await playALine(page), page.url(), await buildsInUse(page)];
  const overview = () => Promise.all([callApi(page, "listGames", null), callApi(page, "getCatalog")]);
  const before = await overview();

  await rm(host.folder, { recursive: true });
  await cp(OFFLINE_APP, host.folder, { recursive: true });
  const build = (await readdir(host.folder)).find((name) => name.startsWith("lionshare-"));
  expect(build).not.toBe(oldBuild);
  expect(await update(page)).toBe("installed");
  host.stop();
  await page.getByRole("link", { name: "Lionshare" }).tap();
  await page.getByRole("radio", { name: "Play by link", includeHidden: true }).waitFor({ state: "attached" });
  await page.goto(gameUrl);
  await page.getByRole("application").waitFor();
  expect(await buildsInUse(page)).toEqual([build]);
  expect(await overview()).toMatchObject(before);
  expect(await stateOf(page)).toMatchObject(state);
  expect((await playALine(page)).step).toBe(4);
});

test("a connection to the storage that is lost, even in a transaction, is opened again", async ({ page }) => {
  await page.addInitScript(() => {
    const { get } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.get = function (key) {
      window.database = this.transaction.db;
      if (window.database === window.lost)
        throw new DOMException("Connection to Indexed Database server lost", "UnknownError");
      return get.call(this, key);
    };
  });
  await openGame(page, "triangles", ["human", "easy"], { points: 12 });
  await page.evaluate(() => window.database.close());
  await playALine(page);
  await page.evaluate(() => (window.lost = window.database));
  expect((await playALine(page)).step).toBe(4);
});

test("two tabs follow one game, and of two moves at once only one is made", async ({ page, context }) => {
  await openGame(page, "triangles", ["human", "human"], { points: 12 });
  const second = await context.newPage();
  await second.goto(page.url());
  const state = await playALine(page);
  await expect(second.locator(".lines > *")).toHaveCount(1);

  const send = (tab, line) =>
    tab.evaluate(
      async ([state, move]) => {
        const api = await import(new URL("api.js", document.querySelector("script").src));
        return api.postAction(state, "moves", move).then(
          () => "made",
          (error) => api.isConflict(error) && "stale",
        );
      },
      [state, line.join("-")],
    );
  const answers = await Promise.all([page, second].map((tab, index) => send(tab, state.board.legal[index])));
  expect(answers.toSorted()).toEqual(["made", "stale"]);
  expect((await stateOf(page)).board.lines[1]).toEqual(state.board.legal[answers.indexOf("made")]);
});

test("a move that was shown outlives a killed tab", async ({ page, context }) => {
  await openGame(page, "triangles", ["human", "human"], { points: 12 });
  const url = page.url();
  await tapBoth(page, (await stateOf(page)).board.legal[0]);
  await page.locator(".lines > *").waitFor({ state: "attached" });
  (await context.newCDPSession(page)).send("Page.crash").catch(() => {});
  await page.waitForEvent("crash");
  const next = await context.newPage();
  await next.goto(url);
  await expect(next.locator(".lines > *")).toHaveCount(1);
});

test("a move that can't be stored is not shown as made", async ({ page }) => {
  await page.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...values) {
      if (window.isFull) throw new DOMException("", "QuotaExceededError");
      return put.apply(this, values);
    };
    navigator.storage.persist = async () => (window.wasAskedToPersist = true);
  });
  await openGame(page, "triangles", ["human", "human"], { points: 12 });
  const [line] = (await stateOf(page)).board.legal;
  await page.evaluate(() => (window.isFull = true));
  await tapBoth(page, line);
  await expect(page.getByRole("status")).toContainText("not saved, because this device’s storage is full");
  await expect(page.locator(".lines > *")).toHaveCount(0);
  await page.evaluate(() => (window.isFull = false));
  expect((await playALine(page)).step).toBe(1);
  expect(await page.evaluate(() => window.wasAskedToPersist)).toBe(true);
});

test("a browser that refuses storage is told so", async ({ page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  await page.goto("./");
  await expect(page.getByText("doesn’t let Lionshare keep games")).toBeVisible();
});

test("the page answers while the engine thinks, and a pause ends its worker", async ({ page }) => {
  await openGame(page, "cookies", ["engine", "engine"], { side: 50 });
  const pauseDuringSearch = async () => {
    const ended = Promise.any(page.workers().map((worker) => worker.waitForEvent("close", { timeout: 3000 })));
    await buttonNamed(page, "Pause").tap();
    await ended.finally(() => buttonNamed(page, "Resume").tap());
  };
  // A pause may also fall between two searches.
  await expect(pauseDuringSearch).toPass({ timeout: 40_000 });
});
