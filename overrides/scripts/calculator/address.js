// The query string of the page's URL, which holds the calculators' inputs. It is stored in a query
// state, `{ search }`, that several history entries may share, so that following a link to a
// section, or going back from it, changes no input.

// A token bucket limits `history.replaceState`: Safari allows only 100 calls in 30 s.
const MAX_BURST_SIZE = 15;
const REFILL_INTERVAL_MS = 400;

let tokenCount = MAX_BURST_SIZE;
let refilledAt = 0;
let flushTimer;
let currentQueryState = { search: location.search };

export const getQueryState = () => currentQueryState;

export function setQueryState(queryState) {
  currentQueryState = queryState;
  flushQuery();
}

/** Returns `search` with `params` set. An `undefined` value removes its parameter. */
export function mergeParams(search, params) {
  const merged = new URLSearchParams(search);
  for (const [name, text] of Object.entries(params)) {
    if (text === undefined) merged.delete(name);
    else merged.set(name, text);
  }
  const query = merged.toString().replaceAll("%2C", ",").replaceAll("%2F", "/");
  return query && `?${query}`;
}

export function writeParams(queryState, params) {
  queryState.search = mergeParams(queryState.search, params);
  const now = performance.now();
  tokenCount = Math.min(MAX_BURST_SIZE, tokenCount + (now - refilledAt) / REFILL_INTERVAL_MS);
  refilledAt = now;
  if (tokenCount >= 1) flushQuery();
  else flushTimer ??= setTimeout(flushQuery, REFILL_INTERVAL_MS);
}

export function flushQuery() {
  clearTimeout(flushTimer);
  flushTimer = undefined;
  if (currentQueryState.search === location.search) return;
  replaceHistoryState(
    history.state,
    Object.assign(new URL(location.href), { search: currentQueryState.search }),
  );
}

export function replaceHistoryState(state, url = location.href) {
  tokenCount -= 1;
  try {
    history.replaceState(state, "", url);
  } catch {
    // A sandboxed iframe may refuse the History API; the calculator works without it.
  }
}
