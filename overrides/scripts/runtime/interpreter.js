// Starts Pyodide's CPython without loadPyodide(), whose JavaScript bridge, asyncio and package
// manager are half of the start-up time and unused here. This relies on private details of
// pyodide.asm.mjs: read docs/dev/runtime.md before upgrading Pyodide.

export const STDLIB_PATH = "/lib/python314.zip";

/**
 * `files` maps paths to bytes, and `print` receives each line of standard output. `snapshot`, if
 * given, is the memory of an interpreter that had the same files, as bytes or a promise of them.
 */
export async function startInterpreter({ wasmModule, files, print, snapshot }) {
  const errorLines = [];
  let wasmExports;
  const module = await new Promise((resolve, reject) => {
    const settings = {
      // Nothing uses Pyodide's own I/O, so this environment also serves in Node.
      API: { config: {}, runtimeEnv: { IN_BROWSER_WEB_WORKER: true } },
      arguments: ["-S", "-B"],
      // Like ENV below, fixed so that every browser executes what the build's profile did in Node.
      thisProgram: "/python",
      noInitialRun: Boolean(snapshot),
      print,
      printErr: (line) => errorLines.push(line),
      preRun: [
        (startingModule) => {
          Object.assign(startingModule.ENV, { LANG: "C.UTF-8", PYTHONHASHSEED: "0" });
          for (const path in files) writeFile(startingModule, path, files[path]);
        },
      ],
      instantiateWasm(imports, onInstance) {
        // Imports of the JavaScript bridge, which loadPyodide() would define.
        Object.assign(imports.env, { Jsv_GetError_import: () => null, JsvError_Check: () => 0 });
        WebAssembly.instantiate(wasmModule, imports)
          .then((instance) => {
            wasmExports = instance.exports;
            onInstance(instance, wasmModule);
          })
          .catch(reject);
      },
      onExit: (code) => reject(new Error(`Python exited with code ${code}`)),
    };
    globalThis.createPyodideModule(settings).then(resolve, reject);
  });
  if (snapshot) restoreMemory(module, await snapshot);
  return { ...wrapCApi(module, errorLines), wasmExports };
}

function restoreMemory(module, snapshot) {
  module._sbrk(snapshot.length - module._sbrk(0));
  module.HEAPU8.set(snapshot);
  // The snapshot holds its own program break, which differs from its length if it is truncated.
  if (module._sbrk(0) !== snapshot.length) throw new Error("The snapshot is damaged");
}

function writeFile(module, path, content) {
  module.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")) || "/");
  module.FS.writeFile(path, content, { canOwn: true });
}

function wrapCApi(module, errorLines) {
  const withCString = (text, callback) => {
    const pointer = module.stringToNewUTF8(text);
    const result = callback(pointer);
    module._free(pointer);
    return result;
  };
  const takeError = () => new Error(errorLines.splice(0).join("\n"));
  const main = withCString("__main__", module._PyImport_AddModule);
  return {
    writeFile: (path, content) => writeFile(module, path, content),
    /** Invalid once a shared library is loaded, because part of its state is outside the memory. */
    takeSnapshot: () => module.HEAPU8.slice(0, module._sbrk(0)),
    restoreSnapshot: (snapshot) => restoreMemory(module, snapshot),
    run(code) {
      if (withCString(code, module._PyRun_SimpleString)) throw takeError();
    },
    /** Call the function `name` of `__main__`, which takes one string and returns another. */
    call(name, text) {
      const callable = withCString(name, (cName) => module._PyObject_GetAttrString(main, cName));
      const argument = withCString(text, module._PyUnicode_FromString);
      const result = module._PyObject_CallOneArg(callable, argument);
      if (!result) module._PyErr_Print();
      const resultText = result && module.UTF8ToString(module._PyUnicode_AsUTF8(result));
      for (const object of [callable, argument, result]) module._Py_DecRef(object);
      if (!result) throw takeError();
      return resultText;
    },
  };
}
