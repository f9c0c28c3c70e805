// The bar's buttons and the menu's: undo, pause, seats, this device's preferences, ending the game.

import { icon } from "./art.js";
import { isAwake, letSleep, stayAwake } from "./awake.js";
import { playerName, toggle } from "./controls.js";
import { h } from "./dom.js";
import { setFirstGame } from "./lessons.js";
import { send } from "./live.js";
import { prefer, preference } from "./preferences.js";
import { askFirst, closeSheet, openSheet } from "./sheet.js";
import { voiceButton } from "./sound.js";

export function isSeated(view) {
  return view.seats.some((seat) => seat.yours);
}

/** Players act and others watch. Anyone may run a table of bots. */
export function mayAct(view) {
  return isSeated(view) || view.seats.every((seat) => seat.bot);
}

export function barTools(view) {
  const game = mayAct(view) && view.game;
  const undo = () =>
    askFirst({
      title: "Undo the last step?",
      text: "If it showed a card, a roll or a bid, another player has to agree.",
      yes: "Undo it",
      no: "Keep it",
      then: () => send({ do: "undo", step: game.undo }),
    });
  const pause = () => send({ do: "pause", on: !game.paused });
  return [
    game && h("button.bar-button", { key: "undo", "aria-label": "Undo", disabled: game.undo === null, onclick: undo }, icon("undo")),
    game && !game.outcome && h("button.bar-button", { key: "pause", "aria-label": "Pause", "aria-pressed": game.paused, onclick: pause }, icon(game.paused ? "play" : "pause")),
    voiceButton(),
  ];
}

export function firstGameSwitch(redraw) {
  const onchange = (isOn) => {
    setFirstGame(isOn);
    redraw();
  };
  return toggle({ label: "First game", help: "Explain each rule as it comes up.", checked: preference("firstGame"), onchange });
}

export function menuTools(view, redraw) {
  const { game } = view;
  const isUnderWay = view.phase === "playing";
  const end = () =>
    askFirst({
      title: "End this game?",
      text: "It is put away as it stands, and you can take it up again from the history.",
      yes: "End the game",
      no: "Keep playing",
      then: () => send({ do: "end", game: game.id }),
    });
  return [
    toggle({ label: "Signal my turn", help: "A chime and a buzz.", checked: preference("signals"), onchange: (isOn) => prefer("signals", isOn) }),
    toggle({ label: "Stay awake", help: "A sleeping phone cannot signal.", checked: isAwake(), onchange: (isOn) => (isOn ? stayAwake() : letSleep()) }),
    firstGameSwitch(redraw),
    h(
      "div.choices",
      claimable(view).length > 0 && claimButton(view),
      isUnderWay && isSeated(view) && h("button.button.small", { onclick: () => offerBot(view) }, "Someone has to go"),
      isUnderWay && mayAct(view) && h("button.button.small.danger", { onclick: end }, "End game"),
    ),
  ];
}

function offerBot(view) {
  const leave = async (seat) => (await send({ do: "leave", seat })) && closeSheet();
  openSheet("Someone has to go", () => [
    h("p", "A bot plays on in their seat, and they can take it over again later. To send away someone whose phone is still connected, another player has to agree. Who is leaving?"),
    view.seats.filter(({ bot }) => !bot).map(({ seat, name }) => h("button.button", { onclick: () => leave(seat) }, playerName(name))),
  ]);
}

function claimable(view) {
  return view.seats.filter((seat) => !seat.yours && (view.game || !seat.bot));
}

export function claimButton(view) {
  const claim = ({ seat, name }) =>
    askFirst({
      title: `Play as ${name} here?`,
      text: "The seat moves to this device, and the whole table is told. If its phone is still connected, another player has to agree.",
      yes: "Take over the seat",
      no: "Leave it",
      then: () => send({ do: "claim", seat }),
    });
  const choose = () =>
    openSheet("Take over a seat", () => [
      h("p", "For a new phone, or one that has run flat. Whose seat is it?"),
      claimable(view).map((seat) => h("button.button", { onclick: () => claim(seat) }, playerName(seat.name))),
    ]);
  return h("button.button.small", { onclick: choose }, "Take over a seat");
}
