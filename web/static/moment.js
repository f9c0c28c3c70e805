// The top of every page in a game: what the table waits for, and this device's main control. The referee names both.

import { drawing, icon, piece, trophy } from "./art.js";
import { playerName, playerPicture } from "./controls.js";
import { h } from "./dom.js";
import { tr } from "./i18n.js";
import { helpButton, lesson, ruleNow, whyButton } from "./lessons.js";
import { send } from "./live.js";
import { myMatButton } from "./my-mat.js";
import { cameraChip } from "./parts.js";
import { placeQuestion } from "./places.js";
import { choiceButtons, isOnBigButton, isShared, mainControls, otherControls, pointedChoice } from "./prompts.js";
import { claimButton, leaveButton } from "./tools.js";

const CALL_TITLES = { foul: tr("Hold on!"), question: tr("A question"), consent: tr("Is that all right?"), doubt: tr("I cannot quite see") };
const CONFETTI = ["red", "blue", "green", "purple", "orange", "cyan"];
const LONG_HEADLINE = 44;
const MOST_PIECES_DRAWN = 3;
const BOX = "M4 10h16v10H4zM4 10L1.5 5.5M20 10l2.5-4.5M10 14h4";
const CENTER = "M12 3a9 9 0 100 18 9 9 0 000-18M12 9a3 3 0 100 6 3 3 0 000-6";

/** The panels, of which the first has the headline. */
export function moment(ctx, module) {
  const { view, game } = ctx;
  const { kind } = view.waiting;
  const call = view.call && callPanel(ctx, module);
  if (kind === "call") return [call, !(game.outcome || game.paused) && turnPanel(ctx, module)];
  return [{ over: winner, paused, pieces: piecesPanel, prompt: turnPanel }[kind](ctx, module), !game.paused && call];
}

/** The headline, and under it the news that matters. */
function headline({ waiting: { text }, news }) {
  return [
    h("h1", { tabindex: -1, class: { long: text.length > LONG_HEADLINE } }, text),
    news.some((line) => line.text !== text) && h("p.news", news.map((line) => line.text).filter((line) => line !== text).join(" ")),
  ];
}

function turnPanel(ctx, module) {
  const { view, game } = ctx;
  const leads = view.waiting.kind === "prompt";
  const todo = view.todo.filter((line) => line !== view.waiting.text);
  const picture = (leads || !ctx.screen) && module?.stage?.(ctx);
  const help = !ctx.screen && helpButton(ctx, module);
  const absence = view.waiting.note && [h("p.advice", icon("warning"), view.waiting.note), !ctx.screen && h("div.choices", claimButton(), view.acts && leaveButton())];
  const others = otherControls(ctx, module);
  if (ctx.screen && !leads) return others.length > 0 && h("section.panel.stack", others);
  return h(
    "section.turn.panel.stack",
    { key: "turn", class: { yours: leads && Boolean(view.main) }, "aria-label": tr("This turn") },
    h("div.spread.turn-head", whose(ctx), view.camera.state !== "none" && cameraChip(view.camera), help),
    leads ? headline(view) : h("h2", game.status.text),
    !view.main && absence,
    todo.length > 0 && h("ul.todo.plain", todo.map((line) => h("li", icon("arrow"), line))),
    view.camera.state === "trouble" && h("p.advice", icon("warning"), view.camera.text),
    leads && (lesson(ctx, module) ?? ruleNow(game.status.rule, module)),
    picture && h("div.stage", picture),
    mainControls(ctx, module),
    pointedChoice(ctx),
    view.main && absence,
    others,
    view.checking && h("p.checking", icon("eye"), tr("Taking a look…")),
    !ctx.screen && myMatButton(ctx),
  );
}

/** A phone that goes round names the player who should hold it. */
function whose({ view, name, screen }) {
  const seat = !screen && view.main?.seat;
  const picture = (of) => playerPicture(view.seats.find((each) => each.seat === of));
  if (seat && !isShared(view) && view.seats.some((each) => each.seat === seat && each.yours)) return h("span.whose", picture(seat), tr("Your turn"));
  const [first, ...more] = seat ? [seat] : view.waiting.seats;
  return h("span.whose", first && !more.length ? [picture(first), h("span", tr("{name}’s turn", { name: playerName(name(first)) }))] : tr("whose turn|Everyone"));
}

/** A call with its steps, a picture of the place, the answers and the rule. */
export function callPanel(ctx, module) {
  const { view, view: { call } } = ctx;
  const leads = view.waiting.kind === "call" && ctx.game;
  const place = !ctx.screen && !call.place && module?.called?.(call.marks, ctx);
  return h(
    "section.call.panel.stack",
    { key: call.id, class: call.kind, "aria-label": tr("The umpire's call") },
    h("div.call-head", h("img", { src: "/static/icon.svg", alt: "" }), h("h2", CALL_TITLES[call.kind]), ctx.game && !ctx.screen && !call.place && whyButton(ctx, module, call)),
    leads ? headline(view) : h("p.call-text", call.text),
    leads && ruleNow(call.rule, module),
    h("div.stack", { "data-main": view.main?.kind === "call" }, steps(call, ctx, module), place && h("div.call-picture", place), call.place ? placeQuestion(call, ctx) : call.yours && choiceButtons(call, ctx)),
  );
}

function piecesPanel(ctx, module) {
  const { pieces, main, log } = ctx.view;
  const isMain = Boolean(main) && !isOnBigButton(ctx);
  return h(
    "section.call.pieces.panel.stack",
    { key: pieces.id, "aria-label": tr("Pieces to move") },
    headline(ctx.view),
    !ctx.view.news.length && h("p", log.at(-1)?.text),
    h("div.stack", { "data-main": isMain }, steps(pieces, ctx, module), isMain && choiceButtons(pieces, ctx, true)),
  );
}

function steps({ steps: sentences, moves }, ctx, module) {
  const step = (sentence, at) => h("li", h("div", moves[at] && movePicture(moves[at], ctx, module), sentence));
  return sentences.length > 0 && h("ol.steps.plain", { class: { many: sentences.length > 2 } }, sentences.map(step));
}

/** From where, what, and to where, for those who cannot read. Its words are drawn by the style sheet. */
function movePicture(move, ctx, module) {
  const areFew = Object.values(move.pieces).reduce((sum, count) => sum + count, 0) <= MOST_PIECES_DRAWN;
  const thing = ([name, count]) => {
    const picture = () => module?.thingPicture?.(move.thing, name, ctx) ?? piece(ctx.table.pieces, name);
    return h("span", areFew || count === 1 ? Array.from({ length: count }, picture) : [h("b", { "data-words": count }), picture()]);
  };
  const outline = (d) => drawing("icon", "0 0 24 24", null, h("path", { d }));
  const place = (name) => {
    if (name === null) return outline(BOX);
    const own = module?.placePicture?.(name, ctx, move);
    if (own || name === "center") return own || h("span.move-mat", outline(CENTER));
    return h("span.move-mat", h("span.mat-number", { "data-words": name }), h("bdi", { "data-words": ctx.name(name) }));
  };
  const things = h("span.move-things", Object.entries(move.pieces).map(thing));
  return h("div.move", { "aria-hidden": true }, move.from === move.to ? things : [place(move.from), things, icon("arrow"), place(move.to)]);
}

function winner({ view, game, screen }) {
  const scrap = (_, at) => h("i", { style: { "--at": at, background: `var(--${CONFETTI[at % CONFETTI.length]})` } });
  const button = (style, command, ...label) => h(`button.button${style}`, { onclick: () => send({ do: command, game: game.id }) }, label);
  return h(
    "section.winner.panel.stack",
    h("div.confetti", Array.from({ length: 18 }, scrap)),
    trophy(),
    h("h1", { tabindex: -1 }, game.outcome.text),
    view.acts ? [button(".primary.big", "rematch", icon("clockwise"), tr("Play again")), button("", "end", tr("Change players or game"))] : !screen && claimButton(),
  );
}

function paused({ view }) {
  const playOn = h("button.button.primary.big", { onclick: () => send({ do: "pause", on: false }) }, icon("play"), tr("Play on"));
  return h("section.paused.panel.stack", icon("pause"), headline(view), view.main && h("div.stack", { "data-main": true }, playOn));
}
