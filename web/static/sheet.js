// A dialog over the page, for help and for questions that deserve a second thought.

import { icon } from "./art.js";
import { h, mount } from "./dom.js";
import { tr } from "./i18n.js";
import { SETTLE_MS, beforeChange } from "./taps.js";

const dialog = Object.assign(document.createElement("dialog"), { className: "sheet" });
let describe = () => null;
let openedAt = 0; // The second half of the double tap that opened it lands beside it.
export const redrawSheet = mount(dialog, () => describe());

dialog.setAttribute("aria-labelledby", "sheet-title");
dialog.addEventListener("click", (event) => event.target === dialog && performance.now() - openedAt > SETTLE_MS && closeSheet());
dialog.addEventListener("close", () => dialog.open || (describe = () => null));
// Safari has dialogs only since 15.4.
dialog.showModal ??= () => dialog.setAttribute("open", "");
dialog.close ??= () => dialog.removeAttribute("open");
document.body.append(dialog);

/** Show `content()`, which is called again on every redraw. */
export function openSheet(title, content, { isWide = false } = {}) {
  const close = h("button.button.quiet", { "aria-label": tr("Close"), onclick: closeSheet }, icon("close"));
  describe = () => h("div.stack", h("header", h("h2", { id: "sheet-title" }, title), close), content());
  dialog.classList.toggle("wide-sheet", isWide);
  redrawSheet();
  document.querySelector(".menu").open = false;
  openedAt = performance.now();
  if (!dialog.open) dialog.showModal();
}

export function closeSheet() {
  beforeChange();
  dialog.close();
}

export function askFirst({ title, text, yes, no, then }) {
  const agree = () => {
    closeSheet();
    then();
  };
  openSheet(title, () => [
    h("p", text),
    h("button.button.danger", { onclick: agree }, yes),
    h("button.button", { onclick: closeSheet }, no),
  ]);
}
