// The print page: choose a game and its players, switch on what to print, and get one PDF.

import { icon } from "./art.js";
import { toggle } from "./controls.js";
import { h, mount } from "./dom.js";
import { gameView } from "./games.js";
import { language, tr, trn } from "./i18n.js";
import { download, get, toast } from "./live.js";
import { prefer, preference } from "./preferences.js";
import { openSheet } from "./sheet.js";

const DRAWING_TIMEOUT_MS = 200_000;
const LETTER_REGIONS = /-(US|CA|MX|PH|CL|CO)\b/;
const root = document.getElementById("print");
const start = JSON.parse(root.dataset.start);
const languages = JSON.parse(root.dataset.languages);
const order = { what: null, players: start.players, paper: preference("paper") || (LETTER_REGIONS.test(navigator.language) ? "letter" : "a4"), low_ink: false, backs: true, language };
/** `switched` holds what the user switched on or off, by key. `previews` is by `previewQuery()`. */
const page = { printables: [], switched: {}, previews: new Map(), isDrawing: false };

const game = () => start.games.find(({ name }) => name === order.what);
const previewQuery = () => String(new URLSearchParams({ what: order.what, low_ink: order.low_ink, language: order.language }));
const isOn = ({ key, needed }) => page.switched[key] ?? needed;

async function change(changes) {
  if (changes.what && changes.what !== order.what) Object.assign(page, { printables: [], switched: {} });
  Object.assign(order, changes);
  const { seats } = game();
  order.players = Math.min(Math.max(order.players, seats[0]), seats[seats.length - 1]);
  const query = () => String(new URLSearchParams(order));
  const asked = query();
  root.setAttribute("aria-busy", true);
  redraw();
  const reply = await get(`/api/print?${asked}`).catch((error) => toast(error.message));
  if (asked !== query()) return;
  page.printables = reply?.printables ?? [];
  root.setAttribute("aria-busy", false);
  redraw();
  loadPreviews();
}

/** Requests that make the umpire draw go out one at a time, since it draws one thing at a time. */
let drawing = Promise.resolve();
const inTurn = (task) => (drawing = drawing.then(task).catch((error) => toast(error.message)));

function loadPreviews() {
  inTurn(async () => {
    const query = previewQuery();
    if (!page.previews.has(query)) page.previews.set(query, await get(`/api/print/previews?${query}`, DRAWING_TIMEOUT_MS));
    redraw();
  });
}

async function savePdf(fields, only = []) {
  const query = new URLSearchParams([...Object.entries(fields), ...only.map((key) => ["only", key])]);
  page.isDrawing = true;
  redraw();
  await inTurn(() => download(`/print/pdf?${query}`, null, `umpire-${fields.what}-${fields.paper}.pdf`));
  page.isDrawing = false;
  redraw();
}

function gamePanel() {
  const tile = ({ name, title }) =>
    h("button.button.game-tile", { key: name, "aria-pressed": name === order.what, onclick: () => void change({ what: name }) }, h("span.emblem", gameView(name, redraw)?.emblem?.()), title);
  const count = (players) => h("button.button", { key: players, "aria-pressed": players === order.players, onclick: () => void change({ players }) }, players);
  return h(
    "section.panel.stack",
    h("h2", tr("Which game?")),
    h("div.game-tiles", start.games.map(tile)),
    h("fieldset", h("legend", tr("How many players?")), h("div.mat-numbers.print-players", game().seats.map(count))),
  );
}

function printableRow(printable) {
  const { key, title, help, sheets } = printable;
  const sides = page.previews.get(previewQuery())?.[key]?.slice(0, order.backs ? 2 : 1);
  const enlarge = () => openSheet(title, () => sides.map((src, at) => h("img.print-side", { src, alt: at ? tr("The back of the first sheet") : tr("The first sheet") })));
  const size = printable.has_backs && order.backs ? trn("{count} sheet, both sides", "{count} sheets, both sides", sheets) : trn("{count} page", "{count} pages", sheets);
  return h(
    "li.printable",
    { key },
    h("button.print-preview", { "aria-label": tr("Preview: {title}", { title }), disabled: !sides, onclick: enlarge }, sides ? h("img", { src: sides[0], alt: "" }) : icon("cards")),
    toggle({ label: title, help: [help, h("br"), h("span.tag", size)], checked: isOn(printable), onchange: (on) => (page.switched[key] = on) }),
  );
}

function listPanel(title, needed) {
  const printables = page.printables.filter((printable) => printable.needed === needed);
  return printables.length > 0 && h("section.panel.stack", { key: title, "aria-label": title }, h("h2", title), h("ul.plain.stack", printables.map(printableRow)));
}

function pdfPanel() {
  const chosen = page.printables.filter(isOn);
  const sheets = chosen.reduce((sum, printable) => sum + printable.sheets, 0);
  const hasBacks = chosen.some((printable) => printable.has_backs);
  const total = !sheets
    ? tr("Switch on what you want to print.")
    : hasBacks && order.backs
      ? trn("{pages} pages on {count} sheet. Print on both sides, turning on the long edge.", "{pages} pages on {count} sheets. Print on both sides, turning on the long edge.", sheets, { pages: 2 * sheets })
      : trn("{count} page. Print on one side.", "{count} pages. Print on one side.", sheets);
  const choosePaper = ({ target: { value } }) => prefer("paper", (order.paper = value));
  const languageOption = ([code, name]) => h("option", { value: code, lang: code }, name);
  const isBusy = page.isDrawing || root.getAttribute("aria-busy") === "true";
  return h(
    "section.panel.stack",
    { key: "pdf" },
    h("label.setting", h("b", tr("Paper")), h("select", { value: order.paper, onchange: choosePaper }, h("option", { value: "a4" }, "A4"), h("option", { value: "letter" }, tr("paper|Letter")))),
    h("label.setting", h("b", tr("Language")), h("select", { value: order.language, onchange: ({ target }) => void change({ language: target.value }) }, Object.entries(languages).map(languageOption))),
    toggle({ label: tr("Low ink"), help: tr("Cards and coins on white. Boards and tiles keep their colors for the camera."), checked: order.low_ink, onchange: (on) => void change({ low_ink: on }) }),
    hasBacks && toggle({ label: tr("Print the backs"), help: tr("Switch this off if your printer prints one side only."), checked: order.backs, onchange: (on) => void change({ backs: on }) }),
    h("p", { role: "status" }, h("b", total)),
    h("button.button.primary.big", { disabled: !sheets || isBusy, onclick: () => savePdf(order, chosen.map(({ key }) => key)) }, page.isDrawing ? tr("Making the PDF…") : tr("Get the PDF")),
    h("p.muted", start.advice),
  );
}

function panelPanel() {
  const words = (title, help, kind) => [h("span", title, h("small", help)), h("span.tag", kind)];
  return h(
    "section.panel.stack",
    { key: "panel" },
    h("h2", tr("For the table itself")),
    h("button.button.print-link", { disabled: page.isDrawing, onclick: () => savePdf({ what: "panel", paper: order.paper }) }, words(tr("Panel"), tr("2 pages: the drilling template, the labels, and the QR codes that join a game."), "PDF")),
    h("a.button.print-link", { href: "/device/wiring.svg", download: true }, words(tr("Wiring"), tr("The panel's wires, drawn from your settings."), "SVG")),
  );
}

const redraw = mount(root, () => order.what && [gamePanel(), listPanel(tr("What tonight needs"), true), listPanel(tr("Optional"), false), pdfPanel(), panelPanel()]);
change({ what: start.game });
