// The score pad: each round's visitors and benches, for tiles that the umpire has not been taught.

import { playerName, stepper } from "/static/controls.js";
import { h } from "/static/dom.js";
import { tr } from "/static/i18n.js";
import { bench, tree, visitor } from "./art.js";

const ART = { visitors: () => visitor("white"), benches: bench, trees: tree };
const LABELS = { visitors: tr("Visitors"), benches: tr("Benches"), trees: tr("Trees") };

/** Each tap is a move, so that all phones fill in one sheet. */
export function pad(prompt, ctx) {
  const { most, counts } = prompt.form;
  const [{ value: score, label }] = prompt.choices;
  const row = (seat) => ([kind, value]) =>
    stepper({ label: LABELS[kind], art: ART[kind](), value, max: most[kind], onchange: (count) => ctx.answer(prompt, { seat, kind, by: count - value }) });
  const zoo = (seat) => h("fieldset.stack", { key: seat }, h("legend", h("b", playerName(ctx.name(seat)))), Object.entries(counts[seat]).map(row(seat)));
  return [h("div.zoo-pad", Object.keys(counts).map(zoo)), h("button.button.primary.big", { onclick: () => ctx.answer(prompt, score) }, label)];
}
