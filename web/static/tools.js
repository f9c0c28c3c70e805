// The bar's buttons and the menu's: undo, pause, seats, this device's preferences, ending the game.

import { icon } from "./art.js";
import { isAwake, letSleep, stayAwake } from "./awake.js";
import { playerName, playerPicture, toggle } from "./controls.js";
import { h } from "./dom.js";
import { tr } from "./i18n.js";
import { setFirstGame } from "./lessons.js";
import { currentView, send } from "./live.js";
import { prefer, preference } from "./preferences.js";
import { askFirst, closeSheet, openSheet } from "./sheet.js";
import { voiceButton } from "./sound.js";

/** The step is the one that was last when the player asked, whatever a bot has done since. */
export function askToUndo({ undo: step, undo_text: text }) {
  askFirst({
    title: tr("Undo this step?"),
    text: [text && h("b.undone-step", text), tr("If it showed a card, a roll or a bid, another player has to agree.")],
    yes: tr("step|Undo it"),
    no: tr("step|Keep it"),
    then: () => send({ do: "undo", step }),
  });
}

export function pauseButton({ game, acts }) {
  const props = { key: "pause", "aria-label": tr("Pause"), "aria-pressed": game?.paused, onclick: () => send({ do: "pause", on: !game.paused }) };
  return game && acts && !game.outcome && h("button.bar-button", props, icon(game.paused ? "play" : "pause"));
}

export function barTools(view) {
  const game = view.acts && view.game;
  return [
    game && h("button.bar-button", { key: "undo", "aria-label": tr("button|Undo"), disabled: game.undo === null, onclick: () => askToUndo(game) }, icon("undo")),
    pauseButton(view),
    voiceButton(),
  ];
}

export function firstGameSwitch(redraw) {
  const onchange = (isOn) => {
    setFirstGame(isOn);
    redraw();
  };
  return toggle({ label: tr("First game"), help: tr("Explain each rule as it comes up."), checked: preference("firstGame"), onchange });
}

/** The menu's buttons for a game under way. */
export function endButtons({ game, acts, phase, seats }) {
  const end = () =>
    askFirst({
      title: tr("End this game?"),
      text: tr("It is put away as it stands, and you can take it up again from the history."),
      yes: tr("End the game"),
      no: tr("Keep playing"),
      then: () => send({ do: "end", game: game.id }),
    });
  return phase === "playing" && acts && [seats.some(({ bot }) => !bot) && leaveButton(), h("button.button.small.danger", { onclick: end }, tr("End game"))];
}

export function menuTools(view, redraw) {
  return [
    toggle({ label: tr("Signal my turn"), help: tr("A chime and a buzz."), checked: preference("signals"), onchange: (isOn) => prefer("signals", isOn) }),
    toggle({ label: tr("Stay awake"), help: tr("A sleeping phone cannot signal."), checked: isAwake(), onchange: (isOn) => (isOn ? stayAwake() : letSleep()) }),
    firstGameSwitch(redraw),
    h("div.choices", claimable(view).length > 0 && claimButton(), endButtons(view)),
  ];
}

export function leaveButton() {
  return h("button.button.small", { onclick: offerBot }, tr("Someone has to go"));
}

function offerBot() {
  const leave = async (seat) => (await send({ do: "leave", seat })) && closeSheet();
  openSheet(tr("Someone has to go"), () => [
    h("p", tr("A bot plays on in their seat, and they can take it over again later. To send away someone whose phone is still connected, another player has to agree. Who is leaving?")),
    currentView().seats.filter(({ bot }) => !bot).map((each) => h("button.button", { onclick: () => leave(each.seat) }, playerPicture(each), playerName(each.name))),
  ]);
}

function claimable(view) {
  return view.seats.filter((seat) => !seat.yours && (view.game || !seat.bot));
}

export function claimButton() {
  const claim = ({ seat, name }) =>
    askFirst({
      title: tr("Play as {name} here?", { name }),
      text: tr("The seat moves to this device, and the whole table is told. If its phone is still connected, another player has to agree."),
      yes: tr("Take over the seat"),
      no: tr("seat|Leave it"),
      then: () => send({ do: "claim", seat }),
    });
  const choose = () =>
    openSheet(tr("Take over a seat"), () => [
      h("p", tr("For a new phone, or one that has run flat. Whose seat is it?")),
      claimable(currentView()).map((seat) => h("button.button", { onclick: () => claim(seat) }, playerPicture(seat), playerName(seat.name))),
    ]);
  return h("button.button.small", { onclick: choose }, tr("Take over a seat"));
}
