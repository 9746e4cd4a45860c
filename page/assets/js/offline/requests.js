// One request to the app: reads for it, has it answered, and stores its changes before it gives the reply.

/** @import { Known, Writes } from "./database.js" */
import { commit, DATABASE_NAME, read } from "./database.js";

/** Runs the app on a question, or has it check a file and give its batches. @typedef {(task: string | Blob, signal?: AbortSignal) => Promise<any>} Compute */
/** @typedef {{method: string, path: string, query?: string, body?: string}} AppRequest */
/** @typedef {{status: number, body: string}} AppReply */
/** @typedef {{missing: string[]} | AppReply & {writes: Writes}} Answer */

/** Every tab hears when the games have changed. A channel doesn't hear itself, so each has two. */
const [announcements, changes] = [0, 1].map(() => new BroadcastChannel(DATABASE_NAME));
let hasAskedToPersist = false;

function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function freshValues() {
  const seed = Number.parseInt(randomId().slice(0, 13), 16);
  return { id: randomId(), invite: randomId(), seed, now_us: 1000 * Date.now() };
}

/** Unless it agrees, a browser may clear a site's storage when it needs the room. */
function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => false);
  hasAskedToPersist = true;
}

/**
 * @param {Compute} compute
 * @param {AppRequest} request
 * @param {AbortSignal} [signal] Once it is aborted, the search stops and nothing is stored.
 * @returns {Promise<AppReply>}
 */
export async function ask(compute, request, signal) {
  const fresh = freshValues();
  /** @type {Known} */
  let known = {};
  while (true) {
    /** @type {Answer} */
    const answer = JSON.parse(await compute(JSON.stringify({ request, fresh, known }), signal));
    if ("missing" in answer) {
      known = { ...known, ...(await read(answer.missing)) };
    } else if (Object.values(answer.writes).every((list) => list.length === 0)) {
      return answer;
    } else if (await commit(known, answer.writes)) {
      announcements.postMessage(null);
      askToPersist();
      return answer;
    } else {
      known = {};
    }
  }
}

/**
 * Asks for a game's state until its revision is not `after`, as the server's long poll does.
 * @param {Compute} compute
 * @param {AppRequest} request
 * @param {number} after
 * @param {AbortSignal} [signal]
 */
export async function askUntilChanged(compute, request, after, signal) {
  while (true) {
    const listening = new AbortController();
    const change = new Promise((resolve) => {
      changes.addEventListener("message", resolve, { signal: listening.signal });
      signal?.addEventListener("abort", resolve, { signal: listening.signal });
    });
    try {
      const reply = await ask(compute, request, signal);
      if (JSON.parse(reply.body).revision !== after) return reply;
      await change;
    } finally {
      listening.abort();
    }
  }
}
