// Trying each light and each button of the panel in turn. The game gets no presses meanwhile.

import { h } from "./dom.js";
import { tr } from "./i18n.js";
import { post, toast } from "./live.js";

const PRESS_TIMEOUT_MS = 15000; // The device waits 8 s.
const LAMP_REMEDY = tr("Check its wire and resistor, and that the LED is the right way round.");
const BUZZER_REMEDY = tr("Check its two wires, and which of them goes to plus.");

let test = null; // { question, answer?, stopped }
let faults = null;

export function panelTest(panel, redraw) {
  if (test) {
    return [
      h("h2", tr("Panel")),
      h("p.device-question", { role: "status" }, test.question),
      test.answer &&
        h(
          "div.row.device-answers",
          h("button.button.primary", { onclick: () => test.answer?.(true) }, tr("Yes")),
          h("button.button", { onclick: () => test.answer?.(false) }, tr("No")),
        ),
      h("button.button.quiet", { key: "stop", onclick: stop, disabled: test.stopped }, tr("Stop")),
    ];
  }
  return [
    h("h2", tr("Panel")),
    faults?.length === 0 && h("p.device-good", tr("Every light and button works.")),
    faults?.map((fault) => h("p.problem", fault)),
    h("button.button", { onclick: () => run(panel, redraw) }, tr("Try each light and button")),
  ];
}

function stop() {
  test.stopped = true;
  test.answer?.(true);
}

async function run({ lamps, buttons }, redraw) {
  [test, faults] = [{ question: "", stopped: false }, null];
  const steps = [
    ...lamps.map((lamp) => () => tryLamp(lamp, redraw)),
    ...buttons.map((button) => () => tryButton(button, Object.fromEntries(buttons), redraw)),
  ];
  const found = [];
  try {
    for (const step of steps) if (!test.stopped) found.push(await step());
    await post("/api/device/panel/release");
    if (!test.stopped) faults = found.filter(Boolean);
  } catch (error) {
    toast(error.message);
  }
  test = null;
}

async function tryLamp([lamp, part], redraw) {
  await post("/api/device/panel/light", { lamp });
  const isBuzzer = lamp === "buzzer";
  // Translators: a part of the panel, such as "the buzzer". It comes in its plain form only.
  test.question = isBuzzer ? tr("Did you hear {part}?", { part }) : tr("Is {part} lit, and nothing else?", { part });
  const answered = new Promise((resolve) => (test.answer = resolve));
  redraw();
  const works = test.stopped || (await answered);
  test.answer = null;
  // Translators: a part of the panel, such as "the buzzer". It comes in its plain form only.
  return !works && [tr("Something is wrong with {part}.", { part }), " ", isBuzzer ? BUZZER_REMEDY : LAMP_REMEDY];
}

async function tryButton([button, part], titles, redraw) {
  // Translators: a part of the panel, such as "the buzzer". It comes in its plain form only.
  test.question = tr("Press {part}.", { part });
  redraw();
  const pressed = (await post("/api/device/panel/press", {}, PRESS_TIMEOUT_MS)).button;
  if (pressed === button) return null;
  return pressed
    // Translators: a part of the panel, such as "the buzzer". It comes in its plain form only.
    ? tr("Pressing {part} counts as {other}. Swap their wires.", { part, other: titles[pressed] })
    // Translators: a part of the panel, such as "the buzzer". It comes in its plain form only.
    : tr("No press came from {part}. Check its wire, and its wire to ground.", { part });
}
