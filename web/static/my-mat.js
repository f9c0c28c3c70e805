// "My mat": the camera's picture of one mat with every piece named, to tell the colors apart or to correct one.

import { icon } from "./art.js";
import { colorName, countedColor } from "./colors.js";
import { playerName, toggle } from "./controls.js";
import { h } from "./dom.js";
import { tr } from "./i18n.js";
import { send } from "./live.js";
import { cameraWatches } from "./parts.js";
import { closeUp, lookAt, placeEditor } from "./places.js";
import { openSheet, redrawSheet } from "./sheet.js";

const CATCH_UP_MS = 800; // For the camera to take up a correction.
const TAP_REACH = 0.12; // Of the picture's width.
let current = null; // The game goes on while the sheet is open.
let shown = null;

/** Offered while a camera watches a game whose table has `mats`. */
export function myMatButton(ctx) {
  current = ctx;
  const open = () => {
    shown = { mat: ownMats(current)[0] };
    openSheet(tr("My mat"), sheet, { isWide: true });
  };
  return cameraWatches(ctx.view) && ownMats(ctx).length > 0 && h("button.button.small.quiet.my-mat", { onclick: open }, icon("eye"), tr("My mat"));
}

/** The mats that this device answers for, a bot's last. */
function ownMats({ view, table }) {
  const seats = view.seats.filter(({ seat, yours }) => yours && table.mats?.[seat]);
  return seats.sort((one, other) => one.bot - other.bot).map(({ seat }) => seat);
}

async function refresh(asked, tick) {
  asked.tick = tick;
  const reply = await lookAt(asked.mat);
  if (asked.tick !== tick) return;
  asked.reply = reply;
  redrawSheet();
}

function sheet() {
  if (shown.tapped) return correction(shown.tapped);
  const isByHand = shown.mat === current.view.camera.unwatched;
  if (!isByHand && shown.tick !== current.view.tick) refresh(shown, current.view.tick);
  const { picture, pieces, problem = tr("Taking a look…") } = shown.reply ?? {};
  const tab = (mat) =>
    h("button.button.small", { key: mat, "aria-pressed": mat === shown.mat, onclick: () => (shown = { mat }) }, mat === "center" ? tr("Center") : playerName(current.name(mat)));
  return [
    h("div.choices.mat-choices", { role: "group", "aria-label": tr("Which mat") }, Object.keys(current.table.mats).map(tab)),
    !isByHand && (picture ? namedPieces(picture, pieces) : h("p", { role: "status" }, problem)),
    toggle({
      label: tr("Enter this mat by hand"),
      help: tr("The camera follows all the others."),
      checked: isByHand,
      onchange: (on) => send({ do: "unwatch", mat: on ? shown.mat : null }),
    }),
  ];
}

function correction(tapped) {
  const asked = shown;
  const back = () => (asked.tapped = null);
  const done = () => {
    back();
    setTimeout(() => refresh(asked, current.view.tick), CATCH_UP_MS);
  };
  return [
    closeUp(tapped.reply, tapped.x, tapped.y),
    // Translators: {colors} is a color, or a stack such as "red + blue".
    h("p", tr("I see {colors} here. What is it really?", { colors: tapped.seen })),
    placeEditor(tapped, current, done),
    h("button.button.quiet", { onclick: back }, tr("That is right")),
  ];
}

function namedPieces(picture, pieces) {
  const colors = [...new Set(pieces.map(({ color }) => color))].sort();
  const only = colors.includes(shown.only) ? shown.only : null;
  const places = new Map(); // Stacked pieces share a place, and so a label.
  for (const { color, x, y, place } of pieces) places.set(`${x} ${y}`, { x, y, place, colors: [...(places.get(`${x} ${y}`)?.colors ?? []), color] });
  const marked = [...places.values()].filter((each) => !only || each.colors.includes(only));
  const open = (each) => (shown.tapped = { ...each, reply: shown.reply, seen: each.colors.map(colorName).join(" + "), isStack: each.colors.length > 1 });
  // Labels are smaller than a fingertip and may overlap, so a tap means the nearest piece. Their buttons serve the keyboard.
  const openNearest = ({ currentTarget, clientX, clientY }) => {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    const gap = ({ x, y }) => Math.hypot(left + x * width - clientX, top + y * height - clientY);
    const [nearest] = marked.filter((each) => gap(each) < TAP_REACH * width).sort((one, other) => gap(one) - gap(other));
    if (nearest) open(nearest);
  };
  const label = (each) =>
    h("li", { style: { left: `${100 * each.x}%`, top: `${100 * each.y}%` } }, h("button", { onclick: () => open(each) }, each.colors.map(colorName).join(" + ")));
  const filter = (color) =>
    h(
      "button.button.small",
      { key: color, "aria-pressed": color === only, onclick: () => (shown.only = color === only ? null : color) },
      countedColor(current.view.camera.pieces, color, pieces.filter((piece) => piece.color === color).length),
    );
  return [
    h("div.named-mat", h("img", { src: picture, alt: tr("The mat from above"), onclick: openNearest }), h("ul.plain", marked.map(label))),
    h("p.muted", colors.length ? tr("Tap a piece that I have wrong, or a color to mark only those.") : tr("I see no pieces on it.")),
    h("div.choices.mat-choices", colors.map(filter)),
  ];
}
