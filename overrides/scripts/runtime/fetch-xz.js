// Downloads and decompresses one xz file. It reports progress, and throws a `Failure` if the file is
// missing, truncated, altered or stalled.
import { XzReadableStream } from "xz-decompress";
import { Failure } from "./failure.js";
import { TIMEOUTS } from "./timeouts.js";

const MAX_BLOCKING_MS = 8;

const transfers = new Map();
const failedUrls = new Set();
let lastByteTime = 0;

export const progressEvents = new EventTarget();

/** The fraction of the requested bytes that has arrived. */
export function getProgress() {
  let [receivedTotal, sizeTotal] = [0, 0];
  for (const { received, size } of transfers.values()) {
    receivedTotal += received;
    sizeTotal += size;
  }
  return sizeTotal ? Math.min(1, receivedTotal / sizeTotal) : 0;
}

async function countBytes(body, transfer) {
  const reader = body.getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    transfer.received += chunk.value.length;
    lastByteTime = performance.now();
    progressEvents.dispatchEvent(new Event("progress"));
  }
  if (transfer.received !== transfer.size) throw new Failure("damaged");
}

/** Unlike setTimeout, a message is not throttled in a background tab. */
const yieldToEventLoop = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });

/** xz ends with a checksum, so an altered file fails here. */
async function decompress(body, type, decode) {
  const chunks = [];
  let lastYieldTime = performance.now();
  const collector = new TransformStream({
    async transform(chunk, controller) {
      if (!chunk.length) return;
      chunks.push(chunk);
      controller.enqueue(chunk);
      if (performance.now() - lastYieldTime < MAX_BLOCKING_MS) return;
      await yieldToEventLoop();
      lastYieldTime = performance.now();
    },
  });
  const stream = new XzReadableStream(body).pipeThrough(collector);
  const value = await decode(new Response(stream, { headers: { "Content-Type": type } }));
  return { value, chunks };
}

/**
 * Resolves to `{ value, chunks }`: `decode` of a response of media `type`, and its bytes.
 * The decoder handles one file at a time, so a file is decompressed once it has fully arrived. If
 * `streamAfter` is given, it is decompressed as it arrives, once `streamAfter()` resolves.
 */
export async function fetchXz({ url, size, type, decode, streamAfter }) {
  const abortController = new AbortController();
  const transfer = { received: 0, size };
  transfers.set(url, transfer);
  lastByteTime = performance.now();
  // A byte of any file resets the timeout, because on a slow link the downloads alternate.
  const watchdog = setInterval(() => {
    const isIncomplete = transfer.received < size;
    if (isIncomplete && performance.now() - lastByteTime > TIMEOUTS.download)
      abortController.abort();
  }, TIMEOUTS.download / 20);
  try {
    const response = await fetch(url, {
      signal: abortController.signal,
      cache: failedUrls.has(url) ? "reload" : "default",
    }).catch(() => Promise.reject(new Failure("network")));
    if (!response.ok) throw new Failure("missing");
    const arrival = countBytes(response.clone().body, transfer);
    const decoding = (streamAfter?.() ?? arrival).then(() =>
      decompress(response.body, type, decode),
    );
    const [result] = await Promise.all([decoding, arrival]);
    return result;
  } catch (error) {
    failedUrls.add(url);
    if (abortController.signal.aborted) throw new Failure("stalled");
    abortController.abort();
    throw error instanceof Failure ? error : new Failure("damaged", error);
  } finally {
    clearInterval(watchdog);
  }
}
