// Zoink!'s moves, entered by touch.

import { die, icon, piece } from "/static/art.js";
import { colorName } from "/static/colors.js";
import { playerName, stepper } from "/static/controls.js";
import { h } from "/static/dom.js";
import { capitalized, tr } from "/static/i18n.js";
import { card } from "./cards.js";

export const size = (counts) => Object.values(counts).reduce((sum, count) => sum + count, 0);
const counted = (colors) => colors.reduce((counts, color) => ({ ...counts, [color]: (counts[color] ?? 0) + 1 }), {});

function options(prompt, ctx, style, draw) {
  const button = (choice) =>
    h(
      `button.button.${style}`,
      { key: choice.value, class: { cursor: ctx.cursor(prompt, choice.value) }, onclick: () => ctx.answer(prompt, choice.value) },
      draw(choice),
    );
  return h("div.zoink-options", { class: `${style}s` }, prompt.choices.map(button));
}

function bigButton(prompt, ctx, picture) {
  const [{ value, label }] = prompt.choices;
  return h("button.button.primary.big", { onclick: () => ctx.answer(prompt, value) }, picture, label);
}

function colors(prompt, ctx) {
  return options(prompt, ctx, "zoink-color", ({ value, label }) => [piece(ctx.table.pieces, value), label]);
}

function roll(prompt, ctx) {
  if (prompt.choices.length === 1) return bigButton(prompt, ctx, h("span.zoink-glyph", { "aria-hidden": true }, die(5)));
  return options(prompt, ctx, "zoink-face", ({ value }) => die(Number(value)));
}

/** Tap the pieces that moved. The last tap sends the move, which stays open to change. */
function effect(prompt, ctx) {
  const { form } = prompt;
  const picked = ctx.draft(prompt, () => ({ give: [], take: [] }));
  const isWhole = () => picked.give.length === form.give && picked.take.length === form.take;
  const sendIfWhole = async () => {
    if (!isWhole()) return;
    ctx.redraw();
    await ctx.answer(prompt, { give: counted(picked.give), take: counted(picked.take) });
    Object.assign(picked, { give: [], take: [] });
  };
  const next = picked.give.length < form.give ? "give" : "take";
  const side = (name, title, supply) => {
    const chosen = picked[name];
    const button = ([color, count]) => {
      const left = count - (counted(chosen)[color] ?? 0);
      const onclick = () => {
        if (isWhole()) return undefined; // It is on its way.
        if (chosen.length === form[name]) chosen.pop();
        chosen.push(color);
        return sendIfWhole();
      };
      const label = name === "give" ? tr("Give {color}", { color: colorName(color) }) : tr("Take {color}", { color: colorName(color) });
      const props = { key: color, disabled: !left || !isStillLegal(name, color), "aria-label": label, "data-repeat": form[name] > 1, onclick };
      return h("button.button.zoink-color", { ...props, class: { primary: name === next } }, piece(ctx.table.pieces, color), capitalized(colorName(color)));
    };
    const slot = (_, at) =>
      chosen[at]
        ? h("button.zoink-slot", { "aria-label": tr("Not the {color} one", { color: colorName(chosen[at]) }), onclick: () => chosen.splice(at, 1) }, piece(ctx.table.pieces, chosen[at]))
        : h("span.zoink-slot", piece(ctx.table.pieces, null));
    const slots = h("div.zoink-slots", h("b", title), Array.from({ length: form[name] }, slot));
    return form[name] > 0 && h("div.zoink-side", { key: name }, slots, h("div.zoink-options", Object.entries(supply).map(button)));
  };
  const isStillLegal = (name, color) => {
    const after = counted([...picked.give.slice(0, form.give - 1), color]);
    const owed = Object.entries(form.must_give).map(([each, count]) => Math.max(count - (after[each] ?? 0), 0));
    return name === "take" || size(after) + size(owed) <= form.give;
  };
  return [side("give", tr("Into the center"), form.may_give), side("take", tr("From the center"), form.center)];
}

function share(prompt, ctx) {
  const { each, colors: inPlay } = prompt.form;
  const seats = ctx.view.seats.map(({ seat }) => seat);
  const draft = ctx.draft(prompt, () => ({ seat: seats[0], mats: Object.fromEntries(seats.map((seat) => [seat, {}])) }));
  const mat = draft.mats[draft.seat];
  const spare = (color) => each - size(seats.map((seat) => draft.mats[seat][color] ?? 0));
  const tab = (seat) =>
    h(
      "button.button.small",
      { "aria-pressed": seat === draft.seat, onclick: () => (draft.seat = seat) },
      playerName(ctx.name(seat)),
      h("small", tr("{number} of {total}", { number: size(draft.mats[seat]), total: each })),
    );
  const row = (color) => {
    const value = mat[color] ?? 0;
    const max = value + Math.min(spare(color), each - size(mat));
    return stepper({ label: capitalized(colorName(color)), art: piece(ctx.table.pieces, color), value, max, onchange: (next) => (mat[color] = next) });
  };
  const takeTheRest = () => inPlay.forEach((color) => (mat[color] = (mat[color] ?? 0) + spare(color)));
  const unfilled = seats.filter((seat) => size(draft.mats[seat]) < each);
  const byHand = [
    h("div.choices", seats.map(tab)),
    inPlay.map(row),
    unfilled.length === 1 && unfilled[0] === draft.seat && h("button.button", { onclick: takeTheRest }, tr("All that are left")),
    h("button.button.primary", { disabled: unfilled.length > 0, onclick: () => ctx.answer(prompt, draft.mats) }, tr("That is how they lie")),
  ];
  if (!prompt.choices.length) return byHand;
  return [bigButton(prompt, ctx, null), h("details.fold", h("summary", tr("We shared them out ourselves")), h("div.stack", byHand))];
}

export const FORMS = {
  roll,
  color: colors,
  seed: colors,
  share,
  effect,
  card: (prompt, ctx) => options(prompt, ctx, "zoink-pick", ({ value }) => card(value)),
  // Only a swap that the table cannot show needs a word. The next draw ends any other turn.
  confirm: (prompt, ctx) => prompt.due && h("button.button.zoink-same", { onclick: () => ctx.answer(prompt, "confirm") }, prompt.choices[0].label),
  draw: (prompt, ctx) => (!prompt.due || prompt.on_table ? undefined : bigButton(prompt, ctx, icon("cards"))),
};
