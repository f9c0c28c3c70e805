// Teaching zoo tiles: photos of them, and each tile as the umpire has read it.

import { icon } from "/static/art.js";
import { capitalized, stepper, toggle } from "/static/controls.js";
import { h } from "/static/dom.js";
import { closeSheet, openSheet } from "/static/sheet.js";
import { cornerEditor } from "/static/teach/corners.js";
import { confirmAnd, counted, faults, field, lengthField, sources } from "/static/teach/controls.js";
import { edit, page, pictureUrl } from "/static/teach/state.js";
import { discardButton, trialStep } from "/static/teach/trial.js";

const EXITS = { n1: [25, 0, "top left"], n2: [75, 0, "top right"], e: [100, 50, "right"], s2: [75, 100, "bottom right"], s1: [25, 100, "bottom left"], w: [0, 50, "left"] };
const SIDES = ["Left", "Right"];
const LETTERS = "ABC";
const [USUAL_TILES, USUAL_STARTS] = [25, 4];
const CHECKED_AT_ONCE = 4;

export const steps = { Photos: photosStep, Tiles: tilesStep, Trial: (draft) => trialStep(draft, "Spread the tiles under the camera, all at once or a few at a time.") };

const nameOf = (tile) => `Tile ${String(tile.id).padStart(2, "0")}`;
const pathOf = (tile, exit) => tile.paths.findIndex((path) => path.includes(exit));
const guessOf = (tile) => `tile ${tile.id}`;
const lacksStars = (tile) => !tile.start && tile.stars.includes(0);
const mark = (tile, changes) => ({ do: "mark", tile: tile.id, ...changes });

/** `choose` gets the tile as it is when the taps before this one are done, and gives the exit's path or null. */
function join({ id }, exit, choose) {
  return edit((draft) => ({ do: "exit", tile: id, exit, path: choose(draft.tiles.find((tile) => tile.id === id)) }));
}

function photosStep(draft, next) {
  const help = "Lay the tiles and the start tiles face up on a plain table, a finger's width apart. Take one photo or several, without glare. An angle is fine.";
  const starts = draft.tiles.filter((tile) => tile.start).length;
  const isShort = draft.tiles.length - starts < USUAL_TILES || starts < USUAL_STARTS;
  const thumb = (tile) => h("img", { key: tile.id, src: pictureUrl(tile.cut.picture), alt: nameOf(tile) });
  return [
    h(
      "section.panel.stack",
      h("h2", draft.tiles.length ? `${counted(draft.tiles.length - starts, "tile")} and ${counted(starts, "start tile")}` : "Photograph the tiles"),
      draft.tiles.length ? [h("div.teach-thumbs", draft.tiles.map(thumb)), h("p.muted", `The game has ${USUAL_TILES} tiles, and a start tile for each player.`, isShort && " Are some missing?")] : h("p", help),
      sources({ at: "tiles" }, { photo: draft.tiles.length ? "Photograph more" : "Take or choose a photo", isMain: !draft.tiles.length }),
      draft.tiles.length > 0 && h("button.button.primary", { onclick: next }, "That is all of them"),
    ),
    h("section.panel.stack", h("p.muted", "If I keep missing a tile, photograph it alone and from close by."), sources({ at: "tile" }, { photo: "Add one tile", camera: null, isMain: false })),
    !draft.tiles.length && discardButton(),
  ];
}

/** What was guessed comes a few tiles at a time, so that each gets a look. Then all can be corrected. */
function tilesStep(draft, next) {
  const guessed = draft.tiles.filter((tile) => draft.guesses.includes(guessOf(tile)));
  const help = "Compare each picture with what I read. A dot marks each place where a path leaves the tile. Tap whatever is wrong.";
  if (guessed.length) {
    const shown = guessed.slice(0, CHECKED_AT_ONCE);
    const isShort = shown.some(lacksStars);
    const agree = () => confirmAnd(shown.map(guessOf), () => scrollTo(0, 0));
    return [
      h("p", h("b", `${counted(guessed.length, "tile")} to check. `), help),
      shown.map((tile) => tileCard(draft, tile)),
      h("button.button.primary", { disabled: isShort, onclick: agree }, isShort ? "Stars are missing" : shown.length > 1 ? "These are right" : "This is right"),
    ];
  }
  return [
    h("section.panel.stack", lengthField("A tile's long side, in cm", 2 * draft.half_mm), h("button.button.primary", { onclick: () => confirmAnd([], next) }, "Go on")),
    faults(draft.faults),
    draft.tiles.map((tile) => tileCard(draft, tile)),
  ];
}

function face(tile, tapped) {
  const dot = ([exit, [x, y, words]]) => {
    const path = pathOf(tile, exit);
    const sign = path >= 0 && (tile.paths.length > 1 ? "ABCDEF"[path] : icon("check"));
    return h("button.teach-exit", { "aria-label": `Path at the ${words}`, "aria-pressed": path >= 0, style: { left: `${x}%`, top: `${y}%` }, onclick: () => tapped(exit) }, h("span", sign));
  };
  return h("div.teach-face", h("img", { src: pictureUrl(tile.cut.picture), alt: tile.called, loading: "lazy" }), Object.entries(EXITS).map(dot));
}

function half(draft, tile, side) {
  const set = (key, value) => edit(mark(tile, { [key]: SIDES.map((_, at) => (at === side ? value : null)) }));
  const color = ([name, animals]) =>
    h("button.teach-swatch", { "aria-label": `${capitalized(name)}: ${animals}`, "aria-pressed": tile.colors[side] === name, style: { "--paint": `var(--${name === "gray" ? "silver" : name})` }, onclick: () => set("colors", name) }, icon("check"));
  const star = (count) =>
    h("button.teach-star", { "aria-label": counted(count, "star"), "aria-pressed": tile.stars[side] === count, class: { lit: count <= tile.stars[side] }, onclick: () => set("stars", count) }, tile.stars[side] ? "★" : "☆");
  const counts = Array.from({ length: Math.max(3, tile.stars[side]) }, (_, at) => at + 1);
  const unread = !tile.stars[side];
  return h(
    "div.teach-half",
    { role: "group", "aria-label": `${SIDES[side]} half`, class: { unread } },
    h("div", Object.entries(draft.colors).map(color)),
    h("div", counts.map(star)),
    unread && h("p", "How many stars?"),
  );
}

function tileCard(draft, tile) {
  const flip = (exit) => join(tile, exit, (now) => (pathOf(now, exit) < 0 ? 0 : null));
  const bushes = stepper({ label: "Bushes", value: tile.bushes, max: 20, onchange: (count) => edit(({ tiles }) => mark(tile, { bushes: Math.max(0, tiles.find(({ id }) => id === tile.id).bushes + count - tile.bushes) })) });
  return h(
    "section.panel.teach-tile",
    { key: tile.id, "aria-label": nameOf(tile) },
    h(
      "header",
      h("h2", nameOf(tile)),
      tile.start && h("span.tag.you", capitalized(tile.called)),
      draft.twins.flat().includes(tile.id) && h("span.tag.ruling", "Twice?"),
      h("button.button.small.quiet", { onclick: () => openSheet(nameOf(tile), () => more(tile.id)) }, "More"),
    ),
    face(tile, flip),
    toggle({ label: "Start tile", help: "It has no stars, and a player begins with it.", checked: tile.start, onchange: (start) => edit(mark(tile, { start })) }),
    !tile.start && [h("div.teach-halves", half(draft, tile, 0), half(draft, tile, 1)), bushes],
  );
}

function more(id) {
  const tile = page.data.tiles.find((each) => each.id === id);
  if (!tile) return null;
  const cycle = (exit) => join(tile, exit, (now) => {
    const path = pathOf(now, exit);
    const isLast = path === LETTERS.length - 1 || (path === now.paths.length - 1 && now.paths[path]?.length === 1);
    return isLast ? null : path + 1;
  });
  const remove = async () => (await edit({ do: "remove", part: "tile", id })) && closeSheet();
  return [
    h("div", h("b", "Separate paths"), h("p.muted", "Tap a dot until it has its path's letter. Dots with the same letter are joined.")),
    face(tile, cycle),
    field("What to call it", tile.title, (title) => mark(tile, { title }), { id, placeholder: tile.called, maxlength: 60, dir: "auto" }),
    h("details.fold", h("summary", "Cut it out anew"), h("div.stack", cornerEditor("tile", id, tile.cut, 2))),
    h("div.teach-even", h("button.button.danger", { onclick: remove }, "Remove it"), h("button.button.primary", { onclick: closeSheet }, "Done")),
  ];
}
