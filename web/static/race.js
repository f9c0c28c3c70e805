// A chart of the race: every player's score over the game. Each line has a dash of its own and ends in a name.

import { drawing } from "./art.js";
import { playerName } from "./controls.js";
import { h } from "./dom.js";
import { tr } from "./i18n.js";
import { get, toast } from "./live.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, MARGIN] = [320, 150, 26, 84, 10];
const DASHES = [null, "7 4", "1 5", "12 4 1 4", "4 4", "14 5"];
const COLORS = ["blue", "red", "green", "purple", "orange", "cyan"];
const LABEL_HEIGHT = 12;
const LABEL_LETTERS = 11;

/** `colors` names a piece color for each seat, where the game has one. `unit` says what a score counts. */
export function raceChart({ players, steps, winners }, colors = {}, unit = null) {
  const scored = steps.filter((step) => !step.undone).map((step) => step.scores).filter((scores) => players.every(({ seat }) => seat in scores));
  const points = scored.filter((scores, at) => JSON.stringify(scores) !== JSON.stringify(scored[at - 1]));
  if (points.length < 2) return null;
  const top = points.reduce((most, scores) => Math.max(most, ...Object.values(scores)), 1);
  const x = (at) => LEFT + (at * (WIDTH - LEFT - RIGHT)) / (points.length - 1);
  const y = (score) => HEIGHT - MARGIN - (score * (HEIGHT - 2 * MARGIN)) / top;
  const last = points.at(-1);
  const ranked = players.map((player, at) => ({ ...player, at })).sort((a, b) => last[b.seat] - last[a.seat]);
  const hasWon = ({ seat }) => winners.includes(seat);
  const line = ({ seat, at }, d) =>
    h("g", h("path.race-edge", { d }), h("path.race-line", { d, "stroke-dasharray": DASHES[at], style: { stroke: `var(--${colors[seat] ?? COLORS[at]})` } }));
  let labelY = -Infinity;
  const runner = (player, place) => {
    labelY = Math.min(Math.max(y(last[player.seat]), labelY + LABEL_HEIGHT), HEIGHT - (ranked.length - place - 0.5) * LABEL_HEIGHT);
    const d = `M${points.map((scores, at) => `${x(at).toFixed(1)} ${y(scores[player.seat]).toFixed(1)}`).join("L")}`;
    return [line(player, d), h("text", { x: WIDTH - RIGHT + 5, y: labelY + 4 }, shortened(player.name))];
  };
  const axis = (score) => [h("path.race-axis", { d: `M${LEFT} ${y(score)}H${WIDTH - RIGHT}` }), h("text.race-scale", { x: LEFT - 5, y: y(score) + 4 }, score)];
  const key = (player) =>
    h("li", playerName(player.name), hasWon(player) && h("span.tag", tr("Winner")), drawing("race-key", "0 0 44 10", null, line(player, "M3 5H41")), h("b", last[player.seat]));
  return h(
    "section.race.panel",
    { key: "race" },
    // Translators: the title of a chart of scores. {unit} says what a score counts.
    h("h2.small-title", unit ? tr("The race: {unit}", { unit }) : tr("The race")),
    drawing("race-chart", `0 0 ${WIDTH} ${HEIGHT}`, tr("Each player's score over the game"), axis(0), axis(top), ranked.map(runner)),
    h("ol.race-keys.plain", [...ranked].sort((a, b) => hasWon(b) - hasWon(a)).map(key)),
  );
}

/** The key under the chart has each name in full. */
function shortened(name) {
  const letters = [...name];
  return letters.length > LABEL_LETTERS ? `${letters.slice(0, LABEL_LETTERS - 1).join("").trim()}…` : name;
}

let fetched = { key: null, record: null };

/** The race of the game that has just ended; null until its record has arrived. */
export function finishedRace(ctx, module) {
  const key = `${ctx.game.id} ${ctx.view.version}`;
  if (key !== fetched.key) {
    const mine = (fetched = { key, record: null });
    get(`/api/records/${ctx.game.id}`).then((record) => {
      mine.record = record;
      ctx.redraw();
    }, (error) => toast(error.message));
  }
  return fetched.record && raceChart(fetched.record, module?.seatColors?.(ctx.table), module?.SCORE_UNIT);
}
