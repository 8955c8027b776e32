// The height of an embedded calculator as a function of its width. The host page runs no script of
// ours, so the function is measured when the HTML is copied, and written as a CSS expression.

const MIN_WIDTH = 280;
export const MAX_WIDTH = 920;
const SAMPLE_INTERVAL = 40;
/** The largest ratio between two measured heights that share a step. */
const MAX_STEP_RATIO = 1.1;
/** Leaves room for a wider font, a message or a line of feedback. */
const SPARE_HEIGHT_FACTOR = 1.06;

/** Returns a hidden iframe that holds a copy of `root`, laid out as when it is embedded. */
function mountProbe(root) {
  const frame = Object.assign(document.createElement("iframe"), {
    style: "position:fixed;visibility:hidden;border:0;height:9999px;max-width:none",
  });
  document.body.append(frame);
  const page = frame.contentDocument;
  page.write('<!doctype html><html lang="es" data-embed><style></style><body class="md-content">');
  page.close();
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  page.querySelector("style").textContent = rules.map((rule) => rule.cssText).join("");
  Object.assign(page.body.dataset, document.body.dataset);
  const content = root.closest(".md-content__inner").cloneNode();
  content.appendChild(root.cloneNode(true)).dataset.embedded = "";
  page.body.append(content);
  return frame;
}

const areClose = (heights) => Math.max(...heights) <= Math.min(...heights) * MAX_STEP_RATIO;

/** Returns `{ width, height }` samples by ascending width, 1 px apart where the layout changes. */
function sampleHeights(root) {
  const probe = mountProbe(root);
  const copy = probe.contentDocument.querySelector("[data-embedded]");
  const measure = (width) => {
    probe.width = width;
    return { width, height: copy.getBoundingClientRect().bottom };
  };
  const bisect = (low, high) => {
    if (high.width - low.width === 1 || areClose([low.height, high.height])) return [high];
    const middle = measure(Math.floor((low.width + high.width) / 2));
    return [...bisect(low, middle), ...bisect(middle, high)];
  };
  const samples = [measure(MIN_WIDTH)];
  for (let width = MIN_WIDTH + SAMPLE_INTERVAL; width <= MAX_WIDTH; width += SAMPLE_INTERVAL) {
    samples.push(...bisect(samples.at(-1), measure(width)));
  }
  probe.remove();
  return samples;
}

/** Returns the steps of the function: each `height` applies above its `width`, up to the next. */
export function measureHeightSteps(root) {
  const samples = sampleHeights(root);
  const steps = [];
  for (const [index, high] of samples.slice(1).entries()) {
    const low = samples[index];
    const heights = high.width - low.width === 1 ? [high.height] : [low.height, high.height];
    const last = steps.at(-1);
    if (last && areClose([...last.heights, ...heights])) last.heights.push(...heights);
    else steps.push({ width: low.width, heights });
  }
  return steps.map(({ width, heights }) => ({
    width,
    height: Math.ceil((Math.max(...heights) * SPARE_HEIGHT_FACTOR) / 10) * 10,
  }));
}

/** A `style` attribute allows no container query, so each step is a steep `clamp()` of `cqw`. */
export function formatHeightExpression(steps) {
  const terms = steps.slice(1).map(({ width, height }, index) => {
    const change = height - steps[index].height;
    // Between two integer widths, the taller step applies.
    const edge = change > 0 ? width : width + 0.9;
    const size = `clamp(0px,(100cqw - ${edge}px)*99999,${Math.abs(change)}px)`;
    return ` ${change > 0 ? "+" : "-"} ${size}`;
  });
  return `calc(${steps[0].height}px${terms.join("")})`;
}
