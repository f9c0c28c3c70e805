// ZOOB's drawings. The board and the cards come from the box's own pictures, so a family's box looks like theirs.

import { drawing, zoobPiece } from "/static/art.js";
import { colorName } from "/static/colors.js";
import { h } from "/static/dom.js";
import { capitalized, language, tr, trn } from "/static/i18n.js";
import { SIDES } from "/static/pictures.js";

const INK = "#22203a";
const WORDS = { start: tr("START"), finish: tr("FINISH"), free: tr("board|FREE"), take: tr("board|TAKE"), swap: tr("board|SWAP") };
const DOES = { free: tr("space|Pick one"), take: tr("space|Take one"), swap: tr("space|Swap"), safe: tr("space|Safe"), finish: tr("FINISH") };
const SIGNS = {
  free: ["#cdb8f5", "M-8-3h16v12H-8zM-10-7h20v4h-20zM0-7V9M0-7C-10-8-5-16 0-7C5-16 10-8 0-7"],
  take: ["#ffc58f", "M-5 2V-7a1.6 1.6 0 013.2 0v5-7a1.6 1.6 0 013.2 0v7-6a1.6 1.6 0 013.2 0v7-3a1.5 1.5 0 013 0v7a7 7 0 01-12.5 4L-9 2a1.6 1.6 0 012.5-2z"],
  swap: ["#ffb3cd", "M-9-7H3v-3l7 5-7 5v-3H-9zM9 7H-3v3l-7-5 7-5v3H9z"],
  safe: ["#9fe3e6", "M0-11Q4-8 9-8C10 2 6 7 0 11C-6 7-10 2-9-8Q-4-8 0-11"],
  start: ["#f3b4b1", "M-6 11v-22Q1-12 9-6Q1-3-6-1"],
  finish: ["#ffe680", "M-7-10H7Q7 2 1.5 3.5V7L5 10H-5l3.5-3V3.5Q-7 2-7-10"],
};

/** A pawn's shapes, standing on the origin and 30 high. */
export function pawnShapes(color) {
  const line = { stroke: INK, "stroke-width": 1.6, "stroke-linejoin": "round", style: { fill: `var(--${color})` } };
  return [
    h("path", { ...line, d: "M-11 4Q-5-5-4-13h8Q5-5 11 4Q0 10-11 4z" }),
    h("circle", { ...line, cy: -17, r: 8 }),
    [-3, 3].map((cx) => [h("circle", { cx, cy: -18, r: 2.6, fill: "#fff" }), h("circle", { cx, cy: -17.6, r: 1.3, fill: INK })]),
  ];
}

export function pawn(color) {
  return drawing("zoob-pawn", "-18 -27 36 36", null, pawnShapes(color));
}

/** A roll of three, and the three spaces that it takes the pawn. */
export function walk() {
  const space = ([x, y], at) => [
    h("circle", { cx: x, cy: y, r: 8, fill: at === 2 ? "#ffe680" : "#fff", stroke: INK, "stroke-width": 1.2 }),
    h("text", { x, y: y + 4, fill: INK, "font-size": 11, "font-weight": 800, "text-anchor": "middle" }, at + 1),
  ];
  return drawing(
    "zoob-lesson",
    "0 0 60 60",
    null,
    h("rect", { width: 60, height: 60, rx: 9, fill: "#e2f3cf" }),
    h("path", { d: "M12 48H49V12", fill: "none", stroke: "#e0b574", "stroke-width": 6 }),
    [[30, 48], [49, 39], [49, 14]].map(space),
    h("g", { transform: "translate(11 51) scale(.7)" }, pawnShapes("blue")),
    h("rect", { x: 8, y: 6, width: 21, height: 21, rx: 4, fill: "#fff", stroke: INK, "stroke-width": 1.2 }),
    [-5.5, 0, 5.5].map((along) => h("circle", { cx: 18.5 + along, cy: 16.5 + along, r: 2.1, fill: INK })),
  );
}

export function secretCard() {
  const card = (turn, fill) => h("rect", { x: 13, y: 7, width: 34, height: 46, rx: 5, fill, stroke: INK, "stroke-width": 1.4, transform: `rotate(${turn} 30 30)` });
  const mark = h("text", { x: 30, y: 41, fill: INK, "font-size": 30, "font-weight": 800, "text-anchor": "middle" }, "?");
  return drawing("zoob-lesson", "0 0 60 60", null, card(-14, "#cdb8f5"), card(5, "#ffe680"), mark);
}

/** The shapes of a kind of space's sign, 32 across around the origin. */
export function signShapes(kind, fill = SIGNS[kind][0]) {
  const line = { stroke: INK, "stroke-width": 1.2, "stroke-linejoin": "round" };
  return [h("circle", { ...line, r: 16, style: { fill } }), h("path", { ...line, d: SIGNS[kind][1], fill: "#fff" })];
}

/** The sign of a kind of space, or undefined. */
export function sign(kind) {
  return Object.hasOwn(SIGNS, kind) ? drawing("zoob-sign", "-17 -17 34 34", null, signShapes(kind)) : undefined;
}

export function emblem() {
  const limb = (color, turn) =>
    h(
      "g",
      { transform: `rotate(${turn}) translate(0 -10)`, style: { color: `var(--${color})` }, "stroke-linecap": "round" },
      [[INK, 2.6], ["currentColor", 0]].map(([stroke, more]) => [
        h("path", { d: "M-15 0H10M21-6a6.5 6.5 0 100 12", fill: "none", stroke, "stroke-width": 4.5 + more }),
        h("circle", { cx: -17.3, r: 4.6 + more / 2, fill: stroke }),
      ]),
    );
  return drawing("zoob-emblem", "-32 -28 64 64", null, limb("red", 0), limb("blue", 120), limb("yellow", 240));
}

/** One space, cut out of the board's picture. */
export function spacePicture(ctx, { x, y }) {
  const { board } = ctx.table;
  const radius = board.space_radius_mm * 1.15;
  return drawing("zoob-space", `${x - radius} ${y - radius} ${2 * radius} ${2 * radius}`, null, boardPicture(ctx));
}

/** The picture's words are English, so other languages lay their own over them. */
export function boardPicture(ctx) {
  const { picture, width_mm: width, height_mm: height, space_radius_mm: radius, spaces } = ctx.table.board;
  const word = ({ kind, x, y }) =>
    h(
      "g.zoob-word",
      { transform: `translate(${x} ${y}) scale(${radius / 100})` },
      h("rect", { x: -76, y: 19, width: 152, height: 50, rx: 14 }),
      h("text", { y: 56, "font-size": Math.min(36, 190 / WORDS[kind].length) }, WORDS[kind]),
    );
  const words = language === "en" ? [] : spaces.filter(({ kind }) => WORDS[kind]).map(word);
  return [h("image", { href: ctx.picture(picture, SIDES.board), width, height, preserveAspectRatio: "none" }), words];
}

/** What landing on a space would do now, in a word or two. */
export function effect(space, turn) {
  if (turn.idle.includes(space.id) && !["safe", "finish"].includes(space.kind)) return tr("space|Nothing");
  return space.kind === "piece" ? capitalized(colorName(space.color)) : (DOES[space.kind] ?? DOES.take);
}

/** Pieces in a row, one picture each. Those in `missing` come last, faded. */
export function pieceRow(counts, missing = {}) {
  const row = (numbers, style) => Object.entries(numbers).flatMap(([color, count]) => Array.from({ length: count }, () => h(style, zoobPiece(color))));
  const had = Object.fromEntries(Object.entries(counts).map(([color, count]) => [color, count - (missing[color] ?? 0)]));
  const label = [spoken(had), spoken(missing) && tr("missing {pieces}", { pieces: spoken(missing) })].filter(Boolean).join("; ");
  return h("span.zoob-pieces", { role: "img", "aria-label": label || tr("No ZOOBs") }, row(had, "span"), row(missing, "span.zoob-missing"));
}

function spoken(counts) {
  return Object.entries(counts).filter(([, count]) => count).map(([color, count]) => trn("zoob|{count} {color}", "{count} {color}", count, { color: colorName(color) })).join(", ");
}

/** A card of the builder's deck: finished, or at a step counted from 1. */
export function modelPicture(card, step, alt = "") {
  return h("img", { src: `/static/games/zoob/models/${card.id}.svg${step ? `#step-${step}` : ""}`, alt });
}

export function cardFace(ctx, card, missing) {
  const drawn = card.steps ? modelPicture(card) : card.wild ? secretCard() : emblem();
  const picture = card.picture ? h("img", { src: ctx.picture(card.picture, SIDES.single), alt: "" }) : drawn;
  return h("span.zoob-card", picture, h("b", h("bdi", card.name)), pieceRow(card.pieces, missing));
}
