// The page's entry point. It runs before the page is parsed, to start Python early.
import * as address from "./calculator/address.js";
import { Calculator } from "./calculator/calculator.js";
import { connectControls } from "./calculator/controls.js";
import { ignoreDoubleClicks } from "./calculator/double-clicks.js";
import { savePng, saveSvg } from "./calculator/files.js";
import * as python from "./runtime/python.js";
import { copyTable, copyToClipboard } from "./site/clipboard.js";
import { isEmbedded, isolateEmbedded } from "./site/embed.js";
import { enableClientNavigation } from "./site/navigation.js";
import { enableOfflineUse } from "./site/offline.js";
import { preparePrinting } from "./site/printing.js";
import { revealTarget } from "./site/scroll-position.js";
import { prepareTheme, startMaterial } from "./site/theme.js";

const MATERIAL_MAX_DELAY_MS = 5000;
const calculators = new WeakMap();

function connectPage({ isHistoryTraversal = false } = {}) {
  const roots = [...document.querySelectorAll(".calculator")];
  for (const root of roots.filter((each) => !isEmbedded() || "embedded" in each.dataset)) {
    if (!calculators.has(root)) {
      calculators.set(root, new Calculator(root));
      connectControls(calculators.get(root));
    }
    calculators.get(root).syncWithAddress({ isHistoryTraversal });
  }
  // After the loop, so that a calculator with the link's numbers is answered first.
  for (const root of roots) calculators.get(root)?.resume();
  // Links that readers copy, which only the browser can complete with the site's address.
  for (const text of document.querySelectorAll("[data-address]")) {
    text.textContent = text.dataset.address.replace("{}", new URL("../../", import.meta.url));
  }
}

function onClick({ target }) {
  const button = target.closest("button");
  if (!button) return;
  const { dataset } = button;
  const getChart = () => button.closest("figure").querySelector("svg");
  const getTable = () => button.previousElementSibling.querySelector("table");
  if ("print" in dataset) window.print();
  if ("uncheck" in dataset) for (const control of button.form.elements) control.checked = false;
  if (dataset.saveSvg) saveSvg(getChart(), dataset.saveSvg);
  if (dataset.savePng) savePng(getChart(), dataset.savePng);
  if (dataset.copy) copyToClipboard(document.getElementById(dataset.copy).textContent, button);
  if ("copyTable" in dataset) copyTable(getTable(), button);
}

/** Work that must not compete with the first result for the network or the processor. */
async function startDeferredWork() {
  startMaterial();
  await python.completeRuntime();
  enableOfflineUse();
}

function initializePage() {
  isolateEmbedded();
  if (!isEmbedded()) prepareTheme();
  connectPage();
  revealTarget({ scroll: false });
  if (!isEmbedded()) enableClientNavigation(connectPage);
  document.addEventListener("focusout", address.flushQuery);
  document.addEventListener("click", onClick);
  const onFirstResult = () => setTimeout(startDeferredWork);
  document.addEventListener("calculator:answered", onFirstResult, { once: true });
  if (hasCalculator) setTimeout(startMaterial, MATERIAL_MAX_DELAY_MS);
  else {
    startMaterial();
    enableOfflineUse();
  }
}

preparePrinting();
ignoreDoubleClicks();
const hasCalculator = document.querySelector('meta[name="calculators"]') !== null;
// A failure is reported by the calculators, which repeat the start.
if (hasCalculator) python.start().catch(() => {});
if (document.readyState === "loading") {
  document.addEventListener("readystatechange", initializePage, { once: true });
} else initializePage();
