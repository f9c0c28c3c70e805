// Zoink!'s cards, drawn so that a child who cannot read knows them by their color and picture.

import { dieShapes, drawing, pyramidShapes } from "/static/art.js";
import { h } from "/static/dom.js";
import { tr } from "/static/i18n.js";

const INK = "#22203a";
const STROKE = { fill: "none", stroke: "#fff", "stroke-width": 6, "stroke-linecap": "round", "stroke-linejoin": "round" };
const RAINBOW = ["#e8413c", "#f68a24", "#fbd130", "#35ad56", "#3ecbe0", "#9450d8"];

const placed = (x, y, scale, shapes, turn = 0) => h("g", { transform: `translate(${x} ${y}) rotate(${turn}) scale(${scale})` }, shapes);
const line = (d, width = 6) => h("path", { ...STROKE, d, "stroke-width": width });
const words = (text, y, size, fill, fit = {}) => h("text", { ...fit, x: 50, y, fill, "font-size": size, "font-weight": 900, "text-anchor": "middle" }, text);

// No color and no mark, since a card leaves the color to the player.
const anyPyramid = () => pyramidShapes("white", false);

function amount(text, count) {
  const scale = count === 3 ? 0.8 : 1.05;
  const pyramids = Array.from({ length: count }, (_, at) => placed(50 + 32 * scale * (at - count / 2), 99 - 32 * scale, scale, anyPyramid()));
  return [words(text, 58, 52, "#fff"), pyramids];
}

function burst(x, y, outer, inner, fill) {
  const point = (at) => {
    const [angle, radius] = [(at * Math.PI) / 10, at % 2 ? inner : outer];
    return `${(x + radius * Math.sin(angle)).toFixed(1)},${(y - radius * Math.cos(angle)).toFixed(1)}`;
  };
  return h("polygon", { points: Array.from({ length: 20 }, (_, at) => point(at)).join(" "), fill });
}

const swap = () => [
  burst(50, 56, 43, 32, "#8a52d6"),
  placed(11, 39, 1.1, anyPyramid()),
  placed(54, 39, 1.1, anyPyramid()),
  line("M31 31q19-17 38 0M69 20v11H58M69 82q-19 17-38 0M31 93V82h11", 5),
];
const wild = () => [
  RAINBOW.map((fill, at) => h("path", { d: "M50 56V17a39 39 0 0133.8 19.5z", fill, transform: `rotate(${60 * at} 50 56)` })),
  placed(22, 38, 0.97, dieShapes(null), -12),
];
const skip = () => [
  line("M19 76C19 12 81 12 81 72M71 63l10 12 8-13"),
  h("circle", { cx: 50, cy: 63, r: 10, fill: "#fbd130", stroke: INK, "stroke-width": 2 }),
  h("path", { d: "M33 95a17 19 0 0134 0z", fill: "#fbd130", stroke: INK, "stroke-width": 2, "stroke-linejoin": "round" }),
];
const reverse = () => [line("M27 38h29a21 21 0 010 42H30", 9), line("M41 22L24 38l17 16", 9)];

const FACES = {
  lose1: [tr("Lose 1"), "#cf3535", () => amount("−1", 1)],
  lose2: [tr("Lose 2"), "#cf3535", () => amount("−2", 2)],
  lose3: [tr("Lose 3"), "#cf3535", () => amount("−3", 3)],
  gain1: [tr("Gain 1"), "#1c8843", () => amount("+1", 1)],
  gain2: [tr("Gain 2"), "#1c8843", () => amount("+2", 2)],
  lose: [tr("Lose"), "#cf3535", () => amount("−", 1)], // These two stand for any number, beside the rules.
  gain: [tr("Gain"), "#1c8843", () => amount("+", 1)],
  zoink: ["Zoink!", "#6a32b8", swap],
  wild: [tr("card|Wild"), "#2b2950", wild],
  skip: [tr("card|Skip"), "#2563d4", skip],
  reverse: [tr("card|Reverse"), "#c85a08", reverse],
};

function frame(fill, height) {
  return [
    h("rect", { x: 1, y: 1, width: 98, height: 138, rx: 11, fill: "#fff", stroke: INK, "stroke-width": 2 }),
    h("rect", { x: 6, y: 6, width: 88, height, rx: 7, fill }),
  ];
}

/** A long name is set smaller, and fitted to the card's width. */
function caption(title) {
  if (title.length <= 7) return words(title, 129, 20, INK);
  return words(title, 128, 150 / title.length, INK, { textLength: 86, lengthAdjust: "spacingAndGlyphs" });
}

export function card(name) {
  const [title, color, picture] = FACES[name];
  return drawing("zoink-card", "0 0 100 140", title, frame(color, 101), picture(), caption(title));
}

export function cardBack() {
  return drawing("zoink-card", "0 0 100 140", null, frame("#6a32b8", 128), logo(50, 70));
}

export function emblem() {
  return drawing("zoink-emblem", "0 0 100 100", null, h("rect", { width: 100, height: 100, rx: 22, fill: "#6a32b8" }), logo(50, 50));
}

function logo(x, y) {
  return [
    burst(x, y, 41, 31, "#ffc93c"),
    placed(x - 31, y - 13, 0.9, pyramidShapes("blue")),
    placed(x + 4, y - 10, 0.8, pyramidShapes("green")),
    placed(x - 21, y - 23, 1.35, pyramidShapes("red")),
  ];
}
