// Projection mode («Proyectar»): one calculator's main parts, full screen, in the largest font size
// that fits.

// Root font sizes in pixels. Everything in a calculator except its figures is sized in `rem`.
const [MIN_FONT_SIZE, LEGIBLE_FONT_SIZE] = [16, 25];
const MAX_FONT_SIZE_PER_WIDTH = 1 / 36;
const FIGURE_SCALES = [0.95, 0.9, 0.85, 0.8, 0.75];

const page = document.documentElement;
let projection;

/** Yields `[fontSize, figureScale]`, largest first. Figures shrink at `LEGIBLE_FONT_SIZE`. */
function* generateSizes() {
  let scale = 1;
  const maxFontSize = Math.max(MIN_FONT_SIZE, Math.floor(innerWidth * MAX_FONT_SIZE_PER_WIDTH));
  for (let size = maxFontSize; size >= MIN_FONT_SIZE; size -= 1) {
    yield [size, scale];
    if (size === LEGIBLE_FONT_SIZE) for (scale of FIGURE_SCALES) yield [size, scale];
  }
}

/** Applies the first size from `startIndex` at which `body` fits, and returns its index. */
function applyFittingSize(body, startIndex = 0) {
  const hasOverflow = (box) =>
    box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
  const boxes = [body, ...body.querySelectorAll("[data-side] .scrollable")];
  const sizes = [...generateSizes()];
  for (let index = Math.min(startIndex, sizes.length - 1); ; index += 1) {
    const [size, scale] = sizes[index];
    page.style.cssText = `font-size:${size}px;--figure-scale:${scale}`;
    if (index === sizes.length - 1 || !boxes.some(hasOverflow)) return index;
  }
}

export function startProjecting(root) {
  const body = root.querySelector(".calculator__body");
  projection = { root, previousScrollY: scrollY, listeners: new AbortController() };
  const listen = (target, type, listener) =>
    target.addEventListener(type, listener, { capture: true, signal: projection.listeners.signal });
  root.dataset.projected = "";
  page.dataset.projecting = "";
  let baseIndex = applyFittingSize(body);
  let currentIndex = baseIndex;
  body.focus({ preventScroll: true });
  listen(window, "resize", () => {
    baseIndex = applyFittingSize(body);
    currentIndex = baseIndex;
  });
  // During a drag the size only decreases, or the slider would oscillate under the pointer.
  listen(root, "calculator:answered", () => {
    currentIndex = applyFittingSize(
      body,
      body.querySelector("input:active") ? currentIndex : baseIndex,
    );
  });
  listen(window, "keydown", ({ key }) => key === "Escape" && stopProjecting());
  listen(window, "popstate", stopProjecting);
  listen(root, "click", ({ target }) => target.closest("a[href]") && stopProjecting());
  // In full screen the browser consumes the Escape key.
  listen(document, "fullscreenchange", () => document.fullscreenElement || stopProjecting());
  // If full screen is refused, as in most iframes, the calculator fills the window instead.
  page.requestFullscreen?.().catch(() => {});
}

export function stopProjecting() {
  if (!projection) return;
  const { root, previousScrollY, listeners } = projection;
  projection = undefined;
  listeners.abort();
  if (document.fullscreenElement) document.exitFullscreen();
  delete root.dataset.projected;
  delete page.dataset.projecting;
  page.removeAttribute("style");
  scrollTo(0, previousScrollY);
  root.querySelector('[data-project="start"]').focus();
}
