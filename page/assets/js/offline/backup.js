// Making and restoring a backup, a few games at a time, so that a phone's memory is enough.

/** @import { BackupOutline, Imported } from "../../../types/app.js" */
import { ask } from "./requests.js";
import { runInWorker } from "./workers.js";

const GAMES_IN_A_PART = 200;

/** @param {string} method @param {string} path @param {string} json */
async function askForBody(method, path, json) {
  const { status, body } = await ask({ method, path, body: json });
  if (status !== 200) throw new Error(JSON.parse(body).error);
  return body;
}

export async function backUp() {
  /** @type {BackupOutline} */
  const { start, ids, end } = JSON.parse(await askForBody("GET", "backup/outline", "{}"));
  const parts = [];
  for (let first = 0; first < ids.length; first += GAMES_IN_A_PART) {
    const someIds = ids.slice(first, first + GAMES_IN_A_PART);
    parts.push(new Blob([await askForBody("POST", "backup/lines", JSON.stringify(someIds))]));
  }
  return new Blob([start, ...parts, end]);
}

/** Nothing is merged until the whole file has been checked. @param {Blob} file */
export async function restore(file) {
  /** @type {Blob[]} */
  const batches = await runInWorker(file);
  /** @type {Imported} */
  const total = { ids: [], added: 0, updated: 0 };
  for (const batch of batches) {
    /** @type {Imported} */
    const { ids, added, updated } = JSON.parse(await askForBody("POST", "backup/batch", await batch.text()));
    total.ids.push(...ids);
    total.added += added;
    total.updated += updated;
  }
  return total;
}
