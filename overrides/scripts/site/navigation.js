// Client-side navigation between lessons, which keeps the Python worker alive. Material's instant
// navigation needs the site's final URL at build time, and this site has none.
import * as address from "../calculator/address.js";
import { getScrollAnchor, restoreScrollAnchor, revealTarget } from "./scroll-position.js";
import { closeMenus } from "./theme.js";

const SITE_ROOT = new URL("../../", import.meta.url);
const PART_SELECTORS = ["skip", "header-topic", "container"].map(
  (name) => `[data-md-component="${name}"]`,
);

// The DOM of each visited page, by path, so that going back restores typed and loaded data.
const visitedPages = new Map();
/** The `queryState`, `scrollAnchor` and `focus` of each history entry, by the id in its state. */
const historyEntries = new Map();
let currentEntry;
let currentPath = location.pathname;
let pendingUrl;

const getBuildId = (page) => page.querySelector('meta[name="build"]')?.content;
const getPageParts = (page) => ({
  title: page.title,
  parts: PART_SELECTORS.map((part) => page.querySelector(part)),
});

async function fetchPage(url) {
  // The query is omitted because it holds the user's inputs.
  const response = await fetch(url.pathname);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // A page from another deployment needs that deployment's scripts and Python.
  if (!response.ok || getBuildId(page) !== getBuildId(document)) return undefined;
  for (const noscript of page.querySelectorAll("noscript")) noscript.remove();
  return getPageParts(page);
}

function swapPage(page) {
  const previousPage = getPageParts(document);
  visitedPages.set(currentPath, { ...previousPage, queryState: address.getQueryState() });
  currentPath = location.pathname;
  document.title = page.title;
  for (const [index, part] of previousPage.parts.entries()) part.replaceWith(page.parts[index]);
  window.document$?.next(document);
}

/** Activates the browser's current history entry. A new entry gets `queryState`. */
function enterHistoryEntry(queryState) {
  const { id = Math.random(), scrollAnchor } = history.state ?? {};
  if (!historyEntries.has(id)) historyEntries.set(id, { id, queryState, scrollAnchor });
  address.replaceHistoryState({ id });
  currentEntry = historyEntries.get(id);
  address.setQueryState(currentEntry.queryState);
}

function saveScrollAndFocus() {
  Object.assign(currentEntry, { scrollAnchor: getScrollAnchor(), focus: document.activeElement });
}

function leaveHistoryEntry() {
  // Automatic restoration would run before the page is swapped, and is wrong after an edit.
  history.scrollRestoration = "manual";
  saveScrollAndFocus();
  address.flushQuery();
  // The anchor is also stored in `history.state`, which survives a reload.
  address.replaceHistoryState({ id: currentEntry.id, scrollAnchor: currentEntry.scrollAnchor });
}

function showTarget() {
  const target = revealTarget({ scroll: true });
  if (!target) scrollTo(0, 0);
  const focusTarget = target ?? document.querySelector("h1");
  if (focusTarget.tabIndex < 0) focusTarget.tabIndex = -1;
  focusTarget.focus({ preventScroll: true });
}

async function navigateTo(url, onNavigated) {
  pendingUrl = url;
  const isOtherPage = url.pathname !== currentPath;
  document.body.dataset.navigating = "";
  const page =
    isOtherPage && (visitedPages.get(url.pathname) ?? (await fetchPage(url).catch(() => {})));
  delete document.body.dataset.navigating;
  if (pendingUrl !== url) return;
  if (isOtherPage && !page) return location.assign(url);
  leaveHistoryEntry();
  // A link without a query restores the inputs that the target page last had.
  const savedQueryState = !url.search && (page ? page.queryState : address.getQueryState());
  history.pushState(null, "", url);
  if (page) swapPage(page);
  enterHistoryEntry(savedQueryState || { search: url.search });
  onNavigated({ isHistoryTraversal: false });
  showTarget();
}

function handleClick(event, onNavigated) {
  const link = event.target.closest("a[href]");
  const isPlainClick = !(
    event.button ||
    event.metaKey ||
    event.ctrlKey ||
    event.shiftKey ||
    event.altKey
  );
  address.flushQuery();
  if (!link || !isPlainClick || event.defaultPrevented || link.target || link.download) return;
  closeMenus();
  const url = new URL(link.href);
  const isPage = url.href.startsWith(SITE_ROOT.href) && url.pathname.endsWith("/");
  const isSection =
    url.hash && url.pathname === location.pathname && url.search === location.search;
  if (!isPage || isSection) return leaveHistoryEntry();
  event.preventDefault();
  navigateTo(url, onNavigated);
}

/** Also fires when the browser follows a fragment link and creates a new entry. */
function handlePopState({ state }, onNavigated) {
  pendingUrl = undefined;
  if (state) saveScrollAndFocus();
  closeMenus();
  const isOtherPage = location.pathname !== currentPath;
  if (isOtherPage && !visitedPages.has(location.pathname)) return location.reload();
  const isSameQuery = !isOtherPage && location.search === address.getQueryState().search;
  if (isOtherPage) swapPage(visitedPages.get(location.pathname));
  enterHistoryEntry(isSameQuery ? address.getQueryState() : { search: location.search });
  onNavigated({ isHistoryTraversal: true });
  if (!currentEntry.scrollAnchor) return showTarget();
  restoreScrollAnchor(currentEntry.scrollAnchor);
  currentEntry.focus?.focus({ preventScroll: true });
}

export function enableClientNavigation(onNavigated) {
  // Elements that persist across pages need absolute URLs.
  for (const link of document.querySelectorAll('header a[href], link[rel="icon"]')) {
    link.setAttribute("href", link.href);
  }
  enterHistoryEntry(address.getQueryState());
  if (currentEntry.scrollAnchor) {
    history.scrollRestoration = "manual";
    restoreScrollAnchor(currentEntry.scrollAnchor);
  }
  // On a reload, only the browser knows the scroll position.
  for (const type of ["beforeunload", "pagehide"]) {
    addEventListener(type, () => {
      history.scrollRestoration = "auto";
    });
  }
  document.addEventListener("click", (event) => handleClick(event, onNavigated));
  addEventListener("popstate", (event) => handlePopState(event, onNavigated));
}
