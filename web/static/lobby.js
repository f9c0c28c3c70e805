// Before the game: seats, the game, its pieces and house rules.

import { icon, piece } from "./art.js";
import { colorName, countedColor } from "./colors.js";
import { playerName, playerPicture, stepper, toggle } from "./controls.js";
import { h } from "./dom.js";
import { fairnessForm, fairnessTags } from "./fairness.js";
import { gameView } from "./games.js";
import { capitalized, tr } from "./i18n.js";
import { currentView, send } from "./live.js";
import { callPanel } from "./moment.js";
import { cameraChip, cameraWatches, invitation } from "./parts.js";
import { freeSeats, profileButtons, seatForm } from "./profiles.js";
import { closeSheet, openSheet } from "./sheet.js";
import { firstGameSwitch } from "./tools.js";

const MAX_PIECES = 99;
const TRIO = 3;
const BOT_NAMES = ["Beep", "Boop", "Gizmo", "Widget", "Sprocket", "Pixel"];
const MOST_PICTURES = 8; // Beside the seats. "Add a player" has them all.
const own = { name: "" };

export function lobbyPage(view, redraw) {
  const { lobby } = view;
  const isInviting = view.seats.some(({ yours }) => yours) && freeSeats(view).length > 0;
  return h(
    "div.columns",
    { key: "lobby" },
    h("div.stack", welcome(view), step(tr("Who is playing?"), [players(view, Boolean(ownSeat(view))), isInviting && invitation()]), step(tr("Which game?"), [gamePicker(lobby, redraw), printLink()])),
    h(
      "div.stack",
      lobby.colors.length > 0 && step(tr("Your pieces"), pieces(view)),
      step(tr("House rules"), houseRules(view)),
      step(tr("Ready?"), [notes(lobby), firstGameSwitch(redraw), startButton(lobby)]),
    ),
  );
}

/** The same on the table screen, where the rarer choices are in a sheet. */
export function screenLobby(view, redraw) {
  const { lobby } = view;
  const more = () => openSheet(tr("Pieces and house rules"), () => currentView().lobby && [currentView().lobby.colors.length > 0 && pieces(currentView()), houseRules(currentView())]);
  return h(
    "div.screen-columns",
    { key: "lobby" },
    h("section.panel.stack", seatRequest(view), h("h1", tr("Come and play!")), invitation(), players(view, true)),
    h("section.panel.stack", gamePicker(lobby, redraw), pieceCounts(lobby), notes(lobby), h("button.button.small", { onclick: more }, tr("Pieces and house rules")), startButton(lobby)),
  );
}

/** Before a game, the only call is a request for somebody's seat. */
export function seatRequest(view) {
  const answer = ({ id }, value) => send({ do: "answer", prompt: id, value });
  return view.call && h("div.above-columns", callPanel({ view, answer, cursor: () => false }));
}

function step(title, content) {
  return h("section.step.panel.stack", { key: title }, h("h2", title), content);
}

function ownSeat(view) {
  return view.seats.find((seat) => seat.yours && seat.phone && !seat.bot);
}

function welcome(view) {
  const mine = ownSeat(view);
  const owl = h("img", { src: "/static/icon.svg", alt: "" });
  if (mine) {
    const words = h("div", h("h1", { tabindex: -1 }, tr("Hello, {name}!", { name: playerName(mine.name) })), h("p", tr("You sit at mat {number}.", { number: mine.seat })));
    return h("section.welcome.panel", h("div.greeting", playerPicture(mine) || owl, words));
  }
  const sit = (fields) => send({ do: "sit", ...fields });
  const words = h("div", h("h1", tr("Come and play!")), h("p", tr("I keep the rules. You keep your eyes on the table.")));
  return h("section.welcome.panel.stack", h("div.greeting", owl, words), seatForm(view, own, { tap: tr("Tap your picture"), name: tr("Your name"), sit: tr("Take a seat") }, sit, (seat) => send({ do: "claim", seat })));
}

function seatList(view, control) {
  const row = (player) =>
    h(
      "li.seat",
      { key: player.seat },
      h("span.mat-number", h("span.visually-hidden", tr("Mat"), " "), player.seat),
      playerPicture(player),
      h(
        "span.seat-words",
        playerName(player.name),
        player.bot ? h("span.tag", tr("Bot")) : !player.phone ? h("span.tag", tr("No phone")) : player.yours && h("span.tag.you", tr("You")),
        fairnessTags(player),
      ),
      control(player),
    );
  return view.seats.length ? h("ul.seats.plain", view.seats.map(row)) : h("p.muted", tr("Nobody has a seat yet."));
}

/** With `offersPictures`, one tap seats a returning player who has no phone. */
function players(view, offersPictures) {
  const leave = ({ seat, name }) =>
    h("button.button.quiet.small", { "aria-label": tr("Remove {name}", { name }), onclick: () => send({ do: "leave", seat }) }, icon("close"));
  const sitGuest = (fields) => send({ do: "sit", phone: false, ...fields });
  const addGuest = () => {
    const guest = { name: "" };
    const sit = async (fields) => (await sitGuest(fields)) && closeSheet();
    openSheet(tr("A player without a phone"), () => [
      h("p", view.equipment.panel ? tr("They play with the pieces and the panel's buttons, or on this device.") : tr("They play on this device, or on the table screen.")),
      seatForm(currentView(), guest, { tap: tr("Tap their picture"), name: tr("Their name"), sit: tr("Add the player") }, sit),
    ]);
  };
  const makeFair = () => {
    const draft = {};
    openSheet(tr("Make it fair"), () => fairnessForm(currentView(), draft, send));
  };
  const standing = view.lobby.profiles.filter(({ seat }) => !seat).slice(0, MOST_PICTURES);
  const addBot = () => send({ do: "sit", bot: true, name: BOT_NAMES.find((name) => view.seats.every((seat) => seat.name !== name)) });
  return [
    seatList(view, leave),
    offersPictures && freeSeats(view).length > 0 && standing.length > 0 && [h("p.muted", tr("Playing without a phone? Tap your picture.")), profileButtons(standing, ({ name }) => sitGuest({ name }))],
    freeSeats(view).length > 0 &&
      h(
        "div.choices",
        h("button.button.small", { onclick: addGuest }, icon("person"), tr("Add a player")),
        h("button.button.small", { onclick: addBot }, icon("bot"), tr("Add a bot")),
      ),
    view.seats.length > 0 && h("button.button.small", { onclick: makeFair }, tr("Make it fair: head starts and more")),
  ];
}

function gamePicker(lobby, redraw) {
  const tile = ({ name, title, min, max }) =>
    h(
      "button.button.game-tile",
      { key: name, "aria-pressed": name === lobby.game, onclick: () => send({ do: "choose", game: name }) },
      h("span.emblem", gameView(name, redraw)?.emblem?.()),
      title,
      h("small", tr("{min} to {max} players", { min, max })),
    );
  const links = h("div.spread", h("a.more", { href: `/rules/${lobby.game}` }, tr("How to play")), h("a.more", { href: "/history#games" }, tr("Finish an old game")));
  return [h("div.game-tiles", lobby.games.map(tile)), lobby.boxes && boxPicker(lobby.boxes), links];
}

/** The demo has no print page. */
function printLink() {
  return document.querySelector('.menu [href="/print"]') && h("a.more", { href: "/print" }, tr("Print what this game needs"));
}

function boxPicker({ chosen, taught }) {
  if (!taught.length) return h("a.more", { href: "/teach" }, tr("Teach me the box that you own"));
  const onchange = (event) => send({ do: "choose", box: event.target.value });
  const boxes = [...taught, { id: "", name: tr("Umpire's print-and-play box") }];
  return h("label.field", tr("Which box?"), h("select", { value: chosen, onchange }, boxes.map(({ id, name }) => h("option", { value: id }, name))));
}

function pieceCounts(lobby) {
  const count = (color) => h("li.count", piece(lobby.piece_kind, color), countedColor(lobby.piece_kind, color, lobby.pieces[color], h("b", lobby.pieces[color])));
  const owned = lobby.colors.filter((color) => lobby.pieces[color]);
  return owned.length > 0 && h("ul.counts.plain", owned.map(count));
}

function pieces(view) {
  const { lobby, camera } = view;
  const source = { camera: tr("I counted these on the mats."), hand: tr("You typed these in.") }[lobby.counted_by];
  const hint = cameraWatches(view) ? tr("Spread them over the mats, and I will count them.") : tr("Type them in, and I will say what they are enough for.");
  const recount = h("button.button.small", { onclick: () => send({ do: "choose", pieces: {} }) }, cameraWatches(view) ? tr("Let the camera count") : tr("numbers|Forget them"));
  return [
    h("div.spread", h("p.muted", source ?? hint), view.camera.state !== "none" && h("a.camera-link", { href: "/camera" }, cameraChip(camera))),
    pieceCounts(lobby),
    ["unsure", "trouble"].includes(camera.state) && h("p.advice", icon("warning"), camera.text),
    camera.warnings.map((warning) => h("p.advice", icon("warning"), warning)),
    h("div.choices", h("button.button.small", { onclick: () => typePieces(lobby) }, tr("Type the numbers")), lobby.counted_by === "hand" && recount),
  ];
}

function typePieces(lobby) {
  const counts = { ...lobby.pieces };
  const atOnce = lobby.piece_kind === "pyramid" ? TRIO : 1;
  const row = (color) => {
    const value = counts[color] ?? 0;
    const onchange = (next) => (counts[color] = next);
    return stepper({ label: capitalized(colorName(color)), art: piece(lobby.piece_kind, color), value, step: atOnce, max: Math.max(MAX_PIECES, value), onchange });
  };
  const save = async () => {
    const owned = Object.fromEntries(lobby.colors.filter((color) => counts[color]).map((color) => [color, counts[color]]));
    if (await send({ do: "choose", pieces: owned })) closeSheet();
  };
  openSheet(tr("How many do you have?"), () => [lobby.colors.map(row), h("button.button.primary.pinned", { onclick: save }, tr("That is what we have"))]);
}

function houseRules({ lobby, strict }) {
  const choose = (key, value) => send({ do: "choose", options: { [key]: value } });
  const setting = ({ key, label, help, value, values }) => {
    if (!values.length) return toggle({ label, help, checked: value, onchange: (isOn) => choose(key, isOn) });
    const select = h(
      "select",
      { value, onchange: (event) => choose(key, Number(event.target.value)) },
      values.map(([number, words]) => h("option", { value: number }, words)),
    );
    return h("label.setting", h("span", h("b", label), h("small", help)), select);
  };
  const chosen = lobby.options.filter((option) => option.chosen);
  const reset = () => send({ do: "choose", options: Object.fromEntries(chosen.map(({ key }) => [key, null])) });
  const switches = lobby.options.filter((option) => !option.values.length);
  const isOn = [...switches.filter((option) => option.value).map((option) => option.label), !strict && tr("Just keep score")].filter(Boolean);
  const lenient = toggle({ label: tr("Just keep score"), help: tr("Follow the table, and call nobody out."), checked: !strict, onchange: (on) => send({ do: "choose", strict: !on }) });
  return [
    lobby.options.filter((option) => option.values.length).map(setting),
    h("details.fold", h("summary", h("span", tr("More house rules"), h("small", isOn.join(", ")))), h("div.stack", switches.map(setting), lenient)),
    chosen.length > 0 && h("button.button.small.quiet", { onclick: reset }, tr("Back to the umpire's proposal")),
  ];
}

function notes(lobby) {
  return h("ul.todo.plain", lobby.notes.map((note) => h("li", icon("arrow"), note)));
}

function startButton(lobby) {
  const { title } = lobby.games.find((game) => game.name === lobby.game);
  return [
    lobby.problems.map((problem) => h("p.advice", icon("warning"), problem)),
    h("button.button.primary.big", { disabled: lobby.problems.length > 0, onclick: () => send({ do: "start" }) }, icon("play"), tr("Start {game}", { game: title })),
  ];
}
