// Trying each light and each button of the panel in turn. The game gets no presses meanwhile.

import { h } from "./dom.js";
import { post, toast } from "./live.js";

const PRESS_TIMEOUT_MS = 15000; // The device waits 8 s.
const LAMP_REMEDY = "Check its wire and resistor, and that the LED is the right way round.";
const BUZZER_REMEDY = "Check its two wires, and which of them goes to plus.";

let test = null; // { question, answer?, stopped }
let faults = null;

export function panelTest(panel, redraw) {
  if (test) {
    return [
      h("h2", "Panel"),
      h("p.device-question", { role: "status" }, test.question),
      test.answer &&
        h(
          "div.row.device-answers",
          h("button.button.primary", { onclick: () => test.answer?.(true) }, "Yes"),
          h("button.button", { onclick: () => test.answer?.(false) }, "No"),
        ),
      h("button.button.quiet", { key: "stop", onclick: stop, disabled: test.stopped }, "Stop"),
    ];
  }
  return [
    h("h2", "Panel"),
    faults?.length === 0 && h("p.device-good", "Every light and button works."),
    faults?.map((fault) => h("p.problem", fault)),
    h("button.button", { onclick: () => run(panel, redraw) }, "Try each light and button"),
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

async function tryLamp([lamp, title], redraw) {
  await post("/api/device/panel/light", { lamp });
  const isBuzzer = lamp === "buzzer";
  test.question = isBuzzer ? `Did you hear ${title}?` : `Is ${title} lit, and nothing else?`;
  const answered = new Promise((resolve) => (test.answer = resolve));
  redraw();
  const works = test.stopped || (await answered);
  test.answer = null;
  return !works && `Something is wrong with ${title}. ${isBuzzer ? BUZZER_REMEDY : LAMP_REMEDY}`;
}

async function tryButton([button, title], titles, redraw) {
  test.question = `Press ${title}.`;
  redraw();
  const pressed = (await post("/api/device/panel/press", {}, PRESS_TIMEOUT_MS)).button;
  if (pressed === button) return null;
  return pressed
    ? `Pressing ${title} counts as ${titles[pressed]}. Swap their wires.`
    : `No press came from ${title}. Check its wire, and its wire to ground.`;
}
