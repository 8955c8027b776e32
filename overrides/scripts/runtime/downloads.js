// Loads each file of the runtime once, from the runtime cache or else from the network.
import { fetchXz } from "./fetch-xz.js";
import { evictExcept, getEntry, putEntry, SNAPSHOT_KEY } from "./runtime-cache.js";

// Defined by the build: `{ path, size, usesNumpy }` by name, with `path` relative to this script.
const FILES = RUNTIME_FILES;
const WASM_TYPE = "application/wasm";
const BINARY_TYPE = "application/octet-stream";

const getUrl = (name) => new URL(FILES[name].path, import.meta.url).href;
// Never the URL itself, under which the service worker stores the compressed file.
const getCacheKey = (name) => getUrl(name).replace(/\.xz$/, "");
// The digest, defined by the build, does not depend on the profile, so this outlasts a deployment.
const FULL_MODULE_KEY = new URL(`../${FULL_MODULE_DIGEST}/pyodide.wasm`, import.meta.url).href;

const promises = new Map();
const smallDownloads = [];
const unsavedEntries = new Map();
let fullModule;

const readBytes = async (response) => new Uint8Array(await response.arrayBuffer());
const compileWasm = (response) => WebAssembly.compileStreaming(response);

/** Memoise `load` under `key` unless it fails. */
function loadOnce(key, load) {
  if (!promises.has(key)) {
    const promise = load();
    promises.set(key, promise);
    promise.catch(() => promises.get(key) === promise && promises.delete(key));
  }
  return promises.get(key);
}

const fetchFile = (name, options) =>
  fetchXz({ url: getUrl(name), size: FILES[name].size, type: BINARY_TYPE, ...options });

function fetchSmallFile(name, decode) {
  const download = fetchFile(name, { decode });
  smallDownloads.push(download.then(Boolean, Boolean));
  return download;
}

const loadFile = (name, decode) =>
  loadOnce(name, async () => {
    const cached = await getEntry(getCacheKey(name), decode);
    if (cached) return cached;
    const { value, chunks } = await fetchSmallFile(name, decode);
    unsavedEntries.set(getCacheKey(name), { chunks, type: BINARY_TYPE });
    return value;
  });

export const hasFile = (name) => name in FILES;

export const usesNumpy = (name) => Boolean(FILES[name]?.usesNumpy);

export const loadScript = (name) => loadFile(name, (response) => response.blob());

export const loadBundle = (name) => loadFile(name, readBytes);

/** Resolves to `[{ kind, name, content, usesNumpy }]`: the bundle `name`, after NumPy if it uses it. */
export function loadBundleWithDependencies(name) {
  const names = [...new Set(usesNumpy(name) ? ["numpy", name] : [name])];
  const loadResource = async (each) => ({
    kind: "bundle",
    name: each,
    content: await loadBundle(each),
    usesNumpy: usesNumpy(each),
  });
  return Promise.all(names.map(loadResource));
}

const fetchPrimary = () =>
  loadOnce("primary.wasm", () =>
    fetchFile("primary.wasm", {
      type: WASM_TYPE,
      decode: compileWasm,
      streamAfter: () => Promise.all(smallDownloads),
    }),
  );

/** Returns the full module's bytes. calc/publish/runtime/splitting.py describes `patch`. */
function applyPatch(primary, patch) {
  const view = new DataView(patch.buffer);
  const readUint32 = (index) => view.getUint32(4 * index, true);
  const spliceCount = readUint32(0);
  const output = new Uint8Array(primary.length + patch.length);
  let [primaryOffset, patchOffset, outputLength] = [0, 4 + 12 * spliceCount, 0];
  const append = (bytes) => {
    output.set(bytes, outputLength);
    outputLength += bytes.length;
  };
  for (let index = 0; index < spliceCount; index++) {
    const [start, deleteCount, insertCount] = [1, 2, 3].map((n) => readUint32(3 * index + n));
    append(primary.subarray(primaryOffset, start));
    append(patch.subarray(patchOffset, patchOffset + insertCount));
    primaryOffset = start + deleteCount;
    patchOffset += insertCount;
  }
  append(primary.subarray(primaryOffset));
  return output.subarray(0, outputLength);
}

const loadCachedFullModule = () =>
  loadOnce("cached module", () => getEntry(FULL_MODULE_KEY, compileWasm));

async function assembleFullModule() {
  const [{ value: patch }, { chunks }] = await Promise.all([
    loadOnce("secondary.patch", () => fetchSmallFile("secondary.patch", readBytes)),
    fetchPrimary(),
  ]);
  const bytes = applyPatch(await readBytes(new Blob(chunks)), patch);
  const module = await WebAssembly.compile(bytes);
  unsavedEntries.set(FULL_MODULE_KEY, { chunks: [bytes], type: WASM_TYPE });
  for (const name of ["primary.wasm", "secondary.patch"]) promises.delete(name);
  return module;
}

export const loadFullModule = () =>
  loadOnce("full module", async () => {
    fullModule = (await loadCachedFullModule()) ?? (await assembleFullModule());
    return fullModule;
  });

/** Resolves to the full module if it is at hand or `needsFull`, and else to the primary one. */
export async function loadStartModule({ needsFull }) {
  if (needsFull || fullModule || (await loadCachedFullModule())) {
    return { wasmModule: await loadFullModule(), isPartial: false };
  }
  return { wasmModule: (await fetchPrimary()).value, isPartial: true };
}

export function discardLoadedFiles() {
  promises.clear();
  fullModule = undefined;
}

/** Store the files downloaded so far in the runtime cache, and evict other deployments' files. */
export async function saveToCache() {
  await evictExcept([SNAPSHOT_KEY, FULL_MODULE_KEY, ...Object.keys(FILES).map(getCacheKey)]);
  for (const [key, { chunks, type }] of unsavedEntries) {
    unsavedEntries.delete(key);
    await putEntry(key, new Blob(chunks, { type }));
  }
}
