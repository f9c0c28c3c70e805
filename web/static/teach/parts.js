// Controls that several steps of teaching share.

import { icon } from "../art.js";
import { h } from "../dom.js";
import { edit, look, page } from "./state.js";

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

/** The two ways to show the umpire something. `purpose` may be a function, and `then` runs if all went well. */
export function sources(purpose, { photo, camera = "Use the table camera", isMain = true, cameraFirst = false, then = () => {} }) {
  const show = async (file) => (await look(typeof purpose === "function" ? purpose() : purpose, file)) && then();
  const hasCamera = page.data.camera && camera;
  const [first, second] = isMain ? [".primary", ""] : [".small", ".small"];
  const leads = hasCamera && cameraFirst;
  const buttons = [
    fileButton(leads ? second : first, photo, "image/*,.heic,.heif", show, icon("phone")),
    hasCamera && h(`button.button${leads ? first : second}`, { onclick: () => show() }, icon("camera"), camera),
  ];
  return h("div.teach-sources", leads ? buttons.reverse() : buttons);
}

/** A field that is sent when it is left. Until then, redrawing keeps what is being typed. */
export function field(label, value, save, props = {}) {
  return h("label.field", label, h("input", { key: `${label} ${value}`, ...props, ...typed(label, value, save) }));
}

const typing = new Map();

function typed(label, value, save) {
  return {
    value: typing.get(label) ?? value,
    oninput: (event) => typing.set(label, event.target.value),
    onchange: async (event) => {
      await save(event.target.value);
      typing.delete(label);
    },
  };
}

export function lengthField(label, mm) {
  const save = (text) => edit({ do: "measure", mm: 10 * parseFloat(text.replace(",", ".")) || 0 });
  return field(label, String(Math.round(mm) / 10), save, { inputmode: "decimal", size: 5 });
}

export function faults(list) {
  return list.length > 0 && h("ul.teach-faults.plain", list.map((fault) => h("li.advice", icon("warning"), fault)));
}

export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
