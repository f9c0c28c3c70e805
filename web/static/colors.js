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

/** A label such as "2 red", whose color may have to agree with the `kind` of piece. `numeral` may be a node that shows the count. */
export function countedColor(kind, color, count, numeral = count) {
  const values = { color: colorName(color), count: numeral };
  // Translators: a short label beside a picture of the pieces. Keep the number a numeral.
  return kind === "zoob" ? trn("label of ZOOBs|{count} {color}", "{count} {color}", count, values) : trn("label of pyramids|{count} {color}", "{count} {color}", count, values);
}
