// The offline app's backend, which runs in the browser.

import { useBackend } from "./api.js";
import { backUp, restore } from "./offline/backup.js";
import { ask, askUntilChanged } from "./offline/requests.js";
import { installOrUpdate, useNewestBuild } from "./offline/updates.js";

/** A static host has only `index.html`, so the screen is named in the query. */
const SCREEN = "screen";

const screenPath = () => new URLSearchParams(location.search).get(SCREEN) ?? "/";

useBackend({
  hasServer: false,
  screenPath,

  screenUrl(path, query) {
    const parts = [path === "/" ? "" : `${SCREEN}=${path}`, query].filter(Boolean);
    return location.pathname + (parts.length ? `?${parts.join("&")}` : "");
  },

  async start() {
    if (screenPath() === "/") await useNewestBuild();
    installOrUpdate();
  },

  async send(method, path, query, { body, signal }) {
    if (path === "backup")
      return new Response(body instanceof Blob ? JSON.stringify(await restore(body)) : await backUp());
    const request = { method, path, query: String(query), body: JSON.stringify(body) };
    const after = query.get("after");
    const reply = await (after ? askUntilChanged(request, Number(after), signal) : ask(request, signal));
    return new Response(reply.body, { status: reply.status });
  },
});
