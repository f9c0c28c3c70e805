// The table screen, for a tablet or TV: public state only, as large as it fits, with the panel's buttons.

import { icon } from "./art.js";
import { isAwake, stayAwake } from "./awake.js";
import { bigButtons } from "./big-buttons.js";
import { h, mount } from "./dom.js";
import { fairnessPanel } from "./fairness.js";
import { context, gameView } from "./games.js";
import { tr } from "./i18n.js";
import { retireLesson } from "./lessons.js";
import { showNotice, toast, watch } from "./live.js";
import { screenLobby } from "./lobby.js";
import { moment } from "./moment.js";
import * as parts from "./parts.js";
import { finishedRace } from "./race.js";
import { closeSheet, redrawSheet } from "./sheet.js";
import { announce, voiceButton } from "./sound.js";
import { beforeChange } from "./taps.js";
import { endButtons, firstGameSwitch, pauseButton } from "./tools.js";

const LOG_LINES = 3;
const LINES_ACROSS = 46; // The type's size as a share of the width, before it shrinks to fit the height.
const SMALLEST_PX = 14;
const CROWDED = 0.8; // Below this share of the largest type, the last moves, the join code and the pictures give up room.
const SAVINGS = ["small-stage", "small-table", "small-prompt", "no-footer"]; // Each is taken back, in this order, if there is room.
const STEP = 0.96; // From one size of type to the next smaller.
const WORTH_GROWING = 3; // Within one kind of moment, the type grows back only by this many steps or more, so it does not jitter.
const element = document.getElementById("screen");
let view = null;
let news = "";
let fitted = { key: null, steps: 0 };
let fitting = null;

const redraws = [
  mount(element, () => [view && (view.game ? game() : screenLobby(view, redraw)), h("p.visually-hidden", { role: "status" }, news)]),
  mount(document.getElementById("bar-tools"), barTools),
  mount(document.getElementById("menu-tools"), () => [firstGameSwitch(redraw), view && h("div.choices", endButtons(view))]),
  redrawSheet,
];

function barTools() {
  const holdsSeats = view?.phase === "playing" && view.seats.some(({ here }) => here);
  return [
    !isAwake() && h("button.button.small", { onclick: wake }, icon("eye"), tr("Stay awake")),
    view?.game && !view.acts && h("a.button.small", { href: "/join#screen" }, icon("hand"), tr("Play on this screen")),
    holdsSeats && h("a.button.small", { href: "/#screen" }, icon("lock"), tr("My cards or coins")),
    view && pauseButton(view),
    voiceButton(),
  ];
}

function redraw() {
  redraws.forEach((each) => each());
  fitSoon();
}

/** Fitting lays the page out many times, so a burst of views or pictures gets one fit, before the next paint. */
function fitSoon() {
  cancelAnimationFrame(fitting);
  fitting = requestAnimationFrame(fit);
}

async function wake() {
  document.documentElement.requestFullscreen?.().catch(() => toast(tr("This browser has no full screen.")));
  await stayAwake();
}

function overflows() {
  return document.body.offsetHeight > innerHeight;
}

/** The largest type at which nothing needs scrolling. Each size that is tried costs a layout, so start from the last. */
function fit() {
  beforeChange();
  const key = `${view?.game?.id} ${view?.phase} ${view?.waiting.kind} ${innerWidth} ${innerHeight}`;
  const largest = Math.max((innerWidth > innerHeight ? 1 : 1.6) * (innerWidth / LINES_ACROSS), SMALLEST_PX);
  const size = (steps) => largest * STEP ** steps;
  const fits = (steps) => {
    const px = size(steps);
    document.documentElement.style.fontSize = `${px}px`;
    for (const saving of SAVINGS) element.classList.toggle(saving, px < CROWDED * largest);
    return !overflows();
  };
  let steps = fitted.steps;
  while (steps > 0 && size(steps - 1) <= SMALLEST_PX) steps--; // The window has become smaller.
  for (let growth = key === fitted.key ? WORTH_GROWING : 1; steps >= growth && fits(steps - growth); growth = 1) steps -= growth;
  while (!fits(steps) && size(steps) > SMALLEST_PX) steps++;
  fitted = { key, steps };
  for (const saving of SAVINGS.filter((each) => element.classList.contains(each))) {
    element.classList.remove(saving);
    element.classList.toggle(saving, overflows());
  }
}

function game() {
  const ctx = context(view, redraw, true);
  const module = gameView(view.game.name, redraw);
  const race = view.game.outcome && finishedRace(ctx, module);
  const footer = h("div.screen-footer", h("section.panel", { "aria-label": tr("Last moves") }, parts.lastMoves(view, LOG_LINES)), joinCode());
  return h(
    "div.screen-columns",
    { key: "game", class: { [`playing-${view.game.name}`]: true, plays: view.acts, "many-seats": view.seats.length > 4 } },
    h("div.stack", moment(ctx, module), fairnessPanel(view.seats), footer),
    race ? h("div.screen-result.stack", race, module?.ending?.(ctx)) : h("section.table", { "aria-label": tr("The table") }, module?.table(ctx)),
    view.acts && bigButtons(ctx),
  );
}

function joinCode() {
  if (!document.body.dataset.code) return null;
  const picture = h("img", { src: "/api/invitation.svg", alt: tr("QR code that joins this table") });
  return h("p.join-code.panel", picture, h("span.visually-hidden", tr("Join code"), " "), h("b.code", document.body.dataset.code));
}

addEventListener("resize", fitSoon);
element.addEventListener("click", fitSoon);
element.addEventListener("toggle", fitSoon, true);
element.addEventListener("load", () => overflows() && fitSoon(), true); // A picture takes its room only once it has arrived.
watch((next) => {
  retireLesson(view, next);
  if (view?.phase !== next.phase) closeSheet();
  view = next;
  news = announce(view, false, redraw) || news;
  redraw();
  showNotice(view);
}, { publicOnly: true });
