// An interpreter that runs calc/worker.py. The browser's worker and the build's profiler share it.
import { STDLIB_PATH, startInterpreter } from "./interpreter.js";

const getResourcePath = (kind, name) => `/resources/${kind}-${name}`;

/**
 * Start Python, from `snapshot` if given, and import `bundles`: `{ name, content, usesNumpy }`.
 * The result's `snapshot` is set only if it has modules that the given one lacked. It is taken
 * before any request, so it holds no reader's data, and before NumPy is loaded.
 */
export async function startSession({ wasmModule, stdlib, bundles, snapshot, print }) {
  const files = { [STDLIB_PATH]: stdlib };
  for (const { name, content } of bundles) files[getResourcePath("bundle", name)] = content;
  const python = await startInterpreter({ wasmModule, files, print, snapshot });
  if (!snapshot) {
    python.run(`import sys; sys.path.append("${getResourcePath("bundle", "first")}")`);
    python.run("from calc.worker import handle_request, import_bundle, initialize_worker");
    python.run("initialize_worker()");
  }
  const importBundle = ({ name }) => python.call("import_bundle", name);
  const newModules = bundles.filter(({ usesNumpy }) => !usesNumpy).map(importBundle);
  const newSnapshot = !snapshot || newModules.some(Boolean) ? python.takeSnapshot() : undefined;
  bundles.filter(({ usesNumpy }) => usesNumpy).forEach(importBundle);
  return {
    snapshot: newSnapshot,
    wasmExports: python.wasmExports,
    addResource: ({ kind, name, content }) =>
      python.writeFile(getResourcePath(kind, name), content),
    handleRequest: (request) => python.call("handle_request", JSON.stringify(request)),
  };
}
