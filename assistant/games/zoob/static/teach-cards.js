// Teaching a ZOOB box's pieces and cards.

import { icon, zoobPiece } from "/static/art.js";
import { colorName } from "/static/colors.js";
import { stepper, toggle } from "/static/controls.js";
import { h } from "/static/dom.js";
import { capitalized, tr, trn } from "/static/i18n.js";
import { cornerEditor } from "/static/teach/corners.js";
import { ZOOB_COLORS, confirmAnd, faults, field, sources } from "/static/teach/controls.js";
import { edit, goTo, page, pictureUrl, place } from "/static/teach/state.js";

const USUAL = { pieces: [5, 6, 7, 8, 9, 10], card: [0, 1, 2, 3, 4, 5] };
const own = { isCutting: false, isStepping: false };

const total = (pieces) => Object.values(pieces).reduce((sum, count) => sum + count, 0);
const titleOf = (card) => page.data.card_titles[card.id];
const isGuessed = (draft, card) => draft.guesses.includes(`card ${card.id}`);
const isToDo = (draft, card) => !total(card.pieces) || isGuessed(draft, card);

export const uncounted = (draft) => draft.cards.filter((card) => !total(card.pieces));

/** One tap a color for the usual numbers, and steppers for any other. */
function numbers(pieces, usual, set) {
  const row = (color) => {
    const value = pieces[color] ?? 0;
    if (own.isStepping || (value && !usual.includes(value))) {
      return stepper({ label: capitalized(colorName(color)), art: zoobPiece(color), value, max: 99, onchange: (count) => set(color, count) });
    }
    const option = (count) => h("button.button.small", { "aria-label": trn("zoob|{count} {color}", "{count} {color}", count, { color: colorName(color) }), "aria-pressed": count === value, onclick: () => set(color, count) }, count);
    return h("div.teach-numbers", zoobPiece(color), usual.map(option));
  };
  const other = h("button.button.small.quiet", { onclick: () => (own.isStepping = !own.isStepping) }, own.isStepping ? tr("The usual numbers") : tr("Other numbers"));
  return h("div.teach-counts", ZOOB_COLORS.map(row), other);
}

export function piecesStep(draft, next) {
  const set = (color, count) => edit({ do: "pieces", pieces: { [color]: count } });
  const sum = total(draft.pieces);
  return h(
    "section.panel.stack",
    h("h2", tr("How many ZOOBs are in the box?")),
    h("p", tr("Spread them all over the mats, so that none touch, and I will count them. Or tap the numbers.")),
    sources({ at: "pieces" }, { photo: tr("Count a photo"), camera: tr("Count the mats"), isMain: false, cameraFirst: true }),
    numbers(draft.pieces, USUAL.pieces, set),
    h("button.button.primary", { disabled: !sum, onclick: () => confirmAnd(["pieces"], next) }, sum ? tr("We have these {number}", { number: sum }) : tr("We have these")),
  );
}

export function cardsStep(draft, next) {
  const open = draft.cards.find((card) => String(card.id) === place()[1]);
  if (open) return cardPanel(draft, open);
  const empty = draft.cards.filter((card) => isToDo(draft, card));
  const add = async () => (await edit({ do: "write" })) && show(page.data.cards.at(-1));
  const thumb = (card) =>
    h(
      "button.teach-card",
      { key: card.id, onclick: () => show(card) },
      card.cut ? h("img", { src: pictureUrl(card.cut.picture), alt: "", loading: "lazy" }) : icon("cards"),
      h("bdi", titleOf(card)),
      h("span.tag", { class: isToDo(draft, card) ? "ruling" : "you" }, isToDo(draft, card) ? tr("To do") : trn("{count} ZOOB", "{count} ZOOBs", total(card.pieces))),
    );
  return [
    h(
      "section.panel.stack",
      h("h2", tr("The cards")),
      h("p", tr("Lay them out face up, a finger's width apart, and take one photo of them all. Or leave them for later: with paper cards, each is entered when it is first played.")),
      sources({ at: "cards" }, { photo: tr("Photograph cards"), camera: tr("Table camera"), isMain: !draft.cards.length }),
      empty.length > 0 && h("button.button.primary", { onclick: () => show(empty[0]) }, trn("Enter what {count} card takes", "Enter what {count} cards take", empty.length)),
      draft.cards.length > 0 && h("div.teach-cards", draft.cards.map(thumb)),
      h("button.button.small", { onclick: add }, icon("plus"), tr("Add one card")),
    ),
    faults(Object.values(draft.card_faults).flat()),
    h("button.button", { class: { primary: draft.cards.length && !empty.length }, onclick: next }, draft.cards.length && !empty.length ? tr("The cards are right") : tr("Leave the rest for later")),
  ];
}

function show(card) {
  Object.assign(own, { isCutting: false, isStepping: false });
  goTo(place()[0], card?.id);
}

function cardPanel(draft, card) {
  if (own.isCutting) {
    const done = h("button.button.primary", { onclick: () => (own.isCutting = false) }, tr("Done"));
    return h("section.panel.stack", h("h2", h("bdi", titleOf(card))), cornerEditor("card", card.id, card.cut), h("img.teach-card-face", { src: pictureUrl(card.cut.picture), alt: titleOf(card) }), done);
  }
  const change = (changes) => ({ do: "write", card: card.id, ...changes });
  const set = (color, count) => edit(change({ pieces: { [color]: count } }));
  const following = draft.cards.find((other) => other.id > card.id && isToDo(draft, other));
  const goOn = () => confirmAnd([`card ${card.id}`], () => show(following));
  const onward = following ? tr("Next card") : tr("Done");
  return [
    h(
      "section.panel.stack",
      { key: card.id },
      h("div.spread", h("h2", tr("What does {card} take?", { card: h("bdi", titleOf(card)) })), h("button.button.small.quiet", { onclick: () => show(null) }, tr("All cards"))),
      card.cut && h("img.teach-card-face", { src: pictureUrl(card.cut.picture), alt: titleOf(card) }),
      numbers(card.pieces, USUAL.card, set),
      faults(draft.card_faults[card.id] ?? []),
      h("button.button.primary.teach-next", { onclick: goOn }, isGuessed(draft, card) ? [tr("That is right."), " ", onward] : onward),
      h("p.muted", tr("Or lay just its pieces on a mat.")),
      sources({ at: "counts", id: card.id }, { photo: tr("Count a photo"), camera: tr("Count the mats"), isMain: false, cameraFirst: true }),
    ),
    h(
      "section.panel.stack",
      field(tr("card|Its name"), titleOf(card), (name) => change({ name }), { id: card.id, maxlength: 40, dir: "auto" }),
      toggle({ label: tr("Wild card"), help: tr("It gives the counts, and the player invents the creation."), checked: card.wild, onchange: (wild) => edit(change({ wild })) }),
      sources({ at: "card", id: card.id }, { photo: card.cut ? tr("Another photo of it") : tr("Photograph it"), camera: null, isMain: false }),
      h(
        "div.teach-even",
        card.cut && h("button.button.small", { onclick: () => (own.isCutting = true) }, tr("Cut or turn it")),
        h("button.button.small.danger", { onclick: () => edit({ do: "remove", part: "card", id: card.id }) }, tr("Remove it")),
      ),
    ),
  ];
}
