// Registers the service worker, and frees the storage of obsolete copies of the site on this origin.

const SERVICE_WORKER_URL = new URL("../../service-worker.js", import.meta.url);
const SITE_PATH = new URL(".", SERVICE_WORKER_URL).pathname;
// The cache names of service-worker.js and runtime-cache.js. The group is the site's path.
const CACHE_NAME_PATTERN = /^(?:metricas|python) (\/(?:\S*\/)?)(?: [0-9a-f]+)?$/;
// Moodle increments the revision at each save of a resource, and keeps serving the old addresses.
const MOODLE_PATH_PATTERN =
  /^(?<resource>.*\/mod_resource\/content)\/(?<revision>\d+)(?<directory>\/.*)$/;

function isEarlierMoodleRevision(path) {
  const [site, other] = [SITE_PATH, path].map((each) => each.match(MOODLE_PATH_PATTERN)?.groups);
  if (!site || !other || site.resource !== other.resource) return false;
  return site.directory === other.directory && Number(other.revision) < Number(site.revision);
}

async function isRemovedFromHost(path) {
  const url = `${location.origin}${path}service-worker.js`;
  const response = await fetch(url, { method: "HEAD", cache: "no-store", redirect: "manual" });
  return [404, 410].includes(response.status);
}

async function evictObsoleteCopies() {
  const cacheNames = await caches.keys();
  const getSitePath = (name) => name.match(CACHE_NAME_PATTERN)?.[1] ?? SITE_PATH;
  for (const path of new Set(cacheNames.map(getSitePath))) {
    if (path === SITE_PATH) continue;
    if (!isEarlierMoodleRevision(path) && !(await isRemovedFromHost(path))) continue;
    const registration = await navigator.serviceWorker?.getRegistration(path);
    if (registration?.scope === location.origin + path) await registration.unregister();
    for (const name of cacheNames) if (getSitePath(name) === path) await caches.delete(name);
  }
}

async function registerServiceWorker() {
  const container = navigator.serviceWorker;
  if (document.querySelector('meta[name="authoring"]')) {
    await (await container.getRegistration(SERVICE_WORKER_URL))?.unregister();
  } else if (!navigator.connection?.saveData) {
    const requestCacheFill = () => container.controller?.postMessage("fill the cache");
    container.addEventListener("controllerchange", requestCacheFill);
    requestCacheFill();
    await container.register(SERVICE_WORKER_URL, { updateViaCache: "none" });
  }
}

/** Never rejects: plain HTTP, private windows and sandboxed frames lack these APIs. */
export const enableOfflineUse = () =>
  Promise.allSettled([evictObsoleteCopies(), registerServiceWorker()]);
