// The worker that runs the app. It stores nothing, so the page may end it at any moment.

import load, { answer, provideLearned, readFile } from "./app.js";

const loading = load({ module_or_path: new URL("app_bg.wasm", import.meta.url) });

/** The first screen's requests need no engine, and so don't wait for the learned files. */
const FIRST_SCREEN_PATHS = ["catalog", "progress"];
let hasLearnedFiles = false;

/** @param {string} question */
async function answerWhenReady(question) {
  if (!hasLearnedFiles && !FIRST_SCREEN_PATHS.includes(JSON.parse(question).request.path)) {
    const response = await fetch(new URL("learned.json", import.meta.url)).catch(() => null);
    if (!response?.ok) throw new Error("a part of the app did not load. Go online, and open it again");
    provideLearned(await response.text());
    hasLearnedFiles = true;
  }
  return answer(question);
}

/**
 * Checks all of a file. Its batches are blobs, which the browser may keep on the disk.
 * @param {Blob} file
 */
function readBatches(file) {
  /** @type {Blob[]} */
  const batches = [];
  let offset = 0;
  /** @param {Uint8Array} buffer */
  function readInto(buffer) {
    const bytes = new FileReaderSync().readAsArrayBuffer(file.slice(offset, offset + buffer.length));
    buffer.set(new Uint8Array(bytes));
    offset += bytes.byteLength;
    return bytes.byteLength;
  }
  readFile({ readInto, takeBatch: (json) => batches.push(new Blob([json])) }, 1000 * Date.now());
  return batches;
}

addEventListener("message", async (/** @type {MessageEvent<string | Blob>} */ { data }) => {
  try {
    await loading;
    postMessage({ result: data instanceof Blob ? readBatches(data) : await answerWhenReady(data) });
  } catch (error) {
    postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
});
postMessage("started");
