// The server as the page's backend. It keeps its owner's games, and computes for guests, who keep their own.

/** @import { Backend } from "./api.js" */
import { backend, checked, fetchFromServer, INVITE, useBackend } from "./api.js";

/** What the offline app has a worker do. @param {string | Blob} task @param {AbortSignal} [signal] */
async function computeOnServer(task, signal) {
  const isFile = task instanceof Blob;
  const response = await checked(
    await fetchFromServer(isFile ? "guest/file" : "guest", { method: "POST", body: task, signal }),
  );
  if (!isFile) return response.text();
  return (await response.json()).map((/** @type {string} */ batch) => new Blob([batch]));
}

/** @type {Backend["send"]} */
function send(method, path, query, { body, signal }) {
  const content =
    body === undefined || body instanceof Blob
      ? { body }
      : { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  return fetchFromServer(`${path}?${query}`, { method, signal, ...content });
}

async function start() {
  // The server has put the access key in a cookie. Left in the URL, it could be shared by accident.
  const url = new URL(location.href);
  if (url.searchParams.has("key")) {
    url.searchParams.delete("key");
    history.replaceState(null, "", url);
  }
  backend.access = await (await checked(await fetchFromServer("access"))).json();
  if (backend.access !== "guest" || INVITE) return;
  const { browserStorage } = await import("./offline/browser-storage.js");
  useBackend({ ...backend, ...browserStorage(computeOnServer) });
}

useBackend({
  hasServer: true,
  screenPath: () => location.pathname,
  screenUrl: (path, query) => (query ? `${path}?${query}` : path),
  start,
  send,
});
