// The steps of teaching a ZOOB box, and those of its board: the photo, the spaces and the links between them.

import { icon, mark, pyramid, zoobPiece } from "/static/art.js";
import { colorName } from "/static/colors.js";
import { h } from "/static/dom.js";
import { capitalized, tr, trn } from "/static/i18n.js";
import { cornerEditor } from "/static/teach/corners.js";
import { PAWN_COLORS, ZOOB_COLORS, confirmAnd, faults, lengthField, sources } from "/static/teach/controls.js";
import { edit, page, pictureUrl } from "/static/teach/state.js";
import { discardButton, trialStep } from "/static/teach/trial.js";
import { sign, signShapes } from "./art.js";
import { cardsStep, piecesStep, uncounted } from "./teach-cards.js";

const WIDTH = 1000;
const OTHER_KINDS = { free: tr("space|Free"), take: tr("space|Take"), swap: tr("space|Swap"), safe: "ZOOB", finish: tr("FINISH") };
const own = { chosen: null, from: null, isMoving: false, isZoomed: false };

export const steps = {
  // Translators: the six tabs of teaching a box share one row on a phone, so keep each short.
  Board: { title: tr("tab|Board"), draw: boardStep },
  Spaces: { title: tr("tab|Spaces"), draw: withBoard(spacesStep) },
  Links: { title: tr("tab|Links"), draw: withBoard(linksStep) },
  Pieces: { title: tr("tab|Pieces"), draw: piecesStep },
  Cards: { title: tr("tab|Cards"), draw: cardsStep },
  Trial: { title: tr("tab|Trial"), draw: lastStep },
};

function withBoard(step) {
  return (draft, next) => (draft.board ? step : boardStep)(draft, next);
}

function lastStep(draft) {
  const later = uncounted(draft).length;
  const note = later > 0 && trn("{count} card without counts will be kept under Correct, but not dealt.", "{count} cards without counts will be kept under Correct, but not dealt.", later);
  return trialStep(draft, tr("Lay the board under the camera, and stand each pawn on any space."), note);
}

function boardStep(draft, next) {
  if (!draft.board) {
    const help = tr("Lay the board on a plain table with nothing on it. Get all four corners into the picture, and keep lamps from glaring. An angle is fine.");
    return [h("section.panel.stack", h("h2", tr("Photograph the board")), h("p", help), sources({ at: "board" }, { photo: tr("Take or choose a photo") })), discardButton()];
  }
  const { cut, long_mm } = draft.board;
  const agree = () => confirmAnd(["corners"], next);
  return [
    h("section.panel.stack", h("h2", tr("Are these its corners?")), cornerEditor("board", 0, cut), lengthField(tr("The board's long side, in cm"), long_mm), h("button.button.primary", { onclick: agree }, tr("The corners are right"))),
    h("section.panel.stack", h("p.muted", tr("A new photo starts the board afresh. Cards and pieces stay.")), sources({ at: "board" }, { photo: tr("Another photo"), camera: tr("Table camera"), isMain: false })),
  ];
}

function kindName(kind) {
  if (kind.startsWith("start")) return tr("{Color} START", { color: colorName(kind.slice(6)) });
  return OTHER_KINDS[kind] ?? (capitalized(colorName(kind)) || tr("space|Unknown"));
}

/** A space's kind in the signs and marks that the game's screens use, which need no language. */
function badge(kind) {
  if (!kind) return [h("circle", { r: 23 }), h("text", "?")];
  const [name, color] = kind.split(" ");
  if (ZOOB_COLORS.includes(name)) return [h("circle", { r: 23, style: { fill: `var(--${name})` } }), mark(name, 0, 0, 2.8)];
  return h("g", { transform: "scale(1.55)" }, signShapes(name, color && `var(--${color})`));
}

/** The board with its spaces. `tapped` gets the space under the finger, if there is one, and the place. */
function map(board, { marked, showsLinks, tapped }) {
  const [height, radius] = [WIDTH / board.aspect, board.radius * WIDTH];
  const place = ({ at }) => [at[0] * WIDTH, at[1] * height];
  const places = new Map(board.spaces.map((space) => [space.id, place(space)]));
  const onclick = (event) => {
    const frame = event.currentTarget.getBoundingClientRect();
    const at = [(event.clientX - frame.left) / frame.width, (event.clientY - frame.top) / frame.height].map((share) => Math.min(Math.max(share, 0), 1));
    const apart = (space) => Math.hypot(...place(space).map((value, axis) => value - place({ at })[axis]));
    const [nearest] = [...board.spaces].sort((one, other) => apart(one) - apart(other));
    return tapped(nearest && apart(nearest) < 1.35 * radius ? nearest : null, at);
  };
  const link = (ends) => ["teach-link-edge", "teach-link"].map((name) => h(`polyline.${name}`, { points: ends.map((id) => places.get(id)).join(" ") }));
  const marker = (space) => {
    const onkeydown = (event) => [" ", "Enter"].includes(event.key) && (event.preventDefault(), tapped(space, space.at));
    return h(
      "g.teach-space",
      { key: space.id, role: "button", tabindex: 0, "aria-label": tr("Space {number}: {kind}", { number: space.id, kind: kindName(space.kind) }), "aria-pressed": space.id === marked, onkeydown,
        class: { "cut-off": showsLinks && space.cut_off }, transform: `translate(${place(space)}) scale(${radius / 40})` },
      h("circle.teach-ring-edge", { r: 40 }),
      h("circle.teach-ring", { r: 40 }),
      showsLinks ? h("g.teach-badge", h("circle", { r: 23 }), h("text", space.id)) : h("g.teach-badge", { class: { unknown: !space.kind }, transform: "translate(22 -22)" }, badge(space.kind)),
    );
  };
  return h(
    "div.teach-map",
    { class: { zoomed: own.isZoomed } },
    h("svg", { viewBox: `0 0 ${WIDTH} ${height}`, role: "group", "aria-label": tr("The board"), "data-repeat": true, onclick },
      h("image", { href: pictureUrl(board.cut.picture), width: WIDTH, height, preserveAspectRatio: "none" }),
      showsLinks && board.links.map(link),
      board.spaces.map(marker)),
  );
}

function zoomButton() {
  return h("button.button.small", { "aria-pressed": own.isZoomed, onclick: () => (own.isZoomed = !own.isZoomed) }, tr("Zoom"));
}

function spacesStep({ board, guesses }, next) {
  const unknown = board.spaces.filter((space) => !space.kind);
  const chosen = board.spaces.find((space) => space.id === own.chosen) ?? unknown[0];
  const tapped = async (space, at) => {
    if (own.isMoving && chosen) await edit({ do: "place", space: chosen.id, at });
    else if (space) own.chosen = space.id;
    else if (await edit({ do: "place", at })) own.chosen = page.data.board.spaces.at(-1).id;
    own.isMoving = false;
  };
  const isGuessed = guesses.includes("spaces") && board.spaces.some((space) => space.kind && !space.told);
  const count = unknown.length
    ? [tr("{number} of {total} to go.", { number: unknown.length, total: board.spaces.length })]
    : [trn("{count} space.", "{count} spaces.", board.spaces.length), isGuessed && tr("I filled in those that look alike: does each badge match?")];
  const hint = [...count, tr("Tap a space to correct it, or the board to add one.")].filter(Boolean).join(" ");
  return [
    map(board, { marked: chosen?.id, tapped }),
    h("div.teach-hint", h("p.muted", hint), zoomButton()),
    chosen ? question(board, chosen) : h("button.button.primary", { onclick: () => confirmAnd(["spaces"], next), disabled: !board.spaces.length }, tr("The spaces are right")),
  ];
}

function question(board, space) {
  const radius = board.radius * WIDTH * 1.2;
  const height = WIDTH / board.aspect;
  const viewBox = `${space.at[0] * WIDTH - radius} ${space.at[1] * height - radius} ${2 * radius} ${2 * radius}`;
  const answer = async (change) => (await edit(change)) && (own.chosen = null);
  const option = (kind, art, label) =>
    h("button.button.small", { "aria-label": kindName(kind), "aria-pressed": kind === space.kind, onclick: () => answer({ do: "call", space: space.id, kind }) }, art, label);
  const start = (color) => option(`start ${color}`, pyramid(color), tr("START"));
  return h(
    "section.panel.teach-question",
    h(
      "header",
      h("svg", { viewBox, "aria-hidden": true }, h("image", { href: pictureUrl(board.cut.picture), width: WIDTH, height, preserveAspectRatio: "none" })),
      h("h2", own.isMoving ? tr("Tap its middle") : tr("What is space {number}?", { number: space.id })),
      h("button.button.small.quiet", { "aria-pressed": own.isMoving, onclick: () => (own.isMoving = !own.isMoving) }, tr("a space's marker|Move")),
    ),
    h(
      "div.teach-kinds",
      ZOOB_COLORS.map((color) => option(color, zoobPiece(color), kindName(color))),
      Object.entries(OTHER_KINDS).map(([kind, label]) => option(kind, sign(kind), label)),
      PAWN_COLORS.slice(0, 4).map(start),
      h("button.button.small.danger", { onclick: () => answer({ do: "remove", part: "space", id: space.id }) }, icon("close"), tr("it is not a space of the board|No space")),
    ),
    h("details", h("summary.muted", tr("A START of another color")), h("div.teach-kinds", PAWN_COLORS.slice(4).map(start))),
  );
}

function linksStep({ board }, next) {
  const tapped = (space) => {
    const one = own.from;
    own.from = space && !board.spaces.some(({ id }) => id === one) ? space.id : null;
    if (!space || own.from || one === space.id) return null;
    const isLinked = (links) => links.some((link) => link.includes(one) && link.includes(space.id));
    return edit((draft) => ({ do: "link", one, other: space.id, on: !isLinked(draft.board.links) }));
  };
  const hint = own.from ? tr("Now tap a space that a pawn can step to from {number}.", { number: own.from }) : tr("Each line is one step. Tap two spaces to draw a line, or to rub it out.");
  return [
    map(board, { marked: own.from, showsLinks: true, tapped }),
    h("div.teach-hint", h("p", hint), zoomButton()),
    faults(board.faults),
    h("button.button.primary", { onclick: () => confirmAnd(["links"], next) }, tr("The links are right")),
  ];
}
