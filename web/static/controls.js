// Controls that the lobby and the games share.

import { icon } from "./art.js";
import { h } from "./dom.js";
import { tr } from "./i18n.js";

/** A number with a big minus and plus. */
export function stepper({ label, value, min = 0, max = Infinity, step = 1, onchange, art = null }) {
  const button = (name, words, next, disabled) =>
    h("button.button", { type: "button", "aria-label": words, disabled, "data-repeat": true, onclick: () => onchange(next) }, icon(name));
  return h(
    "div.stepper",
    { role: "group", "aria-label": label },
    art,
    h("span.stepper-label", label),
    button("minus", tr("Fewer: {label}", { label }), Math.max(min, value - step), value <= min),
    h("output", value),
    button("plus", tr("More: {label}", { label }), Math.min(max, value + step), value >= max),
  );
}

/** A labeled switch. */
export function toggle({ label, help, checked, onchange }) {
  return h(
    "label.setting",
    h("span", h("b", label), help && h("small", help)),
    h("input.switch", { type: "checkbox", role: "switch", checked, onchange: (event) => onchange(event.target.checked) }),
  );
}

/** A player's name, which keeps its own writing direction inside our sentences. */
export function playerName(name) {
  return h("bdi.name", name);
}

/** The picture of a player's profile, if they have one. Their name stands beside it. */
export function playerPicture(player) {
  return player?.picture && h("img.player-picture", { src: `/static/profiles/${player.picture}.svg`, alt: "", width: 64, height: 64 });
}
