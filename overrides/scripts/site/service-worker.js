// Caches one whole deployment for offline use. Pages come from the network when it responds, and
// they reference their scripts by content hash, so a page never runs another deployment's code.
// The build defines SITE_FILES, the digest of each path; DEFERRED_FILES, the paths that no lesson
// needs; SITE_SCRIPT, which every page of this deployment references; and SITE_VERSION.

const SCOPE = new URL(registration.scope);
const CACHE_PREFIX = `metricas ${SCOPE.pathname} `;
const CACHE_NAME = CACHE_PREFIX + SITE_VERSION;
const COMPLETE_MARKER = new URL("complete", SCOPE);
const DIGESTS = new Map(Object.entries(SITE_FILES));
const NETWORK_TIMEOUT_MS = 3000;

const isHashed = (path) => /[./][0-9a-f]{8,}[./]/.test(path);

const listOwnCaches = async () =>
  (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));

/** Search this site's deployments only: any other cache on the origin may hold other content. */
async function matchInOwnCaches(request) {
  for (const cacheName of await listOwnCaches()) {
    const response = await caches.match(request, { cacheName });
    if (response) return response;
  }
}

/** Some hosts add to every page, so check that it is complete and of this deployment, not its digest. */
async function fetchPage(url) {
  const response = await fetch(url, { cache: "no-cache" });
  const html = await response.clone().text();
  if (response.ok && html.includes(SITE_SCRIPT) && html.includes("</html>")) return response;
  throw new Error(`${url} is truncated or belongs to another deployment`);
}

async function fetchFile(url, path) {
  const fetchVerified = (cache) => fetch(url, { integrity: DIGESTS.get(path), cache });
  const cached = isHashed(path) && (await matchInOwnCaches(url));
  return cached || fetchVerified("default").catch(() => fetchVerified("reload"));
}

async function storeMissingFiles(paths) {
  const cache = await caches.open(CACHE_NAME);
  const storedUrls = new Set((await cache.keys()).map((request) => request.url));
  const storing = paths.map(async (path) => {
    const url = new URL(path, SCOPE);
    if (storedUrls.has(url.href)) return;
    await cache.put(url, await (url.href.endsWith("/") ? fetchPage(url) : fetchFile(url, path)));
  });
  await Promise.all(storing);
  return cache;
}

async function storeLessons() {
  if (navigator.connection?.saveData) throw new Error("Save-Data is enabled");
  const paths = [...DIGESTS.keys()].filter((path) => !DEFERRED_FILES.includes(path));
  await (await storeMissingFiles(paths)).put(COMPLETE_MARKER, new Response());
}

/** The lessons too, because any script on the origin can delete the cache after installation. */
async function fillCache() {
  await storeLessons();
  await storeMissingFiles(DEFERRED_FILES);
}

async function evictOldDeployments() {
  const oldNames = (await listOwnCaches()).filter((name) => name !== CACHE_NAME);
  const markers = await Promise.all(
    oldNames.map((cacheName) => caches.match(COMPLETE_MARKER, { cacheName })),
  );
  // A tab that is still open on the previous deployment may request one of its bundles.
  const previousName = oldNames.findLast((_, index) => markers[index]);
  for (const name of oldNames) if (name !== previousName) await caches.delete(name);
}

async function respondNetworkFirst(request, url) {
  const cached = await caches.match(url, { cacheName: CACHE_NAME });
  if (!cached) return fetch(request);
  // `url` has no query, so the reader's numbers do not reach the host.
  const fetching = fetch(url, { cache: "no-cache", redirect: "manual" }).then(
    (response) => (response.status >= 500 ? cached : response),
    () => cached,
  );
  const timeout = new Promise((resolve) => setTimeout(resolve, NETWORK_TIMEOUT_MS, cached));
  return Promise.race([fetching, timeout]);
}

async function respondCacheFirst(request) {
  return (request.cache !== "reload" && (await matchInOwnCaches(request))) || fetch(request);
}

addEventListener("install", (event) => event.waitUntil(storeLessons().then(() => skipWaiting())));
addEventListener("activate", (event) =>
  event.waitUntil(evictOldDeployments().then(() => clients.claim())),
);
// Sent by a page at each visit. During activation, this would block the page's requests.
addEventListener("message", (event) => event.waitUntil(fillCache().catch(() => {})));
addEventListener("fetch", (event) => {
  const { request } = event;
  const [url] = request.url.split(/[?#]/);
  if (request.method !== "GET" || !url.startsWith(SCOPE.href)) return;
  const path = url.slice(SCOPE.href.length).replace(/index\.html$/, "");
  if (isHashed(path)) event.respondWith(respondCacheFirst(request));
  else if (DIGESTS.has(path)) event.respondWith(respondNetworkFirst(request, new URL(path, SCOPE)));
  else if (DIGESTS.has(`${path}/`)) {
    event.respondWith(Response.redirect(request.url.replace(url, `${url}/`)));
  }
});
