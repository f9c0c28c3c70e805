// ZOOB's answers, by touch: pictures and big targets.

import { die, icon, zoobPiece } from "/static/art.js";
import { colorName } from "/static/colors.js";
import { playerName, stepper, toggle } from "/static/controls.js";
import { h } from "/static/dom.js";
import { capitalized, tr } from "/static/i18n.js";
import { cameraWatches } from "/static/parts.js";
import { cardFace, effect, pawn, spacePicture } from "./art.js";
import { board, isBoardTheControl, ownSecrets, reachable, spaceOf } from "./board.js";

const MOST_OF_A_COLOR = 20;

function tile(prompt, ctx, { value, label }, content, primary = false) {
  const props = { key: value, "aria-label": label, class: { primary, cursor: ctx.cursor(prompt, value) }, onclick: () => ctx.answer(prompt, value) };
  return h("button.button.zoob-tile", props, content);
}

function tiles(prompt, ctx, draw, choices = prompt.choices, primary = false) {
  return h("div.zoob-tiles", choices.map((choice) => tile(prompt, ctx, choice, draw(choice), primary)));
}

function bigButton(prompt, ctx, picture) {
  const [{ value, label }] = prompt.choices;
  return h("button.button.primary.big", { onclick: () => ctx.answer(prompt, value) }, h("span.zoob-glyph", { "aria-hidden": true }, picture), label);
}

function roll(prompt, ctx) {
  if (prompt.waits_for && !ctx.table.turn?.landing) return false;
  if (prompt.choices.length > 1) return tiles(prompt, ctx, ({ value }) => die(Number(value)));
  // To a child the big button says that it is their turn, and it is not while the last player has a ZOOB to take.
  return prompt.due ? bigButton(prompt, ctx, die(5)) : undefined;
}

function move(prompt, ctx) {
  const { turn } = ctx.table;
  const lit = reachable(ctx).map(({ id }) => id);
  const choices = prompt.choices.filter(({ value }) => lit.includes(value) || !spaceOf(ctx, value));
  const isKnown = ownSecrets(ctx, turn.seat)?.may_finish;
  const draw = ({ value, label }) => {
    const space = spaceOf(ctx, value);
    return space ? [spacePicture(ctx, space), effect(space, turn), /^\d+$/.test(value) && h("small.zoob-number", value)] : label;
  };
  const finish = choices.find(({ value }) => spaceOf(ctx, value)?.kind === "finish" && (isKnown || !Object.hasOwn(turn.reach, value)));
  const others = choices.filter((choice) => choice !== finish);
  const props = { class: { primary: isKnown, cursor: finish && ctx.cursor(prompt, finish.value) }, onclick: () => ctx.answer(prompt, finish.value) };
  const home = finish && h("button.button.zoob-home", props, spacePicture(ctx, spaceOf(ctx, finish.value)), isKnown ? tr("Go to FINISH!") : tr("FINISH: I have all my ZOOBs"));
  const spot = ({ value, label }) => {
    const [{ x, y }, { width_mm: width, height_mm: height }] = [spaceOf(ctx, value), ctx.table.board];
    const style = { left: `${(100 * x) / width}%`, top: `${(100 * y) / height}%` };
    return h("button.zoob-spot", { key: value, "aria-label": label, style, onclick: () => ctx.answer(prompt, value) });
  };
  const isSpace = ({ value }) => Boolean(spaceOf(ctx, value));
  const spaces = isBoardTheControl(ctx)
    ? [h("div.zoob-spots", board(ctx), [...others, ...(finish ? [finish] : [])].filter(isSpace).map(spot)), !others.every(isSpace) && tiles(prompt, ctx, draw, others)]
    : tiles(prompt, ctx, draw, others);
  return h("div.stack.zoob-spaces", isKnown && home, spaces, !isKnown && home);
}

/** A choice's value is "source:take", or in a swap "source:take:give". A swap takes two taps: theirs, then mine. */
function trade(prompt, ctx) {
  const trades = prompt.choices.map((choice) => {
    const [source, take, give] = choice.value.split(":");
    return { ...choice, source, take, give, wanted: `${source}:${take}` };
  });
  const draft = ctx.draft(prompt, () => ({ wanted: null }));
  const piece = (color) => [zoobPiece(color), capitalized(colorName(color))];
  const offer = (each) => {
    if (!each.give) return tile(prompt, ctx, each, piece(each.take));
    const props = { key: each.wanted, "aria-label": tr("zoob|{other}'s {color}", { other: ctx.name(each.source), color: colorName(each.take) }), "aria-pressed": draft.wanted === each.wanted };
    return h("button.button.zoob-tile", { ...props, onclick: () => (draft.wanted = draft.wanted ? null : each.wanted) }, piece(each.take));
  };
  const gifts = trades.filter(({ wanted }) => wanted === draft.wanted);
  // Once one is picked, the others make room for the second step. Another tap on it brings them back.
  const offers = gifts.length > 0 ? gifts.slice(0, 1) : trades.filter((each, at) => trades.findIndex(({ wanted }) => wanted === each.wanted) === at);
  const from = (source) => [
    source !== "box" && h("p.zoob-from", pawn(ctx.table.colors[source]), playerName(ctx.name(source))),
    h("div.zoob-tiles", offers.filter((each) => each.source === source).map(offer)),
  ];
  return h(
    "div.stack",
    [...new Set(offers.map(({ source }) => source))].map(from),
    gifts.length > 0 && [h("p.zoob-from", icon("arrow"), tr("And give one of yours")), tiles(prompt, ctx, ({ give }) => piece(give), gifts, true)],
  );
}

function card(prompt, ctx) {
  const draft = ctx.draft(prompt, () => ({ isOpen: false, name: "", pieces: {}, wild: false }));
  if (draft.isOpen) return newCard(prompt, ctx, draft);
  const notYet = prompt.choices.at(-1);
  const pictured = ({ value }) => cardFace(ctx, prompt.form.cards.find(({ id }) => id === value));
  return h(
    "div.stack.zoob-deck",
    h("button.button", { class: { cursor: ctx.cursor(prompt, notYet.value) }, onclick: () => ctx.answer(prompt, notYet.value) }, notYet.label),
    tiles(prompt, ctx, pictured, prompt.choices.slice(0, -1)),
    h("button.button.quiet", { onclick: () => (draft.isOpen = true) }, tr("My card is not here")),
  );
}

function newCard(prompt, ctx, draft) {
  const count = (color) =>
    stepper({ label: capitalized(colorName(color)), value: draft.pieces[color] ?? 0, max: MOST_OF_A_COLOR, art: zoobPiece(color), onchange: (value) => (draft.pieces[color] = value) });
  return textForm(
    { draft, label: tr("creation|Its name"), longest: prompt.form.longest, button: tr("That is my card") },
    () => ctx.answer(prompt, { name: draft.name, pieces: draft.pieces, wild: draft.wild }),
    prompt.form.colors.map(count),
    toggle({ label: tr("It is a wild card"), checked: draft.wild, onchange: (checked) => (draft.wild = checked) }),
    h("button.button.quiet", { type: "button", onclick: () => (draft.isOpen = false) }, tr("Back to the cards")),
  );
}

function textForm({ draft, label, longest, button }, send, ...more) {
  const onsubmit = (event) => {
    event.preventDefault();
    return send();
  };
  const input = h("input", { value: draft.name, required: true, maxlength: longest, autocomplete: "off", oninput: (event) => (draft.name = event.target.value) });
  return h("form.stack", { onsubmit }, h("label.field", label, input), more, h("button.button.primary.big", button));
}

function name(prompt, ctx) {
  const draft = ctx.draft(prompt, () => ({ name: "", keep: false }));
  const idea = ({ value, label }) => h("button.button.small", { type: "button", class: { cursor: ctx.cursor(prompt, value) }, onclick: () => (draft.name = label) }, label);
  const words = { draft, label: tr("creation|Its name"), longest: prompt.form.longest, button: tr("That's its name!") };
  const help = tr("With its name and a photo of your mat, for later games.");
  const keep = toggle({ label: tr("Keep it as a new card"), help, checked: draft.keep, onchange: (checked) => (draft.keep = checked) });
  return textForm(words, () => ctx.answer(prompt, { name: draft.name, keep: draft.keep }), h("div.choices", prompt.choices.map(idea)), keep);
}

/** Any other player may judge, so a device that answers for several is asked once. */
function judge(prompt, ctx) {
  const own = ctx.game.prompts.filter((each) => each.kind === "judge" && each.yours);
  const first = own.find(({ id }) => id === ctx.view.main?.id) ?? own[0];
  return first.id === prompt.id && tiles(prompt, ctx, ({ value, label }) => [icon(value === "yes" ? "check" : "close"), label]);
}

/** Any other turn ends with the next roll. */
function decline(prompt, ctx) {
  const [{ value, label }] = prompt.choices;
  return prompt.due && h("button.button.zoob-decline", { onclick: () => ctx.answer(prompt, value) }, icon("close"), label);
}

export const FORMS = {
  color: (prompt, ctx) => tiles(prompt, ctx, ({ value, label }) => [pawn(value), label]),
  roll,
  move,
  trade,
  card,
  name,
  judge,
  claim: (prompt, ctx) => bigButton(prompt, ctx, icon("check")),
  done: decline,
  shout: () => false,
  // It overrules a camera that does not see the table laid.
  ready: (prompt, ctx) => (cameraWatches(ctx.view) ? undefined : false),
};
