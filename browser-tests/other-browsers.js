// Plays, reviews and shares games in the offline app in Firefox and in WebKit, with the host gone: `npm run test:other-browsers`.
// Playwright drives only its own builds of those, so this speaks WebDriver to the ones that are installed.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { OFFLINE_APP, startStaticHost } from "./static-host.js";

const BROWSERS = [
  { name: "firefox", driver: ["geckodriver", "--port", "4471"], port: 4471, capabilities: {} },
  { name: "webkit", driver: ["WebKitWebDriver", "--port=4472"], port: 4472, capabilities: {} },
];
const ENTER = "\uE007";
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

/** Repeats until the result is truthy. A page that is loading makes commands fail. */
async function until(what, attempt) {
  let failure;
  for (const end = Date.now() + 30_000; Date.now() < end; await sleep(50)) {
    const result = await attempt().catch((error) => {
      failure = error;
    });
    if (result) return result;
  }
  throw new Error(`waited in vain for ${what}`, { cause: failure });
}

async function connect({ port, capabilities }) {
  async function send(method, path, body) {
    const headers = { "content-type": "application/json" };
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, headers, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(value.message);
    return value;
  }
  await until("the driver", () => send("GET", "status"));
  const session = await send("POST", "session", { capabilities: { alwaysMatch: capabilities } });
  const command = (method, path, body) => send(method, `session/${session.sessionId}${path}`, body);
  const run = (script) => command("POST", "/execute/sync", { script: `return ${script}`, args: [] });
  const find = (xpath) => until(xpath, () => command("POST", "/element", { using: "xpath", value: xpath }));
  return {
    version: session.capabilities.browserVersion,
    command,
    run,
    find,
    click: async (xpath) => command("POST", `/element/${(await find(xpath))[ELEMENT]}/click`, {}),
    type(value) {
      const actions = ["keyDown", "keyUp"].map((type) => ({ type, value }));
      return command("POST", "/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    },
    async drag(from, to) {
      const moveTo = async (xpath) => ({ type: "pointerMove", origin: await find(xpath), x: 0, y: 0 });
      const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
      const actions = [await moveTo(from), down, await moveTo(to), up];
      await command("POST", "/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    },
  };
}

/** Firefox gives a driver's scripts modules of their own, so this loads the backend too. */
const API = `import(document.querySelector("script").src)
  .then(() => import(new URL("api.js", document.querySelector("script").src)))`;
const STATE = `${API}.then((api) => api.getState(api.backend.screenPath().split("/")[2]))`;
const SETTLED_REVISION = `document.querySelector(".game-screen:not(:has(.thinking))")?.dataset.revision`;
const enabledButton = (label) =>
  `//button[(.="${label}" or @aria-label="${label}") and not(@aria-disabled="true" or @hidden)]`;

async function drawALine(browser, { board }) {
  const ends = board.legal[0].map(
    (index) => `(//*[@role="application"]//*[contains(@class, "point") and @cx])[${index + 1}]`,
  );
  await browser.drag(...ends);
}

async function offerOrCut(browser, { board, can }) {
  if (board.suggestions.length > 0) {
    await browser.click(enabledButton("Suggestion 1"));
    return browser.click(enabledButton("Offer this cutter"));
  }
  if (can.finish) return browser.click(enabledButton("Finish for me"));
  await browser.type("r");
  return browser.type(ENTER);
}

/** Gives the final score. */
async function playGame(browser, url, takeTurn) {
  await browser.command("POST", "/url", { url });
  await browser.click(enabledButton("Play"));
  for (let last; ; ) {
    last = await until("a turn", () => browser.run(SETTLED_REVISION).then((revision) => revision !== last && revision));
    const state = await browser.run(STATE);
    if (state.result) {
      const shown = await browser.run(
        `[...document.querySelectorAll(".score")].map((score) => Number(score.textContent))`,
      );
      assert.deepEqual(shown, state.score);
      return state.score;
    }
    await takeTurn(browser, state);
  }
}

async function linkFrom(browser, label) {
  await browser.click(enabledButton(label));
  return until("a link", () => browser.run(`document.querySelector("dialog [readonly]")?.value`));
}

/** Takes up the challenge of a game that it has deleted, opens a shared game's review, and begins a game by links. */
async function useLinks(browser, home) {
  const score = await playGame(browser, `${home}?game=triangles&level=medium`, drawALine);
  const challenge = await linkFrom(browser, "Challenge");
  await browser.run(`${API}.then((api) => api.deleteGame(api.backend.screenPath().split("/")[2]))`);
  assert.deepEqual(await playGame(browser, challenge, drawALine), score);
  await browser.find(`//p[starts-with(., "You matched the challenge")]`);
  await browser.command("POST", "/url", { url: await linkFrom(browser, "Share") });
  await browser.find(`//section[@aria-label="Mistakes"]/h2`);

  await browser.command("POST", "/url", { url: `${home}?game=triangles&mode=links` });
  await browser.click(enabledButton("Play"));
  await until("a turn", () => browser.run(SETTLED_REVISION));
  await drawALine(browser, await browser.run(STATE));
  await browser.command("POST", "/url", { url: await linkFrom(browser, "Send the link") });
  await browser.find(`//p[starts-with(., "This is a link that you sent")]`);
}

await mkdir("target/other-browsers", { recursive: true });
for (const { name, driver, ...connection } of BROWSERS) {
  const host = await startStaticHost(OFFLINE_APP);
  const process = spawn(driver[0], driver.slice(1), { stdio: "ignore" });
  let browser;
  try {
    browser = await connect(connection);
    await browser.command("POST", "/url", { url: host.url });
    await until("the installation", () => browser.run("Boolean(navigator.serviceWorker.controller)"));
    host.stop();
    for (const [game, takeTurn] of Object.entries({ triangles: drawALine, cookies: offerOrCut })) {
      const score = await playGame(browser, `${host.url}?game=${game}&level=engine&deal=false`, takeTurn);
      await writeFile(
        `target/other-browsers/${name}-${game}.png`,
        await browser.command("GET", "/screenshot"),
        "base64",
      );
      console.log(`${name} ${browser.version}: ${game} against the engine ended ${score.join(" to ")}`);
    }
    await useLinks(browser, host.url);
    console.log(`${name} ${browser.version}: a challenge, a review and a game by links opened`);
  } finally {
    await browser?.command("DELETE", "");
    process.kill();
    host.stop();
  }
}
