// A calculator's status line: state, progress, failures and screen reader announcements.
import { getProgress, progressEvents } from "../runtime/fetch-xz.js";
import * as python from "../runtime/python.js";

const SLOW_RESPONSE_MS = 150;
const ANNOUNCE_DELAY_MS = 700;

export class Status {
  #slowTimer;
  #announceTimer;
  #progressListener;

  constructor(root) {
    this.root = root;
    const findPart = (name) => root.querySelector(`[data-status="${name}"]`);
    [this.text, this.bar, this.failure] = [findPart("text"), findPart("bar"), findPart("failure")];
    [this.retry, this.cancel, this.liveRegion] = [
      findPart("retry"),
      findPart("cancel"),
      findPart("speech"),
    ];
  }

  #showMessage(text, { fraction, cancellable = false } = {}) {
    if (this.text.textContent !== text) this.text.textContent = text;
    this.bar.hidden = !text;
    if (fraction === undefined) this.bar.removeAttribute("value");
    else this.bar.value = fraction;
    this.cancel.hidden = !cancellable;
  }

  #clearMessages() {
    clearTimeout(this.#slowTimer);
    this.#slowTimer = undefined;
    this.#progressListener?.abort();
    this.#progressListener = undefined;
    if (!this.bar.hidden) this.#showMessage("");
    if (!this.retry.hidden) [this.failure.textContent, this.retry.hidden] = ["", true];
  }

  /** Shows the runtime's download progress until the status is cleared. */
  showLoading() {
    this.#clearMessages();
    this.#progressListener = new AbortController();
    const showDownload = () => this.#showMessage("Cargando Python…", { fraction: getProgress() });
    progressEvents.addEventListener("progress", showDownload, {
      signal: this.#progressListener.signal,
    });
    if (!python.isReady()) showDownload();
  }

  setBusy({ hideResults }) {
    clearTimeout(this.#announceTimer);
    this.root.dataset.state = "busy";
    if (!python.isReady() || !this.retry.hidden) this.showLoading();
    if (hideResults || !python.isReady()) this.root.dataset.stale = "hidden";
    this.#startSlowTimer();
  }

  /** Called when a response arrives while newer edits are pending, so a long drag is not dimmed. */
  restartSlowTimer() {
    clearTimeout(this.#slowTimer);
    this.#slowTimer = undefined;
    if (this.root.dataset.stale === "hidden") this.root.dataset.stale = "dimmed";
    this.#startSlowTimer();
  }

  /** Dims the results only after `SLOW_RESPONSE_MS`, so that fast responses cause no flicker. */
  #startSlowTimer() {
    this.#slowTimer ??= setTimeout(() => {
      this.root.dataset.stale ??= "dimmed";
      if (this.bar.hidden) this.#showMessage("Calculando…", { cancellable: true });
    }, SLOW_RESPONSE_MS);
  }

  showProgress(text, fraction) {
    if (this.root.dataset.stale) this.#showMessage(text, { fraction, cancellable: true });
  }

  setIdle(state) {
    this.#clearMessages();
    delete this.root.dataset.stale;
    this.root.dataset.state = state;
  }

  setFailed(failure, { isStale }) {
    this.setIdle("failed");
    if (isStale) this.root.dataset.stale = "hidden";
    this.failure.textContent = `${failure.message} Lo que has escrito sigue aquí.`;
    this.retry.hidden = false;
    if (failure.cause) console.warn(failure.cause);
  }

  /** Updates the live region once no edit has occurred for `ANNOUNCE_DELAY_MS`. */
  announceResults() {
    clearTimeout(this.#announceTimer);
    this.#announceTimer = setTimeout(() => {
      const lines = [...this.root.querySelectorAll("[data-announce]")].map((p) => p.textContent);
      this.liveRegion.textContent = lines.join(" ");
    }, ANNOUNCE_DELAY_MS);
  }
}
