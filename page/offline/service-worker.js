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

/** A stored page says how many files its build has. */
const FILE_COUNT = "lionshare-file-count";

/**
 * A stored page, unless its build has lost files. Other apps on the same host may clear any cache.
 * @param {string} key
 */
async function storedPage(key) {
  const page = await caches.match(key, { cacheName: PAGES });
  const text = await page?.clone().text();
  const cacheName = (await caches.keys()).find((name) => isCacheOf(name, text));
  const files = cacheName ? await (await caches.open(cacheName)).keys() : [];
  return page && text && files.length >= Number(page.headers.get(FILE_COUNT) ?? 1) ? { page, text } : undefined;
}

/** @param {string} name @param {string} [page] */
const isCacheOf = (name, page) => name.startsWith(CACHE_PREFIX) && page?.includes(name.slice(CACHE_PREFIX.length));

/** @param {string} key @param {Response} page */
const storePage = async (key, page) => (await caches.open(PAGES)).put(key, page.clone());

/** Fails, and so leaves the last build in use, unless the host has every file of this one. */
async function install() {
  // A host may add to a page, so the page is known by the folder that it names and not by a hash.
  const text = await (await fetch(INDEX, { cache: "reload" })).text();
  if (!text.includes(BUILD.folder)) throw new Error("the host's index.html is of another build");
  const files = Object.entries(BUILD.files).map(([url, integrity]) => new Request(url, { cache: "reload", integrity }));
  await (await caches.open(OWN_FILES)).addAll(files);
  const page = new Response(text, {
    headers: { "content-type": "text/html; charset=utf-8", [FILE_COUNT]: String(files.length) },
  });
  await storePage(NEWEST, page);
  const inUse = await storedPage(IN_USE);
  if (!inUse) await storePage(IN_USE, page);
  for (const name of await caches.keys())
    if (name.startsWith(CACHE_PREFIX) && name !== OWN_FILES && !isCacheOf(name, inUse?.text)) await caches.delete(name);
}

async function repair() {
  const pages = await Promise.all([IN_USE, NEWEST].map(storedPage));
  if (pages.includes(undefined)) await install();
}

/** @param {string} url */
const isPage = (url) => [SCOPE, INDEX].includes(url.split(/[?#]/)[0]);

/** @param {Request} request */
async function respond(request) {
  if (isPage(request.url)) {
    const stored = (await storedPage(IN_USE)) ?? (await storedPage(NEWEST));
    // The browser's own cache may have a page whose files the host no longer has.
    return stored?.page ?? fetch(request, { cache: "no-cache" });
  }
  const own = await caches.match(request.url, { cacheName: OWN_FILES, ignoreVary: true });
  return own ?? (await caches.match(request.url, { ignoreVary: true })) ?? fetch(request);
}

/** Says whether the build changed. Another open page may be in a game, and then the update waits. */
async function useNewestIfAlone() {
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const [inUse, newest] = await Promise.all([IN_USE, NEWEST].map(storedPage));
  if (!newest || newest.text === inUse?.text || windows.filter(({ url }) => isPage(url)).length > 1) return false;
  await storePage(IN_USE, newest.page);
  return true;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => {
  // It fails when there is no network, or when the host has another build.
  if (event.data === "repair") return event.waitUntil(repair().catch(() => {}));
  const hasChanged = useNewestIfAlone().catch(() => false);
  event.waitUntil(hasChanged.then((answer) => event.ports[0].postMessage(answer)));
});
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(SCOPE)) event.respondWith(respond(event.request));
});
