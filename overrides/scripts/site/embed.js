// With ?incrustar=ID, a page shows that calculator alone, for an iframe.
import * as address from "../calculator/address.js";
import { MAIN_SCOPE } from "../calculator/link.js";
import { formatHeightExpression, MAX_WIDTH, measureHeightSteps } from "./embed-height.js";

const EMBED_PARAM = "incrustar";

export const isEmbedded = () => "embed" in document.documentElement.dataset;

export function isolateEmbedded() {
  if (!isEmbedded()) return;
  const requestedId = new URLSearchParams(location.search).get(EMBED_PARAM);
  const roots = [...document.querySelectorAll(".calculator")];
  const root = [requestedId, MAIN_SCOPE].map((id) => roots.find((r) => r.id === id)).find(Boolean);
  if (!root) {
    delete document.documentElement.dataset.embed;
    return;
  }
  root.dataset.embedded = "";
  document.querySelector(".md-content__inner").prepend(root);
  // Links resolve against the full lesson with the current inputs, and open in a new tab.
  const base = Object.assign(document.createElement("base"), { target: "_blank" });
  const updateBaseUrl = () => {
    const search = address.mergeParams(address.getQueryState().search, {
      [EMBED_PARAM]: undefined,
    });
    base.href = location.pathname + search;
  };
  for (const type of ["input", "calculator:answered"])
    document.addEventListener(type, updateBaseUrl);
  updateBaseUrl();
  document.head.append(base);
}

/** Returns the HTML that embeds the calculator `root`, with the URL `params`, in another site. */
export function buildEmbedHtml(root, params) {
  const steps = measureHeightSteps(root);
  const frame = document.createElement("iframe");
  const search = address.mergeParams("", { ...params, [EMBED_PARAM]: root.id });
  frame.src = new URL(location.pathname + search, location.href);
  // The `height` attribute applies if the host strips the styles.
  Object.assign(frame, { title: root.ariaLabel, width: "100%", height: steps.at(-1).height });
  frame.setAttribute("allow", "clipboard-write; fullscreen");
  frame.setAttribute("style", `border:0;height:${formatHeightExpression(steps)}`);
  const containerStyle = `container-type:inline-size;width:100%;max-width:${MAX_WIDTH}px`;
  return `<div style="${containerStyle}">${frame.outerHTML}</div>`;
}
