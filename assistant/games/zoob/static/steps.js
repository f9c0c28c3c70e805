// Building a model step by step, with no word to read: the pieces to pick up, and where they go.

import { icon } from "/static/art.js";
import { playerName } from "/static/controls.js";
import { h } from "/static/dom.js";
import { tr } from "/static/i18n.js";
import { modelPicture, pawn, pieceRow } from "./art.js";

/** The step that this device shows, by game and seat. One past the last is the finished model. */
const shown = new Map();

/** A phone leafs through its own builders' steps. The table screen, which nobody may be touching, shows all at once. */
export function steps(ctx) {
  const building = Object.entries(ctx.table.building);
  if (ctx.screen) return building.map(([seat, card]) => allSteps(ctx, seat, card));
  return building.filter(([seat]) => ctx.yours(seat) && !ctx.table.spares[seat]).map(([seat, card]) => oneStep(ctx, seat, card));
}

function owner(ctx, seat, card) {
  return h("p.zoob-from", pawn(ctx.table.colors[seat]), playerName(ctx.name(seat)), h("bdi", card.name));
}

function stepPicture(card, at) {
  const pieces = card.steps[at];
  const label = pieces ? tr("Step {number} of {total}", { number: at + 1, total: card.steps.length }) : tr("The finished creation");
  return h("figure.zoob-step", { key: at }, h("figcaption", pieces ? [h("b", at + 1), pieceRow(pieces)] : icon("check")), modelPicture(card, pieces && at + 1, label));
}

function allSteps(ctx, seat, card) {
  return h("div.zoob-steps.all", { key: seat }, owner(ctx, seat, card), [...card.steps, null].map((_, at) => stepPicture(card, at)));
}

function oneStep(ctx, seat, card) {
  const key = `${ctx.game.id} ${seat}`;
  const at = Math.min(shown.get(key) ?? 0, card.steps.length);
  const go = (by) => () => {
    shown.set(key, at + by);
    ctx.redraw();
  };
  return h(
    "div.zoob-steps",
    { key: seat },
    owner(ctx, seat, card),
    h("button.button.zoob-back", { "aria-label": tr("Previous step"), disabled: at === 0, onclick: go(-1) }, icon("arrow")),
    stepPicture(card, at),
    h("button.button.primary", { "aria-label": tr("Next step"), disabled: at === card.steps.length, onclick: go(1) }, icon("arrow")),
  );
}
