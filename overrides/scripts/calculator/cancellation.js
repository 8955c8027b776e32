// Cancels requests, at the reader's command or because a superseded one blocks the only worker.
import { Failure } from "../runtime/failure.js";
import * as python from "../runtime/python.js";

// A request that finishes within this period is cheaper to await than a new worker.
const GRACE_PERIOD_MS = 300;
const pendingRequests = new Set();

export class SupersededError extends Error {}

export function sendCancellableRequest(root, request, blobs, onProgress) {
  const pending = { root, hasAttachments: blobs.size > 0 };
  pendingRequests.add(pending);
  // A cancelled request may still reach a new worker, which must not read the file again.
  const guardedBlobs = {
    get(key) {
      if (pending.failure) throw pending.failure;
      return blobs.get(key);
    },
  };
  const reportProgress = (...step) => pending.failure || onProgress(...step);
  return new Promise((resolve, reject) => {
    pending.cancel = (failure) => {
      pending.failure = failure;
      reject(failure);
    };
    python.sendRequest(request, guardedBlobs, reportProgress).then(resolve, reject);
  }).finally(() => pendingRequests.delete(pending));
}

/** Stops the worker, and fails both its request and the queued ones of the calculator `root`. */
export function cancelCalculator(root) {
  const failure = new Failure("cancelled");
  for (const pending of pendingRequests) if (pending.root === root) pending.cancel(failure);
  python.stop(failure);
}

/** Cancels each pending request with attachments for whose calculator `shouldCancel(root)` is true. */
export function cancelRequests(shouldCancel) {
  for (const pending of pendingRequests) {
    if (!pending.hasAttachments || !shouldCancel(pending.root)) continue;
    pending.timer ??= setTimeout(() => {
      if (!pendingRequests.has(pending) || !python.isReady()) return;
      pending.cancel(new SupersededError());
      python.stop(new Failure("cancelled"));
    }, GRACE_PERIOD_MS);
  }
}
