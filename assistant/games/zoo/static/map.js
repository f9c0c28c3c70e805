// One zoo, drawn from its tiles' pictures. A half is 48 units wide, and cell (0, 0) is centered on the origin.

import { h } from "/static/dom.js";
import { tr } from "/static/i18n.js";
import { SIDES } from "/static/pictures.js";
import { benchFigure, tone, visitorFigure } from "./art.js";

export const CELL = 48;
const STEPS = { 0: [1, 0], 90: [0, 1], 180: [-1, 0], 270: [0, -1] };
const MARGIN = 0.3; // In cells.
const INSET = 2.5;

export function cellsOf({ x, y, turn }) {
  return [[x, y], [x + STEPS[turn][0], y + STEPS[turn][1]]];
}

export function tileImage(ctx, name, props = {}) {
  const { picture, title } = ctx.table.tiles[name];
  return h("img.zoo-tile", { src: ctx.picture(picture, SIDES.single), alt: title, width: 2 * CELL, height: CELL, ...props });
}

/** A tile at its spot. `look` adds a frame: "tried", "ghost" or "wrong". */
export function placedTile(ctx, spot, look) {
  const box = { x: -CELL / 2, y: -CELL / 2, width: 2 * CELL, height: CELL };
  return h(
    "g.zoo-placed",
    { key: `${spot.tile} ${look}`, class: look ?? "", "data-tile": spot.tile, transform: `translate(${spot.x * CELL} ${spot.y * CELL}) rotate(${spot.turn})` },
    h("image", { href: ctx.picture(ctx.table.tiles[spot.tile].picture, SIDES.small), preserveAspectRatio: "none", ...box }),
    h("rect", box),
  );
}

/** Where these cells begin and how far they reach, across and down, in cells. */
export function extent(cells) {
  return [0, 1].map((axis) => {
    const places = cells.map((cell) => cell[axis]);
    const [low, high] = [Math.min(...places), Math.max(...places)];
    return [low - (1 + MARGIN) / 2, high - low + 1 + MARGIN];
  });
}

/** An SVG that shows all these cells. */
export function canvas(cells, props, ...children) {
  const [[left, across], [top, down]] = extent(cells);
  const viewBox = [left, top, across, down].map((length) => length * CELL).join(" ");
  return h("svg.zoo-map", { viewBox, style: { "--across": across }, ...props }, children);
}

export function spotsOf(zoo) {
  return [{ tile: zoo.start, x: 0, y: 0, turn: 0 }, ...zoo.tiles];
}

/** The zoo with its groups, loops, visitors and benches, and whatever an open call points at. */
export function zooMap(ctx, seat) {
  const zoo = ctx.table.zoos[seat];
  const marks = (ctx.view.call?.marks ?? []).map((mark) => mark.split(" "));
  const ours = (kind) => marks.filter((mark) => mark[0] === kind && mark[1] === seat);
  const misplaced = ours("spot").map(([, , tile, x, y, turn]) => ({ tile, x: +x, y: +y, turn: +turn }));
  const look = ({ tile }) => (marks.some((mark) => mark[0] === "tile" && mark[1] === tile) || tile === ctx.table.tried?.tile ? "tried" : undefined);
  const spots = spotsOf(zoo);
  const label = tr("{name}’s zoo: {tiles}", { name: ctx.name(seat), tiles: spots.map(({ tile }) => ctx.table.tiles[tile].title).join(", ") });
  return canvas(
    [...spots, ...misplaced].flatMap(cellsOf),
    { role: "img", "aria-label": label },
    spots.map((spot) => placedTile(ctx, spot, look(spot))),
    zoo.enclosures.map((corners) => h("path.zoo-loop", { d: outline(corners.map(([x, y]) => [x - 0.5, y - 0.5]), 9) })),
    zoo.groups.filter(({ cells }) => cells.length > 1).map(group),
    zoo.benches.map(([x, y]) => h("g", { transform: `translate(${(x - 0.5) * CELL} ${(y - 0.5) * CELL})` }, benchFigure())),
    visitors(ctx.table.standing, seat),
    misplaced.map((spot) => placedTile(ctx, spot, "wrong")),
    ours("edge").map((mark) => seam(mark.slice(2).map(Number))),
  );
}

function group({ color, stars, cells }) {
  const [x, y] = cells.at(-1);
  const d = outline(cells, INSET);
  return h(
    "g.zoo-group",
    { style: tone(color) },
    h("path", { d }),
    h("path", { d }),
    h("g", { transform: `translate(${x * CELL - 11} ${y * CELL - 14})` }, h("rect", { x: -13, y: -8, width: 26, height: 16, rx: 8 }), h("text", { y: 4.3 }, `${stars}★`)),
  );
}

/** The border of some cells, a little inside their edge. */
function outline(cells, inset) {
  const has = (x, y) => cells.some((cell) => cell[0] === x && cell[1] === y);
  const reach = CELL / 2 - inset;
  const side = ([x, y], [dx, dy]) => {
    const end = (way) => {
      const [sx, sy] = [-dy * way, dx * way];
      const length = !has(x + sx, y + sy) ? reach : has(x + sx + dx, y + sy + dy) ? CELL / 2 + inset : CELL / 2;
      return `${x * CELL + dx * reach + sx * length} ${y * CELL + dy * reach + sy * length}`;
    };
    return has(x + dx, y + dy) ? "" : `M${end(1)}L${end(-1)}`;
  };
  return cells.flatMap((cell) => Object.values(STEPS).map((step) => side(cell, step))).join("");
}

function visitors(standing, seat) {
  return Object.entries(standing).flatMap(([color, claims]) =>
    claims
      .filter((claim) => claim.seat === seat)
      .flatMap(({ prize, cells: [[x, y]] }) =>
        [14, -14].slice(0, prize).map((aside) => h("g", { transform: `translate(${x * CELL + aside} ${y * CELL + 10})` }, visitorFigure(color))),
      ),
  );
}

/** The edge between two cells, where a path runs into grass. */
function seam([x1, y1, x2, y2]) {
  const transform = `translate(${((x1 + x2) * CELL) / 2} ${((y1 + y2) * CELL) / 2}) rotate(${x1 === x2 ? 0 : 90})`;
  return h("g.zoo-seam", { transform }, h("path", { d: "M-22 0H22" }), h("circle", { r: 10 }), h("path", { d: "M-4-4 4 4M4-4-4 4" }));
}
