// Keeps one whole build of the app in a cache, and serves the page from it. The packager puts `BUILD` above this.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SCOPE = worker.registration.scope;
const INDEX = `${SCOPE}index.html`;
/** Copies of the app under other paths share the host's caches. */
const CACHE_PREFIX = `${SCOPE} `;
const CACHE = CACHE_PREFIX + BUILD.folder;

/** Fails, and so leaves the last build in use, unless the host has every file of this one. */
async function install() {
  // A host may add to a page, so the page is known by the folder that it names and not by a hash.
  const index = await (await fetch(INDEX, { cache: "reload" })).text();
  if (!index.includes(BUILD.folder)) throw new Error("the host's index.html is of another build");
  const files = Object.entries(BUILD.files);
  const cache = await caches.open(CACHE);
  try {
    await cache.addAll(files.map(([path, integrity]) => new Request(path, { cache: "reload", integrity })));
    await cache.put(INDEX, new Response(index, { headers: { "content-type": "text/html; charset=utf-8" } }));
  } catch (error) {
    if (!(await cache.match(INDEX))) await caches.delete(CACHE);
    throw error;
  }
}

/** The build before this one stays, for a page that began to load just as this one took over. */
async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {string} url */
const isPage = (url) => [SCOPE, INDEX].includes(url.split(/[?#]/)[0]);

/** @param {Request} request */
async function respond(request) {
  const url = isPage(request.url) ? INDEX : request.url;
  const own = await caches.match(url, { cacheName: CACHE, ignoreVary: true });
  if (own) return own;
  const isOfAnyBuild = url.startsWith(`${SCOPE}lionshare-`);
  return (isOfAnyBuild && (await caches.match(url, { ignoreVary: true }))) || fetch(request);
}

/** The home screen asks for this. Another open page may be in a game, and then the update waits. @param {MessagePort} port */
async function takeOverIfAlone(port) {
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const isAlone = windows.filter(({ url }) => isPage(url)).length <= 1;
  port.postMessage(isAlone);
  if (isAlone) await worker.skipWaiting();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(takeOverIfAlone(event.ports[0])));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(SCOPE)) event.respondWith(respond(event.request));
});
