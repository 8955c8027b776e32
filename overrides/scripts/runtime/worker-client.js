// The page's handle to one worker: it sends one command at a time, and detects the worker's failure.
import { Failure } from "./failure.js";
import { TIMEOUTS } from "./timeouts.js";

export class WorkerClient {
  isReady = false;
  /** Whether the worker runs the primary module, whose functions outside the profile trap. */
  isPartial = false;
  /** Why the worker was terminated, once it has been. */
  failure;
  #worker;
  #pendingCommand;

  constructor(scriptBlobs) {
    // A worker made from a blob inherits the page's Content-Security-Policy.
    const parts = scriptBlobs.flatMap((blob) => [blob, "\n;"]);
    const url = URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
    this.#worker = new Worker(url, { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#crash(event.message);
    };
  }

  async start({ isPartial, ...options }) {
    this.isPartial = isPartial;
    const lockName = `python-${Math.random()}`;
    const isLocked = await this.send("start", { ...options, lockName });
    // The release of its lock is the only signal that the browser has killed a worker.
    if (isLocked) navigator.locks.request(lockName, () => this.terminate(new Failure("crashed")));
    this.isReady = true;
  }

  /** End the worker, and reject its pending command and every later one with `failure`. */
  terminate(failure = new Failure("cancelled")) {
    this.#worker.terminate();
    this.isReady = false;
    this.failure ??= failure;
    this.#pendingCommand?.reject(this.failure);
  }

  send(command, argument, { onProgress, timeoutMs = TIMEOUTS.response } = {}) {
    let timer;
    const restartTimer = () => {
      clearTimeout(timer);
      timer = setTimeout(() => this.terminate(new Failure("crashed")), timeoutMs);
    };
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      const reportProgress = (line) => {
        restartTimer();
        onProgress?.(...JSON.parse(line));
      };
      this.#pendingCommand = { resolve, reject, reportProgress };
      this.#worker.postMessage([command, argument]);
      restartTimer();
    }).finally(() => clearTimeout(timer));
  }

  #receive({ progress, error, result }) {
    if (progress) this.#pendingCommand.reportProgress(progress);
    else if (!error) this.#pendingCommand.resolve(result);
    else if (this.isReady && /^Not(Readable|Found)Error$/.test(error.name)) {
      this.#pendingCommand.reject(new Failure("unreadable"));
    } else if (/MemoryError/.test(error.message)) this.terminate(new Failure("memory", error));
    else this.#crash(error);
  }

  #crash(cause) {
    const failure = new Failure(this.isReady ? "crashed" : "unsupported", cause);
    // Any error, not only a trap: JavaScript between two wasm frames may have wrapped the trap.
    failure.needsFullModule = this.isPartial;
    this.terminate(failure);
  }
}
