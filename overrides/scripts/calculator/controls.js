// Translates a calculator's DOM events into edits.

import { copyToClipboard } from "../site/clipboard.js";
import { buildEmbedHtml } from "../site/embed.js";
import { startProjecting, stopProjecting } from "../site/projection.js";
import { mergeParams } from "./address.js";
import { cancelCalculator } from "./cancellation.js";

// Several cells or rows, or a printed array.
const CELL_BLOCK = /[\t\r\n]|\[.*\d/;

function handleInput(calculator, control) {
  if (!control.name || control.type === "file") return;
  if ("attach" in control.dataset)
    return calculator.attachBlob(control.name, new Blob([control.value]));
  const isUnchecked = control.type === "checkbox" && !control.checked;
  calculator.queueEdit(control.name, isUnchecked ? "" : control.value, { replaces: true });
}

/**
 * Sends text inserted into a control as an edit. A block of cells inserted into a `data-paste`
 * control is sent whole instead, because an `<input>` would drop its line breaks.
 */
function connectTextInput(calculator) {
  const { root } = calculator;
  let shouldSkipInput = false;
  const interceptBlock = (event, text) => {
    const { paste } = event.target.dataset;
    if (paste === undefined || !CELL_BLOCK.test(text?.trim() ?? "")) return false;
    event.preventDefault();
    calculator.queueEdit(calculator.link.prefix + (paste || "_paste"), text);
    return true;
  };
  root.addEventListener("paste", (event) =>
    interceptBlock(event, event.clipboardData.getData("text")),
  );
  // Phone keyboards and drag and drop insert text without a `paste` event.
  root.addEventListener("beforeinput", (event) => {
    const text = event.data ?? event.dataTransfer?.getData("text");
    shouldSkipInput = interceptBlock(event, text) && !event.cancelable;
  });
  root.addEventListener("input", ({ target }) => {
    if (!shouldSkipInput) handleInput(calculator, target);
    shouldSkipInput = false;
  });
}

function connectFileInput(calculator) {
  const { root } = calculator;
  const findFileInput = () => root.querySelector('input[type="file"]');
  root.addEventListener("change", ({ target }) => {
    if (target.type !== "file" || !target.files.length) return;
    calculator.attachBlob(target.name, target.files[0]);
    // Without this, selecting the same file again after correcting it would fire no event.
    target.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    root.addEventListener(type, (event) => {
      if (!findFileInput() || !event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      root.toggleAttribute("data-dropping", type === "dragover");
      const [file] = event.dataTransfer.files;
      if (type === "drop" && file) calculator.attachBlob(findFileInput().name, file);
    });
  }
}

/** Sets `data-marked` on the matrix cells used by the hovered or focused metric. */
function connectCellHighlighting({ root }) {
  const highlight = (element) => {
    const metric = element?.closest?.(".tile[data-numerator]");
    for (const cell of root.querySelectorAll(".cell[data-cell]")) {
      const parts = ["numerator", "denominator"].filter((part) =>
        metric?.dataset[part].split(" ").includes(cell.dataset.cell),
      );
      const marked = metric ? parts.join(" ") : undefined;
      if (marked === undefined) delete cell.dataset.marked;
      else if (cell.dataset.marked !== marked) cell.dataset.marked = marked;
    }
  };
  const findActiveTile = (element) =>
    element?.closest?.(".tile[data-numerator]") ?? document.activeElement;
  root.addEventListener("pointerover", ({ target }) => highlight(findActiveTile(target)));
  root.addEventListener("pointerleave", () => highlight(document.activeElement));
  root.addEventListener("focusin", ({ target }) => highlight(target));
  root.addEventListener("focusout", () => highlight(null));
}

async function buildShareText(calculator, kind) {
  const { root } = calculator;
  const params = await calculator.getShareParams();
  if (!params || !root.isConnected) return undefined;
  if (kind === "embed") return buildEmbedHtml(root, params);
  return `${new URL(location.pathname, location.href)}${mergeParams("", params)}#${root.id}`;
}

function handleClick(calculator, button) {
  if (button.dataset.share)
    copyToClipboard(buildShareText(calculator, button.dataset.share), button);
  else if (button.dataset.project === "start") startProjecting(calculator.root);
  else if (button.dataset.project === "stop") stopProjecting();
  else if (button === calculator.status.cancel) cancelCalculator(calculator.root);
  else if (button === calculator.status.retry) document.dispatchEvent(new Event("python:retry"));
  else if (button.name) calculator.handlePress(button);
  if (button.dataset.status) calculator.body.focus({ preventScroll: true });
}

export function connectControls(calculator) {
  const { root } = calculator;
  root.addEventListener(
    "toggle",
    ({ target }) => target.open && calculator.handleDetailsOpened(target),
    true,
  );
  root.addEventListener("submit", (event) => event.preventDefault());
  root.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button) handleClick(calculator, button);
  });
  document.addEventListener("python:retry", () => {
    if (root.isConnected && root.dataset.state === "failed") calculator.run();
  });
  connectTextInput(calculator);
  connectFileInput(calculator);
  connectCellHighlighting(calculator);
}
