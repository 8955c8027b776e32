// Suppresses the second click of a double click, which would repeat the action or hit an element
// that has moved under the pointer.

const PRESSABLE = "button, a[href], summary, label:has(input)";
// Mobile Safari reports `detail` 1 for every tap, so double taps are detected by time and distance.
const DOUBLE_TAP = { ms: 350, pixels: 20 };

let firstClick;
let isTouch = false;

function isSecondClick({ detail, timeStamp, x, y }) {
  if (!firstClick || !detail) return false;
  const isNear = Math.hypot(x - firstClick.x, y - firstClick.y) < DOUBLE_TAP.pixels;
  return detail > 1 || (isTouch && isNear && timeStamp - firstClick.timeStamp < DOUBLE_TAP.ms);
}

/** Stepper buttons and checkboxes accept consecutive clicks. */
const isRepeatable = (control) => control?.matches("[data-repeats], label");

function suppressSecondClick(event) {
  const control = event.target.closest(PRESSABLE);
  if (isSecondClick(event) && !(control === firstClick.control && isRepeatable(control))) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.type === "click" && event.detail) {
    firstClick = control && { control, x: event.x, y: event.y, timeStamp: event.timeStamp };
  }
}

export function ignoreDoubleClicks() {
  const listen = (type, listener) => addEventListener(type, listener, { capture: true });
  listen("pointerdown", ({ pointerType }) => {
    isTouch = pointerType === "touch";
  });
  // Sliders, selects and text fields react to `mousedown`, before any click.
  listen("mousedown", suppressSecondClick);
  listen("click", suppressSecondClick);
  listen("keydown", (event) => {
    const isKeyRepeat = event.repeat && event.key === "Enter" && event.target.matches(PRESSABLE);
    if (isKeyRepeat && !isRepeatable(event.target)) event.preventDefault();
  });
}
