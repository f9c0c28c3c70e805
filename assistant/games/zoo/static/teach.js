// Teaching zoo tiles: photos of them, and each tile as the umpire has read it.

import { icon } from "/static/art.js";
import { colorName } from "/static/colors.js";
import { stepper, toggle } from "/static/controls.js";
import { h } from "/static/dom.js";
import { capitalized, listed, tr, trn } from "/static/i18n.js";
import { closeSheet, openSheet } from "/static/sheet.js";
import { cornerEditor } from "/static/teach/corners.js";
import { confirmAnd, faults, field, lengthField, sources } from "/static/teach/controls.js";
import { edit, page, pictureUrl } from "/static/teach/state.js";
import { discardButton, trialStep } from "/static/teach/trial.js";

const EXITS = {
  n1: [25, 0, tr("Path at the top left")],
  n2: [75, 0, tr("Path at the top right")],
  e: [100, 50, tr("Path at the right")],
  s2: [75, 100, tr("Path at the bottom right")],
  s1: [25, 100, tr("Path at the bottom left")],
  w: [0, 50, tr("Path at the left")],
};
const SIDES = [tr("Left half"), tr("Right half")];
const LETTERS = "ABC";
const [USUAL_TILES, USUAL_STARTS] = [25, 4];
const CHECKED_AT_ONCE = 4;

export const steps = {
  Photos: { title: tr("tab|Photos"), draw: photosStep },
  Tiles: { title: tr("tab|Tiles"), draw: tilesStep },
  Trial: { title: tr("tab|Trial"), draw: (draft) => trialStep(draft, tr("Spread the tiles under the camera, all at once or a few at a time.")) },
};

const nameOf = (tile) => tr("Tile {number}", { number: String(tile.id).padStart(2, "0") });
const pathOf = (tile, exit) => tile.paths.findIndex((path) => path.includes(exit));
const guessOf = (tile) => `tile ${tile.id}`;
const lacksStars = (tile) => !tile.start && tile.stars.includes(0);
const mark = (tile, changes) => ({ do: "mark", tile: tile.id, ...changes });

/** `choose` gets the tile as it is when the taps before this one are done, and gives the exit's path or null. */
function join({ id }, exit, choose) {
  return edit((draft) => ({ do: "exit", tile: id, exit, path: choose(draft.tiles.find((tile) => tile.id === id)) }));
}

function photosStep(draft, next) {
  const help = tr("Lay the tiles and the start tiles face up on a plain table, a finger's width apart. Take one photo or several, without glare. An angle is fine.");
  const starts = draft.tiles.filter((tile) => tile.start).length;
  const isShort = draft.tiles.length - starts < USUAL_TILES || starts < USUAL_STARTS;
  const thumb = (tile) => h("img", { key: tile.id, src: pictureUrl(tile.cut.picture), alt: nameOf(tile) });
  return [
    h(
      "section.panel.stack",
      h("h2", draft.tiles.length ? listed([trn("{count} tile", "{count} tiles", draft.tiles.length - starts), trn("{count} start tile", "{count} start tiles", starts)]) : tr("Photograph the tiles")),
      draft.tiles.length ? [h("div.teach-thumbs", draft.tiles.map(thumb)), h("p.muted", tr("The game has {number} tiles, and a start tile for each player.", { number: USUAL_TILES }), isShort && [" ", tr("Are some missing?")])] : h("p", help),
      sources({ at: "tiles" }, { photo: draft.tiles.length ? tr("Photograph more") : tr("Take or choose a photo"), isMain: !draft.tiles.length }),
      draft.tiles.length > 0 && h("button.button.primary", { onclick: next }, tr("That is all of them")),
    ),
    h("section.panel.stack", h("p.muted", tr("If I keep missing a tile, photograph it alone and from close by.")), sources({ at: "tile" }, { photo: tr("Add one tile"), camera: null, isMain: false })),
    !draft.tiles.length && discardButton(),
  ];
}

/** What was guessed comes a few tiles at a time, so that each gets a look. Then all can be corrected. */
function tilesStep(draft, next) {
  const guessed = draft.tiles.filter((tile) => draft.guesses.includes(guessOf(tile)));
  const help = tr("Compare each picture with what I read. A dot marks each place where a path leaves the tile. Tap whatever is wrong.");
  if (guessed.length) {
    const shown = guessed.slice(0, CHECKED_AT_ONCE);
    const isShort = shown.some(lacksStars);
    const agree = () => confirmAnd(shown.map(guessOf), () => scrollTo(0, 0));
    return [
      h("p", h("b", trn("{count} tile to check.", "{count} tiles to check.", guessed.length)), " ", help),
      shown.map((tile) => tileCard(draft, tile)),
      h("button.button.primary", { disabled: isShort, onclick: agree }, isShort ? tr("Stars are missing") : shown.length > 1 ? tr("These are right") : tr("This is right")),
    ];
  }
  return [
    h("section.panel.stack", lengthField(tr("A tile's long side, in cm"), 2 * draft.half_mm), h("button.button.primary", { onclick: () => confirmAnd([], next) }, tr("Go on"))),
    faults(draft.faults),
    draft.tiles.map((tile) => tileCard(draft, tile)),
  ];
}

function face(tile, tapped) {
  const dot = ([exit, [x, y, words]]) => {
    const path = pathOf(tile, exit);
    const sign = path >= 0 && (tile.paths.length > 1 ? "ABCDEF"[path] : icon("check"));
    return h("button.teach-exit", { "aria-label": words, "aria-pressed": path >= 0, style: { left: `${x}%`, top: `${y}%` }, onclick: () => tapped(exit) }, h("span", sign));
  };
  return h("div.teach-face", h("img", { src: pictureUrl(tile.cut.picture), alt: tile.called, loading: "lazy" }), Object.entries(EXITS).map(dot));
}

function half(draft, tile, side) {
  const set = (key, value) => edit(mark(tile, { [key]: SIDES.map((_, at) => (at === side ? value : null)) }));
  const color = ([name, animals]) =>
    h("button.teach-swatch", { "aria-label": tr("{Color}: {animals}", { color: colorName(name), animals }), "aria-pressed": tile.colors[side] === name, style: { "--paint": `var(--${name === "gray" ? "silver" : name})` }, onclick: () => set("colors", name) }, icon("check"));
  const star = (count) =>
    h("button.teach-star", { "aria-label": trn("{count} star", "{count} stars", count), "aria-pressed": tile.stars[side] === count, class: { lit: count <= tile.stars[side] }, onclick: () => set("stars", count) }, tile.stars[side] ? "★" : "☆");
  const counts = Array.from({ length: Math.max(3, tile.stars[side]) }, (_, at) => at + 1);
  const unread = !tile.stars[side];
  return h(
    "div.teach-half",
    { role: "group", "aria-label": SIDES[side], class: { unread } },
    h("div", Object.entries(draft.colors).map(color)),
    h("div", counts.map(star)),
    unread && h("p", tr("How many stars?")),
  );
}

function tileCard(draft, tile) {
  const flip = (exit) => join(tile, exit, (now) => (pathOf(now, exit) < 0 ? 0 : null));
  const bushes = stepper({ label: tr("Bushes"), value: tile.bushes, max: 20, onchange: (count) => edit(({ tiles }) => mark(tile, { bushes: Math.max(0, tiles.find(({ id }) => id === tile.id).bushes + count - tile.bushes) })) });
  return h(
    "section.panel.teach-tile",
    { key: tile.id, "aria-label": nameOf(tile) },
    h(
      "header",
      h("h2", nameOf(tile)),
      tile.start && h("span.tag.you", capitalized(tile.called)),
      draft.twins.flat().includes(tile.id) && h("span.tag.ruling", tr("Twice?")),
      h("button.button.small.quiet", { onclick: () => openSheet(nameOf(tile), () => more(tile.id)) }, tr("options|More")),
    ),
    face(tile, flip),
    toggle({ label: tr("Start tile"), help: tr("It has no stars, and a player begins with it."), checked: tile.start, onchange: (start) => edit(mark(tile, { start })) }),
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
    h("div", h("b", tr("Separate paths")), h("p.muted", tr("Tap a dot until it has its path's letter. Dots with the same letter are joined."))),
    face(tile, cycle),
    field(tr("What to call it"), tile.title, (title) => mark(tile, { title }), { id, placeholder: tile.called, maxlength: 60, dir: "auto" }),
    h("details.fold", h("summary", tr("Cut it out anew")), h("div.stack", cornerEditor("tile", id, tile.cut, 2))),
    h("div.teach-even", h("button.button.danger", { onclick: remove }, tr("Remove it")), h("button.button.primary", { onclick: closeSheet }, tr("Done"))),
  ];
}
