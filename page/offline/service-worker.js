// Keeps whole builds of the app in caches, and serves the page from them. The packager puts `BUILD` above this.
//
// A build's page names all its files, so the page that is served decides the build. Which worker is active doesn't:
// a browser changes that when it likes, and drops the requests that are on their way.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SCOPE = worker.registration.scope;
const INDEX = `${SCOPE}index.html`;
/** Copies of the app under other paths share the host's caches. */
const CACHE_PREFIX = `${SCOPE} `;
const OWN_FILES = CACHE_PREFIX + BUILD.folder;
/** The cache of two pages, under these keys. Workers of other builds read it too. */
const PAGES = `pages of ${SCOPE}`;
const [IN_USE, NEWEST] = ["in-use", "newest"];

/** @param {string} key */
const storedPage = async (key) => (await caches.match(key, { cacheName: PAGES }))?.text();

/** @param {string} key @param {string} page */
async function storePage(key, page) {
  const pages = await caches.open(PAGES);
  await pages.put(key, new Response(page, { headers: { "content-type": "text/html; charset=utf-8" } }));
}

/** Fails, and so leaves the last build in use, unless the host has every file of this one. */
async function install() {
  // A host may add to a page, so the page is known by the folder that it names and not by a hash.
  const page = await (await fetch(INDEX, { cache: "reload" })).text();
  if (!page.includes(BUILD.folder)) throw new Error("the host's index.html is of another build");
  const files = Object.entries(BUILD.files).map(([url, integrity]) => new Request(url, { cache: "reload", integrity }));
  await (await caches.open(OWN_FILES)).addAll(files);
  await storePage(NEWEST, page);
  const inUse = await storedPage(IN_USE);
  if (!inUse) return storePage(IN_USE, page);
  for (const name of await caches.keys()) {
    const isNeeded = name === OWN_FILES || inUse.includes(name.slice(CACHE_PREFIX.length));
    if (name.startsWith(CACHE_PREFIX) && !isNeeded) await caches.delete(name);
  }
}

/** @param {string} url */
const isPage = (url) => [SCOPE, INDEX].includes(url.split(/[?#]/)[0]);

/** @param {Request} request */
async function respond(request) {
  const own = isPage(request.url)
    ? await caches.match(IN_USE, { cacheName: PAGES })
    : await caches.match(request.url, { cacheName: OWN_FILES, ignoreVary: true });
  return own ?? (await caches.match(request.url, { ignoreVary: true })) ?? fetch(request);
}

/** Says whether the build changed. Another open page may be in a game, and then the update waits. */
async function useNewestIfAlone() {
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const [inUse, newest] = await Promise.all([IN_USE, NEWEST].map(storedPage));
  if (!newest || newest === inUse || windows.filter(({ url }) => isPage(url)).length > 1) return false;
  await storePage(IN_USE, newest);
  return true;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => {
  const hasChanged = useNewestIfAlone().catch(() => false);
  event.waitUntil(hasChanged.then((answer) => event.ports[0].postMessage(answer)));
});
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(SCOPE)) event.respondWith(respond(event.request));
});
