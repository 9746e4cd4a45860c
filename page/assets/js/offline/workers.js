// Each task has a worker to itself, so that a search delays nothing else, and can be stopped.

/** More than this would only hold memory. */
const MAX_IDLE = 2;

/** @type {Worker[]} */
const idle = [];
/** It settles when the latest worker has started, or has failed to. @type {Promise<unknown>} */
let starting = Promise.resolve();

/** Offline, WebKit fails to load a page's second worker while its first is loading. @returns {Promise<Worker>} */
function startWorker() {
  const started = starting.then(() => {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    return new Promise((resolve, reject) => {
      worker.onmessage = () => resolve(worker);
      worker.onerror = () => reject(new Error("a part of the app did not load. Go online, and open it again"));
    });
  });
  starting = started.catch(() => {});
  return started;
}

/**
 * Has a worker answer a question, or check a file. A worker that fails or is aborted is ended.
 * @param {string | Blob} task
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function runInWorker(task, signal) {
  signal?.throwIfAborted();
  const worker = idle.pop() ?? (await startWorker());
  const listening = new AbortController();
  try {
    signal?.throwIfAborted();
    const result = await new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => ("error" in data ? reject(new Error(data.error)) : resolve(data.result));
      worker.onerror = ({ message }) => reject(new Error(message));
      signal?.addEventListener("abort", () => reject(signal.reason), { signal: listening.signal });
      worker.postMessage(task);
    });
    if (idle.length < MAX_IDLE) idle.push(worker);
    return result;
  } finally {
    listening.abort();
    if (!idle.includes(worker)) worker.terminate();
  }
}
