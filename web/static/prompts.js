// What this device can answer, and the secrets that only its seats may see.

import { icon } from "./art.js";
import { playerName } from "./controls.js";
import { h } from "./dom.js";
import { cameraWatches } from "./parts.js";

const PEEK_MS = 30000;
const MOST_SHOWN_CHOICES = 10; // More would crowd the table screen, so only the one that confirm takes is shown.
let peeking = null; // On a shared device: the one secret that is showing.
let peekTimer = null;

document.addEventListener("visibilitychange", () => (peeking = null));

/** Whether the game goes on without an answer, as with ending a turn early or changing a finished move. */
function isOptional(prompt, ctx, module) {
  return module?.optional?.(prompt, ctx) ?? (prompt.kind === "confirm" || Boolean(prompt.form?.done));
}

/** This device's prompts that the game is waiting for. */
export function pressingPrompts(ctx, module) {
  return ctx.game.prompts.filter((prompt) => prompt.yours && !prompt.waits_for && !isOptional(prompt, ctx, module));
}

export function choiceButtons(prompt, ctx, isPressing) {
  const isOnly = prompt.choices.length === 1;
  const button = ({ value, label }) =>
    h(
      "button.button",
      { key: value, class: { primary: isPressing && isOnly, big: isPressing && isOnly, cursor: ctx.cursor(prompt, value) }, onclick: () => ctx.answer(prompt, value) },
      label,
    );
  return h("div.choices", prompt.choices.map(button));
}

/** The controls for this device's prompts, pressing ones first. `headline` is already on the screen. */
export function promptPanels(ctx, module, headline) {
  const pressing = pressingPrompts(ctx, module);
  // A prompt that waits for a move is worth a button only where the move may be made and not yet seen.
  const mayHelp = (prompt) => !prompt.waits_for || (cameraWatches(ctx.view) && !isOptional(prompt, ctx, module));
  const others = ctx.game.prompts.filter((prompt) => prompt.yours && !pressing.includes(prompt) && mayHelp(prompt));
  return [...pressing, ...others].map((prompt) => {
    const isPressing = pressing.includes(prompt);
    const own = module?.prompt?.(prompt, ctx);
    if (own === false) return null;
    const controls = () => own ?? choiceButtons(prompt, ctx, isPressing);
    const heading = prompt.text !== headline && h("p.prompt-text", prompt.text);
    const props = { key: prompt.id, class: { pressing: isPressing }, "data-kind": prompt.kind };
    if (prompt.on_table && (cameraWatches(ctx.view) || !isPressing)) {
      const summary = h("summary", icon("phone"), foldLabel(prompt, ctx, isPressing));
      return h("details.prompt.fold", props, summary, h("div.stack", heading, guarded(prompt, ctx, controls)));
    }
    return h("div.prompt.stack", props, heading, guarded(prompt, ctx, controls));
  });
}

function foldLabel(prompt, ctx, isPressing) {
  const whose = prompt.seat && isShared(ctx.view) ? [playerName(ctx.name(prompt.seat)), ": "] : "";
  return h("span", whose, isPressing ? "Enter it here instead" : prompt.seat ? "Change the move" : prompt.text);
}

function guarded(prompt, ctx, controls) {
  return prompt.secret ? behindTap(prompt.id, prompt.seat, ctx, controls) : controls();
}

/** What the panel can answer: always on the table screen, and on a phone while it steps through another's choices. */
export function panelChoices(ctx) {
  const { prompts } = ctx.game;
  const needsPanel = (prompt) => prompt.choices.length > 0 && !prompt.waits_for && !(prompt.on_table && cameraWatches(ctx.view));
  const stepped = prompts.find((prompt) => prompt.id === ctx.view.cursor?.id);
  if (stepped) return !(stepped.yours && needsPanel(stepped)) && shownChoices(stepped, ctx);
  const announced = prompts.find((prompt) => prompt.text === ctx.game.status.text) ?? prompts[0];
  return ctx.screen && announced && needsPanel(announced) && shownChoices(announced, ctx);
}

export function shownChoices(prompt, ctx) {
  const choice = ({ value, label, button }) =>
    h("li", { class: { cursor: ctx.cursor(prompt, value) } }, label, button && h("small", ` (${button} button)`));
  const hint = prompt.choices.some(({ button }) => !button) && h("p.muted", "On the panel, roll steps through the choices and confirm takes one.");
  const shown = prompt.choices.filter(({ value, button }) => prompt.choices.length <= MOST_SHOWN_CHOICES || button || ctx.cursor(prompt, value));
  return prompt.choices.length > 0 && h("div.shown-choices", shown.length > 0 && h("ul.plain.row", shown.map(choice)), hint);
}

export function secretPanels(ctx, module) {
  return Object.entries(ctx.game.secrets).map(([seat, secrets]) => {
    const content = module?.secrets?.(seat, secrets, ctx);
    const title = isShared(ctx.view) ? ["Only for ", playerName(ctx.name(seat))] : "Only for you";
    const shown = behindTap(`${seat} ${ctx.game.status.seat}`, seat, ctx, () => content);
    return content && h("section.secrets.panel", { key: seat }, h("h2.small-title", icon("lock"), h("span", title)), shown);
  });
}

/** A device that answers for a player without a phone, or for several, may be lying in the middle of the table. */
export function isShared(view) {
  const own = view.seats.filter((seat) => seat.yours && !seat.bot);
  return own.length > 1 || own.some((seat) => !seat.phone);
}

function behindTap(id, seat, ctx, content) {
  if (!isShared(ctx.view)) return content();
  const peek = (next) => {
    peeking = next;
    ctx.redraw();
  };
  const isOpen = peeking === id;
  const onclick = () => {
    clearTimeout(peekTimer);
    peekTimer = setTimeout(peek, PEEK_MS, null);
    peek(isOpen ? null : id);
  };
  const label = isOpen ? "Hide again" : h("span", playerName(ctx.name(seat)), ", tap to look");
  return h("div.peek.stack", isOpen && content(), h("button.button", { "aria-expanded": isOpen, onclick }, icon(isOpen ? "lock" : "eye"), label));
}
