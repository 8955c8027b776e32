// In milliseconds. Tests shorten them by defining `timeoutOverrides` before the page's script runs.
export const TIMEOUTS = {
  /** No byte of any download has arrived. */
  download: 20_000,
  /** The worker has sent neither a response nor progress. */
  response: 25_000,
  /** Sorting millions of rows on a slow phone is one long step, which the reader can cancel. */
  responseWithAttachments: 180_000,
  /** The total time for which an idle worker repeats a request to get optimised. */
  warmUp: 600,
  ...globalThis.timeoutOverrides,
};
