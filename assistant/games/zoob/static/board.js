// The board with its pawns, and the spaces that the roll can reach.

import { colorName } from "/static/colors.js";
import { h } from "/static/dom.js";
import { tr } from "/static/i18n.js";
import { cameraWatches } from "/static/parts.js";
import { isShared } from "/static/prompts.js";
import { boardPicture, pawnShapes } from "./art.js";

const CROWD = [[[0, 0]], [[-1, 0], [1, 0]], [[0, -0.7], [-1, 0.6], [1, 0.6]], [[-1, -0.7], [1, -0.7], [-1, 0.8], [1, 0.8]]];

export const spaceOf = (ctx, id) => ctx.table.board.spaces.find((space) => space.id === id);

function spaceName({ id, kind, color }) {
  if (kind === "start") return tr("the {color} START", { color: colorName(color) });
  return kind === "finish" ? tr("FINISH") : id;
}

/** A seat's secrets, if this is that player's own phone. */
export function ownSecrets(ctx, seat) {
  return ctx.screen || isShared(ctx.view) ? undefined : ctx.game.secrets[seat];
}

/** The spaces to light. A FINISH that takes a complete card is lit for any card, unless the mover's own phone knows better. */
export function reachable(ctx) {
  const { turn, board } = ctx.table;
  if (!turn) return [];
  const mayFinish = ownSecrets(ctx, turn.seat)?.may_finish ?? turn.finish_is_near;
  return board.spaces.filter((space) => Object.hasOwn(turn.reach, space.id) || (mayFinish && space.kind === "finish"));
}

export function board(ctx) {
  const { turn, pawns, colors, board: printed } = ctx.table;
  const { width_mm: width, height_mm: height, space_radius_mm: radius } = printed;
  const marked = printed.spaces.filter((space) => ctx.view.call?.marks.includes(space.id));
  const lit = marked.length > 0 || turn?.landing ? marked : reachable(ctx);
  const isTappable = marked.length === 0 && takesTaps(ctx) && !isBoardTheControl(ctx);
  const label = Object.entries(pawns).map(([seat, id]) => tr("pawn|{color} on {space}", { color: colorName(colors[seat]), space: spaceName(spaceOf(ctx, id)) })).join(", ");
  return h(
    "svg.zoob-board",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": tr("The board. {pawns}", { pawns: label }), style: { "--radius-mm": radius } },
    boardPicture(ctx),
    lit.length > 0 && veil(printed, lit),
    trail(ctx, destination(ctx)),
    isTappable && lit.map((space) => surroundings(ctx, space)),
    lit.map((space) => glow(ctx, space, marked.length > 0, isTappable)),
    h("g.zoob-pawns", Object.keys(pawns).map((seat) => standing(ctx, seat))),
  );
}

/** The board with one space lit, and the way there. */
export function boardWithOnly(ctx, id) {
  const { board: printed, pawns } = ctx.table;
  return h(
    "svg.zoob-board",
    { viewBox: `0 0 ${printed.width_mm} ${printed.height_mm}`, role: "img", "aria-label": tr("The board, with that space lit"), style: { "--radius-mm": printed.space_radius_mm } },
    boardPicture(ctx),
    veil(printed, [spaceOf(ctx, id)]),
    trail(ctx, id),
    h("g", Object.keys(pawns).map((seat) => standing(ctx, seat))),
  );
}

/** Without a camera, the mover taps the space where their pawn now stands. */
function takesTaps(ctx) {
  return Boolean(movePrompt(ctx)?.yours) && !ctx.table.turn.landing && !cameraWatches(ctx.view);
}

/** On a phone the board then moves up into the turn's controls. */
export function isBoardTheControl(ctx) {
  return takesTaps(ctx) && !ctx.screen && ctx.view.main?.id === movePrompt(ctx).id;
}

function veil({ width_mm: width, height_mm: height, space_radius_mm: radius }, lit) {
  const size = radius * 1.15;
  const holes = lit.map(({ x, y }) => `M${x - size} ${y}a${size} ${size} 0 100 -.01z`);
  return h("path.zoob-veil", { d: `M0 0H${width}V${height}H0z${holes.join("")}` });
}

function movePrompt(ctx) {
  return ctx.game.prompts.find((prompt) => prompt.kind === "move");
}

/** The space that the panel points at, or that the pawn went to. */
function destination(ctx) {
  const asked = movePrompt(ctx);
  return asked?.choices.find(({ value }) => ctx.cursor(asked, value))?.value ?? ctx.table.turn?.landing;
}

function trail(ctx, end) {
  const { turn } = ctx.table;
  const points = turn && Object.hasOwn(turn.reach, end) && turn.reach[end].map((id) => spaceOf(ctx, id));
  return points && h("polyline.zoob-trail", { points: points.map(({ x, y }) => `${x},${y}`).join(" ") });
}

/** A small finger that lands beside a lit space means that space. */
function surroundings(ctx, { id, x, y }) {
  return h("circle.zoob-near", { key: id, cx: x, cy: y, r: ctx.table.board.space_radius_mm * 1.7, onclick: () => ctx.answer(movePrompt(ctx), id) });
}

function glow(ctx, space, isCalled, isTarget) {
  const asked = movePrompt(ctx);
  return h("circle.zoob-lit", {
    key: space.id,
    "data-space": space.id,
    class: { called: isCalled, pointed: Boolean(asked && ctx.cursor(asked, space.id)), target: isTarget },
    cx: space.x,
    cy: space.y,
    r: ctx.table.board.space_radius_mm * 1.15,
    onclick: () => isTarget && ctx.answer(asked, space.id),
  });
}

function standing(ctx, seat) {
  const { pawns, colors, board: printed } = ctx.table;
  const { x, y } = spaceOf(ctx, pawns[seat]);
  const together = Object.keys(pawns).filter((other) => pawns[other] === pawns[seat]);
  const [across, down] = CROWD[together.length - 1][together.indexOf(seat)];
  const radius = printed.space_radius_mm;
  const transform = `translate(${x + (across * radius) / 2}px, ${y + (down * radius) / 2 + radius / 3}px) scale(${radius / (together.length > 1 ? 19 : 15)})`;
  const number = h("text.zoob-seat", { y: 4 }, seat); // As on the mat, so that color is not the only cue.
  return h("g.zoob-standing", { key: seat, "data-pawn": colors[seat], "data-on": pawns[seat], style: { transform } }, pawnShapes(colors[seat]), number);
}
