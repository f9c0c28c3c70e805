// Teaching a ZOOB box's pieces and cards.

import { icon, zoobPiece } from "../art.js";
import { capitalized, stepper, toggle } from "../controls.js";
import { h } from "../dom.js";
import { cornerEditor, draggedCorners } from "./corners.js";
import { ZOOB_COLORS, counted, faults, field, sources } from "./parts.js";
import { edit, page, pictureUrl, recut } from "./state.js";

const USUAL = { pieces: [5, 6, 7, 8, 9, 10], card: [0, 1, 2, 3, 4, 5] };
const own = { card: null, isCutting: false, isStepping: false };

const total = (pieces) => Object.values(pieces).reduce((sum, count) => sum + count, 0);

/** One tap a color for the usual numbers, and steppers for any other. */
function numbers(pieces, usual, set) {
  const row = (color) => {
    const value = pieces[color] ?? 0;
    if (own.isStepping || (value && !usual.includes(value))) {
      return stepper({ label: capitalized(color), art: zoobPiece(color), value, max: 99, onchange: (count) => set(color, count) });
    }
    const option = (count) => h("button.button.small", { "aria-label": `${count} ${color}`, "aria-pressed": count === value, onclick: () => set(color, count) }, count);
    return h("div.teach-numbers", zoobPiece(color), usual.map(option));
  };
  const other = h("button.button.small.quiet", { onclick: () => (own.isStepping = !own.isStepping) }, own.isStepping ? "The usual numbers" : "Other numbers");
  return h("div.teach-counts", ZOOB_COLORS.map(row), other);
}

export function piecesStep(draft, next) {
  const set = (color, count) => edit(({ pieces }) => ({ do: "pieces", pieces: { ...pieces, [color]: count } }));
  const sum = total(draft.pieces);
  return h(
    "section.panel.stack",
    h("h2", "How many ZOOBs are in the box?"),
    h("p", "Spread them all over the mats, so that none touch, and I will count them. Or tap the numbers."),
    sources({ at: "pieces" }, { photo: "Count a photo", camera: "Count the mats", isMain: false, cameraFirst: true }),
    numbers(draft.pieces, USUAL.pieces, set),
    h("button.button.primary", { disabled: !sum, onclick: next }, sum ? `We have these ${sum}` : "We have these"),
  );
}

export function cardsStep(draft, next) {
  const open = draft.cards.find((card) => card.id === own.card);
  if (open) return cardPanel(draft, open);
  const empty = draft.cards.filter((card) => !total(card.pieces));
  const add = async () => (await edit({ do: "write" })) && show(page.data.cards.at(-1));
  const thumb = (card) =>
    h(
      "button.teach-card",
      { key: card.id, onclick: () => show(card) },
      card.cut ? h("img", { src: pictureUrl(card.cut.picture), alt: "", loading: "lazy" }) : icon("cards"),
      h("bdi", card.name),
      h("span.tag", { class: total(card.pieces) ? "you" : "ruling" }, total(card.pieces) ? counted(total(card.pieces), "ZOOB") : "To do"),
    );
  return [
    h(
      "section.panel.stack",
      h("h2", "The cards"),
      h("p", "Lay them out face up, a finger's width apart, and take one photo of them all. Or leave them for later: with paper cards, each is entered when it is first played."),
      sources({ at: "cards" }, { photo: "Photograph cards", camera: "Table camera", isMain: !draft.cards.length }),
      empty.length > 0 && h("button.button.primary", { onclick: () => show(empty[0]) }, `Enter what ${counted(empty.length, "card")} take${empty.length > 1 ? "" : "s"}`),
      draft.cards.length > 0 && h("div.teach-cards", draft.cards.map(thumb)),
      h("button.button.small", { onclick: add }, icon("plus"), "Add one card"),
    ),
    faults(draft.faults.filter((fault) => /card/i.test(fault))),
    h("button.button", { class: { primary: draft.cards.length && !empty.length }, onclick: next }, draft.cards.length && !empty.length ? "The cards are right" : "Leave the rest for later"),
  ];
}

function show(card) {
  Object.assign(own, { card: card?.id, isCutting: false, isStepping: false });
  scrollTo(0, 0);
}

function cardPanel(draft, card) {
  if (own.isCutting) {
    const save = async () => (own.isCutting = !(await recut("card", card.id, draggedCorners(card.cut).corners)));
    return h("section.panel.stack", h("h2", h("bdi", card.name)), cornerEditor(card.cut), h("button.button.primary", { onclick: save }, "Cut it out"));
  }
  const write = (changes) => edit({ do: "write", card: card.id, ...changes });
  const set = (color, count) => edit(({ cards }) => ({ do: "write", card: card.id, pieces: { ...cards.find(({ id }) => id === card.id).pieces, [color]: count } }));
  const following = draft.cards.find((other) => other.id > card.id && !total(other.pieces));
  const goOn = () => show(following);
  return [
    h(
      "section.panel.stack",
      { key: card.id },
      h("div.spread", h("h2", "What does ", h("bdi", card.name), " take?"), h("button.button.small.quiet", { onclick: () => show(null) }, "All cards")),
      card.cut && h("img.teach-card-face", { src: pictureUrl(card.cut.picture), alt: card.name }),
      numbers(card.pieces, USUAL.card, set),
      faults(draft.faults.filter((fault) => fault.includes(`card ${card.name} takes`))),
      h("button.button.primary.teach-next", { onclick: goOn }, following ? "Next card" : "Done"),
      h("p.muted", "Or lay just its pieces on a mat."),
      sources({ at: "counts", card: card.id }, { photo: "Count a photo", camera: "Count the mats", isMain: false, cameraFirst: true, then: goOn }),
    ),
    h(
      "section.panel.stack",
      field("Its name", card.name, (name) => write({ name }), { maxlength: 40, dir: "auto" }),
      toggle({ label: "Wild card", help: "It gives the counts, and the player invents the creation.", checked: card.wild, onchange: (wild) => write({ wild }) }),
      sources({ at: "card", card: card.id }, { photo: card.cut ? "Another photo of it" : "Photograph it", camera: null, isMain: false }),
      h(
        "div.teach-even",
        card.cut && h("button.button.small", { onclick: () => (own.isCutting = true) }, "Cut or turn it"),
        h("button.button.small.danger", { onclick: () => edit({ do: "remove", part: "card", id: card.id }) }, "Remove it"),
      ),
    ),
  ];
}
