// Sitting down: a returning player taps their picture, and a new one types a name and chooses a picture.

import { playerName, playerPicture } from "./controls.js";
import { h } from "./dom.js";
import { tr } from "./i18n.js";

const SEATS = ["1", "2", "3", "4", "5", "6"];
const MAX_NAME_LENGTH = 24;
const PICTURES = {
  fox: tr("Fox"), frog: tr("Frog"), whale: tr("Whale"), pig: tr("Pig"), bee: tr("Bee"), panda: tr("Panda"),
  octopus: tr("Octopus"), ladybug: tr("Ladybug"), elephant: tr("Elephant"), rocket: tr("Rocket"), flower: tr("Flower"), dog: tr("Dog"),
  car: tr("Car"), rainbow: tr("Rainbow"), "ice-cream": tr("Ice cream"), ball: tr("Ball"), moon: tr("Moon"), boat: tr("Boat"),
};

export function freeSeats(view) {
  return SEATS.filter((number) => !view.seats.some(({ seat }) => seat === number));
}

/** A button for each profile, with its picture and name. */
export function profileButtons(profiles, onTap, isDisabled = () => false) {
  const button = (profile) =>
    h("button.button.profile", { key: profile.name, type: "button", disabled: isDisabled(profile), onclick: () => onTap(profile) }, playerPicture(profile), playerName(profile.name));
  return profiles.length > 0 && h("div.profiles", profiles.map(button));
}

/** The pictures that none of the `others` has, or all once those are given out. */
export function pictureChooser(chosen, others, choose) {
  const free = Object.keys(PICTURES).filter((picture) => others.every((other) => other.picture !== picture));
  const offered = Object.keys(PICTURES).filter((picture) => !free.length || picture === chosen || free.includes(picture));
  const button = (picture) =>
    h("button.button", { key: picture, type: "button", "aria-label": PICTURES[picture], "aria-pressed": picture === chosen, onclick: () => choose(picture) }, playerPicture({ picture }));
  return h("div.picture-chooser", { role: "group", "aria-label": tr("Picture") }, offered.map(button));
}

export function nameField(label, draft) {
  const oninput = (event) => (draft.name = event.target.value);
  return h("label.field", label, h("input", { value: draft.name, oninput, required: true, maxlength: MAX_NAME_LENGTH, dir: "auto", autocomplete: "off", autocapitalize: "words", enterkeyhint: "go" }));
}

/** `draft` keeps what has been typed and chosen. `sit` is given the fields of the command. With `claim`, a player can move their seat here. */
export function seatForm(view, draft, words, sit, claim = null) {
  const { profiles, free_picture: freePicture } = view.lobby;
  const free = freeSeats(view);
  const seat = free.includes(draft.seat) ? draft.seat : undefined; // Unless one was picked, the umpire gives the first.
  // Whoever's phone has gone, or who was seated without one, gets their seat by tapping their picture.
  const seatOf = (profile) => view.seats.find((each) => each.seat === profile.seat);
  const mayClaim = (taken) => claim && taken && !(taken.phone || taken.yours || taken.bot);
  const isSeated = (profile) => Boolean(profile.seat) && !seatOf(profile).away && !mayClaim(seatOf(profile));
  const tap = (profile) => (mayClaim(seatOf(profile)) ? claim(profile.seat) : sit({ name: profile.name, seat }));
  if (!free.length) return [h("p", tr("Every seat is taken. You are welcome to watch.")), profileButtons(profiles.filter((each) => each.seat && !isSeated(each)), tap)];
  const picture = draft.picture ?? freePicture;
  const onsubmit = async (event) => {
    event.preventDefault();
    const known = profiles.find(({ name }) => name.toLowerCase() === draft.name.trim().toLowerCase());
    if (await sit({ name: known?.name ?? draft.name.trim(), seat, picture: draft.picture })) Object.assign(draft, { name: "", picture: undefined, isChoosing: false });
  };
  const mat = (number) =>
    h(
      "button.button",
      { type: "button", "aria-label": tr("Mat {number}", { number }), "aria-pressed": number === (seat ?? free[0]), disabled: !free.includes(number), onclick: () => (draft.seat = number) },
      number,
    );
  const change = h("button.button", { type: "button", "aria-label": tr("Choose another picture"), "aria-expanded": Boolean(draft.isChoosing), onclick: () => (draft.isChoosing = !draft.isChoosing) }, playerPicture({ picture }));
  return h(
    "form.stack",
    { onsubmit },
    h("fieldset", h("legend", tr("Mat number")), h("div.mat-numbers", SEATS.map(mat))),
    profiles.length > 0 && h("fieldset", h("legend", words.tap), profileButtons(profiles, tap, isSeated)),
    profiles.length > 0 && h("h2.small-title", tr("Somebody new?")),
    h("div.new-player", nameField(words.name, draft), change),
    draft.isChoosing && pictureChooser(picture, profiles, (chosen) => Object.assign(draft, { picture: chosen, isChoosing: false })),
    h("button.button", { class: profiles.length ? "" : "primary big" }, words.sit),
  );
}
