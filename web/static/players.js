// The page "Players": another name or picture for a profile, merging two, and removing one.

import { playerName, playerPicture } from "./controls.js";
import { h, mount } from "./dom.js";
import { tr, trn } from "./i18n.js";
import { get, post, toast } from "./live.js";
import { nameField, pictureChooser, profileButtons } from "./profiles.js";
import { askFirst, closeSheet, openSheet } from "./sheet.js";

let players = null;

async function change(action, fields) {
  try {
    ({ players } = await post(`/api/players/${action}`, fields));
  } catch (error) {
    toast(error.message);
  }
  closeSheet();
  redraw();
}

function edit(player) {
  const draft = { name: player.name, picture: player.picture };
  const onsubmit = (event) => {
    event.preventDefault();
    return change("edit", { name: player.name, new_name: draft.name, picture: draft.picture });
  };
  openSheet(tr("Name and picture"), () =>
    h(
      "form.stack",
      { onsubmit },
      nameField(tr("Name"), draft),
      pictureChooser(draft.picture, players.filter((other) => other !== player), (picture) => (draft.picture = picture)),
      h("button.button.primary", tr("Save")),
    ),
  );
}

function merge(player) {
  const ask = (into) =>
    askFirst({
      title: tr("Merge the two?"),
      text: tr("The games of {name} will count for {other}. You can separate them again.", { name: playerName(player.name), other: playerName(into.name) }),
      yes: tr("Yes, they are one person"),
      no: tr("No, keep both"),
      then: () => change("merge", { name: player.name, into: into.name }),
    });
  openSheet(tr("Merge two players"), () => [
    h("p", tr("Who is the same person as {name}? That one keeps their name and picture.", { name: playerName(player.name) })),
    profileButtons(players.filter((other) => other !== player), ask),
  ]);
}

function remove({ name }) {
  askFirst({
    title: tr("Remove this player?"),
    text: tr("{name} leaves the pictures, the wins and the records. The games stay in the history, and count again when {name} sits down.", { name: playerName(name) }),
    yes: tr("Yes, remove the player"),
    no: tr("No, keep the player"),
    then: () => change("remove", { name }),
  });
}

function panel(player) {
  const button = (label, onclick) => h("button.button.small", { onclick }, label);
  const formerName = (name) =>
    h("li.spread", h("span.muted", tr("Also known as {name}", { name: playerName(name) })), h("button.button.small.quiet", { onclick: () => change("split", { name }) }, tr("Separate")));
  return h(
    "section.panel.stack",
    { key: player.name, "aria-label": player.name },
    h("div.person", playerPicture(player), h("div", h("h2", playerName(player.name)), h("p.muted", player.games ? trn("{count} game", "{count} games", player.games) : tr("No games yet")))),
    player.former_names.length > 0 && h("ul.plain", player.former_names.map(formerName)),
    h("div.choices", button(tr("Change"), () => edit(player)), players.length > 1 && button(tr("Merge"), () => merge(player)), button(tr("Remove"), () => remove(player))),
  );
}

const redraw = mount(document.getElementById("players"), () => players && [players.map(panel), h("p.muted", tr("Whoever takes a seat under a new name appears here."))]);
get("/api/players").then((reply) => {
  ({ players } = reply);
  redraw();
}, (error) => toast(error.message));
