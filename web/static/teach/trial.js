// The last step: what is still wrong, a trial under the camera, and saving.

import { icon } from "../art.js";
import { h } from "../dom.js";
import { askOwner } from "./owner.js";
import { counted, faults, field, sources } from "./parts.js";
import { edit, page, pictureUrl } from "./state.js";

const SET_UP = {
  zoob: "Lay the board under the camera, and stand each pawn on any space.",
  zoo: "Spread the tiles under the camera, all at once or a few at a time.",
};

async function leave(how) {
  if (await edit({ do: how })) location.assign("/teach");
}

export function discardButton() {
  const { board, cards, tiles } = page.data;
  const ask = () => askOwner("Discard this work?", "A box that you saved before stays as it was.", { do: "scrap", draft: page.key });
  return h("button.button.small.quiet", { onclick: board || cards.length || tiles.length ? ask : () => leave("discard") }, "Discard this work");
}

export function trialStep(draft) {
  const { trial } = draft;
  const isSound = !draft.faults.length;
  const empty = draft.cards.filter((card) => !Object.keys(card.pieces).length).length;
  return [
    h(
      "section.panel.stack",
      h("h2", isSound ? "A trial" : "Still to mend"),
      faults(draft.faults),
      isSound && [
        h("p", SET_UP[draft.game], !draft.camera && " There is no table camera now, so take a photo from above."),
        trial && [
          h("a", { href: pictureUrl(trial.picture), target: "_blank" }, h("img.teach-trial", { src: pictureUrl(trial.picture), alt: "The table, with what I recognized" })),
          h("div.teach-news", { class: { failed: !trial.passed } }, icon(trial.passed ? "check" : "warning"), h("div", trial.lines.map((line) => h("p", line)))),
        ],
        sources({ at: "trial" }, { photo: "Try a photo", camera: trial ? "Look again" : "Look at the table", isMain: !trial?.passed, cameraFirst: true }),
      ],
    ),
    h(
      "section.panel.stack",
      field("The box's name", draft.name, (name) => edit({ do: "rename", name }), { maxlength: 40, dir: "auto" }),
      empty > 0 && h("p.muted", `${counted(empty, "card")} without counts will be left out, with ${empty > 1 ? "their photos" : "its photo"}.`),
      h("button.button", { class: { primary: trial?.passed }, disabled: !isSound, onclick: () => leave("finish") }, trial?.passed ? "Save the box" : "Save it untried"),
    ),
    discardButton(),
  ];
}
