// Runs each entry point of modules.py and returns the paths of the files that it imported.
import { STDLIB_PATH, startInterpreter } from "../../../overrides/scripts/runtime/interpreter.js";
import { readFile, runJob } from "./node_job.js";

const buildListingCode = (lazyImports) => `
import json, sys
for name, code in ${JSON.stringify(lazyImports)}.items():
    if name in sys.modules:
        exec(code)
def list_modules(_):
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    return json.dumps([[spec.name, spec.origin] for spec in specs if spec and spec.has_location])`;

// Imports the extension modules, which zipimport cannot, as calc.worker does in the browser.
const buildFinderCode = (extensionPaths) => `
import sys, calc.worker
class ExtensionFinder:
    def find_spec(name, path=None, target=None, paths=${JSON.stringify(extensionPaths)}):
        return calc.worker.extract_extension_spec("${STDLIB_PATH}", name, paths[name]) if name in paths else None
sys.meta_path.insert(-1, ExtensionFinder)`;

await runJob(async ({ entryPoints, lazyImports, extensionPaths }, wasmModule) => {
  const files = { [STDLIB_PATH]: readFile("library.zip") };
  const start = (snapshot) => startInterpreter({ wasmModule, files, snapshot, print() {} });
  const importedNames = new Set();
  let python = await start();

  function listModulesAfter(code) {
    python.run(`${code}\n${buildListingCode(lazyImports)}`);
    return new Map(JSON.parse(python.call("list_modules", "")));
  }

  function traceImports(code, baseline = new Map()) {
    const modules = [...listModulesAfter(code)].filter(([name]) => !baseline.has(name));
    for (const [name] of modules) importedNames.add(name);
    return modules.map(
      ([name, path]) => extensionPaths[name] ?? path.slice(STDLIB_PATH.length + 1),
    );
  }

  const [first, ...others] = entryPoints;
  const traces = [traceImports(first.code)];
  python.run(buildFinderCode(extensionPaths));
  const snapshot = python.takeSnapshot();
  for (const { code, setup, unless_imported } of others) {
    if (importedNames.has(unless_imported)) {
      traces.push([]);
    } else {
      // A loaded shared library outlives a restore, so it takes a new interpreter.
      if (listModulesAfter("").has("numpy")) python = await start(snapshot);
      else python.restoreSnapshot(snapshot);
      traces.push(traceImports(code, listModulesAfter(setup)));
    }
  }
  return traces;
});
