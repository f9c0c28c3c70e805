// Adds the game's pictures to its rules page.

import { render } from "./dom.js";
import { loadGameView } from "./games.js";

loadGameView(document.querySelector("[data-game]").dataset.game).then((module) => {
  render(document.querySelector(".emblem"), module.emblem?.());
  for (const rule of document.querySelectorAll(".rule")) render(rule.firstElementChild, module.illustration?.(rule.id));
  document.querySelector(":target")?.scrollIntoView();
});
