// The server as the page's backend.

import { useBackend } from "./api.js";

useBackend({
  hasServer: true,
  screenPath: () => location.pathname,
  screenUrl: (path, query) => (query ? `${path}?${query}` : path),

  // The server has put the access key in a cookie. Left in the URL, it could be shared by accident.
  async start() {
    const url = new URL(location.href);
    if (!url.searchParams.has("key")) return;
    url.searchParams.delete("key");
    history.replaceState(null, "", url);
  },

  send(method, path, query, { body, signal }) {
    const content =
      body === undefined || body instanceof Blob
        ? { body }
        : { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
    return fetch(`/api/${path}?${query}`, { method, cache: "no-store", signal, ...content });
  },
});
