// Four handles on a photo, with a magnifier, since a finger hides what it points at. Letting go of one saves it.

import { icon } from "../art.js";
import { h } from "../dom.js";
import { tr } from "../i18n.js";
import { pictureUrl, recrop } from "./state.js";

const NAMES = [tr("Top left corner"), tr("Top right corner"), tr("Bottom right corner"), tr("Bottom left corner")];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const MAGNIFIER_ZOOM = 3;
let shown = { key: null };

const within = (value, least = 0, most = 1) => Math.min(Math.max(value, least), most);
const percent = (share) => `${100 * share}%`;

/** A small part is shown enlarged, with as much around it again as it is long. */
function framing(corners) {
  const spans = [0, 1].map((axis) => corners.map((corner) => corner[axis])).map((values) => [Math.min(...values), Math.max(...values)]);
  const zoom = Math.max(1, 0.5 / Math.max(...spans.map(([least, most]) => most - least)));
  const [x, y] = spans.map(([least, most]) => within((least + most) / 2 - 0.5 / zoom, 0, 1 - 1 / zoom));
  return { "--zoom": zoom, transform: `scale(${zoom}) translate(${percent(-x)}, ${percent(-y)})` };
}

/** For the part of this kind and id. "Turn" turns it by so many `quarters`. */
export function cornerEditor(part, id, cut, quarters = 1) {
  const key = `${part} ${id} ${cut.photo}`;
  if (shown.key !== key) shown = { key, grip: null, isMoved: false, sending: 0 };
  const state = shown;
  if (!state.grip && !state.sending) Object.assign(state, { corners: cut.corners.map((corner) => [...corner]), frame: framing(cut.corners) });
  const { corners, grip } = state;
  const put = (at, x, y) => {
    corners[at] = [within(x), within(y)];
    state.isMoved = true;
  };
  const latest = () => {
    const { isMoved } = state;
    state.isMoved = Boolean(isMoved && state.grip);
    return isMoved ? corners : null;
  };
  const save = async () => {
    state.grip = null;
    state.sending += 1;
    await recrop(part, id, latest);
    state.sending -= 1;
  };
  const handle = ([x, y], at) =>
    h("button.teach-handle", {
      "aria-label": NAMES[at],
      class: { first: at === 0 },
      style: { left: percent(x), top: percent(y) },
      onpointerdown(event) {
        event.currentTarget.setPointerCapture(event.pointerId);
        const { width, height } = event.currentTarget.parentNode.getBoundingClientRect();
        state.grip = { at, width, height, x: x - event.clientX / width, y: y - event.clientY / height };
      },
      onpointermove({ clientX, clientY }) {
        if (state.grip?.at === at) put(at, state.grip.x + clientX / state.grip.width, state.grip.y + clientY / state.grip.height);
      },
      onlostpointercapture: save,
      onkeydown(event) {
        if (!ARROWS[event.key]) return null;
        event.preventDefault();
        put(at, x + 0.002 * ARROWS[event.key][0], y + 0.002 * ARROWS[event.key][1]);
        return save();
      },
    });
  const turn = () => {
    corners.unshift(...corners.splice(-quarters));
    state.isMoved = true;
    return save();
  };
  return [
    h(
      "div.teach-frame",
      h(
        "div.teach-photo",
        { style: state.frame },
        h("img", { src: pictureUrl(cut.photo), alt: tr("The photo"), draggable: "false" }),
        h("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true }, h("polygon", { points: corners.join(" ") })),
        corners.map(handle),
      ),
      grip && magnifier(cut, grip, corners[grip.at]),
    ),
    h("div.spread", h("p.muted", tr("The yellow handle is the top left.")), h("button.button.small", { "data-repeat": true, onclick: turn }, icon("clockwise"), tr("picture|Turn"))),
  ];
}

function magnifier(cut, grip, [x, y]) {
  const [width, height] = [grip.width * MAGNIFIER_ZOOM, grip.height * MAGNIFIER_ZOOM];
  const style = { width: `${width}px`, translate: `${-x * width}px ${-y * height}px` };
  return h("div.teach-magnifier", h("img", { src: pictureUrl(cut.photo), alt: "", style }));
}
