// What players call the colors. vision/color_names.py has the same for the server.

import { tr, trn } from "./i18n.js";

const NAMES = new Map(
  Object.entries({
    red: tr("red"), orange: tr("orange"), yellow: tr("yellow"), green: tr("green"), cyan: tr("cyan"), blue: tr("blue"),
    purple: tr("purple"), black: tr("black"), white: tr("white"), clear: tr("color|clear"), silver: tr("silver"), gray: tr("gray"),
  }),
);

/** A taught color keeps the name that was typed. */
export function colorName(color) {
  return NAMES.get(color) ?? color;
}

/** As in "2 red". `kind` is the kind of piece, since the color may have to agree with its noun. */
export function countedColor(kind, color, count) {
  const values = { color: colorName(color) };
  return kind === "zoob" ? trn("zoob|{count} {color}", "{count} {color}", count, values) : trn("pyramid|{count} {color}", "{count} {color}", count, values);
}
