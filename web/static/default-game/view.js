// The page of a game that has no JavaScript of its own: the game's public view, as it comes.
// The entry `mats` is drawn as pieces of the kind `pieces`. Every other entry is listed under its key.

import { piece } from "/static/art.js";
import { countedColor } from "/static/colors.js";
import { playerName } from "/static/controls.js";
import { h } from "/static/dom.js";
import { capitalized, tr } from "/static/i18n.js";

export function table(ctx) {
  const { mats = {}, pieces = "pyramid", ...facts } = ctx.table;
  return h("div.stack", Object.entries(mats).map(([name, counts]) => mat(ctx, name, pieces, counts)), factList(facts));
}

export function secrets(seat, facts) {
  return factList(facts);
}

function mat(ctx, name, kind, counts) {
  const row = ([color, number]) =>
    number > 0 && h("li", { key: color }, Array.from({ length: number }, () => piece(kind, color)), h("b", countedColor(kind, color, number)));
  const isEmpty = Object.values(counts).every((number) => number === 0);
  return h(
    "div.panel.default-mat",
    { key: name, class: { called: Boolean(ctx.view.call?.marks.includes(name)) }, "data-mat": name },
    h("h2", name === "center" ? tr("Center") : playerName(ctx.name(name))),
    isEmpty ? h("p.muted", tr("mat|Empty")) : h("ul.plain", Object.entries(counts).map(row)),
  );
}

function factList(facts) {
  const fact = ([key, value]) => [h("dt", capitalized(key.replaceAll("_", " "))), h("dd", shown(value))];
  return Object.keys(facts).length > 0 && h("dl.panel.default-facts", Object.entries(facts).map(fact));
}

function shown(value) {
  if (Array.isArray(value)) return value.map(shown).join(", ");
  if (value && typeof value === "object") return Object.entries(value).map(([key, each]) => `${key}: ${shown(each)}`).join(", ");
  return typeof value === "boolean" ? (value ? tr("yes") : tr("no")) : String(value ?? "");
}
