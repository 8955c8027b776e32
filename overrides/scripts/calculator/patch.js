// Patches Python's HTML into the page, preserving focus, caret, typed text and open `<details>`.
import morphdom from "morphdom";

const CONTROLS = ":is(input, select, textarea):not([data-attach])";
const TEXT_CONTROL_TAGS = new Set(["input", "textarea"]);

export class Patcher {
  #detailsStates = new Map();
  #template = document.createElement("template");

  constructor(body) {
    this.body = body;
    for (const details of body.querySelectorAll("details[id]")) {
      this.#detailsStates.set(details.id, { renderedOpen: details.open });
    }
  }

  /** Controls for which `hasNewerValue(control)` is true keep their value. */
  apply(html, hasNewerValue) {
    this.#morph(html);
    // A control's current value is not part of its markup, so equal markup may hide a different
    // value.
    for (const control of this.body.querySelectorAll(CONTROLS)) {
      if (!hasNewerValue(control)) restoreDefault(control);
    }
  }

  #morph(html) {
    this.#template.innerHTML = `<div>${html}</div>`;
    const nextBody = this.#template.content.firstChild;
    const focusedElement = this.body.contains(document.activeElement) && document.activeElement;
    const previousRect =
      focusedElement && focusedElement !== this.body && focusedElement.getBoundingClientRect();
    this.#preserveDetails(nextBody);
    morphdom(this.body, nextBody, {
      childrenOnly: true,
      onBeforeElUpdated(currentElement, nextElement) {
        if (currentElement.isEqualNode(nextElement)) return false;
        if (!TEXT_CONTROL_TAGS.has(currentElement.localName)) return true;
        copyMarkup(nextElement, currentElement);
        return false;
      },
    });
    if (focusedElement && focusedElement !== document.activeElement)
      this.#restoreFocus(focusedElement);
    // Keep the focused control at the same screen position when content above it changes height.
    if (
      previousRect &&
      focusedElement === document.activeElement &&
      previousRect.bottom > 0 &&
      previousRect.top < innerHeight
    ) {
      const shift = focusedElement.getBoundingClientRect().top - previousRect.top;
      if (shift) scrollBy(0, shift);
    }
  }

  /**
   * Keeps each `<details>` as the user left it unless its rendered `open` attribute changes. One
   * that contains an error or the focused text field is always open.
   */
  #preserveDetails(nextBody) {
    const focusedDetails = this.body.querySelector(
      'details:has(:is([type="text"], textarea):focus)',
    );
    for (const details of this.body.querySelectorAll("details[id]")) {
      this.#detailsStates.get(details.id).open = details.open;
    }
    for (const details of nextBody.querySelectorAll("details[id]")) {
      const [previousState, renderedOpen] = [this.#detailsStates.get(details.id), details.open];
      if (previousState?.renderedOpen === renderedOpen) details.open = previousState.open;
      if (details.id === focusedDetails?.id || details.querySelector('[role="alert"]'))
        details.open = true;
      this.#detailsStates.set(details.id, { renderedOpen, open: details.open });
    }
  }

  #restoreFocus(previous) {
    const { selectionStart, selectionEnd } = previous;
    const sameElement = previous.isConnected ? previous : document.getElementById(previous.id);
    // The element that replaces the focused control, such as a question, may be off screen.
    const focusFallback = sameElement ? null : this.body.querySelector("[data-takes-focus]");
    focusFallback?.scrollIntoView({ block: "nearest" });
    (sameElement ?? focusFallback ?? this.body).focus({ preventScroll: true });
    if (Number.isInteger(selectionStart))
      sameElement?.setSelectionRange?.(selectionStart, selectionEnd);
  }
}

function copyMarkup(source, target) {
  if (target.textContent !== source.textContent) target.textContent = source.textContent;
  for (const name of target.getAttributeNames()) {
    // The `style` attribute holds the size to which the user has resized a textarea.
    if (!source.hasAttribute(name) && name !== "style") target.removeAttribute(name);
  }
  for (const { name, value } of source.attributes) {
    if (target.getAttribute(name) !== value) target.setAttribute(name, value);
  }
}

function restoreDefault(control) {
  if (control.type === "checkbox" || control.type === "radio") {
    control.checked = control.defaultChecked;
    return;
  }
  const value = control.defaultValue ?? control.querySelector("[selected]").value;
  if (control.value !== value) control.value = value;
}
