// The public parts of a game, which phones and the table screen draw alike.

import { icon } from "./art.js";
import { h } from "./dom.js";

const CAMERA = {
  none: ["noCamera", "No camera"],
  trouble: ["warning", "Camera trouble"],
  watching: ["eye", "Watching"],
  busy: ["hand", "Hand in the way"],
  unsure: ["question", "Not sure"],
};
const ORIGINS = { ruling: "Our ruling", option: "House rule" };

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

export function invitation() {
  const { code, address } = document.body.dataset;
  if (!code) return h("p.muted", "To invite others, scan the table's QR code or tap ", h("a", { href: "/join" }, "I am at the table"), ".");
  return h(
    "div.invitation",
    h("img", { src: "/api/invitation.svg", alt: "QR code that joins this table" }),
    h("p", "Scan to join, or open ", h("b", address.replace("http://", "")), h("span", "Join code ", h("b.code", code))),
  );
}
