// One place on a mat, enlarged: the camera's question about it, and telling the camera what stands there.

import { piece } from "./art.js";
import { colorName } from "./colors.js";
import { stepper } from "./controls.js";
import { h } from "./dom.js";
import { capitalized, tr } from "./i18n.js";
import { get, send } from "./live.js";
import { closeSheet, openSheet } from "./sheet.js";

const MAT_MM = [260, 180];
const CLOSE_UP_MM = 70;
const MOST_IN_A_STACK = 15;
const WHEREABOUTS = [
  [tr("It is at the top left of the mat."), tr("It is at the top of the mat."), tr("It is at the top right of the mat.")],
  [tr("It is at the left of the mat."), tr("It is in the middle of the mat."), tr("It is at the right of the mat.")],
  [tr("It is at the bottom left of the mat."), tr("It is at the bottom of the mat."), tr("It is at the bottom right of the mat.")],
];
let fetched = {}; // The picture for the open question.

/** The mat's last picture and its pieces, or the `problem`. */
export function lookAt(mat) {
  return get(`/api/camera/mats/${mat}`).catch((error) => ({ problem: error.message }));
}

/** A ring around the point at these shares of a mat's picture: enlarged, and on the whole mat to find it there. */
export function closeUp({ picture, extent_mm: [, , width, height] }, x, y) {
  const [across, down] = [(100 * width) / CLOSE_UP_MM, (100 * height) / CLOSE_UP_MM];
  const style = { width: `${across}%`, left: `${50 - x * across}%`, top: `${50 - y * down}%` };
  return h(
    "div.place-pictures",
    h("div.close-up", h("img", { src: picture, alt: tr("The place, from above"), style })),
    h("div.whole-mat", h("img", { src: picture, alt: tr("Where that is on the mat") }), h("i", { style: { left: `${100 * x}%`, top: `${100 * y}%` } })),
  );
}

function questionPicture(call, ctx) {
  const { mat, x, y } = call.place;
  const key = `${call.id} ${x} ${y}`; // Ids begin again after a restart.
  if (fetched.key !== key) {
    const asked = (fetched = { key });
    lookAt(mat).then((reply) => ctx.redraw((asked.reply = reply)));
  }
  if (!fetched.reply) return h("div.place-pictures", h("div.close-up"));
  if (fetched.reply.problem) return h("p", h("b", whereabouts(x, y)), h("small.muted", " ", tr("There is no picture."), " ", fetched.reply.problem));
  const [left, top, width, height] = fetched.reply.extent_mm;
  return closeUp(fetched.reply, (x - left) / width, (y - top) / height);
}

function whereabouts(x, y) {
  const third = (share, three) => three[Math.min(2, Math.max(0, Math.floor(3 * share)))];
  return third(x / MAT_MM[0], third(y / MAT_MM[1], WHEREABOUTS));
}

/** The picture and the answers of a call that has a `place`. */
export function placeQuestion(call, ctx) {
  const { id, contents } = call.place;
  const button = ({ value, label }) => {
    const pictures = contents[value]?.map((color) => piece(ctx.view.camera.pieces, color));
    const props = { key: value, class: { cursor: ctx.cursor(call, value), quiet: !pictures }, onclick: () => ctx.answer(call, value) };
    return h("button.button", props, pictures?.length > 0 && h("span.place-pieces", pictures), label);
  };
  const picture = questionPicture(call, ctx);
  const other = () => {
    const draft = { place: id, colors: Object.values(contents)[0], isStack: true };
    openSheet(tr("What is here?"), () => [picture, placeEditor(draft, ctx, closeSheet)]);
  };
  const choices = call.choices.map(button);
  choices.splice(-1, 0, h("button.button", { key: "other", onclick: other }, tr("Something else")));
  return [picture, call.yours && h("div.choices.place-choices", choices)];
}

/** One tap names a lone piece. A stack is counted color by color. `draft` is {place, colors, isStack}. */
export function placeEditor(draft, { view }, whenDone) {
  const correct = async (colors) => (await send({ do: "correct", place: draft.place, colors })) && whenDone();
  const count = (color) => {
    const others = draft.colors.filter((each) => each !== color);
    const onchange = (value) => (draft.colors = [...others, ...Array(value).fill(color)]);
    const value = draft.colors.length - others.length;
    return stepper({ label: capitalized(colorName(color)), value, max: MOST_IN_A_STACK - others.length, onchange, art: piece(view.camera.pieces, color) });
  };
  if (draft.isStack) return [view.camera.colors.map(count), h("button.button.primary", { onclick: () => correct(draft.colors) }, tr("That is what is here"))];
  const one = (color) => h("button.button", { key: color, onclick: () => correct([color]) }, h("span.place-pieces", piece(view.camera.pieces, color)), capitalized(colorName(color)));
  return h(
    "div.choices.place-choices",
    view.camera.colors.map(one),
    h("button.button", { onclick: () => (draft.isStack = true) }, tr("More than one")),
    h("button.button", { onclick: () => correct([]) }, tr("Nothing")),
  );
}
