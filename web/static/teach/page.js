// The teaching page: the overview, or the steps of one draft. A game's teach.js exports its `steps`, each with a `title` and `draw`.

import { icon } from "../art.js";
import { h, mount } from "../dom.js";
import { tr } from "../i18n.js";
import { closeSheet, redrawSheet } from "../sheet.js";
import { overview } from "./overview.js";
import { edit, goTo, keepFresh, load, page, place, root, settled } from "./state.js";

let steps = null;

function draftPage(draft) {
  const names = Object.keys(steps);
  const current = (!draft.is_blank && names.find((name) => name === place()[0])) || names[0];
  const tab = (name, at) =>
    h("button", { "aria-current": name === current ? "step" : null, disabled: at > 0 && draft.is_blank, onclick: () => goTo(name) }, steps[name].title);
  const leave = async (event) => {
    event.preventDefault();
    await settled();
    location.assign("/teach");
  };
  const undo = () => edit(({ revision }) => ({ do: "undo", revision }));
  const next = () => goTo(names[names.indexOf(current) + 1]);
  return [
    h(
      "header.teach-head",
      h("a.button.small.quiet", { href: "/teach", onclick: leave }, tr("Boxes")),
      h("h1", h("bdi", draft.name)),
      h("button.button.small.quiet", { "aria-label": tr("button|Undo"), title: tr("button|Undo"), disabled: !draft.can_undo, onclick: undo }, icon("undo")),
    ),
    h("nav.teach-steps", { "aria-label": tr("wizard|Steps") }, names.map(tab)),
    h("div.stack", { key: current }, steps[current].draw(draft, next)),
  ];
}

function status({ work, news }) {
  const dismiss = h("button.button.quiet.small", { "aria-label": tr("Dismiss"), onclick: () => (page.news = null) }, icon("close"));
  return h(
    "div.teach-status",
    { role: "status" },
    work && h("label.teach-work", `${work.text}…`, h("progress", { max: 1, value: work.share })),
    !work && news && h("div.teach-news", { class: { failed: news.failed } }, icon(news.failed ? "warning" : "check"), h("p", news.text), dismiss),
  );
}

/** The page keeps as much room free at its foot as the status takes, so that it covers no button. */
const statusSize = new ResizeObserver(([{ contentRect }]) => root.style.setProperty("--status-height", `${contentRect.height}px`));
const redraw = mount(root, () => [page.data && (page.key ? draftPage : overview)(page.data), status(page)]);
page.redraw = () => {
  redraw();
  redrawSheet();
};
statusSize.observe(root.querySelector(".teach-status"));
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("popstate", () => {
  closeSheet();
  page.news = null;
  page.redraw();
});

async function start() {
  if (page.key) ({ steps } = await import(`/static/games/${root.dataset.game}/teach.js`));
  await load();
  keepFresh();
}

start();
