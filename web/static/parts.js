// The public parts of a game, which phones and the table screen draw alike.

import { icon, trophy } from "./art.js";
import { playerName } from "./controls.js";
import { h } from "./dom.js";

const CAMERA = {
  none: ["noCamera", "No camera"],
  trouble: ["warning", "Camera trouble"],
  watching: ["eye", "Watching"],
  busy: ["hand", "Hand in the way"],
  unsure: ["question", "Not sure"],
};
const CALL_TITLES = { foul: "Hold on!", question: "A question", consent: "Is that all right?", doubt: "I cannot quite see" };
const ORIGINS = { ruling: "Our ruling", option: "House rule" };
const CONFETTI = ["red", "blue", "green", "purple", "orange", "cyan"];

export function cameraWatches(view) {
  return !["none", "trouble"].includes(view.camera.state);
}

export function cameraChip({ state }) {
  const [picture, words] = CAMERA[state];
  return h("span.camera-chip", { class: state }, icon(picture), words);
}

export function cameraReport(camera) {
  return [h("p", camera.text), camera.warnings.map((warning) => h("p.advice", icon("warning"), warning))];
}

export function whoseTurn(ctx, isYours) {
  const { seat } = ctx.game.status;
  if (isYours) return h("span.whose", "Your turn");
  return h("span.whose", seat ? [playerName(ctx.name(seat)), "’s turn"] : "Everyone");
}

export function todo(view) {
  const lines = view.todo.filter((line) => line !== view.game.status.text);
  return [
    lines.length > 0 && h("ul.todo.plain", lines.map((line) => h("li", icon("arrow"), line))),
    view.camera.state === "trouble" && h("p.advice", icon("warning"), view.camera.text),
    view.checking && h("p.checking", icon("eye"), "Taking a look…"),
  ];
}

export function stage(ctx, module) {
  const picture = module?.stage?.(ctx);
  return picture && h("div.stage", picture);
}

/** A call with its steps. Under them go a picture of what it is about, and the controls. */
export function callPanel(call, answers, picture = null) {
  return h(
    "section.call.panel.stack",
    { key: call.id, class: call.kind, "aria-label": "The umpire's call" },
    h("div.call-head", h("img", { src: "/static/icon.svg", alt: "" }), h("h2", CALL_TITLES[call.kind])),
    h("p.call-text", call.text),
    call.steps.length > 0 && h("ol.steps.plain", call.steps.map((step) => h("li", step))),
    picture && h("div.call-picture", picture),
    answers,
  );
}

export function ruleText(rule, module) {
  const picture = module?.illustration?.(rule.key);
  return h(
    "div.rule",
    picture && h("div.rule-picture", picture),
    h("div", h("h3", rule.title, " ", ORIGINS[rule.origin] && h("span.tag", { class: rule.origin }, ORIGINS[rule.origin])), h("p", rule.text)),
  );
}

export function lastMoves(view, count) {
  const lines = view.log.slice(-count).reverse();
  return h("ol.log.plain", lines.map((line) => h("li", line.text)));
}

export function winner(ctx, controls) {
  const scrap = (at) => h("i", { style: { "--at": at, background: `var(--${CONFETTI[at % CONFETTI.length]})` } });
  return h(
    "section.winner.panel.stack",
    h("div.confetti", Array.from({ length: 18 }, (_, at) => scrap(at))),
    trophy(),
    h("h1", { tabindex: -1 }, ctx.game.outcome.text),
    controls,
  );
}

export function paused(controls) {
  return h("section.paused.panel.stack", icon("pause"), h("h1", { tabindex: -1 }, "Paused"), h("p", "The umpire is looking away."), controls);
}

export function invitation() {
  const { code, address } = document.body.dataset;
  if (!code) return h("p.muted", "To invite others and see the camera, scan the table's QR code or tap ", h("a", { href: "/join" }, "I am at the table"), ".");
  return h(
    "div.invitation",
    h("img", { src: "/api/invitation.svg", alt: "QR code that joins this table" }),
    h("p", "Scan to join, or open ", h("b", address.replace("http://", "")), h("span", "Join code ", h("b.code", code))),
  );
}
