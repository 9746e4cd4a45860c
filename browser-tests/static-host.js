import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, resolve } from "node:path";

/** Where `scripts/test` builds it. */
export const OFFLINE_APP = resolve(process.env.CARGO_TARGET_DIR ?? "target", "offline-app");

const SUB_PATH = "/some/where/";
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Serves a folder under a sub-path, like a careless host: it lets browsers keep every file for a year.
 * `served` has the contents of the files that it has sent, by their paths.
 */
export async function startStaticHost(folder) {
  const served = new Map();
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const path = pathname.slice(SUB_PATH.length) || "index.html";
    const body = pathname.startsWith(SUB_PATH) && (await readFile(join(folder, path)).catch(() => false));
    if (!body) return response.writeHead(404).end();
    served.set(path, body);
    response.writeHead(200, { "content-type": TYPES[extname(path)], "cache-control": "max-age=31536000" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  function stop() {
    server.close();
    server.closeAllConnections();
  }
  return { url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`, folder, served, stop };
}
