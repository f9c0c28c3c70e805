// The public parts of a game, which phones and the table screen draw alike.

import { icon } from "./art.js";
import { h } from "./dom.js";
import { tr } from "./i18n.js";

const CAMERA = {
  none: ["noCamera", tr("No camera")],
  trouble: ["warning", tr("Camera trouble")],
  watching: ["eye", tr("camera|Watching")],
  busy: ["hand", tr("Hand in the way")],
  unsure: ["question", tr("camera|Not sure")],
};
const ORIGINS = { ruling: tr("Our ruling"), option: tr("House rule") };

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
  if (!code) return h("p.muted", tr("To invite others, scan the table's QR code or tap {link}.", { link: h("a", { href: "/join" }, tr("I am at the table")) }));
  return h(
    "div.invitation",
    h("img", { src: "/api/invitation.svg", alt: tr("QR code that joins this table") }),
    h("p", tr("Scan to join, or open {address}", { address: h("b", address.replace("http://", "")) }), h("span", tr("Join code"), " ", h("b.code", code))),
  );
}
