// Taking anything away needs the owner's PIN.

import { h } from "../dom.js";
import { closeSheet, openSheet } from "../sheet.js";
import { remove } from "./state.js";

export function askOwner(title, text, request) {
  const own = { pin: "", problem: "" };
  const onsubmit = async (event) => {
    event.preventDefault();
    if (await remove({ ...request, pin: own.pin }, (words) => void (own.problem = words))) closeSheet();
  };
  const oninput = (event) => (own.pin = event.target.value);
  const pin = () => h("input", { type: "password", inputmode: "numeric", maxlength: 12, required: true, autocomplete: "off", value: own.pin, oninput });
  openSheet(title, () =>
    h("form.stack", { onsubmit }, h("p", text), h("label.field", "Owner's PIN", pin()), own.problem && h("p.problem", { role: "alert" }, own.problem), h("button.button.danger", "Remove it")),
  );
}
