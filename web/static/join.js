// The ways to show that this phone is in the room: the join code or the PIN, the panel's die, or a player's yes.

import { die } from "./art.js";
import { h, mount } from "./dom.js";
import { tr } from "./i18n.js";
import { post } from "./live.js";

const POLL_MS = 1000;
const root = document.getElementById("join");
const dieFaces = Number(root.dataset.dieFaces);
const page = { problem: { way: "code", text: root.dataset.problem }, faces: [], number: null };
const redraw = mount(root, () => [byCode(), dieFaces > 0 && byDie(), byAsking()]);

/** Go on to the page that was wanted once `prove` succeeds, or else show why it did not. */
async function attempt(way, prove) {
  page.problem = {};
  try {
    await prove();
    location.replace(location.pathname === "/join" ? (location.hash === "#screen" ? "/screen" : "/") : location.pathname);
  } catch (error) {
    page.problem = { way, text: error.message };
    if (way === "die") page.faces = [];
    if (way === "ask") page.number = null;
  }
}

function problem(way) {
  return page.problem.way === way && page.problem.text && h("p.problem", { role: "alert" }, page.problem.text);
}

function form(way, prove, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    const values = Object.fromEntries(new FormData(event.currentTarget));
    return attempt(way, () => prove(values));
  };
  return h("form.panel.stack", { key: way, onsubmit }, children);
}

function byCode() {
  const input = { name: "code", required: true, maxlength: 32, autocomplete: "off", autocapitalize: "characters", spellcheck: "false" };
  const where = dieFaces
    ? tr("Scan the QR code in a player's menu or on the panel, or type the code beside it.")
    : tr("Scan the QR code in a player's menu or on the computer that runs Umpire, or type the code beside it.");
  return form(
    "code",
    (values) => post("/api/join", values),
    h("p", where),
    h("label.field", tr("Join code or owner's PIN"), h("input.code", input)),
    problem("code"),
    h("button.button.primary", tr("Come in")),
  );
}

function byDie() {
  const tap = (face) => page.faces.push(face) === dieFaces && attempt("die", () => post("/api/join/die", { faces: page.faces }));
  // Translators: a side of the die, from 1 to 6.
  const button = (face) => h("button.button", { "aria-label": tr("Face {face}", { face }), "data-repeat": true, onclick: () => tap(face) }, die(face));
  const places = Array.from({ length: dieFaces }, (_, index) => page.faces[index] ?? "_");
  return h(
    "section.panel.stack",
    h("h2", tr("Or use the panel")),
    h("p", tr("Hold {confirm} until the die starts to blink, and tap the {number} faces that it shows. They repeat after a pause.", { confirm: h("b", tr("panel button|confirm")), number: dieFaces })),
    h("div.die-keys", [1, 2, 3, 4, 5, 6].map(button)),
    h("div.row.die-typed", h("output.code", places.join(" ")), h("button.button.small", { disabled: !page.faces.length, onclick: () => (page.faces = []) }, tr("Start over"))),
    problem("die"),
  );
}

function byAsking() {
  const waiting = h("p", { role: "status" }, tr("Show this number to a player. Their page asks for it."), " ", h("b.code.ask-number", page.number));
  const fields = [h("label.field", tr("Who is asking?"), h("input", { name: "name", required: true, maxlength: 24 })), problem("ask"), h("button.button", tr("Ask to come in"))];
  return form("ask", ask, h("h2", tr("Or ask a player")), page.number ? waiting : fields);
}

async function ask(values) {
  const { ticket, number } = await post("/api/join/ask", values);
  page.number = number;
  redraw();
  while (!(await post("/api/join/wait", { ticket })).admitted) await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}
