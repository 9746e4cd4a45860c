// The offline app's backend, which runs in the browser.

import { useBackend } from "./api.js";
import { browserStorage } from "./offline/browser-storage.js";
import { installOrUpdate, useNewestBuild } from "./offline/updates.js";
import { runInWorker } from "./offline/workers.js";

/** A static host has only `index.html`, so the screen is named in the query. */
const SCREEN = "screen";

const screenPath = () => new URLSearchParams(location.search).get(SCREEN) ?? "/";

useBackend({
  ...browserStorage(runInWorker),
  screenPath,

  screenUrl(path, query) {
    const parts = [path === "/" ? "" : `${SCREEN}=${path}`, query].filter(Boolean);
    return location.pathname + (parts.length ? `?${parts.join("&")}` : "");
  },

  async start() {
    if (screenPath() === "/") await useNewestBuild();
    installOrUpdate();
  },
});
