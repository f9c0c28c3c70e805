// What this device can answer, and the secrets that only its seats may see.

import { icon } from "./art.js";
import { playerName } from "./controls.js";
import { h } from "./dom.js";
import { cameraWatches } from "./parts.js";

const PEEK_MS = 30000;
// More choices than fill two lines would crowd the table screen, so only the one that confirm takes is shown.
const MOST_SHOWN_LETTERS = 80;
const LETTERS_OF_PADDING = 4;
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
    const heading = !headline.includes(prompt.text) && h("p.prompt-text", prompt.text);
    const props = { key: prompt.id, class: { pressing: isPressing }, "data-kind": prompt.kind };
    if (prompt.on_table && (cameraWatches(ctx.view) || !isPressing)) {
      const summary = h("summary", icon("phone"), foldLabel(prompt, ctx, isPressing || !heading));
      return h("details.prompt.fold", props, summary, h("div.stack", heading, guarded(prompt, ctx, controls)));
    }
    return h("div.prompt.stack", props, heading, guarded(prompt, ctx, controls));
  });
}

function foldLabel(prompt, ctx, isDue) {
  const whose = prompt.seat && isShared(ctx.view) ? [playerName(ctx.name(prompt.seat)), ": "] : "";
  return h("span", whose, isDue ? "Enter it here instead" : prompt.seat ? "Change the move" : prompt.text);
}

function guarded(prompt, ctx, controls) {
  return prompt.secret ? behindTap(prompt.id, prompt.seat, ctx, controls) : controls();
}

/** What the panel can answer: always on the table screen, and on a phone while it steps through another's choices. */
export function panelChoices(ctx, module) {
  const { prompts } = ctx.game;
  const needsPanel = (prompt) => prompt.choices.length > 0 && !prompt.waits_for && !(prompt.on_table && cameraWatches(ctx.view));
  const stepped = prompts.find((prompt) => prompt.id === ctx.view.cursor?.id);
  if (stepped) return !(stepped.yours && needsPanel(stepped)) && shownChoices(stepped, ctx);
  const announced = prompts.filter((prompt) => ctx.game.status.text.includes(prompt.text));
  const isWorthShowing = (prompt) => needsPanel(prompt) && (prompt.kind === "confirm" || !isOptional(prompt, ctx, module));
  return ctx.screen && (announced.length > 0 ? announced : prompts.slice(0, 1)).filter(isWorthShowing).map((prompt) => shownChoices(prompt, ctx));
}

export function shownChoices(prompt, ctx) {
  const words = (label, button) => (label.toLowerCase() === button ? `Press the ${button} button` : [label, button && h("small", ` (${button} button)`)]);
  const choice = ({ value, label, button }) => h("li", { class: { cursor: ctx.cursor(prompt, value) } }, words(label, button));
  const letters = prompt.choices.reduce((sum, { label }) => sum + label.length + LETTERS_OF_PADDING, 0);
  const areFew = prompt === ctx.view.call || letters <= MOST_SHOWN_LETTERS;
  const hint = prompt.choices.some(({ button }) => !button) && h("p.muted", "On the panel, roll steps through the choices and confirm takes one.");
  const shown = prompt.choices.filter(({ value, button }) => areFew || button || ctx.cursor(prompt, value));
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
