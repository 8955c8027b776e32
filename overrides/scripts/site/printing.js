// Printing: either the page as displayed, or an HTML export from Python in its place.

const IDLE_DELAY_MS = 1000;
const CONTINUOUS_CONTROLS = 'input[type="text"], input[type="range"], textarea';
const printCaches = new WeakMap();

function removePrintout() {
  document.querySelector(".printout")?.remove();
}

/**
 * `html`, already escaped by Python, is a fragment that uses the site's styles or a whole document.
 */
function mountPrintout(html) {
  removePrintout();
  const printout = document.body.appendChild(document.createElement("div"));
  if (/^<!doctype/i.test(html)) {
    printout.className = "printout printout--document";
    // A shadow root and `all: initial` isolate the document's styles from the site's.
    const documentRoot = new DOMParser().parseFromString(html, "text/html").documentElement;
    const styleReset = Object.assign(document.createElement("div"), { style: "all:initial" });
    styleReset.append(documentRoot);
    printout.attachShadow({ mode: "open" }).append(styleReset);
  } else {
    printout.className = "printout md-typeset";
    printout.innerHTML = html;
  }
}

let requestedHtml;

export function printHtml(html) {
  requestedHtml = html;
  mountPrintout(html);
  window.print();
}

/** Caches the export named by `data-printed-as`, because `beforeprint` cannot await Python. */
export class PrintCache {
  #timer;
  #pendingExport;
  html;

  constructor(root, requestExport) {
    [this.root, this.requestExport] = [root, requestExport];
    printCaches.set(root, this);
  }

  invalidate() {
    clearTimeout(this.#timer);
    [this.#pendingExport, this.html] = [];
  }

  refreshWhenIdle() {
    clearTimeout(this.#timer);
    const isEditing = document.activeElement.matches(CONTINUOUS_CONTROLS);
    this.#timer = setTimeout(() => this.refresh(), isEditing ? IDLE_DELAY_MS : 0);
  }

  async refresh() {
    const name = this.root.querySelector("[data-printed-as]")?.dataset.printedAs;
    if (!name || !this.root.isConnected) return;
    // On failure the page prints as displayed, and the next edit reports the error.
    this.#pendingExport ??= this.requestExport(name).catch(() => {});
    const pendingExport = this.#pendingExport;
    const html = await pendingExport;
    if (pendingExport === this.#pendingExport) this.html = html;
  }
}

const findPrintCache = () =>
  printCaches.get(document.querySelector("[data-printed-as]")?.closest(".calculator"));

function handleBeforePrint(event) {
  // Material's listener would open every `<details>`, and so print closed solutions.
  event.stopImmediatePropagation();
  if (requestedHtml) return;
  const html = findPrintCache()?.html;
  if (html) mountPrintout(html);
  else removePrintout();
}

/** Unlike the browser's menu, Ctrl+P can wait for an export that is not cached yet. */
async function handlePrintShortcut(event) {
  const cache = (event.ctrlKey || event.metaKey) && event.key === "p" && findPrintCache();
  if (!cache || cache.html || cache.root.dataset.state !== "ready") return;
  event.preventDefault();
  await cache.refresh();
  window.print();
}

export function preparePrinting() {
  addEventListener("beforeprint", handleBeforePrint, { capture: true });
  addEventListener("keydown", handlePrintShortcut);
  // Phones fire `afterprint` before laying out the pages, so clean up on the next interaction.
  for (const type of ["pointerdown", "click", "keydown", "wheel", "popstate"]) {
    const resetPrintout = () => {
      requestedHtml = undefined;
      removePrintout();
    };
    addEventListener(type, resetPrintout, { capture: true, passive: true });
  }
}
