// A tap means what the player saw. A control takes no tap for a moment after it has appeared, moved, been uncovered,
// changed its words, or taken a tap. One that is meant to be tapped in quick succession has the attribute data-repeat.

// Longer than the gap in a double tap, and than it takes to stop a finger on its way down. Tests may shorten it.
export const SETTLE_MS = window.UMPIRE_SETTLE_MS ?? 500;
const MOVED_PX = 20; // Less than half of the smallest button.
const CONTROLS = "button, a[href], summary, input[type=checkbox], [data-tap]";

const holds = new WeakMap(); // For each control: how many reasons to wait, and when the last one ended.
let before = null;
let pressedAt = 0;

/** Call this before changing the page. What the change does to the controls is judged when the running script ends. */
export function beforeChange() {
  if (before) return;
  before = measure();
  queueMicrotask(() => {
    const [old, now] = [before, measure()];
    before = null;
    const gone = [...old].filter(([control]) => !now.has(control)).map(([, { box }]) => box);
    for (const [control, { box, meaning }] of now) {
      const was = old.get(control);
      if (was?.meaning !== meaning || hasMoved(was.box, box) || gone.some((each) => overlap(each, box))) hold(control);
    }
  });
}

/** Take no tap on this control until `work` is done and a moment has passed. */
export async function hold(control, work) {
  if (!holds.has(control)) holds.set(control, { count: 0 });
  const held = holds.get(control);
  held.count += 1;
  control.setAttribute("aria-disabled", "true");
  await Promise.allSettled([work]);
  setTimeout(() => {
    held.count -= 1;
    held.endedAt = performance.now();
    if (!held.count) control.removeAttribute("aria-disabled");
  }, SETTLE_MS);
}

export function isHeld(control) {
  return holds.get(control)?.count > 0;
}

function controls() {
  return [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(CONTROLS)];
}

function measure() {
  const found = new Map();
  for (const control of controls()) {
    const box = control.getBoundingClientRect();
    const meaning = "repeat" in control.dataset ? "" : `${control.disabled} ${control.getAttribute("aria-label")} ${control.textContent}`;
    if (box.width) found.set(control, { box, meaning });
  }
  return found;
}

function hasMoved(one, other) {
  return Math.hypot(one.left + one.right - other.left - other.right, one.top + one.bottom - other.top - other.bottom) / 2 > MOVED_PX;
}

function overlap(one, other) {
  return one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
}

function guard(event) {
  const control = event.target.closest?.(CONTROLS);
  const isFinger = event.detail > 0;
  if (!control || !(isFinger || control === document.activeElement)) return; // Such as Enter in a form's field.
  // A held control lets the pointer through, as test tools expect, but what lies under it was not meant either.
  const finger = new DOMRect(event.clientX, event.clientY);
  const isCovered = () => controls().some((each) => isHeld(each) && overlap(each.getBoundingClientRect(), finger));
  if (isHeld(control) || (isFinger && (holds.get(control)?.endedAt > pressedAt || isCovered()))) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (!("repeat" in control.dataset)) {
    hold(control);
  }
}

addEventListener("pointerdown", () => (pressedAt = performance.now()), true);
addEventListener("click", guard, true);
