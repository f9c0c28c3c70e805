// O Zoo le Mio's view.

import { icon } from "/static/art.js";
import { playerName } from "/static/controls.js";
import { h } from "/static/dom.js";
import { listed, tr } from "/static/i18n.js";
import { bench, coin, emblem, flag, tree, visitor } from "./art.js";
import { FORMS, coins } from "./forms.js";
import { canvas, cellsOf, extent, placedTile, spotsOf, tileImage, zooMap } from "./map.js";
import { scoreSheet, standing } from "./scores.js";

export { emblem };
export { illustration } from "./lessons.js";

// The share of the table screen that the zoos may take, in vw and vh, and what each zoo's frame takes of it.
const ROOM = { landscape: [54, 56], portrait: [94, 26], frame: [2, 7] };
const BEATS = 3;
const BEAT_MS = 650;
let reveal = { game: null, sold: 0, beat: 0 };

export function prompt(asked, ctx) {
  return FORMS[asked.kind]?.(asked, ctx);
}

/** Whether this device has a keypad or a zoo to show beside the stage. */
function isCrowded({ view, game }) {
  return ["bid", "place", "price", "fists", "confirm"].includes(game.prompts.find(({ id }) => id === view.main?.id)?.kind);
}

export function stage(ctx) {
  if (ctx.table.pad) return null;
  const { bidding, sale, placing, tried } = ctx.table;
  const crowded = isCrowded(ctx);
  const counting = countdown(ctx);
  const parts = [
    sale && !tried && (placing ? !crowded : sale.set_aside) && soldTile(ctx),
    (ctx.screen || !crowded) && changeList(ctx),
    bidding && forSale(ctx),
    !(crowded || ctx.screen) && outlook(ctx),
  ];
  return (counting || parts.some(Boolean)) && h("div.zoo-stage", { class: { crowded } }, counting, parts);
}

function changeList({ table: { changes } }) {
  return changes.length > 0 && h("ul.plain.zoo-changes", changes.map((change) => h("li", icon("arrow"), change)));
}

/** The tiles to come and the flagpole: on the stage where that has room, and else above the zoos. */
function outlook(ctx) {
  const { row, bidding, round, rounds } = ctx.table;
  const later = (bidding ? row.slice(0, -1) : [...row]).reverse();
  return [
    later.length > 0 && h("div.zoo-row", h("span", tr("tiles to come|Next")), h("ol.plain", later.map((name) => h("li", { key: name }, tileImage(ctx, name))))),
    h("div.zoo-pole", h("p", tr("Round {round} of {rounds}", { round, rounds })), flagpole(ctx)),
  ];
}

function isRevealed(before, { sold, sale }) {
  return sold === before.sold + 1 && sale.sealed;
}

/** The voice must not name the buyer while the page counts down. */
export function drumroll(before, now) {
  return isRevealed(before, now) && tr("Three, two, one.");
}

/** Hides the page for three beats when the last sealed bid has come in, so that everyone sees the bids at once. */
function countdown(ctx) {
  const { sold } = ctx.table;
  const tick = () => {
    reveal.beat = Math.max(0, reveal.beat - 1);
    if (reveal.beat) setTimeout(tick, BEAT_MS);
    ctx.redraw();
  };
  if (reveal.game !== ctx.game.id || reveal.sold !== sold) {
    const isFresh = reveal.game === ctx.game.id && isRevealed(reveal, ctx.table);
    if (isFresh && !reveal.beat) setTimeout(tick, BEAT_MS);
    reveal = { game: ctx.game.id, sold, beat: isFresh ? BEATS : 0 };
  }
  const skip = () => (reveal.beat = 0);
  return reveal.beat > 0 && h("button.zoo-countdown", { onclick: skip }, h("span", tr("All bids are in")), h("b", { key: reveal.beat }, reveal.beat));
}

function soldTile(ctx) {
  const { sale, flagpole: seats } = ctx.table;
  const bid = (seat) =>
    h("li", { key: seat, class: { won: seat === sale.seat } }, playerName(ctx.name(seat)), h("b", seat in sale.bids ? [coin(), sale.bids[seat]] : tr("a bid|less")));
  const [highest, ...lower] = sale.tied.map((seat) => h("span.zoo-owner", flag(ctx.table.zoos[seat].flag), playerName(ctx.name(seat))));
  const others = listed(lower.map((_, at) => `{${at}}`)).split(/\{(\d)\}/).map((part, at) => (at % 2 ? lower[part] : part));
  return h(
    "div.zoo-sale",
    tileImage(ctx, sale.tile),
    h("ul.plain", { "aria-label": tr("The bids") }, [...seats].sort().map(bid)),
    highest && h("p.zoo-tie", tr("A tie! {flag} flew higher than {others}, and now drops to the bottom.", { flag: highest, others })),
    sale.set_aside && h("p.zoo-tie", tr("It fits nowhere, and goes back in the box.")),
  );
}

function forSale(ctx) {
  const { row, waiting, zoos } = ctx.table;
  const bidder = (seat) => {
    const [name, done] = [playerName(ctx.name(seat)), !waiting.includes(seat)];
    return h("li", { key: seat, class: { done } }, done ? tr("{name} has bid", { name }) : hasPhone(ctx, seat) ? [name, " …"] : tr("{name}: fist", { name }));
  };
  return h("div.zoo-sale", tileImage(ctx, row.at(-1), { class: "zoo-offer" }), h("ul.plain.zoo-bidders", Object.keys(zoos).map(bidder)));
}

function hasPhone(ctx, seat) {
  return ctx.view.seats.some((each) => each.seat === seat && (each.phone || each.bot));
}

function flagpole(ctx) {
  const { flagpole: seats, zoos } = ctx.table;
  return h("ol.plain", { "aria-label": tr("The flagpole, from the top") }, seats.map((seat) => h("li", { key: seat }, flag(zoos[seat].flag), playerName(ctx.name(seat)))));
}

export function table(ctx) {
  if (ctx.table.pad) return scoreSheet(ctx);
  const ahead = (ctx.screen || isCrowded(ctx)) && h("div.panel.zoo-stage.zoo-outlook", !ctx.screen && changeList(ctx), outlook(ctx));
  return h("div.zoo-table", ahead, zoos(ctx, 1), h("div.zoo-sheets", standing(ctx), scoreSheet(ctx)));
}

export function ending(ctx) {
  return h("div.zoo-table", !ctx.table.pad && zoos(ctx, 0.7), scoreSheet(ctx));
}

/** How many cells a zoo spans, across and down. */
function sizeOf(ctx, seat) {
  return extent(spotsOf(ctx.table.zoos[seat]).flatMap(cellsOf)).map(([, length]) => length);
}

/** The table screen shows all zoos at one scale, in the rows that make it largest. `share` is of the usual height. */
function zoos(ctx, share) {
  const seats = Object.keys(ctx.table.zoos);
  const [width, height] = innerWidth > innerHeight ? ROOM.landscape : ROOM.portrait;
  const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
  const arrangement = (_, at) => {
    const rows = Array.from({ length: Math.ceil(seats.length / (at + 1)) }, (_, row) => seats.slice(row * (at + 1), (row + 1) * (at + 1)));
    const vw = Math.min(...rows.map((row) => (width - row.length * ROOM.frame[0]) / total(row.map((seat) => sizeOf(ctx, seat)[0]))));
    const frames = (rows.length * ROOM.frame[1] * height) / ROOM.landscape[1];
    const vh = (height * share - frames) / total(rows.map((row) => Math.max(...row.map((seat) => sizeOf(ctx, seat)[1]))));
    return { rows, px: Math.min(vw * innerWidth, vh * innerHeight), cell: `min(${vw}vw, ${vh}vh, 5em)` };
  };
  const [{ rows, cell }] = seats.map(arrangement).sort((one, other) => other.px - one.px);
  return h("div.zoo-zoos", { style: { "--cell": cell } }, rows.map((row) => h("div.zoo-zoos", row.map((seat) => zoo(ctx, seat)))));
}

function zoo(ctx, seat) {
  const { flag: number, visitors, loops, trees, start } = ctx.table.zoos[seat];
  const [across] = sizeOf(ctx, seat);
  const isActive = ctx.game.outcome ? ctx.game.outcome.winners.includes(seat) : ctx.game.status.seat === seat;
  const isUnseen = ctx.view.camera.state === "unsure" && ctx.view.camera.unsure.includes(start);
  const count = (figure, amount, word) => h("span", figure, h("b", amount), h("span.visually-hidden", ` ${word}`));
  return h(
    "div.panel.zoo-zoo",
    { key: seat, class: { active: isActive }, "data-zoo": seat, style: { "--across": across } },
    h(
      "div.spread",
      h("h2", flag(number), playerName(ctx.name(seat)), isUnseen && h("span.tag.ruling", tr("Can’t see"))),
      h("p.zoo-counts", count(visitor("white"), visitors, tr("visitors")), count(bench(), loops, tr("benches")), ctx.table.boxed_rules && count(tree(), trees, tr("trees"))),
    ),
    zooMap(ctx, seat),
  );
}

export function secrets(seat, { purse, fits_nowhere: fitsNowhere }, ctx) {
  if (ctx.table.pad) return null;
  const warning = fitsNowhere && h("p.advice", icon("warning"), tr("{Tile}: it fits nowhere in your zoo.", { tile: ctx.table.tiles[ctx.table.row.at(-1)].title }));
  return [h("p.zoo-purse", coin(), h("b", coins(purse))), warning];
}

export function seatColors({ zoos = {} }) {
  return Object.fromEntries(Object.entries(zoos).map(([seat, { flag: number }]) => [seat, ["purple", "blue", "red", "cyan"][number - 1] ?? "orange"]));
}

/** The zoo that a call is about, which on a phone may lie several screens further down. */
export function called(marks, ctx) {
  const [, seat] = marks.map((mark) => mark.split(" ")).find(([kind]) => ["spot", "edge"].includes(kind)) ?? [];
  return ctx.table.zoos?.[seat] && zooMap(ctx, seat);
}

export function thingPicture(thing, name, ctx) {
  return tileImage(ctx, name);
}

/** A spot has no name, so a hint shows it. */
export function hint({ kind, seat, form }, spot, ctx) {
  if (kind !== "place") return null;
  const [settled, advised] = [spotsOf(ctx.table.zoos[seat]), { tile: form.tile, ...spot }];
  const props = { role: "img", "aria-label": tr("Your zoo, with the new tile outlined") };
  return canvas([...settled, advised].flatMap(cellsOf), props, settled.map((each) => placedTile(ctx, each)), placedTile(ctx, advised, "ghost"));
}
