// Teaching: "What can I do?", "Why?", and the first-game mode that explains each rule as it first comes up.

import { icon } from "./art.js";
import { h } from "./dom.js";
import { tr } from "./i18n.js";
import { get, toast } from "./live.js";
import { cameraWatches, ruleText } from "./parts.js";
import { prefer, preference } from "./preferences.js";
import { mainPrompt } from "./prompts.js";
import { openSheet } from "./sheet.js";
import { canSpeak, say } from "./speech.js";

const REASONS = {
  foul: tr("The pieces do not lie where the game has them. Follow the steps, and play goes on by itself."),
  question: tr("I cannot be sure of this by myself, and I never guess."),
  consent: tr("Going back past a card, a roll or a bid, or changing who has a seat, could give someone an edge. So a second player has to agree."),
  doubt: tr("I only count what I can see clearly. You can play on, and enter moves on a phone meanwhile."),
};
// Translators: each follows a button's label and a colon, and says what that button does.
const OVERRIDES = { camera: tr("the game goes on as I had it."), table: tr("I change my record to match the pieces.") };

/** The rule of this moment, if this device is in first-game mode and has not been taught it yet. */
export function newRule(view) {
  const rule = view.game?.status.rule;
  const isNew = rule && preference("firstGame") && !preference("learned").includes(`${view.game.name} ${rule.key}`);
  return isNew ? rule : null;
}

function markLearned(view) {
  prefer("learned", [...preference("learned"), `${view.game.name} ${view.game.status.rule.key}`]);
}

/** A rule that was on the screen for its whole moment is not new the next time. */
export function retireLesson(before, view) {
  if (before && newRule(before) && before.game.status.rule.key !== view.game?.status.rule?.key) markLearned(before);
}

export function setFirstGame(isOn) {
  prefer("firstGame", isOn);
  prefer("learned", []);
}

export function lesson(ctx, module) {
  const rule = newRule(ctx.view);
  const gotIt = () => markLearned(ctx.view);
  const button = !ctx.screen && h("button.button.small", { onclick: gotIt }, icon("check"), tr("Got it"));
  return rule && h("aside.lesson.stack", { "aria-label": tr("A new rule") }, ruleText(rule, module), button);
}

/** The rule of the moment, small enough for the first screen. */
export function ruleNow(rule, module) {
  return rule && h("aside.rule-now", { "aria-label": tr("The rule right now") }, ruleText(rule, module));
}

function ruleLink(ctx, rule) {
  return h("a.more", { href: `/rules/${ctx.game.name}#${rule.key}` }, tr("All the rules"));
}

/** The rule with its picture. A child who cannot read has it read out after `lead`, which must hold no secret. */
function explained(ctx, module, rule, lead) {
  const read = canSpeak && h("button.button.small", { onclick: () => say([lead, rule?.text]) }, icon("sound"), tr("Read it to me"));
  return [rule && ruleText(rule, module), h("div.spread", read, rule && ruleLink(ctx, rule))];
}

/** A call that rests on no rule of the game gives the umpire's own reason, and the rule of the moment. */
export function whyButton(ctx, module, call) {
  const reason = !call.rule && REASONS[call.kind];
  const override = ({ value, label }) => Object.hasOwn(OVERRIDES, value) && h("p.muted", h("b", `${label}: `), OVERRIDES[value]);
  const explain = () =>
    openSheet(tr("Why?"), () => [
      reason && h("p", reason),
      explained(ctx, module, call.rule ?? ctx.game.status.rule, [call.text, ...call.steps, reason || ""].join(" ").trim()),
      call.choices.map(override),
    ]);
  return h("button.button.small.quiet", { onclick: explain }, icon("question"), tr("Why?"));
}

let help = () => null; // Kept current, since the game goes on while someone reads.
let hint = null;

export function helpButton(ctx, module) {
  const { rule } = ctx.game.status;
  help = () => [
    h("p", h("b", whatToDo(ctx))),
    mainPrompt(ctx.view) && hintButton(ctx, module),
    explained(ctx, module, rule, ctx.game.status.text),
  ];
  const explain = () => {
    hint = null; // A hint can give a hand away, and the device may have been passed on since.
    openSheet(tr("What can I do?"), () => help());
  };
  return h("button.button.small.quiet", { onclick: explain }, icon("question"), h("span", tr("What can I do?")));
}

function hintButton(ctx, module) {
  const prompt = mainPrompt(ctx.view);
  if (hint?.main === prompt.id) {
    const hinted = ctx.game.prompts.find(({ id }) => id === hint.prompt);
    return [h("p.advice.well", { role: "status" }, icon("bot"), hint.text), hinted && module?.hint?.(hinted, hint.value, ctx)];
  }
  const ask = () => get("/api/hint").then((reply) => (hint = { main: prompt.id, ...reply }), (error) => toast(error.message));
  return h("button.button", { onclick: ask }, icon("bot"), tr("Give me a hint"));
}

function whatToDo({ view, name }) {
  const [prompt, [seat]] = [mainPrompt(view), view.waiting.seats];
  if (prompt) return `${prompt.text.replace(/([\p{L}\p{N}])$/u, "$1.")} ${how(prompt, view)}`;
  return seat && view.waiting.kind === "prompt" ? tr("Nothing yet: it is {name}’s turn.", { name: name(seat) }) : view.waiting.text;
}

function how(prompt, view) {
  if (prompt.on_table) return cameraWatches(view) ? tr("Just move the pieces: I am watching.") : tr("Move the pieces, and tap the same here.");
  const choice = view.equipment.panel && prompt.choices.find(({ button }) => button);
  if (!choice) return tr("Tap your answer on this page.");
  const button = choice.button === "roll" ? tr("panel button|roll") : tr("panel button|confirm");
  return tr("Tap “{label}”, or press the {button} button on the panel.", { label: choice.label, button });
}
