// Making and restoring a backup, a few games at a time, so that a phone's memory is enough.

/** @import { BackupOutline, Imported } from "../../../types/app.js" */
/** @import { Compute } from "./requests.js" */
import { ask } from "./requests.js";

const GAMES_IN_A_PART = 200;

/** @param {Compute} compute @param {string} method @param {string} path @param {string} json */
async function askForBody(compute, method, path, json) {
  const { status, body } = await ask(compute, { method, path, body: json });
  if (status !== 200) throw new Error(JSON.parse(body).error);
  return body;
}

/** @param {Compute} compute */
export async function backUp(compute) {
  /** @type {BackupOutline} */
  const { start, ids, end } = JSON.parse(await askForBody(compute, "GET", "backup/outline", "{}"));
  const parts = [];
  for (let first = 0; first < ids.length; first += GAMES_IN_A_PART) {
    const someIds = ids.slice(first, first + GAMES_IN_A_PART);
    parts.push(new Blob([await askForBody(compute, "POST", "backup/lines", JSON.stringify(someIds))]));
  }
  return new Blob([start, ...parts, end]);
}

/** Nothing is merged until the whole file has been checked. @param {Compute} compute @param {Blob} file */
export async function restore(compute, file) {
  /** @type {Blob[]} */
  const batches = await compute(file);
  /** @type {Imported} */
  const total = { ids: [], added: 0, updated: 0 };
  for (const batch of batches) {
    /** @type {Imported} */
    const { ids, added, updated } = JSON.parse(await askForBody(compute, "POST", "backup/batch", await batch.text()));
    total.ids.push(...ids);
    total.added += added;
    total.updated += updated;
  }
  return total;
}
