// The browser's half of `engines.rs`. It reads the questions, and writes each answer with the seconds that it took.

import { readdir } from "node:fs/promises";
import { json } from "node:stream/consumers";
import { chromium } from "@playwright/test";
import { OFFLINE_APP, startStaticHost } from "../../../browser-tests/static-host.js";
import config from "../../../playwright.config.js";

/** Runs in the page. @param {[url: string, questions: string[]]} task */
async function answerAll([url, questions]) {
  const { default: load, answer, provideLearned } = await import(`${url}/app.js`);
  await load({ module_or_path: `${url}/app_bg.wasm` });
  provideLearned(await (await fetch(`${url}/learned.json`)).text());
  const realNow = performance.now.bind(performance);
  let ticks = 0;
  performance.now = () => 0.125 * ticks++;
  return questions.map((question) => {
    ticks = 0;
    const started = realNow();
    return [answer(question), (realNow() - started) / 1000];
  });
}

const questions = await json(process.stdin);
const host = await startStaticHost(OFFLINE_APP);
const build = (await readdir(OFFLINE_APP)).find((name) => name.startsWith("lionshare-"));
const browser = await chromium.launch(config.use.launchOptions);
const page = await browser.newPage();
await page.goto(`${host.url}manifest.json`);
console.log(JSON.stringify(await page.evaluate(answerAll, [`${host.url}${build}/js/offline`, questions])));
await browser.close();
host.stop();
