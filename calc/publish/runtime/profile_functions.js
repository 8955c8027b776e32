// Starts Python and answers requests as the browser's worker does, on the instrumented module, and
// returns the indices of the function bodies that ran.
import { startSession } from "../../../overrides/scripts/runtime/session.js";
import { readFile, runJob } from "./node_job.js";

await runJob(async (sessions, wasmModule) => {
  const executed = new Set();
  let snapshot;
  // The first session is a cold start; the others resume from its snapshot.
  for (const { bundleNames, requests } of sessions) {
    const bundles = bundleNames.map((name) => ({ name, content: readFile(name) }));
    const stdlib = readFile("stdlib");
    const session = await startSession({ wasmModule, stdlib, bundles, snapshot, print() {} });
    snapshot ??= session.snapshot;
    for (const request of requests) {
      for (;;) {
        const { missing } = JSON.parse(session.handleRequest(request));
        if (missing?.kind !== "bundle" || missing.name === "numpy") break;
        session.addResource({ ...missing, content: readFile(missing.name) });
      }
    }
    for (const [index, flag] of new Uint8Array(session.wasmExports.profile.buffer).entries()) {
      if (flag) executed.add(index);
    }
  }
  return [...executed];
});
