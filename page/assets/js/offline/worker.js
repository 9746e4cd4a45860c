// The worker that runs the app. It stores nothing, so the page may end it at any moment.

import load, { answer, readFile } from "./app.js";

const loading = load({ module_or_path: new URL("app_bg.wasm", import.meta.url) });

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
    postMessage({ result: data instanceof Blob ? readBatches(data) : answer(data) });
  } catch (error) {
    postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
});
postMessage("started");
