// Sends a calculator's edits to Python and applies the HTML response. Parses and formats no number.

import * as python from "../runtime/python.js";
import { copyToClipboard } from "../site/clipboard.js";
import { PrintCache, printHtml } from "../site/printing.js";
import { cancelRequests, SupersededError, sendCancellableRequest } from "./cancellation.js";
import { saveFile } from "./files.js";
import { LinkParams, MAIN_SCOPE } from "./link.js";
import { Patcher } from "./patch.js";
import { Status } from "./status.js";

const EXPORT_CONTROL = "_export";
let attachmentCount = 0;

function deliverExport({ action, text, filename, media_type }) {
  if (action === "save")
    saveFile(new Blob([text], { type: `${media_type};charset=utf-8` }), filename);
  else if (action === "copy") copyToClipboard(text, document.activeElement);
  else printHtml(text);
}

export class Calculator {
  /** The field texts of Python's last response, and the edits that it has not yet applied. */
  #texts = {};
  #edits = [];
  #attachments = new Map();
  /** The attachments that `#texts` refers to, which a cancelled file gives way to. */
  #appliedAttachments = new Map();
  /** The texts that go in a link, or `null` if no link can reproduce the displayed state. */
  #linkTexts;
  /** The URL's texts as JSON, and the texts and edits saved under each previous such key. */
  #addressKey = "{}";
  #savedStates = new Map();
  #generation = 0;
  #isPristine = true;
  #isStale = false;
  #isCancelled = false;
  #runPromise;

  constructor(root) {
    this.root = root;
    this.body = root.querySelector(".calculator__body");
    this.link = new LinkParams(root);
    this.status = new Status(root);
    this.patcher = new Patcher(this.body);
    this.printCache = new PrintCache(root, (name) => this.#requestExport(name));
    this.#linkTexts = this.link.fillDefaults({});
    // Browsers restore form values on reload, but the prerendered results are the example's.
    root.querySelector("form").reset();
    this.body.disabled = false;
    root.dataset.live = "";
  }

  /** The link's texts, overridden by the edits made since Python's last response. */
  get #pendingLinkTexts() {
    const pendingTexts = this.#edits.map(({ name, value }) => [name, value]);
    return this.#linkTexts ? { ...this.#linkTexts, ...Object.fromEntries(pendingTexts) } : {};
  }

  /** Returns the URL parameters of the displayed state, or `undefined` if it has no link. */
  async getShareParams() {
    const needsPython = ({ name }) => name.startsWith("_") || this.#attachments.has(name);
    // Only Python can translate a button, a slider or a file into field texts.
    if (this.#edits.some(needsPython)) await this.run();
    if (this.#linkTexts && !this.#edits.some(needsPython))
      return this.link.buildParams(this.#pendingLinkTexts);
  }

  #writeAddress() {
    this.link.writeTexts(this.#pendingLinkTexts);
    this.#addressKey = JSON.stringify(this.link.readTexts());
  }

  /** Loads the URL's texts. On `isHistoryTraversal`, also restores the state that links omit. */
  syncWithAddress({ isHistoryTraversal }) {
    this.link.bindToCurrentEntry();
    const specified = this.link.readTexts();
    const addressKey = JSON.stringify(specified);
    if (addressKey === this.#addressKey) return;
    const edits = this.#edits.filter(({ name }) => name !== EXPORT_CONTROL);
    this.#savedStates.set(this.#addressKey, { texts: this.#texts, edits });
    this.#addressKey = addressKey;
    const attachmentTexts = [...this.#attachments.keys()].map((name) => [
      name,
      this.#texts[name] ?? "",
    ]);
    const state = (isHistoryTraversal && this.#savedStates.get(addressKey)) || {
      texts: { ...Object.fromEntries(attachmentTexts), ...specified },
      edits: edits.filter(({ name }) => this.#attachments.has(name)),
    };
    [this.#texts, this.#edits, this.#linkTexts] = [
      state.texts,
      state.edits,
      this.link.fillDefaults(specified),
    ];
    this.#generation += 1;
    this.printCache.invalidate();
    for (const [name, text] of Object.entries(this.#linkTexts)) {
      const control = this.body.elements.namedItem(this.link.prefix + name);
      if (control && control.type !== "checkbox") control.value = text;
    }
    this.#markStale({ hideResults: true });
  }

  /** Warms up Python with the example, or retries the edits that a failure left pending. */
  resume() {
    if (!this.#isCancelled && (this.#isPristine || this.#isStale)) this.run();
  }

  /**
   * With `replaces`, an unsent last edit of the same control is dropped, so a drag queues no work.
   */
  queueEdit(controlName, value, { replaces = false } = {}) {
    const name = controlName.slice(this.link.prefix.length);
    const last = this.#edits.at(-1);
    if (replaces && last?.name === name && !last.sent) this.#edits.pop();
    this.#edits.push({ name, value, replaces });
    if (name !== EXPORT_CONTROL) this.printCache.invalidate();
    if (!python.isReady()) this.#writeAddress();
    const isAnswer = this.body.querySelector(`[data-answers] [name="${CSS.escape(controlName)}"]`);
    this.#markStale({ hideResults: false, isAnswer });
  }

  /** A second press of a button whose edit is still pending does not queue another edit. */
  handlePress({ name, value, dataset }) {
    const last = this.#edits.at(-1);
    const isPending = last && this.link.prefix + last.name === name && last.value === value;
    if (isPending && !("repeats" in dataset)) this.run();
    else this.queueEdit(name, value);
  }

  attachBlob(controlName, blob) {
    attachmentCount += 1;
    const key = String(attachmentCount);
    this.#attachments.set(controlName.slice(this.link.prefix.length), { key, blob });
    this.#savedStates.clear();
    cancelRequests((root) => root === this.root);
    this.queueEdit(controlName, blob.size || blob.name ? key : "", { replaces: true });
  }

  #isFile({ name, value }) {
    const attachment = this.#attachments.get(name);
    return attachment?.key === value && attachment.blob instanceof File;
  }

  /** Drops the edits of the files that were cancelled, and restores the previous attachments. */
  #discardCancelledFiles() {
    for (const { name } of this.#edits.filter((edit) => edit.isCancelled && this.#isFile(edit))) {
      this.#edits = this.#edits.filter((edit) => edit.name !== name);
      const previous = this.#appliedAttachments.get(name);
      if (previous) this.#attachments.set(name, previous);
      else this.#attachments.delete(name);
    }
  }

  /** `isAnswer` marks an edit of an exercise's answer, which cannot change its statement. */
  #markStale({ hideResults, isAnswer = false }) {
    if (!isAnswer) this.root.dataset.restating = "";
    // Only «Reintentar» resumes a file whose loading was cancelled.
    if (this.#isCancelled) this.#discardCancelledFiles();
    [this.#isPristine, this.#isStale] = [false, true];
    cancelRequests((root) => !root.isConnected);
    this.status.setBusy({ hideResults });
    this.run();
  }

  /** Sends the pending edits. Resolves when none is left or Python has failed. */
  run() {
    this.#runPromise ??= this.#processEdits();
    return this.#runPromise;
  }

  async #processEdits() {
    this.#isCancelled = false;
    if (this.#isPristine) {
      this.status.setIdle("static");
      this.status.showLoading();
    } else if (this.root.dataset.state === "failed") this.status.setBusy({ hideResults: true });
    try {
      await python.start();
      do await this.#sendPendingEdits();
      while (this.#isStale);
      this.printCache.refreshWhenIdle();
    } catch (failure) {
      this.#handleFailure(failure);
    }
    this.#runPromise = undefined;
    if (this.root.isConnected && this.root.dataset.state === "busy") await this.run();
  }

  #handleFailure(failure) {
    // A failed export must not be retried with the next edit.
    this.#edits = this.#edits.filter(({ name }) => name !== EXPORT_CONTROL);
    this.#isStale = !this.#isPristine;
    if (failure instanceof SupersededError) return this.status.setBusy({ hideResults: true });
    this.#isCancelled = failure.kind === "cancelled";
    for (const edit of this.#edits) edit.isCancelled = this.#isCancelled;
    // A scheduled refresh would read the file again in a new worker.
    this.printCache.invalidate();
    this.status.setFailed(failure, { isStale: !this.#isPristine });
    if (!this.#isPristine) this.#writeAddress();
  }

  /** Python omits the content of a closed `<details>`, so opening one needs a new response. */
  handleDetailsOpened(details) {
    if (details.querySelector("[data-lazy]")) this.#markStale({ hideResults: false });
  }

  #buildRequest(edits) {
    return {
      calculator: this.root.dataset.calculator,
      scope: this.root.id,
      texts: this.#texts,
      open: [...this.body.querySelectorAll("details[id][open]")].map((details) => details.id),
      edits,
      attachments: [...this.#attachments.values()].map(({ key, blob }) => ({
        key,
        filename: blob.name ?? "",
        size: blob.size,
      })),
    };
  }

  #sendRequest(request) {
    const blobs = new Map([...this.#attachments.values()].map(({ key, blob }) => [key, blob]));
    return sendCancellableRequest(this.root, request, blobs, (...step) =>
      this.status.showProgress(...step),
    );
  }

  async #requestExport(name) {
    return (await this.#sendRequest(this.#buildRequest([[EXPORT_CONTROL, name]]))).export?.text;
  }

  async #sendPendingEdits() {
    const [generation, isWarmUp] = [this.#generation, this.#isPristine];
    // A response holds one export, so the batch ends at the first export edit.
    const count =
      this.#edits.findIndex(({ name }) => name === EXPORT_CONTROL) + 1 || this.#edits.length;
    const sent = this.#edits.slice(0, count);
    const request = this.#buildRequest(sent.map(({ name, value }) => [name, value]));
    for (const entry of sent) entry.sent = true;
    this.#isStale = count < this.#edits.length;
    const attachments = new Map(this.#attachments);
    const response = await this.#sendRequest(request);
    if (this.#isPristine) this.status.setIdle("static");
    else if (!isWarmUp && generation === this.#generation) {
      this.#applyResponse(response, sent);
      for (const [name, attachment] of attachments) {
        if (this.#texts[name] === attachment.key) this.#appliedAttachments.set(name, attachment);
      }
    }
    if (!request.attachments.length && this.root.id === MAIN_SCOPE) {
      python.warmUp({ ...request, texts: response.texts, edits: [] });
    }
    this.root.dispatchEvent(new Event("calculator:answered", { bubbles: true }));
  }

  #applyResponse(response, sent) {
    [this.#texts, this.#linkTexts] = [response.texts, response.link];
    this.root.toggleAttribute("data-unlinked", !response.link);
    this.#edits = this.#edits.slice(sent.length);
    const { prefix } = this.link;
    const pendingNames = new Set(this.#edits.map(({ name }) => prefix + name));
    const activeName = sent.at(-1)?.replaces && prefix + sent.at(-1).name;
    const hasNewerValue = (control) =>
      pendingNames.has(control.name) ||
      (control.name === activeName && control === document.activeElement);
    this.patcher.apply(response.html, hasNewerValue);
    // A `<details>` element may have been opened while the request was in flight.
    const placeholders = [...this.body.querySelectorAll("[data-lazy]")];
    if (placeholders.some((each) => each.closest("details")?.open)) this.#isStale = true;
    if (response.export && this.root.isConnected) deliverExport(response.export);
    // Opening a link without editing leaves its URL unchanged.
    if (sent.length) this.#writeAddress();
    if (this.#isStale) return this.status.restartSlowTimer();
    delete this.root.dataset.restating;
    this.status.setIdle(response.state);
    this.status.announceResults();
  }
}
