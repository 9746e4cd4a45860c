import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdir, mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { OFFLINE_APP, startStaticHost } from "./static-host.js";

export const PROGRAM = resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug", "lionshare");

async function printedUrl(server) {
  for await (const line of createInterface(server.stdout)) {
    const url = line.match(/http:\S+/);
    if (url) return url[0];
  }
  throw new Error("lionshare ended without printing its URL");
}

/** Starts a command that serves the app. */
export async function startProgram(words, port = ["--port", "0"]) {
  const server = spawn(PROGRAM, [...words, ...port, "--no-open"], { stdio: ["ignore", "pipe", "ignore"] });
  const closed = once(server, "exit");
  async function stop() {
    server.kill();
    await closed;
  }
  return { url: await printedUrl(server), stop };
}

/** Starts the program on a new folder. */
export async function startServer(...options) {
  const data = await mkdtemp(join(tmpdir(), "lionshare-"));
  const { url, stop } = await startProgram(["serve", "--data", data, ...options]);
  return { url, stop: () => stop().then(() => rm(data, { recursive: true })) };
}

/** Gives each test a server or a copy of the offline app, and fails it on any error in the console. */
export const test = base.extend({
  isOffline: [false, { option: true }],
  host: async ({ isOffline }, use, { outputDir }) => {
    if (isOffline) await cp(OFFLINE_APP, outputDir, { recursive: true });
    const host = isOffline ? await startStaticHost(outputDir) : await startServer();
    await use(host);
    await host.stop();
  },
  /** Gives a page in another person's browser, with an app of its own unless it is given an address. */
  otherDevice: async ({ browser, isOffline, host, consoleErrors }, use) => {
    const stops = [];
    await use(async (baseURL) => {
      const own = baseURL || isOffline ? undefined : await startServer();
      const context = await browser.newContext({ ...PHONE, baseURL: baseURL ?? own?.url ?? host.url });
      stops.push(() => context.close().then(own?.stop));
      const page = await context.newPage();
      collectErrors(page, consoleErrors);
      return page;
    });
    for (const stop of stops) await stop();
  },
  baseURL: ({ host }, use) => use(host.url),
  consoleErrors: [
    async ({ page }, use) => {
      const errors = collectErrors(page);
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

/** Returns a list that collects a page's errors from now on. */
function collectErrors(page, errors = []) {
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  return errors;
}

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };

export const buttonNamed = (page, name) => page.getByRole("button", { name, exact: true });

export const scrollsSideways = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

export const point = (page, index) => page.locator(".board .point").nth(index);

export async function tapBoth(page, ends) {
  for (const end of ends) await point(page, end).tap();
}

export async function expectAccessible(page) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    // The other mode opens a second page, which only frames from other origins need.
    expect((await new AxeBuilder({ page }).setLegacyMode().analyze()).violations).toEqual([]);
  }
}

/** Starts a game from the first screen, with the choices that have these labels. */
export async function startGame(page, ...labels) {
  await page.goto("./");
  await page.getByText("Options").click();
  for (const name of labels) await page.getByRole("radio", { name }).first().check();
  await page.locator("form .primary").click();
  await expect(page.locator(".player.awaited").first()).toBeVisible();
}

/** Calls a function of the page's own `api.js`, which works in both builds. */
export function callApi(page, name, ...values) {
  return page.evaluate(
    async ([name, values]) => {
      const api = await import(new URL("api.js", document.querySelector("script").src));
      return api[name](...values);
    },
    [name, values],
  );
}

export async function openScreen(page, path, query = "") {
  if (page.url() === "about:blank") await page.goto("./");
  await page.goto(await callApi(page, "screenUrl", path, query));
}

/** Starts a game without the form, and waits for its screen. */
export async function openGame(page, game, players, options, more = {}) {
  await page.goto("./");
  await page.locator("form").waitFor();
  // The call leaves the page, and sometimes does so before its answer gets here.
  await callApi(page, "openNewGame", { game, players, options, ...more }).catch((error) => {
    if (!error.message.includes("Execution context was destroyed")) throw error;
  });
  await page.locator(".game-screen").waitFor();
}

/** The record of a game that the program plays. */
export async function playedRecord(folder, ...words) {
  await mkdir(folder, { recursive: true });
  const path = join(folder, "game.json");
  await rm(path, { force: true });
  execFileSync(PROGRAM, ["match", ...words, "--games", "1", "--out", path], { stdio: "ignore" });
  return JSON.parse(await readFile(path, "utf8"));
}

/** Merges a file with these lines, and gives its games' ids. */
export async function restore(page, ...lines) {
  await page.goto("./");
  await page.locator("form").waitFor();
  return page.evaluate(
    async (text) => {
      const api = await import(new URL("api.js", document.querySelector("script").src));
      return (await api.importFile(new Blob([text]))).ids;
    },
    lines.map((line) => JSON.stringify(line)).join("\n"),
  );
}

/** Opens a rated game against `easy` from a record, after earlier ones with these outcomes. */
export async function openRatedGame(page, { game, rules, moves }, outcomes = []) {
  const ladder = outcomes.map((outcome, index) => ({ rated: { id: `r${index}`, game, started_us: index, outcome } }));
  const stored = {
    id: "rated",
    started_us: outcomes.length,
    is_over: false,
    private: { players: ["human", "easy"], seed: 1, revision: 0, sealed: [null, null], undone: [], invite: null },
    record: { format: 1, game, rules, moves, players: ["human", "easy"], rated: true },
  };
  await restore(page, { lionshare_backup: 1 }, ...ladder, { game: stored }, { end: true });
  await openScreen(page, "/games/rated");
  await page.getByRole("application").waitFor();
}

export const status = (page) => page.getByRole("status").first();

export const gameId = (page) => decodeURIComponent(page.url()).match(/games\/(\w+)/)[1];

/** The state of the page's game, as it is stored. */
export const stateOf = (page) => callApi(page, "getState", gameId(page));

/** Opens cookies after a draft in which seat 0 has taken stairs. No level that is easier than `hard` offers them. */
export async function openCutting(page, players, side) {
  await openGame(page, "cookies", players, { side });
  let state = await stateOf(page);
  while (state.board.suggestions.length > 0) {
    const offer = state.board.suggestions[state.seat === 0 ? 2 : 0].join(";");
    const isMine = state.awaited.includes(state.seat);
    state = await (isMine ? callApi(page, "postAction", state, "moves", offer) : callApi(page, "waitForChange", state));
  }
  await page.getByRole("application").waitFor();
}

export async function downloadedFile(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).click()]);
  return Buffer.concat(await (await download.createReadStream()).toArray());
}

export function importFile(page, buffer) {
  return page.getByLabel("a file of records").setInputFiles({ name: "games.jsonl", mimeType: "text/plain", buffer });
}

/** Does something with `act`, and waits until the computer has answered or the game is over. */
export async function takeTurn(page, act) {
  const revision = await page.locator(".game-screen").getAttribute("data-revision");
  await act();
  await page.locator(`.game-screen:not([data-revision="${revision}"]):not(:has(.thinking))`).waitFor();
  return stateOf(page);
}

/** Checks the score and the result that the page shows, in a game where the person had the first seat. */
export async function expectResult(page, { score: [mine, theirs] }) {
  await expect(page.locator(".score")).toHaveText([String(mine), String(theirs)]);
  const title = [`You lost by ${theirs - mine}`, "A draw", `You won by ${mine - theirs}!`][
    Math.sign(mine - theirs) + 1
  ];
  await expect(page.getByRole("heading", { name: title })).toBeVisible();
}
