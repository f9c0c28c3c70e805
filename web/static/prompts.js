// What this device can answer: its main prompt, the others, and the secrets that only its seats may see.

import { icon } from "./art.js";
import { playerName } from "./controls.js";
import { h } from "./dom.js";
import { tr } from "./i18n.js";
import { cameraWatches } from "./parts.js";

const PEEK_MS = 30000;
let peeking = null; // On a shared device: the one secret that is showing.
let peekTimer = null;

export function hideSecrets(redraw) {
  peeking = null;
  redraw?.();
}

export function mainPrompt({ game, main }) {
  return main?.kind === "prompt" ? game.prompts.find(({ id }) => id === main.id) : undefined;
}

/** The prompt, the call or the pieces to move that this device should answer now. */
export function mainQuestion(view) {
  return mainPrompt(view) ?? { call: view.call, pieces: view.pieces }[view.main?.kind];
}

function isOneTap(asked) {
  return asked.choices.length === 1 && !asked.form;
}

function cameraEnters(asked, view) {
  return asked.on_table && cameraWatches(view) && !view.camera.overruled;
}

/** Whether the table screen's Roll or Confirm is the main control. */
export function isOnBigButton({ screen, view }) {
  const asked = screen && mainQuestion(view);
  return Boolean(asked && isOneTap(asked) && asked.choices[0].button && !cameraEnters(asked, view));
}

export function choiceButtons(asked, ctx, isMain = false) {
  const isBig = isMain && asked.choices.length === 1;
  const button = ({ value, label }) =>
    h("button.button", { key: value, class: { primary: isBig, big: isBig, cursor: ctx.cursor(asked, value) }, onclick: () => ctx.answer(asked, value) }, label);
  return h("div.choices", asked.choices.map(button));
}

/** One prompt's words and controls, or false if its game leaves it out. */
function promptBody(prompt, ctx, module, isMain, said) {
  const answer = (...given) => {
    hideSecrets(ctx.redraw); // The device is about to be passed on.
    return ctx.answer(...given);
  };
  const own = module?.prompt?.(prompt, { ...ctx, answer });
  if (own === false && !isMain) return false;
  const controls = own || choiceButtons(prompt, { ...ctx, answer }, isMain);
  return h(
    "div.prompt.stack",
    { key: prompt.id, class: { pressing: isMain }, "data-kind": prompt.kind },
    !said.includes(prompt.text) && h("p.prompt-text", prompt.text),
    prompt.secret ? behindTap(prompt.id, prompt.seat, ctx, controls, isMain) : controls,
  );
}

function fold(key, label, content, isOpen) {
  return h("details.fold", { key, open: isOpen }, h("summary", h("span", label)), h("div.stack", content));
}

/** The element with `data-main`. Where the camera enters the move, the controls are folded away. */
export function mainControls(ctx, module) {
  const { view } = ctx;
  const prompt = mainPrompt(view);
  if (!prompt) return ctx.screen && secretLink(view);
  if (!module || isOnBigButton(ctx)) return null;
  const body = promptBody(prompt, ctx, module, true, view.waiting.text);
  const isFolded = cameraEnters(prompt, view);
  return h("div.stack", { key: prompt.id, "data-main": true }, isFolded ? fold("main", tr("Enter it here instead"), body, view.cursor?.id === prompt.id) : body);
}

/** The table screen shows no secret. Players without a phone look at theirs on the same device's own page. */
function secretLink({ seats, waiting, game }) {
  const isDue = waiting.kind === "prompt" && !game.prompts.some(({ due }) => due);
  const player = isDue && seats.find(({ seat, here }) => here && waiting.seats.includes(seat));
  const link = player && h("a.button.primary.big", { href: "/#screen" }, icon("eye"), h("span", tr("{name}, take this screen and look", { name: playerName(player.name) })));
  return link && h("div.stack", { "data-main": true }, link);
}

/** All else that this device may answer: a button beside the main control, or else in one fold for each player. */
export function otherControls(ctx, module) {
  const { view } = ctx;
  const main = mainPrompt(view);
  // A prompt that waits for a move is worth a button only where the move may be made and not yet seen.
  const isOffered = (prompt) => prompt.yours && prompt !== main && (!prompt.waits_for || (cameraWatches(view) && !ctx.screen));
  const isForBot = (prompt) => ctx.screen && view.seats.some(({ seat, bot }) => bot && seat === prompt.seat);
  const goesWithMain = (prompt) => (main.seat === prompt.seat ? !isOneTap(main) : prompt.due && prompt.kind !== main.kind);
  const isBeside = (prompt) => isOneTap(prompt) && view.waiting.kind === "prompt" && (!main || goesWithMain(prompt));
  const [beside, folds] = [[], new Map()];
  for (const prompt of ctx.game.prompts.filter((each) => module && isOffered(each) && !isForBot(each))) {
    const body = promptBody(prompt, ctx, module, false, "");
    if (!body) continue;
    if (isBeside(prompt)) beside.push(body);
    else folds.set(prompt.seat, [...(folds.get(prompt.seat) ?? []), { prompt, body }]);
  }
  const folded = [...folds.values()].map((group) => {
    const { prompt } = group.find((each) => !isOneTap(each.prompt)) ?? group[0];
    const isOpen = group.some((each) => each.prompt.id === view.cursor?.id);
    return fold(prompt.id, foldLabel(prompt, ctx), group.map(({ body }) => body), isOpen);
  });
  return [...beside, ...folded].map((each) => h("div.secondary", { key: each.key }, each));
}

function foldLabel(prompt, ctx) {
  const whose = prompt.seat && (ctx.screen || isShared(ctx.view)) && [playerName(ctx.name(prompt.seat)), ": "];
  if (prompt.secret) return [whose, tr("Your secret choice")];
  if (!(prompt.on_table && prompt.seat) || prompt.discards.length || (prompt.due && !cameraWatches(ctx.view))) return prompt.text;
  return [whose, prompt.due ? tr("Enter it here instead") : tr("Change the move")];
}

/** On a phone: the choice that the panel has stepped to, in somebody else's prompt. */
export function pointedChoice({ view: { cursor }, game }) {
  const choice = game.prompts.find(({ id, yours }) => id === cursor?.id && !yours)?.choices.find(({ value }) => value === cursor.value);
  return choice && h("p.pointed-choice.cursor", choice.label);
}

export function secretPanels(ctx, module) {
  return Object.entries(ctx.game.secrets).map(([seat, secrets]) => {
    const content = module?.secrets?.(seat, secrets, ctx);
    const title = isShared(ctx.view) ? tr("Only for {name}", { name: playerName(ctx.name(seat)) }) : tr("Only for you");
    return content && h("section.secrets.panel", { key: seat }, h("h2.small-title", icon("lock"), h("span", title)), behindTap(seat, seat, ctx, content));
  });
}

/** A device that answers for a player without a phone, or for several, may be lying in the middle of the table. */
export function isShared(view) {
  const own = view.seats.filter((seat) => seat.yours && !seat.bot);
  return own.length > 1 || own.some((seat) => !seat.phone);
}

function behindTap(id, seat, ctx, content, isMain = false) {
  if (!isShared(ctx.view)) return content;
  const isOpen = peeking === id;
  const onclick = () => {
    peeking = isOpen ? null : id;
    clearTimeout(peekTimer);
    peekTimer = setTimeout(hideSecrets, PEEK_MS, ctx.redraw);
  };
  const label = isOpen ? tr("Hide again") : h("span", tr("{name}, tap to look", { name: playerName(ctx.name(seat)) }));
  const isBig = isMain && !isOpen;
  return h("div.peek.stack", isOpen && content, h("button.button", { class: { primary: isBig, big: isBig }, "aria-expanded": isOpen, onclick }, icon(isOpen ? "lock" : "eye"), label));
}
