// Small pictures for O Zoo le Mio. Each color has its own shape, as on our tiles.

import { h } from "/static/dom.js";

const CIRCLE = "M0-9A9 9 0 1 0 0 9 9 9 0 1 0 0-9Z";
const SHAPES = {
  orange: "M5-8.7H-5L-10 0-5 8.7H5L10 0Z",
  yellow: "M-3.5-6A3.6 3.6 0 0 1 3.5-6 3.6 3.6 0 0 1 7 0 3.6 3.6 0 0 1 3.5 6 3.6 3.6 0 0 1-3.5 6 3.6 3.6 0 0 1-7 0 3.6 3.6 0 0 1-3.5-6Z",
  gray: "M-8-8H8V8H-8Z",
  blue: "M0-10.5C4-8 8.5-4 8.5 1.5 8.5 11.5-8.5 11.5-8.5 1.5-8.5-4-4-8 0-10.5Z",
};
const FLAGS = ["#7b3fb5", "#12306b", "#c2387d", "#0b7f7b", "#875400", "#615d75"];

/** The style that paints a node in an animal color. A taught box may name any color that CSS knows. */
export function tone(color) {
  return { "--tone": color === "gray" ? "var(--silver)" : `var(--${color}, ${color})` };
}

function picture(name, ...parts) {
  return h(`svg.zoo-art.zoo-${name}`, { viewBox: "-12 -12 24 24", "aria-hidden": true }, parts);
}

export function badge(color) {
  return picture("badge", h("path.zoo-toned", { d: SHAPES[color] ?? CIRCLE, style: tone(color) }));
}

export function visitorFigure(color) {
  return h(
    "g.zoo-visitor",
    { style: tone(color) },
    h("path.zoo-toned", { d: SHAPES[color] ?? CIRCLE, transform: "translate(0 4) scale(.72)" }),
    h("circle.zoo-head", { cy: -5.5, r: 4.6 }),
  );
}

export function benchFigure() {
  return h("g.zoo-bench", h("path", { d: "M-8-6v14M8-6v14" }), h("path", { d: "M-11-7h22v5h-22zM-11 0h22v4h-22z" }));
}

export const visitor = (color) => picture("piece", visitorFigure(color));
export const bench = () => picture("piece", benchFigure());
export const tree = () => picture("tree", h("path", { d: "M-2 3h4v8h-4z" }), h("circle", { cy: -3, r: 8 }));
export const coin = () => picture("coin", h("circle", { r: 10.5 }), h("circle", { r: 6.5 }));

/** The flag that goes with the start tile of this number. */
export function flag(number) {
  return picture("flag", h("path", { d: "M-11-9H11L6 0 11 9H-11Z", fill: FLAGS[number - 1] }), h("text", { x: -2, y: 5 }, number));
}

export function emblem() {
  return h(
    "svg.zoo-emblem",
    { viewBox: "-24 -24 48 48", "aria-hidden": true },
    h("rect", { x: -23, y: -23, width: 46, height: 46, rx: 9, fill: "#8fca62" }),
    h("path", { d: "M-23 10C-8 21 8 21 23 8", fill: "none", stroke: "#f8ecc9", "stroke-width": 5 }),
    h("path", { d: SHAPES.yellow, transform: "translate(0 -3) scale(1.8)", fill: "#a8481a" }),
    h("circle", { cy: -3, r: 11, fill: "#f7b955" }),
    h("path", { d: "M-4-7v1M4-7v1M0-1v2M-4 2q2 3 4-1 2 4 4 1M-1.5-2h3", fill: "none", stroke: "#2b2622", "stroke-width": 2, "stroke-linecap": "round" }),
  );
}
