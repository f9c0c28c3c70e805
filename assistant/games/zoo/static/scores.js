// The standing in each color, and the score sheet.

import { capitalized, playerName } from "/static/controls.js";
import { h } from "/static/dom.js";
import { badge, tree, visitor } from "./art.js";

function sheet(ctx, title, corner, rows, foot) {
  const names = Object.keys(ctx.table.totals).map((seat) => h("th", { scope: "col" }, playerName(ctx.name(seat))));
  const head = h("thead", h("tr", h("th", { scope: "col" }, corner), names));
  return h("div.panel.zoo-sheet", { key: title }, h("table", h("caption.small-title", title), head, h("tbody", rows), foot && h("tfoot", foot)));
}

function line(ctx, heading, cell) {
  return h("tr", h("th", { scope: "row" }, heading), Object.keys(ctx.table.totals).map((seat) => h("td", cell(seat))));
}

export function standing(ctx) {
  const { standing: colors, bushes, boxed_rules: hasTrees } = ctx.table;
  const claims = (all, unit, thing, figure) => (seat) => {
    const claim = all.find((each) => each.seat === seat);
    if (!claim) return h("span.muted", "–");
    const prize = claim.prize > 0 && h("span.zoo-prize", { role: "img", "aria-label": `${claim.prize} ${thing}${claim.prize > 1 ? "s" : ""}` }, Array.from({ length: claim.prize }, figure));
    return [h("span", { class: { muted: !claim.prize } }, `${claim.size}${unit}`), prize];
  };
  const rows = Object.entries(colors).map(([color, all]) =>
    line(ctx, [badge(color), " ", capitalized(color)], claims(all, "★", "visitor", () => visitor(color))),
  );
  return sheet(ctx, "Biggest groups", "Color", [rows, hasTrees && line(ctx, [tree(), " Bushes"], claims(bushes, "", "tree", tree))]);
}

export function scoreSheet(ctx) {
  const { scores, totals, zoos, round, rounds, boxed_rules: hasTrees } = ctx.table;
  const sum = (visitors, benches, trees, times, points) => [h("small", `(${[visitors, benches, ...(hasTrees ? [trees] : [])].join("+")})`, h("wbr"), `×${times}=`), " ", h("b", points)];
  const rows = scores.map((scored, index) =>
    line(ctx, index + 1, (seat) =>
      h("span", { class: { "zoo-latest": index === scores.length - 1 } }, sum(scored[seat].visitors, scored[seat].benches, scored[seat].trees, index + 1, scored[seat].points)),
    ),
  );
  const soFar = (seat) => h("span.muted", sum(zoos[seat].visitors, zoos[seat].loops, zoos[seat].trees, round, zoos[seat].worth * round));
  const title = `(Visitors + benches${hasTrees ? " + trees" : ""}) × round`;
  return sheet(ctx, title, "Round", [rows, zoos && scores.length < rounds && line(ctx, `${round}, so far`, soFar)], line(ctx, "Total", (seat) => h("b", totals[seat])));
}
