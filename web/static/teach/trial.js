// The last step: what is still wrong, a trial under the camera, and saving.

import { icon } from "../art.js";
import { h } from "../dom.js";
import { tr } from "../i18n.js";
import { askOwner, confirmAnd, faults, field, sources } from "./controls.js";
import { closeDraft, page, pictureUrl } from "./state.js";

export function discardButton() {
  const ask = () => askOwner(tr("Discard this work?"), tr("A box that you saved before stays as it was."), { do: "scrap", draft: page.key });
  return h("button.button.small.quiet", { onclick: page.data.is_blank ? () => closeDraft("discard") : ask }, tr("Discard this work"));
}

/** `setUp` says what to lay under the camera, and `note` stands above the button that saves. */
export function trialStep(draft, setUp, note) {
  const { trial } = draft;
  const toDo = [...draft.faults, ...draft.unchecked];
  const isReady = !toDo.length;
  return [
    h(
      "section.panel.stack",
      h("h2", isReady ? tr("A trial") : tr("Still to do")),
      faults(toDo),
      isReady && [
        h("p", setUp, !draft.camera && [" ", tr("There is no table camera now, so take a photo from above.")]),
        trial && [
          h("a", { href: pictureUrl(trial.picture), target: "_blank" }, h("img.teach-trial", { src: pictureUrl(trial.picture), alt: tr("The table, with what I recognized") })),
          h("div.teach-news", { class: { failed: !trial.passed } }, icon(trial.passed ? "check" : "warning"), h("div", trial.lines.map((line) => h("p", line)))),
        ],
        sources({ at: "trial" }, { photo: tr("Try a photo"), camera: trial ? tr("Look again") : tr("Look at the table"), isMain: !trial?.passed, cameraFirst: true }),
      ],
    ),
    h(
      "section.panel.stack",
      field(tr("The box's name"), draft.name, (name) => ({ do: "rename", name }), { maxlength: 40, dir: "auto" }),
      note && h("p.muted", note),
      h("button.button", { class: { primary: trial?.passed }, disabled: !isReady, onclick: () => confirmAnd([], () => closeDraft("finish")) }, trial?.passed ? tr("Save the box") : tr("Save it untried")),
    ),
    discardButton(),
  ];
}
