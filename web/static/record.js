// One game from the history, as a replay or step by step, drawn by the game's own view.

import { die, icon } from "./art.js";
import { h, mount } from "./dom.js";
import { fairnessPanel } from "./fairness.js";
import { context, loadGameView } from "./games.js";
import { tr, trn } from "./i18n.js";
import { get, send, toast } from "./live.js";
import { pictureAt } from "./pictures.js";
import { raceChart } from "./race.js";

const STEP_MS = 1500;
const FAST_STEP_MS = 400;
const element = document.getElementById("record");
const id = Number(element.dataset.game);
let record, module, last, final, index, step;
let replay = null; // While it plays: an object that is new each time, so that an earlier run knows to stop.
let isFast = false;

async function start() {
  record = await get(`/api/records/${id}`);
  module = await loadGameView(record.game);
  index = last = record.steps.length - 1;
  step = final = await get(`/api/records/${id}/${last}`);
  if (location.hash === "#play") play();
  else redraw();
}

/** Go on by itself, past what was taken back. At the end of the game, begin again. */
async function play() {
  const mine = (replay = {});
  let next = index === last ? 0 : index + 1;
  while (replay === mine) {
    while (next < last && record.steps[next].undone) next += 1;
    if (!(await go(next)) || next === last) replay = replay === mine ? null : replay;
    redraw();
    await new Promise((resolve) => setTimeout(resolve, isFast ? FAST_STEP_MS : STEP_MS));
    next += 1;
  }
}

function goByHand(wanted) {
  replay = null;
  return go(wanted);
}

/** Resolves to whether the step came. */
async function go(wanted) {
  index = wanted;
  const fetched = await get(`/api/records/${id}/${wanted}`).catch((error) => toast(error.message));
  if (fetched && index === wanted) step = fetched;
  return Boolean(fetched);
}

/** Photos are for devices that have shown that they are in the room, and only those know the join code. */
function photoName() {
  return document.body.dataset.code ? step.photo : null;
}

/** The step as the view that a watcher had then. */
function pastContext() {
  const status = { seat: null, text: "", rule: null };
  const game = { id, name: record.game, title: record.title, table: step.table, photo: photoName(), status, prompts: [], secrets: {}, die: {}, outcome: null };
  const camera = { state: "none", warnings: [], unsure: [] };
  const view = { seats: record.players, game, camera, call: null, cursor: null, todo: [], log: [] };
  const picture = (name, side) => pictureAt(`/api/records/${id}/pictures`, name, side, () => redraw());
  return { ...context(view, () => redraw(), true), picture };
}

async function rewind() {
  if (await send({ do: "rewind", version: step.version })) location.assign("/");
}

function stepper() {
  const button = (label, to) => h("button.button", { "aria-label": label, class: { backward: to < index }, disabled: to < 0 || to > last, "data-repeat": true, onclick: () => goByHand(to) }, icon("arrow"));
  const slider = { type: "range", min: 0, max: last, value: index, "aria-label": tr("slider|Step"), oninput: (event) => goByHand(Number(event.target.value)) };
  return h(
    "section.panel.stack",
    h("h1", record.result ?? tr("{game} (unfinished)", { game: record.title })),
    last > 0 &&
      h(
        "div.replay-controls",
        h("button.button.primary", { onclick: () => void (replay ? (replay = null) : play()) }, icon(replay ? "pause" : "play"), replay ? tr("Pause") : tr("Play the replay")),
        h("button.button", { "aria-pressed": isFast, onclick: () => (isFast = !isFast) }, tr("Fast")),
      ),
    h("div.record-steps", button(tr("Step back"), index - 1), h("input", slider), button(tr("Step forward"), index + 1)),
    h("p.record-news", { role: "status", "aria-live": replay ? "off" : "polite" }, h("b", tr("Step {number} of {total}.", { number: index + 1, total: last + 1 }), " "), step.undone && h("span.tag", tr("Taken back")), " ", step.news.join(" ") || step.status),
    "current" in element.dataset && h("button.button.small", { disabled: index === last, onclick: rewind }, icon("undo"), tr("Take the game back to here")),
  );
}

function tally() {
  // Translators: how often the die showed this face.
  const face = (count, at) => h("li", die(at + 1), h("b", { "aria-hidden": true }, count), h("span.visually-hidden", trn("{count} time", "{count} times", count)));
  return record.rolls.some(Boolean) && h("section.panel", h("h2.small-title", tr("How the die fell")), h("ul.tally.plain", record.rolls.map(face)));
}

const redraw = mount(element, () =>
  final && h(
    "div.columns",
    stepper(),
    h("section.table", { "aria-label": tr("The table") }, module.table(pastContext())),
    h(
      "div.stack",
      photoName() && h("section.panel.stack", h("img.record-photo", { src: pastContext().picture(photoName()), alt: tr("What this step changed on the table") })),
      fairnessPanel(record.house_rules),
      raceChart(record, module.seatColors?.(final.table), module.SCORE_UNIT),
      tally(),
    ),
  ),
);
start();
