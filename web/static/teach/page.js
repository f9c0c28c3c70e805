// The teaching page: the shelf, or the steps of one draft.

import { icon } from "../art.js";
import { h, mount } from "../dom.js";
import { redrawSheet } from "../sheet.js";
import { boardStep, linksStep, spacesStep } from "./board.js";
import { cardsStep, piecesStep } from "./cards.js";
import { shelf } from "./shelf.js";
import { edit, load, page, root } from "./state.js";
import { photosStep, tilesStep } from "./tiles.js";
import { trialStep } from "./trial.js";

const STEPS = {
  zoob: { Board: boardStep, Spaces: spacesStep, Links: linksStep, Pieces: piecesStep, Cards: cardsStep, Trial: trialStep },
  zoo: { Photos: photosStep, Tiles: tilesStep, Trial: trialStep },
};

function goTo(step) {
  history.replaceState(null, "", `#${step}`);
  page.news = null;
  page.redraw();
  scrollTo(0, 0);
}

function draftPage(draft) {
  const steps = STEPS[draft.game];
  const names = Object.keys(steps);
  const isBegun = Boolean(draft.board || draft.tiles.length);
  const current = (isBegun && names.find((name) => location.hash === `#${name}`)) || names[0];
  const tab = (name, at) =>
    h("button", { "aria-current": name === current ? "step" : null, disabled: at > 0 && !isBegun, onclick: () => goTo(name) }, name);
  const next = () => goTo(names[names.indexOf(current) + 1]);
  return [
    h(
      "header.teach-head",
      h("a.button.small.quiet", { href: "/teach" }, "Boxes"),
      h("h1", h("bdi", draft.name)),
      h("button.button.small.quiet", { disabled: !draft.can_undo, onclick: () => edit({ do: "undo" }) }, icon("undo"), "Undo"),
    ),
    h("nav.teach-steps", { "aria-label": "Steps" }, names.map(tab)),
    h("div.stack", { key: current }, steps[current](draft, next)),
  ];
}

function status({ work, news }) {
  const dismiss = h("button.button.quiet.small", { "aria-label": "Dismiss", onclick: () => (page.news = null) }, icon("close"));
  return h(
    "div.teach-status",
    { role: "status" },
    work && h("label.teach-work", `${work.text}…`, h("progress", { max: 1, value: work.share })),
    !work && news && h("div.teach-news", { class: { failed: news.failed } }, icon(news.failed ? "warning" : "check"), h("p", news.text), dismiss),
  );
}

const redraw = mount(root, () => [page.data && (page.key ? draftPage : shelf)(page.data), status(page)]);
page.redraw = () => {
  redraw();
  redrawSheet();
};
addEventListener("pageshow", load);
