// Adapts Material's script and header.

let materialUrl;

/** Replaces a header label of a hidden checkbox, which takes no focus, with a button. */
function replaceToggleLabel(toggleId, name, findFocusTarget) {
  const label = document.querySelector(`.md-header__button[for="${toggleId}"]`);
  const toggle = document.getElementById(toggleId);
  const button = Object.assign(document.createElement("button"), { className: label.className });
  button.setAttribute("for", toggleId);
  button.setAttribute("aria-label", name);
  button.append(...label.children);
  label.replaceWith(button);
  button.addEventListener("click", () => {
    toggle.click();
    if (toggle.checked) findFocusTarget()?.focus({ preventScroll: true });
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !toggle.checked) return;
    toggle.click();
    button.focus();
  });
}

/**
 * Closes the drawer and the search, and releases Material's scroll lock at once: Material would
 * release it later and restore the old scroll position.
 */
export function closeMenus() {
  for (const toggle of document.querySelectorAll("[data-md-toggle]:checked")) toggle.click();
  if (!document.body.hasAttribute("data-md-scrolllock")) return;
  const { top } = document.body.getBoundingClientRect();
  document.body.removeAttribute("data-md-scrolllock");
  document.body.style.top = "";
  scrollTo(0, -top);
}

/** Loads Material's script. It is deferred because indexing for search delays Python by 0.3 s. */
export function startMaterial() {
  if (!materialUrl) return;
  // The script missed `DOMContentLoaded`, which triggers its content setup.
  const onload = () => window.document$.next(document);
  const script = Object.assign(document.createElement("script"), { src: materialUrl, onload });
  document.body.append(script);
  materialUrl = undefined;
}

export function prepareTheme() {
  const toAbsoluteUrl = (path) => new URL(path, location.href).href;
  const script = document.getElementById("material").content.querySelector("script");
  materialUrl = toAbsoluteUrl(script.getAttribute("src"));
  // The page's URL may have changed by the time Material reads these paths.
  const settings = document.getElementById("__config");
  const { base, search, ...rest } = JSON.parse(settings.textContent);
  settings.textContent = JSON.stringify({
    ...rest,
    base: toAbsoluteUrl(base),
    search: toAbsoluteUrl(search),
  });

  for (const type of ["pointerover", "focusin"]) {
    document.querySelector(".md-header").addEventListener(type, startMaterial);
  }
  replaceToggleLabel("__drawer", "Menú", () =>
    document.querySelector(".md-nav--primary :is(summary, a)"),
  );
  replaceToggleLabel("__search", "Buscar", () => document.querySelector(".md-search__input"));
  document.querySelector(".md-search").setAttribute("aria-label", "Buscar en el curso");
  const isDark = document.body.dataset.mdColorScheme === "slate";
  document.querySelectorAll('[data-md-component="palette"] label')[Number(isDark)].hidden = false;
}
