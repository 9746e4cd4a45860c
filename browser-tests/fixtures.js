import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

const PROGRAM = resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug", "lionshare");

async function printedUrl(server) {
  for await (const line of createInterface(server.stdout)) {
    const url = line.match(/http:\S+/);
    if (url) return url[0];
  }
  throw new Error("lionshare ended without printing its URL");
}

/** Gives each test a server of its own, and fails it on any error in the console. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  baseURL: async ({}, use) => {
    const data = await mkdtemp(join(tmpdir(), "lionshare-"));
    const server = spawn(PROGRAM, ["serve", "--port", "0", "--data", data, "--no-open"], {
      stdio: ["ignore", "pipe", "ignore"],
    });
    const closed = once(server, "exit");
    await use(await printedUrl(server));
    server.kill();
    await closed;
    await rm(data, { recursive: true });
  },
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
export function collectErrors(page) {
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  return errors;
}

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };

export const buttonNamed = (page, name) => page.getByRole("button", { name, exact: true });

export const point = (page, index) => page.locator(".board .point").nth(index);

export async function expectAccessible(page) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  }
}

/** Starts a game from the first screen, with the choices that have these labels. */
export async function startGame(page, ...labels) {
  await page.goto("/");
  for (const name of labels) await page.getByRole("radio", { name }).first().check();
  await page.locator("form .primary").click();
  await expect(page.locator(".player.awaited").first()).toBeVisible();
}

/** Fetches the state of the page's game from the server. */
export async function stateOf(page) {
  const { pathname, search } = new URL(page.url());
  return (await page.request.get(`/api${pathname}${search}`)).json();
}

/** Does something with `act`, and waits until the computer has answered or the game is over. */
export async function takeTurn(page, act) {
  const revision = await page.locator(".game-screen").getAttribute("data-revision");
  await act();
  await page.locator(`.game-screen:not([data-revision="${revision}"]):not(:has(.thinking))`).waitFor();
  return stateOf(page);
}

/** Checks the score and the result that the page shows, in a game where the person had the first seat. */
export async function expectResult(page, { score: [mine, theirs] }, opponent) {
  await expect(page.locator(".score")).toHaveText([String(mine), String(theirs)]);
  const title = [`${opponent} wins`, "A draw", "You win!"][Math.sign(mine - theirs) + 1];
  await expect(page.getByRole("heading", { name: title })).toBeVisible();
}
