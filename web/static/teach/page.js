// The teaching page: the overview, or the steps of one draft. A game's teach.js exports its `steps`.

import { icon } from "../art.js";
import { h, mount } from "../dom.js";
import { redrawSheet } from "../sheet.js";
import { overview } from "./overview.js";
import { edit, keepFresh, load, page, root, settled } from "./state.js";

let steps = null;

function goTo(step) {
  history.replaceState(null, "", `#${step}`);
  page.news = null;
  page.redraw();
  scrollTo(0, 0);
}

function draftPage(draft) {
  const names = Object.keys(steps);
  const current = (!draft.is_blank && names.find((name) => location.hash === `#${name}`)) || names[0];
  const tab = (name, at) =>
    h("button", { "aria-current": name === current ? "step" : null, disabled: at > 0 && draft.is_blank, onclick: () => goTo(name) }, name);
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
      h("a.button.small.quiet", { href: "/teach", onclick: leave }, "Boxes"),
      h("h1", h("bdi", draft.name)),
      h("button.button.small.quiet", { disabled: !draft.can_undo, onclick: undo }, icon("undo"), "Undo"),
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

const redraw = mount(root, () => [page.data && (page.key ? draftPage : overview)(page.data), status(page)]);
page.redraw = () => {
  redraw();
  redrawSheet();
};
addEventListener("pageshow", (event) => event.persisted && load());

async function start() {
  if (page.key) ({ steps } = await import(`/static/games/${root.dataset.game}/teach.js`));
  await load();
  keepFresh();
}

start();
