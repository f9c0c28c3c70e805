// A small diagram for each rule of O Zoo le Mio.

import { drawing, trophy } from "/static/art.js";
import { h } from "/static/dom.js";
import { bench, benchFigure, coin, emblem, flag, tone, tree, visitor, visitorFigure } from "./art.js";

const HALF = 16;
const INK = "#2b2622";

const diagram = (...parts) => drawing("zoo-emblem", "0 0 60 60", null, h("rect", { width: 60, height: 60, rx: 9, fill: "#f8ecc9" }), parts);
const lawn = { rx: 1.5, fill: "#8fca62", stroke: INK, "stroke-width": 0.8 };
const lying = (x, y, look) => h("rect", { ...lawn, x, y, width: 2 * HALF, height: HALF, ...look });
const upright = (x, y, look) => h("rect", { ...lawn, x, y, width: HALF, height: 2 * HALF, ...look });
const line = (d, stroke, width) => h("path", { d, fill: "none", stroke, "stroke-width": width, "stroke-linejoin": "round" });
const path = (d) => [line(d, "#a8834a", 5), line(d, "#fff6dc", 3.4)];
const animal = (cx, cy, color) => h("circle.zoo-toned", { cx, cy, r: 5.5, stroke: INK, "stroke-width": 0.8, style: tone(color) });
const placed = (x, y, figure) => h("g", { transform: `translate(${x} ${y}) scale(.8)` }, figure);
const tick = line("M10 44l6 6 11-13", "#176b34", 4);
const cross = line("M11 37l14 14m0-14L11 51", "#d7263d", 4);
const NEW = { stroke: "#b97a00", "stroke-width": 2, "stroke-dasharray": "3 2" };

const PICTURES = {
  setup: coin,
  bid: coin,
  zero: coin,
  tie: () => flag(1),
  close: () => flag(1),
  boxed: tree,
  score: trophy,
  benches: bench,
  visitors: () => visitor("red"),
  row: () =>
    diagram(
      ["red", "blue", "yellow", "gray", "orange"].map((color, at) => [
        upright(3.5 + 10.8 * at, 26, { width: 9.8, height: 20, ...(at === 4 && NEW) }),
        h("circle.zoo-toned", { cx: 8.4 + 10.8 * at, cy: 32, r: 3.2, style: tone(color) }),
      ]),
      line("M51.5 9v13m-5-5l5 5 5-5", INK, 2),
    ),
  place: () => diagram(lying(6, 12), upright(38, 12, NEW), path("M6 20H46V44"), tick),
  grass: () => diagram(lying(6, 12), upright(38, 12, NEW), path("M6 20H38"), line("M38 13v14", "#d7263d", 3), cross),
  grid: () => diagram(lying(6, 14), lying(22, 30), line("M6 4v52M22 4v52M38 4v52M54 4v52M2 14h56M2 30h56M2 46h56", "#2b262255", 0.8)),
  aside: () => diagram(lying(14, 4, NEW), line("M30 23v12m-5-5l5 5 5-5", INK, 2), h("path", { d: "M8 38h44v16H8z", fill: "#c98440", stroke: INK })),
  groups: () => diagram(lying(6, 14), lying(22, 30), animal(14, 22, "red"), animal(30, 22, "red"), animal(30, 38, "red"), animal(46, 38, "blue"), placed(47, 16, visitorFigure("red"))),
  loops: () => diagram(h("rect", { ...lawn, x: 6, y: 6, width: 48, height: 48 }), line("M6 30h48", INK, 0.8), path("M14 14H46V46H14z"), placed(30, 30, benchFigure())),
};

export function illustration(key) {
  return (PICTURES[key] ?? emblem)();
}
