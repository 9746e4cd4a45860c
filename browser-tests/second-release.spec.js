// What the second release's offline app stored opens whole.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { callApi, downloadedFile, importFile, openScreen, test } from "./fixtures.js";

const RATED = "ec5e4ae452d65a404c87b4cd";
const SEALED = "47ce130c1b4c63b252d5a25a";
const UNDONE = "a3da836ef27034bdb3f15219";
const IMPORTED_SEED = "18446744073709551557";

const released = (name) => readFileSync(new URL(`data/second-release/${name}`, import.meta.url));
const jsonLines = (file) => String(file).trim().split("\n").map(JSON.parse);

/** Runs in the page, and makes the database as it was dumped. */
async function createDatabase([{ name, version }, ...stores]) {
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    for (const { name, keyPath, autoIncrement, indexes, keys, values } of stores) {
      const store = request.result.createObjectStore(name, { keyPath, autoIncrement });
      for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
      for (const [row, value] of values.entries()) store.add(value, keyPath ? undefined : keys[row]);
    }
  };
  await new Promise((resolve, reject) => Object.assign(request, { onsuccess: resolve, onerror: reject }));
  request.result.close();
}

async function openWithReleasedDatabase(page) {
  // A blank page on the app's origin, so that the app has not yet made a database of its own.
  await page.route("**/blank", (route) =>
    route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="data:,">' }),
  );
  await page.goto("./blank");
  await page.evaluate(createDatabase, jsonLines(released("indexeddb.jsonl")));
  await page.goto("./");
}

function send(page, method, address, body) {
  return page.evaluate(
    async ([method, [path, query], body]) => {
      const { backend } = await import(new URL("api.js", document.querySelector("script").src));
      return (await backend.send(method, path, new URLSearchParams(query), { body })).json();
    },
    [method, address.split("?"), body],
  );
}

/** A later release may add keys to an object, and nothing else. */
async function expectEverything(page) {
  const exchanges = jsonLines(released("replies.jsonl"));
  expect(exchanges).toHaveLength(17);
  for (const { path, reply } of exchanges) expect(await send(page, "GET", path), path).toMatchObject(reply);
  await openScreen(page, "/history");
  const backup = await downloadedFile(page, "Back up");
  expect(jsonLines(backup)).toMatchObject(jsonLines(released("backup.jsonl")));
  expect(String(backup)).toContain(IMPORTED_SEED);
}

test("its database has everything, and its games go on", async ({ page }) => {
  await openWithReleasedDatabase(page);
  await expectEverything(page);

  const act = async (id, ...action) => callApi(page, "postAction", await callApi(page, "getState", id), ...action);
  expect((await act(SEALED, "moves", "0,0;0,1;0,2;0,3;0,4")).board.rounds[0].clashes).toHaveLength(1);
  expect((await act(UNDONE, "redo")).step).toBe(2);
  expect((await send(page, "POST", "games", { game: "triangles" })).id).toBe(RATED);
  await act(RATED, "resignation");
  expect((await callApi(page, "getCatalog")).ladders.triangles.history).toEqual([0, 5, 2, 0]);
});

test("its backup restores everything", async ({ page }) => {
  await openScreen(page, "/history");
  await importFile(page, released("backup.jsonl"));
  await expect.poll(async () => (await send(page, "GET", "games")).games.length).toBe(7);
  await expectEverything(page);
});
