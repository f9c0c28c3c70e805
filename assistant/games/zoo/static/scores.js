// The standing in each color, and the score sheet.

import { colorName } from "/static/colors.js";
import { playerName } from "/static/controls.js";
import { h } from "/static/dom.js";
import { capitalized, tr, trn } from "/static/i18n.js";
import { badge, tree, visitor } from "./art.js";

/** A row for each player, so that names have room. `columns` are pairs of a heading and a seat's cell. */
function sheet(ctx, title, columns) {
  const head = h("tr", h("td"), columns.map(([heading]) => h("th", { scope: "col" }, heading)));
  const row = (seat) => h("tr", h("th", { scope: "row" }, playerName(ctx.name(seat))), columns.map(([, cell]) => h("td", cell(seat))));
  return h("div.panel.zoo-sheet", { key: title }, h("table", h("caption.small-title", title), h("thead", head), h("tbody", Object.keys(ctx.table.totals).map(row))));
}

export function standing(ctx) {
  const { standing: colors, bushes, boxed_rules: hasTrees } = ctx.table;
  const claims = (all, unit, label, figure) => (seat) => {
    const claim = all.find((each) => each.seat === seat);
    if (!claim) return h("span.muted", "–");
    const prize = claim.prize > 0 && h("span.zoo-prize", { role: "img", "aria-label": label(claim.prize) }, Array.from({ length: claim.prize }, figure));
    return [h("span", { class: { muted: !claim.prize } }, `${claim.size}${unit}`), h("wbr"), prize];
  };
  const visitors = (count) => trn("{count} visitor", "{count} visitors", count);
  const trees = (count) => trn("{count} tree", "{count} trees", count);
  const heading = (picture, word) => [picture, h("span.visually-hidden", word)];
  const columns = Object.entries(colors).map(([color, all]) => [heading(badge(color), capitalized(colorName(color))), claims(all, "★", visitors, () => visitor(color))]);
  return sheet(ctx, tr("Biggest groups"), hasTrees ? [...columns, [heading(tree(), tr("Bushes")), claims(bushes, "", trees, tree)]] : columns);
}

/** Only the last column of points has room for its arithmetic. */
export function scoreSheet(ctx) {
  const { scores, totals, zoos, round, rounds, boxed_rules: hasTrees } = ctx.table;
  const sum = ({ visitors, benches, trees }, times) => h("small", `(${[visitors, benches, ...(hasTrees ? [trees] : [])].join("+")})×${times}= `);
  const isOpen = Boolean(zoos) && scores.length < rounds;
  const columns = scores.map((scored, at) => [at + 1, (seat) => h("span.zoo-sum", !isOpen && at === scores.length - 1 && sum(scored[seat], at + 1), scored[seat].points)]);
  const soFar = (seat) => h("span.zoo-sum.muted", sum({ ...zoos[seat], benches: zoos[seat].loops }, round), zoos[seat].worth * round);
  if (isOpen) columns.push([tr("{round}, so far", { round }), soFar]);
  const title = hasTrees ? tr("(Visitors + benches + trees) × round") : tr("(Visitors + benches) × round");
  return sheet(ctx, title, [...columns, [tr("Total"), (seat) => h("b.zoo-total", totals[seat])]]);
}
