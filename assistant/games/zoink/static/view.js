// Zoink!'s view. Every game has one such module, whose functions turn the context of games.js into nodes.

import { die, icon, piece, trophy } from "/static/art.js";
import { colorName, countedColor } from "/static/colors.js";
import { playerName } from "/static/controls.js";
import { h } from "/static/dom.js";
import { tr, trn } from "/static/i18n.js";
import { card, cardBack, emblem } from "./cards.js";
import { FORMS, size } from "./forms.js";

export { emblem };

const WILD = [null, tr("Lose 3"), tr("Lose 2"), tr("Lose 1"), tr("Gain 1"), tr("Gain 2"), tr("Gain 3")];

/** The controls for one of this device's prompts; undefined for plain buttons, or false to leave it out. */
export function prompt(asked, ctx) {
  return FORMS[asked.kind]?.(asked, ctx);
}

/** The picture of the moment, under the status. */
export function stage({ table: state, game, name }) {
  const thrown = (face) => h("div.zoink-throw", { key: game.die.serial }, die(face));
  if (state.phase === "rolloff") return h("div.zoink-stage", thrown(game.die.face));
  if (state.phase !== "play") return null;
  const played = state.card;
  const [way, wayInWords] = state.direction === 1 ? ["clockwise", tr("Play goes clockwise.")] : ["counterclockwise", tr("Play goes counterclockwise.")];
  const number = Math.max(state.turn, 1);
  const facts = [
    played && h("p.zoink-drawer", h("span", tr("{name}’s card", { name: playerName(name(played.seat)) }))),
    h("p", state.turn_limit ? tr("Turn {number} of {total}", { number, total: state.turn_limit }) : tr("Turn {number}", { number })),
    h("p", icon(way), h("span.visually-hidden", wayInWords), h("span", tr("Next: {name}", { name: playerName(name(state.next)) }))),
  ];
  return h(
    "div.zoink-stage",
    h("div.zoink-deck", cardBack(), state.deck !== null && h("span", { role: "img", "aria-label": trn("{count} card to draw", "{count} cards to draw", state.deck) }, state.deck)),
    played ? h("div.zoink-played", { key: state.turn }, card(played.card)) : h("div.zoink-no-card"),
    h("div.zoink-facts", played?.card === "wild" && h("div.zoink-wild", thrown(played.roll), h("b", WILD[played.roll])), facts),
  );
}

/** The public state: the center, and each mat with its progress. */
export function table(ctx) {
  const { phase, order, mats } = ctx.table;
  const isLaidOut = !["rolloff", "colors", "share"].includes(phase);
  const seats = isLaidOut ? [...order].sort() : order;
  return h("div.zoink-table", isLaidOut && center(ctx, mats.center), seats.map((seat) => mat(ctx, seat, isLaidOut)));
}

function counts(ctx, pieces) {
  const count = ([color, number]) => h("li.count", { key: color }, piece(ctx.table.pieces, color), countedColor(ctx.table.pieces, color, number, h("b", number)));
  return pieces.length > 0 && h("ul.counts.plain", pieces.map(count));
}

function marks(ctx, name) {
  return { called: Boolean(ctx.view.call?.marks.includes(name)), unsure: ctx.view.camera.unsure.includes(name) };
}

function unseen({ unsure }, ctx) {
  return unsure && ctx.view.camera.state === "unsure" && h("span.tag.ruling", tr("Can’t see"));
}

function center(ctx, pieces) {
  const marked = marks(ctx, "center");
  return h(
    "div.zoink-mat.zoink-center",
    { class: marked, "data-mat": "center" },
    h("h2", tr("Center"), unseen(marked, ctx)),
    size(pieces) ? counts(ctx, Object.entries(pieces)) : h("p.muted", tr("mat|Empty")),
  );
}

function mat(ctx, seat, isLaidOut) {
  const { colors, progress, rolls, mats, pieces } = ctx.table;
  const color = colors[seat];
  const marked = marks(ctx, seat);
  const { have, goal } = progress[seat] ?? {};
  const isActive = ctx.game.outcome ? ctx.game.outcome.winners.includes(seat) : ctx.game.status.seat === seat;
  const isOwn = ctx.view.seats.some((each) => each.seat === seat && each.yours && each.phone);
  const standing = isLaidOut
    ? h("p.zoink-score", tr("{number} of {total} {color}", { number: h("b", have), total: goal, color: colorName(color) }))
    : h("div.zoink-rolls", rolls[seat].map(die), color && h("span.count", piece(pieces, color), colorName(color)));
  return h(
    "div.zoink-mat",
    { key: seat, class: { ...marked, active: isActive }, "data-mat": seat },
    h("div.spread", h("h2", h("span.mat-number", seat), playerName(ctx.name(seat)), isOwn && h("span.tag.you", tr("You")), unseen(marked, ctx)), standing),
    isLaidOut && [
      h("div.zoink-track", Array.from({ length: goal }, (_, at) => piece(pieces, at < have ? color : null))),
      counts(ctx, Object.entries(mats[seat]).filter(([each]) => each !== color)),
    ],
  );
}

/** The piece color of each seat, for the chart of the race. */
export function seatColors(state) {
  return state.colors;
}

/** What one seat alone may see. */
export function secrets(seat, { hand = [] }, { table: state }) {
  return state.phase === "play" && hand.length > 0 && h("div.zoink-hand", hand.map((held) => card(held.card)));
}

/** A picture for the rule with this key, or undefined. */
export function illustration(key) {
  if (["lose", "gain", "zoink", "wild", "skip", "reverse"].includes(key)) return card(key);
  if (key === "equal-swap") return card("zoink");
  if (["turn", "hand", "hand-shown", "deck", "reshuffle", "choose_from_hand", "paper_deck"].includes(key)) return cardBack();
  if (["rolloff", "ties", "own_die"].includes(key)) return die(6);
  if (key === "win") return trophy();
  if (key === "zoob_pieces") return piece("zoob", "red");
  if (["goal", "share"].includes(key)) return emblem();
  return piece("pyramid", { colors: "green", seed: "yellow", center: "yellow" }[key] ?? "blue");
}
