// The controls of O Zoo le Mio: bids, fists, the row, and placing a tile by touch.

import { icon } from "/static/art.js";
import { playerName } from "/static/controls.js";
import { h } from "/static/dom.js";
import { tr, trn } from "/static/i18n.js";
import { coin } from "./art.js";
import { CELL, canvas, cellsOf, placedTile, spotsOf, tileImage } from "./map.js";
import { pad } from "./pad.js";

export const FORMS = { bid, price, fists, row, place, confirm, pad };

export function coins(count) {
  return trn("{count} coin", "{count} coins", count);
}

function amounts(asked, ctx, label, chosen) {
  const button = ({ value }) =>
    h(
      "button.button",
      {
        key: value,
        "aria-label": label(coins(+value)),
        "aria-pressed": chosen === undefined ? null : +value === chosen,
        class: { primary: +value === chosen, cursor: ctx.cursor(asked, value) },
        onclick: () => ctx.answer(asked, value),
      },
      value,
    );
  return h("div.zoo-amounts", asked.choices.map(button));
}

function bid(asked, ctx) {
  const { purse, bid: sealed, fits_nowhere: fitsNowhere } = ctx.game.secrets[asked.seat];
  return h(
    "div.stack",
    fitsNowhere && h("p.advice", icon("warning"), tr("This tile fits nowhere in your zoo. You would pay, and get nothing.")),
    amounts(asked, ctx, (coins) => tr("Bid {coins}", { coins }), sealed),
    h("p.zoo-purse", coin(), sealed === null ? tr("You have {coins}.", { coins: coins(purse) }) : tr("You bid {bid} of your {purse}. You can change it until all have bid.", { bid: sealed, purse })),
  );
}

/** Everyone hears this number, so its keypad comes only once the fists are open, and looks unlike a sealed bid's. */
function price(asked, ctx) {
  const draft = ctx.draft(asked, () => ({ isOpen: false }));
  if (draft.isOpen || asked.choices.some(({ value }) => ctx.cursor(asked, value))) {
    return h("div.stack.zoo-fists", h("p.zoo-purse", icon("hand"), tr("Tap the most coins in an open fist. Everyone sees this.")), amounts(asked, ctx, (coins) => tr("Highest fist: {coins}", { coins })));
  }
  const { waiting } = ctx.table;
  const [names, many] = [h("bdi", waiting.map(ctx.name).join(", ")), waiting.length > 1];
  return h(
    "div.stack",
    h("p", many ? tr("{names}: hide your bid in a fist. Then open all fists together.", { names }) : tr("{name}: hide your bid in a fist. Open it when the others have bid.", { name: names })),
    h("button.button.primary", { onclick: () => (draft.isOpen = true) }, icon("hand"), many ? tr("The fists are open") : tr("The fist is open")),
  );
}

function fists(asked, ctx) {
  const button = (style) => ({ value, label }) =>
    h(`button.button${style}`, { key: value, class: { cursor: ctx.cursor(asked, value) }, onclick: () => ctx.answer(asked, value) }, playerName(label));
  const owners = asked.choices.slice(0, -1);
  const isTie = ({ value }) => owners.length > 1 && value.includes("+");
  const ties = owners.filter(isTie);
  return h(
    "div.stack",
    h("div.choices", owners.filter((owner) => !isTie(owner)).map(button(".primary"))),
    ties.length > 0 && [h("p.muted", tr("Or was it a tie?")), h("div.choices", ties.map(button(".small")))],
    button(".quiet.small")(asked.choices.at(-1)),
  );
}

function row(asked, ctx) {
  const { length, tiles } = asked.form;
  const draft = ctx.draft(asked, () => ({ picked: [] }));
  const pick = (name) => {
    draft.picked = draft.picked.includes(name) ? draft.picked.filter((each) => each !== name) : [...draft.picked, name];
    if (draft.picked.length < length) return undefined;
    return ctx.answer(asked, draft.picked.splice(0));
  };
  const tile = (name) => {
    const place = draft.picked.indexOf(name) + 1;
    return h("button.zoo-pick", { key: name, "aria-pressed": place > 0, onclick: () => pick(name) }, tileImage(ctx, name, { loading: "lazy" }), place > 0 && h("b", place));
  };
  const [{ value, label }] = asked.choices;
  const help = trn("Tap the tile on the table.", "Tap the {count} tiles on the table, in the order in which they were laid.", length);
  return h(
    "div.stack",
    h("button.button", { class: { primary: value === "deal" }, onclick: () => ctx.answer(asked, value) }, label),
    h(
      "details.fold",
      h("summary", tr("We turned them up ourselves")),
      h("div.stack", h("p.muted", help), h("div.zoo-picks", tiles.map(tile))),
    ),
  );
}

function place(asked, ctx) {
  const { tile, spots } = asked.form;
  const { tried } = ctx.table;
  const draft = ctx.draft(asked, () => ({ at: null }));
  const triedAt = spots.findIndex((spot) => tried && ["x", "y", "turn"].every((key) => spot[key] === tried[key]));
  const at = draft.at ?? Math.max(triedAt, 0);
  const chosen = spots[at];
  const settled = spotsOf(ctx.table.zoos[asked.seat]).filter((spot) => spot.tile !== tile);
  const step = (by, label, sign) => h("button.button", { "aria-label": label, "data-repeat": true, onclick: () => (draft.at = (at + by + spots.length) % spots.length) }, sign);
  const put = () => {
    draft.at = null;
    return ctx.answer(asked, { x: chosen.x, y: chosen.y, turn: chosen.turn });
  };
  return h(
    "div.stack",
    canvas(
      [...settled, ...spots].flatMap(cellsOf),
      { class: "zoo-placing", role: "img", "aria-label": tr("Spot {number} of {count}", { number: at + 1, count: spots.length }) },
      settled.map((spot) => placedTile(ctx, spot)),
      placedTile(ctx, { tile, ...chosen }, "ghost"),
      markers(spots, at, (next) => (draft.at = next)),
    ),
    h("div.zoo-steps", step(-1, tr("Previous spot"), "‹"), h("button.button.primary", { onclick: put, disabled: at === triedAt }, tr("Put it here")), step(1, tr("Next spot"), "›")),
    h("p.zoo-earns", { role: "status" }, h("b", tr("Spot {number} of {count}: {gain}.", { number: at + 1, count: spots.length, gain: signed(chosen.gain) }), " "), chosen.says.join(" ") || tr("Nothing changes hands.")),
  );
}

/** The next auction ends a placement, so only a round's last tile needs a tap. */
function confirm(asked) {
  return asked.due ? undefined : false;
}

/** One marker for each pair of cells. Where the tile fits both ways round, another tap turns it. */
function markers(spots, at, choose) {
  const places = new Map();
  spots.forEach((spot, index) => {
    const [[x1, y1], [x2, y2]] = cellsOf(spot);
    const middle = `${((x1 + x2) * CELL) / 2} ${((y1 + y2) * CELL) / 2}`;
    places.set(middle, [...(places.get(middle) ?? []), index].sort((one, other) => spots[other].gain - spots[one].gain));
  });
  return [...places].map(([middle, ways]) => {
    const { gain } = spots[ways.includes(at) ? at : ways[0]];
    const onclick = () => choose(ways[(ways.indexOf(at) + 1) % ways.length]);
    return h(
      "g.zoo-marker",
      { key: middle, class: { chosen: ways.includes(at), gains: gain > 0 }, transform: `translate(${middle})`, onclick },
      h("circle", { r: 17 }),
      h("circle", { r: 11 }),
      h("text", { y: 4.3 }, signed(gain)),
    );
  });
}

function signed(number) {
  return `${number < 0 ? "" : "+"}${number}`;
}
