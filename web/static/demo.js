// The demo: the virtual table and the panel, with a line that says what to do, beside the game's own page.

import { tableView } from "./demo-table.js";
import { h, render } from "./dom.js";
import { tr } from "./i18n.js";
import { get, post, toast, watch } from "./live.js";
import { mountPlay } from "./play.js";

const ROOMY_PX_PER_MM = 0.7; // From this scale on, the whole table is large enough to play on.
const CAMERA_EVERY_MS = 600;
const RETRY_MS = 1000;
const PIP_CELLS = ["1 / 1", "1 / 3", "2 / 1", "2 / 2", "2 / 3", "3 / 1", "3 / 3"];
const BUTTONS = [["roll", tr("Roll / draw")], ["confirm", tr("button|Confirm")], ["undo", tr("button|Undo")]];

const part = (name) => document.getElementById(`demo-${name}`);
const tableOnPage = tableView(part("table"), act, draw);
let view = null;
let table = null;
let wholeTable = null; // Null leaves it to the size of the screen.
let cameraPicture = null;
let wasCalled = false;
let droppedAt = null; // The game's version when the visitor last put something down.
let queue = Promise.resolve();
let waiting = 0;

/** Deeds reach the server in the order in which they were done. Each resolves once the table shows it. */
function act(deed, body = {}, { ifIdle = false } = {}) {
  if (ifIdle && waiting) return queue;
  if (deed === "drop") droppedAt = view.version;
  waiting += 1;
  queue = queue
    .then(() => post(`/api/demo/${deed}`, body))
    .then(async () => deed === "drop" && take(await get("/api/demo/table")))
    .catch((error) => toast(error.message))
    .finally(() => (waiting -= 1));
  return queue;
}

function take(snapshot) {
  table = snapshot;
  draw();
}

async function follow() {
  for (;;) {
    try {
      if (!document.hidden || !table) {
        take(await get(`/api/demo/table?known=${table?.serial ?? -1}`));
        continue;
      }
    } catch (error) {
      if (!error.cause) toast(error.message); // When the line is down, the page says so already.
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

const mySeat = () => view.seats.find((seat) => seat.yours && !seat.bot)?.seat;
const mainPrompt = () => view.game?.prompts.find(({ id }) => id === view.main?.id);
const buttonChoice = (prompt) => prompt?.choices.find(({ button }) => button);
const myOtherPrompts = () => view.game.prompts.filter((prompt) => prompt.seat === mySeat() && prompt !== mainPrompt() && !prompt.waits_for);
/** How to end a move that leaves the table looking the same, such as a swap of two of one color. */
const unseenMove = () => myOtherPrompts().map(buttonChoice).find((choice) => choice?.button === "confirm");

/** The visitor has moved something, and the table does not yet fit the game. */
const isUnfinished = () => droppedAt === view.version && view.todo.length > 0;

/** The panel button that the visitor should press now, if any. */
function dueButton() {
  const prompt = mainPrompt();
  if (!prompt?.seat || isUnfinished()) return undefined;
  if (!prompt.on_table) return buttonChoice(prompt)?.button;
  return droppedAt === view.version ? unseenMove()?.button : undefined;
}

const sentences = (...all) => all.filter(Boolean).join(" ");

function hint() {
  const { game, call } = view;
  if (!game) return tr("The camera is counting what lies on the table.");
  if (call) return call.steps.join(" ") || (call.choices.length > 0 ? tr("Answer on the game's page.") : "");
  if (game.outcome || game.paused) return "";
  const prompt = mainPrompt();
  const news = view.log.at(-1)?.text ?? "";
  if (!prompt || (prompt.on_table && !prompt.seat)) return !mySeat() || wasCalled || table.opening ? news : sentences(news, tr("Try cheating!"));
  if (prompt.on_table || isUnfinished()) {
    const turning = table.things.some((thing) => thing.movable && thing.turns) && tr("Tap it to turn it.");
    return sentences(tr("Move it by dragging."), turning, unseenMove() && tr("Or press Confirm for “{answer}”.", { answer: unseenMove().label }));
  }
  const mayChange = myOtherPrompts().some((other) => other.on_table) && tr("Until then you can change your move.");
  return sentences(dueButton() ? tr("Press the lit button.") : tr("Answer on the game's page."), mayChange);
}

function coach() {
  const { game, call, todo } = view;
  const text = game ? (call?.text ?? (todo.join(" ") || view.waiting.text)) : tr("Choose a game and its players.");
  const prompt = mainPrompt();
  const isOnPage = !game || game.outcome || game.paused || call?.choices.length > 0 || (prompt && !prompt.on_table && !isUnfinished() && !dueButton());
  const toPage = () => document.querySelector(".demo-phone").scrollIntoView({ behavior: "smooth" });
  const help = (label) => h("button.button.small", { onclick: () => act("help") }, label);
  const words = h("p", h("strong", text), h("span", hint()));
  if (mySeat() && game && call?.kind === "foul") return [words, help(tr("Put it right"))];
  return [words, isOnPage && h("button.button.small.demo-to-page", { onclick: toPage }, tr("Go there")), prompt && help(tr("Do it for me"))];
}

function panel() {
  const { pips, face, seats } = table.panel;
  const due = dueButton();
  return [
    h(".demo-die", { role: "img", "aria-label": face ? tr("The LED die shows {face}", { face }) : tr("The LED die") },
      pips.map((on, index) => h("i", { class: { on }, style: { "grid-area": PIP_CELLS[index] } }))),
    h(".demo-lights", { "aria-hidden": true }, view.seats.map(({ seat }) => h("i", { class: { on: seats.includes(Number(seat)) } }))),
    BUTTONS.map(([button, label]) =>
      h(`button.demo-button.${button}`, { class: { due: due === button }, onclick: () => act("tap", { button }) }, h("i"), label)),
  ];
}

const showsWholeTable = () => wholeTable ?? tableOnPage.scaleFor(table.whole) >= ROOMY_PX_PER_MM;

function tools() {
  const tool = (label, onclick, pressed) => h("button.demo-tool", { onclick, "aria-pressed": pressed }, label);
  const zoom = () => {
    wholeTable = !showsWholeTable();
    draw();
  };
  const toggleCamera = () => {
    cameraPicture = cameraPicture ? null : Date.now();
    draw();
  };
  const nextPicture = () => setTimeout(() => {
    cameraPicture &&= Date.now();
    draw();
  }, CAMERA_EVERY_MS);
  return [
    cameraPicture && h("img.demo-camera", {
      src: `/api/camera/picture?at=${cameraPicture}`, alt: tr("What the camera sees"), onload: nextPicture, onerror: nextPicture,
    }),
    tableOnPage.selection()?.turns && tool(tr("Turn it"), () => tableOnPage.turnSelection()),
    !cameraPicture && tool(showsWholeTable() ? tr("Zoom in") : tr("Whole table"), zoom),
    tool(tr("Camera"), toggleCamera, Boolean(cameraPicture)),
  ];
}

function draw() {
  if (!view || !table) return;
  const active = view.game?.status.seat;
  const colors = view.game?.table.colors ?? {};
  const seats = view.seats.map(({ seat, name }) => [seat, {
    name: seat === mySeat() ? tr("{name} (you)", { name }) : name, color: colors[seat], active: seat === active,
  }]);
  const close = table.focus[view.call ? "" : active] ?? table.whole;
  part("coach").dataset.mood = view.call?.kind === "foul" ? "call" : view.call || view.main ? "yours" : "";
  render(part("coach"), coach()); // First, since a call takes room from the table.
  tableOnPage.show(table, showsWholeTable() ? table.whole : close, Object.fromEntries(seats));
  render(part("tools"), tools());
  render(part("panel"), panel());
}

mountPlay(document.getElementById("play"));
watch((latest) => {
  view = latest;
  wasCalled ||= view.call?.kind === "foul";
  draw();
});
addEventListener("resize", draw);
act("seat");
follow();
