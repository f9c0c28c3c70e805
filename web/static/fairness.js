// The house rules for one player: a head start, gentle calls, and a bot's strength.

import { playerName, playerPicture, toggle } from "./controls.js";
import { h } from "./dom.js";
import { tr } from "./i18n.js";

const STRENGTHS = {
  easy: [tr("Easy bot"), tr("Often plays without thinking.")],
  usual: [tr("Usual bot"), tr("Plays sensibly.")],
  strong: [tr("Strong bot"), tr("Plans ahead, and gets in your way.")],
};

/** What differs for this player, or false. */
export function fairnessTags({ head_start: headStart, gentle, strength }) {
  const words = [headStart && tr("Head start: {step}", { step: headStart.label }), gentle && tr("Gentle calls"), strength !== "usual" && STRENGTHS[strength]?.[0]].filter(Boolean);
  return words.length > 0 && h("span.fairness-tags", words.map((each) => h("span.tag.option", each)));
}

/** For everyone to see, in a game and in its record. */
export function fairnessPanel(players) {
  const rows = players.filter(fairnessTags).map((player) => h("li", { key: player.seat }, playerName(player.name), fairnessTags(player)));
  return rows.length > 0 && h("section.fairness.panel", { key: "fairness" }, h("h2.small-title", tr("House rules")), h("ul.plain", rows));
}

/** `draft.seat` is the player whose rules are shown. */
export function fairnessForm({ seats, lobby, strict }, draft, send) {
  const player = seats.find(({ seat }) => seat === draft.seat) ?? seats[0];
  if (!(lobby && player)) return null;
  const adjust = (change) => send({ do: "adjust", seat: player.seat, ...change });
  const tab = (each) => h("button.button", { key: each.seat, "aria-pressed": each === player, onclick: () => (draft.seat = each.seat) }, playerPicture(each), playerName(each.name));
  const choice = (label, help, isChosen, change) => h("button.button", { "aria-pressed": isChosen, onclick: () => adjust(change) }, h("b", label), h("small", help));
  const step = ({ amount, label, wins }, at) => choice(label, tr("Wins about {wins} games in 10", { wins }), amount === player.head_start?.amount, { head_start: at + 1 });
  const strength = ([key, [label, help]]) => choice(label, help, key === player.strength, { strength: key });
  const steps = [choice(tr("No head start"), tr("Wins about {wins} games in 10", { wins: 5 }), !player.head_start, { head_start: 0 }), lobby.head_starts.map(step)];
  return [
    h("div.fairness-players", seats.map(tab)),
    player.strength && h("fieldset", h("legend", tr("Strength")), h("div.fairness-choices", Object.entries(STRENGTHS).map(strength))),
    lobby.head_starts.length > 0
      ? h("fieldset", h("legend", tr("Head start")), h("div.fairness-choices", steps), h("small.muted", tr("That is against one equal player.")))
      : h("p.muted", tr("There is no head start in this game with these house rules.")),
    strict && !player.bot && toggle({ label: tr("Gentle calls"), help: tr("A slip with their own pieces is taken as it lies, and not called."), checked: player.gentle, onchange: (gentle) => adjust({ gentle }) }),
    h("p.muted", tr("These are house rules, and everyone sees them."), " ", !player.bot && tr("I remember them for next time.")),
  ];
}
