// "My mat": the camera's picture of one mat with every piece named, for whoever cannot tell the colors apart.

import { icon } from "./art.js";
import { playerName } from "./controls.js";
import { h } from "./dom.js";
import { get } from "./live.js";
import { cameraWatches } from "./parts.js";
import { openSheet, redrawSheet } from "./sheet.js";

let current = null; // The game goes on while the sheet is open.
let shown = null;

/** Offered while a camera watches a game whose table has `mats`. */
export function myMatButton(ctx) {
  current = ctx;
  const open = () => {
    shown = { mat: ownMats(current)[0] };
    openSheet("My mat", sheet);
  };
  return cameraWatches(ctx.view) && ownMats(ctx).length > 0 && h("button.button.small.quiet.my-mat", { onclick: open }, icon("eye"), "My mat");
}

/** The mats that this device answers for, a bot's last. */
function ownMats({ view, table }) {
  const seats = view.seats.filter(({ seat, yours }) => yours && table.mats?.[seat]);
  return seats.sort((one, other) => one.bot - other.bot).map(({ seat }) => seat);
}

async function refresh(asked, tick) {
  asked.tick = tick;
  const reply = await get(`/api/camera/mats/${asked.mat}`).catch((error) => ({ problem: error.message }));
  if (asked.tick !== tick) return;
  asked.reply = reply;
  redrawSheet();
}

function sheet() {
  if (shown.tick !== current.view.tick) refresh(shown, current.view.tick);
  const { picture, pieces, problem = "Taking a look…" } = shown.reply ?? {};
  const tab = (mat) =>
    h("button.button.small", { key: mat, "aria-pressed": mat === shown.mat, onclick: () => (shown = { mat }) }, mat === "center" ? "Center" : playerName(current.name(mat)));
  return [
    h("div.choices.mat-choices", { role: "group", "aria-label": "Which mat" }, Object.keys(current.table.mats).map(tab)),
    picture ? namedPieces(picture, pieces) : h("p", { role: "status" }, problem),
  ];
}

function namedPieces(picture, pieces) {
  const colors = [...new Set(pieces.map(({ color }) => color))].sort();
  const only = colors.includes(shown.only) ? shown.only : null;
  const places = new Map(); // Stacked pieces share a place, and so a label.
  for (const { color, x, y } of pieces.filter((piece) => !only || piece.color === only)) {
    const place = `${x} ${y}`;
    places.set(place, { x, y, names: [...(places.get(place)?.names ?? []), color] });
  }
  const label = ({ x, y, names }) => h("li", { style: { left: `${100 * x}%`, top: `${100 * y}%` } }, h("b", names.join(" + ")));
  const filter = (color) =>
    h(
      "button.button.small",
      { key: color, "aria-pressed": color === only, onclick: () => (shown.only = color === only ? null : color) },
      `${pieces.filter((piece) => piece.color === color).length} ${color}`,
    );
  return [
    h("div.named-mat", h("img", { src: picture, alt: "The mat from above" }), h("ul.plain", { "aria-hidden": true }, [...places.values()].map(label))),
    h("p.muted", colors.length ? "Tap a color to mark only those pieces." : "I see no pieces on it."),
    h("div.choices.mat-choices", colors.map(filter)),
  ];
}
