// The table screen, for a tablet or TV: public state only, as large as it fits.

import { icon } from "./art.js";
import { isAwake, stayAwake } from "./awake.js";
import { h, mount } from "./dom.js";
import { context, gameView } from "./games.js";
import { lesson, retireLesson } from "./lessons.js";
import { showNotice, toast, watch } from "./live.js";
import { notes, pieceCounts, seatList } from "./lobby.js";
import * as parts from "./parts.js";
import { panelChoices, shownChoices } from "./prompts.js";
import { finishedRace } from "./race.js";
import { announce, voiceButton } from "./sound.js";
import { firstGameSwitch } from "./tools.js";

const LOG_LINES = 3;
const LINES_ACROSS = 46; // The type's size as a share of the width, before it shrinks to fit the height.
const SMALLEST_PX = 14;
const WORTH_GROWING = 1.12; // The type grows back only when it can grow this much, so it does not jitter.
const element = document.getElementById("screen");
let view = null;
let news = "";
let fitted = { key: null, px: 0 };
let fitting = null;

const redraws = [
  mount(element, () => [view && (view.game ? game() : lobby()), h("p.visually-hidden", { role: "status" }, news)]),
  mount(document.getElementById("bar-tools"), () => [!isAwake() && h("button.button.small.primary", { onclick: wake }, icon("eye"), "Stay awake"), voiceButton()]),
  mount(document.getElementById("menu-tools"), () => firstGameSwitch(redraw)),
];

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
  document.documentElement.requestFullscreen?.().catch(() => toast("This browser has no full screen."));
  await stayAwake();
}

/** Shrink the type until nothing needs scrolling. One crowded moment does not keep it small. */
function fit() {
  const key = `${view?.game?.id} ${view?.phase} ${view?.call?.kind} ${innerWidth} ${innerHeight}`;
  const largest = Math.max((innerWidth > innerHeight ? 1 : 1.6) * (innerWidth / LINES_ACROSS), SMALLEST_PX);
  const fits = (px) => {
    document.documentElement.style.fontSize = `${px}px`;
    return document.body.offsetHeight <= innerHeight;
  };
  const grown = fitted.px * WORTH_GROWING;
  if (key !== fitted.key || (grown <= largest && fits(grown))) fitted = { key, px: largest };
  while (!fits(fitted.px) && fitted.px > SMALLEST_PX) fitted.px *= 0.96;
}

function lobby() {
  const { title } = view.lobby.games.find((each) => each.name === view.lobby.game);
  const emblem = h("span.emblem", gameView(view.lobby.game, redraw)?.emblem?.());
  return h(
    "div.screen-columns",
    { key: "lobby" },
    h("section.panel.stack.screen-welcome", h("h1", "Come and play!"), parts.invitation()),
    h("section.panel.stack", h("div.greeting", emblem, h("h2", title)), seatList(view), pieceCounts(view.lobby), notes(view.lobby)),
  );
}

function game() {
  const ctx = context(view, redraw, true);
  const module = gameView(view.game.name, redraw);
  const race = view.game.outcome && finishedRace(ctx, module);
  const footer = h("div.screen-footer", h("section.panel", { "aria-label": "Last moves" }, parts.lastMoves(view, LOG_LINES)), joinCode());
  return h(
    "div.screen-columns",
    { key: "game", class: { [`playing-${view.game.name}`]: true, "many-seats": view.seats.length > 4 } },
    h("div.stack", moment(ctx, module), footer),
    race ? h("div.screen-result.stack", race, module?.ending?.(ctx)) : h("section.table", { "aria-label": "The table" }, module?.table(ctx)),
  );
}

function joinCode() {
  if (!document.body.dataset.code) return null;
  const picture = h("img", { src: "/api/invitation.svg", alt: "QR code that joins this table" });
  return h("p.join-code.panel", picture, h("span.visually-hidden", "Join code "), h("b.code", document.body.dataset.code));
}

function moment(ctx, module) {
  const { call } = view;
  if (view.game.outcome) return parts.winner(ctx, call && parts.callPanel(call, shownChoices(call, ctx)));
  if (view.game.paused) return [call?.kind === "consent" && parts.callPanel(call, shownChoices(call, ctx)), parts.paused()];
  const isCalled = call && call.kind !== "doubt";
  const { text } = view.game.status;
  return [
    isCalled && parts.callPanel(call, shownChoices(call, ctx)),
    h(
      "section.turn.panel.stack",
      h("div.spread", parts.whoseTurn(ctx, false), parts.cameraChip(view.camera)),
      h("h1", { class: { long: isCalled || text.length > 60 } }, text),
      !isCalled && [parts.todo(view), call && h("p.advice", icon("eye"), call.text), parts.stage(ctx, module), panelChoices(ctx, module), lesson(ctx, module)],
    ),
  ];
}

addEventListener("resize", fitSoon);
element.addEventListener("load", fitSoon, true); // A picture takes its room only once it has arrived.
watch((next) => {
  retireLesson(view, next);
  view = next;
  news = announce(view, false, redraw) || news;
  redraw();
  showNotice(view);
}, { publicOnly: true });
