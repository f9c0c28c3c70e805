// The family's boxes, those that are half taught, and their colors.

import { icon } from "../art.js";
import { colorName } from "../colors.js";
import { h } from "../dom.js";
import { gameView } from "../games.js";
import { capitalized, locale, tr } from "../i18n.js";
import { send } from "../live.js";
import { closeSheet, openSheet } from "../sheet.js";
import { PAWN_COLORS, ZOOB_COLORS, askOwner, faults, fileButton, sources } from "./controls.js";
import { bringBack, importBox, openDraft, page } from "./state.js";

const KINDS = {
  pyramid: { label: tr("Pyramids"), help: tr("Spread three or more of this color on a mat, of every size, and nothing else.") },
  zoob: { label: tr("ZOOBs"), help: tr("Spread three or more of this color on a mat, and nothing else."), names: ZOOB_COLORS },
  pawn: { label: tr("A pawn"), help: tr("Stand the pawn on a mat, and nothing else."), names: PAWN_COLORS },
};
const color = { kind: "pyramid", name: "" };

export function overview({ games, boxes, removed, drafts, colors, learned, troubles }) {
  return [
    h("h1", tr("Your boxes")),
    faults(troubles),
    drafts.filter((draft) => boxes.every((box) => box.id !== draft.id)).map(draftCard),
    boxes.map((box) => boxCard(box, drafts.some((draft) => draft.id === box.id && draft.revision))),
    h(
      "section.panel.stack",
      h("h2", tr("Teach me a box")),
      h("p", tr("A few photos, and I can referee with the game that you own. You can stop at any time and go on later.")),
      h("div.teach-games", Object.entries(games).map(newBox)),
      fileButton(".small", tr("Import a box"), ".zip,application/zip", importBox, icon("plus")),
    ),
    colorsPanel(colors),
    learned.length > 0 && learnedPanel(learned),
    Object.keys(removed).length > 0 && h("section.panel.stack", h("h2", tr("Removed boxes")), h("ul.plain", Object.entries(removed).map(versionRow))),
  ];
}

function emblem(game) {
  return h("span.emblem", gameView(game, page.redraw)?.emblem?.());
}

function newBox([game, title]) {
  return h("button.button.game-tile", { onclick: () => openDraft({ do: "begin", game }) }, emblem(game), title);
}

function heading({ game, name }, note) {
  return h("div.teach-box", emblem(game), h("div", h("h2", h("bdi", name)), h("p.muted", note)));
}

function draftCard(draft) {
  return h("section.panel.stack", { key: draft.id }, heading(draft, tr("{game}, half taught", { game: draft.title })), h("a.button.primary", { href: `/teach/${draft.id}` }, tr("Go on teaching")));
}

function versionRow([box, version]) {
  const when = new Date(1000 * version.at).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
  const onclick = () => {
    closeSheet();
    return bringBack(box, version);
  };
  const about = h("div", h("b", h("bdi", version.name)), h("small", version.parts), h("small.muted", tr("Until {date}", { date: when })));
  return h("li.teach-version", about, h("button.button.small", { onclick }, tr("Bring back")));
}

function showVersions({ id, versions }) {
  openSheet(tr("Earlier versions"), () => [
    h("p", tr("The newest is on top. When you bring one back, the box as it is now joins this list.")),
    h("ul.plain", versions.map((version) => versionRow([id, version]))),
  ]);
}

function boxCard(box, isOpen) {
  const about = { game: box.title, parts: box.parts };
  const play = async () => (await send({ do: "choose", game: box.game, box: box.id })) && location.assign("/");
  const drop = () => askOwner(tr("Remove {box}?", { box: box.name }), tr("Games that were played with it stay in the history, and it can be brought back."), { do: "drop", box: box.id });
  return h(
    "section.panel.stack",
    { key: box.id, "aria-label": box.name },
    heading(box, isOpen ? tr("{game}: {parts}, and corrections that are not saved yet", about) : tr("{game}: {parts}", about)),
    h("button.button.primary", { onclick: play }, icon("play"), tr("Play with it")),
    h(
      "div.teach-even",
      box.can_correct && h("button.button.small", { onclick: () => openDraft({ do: "correct", box: box.id }) }, tr("button|Correct")),
      h("a.button.small", { href: `/teach/boxes/${box.id}.zip`, download: true }, tr("Export")),
      h("button.button.small", { onclick: drop }, tr("Remove")),
    ),
    box.versions.length > 0 && h("button.button.small.quiet", { onclick: () => showVersions(box) }, icon("undo"), tr("Earlier versions")),
  );
}

function swatch({ name, kind, paint }) {
  const color = colorName(name);
  const words = { pyramid: tr("{Color} pyramids", { color }), zoob: tr("{Color} ZOOBs", { color }), pawn: tr("{Color} pawn", { color }) };
  return [h("span.teach-paint", { style: { background: paint } }), h("b", words[kind])];
}

function learnedPanel(learned) {
  const onclick = () => askOwner(tr("Forget what I learned in play?"), tr("I may ask about these colors again."), { do: "unlearn" });
  return h(
    "section.panel.stack",
    h("h2", tr("Learned in play")),
    h("p", tr("From your answers and your counts, I know how these look on your table.")),
    h("ul.plain", learned.map((each) => h("li.teach-color", swatch(each)))),
    h("button.button.small", { onclick }, tr("Forget these")),
  );
}

function colorsPanel(colors) {
  const { help, names } = KINDS[color.kind];
  const pick = (kind) => Object.assign(color, { kind, name: KINDS[kind].names?.[0] ?? "" });
  const kindButton = ([kind, { label }]) => h("button.button.small", { "aria-pressed": kind === color.kind, onclick: () => pick(kind) }, label);
  const setName = (event) => (color.name = event.target.value);
  const name = names
    ? h("label.field", tr("a piece or pawn, for a color|Plays for"), h("select", { value: color.name, onchange: setName }, names.map((each) => h("option", { value: each }, capitalized(colorName(each))))))
    : h("label.field", tr("The color's name"), h("input", { value: color.name, oninput: setName, maxlength: 16, placeholder: tr("example of a color|pink"), autocapitalize: "none", autocomplete: "off" }));
  const row = ({ name, kind, paint }) =>
    h(
      "li.teach-color",
      swatch({ name, kind, paint }),
      h("button.button.quiet.small", { "aria-label": tr("Forget {color}", { color: colorName(name) }), onclick: () => askOwner(tr("Forget {color}?", { color: colorName(name) }), tr("You can teach it again at any time."), { do: "forget", kind, name }) }, icon("close")),
    );
  const isTaught = color.kind !== "pawn" && colors.some(({ kind }) => kind === color.kind);
  return h(
    "section.panel.stack",
    h("h2", tr("Teach me a color")),
    h("p", tr("For pink pyramids, faded ZOOBs or other pawns.")),
    colors.length > 0 && h("ul.plain", colors.map(row)),
    h("div.teach-even", Object.entries(KINDS).map(kindButton)),
    name,
    h("p.muted", help),
    sources(() => ({ at: "color", ...color }), { photo: tr("Show a photo of the mat"), camera: tr("Look at the mat"), cameraFirst: true }),
    isTaught && [
      h("p.muted", tr("To try it, mix all your colors on the mats and let me count.")),
      sources({ at: "mats", kind: color.kind }, { photo: tr("Count a photo"), camera: tr("Count the mats"), isMain: false, cameraFirst: true }),
    ],
  );
}
