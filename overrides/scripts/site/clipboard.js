// Copies text and tables to the clipboard.

// A spreadsheet evaluates a pasted cell that starts with one of these, unless it is a plain number.
const FORMULA_PREFIX = /^[\s"]*(?:[=@]|[+-](?![\d\s.,%]*$))/;

/** Browsers allow writing only during the click, but accept a promise of the content. */
async function writeClipboard(text, html) {
  if (!globalThis.ClipboardItem) return navigator.clipboard.writeText(await text);
  const formats = Object.entries({ "text/plain": text, ...(html && { "text/html": html }) });
  const buildBlob = async (content, type) => new Blob([await content], { type });
  const blobs = formats.map(([type, content]) => [type, buildBlob(content, type)]);
  return navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
}

function showManualCopy(text, notice, trigger) {
  const label = Object.assign(document.createElement("label"), {
    textContent: "Copia este texto:",
  });
  const textarea = Object.assign(document.createElement("textarea"), {
    value: text,
    readOnly: true,
  });
  label.append(textarea);
  notice.replaceChildren(label);
  textarea.addEventListener("blur", () => notice.remove());
  textarea.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" && event.key !== "Tab") return;
    event.preventDefault();
    trigger?.focus();
  });
  textarea.focus();
  textarea.select();
}

/**
 * Copies `text`, which may be a promise that resolves to `undefined` if there is nothing to copy.
 * If the browser refuses, shows it for manual copying and then returns the focus to `trigger`.
 */
export async function copyToClipboard(text, trigger, html) {
  document.querySelector(".copy-notice")?.remove();
  const notice = Object.assign(document.createElement("div"), { className: "copy-notice" });
  notice.setAttribute("role", "status");
  document.body.append(notice);
  const delayNoticeTimer = setTimeout(
    () => notice.append("Se copiará al terminar el cálculo…"),
    200,
  );
  const definedText = Promise.resolve(text).then((value) => {
    clearTimeout(delayNoticeTimer);
    return value ?? Promise.reject();
  });
  const [written, content] = await Promise.allSettled([
    writeClipboard(definedText, html),
    definedText,
  ]);
  const isCopied = written.status === "fulfilled";
  if (!isCopied && content.value) return showManualCopy(content.value, notice, trigger);
  notice.textContent = isCopied ? "Copiado." : "No se ha copiado nada.";
  setTimeout(() => notice.remove(), 2500);
}

function getCellText(cell) {
  // biome-ignore lint/performance/useDomNodeTextContent: a cell's lines must not run together.
  const displayed = cell.innerText.replace(/\s+/g, " ").trim();
  // Spreadsheets parse neither the typographic minus nor spaces between thousands.
  const isNumber = /^[−-]?\d{1,3}( \d{3})*([.,]\d+)?$/.test(displayed);
  const text = isNumber ? displayed.replace("−", "-").replaceAll(" ", "") : displayed;
  return FORMULA_PREFIX.test(text) ? `'${text}` : text;
}

/** Copies `sourceTable` both as unstyled HTML and as tab-separated text. */
export function copyTable(sourceTable, trigger) {
  const table = document.createElement("table");
  table.setAttribute("border", "1");
  table.setAttribute("style", "border-collapse:collapse");
  const lines = [...sourceTable.rows].map(({ cells }) => {
    const copies = [...cells].map((cell) =>
      Object.assign(document.createElement(cell.localName), {
        textContent: getCellText(cell),
        colSpan: cell.colSpan,
      }),
    );
    table.insertRow().append(...copies);
    // An unescaped leading quotation mark would merge the following cells.
    const escapeQuotes = (text) =>
      text.startsWith('"') ? `"${text.replaceAll('"', '""')}"` : text;
    return copies
      .map((cell) => escapeQuotes(cell.textContent) + "\t".repeat(cell.colSpan - 1))
      .join("\t");
  });
  copyToClipboard(lines.join("\n"), trigger, `<meta charset="utf-8">${table.outerHTML}`);
}
