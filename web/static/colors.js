// What players call the colors. vision/color_names.py has the same for the server.

import { tr } from "./i18n.js";

const NAMES = new Map(
  Object.entries({
    red: tr("red"), orange: tr("orange"), yellow: tr("yellow"), green: tr("green"), cyan: tr("cyan"), blue: tr("blue"),
    purple: tr("purple"), black: tr("black"), white: tr("white"), clear: tr("color|clear"), silver: tr("silver"),
  }),
);

/** A taught color keeps the name that was typed. */
export function colorName(color) {
  return NAMES.get(color) ?? color;
}
