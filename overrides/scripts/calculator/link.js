// The URL parameters that belong to one calculator.
import * as address from "./address.js";

export const MAIN_SCOPE = "calculadora";

export class LinkParams {
  /** `[name, [defaultText, group]]` for each field, as in Python's `Field`. */
  #fields;
  #queryState = address.getQueryState();

  constructor(root) {
    this.prefix = root.id === MAIN_SCOPE ? "" : `${root.id}.`;
    this.#fields = Object.entries(JSON.parse(root.dataset.linkFields));
  }

  /** Returns the field texts that the URL specifies. */
  readTexts() {
    const params = new URLSearchParams(this.#queryState.search);
    const texts = this.#fields.map(([name]) => [name, params.get(this.prefix + name)]);
    return Object.fromEntries(texts.filter(([, text]) => text !== null));
  }

  /** Switches to the query state of the current history entry. */
  bindToCurrentEntry() {
    this.#queryState = address.getQueryState();
  }

  /** Returns a text for every field, to display until Python has parsed `specified`. */
  fillDefaults(specified) {
    const texts = this.#fields.map(([name, [defaultText, group]]) => [
      name,
      specified[name] ?? (group.some((member) => member in specified) ? "" : defaultText),
    ]);
    return Object.fromEntries(texts);
  }

  buildParams(texts) {
    return Object.fromEntries(this.#fields.map(([name]) => [this.prefix + name, texts[name]]));
  }

  writeTexts(texts) {
    address.writeParams(this.#queryState, this.buildParams(texts));
  }
}
