// Controls that several steps of teaching share.

import { icon } from "../art.js";
import { h } from "../dom.js";
import { locale, tr } from "../i18n.js";
import { closeSheet, openSheet } from "../sheet.js";
import { edit, page, readPhoto, remove, root, settled } from "./state.js";

export const ZOOB_COLORS = ["red", "yellow", "green", "blue", "silver"];
export const PAWN_COLORS = ["red", "yellow", "green", "blue", "orange", "purple", "cyan"];

export function fileButton(style, label, accept, take, art = null) {
  const onchange = (event) => {
    const [file] = event.target.files;
    event.target.value = "";
    return file && take(file);
  };
  return h(`label.button.teach-file${style}`, art, label, h("input.visually-hidden", { type: "file", accept, onchange }));
}

/** The two ways to show the umpire something. `purpose` may be a function. */
export function sources(purpose, { photo, camera = tr("Use the table camera"), isMain = true, cameraFirst = false }) {
  const show = (file) => readPhoto(typeof purpose === "function" ? purpose() : purpose, file);
  const hasCamera = page.data.camera && camera;
  const [first, second] = isMain ? [".primary", ""] : [".small", ".small"];
  const leads = hasCamera && cameraFirst;
  const buttons = [
    fileButton(leads ? second : first, photo, "image/*,.heic,.heif", show, icon("phone")),
    hasCamera && h(`button.button${leads ? first : second}`, { onclick: () => show() }, icon("camera"), camera),
  ];
  return h("div.teach-sources", leads ? buttons.reverse() : buttons);
}

/** By field: what is being typed, or was refused, and why. */
const unsaved = new Map();

/** A field whose `change(text)` is sent when it is left. A refused text stays in it, with the reason. */
export function field(label, value, change, { id = "", ...props } = {}) {
  const key = `${label} ${id}`;
  const { text = value, problem } = unsaved.get(key) ?? {};
  const oninput = (event) => unsaved.set(key, { text: event.target.value, problem });
  const onchange = async ({ target: { value: typed } }) => {
    if (await edit(change(typed), (why) => void unsaved.set(key, { text: typed, problem: why }))) unsaved.delete(key);
  };
  return [
    h("label.field", { key }, label, h("input", { ...props, value: text, "aria-invalid": Boolean(problem), oninput, onchange })),
    problem && h("p.problem", { role: "alert" }, problem),
  ];
}

export function lengthField(label, mm) {
  const change = (text) => ({ do: "measure", mm: 10 * parseFloat(text.replace(",", ".")) || 0 });
  return field(label, mm ? (Math.round(mm) / 10).toLocaleString(locale) : "", change, { inputmode: "decimal", size: 5, required: true });
}

/** Confirm these guesses and go on, unless a field on the page was refused or is still empty. */
export async function confirmAnd(guesses, goOn) {
  await settled();
  const input = root.querySelector("input:invalid, input[aria-invalid=true]");
  if (input) {
    input.focus();
    input.reportValidity();
  } else if (await edit({ do: "confirm", guesses })) await goOn();
}

/** Taking anything away needs the owner's PIN. */
export function askOwner(title, text, request) {
  const own = { pin: "", problem: "" };
  const onsubmit = async (event) => {
    event.preventDefault();
    if (await remove({ ...request, pin: own.pin }, (words) => void (own.problem = words))) closeSheet();
  };
  const oninput = (event) => (own.pin = event.target.value);
  const pin = () => h("input", { type: "password", inputmode: "numeric", maxlength: 12, required: true, autocomplete: "off", value: own.pin, oninput });
  openSheet(title, () =>
    h("form.stack", { onsubmit }, h("p", text), h("label.field", tr("Owner's PIN"), pin()), own.problem && h("p.problem", { role: "alert" }, own.problem), h("button.button.danger", tr("Remove it"))),
  );
}

export function faults(list) {
  return list.length > 0 && h("ul.teach-faults.plain", list.map((fault) => h("li.advice", icon("warning"), fault)));
}
