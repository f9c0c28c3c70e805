// The history page: dates in the phone's own time zone, and taking up a game that was put away.

import { send } from "./live.js";

for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

for (const button of document.querySelectorAll("[data-resume]")) {
  button.addEventListener("click", async () => {
    if (await send({ do: "resume", game: Number(button.dataset.resume) })) location.assign("/");
  });
}
