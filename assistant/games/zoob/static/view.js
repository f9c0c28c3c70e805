// ZOOB The Game's view. Its players may be six years old, so pictures do the talking.

import { die, icon, trophy, zoobPiece } from "/static/art.js";
import { colorName } from "/static/colors.js";
import { playerName } from "/static/controls.js";
import { h } from "/static/dom.js";
import { tr } from "/static/i18n.js";
import { cameraWatches } from "/static/parts.js";
import { cardFace, effect, emblem, pawn, pieceRow, secretCard, sign, spacePicture, walk } from "./art.js";
import { board, boardWithOnly, isBoardTheControl, ownSecrets, reachable, spaceOf } from "./board.js";
import { FORMS } from "./forms.js";
import { steps } from "./steps.js";

export { emblem };
export const SCORE_UNIT = tr("ZOOBs, then FINISH, then the win");

export function prompt(asked, ctx) {
  return FORMS[asked.kind]?.(asked, ctx);
}

export function stage(ctx) {
  const { phase, claims, shown, winner } = ctx.table;
  const presented = shown[winner ?? claims[0]] ?? pointedCard(ctx);
  if (presented) return h("div.zoob-stage", cardFace(ctx, presented));
  if (!["table", "play"].includes(phase)) return null;
  const building = steps(ctx);
  const onlyBuilds = !ctx.screen && building.length > 0 && ctx.view.seats.every(({ seat, yours }) => !yours || ctx.table.building[seat]);
  return h("div.zoob-stage", { class: { building: building.length > 0, alone: onlyBuilds } }, !onlyBuilds && turnPictures(ctx), building, Object.keys(ctx.game.secrets ?? {}).map((seat) => wishList(ctx, seat)));
}

function pointedCard(ctx) {
  const asked = ctx.game.prompts.find(({ kind }) => kind === "card");
  return asked?.form.cards.find(({ id }) => ctx.cursor(asked, id));
}

/** The die, and then where the pawn can go, or where it went. */
function turnPictures(ctx) {
  const { turn, colors, next } = ctx.table;
  const thrown = h("div.zoob-throw", { key: ctx.table.turns }, die(turn?.roll));
  if (!turn) return h("div.zoob-moment", pawn(colors[next]), thrown);
  const hasButtons = !ctx.screen && ctx.yours(turn.seat) && !cameraWatches(ctx.view);
  // The table screen has the lit board right beside this.
  const ahead = hasButtons || ctx.screen ? [] : reachable(ctx);
  // One of each kind, which leaves room for the board on a phone's first screen.
  const spaces = turn.landing ? [spaceOf(ctx, turn.landing)] : [...new Map(ahead.map((space) => [effect(space, turn), space])).values()];
  const shown = (space) => h("li", { key: space.id }, spacePicture(ctx, space), effect(space, turn));
  return h("div.zoob-moment", pawn(colors[turn.seat]), thrown, spaces.length > 0 && h("ul.zoob-reach.plain", { class: { many: spaces.length > 2 } }, spaces.map(shown)));
}

function wishList(ctx, seat) {
  const { card, missing, to_collect: toCollect, may_finish: mayFinish } = ownSecrets(ctx, seat) ?? {};
  if (!card) return null;
  if (ctx.table.builders.includes(seat)) return [!card.steps && cardFace(ctx, card), gift(ctx, seat)];
  if (!toCollect) return headHome(mayFinish);
  const needsAll = toCollect === Object.values(missing).reduce((sum, count) => sum + count, 0);
  return h("p.zoob-wishes", needsAll ? tr("You need") : tr("You need {number} of these", { number: toCollect }), pieceRow(missing));
}

function gift(ctx, seat) {
  const pieces = ctx.table.gifts[seat];
  return pieces && h("p.zoob-wishes", tr("Your head start, from the box"), pieceRow(pieces));
}

function headHome(mayFinish) {
  return h("p.zoob-wishes", sign("finish"), mayFinish ? tr("You have them all. You may stop on FINISH!") : tr("You have them all. Head for FINISH!"));
}

export function table(ctx) {
  const { mats, box } = ctx.table;
  const supply = Object.entries(box).map(([color, count]) => h("li.count", { key: color }, zoobPiece(color), h("b", count), h("span.visually-hidden", colorName(color))));
  return h(
    "div.zoob-table",
    photo(ctx),
    !isBoardTheControl(ctx) && board(ctx),
    Object.keys(mats).map((seat) => mat(ctx, seat)),
    h("div.zoob-box", h("h2", tr("supply|Box")), supply.length > 0 ? h("ul.counts.plain", supply) : tr("supply|Empty")),
  );
}

export { photo as ending };

function photo({ game, table: state, picture }) {
  return game.photo && h("figure.zoob-photo", h("img", { src: picture(game.photo), alt: tr("The winning creation") }), h("figcaption", h("bdi", state.creation)));
}

function mat(ctx, seat) {
  const { colors, mats, safe, builders, winner } = ctx.table;
  const isUnseen = ctx.view.camera.state === "unsure" && ctx.view.camera.unsure.includes(seat);
  const marks = { called: Boolean(ctx.view.call?.marks.includes(`mat:${seat}`)), active: (winner ?? ctx.game.status.seat) === seat };
  const standing = builders.includes(seat) ? [sign("finish"), winner ? null : tr("player|Building")] : safe.includes(seat) && [sign("safe"), tr("player|Safe")];
  return h(
    "div.zoob-mat",
    { key: seat, class: marks, "data-mat": seat },
    h("h2", colors[seat] && pawn(colors[seat]), playerName(ctx.name(seat)), h("span.mat-number", seat)),
    pieceRow(mats[seat]),
    (standing || isUnseen) && h("p.zoob-tags", standing, isUnseen && h("span.tag.ruling", tr("Can’t see"))),
  );
}

export function seatColors(state) {
  return state.colors;
}

export function secrets(seat, { card, missing, to_collect: toCollect, may_finish: mayFinish }, ctx) {
  const isReady = card && !toCollect && !ctx.table.builders.includes(seat);
  return card && h("div.zoob-secret", cardFace(ctx, card, missing), isReady && headHome(mayFinish));
}

/** A hint as a picture, for a child who cannot read it. */
export function hint({ kind }, value, ctx) {
  if (kind === "move") return spaceOf(ctx, value) && boardWithOnly(ctx, value);
  if (kind !== "trade") return null;
  const [source, take, give] = value.split(":");
  const back = give && [sign("swap"), zoobPiece(give)];
  return h("div.zoob-advice", source !== "box" && [pawn(ctx.table.colors[source]), icon("arrow")], zoobPiece(take), back);
}

export function thingPicture(thing, color) {
  return thing === "pawn" ? pawn(color) : zoobPiece(color);
}

export function placePicture(name, ctx, { thing }) {
  return thing === "pawn" && spacePicture(ctx, spaceOf(ctx, name));
}

/** The spaces that a call is about, which on a phone would lie a screen further down. */
export function called(marks, ctx) {
  return marks.some((mark) => spaceOf(ctx, mark)) && board(ctx);
}

export function illustration(key) {
  if (["move", "paths"].includes(key)) return walk();
  if (key === "own_die") return die(4);
  if (["secret", "paper", "wild", "dealing", "deck", "keep"].includes(key)) return secretCard();
  if (["race", "claim"].includes(key)) return trophy();
  if (["piece", "spares", "early"].includes(key)) return zoobPiece("red");
  if (["turns", "start-of-game"].includes(key)) return pawn("blue");
  return sign({ home: "finish", exact: "finish", must: "swap" }[key] ?? key) ?? (key === "hush" ? icon("lock") : emblem());
}
