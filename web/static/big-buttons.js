// The table screen's Roll, Confirm and Undo, which do what the panel's do. Space is Roll, and Enter is Confirm.

import { die, icon } from "./art.js";
import { h } from "./dom.js";
import { tr } from "./i18n.js";
import { send } from "./live.js";
import { isOnBigButton, mainQuestion } from "./prompts.js";
import { isHeld } from "./taps.js";
import { askToUndo } from "./tools.js";

const KEYS = { " ": "roll", Enter: "confirm" };
let isTabbing = false; // Then the keys belong to the control that has the focus.

export function bigButtons(ctx) {
  const { view, game } = ctx;
  const asked = mainQuestion(view);
  const pointed = [view.call, ...game.prompts].find((each) => each?.id === view.cursor?.id)?.choices.find(({ value }) => value === view.cursor?.value);
  const button = (name, title, picture) => {
    const choice = !(pointed && name === "confirm") && asked?.choices.find((each) => each.button === name);
    const steps = name === "roll" && !choice && Boolean(asked?.choices.some((each) => !each.button));
    const label = choice ? choice.label : steps ? tr("Next choice") : name === "confirm" && pointed?.label;
    const isMain = Boolean(choice) && isOnBigButton(ctx);
    const onclick = () => (choice ? ctx.answer(asked, choice.value) : send({ do: "press", button: name, version: view.version }));
    const props = { key: asked?.id, id: `big-${name}`, class: { primary: isMain, idle: !label }, "data-repeat": steps, onclick };
    return h("div", { "data-main": isMain }, h("button.button", props, picture, h("span", label || title, label && label !== title && h("small", ` ${title}`))));
  };
  return h(
    "div.big-buttons",
    { role: "group", "aria-label": tr("The buttons") },
    button("roll", tr("button|Roll"), h("span", { "aria-hidden": true }, die(5))),
    button("confirm", tr("button|Confirm"), icon("check")),
    h("div", h("button.button", { disabled: game.undo === null, onclick: () => askToUndo(game) }, icon("undo"), tr("button|Undo"))),
  );
}

addEventListener("pointerdown", () => (isTabbing = false));
addEventListener("keydown", (event) => {
  isTabbing ||= event.key === "Tab";
  const button = document.getElementById(`big-${KEYS[event.key]}`);
  if (!button || document.querySelector("dialog[open]") || event.target.matches(isTabbing ? "input, button, a, summary" : "input")) return;
  event.preventDefault();
  button.focus({ preventScroll: true });
  if (!event.repeat && !isHeld(button)) button.click();
});
