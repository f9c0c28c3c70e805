// The camera page: the live picture with what was found in it, and advice.

import { icon } from "./art.js";
import { h, mount } from "./dom.js";
import { tr } from "./i18n.js";
import { get, watch } from "./live.js";
import { cameraChip, cameraWatches } from "./parts.js";

const PICTURE_MS = 400; // Each picture costs the Pi a little of the time in which it watches the table.
const ADVICE_MS = 1500;
const page = { view: null, picture: null, advice: null, isZoomed: false };
const redraw = mount(document.getElementById("camera"), () => page.view && describe(page.view.camera));

function describe(camera) {
  const isLive = camera.state !== "trouble"; // Else the server has only its last picture, and advice on that.
  const advice = isLive ? [...new Set([...camera.warnings, ...(page.advice ?? [])])] : [];
  const isWell = page.advice && !advice.length && cameraWatches(page.view);
  const zoom = h("button.button.small", { "aria-pressed": page.isZoomed, onclick: () => (page.isZoomed = !page.isZoomed) }, icon("plus"), tr("Zoom"));
  return [
    h(
      "div.camera-picture",
      { class: { zoomed: page.isZoomed }, tabindex: 0, role: "group", "aria-label": tr("The camera's picture") },
      isLive && page.picture ? h("img", { src: page.picture, alt: tr("The table, with mats and pieces outlined and named") }) : h("p", tr("No picture yet")),
    ),
    h(
      "section.panel.stack",
      h("div.spread", cameraChip(camera), zoom),
      h("p", camera.text),
      advice.map((line) => h("p.advice", icon("warning"), line)),
      isWell && h("p.advice.well", icon("check"), tr("Framing, focus and light look good.")),
    ),
  ];
}

/** Run `step` again `pause` ms after each time, while the page is showing. */
async function repeat(step, pause) {
  if (!document.hidden) {
    await step();
    redraw();
  }
  setTimeout(repeat, pause, step, pause);
}

async function fetchPicture() {
  const blob = await fetch("/api/camera/picture").then((response) => (response.status === 200 ? response.blob() : null)).catch(() => null);
  const old = page.picture;
  page.picture = blob && URL.createObjectURL(blob);
  if (old) setTimeout(URL.revokeObjectURL, ADVICE_MS, old);
}

async function fetchAdvice() {
  page.advice = await get("/api/camera/advice").then((reply) => reply.advice, () => null);
}

watch((view) => {
  const isFirst = !page.view;
  page.view = view;
  redraw();
  if (!isFirst) return;
  repeat(fetchPicture, PICTURE_MS);
  repeat(fetchAdvice, ADVICE_MS);
}, { publicOnly: true });
