// Input and output of the scripts that node.py runs. The argument is a directory of runtime files,
// standard input is the job as JSON, and standard output is the result as JSON.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [directory] = process.argv.slice(2);

export const readFile = (name) => new Uint8Array(readFileSync(join(directory, name)));

/** Call `run(job, wasmModule)` with Pyodide's script loaded, print its result and exit. */
export async function runJob(run) {
  try {
    await import(pathToFileURL(join(directory, "pyodide.asm.mjs")));
    const wasmModule = await WebAssembly.compile(readFile("pyodide.wasm"));
    const result = await run(JSON.parse(readFileSync(0, "utf8")), wasmModule);
    // Pyodide leaves a message channel open, so Node would not exit by itself.
    process.stdout.write(JSON.stringify(result), () => process.exit(0));
  } catch (error) {
    console.error(error.message);
    process.exit(1);
  }
}
