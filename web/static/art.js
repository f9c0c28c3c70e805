// Drawings that all games share. Every color of piece also has a mark or shape of its own, so color is never the only cue.

import { h } from "./dom.js";
import { tr } from "./i18n.js";

const INK = "#22203a";
const ICONS = {
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M4.5 12.5l5 5 10-11",
  undo: "M8 4L3.5 8.5 8 13M4 8.5h10a5.5 5.5 0 010 11h-4",
  pause: "M8.5 5v14M15.5 5v14",
  play: "M8 5l11 7-11 7z",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 9.5a3.5 3.5 0 100 7 3.5 3.5 0 000-7",
  noCamera: "M3 8h4l2-3h6l2 3h4v11H3zM4 3l17 19",
  hand: "M8 13V5.5a1.5 1.5 0 013 0V11 4a1.5 1.5 0 013 0v7-5.5a1.5 1.5 0 013 0V12 9a1.5 1.5 0 013 0v6a7 7 0 01-12.5 4L4 14a1.6 1.6 0 012.5-2L8 13.5",
  eye: "M2 12s3.5-7 10-7 10 7 10 7-3.5 7-10 7-10-7-10-7zM12 9a3 3 0 100 6 3 3 0 000-6",
  question: "M12 2.5a9.5 9.5 0 100 19 9.5 9.5 0 000-19M9.3 9.5a2.8 2.8 0 114 2.5c-.9.5-1.3 1-1.3 1.8M12 17v.1",
  warning: "M12 3L2 20.5h20zM12 10v4.5M12 17.4v.1",
  bot: "M5 8h14v11H5zM12 8V4.5M9 12.5v1M15 12.5v1M2 12v3M22 12v3",
  phone: "M7 2.5h10v19H7zM11 18h2",
  person: "M12 4a4 4 0 100 8 4 4 0 000-8M4.5 20.5a7.5 6 0 0115 0",
  lock: "M5 11h14v10H5zM8 11V7.5a4 4 0 018 0V11",
  sound: "M3 9.5h4L12 5v14l-5-4.5H3zM16 9a4 4 0 010 6M18.5 6a8 8 0 010 12",
  mute: "M3 9.5h4L12 5v14l-5-4.5H3zM16.5 9.5l5 5M21.5 9.5l-5 5",
  clockwise: "M19.5 13a7.5 7.5 0 11-2.5-6.6l2.5 2.1M19.5 3.5v5h-5",
  counterclockwise: "M4.5 13A7.5 7.5 0 107 6.4L4.5 8.5M4.5 3.5v5h5",
  arrow: "M4 12h15M13 6l6 6-6 6",
  cards: "M9 3h11v15H9zM5 7v14h11",
};
const MARKS = {
  red: "M0 5L-4.6 0A2.7 2.7 0 010-3a2.7 2.7 0 014.6 3z",
  orange: "M0-4a4 4 0 100 8 4 4 0 000-8",
  yellow: "M0-5.5l1.6 3.6 3.9.4-2.9 2.7.8 3.8L0 3l-3.4 2 .8-3.8-2.9-2.7 3.9-.4z",
  green: "M-1.6-4.6h3.2v3h3v3.2h-3v3h-3.2v-3h-3v-3.2h3z",
  cyan: "M-5-3.6h10v2.6H-5zM-5 1h10v2.6H-5z",
  blue: "M0-5.5C2-2.5 3.8-.8 3.8 1.2a3.8 3.8 0 01-7.6 0C-3.8-.8-2-2.5 0-5.5",
  purple: "M0-5.2L4.4 0 0 5.2-4.4 0z",
  black: "M-3.6-3.6h7.2v7.2h-7.2z",
  white: "M0-4.4a4.4 4.4 0 100 8.8 4.4 4.4 0 000-8.8M0-2.4a2.4 2.4 0 110 4.8 2.4 2.4 0 010-4.8",
  clear: "M2-4.6h2.8L-2 4.6h-2.8z",
  silver: "M-5-1.5h10v3H-5z",
};
const TAUGHT_MARK = "M0-4.6L4.8 4H-4.8z";
const ZOOB_SHAPES = {
  red: ["ball", "socket"],
  silver: ["ball", "socket", "notch"],
  blue: ["socket", "socket", "notch"],
  green: ["socket", "socket"],
  yellow: ["ball", "ball", "notch"],
};
const DARK_COLORS = new Set(["red", "green", "blue", "purple", "black"]);
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** An SVG that is decoration, or with `label` a picture. */
export function drawing(name, viewBox, label, ...shapes) {
  return h(`svg.${name}`, { viewBox, ...(label ? { role: "img", "aria-label": label } : { "aria-hidden": true }) }, shapes);
}

export function icon(name) {
  return drawing("icon", "0 0 24 24", null, h("path", { d: ICONS[name] }));
}

/** A color's mark, about 10 across at a scale of 1. */
export function mark(color, x, y, scale) {
  const fill = DARK_COLORS.has(color) ? "#fff" : INK;
  return h("path", { d: Object.hasOwn(MARKS, color) ? MARKS[color] : TAUGHT_MARK, fill, transform: `translate(${x} ${y}) scale(${scale})` });
}

function body(color, d) {
  const style = { fill: color ? `var(--${color})` : "none", stroke: color ? "var(--outline)" : "var(--edge)" };
  return h("path", { d, style, "stroke-width": 1.4, "stroke-linejoin": "round", "stroke-dasharray": color ? null : "2.5 2.5" });
}

/** A pyramid's shapes in a box of 32 by 32; with no color, the outline of a missing one. */
export function pyramidShapes(color, isMarked = true) {
  return [
    body(color, "M16 1.5L30 26l-7 4.5L2 28z"),
    color && [h("path", { d: "M16 1.5L30 26l-7 4.5z", fill: "#000", opacity: 0.2 }), isMarked && mark(color, 13.8, 21.5, 0.95)],
  ];
}

export function pyramid(color) {
  return drawing("piece", "0 0 32 32", null, pyramidShapes(color));
}

/** Each color has its own shape, as the real pieces do. Any other color has its mark. */
export function zoobPiece(color) {
  const isUsual = Object.keys(ZOOB_SHAPES).includes(color);
  const [left, right, notch] = ZOOB_SHAPES[isUsual ? color : "red"];
  const end = (kind, x) =>
    kind === "ball"
      ? `A5.8 5.8 0 1 1 ${8 * x} ${2.4 * x}`
      : `A6.3 6.3 0 0 1 ${18 * x} ${-4.7 * x}L${15.6 * x} ${-2.2 * x}A3 3 0 1 0 ${15.6 * x} ${2.2 * x}L${18 * x} ${4.7 * x}A6.3 6.3 0 0 1 ${8 * x} ${2.4 * x}`;
  const outline = `M-8-2.4Q-6-5.6-2.8-5.6${notch ? "V.4H2.8V-5.6" : "H2.8"}Q6-5.6 8-2.4${end(right, 1)}Q6 5.6 2.8 5.6H-2.8Q-6 5.6-8 2.4${end(left, -1)}z`;
  const shapes = [body(color, outline), color && !isUsual && mark(color, 0, 0, 0.8)];
  return drawing("piece", "0 0 32 32", null, h("g", { transform: "translate(16 16) rotate(-45) scale(.97)" }, shapes));
}

export function piece(kind, color) {
  return kind === "zoob" ? zoobPiece(color) : pyramid(color);
}

/** A die's shapes in a box of 48 by 48; with no face, a question mark. */
export function dieShapes(face) {
  return [
    h("rect", { x: 2, y: 4, width: 44, height: 43, rx: 11, fill: "#cfc8b8", stroke: INK, "stroke-width": 2 }),
    h("rect", { x: 2, y: 1, width: 44, height: 42, rx: 11, fill: "#fff", stroke: INK, "stroke-width": 2 }),
    face
      ? PIPS[face].map((at) => h("circle", { cx: 13 + 11 * (at % 3), cy: 11 + 11 * Math.floor(at / 3), r: 4, fill: INK }))
      : h("path", { d: "M17.5 16.5a6.5 6.5 0 119.5 5.7c-2 1.1-3 2.3-3 4.3M24 33.5v.1", fill: "none", stroke: INK, "stroke-width": 4.5, "stroke-linecap": "round" }),
  ];
}

export function die(face) {
  return drawing("die", "0 0 48 48", face ? tr("The die shows {face}", { face }) : tr("The die"), dieShapes(face));
}

export function trophy() {
  const line = { stroke: INK, "stroke-width": 2.5, "stroke-linejoin": "round", "stroke-linecap": "round" };
  return drawing(
    "trophy", "0 0 64 64", null,
    h("path", { ...line, d: "M17 11H6c0 12 5 17 14 18M47 11h11c0 12-5 17-14 18", fill: "none" }),
    h("path", { ...line, d: "M28 38h8v12h-8z", fill: "#f68a24" }),
    h("path", { ...line, d: "M16 5h32v16c0 11-7 19-16 19s-16-8-16-19z", fill: "#fff" }),
    h("path", { ...line, d: "M21 50h22l3 10H18z", fill: "#0e6e63" }),
    h("path", { d: MARKS.yellow, fill: "#f68a24", transform: "translate(32 21) scale(1.9)" }),
  );
}
