// A player's or watcher's page: the lobby, or the game with whose turn it is at the top.

import { h, mount } from "./dom.js";
import { fairnessPanel } from "./fairness.js";
import { context, gameView } from "./games.js";
import { tr } from "./i18n.js";
import { retireLesson } from "./lessons.js";
import { showNotice, watch } from "./live.js";
import { lobbyPage, seatRequest } from "./lobby.js";
import { moment } from "./moment.js";
import * as parts from "./parts.js";
import { hideSecrets, isShared, mainPrompt, secretPanels } from "./prompts.js";
import { finishedRace } from "./race.js";
import { closeSheet, redrawSheet } from "./sheet.js";
import { announce } from "./sound.js";
import { barTools, claimButton, menuTools } from "./tools.js";

const LOG_LINES = 6;
const NEAR_TOP_PX = 64; // The bar and a margin. A page that has the game further down, such as the demo, keeps its place.

/** Draw the table into `element`, and keep it current. */
export function mountPlay(element) {
  let view = null;
  let news = "";
  const redraw = () => redraws.forEach((each) => each());
  const page = () => (view.game ? gamePage(context(view, redraw), gameView(view.game.name, redraw)) : [seatRequest(view), lobbyPage(view, redraw)]);
  const redraws = [
    mount(element, () => [view && page(), h("p.visually-hidden", { role: "status" }, news)]),
    mount(document.getElementById("bar-tools"), () => view && barTools(view)),
    mount(document.getElementById("menu-tools"), () => view && menuTools(view, redraw)),
    redrawSheet,
  ];
  element.classList.add("play");
  document.addEventListener("visibilitychange", () => hideSecrets(redraw));
  watch((next) => {
    const before = view;
    view = next;
    retireLesson(before, view);
    if (turnOf(before) !== turnOf(view)) hideSecrets();
    const isYours = view.main?.kind === "prompt";
    news = announce(view, isYours, redraw) || news;
    document.title = `${isYours ? tr("Your turn") : (view.game?.title ?? tr("heading|Set up"))} · Umpire`;
    const hadFocus = element.contains(document.activeElement);
    redraw();
    // A control that was just used is often gone, and the keyboard must not be sent back to the top of the page.
    if (hadFocus && !element.contains(document.activeElement)) element.querySelector("h1")?.focus({ preventScroll: true });
    showNotice(view);
    if (before && before.phase !== view.phase) closeSheet();
    if (before && needsAttention(before, view) && element.getBoundingClientRect().top < NEAR_TOP_PX) scrollTo({ top: 0 });
  });
}

/** Changes whenever a shared device may change hands. */
function turnOf(view) {
  return `${view?.main?.id} ${view?.waiting.kind} ${view?.waiting.seats}`;
}

function needsAttention(before, view) {
  const hasNewTask = view.main && view.main.id !== before.main?.id;
  return before.phase !== view.phase || hasNewTask || (view.waiting.kind !== before.waiting.kind && view.waiting.kind !== "prompt");
}

function gamePage(ctx, module) {
  const { view, game } = ctx;
  const panel = (title, ...content) => h("section.panel", { key: title }, h("h2.small-title", title), content);
  const back = location.hash === "#screen" && h("a.button", { href: "/screen", class: { primary: !mainPrompt(view)?.secret } }, tr("Back to the table screen"));
  const secrets = game.outcome ? [] : secretPanels(ctx, module).filter(Boolean);
  // A phone that goes round has its holder's secret right under the controls.
  const isInHand = ({ key }) => isShared(view) && key === view.main?.seat && !mainPrompt(view).secret;
  return h(
    "div.columns",
    { key: game.id },
    h("div.stack", back, back && !mainPrompt(view)?.secret && secrets, moment(ctx, module), !back && secrets.filter(isInHand), game.outcome && finishedRace(ctx, module)),
    h("div.stack.board", fairnessPanel(view.seats), h("section.table", { "aria-label": tr("The table") }, module?.table(ctx)), !back && secrets.filter((each) => !isInHand(each))),
    h(
      "div.stack",
      panel(tr("Last moves"), parts.lastMoves(view, LOG_LINES), h("a.more", { href: `/history/${game.id}` }, tr("Step through the game"))),
      view.camera.state !== "none" && panel(tr("Camera"), parts.cameraReport(view.camera), h("a.more", { href: "/camera" }, tr("See what I see"))),
      !view.acts && panel(tr("You are watching"), h("p", tr("Are you one of the players, on a new phone?")), claimButton()),
    ),
  );
}
