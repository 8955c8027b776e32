// Saves and restores the scroll position, and reveals the URL's fragment target.

const getContentBlocks = () => [...document.querySelector(".md-content__inner").children];

/**
 * Returns the `index` and viewport `top` of the first block that starts on screen. Unlike a scroll
 * offset, it stays valid when the content above changes height.
 */
export function getScrollAnchor() {
  const rects = getContentBlocks().map((block) => block.getBoundingClientRect());
  const firstVisibleIndex = rects.findIndex(
    ({ top, height }) => height && top >= 0 && top < innerHeight,
  );
  const index =
    firstVisibleIndex < 0 ? rects.findLastIndex(({ top }) => top < 0) : firstVisibleIndex;
  return { index, top: rects[index]?.top };
}

export function restoreScrollAnchor({ index, top }) {
  const block = getContentBlocks()[index];
  if (block) scrollBy(0, block.getBoundingClientRect().top - top);
}

/** Opens every `<details>` around the URL's fragment target, and returns the target. */
export function revealTarget({ scroll }) {
  const target = document.getElementById(location.hash.slice(1));
  let hasOpened = false;
  for (
    let details = target?.closest("details");
    details;
    details = details.parentElement.closest("details")
  ) {
    hasOpened ||= !details.open;
    details.open = true;
  }
  if (scroll || hasOpened) target?.scrollIntoView();
  return target;
}
