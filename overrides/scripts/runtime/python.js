// Runs requests on the one Python worker that all calculators and pages share. It starts the worker,
// gives it the resources that it asks for, and replaces it after a failure or with the full module.
import * as downloads from "./downloads.js";
import { Failure } from "./failure.js";
import { getProgress, progressEvents } from "./fetch-xz.js";
import { getEntry, invalidateCache, putEntry, SNAPSHOT_KEY } from "./runtime-cache.js";
import { TIMEOUTS } from "./timeouts.js";
import { WorkerClient } from "./worker-client.js";

const WARM_UP_IDLE_MS = 200;

let client;
let startPromise;
let upgradePromise;
let taskQueue = Promise.resolve();
let unsavedSnapshot;
let hasResponded = false;
let warmedClient;
let warmUpRequest;
let lastEditTime = -Infinity;
const downloadWaiters = new Set();

export const isReady = () => Boolean(client?.isReady);

/** End the worker and reject its work with `failure`. The next request starts another. */
export function stop(failure) {
  client?.terminate(failure);
  for (const reject of downloadWaiters) reject(failure);
}

/**
 * Run `task`, and repeat it after a crash that has a remedy. If the worker ran the primary module,
 * wait for the full one. If it was started from the runtime cache, clear that, which may be damaged.
 */
async function retryAfterCrash(task, onProgress) {
  for (;;) {
    try {
      return await task();
    } catch (failure) {
      // Concurrent requests share one failure, and the cache can be discarded only once.
      failure.isRetryable ??= failure.needsFullModule || discardSuspectCache(failure);
      if (!failure.isRetryable) throw failure;
      if (failure.needsFullModule) await waitForDownload(downloads.loadFullModule(), onProgress);
    }
  }
}

/** Returns whether a restart without the cache may hide `failure` from the reader. */
function discardSuspectCache(failure) {
  if (!["crashed", "unsupported"].includes(failure.kind)) return false;
  unsavedSnapshot = undefined;
  if (!invalidateCache() || hasResponded) return false;
  downloads.discardLoadedFiles();
  return true;
}

/** Await `download` with progress reports, unless `stop` is called first. */
function waitForDownload(download, onProgress) {
  const reportProgress = () => onProgress?.("Cargando Python…", getProgress());
  let waiter;
  progressEvents.addEventListener("progress", reportProgress);
  return new Promise((resolve, reject) => {
    waiter = reject;
    downloadWaiters.add(waiter);
    download.then(resolve, reject);
  }).finally(() => {
    downloadWaiters.delete(waiter);
    progressEvents.removeEventListener("progress", reportProgress);
  });
}

/** A failure of `pageBundle` is ignored here: its calculator requests it again and reports it. */
async function loadStartBundles(pageBundle) {
  const bundles = await Promise.all([
    downloads.loadBundleWithDependencies("first"),
    downloads.hasFile(pageBundle)
      ? downloads.loadBundleWithDependencies(pageBundle).catch(() => [])
      : [],
  ]);
  return bundles.flat();
}

/** Resolves to a new client and the options for its `start`. */
async function prepareClient() {
  if (!globalThis.WebAssembly || !globalThis.TransformStream) throw new Failure("unsupported");
  const pageBundle = document.querySelector('meta[name="calculators"]')?.content;
  const scripts = Promise.all(["pyodide.asm.mjs", "worker.js"].map(downloads.loadScript));
  // The worker parses its scripts while the much larger wasm downloads.
  const spawning = scripts.then((blobs) => new WorkerClient(blobs));
  try {
    const [newClient, stdlib, bundles, module, snapshot] = await Promise.all([
      spawning,
      downloads.loadBundle("stdlib"),
      loadStartBundles(pageBundle),
      downloads.loadStartModule({ needsFull: downloads.usesNumpy(pageBundle) }),
      unsavedSnapshot ?? getEntry(SNAPSHOT_KEY, (response) => response.blob()),
    ]);
    return [newClient, { stdlib, bundles, snapshot, ...module }];
  } catch (failure) {
    spawning.then((unusedClient) => unusedClient.terminate()).catch(() => {});
    throw failure;
  }
}

async function startClient() {
  try {
    const [newClient, options] = await prepareClient();
    client = newClient;
    await client.start(options);
  } catch (error) {
    throw error instanceof Failure ? error : new Failure("unsupported", error);
  } finally {
    startPromise = undefined;
  }
}

async function ensureStarted() {
  if (!isReady()) startPromise ??= startClient();
  await startPromise;
}

export const start = () => retryAfterCrash(ensureStarted);

function enqueueTask(task) {
  const result = taskQueue.then(task);
  taskQueue = result.catch(() => {});
  return result;
}

async function collectSnapshot() {
  const snapshot = await enqueueTask(() => isReady() && client.send("takeSnapshot"));
  if (snapshot) unsavedSnapshot = snapshot;
}

/** Start a worker on the full module while the current one keeps responding, then swap them. */
async function replacePartialClient() {
  await collectSnapshot();
  const [newClient, options] = await prepareClient();
  await newClient.start(options);
  await enqueueTask(async () => {
    await startPromise?.catch(() => {});
    if (isReady() && !client.isPartial) return newClient.terminate();
    client.terminate();
    client = newClient;
  });
  if (warmUpRequest) warmUp(warmUpRequest);
}

async function upgradeToFullModule() {
  await downloads.loadFullModule();
  if (!isReady() || !client.isPartial) return;
  upgradePromise ??= replacePartialClient().finally(() => {
    upgradePromise = undefined;
  });
  await upgradePromise;
}

/** Resolves to Python's response, which may name a `missing` bundle but not a missing attachment. */
async function sendWithAttachments(request, blobs, bundles, onProgress) {
  await ensureStarted();
  const timeoutMs = request.attachments.length
    ? TIMEOUTS.responseWithAttachments
    : TIMEOUTS.response;
  // NumPy is loaded only by the full module, and a restart may have come back on the primary one.
  let resources = bundles.filter(({ usesNumpy }) => !usesNumpy || !client.isPartial);
  for (;;) {
    for (const resource of resources) await client.send("addResource", resource, { timeoutMs });
    const json = await client.send("handleRequest", request, { onProgress, timeoutMs });
    const response = JSON.parse(json);
    const { missing } = response;
    if (missing?.kind !== "attachment") return response;
    resources = [{ ...missing, content: blobs.get(missing.name) }];
  }
}

async function sendWithBundles(request, blobs, onProgress) {
  // The start and the downloads are awaited outside the queue, so they block no other request.
  await ensureStarted();
  let bundles = [];
  for (;;) {
    const response = await enqueueTask(() =>
      sendWithAttachments(request, blobs, bundles, onProgress),
    );
    if (!response.missing) return response;
    const { name } = response.missing;
    const loading = Promise.all([
      downloads.loadBundleWithDependencies(name),
      downloads.usesNumpy(name) && upgradeToFullModule(),
    ]);
    [bundles] = await waitForDownload(loading, onProgress);
  }
}

/** Run a calculator. `blobs` maps the keys of the request's attachments to their content. */
export async function sendRequest(request, blobs, onProgress) {
  if (request.edits.length) lastEditTime = performance.now();
  const task = () => sendWithBundles(request, blobs, onProgress);
  const response = await retryAfterCrash(task, onProgress);
  hasResponded = true;
  return response;
}

/** Repeat `request` while the reader is idle, so that the browser optimises the interpreter. */
export async function warmUp(request) {
  warmUpRequest = request;
  if (client === warmedClient) return;
  const targetClient = client;
  warmedClient = client;
  try {
    for (let busyMs = 0; busyMs < TIMEOUTS.warmUp && client === targetClient && isReady();) {
      const startTime = performance.now();
      if (startTime - lastEditTime < WARM_UP_IDLE_MS) {
        await new Promise((resolve) => setTimeout(resolve, WARM_UP_IDLE_MS));
      } else {
        await sendRequest(request);
        busyMs += performance.now() - startTime;
      }
    }
  } catch {
    // The reader's next request meets the same failure and reports it.
  }
}

/** After the first result: switch to the full module, and fill the cache for the next visit. */
export async function completeRuntime() {
  try {
    await upgradeToFullModule();
    await collectSnapshot();
    await downloads.saveToCache();
    if (unsavedSnapshot) await putEntry(SNAPSHOT_KEY, unsavedSnapshot);
  } catch {
    // A request that needs the full module downloads it again and reports the failure.
  }
}
