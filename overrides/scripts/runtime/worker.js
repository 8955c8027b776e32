// The worker's entry point: it runs the commands of worker-client.js. It never uses the network.
import { startSession } from "./session.js";

let session;

const readBlob = async (blob) => new Uint8Array(await blob.arrayBuffer());

/** Hold the lock `name` until the worker ends. Resolves to false if locks are unavailable. */
const holdLock = (name) =>
  new Promise((resolve) => {
    const neverRelease = () => new Promise(() => resolve(true));
    if (navigator.locks) navigator.locks.request(name, neverRelease).catch(() => resolve(false));
    else resolve(false);
  });

const commands = {
  async start({ lockName, snapshot, ...options }) {
    const isLocked = holdLock(lockName);
    const print = (line) => postMessage({ progress: line });
    session = await startSession({ ...options, print, snapshot: snapshot && readBlob(snapshot) });
    return isLocked;
  },
  takeSnapshot() {
    const blob = session.snapshot && new Blob([session.snapshot]);
    session.snapshot = undefined;
    return blob;
  },
  async addResource({ kind, name, content }) {
    const bytes = content instanceof Blob ? await readBlob(content) : content;
    session.addResource({ kind, name, content: bytes });
  },
  handleRequest: (request) => session.handleRequest(request),
};

self.onmessage = async ({ data: [command, argument] }) => {
  try {
    postMessage({ result: await commands[command](argument) });
  } catch (error) {
    postMessage({ error: { name: error.name, message: String(error.message) } });
  }
};
