// A player's or watcher's page: the lobby, or the game with whose turn it is at the top.

import { icon } from "./art.js";
import { h, mount } from "./dom.js";
import { context, gameView } from "./games.js";
import { helpButton, lesson, newRule, retireLesson, ruleLink, whyButton } from "./lessons.js";
import { send, showNotice, watch } from "./live.js";
import { lobbyPage } from "./lobby.js";
import { myMatButton } from "./my-mat.js";
import * as parts from "./parts.js";
import { choiceButtons, isShared, panelChoices, pressingPrompts, promptPanels, secretPanels, shownChoices } from "./prompts.js";
import { finishedRace } from "./race.js";
import { closeSheet, redrawSheet } from "./sheet.js";
import { announce } from "./sound.js";
import { barTools, claimButton, mayAct, menuTools } from "./tools.js";

const LOG_LINES = 6;
const NEAR_TOP_PX = 64; // The bar and a margin. A page that has the game further down, such as the demo, keeps its place.

/** Draw the table into `element`, and keep it current. */
export function mountPlay(element) {
  let view = null;
  let news = "";
  const redraw = () => redraws.forEach((each) => each());
  const page = () => (view.game ? gamePage(context(view, redraw), gameView(view.game.name, redraw)) : [lobbyRequest(view), lobbyPage(view, redraw)]);
  const redraws = [
    mount(element, () => [view && page(), h("p.visually-hidden", { role: "status" }, news)]),
    mount(document.getElementById("bar-tools"), () => view && barTools(view)),
    mount(document.getElementById("menu-tools"), () => view && menuTools(view, redraw)),
    redrawSheet,
  ];
  element.classList.add("play");
  watch((next) => {
    const before = view;
    view = next;
    retireLesson(before, view);
    const isYours = isYourMove(view, redraw);
    news = announce(view, isYours, redraw) || news;
    document.title = `${isYours ? "Your turn" : (view.game?.title ?? "Set up")} · Umpire`;
    const hadFocus = element.contains(document.activeElement);
    redraw();
    // A control that was just used is often gone, and the keyboard must not be sent back to the top of the page.
    if (hadFocus && !element.contains(document.activeElement)) element.querySelector("h1")?.focus({ preventScroll: true });
    showNotice(view);
    if (before && before.phase !== view.phase) closeSheet();
    if (before && needsAttention(before, view) && element.getBoundingClientRect().top < NEAR_TOP_PX) scrollTo({ top: 0 });
  });
}

function isYourMove(view, redraw) {
  if (!view.game || view.game.paused) return false;
  return pressingPrompts(context(view, redraw), gameView(view.game.name, redraw)).length > 0;
}

function needsAttention(before, view) {
  const isCalled = view.call && view.call.kind !== "doubt" && view.call.id !== before.call?.id;
  return before.phase !== view.phase || isCalled || before.game?.paused !== view.game?.paused;
}

/** Before a game, the only call is a request for somebody's seat. */
function lobbyRequest({ call }) {
  const answers = { cursor: () => false, answer: ({ id }, value) => send({ do: "answer", prompt: id, value }) };
  return call && h("div.above-columns", parts.callPanel(call, call.yours && choiceButtons(call, answers, false)));
}

function gamePage(ctx, module) {
  const { view, game } = ctx;
  const { rule } = game.status;
  const call = view.call && (!game.paused || view.call.kind === "consent") && parts.callPanel(view.call, callAnswers(ctx, module), module?.called?.(view.call.marks, ctx));
  const isGentle = view.call?.kind === "doubt";
  const panel = (title, ...content) => h("section.panel", { key: title }, h("h2.small-title", title), content);
  return h(
    "div.columns",
    { key: game.id },
    h("div.stack", !isGentle && call, moment(ctx, module), isGentle && call, game.outcome && finishedRace(ctx, module)),
    h("div.stack.board", h("section.table", { "aria-label": "The table" }, module?.table(ctx)), !game.outcome && secretPanels(ctx, module)),
    h(
      "div.stack",
      rule && !game.outcome && !newRule(view) && panel("The rule right now", parts.ruleText(rule, module), ruleLink(ctx, rule)),
      panel("Last moves", parts.lastMoves(view, LOG_LINES), h("a.more", { href: `/history/${game.id}` }, "Step through the game")),
      panel("Camera", parts.cameraReport(view.camera), view.camera.state !== "none" && h("a.more", { href: "/camera" }, "See what I see")),
      !mayAct(view) && panel("You are watching", h("p", "Are you one of the players, on a new phone?"), claimButton(view)),
    ),
  );
}

function moment(ctx, module) {
  const { view, game } = ctx;
  const button = (style, command, ...label) => mayAct(view) && h(`button.button${style}`, { onclick: () => send(command) }, label);
  if (game.outcome) {
    return parts.winner(ctx, [
      button(".primary.big", { do: "rematch", game: game.id }, icon("clockwise"), "Play again"),
      button("", { do: "end", game: game.id }, "Change players or game"),
      !mayAct(view) && claimButton(view),
    ]);
  }
  if (game.paused) return parts.paused(button(".primary.big", { do: "pause", on: false }, icon("play"), "Play on"));
  return turnPanel(ctx, module);
}

function turnPanel(ctx, module) {
  const { view, game } = ctx;
  const [first] = pressingPrompts(ctx, module);
  const isYours = Boolean(first) && !isShared(view);
  // The status speaks to the whole table, and each player wants to read their own task.
  const isAnnounced = first?.seat === game.status.seat && game.status.text.includes(first.text);
  const headline = isYours && first.seat && !isAnnounced ? first.text : game.status.text;
  return h(
    "section.turn.panel.stack",
    { class: { yours: Boolean(first) }, "aria-label": "This turn" },
    h("div.spread", parts.whoseTurn(ctx, isYours && first.seat), parts.cameraChip(view.camera)),
    h("h1", { tabindex: -1, class: { long: headline.length > 60 } }, headline),
    parts.todo(view),
    parts.stage(ctx, module),
    promptPanels(ctx, module, headline),
    panelChoices(ctx, module),
    lesson(ctx, module),
    h("div.helpers", helpButton(ctx, module), myMatButton(ctx)),
  );
}

function callAnswers(ctx, module) {
  const { call } = ctx.view;
  return [
    call.yours ? call.choices.length > 0 && choiceButtons(call, ctx, false) : shownChoices(call, ctx),
    whyButton(ctx, module, call),
  ];
}
