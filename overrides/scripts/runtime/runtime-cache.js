// The cache that makes the next start fast: the runtime's decompressed files, and a snapshot of
// Python's memory. The snapshot is made locally because downloading it would cost more than it
// saves. Every operation may fail silently, since storage can be unavailable or full.

const CACHE_NAME = `python ${new URL("../../", import.meta.url).pathname}`;
// This script's URL has a hash that covers the whole runtime.
export const SNAPSHOT_KEY = new URL("snapshot", import.meta.url).href;

let isValid = true;
let hasHit = false;

async function ignoreErrors(task) {
  try {
    return await task();
  } catch {
    return undefined;
  }
}

/** Return `decode(response)` for the entry `key`, or undefined if it is absent or undecodable. */
export const getEntry = (key, decode) =>
  ignoreErrors(async () => {
    const response = isValid && (await caches.match(key, { cacheName: CACHE_NAME }));
    hasHit ||= Boolean(response);
    return response ? decode(response) : undefined;
  });

export const putEntry = (key, blob) =>
  ignoreErrors(async () => (await caches.open(CACHE_NAME)).put(key, new Response(blob)));

export const evictExcept = (keys) =>
  ignoreErrors(async () => {
    const cache = await caches.open(CACHE_NAME);
    for (const key of await cache.keys()) if (!keys.includes(key.url)) await cache.delete(key);
  });

/** Delete every entry and disable reads. Returns whether any entry had been read. */
export function invalidateCache() {
  const hadHit = hasHit;
  [isValid, hasHit] = [false, false];
  evictExcept([]);
  return hadHit;
}
