// The score pad: each round's visitors and benches, for tiles that the umpire has not been taught.

import { capitalized, playerName, stepper } from "/static/controls.js";
import { h } from "/static/dom.js";
import { bench, tree, visitor } from "./art.js";

const ART = { visitors: () => visitor("white"), benches: bench, trees: tree };

export function padForm(prompt, ctx) {
  const { most, before } = prompt.form;
  const kinds = Object.keys(ART).filter((kind) => kind in most);
  const entry = (score) => Object.fromEntries(kinds.map((kind) => [kind, score[kind]]));
  const counts = ctx.draft(prompt, () => Object.fromEntries(Object.entries(before).map(([seat, score]) => [seat, entry(score)])));
  const row = (seat, kind) =>
    stepper({ label: capitalized(kind), art: ART[kind](), value: counts[seat][kind], max: most[kind], onchange: (count) => (counts[seat][kind] = count) });
  return [
    Object.keys(counts).map((seat) => h("fieldset.stack", { key: seat }, h("legend", h("b", playerName(ctx.name(seat)))), kinds.map((kind) => row(seat, kind)))),
    h("button.button.primary.big", { onclick: () => ctx.answer(prompt, counts) }, `Score round ${ctx.table.round}`),
  ];
}
