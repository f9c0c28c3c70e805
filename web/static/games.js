// Finds a game's view by the game's name, and hands it what it needs. docs/adding-a-game.md lists what a view exports.

import { tr } from "./i18n.js";
import { send, toast } from "./live.js";
import { pictureAt } from "./pictures.js";

const modules = new Map();
const drafts = new Map();

/** The game's view; undefined until it has loaded, and then `whenLoaded` is called. */
export function gameView(name, whenLoaded) {
  if (!modules.has(name)) {
    modules.set(name, undefined);
    loadGameView(name).then(
      (module) => {
        modules.set(name, module);
        whenLoaded();
      },
      () => toast(tr("A part of this page did not load. Reload it to see the whole game.")),
    );
  }
  return modules.get(name);
}

export async function loadGameView(name) {
  const sheet = Object.assign(document.createElement("link"), { rel: "stylesheet", href: `/static/games/${name}/view.css` });
  const styled = new Promise((resolve) => (sheet.onload = sheet.onerror = resolve));
  document.head.append(sheet);
  const [module] = await Promise.all([import(`./games/${name}/view.js`), styled]);
  return module;
}

/** What a game's view is drawn from. On the table screen nothing is `yours`. */
export function context(view, redraw, screen = false) {
  const { game, seats, cursor } = view;
  for (const id of drafts.keys()) if (!game.prompts.some((prompt) => prompt.id === id)) drafts.delete(id);
  const player = (seat) => seats.find((each) => each.seat === seat);
  return {
    view,
    game,
    table: game.table,
    screen,
    redraw,
    name: (seat) => player(seat)?.name ?? "",
    yours: (seat) => Boolean(player(seat)?.yours),
    answer: (prompt, value) => send({ do: "answer", prompt: prompt.id, value }),
    cursor: (prompt, value) => cursor?.id === prompt.id && cursor.value === value,
    picture: (name, side) => pictureAt("/api/pictures", name, side, redraw),
    draft(prompt, initial) {
      if (!drafts.has(prompt.id)) drafts.set(prompt.id, initial());
      return drafts.get(prompt.id);
    },
  };
}
